#include "match/pattern.h"

#include "base/memory.h"
#include "match/literal.h"
#include "match/regex.h"

/* A line at a time would be slow, so a sieve picks the lines worth trying: the text that every
 * match must hold, or else the pattern itself over many lines. Those come a window at a time,
 * because `[^x]*y` costs the square of its subject's length. */
enum { WINDOW_BYTES = 8192, SHORTEST_LITERAL_BYTES = 2 };

typedef enum { SIEVE_NONE, SIEVE_LITERAL, SIEVE_WINDOW } Sieve;

struct Pattern {
    Regex regex;
    Regex literal;
    Sieve sieve;
    MatchSpan line;    /* of the last match, without its LF */
    size_t window_end; /* of the last window */
    bool window_failed;
};

static bool has_capital(Str source, unsigned flags)
{
    for (size_t i = 0; i < source.len; i++) {
        if (source.ptr[i] == '\\' && !(flags & PATTERN_LITERAL))
            i++;
        else if (source.ptr[i] >= 'A' && source.ptr[i] <= 'Z')
            return true;
    }
    return false;
}

static bool choose_sieve(Pattern *pattern, Str source, unsigned flags, uint32_t caseless,
                         Error *error)
{
    Buffer literal = {0};
    bool caseless_inside = false;
    if (!(flags & PATTERN_LITERAL))
        literal_required(source, &literal, &caseless_inside);
    bool compiled = true;
    if (literal.len >= SHORTEST_LITERAL_BYTES) {
        uint32_t options = PCRE2_LITERAL | caseless | (caseless_inside ? PCRE2_CASELESS : 0);
        compiled = regex_compile(&pattern->literal, buffer_str(&literal), options, error);
        pattern->sieve = SIEVE_LITERAL;
    } else if (flags & PATTERN_LITERAL || !literal_needs_lone_line(source)) {
        pattern->sieve = SIEVE_WINDOW;
    }
    vec_free(&literal);
    return compiled;
}

Pattern *pattern_new(Str source, unsigned flags, Error *error)
{
    Pattern *pattern = memory_new(1, sizeof *pattern);
    uint32_t caseless =
        flags & PATTERN_SMART_CASE && !has_capital(source, flags) ? PCRE2_CASELESS : 0;
    uint32_t options = PCRE2_UTF | PCRE2_MATCH_INVALID_UTF | caseless |
                       (flags & PATTERN_LITERAL ? PCRE2_LITERAL : PCRE2_MULTILINE);
    if (regex_compile(&pattern->regex, source, options, error) &&
        choose_sieve(pattern, source, flags, caseless, error))
        return pattern;
    pattern_free(pattern);
    return NULL;
}

void pattern_free(Pattern *pattern)
{
    if (!pattern)
        return;
    regex_free(&pattern->regex);
    regex_free(&pattern->literal);
    free(pattern);
}

static MatchResult sift_windows(Pattern *pattern, Str text, size_t from, size_t *hit)
{
    for (; from < text.len; from = pattern->window_end + 1) {
        if (from >= pattern->window_end) {
            pattern->window_end = str_line_end(text, from + WINDOW_BYTES);
            pattern->window_failed = false;
        }
        MatchSpan match = {0};
        Str window = str_slice(text, from, pattern->window_end + 1);
        MatchResult result = pattern->window_failed
                                 ? MATCH_FAILED
                                 : regex_find(&pattern->regex, window, 0, &match, NULL);
        /* What is too costly for a window may be cheap for each of its lines. */
        pattern->window_failed = result == MATCH_FAILED;
        if (result != MATCH_ABSENT) {
            *hit = from + match.start;
            return MATCH_FOUND;
        }
    }
    return MATCH_ABSENT;
}

/* Moves `pattern->line` to the first line that may match, from the one that starts at `from`. */
static MatchResult sift(Pattern *pattern, Str text, size_t from, Error *error)
{
    if (from >= text.len)
        return MATCH_ABSENT;
    MatchSpan hit = {from, from};
    MatchResult result = MATCH_FOUND;
    if (pattern->sieve == SIEVE_LITERAL)
        result = regex_find(&pattern->literal, text, from, &hit, error);
    else if (pattern->sieve == SIEVE_WINDOW)
        result = sift_windows(pattern, text, from, &hit.start);
    if (result != MATCH_FOUND)
        return result;
    size_t start = hit.start - str_after_last(str_slice(text, from, hit.start), '\n').len;
    pattern->line = (MatchSpan){start, str_line_end(text, hit.start)};
    return start < text.len ? MATCH_FOUND : MATCH_ABSENT;
}

static MatchResult find_in_line(Pattern *pattern, Str text, size_t from, MatchSpan *match,
                                Error *error)
{
    size_t start = pattern->line.start;
    Str line = str_slice(text, start, pattern->line.end);
    if (str_ends_with(line, STR("\r")))
        line.len--;
    MatchSpan found = {0};
    MatchResult result = regex_find(&pattern->regex, line, from - start, &found, error);
    *match = (MatchSpan){start + found.start, start + found.end};
    return result;
}

MatchResult pattern_next(Pattern *pattern, Str text, MatchSpan *match, Error *error)
{
    size_t from = 0;
    if (match->start == PATTERN_START.start) {
        pattern->window_end = 0;
    } else {
        if (match->end > match->start) {
            MatchResult result = find_in_line(pattern, text, match->end, match, error);
            if (result == MATCH_FAILED || (result == MATCH_FOUND && match->end > match->start))
                return result;
        }
        from = pattern->line.end + 1;
    }
    for (;; from = pattern->line.end + 1) {
        MatchResult result = sift(pattern, text, from, error);
        if (result != MATCH_FOUND)
            return result;
        result = find_in_line(pattern, text, pattern->line.start, match, error);
        if (result != MATCH_ABSENT)
            return result;
    }
}
