#include "resolve/languages/method_sets.h"

#include "resolve/languages/ancestors.h"
#include "resolve/languages/calls.h"
#include "resolve/languages/infer.h"
#include "resolve/languages/library.h"
#include "resolve/languages/overloads.h"
#include "resolve/languages/search.h"

static void add_methods(const Inferred *interface, Referents *out)
{
    vec_each (const NameBinding, binding, &interface->document->scopes.bindings) {
        if (binding->region == interface->region && binding->kind == KIND_METHOD)
            vec_push(out, (Referent){.document = interface->document, .binding = binding});
    }
}

/* The library's row with all the methods of a type outside the tree, or NULL. The table has io's
 * `Reader`, and not bufio's. */
static const Yield *known_methods(const Inferred *type)
{
    return inferred_is(type, INFERRED_OUTSIDE) &&
                   (!type->owner || str_list_has("context fmt io sort sync", type->owner->path))
               ? tagged_library_row(type, STR("methods"))
               : NULL;
}

/* NOLINTNEXTLINE(misc-no-recursion): `depth` bounds it. */
static bool names_own_type(const Inferred *type, unsigned depth)
{
    bool names = inferred_is(type, INFERRED_DECLARED) && type->binding;
    for (size_t i = 0; type && !names && i < type->count && depth < 2; i++)
        names = names_own_type(type->arguments[i], depth + 1);
    return names;
}

/* Of the methods of an interface outside the tree, only the names can be known. */
static bool add_outside_methods(Tagged *tagged, const Inferred *interface, Referents *out)
{
    const Yield *row = known_methods(interface);
    for (Str names = str_of(row ? row->yields : NULL); names.len > 0;) {
        NameBinding *stand_in = arena_new(&tagged->arena, NameBinding, 1);
        stand_in->name = str_take(&names, '|');
        vec_push(out, (Referent){.binding = stand_in});
    }
    return row != NULL;
}

static bool is_same_method(Tagged *tagged, const Referent *a, const Referent *b)
{
    if (a->foreign || a->binding->kind != KIND_METHOD || !tagged_same_parameters(tagged, a, b))
        return false;
    const Inferred *one = tagged_result(tagged, tagged_type_of(tagged, a));
    const Inferred *other = tagged_result(tagged, tagged_type_of(tagged, b));
    return inferred_is(other, INFERRED_PARAMETER) ||
           (tagged_may_be_same(one, other) && (!one || !other || one->count == other->count));
}

/* Code outside the tree can spell neither an unexported name nor the tree's types. */
static bool may_come_from_outside(Tagged *tagged, const Referent *method)
{
    if (!method->document)
        return true;
    if (!scopes_is_capitalised(&method->document->scopes, method->binding->lexeme))
        return false;
    tagged_begin(tagged);
    const Inferred *function = tagged_type_of(tagged, method);
    if (!inferred_is(function, INFERRED_FUNCTION))
        return true;
    bool may = !names_own_type(tagged_result(tagged, function), 0);
    for (size_t i = tagged_parameter_count(inferred_region(function)); may && i-- > 0;)
        may = !names_own_type(tagged_parameter(tagged, function, i), 0);
    return may;
}

static bool lists(const Yield *row, Str method)
{
    for (Str names = str_of(row->yields); names.len > 0;) {
        if (str_equal(str_take(&names, '|'), method))
            return true;
    }
    return false;
}

/* Could one of the types from outside the tree that `type` embeds have the method? */
static bool may_inherit(Tagged *tagged, const Inferred *type, const Referent *method)
{
    InferredList embedded = tagged_ancestors(tagged, type);
    bool may = false;
    for (size_t i = 0; i < embedded.len && !may; i++) {
        const Yield *row = known_methods(embedded.items[i]);
        may = row ? lists(row, method->binding->name)
                  : !inferred_is(embedded.items[i], INFERRED_DECLARED);
    }
    return may && may_come_from_outside(tagged, method);
}

/* An embedded type from outside the tree may supply a method, which leaves `candidate` in doubt. */
static bool has_all(Tagged *tagged, Referent *candidate, const Referents *methods)
{
    Referents found = {0};
    bool has = true;
    for (size_t i = 0; has && i < methods->len; i++) {
        tagged_begin(tagged);
        found.len = 0;
        const Inferred *type = tagged_instance(tagged, tagged_type_of(tagged, candidate));
        Str name = methods->items[i].binding->name;
        has =
            tagged_find_member(&(TaggedSearch){tagged, name, candidate->document, 0, &found}, type);
        if (has && found.items[0].foreign) {
            has = found.items[0].foreign->receiver != found.items[0].foreign->owner &&
                  may_inherit(tagged, type, &methods->items[i]);
            candidate->is_doubtful = true;
        } else if (has && methods->items[i].document) {
            has = is_same_method(tagged, found.items, &methods->items[i]);
        }
    }
    vec_free(&found);
    return has;
}

static void add_candidate(const Inferred *type, Map *seen, Referents *out)
{
    if (!inferred_is(type, INFERRED_DECLARED) || !type->binding ||
        !binding_is_type(type->binding) || map_get(seen, map_key((uintptr_t)type->binding, 0)))
        return;
    map_put(seen, map_key((uintptr_t)type->binding, 0), out);
    vec_push(out, (Referent){.document = type->document, .binding = type->binding});
}

/* The types that embed one called `name`: that of `binding`, or with NULL one outside the tree. */
static void add_embedders(Tagged *tagged, const TaggedFile *home, Str name,
                          const NameBinding *binding, Map *seen, Referents *out)
{
    FileIds files = {0};
    snapshot_files_holding(tagged->snapshot, name, &files);
    vec_each (const FileId, file, &files) {
        FileInfo info = snapshot_file(tagged->snapshot, *file);
        TaggedFile *document = languages_mix(info.language, home->source->language)
                                   ? tagged_open(tagged, info.path)
                                   : NULL;
        for (size_t i = 0; document && i < document->scopes.bases.len; i++) {
            const Base *base = &document->scopes.bases.items[i];
            if (!str_equal(scopes_text(&document->scopes, base->lexeme), name))
                continue;
            tagged_begin(tagged);
            const Inferred *type = tagged_infer_at(tagged, document, TERM_TYPE_AT, base->lexeme);
            if (type && type->binding == binding)
                add_candidate(tagged_type_of_region(tagged, document, base->region), seen, out);
        }
    }
    vec_free(&files);
}

static void add_defining(Tagged *tagged, TaggedFile *home, const Referent *method, Map *seen,
                         Referents *out)
{
    Referents namesakes = {0};
    tagged_namesakes(tagged, &(Referent){.document = home, .binding = method->binding}, &namesakes);
    vec_each (const Referent, other, &namesakes) {
        tagged_begin(tagged);
        if (!method->document || is_same_method(tagged, other, method))
            add_candidate(tagged_type_of_region(tagged, other->document, other->binding->region),
                          seen, out);
    }
    vec_free(&namesakes);
}

/* The types that embed one of the library's that has the method. */
static void add_inheriting(Tagged *tagged, TaggedFile *home, Str method, Map *seen, Referents *out)
{
    for (const Yield *row = home->scopes.dialect->typing->library; row->owners; row++) {
        if (str_list_has(row->names, STR("methods")) && lists(row, method))
            add_embedders(tagged, home, str_of(row->owners), NULL, seen, out);
    }
}

/* Of the methods that only the tree's types can have, that with the fewest namesakes; or NULL. */
static const Referent *rarest_own(Tagged *tagged, const Referents *methods)
{
    const Referent *rarest = NULL;
    vec_each (const Referent, method, methods) {
        if (!may_come_from_outside(tagged, method) &&
            (!rarest || tagged_tags(tagged, method->binding->name).len <
                            tagged_tags(tagged, rarest->binding->name).len))
            rarest = method;
    }
    return rarest;
}

/* The types that may have all the methods: those that define one, or have it from the library, and
 * those that embed these. */
static void add_candidates(Tagged *tagged, TaggedFile *home, const Referents *methods,
                           Referents *out)
{
    Map seen = {0};
    const Referent *rarest = rarest_own(tagged, methods);
    vec_each (const Referent, method, methods) {
        if (!rarest || method == rarest)
            add_defining(tagged, home, method, &seen, out);
        if (!rarest)
            add_inheriting(tagged, home, method->binding->name, &seen, out);
    }
    for (size_t i = 0; i < out->len && !limits_is_cancelled(tagged_view(tagged)); i++)
        add_embedders(tagged, home, out->items[i].binding->name, out->items[i].binding, &seen, out);
    map_free(&seen);
}

/* False if the interface embeds one whose methods are not known. */
static bool add_all_methods(Tagged *tagged, const Inferred *interface, Referents *out)
{
    add_methods(interface, out);
    bool is_whole = true;
    InferredList embedded = tagged_ancestors(tagged, interface);
    for (size_t i = 0; i < embedded.len; i++) {
        if (inferred_is(embedded.items[i], INFERRED_DECLARED))
            add_methods(embedded.items[i], out);
        else if (!add_outside_methods(tagged, embedded.items[i], out))
            is_whole = false;
    }
    return is_whole;
}

void tagged_satisfiers(Tagged *tagged, const Inferred *interface, Referents *out)
{
    Referents methods = {0};
    bool is_whole = add_all_methods(tagged, interface, &methods);
    bool has_signature = false; /* else only names are compared */
    vec_each (const Referent, method, &methods)
        has_signature |= method->document != NULL;
    Referents candidates = {0};
    add_candidates(tagged, interface->document, &methods, &candidates);
    vec_each (Referent, candidate, &candidates) {
        candidate->is_doubtful = !is_whole || !has_signature;
        if (!(candidate->binding->flags & BINDING_INTERFACE) &&
            has_all(tagged, candidate, &methods))
            vec_push(out, *candidate);
    }
    vec_free(&candidates);
    vec_free(&methods);
}

static bool embeds_unknown_type(Tagged *tagged, TaggedFile *document)
{
    vec_each (const Base, base, &document->scopes.bases) {
        if (scopes_binding_of_region(&document->scopes, base->region)->flags & BINDING_INTERFACE)
            continue;
        tagged_begin(tagged);
        const Inferred *type = tagged_infer_at(tagged, document, TERM_TYPE_AT, base->lexeme);
        if (!inferred_is(type, INFERRED_DECLARED) && !known_methods(type))
            return true;
    }
    return false;
}

void tagged_report_unknown_satisfiers(Tagged *tagged, const Inferred *interface)
{
    Referents methods = {0};
    bool is_whole = add_all_methods(tagged, interface, &methods);
    bool is_short = methods.len == 0 && !is_whole;
    bool may_be_short = methods.len > 0 && !rarest_own(tagged, &methods);
    vec_free(&methods);
    for (FileId file = 0;
         may_be_short && !is_short && file < snapshot_file_limit(tagged->snapshot) &&
         !limits_is_cancelled(tagged_view(tagged));
         file++) {
        if (!snapshot_file_is_live(tagged->snapshot, file))
            continue;
        FileInfo info = snapshot_file(tagged->snapshot, file);
        TaggedFile *document = languages_mix(info.language, interface->document->source->language)
                                   ? tagged_open(tagged, info.path)
                                   : NULL;
        is_short = document && embeds_unknown_type(tagged, document);
    }
    if (is_short)
        limits_meet(tagged->resolver, LIMIT_BIT(LIMIT_OUTSIDE_METHODS));
}
