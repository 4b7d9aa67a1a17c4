/* One request while it is answered: what it is about, its queries, and the places in its result. */
#ifndef WEND_LSP_REQUEST_H
#define WEND_LSP_REQUEST_H

#include "lsp/watch.h"
#include "lsp/workspace.h"
#include "query/core/kept.h"

enum {
    REQUEST_ROWS_MAX = 100 * 1000,
    /* How long one waits for a check of the tree: see watch_await_check(). */
    PATIENCE_BRIEF_MS = 15,
    PATIENCE_LONG_MS = 2000,
};

typedef struct Request Request;

/* Writes one value to the request's `out`. False, with its `error` set, on failure. */
typedef bool RequestHandler(Request *request);

/* What the parameters name. */
typedef enum { ABOUT_TREE, ABOUT_FILE, ABOUT_POSITION, ABOUT_ITEM } About;

/* What must be indexed for an answer, while the first index is under way. */
typedef enum {
    NEEDS_NOTHING,
    NEEDS_HEADERS,    /* all that its file includes */
    NEEDS_DEFINITION, /* and a definition of its name */
    NEEDS_USES,       /* and every file that holds its name */
} Needs;

typedef enum { PACE_QUICK, PACE_SWEEP /* it may read the whole tree */ } Pace;

typedef struct {
    const char *name;
    RequestHandler *handler;
    About about;
    Needs needs;
    Pace pace;
    const char *capability; /* that advertises it; NULL if another method's does */
} Method;

/* How the client knows the file that a place was last written in, and how far the columns of that
 * line have been counted: a minified file has thousands of places on one line. */
typedef struct {
    Buffer path;
    Buffer uri;
    ColumnUnits units;
    uint32_t mark_units; /* of a byte-order mark that the client has in its text */
    uint32_t line;
    size_t counted_bytes;
    uint32_t counted_units;
} PlaceWriter;

struct Request {
    const Method *method;
    Message message;
    OpenFiles *files;
    Client *client;
    Workspace *workspace;
    Watch *watch;
    Cancel cancel;

    Seat seat;
    Target target; /* a file, or a position in one */
    PlaceWriter places;
    JsonWriter *out;
    FaultCode fault;
    Error error;
};

/* Fails it for a parameter that is missing, or of the wrong type. */
bool request_refuse(Request *request, const char *parameter);

/* Turns its seat to the newest index. False if it was there already. */
bool request_refresh(Request *request);

/* Sets `target` from its parameters. That stays TARGET_NONE for a place that no file has. */
bool request_read_target(Request *request);

/* The file of a place, and its `offset` there. It lasts until the next query. NULL on failure. */
Source *request_open(Request *request, Target place, uint32_t *offset);

/* Does the target stand in a comment or a string, or on a keyword? */
bool request_is_at_mention(Request *request);

/* Does the user's setting keep a row or a meaning that is only so sure? */
static inline bool request_keeps(const Request *request, bool sure)
{
    return sure || request->workspace->settings->serves_possible;
}

/* Runs a query, without the rows that the setting leaves out and those past REQUEST_ROWS_MAX. Of a
 * sweep that may have been cut short, the user is told. */
bool request_run(Request *request, const Query *query, RowSink *sink, void *context);

/* The same, and appends the rows. */
bool request_collect(Request *request, const Query *query, KeptRows *rows);

/* If any of these few rows is in a file that has changed unnoticed, indexes that and returns true:
 * the query is then worth running again. */
bool request_mend(Request *request, const KeptRows *rows);

/* The client's column for a byte of a line. */
uint32_t request_column(Request *request, Str path, Line line);

void request_put_uri(Request *request, const char *key, Str path);

/* The range between two offsets of a file. */
void request_put_extent(Request *request, const char *key, Source *source, uint32_t start,
                        uint32_t end);

/* The range of a row's name; and for the second, its file's URI with that. */
void request_put_range(Request *request, const char *key, const Row *row);
void request_put_location(Request *request, const char *key, const Row *row);

#endif
