#include "resolve/relations/hierarchy.h"

#include "resolve/api/entities.h"
#include "resolve/c/entity.h"
#include "resolve/c/members.h"
#include "resolve/c/owners.h"
#include "resolve/c/signature.h"
#include "resolve/c/standard_library.h"
#include "resolve/macros/clues.h"
#include "resolve/macros/expansions.h"
#include "resolve/relations/scan.h"
#include "resolve/state/tags.h"

static Type class_of(Viewpoint *view, Decl *decl)
{
    return decl && kind_is_type(decl->kind) ? type_of_decl(view, decl, NULL) : (Type){0};
}

static void add(Viewpoint *view, Matches *found, Decl *decl)
{
    scratch_push(view, found, (Match){decl, NULL, BECAUSE(HIERARCHY)});
}

static int by_place(const void *one, const void *other)
{
    const Decl *a = ((const Match *)one)->decl;
    const Decl *b = ((const Match *)other)->decl;
    int order = str_compare(file_of(a)->source.path, file_of(b)->source.path);
    return order ? order
                 : (file_spelling(a).ptr > file_spelling(b).ptr) -
                       (file_spelling(a).ptr < file_spelling(b).ptr);
}

Entities hierarchy_bases(Resolver *resolver, const Entity *entity)
{
    Viewpoint *view = entities_begin_at(resolver, entity);
    Types bases = members_bases(view, class_of(view, entities_decl(entity)));
    Matches found = {0};
    vec_each (Type, base, &bases)
        if (base->decl)
            add(view, &found, base->decl);
    return entities_all(view, found);
}

typedef struct {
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

static void offer_class(Viewpoint *view, Descent *descent, Decl *record)
{
    Types bases = members_bases(view, members_self(record));
    vec_each (Type, base, &bases)
        if (members_distance(view, *base, descent->base, NULL) == 0)
            add(view, &descent->found, record);
}

static void offer_alias(Viewpoint *view, Descent *descent, Decl *alias)
{
    vec_each (Str, name, &descent->names)
        if (str_equal(*name, alias->name))
            return;
    Type type = type_of_decl(view, alias, NULL);
    if (!type.pointers && !type.is_callable && !owners_class(view, alias) &&
        members_distance(view, type, descent->base, NULL) == 0)
        scratch_push(view, &descent->names, alias->name);
}

static void offer_spot(void *context, Viewpoint *view, Spot spot)
{
    Descent *descent = context;
    Decl *decl = spot.scope;
    Decls made = {0};
    if (kind_is_record(decl->kind) && token_range_holds(decl->value, spot.token))
        offer_class(view, descent, decl);
    else if (decl->kind == KIND_TYPEDEF)
        offer_alias(view, descent, decl);
    else if ((decl->flags & DECL_INVOCATION) && !decl_is_local(decl))
        expansions_declarations(view, decl, &made);
    vec_each (Decl *, each, &made)
        if (kind_is_record((*each)->kind))
            offer_class(view, descent, *each);
}

static Matches derived_from(Viewpoint *view, Decl *base)
{
    Descent descent = {.base = base};
    if (descent.base && descent.base->name.len && descent.base->unit->is_cxx)
        scratch_push(view, &descent.names, descent.base->name);
    for (size_t i = 0; i < descent.names.len; i++)
        scan_name(view, descent.names.items[i], may_name_base, offer_spot, &descent);
    vec_sort(&descent.found, by_place);
    return descent.found;
}

Entities hierarchy_derived(Resolver *resolver, const Entity *entity)
{
    Viewpoint *view = entities_begin_at(resolver, entity);
    return entities_all(view, derived_from(view, class_of(view, entities_decl(entity)).decl));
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

static Decl *counterpart(Viewpoint *view, Type base, Decl *method)
{
    if (method->flags & DECL_DESTRUCTOR)
        return destructor_of(base.decl);
    Matches own = {0};
    members_own(view, base.decl, base.bindings, method->name, WANT_ANY, &own);
    return signature_closest(view, own, method);
}

/* Appends the methods in the bases of `record` that `method` would override, nearest first.
 * Returns whether any of them is virtual. */
static bool add_overridden(Viewpoint *view, Type record, Decl *method, Matches *out)
{
    if (!limits_enter(view))
        return false;
    bool is_virtual = false;
    Types bases = members_bases(view, record);
    vec_each (Type, base, &bases) {
        /* One template, given as a base twice over, is searched once. */
        if (base > bases.items && base->decl == base[-1].decl)
            continue;
        Decl *best = base->form == TYPE_RECORD ? counterpart(view, *base, method) : NULL;
        Matches above = {0};
        bool is_virtual_above = add_overridden(view, *base, method, &above);
        if (best && (is_virtual_above || (best->flags & DECL_VIRTUAL)) && !is_listed(out, best))
            add(view, out, best);
        vec_each (Match, match, &above)
            if (!is_listed(out, match->decl))
                scratch_push(view, out, *match);
        is_virtual |= is_virtual_above || (best && (best->flags & DECL_VIRTUAL));
    }
    limits_leave(view);
    return is_virtual;
}

static Matches overridden_by(Viewpoint *view, Decl *method)
{
    Matches found = {0};
    view = viewpoint_begin(view->resolver, file_of(method));
    method = entity_in_class(view, method);
    Decl *record =
        method->kind == KIND_METHOD && !method->templates ? owners_class(view, method) : NULL;
    if (record)
        add_overridden(view, members_self(record), method, &found);
    return found;
}

Entities hierarchy_overridden(Resolver *resolver, const Entity *entity)
{
    Decl *method = entities_decl(entity);
    Viewpoint *view = entities_begin_at(resolver, entity);
    return method ? entities_all(view, overridden_by(view, method)) : (Entities){0};
}

bool hierarchy_may_override_outside(Resolver *resolver, const Entity *entity)
{
    if (entity->kind != KIND_METHOD)
        return false;
    Decl *method = entities_decl(entity);
    Viewpoint *view = entities_begin_at(resolver, entity);
    Decl *record = owners_class(view, method);
    return record && !(entity_in_class(view, method)->flags & DECL_STATIC) &&
           standard_library_base(view, members_self(record)).form == TYPE_EXTERNAL;
}

static void offer_overrider(Viewpoint *view, Decl *decl, EntityKey key, Matches *found)
{
    Matches above = decl->qualifier ? (Matches){0} : overridden_by(view, decl);
    vec_each (Match, match, &above)
        if (entity_key(view, match->decl) == key)
            add(view, found, decl);
}

static Matches overriders_by_name(Viewpoint *view, Str name, EntityKey key)
{
    Decls candidates = {0};
    TagList tags = tags_named(view, name, TAGS_MEMBERS);
    for (size_t i = 0; i < tags.len; i++)
        tags_locate(view, &tags.items[i], &candidates);
    clues_find(view, name, CLUES_LIKELY, &candidates);
    Matches found = {0};
    for (size_t i = 0; i < candidates.len && !limits_is_cancelled(view); i++)
        offer_overrider(view, candidates.items[i], key, &found);
    return found;
}

/* Destructors share no name, so they are found through their classes. */
static Matches destructors_below(Viewpoint *view, Decl *base)
{
    Matches classes = derived_from(view, base);
    Matches found = {0};
    for (size_t i = 0; i < classes.len && !limits_is_cancelled(view); i++) {
        Decl *destructor = destructor_of(classes.items[i].decl);
        if (destructor)
            add(view, &found, destructor);
        Matches below = derived_from(view, classes.items[i].decl);
        vec_each (Match, match, &below)
            if (match->decl != base && !is_listed(&classes, match->decl))
                scratch_push(view, &classes, *match);
    }
    return found;
}

Entities hierarchy_overriders(Resolver *resolver, const Entity *entity)
{
    Decl *method = entities_decl(entity);
    Viewpoint *view = entities_begin_at(resolver, entity);
    if (entity->kind != KIND_METHOD)
        return (Entities){0};
    if (!(entity_in_class(view, method)->flags & DECL_VIRTUAL) && !overridden_by(view, method).len)
        return (Entities){0};
    Matches found = method->flags & DECL_DESTRUCTOR
                        ? destructors_below(view, owners_class(view, method))
                        : overriders_by_name(view, method->name, entity->key);
    vec_sort(&found, by_place);
    return entities_all(view, found);
}
