#include "cli/upkeep.h"

#include "base/clock.h"
#include "cli/escape.h"
#include "cli/output.h"
#include "index/catalog.h"

#include <stdio.h>
#include <unistd.h>

enum {
    QUIET_MS = 200,      /* a shorter update shows nothing */
    LOG_PERIOD_MS = 5000 /* between the lines of progress that go to a file */
};

typedef struct {
    Str root;
    bool is_terminal;
    int64_t next_ms;
    bool has_named_tree;
} Meter;

static void show_progress(void *context, const IndexProgress *progress)
{
    Meter *meter = context;
    if (progress->files_total == 0 || clock_steady_ms() < meter->next_ms)
        return;
    if (!meter->has_named_tree)
        escape_complain("indexing %.*s", STR_ARG(meter->root));
    meter->has_named_tree = true;
    if (!meter->is_terminal)
        meter->next_ms = clock_steady_ms() + LOG_PERIOD_MS;
    (void)fprintf(stderr, "%s%3u%%  %zu of %zu files  %u s left%s", meter->is_terminal ? "\r" : "",
                  progress->percent, progress->files_done, progress->files_total,
                  progress->seconds_left, meter->is_terminal ? "   " : "\n");
}

static void report_notice(Session *session)
{
    IndexProgress progress = indexer_progress(session->indexer);
    if (progress.notice.message[0] && !progress.failed)
        escape_complain("%s", progress.notice.message);
}

bool upkeep_update(Session *session, Error *error)
{
    enum { PROGRESS_COLUMNS = 50 };
    bool was_asked_for = session->options->command == COMMAND_INDEX;
    Meter meter = {.root = session->root,
                   .is_terminal = isatty(STDERR_FILENO),
                   .next_ms = clock_steady_ms() + QUIET_MS};
    if (meter.is_terminal || was_asked_for)
        indexer_listen(session->indexer, show_progress, &meter);
    bool done = indexer_update(session->indexer,
                               was_asked_for ? UPDATE_ON_REQUEST : UPDATE_FOR_QUERY, NULL, error);
    indexer_listen(session->indexer, NULL, NULL);
    if (meter.is_terminal && meter.has_named_tree)
        (void)fprintf(stderr, "\r%*s\r", PROGRESS_COLUMNS, "");
    if (done)
        report_notice(session);
    return done;
}

bool upkeep_index(Session *session, Error *error)
{
    int64_t start_ms = clock_steady_ms();
    if (!session_open_index(session, error) || !upkeep_update(session, error))
        return false;
    IndexStatus status = indexer_status(session->indexer, &session->arena);
    Str skipped =
        status.skipped_count
            ? arena_printf(&session->arena, "; %zu skipped, see --status", status.skipped_count)
            : (Str){0};
    escape_complain("%.*s is indexed: %zu files, %zu definitions, in %.1f s%.*s",
                    STR_ARG(session->root), status.files, status.definitions,
                    (double)(clock_steady_ms() - start_ms) / MS_PER_SECOND, STR_ARG(skipped));
    return true;
}

static void add_path_line(Buffer *out, const char *label, Str path)
{
    buffer_printf(out, "%-13s", label);
    escape_text(out, path);
    buffer_add(out, STR("\n"));
}

static void add_size(Buffer *out, uint64_t bytes)
{
    enum { KILO = 1000, MEGA = KILO * KILO };
    if (bytes < MEGA)
        buffer_printf(out, "%.1f kB", (double)bytes / KILO);
    else
        buffer_printf(out, "%.1f MB", (double)bytes / MEGA);
}

static void add_counts(Buffer *out, const IndexStatus *status)
{
    buffer_add(out, STR("size         "));
    add_size(out, status->index_bytes);
    buffer_printf(out, " in %zu segment%s, for ", status->segments,
                  status->segments == 1 ? "" : "s");
    add_size(out, status->source_bytes);
    buffer_printf(out, " of source\nfiles        %zu\ndefinitions  %zu\nskipped      %zu\n",
                  status->files, status->definitions, status->skipped_count);
    for (size_t i = 0; i < status->skipped_count; i++) {
        buffer_add(out, STR("  "));
        escape_text(out, status->skipped[i].path);
        buffer_add(out, STR(": "));
        escape_text(out, status->skipped[i].reason);
        buffer_add(out, STR("\n"));
    }
}

static void add_build_line(Buffer *out, Session *session)
{
    CompileCommands *commands = session_open_commands(session);
    CompileSummary summary = compile_commands_summary(commands);
    if (summary.problem.len)
        add_path_line(out, "build", summary.problem);
    else if (summary.path.len)
        add_path_line(out, "build",
                      arena_printf(&session->arena, "%.*s, which compiles %zu files",
                                   STR_ARG(summary.path), summary.file_count));
    if (summary.warning.len)
        add_path_line(out, "", summary.warning);
    compile_commands_release(commands);
}

bool upkeep_status(Session *session, Error *error)
{
    if (!session_open_index(session, error))
        return false;
    IndexStatus status = indexer_status(session->indexer, &session->arena);
    report_notice(session);
    Output output = {0};
    Buffer *out = &output.pending;
    add_path_line(out, "root", session->root);
    vec_each (Str, folder, &session->settings.also)
        add_path_line(out, "also", *folder);
    add_build_line(out, session);
    add_path_line(out, "index", status.folder);
    buffer_printf(out, "state        %s\n",
                  status.complete ? "built"
                  : status.exists ? "partly built; wend --index finishes it"
                                  : "not built; wend --index builds it");
    if (status.exists)
        add_counts(out, &status);
    return output_close(&output, error);
}

bool upkeep_forget(Session *session, Error *error)
{
    return catalog_forget(session->index_dir, session->root, error);
}
