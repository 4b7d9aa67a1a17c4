#include "query/changes/version.h"

#include "base/path.h"
#include "store/contents.h"
#include "tree/file.h"

#include <time.h>

#define SECONDS_MAX (UINT64_C(1) << 37) /* a commit may claim any date */

/* The commit that its files are read from; zeroed for the work tree. */
static const ObjectId *version_commit(const Version *version, const Snapshot *snapshot)
{
    return version && version->revision.digits[0] ? &version->revision
                                                  : snapshot_revision(snapshot);
}

/* `author Ada <ada@example.org> 1577966400 +0100` */
static void add_author(Str author, Buffer *out)
{
    Str zone = str_after_last(author, ' ');
    author = str_before_last(author, ' ');
    long hours_minutes = strtol(zone.ptr, NULL, 10) % 10000;
    time_t when = (time_t)(strtoull(str_after_last(author, ' ').ptr, NULL, 10) % SECONDS_MAX) +
                  (hours_minutes / 100 * 60 + hours_minutes % 100) * 60;
    char date[64] = "";
    struct tm parts;
    if (gmtime_r(&when, &parts))
        (void)strftime(date, sizeof date, "%Y-%m-%d %H:%M", &parts);
    buffer_printf(out, "Author: %.*s\nDate:   %s %.*s\n", STR_ARG(str_before_last(author, ' ')),
                  date, STR_ARG(zone));
}

/* The subject comes first, where a narrow pane shows it. */
static bool read_message(VersionReader *reader, Buffer *text, Error *error)
{
    Str commit = object_id_str(&reader->version.revision);
    Buffer object = {0};
    bool done = repository_read_object(snapshot_repository(reader->snapshot), commit, &object,
                                       reader->cancel, error);
    Str rest = buffer_str(&object);
    Str author = {0};
    for (Str line; (line = str_take(&rest, '\n')).len > 0;)
        if (str_equal(str_take(&line, ' '), STR("author")))
            author = line;
    buffer_printf(text, "%.*s\n\nCommit: %.*s\n", STR_ARG(str_trim(rest)), STR_ARG(commit));
    if (str_contains(author, STR("> ")))
        add_author(author, text);
    vec_free(&object);
    return done;
}

static bool read_text(VersionReader *reader, Str path, Buffer *text, Error *error)
{
    const ObjectId *commit = version_commit(&reader->version, reader->snapshot);
    if (str_equal(object_id_str(commit), object_id_str(snapshot_revision(reader->snapshot))) ||
        path_is_absolute(path))
        return contents_read(reader->snapshot, path, text, error);
    Error cause;
    return repository_read_file(snapshot_repository(reader->snapshot), commit, path, text,
                                reader->cancel, &cause) ||
           error_set(error, "cannot read %.*s: %s", STR_ARG(path), cause.message);
}

/* Only for a file that the base lacks is git asked what has been renamed. One that it does not list
 * either is ignored, and is no part of the change. */
static bool read_base(VersionReader *reader, Str path, VersionFile *file, Error *error)
{
    Repository *repository = snapshot_repository(reader->snapshot);
    Version *version = &reader->version;
    if (version->against == AGAINST_PARENT &&
        !repository_find_parent(repository, &version->revision, &version->base, reader->cancel,
                                error))
        return false;
    version->against = AGAINST_BASE;
    file->other_path = arena_str(&reader->arena, path);
    if (version->base.digits[0] &&
        repository_read_file(repository, &version->base, path, &file->other, reader->cancel, NULL))
        return true;
    Comparison comparison = {{version->base, *version_commit(version, reader->snapshot)}};
    if (!reader->is_listed && !comparison_list(repository, &comparison, &reader->arena,
                                               &reader->pairs, reader->cancel, error))
        return false;
    reader->is_listed = true;
    vec_each (const FilePair, pair, &reader->pairs) {
        if (str_equal(pair->sides[SIDE_AFTER].path, path)) {
            file->other_path = pair->sides[SIDE_BEFORE].path;
            return comparison_read(repository, &pair->sides[SIDE_BEFORE], &file->other,
                                   reader->cancel, error);
        }
    }
    buffer_add(&file->other, buffer_str(&file->text));
    return true;
}

/* A file that the tree lacks is shown from the patch. Where the tree has a part of the patch, that
 * part is marked. */
static void read_patched(VersionReader *reader, const PatchedFile *patched, VersionFile *file)
{
    PatchedTexts texts = patched_read(reader->snapshot, patched, reader->cancel);
    Str before = buffer_str(&texts.sides[SIDE_BEFORE]);
    Str after = buffer_str(&texts.sides[SIDE_AFTER]);
    Str text = texts.present.len ? buffer_str(&texts.present) : after.len ? after : before;
    buffer_add(&file->text, text);
    line_diff(before, text, &file->hunks);
    file->is_before = file->hunks.len == 0;
    buffer_add(&file->other, file->is_before ? after : text);
    if (!file->is_before)
        patched_undo(patched, &file->other);
    patched_free_texts(&texts);
}

static bool read_against_patch(VersionReader *reader, Str path, VersionFile *file, Error *error)
{
    if (!reader->is_listed) {
        reader->patch = patch_read(reader->version.patch);
        reader->patched =
            patched_list(reader->snapshot, reader->version.start, &reader->patch, &reader->arena);
    }
    reader->is_listed = true;
    for (size_t i = 0; i < reader->patched.len; i++) {
        if (str_equal(reader->patched.items[i].path, path)) {
            read_patched(reader, &reader->patched.items[i], file);
            return true;
        }
    }
    if (str_equal(path, STR(VERSION_MESSAGE_PATH)))
        buffer_add(&file->text, reader->patch.message);
    else if (!read_text(reader, path, &file->text, error))
        return false;
    buffer_add(&file->other, buffer_str(&file->text));
    return true;
}

bool version_read(VersionReader *reader, Str path, VersionFile *file, Error *error)
{
    Against against = reader->version.against;
    file->text.len = file->other.len = file->hunks.len = 0;
    file->is_before = false;
    if (against != AGAINST_PATCH && str_equal(path, STR(VERSION_MESSAGE_PATH)))
        return read_message(reader, &file->text, error);
    bool done = against == AGAINST_PATCH
                    ? read_against_patch(reader, path, file, error)
                    : read_text(reader, path, &file->text, error) &&
                          (against == AGAINST_NOTHING || read_base(reader, path, file, error));
    file->hunks.len = 0;
    if (done && against != AGAINST_NOTHING && !file_is_binary(buffer_str(&file->text)))
        line_diff(buffer_str(&file->other), buffer_str(&file->text), &file->hunks);
    return done;
}

void version_free_file(VersionFile *file)
{
    vec_free(&file->text);
    vec_free(&file->other);
    vec_free(&file->hunks);
}

void version_free_reader(VersionReader *reader)
{
    vec_free(&reader->pairs);
    patch_free(&reader->patch);
    arena_free(&reader->arena);
}
