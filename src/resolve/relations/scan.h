/* The places where a name stands in a given way, for the relations that the index does not hold. */
#ifndef WEND_RESOLVE_RELATIONS_SCAN_H
#define WEND_RESOLVE_RELATIONS_SCAN_H

#include "resolve/state/files.h"

/* Judges by the text around the name, from `start` to `end`, so that few files are parsed or kept.
 */
typedef bool ScanFilter(Str text, size_t start, size_t end);

/* `view` is that of the spot's file. */
typedef void ScanVisitor(void *context, Viewpoint *view, Spot spot);

/* Visits the occurrences in C and C++ code, outside macros' bodies, that pass the filter. `only` is
 * the one file to look in, or FILE_NONE for all. */
void scan_name_in(Viewpoint *view, Str name, FileId only, ScanFilter *passes, ScanVisitor *visit,
                  void *context);

#endif
