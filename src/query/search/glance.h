/* Telling without a lexer that a name in C or C++ is evidently code. Most are, and where only their
 * places are wanted this saves parsing the file. It errs only by saying no. */
#ifndef WEND_QUERY_SEARCH_GLANCE_H
#define WEND_QUERY_SEARCH_GLANCE_H

#include "base/str.h"

/* Start with `(Glance){.text = text}`. */
typedef struct {
    Str text;
    size_t offset; /* the next two describe this place */
    bool may_be_in_comment;
    bool may_be_in_raw_string;
} Glance;

/* Is the word from `start` up to `end` an identifier in code? Ask in order of offset. */
bool glance_is_code(Glance *glance, size_t start, size_t end);

#endif
