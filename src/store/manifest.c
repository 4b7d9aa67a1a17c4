#include "store/manifest.h"

#include "base/file_io.h"
#include "base/path.h"
#include "store/bytes.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define MANIFEST_MAGIC "wendidx"

/* The root follows, and then each part. */
typedef struct {
    char magic[8];
    uint64_t checksum; /* of all that follows it */
    uint32_t version;
    uint32_t complete;
    ManifestIds ids;
    CtagsMark ctags;
} ManifestHeader;

/* The bits of its hidden files follow, as text that is empty if there are none. */
typedef struct {
    uint64_t id;
    uint64_t stamp;
} ManifestPart;

static uint64_t checksum_of(Str bytes)
{
    return str_hash(str_slice(bytes, offsetof(ManifestHeader, version), bytes.len), 0);
}

static bool read_item(ByteReader *reader, void *item, size_t item_bytes)
{
    Str bytes = reader_bytes(reader, item_bytes);
    memcpy(item, bytes.ptr, bytes.len);
    return !reader->failed;
}

static bool read_whole(const char *path, Buffer *bytes)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    (void)file_io_read(file, bytes, SIZE_MAX); /* a part of it fails the checksum */
    close(file);
    return true;
}

ManifestState manifest_read(Str folder, uint64_t recipe, Buffer *bytes, ManifestIds *ids)
{
    Arena arena = {0};
    bytes->len = 0;
    bool exists = read_whole(path_join(&arena, folder, STR(MANIFEST_NAME)).ptr, bytes);
    arena_free(&arena);
    if (!exists)
        return MANIFEST_ABSENT;
    ManifestHeader header = {0};
    /* The header of another format may be shorter, but begins with the same three fields. */
    memcpy(&header, bytes->items, bytes->len < sizeof header ? bytes->len : sizeof header);
    if (memcmp(header.magic, MANIFEST_MAGIC, sizeof header.magic) != 0 ||
        header.checksum != checksum_of(bytes_of(bytes)))
        return MANIFEST_DAMAGED;
    *ids = header.ids;
    return header.version == FORMAT_VERSION && ids->recipe == recipe ? MANIFEST_SOUND
                                                                     : MANIFEST_FOREIGN;
}

Str manifest_segment_path(Arena *arena, Str folder, uint64_t segment_id)
{
    return arena_printf(arena, "%.*s/%016" PRIx64 SEGMENT_SUFFIX, STR_ARG(folder), segment_id);
}

static Segment *open_segment(Str folder, ManifestPart listed, const Snapshot *previous)
{
    const Part *known = snapshot_find_part(previous, listed.id);
    if (known)
        return segment_retain(known->segment);
    Arena arena = {0};
    int file = open(manifest_segment_path(&arena, folder, listed.id).ptr, O_RDONLY | O_CLOEXEC);
    arena_free(&arena);
    if (file < 0)
        return NULL;
    Segment *segment = segment_open(file, listed.id);
    close(file);
    /* Something has touched the file since wend wrote it. */
    if (segment && segment->stamp != listed.stamp)
        segment_verify(segment);
    return segment;
}

Snapshot *manifest_open(Str folder, Str bytes, const Snapshot *previous, bool *lost)
{
    Snapshot *snapshot = snapshot_new_after(previous);
    ByteReader reader = reader_of(bytes);
    ManifestHeader header = {0};
    read_item(&reader, &header, sizeof header);
    reader_text(&reader);
    *lost = false;
    ManifestPart listed;
    while (reader_has_more(&reader) && read_item(&reader, &listed, sizeof listed)) {
        Str hidden = reader_text(&reader);
        Part part = {.segment = open_segment(folder, listed, previous)};
        if (part.segment && !segment_is_damaged(part.segment) &&
            (hidden.len == 0 || hidden.len == part_hidden_bytes(&part)))
            snapshot_add_part(snapshot, part.segment,
                              hidden.len ? (const uint8_t *)hidden.ptr : NULL);
        else
            *lost = true;
        segment_release(part.segment);
    }
    *lost = *lost || reader.failed;
    snapshot->complete = header.complete && !*lost;
    snapshot->ctags = header.ctags;
    return snapshot;
}

static void encode(Buffer *out, ManifestIds ids, const Snapshot *snapshot)
{
    ManifestHeader header = {MANIFEST_MAGIC,     0,   FORMAT_VERSION,
                             snapshot->complete, ids, snapshot->ctags};
    buffer_add(out, (Str){(const char *)&header, sizeof header});
    bytes_put_text(out, snapshot->root);
    vec_each (Part, part, &snapshot->parts) {
        ManifestPart listed = {part->segment->id, part->segment->stamp};
        buffer_add(out, (Str){(const char *)&listed, sizeof listed});
        bytes_put_text(
            out, (Str){(const char *)part->hidden, part->hidden ? part_hidden_bytes(part) : 0});
    }
    header.checksum = checksum_of(bytes_of(out));
    memcpy(out->items, &header, sizeof header);
}

bool manifest_write(Str folder, ManifestIds ids, const Snapshot *snapshot)
{
    Arena arena = {0};
    Buffer bytes = {0};
    encode(&bytes, ids, snapshot);
    const char *draft = path_join(&arena, folder, STR(MANIFEST_DRAFT_NAME)).ptr;
    int file =
        open(draft, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, S_IRUSR | S_IWUSR);
    bool written = file >= 0 && file_io_write(file, bytes_of(&bytes), 0) && fsync(file) == 0 &&
                   rename(draft, path_join(&arena, folder, STR(MANIFEST_NAME)).ptr) == 0;
    int cause = errno;
    if (file >= 0)
        close(file);
    if (!written)
        unlink(draft);
    vec_free(&bytes);
    arena_free(&arena);
    errno = cause;
    return written;
}
