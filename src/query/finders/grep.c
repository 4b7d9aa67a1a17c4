#include "base/memory.h"
#include "match/pattern.h"
#include "query/core/sweep.h"
#include "query/finders/finders.h"
#include "store/contents.h"

typedef struct {
    Pattern *pattern;
    Buffer text;
} GrepTools;

static void free_tools(void *tools)
{
    GrepTools *own = tools;
    pattern_free(own->pattern);
    vec_free(&own->text);
    free(own);
}

/* Says which function a match stands in, and what it declares if it lies on a declared name. */
static void describe(Worker *worker, Source *source, MatchSpan match, Row *row)
{
    Site site = resolve_site(worker->resolver, source, (uint32_t)match.start);
    site.source = source;
    site.offset = (uint32_t)match.start;
    Row described = row_of_site(&worker->maker, &site);
    row->role = described.role;
    row->kind = described.kind;
    row->scope = described.scope;
    row->in = described.in;
    row->in_place = described.in_place;
}

/* `source` is NULL for terse rows. */
static bool add_matches(Worker *worker, Str path, Str text, Source *source)
{
    Pattern *pattern = ((GrepTools *)worker->tools)->pattern;
    LineCursor lines = {.text = text};
    MatchSpan match = PATTERN_START;
    MatchResult result;
    Error cause;
    while ((result = pattern_next(pattern, text, &match, &cause)) == MATCH_FOUND) {
        if (run_is_over(worker->run))
            return true;
        Row row = row_at_offset(path, &lines, match.start);
        row.name = str_slice(text, match.start, match.end);
        row.length = (uint32_t)row.name.len;
        if (source)
            describe(worker, source, match, &row);
        kept_add(&worker->rows, &row);
    }
    return result == MATCH_ABSENT || error_set(&worker->error, "%.*s:%u: %s", STR_ARG(path),
                                               lines_number_at(&lines, match.start), cause.message);
}

static bool visit_file(void *context, Worker *worker, Str path)
{
    (void)context;
    const Query *query = worker->run->query;
    if (!worker->tools)
        worker->tools = memory_new(1, sizeof(GrepTools));
    GrepTools *tools = worker->tools;
    if (!tools->pattern && !(tools->pattern = pattern_new(query->target.text, 0, &worker->error)))
        return false;
    if (!contents_read(worker->run->snapshot, path, &tools->text, NULL))
        return true;
    Str text = buffer_str(&tools->text);
    if (query->terse)
        return add_matches(worker, path, text, NULL);
    MatchSpan match = PATTERN_START;
    if (pattern_next(tools->pattern, text, &match, NULL) == MATCH_ABSENT)
        return true;
    Source *source = resolver_open(worker_resolver(worker), path, NULL);
    return !source || add_matches(worker, path, source->text, source);
}

bool find_text(Run *run)
{
    /* A mistake in the pattern is an error even where there is no file to search. */
    Pattern *pattern = pattern_new(run->query->target.text, 0, run->error);
    if (!pattern)
        return false;
    pattern_free(pattern);
    Strs paths = {0};
    run_list_files(run, (Str){0}, FILE_BINARY | FILE_SKIPPED, &paths);
    run_sort_paths(&paths);
    bool done = sweep_run(run, &(Sweep){&paths, NULL, visit_file, free_tools});
    vec_free(&paths);
    return done;
}
