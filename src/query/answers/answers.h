/* The function behind each kind of query. Each emits its rows, and returns false on an error. */
#ifndef WEND_QUERY_ANSWERS_ANSWERS_H
#define WEND_QUERY_ANSWERS_ANSWERS_H

#include "query/core/subject.h"
#include "query/search/search.h"

bool answer_definitions(Run *run);
bool answer_outline(Run *run);
bool answer_types(Run *run);
bool answer_members(Run *run);
bool answer_bodies(Run *run);
bool answer_counterparts(Run *run);
bool answer_inactive(Run *run);
bool answer_expansion(Run *run);
bool answer_value(Run *run);
bool answer_references(Run *run);
bool answer_writes(Run *run);
bool answer_callers(Run *run);
bool answer_callees(Run *run);
bool answer_bases(Run *run);
bool answer_derived(Run *run);
bool answer_overrides(Run *run);
bool answer_includers(Run *run);

/* The rest is shared among them. */

/* Adds a row for each of the entity's definitions, or if it has none for its declarations. */
void answer_add_definitions(KeptRows *rows, Resolver *resolver, const Entity *entity, bool sure);

/* Emits those rows for each of the entities. */
void answer_emit_definitions(Run *run, Entities entities, bool sure);

/* If the query asks for indirect calls, emits those that `add` finds for its subject. */
bool answer_emit_indirect(Run *run, void (*add)(Run *run, const Subject *subject, KeptRows *rows));

/* The visitor that makes a row of each occurrence. It takes no context. */
OccurrenceVisitor answer_add_occurrence;

/* Emits the #include lines that lead to a file. */
void answer_emit_includers(Run *run, Str path);

#endif
