/* The requests that wend answers. One table finds their handlers and advertises them. */
#ifndef WEND_LSP_METHODS_H
#define WEND_LSP_METHODS_H

#include "lsp/request.h"

/* NULL if there is none. */
const Method *methods_find(Str name);

/* Writes the protocol's ServerCapabilities. */
void methods_put_capabilities(JsonWriter *out, const char *key, const Client *client);

/* Works out the response to a request, on the caller's thread, for client_send(). */
JsonWriter *methods_answer(Request *request);

#endif
