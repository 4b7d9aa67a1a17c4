/* The files that a resolver has read and parsed, and from a declaration to its file and text. */
#ifndef WEND_RESOLVE_STATE_FILES_H
#define WEND_RESOLVE_STATE_FILES_H

#include "resolve/state/memo.h"

/* A place in a file's text. A macro's body has no `position`: every #define of its file counts. */
typedef struct {
    File *file;
    const char *position;
} TextPlace;

static inline File *file_of_source(Source *source)
{
    return (File *)source;
}

/* The file in which a declaration, or the macro use that makes it, stands. */
static inline File *file_of(const Decl *decl)
{
    return decl->unit->owner;
}

/* For resolver_trim(), resolver_move() and resolver_free(). */
void files_trim(Resolver *resolver);
void files_move(Resolver *resolver, const Snapshot *next);
void files_free(Resolver *resolver);

/* The file at `path`, read at most once between trims. NULL on failure. */
File *file_open(Resolver *resolver, Str path, Error *error);

/* See resolver_open_text(). */
File *file_of_text(Resolver *resolver, Str path, Str text);

/* NULL if it cannot be read. */
File *file_by_id(Viewpoint *view, FileId id);

/* The parsed file in whose text `position` lies, or NULL. */
File *file_holding(Resolver *resolver, const char *position);

/* NULL for a language other than C, C++ and assembly. */
Unit *file_unit(File *file);

/* NULL for either reason. */
Unit *file_unit_by_id(Viewpoint *view, FileId id);

/* The unit that owns the expansions of macros used in `file`. */
Unit *file_expansions(Viewpoint *view, File *file, bool is_cxx);

static inline uint32_t file_offset(const File *file, const char *position)
{
    return (uint32_t)(position - file->source.text.ptr);
}

/* Did a macro's expansion give it? */
static inline bool file_is_expanded(const Decl *decl)
{
    return decl->unit != file_of(decl)->unit;
}

/* The text that stands for a declaration's name in file_of(decl). */
Str file_spelling(const Decl *decl);

/* A set of files, as a bit for each, in the scratch arena. */
static inline uint8_t *file_bits_new(Viewpoint *view)
{
    return arena_alloc(view->scratch, snapshot_file_limit(view->snapshot) / 8 + 1);
}

static inline bool file_bits_have(const uint8_t *bits, FileId id)
{
    return bits[id / 8] & (1U << id % 8);
}

/* Returns whether it is new. */
static inline bool file_bits_add(uint8_t *bits, FileId id)
{
    bool is_new = !file_bits_have(bits, id);
    bits[id / 8] |= 1U << id % 8;
    return is_new;
}

#endif
