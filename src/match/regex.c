#include "match/regex.h"

enum {
    MESSAGE_BYTES = 256,
    STEP_LIMIT = 10 * 1000 * 1000,
    FIRST_STACK_BYTES = 32 * 1024,
    STACK_LIMIT_BYTES = 64 * 1024 * 1024,
    HEAP_LIMIT_KILOBYTES = STACK_LIMIT_BYTES / 1024,
};

static PCRE2_SPTR bytes_of(Str text)
{
    return (PCRE2_SPTR)(text.ptr ? text.ptr : "");
}

bool regex_compile(Regex *regex, Str source, uint32_t options, Error *error)
{
    *regex = (Regex){0};
    int cause;
    PCRE2_SIZE offset;
    pcre2_compile_context *context = pcre2_compile_context_create(NULL);
    if (!context)
        return error_set(error, "out of memory");
    pcre2_set_newline(context, PCRE2_NEWLINE_ANYCRLF);
    regex->code = pcre2_compile(bytes_of(source), source.len, options, &cause, &offset, context);
    pcre2_compile_context_free(context);
    if (!regex->code) {
        PCRE2_UCHAR message[MESSAGE_BYTES];
        pcre2_get_error_message(cause, message, sizeof message);
        return error_set(error, "bad pattern: %s, at offset %zu", (char *)message, offset);
    }
#ifndef WEND_PORTABLE
    /* Where there is no JIT, pcre2_match() interprets the pattern. */
    (void)pcre2_jit_compile(regex->code, PCRE2_JIT_COMPLETE);
#endif
    regex->data = pcre2_match_data_create(1, NULL);
    regex->limits = pcre2_match_context_create(NULL);
    if (!regex->data || !regex->limits) {
        regex_free(regex);
        return error_set(error, "out of memory");
    }
    pcre2_set_match_limit(regex->limits, STEP_LIMIT);
    pcre2_set_heap_limit(regex->limits, HEAP_LIMIT_KILOBYTES);
    return true;
}

void regex_free(Regex *regex)
{
    pcre2_jit_stack_free(regex->stack);
    pcre2_match_context_free(regex->limits);
    pcre2_match_data_free(regex->data);
    pcre2_code_free(regex->code);
    *regex = (Regex){0};
}

static bool enlarge_stack(Regex *regex)
{
    if (regex->stack)
        return false;
    regex->stack = pcre2_jit_stack_create(FIRST_STACK_BYTES, STACK_LIMIT_BYTES, NULL);
    pcre2_jit_stack_assign(regex->limits, NULL, regex->stack);
    return regex->stack != NULL;
}

MatchResult regex_find(Regex *regex, Str text, size_t from, MatchSpan *match, Error *error)
{
    int outcome;
    do
        outcome =
            pcre2_match(regex->code, bytes_of(text), text.len, from, 0, regex->data, regex->limits);
    while (outcome == PCRE2_ERROR_JIT_STACKLIMIT && enlarge_stack(regex));
    if (outcome == PCRE2_ERROR_NOMATCH)
        return MATCH_ABSENT;
    if (outcome < 0) {
        PCRE2_UCHAR message[MESSAGE_BYTES];
        pcre2_get_error_message(outcome, message, sizeof message);
        error_set(error, "the pattern is too costly: %s", (char *)message);
        return MATCH_FAILED;
    }
    const PCRE2_SIZE *bounds = pcre2_get_ovector_pointer(regex->data);
    *match = (MatchSpan){bounds[0], bounds[1]};
    return MATCH_FOUND;
}
