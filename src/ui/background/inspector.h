/* Works out, ahead of the reader and off the paint path, what the name under the cursor means and
 * what each name in sight links to. One job at a time uses its resolver, which lasts as long as the
 * index and the files stay the same. */
#ifndef WEND_UI_BACKGROUND_INSPECTOR_H
#define WEND_UI_BACKGROUND_INSPECTOR_H

#include "ui/background/jobs.h"
#include "ui/documents/view.h"

typedef struct Inspection Inspection;

/* A position, and how many of its name's meanings are wanted. */
typedef struct {
    TextDocument *document;
    uint32_t offset;
    size_t meanings;
    unsigned epoch;
    uint32_t
        sign_offset; /* of the cursor, if it is on a sign that may come before the word; or 0 */
} InspectedWord;

/* Start zeroed, with `jobs`. */
typedef struct {
    Jobs *jobs;
    InspectedWord word; /* of `insight`; its document is retained, or NULL */
    Insight insight;
    bool is_insight_new; /* for anyone to clear */

    /* The rest is inspector.c's. */
    Arena insight_arena;
    unsigned epoch; /* rises when all that is known may have changed */
    uint64_t generation;
    Snapshot *snapshot;
    Resolver *resolver;
    unsigned resolver_epoch;
    const Version *resolver_version;
    Inspection *inspection; /* running, like the next; or NULL */
    BackgroundJob *unused_job;
} Inspector;

/* What the browser wants to know, most urgent first. Any view may be NULL. */
typedef struct {
    const View *cursor;
    size_t meanings;
    const View *waiting; /* the cursor for which a key awaits one of the next two */
    bool wants_stops;
    bool wants_namesakes; /* the links of every word in the file that reads like the cursor's */
    const View *in_sight[2];
} InspectorNeeds;

/* Starts the next piece of work, if there is any and none is running. */
void inspector_update(Inspector *inspector, const InspectorNeeds *needs,
                      const IndexProgress *progress);

/* A file has changed. What is known stays on the screen until it has been worked out again. */
void inspector_forget(Inspector *inspector);

/* What is known about the word at the view's cursor, if it is up to date; else NULL. */
const Insight *inspector_insight(const Inspector *inspector, const View *view, size_t meanings);

bool inspector_knows_namesakes(const Inspector *inspector, const View *view);

/* May these two words of a document mean one entity? False while that is unknown. */
bool inspector_is_same_entity(const TextDocument *document, DocumentWord first,
                              DocumentWord second);

/* After jobs_stop(). */
void inspector_free(Inspector *inspector);

#endif
