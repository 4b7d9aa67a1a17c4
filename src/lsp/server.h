/* The language server, on standard input and output. It speaks version 3.17 of the protocol.
 *
 * The caller's thread reads the messages and applies the edits, in order. Other threads answer. */
#ifndef WEND_LSP_SERVER_H
#define WEND_LSP_SERVER_H

#include "index/indexer.h"

/* Both must last until server_run() has returned. */
typedef struct {
    Indexer *indexer;
    const Settings *settings;
} ServedTree;

typedef struct {
    /* Opens the tree that the client's root `folder` belongs to. That is empty if it names none. */
    bool (*open)(void *context, Str folder, ServedTree *tree, Error *error);
    void *context;
    bool trusts_index; /* --no-update */
} ServerOptions;

/* Serves until the client says `exit` or goes. True if it had asked for a shutdown first. */
bool server_run(const ServerOptions *options);

#endif
