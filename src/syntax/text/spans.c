#include "syntax/text/scanner.h"

#include <strings.h>

enum { WORD_SLOTS = 512 }; /* a power of two, well above any row's keywords and types */

typedef struct {
    const char *text;
    uint8_t length;
    uint8_t kind; /* a SpanKind */
} VocabularyWord;

/* A language's keywords and types, as a hash table that costs no allocation. */
struct Vocabulary {
    bool any_case;
    VocabularyWord words[WORD_SLOTS];
};

/* The slot that holds `word`, or the free one where it belongs. */
static VocabularyWord *word_slot(Vocabulary *vocabulary, Str word)
{
    const unsigned lower = 0x20;
    size_t hash = word.len;
    for (size_t i = 0; i < word.len; i++)
        hash = hash * 31 + ((unsigned char)word.ptr[i] | lower);
    for (;; hash++) {
        VocabularyWord *slot = &vocabulary->words[hash % WORD_SLOTS];
        if (!slot->text)
            return slot;
        if (slot->length == word.len &&
            (vocabulary->any_case ? strncasecmp : strncmp)(slot->text, word.ptr, word.len) == 0)
            return slot;
    }
}

static void add_words(Vocabulary *vocabulary, const char *list, SpanKind kind)
{
    for (Str rest = str_of(list); rest.len > 0;) {
        Str word = str_take(&rest, ' ');
        *word_slot(vocabulary, word) = (VocabularyWord){word.ptr, (uint8_t)word.len, kind};
    }
}

static SpanKind word_kind(const Scanner *scanner, Str word)
{
    const VocabularyWord *slot = scanner->vocabulary ? word_slot(scanner->vocabulary, word) : NULL;
    return slot && slot->text ? slot->kind : SPAN_NAME;
}

/* Scans the quote that opens at `offset`, if any. Its prefix, if it has one, begins at `start`. */
static inline bool scan_quote(Scanner *scanner, size_t start, size_t offset)
{
    if (!scanner->opens_quote[byte_at(scanner, offset)])
        return false;
    for (const Quote *quote = scanner->language->quotes; quote->open; quote++) {
        if ((quote->prefixes != NULL) == (start < offset) &&
            scanner_try_quote(scanner, quote, start, offset))
            return true;
    }
    return false;
}

static bool scan_directive(Scanner *scanner)
{
    static const char directives[] = "include define if ifdef ifndef endif else elif undef pragma "
                                     "error warning line include_next import elifdef elifndef";
    size_t start = scanner->at;
    if (!language_has(scanner->language, LANGUAGE_PREPROCESSED) || !begins_line(scanner, start))
        return false;
    size_t word = past_blanks(scanner, start + 1);
    Str name = str_slice(scanner->text, word, past_name(scanner, word));
    if (!str_list_has(directives, name))
        return false;
    emit(scanner, SPAN_DIRECTIVE, start, word + name.len);
    size_t path = past_blanks(scanner, scanner->at);
    if (byte_at(scanner, path) == '<') {
        static const Quote angles = {.open = "<", .close = ">"};
        scanner_try_quote(scanner, &angles, path, path);
    }
    return true;
}

static void scan_number(Scanner *scanner)
{
    bool has_quotes = language_has(scanner->language, LANGUAGE_DIGIT_QUOTES);
    size_t end = past_name(scanner, scanner->at);
    while ((byte_at(scanner, end) == '.' && is_digit(byte_at(scanner, end + 1))) ||
           (byte_at(scanner, end) == '\'' && has_quotes &&
            scanner->in_name[byte_at(scanner, end + 1)]))
        end = past_name(scanner, end + 1);
    emit(scanner, SPAN_NUMBER, scanner->at, end);
}

/* The end of the name at `start`, with its marks. `$a-b`, `${a-b}` and `a!=b` hold none. */
static size_t past_marked_name(const Scanner *scanner, size_t start)
{
    const char *marks = scanner->language ? scanner->language->name_marks : NULL;
    size_t end = past_name(scanner, start);
    if (!marks || str_is_one_of(byte_at(scanner, start - 1), "${"))
        return end;
    while (str_is_one_of(byte_at(scanner, end), marks) &&
           !str_is_one_of(byte_at(scanner, end + 1), "=$"))
        end = past_name(scanner, end + 1);
    return end;
}

static void scan_name(Scanner *scanner)
{
    size_t start = scanner->at;
    size_t end = past_marked_name(scanner, start);
    if (!scan_quote(scanner, start, end))
        emit(scanner, word_kind(scanner, str_slice(scanner->text, start, end)), start, end);
}

/* Only a hole's own kind of bracket need pair up in it: `${name%[}` is whole. */
static bool is_bracket_like(unsigned char byte, char closer)
{
    return str_is_one_of(byte, closer == ')' ? "()" : closer == ']' ? "[]" : "{}");
}

void scanner_read_code(Scanner *scanner, char closer, bool is_format)
{
    size_t depth = 0;
    while (scanner->at < scanner->text.len) {
        size_t at = scanner->at;
        unsigned char byte = byte_at(scanner, at);
        if (closer && depth == 0 &&
            (byte == (unsigned char)closer ||
             (is_format && str_is_one_of(byte, ":!") && byte_at(scanner, at + 1) != '=')))
            return;
        if (byte == '\n' && scanner->pending_count > 0) {
            scanner_read_pending(scanner);
        } else if ((byte == '#' && scan_directive(scanner)) || scan_quote(scanner, at, at)) {
            continue;
        } else if (byte <= ' ') {
            scanner->at++;
        } else if (is_digit(byte)) {
            scan_number(scanner);
        } else if (scanner->in_name[byte]) {
            scan_name(scanner);
        } else if (byte == '\\' && language_has(scanner->language, LANGUAGE_BARE_ESCAPES)) {
            emit(scanner, SPAN_PUNCTUATION, at, at + 1);
            scanner->at += str_is_one_of(byte_at(scanner, at + 1), "\\'\"#;(){}<");
        } else {
            if (closer && (is_format || is_bracket_like(byte, closer)))
                depth += str_is_one_of(byte, "({[") - (depth > 0 && str_is_one_of(byte, ")}]"));
            emit(scanner, SPAN_PUNCTUATION, at, at + 1);
        }
    }
}

static void learn_language(Scanner *scanner, Vocabulary *vocabulary)
{
    const Language *language = scanner->language;
    for (const Quote *quote = language->quotes; quote && quote->open; quote++) {
        bool is_fenced = quote->open[0] == QUOTE_FENCE[0];
        scanner->opens_quote[(unsigned char)quote->open[is_fenced]] = true;
        if (is_fenced)
            scanner->opens_quote[(unsigned char)quote->fence] = true;
    }
    scanner->in_name['$'] = !language_has(language, LANGUAGE_SIGILS);
    if ((language->keywords || language->types) &&
        (scanner->wanted & (1 << SPAN_KEYWORD | 1 << SPAN_TYPE | 1 << SPAN_NAME))) {
        *vocabulary = (Vocabulary){.any_case = language_has(language, LANGUAGE_ANY_CASE)};
        scanner->vocabulary = vocabulary;
        add_words(vocabulary, language->keywords, SPAN_KEYWORD);
        add_words(vocabulary, language->types, SPAN_TYPE);
    }
}

void spans_scan(const Language *language, Str text, unsigned wanted, Spans *out)
{
    out->len = 0;
    if (language_has(language, LANGUAGE_PROSE))
        wanted &= ~(1U << SPAN_NUMBER);
    Scanner scanner = {.language = language, .text = text, .wanted = wanted, .out = out};
    for (unsigned byte = 0; byte < sizeof scanner.in_name; byte++)
        scanner.in_name[byte] = str_is_name_byte((unsigned char)byte);
    Vocabulary vocabulary;
    if (language)
        learn_language(&scanner, &vocabulary);
    scanner_read_code(&scanner, 0, false);
}

size_t spans_from(const Spans *spans, size_t byte_offset)
{
    size_t low = 0;
    size_t high = spans->len;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if ((size_t)spans->items[middle].offset + spans->items[middle].length <= byte_offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const Span *spans_at(const Spans *spans, size_t byte_offset)
{
    size_t index = spans_from(spans, byte_offset);
    return index < spans->len && spans->items[index].offset <= byte_offset ? &spans->items[index]
                                                                           : NULL;
}
