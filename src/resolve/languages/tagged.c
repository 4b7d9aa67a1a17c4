#include "resolve/languages/tagged.h"

#include "resolve/languages/imports.h"
#include "resolve/languages/shapes.h"
#include "resolve/languages/unindexed.h"
#include "syntax/dialects/marks.h"

typedef struct TaggedEntity {
    TaggedPlaces places; /* in the scratch arena */
} TaggedEntity;

/* An entity for each key among the places, in their order. Frees `places`. */
static Entities entities_of(Resolver *resolver, TaggedPlaces *places)
{
    Viewpoint *view = tagged_view(resolver->tagged);
    EntityList list = {0};
    Map by_key = {0};
    vec_each (const TaggedPlace, place, places) {
        TaggedEntity *own = map_get(&by_key, place->key);
        if (!own) {
            own = arena_new(view->scratch, TaggedEntity, 1);
            map_put(&by_key, place->key, own);
            scratch_push(view, &list,
                         (Entity){place->key, place->name, place->kind, place->kind_name,
                                  place->scope, place->sure, place->evidence, place->unindexed,
                                  .tagged = own});
        }
        scratch_push(view, &own->places, *place);
    }
    map_free(&by_key);
    vec_free(places);
    return (Entities){.items = list.items, .len = list.len};
}

static Entities at(Resolver *resolver, Source *source, uint32_t offset)
{
    LimitMark mark = limits_mark(resolver);
    TaggedPlaces places = {0};
    tagged_at(resolver->tagged, source, offset, &places);
    Entities entities = entities_of(resolver, &places);
    entities.is_outside = entities.len == 0 && tagged_is_outside(resolver->tagged, source, offset);
    entities.any_unindexed = unindexed_sorts_at(resolver->tagged, source, offset);
    LimitSet limits = limits_take(resolver, mark);
    entities.limits = entities.len && entities.items[0].sure ? 0 : limits;
    entities.is_cut_short = entities.limits != 0;
    return entities;
}

static Entities named(Resolver *resolver, Str scope, Str name)
{
    LimitMark mark = limits_mark(resolver);
    TaggedPlaces places = {0};
    tagged_named(resolver->tagged, scope, name, &places);
    Entities entities = entities_of(resolver, &places);
    entities.limits = limits_take(resolver, mark);
    return entities;
}

static Sites sites_of(Resolver *resolver, const Entity *entity)
{
    Viewpoint *view = tagged_view(resolver->tagged);
    SiteList sites = {0};
    vec_each (const TaggedPlace, place, &entity->tagged->places) {
        Site site = tagged_place_site(resolver->tagged, place);
        if (site.source)
            scratch_push(view, &sites, site);
    }
    return (Sites){.items = sites.items, .len = sites.len};
}

static bool reach(Resolver *resolver, const Entity *entity, Strs *paths)
{
    (void)resolver;
    const TaggedPlace *first = entity->tagged->places.items;
    if (first->is_local)
        vec_push(paths, first->path);
    return first->is_local;
}

typedef void PlaceRelation(Tagged *tagged, const Site *definition, TaggedPlaces *out);

static Entities related(Resolver *resolver, const Entity *entity, PlaceRelation *relation)
{
    Sites sites = sites_of(resolver, entity);
    TaggedPlaces places = {0};
    if (sites.len)
        relation(resolver->tagged, sites.items, &places);
    return entities_of(resolver, &places);
}

static Entities bases(Resolver *resolver, const Entity *entity)
{
    return related(resolver, entity, tagged_bases);
}

static Entities derived(Resolver *resolver, const Entity *entity)
{
    return related(resolver, entity, tagged_derived);
}

static Entities overriders(Resolver *resolver, const Entity *entity)
{
    return related(resolver, entity, tagged_overriders);
}

static Entities overridden(Resolver *resolver, const Entity *entity)
{
    return related(resolver, entity, tagged_overridden);
}

static bool may_override_outside(Resolver *resolver, const Entity *entity)
{
    Sites sites = entity->kind == KIND_METHOD || entity->kind == KIND_MEMBER
                      ? sites_of(resolver, entity)
                      : (Sites){0};
    return sites.len && tagged_may_override_outside(resolver->tagged, sites.items);
}

const Language *tagged_language_of(Resolver *resolver, const Entity *entity)
{
    FileId file = snapshot_find_file(resolver->snapshot, entity->tagged->places.items->path);
    return file == FILE_NONE ? NULL : snapshot_file(resolver->snapshot, file).language;
}

void tagged_aliases(Resolver *resolver, const Entity *entity, Strs *names)
{
    tagged_other_names(resolver->tagged, entity->tagged->places.items, names);
}

/* JavaScript calls a function that is a value without its name: `socket.onopen = () => {}` and
 * `return function inner() {}`. In TypeScript, any object with its members fits an interface. */
static bool is_handed_over(const Scopes *scopes, const NameBinding *binding)
{
    const Region *home = &scopes->regions.items[binding->region];
    if (home->extends)
        return !scopes_is(scopes, binding->lexeme - 2, "prototype");
    if (home->kind == REGION_TYPE)
        return !scopes_is(scopes, home->first, "class enum");
    return home->kind == REGION_BLOCK && scopes_is(scopes, home->first, "function");
}

UnspelledUse tagged_unspelled_use(Resolver *resolver, const Site *definition)
{
    Referent own = tagged_defined_at(resolver->tagged, definition->source, definition->offset);
    const Scopes *scopes = &own.document->scopes;
    const Dialect *dialect = scopes->dialect;
    uint32_t name = own.binding->lexeme;
    if (own.binding->flags & BINDING_EXPORTED)
        return UNSPELLED_PERHAPS;
    if (!name || !dialect->typing)
        return UNSPELLED_NO;
    /* A module of Rust is compiled, with its tests and its `impl`s, whether or not it is named. */
    if (marks_include(scopes, name, dialect->run_marks) ||
        (own.binding->kind == KIND_NAMESPACE && document_has(own.document, DIALECT_MODULE_TREE)))
        return UNSPELLED_YES;
    /* A literal may be passed to code outside the tree, and Go's encoders read exported fields. */
    bool is_encoded = own.binding->kind == KIND_MEMBER && scopes_is_capitalised(scopes, name) &&
                      document_has(own.document, DIALECT_UNNAMED_INTERFACES);
    return scopes->regions.items[own.binding->region].is_literal || is_encoded ||
                   (dialect == &dialect_script && is_handed_over(scopes, own.binding)) ||
                   marks_go_beyond(scopes, name, dialect->inert_marks)
               ? UNSPELLED_PERHAPS
               : UNSPELLED_NO;
}

const Frontend tagged_frontend = {
    .site = tagged_site,
    .at = at,
    .enclosing = tagged_enclosing,
    .outline = tagged_outline,
    .outline_with_declarations = tagged_outline,
    .shape = shapes_of_site,
    .members = shapes_members,
    .types = shapes_types,
    .calls = tagged_calls,
    .name = named,
    .sites = sites_of,
    .reach = reach,
    .bases = bases,
    .derived = derived,
    .overriders = overriders,
    .overridden = overridden,
    .may_override_outside = may_override_outside,
};
