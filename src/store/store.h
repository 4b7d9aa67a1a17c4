/* One tree's index on disk, shared by any number of threads and processes. Readers take no lock.
 *
 * Writing never fails for want of a disk. When the folder cannot be written, or another process
 * deletes or replaces the index, the store is detached: it keeps what it has, and holds what comes
 * later in memory, for this process alone. */
#ifndef WEND_STORE_STORE_H
#define WEND_STORE_STORE_H

#include "base/pool.h"
#include "store/batch.h"

typedef struct Store Store;

typedef struct {
    uint64_t generation; /* rises with each new snapshot */
    unsigned losses;     /* rises each time that damage takes files out of the index */
    bool detached;
    Error notice; /* why it is detached, or was last found unusable; or empty */
} StoreState;

typedef struct {
    Batch *added; /* or NULL; its files take the place of those with the same paths */
    Strs removed;
    uint64_t series; /* 0, or a number shared by changes that have no path in common */
    bool completes;  /* the index now holds the whole tree */
    CtagsMark ctags; /* that tagged `added`; the index takes it if it has none yet */
} StoreChange;

/* Opens the index of `root` in `folder`, which need not exist and may be empty. One that was made
 * with another `recipe` counts as none, and is replaced at the first commit.
 * `revision` is the commit that it is of, or zeroed for the work tree. */
Store *store_open(Str folder, Str root, uint64_t recipe, const ObjectId *revision);

void store_close(Store *store);

/* The caller releases it. */
Snapshot *store_snapshot(Store *store);

/* The same, after a look for files of the index that something else has changed or cut short. */
Snapshot *store_checked_snapshot(Store *store);

StoreState store_state(Store *store);
SnapshotSummary store_summary(Store *store);

/* Takes up what other processes have committed. */
void store_refresh(Store *store);

/* Applies a change at once and for good, and drops any segment that has been found damaged. False
 * only if there is no room in memory either. */
bool store_commit(Store *store, const StoreChange *change, Error *error);

/* Gives an empty store the entries of `lent`, a snapshot of `lender`, but for the `hidden` ones.
 * The two then share the files of those segments, by hard links. What cannot be linked is left out.
 */
void store_borrow(Store *store, Store *lender, const Snapshot *lent, const FileIds *hidden);

/* Records the ctags that is installed now. If another version made the index, empties that. */
void store_note_ctags(Store *store, CtagsMark ctags);

/* Commits just that, if any segment has been found damaged, and says whether one had. */
bool store_drop_damage(Store *store);

/* Merges segments of up to `largest_bytes`, if there are many or they hold much that is hidden. */
void store_compact(Store *store, uint64_t largest_bytes, unsigned threads, const Cancel *cancel);

/* Deletes what a process that was killed has left in the folder. */
void store_sweep(Store *store);

/* Spares processes from doing the same work: only one at a time has the turn to update. Never
 * waits; false if another has it and is getting on. Only one thread may ask. */
bool store_take_turn(Store *store);
void store_end_turn(Store *store);

/* False while it goes ahead beside a process that seems stalled, or keeps the index in memory. */
bool store_has_turn(Store *store);

#endif
