#include "ui/history/journal.h"

#include "base/clock.h"
#include "base/file_io.h"
#include "base/path.h"
#include "tree/file.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#define FORMAT_LINE "wend places 1"

enum { TEXT_BYTES_MAX = 300, NAME_BYTES_MAX = 64, LOCK_TRIES = 200, LOCK_PAUSE_MS = 10 };

static const struct {
    const char *name;
    size_t most;
} kinds[RECORD_KINDS] = {{"mark", 100}, {"visit", 100}, {"typed", 300}};

void journal_init(Journal *journal, Str root)
{
    *journal = (Journal){0};
    Str folder = path_user_folder(&journal->arena, "XDG_STATE_HOME", ".local/state");
    if (folder.len)
        journal->file =
            arena_printf(&journal->arena, "%s/wend/%.*s-%016" PRIx64, folder.ptr,
                         STR_ARG(str_slice(path_base(root), 0, NAME_BYTES_MAX)), str_hash(root, 0));
}

void journal_free(Journal *journal)
{
    vec_free(&journal->records);
    arena_free(&journal->arena);
}

static bool replaces(const JournalRecord *record, const JournalRecord *old)
{
    if (record->kind != old->kind || !str_equal(record->label, old->label))
        return false;
    const Place *place = &record->place;
    if (record->kind == RECORD_VISIT)
        return str_equal(place->path, old->place.path) &&
               (place->line == old->place.line ||
                memcmp(place->fingerprints, old->place.fingerprints, sizeof place->fingerprints) ==
                    0);
    return record->kind == RECORD_MARK || str_equal(record->text, old->text);
}

static void insert(Journal *journal, JournalRecord record)
{
    record.label = arena_str(&journal->arena, record.label);
    record.place.path = arena_str(&journal->arena, record.place.path);
    record.text = arena_str(&journal->arena, str_slice(record.text, 0, TEXT_BYTES_MAX));
    size_t of_kind = 0;
    vec_each (const JournalRecord, old, &journal->records)
        of_kind += old->kind == record.kind && !replaces(&record, old);
    size_t kept = 0;
    vec_each (const JournalRecord, old, &journal->records) {
        if (replaces(&record, old))
            continue;
        if (old->kind == record.kind && of_kind >= kinds[record.kind].most)
            of_kind--;
        else
            journal->records.items[kept++] = *old;
    }
    journal->records.len = kept;
    vec_push(&journal->records, record);
}

void journal_add(Journal *journal, JournalRecord record)
{
    record.is_unsaved = true;
    insert(journal, record);
}

const JournalRecord *journal_find(const Journal *journal, RecordKind kind, Str label, size_t age)
{
    for (size_t i = journal->records.len; i-- > 0;) {
        const JournalRecord *record = &journal->records.items[i];
        if (record->kind == kind && str_equal(record->label, label) && age-- == 0)
            return record;
    }
    return NULL;
}

static void write_field(Buffer *out, Str text)
{
    vec_push(out, '\t');
    for (size_t i = 0; i < text.len; i++) {
        unsigned char byte = (unsigned char)text.ptr[i];
        if (byte < ' ' || byte == '%')
            buffer_printf(out, "%%%02x", byte);
        else
            vec_push(out, (char)byte);
    }
}

static void write_record(Buffer *out, const JournalRecord *record)
{
    const Place *place = &record->place;
    buffer_add(out, str_of(kinds[record->kind].name));
    write_field(out, record->label);
    write_field(out, place->path);
    buffer_printf(out, "\t%" PRIu32 " %" PRIu32 " %" PRIu32, place->line, place->column,
                  place->indent_bytes);
    for (size_t i = 0; i < PLACE_FINGERPRINTS; i++)
        buffer_printf(out, " %" PRIu32, place->fingerprints[i]);
    write_field(out, record->text);
    vec_push(out, '\n');
}

static Str read_field(Arena *arena, Str *rest)
{
    Str field = str_take(rest, '\t');
    char *text = arena_alloc(arena, field.len + 1);
    size_t length = 0;
    for (size_t i = 0; i < field.len; i++) {
        text[length++] = field.ptr[i];
        if (field.ptr[i] == '%' && i + 2 < field.len) {
            char digits[] = {field.ptr[i + 1], field.ptr[i + 2], '\0'};
            text[length - 1] = (char)strtoul(digits, NULL, 16);
            i += 2;
        }
    }
    return (Str){text, length};
}

/* Skips a line that it does not understand. */
static void read_record(Journal *journal, Arena *arena, Str line)
{
    Str kind = str_take(&line, '\t');
    JournalRecord record = {0};
    while (record.kind < RECORD_KINDS && !str_equal(kind, str_of(kinds[record.kind].name)))
        record.kind++;
    Place *place = &record.place;
    record.label = read_field(arena, &line);
    place->path = read_field(arena, &line);
    char *numbers = (char *)read_field(arena, &line).ptr;
    place->line = (uint32_t)strtoul(numbers, &numbers, 10);
    place->column = (uint32_t)strtoul(numbers, &numbers, 10);
    place->indent_bytes = (uint32_t)strtoul(numbers, &numbers, 10);
    for (size_t i = 0; i < PLACE_FINGERPRINTS; i++)
        place->fingerprints[i] = (uint32_t)strtoul(numbers, &numbers, 10);
    record.text = read_field(arena, &line);
    if (record.kind < RECORD_KINDS)
        insert(journal, record);
}

static Str take_line(Str *rest)
{
    Str line = str_take(rest, '\n');
    line.len -= str_ends_with(line, STR("\r"));
    return line;
}

/* Replaces the records by the file's, and then those that are unsaved. */
static bool merge_file(Journal *journal, Error *error)
{
    Buffer text = {0};
    bool is_read =
        access(journal->file.ptr, F_OK) != 0 || file_read(STR("/"), journal->file, &text, error);
    Str rest = buffer_str(&text);
    if (is_read && rest.len && !str_equal(take_line(&rest), STR(FORMAT_LINE)))
        is_read =
            error_set(error, "%s is not in the format of this version of wend", journal->file.ptr);
    if (is_read) {
        Journal merged = {0};
        merged.file = arena_str(&merged.arena, journal->file);
        while (rest.len)
            read_record(&merged, &journal->arena, take_line(&rest));
        vec_each (const JournalRecord, record, &journal->records)
            if (record->is_unsaved)
                insert(&merged, *record);
        journal_free(journal);
        *journal = merged;
    }
    vec_free(&text);
    return is_read;
}

/* The lock's holder alone writes the draft, so a draft left by a crash is simply used again. */
static bool replace_file(Journal *journal, Error *error)
{
    Buffer text = {0};
    buffer_add(&text, STR(FORMAT_LINE "\n"));
    vec_each (const JournalRecord, record, &journal->records)
        write_record(&text, record);
    const char *draft = arena_printf(&journal->arena, "%s.new", journal->file.ptr).ptr;
    int descriptor = open(draft, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    bool is_saved = (descriptor >= 0 && file_io_write(descriptor, buffer_str(&text), 0) &&
                     fsync(descriptor) == 0 && rename(draft, journal->file.ptr) == 0) ||
                    error_errno(error, "cannot write %s", journal->file.ptr);
    if (descriptor >= 0)
        close(descriptor);
    if (!is_saved)
        unlink(draft);
    vec_each (JournalRecord, record, &journal->records)
        record->is_unsaved &= !is_saved;
    vec_free(&text);
    return is_saved;
}

/* A descriptor that holds the lock until it is closed, or -1. */
static int lock_folder(Journal *journal, Error *error)
{
    Str folder = path_parent(journal->file);
    if (!path_make_folders(folder, error))
        return -1;
    const char *path = path_join(&journal->arena, folder, STR("lock")).ptr;
    int descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    struct flock whole = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    for (int tries = 0; descriptor >= 0 && tries < LOCK_TRIES; tries++) {
        if (fcntl(descriptor, F_SETLK, &whole) == 0)
            return descriptor;
        clock_sleep_ms(LOCK_PAUSE_MS);
    }
    error_errno(error, "cannot lock %s", path);
    if (descriptor >= 0)
        close(descriptor);
    return -1;
}

bool journal_sync(Journal *journal, Error *error)
{
    bool has_unsaved = false;
    vec_each (const JournalRecord, record, &journal->records)
        has_unsaved |= record->is_unsaved;
    if (journal->file.len == 0)
        return !has_unsaved || error_set(error, "there is no home folder");
    if (!has_unsaved)
        return merge_file(journal, error);
    int lock = lock_folder(journal, error);
    if (lock < 0)
        return false;
    bool is_saved = merge_file(journal, error) && replace_file(journal, error);
    close(lock);
    return is_saved;
}
