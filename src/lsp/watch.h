/* Keeps the index in step with the disk, and tells the client how far it is. No timer runs: the
 * tree is checked when a request comes and the last check is old. Any thread may call. */
#ifndef WEND_LSP_WATCH_H
#define WEND_LSP_WATCH_H

#include "index/indexer.h"
#include "lsp/client.h"

/* The id of the request that asks the client for a progress bar. */
#define WATCH_PROGRESS_ID "progress"

typedef struct Watch Watch;

/* The arguments must outlive it. It does nothing until watch_catch_up(). */
Watch *watch_new(Indexer *indexer, const Settings *settings, Client *client);
void watch_free(Watch *watch);

/* For --no-update: an index that is complete is never checked. Call it first. */
void watch_trust_index(Watch *watch);

/* Notes that a file may have changed, come or gone. */
void watch_note_change(Watch *watch, Str path);

/* Indexes the files that were noted, and starts a check of the tree if one is due. */
void watch_catch_up(Watch *watch);

/* Waits for a check that is running, if by the last one it will end within `patience_ms`. */
void watch_await_check(Watch *watch, int patience_ms, const Cancel *cancel);

/* Changes whenever the index does. */
uint64_t watch_generation(Watch *watch);

/* Takes the client's response to WATCH_PROGRESS_ID. */
void watch_take_response(Watch *watch, const Message *response);

#endif
