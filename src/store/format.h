/* The layout of a segment, which wend-index(5) describes. Numbers are in the host's byte order. */
#ifndef WEND_STORE_FORMAT_H
#define WEND_STORE_FORMAT_H

#include "base/str.h"

/* Raise it whenever the layout changes, or what is recorded about a file. */
enum { FORMAT_VERSION = 9 };

#define SEGMENT_MAGIC "wendseg"

enum {
    HEADER_BYTES = 4096,
    PAGE_BYTES = 512, /* what one checksum covers: a lookup reads a whole page for a few bytes */
    KEY_MAX_BYTES = 1000,
    BLOCKS_PER_SIGNPOST = 128,
    LANGUAGES_MAX = 120,
    LANGUAGE_NAME_BYTES = 32,
};

typedef enum {
    TABLE_WORDS,       /* from a word's hash to the files that hold it */
    TABLE_NAMES,       /* from a name to its tags */
    TABLE_MACRO_NAMES, /* likewise for FILE_ONLY_MACROS files, which a picker wants last */
    TABLE_PIECES,      /* likewise for the text that macros paste, which is asked for in bulk */
    TABLE_COUNT
} TableId;

typedef struct {
    uint64_t offset;
    uint64_t bytes;
} SegmentExtent;

typedef struct {
    char magic[8];
    uint64_t checksum; /* of the rest of the header */
    uint32_t version;
    uint32_t file_count;
    SegmentExtent records; /* a FileRecord for each file */
    SegmentExtent paths;
    SegmentExtent fences[TABLE_COUNT]; /* a Fence for each block, and one for the end of the last */
    SegmentExtent signposts[TABLE_COUNT]; /* the `key_start` of the first of every so many fences */
    SegmentExtent checksums;              /* 32 bits for each page before them */
    char languages[LANGUAGES_MAX][LANGUAGE_NAME_BYTES]; /* the first is empty, for none */
} SegmentHeader;

_Static_assert(sizeof(SegmentHeader) <= HEADER_BYTES, "the header fits");

typedef struct {
    uint64_t stamp;
    uint64_t details_offset;
    uint32_t details_bytes;
    uint32_t path_offset; /* within the paths; a NUL follows each */
    uint32_t size_bytes;
    uint32_t definitions;
    uint32_t path_bytes;
    uint16_t language;
    uint16_t flags;
} FileRecord;

typedef struct {
    uint64_t key_start; /* key_start() of the block's first key */
    uint64_t offset;
} Fence;

/* The first eight bytes of a key, padded with zeros, as a number that sorts as they do. */
static inline uint64_t key_start(Str key)
{
    unsigned char bytes[8] = {0};
    if (key.len >= sizeof bytes)
        memcpy(bytes, key.ptr, sizeof bytes);
    else if (key.len > 0)
        memcpy(bytes, key.ptr, key.len);
    return (uint64_t)bytes[0] << 56 | (uint64_t)bytes[1] << 48 | (uint64_t)bytes[2] << 40 |
           (uint64_t)bytes[3] << 32 | (uint64_t)bytes[4] << 24 | (uint64_t)bytes[5] << 16 |
           (uint64_t)bytes[6] << 8 | bytes[7];
}

static inline uint64_t header_checksum(const SegmentHeader *header)
{
    size_t start = offsetof(SegmentHeader, version);
    return str_hash((Str){(const char *)header + start, sizeof *header - start}, 0);
}

static inline uint32_t page_checksum(const char *page)
{
    return (uint32_t)str_hash((Str){page, PAGE_BYTES}, 0);
}

#endif
