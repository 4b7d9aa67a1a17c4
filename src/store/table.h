/* Reading a segment's tables. A table maps keys to values, in the order of the keys.
 *
 * Its entries lie in small blocks. Each is the number of bytes that its key shares with the one
 * before, the rest of the key, and the value. A block's first key is whole, so a lookup searches
 * the signposts, then the fences between two of them, and then reads one block. That touches few
 * pages, and in a new process each page costs more than the search does. */
#ifndef WEND_STORE_TABLE_H
#define WEND_STORE_TABLE_H

#include "store/bytes.h"
#include "store/segment.h"

typedef struct {
    Segment *segment;
    TableId table;
    size_t next_block;
    size_t end_block;
    ByteReader reader;
    Str value;
    size_t key_bytes;
    char key[KEY_MAX_BYTES];
} TableCursor;

/* The value stored under `key`, or no bytes. */
Str table_find(Segment *segment, TableId table, Str key);

/* Starts before share number `part`, of `parts`, of the blocks that may hold keys that begin with
 * `prefix`. A few other keys come at both ends. */
void table_cursor_start(TableCursor *cursor, Segment *segment, TableId table, Str prefix,
                        unsigned part, unsigned parts);

/* Moves to the next entry. False at the end, and at damage. */
bool table_cursor_next(TableCursor *cursor);

static inline Str table_cursor_key(const TableCursor *cursor)
{
    return (Str){cursor->key, cursor->key_bytes};
}

#endif
