/* What the files of this folder share.
 *
 *     tagged.c      the front end: from places to entities
 *     files.c       the files that have been read, with their scopes
 *     meanings.c    what a name may mean, at a position or by itself
 *     sites.c       what stands at a position, and the places of bindings and tags
 *     lookup.c      what the source settles: where a name is looked for, by its use
 *     search.c      looking in one region, type, module or package
 *     receivers.c   the type or module that an expression stands for
 *     overloads.c   namesakes that the shape of a use rules out: kinds and overloads
 *     modules.c     from a module's path to its file or folder
 *     hierarchy.c   bases, derived types and overrides
 *     candidates.c  what only the name suggests */
#ifndef WEND_RESOLVE_LANGUAGES_INTERNAL_H
#define WEND_RESOLVE_LANGUAGES_INTERNAL_H

#include "resolve/languages/tagged.h"
#include "resolve/state/files.h"
#include "syntax/dialects/scopes.h"

/* Of imports, types and bases followed from one name. */
enum { TAGGED_DEPTH_MAX = 48 };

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
    bool is_local; /* no other file can refer to it */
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

/* What a name leads to: a binding, a whole file, or a package, which has no file of its own. */
typedef struct {
    TaggedFile *document;       /* NULL only in a package */
    const NameBinding *binding; /* in a package, the import that names it, if any */
    Str package;                /* its path as imports give it, with slashes */
    uint32_t region;            /* that holds its members, once it is known to have some */
    uint64_t evidence;
} Referent;

typedef VEC(Referent) Referents;

typedef struct {
    const StoredTag *items;
    size_t len;
    bool has_c_namesake;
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
    const void *following[TAGGED_DEPTH_MAX + 1]; /* by depth: the import being followed there */
};

/* Documents, and the meanings that point into them, last until the next trim. */
TaggedFile *tagged_document(Tagged *tagged, Source *source);

/* NULL if the file cannot be read. */
TaggedFile *tagged_open(Tagged *tagged, Str path);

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

/* Is it more than a local, an argument or an import? */
static inline bool binding_is_symbol(const NameBinding *binding)
{
    return binding->kind != KIND_LOCAL && binding->kind != KIND_ARGUMENT &&
           (binding->kind != KIND_LABEL || binding->tag) && !(binding->flags & BINDING_IMPORT);
}

TaggedPlace tagged_binding_place(Tagged *tagged, TaggedFile *document, const NameBinding *binding);
TaggedPlace tagged_tag_place(Tagged *tagged, const StoredTag *stored);

/* Appends what the source shows the lexeme at `at` to mean; nothing if it does not. */
void tagged_look_up(Tagged *tagged, TaggedFile *document, uint32_t at, Referents *out);

/* Appends its places, best first: those that the source shows, or else candidates. */
void tagged_places_at(Tagged *tagged, TaggedFile *document, uint32_t at, TaggedPlaces *out);

/* Appends the members of that name that a type has or inherits. */
void tagged_look_up_member(Tagged *tagged, Referent type, Str name, Referents *out);

/* One level of a lookup, where cycles end. `import` is what is being followed, or NULL. Each
 * success is paired with tagged_leave(), which returns its `result`. */
bool tagged_enter(Tagged *tagged, const void *import);

static inline bool tagged_leave(Tagged *tagged, bool result)
{
    tagged->depth--;
    return result;
}

/* tagged_look_up() within another lookup. */
void tagged_meanings_at(Tagged *tagged, TaggedFile *document, uint32_t at, Referents *out);

static inline bool meaning_is_type(const Referent *meaning)
{
    const NameBinding *binding = meaning->binding;
    return binding && (meaning->document->scopes.regions.items[binding->body].kind == REGION_TYPE ||
                       (binding->kind == KIND_TYPEDEF && !binding->type));
}

/* The type, module or package whose members may follow the expression that ends at `at`. */
bool tagged_holder_at(Tagged *tagged, TaggedFile *document, uint32_t at, Referent *holder);

/* The type whose members stand in `region`. */
bool tagged_type_of_region(Tagged *tagged, TaggedFile *document, uint32_t region, Referent *holder);

/* Could the lexeme at `at` mean something of this kind, or this binding? */
bool tagged_kind_fits(const TaggedFile *document, uint32_t at, Kind kind);
bool tagged_binding_fits(const TaggedFile *document, uint32_t at, const NameBinding *binding);

/* Are the parameters' types written alike? Or alike but where `base` has a type parameter? */
bool tagged_same_parameters(const Referent *a, const Referent *b);
bool tagged_may_override(const Referent *method, const Referent *base);

/* Drops the methods from index `inherited` on that one from `first` up to there overrides. */
void tagged_drop_overridden(Referents *methods, size_t first, size_t inherited);

/* Of the methods from index `first` on, keeps only one if the call at `at` fits it exactly. */
void tagged_choose_overload(Tagged *tagged, TaggedFile *document, uint32_t at, Referents *methods,
                            size_t first);

/* The module whose path ends at the lexeme `at`: a file, or else a package. */
Referent tagged_module_at(Tagged *tagged, TaggedFile *document, uint32_t at);

/* The file of the module at `path`, as `from` would import it, or NULL. A path that begins with
 * "./" is relative to the root. */
TaggedFile *tagged_module_file(Tagged *tagged, const TaggedFile *from, Str path);

/* The file of the module `name` within the module that `parent` is the file of, or NULL. */
TaggedFile *tagged_submodule(Tagged *tagged, const TaggedFile *parent, Str name);

/* The file of the module around that of `child`, or of the outermost one; or NULL. */
TaggedFile *tagged_outer_module(Tagged *tagged, TaggedFile *child, bool outermost);

/* The root file of the library that Rust code calls `name`, or NULL. */
TaggedFile *tagged_crate(Tagged *tagged, const TaggedFile *from, Str name);

/* How well a folder of the tree fits the path of a package; 0 if not at all. */
unsigned tagged_package_fit(const Tagged *tagged, Str package, Str folder);

/* The tags of that name outside C, C++ and assembly. */
NamedTags tagged_tags(Tagged *tagged, Str name);

/* Appends every symbol of that name, in no order. A `scope` spares it reading unlikely files. */
void tagged_symbols(Tagged *tagged, Str scope, Str name, TaggedPlaces *out);

/* Appends the symbols that the name at `at` might mean, best first. */
void tagged_candidates(Tagged *tagged, TaggedFile *document, uint32_t at, TaggedPlaces *out);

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
void tagged_named(Tagged *tagged, Str scope, Str name, TaggedPlaces *out);
void tagged_bases(Tagged *tagged, const Site *definition, TaggedPlaces *out);
void tagged_derived(Tagged *tagged, const Site *definition, TaggedPlaces *out);
void tagged_overriders(Tagged *tagged, const Site *definition, TaggedPlaces *out);
void tagged_overridden(Tagged *tagged, const Site *definition, TaggedPlaces *out);
bool tagged_may_override_outside(Tagged *tagged, const Site *definition);

/* Its `source` is NULL if the file cannot be read. */
Site tagged_place_site(Tagged *tagged, const TaggedPlace *place);

#endif
