#include "cli/session.h"

#include "base/path.h"
#include "cli/added.h"
#include "cli/escape.h"
#include "cli/routing.h"
#include "index/catalog.h"
#include "match/glob.h"
#include "query/traces/target.h"
#include "syntax/table/languages.h"

#include <sys/stat.h>

static Str from_start(Session *session, Str path)
{
    return path_join(&session->arena, session->query.start, path);
}

/* The real path of a folder that `flag` names. Empty on failure. */
static Str find_folder(Session *session, const char *flag, Str written, Error *error)
{
    Str start = session->query.start;
    Str path = path_is_absolute(written) || start.len == 0
                   ? arena_str(&session->arena, written)
                   : arena_printf(&session->arena, "%s/%.*s", start.ptr, STR_ARG(written));
    struct stat status;
    if (stat(path.ptr, &status) != 0)
        error_errno(error, "%s %.*s", flag, STR_ARG(written));
    else if (!S_ISDIR(status.st_mode))
        error_set(error, "%s %.*s: not a folder", flag, STR_ARG(written));
    else
        return path_real(&session->arena, path, error);
    return (Str){0};
}

static void parse_target(Session *session)
{
    const Options *options = session->options;
    Query *query = &session->query;
    if (options->kind == QUERY_PLACE && str_equal(options->target, STR("-")))
        query->target.kind = TARGET_LIST;
    else if (options->target.ptr)
        target_parse(query, &session->arena, options->target);
    else if (options->kind == QUERY_CHANGED || options->kind == QUERY_VALUE)
        query->target.kind = TARGET_PATTERN;
    else if (options->kind == QUERY_UNUSED)
        query->target = (Target){.kind = TARGET_DIRECTORY, .path = query->start};
}

static Str find_root(Session *session, Error *error)
{
    if (session->options->root.len)
        return find_folder(session, "--root", session->options->root, error);
    const Target *target = &session->query.target;
    Str folder = {0};
    if (path_is_absolute(target->path))
        folder = path_real(
            &session->arena,
            target->kind == TARGET_DIRECTORY ? target->path : path_parent(target->path), NULL);
    /* Where nothing marks the tree, `lib/a.c` means that `lib` is only a part of it. */
    const Options *options = session->options;
    bool names_part = options->command == COMMAND_QUERY && session->query.kind != QUERY_FILES &&
                      !path_is_absolute(options->target);
    Str start = session->query.start;
    return catalog_find_root(&session->arena, session->index_dir, folder.len ? folder : start,
                             names_part ? start : (Str){0}, error);
}

static void check_languages(Settings *settings)
{
    vec_each (Mapping, mapping, &settings->extensions)
        if (!language_named(mapping->to))
            vec_push(&settings->problems,
                     arena_printf(&settings->arena, "%.*s: no language is called \"%.*s\"",
                                  STR_ARG(mapping->origin), STR_ARG(mapping->to)));
}

Str session_anchor_glob(Session *session, Str written)
{
    Str sign = str_slice(written, 0, str_starts_with(written, STR("!")));
    Str rest = str_from(written, sign.len);
    Str folder = {0};
    for (Str after = rest, part; str_list_has(". ..", part = str_take(&after, '/')); rest = after)
        folder = path_join(&session->arena, folder.len ? folder : session->query.start, part);
    if (folder.len > 0 && rest.len == 0 && path_is_within(folder, session->root))
        return arena_printf(&session->arena, "%.*s**", STR_ARG(sign));
    if (folder.len == 0 || !path_is_within(session->root, folder))
        return written;
    Buffer glob = {0};
    buffer_add(&glob, sign);
    if (folder.len > session->root.len) {
        buffer_add(&glob, STR("/"));
        glob_quote(&glob, path_below(session->root, folder));
    }
    buffer_printf(&glob, "/%.*s", STR_ARG(rest));
    Str anchored = arena_str(&session->arena, buffer_str(&glob));
    vec_free(&glob);
    return anchored;
}

/* A folder that has gone can still be removed. */
static bool apply_added(Session *session, Error *error)
{
    const Options *options = session->options;
    Arena *arena = &session->arena;
    if (options->added.len) {
        Str folder = find_folder(session, "--add", options->added, error);
        if (folder.len == 0 || !added_change(arena, session->root, folder, ADDED_GAINS, error))
            return false;
    }
    if (options->removed.len) {
        Str written = from_start(session, options->removed);
        Str real = path_real(arena, written, NULL);
        if (!added_change(arena, session->root, real.len ? real : written, ADDED_LOSES, error))
            return false;
    }
    Error problem;
    if (!added_read(arena, session->root, &session->settings.also, &problem))
        vec_push(&session->settings.problems, arena_str(arena, str_of(problem.message)));
    return true;
}

static bool apply_options(Session *session, Error *error)
{
    const Options *options = session->options;
    Settings *settings = &session->settings;
    vec_each (const Str, glob, &options->paths)
        vec_push(&session->query.paths, session_anchor_glob(session, *glob));
    Strs prefer = {0};
    vec_each (const Str, glob, &options->prefer)
        vec_push(&prefer, *glob);
    vec_each (Str, glob, &settings->prefer)
        vec_push(&prefer, *glob);
    vec_free(&settings->prefer);
    settings->prefer = prefer;
    if (options->jobs)
        settings->jobs = options->jobs;
    vec_each (const Str, written, &options->also) {
        vec_push(&settings->also, find_folder(session, "--also", *written, error));
        if (vec_last(&settings->also).len == 0)
            return false;
    }
    if (options->compile_commands.len == 0)
        return true;
    settings->compile_commands =
        path_real(&session->arena, from_start(session, options->compile_commands), error);
    return settings->compile_commands.len > 0;
}

/* A mistake in what the settings or the tree name is reported, and stops nothing. */
static bool read_configuration(Session *session, Error *error)
{
    const Options *options = session->options;
    Settings *settings = &session->settings;
    BuildChoice *choice = &settings->build;
    if (options->no_config || options->configurations.len)
        choice->files.len = 0;
    choice->ignores_found = options->no_config;
    vec_each (const Str, path, &options->configurations)
        vec_push(&choice->files, from_start(session, *path));
    vec_each (const Str, word, &options->macros)
        vec_push(&choice->macros, *word);
    if (options->machine.len)
        choice->machine = options->machine;
    session->configuration = configuration_read(session->root, choice, error);
    settings->configuration = session->configuration;
    if (session->configuration)
        return true;
    vec_push(&settings->problems, arena_str(&settings->arena, str_of(error->message)));
    return !options->configurations.len && !options->macros.len && !options->machine.len;
}

bool session_open(Session *session, const Options *options, Error *error)
{
    *session = (Session){.options = options,
                         .query = {.kind = options->kind,
                                   .mentions = options->mentions,
                                   .declarations = options->declarations,
                                   .value = options->value,
                                   .steps = options->steps}};
    session->query.start = options->directory.len
                               ? find_folder(session, "-C", options->directory, error)
                               : path_real(&session->arena, STR("."), error);
    if (session->query.start.len == 0)
        return false;
    if (options->index_dir.len)
        session->index_dir = from_start(session, options->index_dir);
    if (!routing_read_options(session, error))
        return false;
    parse_target(session);
    session->root = find_root(session, error);
    if (session->root.len == 0)
        return false;
    settings_load(&session->settings, session->root);
    check_languages(&session->settings);
    return apply_added(session, error) && apply_options(session, error) &&
           read_configuration(session, error);
}

static bool check_commands(const Session *session, Error *error)
{
    CompileCommands *commands = session_open_commands(session);
    Str problem = compile_commands_summary(commands).problem;
    bool is_sound = problem.len == 0 || error_set(error, "%.*s", STR_ARG(problem));
    compile_commands_release(commands);
    return is_sound;
}

bool session_open_index(Session *session, Error *error)
{
    const Options *options = session->options;
    IndexerOptions wanted = {.root = session->root,
                             .start = session->query.start,
                             .index_dir = session->index_dir,
                             .settings = &session->settings,
                             .pin = options->root.len || options->command == COMMAND_INDEX};
    if (options->revision.len) {
        Repository *repository = repository_new(session->root);
        bool found =
            repository_find_commit(repository, options->revision, &wanted.revision, NULL, error);
        repository_release(repository);
        if (!found)
            return false;
    }
    session->indexer = indexer_open(&wanted, error);
    return session->indexer &&
           (options->compile_commands.len == 0 || check_commands(session, error));
}

CompileCommands *session_open_commands(const Session *session)
{
    Snapshot *snapshot = indexer_snapshot(session->indexer);
    CompileCommands *commands =
        compile_commands_open(snapshot_compile_cache(snapshot), session->settings.compile_commands);
    snapshot_release(snapshot);
    return commands;
}

void session_close(Session *session)
{
    if (session->indexer)
        indexer_close(session->indexer);
    vec_free(&session->query.paths);
    configuration_free(session->configuration);
    settings_free(&session->settings);
    arena_free(&session->arena);
}

void session_report_problems(const Session *session)
{
    vec_each (const Str, problem, &session->settings.problems)
        escape_complain("%.*s", STR_ARG(*problem));
}
