/* Definitions that this machine's build passes over, and the uses that other builds give them. */
#include "resolve/api/entities.h"
#include "resolve/api/resolve.h"
#include "resolve/c/entity.h"
#include "resolve/c/owners.h"
#include "resolve/includes/architectures.h"
#include "resolve/includes/nearness.h"
#include "resolve/rank/conditions.h"

/* The declaration, if it stands outside all functions and classes. */
static Decl *global_of(Viewpoint *view, const Entity *entity)
{
    Decl *decl = entities_decl(entity);
    if (!decl)
        return NULL;
    return owners_is_local(view, decl) || owners_class(view, decl) ? NULL : decl;
}

Str resolve_alternative(Resolver *resolver, const Entity *entity)
{
    Viewpoint *view = viewpoint_begin(resolver, NULL);
    Decl *decl = global_of(view, entity);
    if (!decl)
        return (Str){0};
    Str path = file_of(decl)->source.path;
    if (language_is_unit(path))
        return conditions_yields(decl) && !entity_is_linked(view, decl) ? path : (Str){0};
    return conditions_yields(decl) || architectures_fit(view, path) < 0 ? path : (Str){0};
}

bool resolve_may_replace(Resolver *resolver, Str path, const Source *source, const Entity *meant)
{
    Viewpoint *view = viewpoint_begin(resolver, NULL);
    const Decl *decl = global_of(view, meant);
    if (!decl || language_is_unit(file_of(decl)->source.path))
        return false;
    if (language_is_unit(path))
        return str_equal(path, source->path);
    if (architectures_of_path(view, source->path).len)
        return false;
    /* The use means `rival` here. If that is x86's PAGE_SIZE, another build gives it a default, or
     * the PAGE_SIZE of arm64 from the same `arch` folder. If `rival` is itself a default, another
     * build gives it an architecture's own, unless that lies in another part of the tree. */
    Str rival = file_of(decl)->source.path;
    bool is_for_one = architectures_of_path(view, path).len > 0;
    if (architectures_of_path(view, rival).len)
        return !is_for_one || nearness_shared(path, rival) > 0;
    return is_for_one && conditions_yields(decl) &&
           nearness_shared(source->path, rival) >= nearness_shared(source->path, path);
}
