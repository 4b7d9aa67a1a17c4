/* The tree as the client sees it: the index with the open files laid over it, and resolvers that
 * last from one request to the next. Any thread may call. */
#ifndef WEND_LSP_WORKSPACE_H
#define WEND_LSP_WORKSPACE_H

#include "index/indexer.h"
#include "index/text_tags.h"
#include "lsp/buffers.h"
#include "query/core/query.h"

/* A resolver, and the snapshot that it keeps alive. Zeroed, it has neither. */
typedef struct {
    Resolver *resolver;
    Snapshot *snapshot;
} Seat;

typedef struct {
    Indexer *indexer;
    const Settings *settings;
    Arena arena;
    Str root;
    Str spelled_folder; /* a folder as the client names it, perhaps through links */
    Str real_folder;

    pthread_mutex_t laying; /* guards the next four */
    TextTags *tags;
    Snapshot *base;
    OpenFiles *files;
    Snapshot *laid; /* of those two */

    pthread_mutex_t seating; /* guards the next */
    VEC(Seat) free_seats;
} Workspace;

/* `folder` is the client's root, or empty. The first two must outlive the workspace. */
Workspace *workspace_new(Indexer *indexer, const Settings *settings, Str folder);
void workspace_free(Workspace *workspace);

/* The path in a snapshot of the file at `uri`, which need not exist. Empty if it is no file's. */
Str workspace_path(const Workspace *workspace, Arena *arena, Str uri);

/* Appends the URI of a path in a snapshot. */
void workspace_add_uri(const Workspace *workspace, Str path, Buffer *out);

/* The seat that was last given back, for the files that it has read; or a zeroed one. */
Seat workspace_take_seat(Workspace *workspace);

/* Turns a seat to the newest index with `files` over it. False if it was there already. */
bool workspace_turn_seat(Workspace *workspace, Seat *seat, OpenFiles *files);

/* Keeps a seat for later, if there is room. */
void workspace_give_seat(Workspace *workspace, Seat seat);
void workspace_free_seat(Seat seat);

#endif
