/* One call: the values that it passes, and what it returns once the function is chosen. */
#ifndef WEND_RESOLVE_C_CALL_H
#define WEND_RESOLVE_C_CALL_H

#include "resolve/c/type.h"

typedef struct {
    Spot name;
    const Token *values;      /* the `(` or `{` of the arguments, or NULL for none */
    const Bindings *bindings; /* of the templates around the call */
    Type receiver;            /* unknown unless it calls a method */
} Call;

typedef struct {
    Viewpoint *view;
    const Call *call;
    size_t count;
    bool is_open;       /* a pack or a macro may stand for any number of values */
    TokenRange *tokens; /* in the scratch arena */
} CallValues;

/* `call` must outlive the result. */
CallValues call_values(Viewpoint *view, const Call *call);

/* `index` is below the count. */
Type call_value_type(const CallValues *values, size_t index);

/* The bindings of `function`, with the template arguments that the call spells, if any. */
const Bindings *call_spelled_bindings(Viewpoint *view, Match function, const Call *call);

/* What the call of `function` returns. Template arguments are deduced from the values. */
Type call_result(Viewpoint *view, Match function, const Call *call);

#endif
