/* Works out one step of an expansion off the paint path. */
#ifndef WEND_UI_BACKGROUND_EXPANSION_JOB_H
#define WEND_UI_BACKGROUND_EXPANSION_JOB_H

#include "ui/background/jobs.h"
#include "ui/documents/document.h"

typedef struct {
    Target use;
    const Version *version;
    uint32_t step; /* 0 for the whole */
    size_t columns;
} ExpansionRequest;

/* Start zeroed. */
typedef struct {
    uint64_t asked;     /* a hash of the request that the rest is about, or 0 */
    BackgroundJob *job; /* while it runs */
    TextDocument *document;
    Error failure;
} ExpansionSlot;

/* False while the answer is awaited: ask again when a job has ended. Then `*document`, which the
 * caller must release, is the code; or it is NULL, and `failure` says why. */
bool expansion_job_ask(ExpansionSlot *slot, Jobs *jobs, ExpansionRequest request,
                       TextDocument **document, Error *failure);

/* Forgets what was asked. */
void expansion_job_drop(ExpansionSlot *slot);

#endif
