/* Semantic tokens: what each name in a file is. Each line of an arm that the build leaves out is
 * one token, a comment with the modifier `inactive`, so that any theme dims it. */
#include "lsp/handlers.h"

#include "lsp/kinds.h"
#include "query/browser/inspect.h"
#include "syntax/text/spans.h"

/* What the resolver works out for so many names is freed at once. */
enum { NAMES_PER_TRIM = 4000 };

typedef struct {
    Request *request;
    Source *source;
    uint32_t line; /* of the last token, as the client counts */
    uint32_t column;
} TokenWriter;

static void put_token(TokenWriter *writer, size_t offset, size_t length, SemanticType type,
                      unsigned modifiers)
{
    Request *request = writer->request;
    Line line = lines_at_offset(&writer->source->lines, offset);
    uint32_t column = request_column(request, writer->source->path, line);
    line.column += (uint32_t)length;
    uint32_t end = request_column(request, writer->source->path, line);
    json_put_number(request->out, NULL, line.line - 1 - writer->line);
    json_put_number(request->out, NULL,
                    column - (line.line - 1 == writer->line ? writer->column : 0));
    json_put_number(request->out, NULL, end - column);
    json_put_number(request->out, NULL, type);
    json_put_number(request->out, NULL, modifiers);
    writer->line = line.line - 1;
    writer->column = column;
}

static void put_name(TokenWriter *writer, const Span *name)
{
    NameSort sort = inspect_sort(writer->request->seat.resolver, writer->source, name->offset);
    SemanticType type = kinds_semantic(sort.kind_name);
    if (type != SEMANTIC_NONE && request_keeps(writer->request, sort.sure))
        put_token(writer, name->offset, name->length, type,
                  (role_declares(sort.role) ? SEMANTIC_DECLARATION : 0) |
                      (sort.role == ROLE_DEFINITION ? SEMANTIC_DEFINITION : 0) |
                      (sort.role == ROLE_WRITE ? SEMANTIC_MODIFICATION : 0));
}

/* Lines count from 1. False if the file could no longer be read. */
static bool put_lines(TokenWriter *writer, const Spans *names, const ArmsLines *arms,
                      uint32_t first, uint32_t last)
{
    Request *request = writer->request;
    size_t arm = 0;
    size_t count = 0;
    for (uint32_t number = first; number <= last; number++) {
        Line line = lines_at_number(&writer->source->lines, number);
        if (line.line != number)
            break;
        while (arm < arms->len && arms->items[arm].last < number)
            arm++;
        if (arm < arms->len && arms->items[arm].first <= number) {
            if (line.text.len > 0)
                put_token(writer, line.start, line.text.len, SEMANTIC_COMMENT, SEMANTIC_INACTIVE);
            continue;
        }
        for (size_t i = spans_from(names, line.start);
             i < names->len && names->items[i].offset < line.start + line.text.len; i++) {
            if (cancel_requested(&request->cancel))
                return true;
            put_name(writer, &names->items[i]);
            if (++count % NAMES_PER_TRIM != 0)
                continue;
            resolver_trim(request->seat.resolver);
            if (!(writer->source = request_open(request, request->target, NULL)))
                return false;
        }
    }
    return true;
}

static bool put_tokens(Request *request, uint32_t first_line, uint32_t last_line)
{
    Source *source = request_open(request, request->target, NULL);
    if (!source)
        return false;
    Spans names = {0};
    ArmsLines arms = {0};
    spans_scan(source->language, source->text, 1 << SPAN_NAME | 1 << SPAN_TYPE, &names);
    if (language_family(source->language) != FAMILY_OTHER)
        inspect_left_out(request->seat.resolver, source, &arms);
    json_begin_object(request->out, NULL);
    json_begin_array(request->out, "data");
    bool done =
        put_lines(&(TokenWriter){request, .source = source}, &names, &arms, first_line, last_line);
    json_end_array(request->out);
    json_end_object(request->out);
    vec_free(&names);
    vec_free(&arms);
    return done;
}

bool handle_tokens(Request *request)
{
    return put_tokens(request, 1, INT32_MAX);
}

bool handle_tokens_in_range(Request *request)
{
    uint32_t first;
    uint32_t last;
    if (!json_count(json_at(request->message.params, "range.start.line"), &first) ||
        !json_count(json_at(request->message.params, "range.end.line"), &last))
        return request_refuse(request, "range");
    return put_tokens(request, first + 1, last + 1);
}
