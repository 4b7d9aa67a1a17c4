#include "cli/ask.h"

#include "base/file_io.h"
#include "base/memory.h"
#include "base/path.h"
#include "cli/absence.h"
#include "cli/escape.h"
#include "cli/printer.h"
#include "cli/routing.h"
#include "cli/upkeep.h"
#include "query/core/filter.h"
#include "query/traces/target.h"
#include "ui/browser.h"

#include <errno.h>
#include <unistd.h>

enum { LIST_MAX_MEGABYTES = 256 };

static bool read_list(Buffer *text, Error *error)
{
    if (isatty(STDIN_FILENO))
        escape_complain("paste places, stack frames or a patch, then press Ctrl-D");
    if (file_io_read(STDIN_FILENO, text, (size_t)LIST_MAX_MEGABYTES * MEGABYTE))
        return true;
    if (errno == EFBIG)
        return error_set(error, "standard input is longer than %d MB", LIST_MAX_MEGABYTES);
    return error_errno(error, "cannot read standard input");
}

static bool wants_colour(const Options *options)
{
    if (options->colour == COLOUR_ALWAYS || options->colour == COLOUR_NEVER)
        return options->colour == COLOUR_ALWAYS;
    return isatty(STDOUT_FILENO) && str_of(getenv("NO_COLOR")).len == 0 &&
           !str_equal(str_of(getenv("TERM")), STR("dumb"));
}

static Printer make_printer(const Session *session)
{
    const Options *options = session->options;
    bool is_terminal = isatty(STDOUT_FILENO);
    Format usual = is_terminal ? FORMAT_TEXT : FORMAT_GREP;
    return (Printer){.query = &session->query,
                     .root = session->root,
                     .format = options->format ? (Format)options->format : usual,
                     .max_columns = options->max_columns,
                     .settings = &session->settings,
                     .filter = options->filter,
                     .limit = options->to.len ? 0 : options->limit,
                     .colour = wants_colour(options),
                     .explain = options->explain,
                     .is_watched = is_terminal};
}

static bool settle(Session *session, const Snapshot *snapshot, Query *query, Error *error)
{
    return target_settle(query, &session->arena, session->options->target, snapshot, error) &&
           routing_settle(session, snapshot, query, error);
}

static bool settle_as_indexed(Session *session, Error *error)
{
    Query query = session->query;
    Snapshot *snapshot = indexer_snapshot(session->indexer);
    bool is_settled = settle(session, snapshot, &query, error);
    snapshot_release(snapshot);
    if (is_settled)
        session->query = query;
    return is_settled;
}

/* The browser starts before the index is up to date. Only the index can say that `deep.c:1` or
 * `deep.c` means `sub/deep.c`, so unless it knows, the files of that name are indexed first. */
static bool settle_before_update(Session *session, Error *error)
{
    Target target = session->query.target;
    Str word = session->options->target;
    bool has_index = indexer_has_index(session->indexer);
    if (has_index && settle_as_indexed(session, error))
        return true;
    if (has_index && session->options->no_update)
        return false;
    /* Only its index says which files a revision has. */
    if (session->options->revision.len &&
        (target.kind == TARGET_PLACE || str_contains(word, STR("."))))
        return upkeep_update(session, error) && settle_as_indexed(session, error);
    Str file = {0};
    if (target.kind == TARGET_PLACE && !path_is_absolute(target.path))
        file = path_base(target.path);
    else if (session->query.kind == QUERY_DEFINITIONS && str_contains(word, STR(".")))
        file = word;
    return (file.len == 0 || indexer_hurry_file(session->indexer, file, NULL, error)) &&
           settle_as_indexed(session, error);
}

static ExitStatus print_picked(Session *session, const Row *picked, Error *error)
{
    const Options *options = session->options;
    if (picked->path.len == 0)
        return options->pick ? STATUS_NOT_FOUND : STATUS_FOUND;
    session->query.kind = QUERY_PLACE;
    Printer printer = make_printer(session);
    printer.filter = (Str){0};
    bool is_printed = true;
    if (options->format)
        printer_row(&printer, picked);
    else
        is_printed = printer_editor_place(&printer, picked, error);
    return printer_close(&printer, error) && is_printed ? STATUS_FOUND : STATUS_ERROR;
}

static ExitStatus browse(Session *session, Error *error)
{
    const Options *options = session->options;
    if (session->query.kind == QUERY_PLACE && session->query.target.kind == TARGET_NONE)
        session->query.kind = QUERY_SYMBOLS;
    bool is_settled = settle_before_update(session, error);
    BrowserOptions wanted = {.indexer = session->indexer,
                             .settings = &session->settings,
                             .query = session->query,
                             .revision = options->revision,
                             .theme = options->theme,
                             .filter = options->filter,
                             .limit = options->to.len ? 0 : options->limit,
                             .no_update = options->no_update,
                             .pick = options->pick};
    BrowserOutcome outcome = {0};
    ExitStatus status = is_settled && browser_run(&wanted, &session->arena, &outcome, error)
                            ? print_picked(session, &outcome.picked, error)
                            : STATUS_ERROR;
    if (!outcome.has_running_jobs)
        return status;
    if (status == STATUS_ERROR)
        escape_complain("%s", error->message);
    _Exit((int)status);
}

/* Sets `is_damaged` if the rows, or the failure, may be the fault of a damaged index. */
static ExitStatus print_once(Session *session, bool *is_damaged, Error *error)
{
    Query unsettled = session->query;
    Snapshot *snapshot = indexer_snapshot(session->indexer);
    Printer printer = make_printer(session);
    session->query.terse = printer.format == FORMAT_GREP && !printer.explain && !printer.filter.len;
    session->query.wants_values = printer.format == FORMAT_JSON;
    Error notice = {0};
    session->query.notice = &notice;
    bool done = settle(session, snapshot, &session->query, error) &&
                query_run(snapshot, &session->settings, &session->query, printer_row, &printer,
                          NULL, error);
    *is_damaged = indexer_found_damage(session->indexer, snapshot);
    if (*is_damaged && printer_withdraw(&printer)) {
        error_set(error, "the index is damaged; run the query again to mend it");
        done = false;
    } else if (*is_damaged) {
        *is_damaged = false;
        done = error_set(error, "the index was damaged, so rows may be missing; ask again");
    }
    done = printer_close(&printer, done ? error : NULL) && done;
    if (done && printer.is_cut)
        escape_complain("stopped at --limit %zu; there are more rows", printer.limit);
    if (done && notice.message[0])
        escape_complain("%s%s", printer.rows == 0 ? "nothing found; " : "", notice.message);
    else if (done && printer.rows == 0 && printer.rows_filtered && isatty(STDERR_FILENO))
        escape_complain("--filter drops every row");
    else if (done && printer.rows == 0 && isatty(STDERR_FILENO))
        absence_explain(session, snapshot);
    if (done && isatty(STDERR_FILENO))
        routing_hint(session, snapshot);
    snapshot_release(snapshot);
    session->query = unsettled;
    return !done ? STATUS_ERROR : printer.rows ? STATUS_FOUND : STATUS_NOT_FOUND;
}

/* Both sides of `A..B` and of `A^!` come from git. The index only says what macros mean. */
static bool compares_commits(const Query *query)
{
    Str revisions = query->target.text;
    return query->kind == QUERY_CHANGED &&
           (str_contains(revisions, STR("..")) || str_ends_with(revisions, STR("^!")));
}

static ExitStatus print(Session *session, Error *error)
{
    session_report_problems(session);
    bool trusts_index = (session->options->no_update || compares_commits(&session->query)) &&
                        indexer_has_index(session->indexer);
    if (!trusts_index && !upkeep_update(session, error))
        return STATUS_ERROR;
    bool is_damaged;
    ExitStatus status = print_once(session, &is_damaged, error);
    if (!is_damaged)
        return status;
    return upkeep_update(session, error) ? print_once(session, &is_damaged, error) : STATUS_ERROR;
}

static bool check_target(const Session *session, bool browses, Error *error)
{
    const Options *options = session->options;
    QueryKind kind = options->kind;
    if (options->steps && kind != QUERY_EXPANSION)
        return error_set(error, "--steps goes with --expand");
    bool has_picker = kind == QUERY_SYMBOLS || kind == QUERY_FILES;
    if (options->target.len == 0 && options->target.ptr && !has_picker && kind != QUERY_GREP)
        return error_set(error, "the target is empty");
    if (session->query.target.kind != TARGET_NONE || has_picker ||
        (browses && (kind == QUERY_PLACE || kind == QUERY_GREP)))
        return true;
    if (options->verb)
        return error_set(error, "--%s needs a target; see --help", options->verb);
    return error_set(error, "nothing to print without a name or a path; see --help");
}

ExitStatus ask(Session *session, Error *error)
{
    const Options *options = session->options;
    bool browses =
        options->pick || (isatty(STDOUT_FILENO) && !options->print && !options->format &&
                          !options->explain && !options->depth && options->kind != QUERY_BODIES);
    Buffer list = {0};
    bool is_list = session->query.target.kind == TARGET_LIST;
    ExitStatus status = STATUS_ERROR;
    if (filter_check(options->filter, error) && check_target(session, browses, error) &&
        (!is_list || read_list(&list, error)) && session_open_index(session, error)) {
        if (is_list)
            session->query.target.text = buffer_str(&list);
        status = browses ? browse(session, error) : print(session, error);
    }
    vec_free(&list);
    return status;
}
