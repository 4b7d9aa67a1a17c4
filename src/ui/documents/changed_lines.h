/* The change that a document shows. The other side's lines stand among its own as ghosts, each run
 * above the lines that replace it, so a line's number is no longer its row's. Rows count from 1. */
#ifndef WEND_UI_DOCUMENTS_CHANGED_LINES_H
#define WEND_UI_DOCUMENTS_CHANGED_LINES_H

#include "query/changes/version.h"

/* Zeroed, nothing has changed. */
typedef struct {
    Hunks hunks;
    VEC(uint32_t) ghosts_above; /* for each hunk, those of the earlier ones; then of all */
    Buffer other;
    Strs other_lines;
    bool is_before; /* so the ghosts are what the change adds */
} ChangedLines;

typedef struct {
    uint32_t line;       /* for a ghost, the line below it, which may be past the last */
    uint32_t other_line; /* of a ghost; else 0 */
    bool differs;
} ChangedRow;

/* Takes over all of `file` but its text. */
ChangedLines changed_lines_new(VersionFile *file);
void changed_lines_free(ChangedLines *changes);

uint32_t changed_lines_row_of(const ChangedLines *changes, uint32_t line);
ChangedRow changed_lines_at_row(const ChangedLines *changes, uint32_t row);

/* The row of a line of the other side, if that is a ghost; else 0. */
uint32_t changed_lines_row_of_ghost(const ChangedLines *changes, uint32_t other_line);

/* How many ghosts there are. */
uint32_t changed_lines_ghosts(const ChangedLines *changes);

/* The first row of the nearest hunk that begins below `row`, or with a negative `direction` above
 * it; 0 if there is none. */
uint32_t changed_lines_next_hunk(const ChangedLines *changes, uint32_t row, int direction);

#endif
