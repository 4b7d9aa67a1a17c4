/* The threads that answer requests. They start as they are needed, and sleep between requests. Only
 * a few sweep at once, so the rest are always free for quick requests. For the reading thread. */
#ifndef WEND_LSP_WORKERS_H
#define WEND_LSP_WORKERS_H

#include "lsp/request.h"

typedef struct Workers Workers;

Workers *workers_new(void);

/* Cancels every request, and waits until each has had its response. */
void workers_free(Workers *workers);

/* Has it answered. Takes over its message and its files. */
void workers_add(Workers *workers, const Request *request);

void workers_cancel(Workers *workers, const Json *id);

#endif
