#include "lsp/early.h"

#include "base/clock.h"
#include "query/browser/inspect.h"

enum { COMMIT_POLL_MS = 2 };

typedef struct {
    Indexer *indexer;
    Str name;
    HurryExtent extent;
    Cancel cancel;
    atomic_bool is_done;
} NameHurry;

static void *hurry(void *argument)
{
    NameHurry *job = argument;
    (void)indexer_hurry_name(job->indexer, job->name, job->extent, &job->cancel, NULL);
    atomic_store(&job->is_done, true);
    return NULL;
}

/* The stub under an #else may stand for a function in a file that has not been indexed yet. */
static bool note_definition(void *is_defined, const Row *row)
{
    *(bool *)is_defined = row->sure && row->role != ROLE_DECLARATION &&
                          (row->when.len == 0 || row->activity == ACTIVITY_KEPT);
    return false;
}

static bool has_enough(Request *request)
{
    bool is_defined = false;
    return request->method->needs == NEEDS_DEFINITION &&
           request_run(request, &(Query){QUERY_DEFINITIONS, .target = request->target},
                       note_definition, &is_defined) &&
           is_defined;
}

/* The likeliest files are committed first, so a definition need not wait for all that use it. */
static void hurry_name(Request *request, Str name)
{
    NameHurry job = {request->workspace->indexer, name,
                     .extent =
                         request->method->needs == NEEDS_USES ? HURRY_ALL : HURRY_DEFINITIONS};
    pthread_t thread;
    if (has_enough(request) || !pool_start_thread(&thread, hurry, &job))
        return;
    uint64_t seen = 0;
    for (; !atomic_load(&job.is_done) && !cancel_requested(&request->cancel);
         clock_sleep_ms(COMMIT_POLL_MS)) {
        uint64_t generation = watch_generation(request->watch);
        if (generation != seen && request_refresh(request) && has_enough(request))
            break;
        seen = generation;
    }
    cancel_request(&job.cancel);
    pthread_join(thread, NULL);
    (void)request_refresh(request);
}

static void hurry_headers(Request *request)
{
    Indexer *indexer = request->workspace->indexer;
    Str path = request->target.path;
    if (snapshot_find_file(request->seat.snapshot, path) == FILE_NONE) {
        (void)indexer_check_files(indexer, &path, 1, &request->cancel, NULL);
        (void)request_refresh(request);
    }
    FileId file = snapshot_find_file(request->seat.snapshot, path);
    Includes includes = {0};
    if (file != FILE_NONE)
        snapshot_includes(request->seat.snapshot, file, &includes);
    (void)indexer_hurry_includes(indexer, path, &includes, &request->cancel, NULL);
    vec_free(&includes);
    (void)request_refresh(request);
}

void early_prepare(Request *request)
{
    Needs needs = request->method->needs;
    if (needs == NEEDS_NOTHING || snapshot_summary(request->seat.snapshot).complete)
        return;
    uint32_t offset;
    Source *source = request->target.line ? request_open(request, request->target, &offset) : NULL;
    Str name = {0};
    if (source) {
        NameSort sort = inspect_sort(request->seat.resolver, source, offset);
        bool is_local = sort.kind == KIND_LOCAL || sort.kind == KIND_ARGUMENT;
        if (sort.role != ROLE_MENTION && !is_local)
            name = arena_str(&request->message.arena,
                             resolve_site(request->seat.resolver, source, offset).name);
    }
    hurry_headers(request);
    if (needs != NEEDS_HEADERS && name.len > 0)
        hurry_name(request, name);
}
