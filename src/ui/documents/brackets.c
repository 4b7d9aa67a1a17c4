#include "ui/documents/brackets.h"

static const char brackets[] = "()[]{}";

typedef enum { ARM_NONE, ARM_IF, ARM_ELSE, ARM_END } ConditionalLine;

static ConditionalLine arm_at(const TextDocument *document, uint32_t line)
{
    const Span *span = spans_at(&document->spans, document_line_text_start(document, line));
    if (!span || span->kind != SPAN_DIRECTIVE || document->is_page)
        return ARM_NONE;
    Str name = str_trim(str_slice(span_text(document_text(document), span), 1, SIZE_MAX));
    return str_starts_with(name, STR("if"))   ? ARM_IF
           : str_starts_with(name, STR("el")) ? ARM_ELSE
           : str_equal(name, STR("endif"))    ? ARM_END
                                              : ARM_NONE;
}

static bool match_conditional(View *view, ConditionalLine start)
{
    const TextDocument *document = view->document;
    uint32_t step = start == ARM_END ? (uint32_t)-1 : 1;
    ConditionalLine opener = start == ARM_END ? ARM_END : ARM_IF;
    size_t depth = 0;
    for (uint32_t line = view->line + step; line >= 1 && line <= document_lines(document);
         line += step) {
        ConditionalLine arm = arm_at(document, line);
        if (arm == ARM_NONE || (arm == ARM_ELSE && (depth > 0 || start == ARM_END)))
            continue;
        if (arm == opener) {
            depth++;
        } else if (depth-- == 0) {
            view_go_to_offset(view, document_line_text_start(document, line));
            return true;
        }
    }
    return false;
}

/* The comment or string at `offset`, or NULL in code. A bracket pairs only with one in the same. */
static const Span *quoting(const TextDocument *document, size_t offset)
{
    return spans_at(&document->spans, offset);
}

static bool match_pair(View *view, size_t start)
{
    const TextDocument *document = view->document;
    Str text = document_text(document);
    size_t index = (size_t)(strchr(brackets, text.ptr[start]) - brackets);
    size_t step = index % 2 ? (size_t)-1 : 1;
    const Span *quote = quoting(document, start);
    size_t depth = 0;
    for (size_t offset = start; offset < text.len; offset += step) {
        char byte = text.ptr[offset];
        if ((byte != brackets[index] && byte != brackets[index ^ 1]) ||
            quoting(document, offset) != quote)
            continue;
        depth += byte == brackets[index] ? 1 : (size_t)-1;
        if (depth == 0) {
            view_go_to_offset(view, offset);
            return true;
        }
    }
    return false;
}

bool brackets_go_to_partner(View *view)
{
    const TextDocument *document = view->document;
    Str text = document_text(document);
    size_t offset = view_offset(view);
    size_t line_end = document_line_start(document, view->line + 1);
    size_t bracket = offset;
    while (bracket < line_end && !memchr(brackets, text.ptr[bracket], sizeof brackets - 1))
        bracket++;
    ConditionalLine arm = arm_at(document, view->line);
    if (arm != ARM_NONE && (bracket != offset || bracket == line_end))
        return match_conditional(view, arm);
    return bracket < line_end && match_pair(view, bracket);
}
