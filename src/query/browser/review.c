#include "query/browser/review.h"

#include "base/path.h"
#include "query/browser/inspect.h"
#include "query/core/row.h"
#include "query/core/subject.h"

enum { STATEMENT_LINES_MAX = 12, REVISIONS_OFFERED = 300 };

typedef struct {
    const Snapshot *snapshot;
    const Settings *settings;
    const Question *question;
    const QuestionSink *sink;
    const Cancel *cancel;
    Error *error;
    Heading heading;
    Resolver *resolver; /* while uses are listed */
    VersionReader reader;
    VersionFile file; /* at `path` */
    Buffer path;
    LineCursor lines; /* of that file */
    Map only_files;   /* by base name; if not empty, the others are left out */
    Error notice;
    size_t rows;
    Buffer node;
    Arena arena;
} Review;

bool review_takes(const Question *question)
{
    QueryKind kind = question->query.kind;
    return question->aside != ASIDE_NONE ||
           (!question->follows && (kind == QUERY_CHANGED || kind == QUERY_LOG));
}

static bool send_reply(Review *review, const Reply *reply)
{
    review->rows++;
    return review->sink->reply(review->sink->context, reply);
}

static bool run_query(Review *review, Query query, RowSink *take)
{
    query.notice = &review->notice;
    review->sink->heading(review->sink->context, &review->heading);
    return query_run(review->snapshot, review->settings, &query, take, review, review->cancel,
                     review->error);
}

/* The reader is taken to the first line that differs, which may be far below the name. */
static Row at_first_difference(const Row *row)
{
    Row moved = *row;
    if (row->lines_to_change || row->absent_line) {
        moved.line += row->lines_to_change;
        moved.column = moved.length = 0;
        moved.text = (Str){0};
    }
    return moved;
}

static bool take_change(void *context, const Row *row)
{
    Review *review = context;
    if (review->only_files.len && !map_get(&review->only_files, str_hash(path_base(row->path), 0)))
        return true;
    Row moved = at_first_difference(row);
    const Version *version = &review->reader.version;
    bool is_deleted =
        row->change == CHANGE_REMOVED && !row->absent_line && version->against != AGAINST_PATCH;
    Version earlier = {.revision = object_id_of(row->revision)};
    Reply reply = {
        .row = &moved, .version = is_deleted ? &earlier : version, .level_version = version};
    bool is_file = str_equal(row->kind, kind_name(KIND_FILE));
    bool is_function = str_list_has("function method", row->kind);
    review->node.len = 0;
    buffer_printf(&review->node, "%.*s%s%.*s%s", STR_ARG(str_after_last(row->scope, ':')),
                  inspect_joint(row->scope, row->kind), STR_ARG(row->name),
                  is_function ? "()" : "");
    reply.node = buffer_str(&review->node);
    if (!is_file && (row->absent_line || is_deleted))
        reply.branch = (Target){TARGET_NAME, .text = row->name};
    else if (!is_file)
        reply.branch =
            (Target){TARGET_PLACE, .path = row->path, .line = row->line, .column = row->column};
    return send_reply(review, &reply);
}

/* Its first line, or a mail's subject, goes in the heading. */
static void show_message(Review *review)
{
    Row row = {.path = STR(VERSION_MESSAGE_PATH), .line = 1, .column = 1, .sure = true};
    if (!version_read(&review->reader, row.path, &review->file, NULL) || review->file.text.len == 0)
        return;
    Str rest = buffer_str(&review->file.text);
    Str subject = str_slice(rest, 0, str_line_end(rest, 0));
    for (uint32_t number = 1; review->reader.version.against == AGAINST_PATCH && rest.len;
         number++) {
        Str line = str_trim(str_take(&rest, '\n'));
        if (str_starts_with(line, STR("Subject: "))) {
            subject = str_without_prefix(line, STR("Subject: "));
            row.line = number;
            break;
        }
    }
    row.text = subject;
    review->heading.subject =
        str_trim(arena_printf(&review->arena, "%.*s %.*s", OBJECT_DIGITS_SHOWN,
                              review->reader.version.revision.digits, STR_ARG(subject)));
    send_reply(review,
               &(Reply){.row = &row, .node = STR("message"), .version = &review->reader.version});
}

/* `git show` of a commit in this repository is read from git, so that it shows as it was then. */
static void choose_patch_version(Review *review, Query *query)
{
    Repository *repository = snapshot_repository(review->snapshot);
    Patch patch = patch_read(query->target.text);
    ObjectId commit;
    ObjectId parent;
    if (patch.commit.len &&
        repository_find_commit(repository, patch.commit, &commit, review->cancel, NULL) &&
        repository_find_parent(repository, &commit, &parent, review->cancel, NULL)) {
        vec_each (const PatchFile, file, &patch.files)
            for (DiffSide side = 0; side < SIDE_COUNT; side++)
                map_put(&review->only_files, str_hash(path_base(file->paths[side]), 0), review);
        query->target =
            (Target){TARGET_PATTERN, .text = arena_printf(&review->arena, "%s^!", commit.digits)};
    } else {
        review->reader.version =
            (Version){.against = AGAINST_PATCH, .patch = query->target.text, .start = query->start};
        query->kind = QUERY_PLACE;
    }
    patch_free(&patch);
}

static bool show_changes(Review *review)
{
    Query query = review->question->query;
    query.in_later_side = true;
    if (query.target.kind == TARGET_LIST)
        choose_patch_version(review, &query);
    Str revisions = query.target.text;
    bool is_commit = query.kind == QUERY_CHANGED && str_ends_with(revisions, STR("^!"));
    if (query.kind == QUERY_CHANGED) {
        Comparison sides;
        if (!comparison_parse(snapshot_repository(review->snapshot), revisions, &sides,
                              review->cancel, review->error))
            return false;
        review->reader.version =
            (Version){sides.commits[SIDE_AFTER], AGAINST_BASE, .base = sides.commits[SIDE_BEFORE]};
        review->heading.subject = revisions.len ? revisions : STR("HEAD");
    }
    if (is_commit || query.kind == QUERY_PLACE)
        show_message(review);
    bool done = run_query(review, query, take_change);
    if (review->rows == 0)
        review->heading.remark = STR("Nothing has changed");
    return done;
}

/* Does a hunk touch the statement that begins on this line? Its arguments may stand further down.
 */
static bool is_touched(Review *review, const Row *row)
{
    if (!str_equal(row->path, buffer_str(&review->path))) {
        review->path.len = 0;
        buffer_add(&review->path, row->path);
        version_read(&review->reader, row->path, &review->file, NULL);
        review->lines = (LineCursor){.text = buffer_str(&review->file.text)};
    }
    const Hunks *hunks = &review->file.hunks;
    uint32_t last = row->line;
    while (hunks->len && last < row->line + STATEMENT_LINES_MAX) {
        Str text = str_trim(lines_at_number(&review->lines, last).text);
        if (text.len == 0 || !str_is_one_of(text.ptr[text.len - 1], ",("))
            break;
        last++;
    }
    for (size_t i = line_diff_hunk_from(hunks, row->line);
         i < hunks->len && hunks->items[i].after.first <= last; i++)
        if (hunks->items[i].after.count || hunks->items[i].after.first > row->line)
            return true;
    return false;
}

/* A name that is gone from one place may have moved to another, or have a namesake there. */
static bool is_defined_elsewhere(Review *review, const Row *use)
{
    Resolver *resolver = review->resolver;
    resolver_trim(resolver);
    Source *source = resolver_open(resolver, use->path, NULL);
    Entities meant =
        source ? resolve_at(resolver, source,
                            subject_offset(lines_at_number(&source->lines, use->line), use->column))
               : (Entities){0};
    Sites sites =
        meant.len && meant.items[0].sure ? resolve_sites(resolver, meant.items) : (Sites){0};
    return sites.len && sites.items[0].role == ROLE_DEFINITION;
}

/* A prototype that is left behind still refers to what has been removed. */
static bool take_use(void *context, const Row *row)
{
    Review *review = context;
    bool is_gone = review->question->query.target.kind == TARGET_NAME;
    if (row->role == ROLE_DEFINITION ||
        (is_gone ? is_defined_elsewhere(review, row) : row->role == ROLE_DECLARATION))
        return true;
    return send_reply(review, &(Reply){.row = row,
                                       .node = row->in,
                                       .branch = row->in_place,
                                       .is_untouched = !is_touched(review, row)});
}

/* References include the calls, and also show where a function's address goes. */
static bool show_uses(Review *review)
{
    Query query = review->question->query;
    query.kind = QUERY_REFERENCES;
    query.paths = (Strs){0};
    review->resolver = resolver_new(review->snapshot, review->settings);
    resolver_set_cancel(review->resolver, review->cancel);
    bool done = run_query(review, query, take_use);
    resolver_free(review->resolver);
    return done;
}

static bool take_commit(void *context, const Row *row)
{
    Review *review = context;
    if (review->rows == 0 && row->name.len) {
        review->heading.subject = arena_str(&review->arena, row->name);
        review->sink->heading(review->sink->context, &review->heading);
    }
    const Commit *commit = row->commit;
    Row moved = at_first_difference(row);
    review->node.len = 0;
    buffer_printf(&review->node, "%.*s %.*s  %.*s",
                  STR_ARG(str_slice(commit->id, 0, OBJECT_DIGITS_SHOWN)), STR_ARG(commit->date),
                  STR_ARG(commit->subject));
    moved.remark = buffer_str(&review->node);
    return send_reply(review, &(Reply){.row = &moved,
                                       .version = &(Version){object_id_of(commit->id),
                                                             .against = AGAINST_PARENT}});
}

static bool show_log(Review *review)
{
    bool done = run_query(review, review->question->query, take_commit);
    if (review->rows == 0 && !review->notice.message[0])
        review->heading.remark = STR("No commit was found");
    return done;
}

static bool show_line_before(Review *review)
{
    Target place = review->question->query.target;
    VersionFile *file = &review->file;
    if (!version_read(&review->reader, place.path, file, review->error))
        return false;
    if (file->other_path.len == 0)
        return error_set(review->error, "Before that there was no %.*s", STR_ARG(place.path));
    Hunks back = {0};
    line_diff(buffer_str(&file->text), buffer_str(&file->other), &back);
    LineCursor lines = {.text = buffer_str(&file->other)};
    Line line = lines_at_number(&lines, review->question->earlier_line
                                            ? review->question->earlier_line
                                            : line_diff_follow(&back, place.line));
    vec_free(&back);
    review->heading.is_jump = true;
    review->sink->heading(review->sink->context, &review->heading);
    Row row = {.path = file->other_path, .line = line.line, .text = line.text, .sure = true};
    send_reply(review, &(Reply){.row = &row,
                                .version = &(Version){.revision = review->reader.version.base}});
    return true;
}

static bool show_revisions(Review *review)
{
    Buffer listed = {0};
    bool done = repository_list_revisions(snapshot_repository(review->snapshot), REVISIONS_OFFERED,
                                          &listed, review->cancel, review->error);
    for (Str rest = buffer_str(&listed); done && rest.len > 0;) {
        Row row = {.text = str_take(&rest, '\n'), .sure = true};
        row.name = str_take(&row.text, ' ');
        send_reply(review, &(Reply){.row = &row});
    }
    vec_free(&listed);
    return done;
}

bool review_run(const Snapshot *snapshot, const Settings *settings, const Question *question,
                const QuestionSink *sink, const Cancel *cancel, Error *error)
{
    Review review = {
        snapshot,
        settings,
        question,
        sink,
        cancel,
        error,
        .heading = question_heading(question),
        .reader = {snapshot,
                   question->version ? *question->version : (Version){.against = AGAINST_NOTHING},
                   .cancel = cancel}};
    bool done = question->aside == ASIDE_LINE_BEFORE ? show_line_before(&review)
                : question->aside == ASIDE_REVISIONS ? show_revisions(&review)
                : question->query.kind == QUERY_LOG  ? show_log(&review)
                : question->depth > 0                ? show_uses(&review)
                                                     : show_changes(&review);
    review.heading.notice = str_of(review.notice.message);
    if (!cancel_requested(cancel))
        sink->heading(sink->context, &review.heading);
    version_free_file(&review.file);
    version_free_reader(&review.reader);
    map_free(&review.only_files);
    vec_free(&review.path);
    vec_free(&review.node);
    arena_free(&review.arena);
    return done || cancel_requested(cancel);
}
