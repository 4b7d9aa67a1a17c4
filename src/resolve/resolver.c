/* A resolver's life: what it keeps from one question to the next, and what it frees. */
#include "base/memory.h"
#include "resolve/api/resolve.h"
#include "resolve/languages/tagged.h"
#include "resolve/state/files.h"
#include "store/contents.h"
#include "store/unsaved.h"

enum { LASTING_MEGABYTES = 96 };

Resolver *resolver_new(const Snapshot *snapshot, const Settings *settings)
{
    Resolver *resolver = memory_new(1, sizeof *resolver);
    resolver->snapshot = snapshot;
    resolver->settings = settings;
    resolver->configuration = settings->configuration;
    resolver->tagged = tagged_new(resolver);
    return resolver;
}

void resolver_set_cancel(Resolver *resolver, const Cancel *cancel)
{
    resolver->cancel = cancel;
}

bool resolver_notice(const Resolver *resolver, Error *notice)
{
    return !cancel_requested(resolver->cancel) && limits_describe(resolver, notice);
}

void resolver_report(Resolver *resolver, LimitSet limits)
{
    limits_meet(resolver, limits);
}

Source *resolver_open(Resolver *resolver, Str path, Error *error)
{
    File *file = file_open(resolver, path, error);
    return file ? &file->source : NULL;
}

Source *resolver_open_text(Resolver *resolver, Str path, Str text)
{
    return &file_of_text(resolver, path, text)->source;
}

static void free_scratch(Resolver *resolver)
{
    map_free(&resolver->viewpoints);
    map_free(&resolver->scratch_memos);
    arena_free(&resolver->scratch);
}

static void free_lasting(Resolver *resolver)
{
    map_free(&resolver->lasting_memos);
    arena_free(&resolver->lasting);
}

static void free_graphs(Resolver *resolver)
{
    map_free(&resolver->graphs);
    arena_free(&resolver->graph_arena);
}

void resolver_trim(Resolver *resolver)
{
    tagged_trim(resolver->tagged);
    files_trim(resolver);
    free_scratch(resolver);
    if (resolver->lasting.held_bytes + resolver->graph_arena.held_bytes >
        (size_t)LASTING_MEGABYTES * MEGABYTE) {
        free_lasting(resolver);
        free_graphs(resolver);
    }
}

/* True if they are the same as before. */
static bool reopen_commands(Resolver *resolver)
{
    CompileCommands *old = resolver->commands;
    if (old)
        resolver->commands = compile_commands_open(snapshot_compile_cache(resolver->snapshot),
                                                   resolver->settings->compile_commands);
    bool are_same = resolver->commands == old;
    compile_commands_release(old);
    return are_same;
}

void resolver_move(Resolver *resolver, const Snapshot *snapshot)
{
    resolver_trim(resolver);
    tagged_free(resolver->tagged);
    free_lasting(resolver);
    if (!reopen_commands(resolver) || !unsaved_is_all_that_differs(resolver->snapshot, snapshot))
        free_graphs(resolver);
    resolver->budget = (Budget){0};
    files_move(resolver, snapshot);
    resolver->snapshot = snapshot;
    resolver->tagged = tagged_new(resolver);
}

void resolver_free(Resolver *resolver)
{
    if (!resolver)
        return;
    tagged_free(resolver->tagged);
    compile_commands_release(resolver->commands);
    files_free(resolver);
    free_scratch(resolver);
    free_lasting(resolver);
    free_graphs(resolver);
    free(resolver);
}

void resolver_report_unreadable(Resolver *resolver, Str path)
{
    if (contents_stamp(resolver->snapshot, path) == 0)
        return;
    resolver->budget.file = snapshot_find_file(resolver->snapshot, path);
    resolver->budget.line = 1;
    limits_meet(resolver, LIMIT_BIT(LIMIT_UNREADABLE));
}
