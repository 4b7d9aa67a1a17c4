/* A position that finds its line again after the file has been edited. */
#ifndef WEND_UI_DOCUMENTS_PLACE_H
#define WEND_UI_DOCUMENTS_PLACE_H

#include "ui/documents/document.h"

/* The line itself, then those one above, one below, two above and two below. */
enum { PLACE_FINGERPRINTS = 5 };

typedef struct {
    Str path; /* not owned */
    uint32_t line;
    uint32_t column; /* in bytes; 0 for the line's first character that is not blank */
    uint32_t indent_bytes;
    uint32_t fingerprints[PLACE_FINGERPRINTS]; /* 0 where unknown */
    const Version *version;
    uint32_t other_line; /* if it is that of a ghost near `line`; else 0 */
} Place;

/* Its path is the document's. */
Place place_in(const TextDocument *document, uint32_t line, uint32_t column);

/* For a line whose neighbours are not at hand. */
Place place_on_line(Str path, uint32_t line, uint32_t column, Str line_text);

/* A place that is known by its numbers alone. */
Place place_of_target(Target target, const Version *version);

/* Where `place` is in `document`: on the line that, with its neighbours, is most like the old one,
 * and the nearest of equals. Where nothing is like it, on the line of the same number. In a
 * document that is loading it stays as it is. */
Place place_find(Place place, const TextDocument *document);

/* Is any line of `document` like it? */
bool place_is_in(Place place, const TextDocument *document);

#endif
