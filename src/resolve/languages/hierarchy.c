/* Bases, derived types and overrides. */
#include "resolve/languages/ancestors.h"
#include "resolve/languages/calls.h"
#include "resolve/languages/imports.h"
#include "resolve/languages/infer.h"
#include "resolve/languages/method_sets.h"
#include "resolve/languages/overloads.h"
#include "resolve/languages/search.h"

#include <ctype.h>

static TaggedPlace related_place(Tagged *tagged, const Referent *related)
{
    TaggedPlace place = tagged_binding_place(tagged, related->document, related->binding);
    place.sure = !related->is_doubtful;
    place.evidence = place.sure ? BECAUSE(HIERARCHY) : BECAUSE(BY_NAME);
    return place;
}

/* The type that `definition` defines, or NULL. */
static const Inferred *type_at(Tagged *tagged, const Site *definition)
{
    Referent own = tagged_defined_at(tagged, definition->source, definition->offset);
    tagged_begin(tagged);
    const Inferred *type = own.binding->lexeme ? tagged_type_of(tagged, &own) : NULL;
    return inferred_is(type, INFERRED_DECLARED) && type->is_class ? tagged_instance(tagged, type)
                                                                  : NULL;
}

static bool is_unnamed_interface(const Inferred *type)
{
    return type && type->binding && (type->binding->flags & BINDING_INTERFACE) &&
           document_has(type->document, DIALECT_UNNAMED_INTERFACES);
}

void tagged_bases(Tagged *tagged, const Site *definition, TaggedPlaces *out)
{
    Referent own = tagged_defined_at(tagged, definition->source, definition->offset);
    const Inferred *type = type_at(tagged, definition);
    vec_each (const Base, base, &own.document->scopes.bases) {
        if (own.binding->body && base->region == own.binding->body)
            tagged_places_at(tagged, own.document, base->lexeme, out);
    }
    TaggedFiles files = {0};
    if (type)
        tagged_extending_files(tagged, own.document, definition->name, (Str){0}, &files);
    vec_each (TaggedFile *, file, &files) {
        vec_each (const Base, base, &(*file)->scopes.bases) {
            const Substitution *given;
            tagged_begin(tagged);
            if (tagged_extends(tagged, *file, base->region, type, &given))
                tagged_places_at(tagged, *file, base->lexeme, out);
        }
    }
    vec_free(&files);
}

/* The type that `region` gives a base. One that the tree lacks stands at its `impl`. */
static void add_deriving(Tagged *tagged, TaggedFile *document, uint32_t region, TaggedPlaces *out)
{
    const Scopes *scopes = &document->scopes;
    uint32_t extends = scopes->regions.items[region].extends;
    uint32_t name = extends ? extends : scopes_binding_of_region(scopes, region)->lexeme;
    tagged_begin(tagged);
    const Inferred *type = tagged_type_of_region(tagged, document, region);
    if (!extends) {
        if (name)
            tagged_places_at(tagged, document, name, out);
    } else if (inferred_is(type, INFERRED_DECLARED) && type->binding) {
        vec_push(out, related_place(tagged, &(Referent){.document = type->document,
                                                        .binding = type->binding}));
    } else {
        NameBinding stand_in = {.name = scopes_text(scopes, name),
                                .lexeme = name,
                                .kind = KIND_OTHER,
                                .label = "implementation"};
        TaggedPlace place =
            related_place(tagged, &(Referent){.document = document, .binding = &stand_in});
        place.key = str_hash(place.path, place.offset);
        vec_push(out, place);
    }
}

static void add_derived_in(Tagged *tagged, TaggedFile *document, Str name, EntityKey key,
                           TaggedPlaces *out)
{
    TaggedPlaces meant = {0};
    vec_each (const Base, base, &document->scopes.bases) {
        if (!str_equal(scopes_text(&document->scopes, base->lexeme), name))
            continue;
        meant.len = 0;
        tagged_places_at(tagged, document, base->lexeme, &meant);
        vec_each (const TaggedPlace, place, &meant) {
            if (place->key != key)
                continue;
            size_t first = out->len;
            add_deriving(tagged, document, base->region, out);
            for (size_t i = first; i < out->len; i++)
                out->items[i].sure &= place->sure;
            break;
        }
    }
    vec_free(&meant);
}

/* One pass serves all the types of a name. Most files that hold it are not kept. */
static const FileIds *files_with_base(Tagged *tagged, const Language *language, Str name)
{
    MEMO(FileIds, lists, MEMO_UNTIL_TRIM);
    Viewpoint *view = tagged_view(tagged);
    uint64_t key = memo_key(language, NULL, str_hash(name, 0));
    FileIds *list = memo_find(view, lists, key);
    if (list)
        return list;
    list = memo_begin(view, lists, key);
    FileIds files = {0};
    snapshot_files_holding(tagged->snapshot, name, &files);
    vec_each (const FileId, file, &files)
        if (languages_mix(snapshot_file(tagged->snapshot, *file).language, language) &&
            tagged_file_has_base(tagged, *file, name))
            scratch_push(view, list, *file);
    vec_free(&files);
    return list;
}

static void add_naming(Tagged *tagged, const Site *definition, const TaggedPlace *own,
                       TaggedPlaces *out)
{
    Strs names = {0};
    vec_push(&names, definition->name);
    tagged_other_names(tagged, own, &names);
    vec_each (const Str, name, &names) {
        const FileIds *files = files_with_base(tagged, definition->source->language, *name);
        vec_each (const FileId, file, files) {
            TaggedFile *document = tagged_open(tagged, snapshot_file(tagged->snapshot, *file).path);
            if (document)
                add_derived_in(tagged, document, *name, own->key, out);
        }
    }
    vec_free(&names);
}

void tagged_derived(Tagged *tagged, const Site *definition, TaggedPlaces *out)
{
    TaggedPlaces own = {0};
    tagged_at(tagged, definition->source, definition->offset, &own);
    if (own.len > 0)
        add_naming(tagged, definition, own.items, out);
    const Inferred *type = type_at(tagged, definition);
    Referents satisfiers = {0};
    if (is_unnamed_interface(type)) {
        tagged_satisfiers(tagged, type, &satisfiers);
        tagged_report_unknown_satisfiers(tagged, type);
    }
    vec_each (const Referent, satisfier, &satisfiers)
        vec_push(out, related_place(tagged, satisfier));
    tagged_rank(tagged, (Str){0}, out, 0);
    vec_free(&satisfiers);
    vec_free(&own);
}

/* In a dynamic language, a field may hold a function and so override a method. */
static bool can_override(const TaggedFile *document, const NameBinding *binding)
{
    if (binding->kind == KIND_MEMBER)
        return document_has(document, DIALECT_DYNAMIC) && binding_is_symbol(binding) &&
               !(binding->flags & BINDING_ASSIGNED);
    return binding->kind == KIND_METHOD && !(binding->flags & BINDING_CONSTRUCTOR);
}

void tagged_namesakes(Tagged *tagged, const Referent *method, Referents *out)
{
    NamedTags tags = tagged_tags(tagged, method->binding->name);
    Map read = {0};
    for (size_t i = 0; i < tags.len; i++) {
        FileInfo file = snapshot_file(tagged->snapshot, tags.items[i].file);
        uint64_t key = map_key(tags.items[i].file, 0);
        if (map_get(&read, key) ||
            !languages_mix(file.language, method->document->source->language))
            continue;
        map_put(&read, key, tagged);
        TaggedFile *document = tagged_open(tagged, file.path);
        for (NamedBindings each = document_named(document, method->binding->name);
             scopes_next_named(&each);) {
            if (can_override(document, each.binding))
                vec_push(out, (Referent){.document = document, .binding = each.binding});
        }
    }
    map_free(&read);
}

/* What the region of `method` inherits from: for an `impl`, its trait alone. */
static InferredList bases_around(Tagged *tagged, const Referent *method)
{
    TaggedFile *document = method->document;
    uint32_t region = method->binding->region;
    tagged_begin(tagged);
    if (!document->scopes.regions.items[region].extends ||
        !document_has(document, DIALECT_MODULE_TREE))
        return tagged_ancestors(tagged, tagged_type_of_region(tagged, document, region));
    InferredList traits = {0};
    vec_each (const Base, base, &document->scopes.bases) {
        if (base->region == region)
            tagged_append(tagged, &traits,
                          tagged_infer_at(tagged, document, TERM_TYPE_AT, base->lexeme));
    }
    return traits;
}

/* Appends the methods that `method` overrides, at any depth. */
static void add_overridden(Tagged *tagged, const Referent *method, TaggedPlaces *out)
{
    InferredList bases = bases_around(tagged, method);
    for (size_t i = 0; i < bases.len; i++) {
        const Inferred *base = bases.items[i];
        if (!inferred_is(base, INFERRED_DECLARED) || !base->region)
            continue;
        for (NamedBindings each =
                 scopes_named_in(&base->document->scopes, method->binding->name, base->region);
             scopes_next_named(&each);) {
            Referent other = {base->document, each.binding, .given = tagged_given_in(tagged, base)};
            if (can_override(base->document, each.binding) &&
                (!document_has(base->document, DIALECT_OVERLOADS) ||
                 tagged_same_parameters(tagged, method, &other) ||
                 tagged_same_parameters(
                     tagged, method,
                     &(Referent){.document = base->document, .binding = each.binding})))
                vec_push(out, related_place(tagged, &other));
        }
    }
}

/* The method that `definition` defines; its `binding` is NULL if that is no method. */
static Referent method_at(Tagged *tagged, const Site *definition)
{
    Referent method = tagged_defined_at(tagged, definition->source, definition->offset);
    if (!can_override(method.document, method.binding))
        method.binding = NULL;
    return method;
}

void tagged_overridden(Tagged *tagged, const Site *definition, TaggedPlaces *out)
{
    Referent method = method_at(tagged, definition);
    if (!method.binding)
        return;
    if (!document_has(method.document, DIALECT_UNNAMED_INTERFACES)) {
        add_overridden(tagged, &method, out);
        return;
    }
    /* Its own type may lack the other methods, and a type that embeds it have them. */
    Referents others = {0};
    if (!(method.binding->flags & BINDING_DECLARATION))
        tagged_namesakes(tagged, &method, &others);
    vec_each (Referent, other, &others) {
        tagged_begin(tagged);
        other->is_doubtful = true;
        if ((other->binding->flags & BINDING_DECLARATION) &&
            tagged_same_parameters(tagged, &method, other))
            vec_push(out, related_place(tagged, other));
    }
    vec_free(&others);
}

bool tagged_may_override_outside(Tagged *tagged, const Site *definition)
{
    Referent method = method_at(tagged, definition);
    if (!method.binding)
        return false;
    /* Another package's interface can ask only for an exported name. */
    if (document_has(method.document, DIALECT_UNNAMED_INTERFACES))
        return !islower((unsigned char)method.binding->name.ptr[0]);
    InferredList bases = bases_around(tagged, &method);
    for (size_t i = 0; i < bases.len; i++) {
        if (!inferred_is(bases.items[i], INFERRED_DECLARED))
            return true;
    }
    return false;
}

/* The method of that name of each type that satisfies the interface. */
static void add_implementations(Tagged *tagged, const Inferred *interface, Str name,
                                TaggedPlaces *out)
{
    Referents satisfiers = {0};
    Referents found = {0};
    tagged_satisfiers(tagged, interface, &satisfiers);
    vec_each (const Referent, satisfier, &satisfiers) {
        tagged_begin(tagged);
        found.len = 0;
        tagged_find_member(&(TaggedSearch){tagged, name, satisfier->document, 0, &found},
                           tagged_type_of(tagged, satisfier));
        vec_each (Referent, method, &found) {
            method->is_doubtful = satisfier->is_doubtful;
            if (!method->foreign && !(method->binding->flags & BINDING_DECLARATION))
                vec_push(out, related_place(tagged, method));
        }
    }
    vec_free(&found);
    vec_free(&satisfiers);
}

void tagged_overriders(Tagged *tagged, const Site *definition, TaggedPlaces *out)
{
    Referent method = method_at(tagged, definition);
    if (!method.binding)
        return;
    tagged_begin(tagged);
    const Inferred *type = tagged_type_of_region(tagged, method.document, method.binding->region);
    Referents others = {0};
    if (is_unnamed_interface(type))
        add_implementations(tagged, type, method.binding->name, out);
    else if (!document_has(method.document, DIALECT_UNNAMED_INTERFACES))
        tagged_namesakes(tagged, &method, &others);
    EntityKey key = related_place(tagged, &method).key;
    TaggedPlaces above = {0};
    vec_each (const Referent, other, &others) {
        above.len = 0;
        add_overridden(tagged, other, &above);
        bool overrides = false;
        vec_each (const TaggedPlace, place, &above)
            overrides = overrides || place->key == key;
        if (overrides)
            vec_push(out, related_place(tagged, other));
    }
    tagged_rank(tagged, (Str){0}, out, 0);
    vec_free(&above);
    vec_free(&others);
}
