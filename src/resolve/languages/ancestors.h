/* What a type inherits from, and what adds to it outside its body. */
#ifndef WEND_RESOLVE_LANGUAGES_ANCESTORS_H
#define WEND_RESOLVE_LANGUAGES_ANCESTORS_H

#include "resolve/languages/types.h"

/* Its bases at any depth, with their arguments, in the order in which its language looks for a
 * member. One that is not known is NULL. */
InferredList tagged_ancestors(Tagged *tagged, const Inferred *type);

/* The ancestor of `type`, or `type` itself, that has the head of `base`; or NULL. */
const Inferred *tagged_as_base(Tagged *tagged, const Inferred *type, const Inferred *base);

typedef VEC(TaggedFile *) TaggedFiles;

/* Appends the files that may extend a type called `name`: only those that define `member`, unless
 * that is empty. `home` is the type's own file, or any of its language. */
void tagged_extending_files(Tagged *tagged, TaggedFile *home, Str name, Str member,
                            TaggedFiles *out);

/* Does `region` add to `type`? If so, `given` says what the region's type parameters stand for. */
bool tagged_extends(Tagged *tagged, TaggedFile *document, uint32_t region, const Inferred *type,
                    const Substitution **given);

static inline Str inferred_name(const Inferred *type)
{
    return type->binding ? type->binding->name : type->name;
}

/* The class that `type` extends; NULL if it names none. */
const Inferred *tagged_superclass(Tagged *tagged, const Inferred *type);

#endif
