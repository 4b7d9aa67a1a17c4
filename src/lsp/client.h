/* The editor at the other end: what it can do, and the way to it. Any thread may send. */
#ifndef WEND_LSP_CLIENT_H
#define WEND_LSP_CLIENT_H

#include "lsp/columns.h"
#include "lsp/wire.h"

#include <pthread.h>

typedef struct {
    pthread_mutex_t sending;
    int output;

    /* These are set before any other thread starts. */
    ColumnUnits units;
    bool reads_markdown;
    bool nests_symbols;
    bool shows_progress;
    bool watches_files;
    bool refreshes_tokens;
} Client;

/* The protocol's MessageType. */
typedef enum { SEVERITY_ERROR = 1, SEVERITY_WARNING = 2 } Severity;

void client_read_capabilities(Client *client, const Json *capabilities);

/* Each of these begins a message. The caller writes its one value, and passes it to client_send().
 * A notification has no `id`, and the id of a request is a word that no other pending one has. */
JsonWriter *client_begin_result(const Json *id);
JsonWriter *client_begin_call(const char *method, const char *id);

/* A whole answer, for client_send(). `id` is NULL if the request's is not known. */
JsonWriter *client_write_fault(const Json *id, FaultCode code, const Error *error);

/* Ends the message, and frees it. What a client that has gone cannot take is dropped. */
void client_send(Client *client, JsonWriter *out);

/* Shows the user a line. */
void client_tell(Client *client, Severity severity, Str text);

/* For a file that the client has open it counts the very bytes that it sent. */
static inline ColumnUnits client_buffer_units(const Client *client)
{
    return client->units == UNITS_UTF8 ? UNITS_BYTES : client->units;
}

#endif
