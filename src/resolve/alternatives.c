/* Definitions that this machine's build passes over, and the uses that other builds give them. */
#include "resolve/answer.h"
#include "resolve/entity.h"
#include "resolve/nearness.h"
#include "resolve/scopes.h"
#include "resolve/standing.h"

/* The declaration, if it stands outside all functions and classes. */
static Decl *global_of(Resolver *resolver, const Entity *entity)
{
    Decl *decl = answer_decl(entity);
    if (!decl)
        return NULL;
    resolver_begin(resolver, NULL);
    return scopes_is_local(resolver, decl) || scopes_class(resolver, decl) ? NULL : decl;
}

Str resolve_alternative(Resolver *resolver, const Entity *entity)
{
    Decl *decl = global_of(resolver, entity);
    if (!decl)
        return (Str){0};
    Str path = file_of(decl)->source.path;
    if (language_is_unit(path))
        return standing_yields(decl) && !entity_is_linked(resolver, decl) ? path : (Str){0};
    return standing_yields(decl) || nearness_architecture_fit(resolver, path) < 0 ? path : (Str){0};
}

bool resolve_may_replace(Resolver *resolver, Str path, const Source *source, const Entity *meant)
{
    const Decl *decl = global_of(resolver, meant);
    if (!decl || language_is_unit(file_of(decl)->source.path))
        return false;
    if (language_is_unit(path))
        return str_equal(path, source->path);
    if (nearness_architecture(resolver, source->path).len)
        return false;
    /* A default yields to an architecture's own. One architecture's stands for another's or for a
     * default. Both hold within one part of the tree. */
    Str rival = file_of(decl)->source.path;
    bool is_for_one = nearness_architecture(resolver, path).len > 0;
    if (nearness_architecture(resolver, rival).len)
        return !is_for_one || nearness_shared(path, rival) > 0;
    return is_for_one && standing_yields(decl) &&
           nearness_shared(source->path, rival) >= nearness_shared(source->path, path);
}
