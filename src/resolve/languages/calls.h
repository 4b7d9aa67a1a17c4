/* What calls give and take, with the type arguments that their arguments imply. */
#ifndef WEND_RESOLVE_LANGUAGES_CALLS_H
#define WEND_RESOLVE_LANGUAGES_CALLS_H

#include "resolve/languages/types.h"

/* A call as it is written. */
typedef struct {
    TaggedFile *document;
    const Term *arguments;
    const Term *types; /* its type arguments */
    size_t count;      /* of the arguments */
    bool is_by_path;   /* `T::f(...)`, where a method's receiver is the first argument */
} Invocation;

/* `call` is a TERM_CALL. */
Invocation tagged_invocation(Tagged *tagged, TaggedFile *document, const Term *call);
const Inferred *tagged_infer_call(Tagged *tagged, TaggedFile *document, const Term *call);

/* What the function that is called expects of an argument. */
const Inferred *tagged_infer_argument(Tagged *tagged, TaggedFile *document, const Term *call,
                                      uint32_t number);

/* The type of the argument that is passed; unknown past the last. */
const Inferred *tagged_passed(Tagged *tagged, const Invocation *call, size_t number);

const Inferred *tagged_call(Tagged *tagged, const Inferred *callee, const Invocation *call);

/* Of a function or a function's type. Any other type, or NULL, has none. */
const Inferred *tagged_result(Tagged *tagged, const Inferred *function);
const Inferred *tagged_parameter(Tagged *tagged, const Inferred *function, size_t number);
size_t tagged_parameter_count(const Region *function);

/* The one method without a body of an interface, which a closure may stand for. */
const Inferred *tagged_sole_method(Tagged *tagged, const Inferred *type);

/* Adds to `given` what the parameters in `pattern` must be for it to be `actual`. */
const Substitution *tagged_unify(Tagged *tagged, const Inferred *pattern, const Inferred *actual,
                                 const Substitution *given);

#endif
