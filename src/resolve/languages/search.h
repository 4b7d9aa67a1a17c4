/* Looking for a name in a given place: a region, a type with its bases, a module or a package.
 * lookup.c decides which places to try. Each function appends what it finds, and returns
 * whether it found anything. */
#ifndef WEND_RESOLVE_LANGUAGES_SEARCH_H
#define WEND_RESOLVE_LANGUAGES_SEARCH_H

#include "resolve/languages/types.h"

/* A name being looked for, and where it stands. */
typedef struct {
    Tagged *tagged;
    Str name;
    TaggedFile *document;
    uint32_t at; /* 0 if it stands nowhere: anything fits */
    Referents *out;
} TaggedSearch;

/* The binding if it fits the use; for an import, what that leads to. */
bool tagged_take(const TaggedSearch *search, TaggedFile *document, const NameBinding *binding);

/* The bindings that stand directly in `region`; its imports too, if none hides them. */
bool tagged_find_in_region(const TaggedSearch *search, TaggedFile *document, uint32_t region);

/* The top-level symbols of the folder that best fits a package's path. */
bool tagged_find_in_folder(const TaggedSearch *search, Str package);

/* In the modules that are imported whole: those in view at the lexeme `at`, or if that is 0, those
 * that `region` itself imports. */
bool tagged_find_in_wildcards(const TaggedSearch *search, TaggedFile *document, uint32_t region,
                              uint32_t at);

/* In anything that has members. `type` may be NULL. */
bool tagged_find_member(const TaggedSearch *search, const Inferred *type);

bool tagged_find_in_module(const TaggedSearch *search, const Inferred *module);
bool tagged_find_in_foreign(const TaggedSearch *search, const Inferred *owner);

/* Says that the name means something outside the tree: see Inferred. */
bool tagged_take_foreign(const TaggedSearch *search, const Inferred *owner,
                         const Inferred *receiver);

bool tagged_follow_import(const TaggedSearch *search, TaggedFile *document,
                          const NameBinding *import);

/* The type, module or package whose members may follow the lexeme `at`. */
const Inferred *tagged_holder_at(Tagged *tagged, TaggedFile *document, uint32_t at);

/* Adds evidence to the meanings from index `first` on, and returns whether there are any. */
bool tagged_add_evidence(Referents *out, size_t first, uint64_t evidence);

#endif
