#include "store/draft.h"

#include "base/file_io.h"
#include "base/memory.h"
#include "store/bytes.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

enum { BLOCK_BYTES = 512, WRITE_BYTES = 512 * 1024 };

struct Draft {
    int file;
    int failure; /* the first error number */
    uint64_t written_bytes;
    Buffer pending; /* what follows those */
    VEC(uint32_t) checksums;
    SegmentHeader header;
    const Language *languages[LANGUAGES_MAX];
    VEC(FileRecord) records;
    Buffer paths;
    VEC(Fence) fences; /* of the current table */
    VEC(uint64_t) signposts[TABLE_COUNT];
    size_t last_key_bytes;
    char last_key[KEY_MAX_BYTES];
};

static uint64_t position(const Draft *draft)
{
    return draft->written_bytes + draft->pending.len;
}

static void write_at(Draft *draft, uint64_t offset, const void *bytes, size_t count)
{
    if (!draft->failure && !file_io_write(draft->file, (Str){bytes, count}, offset))
        draft->failure = errno;
}

static void write_whole_pages(Draft *draft)
{
    Buffer *pending = &draft->pending;
    size_t whole = pending->len - pending->len % PAGE_BYTES;
    for (size_t at = 0; at < whole; at += PAGE_BYTES)
        vec_push(&draft->checksums, page_checksum(pending->items + at));
    write_at(draft, draft->written_bytes, pending->items, whole);
    draft->written_bytes += whole;
    pending->len -= whole;
    memmove(pending->items, pending->items + whole, pending->len);
}

static SegmentExtent append(Draft *draft, const void *bytes, size_t count)
{
    SegmentExtent extent = {position(draft), count};
    buffer_add(&draft->pending, (Str){bytes, count});
    if (draft->pending.len >= WRITE_BYTES)
        write_whole_pages(draft);
    return extent;
}

static void append_zeros(Draft *draft, size_t count)
{
    static const char zeros[HEADER_BYTES];
    append(draft, zeros, count);
}

Draft *draft_new(int file)
{
    Draft *draft = memory_new(1, sizeof *draft);
    draft->file = file;
    append_zeros(draft, HEADER_BYTES);
    return draft;
}

static uint16_t language_number(Draft *draft, const Language *language)
{
    for (uint16_t number = 1; language && number < LANGUAGES_MAX; number++) {
        if (!draft->languages[number]) {
            draft->languages[number] = language;
            (void)snprintf(draft->header.languages[number], LANGUAGE_NAME_BYTES, "%s",
                           language->name);
        }
        if (draft->languages[number] == language)
            return number;
    }
    return 0;
}

void draft_add_file(Draft *draft, const FileInfo *info, Str details)
{
    FileRecord record = {
        .stamp = info->stamp,
        .details_offset = append(draft, details.ptr, details.len).offset,
        .details_bytes = (uint32_t)details.len,
        .path_offset = (uint32_t)draft->paths.len,
        .path_bytes = (uint32_t)info->path.len,
        .size_bytes = info->size_bytes < UINT32_MAX ? (uint32_t)info->size_bytes : UINT32_MAX,
        .definitions = info->definitions,
        .language = language_number(draft, info->language),
        .flags = (uint16_t)info->flags,
    };
    vec_push(&draft->records, record);
    buffer_add(&draft->paths, info->path);
    vec_push(&draft->paths, '\0');
}

void draft_add_entry(Draft *draft, Str key, Str value)
{
    /* A large value gets a block to itself, so that finding its neighbours does not check it. */
    if (draft->fences.len == 0 ||
        position(draft) + value.len - vec_last(&draft->fences).offset > BLOCK_BYTES) {
        vec_push(&draft->fences, (Fence){key_start(key), position(draft)});
        draft->last_key_bytes = 0;
    }
    size_t most = key.len < draft->last_key_bytes ? key.len : draft->last_key_bytes;
    size_t shared = 0;
    while (shared + sizeof(uint64_t) <= most &&
           memcmp(key.ptr + shared, draft->last_key + shared, sizeof(uint64_t)) == 0)
        shared += sizeof(uint64_t);
    while (shared < most && key.ptr[shared] == draft->last_key[shared])
        shared++;
    memcpy(draft->last_key, key.ptr, key.len);
    draft->last_key_bytes = key.len;
    bytes_put_number(&draft->pending, (uint32_t)shared);
    bytes_put_text(&draft->pending, str_slice(key, shared, key.len));
    bytes_put_number(&draft->pending, (uint32_t)value.len);
    append(draft, value.ptr, value.len);
}

void draft_end_table(Draft *draft, TableId table)
{
    for (size_t block = 0; block < draft->fences.len; block += BLOCKS_PER_SIGNPOST)
        vec_push(&draft->signposts[table], draft->fences.items[block].key_start);
    vec_push(&draft->fences, (Fence){UINT64_MAX, position(draft)});
    append_zeros(draft, sizeof(Fence) - position(draft) % sizeof(Fence));
    draft->header.fences[table] =
        append(draft, draft->fences.items, draft->fences.len * sizeof(Fence));
    draft->fences.len = 0;
}

bool draft_finish(Draft *draft, Error *error)
{
    SegmentHeader *header = &draft->header;
    for (TableId table = 0; table < TABLE_COUNT; table++)
        header->signposts[table] = append(draft, draft->signposts[table].items,
                                          draft->signposts[table].len * sizeof(uint64_t));
    header->records = append(draft, draft->records.items, draft->records.len * sizeof(FileRecord));
    header->paths = append(draft, draft->paths.items, draft->paths.len);
    append_zeros(draft, PAGE_BYTES - position(draft) % PAGE_BYTES);
    write_whole_pages(draft);
    header->checksums = (SegmentExtent){position(draft), draft->checksums.len * sizeof(uint32_t)};
    write_at(draft, position(draft), draft->checksums.items, (size_t)header->checksums.bytes);

    memcpy(header->magic, SEGMENT_MAGIC, sizeof header->magic);
    header->version = FORMAT_VERSION;
    header->file_count = (uint32_t)draft->records.len;
    header->checksum = header_checksum(header);
    write_at(draft, 0, header, sizeof *header);
    if (!draft->failure && fsync(draft->file) != 0)
        draft->failure = errno;
    int failure = draft->failure;
    draft_abandon(draft);
    return !failure || error_set(error, "%s", strerror(failure));
}

void draft_abandon(Draft *draft)
{
    vec_free(&draft->pending);
    vec_free(&draft->checksums);
    vec_free(&draft->records);
    vec_free(&draft->paths);
    vec_free(&draft->fences);
    for (TableId table = 0; table < TABLE_COUNT; table++)
        vec_free(&draft->signposts[table]);
    free(draft);
}
