/* An index whose checksums are right and whose contents are not. The input is a list of patches to
 * a sound segment, each a two-byte offset and a byte; it is also read as a manifest. */
#include "base/file_io.h"
#include "store/batch.h"
#include "store/bytes.h"
#include "store/manifest.h"
#include "store/merge.h"
#include "syntax/table/languages.h"

#include <unistd.h>

enum { FILES = 6, NAMES = 16, PATCH_BYTES = 3 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool holds)
{
    if (!holds)
        abort();
}

static void add_file(Batch *batch, Arena *arena, unsigned number)
{
    Tags tags = {0};
    for (uint32_t i = 0; i < NAMES; i++) {
        Str name = arena_printf(arena, "a_long_name_%u", i * number);
        batch_add_words(batch, name);
        vec_push(&tags, (Tag){name, i % 2 ? name : STR(""), STR("f"), i + 1, i, KIND_FUNCTION, 0});
    }
    Include include = {.path = STR("d/1.c"), .line = 1};
    FileInfo info = {.path = arena_printf(arena, "d/%u.c", number),
                     .language = language_at(number),
                     .flags = number % 3 ? 0 : FILE_ONLY_MACROS};
    batch_add_file(batch, info, number % 2 ? STR("why") : STR(""), &(Includes){&include, 1, 1},
                   &tags);
    vec_free(&tags);
}

static Buffer make_sound_segment(int file)
{
    Arena arena = {0};
    Batch *batch = batch_new();
    for (unsigned number = 0; number < FILES; number++)
        add_file(batch, &arena, number);
    Draft *draft = draft_new(file);
    batch_write(batch, draft);
    require(draft_finish(draft, NULL));
    batch_free(batch);
    arena_free(&arena);
    Buffer bytes = {0};
    size_t size = (size_t)lseek(file, 0, SEEK_END);
    vec_reserve(&bytes, size);
    require(pread(file, bytes.items, size, 0) == (ssize_t)size);
    bytes.len = size;
    return bytes;
}

static void patch(Buffer *bytes, const uint8_t *data, size_t size)
{
    SegmentHeader header;
    memcpy(&header, bytes->items, sizeof header);
    size_t checked = (size_t)header.checksums.offset;
    for (; size >= PATCH_BYTES; size -= PATCH_BYTES, data += PATCH_BYTES)
        bytes->items[(size_t)(data[0] << 8 | data[1]) % checked] = (char)data[2];
    memcpy(&header, bytes->items, sizeof header);
    header.checksum = header_checksum(&header);
    memcpy(bytes->items, &header, sizeof header);
    for (size_t page = 0; page < checked / PAGE_BYTES; page++) {
        uint32_t checksum = page_checksum(bytes->items + page * PAGE_BYTES);
        memcpy(bytes->items + checked + page * sizeof checksum, &checksum, sizeof checksum);
    }
}

static bool look_up(void *context, Str name, uint32_t kinds, bool only_macros)
{
    (void)kinds;
    (void)only_macros;
    StoredTags tags = {0};
    FileIds files = {0};
    snapshot_tags_named(context, name, &tags);
    (void)snapshot_has_piece(context, name);
    snapshot_files_holding(context, name, &files);
    vec_each (StoredTag, stored, &tags) {
        require(stored->tag.kind < KIND_COUNT);
        str_hash(stored->tag.scope, 0);
        vec_push(&files, stored->file);
    }
    vec_each (FileId, file, &files)
        require(snapshot_file_is_live(context, *file));
    vec_free(&tags);
    vec_free(&files);
    return true;
}

static void read_everything(Snapshot *snapshot)
{
    Includes includes = {0};
    Tags tags = {0};
    FileIds files = {0};
    for (FileId file = 0; file < snapshot_file_limit(snapshot); file++) {
        Str path = snapshot_file(snapshot, file).path;
        require(path.ptr[path.len] == '\0');
        snapshot_find_file(snapshot, path);
        snapshot_includes(snapshot, file, &includes);
        snapshot_tags_in(snapshot, file, &tags);
    }
    snapshot_files_named(snapshot, STR("1.c"), &files);
    snapshot_files_including(snapshot, STR("1.c"), &files);
    snapshot_files_skipped(snapshot, &files);
    snapshot_each_name(snapshot, STR(""), 0, 1, look_up, snapshot);
    snapshot_each_name(snapshot, STR("a_long_name_1"), 1, 2, look_up, snapshot);
    vec_free(&includes);
    vec_free(&tags);
    vec_free(&files);
}

static void merge(const Snapshot *snapshot)
{
    int file = file_io_open_nameless();
    Draft *draft = draft_new(file);
    merge_write(&snapshot->parts, draft, NULL);
    draft_abandon(draft);
    close(file);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    int file = file_io_open_nameless();
    static Buffer sound;
    if (sound.len == 0)
        sound = make_sound_segment(file);
    Buffer bytes = {0};
    buffer_add(&bytes, bytes_of(&sound));
    patch(&bytes, data, size);
    require(file_io_write(file, bytes_of(&bytes), 0));
    Segment *segment = segment_open(file, 0);
    close(file);
    vec_free(&bytes);
    if (!segment)
        return 0;
    Snapshot *snapshot = snapshot_new(STR("/"), STR(""));
    snapshot_add_part(snapshot, segment, NULL);
    snapshot_add_part(snapshot, segment, NULL);
    segment_release(segment);
    bool lost;
    /* Nothing is below a device, so the manifest can name only the segment above. */
    snapshot_release(
        manifest_open(STR("/dev/null"), (Str){(const char *)data, size}, snapshot, &lost));
    merge(snapshot);
    read_everything(snapshot);
    snapshot_release(snapshot);
    return 0;
}
