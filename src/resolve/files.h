/* The resolver's state, and the files that it has read.
 *
 * A File and its Unit refer to no other file, so any of them can be dropped at a trim. Whatever
 * joins two files lies in the scratch arena and ends at the next trim. */
#ifndef WEND_RESOLVE_FILES_H
#define WEND_RESOLVE_FILES_H

#include "resolve/evidence.h"
#include "resolve/resolve.h"
#include "resolve/tagged.h"
#include "syntax/c_parser/unit.h"
#include "tree/compile_commands.h"

typedef struct {
    Source source; /* first, so that a Source is its File */
    uint64_t path_hash;
    Buffer text;
    Arena arena;
    Unit *unit;         /* see file_unit() */
    Map notes;          /* small numbers worked out about its macros */
    uint64_t last_used; /* in trims */
    bool consulted;     /* a lookup led here, so another is likely to */
} File;

typedef VEC(File *) Files;

struct Resolver {
    const Snapshot *snapshot;
    const Settings *settings;
    const Cancel *cancel;
    Tagged *tagged;
    CompileCommands commands;

    Map by_path;
    Files files;
    Files fresh; /* read since the last trim */
    size_t kept_bytes;
    uint64_t trims;

    Arena lasting; /* what is worked out from the index alone */
    Map known;     /* and where to find it: see resolver_key() */

    Arena scratch;
    Map memo;
    VEC(Unit *) expansions;

    File *viewer;         /* the file whose includes say what is visible, or NULL */
    const File *stand_in; /* a viewer that is asked in place of a header that it includes */
    struct Reach *reach;  /* what a viewer sees: the last one worked out */
    int depth;            /* see resolver_enter() */
    long fuel;
    Error limit_passed;
};

/* What an entry of `known` or `memo` holds. */
typedef enum {
    NOTE_NAME,
    NOTE_SUFFIX,
    NOTE_INCLUDED,
    NOTE_FOLDER,
    NOTE_ARCHITECTURE,
    NOTE_INCLUDERS,
    NOTE_USER,
    NOTE_ESTIMATE,
    NOTE_DISPLAY,
    NOTE_REACH,
    NOTE_HOST,
    NOTE_EXPANSIONS,
    NOTE_MACROS,
    NOTE_SUBSTITUTION,
    NOTE_MADE,
    NOTE_OWNER,
    NOTE_PATH,
    NOTE_OPENED,
    NOTE_BASES,
    NOTE_COMPLETE,
    NOTE_GLOBAL,
    NOTE_ANY_MEMBER,
    NOTE_TYPE,
    NOTE_BINDINGS,
    NOTE_EXPRESSION,
    NOTE_KEY,
    NOTE_USED,
    NOTE_FOLLOWING,
    NOTE_SPECIALISATIONS,
    NOTE_CHOICE,
    NOTE_EXPORTED,
} Note;

static inline uint64_t resolver_key(Note note, uint64_t subject, const void *context)
{
    return map_key(map_key(subject, note), (uintptr_t)context);
}

/* Starts a question asked from `viewer`, with a fresh allowance of work. */
void resolver_begin(Resolver *resolver, File *viewer);

/* Guards a step that can recur: false once a cycle or a hostile file has used up the question's
 * depth or allowance. If it is true, resolver_leave() follows. */
bool resolver_enter(Resolver *resolver);
void resolver_leave(Resolver *resolver);

/* Remembers `value` until the next trim, unless a guard may have cut it short. */
void resolver_remember(Resolver *resolver, uint64_t key, void *value);

/* Appends to a vector whose items lie in the scratch arena. */
#define scratch_push(resolver, vec, ...)                                           \
    do {                                                                           \
        if ((vec)->len == (vec)->capacity)                                         \
            (vec)->items = resolver_grow(resolver, (vec)->items, &(vec)->capacity, \
                                         sizeof(__typeof__(*(vec)->items)));       \
        (vec)->items[(vec)->len] = (__VA_ARGS__);                                  \
        (vec)->len++;                                                              \
    } while (0)

void *resolver_grow(Resolver *resolver, const void *items, size_t *capacity, size_t item_size)
    __attribute__((returns_nonnull));

static inline File *file_of_source(Source *source)
{
    return (File *)source;
}

/* The file in which a declaration, or the macro use that makes it, stands. */
static inline File *file_of(const Decl *decl)
{
    return decl->unit->owner;
}

/* For resolver_trim() and resolver_free(). */
void files_trim(Resolver *resolver);
void files_free(Resolver *resolver);

/* NULL if it cannot be read. */
File *file_by_id(Resolver *resolver, FileId id);

/* NULL for a language other than C, C++ and assembly. */
Unit *file_unit(File *file);

/* NULL for either reason. */
Unit *file_unit_by_id(Resolver *resolver, FileId id);

/* The unit that owns the expansions of macros used in `file`. */
Unit *file_expansions(Resolver *resolver, File *file, bool is_cxx);

static inline uint32_t file_offset(const File *file, const char *position)
{
    return (uint32_t)(position - file->source.text.ptr);
}

#endif
