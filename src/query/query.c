#include "query/answers/answers.h"
#include "query/calls/routes.h"
#include "query/calls/trees.h"
#include "query/changes/changed.h"
#include "query/changes/log.h"
#include "query/finders/finders.h"
#include "query/finders/messages.h"
#include "query/traces/places.h"
#include "query/unused/unused.h"
#include "resolve/state/resolver.h"
#include "syntax/text/patch.h"

static bool answer_place(Run *run)
{
    const Target *target = &run->query->target;
    return target->kind == TARGET_LIST && patch_is_in(target->text) ? changed_emit_patch(run)
                                                                    : places_emit(run);
}

static const struct {
    bool (*answer)(Run *run);
    bool is_grouped;
} kinds[] = {
    [QUERY_PLACE] = {answer_place, false},
    [QUERY_DEFINITIONS] = {answer_definitions, false},
    [QUERY_REFERENCES] = {answer_references, true},
    [QUERY_WRITES] = {answer_writes, true},
    [QUERY_CALLERS] = {answer_callers, true},
    [QUERY_CALLEES] = {answer_callees, true},
    [QUERY_ROUTES] = {routes_emit, false},
    [QUERY_BASES] = {answer_bases, false},
    [QUERY_DERIVED] = {answer_derived, false},
    [QUERY_OVERRIDES] = {answer_overrides, false},
    [QUERY_INCLUDERS] = {answer_includers, true},
    [QUERY_OUTLINE] = {answer_outline, true},
    [QUERY_TYPES] = {answer_types, false},
    [QUERY_MEMBERS] = {answer_members, false},
    [QUERY_BODIES] = {answer_bodies, false},
    [QUERY_COUNTERPARTS] = {answer_counterparts, false},
    [QUERY_MESSAGE] = {messages_emit, false},
    [QUERY_LITERAL] = {find_literals, true},
    [QUERY_OVERVIEW] = {find_overview, false},
    [QUERY_LANDMARKS] = {find_landmarks, false},
    [QUERY_INACTIVE] = {answer_inactive, true},
    [QUERY_SYMBOLS] = {find_symbols, false},
    [QUERY_FILES] = {find_files, false},
    [QUERY_GREP] = {find_text, true},
    [QUERY_UNUSED] = {unused_emit, true},
    [QUERY_CHANGED] = {changed_emit, true},
    [QUERY_LOG] = {log_emit, false},
    [QUERY_EXPANSION] = {answer_expansion, false},
    [QUERY_VALUE] = {answer_value, true},
    [QUERY_NEAR_NAMES] = {find_near_names, false},
};

bool query_is_grouped(QueryKind kind)
{
    return kinds[kind].is_grouped;
}

/* Git keeps a submodule's files in another repository. */
static void note_submodules(const Snapshot *snapshot, const Query *query)
{
    bool is_about_one_file =
        query->kind == QUERY_PLACE || query->kind == QUERY_OUTLINE || query->kind == QUERY_LOG;
    bool reads_git = query->kind == QUERY_CHANGED || snapshot_revision(snapshot)->digits[0];
    if (reads_git && !is_about_one_file && query->notice && !query->notice->message[0] &&
        snapshot_find_file(snapshot, STR(".gitmodules")) != FILE_NONE)
        error_set(query->notice, "the files in submodules were not read");
}

static bool run_to_end(Run *run)
{
    const Query *query = run->query;
    /* A file is its own definition. */
    bool is_of_file = query->kind == QUERY_DEFINITIONS && query->target.kind == TARGET_PLACE &&
                      query->target.line == 0;
    bool done =
        query->depth ? trees_emit(run) : kinds[is_of_file ? QUERY_PLACE : query->kind].answer(run);
    if (done)
        run_release(run);
    run_note_limits(run, run->resolver);
    note_submodules(run->snapshot, query);
    run_free(run);
    return done;
}

bool query_run(const Snapshot *snapshot, const Settings *settings, const Query *query,
               RowSink *sink, void *context, const Cancel *cancel, Error *error)
{
    return run_to_end(&(Run){.snapshot = snapshot,
                             .settings = settings,
                             .query = query,
                             .cancel = cancel,
                             .error = error,
                             .sink = sink,
                             .context = context});
}

bool query_run_with(Resolver *resolver, const Query *query, RowSink *sink, void *context,
                    Error *error)
{
    return run_to_end(&(Run){.snapshot = resolver->snapshot,
                             .settings = resolver->settings,
                             .query = query,
                             .cancel = resolver->cancel,
                             .error = error,
                             .sink = sink,
                             .context = context,
                             .resolver = resolver,
                             .lent = resolver});
}
