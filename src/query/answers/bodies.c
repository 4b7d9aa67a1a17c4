/* Definitions with all of their lines, and the comments above them. */

#include "query/answers/answers.h"
#include "store/contents.h"
#include "syntax/text/spans.h"

typedef struct {
    Run *run;
    Buffer path; /* of the file that `spans` are of */
    Buffer text;
    Spans comments;
} Shower;

/* A line that holds only a comment, or such as `@cached` and `#[inline]`. */
static bool belongs_to_next(const Shower *shower, Line line)
{
    Str text = str_trim(line.text);
    if (str_starts_with(text, STR("@")) || str_starts_with(text, STR("#[")))
        return true;
    size_t offset = line.start + (text.len ? (size_t)(text.ptr - line.text.ptr) : 0);
    const Span *span = spans_at(&shower->comments, offset);
    return span && span->offset + span->length >= offset + text.len;
}

static bool pass_with_body(void *context, const Row *found)
{
    Shower *shower = context;
    Run *run = shower->run;
    if (!str_equal(found->path, buffer_str(&shower->path))) {
        shower->path.len = 0;
        buffer_add(&shower->path, found->path);
        /* A file that has gone leaves the buffer empty, and its rows without a body. */
        (void)contents_read(run->snapshot, found->path, &shower->text, NULL);
        Str text = buffer_str(&shower->text);
        spans_scan(contents_language(run->settings, found->path, text), text, 1U << SPAN_COMMENT,
                   &shower->comments);
    }
    Row row = *found;
    if (!row.end_line && !str_equal(row.kind, kind_name(KIND_FILE)))
        error_set(run->query->notice, "the end of %.*s is not known, so one line is shown",
                  STR_ARG(row.name));
    LineCursor lines = {.text = buffer_str(&shower->text)};
    Line first = lines_at_number(&lines, row.first_line ? row.first_line : row.line);
    Line above = first;
    while (above.line > 1 && belongs_to_next(shower, lines_at_number(&lines, above.line - 1)))
        above = lines_at_number(&lines, above.line - 1);
    Line last = lines_at_number(&lines, row.end_line ? row.end_line : row.line);
    row.comment = str_slice(lines.text, above.start, first.start);
    row.body = str_slice(lines.text, first.start, last.start + last.text.len);
    run_deliver(run, &row);
    return !run_is_over(run);
}

bool answer_bodies(Run *run)
{
    Query query = *run->query;
    query.kind = QUERY_DEFINITIONS;
    query.terse = false;
    Shower shower = {.run = run};
    Run inner = {.snapshot = run->snapshot,
                 .settings = run->settings,
                 .query = &query,
                 .cancel = run->cancel,
                 .error = run->error,
                 .sink = pass_with_body,
                 .context = &shower,
                 .resolver = run->lent,
                 .lent = run->lent};
    bool done = answer_definitions(&inner);
    run_release(&inner);
    run_note_limits(run, inner.resolver);
    run_free(&inner);
    vec_free(&shower.path);
    vec_free(&shower.text);
    vec_free(&shower.comments);
    return done;
}
