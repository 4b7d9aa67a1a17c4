/* How a commit changes a snapshot: which segment it adds, and which files it hides. For store/
 * alone. */
#ifndef WEND_STORE_EDIT_H
#define WEND_STORE_EDIT_H

#include "store/parts.h"

/* Changes `next`, a private copy of the newest snapshot. `fresh` is the segment that was written
 * for the commit, or NULL. False leaves the store as it was. */
typedef bool Edit(Snapshot *next, const void *context, Segment *fresh);

/* Its context is a StoreChange. */
Edit edit_apply_change;

/* Its context is the Parts that were merged. It puts `fresh` in their place, and hides in it what
 * they have hidden since. False if another process has merged one of them. */
Edit edit_apply_merge;

/* Its context is the CtagsMark of store_note_ctags(). */
Edit edit_apply_ctags;

/* Its context is a Loan. It links the segments' files, and so needs the commit lock. */
Edit edit_apply_loan;

/* See store_borrow(). */
typedef struct {
    const Snapshot *lent;
    const FileIds *hidden;
    Str from_folder;
    Str to_folder; /* empty if the store is in memory alone */
} Loan;

#endif
