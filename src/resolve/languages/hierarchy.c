#include "resolve/languages/internal.h"

#include <ctype.h>

/* The lexeme that names the type whose members stand in `region`, or 0. */
static uint32_t type_name_of(const Scopes *scopes, uint32_t region)
{
    const Region *body = &scopes->regions.items[region];
    return body->extends ? body->extends : scopes_binding_of_region(scopes, region)->lexeme;
}

void tagged_bases(Tagged *tagged, const Site *definition, TaggedPlaces *out)
{
    TaggedFile *document = tagged_document(tagged, definition->source);
    const Scopes *scopes = &document->scopes;
    uint32_t own = scopes_lexeme_at(scopes, definition->offset);
    vec_each (const Base, base, &scopes->bases) {
        uint32_t name = type_name_of(scopes, base->region);
        if (name == own || (scopes->regions.items[base->region].extends &&
                            str_equal(scopes_text(scopes, name), definition->name)))
            tagged_places_at(tagged, document, base->lexeme, out);
    }
}

static void add_derived_in(Tagged *tagged, TaggedFile *document, const Site *definition,
                           EntityKey key, TaggedPlaces *out)
{
    TaggedPlaces meant = {0};
    vec_each (const Base, base, &document->scopes.bases) {
        uint32_t name = type_name_of(&document->scopes, base->region);
        if (!name || !str_equal(scopes_text(&document->scopes, base->lexeme), definition->name))
            continue;
        meant.len = 0;
        tagged_places_at(tagged, document, base->lexeme, &meant);
        vec_each (const TaggedPlace, place, &meant) {
            if (place->key != key)
                continue;
            size_t first = out->len;
            tagged_places_at(tagged, document, name, out);
            for (size_t i = first; i < out->len; i++)
                out->items[i].sure &= place->sure;
            break;
        }
    }
    vec_free(&meant);
}

void tagged_derived(Tagged *tagged, const Site *definition, TaggedPlaces *out)
{
    TaggedPlaces own = {0};
    FileIds files = {0};
    tagged_at(tagged, definition->source, definition->offset, &own);
    snapshot_files_holding(tagged->snapshot, definition->name, &files);
    size_t first = out->len;
    vec_each (const FileId, file, &files) {
        FileInfo info = snapshot_file(tagged->snapshot, *file);
        bool may_derive = own.len > 0 && languages_mix(info.language, definition->source->language);
        TaggedFile *document = may_derive ? tagged_open(tagged, info.path) : NULL;
        if (document)
            add_derived_in(tagged, document, definition, own.items[0].key, out);
    }
    tagged_rank(tagged, (Str){0}, out, first);
    vec_free(&files);
    vec_free(&own);
}

/* The method that `definition` defines; its `binding` is NULL if that is no method. */
static Referent method_at(Tagged *tagged, const Site *definition)
{
    Referent method = tagged_defined_at(tagged, definition->source, definition->offset);
    if (method.binding->kind != KIND_METHOD || (method.binding->flags & BINDING_CONSTRUCTOR))
        method.binding = NULL;
    return method;
}

static TaggedPlace related_place(Tagged *tagged, const Referent *method, bool sure)
{
    TaggedPlace place = tagged_binding_place(tagged, method->document, method->binding);
    place.sure = sure;
    place.evidence = sure ? BECAUSE(HIERARCHY) : BECAUSE(BY_NAME);
    return place;
}

/* Appends the methods that `method` overrides in the bases of `type`, at any depth. Where types
 * tell overloads apart, a generic base spells them otherwise, so that is only possible. */
static void add_overridden(Tagged *tagged, const Referent *method, Referent type, TaggedPlaces *out)
{
    if (!tagged_enter(tagged, &type.document->scopes.regions.items[type.region]))
        return;
    vec_each (const Base, base, &type.document->scopes.bases) {
        Referent holder;
        if (base->region != type.region ||
            !tagged_holder_at(tagged, type.document, base->lexeme, &holder) || !holder.region ||
            holder.package.len > 0)
            continue;
        for (NamedBindings each = document_named(holder.document, method->binding->name);
             scopes_next_named(&each);) {
            Referent other = {holder.document, each.binding, .region = holder.region};
            if (other.binding->region != holder.region || other.binding->kind != KIND_METHOD)
                continue;
            if (!document_has(holder.document, DIALECT_OVERLOADS) ||
                tagged_same_parameters(method, &other))
                vec_push(out, related_place(tagged, &other, true));
            else if (tagged_may_override(method, &other))
                vec_push(out, related_place(tagged, &other, false));
        }
        add_overridden(tagged, method, holder, out);
    }
    tagged_leave(tagged, true);
}

static void add_all_overridden(Tagged *tagged, Referent method, TaggedPlaces *out)
{
    tagged->steps = 0;
    method.region = method.binding->region;
    add_overridden(tagged, &method, method, out);
}

/* Appends every method that has the name and the language of `method`. */
static void add_namesakes(Tagged *tagged, Referent method, Referents *out)
{
    NamedTags tags = tagged_tags(tagged, method.binding->name);
    Map read = {0};
    for (size_t i = 0; i < tags.len; i++) {
        FileInfo file = snapshot_file(tagged->snapshot, tags.items[i].file);
        uint64_t key = map_key(tags.items[i].file, 0);
        if (map_get(&read, key) || !languages_mix(file.language, method.document->source->language))
            continue;
        map_put(&read, key, tagged);
        TaggedFile *document = tagged_open(tagged, file.path);
        for (NamedBindings each = document_named(document, method.binding->name);
             scopes_next_named(&each);) {
            const NameBinding *binding = each.binding;
            if (binding->kind == KIND_METHOD)
                vec_push(out, (Referent){.document = document, .binding = binding});
        }
    }
    map_free(&read);
}

/* Where types do not name their interfaces, any method of the right shape may implement one. */
static bool may_implement(const Referent *method, const Referent *declared)
{
    return document_has(method->document, DIALECT_UNNAMED_INTERFACES) &&
           (declared->binding->flags & BINDING_DECLARATION) &&
           !(method->binding->flags & BINDING_DECLARATION) &&
           method->binding->parameters == declared->binding->parameters;
}

void tagged_overridden(Tagged *tagged, const Site *definition, TaggedPlaces *out)
{
    Referent method = method_at(tagged, definition);
    if (!method.binding)
        return;
    if (!document_has(method.document, DIALECT_UNNAMED_INTERFACES)) {
        add_all_overridden(tagged, method, out);
        return;
    }
    Referents others = {0};
    add_namesakes(tagged, method, &others);
    vec_each (const Referent, other, &others) {
        if (may_implement(&method, other))
            vec_push(out, related_place(tagged, other, false));
    }
    vec_free(&others);
}

static bool has_outside_base(Tagged *tagged, Referent type)
{
    if (!tagged_enter(tagged, &type.document->scopes.regions.items[type.region]))
        return false;
    bool found = false;
    vec_each (const Base, base, &type.document->scopes.bases) {
        Referent holder;
        /* The root of all classes asks only for names that are implied. */
        if (!found && base->region == type.region &&
            !scopes_is(&type.document->scopes, base->lexeme, "object Object"))
            found = !tagged_holder_at(tagged, type.document, base->lexeme, &holder) ||
                    !holder.region || has_outside_base(tagged, holder);
    }
    return tagged_leave(tagged, found);
}

bool tagged_may_override_outside(Tagged *tagged, const Site *definition)
{
    Referent method = method_at(tagged, definition);
    if (!method.binding)
        return false;
    /* Another package's interface can ask only for an exported name. */
    if (document_has(method.document, DIALECT_UNNAMED_INTERFACES))
        return !islower((unsigned char)method.binding->name.ptr[0]);
    tagged->steps = 0;
    method.region = method.binding->region;
    return has_outside_base(tagged, method);
}

void tagged_overriders(Tagged *tagged, const Site *definition, TaggedPlaces *out)
{
    Referent method = method_at(tagged, definition);
    if (!method.binding)
        return;
    EntityKey key = related_place(tagged, &method, true).key;
    size_t first = out->len;
    Referents others = {0};
    TaggedPlaces above = {0};
    add_namesakes(tagged, method, &others);
    vec_each (const Referent, other, &others) {
        above.len = 0;
        if (may_implement(other, &method))
            vec_push(&above, related_place(tagged, &method, false));
        else if (!document_has(method.document, DIALECT_UNNAMED_INTERFACES))
            add_all_overridden(tagged, *other, &above);
        vec_each (const TaggedPlace, place, &above) {
            if (place->key == key) {
                vec_push(out, related_place(tagged, other, place->sure));
                break;
            }
        }
    }
    tagged_rank(tagged, (Str){0}, out, first);
    vec_free(&above);
    vec_free(&others);
}
