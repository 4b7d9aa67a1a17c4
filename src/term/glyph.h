/* How untrusted bytes appear on the screen. Nothing that a terminal would act on gets through:
 * a control character is spelled "^[", a byte that is not UTF-8 "<e9>", and a character that is
 * invisible, reorders text or lies outside the locale "<U+202E>". */
#ifndef WEND_TERM_GLYPH_H
#define WEND_TERM_GLYPH_H

#include "base/str.h"

enum { GLYPH_CHARACTERS = 3, GLYPH_SPELLING_BYTES = 12 };

/* One character with the marks that combine with it. */
typedef struct {
    uint32_t characters[GLYPH_CHARACTERS]; /* 0 where unused; a tab is a space */
    char spelling[GLYPH_SPELLING_BYTES];   /* what stands in for it, or empty */
    size_t bytes;
    int width; /* in screen columns */
} Glyph;

/* The glyph at `byte_offset`, which is inside `text`, when it is drawn at `screen_column`. */
Glyph glyph_at(Str text, size_t byte_offset, size_t screen_column, unsigned tab_width);

/* The screen columns that `text` takes from column 0. */
size_t glyph_columns(Str text, unsigned tab_width);

/* The byte offset of the glyph that covers `screen_column`, or the text's length. */
size_t glyph_offset_at(Str text, size_t screen_column, unsigned tab_width);

/* The byte offset of the glyph before the one at `byte_offset`; 0 at the start. */
size_t glyph_before(Str text, size_t byte_offset);

/* The longest end of `text` that fits in `width` screen columns. */
Str glyph_tail(Str text, size_t width);

/* Does the locale let wend draw with characters outside ASCII? */
bool glyph_has_unicode(void);

#endif
