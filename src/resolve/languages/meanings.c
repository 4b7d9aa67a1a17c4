/* What a name may mean: what the source settles, or else its namesakes. */
#include "base/path.h"
#include "resolve/languages/internal.h"

Referent tagged_defined_at(Tagged *tagged, Source *source, uint32_t offset)
{
    TaggedFile *document = tagged_document(tagged, source);
    const Scopes *scopes = &document->scopes;
    const NameBinding *binding = scopes_binding(scopes, scopes_lexeme_at(scopes, offset));
    return (Referent){document, binding, .region = binding->body};
}

/* The places from index `first` on are sure if they are all of one entity. */
static void mark_if_one(TaggedPlaces *places, size_t first)
{
    bool is_one = true;
    for (size_t i = first; i < places->len; i++)
        is_one = is_one && places->items[i].key == places->items[first].key;
    for (size_t i = first; i < places->len; i++)
        places->items[i].sure = is_one;
}

static void add_meaning(Tagged *tagged, const Referent *meaning, Str name, TaggedPlaces *out)
{
    if (!meaning->document)
        return;
    Str path = meaning->document->source->path;
    TaggedPlace place = {.key = str_hash(path, KIND_FILE),
                         .name = name,
                         .kind = KIND_FILE,
                         .kind_name = kind_name(KIND_FILE),
                         .path = path,
                         .line = 1};
    if (meaning->binding)
        place = tagged_binding_place(tagged, meaning->document, meaning->binding);
    place.evidence = meaning->evidence;
    vec_push(out, place);
}

/* One meaning brings the other bindings of its entity along. */
static void add_with_twins(Tagged *tagged, Referent meaning, Str name, TaggedPlaces *out)
{
    const NameBinding *found = meaning.binding;
    if (!found || !binding_is_symbol(found)) {
        add_meaning(tagged, &meaning, name, out);
        return;
    }
    for (NamedBindings each = document_named(meaning.document, found->name);
         scopes_next_named(&each);) {
        meaning.binding = each.binding;
        if (meaning.binding->first == found->first)
            add_meaning(tagged, &meaning, name, out);
    }
}

static void add_meanings(Tagged *tagged, const Referents *meanings, Str name, TaggedPlaces *out)
{
    Map added = {0};
    vec_each (Referent, meaning, meanings) {
        uint64_t key =
            map_key((uintptr_t)meaning->document, meaning->binding ? meaning->binding->first : 0);
        if (!map_get(&added, key))
            add_with_twins(tagged, *meaning, name, out);
        map_put(&added, key, meaning);
    }
    map_free(&added);
}

/* Where a name's being the only one in the tree is proof enough. */
static bool names_are_global(const TaggedFile *document, uint32_t at)
{
    const Scopes *scopes = &document->scopes;
    if (scopes->dialect == &dialect_tags)
        return true;
    if (scopes_lexeme(scopes, at)->use != USE_UNQUALIFIED)
        return false;
    return document_has(document, DIALECT_CLOSED)
               ? !tagged_kind_fits(document, at, KIND_FUNCTION) &&
                     tagged_kind_fits(document, at, KIND_MACRO)
               : !scopes->is_module;
}

static void guess(Tagged *tagged, TaggedFile *document, uint32_t at, TaggedPlaces *out)
{
    size_t first = out->len;
    Use use = scopes_lexeme(&document->scopes, at)->use;
    const Language *language = document->source->language;
    bool is_built_in = use == USE_UNQUALIFIED && language && language->dialect &&
                       scopes_is(&document->scopes, at, language->types);
    if (use == USE_NOTHING || use == USE_ARGUMENT || is_built_in)
        return;
    const NameBinding *visible = use == USE_MEMBER ? NULL : scopes_visible(&document->scopes, at);
    Referent nearest = {document, visible, .evidence = BECAUSE(LOCAL)};
    if (visible && use == USE_KEY)
        add_meaning(tagged, &nearest, visible->name, out);
    tagged_candidates(tagged, document, at, out);
    bool is_import = visible && out->len == first && (visible->flags & BINDING_IMPORT);
    if (is_import)
        add_meaning(tagged, &nearest, visible->name, out);
    if (is_import || names_are_global(document, at))
        mark_if_one(out, first);
    for (size_t i = first; i < out->len; i++)
        out->items[i].evidence |= out->items[i].sure  ? BECAUSE(ONLY_ONE)
                                  : use == USE_MEMBER ? BECAUSE(UNKNOWN_RECEIVER)
                                                      : 0;
}

void tagged_places_at(Tagged *tagged, TaggedFile *document, uint32_t at, TaggedPlaces *out)
{
    size_t first = out->len;
    Referents meanings = {0};
    tagged_look_up(tagged, document, at, &meanings);
    if (meanings.len > 0) {
        add_meanings(tagged, &meanings, scopes_text(&document->scopes, at), out);
        tagged_rank(tagged, document->source->path, out, first);
        mark_if_one(out, first);
    } else {
        guess(tagged, document, at, out);
    }
    vec_free(&meanings);
}

void tagged_at(Tagged *tagged, Source *source, uint32_t offset, TaggedPlaces *out)
{
    TaggedFile *document = tagged_document(tagged, source);
    uint32_t at = scopes_lexeme_at(&document->scopes, offset);
    const Lexeme *lexeme = scopes_lexeme(&document->scopes, at);
    if (lexeme->kind == SPAN_NAME || lexeme->use == USE_MODULE)
        tagged_places_at(tagged, document, at, out);
}

/* A file's module counts as the scope around it: `shop::Basket` for a class in shop.py. */
static bool stands_in(Tagged *tagged, const TaggedPlace *place, Str scope)
{
    Str name = path_base(place->path);
    Str module = str_take(&name, '.');
    Str folder = path_base(path_parent(place->path));
    Str wanted = arena_printf(&tagged->arena, "::%.*s", STR_ARG(scope));
    const char *joint = place->scope.len > 0 ? "::" : "";
    Str by_file = arena_printf(&tagged->arena, "::%.*s::%.*s%s%.*s", STR_ARG(folder),
                               STR_ARG(module), joint, STR_ARG(place->scope));
    Str by_folder =
        arena_printf(&tagged->arena, "::%.*s%s%.*s", STR_ARG(folder), joint, STR_ARG(place->scope));
    return str_ends_with(by_file, wanted) || str_ends_with(by_folder, wanted);
}

static void add_inherited(Tagged *tagged, Str scope, Str name, TaggedPlaces *out)
{
    TaggedPlaces types = {0};
    Referents members = {0};
    tagged_symbols(tagged, (Str){0}, str_after_last(scope, ':'), &types);
    vec_each (const TaggedPlace, type, &types) {
        Site site = tagged_place_site(tagged, type);
        if (!site.source)
            continue;
        Referent meaning = tagged_defined_at(tagged, site.source, site.offset);
        if (meaning.document->scopes.regions.items[meaning.region].kind == REGION_TYPE)
            tagged_look_up_member(tagged, meaning, name, &members);
    }
    add_meanings(tagged, &members, name, out);
    vec_free(&members);
    vec_free(&types);
}

void tagged_named(Tagged *tagged, Str scope, Str name, TaggedPlaces *out)
{
    size_t first = out->len;
    tagged_symbols(tagged, scope, name, out);
    size_t kept = first;
    for (size_t i = first; i < out->len; i++) {
        if (scope.len == 0 || stands_in(tagged, &out->items[i], scope))
            out->items[kept++] = out->items[i];
    }
    out->len = kept;
    if (kept == first && scope.len > 0)
        add_inherited(tagged, scope, name, out);
    tagged_rank(tagged, (Str){0}, out, first);
    for (size_t i = first; i < out->len; i++)
        out->items[i].sure = true;
}
