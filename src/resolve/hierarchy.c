/* Classes and virtual methods, above and below one another. */
#include "resolve/answer.h"
#include "resolve/entity.h"
#include "resolve/foreign.h"
#include "resolve/made.h"
#include "resolve/members.h"
#include "resolve/names.h"
#include "resolve/scan.h"
#include "resolve/scopes.h"
#include "resolve/signature.h"
#include "resolve/stored.h"

enum { MOST_ALIASES = 16 };

typedef void TaggedRelation(Tagged *tagged, const Site *definition, TaggedPlaces *out);

static Entities in_other_language(Resolver *resolver, const Entity *entity, TaggedRelation *related)
{
    Sites sites = resolve_sites(resolver, entity);
    TaggedPlaces places = {0};
    if (sites.len && entity->detail->places.len)
        related(resolver->tagged, &sites.items[0], &places);
    EntityList list = {0};
    answer_add_places(resolver, &places, &list);
    vec_free(&places);
    return (Entities){list.items, list.len, false};
}

static Type class_of(Resolver *resolver, const Entity *entity)
{
    Decl *decl = answer_decl(entity);
    resolver_begin(resolver, file_of(decl));
    return kind_is_type(decl->kind) ? type_of_decl(resolver, decl, NULL) : (Type){0};
}

static void add(Resolver *resolver, Matches *found, Decl *decl)
{
    scratch_push(resolver, found, (Match){decl, NULL, BECAUSE(HIERARCHY)});
}

static int by_place(const void *one, const void *other)
{
    const Decl *a = ((const Match *)one)->decl;
    const Decl *b = ((const Match *)other)->decl;
    int order = str_compare(file_of(a)->source.path, file_of(b)->source.path);
    return order ? order
                 : (made_spelling(a).ptr > made_spelling(b).ptr) -
                       (made_spelling(a).ptr < made_spelling(b).ptr);
}

Entities resolve_bases(Resolver *resolver, const Entity *entity)
{
    if (!answer_decl(entity))
        return in_other_language(resolver, entity, tagged_bases);
    Types bases = members_bases(resolver, class_of(resolver, entity));
    Matches found = {0};
    vec_each (Type, base, &bases)
        if (base->decl)
            add(resolver, &found, base->decl);
    return answer_all(resolver, found);
}

typedef struct {
    Resolver *resolver;
    Decl *base;
    Strs names; /* its own, and its aliases' */
    Matches found;
} Descent;

/* Spares the parsing of files in which the name cannot be a base, an alias or a macro's
 * argument. */
static bool may_name_base(Str text, size_t start, size_t end)
{
    enum { CONTEXT_BYTES = 64 };
    size_t at = start;
    while (at >= 2 && text.ptr[at - 1] == ':' && text.ptr[at - 2] == ':')
        for (at -= 2; at > 0 && str_is_name_byte((unsigned char)text.ptr[at - 1]);)
            at--;
    Str before = str_slice(text, at > CONTEXT_BYTES ? at - CONTEXT_BYTES : 0, at);
    Str trimmed = str_trim(before);
    if (trimmed.len == 0 || strchr(":=>/", trimmed.ptr[trimmed.len - 1]))
        return true;
    const char *const words[] = {"public",  "protected", "private",
                                 "virtual", "typedef",   "typename"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        if (str_ends_with(trimmed, str_of(words[i])))
            return true;
    Str after = str_trim(str_slice(text, end, end + CONTEXT_BYTES));
    return strchr(",(", trimmed.ptr[trimmed.len - 1]) && after.len && strchr(",{<)", after.ptr[0]);
}

static void offer_class(Descent *descent, Decl *record)
{
    Resolver *resolver = descent->resolver;
    Types bases = members_bases(resolver, members_self(record));
    vec_each (Type, base, &bases)
        if (members_distance(resolver, *base, descent->base, NULL) == 0)
            add(resolver, &descent->found, record);
}

static void offer_alias(Descent *descent, Decl *alias)
{
    Resolver *resolver = descent->resolver;
    vec_each (Str, name, &descent->names)
        if (str_equal(*name, alias->name))
            return;
    Type type = type_of_decl(resolver, alias, NULL);
    if (descent->names.len < MOST_ALIASES && !type.pointers && !type.is_callable &&
        !scopes_class(resolver, alias) &&
        members_distance(resolver, type, descent->base, NULL) == 0)
        scratch_push(resolver, &descent->names, alias->name);
}

static void offer_spot(void *context, Spot spot)
{
    Descent *descent = context;
    Decl *decl = spot.scope;
    Decls made = {0};
    if (kind_is_record(decl->kind) && token_range_holds(decl->value, spot.token))
        offer_class(descent, decl);
    else if (decl->kind == KIND_TYPEDEF)
        offer_alias(descent, decl);
    else if ((decl->flags & DECL_INVOCATION) && !decl_is_local(decl))
        made_declarations(descent->resolver, decl, &made);
    vec_each (Decl *, each, &made)
        if (kind_is_record((*each)->kind))
            offer_class(descent, *each);
}

static Matches derived_from(Resolver *resolver, Decl *base)
{
    Descent descent = {.resolver = resolver, .base = base};
    if (descent.base && descent.base->name.len && descent.base->unit->is_cxx)
        scratch_push(resolver, &descent.names, descent.base->name);
    for (size_t i = 0; i < descent.names.len; i++)
        scan_name(resolver, descent.names.items[i], may_name_base, offer_spot, &descent);
    vec_sort(&descent.found, by_place);
    return descent.found;
}

Entities resolve_derived(Resolver *resolver, const Entity *entity)
{
    if (!answer_decl(entity))
        return in_other_language(resolver, entity, tagged_derived);
    return answer_all(resolver, derived_from(resolver, class_of(resolver, entity).decl));
}

static Decl *destructor_of(const Decl *record)
{
    for (size_t i = 0; i < record->children.len; i++)
        if (record->children.items[i]->flags & DECL_DESTRUCTOR)
            return record->children.items[i];
    return NULL;
}

static bool is_listed(const Matches *matches, const Decl *decl)
{
    vec_each (Match, match, matches)
        if (match->decl == decl)
            return true;
    return false;
}

static Decl *counterpart(Resolver *resolver, Type base, Decl *method)
{
    if (method->flags & DECL_DESTRUCTOR)
        return destructor_of(base.decl);
    Matches own = {0};
    members_own(resolver, base.decl, base.bindings, method->name, WANT_ANY, &own);
    return signature_closest(resolver, own, method);
}

/* Appends the methods in the bases of `record` that `method` would override, nearest first.
 * Returns whether any of them is virtual. */
static bool add_overridden(Resolver *resolver, Type record, Decl *method, Matches *out)
{
    if (!resolver_enter(resolver))
        return false;
    bool is_virtual = false;
    Types bases = members_bases(resolver, record);
    vec_each (Type, base, &bases) {
        /* One template, given as a base twice over, is searched once. */
        if (base > bases.items && base->decl == base[-1].decl)
            continue;
        Decl *best = base->form == TYPE_RECORD ? counterpart(resolver, *base, method) : NULL;
        Matches above = {0};
        bool is_virtual_above = add_overridden(resolver, *base, method, &above);
        if (best && (is_virtual_above || (best->flags & DECL_VIRTUAL)) && !is_listed(out, best))
            add(resolver, out, best);
        vec_each (Match, match, &above)
            if (!is_listed(out, match->decl))
                scratch_push(resolver, out, *match);
        is_virtual |= is_virtual_above || (best && (best->flags & DECL_VIRTUAL));
    }
    resolver_leave(resolver);
    return is_virtual;
}

static Matches overridden_by(Resolver *resolver, Decl *method)
{
    Matches found = {0};
    resolver_begin(resolver, file_of(method));
    method = entity_in_class(resolver, method);
    Decl *record =
        method->kind == KIND_METHOD && !method->templates ? scopes_class(resolver, method) : NULL;
    if (record)
        add_overridden(resolver, members_self(record), method, &found);
    return found;
}

Entities resolve_overridden(Resolver *resolver, const Entity *entity)
{
    Decl *method = answer_decl(entity);
    return method ? answer_all(resolver, overridden_by(resolver, method))
                  : in_other_language(resolver, entity, tagged_overridden);
}

bool resolve_may_override_outside(Resolver *resolver, const Entity *entity)
{
    if (entity->kind != KIND_METHOD)
        return false;
    Decl *method = answer_decl(entity);
    if (!method) {
        Sites sites = resolve_sites(resolver, entity);
        return sites.len && tagged_may_override_outside(resolver->tagged, sites.items);
    }
    resolver_begin(resolver, file_of(method));
    Decl *record = scopes_class(resolver, method);
    return record && !(entity_in_class(resolver, method)->flags & DECL_STATIC) &&
           foreign_base(resolver, members_self(record)).form == TYPE_FOREIGN;
}

static void offer_overrider(Resolver *resolver, Decl *decl, EntityKey key, Matches *found)
{
    Matches above = decl->qualifier ? (Matches){0} : overridden_by(resolver, decl);
    vec_each (Match, match, &above)
        if (entity_key(resolver, match->decl) == key)
            add(resolver, found, decl);
}

static Matches overriders_by_name(Resolver *resolver, Str name, EntityKey key)
{
    Decls candidates = {0};
    TagList tags = names_tags(resolver, name, TAGS_MEMBERS);
    for (size_t i = 0; i < tags.len; i++)
        names_locate(resolver, &tags.items[i], &candidates);
    made_named(resolver, name, MADE_LIKELY, &candidates);
    Matches found = {0};
    for (size_t i = 0; i < candidates.len && !cancel_requested(resolver->cancel); i++)
        offer_overrider(resolver, candidates.items[i], key, &found);
    return found;
}

/* Destructors share no name, so they are found through their classes. */
static Matches destructors_below(Resolver *resolver, Decl *base)
{
    Matches classes = derived_from(resolver, base);
    Matches found = {0};
    for (size_t i = 0; i < classes.len && !cancel_requested(resolver->cancel); i++) {
        Decl *destructor = destructor_of(classes.items[i].decl);
        if (destructor)
            add(resolver, &found, destructor);
        Matches below = derived_from(resolver, classes.items[i].decl);
        vec_each (Match, match, &below)
            if (match->decl != base && !is_listed(&classes, match->decl))
                scratch_push(resolver, &classes, *match);
    }
    return found;
}

Entities resolve_overriders(Resolver *resolver, const Entity *entity)
{
    Decl *method = answer_decl(entity);
    if (!method)
        return in_other_language(resolver, entity, tagged_overriders);
    if (entity->kind == KIND_MEMBER)
        return stored_by_position(resolver, method);
    if (entity->kind != KIND_METHOD)
        return (Entities){0};
    resolver_begin(resolver, file_of(method));
    if (!(entity_in_class(resolver, method)->flags & DECL_VIRTUAL) &&
        !overridden_by(resolver, method).len)
        return (Entities){0};
    Matches found = method->flags & DECL_DESTRUCTOR
                        ? destructors_below(resolver, scopes_class(resolver, method))
                        : overriders_by_name(resolver, method->name, entity->key);
    vec_sort(&found, by_place);
    return answer_all(resolver, found);
}
