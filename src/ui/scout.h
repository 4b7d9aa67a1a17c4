/* Works out, ahead of the reader and off the paint path, what the name under the cursor means and
 * what each name in sight links to. One job at a time uses its resolver, which lasts as long as the
 * index and the files stay the same. */
#ifndef WEND_UI_SCOUT_H
#define WEND_UI_SCOUT_H

#include "ui/jobs.h"
#include "ui/view.h"

typedef struct Survey Survey;

/* A position, and how many of its name's meanings are wanted. */
typedef struct {
    Document *document;
    uint32_t offset;
    size_t meanings;
    unsigned epoch;
} Spot;

/* Start zeroed, with `jobs`. */
typedef struct {
    Jobs *jobs;
    Spot spot; /* of `insight`; its document is retained, or NULL */
    Insight insight;
    bool is_insight_new; /* for anyone to clear */

    /* The rest is scout.c's. */
    Arena insight_arena;
    unsigned epoch; /* rises when all that is known may have changed */
    uint64_t generation;
    Snapshot *snapshot;
    Resolver *resolver;
    unsigned resolver_epoch;
    Survey *survey; /* running, like the next; or NULL */
    Job *proof;
} Scout;

/* What the browser wants to know, most urgent first. Any view may be NULL. */
typedef struct {
    const View *cursor;
    size_t meanings;
    const View *errand; /* the cursor for which a key awaits one of the next two */
    bool wants_stops;
    bool wants_namesakes; /* the links of every word in the file that reads like the cursor's */
    const View *in_sight[2];
} Wishes;

/* Starts the next piece of work, if there is any and none is running. */
void scout_update(Scout *scout, const Wishes *wishes, const IndexProgress *progress);

/* A file has changed. What is known stays on the screen until it has been worked out again. */
void scout_forget(Scout *scout);

/* What is known about the word at the view's cursor, if it is up to date; else NULL. */
const Insight *scout_insight(const Scout *scout, const View *view, size_t meanings);

bool scout_knows_namesakes(const Scout *scout, const View *view);

/* May these two words of a document mean one entity? False while that is unknown. */
bool scout_is_same_entity(const Document *document, Word first, Word second);

/* After jobs_stop(). */
void scout_free(Scout *scout);

#endif
