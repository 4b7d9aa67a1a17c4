#include "tree/line_log.h"

#include "base/path.h"
#include "syntax/text/patch.h"
#include "tree/git.h"

/* No line of a diff begins with this byte. */
#define COMMIT_MARK "\001"

typedef struct {
    const LineLog *log;
    Str root;
    LogEntry entry; /* it has no commit once it has been visited */
    uint32_t lines_due;
    Buffer path;
    Arena arena; /* for the entry */
    bool is_stopped;
} LineLogReader;

static void pass_on(LineLogReader *reader)
{
    reader->entry.path = buffer_str(&reader->path);
    if (reader->entry.commit.id.len && !reader->is_stopped)
        reader->is_stopped = !reader->log->visit(reader->log->context, &reader->entry);
    reader->entry.commit = (Commit){0};
    reader->entry.lines.len = 0;
    reader->entry.first_changed = reader->lines_due = 0;
    arena_free(&reader->arena);
}

static void read_commit(LineLogReader *reader, Str line)
{
    pass_on(reader);
    Commit *commit = &reader->entry.commit;
    line = arena_str(&reader->arena, line);
    commit->id = str_take(&line, '\0');
    commit->author = str_take(&line, '\0');
    commit->date = str_take(&line, '\0');
    commit->subject = line;
}

/* Git writes it from the top of the work tree. */
static void read_path(LineLogReader *reader, Str written)
{
    Arena *arena = &reader->arena;
    Str path = str_without_prefix(patch_read_path(arena, written), STR("b/"));
    reader->path.len = 0;
    buffer_add(&reader->path, path_relative(arena, reader->root,
                                            path_join(arena, git_find_top(reader->root), path)));
}

/* `@@ -4,2 +7,3 @@`, which a LF follows. */
static void read_range(LineLogReader *reader, Str line)
{
    str_take(&line, '+');
    char *end = NULL;
    reader->entry.first = line.len ? (uint32_t)strtoul(line.ptr, &end, 10) : 0;
    reader->lines_due = end && *end == ',' ? (uint32_t)strtoul(end + 1, NULL, 10) : 1;
}

static void read_line(LineLogReader *reader, Str line)
{
    LogEntry *entry = &reader->entry;
    if (reader->lines_due && !entry->first_changed && line.len && str_is_one_of(line.ptr[0], "+-"))
        entry->first_changed = entry->first + (uint32_t)entry->lines.len;
    if (str_starts_with(line, STR(COMMIT_MARK))) {
        read_commit(reader, str_from(line, 1));
    } else if (reader->lines_due && (line.len == 0 || str_is_one_of(line.ptr[0], " +"))) {
        line.len -= str_ends_with(line, STR("\r"));
        vec_push(&reader->entry.lines,
                 arena_str(&reader->arena, str_without_prefix(str_from(line, 1), STR(UTF8_BOM))));
        if (--reader->lines_due == 0)
            pass_on(reader);
    } else if (reader->lines_due || reader->entry.commit.id.len == 0) {
        return;
    } else if (str_starts_with(line, STR("+++ "))) {
        read_path(reader, str_from(line, strlen("+++ ")));
    } else if (str_starts_with(line, STR("@@ "))) {
        read_range(reader, line);
    }
}

static bool take_output(void *context, Buffer *output)
{
    LineLogReader *reader = context;
    Str rest = buffer_str(output);
    while (str_line_end(rest, 0) < rest.len)
        read_line(reader, str_take(&rest, '\n'));
    if (rest.len > 0)
        memmove(output->items, rest.ptr, rest.len);
    output->len = rest.len;
    return !reader->is_stopped;
}

bool line_log_run(Repository *repository, const LineLog *log, const Cancel *cancel, Error *error)
{
    Buffer range = {0};
    buffer_printf(&range, "-L%u,+%u:./%.*s", log->lines.first, log->lines.count,
                  STR_ARG(log->path));
    const char *arguments[] = {"-c",
                               "log.follow=false",
                               "-c",
                               "diff.relative=false",
                               "log",
                               "--no-show-signature",
                               "--no-ext-diff",
                               "--no-textconv",
                               "--no-color",
                               "--encoding=UTF-8",
                               "--date=short",
                               "-M",
                               "--src-prefix=a/",
                               "--dst-prefix=b/",
                               "--format=%x01%H%x00%an%x00%ad%x00%s",
                               buffer_str(&range).ptr,
                               log->newest.digits,
                               "--",
                               NULL};
    LineLogReader reader = {.log = log, .root = repository_root(repository)};
    buffer_add(&reader.path, log->path);
    bool done =
        git_stream(reader.root, arguments, (OutputTaker){take_output, &reader}, cancel, error);
    reader.is_stopped |= cancel_requested(cancel);
    if (done)
        pass_on(&reader);
    vec_free(&reader.entry.lines);
    vec_free(&reader.path);
    arena_free(&reader.arena);
    vec_free(&range);
    return done || reader.is_stopped || repository_explain(repository, error);
}
