#include "cli/routing.h"

#include "cli/escape.h"
#include "query/traces/target.h"

bool routing_read_options(Session *session, Error *error)
{
    const Options *options = session->options;
    Query *query = &session->query;
    QueryKind kind = options->kind;
    bool is_calls = kind == QUERY_CALLERS || kind == QUERY_CALLEES;
    bool is_tree =
        is_calls || kind == QUERY_BASES || kind == QUERY_DERIVED || kind == QUERY_INCLUDERS;
    if (options->to.len && options->verb)
        return error_set(error, "--%s and --to do not go together", options->verb);
    if (options->to.len && !options->target.ptr)
        return error_set(error, "--to needs a function to start from: wend FROM --to TARGET");
    if (options->vias.len && !options->to.len)
        return error_set(error, "--via goes with --to");
    if (options->indirect && !is_calls && !options->to.len)
        return error_set(error, "--indirect goes with --callers or --callees");
    if (options->depth && !is_tree)
        return error_set(
            error, "--depth goes with --callers, --callees, --bases, --derived or --includers");
    if (options->format == FORMAT_DOT && !is_tree && !options->to.len)
        return error_set(error, "--format=dot draws routes, or a query that takes --depth");
    query->kind = options->to.len ? QUERY_ROUTES : kind;
    query->indirect = options->indirect;
    query->depth = options->depth ? options->depth : is_tree && options->format == FORMAT_DOT;
    query->routes = options->limit;
    return true;
}

static bool read_target(Session *session, const Snapshot *snapshot, Str word, Target *target,
                        Error *error)
{
    Query query = {.kind = QUERY_CALLERS, .start = session->query.start};
    target_parse(&query, &session->arena, word);
    bool is_settled = target_settle(&query, &session->arena, word, snapshot, error);
    *target = query.target;
    return is_settled;
}

/* `ext4_writepages` and `inode.c:120` are functions; `fs/ext4` and `*.c` are globs. */
static bool read_via(Session *session, const Snapshot *snapshot, Str word, Via *via, Error *error)
{
    *via = (Via){.glob = session_anchor_glob(session, word)};
    bool has_wildcard = strpbrk(word.ptr, "*?[/") != NULL;
    if (has_wildcard && !str_contains(word, STR(":")))
        return true;
    if (!read_target(session, snapshot, word, &via->target, error))
        return false;
    if (via->target.kind != TARGET_NAME && via->target.line == 0)
        via->target.kind = TARGET_NONE;
    return true;
}

bool routing_settle(Session *session, const Snapshot *snapshot, Query *query, Error *error)
{
    const Options *options = session->options;
    if (query->kind != QUERY_ROUTES)
        return true;
    Via *vias = arena_new(&session->arena, Via, options->vias.len + 1);
    query->vias = vias;
    query->via_count = options->vias.len;
    for (size_t i = 0; i < options->vias.len; i++)
        if (!read_via(session, snapshot, options->vias.items[i], &vias[i], error))
            return false;
    return read_target(session, snapshot, options->to, &query->to, error);
}

static bool note_indirect(void *context, const Row *row)
{
    *(bool *)context = row->through.len > 0;
    return row->through.len == 0;
}

void routing_hint(const Session *session, const Snapshot *snapshot)
{
    Query query = session->query;
    if (query.kind != QUERY_CALLERS || query.indirect)
        return;
    query.indirect = true;
    query.depth = 0;
    query.notice = NULL;
    bool has_more = false;
    (void)query_run(snapshot, &session->settings, &query, note_indirect, &has_more, NULL, NULL);
    if (has_more)
        escape_complain("it may also be called through a pointer or a virtual method; "
                        "--indirect lists those calls");
}
