#include "store/table.h"

enum { SHORT_COPY_BYTES = 32 };

static size_t block_count(const Segment *segment, TableId table)
{
    size_t fences = (size_t)(segment->header->fences[table].bytes / sizeof(Fence));
    return fences > 0 ? fences - 1 : 0;
}

static Fence fence_at(Segment *segment, TableId table, size_t block)
{
    Fence fence = {0};
    segment_item(segment, segment->header->fences[table], block, &fence, sizeof fence);
    return fence;
}

static ByteReader read_block(Segment *segment, TableId table, size_t block)
{
    uint64_t start = fence_at(segment, table, block).offset;
    uint64_t end = fence_at(segment, table, block + 1).offset;
    return reader_of(segment_bytes(segment, start, end - start));
}

static Str first_key(Segment *segment, TableId table, size_t block)
{
    ByteReader reader = read_block(segment, table, block);
    reader_number(&reader);
    return reader_text(&reader);
}

/* How many signposts come before `start`? With `or_at`, those that equal it count too. */
static size_t signposts_before(Segment *segment, TableId table, uint64_t start, bool or_at)
{
    size_t low = 0;
    size_t high = (block_count(segment, table) + BLOCKS_PER_SIGNPOST - 1) / BLOCKS_PER_SIGNPOST;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        uint64_t found = 0;
        segment_item(segment, segment->header->signposts[table], middle, &found, sizeof found);
        if (found < start || (or_at && found == start))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* How many blocks begin with a key that is not after `key`? */
static size_t blocks_up_to(Segment *segment, TableId table, Str key)
{
    uint64_t wanted = key_start(key);
    size_t passed = signposts_before(segment, table, wanted, false);
    size_t low = passed ? (passed - 1) * BLOCKS_PER_SIGNPOST : 0;
    size_t high = signposts_before(segment, table, wanted, true) * BLOCKS_PER_SIGNPOST;
    if (high > block_count(segment, table))
        high = block_count(segment, table);
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        uint64_t found = fence_at(segment, table, middle).key_start;
        if (found != wanted ? found < wanted
                            : str_compare(first_key(segment, table, middle), key) <= 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Str table_find(Segment *segment, TableId table, Str key)
{
    size_t blocks = blocks_up_to(segment, table, key);
    if (blocks == 0)
        return STR("");
    ByteReader reader = read_block(segment, table, blocks - 1);
    /* Keys are not put together: one that shares more with the key before it than that did with
     * `key` is still too early, and one that shares less is too late. */
    for (size_t matched = 0; reader_has_more(&reader);) {
        size_t shared = reader_number(&reader);
        Str rest = reader_text(&reader);
        Str value = reader_text(&reader);
        if (shared < matched)
            break;
        if (shared > matched)
            continue;
        size_t same = 0;
        while (same < rest.len && matched < key.len && rest.ptr[same] == key.ptr[matched]) {
            same++;
            matched++;
        }
        if (same == rest.len && matched == key.len && !reader.failed)
            return value;
    }
    if (reader.failed)
        segment_mark_damaged(segment);
    return STR("");
}

void table_cursor_start(TableCursor *cursor, Segment *segment, TableId table, Str prefix,
                        unsigned part, unsigned parts)
{
    *cursor = (TableCursor){.segment = segment, .table = table};
    size_t first = 0;
    size_t end = block_count(segment, table);
    if (prefix.len > KEY_MAX_BYTES)
        return;
    if (prefix.len > 0) {
        char last[KEY_MAX_BYTES];
        memset(last, UINT8_MAX, sizeof last);
        memcpy(last, prefix.ptr, prefix.len);
        end = blocks_up_to(segment, table, (Str){last, sizeof last});
        first = blocks_up_to(segment, table, prefix);
        first -= first > 0;
    }
    uint64_t blocks = end > first ? end - first : 0;
    cursor->next_block = first + (size_t)(blocks * part / parts);
    cursor->end_block = first + (size_t)(blocks * (part + 1) / parts);
}

bool table_cursor_next(TableCursor *cursor)
{
    while (!reader_has_more(&cursor->reader)) {
        if (cursor->next_block >= cursor->end_block || segment_is_damaged(cursor->segment))
            return false;
        cursor->reader = read_block(cursor->segment, cursor->table, cursor->next_block++);
    }
    ByteReader reader = cursor->reader;
    size_t shared = reader_number(&reader);
    Str rest = reader_text(&reader);
    cursor->value = reader_text(&reader);
    cursor->reader = reader;
    if (reader.failed || shared > cursor->key_bytes || rest.len > KEY_MAX_BYTES - shared) {
        segment_mark_damaged(cursor->segment);
        return false;
    }
    /* A copy of fixed size is a few instructions, and most keys differ in only their last bytes. */
    if (rest.len > 0 && rest.len <= SHORT_COPY_BYTES && reader.end - rest.ptr >= SHORT_COPY_BYTES &&
        shared <= KEY_MAX_BYTES - SHORT_COPY_BYTES)
        memcpy(cursor->key + shared, rest.ptr, SHORT_COPY_BYTES);
    else
        memcpy(cursor->key + shared, rest.ptr, rest.len);
    cursor->key_bytes = shared + rest.len;
    return true;
}
