#include "query/unused/unused.h"

#include "base/heap.h"
#include "base/memory.h"
#include "query/unused/batch.h"

/* In definitions. The first batch is small, to be out soon, and the largest bounds the memory. */
enum { FIRST_BATCH = 256, BATCH_GROWTH = 8, LARGEST_BATCH = 256 * 1024, BATCH_FILES_MAX = 1024 };

typedef struct {
    UnusedSearch search;
    VEC(PossibleRows) possible; /* held back until the sure rows are out */
    Arena arena;
} UnusedListing;

static size_t definitions_in(const Snapshot *snapshot, Str path)
{
    return snapshot_file(snapshot, snapshot_find_file(snapshot, path)).definitions;
}

static bool emit_batch(UnusedListing *listing, const Strs *paths)
{
    Run *run = listing->search.run;
    JudgedFile *files = memory_new(paths->len, sizeof *files);
    bool done = batch_judge(&listing->search, paths, files);
    for (size_t i = 0; i < paths->len; i++) {
        PossibleRows possible = done && !run_is_over(run)
                                    ? verdicts_emit_sure(run, &files[i].judged, &listing->arena)
                                    : (PossibleRows){0};
        if (possible.packed.len)
            vec_push(&listing->possible, possible);
        batch_free_file(&files[i]);
    }
    free(files);
    return done;
}

/* Removes from `rest` and returns the files that hold about `wanted` definitions. */
static Strs take_batch(const Snapshot *snapshot, Strs *rest, size_t wanted)
{
    Strs batch = {.items = rest->items};
    for (size_t held = 0; held < wanted && batch.len < rest->len && batch.len < BATCH_FILES_MAX;
         batch.len++)
        held += 1 + definitions_in(snapshot, rest->items[batch.len]);
    rest->items += batch.len;
    rest->len -= batch.len;
    return batch;
}

static bool emit_paths(UnusedListing *listing, const Strs *paths, size_t most_resolved,
                       atomic_uint *percent)
{
    Run *run = listing->search.run;
    size_t definitions = 0;
    vec_each (const Str, path, paths)
        definitions += definitions_in(run->snapshot, *path);
    NameCounts counts;
    Strs rest = *paths;
    bool done = true;
    for (size_t wanted = FIRST_BATCH; done && rest.len && !run_is_over(run);) {
        if (percent)
            atomic_store(percent, (unsigned)((paths->len - rest.len) * 100 / paths->len));
        if (definitions > most_resolved && wanted > FIRST_BATCH && !listing->search.counts) {
            error_set(run->query->notice,
                      "of more than %zu definitions, those with a used namesake are left out: "
                      "ask about a smaller folder",
                      most_resolved);
            heap_limit_slack();
            done = name_counts_take(run, &counts);
            listing->search.counts = &counts;
        }
        Strs batch = take_batch(run->snapshot, &rest, wanted);
        done = done && emit_batch(listing, &batch);
        wanted = wanted * BATCH_GROWTH < LARGEST_BATCH ? wanted * BATCH_GROWTH : LARGEST_BATCH;
    }
    if (listing->search.counts)
        name_counts_free(&counts);
    listing->search.counts = NULL;
    return done;
}

/* Prose and data define nothing, and a tree's first thousand files may be all of that kind. */
static void drop_documents(const Snapshot *snapshot, Strs *paths)
{
    size_t kept = 0;
    vec_each (Str, path, paths) {
        FileInfo file = snapshot_file(snapshot, snapshot_find_file(snapshot, *path));
        if (file.definitions ||
            (file.language && !language_has(file.language, LANGUAGE_PROSE | LANGUAGE_DATA)))
            paths->items[kept++] = *path;
    }
    paths->len = kept;
}

bool unused_emit_within(Run *run, size_t most_resolved)
{
    Strs paths = {0};
    run_list_files(run, run->query->target.path, FILE_BINARY | FILE_SKIPPED, &paths);
    drop_documents(run->snapshot, &paths);
    run_sort_paths(&paths);
    /* Each sweep is only a small part of the progress. */
    const Query *asked = run->query;
    Query query = *asked;
    query.percent = NULL;
    run->query = &query;
    UnusedListing listing = {.search = {run, .end_offset = UINT32_MAX, .most_files = SIZE_MAX}};
    bool done = emit_paths(&listing, &paths, most_resolved, asked->percent);
    for (size_t i = 0; done && i < listing.possible.len && !run_is_over(run); i++)
        verdicts_emit_possible(run, &listing.possible.items[i]);
    run->query = asked;
    batch_free_search(&listing.search);
    vec_free(&listing.possible);
    arena_free(&listing.arena);
    vec_free(&paths);
    return done;
}

bool unused_emit(Run *run)
{
    return unused_emit_within(run, UNUSED_MOST_RESOLVED);
}

void unused_judge(const Snapshot *snapshot, const Settings *settings, UnusedRange range,
                  const Cancel *cancel, UnusedVerdicts *out)
{
    Run run = {.snapshot = snapshot,
               .settings = settings,
               .query = &(Query){.kind = QUERY_UNUSED},
               .cancel = cancel};
    UnusedSearch search = {&run, range.start_offset, range.end_offset,
                           .most_files = range.most_files};
    JudgedFile file = {0};
    if (batch_judge(&search, &(Strs){.items = &range.path, .len = 1}, &file) && !run_is_over(&run))
        vec_each (const UnusedVerdict, verdict, &file.judged.verdicts)
            vec_push(out, (UnusedVerdict){verdict->offset, verdict->length, verdict->reason, NULL});
    batch_free_file(&file);
    batch_free_search(&search);
    run_free(&run);
}
