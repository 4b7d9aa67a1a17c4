/* One call: the values that it passes, and what it returns once the function is chosen. */
#ifndef WEND_RESOLVE_C_CALL_H
#define WEND_RESOLVE_C_CALL_H

#include "resolve/c/type.h"

/* An argument or an operand. Its type is worked out when it is first needed. */
typedef struct {
    TokenRange tokens;
    Type type;
    bool is_typed;
} CallValue;

typedef struct {
    Spot name;                /* or the sign of an operator */
    const Token *values;      /* the `(` or `{` of the arguments, or NULL for none */
    const Bindings *bindings; /* of the templates around the call */
    Type receiver;            /* unknown unless it calls a method */
    CallValue *operands; /* instead of `values`; of an operator, the first is a method's object */
    size_t operand_count;
    bool is_operator;
} Call;

typedef struct {
    Viewpoint *view;
    const Call *call;
    size_t count;
    bool is_open;     /* a pack or a macro may stand for any number of values */
    CallValue *items; /* in the scratch arena */
} CallValues;

/* `call` must outlive the result. */
CallValues call_values(Viewpoint *view, const Call *call);

/* `index` is below the count. */
Type call_value_type(const CallValues *values, size_t index);

/* The bindings of `function`, with the template arguments that the call spells, if any. */
const Bindings *call_spelled_bindings(Viewpoint *view, Match function, const Call *call);

/* What the call of `function` returns. Template arguments are deduced from the values. */
Type call_result(Viewpoint *view, Match function, const Call *call);

/* Its parameters, without the `this Self &self` of C++23. */
DeclList call_parameters(Decl *function);

/* The values that go to the parameters of `function`: of `a + b`, a method gets only `b`. */
CallValues call_values_for(const CallValues *values, const Decl *function);

#endif
