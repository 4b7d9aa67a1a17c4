#include "syntax/spans.h"

#include <strings.h>

enum {
    HOLE_DEPTH_MAX = 32,   /* deeper code inside strings counts as string */
    FENCE_BYTES_MAX = 255, /* Rust's limit, and more than that of C++ */
    WORD_SLOTS = 512,      /* a power of two, well above any row's keywords and types */
    ESCAPE_BYTES_MAX = 12, /* '\u{10ffff}' */
    LOOK_BACK_BYTES = 256, /* for the token before a `/` */
    HERE_PENDING_MAX = 8,  /* here-documents opened on one line */
};

typedef struct {
    const char *text;
    uint8_t length;
    uint8_t kind;
} Word;

/* A quote that has been opened. */
typedef struct {
    const Quote *quote;
    Str fence; /* or a here-document's word */
    const char *holes;
} Opened;

typedef struct {
    const Language *language;
    Str text;
    size_t at;
    unsigned wanted;
    Spans *out;
    unsigned hole_depth;
    Opened pending[HERE_PENDING_MAX]; /* here-documents that begin on the next line */
    unsigned pending_count;
    bool in_name[256];
    bool opens_quote[256];
    bool has_words;
    Word words[WORD_SLOTS];
} Scanner;

static void scan_code(Scanner *scanner, char closer, bool is_format);

static unsigned char byte_at(const Scanner *scanner, size_t offset)
{
    return offset < scanner->text.len ? (unsigned char)scanner->text.ptr[offset] : 0;
}

static bool is_blank(unsigned char byte)
{
    return byte == ' ' || (byte >= '\t' && byte <= '\r' && byte != '\n');
}

static bool is_digit(unsigned char byte)
{
    return byte >= '0' && byte <= '9';
}

static bool stands_at(const Scanner *scanner, size_t offset, Str part)
{
    return str_starts_with(str_slice(scanner->text, offset, scanner->text.len), part);
}

static size_t past_blanks(const Scanner *scanner, size_t offset)
{
    while (is_blank(byte_at(scanner, offset)))
        offset++;
    return offset;
}

static size_t past_name(const Scanner *scanner, size_t offset)
{
    while (scanner->in_name[byte_at(scanner, offset)])
        offset++;
    return offset;
}

static bool begins_line(const Scanner *scanner, size_t offset)
{
    while (offset > 0 && is_blank(byte_at(scanner, offset - 1)))
        offset--;
    return offset == 0 || byte_at(scanner, offset - 1) == '\n';
}

/* Ends a span of `kind` that began at `start`, and moves on to `end`. */
static void emit(Scanner *scanner, SpanKind kind, size_t start, size_t end)
{
    scanner->at = end < scanner->text.len ? end : scanner->text.len;
    if ((scanner->wanted >> kind & 1) && scanner->at > start)
        vec_push(scanner->out, (Span){(uint32_t)start, (uint32_t)(scanner->at - start), kind});
}

/* The slot that holds `word`, or the free one where it belongs. */
static Word *word_slot(Scanner *scanner, Str word)
{
    const unsigned lower = 0x20;
    size_t hash = word.len;
    for (size_t i = 0; i < word.len; i++)
        hash = hash * 31 + ((unsigned char)word.ptr[i] | lower);
    bool any_case = language_has(scanner->language, LANGUAGE_ANY_CASE);
    for (;; hash++) {
        Word *slot = &scanner->words[hash % WORD_SLOTS];
        if (!slot->text || (slot->length == word.len && (any_case ? strncasecmp : strncmp)(
                                                            slot->text, word.ptr, word.len) == 0))
            return slot;
    }
}

static void add_words(Scanner *scanner, const char *list, SpanKind kind)
{
    for (Str rest = str_of(list); rest.len > 0;) {
        Str word = str_take(&rest, ' ');
        *word_slot(scanner, word) = (Word){word.ptr, (uint8_t)word.len, kind};
        scanner->has_words = true;
    }
}

static SpanKind word_kind(Scanner *scanner, Str word)
{
    const Word *slot = scanner->has_words ? word_slot(scanner, word) : NULL;
    return slot && slot->text ? slot->kind : SPAN_NAME;
}

/* Matches a quote's `open` at `offset`. Returns the offset after it, or 0. */
static size_t match_open(const Scanner *scanner, Opened *opened, size_t offset)
{
    const Quote *quote = opened->quote;
    for (const char *mark = quote->open; *mark; mark++) {
        if (*mark != QUOTE_FENCE[0]) {
            if (byte_at(scanner, offset++) != (unsigned char)*mark)
                return 0;
            continue;
        }
        size_t start = offset;
        for (; offset - start < FENCE_BYTES_MAX; offset++) {
            unsigned char byte = byte_at(scanner, offset);
            if (quote->fence == QUOTE_FENCE_ANY ? byte <= ' ' || byte == (unsigned char)mark[1]
                                                : byte != (unsigned char)quote->fence)
                break;
        }
        opened->fence = str_slice(scanner->text, start, offset);
    }
    return offset;
}

/* Matches a quote's `close` at `offset`. Returns the offset after it, or 0. */
static size_t match_close(const Scanner *scanner, const Opened *opened, size_t offset)
{
    for (const char *mark = opened->quote->close; *mark; mark++) {
        Str part = *mark == QUOTE_FENCE[0] ? opened->fence : (Str){mark, 1};
        if (!stands_at(scanner, offset, part))
            return 0;
        offset += part.len;
    }
    return offset;
}

/* If a hole opens here: ends the string that began at `start`, scans the code, and returns true. */
static bool scan_hole(Scanner *scanner, const Opened *opened, size_t start)
{
    bool is_format = opened->quote->flags & QUOTE_FORMAT;
    for (Str rest = str_of(opened->holes); rest.len > 0;) {
        Str opener = str_take(&rest, ' ');
        if (!stands_at(scanner, scanner->at, opener))
            continue;
        size_t inside = scanner->at + opener.len;
        if (is_format && stands_at(scanner, inside, opener)) {
            scanner->at = inside;
            return false;
        }
        if ((opened->quote->flags & QUOTE_MACRO) &&
            !str_is_one_of(byte_at(scanner, past_name(scanner, inside)), "}:"))
            return false;
        static const char brackets[] = "(){}[]";
        const char *bracket = strchr(brackets, opener.ptr[opener.len - 1]);
        if (!bracket && past_name(scanner, inside) == inside)
            return false;
        emit(scanner, SPAN_STRING, start, inside);
        scanner->hole_depth++;
        if (bracket)
            scan_code(scanner, bracket[1], is_format);
        else
            emit(scanner, SPAN_NAME, inside, past_name(scanner, inside));
        scanner->hole_depth--;
        return true;
    }
    return false;
}

/* Is the line at `offset` the last of a here-document? */
static bool ends_here(const Scanner *scanner, Str word, size_t offset)
{
    offset = past_blanks(scanner, offset);
    size_t after = offset + word.len;
    return stands_at(scanner, offset, word) &&
           (byte_at(scanner, after) < ' ' || str_is_one_of(byte_at(scanner, after), ";)"));
}

/* Where the quote ends if it does so at the scanner's position, else 0. */
static size_t quote_end(const Scanner *scanner, const Opened *opened)
{
    const Quote *quote = opened->quote;
    size_t at = scanner->at;
    unsigned char byte = byte_at(scanner, at);
    if (byte == '\n' && (quote->flags & QUOTE_HERE))
        return ends_here(scanner, opened->fence, at + 1)
                   ? past_blanks(scanner, at + 1) + opened->fence.len
                   : 0;
    if (byte == '\n' && !(quote->flags & QUOTE_LINES))
        return at;
    return quote->close && byte == (unsigned char)quote->close[0] ? match_close(scanner, opened, at)
                                                                  : 0;
}

/* Steps over one byte or escape of a quote. `depth` counts the `close`s that do not end it. */
static void step_in_quote(Scanner *scanner, const Opened *opened, size_t *depth)
{
    const Quote *quote = opened->quote;
    unsigned char byte = byte_at(scanner, scanner->at);
    size_t step = 1;
    if (byte == '\\' && (quote->flags & QUOTE_ESCAPES)) {
        bool is_literal = (quote->flags & QUOTE_HERE && byte_at(scanner, scanner->at + 1) < ' ');
        step = is_literal ? 1 : stands_at(scanner, scanner->at + 1, STR("\r\n")) ? 3 : 2;
    } else if ((quote->flags & QUOTE_PATTERN) && str_is_one_of(byte, "[]")) {
        *depth = byte == '[';
    } else if ((quote->flags & QUOTE_NESTS) &&
               stands_at(scanner, scanner->at, str_of(quote->open))) {
        ++*depth;
        step = strlen(quote->open);
    }
    scanner->at += step;
}

/* Scans from the scanner's position to the end of the quote that began at `start`. */
static void scan_quoted(Scanner *scanner, const Opened *opened, size_t start)
{
    unsigned flags = opened->quote->flags;
    bool has_holes = opened->holes && scanner->hole_depth < HOLE_DEPTH_MAX;
    size_t depth = 0;
    while (scanner->at < scanner->text.len) {
        unsigned char byte = byte_at(scanner, scanner->at);
        if (byte == ' ' || scanner->in_name[byte]) {
            if (byte != '$' || !has_holes) {
                scanner->at++;
                continue;
            }
        }
        size_t end = quote_end(scanner, opened);
        if (end && (depth == 0 || end == scanner->at)) {
            scanner->at = end;
            break;
        }
        if (end && (flags & QUOTE_NESTS)) {
            depth--;
            scanner->at = end;
        } else if (has_holes && scan_hole(scanner, opened, start)) {
            start = scanner->at;
        } else {
            step_in_quote(scanner, opened, &depth);
        }
    }
    emit(scanner, flags & QUOTE_COMMENT ? SPAN_COMMENT : SPAN_STRING, start, scanner->at);
}

/* The end of a character literal whose contents begin at `inside`, or 0. */
static size_t character_end(const Scanner *scanner, size_t inside)
{
    size_t end = inside + 1;
    if (byte_at(scanner, inside) == '\\') {
        for (end++; end - inside < ESCAPE_BYTES_MAX && byte_at(scanner, end) > ' ' &&
                    byte_at(scanner, end) != '\'';)
            end++;
    }
    const unsigned char continuation_mask = 0xc0, continuation = 0x80;
    while (end - inside < ESCAPE_BYTES_MAX &&
           (byte_at(scanner, end) & continuation_mask) == continuation)
        end++;
    return byte_at(scanner, end) == '\'' ? end + 1 : 0;
}

static size_t indent_columns(const Scanner *scanner, size_t line_start)
{
    const size_t tab = 8;
    size_t columns = 0;
    for (size_t i = line_start; is_blank(byte_at(scanner, i)); i++)
        columns = byte_at(scanner, i) == '\t' ? columns + tab - columns % tab : columns + 1;
    return columns;
}

/* The end of the lines after `end` that are indented at least as far as the first of them. */
static size_t indented_end(const Scanner *scanner, size_t end)
{
    size_t least = 0;
    for (size_t start = end + 1; start < scanner->text.len;
         start = str_line_end(scanner->text, start) + 1) {
        if (byte_at(scanner, past_blanks(scanner, start)) == '\n')
            continue;
        size_t columns = indent_columns(scanner, start);
        least = least ? least : columns;
        if (columns == 0 || columns < least)
            break;
        end = str_line_end(scanner->text, start);
    }
    return end;
}

static bool operand_is_due(const Scanner *scanner, size_t offset)
{
    size_t least = offset > LOOK_BACK_BYTES ? offset - LOOK_BACK_BYTES : 0;
    size_t end = offset;
    while (end > least && byte_at(scanner, end - 1) <= ' ')
        end--;
    size_t start = end;
    while (start > least && scanner->in_name[byte_at(scanner, start - 1)])
        start--;
    if (start < end)
        return str_list_has("return case typeof if unless when and or not split",
                            str_slice(scanner->text, start, end));
    if (end >= 2 && stands_at(scanner, end - 2, STR("=>")))
        return true;
    return end == 0 || str_is_one_of(byte_at(scanner, end - 1), "(,=:[!&|?{;~");
}

/* Notes the here-document whose word stands after `inside`. A shift, `a << b`, is told from one by
 * its word's being neither quoted nor in capitals nor close to the operator. */
static bool open_here(Scanner *scanner, Opened opened, size_t start, size_t inside)
{
    size_t word = past_blanks(scanner, inside + str_is_one_of(byte_at(scanner, inside), "-~"));
    unsigned char mark = byte_at(scanner, word);
    bool is_quoted = str_is_one_of(mark, "'\"\\");
    word += is_quoted;
    opened.fence = str_slice(scanner->text, word, past_name(scanner, word));
    unsigned char first = byte_at(scanner, word);
    size_t end = word + opened.fence.len;
    bool is_word = is_quoted || word == inside || first == '_' || (first >= 'A' && first <= 'Z');
    if (opened.fence.len == 0 || opened.fence.len > FENCE_BYTES_MAX || is_digit(first) ||
        !is_word || scanner->pending_count == HERE_PENDING_MAX ||
        (start > 0 && byte_at(scanner, start - 1) == '<') ||
        stands_at(scanner, past_blanks(scanner, end), STR("))")))
        return false;
    opened.holes = is_quoted ? NULL : opened.holes;
    scanner->pending[scanner->pending_count++] = opened;
    emit(scanner, SPAN_STRING, start, end + (is_quoted && byte_at(scanner, end) == mark));
    return true;
}

static void scan_pending(Scanner *scanner)
{
    Opened pending[HERE_PENDING_MAX];
    unsigned count = scanner->pending_count;
    memcpy(pending, scanner->pending, sizeof pending);
    scanner->pending_count = 0;
    for (unsigned i = 0; i < count; i++)
        scan_quoted(scanner, &pending[i], scanner->at);
}

static bool follows_macro(const Scanner *scanner, size_t offset)
{
    size_t start = offset;
    while (start > 0 && offset - start < LOOK_BACK_BYTES &&
           !str_is_one_of(byte_at(scanner, start - 1), "!;\"{"))
        start--;
    return byte_at(scanner, start - 1) == '!' && byte_at(scanner, start) == '(';
}

static bool may_open(const Scanner *scanner, unsigned flags, size_t offset)
{
    if ((flags & QUOTE_WORD_START) && offset > 0 &&
        !str_is_one_of(byte_at(scanner, offset - 1), " \t\n;"))
        return false;
    if ((flags & QUOTE_LINE_START) && !begins_line(scanner, offset))
        return false;
    if ((flags & QUOTE_MACRO) && !follows_macro(scanner, offset))
        return false;
    return !(flags & QUOTE_PATTERN) || operand_is_due(scanner, offset);
}

static bool try_quote(Scanner *scanner, const Quote *quote, size_t start, size_t offset)
{
    Opened opened = {.quote = quote, .holes = quote->holes};
    size_t inside = match_open(scanner, &opened, offset);
    if (!inside || !may_open(scanner, quote->flags, offset))
        return false;
    if (quote->prefixes && !str_list_has(quote->prefixes, str_slice(scanner->text, start, offset)))
        return false;
    if (quote->flags & QUOTE_HERE)
        return open_here(scanner, opened, start, inside);
    if (quote->flags & QUOTE_CHARACTER) {
        size_t end = character_end(scanner, inside);
        if (end)
            emit(scanner, SPAN_STRING, start, end);
        return end != 0;
    }
    if (quote->flags & QUOTE_INDENTED) {
        size_t end = past_blanks(scanner, inside);
        if (byte_at(scanner, end) != '\n')
            return false;
        emit(scanner, SPAN_COMMENT, start, indented_end(scanner, end));
        return true;
    }
    scanner->at = inside;
    scan_quoted(scanner, &opened, start);
    return true;
}

/* Scans the quote that opens at `offset`, if any. Its prefix, if it has one, begins at `start`. */
static bool scan_quote(Scanner *scanner, size_t start, size_t offset)
{
    if (!scanner->opens_quote[byte_at(scanner, offset)])
        return false;
    for (const Quote *quote = scanner->language->quotes; quote->open; quote++) {
        if ((quote->prefixes != NULL) == (start < offset) &&
            try_quote(scanner, quote, start, offset))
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
        try_quote(scanner, &angles, path, path);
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

/* Scans up to the `closer` of the hole that the scanner is in, or with 0 to the end. */
static void scan_code(Scanner *scanner, char closer, bool is_format)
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
            scan_pending(scanner);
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

static void learn_language(Scanner *scanner)
{
    const Language *language = scanner->language;
    for (const Quote *quote = language->quotes; quote && quote->open; quote++) {
        bool is_fenced = quote->open[0] == QUOTE_FENCE[0];
        scanner->opens_quote[(unsigned char)quote->open[is_fenced]] = true;
        if (is_fenced)
            scanner->opens_quote[(unsigned char)quote->fence] = true;
    }
    scanner->in_name['$'] = !language_has(language, LANGUAGE_SIGILS);
    if (scanner->wanted & (1 << SPAN_KEYWORD | 1 << SPAN_TYPE | 1 << SPAN_NAME)) {
        add_words(scanner, language->keywords, SPAN_KEYWORD);
        add_words(scanner, language->types, SPAN_TYPE);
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
    if (language)
        learn_language(&scanner);
    scan_code(&scanner, 0, false);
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
