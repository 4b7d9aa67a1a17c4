/* From ranked names to the rows of their definitions. Tags give the rows, so that a long list costs
 * little; the resolver is asked only about names that a macro may define. */
#ifndef WEND_QUERY_FINDERS_LISTING_H
#define WEND_QUERY_FINDERS_LISTING_H

#include "query/core/run.h"
#include "query/finders/ranking.h"

/* For the `kinds` of a NameVisitor. */
#define KIND_BIT(kind) (UINT32_C(1) << (kind))
#define KINDS_DEFINED (KIND_BIT(KIND_MACRO_ARGUMENT) - 1)

/* Emits the definitions of each name in turn, or its declarations where it has none, until the
 * query has the `best` rows that it wants. `scope` is empty, or fuzzy letters that theirs holds,
 * and with `is_whole` also its last part. */
void listing_emit(Run *run, const Ranking *names, Str scope, bool is_whole);

#endif
