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

/* Of the methods of an interface outside the tree, only the names can be known. */
static bool add_outside_methods(Tagged *tagged, const Inferred *interface, Referents *out)
{
    const Yield *row = interface ? tagged_library_row(interface, STR("methods")) : NULL;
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
            /* A mutex, which is what is mostly embedded, has no other methods. */
            has = found.items[0].foreign->receiver != found.items[0].foreign->owner &&
                  !inferred_is_named(found.items[0].foreign->owner, "Mutex RWMutex");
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

static void add_embedders(Tagged *tagged, Referent embedded, Map *seen, Referents *out)
{
    FileIds files = {0};
    snapshot_files_holding(tagged->snapshot, embedded.binding->name, &files);
    vec_each (const FileId, file, &files) {
        FileInfo info = snapshot_file(tagged->snapshot, *file);
        TaggedFile *document = languages_mix(info.language, embedded.document->source->language)
                                   ? tagged_open(tagged, info.path)
                                   : NULL;
        for (size_t i = 0; document && i < document->scopes.bases.len; i++) {
            const Base *base = &document->scopes.bases.items[i];
            if (!str_equal(scopes_text(&document->scopes, base->lexeme), embedded.binding->name))
                continue;
            tagged_begin(tagged);
            const Inferred *type = tagged_infer_at(tagged, document, TERM_TYPE_AT, base->lexeme);
            if (type && type->binding == embedded.binding)
                add_candidate(tagged_type_of_region(tagged, document, base->region), seen, out);
        }
    }
    vec_free(&files);
}

/* The types that have a method like `method`: those that define one, and those that embed these. */
static void add_candidates(Tagged *tagged, const Referent *method, Referents *out)
{
    Map seen = {0};
    Referents namesakes = {0};
    tagged_namesakes(tagged, method, &namesakes);
    vec_each (const Referent, other, &namesakes) {
        tagged_begin(tagged);
        if (is_same_method(tagged, other, method))
            add_candidate(tagged_type_of_region(tagged, other->document, other->binding->region),
                          &seen, out);
    }
    for (size_t i = 0; i < out->len && !limits_is_cancelled(tagged_view(tagged)); i++)
        add_embedders(tagged, out->items[i], &seen, out);
    vec_free(&namesakes);
    map_free(&seen);
}

void tagged_satisfiers(Tagged *tagged, const Inferred *interface, Referents *out)
{
    Referents methods = {0};
    add_methods(interface, &methods);
    bool is_whole = true;
    InferredList embedded = tagged_ancestors(tagged, interface);
    for (size_t i = 0; i < embedded.len; i++) {
        if (inferred_is(embedded.items[i], INFERRED_DECLARED))
            add_methods(embedded.items[i], &methods);
        else if (!add_outside_methods(tagged, embedded.items[i], &methods))
            is_whole = false;
    }
    const Referent *rarest = NULL;
    vec_each (const Referent, method, &methods) {
        if (method->document && (!rarest || tagged_tags(tagged, method->binding->name).len <
                                                tagged_tags(tagged, rarest->binding->name).len))
            rarest = method;
    }
    Referents candidates = {0};
    if (rarest)
        add_candidates(tagged, rarest, &candidates);
    vec_each (Referent, candidate, &candidates) {
        candidate->is_doubtful = !is_whole;
        if (!(candidate->binding->flags & BINDING_INTERFACE) &&
            has_all(tagged, candidate, &methods))
            vec_push(out, *candidate);
    }
    vec_free(&candidates);
    vec_free(&methods);
}
