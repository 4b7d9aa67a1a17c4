/* A resolver's memory, and the viewpoint from which a name is looked up.
 *
 * A File and its Unit refer to no other file, so any of them can be dropped at a trim. Whatever
 * joins two files lies in the scratch arena and ends at the next trim. */
#ifndef WEND_RESOLVE_STATE_RESOLVER_H
#define WEND_RESOLVE_STATE_RESOLVER_H

#include "base/buffer.h"
#include "base/map.h"
#include "base/pool.h"
#include "config/settings.h"
#include "resolve/state/evidence.h"
#include "resolve/state/results.h"
#include "syntax/c_parser/unit.h"
#include "tree/compile_commands.h"
#include "tree/configuration.h"

typedef struct {
    Source source; /* first, so that a Source is its File */
    uint64_t path_hash;
    Buffer text;
    Arena arena;
    Unit *unit;         /* see file_unit() */
    Map parameter_uses; /* of its macros: see bodies_argument_use() */
    uint64_t last_used; /* in trims */
    bool consulted;     /* a lookup led here, so another is likely to */
} File;

typedef VEC(File *) Files;

/* The files that have been read: see files.h. */
typedef struct {
    Map by_path;
    Files kept;
    Files fresh; /* read since the last trim */
    size_t kept_bytes;
    uint64_t trims;
    VEC(Unit *) expansions;
} FileCache;

/* How much work is left for the question at hand, and which limits were met: see limits.h. */
typedef struct {
    int depth;
    long fuel;
    uint64_t ticks; /* how often any limit has been met */
    uint64_t met_at[sizeof(LimitSet) * 8];
    LimitSet unreported;
    FileId file; /* where a macro last expanded too far, or which could not be read */
    uint32_t line;
} Budget;

struct Resolver {
    const Snapshot *snapshot;
    const Settings *settings;
    const Configuration *configuration; /* as the settings had it at the start; may be NULL */
    const Cancel *cancel;
    struct Tagged *tagged;     /* the state of languages/ */
    CompileCommands *commands; /* NULL until includes/compile_commands.c needs it */
    FileCache files;
    Budget budget;
    Arena lasting; /* what is worked out from the index alone */
    Map lasting_memos;
    Arena graph_arena; /* the include graphs, which outlast an edit: see includes/graph.h */
    Map graphs;
    Arena scratch;
    Map scratch_memos;
    Map viewpoints;
};

/* The resolver as it sees the tree from one file. `size_t` in a header is looked up among what
 * that header includes, or among what a file that uses the header does: the viewpoint says which.
 * Its fields never change, so a lookup from elsewhere asks for another. It lasts until the trim. */
typedef struct {
    Resolver *resolver;
    const Snapshot *snapshot;
    const Settings *settings;
    Arena *scratch;
    File *file;       /* NULL for a question by name, which sees no file more than another */
    bool is_borrowed; /* `file` is asked in place of a header that it includes */
    struct Visibility *visibility; /* worked out on first use: see visibility.h */
} Viewpoint;

/* The same resolver, seeing from `file`, within the question at hand. */
Viewpoint *viewpoint_from(Viewpoint *view, File *file);
Viewpoint *viewpoint_borrowed(Viewpoint *view, File *file);

/* Starts a question, with a fresh allowance of work. `file` may be NULL. */
Viewpoint *viewpoint_begin(Resolver *resolver, File *file);

/* The path of its file, or empty. */
static inline Str viewpoint_path(const Viewpoint *view)
{
    return view->file ? view->file->source.path : (Str){0};
}

/* Appends to a vector whose items lie in the scratch arena. */
#define scratch_push(view, vec, ...)                                          \
    do {                                                                      \
        if ((vec)->len == (vec)->capacity)                                    \
            (vec)->items = scratch_grow(view, (vec)->items, &(vec)->capacity, \
                                        sizeof(__typeof__(*(vec)->items)));   \
        (vec)->items[(vec)->len] = (__VA_ARGS__);                             \
        (vec)->len++;                                                         \
    } while (0)

/* Moves the text into the scratch arena, and frees the buffer. */
static inline Str scratch_take_text(Viewpoint *view, Buffer *text)
{
    Str kept = arena_str(view->scratch, buffer_str(text));
    vec_free(text);
    return kept;
}

void *scratch_grow(Viewpoint *view, const void *items, size_t *capacity, size_t item_size)
    __attribute__((returns_nonnull));

#endif
