/* The front ends, and the choice between them. Each question of resolve.h that every language
 * answers is passed on here. */
#include "resolve/api/at.h"
#include "resolve/api/by_name.h"
#include "resolve/api/declarations.h"
#include "resolve/api/from_tags.h"
#include "resolve/api/outline.h"
#include "resolve/api/reach.h"
#include "resolve/api/resolve.h"
#include "resolve/api/shape.h"
#include "resolve/api/site.h"
#include "resolve/api/types.h"
#include "resolve/bridges.h"
#include "resolve/includes/architectures.h"
#include "resolve/languages/imports.h"
#include "resolve/rank/signals.h"
#include "resolve/relations/hierarchy.h"

static const Frontend c_frontend = {
    .site = site_at,
    .at = at_position,
    .enclosing = site_enclosing,
    .outline = outline_of_file,
    .outline_with_declarations = outline_with_declarations,
    .shape = shape_of_site,
    .members = types_members,
    .types = types_of_entity,
    .calls = outline_calls,
    .name = by_name_find,
    .sites = declarations_sites,
    .reach = reach_list,
    .bases = hierarchy_bases,
    .derived = hierarchy_derived,
    .overriders = hierarchy_overriders,
    .overridden = hierarchy_overridden,
    .may_override_outside = hierarchy_may_override_outside,
};

static const Frontend *frontend_of_source(const Source *source)
{
    return language_family(source->language) == FAMILY_OTHER ? &tagged_frontend : &c_frontend;
}

/* Assembly has the macros and the symbols of C, but comments and routines of its own. */
static const Frontend *frontend_of_layout(const Source *source)
{
    return language_family(source->language) == FAMILY_ASSEMBLY ? &tagged_frontend
                                                                : frontend_of_source(source);
}

static const Frontend *frontend_of_entity(const Entity *entity)
{
    return entity->tagged ? &tagged_frontend : &c_frontend;
}

Site resolve_site(Resolver *resolver, Source *source, uint32_t offset)
{
    /* What a limit hides here, it hides from resolve_at() too, which answers for it. */
    LimitMark mark = limits_mark(resolver);
    Site site = frontend_of_layout(source)->site(resolver, source, offset);
    if (language_family(source->language) == FAMILY_ASSEMBLY)
        site_add_declared(resolver, &site);
    (void)limits_take(resolver, mark);
    return site;
}

Entities resolve_at(Resolver *resolver, Source *source, uint32_t offset)
{
    return bridges_at(resolver, source, offset,
                      frontend_of_source(source)->at(resolver, source, offset));
}

Entities resolve_name(Resolver *resolver, Str scope, Str name)
{
    Entities of_c = c_frontend.name(resolver, scope, name);
    return bridges_join(resolver, of_c, tagged_frontend.name(resolver, scope, name));
}

Entities resolve_name_by_use(Resolver *resolver, Str name, Str folder)
{
    Entities of_c = by_name_find_most_used(resolver, name, folder);
    return bridges_join(resolver, of_c, tagged_frontend.name(resolver, (Str){0}, name));
}

Sites resolve_name_from_tags(Resolver *resolver, Str name)
{
    Sites sites = from_tags_sites(resolver, name);
    return sites.len && tagged_frontend.name(resolver, (Str){0}, name).len ? (Sites){0} : sites;
}

void resolve_rank(Resolver *resolver, Candidate *candidates, size_t count)
{
    signals_sort(&(Ranker){.view = viewpoint_begin(resolver, NULL)}, candidates, count);
}

Str resolve_architecture(Resolver *resolver, Str path)
{
    return architectures_of_path(viewpoint_begin(resolver, NULL), path);
}

Str resolve_enclosing(Resolver *resolver, Source *source, uint32_t offset)
{
    return frontend_of_layout(source)->enclosing(resolver, source, offset);
}

Sites resolve_outline(Resolver *resolver, Source *source)
{
    return frontend_of_source(source)->outline(resolver, source);
}

Sites resolve_outline_with_declarations(Resolver *resolver, Source *source)
{
    return frontend_of_source(source)->outline_with_declarations(resolver, source);
}

Shape resolve_shape(const Site *site)
{
    /* What a limit hides is left out, and costs no row. */
    Resolver *resolver = site->source->resolver;
    LimitMark mark = limits_mark(resolver);
    Shape shape = frontend_of_layout(site->source)->shape(resolver, site);
    (void)limits_take(resolver, mark);
    return shape;
}

Entities resolve_types(Resolver *resolver, const Entity *entity)
{
    return frontend_of_entity(entity)->types(resolver, entity);
}

MemberSites resolve_members(Resolver *resolver, const Entity *entity)
{
    return frontend_of_entity(entity)->members(resolver, entity);
}

Sites resolve_outline_in_focus(Resolver *resolver, Source *source, const OutlineFocus *focus)
{
    return frontend_of_source(source) == &c_frontend ? outline_in_focus(resolver, source, focus)
                                                     : resolve_outline(resolver, source);
}

Sites resolve_calls(Resolver *resolver, const Site *definition)
{
    return frontend_of_layout(definition->source)->calls(resolver, definition);
}

Sites resolve_sites(Resolver *resolver, const Entity *entity)
{
    return frontend_of_entity(entity)->sites(resolver, entity);
}

bool resolve_reach(Resolver *resolver, const Entity *entity, Strs *paths)
{
    return frontend_of_entity(entity)->reach(resolver, entity, paths);
}

Entities resolve_bases(Resolver *resolver, const Entity *entity)
{
    return frontend_of_entity(entity)->bases(resolver, entity);
}

Entities resolve_derived(Resolver *resolver, const Entity *entity)
{
    return frontend_of_entity(entity)->derived(resolver, entity);
}

Entities resolve_overriders(Resolver *resolver, const Entity *entity)
{
    return frontend_of_entity(entity)->overriders(resolver, entity);
}

Entities resolve_overridden(Resolver *resolver, const Entity *entity)
{
    return frontend_of_entity(entity)->overridden(resolver, entity);
}

bool resolve_may_override_outside(Resolver *resolver, const Entity *entity)
{
    return frontend_of_entity(entity)->may_override_outside(resolver, entity);
}

Sites resolve_includers(Resolver *resolver, Str path)
{
    FileId file = snapshot_find_file(resolver->snapshot, path);
    const Language *language =
        file == FILE_NONE ? NULL : snapshot_file(resolver->snapshot, file).language;
    Source *module = language && language->dialect ? resolver_open(resolver, path, NULL) : NULL;
    return module ? tagged_importers(resolver, module) : outline_includers(resolver, path);
}

void resolve_imported_names(Resolver *resolver, const Entity *entity, Strs *names)
{
    if (entity->tagged)
        tagged_aliases(resolver, entity, names);
}

UnspelledUse resolve_unspelled_use(Resolver *resolver, const Site *definition)
{
    return frontend_of_source(definition->source) == &tagged_frontend
               ? tagged_unspelled_use(resolver, definition)
               : UNSPELLED_NO;
}
