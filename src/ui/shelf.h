/* The documents of the files that were shown last. */
#ifndef WEND_UI_SHELF_H
#define WEND_UI_SHELF_H

#include "ui/document.h"
#include "ui/jobs.h"

/* Start zeroed, with `jobs`. */
typedef struct {
    Jobs *jobs;
    VEC(Document *) documents; /* the one used last comes last */
    bool saw_change; /* a file on the shelf turned out to have changed; for anyone to clear */
} Shelf;

/* The file as it is on disk now, or NULL. It lasts until the next call, unless it is retained.
 * A large one gets its spans later. */
Document *shelf_open(Shelf *shelf, Str path, Error *error);

void shelf_free(Shelf *shelf);

#endif
