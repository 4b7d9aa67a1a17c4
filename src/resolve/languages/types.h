/* The types that are inferred, for all dialects. NULL is a type that is not known. A type never
 * changes, and lasts until the next trim. */
#ifndef WEND_RESOLVE_LANGUAGES_TYPES_H
#define WEND_RESOLVE_LANGUAGES_TYPES_H

#include "resolve/languages/internal.h"

typedef enum {
    INFERRED_DECLARED,  /* the tree defines it: `binding` or `region`, or both */
    INFERRED_OUTSIDE,   /* the tree does not. Its `name` is empty if not even that is known */
    INFERRED_PARAMETER, /* the type parameter `binding` */
    INFERRED_FUNCTION,  /* the function or closure `region` */
    INFERRED_EITHER,    /* one of its arguments */
    INFERRED_ALL,       /* all of them at once */
    INFERRED_INDEXED,   /* `T[K]` of its two arguments, while K is a type parameter */
    INFERRED_MODULE,    /* `region` of `document` */
    INFERRED_FOREIGN,   /* what `name` means outside the tree, in `owner`; or a package's `path` */
} InferredKind;

struct Inferred {
    InferredKind kind;
    bool is_class;        /* the type itself, as a value */
    bool is_own;          /* written `Self`, so that it stands for whichever type derives from it */
    bool is_super;        /* has only the members that it inherits */
    TaggedFile *document; /* that defines it, or else that mentions it */
    const NameBinding *binding;
    uint32_t region;
    const NameBinding *variant; /* of an enum, where that is known */
    Str name;
    Str path;
    Str literal; /* what a string holds, where it is written out */
    const Inferred *owner;
    const Inferred *receiver;  /* what a foreign member was selected from; a function's `this` */
    const Substitution *given; /* for the type parameters around its definition */
    const Inferred *const *arguments;
    size_t count;
};

/* What type parameters stand for. The first entry of one counts. */
struct Substitution {
    const NameBinding *parameter; /* NULL for `Self` */
    const Inferred *type;
    const Substitution *next;
};

typedef struct {
    const Inferred **items;
    size_t len;
    size_t capacity;
} InferredList;

/* Appends in the arena. */
void tagged_append(Tagged *tagged, InferredList *list, const Inferred *type);

static inline const Inferred *tagged_new_type(Tagged *tagged, Inferred type)
{
    return arena_copy(&tagged->arena, &type, sizeof type);
}

static inline bool inferred_is(const Inferred *type, InferredKind kind)
{
    return type && type->kind == kind;
}

static inline bool inferred_is_named(const Inferred *type, const char *names)
{
    return type && type->kind == INFERRED_OUTSIDE && str_list_has(names, type->name);
}

static inline const Inferred *inferred_argument(const Inferred *type, size_t number)
{
    return type && number < type->count ? type->arguments[number] : NULL;
}

static inline const Region *inferred_region(const Inferred *type)
{
    return &type->document->scopes.regions.items[type->region];
}

const Inferred *tagged_outside(Tagged *tagged, TaggedFile *document, Str name,
                               InferredList arguments);

/* The type that a foreign name stands for. */
const Inferred *tagged_foreign_type(Tagged *tagged, const Inferred *foreign,
                                    InferredList arguments);

/* One of `types`, without `null` and repeats. Where the compiler sees to it that they agree, any
 * that is known will do. */
const Inferred *tagged_either(Tagged *tagged, TaggedFile *document, InferredList types);

/* From a value's type to the type as a value, and back. */
const Inferred *tagged_class(Tagged *tagged, const Inferred *type);
const Inferred *tagged_instance(Tagged *tagged, const Inferred *type);

/* Are they one type, whatever their arguments? And with those, as far as they are known? */
bool tagged_same_head(const Inferred *a, const Inferred *b);
bool tagged_may_be_same(const Inferred *a, const Inferred *b);

/* Is it outside the tree with all its arguments, so that nothing in the tree can come of it? */
bool tagged_is_closed(const Inferred *type);

bool tagged_has_parameters(const Inferred *type);

const Substitution *tagged_give(Tagged *tagged, const NameBinding *parameter, const Inferred *type,
                                const Substitution *others);
const Inferred *tagged_substitute(Tagged *tagged, const Inferred *type, const Substitution *given);

/* Appends the type as its language writes it, with `?` for what is not known. */
void tagged_spell(const Inferred *type, Buffer *out);

#endif
