/* Finding a name as a whole identifier, with PCRE2. */
#ifndef WEND_MATCH_WORD_H
#define WEND_MATCH_WORD_H

#include "base/error.h"
#include "base/vec.h"

/* For one thread at a time. */
typedef struct WordScanner WordScanner;

typedef VEC(uint32_t) Offsets;

/* NULL on failure. */
WordScanner *word_scanner_new(Str name, Error *error);
void word_scanner_free(WordScanner *scanner);

/* One that finds every word, each of which word_at() then gives. */
WordScanner *word_scanner_new_for_all(Error *error);
Str word_at(Str text, size_t offset);

/* Appends the byte offset of each occurrence in `text`, in order. A `$` next to one does not hide
 * it, since in some languages that is a sigil. */
bool word_scan(WordScanner *scanner, Str text, Offsets *out, Error *error);

#endif
