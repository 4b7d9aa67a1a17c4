/* One call: the values that it passes, and what it returns once the function is chosen. */
#ifndef WEND_RESOLVE_CALL_H
#define WEND_RESOLVE_CALL_H

#include "resolve/type.h"

typedef struct {
    Spot name;
    const Token *values;      /* the `(` or `{` of the arguments, or NULL for none */
    const Bindings *bindings; /* of the templates around the call */
    Type receiver;            /* unknown for a plain function */
} Call;

/* Further values are counted, but their types are not asked for. */
enum { CALL_MOST_VALUES = 12 };

typedef struct {
    Resolver *resolver;
    const Call *call;
    size_t count;
    bool is_open; /* a pack or a macro may stand for any number of values */
    TokenRange tokens[CALL_MOST_VALUES];
} CallValues;

/* `call` must outlive the result. */
CallValues call_values(Resolver *resolver, const Call *call);

/* `index` is below both the count and CALL_MOST_VALUES. */
Type call_value_type(const CallValues *values, size_t index);

/* The bindings of `function`, with the template arguments that the call spells, if any. */
const Bindings *call_spelled_bindings(Resolver *resolver, Match function, const Call *call);

/* What the call of `function` returns. Template arguments are deduced from the values. */
Type call_result(Resolver *resolver, Match function, const Call *call);

#endif
