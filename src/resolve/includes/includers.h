/* From a file back to the lines that include it. */
#ifndef WEND_RESOLVE_INCLUDES_INCLUDERS_H
#define WEND_RESOLVE_INCLUDES_INCLUDERS_H

#include "resolve/state/files.h"

/* An #include line. */
typedef struct {
    FileId file;
    uint32_t line;
    bool nested;
} Inclusion;

typedef VEC(Inclusion) Inclusions;

/* The lines that include `id`, in path and line order. They last until the next trim. */
const Inclusions *includers_of(Viewpoint *view, FileId id);

/* The translation unit that is likeliest to include `header`, at any depth. If there is none, the
 * outermost header that does, or `header` itself. */
FileId includers_likeliest_user(Viewpoint *view, FileId header);

#endif
