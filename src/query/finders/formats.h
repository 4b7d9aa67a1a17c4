/* Could this string literal have printed that line of a log?
 *
 *     note("inode %lu has "
 *          "no blocks\n", number);      fits      [41.1] disk1: inode 12 has no blocks
 */
#ifndef WEND_QUERY_FINDERS_FORMATS_H
#define WEND_QUERY_FINDERS_FORMATS_H

#include "base/buffer.h"
#include "syntax/text/spans.h"

/* Zeroed if it could not. */
typedef struct {
    uint32_t letters; /* of the line, that the literal spells */
    uint32_t score;   /* higher is likelier */
    bool reaches_end;
} FormatFit;

/* Replaces `pattern` with what the literal `first` of `strings` prints, together with those that
 * are joined to it. Returns the index of the next literal. */
size_t formats_read(Str text, const Spans *strings, size_t first, Buffer *pattern);

/* `message` has no blanks at its ends. */
FormatFit formats_fit(Str pattern, Str message);

uint32_t formats_count_letters(Str text);

#endif
