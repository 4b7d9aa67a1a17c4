/* What the files of this folder share.
 *
 *     tagged.c      the front end: from places to entities
 *     files.c       the files that have been read, with their scopes
 *     meanings.c    what a name may mean, at a position or by itself
 *     sites.c       what stands at a position, and the places of bindings and tags
 *     lookup.c      what the source settles: where a name is looked for, by its use
 *     search.c      looking in one region, module or package
 *     members.c     looking in a type
 *     hierarchy.c   bases, derived types and overrides
 *     candidates.c  what only the name suggests
 *     steps.c       the bounds on a lookup, and what it remembers
 *
 * The rest have headers of their own. A lookup and the inference of infer.h call each other: a
 * member needs its receiver's type, and that type needs what the receiver's names mean. */
#ifndef WEND_RESOLVE_LANGUAGES_INTERNAL_H
#define WEND_RESOLVE_LANGUAGES_INTERNAL_H

#include "resolve/languages/tagged.h"
#include "resolve/state/files.h"
#include "syntax/dialects/terms.h"

#include <limits.h>

/* Of the steps within each other from one name. A call in a chain of calls takes about eight. */
enum { TAGGED_DEPTH_MAX = 600 };

typedef struct Inferred Inferred; /* see types.h */
typedef struct Substitution Substitution;

/* One definition or declaration in such a file. A name can have thousands, so a place costs no
 * reading of its file until tagged_place_site() is asked. */
typedef struct {
    EntityKey key;
    Str name;
    Kind kind;
    Str kind_name;
    Str scope;
    Str path;
    uint32_t line;
    uint32_t offset; /* in bytes; 0 if only the line is known */
    bool is_declaration;
    bool is_local;     /* no other file can refer to it */
    uint8_t unindexed; /* as an Entity's */
    bool sure;
    uint64_t evidence;
} TaggedPlace;

typedef VEC(TaggedPlace) TaggedPlaces;

/* A file with its scopes. It may outlast its source, so it has a copy of the text. */
typedef struct {
    Source *source; /* set again by tagged_document() after each trim */
    uint64_t path_hash;
    size_t last_used; /* as `trims` counts */
    size_t bytes;
    Arena arena;
    Str text;
    Scopes scopes;
    Tags tags; /* only where the language has no dialect */
} TaggedFile;

/* What a name leads to: a binding, a whole file, or something that the tree has no file for. */
typedef struct Referent {
    TaggedFile *document;
    const NameBinding *binding;      /* of something foreign, the import that names it, if any */
    const Inferred *foreign;         /* a package, or what lies outside the tree */
    const Substitution *given;       /* for the type parameters around a member */
    const struct Referent *assigned; /* the same member, where the receiver's class assigns it */
    uint64_t evidence;
    bool is_doubtful; /* a namesake that is not listed may be meant instead */
} Referent;

typedef VEC(Referent) Referents;

typedef struct {
    const Referent *items;
    size_t len;
} Meanings;

static inline bool referents_are_twins(const Referent *a, const Referent *b)
{
    return a->document == b->document && a->binding && b->binding &&
           a->binding->first == b->binding->first;
}

typedef struct {
    const StoredTag *items;
    size_t len;
} NamedTags;

struct Tagged {
    Resolver *resolver;
    const Snapshot *snapshot;
    const Settings *settings;

    Arena arena; /* lasts until the next trim */
    size_t trims;

    Map documents; /* the latest outlast trims */
    size_t document_bytes;
    VEC(TaggedFile *) opened;

    size_t steps; /* taken for the name being looked up */
    unsigned depth;
    unsigned cut;                             /* the least depth that a cycle has led back to */
    Map known;                                /* see tagged_recall() */
    uint64_t following[TAGGED_DEPTH_MAX + 1]; /* by depth: the import being followed there */
};

/* Documents, and the meanings that point into them, last until the next trim. */
TaggedFile *tagged_document(Tagged *tagged, Source *source);

/* NULL if the file cannot be read. */
TaggedFile *tagged_open(Tagged *tagged, Str path);

/* Does a type in the file have a base of that name? It reads the file, and keeps nothing. */
bool tagged_file_has_base(Tagged *tagged, FileId file, Str name);

static inline bool document_has(const TaggedFile *document, unsigned dialect_flag)
{
    return document->scopes.dialect->flags & dialect_flag;
}

/* `document` may be NULL, which binds nothing. */
static inline NamedBindings document_named(const TaggedFile *document, Str name)
{
    return document ? scopes_named(&document->scopes, name) : (NamedBindings){0};
}

/* What the name at `offset` binds, with its body; the empty binding 0 if it binds nothing. */
Referent tagged_defined_at(Tagged *tagged, Source *source, uint32_t offset);

/* Can a file in the one language use a name that the other defines? */
static inline bool languages_mix(const Language *a, const Language *b)
{
    return a == b || (a && b && a->dialect && a->dialect == b->dialect);
}

static inline bool kind_is_member(Kind kind)
{
    return kind == KIND_METHOD || kind == KIND_MEMBER || kind == KIND_ENUMERATOR;
}

static inline bool binding_is_type(const NameBinding *binding)
{
    return (binding->kind >= KIND_STRUCT && binding->kind <= KIND_ENUM) ||
           binding->kind == KIND_TYPEDEF || (binding->flags & BINDING_GENERIC);
}

TaggedPlace tagged_binding_place(Tagged *tagged, TaggedFile *document, const NameBinding *binding);
TaggedPlace tagged_tag_place(Tagged *tagged, const StoredTag *stored);

/* What the source shows the lexeme at `at` to mean; nothing if it does not. */
Meanings tagged_look_up(Tagged *tagged, TaggedFile *document, uint32_t at);

/* Likewise, within another lookup. */
Meanings tagged_meanings_at(Tagged *tagged, TaggedFile *document, uint32_t at);

/* Fills an empty `out` with the member that a shorthand names too. A last one that is doubtful and
 * has no document says that it may be any. */
void tagged_look_up_shorthand(Tagged *tagged, TaggedFile *document, uint32_t at, Referents *out);

/* Appends its places, best first: those that the source shows, or else candidates. */
void tagged_places_at(Tagged *tagged, TaggedFile *document, uint32_t at, TaggedPlaces *out);

/* Gives a lookup a fresh allowance of steps. */
void tagged_begin(Tagged *tagged);

/* One level of a lookup, where cycles end. `import` stands for what is followed, or is 0. Each
 * success is paired with tagged_leave(), which returns its `result`. */
bool tagged_enter(Tagged *tagged, uint64_t import);

static inline bool tagged_leave(Tagged *tagged, bool result)
{
    tagged->depth--;
    return result;
}

/* What a key of the next two is for. The kind of a term is added to the last. */
enum { KNOWN_MEANINGS, KNOWN_TYPE, KNOWN_ANCESTORS, KNOWN_TERMS };

/* Gives what has been worked out under `key`, or NULL within a cycle or past a limit. If it returns
 * false instead, the caller works it out and passes it to tagged_remember(), which returns it. */
bool tagged_recall(Tagged *tagged, uint64_t key, const void **value);
const void *tagged_remember(Tagged *tagged, uint64_t key, const void *value);

/* The tags of that name outside C, C++ and assembly; and the clues of symbols.h. */
NamedTags tagged_tags(Tagged *tagged, Str name);
NamedTags tagged_clues(Tagged *tagged, Str name);

/* Does the tree have a trait or an interface of that name? */
bool tagged_names_trait(Tagged *tagged, Str name);

/* Appends every method that has the name and the language of `method`. */
void tagged_namesakes(Tagged *tagged, const Referent *method, Referents *out);

/* Appends every symbol of that name, in no order. A `scope` spares it reading unlikely files. */
void tagged_symbols(Tagged *tagged, Str scope, Str name, TaggedPlaces *out);

/* Appends the symbols that the name at `at` might mean, best first. */
void tagged_candidates(Tagged *tagged, TaggedFile *document, uint32_t at, TaggedPlaces *out);

/* Likewise, but the members alone, whatever the use. */
void tagged_member_candidates(Tagged *tagged, TaggedFile *document, uint32_t at, TaggedPlaces *out);

/* Orders the places from index `first` on, as seen from the file at `path`, which may be empty. */
void tagged_rank(Tagged *tagged, Str path, TaggedPlaces *places, size_t first);

/* A viewpoint for memos and ranking, which sees from no file. */
static inline Viewpoint *tagged_view(const Tagged *tagged)
{
    return viewpoint_begin(tagged->resolver, NULL);
}

/* The rest answer the questions of the front end. Those with `out` append places, best first; the
 * places of one entity share a key. */
Site tagged_site(Resolver *resolver, Source *source, uint32_t offset);
Str tagged_enclosing(Resolver *resolver, Source *source, uint32_t offset);
Sites tagged_outline(Resolver *resolver, Source *source);
Sites tagged_calls(Resolver *resolver, const Site *definition);
void tagged_at(Tagged *tagged, Source *source, uint32_t offset, TaggedPlaces *out);
bool tagged_is_outside(Tagged *tagged, Source *source, uint32_t offset);
void tagged_named(Tagged *tagged, Str scope, Str name, TaggedPlaces *out);
void tagged_bases(Tagged *tagged, const Site *definition, TaggedPlaces *out);
void tagged_derived(Tagged *tagged, const Site *definition, TaggedPlaces *out);
void tagged_overriders(Tagged *tagged, const Site *definition, TaggedPlaces *out);
void tagged_overridden(Tagged *tagged, const Site *definition, TaggedPlaces *out);
bool tagged_may_override_outside(Tagged *tagged, const Site *definition);

/* Its `source` is NULL if the file cannot be read. */
Site tagged_place_site(Tagged *tagged, const TaggedPlace *place);

#endif
