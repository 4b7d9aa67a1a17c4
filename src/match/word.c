#include "match/word.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "match/regex.h"

/* PCRE2's `\b` does not know letters outside ASCII. */
#define NAME_BYTE "[\\w\\x80-\\xff]"

struct WordScanner {
    Regex regex;
};

static void write_pattern(Str name, Buffer *out)
{
    if (name.len == 0) {
        buffer_add(out, STR("(*FAIL)"));
        return;
    }
    if (str_is_name_byte((unsigned char)name.ptr[0]))
        buffer_add(out, STR("(?<!" NAME_BYTE ")"));
    for (size_t i = 0; i < name.len; i++)
        buffer_printf(out, "\\x%02x", (unsigned char)name.ptr[i]);
    if (str_is_name_byte((unsigned char)name.ptr[name.len - 1]))
        buffer_add(out, STR("(?!" NAME_BYTE ")"));
}

static WordScanner *compile(Str source, Error *error)
{
    WordScanner *scanner = memory_new(1, sizeof *scanner);
    if (regex_compile(&scanner->regex, source, 0, error))
        return scanner;
    free(scanner);
    return NULL;
}

WordScanner *word_scanner_new(Str name, Error *error)
{
    Buffer source = {0};
    write_pattern(name, &source);
    WordScanner *scanner = compile(buffer_str(&source), error);
    vec_free(&source);
    return scanner;
}

WordScanner *word_scanner_new_for_all(Error *error)
{
    return compile(STR(NAME_BYTE "++"), error);
}

Str word_at(Str text, size_t offset)
{
    size_t end = offset;
    while (end < text.len && str_is_name_byte((unsigned char)text.ptr[end]) && text.ptr[end] != '$')
        end++;
    return str_slice(text, offset, end);
}

void word_scanner_free(WordScanner *scanner)
{
    if (scanner)
        regex_free(&scanner->regex);
    free(scanner);
}

bool word_scan(WordScanner *scanner, Str text, Offsets *out, Error *error)
{
    MatchSpan match = {0};
    MatchResult result;
    while ((result = regex_find(&scanner->regex, text, match.end, &match, error)) == MATCH_FOUND)
        vec_push(out, (uint32_t)match.start);
    return result == MATCH_ABSENT;
}
