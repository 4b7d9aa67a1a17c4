/* Definitions that this machine's build passes over, and the uses that other builds give them. */
#include "resolve/answer.h"
#include "resolve/nearness.h"
#include "resolve/scopes.h"
#include "resolve/standing.h"

/* The declaration, if it is one that a header gives to whoever includes it. */
static Decl *given_by_header(Resolver *resolver, const Entity *entity)
{
    Decl *decl = answer_decl(entity);
    if (!decl || language_is_unit(file_of(decl)->source.path))
        return NULL;
    resolver_begin(resolver, NULL);
    return scopes_is_local(resolver, decl) || scopes_class(resolver, decl) ? NULL : decl;
}

Str resolve_alternative(Resolver *resolver, const Entity *entity)
{
    const Decl *decl = given_by_header(resolver, entity);
    if (!decl)
        return (Str){0};
    Str path = file_of(decl)->source.path;
    return standing_yields(decl) || nearness_architecture_fit(resolver, path) < 0 ? path : (Str){0};
}

bool resolve_may_replace(Resolver *resolver, Str path, const Source *source, const Entity *meant)
{
    const Decl *decl = given_by_header(resolver, meant);
    if (!decl || nearness_architecture(resolver, source->path).len)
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
