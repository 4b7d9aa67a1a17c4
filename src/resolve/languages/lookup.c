/* What the source settles: where a name is looked for, by its use. */
#include "base/path.h"
#include "resolve/languages/infer.h"
#include "resolve/languages/modules.h"
#include "resolve/languages/overloads.h"
#include "resolve/languages/search.h"
#include "resolve/languages/unindexed.h"

/* Does any type have a member of that name which the use could mean? */
static bool may_be_member(const TaggedSearch *search)
{
    NamedTags tags = tagged_tags(search->tagged, search->name);
    for (size_t i = 0; i < tags.len; i++) {
        const Tag *tag = &tags.items[i].tag;
        if (tag->scope.len > 0 && tagged_kind_fits(search->document, search->at, tag->kind))
            return true;
    }
    NamedBindings own = document_named(search->document, search->name);
    return scopes_next_named(&own) && !(own.binding->flags & BINDING_IMPORT);
}

/* A base outside the tree may have any name, so it only sets `foreign`, for a last resort. */
static bool find_in_enclosing_types(const TaggedSearch *search, Referent *foreign)
{
    const Scopes *scopes = &search->document->scopes;
    size_t first = search->out->len;
    uint32_t region = may_be_member(search) ? scopes_lexeme(scopes, search->at)->region : 0;
    while ((region = scopes_region_around(scopes, region, REGION_TYPE))) {
        if (search->at > scopes->regions.items[region].inside &&
            tagged_find_member(search,
                               tagged_type_of_region(search->tagged, search->document, region))) {
            if (!vec_last(search->out).foreign)
                break;
            *foreign = vec_last(search->out);
            search->out->len = first;
        }
        region = scopes->regions.items[region].parent;
    }
    return tagged_add_evidence(search->out, first, BECAUSE(ENCLOSING_CLASS));
}

static bool find_in_prelude(const TaggedSearch *search)
{
    Str path = str_of(search->document->scopes.dialect->prelude);
    if (path.len == 0)
        return false;
    if (document_has(search->document, DIALECT_FOLDER_IS_PACKAGE))
        return tagged_find_in_folder(search, path);
    TaggedFile *prelude = tagged_module_file(search->tagged, search->document, path);
    return prelude && tagged_find_in_region(search, prelude, 0);
}

/* Is a name that nothing in the tree has settled one from outside it? */
static bool is_foreign(const TaggedSearch *search)
{
    const TaggedFile *document = search->document;
    const Scopes *scopes = &document->scopes;
    if (!scopes->dialect->typing || scopes_visible(scopes, search->at))
        return false;
    if (str_list_has(document->source->language->types, search->name) ||
        str_list_has(scopes->dialect->typing->prelude, search->name) ||
        tagged_tags(search->tagged, search->name).len == 0)
        return true;
    if (document_has(document, DIALECT_MODULE_TREE)) /* a crate */
        return scopes_is(scopes, search->at + 1, "::") &&
               !scopes_is_capitalised(scopes, search->at) &&
               (scopes->wildcards.len == 0 || str_list_has("std core alloc", search->name) ||
                scopes_is(scopes, search->at - 1, "use"));
    /* Java's class is in its file's package, or is imported. */
    return document_has(document, DIALECT_IMPLICIT_SELF) && scopes->wildcards.len > 0 &&
           scopes_is_capitalised(scopes, search->at);
}

/* What is in view without being bound in the file: its package, and all that it imports whole. */
static void find_outside_file(const TaggedSearch *search)
{
    Tagged *tagged = search->tagged;
    TaggedFile *document = search->document;
    Str folder =
        arena_printf(&tagged->arena, "./%.*s", STR_ARG(path_parent(document->source->path)));
    if (document_has(document, DIALECT_FOLDER_IS_PACKAGE) &&
        tagged_find_in_folder(search, folder)) {
        tagged_add_evidence(search->out, 0, BECAUSE(NAMESPACE));
        return;
    }
    if (tagged_find_in_wildcards(search, document, 0, search->at) || find_in_prelude(search))
        return;
    bool may_be_crate = document_has(document, DIALECT_MODULE_TREE) &&
                        (scopes_is(&document->scopes, search->at + 1, "::") ||
                         scopes_is(&document->scopes, search->at - 1, "use crate"));
    TaggedFile *crate = may_be_crate ? tagged_crate(tagged, document, search->name) : NULL;
    /* Before 2018, the path of a `use` began at the crate's root. */
    TaggedFile *root =
        !crate && may_be_crate && scopes_is(&document->scopes, search->at - 1, "use ::")
            ? tagged_crate_root(tagged, document)
            : NULL;
    if (crate)
        vec_push(search->out, (Referent){.document = crate});
    else if (!(root && root != document && tagged_find_in_region(search, root, 0)) &&
             (is_foreign(search) ||
              (may_be_crate && scopes_is(&document->scopes, search->at - 1, "use crate") &&
               !scopes_is_capitalised(&document->scopes, search->at))))
        tagged_take_foreign(search, NULL, NULL);
}

static void find_unqualified(const TaggedSearch *search)
{
    TaggedFile *document = search->document;
    const Scopes *scopes = &document->scopes;
    const NameBinding *visible = scopes_visible(scopes, search->at);
    bool is_local = visible && (scopes->regions.items[visible->region].is_local ||
                                visible->kind == KIND_ARGUMENT);
    /* An import or a constant may have twins under other conditions; a variable shadows. */
    if (is_local && (visible->label ? tagged_find_in_region(search, document, visible->region)
                                    : tagged_take(search, document, visible))) {
        tagged_add_evidence(search->out, 0, BECAUSE(LOCAL));
        return;
    }
    Referent inherited = {0};
    if (document_has(document, DIALECT_IMPLICIT_SELF) &&
        find_in_enclosing_types(search, &inherited))
        return;
    uint32_t module =
        scopes_region_around(scopes, scopes_lexeme(scopes, search->at)->region, REGION_MODULE);
    if (visible && tagged_find_in_region(search, document, is_local ? module : visible->region)) {
        if (!search->out->items[0].evidence)
            tagged_add_evidence(search->out, 0, BECAUSE(SAME_FILE));
        return;
    }
    find_outside_file(search);
    if (search->out->len == 0 && inherited.foreign)
        vec_push(search->out, inherited);
}

static void find_module(const TaggedSearch *search)
{
    TaggedFile *document = search->document;
    Referent module = tagged_module_at(search->tagged, document, search->at);
    /* Where a file is its class, the path names that class, or a member of the path before. */
    if (document_has(document, DIALECT_IMPLICIT_SELF)) {
        if (module.document) {
            tagged_find_in_region(search, module.document, 0);
            return;
        }
        const Inferred *outer = scopes_is(&document->scopes, search->at - 1, ".")
                                    ? tagged_holder_at(search->tagged, document, search->at - 2)
                                    : NULL;
        if (outer && (outer->kind == INFERRED_DECLARED ||
                      scopes_is_capitalised(&document->scopes, search->at))) {
            tagged_find_member(search, outer);
            return;
        }
    }
    if (module.document || module.foreign)
        vec_push(search->out, module);
}

static void find_default(const TaggedSearch *search, uint32_t link)
{
    Referent module = tagged_module_at(search->tagged, search->document, link);
    uint32_t export = module.document ? module.document->scopes.default_export : 0;
    if (!export && (module.document || module.foreign))
        vec_push(search->out, module);
    Meanings meanings = tagged_meanings_at(search->tagged, module.document, export);
    for (size_t i = 0; i < meanings.len; i++)
        vec_push(search->out, meanings.items[i]);
}

/* A member of the type that is expected of the braces around it. False if that is not known. */
static bool find_expected(const TaggedSearch *search, uint32_t at)
{
    Tagged *tagged = search->tagged;
    uint32_t brace = scopes_lexeme(&search->document->scopes, at)->bracket;
    TermReader reader = tagged_terms(tagged, search->document, brace);
    if (!terms_expected(&reader))
        return true;
    const Inferred *type = tagged_infer_at(tagged, search->document, TERM_EXPECTED_AT, brace);
    size_t first = search->out->len;
    tagged_find_member(search, type);
    tagged_add_evidence(search->out, first, BECAUSE(DESIGNATOR));
    return type != NULL;
}

/* A label that the switch's type lacks may be a constant, but not another enum's enumerator. */
static void find_label(const TaggedSearch *search)
{
    Referents constants = {0};
    find_unqualified(
        &(TaggedSearch){search->tagged, search->name, search->document, search->at, &constants});
    if (constants.len > 0 && !constants.items[0].foreign && constants.items[0].binding &&
        constants.items[0].binding->kind != KIND_ENUMERATOR) {
        search->out->len = 0;
        vec_push(search->out, constants.items[0]);
    }
    vec_free(&constants);
}

/* In Go, the keys of a map are expressions. */
static void find_key(const TaggedSearch *search, const NameBinding *own)
{
    TaggedFile *document = search->document;
    bool is_known = find_expected(search, search->at);
    if (search->out->len > 0 && !search->out->items[0].foreign)
        return;
    if (own->lexeme) {
        search->out->len = 0;
        vec_push(search->out, (Referent){document, own, .evidence = BECAUSE(DECLARED_HERE),
                                         .is_doubtful = !is_known});
    } else if (document_has(document, DIALECT_IMPLICIT_SELF)) {
        find_label(search);
    } else if (search->out->len > 0 &&
               inferred_is_named(search->out->items[0].foreign->owner, "map []")) {
        search->out->len = 0;
        find_unqualified(search);
    }
}

/* A name means what it binds, but in `a.f = ...` the type of `a` may have the member already. */
static void find_own(const TaggedSearch *search, const NameBinding *own)
{
    const Lexeme *lexeme = scopes_lexeme(&search->document->scopes, search->at);
    if (lexeme->use == USE_MEMBER && lexeme->is_written && kind_is_member(own->kind) &&
        tagged_find_member(search,
                           tagged_holder_at(search->tagged, search->document, lexeme->link)) &&
        !search->out->items[0].foreign) {
        tagged_add_evidence(search->out, 0, BECAUSE(RECEIVER));
        return;
    }
    search->out->len = 0;
    vec_push(search->out, (Referent){search->document, own, .evidence = BECAUSE(DECLARED_HERE)});
}

/* A member of what the expression that ends at the lexeme `owner` stands for. */
static void find_selected(const TaggedSearch *search, uint32_t owner)
{
    const Scopes *scopes = &search->document->scopes;
    const Lexeme *before = scopes_lexeme(scopes, owner);
    /* `::std::mem` */
    if (scopes_is(scopes, owner + 1, "::") && document_has(search->document, DIALECT_MODULE_TREE) &&
        before->kind != SPAN_NAME && !scopes_is(scopes, owner, "> crate self super Self")) {
        find_outside_file(search);
        return;
    }
    const Inferred *holder = tagged_holder_at(search->tagged, search->document, owner);
    if (!tagged_find_member(search, holder))
        return;
    bool is_receiver = holder->kind != INFERRED_MODULE && holder->kind != INFERRED_FOREIGN &&
                       scopes_is(scopes, search->at - 1, ". ?.");
    tagged_add_evidence(search->out, 0, is_receiver ? BECAUSE(RECEIVER) : BECAUSE(QUALIFIED));
}

static void find(const TaggedSearch *search)
{
    const Lexeme *lexeme = scopes_lexeme(&search->document->scopes, search->at);
    const NameBinding *own = scopes_binding(&search->document->scopes, search->at);
    if (lexeme->use == USE_KEY)
        find_key(search, own);
    else if (lexeme->binding && !(own->flags & BINDING_IMPORT))
        find_own(search, own);
    else if (lexeme->binding && own->target != search->at)
        tagged_follow_import(search, search->document, own);
    else if (lexeme->use == USE_UNQUALIFIED)
        find_unqualified(search);
    else if (lexeme->use == USE_MODULE)
        find_module(search);
    else if (lexeme->use == USE_DEFAULT)
        find_default(search, lexeme->link);
    else if (lexeme->use == USE_ARGUMENT)
        unindexed_find_parameter(search,
                                 tagged_holder_at(search->tagged, search->document, lexeme->link));
    else if (lexeme->use != USE_NOTHING)
        find_selected(search, lexeme->link);
}

Meanings tagged_meanings_at(Tagged *tagged, TaggedFile *document, uint32_t at)
{
    const void *known = NULL;
    uint64_t key = map_key(map_key((uintptr_t)document, at), KNOWN_MEANINGS);
    if (!at || tagged_recall(tagged, key, &known))
        return known ? *(const Meanings *)known : (Meanings){0};
    Referents found = {0};
    find(&(TaggedSearch){tagged, scopes_text(&document->scopes, at), document, at, &found});
    const Lexeme *lexeme = scopes_lexeme(&document->scopes, at);
    if (found.len > 1 && lexeme->is_called && !lexeme->binding && document->scopes.dialect->typing)
        tagged_choose_overload(tagged, document, at, &found);
    Meanings meanings = {.len = found.len};
    if (found.len > 0)
        meanings.items = arena_copy(&tagged->arena, found.items, found.len * sizeof(Referent));
    vec_free(&found);
    tagged_remember(tagged, key, arena_copy(&tagged->arena, &meanings, sizeof meanings));
    return meanings;
}

Meanings tagged_look_up(Tagged *tagged, TaggedFile *document, uint32_t at)
{
    const Language *language = document->source->language;
    tagged_begin(tagged);
    return language && language->prefix ? (Meanings){0} : tagged_meanings_at(tagged, document, at);
}

void tagged_look_up_shorthand(Tagged *tagged, TaggedFile *document, uint32_t at, Referents *out)
{
    const Scopes *scopes = &document->scopes;
    TaggedSearch search = {tagged, scopes_text(scopes, at), document, 0, out};
    bool is_embedded = document_has(document, DIALECT_UNNAMED_INTERFACES);
    tagged_begin(tagged);
    bool is_known = is_embedded || find_expected(&search, at);
    if (out->len > 0 && !out->items[0].foreign)
        return;
    out->len = 0;
    for (NamedBindings each = scopes_named(scopes, search.name); scopes_next_named(&each);) {
        if (each.binding->lexeme == at && each.binding->kind == KIND_MEMBER)
            vec_push(out, (Referent){document, each.binding, .evidence = BECAUSE(DECLARED_HERE)});
    }
    if (!is_known)
        vec_push(out, (Referent){.is_doubtful = true});
}
