#include "resolve/languages/infer.h"

#include "resolve/languages/calls.h"
#include "resolve/languages/library.h"
#include "resolve/languages/modules.h"

InferredList tagged_infer_list(Tagged *tagged, TaggedFile *document, const Term *list)
{
    InferredList types = {0};
    for (; list && types.len < TERMS_ITEMS_MAX; list = list->next)
        tagged_append(tagged, &types, tagged_infer(tagged, document, list));
    if (list)
        tagged_append(tagged, &types, NULL);
    return types;
}

/* A literal index picks a tuple's item, and in TypeScript a member. */
static const Inferred *infer_index(Tagged *tagged, TaggedFile *document, const Term *term)
{
    const Scopes *scopes = &document->scopes;
    const Inferred *type = tagged_infer(tagged, document, term->of);
    Str index = scopes_is(scopes, term->at + 2, "]") ? scopes_text(scopes, term->at + 1) : (Str){0};
    if (type && type->is_class) { /* `Box[int]` */
        TermReader reader = tagged_terms(tagged, document, term->at);
        InferredList arguments = tagged_infer_list(tagged, document, terms_type_arguments(&reader));
        Inferred copy = *type;
        copy.arguments = arguments.items;
        copy.count = arguments.len;
        return tagged_new_type(tagged, copy);
    }
    if (inferred_is(type, INFERRED_FUNCTION))
        return type;
    if (index.len == 1 && str_is_one_of(index.ptr[0], "0123456789") &&
        document_has(document, DIALECT_DYNAMIC))
        return tagged_item(tagged, type, index.ptr[0] - '0');
    bool is_typescript =
        document_has(document, DIALECT_ANGLES) && document_has(document, DIALECT_DYNAMIC);
    const Inferred *key =
        is_typescript && index.len > 0
            ? tagged_infer_at(tagged, document, term->number ? TERM_TYPE_AT : TERM_VALUE_AT,
                              term->at + 1)
            : NULL;
    const Inferred *computed =
        is_typescript && index.len > 0 && inferred_is(type, INFERRED_DECLARED)
            ? tagged_member_type(tagged, type, scopes_span(scopes, term->at, term->at + 2))
            : NULL;
    return computed && computed->kind != INFERRED_FOREIGN ? computed
                                                          : tagged_indexed(tagged, type, key);
}

static const Inferred *infer_payload(Tagged *tagged, TaggedFile *document, const Term *term)
{
    const Inferred *matched = tagged_infer(tagged, document, term->of);
    TermKind kind = scopes_is(&document->scopes, term->at, "Self") ? TERM_SELF : TERM_NAME;
    const Inferred *variant =
        tagged_instance(tagged, tagged_infer_at(tagged, document, kind, term->at));
    if (!inferred_is(variant, INFERRED_DECLARED))
        return tagged_apply(tagged, matched, scopes_text(&document->scopes, term->at));
    const Substitution *given =
        tagged_same_head(matched, variant) ? tagged_given_in(tagged, matched) : NULL;
    return tagged_substitute(tagged, tagged_item(tagged, variant, term->number), given);
}

static const Inferred *infer_arithmetic(Tagged *tagged, TaggedFile *document, const Term *term)
{
    const Inferred *left = tagged_infer(tagged, document, term->list);
    if (!document_has(document, DIALECT_OVERLOADS))
        return inferred_is(left, INFERRED_OUTSIDE) ||
                       document_has(document, DIALECT_UNNAMED_INTERFACES)
                   ? left
                   : NULL;
    const Inferred *right = tagged_infer(tagged, document, term->list->next);
    for (Str widest = STR(TYPE_STRING " double float long"); widest.len > 0;) {
        Str name = str_take(&widest, ' ');
        if ((left && str_equal(left->name, name)) || (right && str_equal(right->name, name)))
            return tagged_outside(tagged, document, name, (InferredList){0});
        if (!left || !right)
            return NULL;
    }
    return inferred_is_named(left, "char byte short")
               ? tagged_outside(tagged, document, STR("int"), (InferredList){0})
               : left;
}

/* `let all: Vec<_> = items.collect()` holds the items. */
static const Inferred *infer_completed(Tagged *tagged, TaggedFile *document, const Term *term)
{
    const Inferred *type = tagged_infer(tagged, document, term->of);
    if (type && (type->count != 1 || type->arguments[0]))
        return type;
    TermReader reader = tagged_terms(tagged, document, term->list->at);
    const Term *value = terms_value(&reader);
    bool is_collected = value->kind == TERM_CALL && value->of->kind == TERM_NAME &&
                        scopes_is(&document->scopes, value->of->at, "collect");
    const Inferred *source =
        is_collected ? tagged_infer_at(tagged, document, TERM_ENDING_AT, value->of->at - 2)
                     : tagged_infer(tagged, document, value);
    if (!type || type->kind != INFERRED_OUTSIDE)
        return type ? type : source;
    InferredList element = {0};
    tagged_append(tagged, &element, tagged_apply(tagged, source, STR("for")));
    return tagged_outside(tagged, document, type->name, element);
}

/* In `run(function () {...})`, `run` may say what `this` is: `(this: Job) => void`. */
static const Inferred *given_self(Tagged *tagged, TaggedFile *document, const Region *function)
{
    const Region *home = &document->scopes.regions.items[function->parent];
    if (home->kind == REGION_TYPE && !home->is_literal)
        return NULL;
    const Inferred *expected = tagged_infer_at(tagged, document, TERM_EXPECTED_AT, function->first);
    expected = tagged_apply(tagged, expected, STR("()"));
    return inferred_is_named(expected, TYPE_FUNCTION) ? expected->receiver : NULL;
}

/* The type around `at`. A literal, and the `a` of `a.f = ...`, is `this` only in its methods, which
 * arrows are not. */
static const Inferred *infer_self(Tagged *tagged, TaggedFile *document, const Term *term)
{
    const Scopes *scopes = &document->scopes;
    const Narrowing *declared =
        term->kind == TERM_SELF ? scopes_narrowing(scopes, term->at, NULL) : NULL;
    if (declared)
        return tagged_infer(tagged, document, declared->term);
    const Region *regions = scopes->regions.items;
    uint32_t region = scopes_lexeme(scopes, term->at)->region;
    bool is_script = scopes->dialect == &dialect_script && term->kind != TERM_OWN_TYPE;
    bool in_method = false;
    bool is_static = false;
    for (unsigned i = 0;
         region &&
         (regions[region].kind != REGION_TYPE ||
          ((regions[region].is_literal || (is_script && regions[region].extends)) && !in_method));
         i++) {
        if (is_script && in_method) /* a `function` in a method has its caller's `this` */
            return NULL;
        in_method = regions[region].kind == REGION_FUNCTION &&
                    !scopes_is(scopes, regions[region].inside - 1, "=>");
        const Inferred *given =
            is_script && in_method ? given_self(tagged, document, &regions[region]) : NULL;
        if (given)
            return given;
        is_static = scopes_binding_of_region(scopes, region)->flags & BINDING_STATIC;
        region = i < TERMS_ITEMS_MAX ? regions[regions[region].parent].owner : 0;
    }
    const Inferred *type = tagged_type_of_region(tagged, document, region);
    if (!type || regions[region].extends)
        return type;
    Inferred copy = *type;
    copy.is_own = term->kind == TERM_OWN_TYPE && !regions[region].is_literal;
    copy.is_super = term->kind == TERM_SUPER;
    copy.is_class = is_script && is_static;
    return tagged_new_type(tagged, copy);
}

static const Inferred *infer_module(Tagged *tagged, TaggedFile *document, uint32_t at)
{
    const Scopes *scopes = &document->scopes;
    uint32_t region =
        scopes_region_around(scopes, scopes_lexeme(scopes, at)->region, REGION_MODULE);
    if (scopes_is(scopes, at, "crate"))
        return tagged_module_type(tagged, tagged_crate_root(tagged, document), 0);
    const Inferred *inner = scopes_is(scopes, at - 1, "::")
                                ? tagged_infer_at(tagged, document, TERM_MODULE, at - 2)
                                : tagged_module_type(tagged, document, region);
    if (!inner || scopes_is(scopes, at, "self"))
        return inner;
    if (!inner->region)
        return tagged_module_type(tagged, tagged_outer_module(tagged, inner->document), 0);
    return tagged_module_type(tagged, inner->document,
                              scopes_region_around(&inner->document->scopes,
                                                   inferred_region(inner)->parent, REGION_MODULE));
}

static const Inferred *infer_body(Tagged *tagged, TaggedFile *document, uint32_t brace)
{
    const Scopes *scopes = &document->scopes;
    uint32_t region = scopes_lexeme(scopes, brace + 1)->region;
    const Region *body = &scopes->regions.items[region];
    return body->kind == REGION_TYPE && body->inside == brace
               ? tagged_type_of_region(tagged, document, region)
               : NULL;
}

static const Inferred *infer_built_in(Tagged *tagged, TaggedFile *document, const Term *term)
{
    InferredList list = tagged_infer_list(tagged, document, term->list);
    Str string = scopes_text(&document->scopes, term->at);
    return tagged_new_type(tagged, (Inferred){INFERRED_OUTSIDE, .document = document,
                                              .name = str_of(term->name),
                                              .receiver = tagged_infer(tagged, document, term->of),
                                              .literal = str_slice(string, 1, string.len - 1),
                                              .arguments = list.items, .count = list.len});
}

/* A term that only says where to read on. */
static const Inferred *infer_unread(Tagged *tagged, TaggedFile *document, const Term *term)
{
    const void *known;
    uint64_t key = map_key(map_key((uintptr_t)document, term->at), KNOWN_TERMS + term->kind);
    if (!document->scopes.dialect->typing)
        return term->kind == TERM_VALUE_AT || term->kind == TERM_EXPECTED_AT
                   ? NULL
                   : tagged_infer_at(tagged, document, TERM_NAMED, term->at);
    if (tagged_recall(tagged, key, &known))
        return known;
    TermReader reader = tagged_terms(tagged, document, term->at);
    TermForm *read = term->kind == TERM_TYPE_AT     ? terms_type
                     : term->kind == TERM_VALUE_AT  ? terms_value
                     : term->kind == TERM_ENDING_AT ? terms_ending_at
                                                    : terms_expected;
    return tagged_remember(tagged, key, tagged_infer(tagged, document, read(&reader)));
}

/* A term that is made of the type of another. */
static const Inferred *infer_from(Tagged *tagged, TaggedFile *document, const Term *term)
{
    const Inferred *of = tagged_infer(tagged, document, term->of);
    switch (term->kind) {
    case TERM_CLASS:
        return tagged_class(tagged, of);
    case TERM_INSTANCE:
        return tagged_instance(tagged, of);
    case TERM_APPLY:
        return tagged_apply(tagged, of, str_of(term->name));
    case TERM_ITEM:
        return tagged_item(tagged, of, term->number);
    case TERM_FIELD:
        return tagged_field_type(tagged, document, of, term->at);
    case TERM_PARAMETER:
        return tagged_parameter(tagged, tagged_apply(tagged, of, STR("()")), term->number);
    default:
        return tagged_result(tagged, tagged_apply(tagged, of, STR("()")));
    }
}

static const Inferred *infer(Tagged *tagged, TaggedFile *document, const Term *term)
{
    InferredList list;
    switch (term->kind) {
    case TERM_UNKNOWN:
        return NULL;
    case TERM_TYPE_AT:
    case TERM_VALUE_AT:
    case TERM_EXPECTED_AT:
    case TERM_ENDING_AT:
        return infer_unread(tagged, document, term);
    case TERM_NAMED:
        return tagged_infer_named(tagged, document, term);
    case TERM_BUILT_IN:
        return infer_built_in(tagged, document, term);
    case TERM_BODY:
        return infer_body(tagged, document, term->at);
    case TERM_EITHER:
        return tagged_either(tagged, document, tagged_infer_list(tagged, document, term->list));
    case TERM_ALL:
        list = tagged_infer_list(tagged, document, term->list);
        return tagged_new_type(tagged, (Inferred){INFERRED_ALL, .document = document,
                                                  .arguments = list.items, .count = list.len});
    case TERM_OWN_TYPE:
    case TERM_SELF:
    case TERM_SUPER:
        return infer_self(tagged, document, term);
    case TERM_NAME:
        return tagged_infer_name(tagged, document, term);
    case TERM_MODULE:
        return infer_module(tagged, document, term->at);
    case TERM_FUNCTION:
        return tagged_new_type(
            tagged, (Inferred){INFERRED_FUNCTION, .document = document, .region = term->number});
    case TERM_CALL:
        return tagged_infer_call(tagged, document, term);
    case TERM_ARGUMENT:
        return tagged_infer_argument(tagged, document, term->of, term->number);
    case TERM_INDEX:
        return infer_index(tagged, document, term);
    case TERM_PAYLOAD:
        return infer_payload(tagged, document, term);
    case TERM_COMPLETED:
        return infer_completed(tagged, document, term);
    case TERM_ARITHMETIC:
        return infer_arithmetic(tagged, document, term);
    default:
        return infer_from(tagged, document, term);
    }
}

const Inferred *tagged_infer(Tagged *tagged, TaggedFile *document, const Term *term)
{
    if (!term || !tagged_enter(tagged, 0))
        return NULL;
    const Inferred *type = infer(tagged, document, term);
    tagged_leave(tagged, true);
    return type;
}
