/* Choosing among functions of one name by their arguments, and what a call returns. */
#ifndef WEND_RESOLVE_OVERLOADS_H
#define WEND_RESOLVE_OVERLOADS_H

#include "resolve/type.h"

typedef struct {
    Spot name;
    const Token *values;      /* the `(` or `{` of the arguments, or NULL for none */
    const Bindings *bindings; /* of the templates around the call */
    Type receiver;            /* unknown for a plain function */
} Call;

/* The candidates that the call may mean, best first: at least one, if there was any. */
Matches overloads_choose(Resolver *resolver, Matches found, const Call *call);

/* What the call of `function` returns. */
Type overloads_result(Resolver *resolver, Match function, const Call *call);

#endif
