#include "ui/background/expansion_job.h"

#include "base/memory.h"
#include "query/core/subject.h"

typedef struct {
    BackgroundJob job;
    ExpansionSlot *slot;
    ExpansionRequest request;
    Arena arena;
    ShownCode *code;
    Error failure;
} ExpansionJob;

static void run_expansion(BackgroundJob *job)
{
    ExpansionJob *work = (ExpansionJob *)job;
    Target use = work->request.use;
    Snapshot *snapshot =
        versions_snapshot(job->jobs->versions, work->request.version, &job->cancel, &work->failure);
    if (!snapshot)
        return;
    Resolver *resolver = resolver_new(snapshot, job->jobs->settings);
    resolver_set_cancel(resolver, &job->cancel);
    Source *source = resolver_open(resolver, use.path, &work->failure);
    if (source) {
        uint32_t offset = subject_offset(lines_at_number(&source->lines, use.line), use.column);
        Expanded expanded = expanded_at(source, offset, work->request.step, work->request.columns);
        work->code = shown_code_of(&expanded, &work->arena);
        if (!work->code && !resolver_notice(resolver, &work->failure))
            error_set(&work->failure, "No macro that the tree defines is used here");
    }
    resolver_free(resolver);
    snapshot_release(snapshot);
}

static void finish_expansion(BackgroundJob *job)
{
    ExpansionJob *work = (ExpansionJob *)job;
    ExpansionSlot *slot = work->slot;
    if (slot->job == job) {
        slot->job = NULL;
        slot->document = work->code ? document_of_code(work->code, work->request.version) : NULL;
        slot->failure = work->failure;
    }
    arena_free(&work->arena);
    free(work);
}

void expansion_job_drop(ExpansionSlot *slot)
{
    if (slot->job)
        cancel_request(&slot->job->cancel);
    document_release(slot->document);
    *slot = (ExpansionSlot){0};
}

bool expansion_job_ask(ExpansionSlot *slot, Jobs *jobs, ExpansionRequest request,
                       TextDocument **document, Error *failure)
{
    Target use = request.use;
    uint64_t key = str_hash(use.path, map_key(map_key(use.line, use.column), request.step));
    key = map_key(key, (uintptr_t)request.version);
    if (slot->asked != key) {
        expansion_job_drop(slot);
        ExpansionJob *work = memory_new(1, sizeof *work);
        work->job.run = run_expansion;
        work->job.finish = finish_expansion;
        work->slot = slot;
        work->request = request;
        work->request.use.path = arena_str(&work->arena, use.path);
        *slot = (ExpansionSlot){.asked = key, .job = &work->job};
        jobs_start(jobs, &work->job);
    }
    if (slot->job)
        return false;
    *document = slot->document;
    *failure = slot->failure;
    *slot = (ExpansionSlot){0};
    return true;
}
