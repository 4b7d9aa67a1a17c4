/* Making rows from what the resolver finds. Their text lasts as long as the resolver's. */
#ifndef WEND_QUERY_CORE_ROW_H
#define WEND_QUERY_CORE_ROW_H

#include "query/core/query.h"

/* Remembers where the last row's function stands, which its neighbours share. Start zeroed, and
 * zero it again when the resolver is trimmed. */
typedef struct {
    const Source *source;
    uint32_t offset;
    Target place;
} RowMaker;

/* A sure row for a site. */
Row row_of_site(RowMaker *maker, const Site *site);

/* A sure row for the byte at `offset`, with no name. */
Row row_at_offset(Str path, LineCursor *lines, size_t offset);

/* Gives a row its entity's evidence, and its kind and scope where the row lacks them. */
void row_set_entity(Row *row, const Entity *entity);

/* Orders rows by path, line and column, for qsort(). */
int row_compare(const void *first, const void *second);

#endif
