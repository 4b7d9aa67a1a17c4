/* The places where a name stands in a given way, for the relations that the index does not hold. */
#ifndef WEND_RESOLVE_RELATIONS_SCAN_H
#define WEND_RESOLVE_RELATIONS_SCAN_H

#include "resolve/state/files.h"

/* A file that is visited stays in memory until the trim, so two filters come first. Those may
 * be called on any thread. */
typedef struct {
    /* Judges by the text around the name, from `start` to `end`, so that few files are parsed. */
    bool (*text_passes)(Str text, size_t start, size_t end);
    /* Judges by the file's own declarations, so that few are kept. The spot has no file_of(). */
    bool (*spot_passes)(Spot spot);
    /* `view` is that of the spot's file. */
    void (*visit)(void *context, Viewpoint *view, Spot spot);
    void *context;
} Scan;

/* Visits the occurrences in C and C++ code, outside macros' bodies, that pass the filters. `only`
 * is the one file to look in, or FILE_NONE for all. */
void scan_name_in(Viewpoint *view, Str name, FileId only, const Scan *scan);

#endif
