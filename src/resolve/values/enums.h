/* Counting the enumerators of an enum, those that macros make included. */
#ifndef WEND_RESOLVE_VALUES_ENUMS_H
#define WEND_RESOLVE_VALUES_ENUMS_H

#include "resolve/values/sizes.h"

/* The arms around the enumerator itself count as kept. */
Integer enums_value(Viewpoint *view, Decl *enumerator);

/* The integer type that holds the enum. */
TypeMeasure enums_measure(Viewpoint *view, Decl *list);

/* The enum that an enumerator belongs to, or NULL if that lies in another file. */
Decl *enums_owner(Decl *enumerator);

#endif
