#include "query/changes/log.h"

#include "query/answers/answers.h"
#include "query/changes/defined.h"
#include "query/core/row.h"
#include "query/core/subject.h"
#include "store/contents.h"
#include "tree/comparison.h"

typedef struct {
    Run *run;
    Repository *repository;
    DefinedReader reader;
    Target place;     /* in the snapshot */
    Buffer text;      /* of its file */
    DefinedList list; /* in that */
    Defined *defined; /* the one that is asked about; NULL for the whole file, or for a mere line */
} Logger;

/* The likeliest definition of a name, or of what a position means. */
static bool find_definition(Run *run, Target *place)
{
    Subject subject;
    if (!subject_find(run, &subject))
        return false;
    KeptRows rows = {0};
    for (size_t i = 0; i < subject.entities.len; i++)
        answer_add_definitions(&rows, run_resolver(run), &subject.entities.items[i], true);
    const Row *best = rows.rows.items;
    *place = (Target){0};
    if (subject.site.role == ROLE_DEFINITION)
        *place = run->query->target;
    else if (best)
        *place =
            (Target){TARGET_PLACE, .path = arena_str(&run->arena, best->path), .line = best->line};
    if (best && rows.rows.len > 1 && subject.site.role != ROLE_DEFINITION)
        error_set(run->query->notice, "of %zu definitions, this is the history of %.*s:%u",
                  rows.rows.len, STR_ARG(best->path), best->line);
    kept_free(&rows);
    return true;
}

/* Finds what is asked about in another text of its file. False if that lacks it. */
static bool locate(Logger *logger, Str path, Str text, Arena *arena, Row *row, LineRange *lines)
{
    Hunks hunks = {0};
    line_diff(buffer_str(&logger->text), text, &hunks);
    LineCursor cursor = {.text = text};
    bool found = text.len > 0;
    if (logger->defined) {
        defined_pair(logger->list, defined_read(&logger->reader, path, text, NULL, arena), &hunks);
        const Defined *same = logger->defined->partner;
        found = same != NULL;
        *row = found ? same->row : (Row){0};
        *lines = found ? same->lines : (LineRange){0};
    } else if (found) {
        uint32_t asked = logger->place.line;
        Line line = lines_at_number(&cursor, asked ? line_diff_follow(&hunks, asked) : 1);
        found = line_diff_count_removed(&hunks, (LineRange){asked, asked > 0}) == 0;
        *row = row_at_offset(path, &cursor, line.start);
        *lines = (LineRange){line.line, asked ? 1 : lines_number_at(&cursor, text.len - 1)};
    }
    vec_free(&hunks);
    return found;
}

/* On the first line that spells its name; or at the first, from before it had that name. */
static Row row_in_lines(const Logger *logger, const LogEntry *entry)
{
    Row row = {.line = entry->first, .column = 1, .text = entry->lines.items[0]};
    Str name = logger->defined ? logger->defined->row.name : (Str){0};
    for (size_t i = 0; name.len && i < entry->lines.len; i++) {
        Str line = entry->lines.items[i];
        size_t at = str_find_name(line, name, 0);
        if (at < line.len)
            return (Row){.line = entry->first + (uint32_t)i,
                         .column = (uint32_t)at + 1,
                         .length = (uint32_t)name.len,
                         .text = line};
    }
    return row;
}

static bool visit_commit(void *context, const LogEntry *entry)
{
    Logger *logger = context;
    Run *run = logger->run;
    Buffer text = {0};
    Arena arena = {0};
    Row row = entry->lines.len ? row_in_lines(logger, entry) : (Row){0};
    ObjectId commit = object_id_of(entry->commit.id);
    if (row.line == 0 &&
        repository_read_file(logger->repository, &commit, entry->path, &text, run->cancel, NULL))
        locate(logger, entry->path, buffer_str(&text), &arena, &row, &(LineRange){0});
    if (row.line == 0)
        row = (Row){.line = 1, .column = 1};
    if (logger->defined) {
        row.name = logger->defined->row.name;
        row.kind = logger->defined->row.kind;
        row.scope = logger->defined->row.scope;
        row.role = ROLE_DEFINITION;
    }
    row.lines_to_change = entry->first_changed > row.line ? entry->first_changed - row.line : 0;
    row.path = entry->path;
    row.commit = &entry->commit;
    row.revision = entry->commit.id;
    row.sure = true;
    run_emit(run, &row);
    arena_free(&arena);
    vec_free(&text);
    return !run_is_over(run);
}

/* A file that has been renamed since the last commit has another name there. Empty if it is new. */
static bool find_committed_path(Logger *logger, LineLog *log)
{
    Run *run = logger->run;
    FilePairs pairs = {0};
    Comparison comparison = {.commits[SIDE_BEFORE] = log->newest};
    bool done = comparison_list(logger->repository, &comparison, &run->arena, &pairs, run->cancel,
                                run->error);
    vec_each (const FilePair, pair, &pairs)
        if (str_equal(pair->sides[SIDE_AFTER].path, logger->place.path))
            log->path = pair->sides[SIDE_BEFORE].path;
    vec_free(&pairs);
    return done;
}

/* Git numbers the lines as they are committed, which the work tree's need not be. */
static bool follow_back(Logger *logger, LineLog *log)
{
    Run *run = logger->run;
    Buffer text = {0};
    bool done =
        repository_read_file(logger->repository, &log->newest, log->path, &text, run->cancel,
                             NULL) ||
        (find_committed_path(logger, log) &&
         (log->path.len == 0 || repository_read_file(logger->repository, &log->newest, log->path,
                                                     &text, run->cancel, run->error)));
    if (done && locate(logger, log->path, buffer_str(&text), &run->arena, &(Row){0}, &log->lines))
        done = line_log_run(logger->repository, log, run->cancel, run->error);
    else if (done)
        error_set(run->query->notice, "it has not been committed");
    if (done && run->rows_delivered && !run_is_over(run) &&
        repository_is_shallow(logger->repository))
        error_set(run->query->notice, "this is a shallow clone, so older commits may be missing");
    vec_free(&text);
    return done;
}

bool log_emit(Run *run)
{
    Logger logger = {
        .run = run, .repository = snapshot_repository(run->snapshot), .place = run->query->target};
    LineLog log = {
        .newest = *snapshot_revision(run->snapshot), .visit = visit_commit, .context = &logger};
    if (!log.newest.digits[0] && !repository_find_commit(logger.repository, STR("HEAD"),
                                                         &log.newest, run->cancel, run->error))
        return false;
    if ((logger.place.kind != TARGET_PLACE || logger.place.column) &&
        !find_definition(run, &logger.place))
        return false;
    if (logger.place.kind == TARGET_NONE)
        return true;
    log.path = logger.place.path;
    bool done = contents_read(run->snapshot, log.path, &logger.text, run->error);
    logger.reader = (DefinedReader){run_resolver(run), text_tags_new(run->settings), run->settings,
                                    run->cancel};
    Str text = buffer_str(&logger.text);
    if (done && logger.place.line) {
        logger.list = defined_read(&logger.reader, log.path, text, NULL, &run->arena);
        logger.defined = defined_at_line(logger.list, logger.place.line);
        if (lines_at_number(&(LineCursor){.text = text}, logger.place.line).line !=
            logger.place.line)
            done =
                error_set(run->error, "%.*s has no line %u", STR_ARG(log.path), logger.place.line);
    }
    done = done && follow_back(&logger, &log);
    text_tags_free(logger.reader.tags);
    vec_free(&logger.text);
    return done || cancel_requested(run->cancel);
}
