/* From a client's bytes to its messages. Each is a header, an empty line and JSON:
 *
 *     Content-Length: 44
 *
 *     {"jsonrpc":"2.0","id":7,"method":"shutdown"}
 *
 * It takes any bytes, in any pieces. After a fault in a header it looks for the next header. */
#ifndef WEND_LSP_WIRE_H
#define WEND_LSP_WIRE_H

#include "base/buffer.h"
#include "lsp/json.h"

enum { WIRE_HEADER_BYTES_MAX = 4096, WIRE_BODY_MEGABYTES_MAX = 64 };

/* The protocol's error codes. */
typedef enum {
    FAULT_PARSE = -32700,
    FAULT_REQUEST = -32600,
    FAULT_METHOD = -32601,
    FAULT_PARAMS = -32602,
    FAULT_NOT_INITIALIZED = -32002,
    FAULT_CANCELLED = -32800,
    FAULT_FAILED = -32803,
} FaultCode;

typedef enum {
    MESSAGE_FAULTY,
    MESSAGE_REQUEST,
    MESSAGE_NOTIFICATION,
    MESSAGE_RESPONSE
} MessageKind;

typedef struct {
    MessageKind kind;
    Arena arena;    /* holds its values, and is its taker's to free */
    const Json *id; /* a number or a string; or NULL */
    Str method;
    const Json *params; /* or NULL */
    bool is_refusal;    /* a response that reports an error */
    FaultCode fault;    /* what is wrong with a faulty one */
} Message;

/* Start zeroed. */
typedef struct {
    Buffer bytes;
    size_t taken_bytes;
    bool is_lost;
} Wire;

void wire_feed(Wire *wire, Str bytes);

/* Takes the next message, or returns false if more bytes are needed. A faulty one sets `error`. */
bool wire_take(Wire *wire, Message *message, Error *error);

void wire_free(Wire *wire);

#endif
