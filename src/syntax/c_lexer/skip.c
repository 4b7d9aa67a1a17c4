#include "syntax/c_lexer/skip.h"

#include "syntax/text/multibyte.h"

#include <ctype.h>

#if defined(__x86_64__) && defined(__GNUC__) && !defined(WEND_PORTABLE)
#define HAS_X86_VECTORS 1
#include <immintrin.h>
#endif

enum { LONGEST_RAW_DELIMITER = 16 };

static const char *find(const char *at, const char *end, char byte)
{
    const char *found = at < end ? memchr(at, byte, (size_t)(end - at)) : NULL;
    return found ? found : end;
}

static bool is_continued(const char *start, const char *newline)
{
    const char *last = newline - 1;
    if (last > start && *last == '\r')
        last--;
    return last >= start && *last == '\\' &&
           !multibyte_owns_backslash((Str){start, (size_t)(newline - start)}, last);
}

static const char *skip_logical_line(const char *at, const char *end)
{
    const char *newline = find(at, end, '\n');
    while (newline < end && is_continued(at, newline))
        newline = find(newline + 1, end, '\n');
    return newline;
}

const char *skip_comment(const char *at, const char *end)
{
    if (end - at < 2)
        return at;
    if (at[1] == '/')
        return skip_logical_line(at, end);
    if (at[1] != '*')
        return at;
    if (end - at < 4)
        return end;
    const char *slash = find(at + 3, end, '/');
    while (slash < end && slash[-1] != '*')
        slash = find(slash + 1, end, '/');
    return slash < end ? slash + 1 : end;
}

static Str word_before(const char *start, const char *at)
{
    enum { LONGEST_PREFIX = 24 };
    const char *first = at;
    while (first > start && at - first < LONGEST_PREFIX &&
           (str_is_name_byte((unsigned char)first[-1]) ||
            (first[-1] == '\'' && first - 1 > start && first < at &&
             isxdigit((unsigned char)first[-2]))))
        first--;
    return (Str){first, (size_t)(at - first)};
}

static bool is_raw_prefix(Str word)
{
    return str_equal(word, STR("R")) || str_equal(word, STR("LR")) || str_equal(word, STR("uR")) ||
           str_equal(word, STR("UR")) || str_equal(word, STR("u8R"));
}

/* NULL if the quote opens no well-formed raw string. */
static const char *skip_raw_string(const char *quote, const char *end)
{
    const char *paren = quote + 1;
    while (paren < end && *paren != '(') {
        if (paren - quote > LONGEST_RAW_DELIMITER || *paren == '"' || *paren <= ' ')
            return NULL;
        paren++;
    }
    size_t delimiter_bytes = (size_t)(paren - quote - 1);
    for (const char *at = find(paren, end, ')'); at < end; at = find(at + 1, end, ')'))
        if ((size_t)(end - at) > delimiter_bytes + 1 && at[delimiter_bytes + 1] == '"' &&
            memcmp(at + 1, quote + 1, delimiter_bytes) == 0)
            return at + delimiter_bytes + 2;
    return end;
}

const char *skip_literal(const char *start, const char *at, const char *end)
{
    char quote = *at;
    Str prefix = word_before(start, at);
    if (quote == '\'' && prefix.len && prefix.ptr[0] >= '0' && prefix.ptr[0] <= '9')
        return at + 1;
    const char *after_raw = quote == '"' && is_raw_prefix(prefix) ? skip_raw_string(at, end) : NULL;
    if (after_raw)
        return after_raw;
    for (at++; at < end && *at != '\n'; at++) {
        if (*at == quote)
            return at + 1;
        if (*at == '\\' && end - at > 1 &&
            !multibyte_owns_backslash((Str){start, (size_t)(end - start)}, at))
            at += at[1] == '\r' && end - at > 2 && at[2] == '\n' ? 2 : 1;
    }
    return at;
}

const char *skip_directive(const char *at, const char *end)
{
    const char *start = at;
    const char *newline = skip_logical_line(at, end);
    if (find(at, newline, '/') == newline)
        return newline;
    while (at < newline) {
        const char *after = at;
        if (*at == '/')
            after = skip_comment(at, end);
        else if (*at == '"' || *at == '\'')
            after = skip_literal(start, at, newline);
        at = after > at ? after : at + 1;
        if (at > newline)
            newline = skip_logical_line(at, end);
    }
    return newline;
}

const char *skip_blanks(const char *at, const char *end)
{
    while (at < end) {
        if ((unsigned char)*at <= ' ' || *at == '\\')
            at++;
        else if (*at == '/' && end - at > 1 && at[1] == '*')
            at = skip_comment(at, end);
        else
            break;
    }
    return at;
}

static const char *to_structure_portable(const char *at, const char *end)
{
    while (at < end && *at != '{' && *at != '}' && *at != '"' && *at != '\'' && *at != '/' &&
           *at != '#')
        at++;
    return at;
}

#ifdef HAS_X86_VECTORS

/* `"` and `#` differ in bit 0 alone, and `'` and `/` in bit 3, so four tests find six bytes. */
static const char *to_structure_sse2(const char *at, const char *end)
{
    for (; end - at >= 16; at += 16) {
        __m128i bytes = _mm_loadu_si128((const __m128i *)at);
        __m128i found = _mm_cmpeq_epi8(_mm_or_si128(bytes, _mm_set1_epi8(1)), _mm_set1_epi8('#')) |
                        _mm_cmpeq_epi8(_mm_or_si128(bytes, _mm_set1_epi8(8)), _mm_set1_epi8('/')) |
                        _mm_cmpeq_epi8(bytes, _mm_set1_epi8('{')) |
                        _mm_cmpeq_epi8(bytes, _mm_set1_epi8('}'));
        unsigned mask = (unsigned)_mm_movemask_epi8(found);
        if (mask)
            return at + __builtin_ctz(mask);
    }
    return to_structure_portable(at, end);
}

__attribute__((target("avx2"))) static const char *to_structure_avx2(const char *at,
                                                                     const char *end)
{
    for (; end - at >= 32; at += 32) {
        __m256i bytes = _mm256_loadu_si256((const __m256i *)at);
        __m256i found = _mm256_cmpeq_epi8(bytes | _mm256_set1_epi8(1), _mm256_set1_epi8('#')) |
                        _mm256_cmpeq_epi8(bytes | _mm256_set1_epi8(8), _mm256_set1_epi8('/')) |
                        _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8('{')) |
                        _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8('}'));
        unsigned mask = (unsigned)_mm256_movemask_epi8(found);
        if (mask)
            return at + __builtin_ctz(mask);
    }
    return to_structure_portable(at, end);
}

#endif

SkipMethod skip_best_method(void)
{
#ifdef HAS_X86_VECTORS
    return __builtin_cpu_supports("avx2") ? SKIP_AVX2 : SKIP_SSE2;
#else
    return SKIP_PORTABLE;
#endif
}

const char *skip_to_structure(const char *at, const char *end, SkipMethod method)
{
    switch (method) {
#ifdef HAS_X86_VECTORS
    case SKIP_AVX2:
        return to_structure_avx2(at, end);
    case SKIP_SSE2:
        return to_structure_sse2(at, end);
#endif
    default:
        return to_structure_portable(at, end);
    }
}
