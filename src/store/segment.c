#include "store/segment.h"

#include "base/clock.h"
#include "base/map.h"
#include "base/memory.h"
#include "syntax/table/languages.h"

#include <sys/mman.h>

enum { VERIFY_PAGES_AT_ONCE = 16 * 1024 * 1024 / PAGE_BYTES };

static bool header_is_sound(const SegmentHeader *header, uint64_t file_bytes)
{
    SegmentExtent checksums = header->checksums;
    bool fences_fit = true;
    for (TableId table = 0; table < TABLE_COUNT; table++)
        fences_fit = fences_fit && header->fences[table].bytes <= file_bytes;
    return memcmp(header->magic, SEGMENT_MAGIC, sizeof header->magic) == 0 &&
           header->checksum == header_checksum(header) && header->version == FORMAT_VERSION &&
           checksums.offset <= file_bytes && checksums.offset % PAGE_BYTES == 0 &&
           checksums.bytes == file_bytes - checksums.offset &&
           checksums.bytes == checksums.offset / PAGE_BYTES * sizeof(uint32_t) && fences_fit &&
           header->records.bytes <= file_bytes &&
           header->records.bytes == (uint64_t)header->file_count * sizeof(FileRecord);
}

/* Without the ctime, which changes when a revision's index links to the file. */
static uint64_t segment_stamp(const struct stat *status)
{
    return map_key(map_key((uint64_t)status->st_size, status->st_ino),
                   (uint64_t)clock_modified_ns(status));
}

Segment *segment_open(int file, uint64_t id)
{
    struct stat status;
    if (fstat(file, &status) != 0 || status.st_size < HEADER_BYTES)
        return NULL;
    size_t size = (size_t)status.st_size;
    void *mapped = mmap(NULL, size, PROT_READ, MAP_SHARED, file, 0);
    if (mapped == MAP_FAILED)
        return NULL;
    const SegmentHeader *header = mapped;
    if (!header_is_sound(header, size)) {
        munmap(mapped, size);
        return NULL;
    }
    Segment *segment = memory_new(1, sizeof *segment);
    segment->id = id;
    segment->stamp = segment_stamp(&status);
    segment->bytes = (Str){mapped, size};
    segment->checked_stamp = segment->stamp;
    segment->header = memory_resize(NULL, 1, sizeof *header);
    *segment->header = *header;
    segment->checked_pages = memory_new(size / PAGE_BYTES / 8 + 1, sizeof *segment->checked_pages);
    for (size_t i = 1; i < LANGUAGES_MAX && header->languages[i][0]; i++) {
        const char *name = header->languages[i];
        segment->languages[i] = language_named((Str){name, strnlen(name, LANGUAGE_NAME_BYTES)});
    }
    return segment_retain(segment);
}

Segment *segment_retain(Segment *segment)
{
    atomic_fetch_add(&segment->references, 1);
    return segment;
}

void segment_release(Segment *segment)
{
    if (!segment || atomic_fetch_sub(&segment->references, 1) > 1)
        return;
    munmap((void *)segment->bytes.ptr, segment->bytes.len);
    free(segment->checked_pages);
    free(segment->header);
    free(segment);
}

bool segment_check_pages(Segment *segment, size_t first_page, size_t last_page)
{
    const char *checksums = segment->bytes.ptr + segment->header->checksums.offset;
    for (size_t page = first_page; page <= last_page; page++) {
        if (segment_has_checked(segment, page))
            continue;
        uint32_t expected;
        memcpy(&expected, checksums + page * sizeof expected, sizeof expected);
        if (page_checksum(segment->bytes.ptr + page * PAGE_BYTES) != expected) {
            segment_mark_damaged(segment);
            return false;
        }
        atomic_fetch_or_explicit(&segment->checked_pages[page / 8], (unsigned char)(1U << page % 8),
                                 memory_order_relaxed);
    }
    return true;
}

bool segment_verify(Segment *segment)
{
    size_t pages = (size_t)(segment->header->checksums.offset / PAGE_BYTES);
    for (size_t page = HEADER_BYTES / PAGE_BYTES;
         page < pages && segment_check_pages(segment, page, page); page++)
        if (page % VERIFY_PAGES_AT_ONCE == 0)
            segment_shed_pages(segment);
    return !segment_is_damaged(segment);
}

void segment_notice_change(Segment *segment, const struct stat *status)
{
    if (atomic_load(&segment->checked_stamp) == segment_stamp(status))
        return;
    for (size_t i = 0; i <= segment->bytes.len / PAGE_BYTES / 8; i++)
        atomic_store_explicit(&segment->checked_pages[i], 0, memory_order_relaxed);
    if ((uint64_t)status->st_size == segment->bytes.len) {
        segment_verify(segment);
    } else {
        /* Reading past the end of a mapped file is fatal, so zeros take its place. */
        (void)mmap((void *)segment->bytes.ptr, segment->bytes.len, PROT_READ,
                   MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0);
        segment_mark_damaged(segment);
    }
    atomic_store(&segment->checked_stamp, segment_stamp(status));
}

void segment_shed_pages(Segment *segment)
{
#if defined(MADV_DONTNEED) && !defined(WEND_PORTABLE)
    madvise((void *)segment->bytes.ptr, segment->bytes.len, MADV_DONTNEED);
#else
    posix_madvise((void *)segment->bytes.ptr, segment->bytes.len, POSIX_MADV_DONTNEED);
#endif
}

FileRecord segment_record(Segment *segment, uint32_t file)
{
    FileRecord record = {.flags = FILE_SKIPPED};
    segment_item(segment, segment->header->records, file, &record, sizeof record);
    return record;
}

FileInfo segment_file_info(Segment *segment, const FileRecord *record)
{
    Str path = segment_bytes(segment, segment->header->paths.offset + record->path_offset,
                             (uint64_t)record->path_bytes + 1);
    if (path.len == 0 || path.ptr[path.len - 1] != '\0' || record->language >= LANGUAGES_MAX) {
        segment_mark_damaged(segment);
        return (FileInfo){.path = STR(""), .flags = FILE_SKIPPED};
    }
    return (FileInfo){
        .path = {path.ptr, record->path_bytes},
        .language = segment->languages[record->language],
        .size_bytes = record->size_bytes,
        .flags = record->flags,
        .stamp = record->stamp,
        .definitions = record->definitions,
    };
}

Str segment_details(Segment *segment, const FileRecord *record)
{
    return segment_bytes(segment, record->details_offset, record->details_bytes);
}
