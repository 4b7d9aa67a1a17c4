#include "ui/actions/blame_column.h"

#include "base/memory.h"

typedef struct {
    BackgroundJob job;
    Browser *browser;
    TextDocument *document;
    Arena arena;
    Blame blame;
    bool has_failed;
    Error error;
} BlameJob;

void blame_column_toggle(Browser *browser, ActionCall call, int variant)
{
    (void)call, (void)variant;
    browser->shows_blame = !browser->shows_blame;
    TextDocument *document = state_shown_view(browser)->document;
    if (document && document->blame.len == 0 && !browser->blame)
        document->is_blame_asked = false;
}

static void run_blame(BackgroundJob *job)
{
    BlameJob *blaming = (BlameJob *)job;
    const TextDocument *document = blaming->document;
    blaming->has_failed = !blame_read(
        job->jobs->root, versions_commit(job->jobs->versions, document->version), document->path,
        document_text(document), &blaming->arena, &blaming->blame, &job->cancel, &blaming->error);
}

static void finish_blame(BackgroundJob *job)
{
    BlameJob *blaming = (BlameJob *)job;
    TextDocument *document = blaming->document;
    if (cancel_requested(&job->cancel)) {
        document->is_blame_asked = false;
    } else if (blaming->has_failed) {
        state_warn(blaming->browser, "%s", blaming->error.message);
    } else {
        arena_free(&document->blame_arena);
        document->blame = blaming->blame;
        document->blame_arena = blaming->arena;
        blaming->arena = (Arena){0};
    }
    blaming->browser->blame = NULL;
    arena_free(&blaming->arena);
    document_release(document);
    free(blaming);
}

void blame_column_update(Browser *browser)
{
    TextDocument *document = browser->shows_blame ? state_shown_view(browser)->document : NULL;
    if (browser->blame && ((BlameJob *)browser->blame)->document != document)
        cancel_request(&browser->blame->cancel);
    if (browser->blame || !document || document->is_blame_asked || document->is_loading)
        return;
    document->is_blame_asked = str_equal(document->path, STR(VERSION_MESSAGE_PATH));
    if (document->is_blame_asked)
        return;
    BlameJob *blaming = memory_new(1, sizeof *blaming);
    blaming->job.run = run_blame;
    blaming->job.finish = finish_blame;
    blaming->browser = browser;
    blaming->document = document_retain(document);
    document->is_blame_asked = true;
    browser->blame = &blaming->job;
    jobs_start(&browser->jobs, &blaming->job);
}
