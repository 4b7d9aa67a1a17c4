/* The values of enumerators, integer macros and integer constants. Each is right, or unknown. */
#ifndef WEND_RESOLVE_API_VALUES_H
#define WEND_RESOLVE_API_VALUES_H

#include "base/buffer.h"
#include "resolve/state/results.h"

/* From -2^63 to 2^64 - 1. Zeroed, it is unknown. */
typedef struct {
    uint64_t bits; /* of a negative one, in two's complement */
    bool is_negative;
    bool is_known;
} Value;

/* Of what a site defines. */
Value values_of_site(const Site *definition);

/* Reads `64`, `0x40`, `0100`, `0b1000000` or `-5`. */
Value values_parse(Str text);

/* Appends it in decimal, and for the second function also as `16 (0x10, bit 4)`. */
void values_write(Value value, Buffer *out);
void values_describe(Value value, Buffer *out);

/* Stands for one enum's definition in all resolvers of a snapshot. */
typedef uint64_t EnumKey;

/* The enum that `definition` defines, or names as a typedef does; and in `path` its file. Else 0.
 */
EnumKey values_enum_at(const Site *definition, Str *path);

typedef struct {
    Value value;
    bool wants_bits;    /* not those that equal the value, but those that are one bit of it */
    Str glob;           /* on the names, or empty */
    VEC(EnumKey) enums; /* if there are any, only their enumerators pass */
} ValueFilter;

/* A file's enumerators and macros that pass the filter, in line order. */
Sites values_find(Source *source, const ValueFilter *filter);

#endif
