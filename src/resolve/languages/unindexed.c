#include "resolve/languages/unindexed.h"

#include "resolve/languages/infer.h"

/* With more functions of a callee's name, they are not read, and any parameter may be meant. */
enum { FEW_CALLEES = 48 };

bool unindexed_find_parameter(const TaggedSearch *search, const Inferred *callee)
{
    if (inferred_is(callee, INFERRED_EITHER)) {
        bool is_known = true;
        for (size_t i = 0; i < callee->count; i++)
            is_known &= unindexed_find_parameter(search, callee->arguments[i]);
        return is_known;
    }
    if (inferred_is(callee, INFERRED_FUNCTION)) {
        tagged_find_in_region(search, callee->document, callee->region);
        return true;
    }
    if (!inferred_is(callee, INFERRED_DECLARED))
        return inferred_is(callee, INFERRED_FOREIGN);
    const Inferred *method = tagged_member_type(
        search->tagged, callee, callee->is_class ? STR("__init__") : STR("__call__"));
    if (inferred_is(method, INFERRED_FUNCTION))
        return unindexed_find_parameter(search, method);
    if (callee->is_class) /* a field of a data class */
        tagged_find_member(search, callee);
    return callee->is_class;
}

/* In `x.send(to=1)`, where only `x` is unknown, the callee is one of the tree's `send`s. False if
 * it may be any function at all. */
static bool find_in_namesakes(const TaggedSearch *search, uint32_t name)
{
    Tagged *tagged = search->tagged;
    if (scopes_lexeme(&search->document->scopes, name)->kind != SPAN_NAME)
        return false;
    TaggedPlaces callees = {0};
    tagged_places_at(tagged, search->document, name, &callees);
    bool is_known = callees.len <= FEW_CALLEES;
    for (size_t i = 0; i < callees.len && callees.len <= FEW_CALLEES; i++) {
        Site site = tagged_place_site(tagged, &callees.items[i]);
        if (!site.source)
            continue;
        Referent callee = tagged_defined_at(tagged, site.source, site.offset);
        tagged_begin(tagged);
        is_known &= callee.binding->lexeme &&
                    unindexed_find_parameter(search, tagged_type_of(tagged, &callee));
    }
    vec_free(&callees);
    return is_known;
}

/* What the keyword argument at `at` may mean. False if that may be any parameter of its name. */
static bool find_parameters(Tagged *tagged, TaggedFile *document, uint32_t at, Referents *out)
{
    TaggedSearch search = {tagged, scopes_text(&document->scopes, at), document, at, out};
    uint32_t name = scopes_lexeme(&document->scopes, at)->link;
    if (scopes_lexeme(&document->scopes, name)->binding) /* `class A(metaclass=M)` */
        return true;
    tagged_begin(tagged);
    const Inferred *callee = tagged_holder_at(tagged, document, name);
    return callee ? unindexed_find_parameter(&search, callee) : find_in_namesakes(&search, name);
}

static void add_possible(Tagged *tagged, TaggedFile *document, const NameBinding *binding,
                         TaggedPlaces *out)
{
    TaggedPlace place = tagged_binding_place(tagged, document, binding);
    place.evidence = BECAUSE(BY_NAME) | BECAUSE(UNKNOWN_RECEIVER);
    vec_push(out, place);
}

void unindexed_add_parameters(Tagged *tagged, TaggedFile *document, uint32_t at, TaggedPlaces *out)
{
    Referents found = {0};
    Map added = {0};
    find_parameters(tagged, document, at, &found);
    vec_each (const Referent, each, &found) {
        uint64_t key = map_key((uintptr_t)each->binding, 0);
        if (!each->foreign && each->binding && !map_get(&added, key))
            add_possible(tagged, each->document, each->binding, out);
        map_put(&added, key, tagged);
    }
    map_free(&added);
    vec_free(&found);
}

/* `x.key`, `const {key} = x` and `const {key: y} = x`; but not `{key: 1}`, which is a key itself.
 */
static bool reads_member(const TaggedFile *document, uint32_t at)
{
    const Lexeme *lexeme = scopes_lexeme(&document->scopes, at);
    const Dialect *dialect = document->scopes.dialect;
    if ((dialect != &dialect_script && dialect != &dialect_go) || lexeme->kind != SPAN_NAME)
        return false;
    return lexeme->binding
               ? lexeme->is_shorthand
               : lexeme->use == USE_KEY ||
                     (lexeme->use == USE_MEMBER && scopes_is(&document->scopes, at - 1, ". ?."));
}

void unindexed_add_keys(Tagged *tagged, TaggedFile *document, uint32_t at, TaggedPlaces *out)
{
    if (!reads_member(document, at))
        return;
    for (NamedBindings each = document_named(document, scopes_text(&document->scopes, at));
         scopes_next_named(&each);) {
        if (each.binding->flags & BINDING_UNLISTED)
            add_possible(tagged, document, each.binding, out);
    }
}

static bool has_unknown_receiver(Tagged *tagged, TaggedFile *document, uint32_t at)
{
    if (!scopes_lexeme(&document->scopes, at)->is_shorthand) {
        Meanings meanings = tagged_look_up(tagged, document, at);
        return meanings.len == 0 || meanings.items[0].is_doubtful;
    }
    Referents members = {0};
    tagged_look_up_shorthand(tagged, document, at, &members);
    bool is_unknown = members.len > 0 && vec_last(&members).is_doubtful;
    vec_free(&members);
    return is_unknown;
}

uint8_t unindexed_sorts_at(Tagged *tagged, Source *source, uint32_t offset)
{
    TaggedFile *document = tagged_document(tagged, source);
    const Scopes *scopes = &document->scopes;
    uint32_t at = scopes_lexeme_at(scopes, offset);
    const Lexeme *lexeme = scopes_lexeme(scopes, at);
    if (lexeme->kind == SPAN_KEYWORD && scopes_is(scopes, at, "super this self Self"))
        return UNINDEXED_TYPE;
    if (lexeme->use != USE_ARGUMENT || lexeme->binding)
        return reads_member(document, at) && has_unknown_receiver(tagged, document, at)
                   ? UNINDEXED_KEY
                   : 0;
    Referents found = {0};
    bool is_known = find_parameters(tagged, document, at, &found);
    vec_free(&found);
    return is_known ? 0 : UNINDEXED_PARAMETER;
}
