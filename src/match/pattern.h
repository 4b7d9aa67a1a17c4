/* A user's PCRE2 pattern, matched line by line as grep does: no match crosses a line's end, and
 * `$` matches before CRLF too. Text is UTF-8; a byte that is not matches nothing. */
#ifndef WEND_MATCH_PATTERN_H
#define WEND_MATCH_PATTERN_H

#include "base/error.h"
#include "base/str.h"

/* For one thread at a time. */
typedef struct Pattern Pattern;

enum {
    PATTERN_LITERAL = 1 << 0,    /* no character is special */
    PATTERN_SMART_CASE = 1 << 1, /* letter case is ignored unless the pattern has a capital */
};

/* Byte offsets. A match may be empty. */
typedef struct {
    size_t start;
    size_t end;
} MatchSpan;

typedef enum {
    MATCH_ABSENT,
    MATCH_FOUND,
    MATCH_FAILED, /* a limit was passed, so nothing is known */
} MatchResult;

/* NULL, with the mistake and its offset in `error`, if `source` does not compile. */
Pattern *pattern_new(Str source, unsigned flags, Error *error);
void pattern_free(Pattern *pattern);

/* Finds the match after `*match` in `text`, which may hold many lines. Start with `PATTERN_START`,
 * and pass the same text each time. After an empty match the search goes on in the next line.
 * On MATCH_FAILED, `match->start` is in the line that was too costly. */
MatchResult pattern_next(Pattern *pattern, Str text, MatchSpan *match, Error *error);

#define PATTERN_START ((MatchSpan){SIZE_MAX, 0})

#endif
