/* How well a value of one type serves as a parameter of another. */
#ifndef WEND_RESOLVE_C_CONVERSIONS_H
#define WEND_RESOLVE_C_CONVERSIONS_H

#include "resolve/c/type.h"

/* Higher is better. Between the named ranks lie finer ones, as for a nearer base. */
enum {
    FIT_NONE = 0,
    FIT_UNKNOWN = 1, /* says nothing for the function or against it */
    FIT_ELLIPSIS = 5,
    FIT_PERHAPS = 10, /* by a conversion that wend cannot rule out */
    FIT_CONSTRUCTED = 20,
    FIT_CONVERTED = 40,
    FIT_PROMOTED = 50,
    FIT_EXACT = 60,
};

/* `type` is that of `parameter`. */
int conversions_fit(Viewpoint *view, Type value, Type type, const Decl *parameter);

/* The fit of a class as its base that lies `distance` steps up. */
int conversions_fit_of_base(int distance);

#endif
