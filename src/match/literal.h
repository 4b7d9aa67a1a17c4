/* What the source of a valid PCRE2 pattern tells about its matches, so that a search can skip most
 * text. Syntax that is not understood here only makes the search slower. */
#ifndef WEND_MATCH_LITERAL_H
#define WEND_MATCH_LITERAL_H

#include "base/buffer.h"

/* Fills the empty `literal` with the longest run of ASCII found that every match must hold, if any.
 * `caseless` says whether it may stand in either letter case. */
void literal_required(Str source, Buffer *literal, bool *caseless);

/* Might the pattern match a line alone, yet not among its neighbours? `\A` and `(?!\s)` can. */
bool literal_needs_lone_line(Str source);

#endif
