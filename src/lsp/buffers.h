/* The files that the client has open. An edit makes a new list, so a request sees the texts as they
 * were when it came, whatever is typed while it runs. */
#ifndef WEND_LSP_BUFFERS_H
#define WEND_LSP_BUFFERS_H

#include "lsp/columns.h"
#include "lsp/json.h"
#include "store/unsaved.h"

#include <stdatomic.h>

typedef struct {
    atomic_uint references;
    Arena arena;
    Str uri;     /* as the client spells it */
    Str path;    /* as in a snapshot */
    Buffer text; /* as the client has it */
    bool is_edited;

    /* These three are workspace.c's, under its lock. */
    Unsaved *stand_in;
    bool has_entry;
    uint64_t disk_stamp; /* of the file when it was seen to hold this text; or 0 */
} OpenFile;

typedef struct {
    atomic_uint references;
    VEC(OpenFile *) list;
} OpenFiles;

OpenFiles *buffers_new(void);
OpenFiles *buffers_retain(OpenFiles *files);
void buffers_release(OpenFiles *files);

/* NULL if there is none. */
const OpenFile *buffers_at_uri(const OpenFiles *files, Str uri);
const OpenFile *buffers_at_path(const OpenFiles *files, Str path);

/* Each of the rest releases `*files`, and puts a new list there. */

void buffers_open(OpenFiles **files, Str uri, Str path, Str text);
void buffers_close(OpenFiles **files, Str uri);

/* Applies the protocol's `contentChanges` to an open file. If they make no sense, its text is no
 * longer known, so it is closed. */
bool buffers_edit(OpenFiles **files, const OpenFile *file, const Json *changes, ColumnUnits units,
                  Error *error);

#endif
