/* From the declarations that lookups in C and C++ find to the entities of resolve.h. */
#ifndef WEND_RESOLVE_API_ENTITIES_H
#define WEND_RESOLVE_API_ENTITIES_H

#include "resolve/rank/ties.h"

typedef struct CEntity {
    Matches seen;           /* the declarations that the lookup met */
    File *viewer;           /* where it was asked for, or NULL if by name */
    const NameUsage *usage; /* if by name, what ranks its declarations; may be NULL */
    bool is_whole;          /* `seen` lacks none that the index can give */
    File *file;             /* instead, the file that an #include names */
} CEntity;

/* Appends an entity for each distinct thing among them, in their order. */
void entities_add(Viewpoint *view, Matches found, EntityList *out);

/* Entities that were asked for by name or by relation, and so are all sure. */
Entities entities_all(Viewpoint *view, Matches found);

/* Its first declaration, or NULL if it is a file, or not of C, C++ or assembly. */
static inline Decl *entities_decl(const Entity *entity)
{
    return entity->c && entity->c->seen.len ? entity->c->seen.items[0].decl : NULL;
}

/* Starts a question from the file of that declaration, or from none. */
static inline Viewpoint *entities_begin_at(Resolver *resolver, const Entity *entity)
{
    return viewpoint_begin(resolver, entities_decl(entity) ? file_of(entities_decl(entity)) : NULL);
}

#endif
