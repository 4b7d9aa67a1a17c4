/* From the declarations and places that lookups find to the entities and sites of resolve.h. */
#ifndef WEND_RESOLVE_ANSWER_H
#define WEND_RESOLVE_ANSWER_H

#include "resolve/type.h"

struct EntityDetail {
    Matches seen;        /* the declarations that the lookup met */
    File *viewer;        /* where it was asked for, or NULL if by name */
    bool is_whole;       /* `seen` lacks none that the index can give */
    TaggedPlaces places; /* instead, in another language */
    File *file;          /* instead, the file that an #include names */
};

/* Vectors for scratch_push(). */
typedef VEC(Entity) EntityList;
typedef VEC(Site) SiteList;

/* Appends an entity for each distinct thing among them, in their order. */
void answer_add_matches(Resolver *resolver, Matches found, File *viewer, EntityList *out);
void answer_add_places(Resolver *resolver, const TaggedPlaces *places, EntityList *out);

/* Entities that were asked for by relation: those for which it surely holds, then the others. */
Entities answer_related(Resolver *resolver, Matches sure, Matches possible, File *viewer);

/* Entities that were asked for by name or by relation, and so are all sure. */
Entities answer_all(Resolver *resolver, Matches found);

/* The site of a declaration's name. */
Site answer_site(Resolver *resolver, Decl *decl);

/* Its first declaration, or NULL if it is not of C, C++ or assembly. */
static inline Decl *answer_decl(const Entity *entity)
{
    return entity->detail->seen.len ? entity->detail->seen.items[0].decl : NULL;
}

#endif
