/* What the values of a call say of a function template's parameters. */
#ifndef WEND_RESOLVE_C_DEDUCTION_H
#define WEND_RESOLVE_C_DEDUCTION_H

#include "resolve/c/call.h"

typedef struct {
    const Bindings *bindings; /* those that the call spells, and those that it implies */
    bool fails;               /* no arguments could make the template take these values */
} Deduction;

Deduction deduction_of(const CallValues *values, Match function);

#endif
