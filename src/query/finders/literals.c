/* The string literals that are exactly some text, those in code first. */

#include "base/memory.h"
#include "query/core/path_sorts.h"
#include "query/core/row.h"
#include "query/core/sweep.h"
#include "query/finders/finders.h"
#include "store/words.h"
#include "syntax/text/spans.h"

/* Is `text` between a pair of quotes at `offset`? */
static bool stands_quoted(Str all, size_t offset, Str text)
{
    return offset + text.len + 1 < all.len && str_is_one_of(all.ptr[offset], "\"'`") &&
           all.ptr[offset + text.len + 1] == all.ptr[offset] &&
           str_equal(str_slice(all, offset + 1, offset + 1 + text.len), text);
}

static bool visit_file(void *context, Worker *worker, Str path)
{
    (void)context;
    Str sought = worker->run->query->target.text;
    Source *source = resolver_open(worker_resolver(worker), path, NULL);
    Spans spans = {0};
    bool has_spans = false;
    for (uint32_t at = 0; source && at < source->text.len; at++) {
        if (!stands_quoted(source->text, at, sought))
            continue;
        if (!has_spans)
            spans_scan(source->language, source->text, SPANS_MENTIONS, &spans);
        has_spans = true;
        /* In `f("a", "b")` the text `, ` stands between quotes too. */
        const Span *span = spans_at(&spans, at);
        if (span &&
            (span->kind == SPAN_COMMENT || span->offset + span->length != at + sought.len + 2))
            continue;
        Site site = resolve_site(worker->resolver, source, at);
        site = (Site){source,
                      at,
                      (uint32_t)sought.len + 2,
                      sought,
                      ROLE_MENTION,
                      .in = site.in,
                      .in_source = site.in_source,
                      .in_offset = site.in_offset};
        Row row = row_of_site(&worker->maker, &site);
        kept_add(&worker->rows, &row);
    }
    vec_free(&spans);
    return true;
}

/* Those that hold its longest word. After a backslash the index has `nfoo` for "\nfoo" too. */
static void list_files(Run *run, Strs *paths)
{
    Str word = words_longest(run->query->target.text);
    FileIds files = {0};
    if (word.len)
        snapshot_files_holding(run->snapshot, word, &files);
    else
        run_list_files(run, (Str){0}, FILE_BINARY | FILE_SKIPPED, paths);
    vec_each (const FileId, file, &files)
        if (run_wants_path(run, snapshot_file(run->snapshot, *file).path))
            vec_push(paths, snapshot_file(run->snapshot, *file).path);
    vec_free(&files);
    run_sort_paths(paths);
}

bool find_literals(Run *run)
{
    Strs paths = {0};
    list_files(run, &paths);
    Strs sorted[PATH_OF_DATA + 1] = {0};
    vec_each (const Str, path, &paths) {
        PathSort sort = path_sorts_of(run->settings, *path);
        vec_push(&sorted[sort], *path);
    }
    bool done = true;
    for (size_t i = 0; i < COUNT_OF(sorted); i++) {
        done = done && sweep_run(run, &(Sweep){&sorted[i], NULL, visit_file, NULL});
        vec_free(&sorted[i]);
    }
    vec_free(&paths);
    return done;
}
