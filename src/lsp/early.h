/* Answering before the first index has ended: what a request needs is indexed ahead of the rest. */
#ifndef WEND_LSP_EARLY_H
#define WEND_LSP_EARLY_H

#include "lsp/request.h"

/* Returns with the request's seat at an index that has what its method needs. A failure is left for
 * the first index, which reports it. */
void early_prepare(Request *request);

#endif
