/* Looking for a member of a type: in its body, in what extends it, in its ancestors, in the traits
 * in view, and in what it points to. */
#include "resolve/languages/ancestors.h"
#include "resolve/languages/infer.h"
#include "resolve/languages/library.h"
#include "resolve/languages/overloads.h"
#include "resolve/languages/search.h"
#include "syntax/dialects/symbols.h"

static void set_given(const TaggedSearch *search, size_t first, const Substitution *given)
{
    for (size_t i = first; i < search->out->len; i++)
        search->out->items[i].given = given;
}

static void doubt(const TaggedSearch *search, size_t first)
{
    for (size_t i = first; i < search->out->len; i++)
        search->out->items[i].is_doubtful = true;
}

/* The name of the trait that `region` implements, or 0. */
static uint32_t trait_of(const Scopes *scopes, uint32_t region)
{
    vec_each (const Base, base, &scopes->bases) {
        if (base->region == region)
            return base->lexeme;
    }
    return 0;
}

/* A type's own method hides those that it has for a trait. */
static void prefer_inherent(Referents *found, size_t first)
{
    size_t kept = first;
    for (size_t i = first; i < found->len; i++) {
        const Referent *member = &found->items[i];
        if (!member->binding || !trait_of(&member->document->scopes, member->binding->region))
            found->items[kept++] = *member;
    }
    found->len = kept > first ? kept : found->len;
}

static bool find_in_extensions(const TaggedSearch *search, const Inferred *type,
                               const Inferred *receiver)
{
    Tagged *tagged = search->tagged;
    size_t first = search->out->len;
    TaggedFiles files = {0};
    tagged_extending_files(tagged, type->document, inferred_name(type), search->name, &files);
    vec_each (TaggedFile *, file, &files) {
        for (NamedBindings each =
                 scopes_named_for(&(*file)->scopes, search->name, inferred_name(type));
             scopes_next_named(&each);) {
            const Substitution *given;
            size_t own = search->out->len;
            if (tagged_extends(tagged, *file, each.binding->region, type, &given) &&
                tagged_take(search, *file, each.binding))
                set_given(search, own, tagged_give(tagged, NULL, receiver, given));
        }
    }
    vec_free(&files);
    if (search->out->len > first + 1)
        prefer_inherent(search->out, first);
    return search->out->len > first;
}

/* The bodies of a type's twins count too, as TypeScript merges them. */
static bool find_in_body(const TaggedSearch *search, const Inferred *type)
{
    if (type->variant && type->variant->body &&
        tagged_find_in_region(search, type->document, type->variant->body))
        return true;
    if (type->region && tagged_find_in_region(search, type->document, type->region))
        return true;
    if (!type->binding)
        return false;
    for (NamedBindings each =
             scopes_named_in(&type->document->scopes, type->binding->name, type->binding->region);
         scopes_next_named(&each);) {
        const NameBinding *twin = each.binding;
        if (twin != type->binding && twin->first == type->binding->first && twin->body &&
            (binding_is_type(twin) || twin->kind == KIND_NAMESPACE) &&
            tagged_find_in_region(search, type->document, twin->body))
            return true;
    }
    return false;
}

/* Where a class has a name both for itself and for its instances, the receiver decides. */
static void choose_side(Referents *found, size_t first, const Inferred *receiver)
{
    size_t kept = first;
    for (size_t i = first; i < found->len; i++) {
        const NameBinding *member = found->items[i].binding;
        if (member && ((member->flags & BINDING_STATIC) != 0) == receiver->is_class)
            found->items[kept++] = found->items[i];
    }
    found->len = kept > first ? kept : found->len;
}

static bool find_own(const TaggedSearch *search, const Inferred *type, const Inferred *receiver)
{
    Tagged *tagged = search->tagged;
    size_t first = search->out->len;
    const Inferred *instance = tagged_instance(tagged, receiver);
    if (!find_in_body(search, type))
        return find_in_extensions(search, type, instance);
    choose_side(search->out, first, receiver);
    set_given(search, first, tagged_give(tagged, NULL, instance, tagged_given_in(tagged, type)));
    return true;
}

/* Drops the methods from index `inherited` on that one from `first` up to there overrides. */
static void drop_overridden(const TaggedSearch *search, size_t first, size_t inherited)
{
    Referents *methods = search->out;
    size_t kept = inherited;
    for (size_t i = inherited; i < methods->len; i++) {
        bool is_overridden = false;
        for (size_t own = first; own < inherited && !is_overridden; own++)
            is_overridden =
                tagged_same_parameters(search->tagged, &methods->items[own], &methods->items[i]);
        if (!is_overridden)
            methods->items[kept++] = methods->items[i];
    }
    methods->len = kept;
}

/* A base may declare a member that the type only assigns, or have more overloads of a method. */
static bool is_settled(const TaggedSearch *search, size_t first)
{
    if (search->out->len == first)
        return false;
    const NameBinding *found = search->out->items[first].binding;
    if (!found || (found->flags & BINDING_ASSIGNED))
        return !found;
    return found->kind != KIND_METHOD || !document_has(search->document, DIALECT_OVERLOADS) ||
           !scopes_is(&search->document->scopes, search->at + 1, "(") ||
           scopes_is(&search->document->scopes, search->at + 2, ")");
}

static bool find_inherited(const TaggedSearch *search, const Inferred *type, InferredList ancestors,
                           size_t first)
{
    Referents *out = search->out;
    for (size_t i = 0; i < ancestors.len && !is_settled(search, first); i++) {
        size_t end = out->len;
        if (!inferred_is(ancestors.items[i], INFERRED_DECLARED) ||
            !find_own(search, ancestors.items[i], type))
            continue;
        tagged_add_evidence(out, end, BECAUSE(BASE_CLASS));
        if (end > first && (out->items[first].binding->flags & BINDING_ASSIGNED)) {
            const Referent *own = &out->items[first];
            out->items[end].assigned = own->assigned
                                           ? own->assigned
                                           : arena_copy(&search->tagged->arena, own, sizeof *own);
            out->items[first] = out->items[end];
            out->len = first + 1;
        } else {
            drop_overridden(search, first, end);
        }
    }
    return out->len > first;
}

/* The `impl` of a trait for any type, or else for types that a macro names; 0 if there is none. */
static uint32_t blanket_in(const TaggedFile *document, Str trait)
{
    const Scopes *scopes = &document->scopes;
    vec_each (const Base, base, &scopes->bases) {
        const Region *region = &scopes->regions.items[base->region];
        if (region->extends && str_equal(scopes_text(scopes, base->lexeme), trait) &&
            str_equal(symbols_extended_name(scopes, region), STR(CLUE_ANY_TYPE)))
            return base->region;
    }
    return 0;
}

/* Could `type` have a trait that no `impl` for it names? */
static void find_in_trait(const TaggedSearch *search, const Inferred *type, TaggedFile *home,
                          const NameBinding *method)
{
    Tagged *tagged = search->tagged;
    size_t first = search->out->len;
    const NameBinding *trait = scopes_binding_of_region(&home->scopes, method->region);
    if (!(trait->flags & BINDING_INTERFACE) || (search->document->scopes.wildcards.len == 0 &&
                                                !str_contains(search->document->text, trait->name)))
        return;
    uint32_t region = blanket_in(home, trait->name);
    if (region && !tagged_find_in_region(search, home, region))
        tagged_take(search, home, method);
    /* A type outside the tree has it if an `impl` names a type that it points to. */
    bool is_implemented = type->kind == INFERRED_OUTSIDE && type->name.len == 0;
    if (!region && is_implemented)
        tagged_take(search, home, method);
    set_given(search, first, tagged_give(tagged, NULL, tagged_instance(tagged, type), NULL));
    if (!region || scopes_is(&home->scopes, home->scopes.regions.items[region].extends - 1, "$"))
        doubt(search, first);
}

/* A trait's default method, where it is implemented for a type outside the tree. */
static bool find_in_traits_of_outside(const TaggedSearch *search, const Inferred *type)
{
    Tagged *tagged = search->tagged;
    size_t first = search->out->len;
    TaggedFiles files = {0};
    tagged_extending_files(tagged, type->document, type->name, (Str){0}, &files);
    vec_each (TaggedFile *, file, &files) {
        vec_each (const Base, base, &(*file)->scopes.bases) {
            const Substitution *given;
            if (search->out->len > first ||
                !tagged_extends(tagged, *file, base->region, type, &given))
                continue;
            const Inferred *trait = tagged_infer_at(tagged, *file, TERM_TYPE_AT, base->lexeme);
            if (inferred_is(trait, INFERRED_DECLARED))
                find_own(search, trait, type);
        }
    }
    vec_free(&files);
    return search->out->len > first;
}

static bool find_in_traits(const TaggedSearch *search, const Inferred *type)
{
    if (!document_has(search->document, DIALECT_MODULE_TREE))
        return false;
    Tagged *tagged = search->tagged;
    size_t first = search->out->len;
    NamedTags tags = tagged_tags(tagged, search->name);
    Map read = {0};
    bool has_trait = false;
    for (size_t i = 0; i < tags.len; i++) {
        const StoredTag *stored = &tags.items[i];
        if (!tagged_names_trait(tagged, str_after_last(stored->tag.scope, ':')) ||
            map_get(&read, map_key(stored->file, 0)))
            continue;
        map_put(&read, map_key(stored->file, 0), tagged);
        has_trait = true;
        TaggedFile *home = tagged_open(tagged, snapshot_file(tagged->snapshot, stored->file).path);
        for (NamedBindings each = document_named(home, search->name); scopes_next_named(&each);)
            find_in_trait(search, type, home, each.binding);
    }
    map_free(&read);
    return search->out->len > first ||
           (has_trait && type->kind == INFERRED_OUTSIDE && find_in_traits_of_outside(search, type));
}

bool tagged_take_foreign(const TaggedSearch *search, const Inferred *owner,
                         const Inferred *receiver)
{
    Inferred foreign = {INFERRED_FOREIGN, .document = search->document, .name = search->name,
                        .owner = owner, .receiver = receiver};
    vec_push(search->out, (Referent){.foreign = tagged_new_type(search->tagged, foreign)});
    return true;
}

static bool find_in_target(const TaggedSearch *search, const Inferred *type)
{
    const Typing *typing = search->document->scopes.dialect->typing;
    if (!typing || !typing->target || str_equal(search->name, str_of(typing->target)) ||
        type->is_class)
        return false;
    const Inferred *target = tagged_apply(search->tagged, type, STR("*"));
    return target && target->kind != INFERRED_FOREIGN && tagged_find_member(search, target);
}

/* A base outside the tree has what the tree's types lack. Where values are not checked, it may as
 * well be a subclass that has it. */
static bool find_beyond_tree(const TaggedSearch *search, const Inferred *type,
                             InferredList ancestors)
{
    const Inferred *outside = NULL;
    bool is_whole = !document_has(search->document, DIALECT_DYNAMIC);
    for (size_t i = 0; i < ancestors.len; i++) {
        const Inferred *base = ancestors.items[i];
        is_whole = is_whole && base;
        if (inferred_is(base, INFERRED_OUTSIDE) && tagged_library_row(base, search->name))
            return tagged_take_foreign(search, base, type);
        outside = !outside && inferred_is(base, INFERRED_OUTSIDE) ? base : outside;
    }
    if (tagged_library_row(type, search->name) || (type->region && inferred_region(type)->result))
        return tagged_take_foreign(search, type, type);
    /* In Rust, a macro may have made the method, whatever the traits. */
    if (document_has(search->document, DIALECT_MODULE_TREE))
        return false;
    return outside && (is_whole || type->is_super) && tagged_take_foreign(search, outside, type);
}

static bool find_in_declared(const TaggedSearch *search, const Inferred *type)
{
    Tagged *tagged = search->tagged;
    size_t first = search->out->len;
    if (!type->is_super && find_own(search, type, type) && is_settled(search, first))
        return true;
    InferredList ancestors = tagged_ancestors(tagged, type);
    if (find_inherited(search, type, ancestors, first) || find_in_traits(search, type))
        return true;
    const Inferred *underlying = tagged_underlying(tagged, type); /* `type B A` has A's fields */
    if (inferred_is(underlying, INFERRED_DECLARED) || inferred_is(underlying, INFERRED_OUTSIDE)) {
        if (!inferred_is_named(underlying, TYPE_TUPLE))
            return tagged_find_member(search, underlying);
    }
    return (!tagged_library_row(type, search->name) && find_in_target(search, type)) ||
           find_beyond_tree(search, type, ancestors);
}

static bool find_in_outside(const TaggedSearch *search, const Inferred *type)
{
    const Typing *typing = type->document->scopes.dialect->typing;
    if (!typing || inferred_is_named(type, typing->anything) || inferred_is_named(type, TYPE_NULL))
        return false;
    if (find_in_extensions(search, type, type))
        return true;
    if (tagged_library_row(type, search->name))
        return tagged_take_foreign(search, type, type);
    if (find_in_traits(search, type))
        return true;
    if (tagged_library_row(type, STR("*")))
        return find_in_target(search, type);
    /* A generic type that the library does not know may have the members of its argument. */
    bool may_forward = (typing->target || (document_has(type->document, DIALECT_DYNAMIC))) &&
                       !tagged_is_closed(type) && !tagged_library_knows(type);
    return !may_forward && tagged_take_foreign(search, type, type);
}

/* What the tree defines outweighs what it does not: of `string | Node`, only a Node has `parent`.
 */
static bool find_in_parts(const TaggedSearch *search, const Inferred *type)
{
    Referents *out = search->out;
    size_t first = out->len;
    bool is_whole = true;
    bool has_unknown = false;
    Referent foreign = {0};
    for (size_t i = 0; i < type->count && (out->len == first || type->kind == INFERRED_EITHER);
         i++) {
        const Inferred *part = type->arguments[i];
        bool is_found = tagged_find_member(search, part);
        is_whole = is_whole && is_found;
        has_unknown = has_unknown || (!is_found && !inferred_is(part, INFERRED_DECLARED));
        if (is_found && vec_last(out).foreign) {
            out->len--;
            if (!foreign.foreign || tagged_library_row(part, search->name))
                foreign = out->items[out->len];
        }
    }
    if (has_unknown && type->kind == INFERRED_EITHER)
        doubt(search, first);
    if (out->len == first && foreign.foreign &&
        (is_whole || (type->kind == INFERRED_ALL && !has_unknown)))
        vec_push(out, foreign);
    return out->len > first;
}

static bool find_in_bound(const TaggedSearch *search, const Inferred *type)
{
    size_t first = search->out->len;
    bool is_found = tagged_find_member(search, tagged_underlying(search->tagged, type));
    for (size_t i = first; i < search->out->len; i++)
        search->out->items[i].given =
            tagged_give(search->tagged, NULL, tagged_instance(search->tagged, type),
                        search->out->items[i].given);
    if (is_found && !vec_last(search->out).foreign)
        return true;
    Referent foreign = is_found ? search->out->items[--search->out->len] : (Referent){0};
    if (!find_in_traits(search, type) && is_found)
        vec_push(search->out, foreign);
    return search->out->len > first;
}

static bool find_member(const TaggedSearch *search, const Inferred *type)
{
    switch (type->kind) {
    case INFERRED_DECLARED:
        return find_in_declared(search, type);
    case INFERRED_OUTSIDE:
        return find_in_outside(search, type);
    case INFERRED_PARAMETER:
        return find_in_bound(search, type);
    case INFERRED_FUNCTION:
        return (type->binding && find_in_extensions(search, type, type)) ||
               (tagged_library_row(type, search->name) && tagged_take_foreign(search, type, type));
    case INFERRED_INDEXED: {
        const Inferred *whole = type->arguments[0];
        const Inferred *key = type->arguments[1];
        whole =
            whole->kind == INFERRED_PARAMETER ? tagged_underlying(search->tagged, whole) : whole;
        return tagged_find_member(
            search, tagged_indexed(search->tagged, whole, key->literal.len ? key : NULL));
    }
    case INFERRED_MODULE:
        return tagged_find_in_module(search, type);
    case INFERRED_FOREIGN:
        return (document_has(search->document, DIALECT_MODULE_TREE) &&
                find_in_extensions(search, tagged_instance(search->tagged, type), type)) ||
               tagged_find_in_foreign(search, type);
    default:
        return find_in_parts(search, type);
    }
}

bool tagged_find_member(const TaggedSearch *search, const Inferred *type)
{
    return type && tagged_enter(search->tagged, 0) &&
           tagged_leave(search->tagged, find_member(search, type));
}
