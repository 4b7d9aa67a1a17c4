/* Comments and strings, by the rules of a Quote. */
#include "syntax/text/multibyte.h"
#include "syntax/text/scanner.h"

enum {
    HOLE_DEPTH_MAX = 32,   /* deeper code inside strings counts as string */
    FENCE_BYTES_MAX = 255, /* Rust's limit, and more than that of C++ */
    ESCAPE_BYTES_MAX = 12, /* '\u{10ffff}' */
    LOOK_BACK_BYTES = 256, /* for the token before a `/` */
};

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
            scanner_read_code(scanner, bracket[1], is_format);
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
    if (byte == '\\' && (quote->flags & QUOTE_ESCAPES) &&
        !multibyte_owns_backslash(scanner->text, scanner->text.ptr + scanner->at)) {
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

void scanner_read_pending(Scanner *scanner)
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

bool scanner_try_quote(Scanner *scanner, const Quote *quote, size_t start, size_t offset)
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
