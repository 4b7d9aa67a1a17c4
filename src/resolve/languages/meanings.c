/* What a name may mean: what the source settles, or else its namesakes. */
#include "base/path.h"
#include "resolve/languages/ancestors.h"
#include "resolve/languages/infer.h"
#include "resolve/languages/modules.h"
#include "resolve/languages/overloads.h"
#include "resolve/languages/search.h"
#include "resolve/languages/unindexed.h"

Referent tagged_defined_at(Tagged *tagged, Source *source, uint32_t offset)
{
    TaggedFile *document = tagged_document(tagged, source);
    const Scopes *scopes = &document->scopes;
    const NameBinding *binding = scopes_binding(scopes, scopes_lexeme_at(scopes, offset));
    return (Referent){.document = document, .binding = binding};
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
    for (NamedBindings each =
             scopes_named_in(&meaning.document->scopes, found->name, found->region);
         scopes_next_named(&each);) {
        meaning.binding = each.binding;
        if (meaning.binding->first == found->first)
            add_meaning(tagged, &meaning, name, out);
    }
}

static void add_meanings(Tagged *tagged, Meanings meanings, Str name, TaggedPlaces *out)
{
    Map added = {0};
    vec_each (const Referent, meaning, &meanings) {
        uint64_t key =
            map_key((uintptr_t)meaning->document, meaning->binding ? meaning->binding->first : 0);
        if (!map_get(&added, key))
            add_with_twins(tagged, *meaning, name, out);
        map_put(&added, key, tagged);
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
    if (use == USE_ARGUMENT)
        unindexed_add_parameters(tagged, document, at, out);
    if (use == USE_NOTHING || use == USE_ARGUMENT || is_built_in)
        return;
    const NameBinding *visible = use == USE_MEMBER ? NULL : scopes_visible(&document->scopes, at);
    Referent nearest = {document, visible, .evidence = BECAUSE(LOCAL)};
    if (visible && use == USE_KEY && document_has(document, DIALECT_FOLDER_IS_PACKAGE))
        add_meaning(tagged, &nearest, visible->name, out);
    tagged_candidates(tagged, document, at, out);
    if (out->len == first)
        unindexed_add_keys(tagged, document, at, out);
    bool is_import =
        visible && use != USE_KEY && out->len == first && (visible->flags & BINDING_IMPORT);
    if (is_import)
        add_meaning(tagged, &nearest, visible->name, out);
    if (is_import || names_are_global(document, at))
        mark_if_one(out, first);
    for (size_t i = first; i < out->len; i++)
        out->items[i].evidence |= out->items[i].sure  ? BECAUSE(ONLY_ONE)
                                  : use == USE_MEMBER ? BECAUSE(UNKNOWN_RECEIVER)
                                                      : 0;
}

/* Appends the members of that name that are not among the places from index `first` on. */
static void add_other_members(Tagged *tagged, TaggedFile *document, uint32_t at, size_t first,
                              TaggedPlaces *out)
{
    TaggedPlaces others = {0};
    size_t end = out->len;
    tagged_member_candidates(tagged, document, at, &others);
    vec_each (TaggedPlace, other, &others) {
        bool is_new = true;
        for (size_t i = first; i < end; i++)
            is_new = is_new && out->items[i].key != other->key;
        other->evidence |= BECAUSE(UNKNOWN_RECEIVER);
        if (is_new)
            vec_push(out, *other);
    }
    vec_free(&others);
}

/* `Point { x }` names both a variable and a member, each as surely as the other. */
static void add_shorthand(Tagged *tagged, TaggedFile *document, uint32_t at, TaggedPlaces *out)
{
    Referents members = {0};
    size_t first = out->len;
    tagged_look_up_shorthand(tagged, document, at, &members);
    add_meanings(tagged, (Meanings){members.items, members.len}, scopes_text(&document->scopes, at),
                 out);
    mark_if_one(out, first);
    if (members.len > 0 && vec_last(&members).is_doubtful)
        add_other_members(tagged, document, at, first, out);
    vec_free(&members);
}

void tagged_places_at(Tagged *tagged, TaggedFile *document, uint32_t at, TaggedPlaces *out)
{
    size_t first = out->len;
    Meanings meanings = tagged_look_up(tagged, document, at);
    if (meanings.len == 0) {
        guess(tagged, document, at, out);
        return;
    }
    add_meanings(tagged, meanings, scopes_text(&document->scopes, at), out);
    /* Overloads come best first. */
    if (!document_has(document, DIALECT_OVERLOADS) ||
        !scopes_lexeme(&document->scopes, at)->is_called || meanings.len == 1)
        tagged_rank(tagged, document->source->path, out, first);
    if (meanings.items[0].is_doubtful)
        add_other_members(tagged, document, at, first, out);
    mark_if_one(out, first);
}

/* `super` and `Self` mean the type or the module that they stand for. */
static void add_keyword(Tagged *tagged, TaggedFile *document, uint32_t at, TaggedPlaces *out)
{
    const Scopes *scopes = &document->scopes;
    if (!scopes->dialect->typing || !scopes_is(scopes, at, "super Self") ||
        scopes_is(scopes, at - 1, "?")) /* `List<? super T>` */
        return;
    tagged_begin(tagged);
    bool is_module = document_has(document, DIALECT_MODULE_TREE) && scopes_is(scopes, at, "super");
    const Inferred *type =
        tagged_infer_at(tagged, document, is_module ? TERM_MODULE : TERM_ENDING_AT, at);
    if (type && type->is_super)
        type = tagged_superclass(tagged, type);
    if (!inferred_is(type, INFERRED_DECLARED) && !inferred_is(type, INFERRED_MODULE))
        return;
    Referent meaning = {type->document, type->binding, .evidence = BECAUSE(ENCLOSING_CLASS)};
    if (is_module && type->region)
        meaning.binding = scopes_binding_of_region(&type->document->scopes, type->region);
    size_t first = out->len;
    if (meaning.binding || is_module)
        add_meaning(tagged, &meaning, scopes_text(scopes, at), out);
    mark_if_one(out, first);
}

void tagged_at(Tagged *tagged, Source *source, uint32_t offset, TaggedPlaces *out)
{
    size_t first = out->len;
    TaggedFile *document = tagged_document(tagged, source);
    uint32_t at = scopes_lexeme_at(&document->scopes, offset);
    const Lexeme *lexeme = scopes_lexeme(&document->scopes, at);
    if (lexeme->kind == SPAN_NAME || lexeme->use == USE_MODULE)
        tagged_places_at(tagged, document, at, out);
    else if (lexeme->kind == SPAN_KEYWORD)
        add_keyword(tagged, document, at, out);
    if (lexeme->kind == SPAN_NAME && lexeme->is_shorthand)
        add_shorthand(tagged, document, at, out);
    if (document->scopes.is_cut_short) {
        limits_meet(tagged->resolver, LIMIT_BIT(LIMIT_LOOKING_AHEAD));
        for (size_t i = first; i < out->len; i++)
            out->items[i].sure = false;
    }
}

bool tagged_is_outside(Tagged *tagged, Source *source, uint32_t offset)
{
    TaggedFile *document = tagged_document(tagged, source);
    uint32_t at = scopes_lexeme_at(&document->scopes, offset);
    if (scopes_lexeme(&document->scopes, at)->kind != SPAN_NAME)
        return false;
    Meanings meanings = tagged_look_up(tagged, document, at);
    /* A name is also taken for foreign just because the tree lacks it. */
    return meanings.len > 0 && meanings.items[0].foreign && meanings.items[0].foreign->owner;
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
        tagged_begin(tagged);
        if (binding_is_type(meaning.binding))
            tagged_find_member(&(TaggedSearch){tagged, name, meaning.document, 0, &members},
                               tagged_type_of(tagged, &meaning));
    }
    add_meanings(tagged, (Meanings){members.items, members.len}, name, out);
    vec_free(&members);
    vec_free(&types);
}

/* What `scope::name` is to the code of `from`, if the scope begins with a crate or a package. */
static void add_by_path(Tagged *tagged, TaggedFile *from, Str scope, Str name, TaggedPlaces *out)
{
    Str outermost = str_take(&scope, ':');
    TaggedFile *root =
        document_has(from, DIALECT_MODULE_TREE)       ? tagged_crate(tagged, from, outermost)
        : document_has(from, DIALECT_NAMED_ARGUMENTS) ? tagged_module_file(tagged, from, outermost)
                                                      : NULL;
    tagged_begin(tagged);
    const Inferred *holder = tagged_module_type(tagged, root, 0);
    while (scope.len > 0) {
        Str part = str_take(&scope, ':');
        holder = part.len > 0 ? tagged_member_type(tagged, holder, part) : holder;
    }
    Referents found = {0};
    if (tagged_find_member(&(TaggedSearch){tagged, name, from, 0, &found}, holder) &&
        !found.items[0].foreign)
        add_meanings(tagged, (Meanings){found.items, found.len}, name, out);
    vec_free(&found);
}

void tagged_named(Tagged *tagged, Str scope, Str name, TaggedPlaces *out)
{
    size_t first = out->len;
    tagged_symbols(tagged, scope, name, out);
    size_t kept = first;
    size_t end = out->len;
    const Language *tried = NULL;
    for (size_t i = first; i < end && out->len == end && scope.len > 0; i++) {
        FileId file = snapshot_find_file(tagged->snapshot, out->items[i].path);
        const Language *language = snapshot_file(tagged->snapshot, file).language;
        TaggedFile *from = language != tried ? tagged_open(tagged, out->items[i].path) : NULL;
        if (from)
            add_by_path(tagged, from, scope, name, out);
        tried = language;
    }
    bool is_by_path = out->len > end;
    for (size_t i = is_by_path ? end : first; i < out->len; i++) {
        if (scope.len == 0 || is_by_path || stands_in(tagged, &out->items[i], scope))
            out->items[kept++] = out->items[i];
    }
    out->len = kept;
    if (kept == first && scope.len > 0)
        add_inherited(tagged, scope, name, out);
    tagged_rank(tagged, (Str){0}, out, first);
    for (size_t i = first; i < out->len; i++)
        out->items[i].sure = true;
}
