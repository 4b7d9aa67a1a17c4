/* A private temporary folder for one ctags, which makes a file there for each input. It lies in
 * $TMPDIR, else in /dev/shm, where that is quickest, else in /tmp. */
#ifndef WEND_TAGS_SCRATCH_H
#define WEND_TAGS_SCRATCH_H

#include "base/arena.h"
#include "base/error.h"

typedef struct {
    Str path; /* empty until it is made */
    int lock; /* shows that its owner lives */
} Scratch;

/* Its path is in `arena`. */
bool scratch_create(Scratch *scratch, Arena *arena, Error *error);

/* With the files in it. Does nothing if it was never made. */
void scratch_remove(Scratch *scratch);

/* Removes the folders of any wend that was killed. */
void scratch_sweep(void);

#endif
