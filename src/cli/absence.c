#include "cli/absence.h"

#include "base/memory.h"
#include "cli/escape.h"
#include "query/browser/unseen_uses.h"

enum { NEAR_NAMES_SHOWN = 5 };

/* What an entity lacks, for the queries that are about one. */
static const char *const lacks[] = {
    [QUERY_DEFINITIONS] = "has no definition",
    [QUERY_REFERENCES] = "has no references",
    [QUERY_WRITES] = "is never written",
    [QUERY_CALLERS] = "has no callers",
    [QUERY_CALLEES] = "makes no calls",
    [QUERY_BASES] = "has no base in the tree",
    [QUERY_LOG] = "has no commits",
    [QUERY_DERIVED] = "has no derived classes",

    [QUERY_OVERRIDES] = "has no overrides",
    [QUERY_TYPES] = "has no type that the tree defines",
    [QUERY_MEMBERS] = "has no members that the tree shows",
    [QUERY_BODIES] = "has no definition",
};

typedef struct {
    Str asked;
    Buffer names;
    Buffer last;
    unsigned count;
    bool is_defined;
} NearNames;

static bool note_near_name(void *context, const Row *row)
{
    NearNames *near = context;
    near->is_defined |= str_equal(row->name, near->asked);
    if (!str_equal(row->name, buffer_str(&near->last))) {
        buffer_printf(&near->names, "%s%.*s", near->count++ ? ", " : "", STR_ARG(row->name));
        near->last.len = 0;
        buffer_add(&near->last, row->name);
    }
    return near->count < NEAR_NAMES_SHOWN && !near->is_defined;
}

static bool note_row(void *context, const Row *row)
{
    (void)row;
    *(bool *)context = true;
    return false;
}

/* Has this kind of query a row for the session's target, on any path? */
static bool has_rows(const Session *session, const Snapshot *snapshot, QueryKind kind)
{
    Query query = session->query;
    query.kind = kind;
    query.paths = (Strs){0};
    bool found = false;
    (void)query_run(snapshot, &session->settings, &query, note_row, &found, NULL, NULL);
    return found;
}

static void explain_unknown(const Session *session, const Snapshot *snapshot)
{
    NearNames near = {.asked = session->query.target.text};
    Query query = {.kind = QUERY_NEAR_NAMES, .target = session->query.target};
    bool is_name = query.target.kind == TARGET_NAME;
    if (is_name)
        (void)query_run(snapshot, &session->settings, &query, note_near_name, &near, NULL, NULL);
    Str names = near.is_defined ? STR("") : buffer_str(&near.names);
    escape_complain("nothing in %.*s defines %s%.*s%s%.*s", STR_ARG(session->root),
                    is_name ? "" : "a name at ", STR_ARG(session->options->target),
                    names.len ? "; near names: " : "", STR_ARG(names));
    vec_free(&near.names);
    vec_free(&near.last);
}

static void explain_lack(const Session *session, const Snapshot *snapshot, const char *lack)
{
    const Query *query = &session->query;
    Str target = session->options->target;
    Buffer clause = {0};
    if (query->kind == QUERY_CALLERS &&
        unseen_uses_find(snapshot, &session->settings, query, NULL, &clause) != UNSEEN_NOTHING)
        escape_complain("no call of %.*s was found, but %s", STR_ARG(target),
                        buffer_str(&clause).ptr);
    else
        escape_complain("%.*s %s", STR_ARG(target), lack);
    vec_free(&clause);
}

void absence_explain(const Session *session, const Snapshot *snapshot)
{
    const Query *query = &session->query;
    bool is_entity = query->target.kind == TARGET_NAME || query->target.line;
    const char *lack = is_entity && query->kind < COUNT_OF(lacks) ? lacks[query->kind] : NULL;
    if (query->paths.len && has_rows(session, snapshot, query->kind))
        escape_complain("--path drops every row");
    else if (query->kind == QUERY_ROUTES)
        escape_complain("no calls lead from %.*s to %.*s%s", STR_ARG(session->options->target),
                        STR_ARG(session->options->to), query->via_count ? " that way" : "");
    else if (query->kind == QUERY_CHANGED)
        escape_complain("nothing has changed");
    else if (query->kind == QUERY_EXPANSION)
        escape_complain("%.*s is no use of a macro that the tree defines",
                        STR_ARG(session->options->target));
    else if (!lack)
        escape_complain("nothing found in %.*s", STR_ARG(session->root));
    else if (query->kind != QUERY_DEFINITIONS && has_rows(session, snapshot, QUERY_DEFINITIONS))
        explain_lack(session, snapshot, lack);
    else
        explain_unknown(session, snapshot);
    size_t skipped = indexer_progress(session->indexer).files_skipped;
    if (skipped)
        escape_complain("the index lacks %zu file%s; see --status", skipped,
                        skipped > 1 ? "s" : "");
}
