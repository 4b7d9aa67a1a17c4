/* The one wrapper around PCRE2, for the modules of this folder. For one thread at a time. */
#ifndef WEND_MATCH_REGEX_H
#define WEND_MATCH_REGEX_H

#include "match/pattern.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

typedef struct {
    pcre2_code *code;
    pcre2_match_data *data;
    pcre2_match_context *limits;
    pcre2_jit_stack *stack; /* made when the default one first proves too small */
} Regex;

/* `options` are PCRE2's. On failure `regex` is left zeroed, and may be freed all the same. */
bool regex_compile(Regex *regex, Str source, uint32_t options, Error *error);
void regex_free(Regex *regex);

/* The first match that starts at or after `from`. */
MatchResult regex_find(Regex *regex, Str text, size_t from, MatchSpan *match, Error *error);

#endif
