/* Rows that own their text, for those who must keep them. Zeroed, there are none. */
#ifndef WEND_QUERY_CORE_KEPT_H
#define WEND_QUERY_CORE_KEPT_H

#include "query/core/query.h"

typedef struct {
    VEC(Row) rows;
    Arena arena;
} KeptRows;

/* Appends a copy. Neighbours share the text that they have in common. */
void kept_add(KeptRows *kept, const Row *row);

size_t kept_bytes(const KeptRows *kept);
void kept_free(KeptRows *kept);

#endif
