/* One immutable file of the index, mapped into memory. Any thread may read it.
 *
 * Each page is checked against its checksum when it is first used. What fails a check, or points
 * outside the file, reads as nothing and marks the segment damaged. */
#ifndef WEND_STORE_SEGMENT_H
#define WEND_STORE_SEGMENT_H

#include "store/format.h"
#include "store/snapshot.h"

#include <stdatomic.h>
#include <sys/stat.h>

typedef struct {
    uint64_t id;     /* its file is named after this */
    uint64_t stamp;  /* file_stamp() of that file */
    uint64_t series; /* StoreChange.series, in the process that wrote it */
    Str bytes;
    SegmentHeader *header;               /* a copy, which no change to the file can spoil */
    atomic_uint_least64_t checked_stamp; /* that of the file when `checked_pages` was begun */
    const Language *languages[LANGUAGES_MAX];
    atomic_uchar *checked_pages; /* a bit for each */
    atomic_bool damaged;
    atomic_uint references;
} Segment;

/* Maps the open `file`, which the caller may then close. NULL if its header is not sound. */
Segment *segment_open(int file, uint64_t id);

Segment *segment_retain(Segment *segment);
void segment_release(Segment *segment);

/* For segment_bytes(). */
bool segment_check_pages(Segment *segment, size_t first_page, size_t last_page);

static inline void segment_mark_damaged(Segment *segment)
{
    atomic_store(&segment->damaged, true);
}

static inline bool segment_is_damaged(const Segment *segment)
{
    return atomic_load(&segment->damaged);
}

static inline bool segment_has_checked(const Segment *segment, size_t page)
{
    return atomic_load_explicit(&segment->checked_pages[page / 8], memory_order_relaxed) >>
               page % 8 &
           1;
}

/* That part of the file; or no bytes, if it is damaged. */
static inline Str segment_bytes(Segment *segment, uint64_t offset, uint64_t count)
{
    uint64_t limit = segment->header->checksums.offset;
    if (offset > limit || count > limit - offset) {
        segment_mark_damaged(segment);
        return STR("");
    }
    if (count == 0)
        return STR("");
    size_t first = (size_t)(offset / PAGE_BYTES);
    size_t last = (size_t)((offset + count - 1) / PAGE_BYTES);
    bool known = first == last && segment_has_checked(segment, first);
    if (!known && !segment_check_pages(segment, first, last))
        return STR("");
    return (Str){segment->bytes.ptr + offset, (size_t)count};
}

/* Copies item `number` of an array, or leaves `item` as it was if that is damaged. */
static inline void segment_item(Segment *segment, SegmentExtent array, size_t number, void *item,
                                size_t item_bytes)
{
    Str bytes = segment_bytes(segment, array.offset + (uint64_t)number * item_bytes, item_bytes);
    if (bytes.len == item_bytes)
        memcpy(item, bytes.ptr, item_bytes);
}

/* Checks every page now. */
bool segment_verify(Segment *segment);

/* Given the present state of its file, checks every page again if something has touched it. */
void segment_notice_change(Segment *segment, const struct stat *status);

/* Lets go of the pages that have been read, so that a pass over the whole takes little memory. */
void segment_shed_pages(Segment *segment);

FileRecord segment_record(Segment *segment, uint32_t file);
FileInfo segment_file_info(Segment *segment, const FileRecord *record);

/* For coding_read_details(). */
Str segment_details(Segment *segment, const FileRecord *record);

#endif
