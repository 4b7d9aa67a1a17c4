#include "ui/documents/document.h"

#include "base/memory.h"

/* `template <...>`, attributes and a return type may stand above a definition's name. */
enum { HEAD_LINES_MAX = 3 };

TextDocument *document_new(Str path, Buffer *text)
{
    TextDocument *document = memory_new(1, sizeof *document);
    document->references = 1;
    document->path = arena_str(&document->arena, path);
    document->text = *text;
    *text = (Buffer){0};
    Str all = buffer_str(&document->text);
    Str rest = all;
    do {
        vec_push(&document->line_starts, (uint32_t)(all.len - rest.len));
        str_take(&rest, '\n');
    } while (rest.len);
    return document;
}

TextDocument *document_of_code(const ShownCode *code, const Version *version)
{
    Buffer text = {0};
    buffer_add(&text, code->text);
    TextDocument *document = document_new(code->use.path, &text);
    document->code = shown_code_copy(code, &document->arena);
    document->language = code->language;
    document->version = version;
    spans_scan(code->language, document_text(document), SPANS_COLOURED | 1 << SPAN_NAME,
               &document->spans);
    document->has_spans = document->has_stops = document->is_checked = true;
    for (size_t i = 0; i < code->link_count; i++) {
        KnownLink known = {.link = code->links[i].link};
        map_put(&document->links, map_key(code->links[i].offset, 0),
                arena_copy(&document->arena, &known, sizeof known));
    }
    return document;
}

TextDocument *document_retain(TextDocument *document)
{
    if (document)
        document->references++;
    return document;
}

void document_release(TextDocument *document)
{
    if (!document || --document->references > 0)
        return;
    vec_free(&document->text);
    changed_lines_free(&document->changes);
    vec_free(&document->line_starts);
    vec_free(&document->spans);
    vec_free(&document->stops);
    vec_free(&document->left_out);
    map_free(&document->links);
    map_free(&document->unused.offsets);
    arena_free(&document->blame_arena);
    arena_free(&document->arena);
    free(document);
}

Str document_text(const TextDocument *document)
{
    return (Str){document->text.items, document->text.len};
}

uint32_t document_lines(const TextDocument *document)
{
    return (uint32_t)document->line_starts.len;
}

uint32_t document_line_start(const TextDocument *document, uint32_t line)
{
    return line >= 1 && line <= document_lines(document) ? document->line_starts.items[line - 1]
                                                         : (uint32_t)document->text.len;
}

Str document_line(const TextDocument *document, uint32_t line)
{
    Str text = str_slice(document_text(document), document_line_start(document, line),
                         document_line_start(document, line + 1));
    text.len -= str_ends_with(text, STR("\n"));
    text.len -= str_ends_with(text, STR("\r"));
    return text;
}

uint32_t document_line_at(const TextDocument *document, size_t byte_offset)
{
    uint32_t first = 1;
    uint32_t last = document_lines(document);
    while (first < last) {
        uint32_t middle = last - (last - first) / 2;
        if (document_line_start(document, middle) <= byte_offset)
            first = middle;
        else
            last = middle - 1;
    }
    return first;
}

uint32_t document_line_text_start(const TextDocument *document, uint32_t line)
{
    Str text = document_line(document, line);
    return document_line_start(document, line) + (uint32_t)(str_trim(text).ptr - text.ptr);
}

bool document_is_word(const TextDocument *document, const Span *span)
{
    Str text = document_text(document);
    if (document->is_page)
        return false;
    if (span->kind == SPAN_STRING)
        return span_is_included_path(text, &document->spans, span);
    return span->kind == SPAN_NAME ||
           (span->kind == SPAN_TYPE && str_ends_with(span_text(text, span), STR("_t")));
}

DocumentWord document_word_from(const TextDocument *document, uint32_t byte_offset)
{
    const Spans *spans = &document->spans;
    uint32_t line_end = document_line_start(document, document_line_at(document, byte_offset) + 1);
    for (size_t i = spans_from(spans, byte_offset);
         i < spans->len && spans->items[i].offset < line_end; i++) {
        const Span *span = &spans->items[i];
        if (!document_is_word(document, span))
            continue;
        /* The resolver knows an #include by the path inside its quotes. */
        uint32_t quote = span->kind == SPAN_STRING && span->length > 2;
        return (DocumentWord){span->offset + quote, span->length - 2 * quote};
    }
    return (DocumentWord){byte_offset, 0};
}

DocumentWord document_any_word_from(const TextDocument *document, uint32_t byte_offset)
{
    const Span *span = spans_at(&document->spans, byte_offset);
    bool is_mention =
        span && (SPANS_MENTIONS & 1 << span->kind) && !document_is_word(document, span);
    Str text = document_text(document);
    if ((!is_mention && document->has_spans) ||
        !str_is_name_byte((unsigned char)text.ptr[byte_offset]))
        return document_word_from(document, byte_offset);
    uint32_t start = byte_offset;
    uint32_t end = byte_offset;
    while (start > 0 && str_is_name_byte((unsigned char)text.ptr[start - 1]))
        start--;
    while (end < text.len && str_is_name_byte((unsigned char)text.ptr[end]))
        end++;
    return (DocumentWord){start, end - start};
}

bool document_may_be_sign(const TextDocument *document, uint32_t byte_offset)
{
    Family family = language_family(document->language);
    Str text = document_text(document);
    if ((family != FAMILY_CXX && family != FAMILY_C_OR_CXX) || byte_offset >= text.len)
        return false;
    const Span *span = spans_at(&document->spans, byte_offset);
    return span ? str_equal(span_text(text, span), STR("auto"))
                : str_is_one_of(text.ptr[byte_offset], "+-*/%^&|~!=<>([{");
}

Str document_word_text(const TextDocument *document, DocumentWord word)
{
    return str_slice(document_text(document), word.offset, word.offset + word.length);
}

KnownLink *document_link(const TextDocument *document, uint32_t byte_offset)
{
    return map_get(&document->links, map_key(byte_offset, 0));
}

bool document_is_unused(const TextDocument *document, uint32_t byte_offset)
{
    return map_get(&document->unused.offsets, map_key(byte_offset, 0)) != NULL;
}

const ArmLines *document_left_out(const TextDocument *document, uint32_t line)
{
    vec_each (const ArmLines, arm, &document->left_out)
        if (line <= arm->last)
            return line >= arm->first ? arm : NULL;
    return NULL;
}

Str document_literal_at(const TextDocument *document, uint32_t byte_offset)
{
    const Span *span = spans_at(&document->spans, byte_offset);
    if (!span || span->kind != SPAN_STRING || document_is_word(document, span))
        return (Str){0};
    Str text = span_text(document_text(document), span);
    text = str_from(text, str_name_length(text));
    bool is_whole = text.len > 2 && text.ptr[0] == text.ptr[text.len - 1] &&
                    text.ptr[0] != text.ptr[1] && !str_contains(text, STR("\n"));
    return is_whole ? str_slice(text, 1, text.len - 1) : (Str){0};
}

static bool is_comment_line(const TextDocument *document, uint32_t line)
{
    const Span *span = spans_at(&document->spans, document_line_text_start(document, line));
    return span && span->kind == SPAN_COMMENT;
}

static bool continues_below(const TextDocument *document, uint32_t line)
{
    Str text = str_trim(document_line(document, line));
    return text.len && text.ptr[0] != '#' && !strchr(";,:{}/\\", text.ptr[text.len - 1]) &&
           !is_comment_line(document, line);
}

uint32_t document_comment_above(const TextDocument *document, uint32_t line, uint32_t *head)
{
    bool has_heads = language_family(document->language) != FAMILY_OTHER;
    *head = line;
    while (has_heads && *head > 1 && line - *head < HEAD_LINES_MAX &&
           continues_below(document, *head - 1))
        (*head)--;
    uint32_t first = *head;
    while (first > 1 && is_comment_line(document, first - 1))
        first--;
    return first;
}
