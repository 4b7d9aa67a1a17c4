/* Rows that own their text, for those who must keep them. A zeroed batch is empty. */
#ifndef WEND_QUERY_BATCH_H
#define WEND_QUERY_BATCH_H

#include "query/query.h"

typedef struct {
    VEC(Row) rows;
    Arena arena;
} Batch;

/* Appends a copy. Neighbours share the text that they have in common. */
void batch_add(Batch *batch, const Row *row);

size_t batch_bytes(const Batch *batch);
void batch_free(Batch *batch);

#endif
