/* The documents of the files that were shown last. */
#ifndef WEND_UI_BACKGROUND_DOCUMENT_CACHE_H
#define WEND_UI_BACKGROUND_DOCUMENT_CACHE_H

#include "ui/background/jobs.h"
#include "ui/documents/document.h"

/* Start zeroed, with `jobs`. */
typedef struct {
    Jobs *jobs;
    VEC(TextDocument *) documents; /* the one used last comes last */
    bool saw_change; /* a file in the cache turned out to have changed; for anyone to clear */
    bool has_loaded; /* one that was loading has been replaced; likewise */
} DocumentCache;

/* The file as it is on disk now, or NULL. It lasts until the next call, unless it is retained.
 * A large one gets its spans later. One that needs git is loading at first. */
TextDocument *document_cache_open(DocumentCache *cache, Str path, const Version *version,
                                  Error *error);

void document_cache_free(DocumentCache *cache);

#endif
