/* The verdicts on a file's definitions, in a form small enough to hold millions: a verdict becomes
 * a row only when its file is read again. */
#ifndef WEND_QUERY_UNUSED_VERDICTS_H
#define WEND_QUERY_UNUSED_VERDICTS_H

#include "query/core/run.h"
#include "query/unused/reason.h"

typedef struct {
    uint32_t offset;
    uint16_t length; /* of what is spelled there */
    uint8_t reason;  /* a UseReason */
    /* Its row, but for the place, the text and a name that is spelled in full. Neighbours share
     * one. NULL once it is known to be used. */
    const Row *details;
} UnusedVerdict;

typedef VEC(UnusedVerdict) UnusedVerdicts;

typedef struct {
    Str path;
    uint64_t stamp; /* of the text that the offsets are in */
    UnusedVerdicts verdicts;
} FileVerdicts;

/* A file's possible rows while they wait for the sure ones, in about three bytes each. */
typedef struct {
    Str path;
    uint64_t stamp;
    Str packed; /* for each: the distance from the last, and its length with a bit for new details
                 */
    const Row **details;
} PossibleRows;

/* The `details` for `row`: `previous`, which may be NULL, if that fits, or else a copy in `arena`.
 */
const Row *verdicts_details(const Row *row, const Row *previous, Arena *arena);

/* The name of the definition, whose file has `text`. */
Str verdicts_name(const UnusedVerdict *verdict, Str text);

/* Delivers the file's sure rows. Returns its possible ones, with all their parts in `arena`. */
PossibleRows verdicts_emit_sure(Run *run, const FileVerdicts *file, Arena *arena);

/* Delivers what verdicts_emit_sure() has returned. */
void verdicts_emit_possible(Run *run, const PossibleRows *rows);

#endif
