/* The questions that every language answers. There are two front ends: one for C, C++ and
 * assembly, and one for the languages that are known through their tags. resolve/frontends.c
 * chooses between them. api/resolve.h describes each question, as resolve_site() and so on. */
#ifndef WEND_RESOLVE_STATE_FRONTEND_H
#define WEND_RESOLVE_STATE_FRONTEND_H

#include "resolve/state/results.h"

typedef Entities EntityRelation(Resolver *resolver, const Entity *entity);

typedef struct {
    /* Asked of the front end of a file. */
    Site (*site)(Resolver *resolver, Source *source, uint32_t offset);
    Entities (*at)(Resolver *resolver, Source *source, uint32_t offset);
    Str (*enclosing)(Resolver *resolver, Source *source, uint32_t offset);
    Sites (*outline)(Resolver *resolver, Source *source);
    Sites (*outline_with_declarations)(Resolver *resolver, Source *source);
    Shape (*shape)(Resolver *resolver, const Site *site);
    Sites (*calls)(Resolver *resolver, const Site *definition);
    /* Asked of each front end. */
    Entities (*name)(Resolver *resolver, Str scope, Str name);
    /* Asked of the front end that gave the entity. */
    Sites (*sites)(Resolver *resolver, const Entity *entity);
    bool (*reach)(Resolver *resolver, const Entity *entity, Strs *paths);
    MemberSites (*members)(Resolver *resolver, const Entity *entity);
    EntityRelation *types;
    EntityRelation *bases;
    EntityRelation *derived;
    EntityRelation *overriders;
    EntityRelation *overridden;
    bool (*may_override_outside)(Resolver *resolver, const Entity *entity);
} Frontend;

#endif
