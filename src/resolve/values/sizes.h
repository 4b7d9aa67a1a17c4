/* What casts, `sizeof` and `offsetof` need of a type: its size, its alignment, and whether it has a
 * sign. Records are laid out as the System V ABIs do. A class with more than data, and all else
 * that is not plain, has no measure. */
#ifndef WEND_RESOLVE_VALUES_SIZES_H
#define WEND_RESOLVE_VALUES_SIZES_H

#include "resolve/values/constants.h"

typedef enum {
    MEASURE_UNKNOWN,
    MEASURE_SIGNED,
    MEASURE_UNSIGNED,
    MEASURE_CHAR, /* whose sign depends on the machine */
    MEASURE_BOOL,
    MEASURE_OTHER, /* no integer */
} MeasureSort;

typedef struct MeasureField MeasureField;

/* Zeroed, it is unknown. */
typedef struct {
    MeasureSort sort;
    uint64_t bytes;
    uint64_t alignment; /* 0 if the type cannot be measured */
    const MeasureField *fields;
} TypeMeasure;

/* Do the tokens begin as a type does, and not as a value? */
bool sizes_is_type(const ConstantScope *scope, TokenRange tokens);

/* Of a type as a cast spells it. */
TypeMeasure sizes_of_type(const ConstantScope *scope, TokenRange tokens);

/* Of a typedef, a record, an enum or a variable. */
TypeMeasure sizes_of_decl(Viewpoint *view, Decl *decl);

/* `value` cast to an integer type. There is none for any other type. */
Integer sizes_convert(TypeMeasure measure, Integer value);

/* Makes `measure` that of its field `name`, whose offset is added to `offset`. False if it has
 * none.
 */
bool sizes_enter_field(TypeMeasure *measure, Str name, uint64_t *offset);

/* The first token of the statement that declares `decl`, which has a `type`. */
const Token *sizes_statement_start(const Decl *decl);

/* Is it named like a macro that packs or aligns a type? The tree may lack that macro. */
bool sizes_may_be_attribute(const Token *word);

#endif
