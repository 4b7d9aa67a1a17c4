#include "resolve/languages/names.h"

#include "resolve/languages/calls.h"
#include "resolve/languages/infer.h"
#include "resolve/languages/library.h"
#include "resolve/languages/modules.h"

static const Inferred *parameter_type(Tagged *tagged, TaggedFile *document,
                                      const NameBinding *binding)
{
    return tagged_new_type(
        tagged, (Inferred){INFERRED_PARAMETER, .document = document, .binding = binding});
}

/* Those that it declares; in Python, those that its bases mention: `class Box(Generic[T])`. */
static InferredList own_parameters(Tagged *tagged, TaggedFile *document, uint32_t region)
{
    const Scopes *scopes = &document->scopes;
    const Region *body = &scopes->regions.items[region];
    InferredList list = {0};
    for (uint32_t i = 0; i < body->generic_count; i++)
        tagged_append(
            tagged, &list,
            parameter_type(tagged, document, &scopes->bindings.items[body->generics + i]));
    if (list.len > 0 || !region || !document_has(document, DIALECT_NAMED_ARGUMENTS))
        return list;
    for (uint32_t at = body->first + 3; at < body->inside && list.len < TERMS_ITEMS_MAX; at++) {
        const Lexeme *lexeme = scopes_lexeme(scopes, at);
        if (lexeme->kind != SPAN_NAME || !scopes_is(scopes, lexeme->bracket, "["))
            continue;
        const Inferred *type = tagged_infer_at(tagged, document, TERM_NAMED, at);
        bool is_new = inferred_is(type, INFERRED_PARAMETER);
        for (size_t i = 0; i < list.len; i++)
            is_new = is_new && !tagged_same_head(type, list.items[i]);
        if (is_new)
            tagged_append(tagged, &list, type);
    }
    return list;
}

const Substitution *tagged_given_in(Tagged *tagged, const Inferred *type)
{
    const Substitution *given = type->given;
    if (type->kind != INFERRED_DECLARED || type->count == 0 || !type->binding)
        return given;
    InferredList parameters = own_parameters(tagged, type->document, type->binding->body);
    for (size_t i = 0; i < parameters.len && i < type->count; i++)
        given = tagged_give(tagged, parameters.items[i]->binding, type->arguments[i], given);
    return given;
}

static const Inferred *declared_type(Tagged *tagged, TaggedFile *document,
                                     const NameBinding *binding, InferredList arguments)
{
    bool has_members = document->scopes.regions.items[binding->body].kind == REGION_TYPE;
    return tagged_new_type(tagged,
                           (Inferred){INFERRED_DECLARED, .document = document, .binding = binding,
                                      .region = has_members ? binding->body : 0,
                                      .arguments = arguments.items, .count = arguments.len});
}

const Inferred *tagged_extended_type(Tagged *tagged, TaggedFile *document, const Region *region)
{
    /* In `A.prototype.f = ...`, the type ends with its name. */
    TermKind kind = document_has(document, DIALECT_DYNAMIC) ? TERM_NAMED : TERM_TYPE_AT;
    return region->extends ? tagged_infer_at(tagged, document, kind, region->extends) : NULL;
}

const Inferred *tagged_type_of_region(Tagged *tagged, TaggedFile *document, uint32_t region)
{
    const Region *body = &document->scopes.regions.items[region];
    const Inferred *extended = tagged_extended_type(tagged, document, body);
    if (extended || !region)
        return extended;
    if (body->binding)
        return declared_type(tagged, document, scopes_binding_of_region(&document->scopes, region),
                             own_parameters(tagged, document, region));
    return tagged_new_type(tagged,
                           (Inferred){INFERRED_DECLARED, .document = document, .region = region});
}

/* The type of the binding's term, before anything is substituted. */
static const Inferred *term_type(Tagged *tagged, TaggedFile *document, const NameBinding *binding)
{
    const void *known;
    uint64_t key = map_key((uintptr_t)binding, KNOWN_TYPE);
    if (!binding->term || tagged_recall(tagged, key, &known))
        return binding->term ? known : NULL;
    return tagged_remember(tagged, key, tagged_infer(tagged, document, binding->term));
}

const Inferred *tagged_underlying(Tagged *tagged, const Inferred *type)
{
    const NameBinding *binding = type->variant ? type->variant : type->binding;
    if (!binding || (binding->flags & BINDING_ALIAS) ||
        (type->kind != INFERRED_PARAMETER && !type->variant && !binding_is_type(binding)))
        return NULL;
    return tagged_substitute(tagged, term_type(tagged, type->document, binding),
                             tagged_given_in(tagged, type));
}

/* The type that a name means where a type is due. */
static const Inferred *type_named(Tagged *tagged, const Referent *meaning, InferredList arguments)
{
    TaggedFile *document = meaning->document;
    const NameBinding *binding = meaning->binding;
    if (meaning->foreign) {
        const Inferred *type = tagged_foreign_type(tagged, meaning->foreign, arguments);
        const Yield *same = tagged_library_row(type, STR("="));
        return same ? tagged_library_yield(tagged, same->yields, type, NULL) : type;
    }
    if (!binding)
        return NULL;
    if (binding->flags & BINDING_GENERIC)
        return parameter_type(tagged, document, binding);
    const Inferred *type = declared_type(tagged, document, binding, arguments);
    if (binding->flags & BINDING_ALIAS) {
        type = tagged_substitute(tagged, term_type(tagged, document, binding),
                                 tagged_given_in(tagged, type));
        return tagged_substitute(tagged, type, meaning->given);
    }
    if (binding_is_type(binding) || binding->body || document_has(document, DIALECT_EXTENSIONS))
        return binding->kind == KIND_ARGUMENT
                   ? tagged_instance(tagged, tagged_type_of(tagged, meaning))
                   : type;
    /* `Nodes = List[Node]` */
    bool is_alias = binding->term && binding->term->kind == TERM_VALUE_AT;
    return is_alias ? tagged_infer_at(tagged, document, TERM_TYPE_AT, binding->term->at) : NULL;
}

const Inferred *tagged_infer_named(Tagged *tagged, TaggedFile *document, const Term *term)
{
    Meanings meanings = tagged_meanings_at(tagged, document, term->at);
    InferredList arguments = tagged_infer_list(tagged, document, term->list);
    bool has_type = false;
    for (size_t i = 0; i < meanings.len; i++)
        has_type |= meanings.items[i].binding && binding_is_type(meanings.items[i].binding);
    InferredList types = {0};
    const Referent *last = NULL;
    for (size_t i = 0; i < meanings.len; i++) {
        const Referent *meaning = &meanings.items[i];
        if ((has_type && !(meaning->binding && binding_is_type(meaning->binding))) ||
            (last && referents_are_twins(last, meaning)))
            continue;
        tagged_append(tagged, &types, type_named(tagged, meaning, arguments));
        last = meaning;
    }
    return types.len == 1 ? types.items[0] : tagged_either(tagged, document, types);
}

const Inferred *tagged_module_type(Tagged *tagged, TaggedFile *document, uint32_t region)
{
    return document ? tagged_new_type(tagged, (Inferred){INFERRED_MODULE, .document = document,
                                                         .region = region})
                    : NULL;
}

const Inferred *tagged_type_of(Tagged *tagged, const Referent *meaning)
{
    TaggedFile *document = meaning->document;
    const NameBinding *binding = meaning->binding;
    if (meaning->foreign || !binding)
        return meaning->foreign ? meaning->foreign : tagged_module_type(tagged, document, 0);
    if (binding->flags & BINDING_MODULE_FILE)
        return tagged_module_type(tagged, tagged_submodule(tagged, document, binding), 0);
    if (binding->kind == KIND_NAMESPACE)
        return tagged_module_type(tagged, document, binding->body);
    if (binding_is_type(binding))
        return tagged_class(tagged, type_named(tagged, meaning, (InferredList){0}));
    if (binding->kind == KIND_ENUMERATOR) {
        Inferred type = *declared_type(tagged, document,
                                       scopes_binding_of_region(&document->scopes, binding->region),
                                       (InferredList){0});
        type.variant = binding;
        return tagged_new_type(tagged, type);
    }
    const Inferred *assigned = meaning->assigned ? tagged_type_of(tagged, meaning->assigned) : NULL;
    if (inferred_is(assigned, INFERRED_DECLARED))
        return assigned;
    if (document->scopes.regions.items[binding->body].kind != REGION_FUNCTION)
        return tagged_substitute(tagged, term_type(tagged, document, binding), meaning->given);
    const Inferred *function = tagged_new_type(
        tagged, (Inferred){INFERRED_FUNCTION, .document = document, .binding = binding,
                           .region = binding->body, .given = meaning->given});
    return binding->flags & BINDING_PROPERTY ? tagged_result(tagged, function) : function;
}

const Inferred *tagged_type_of_any(Tagged *tagged, TaggedFile *document, Meanings meanings)
{
    InferredList types = {0};
    for (size_t i = 0; i < meanings.len; i++) {
        const Referent *meaning = &meanings.items[i];
        const Inferred *type = tagged_type_of(tagged, meaning);
        /* Of a getter and its setter, or of a value and a type, the first that has a value. */
        if (i > 0 && referents_are_twins(meaning - 1, meaning)) {
            if (!vec_last(&types) || inferred_is_named(vec_last(&types), TYPE_NULL) ||
                ((meaning[-1].binding->flags & (BINDING_ALIAS | BINDING_INTERFACE))))
                vec_last(&types) = type;
            continue;
        }
        tagged_append(tagged, &types, type);
    }
    if (meanings.len > 0 && meanings.items[0].is_doubtful)
        tagged_append(tagged, &types, NULL);
    return types.len == 1 ? types.items[0] : tagged_either(tagged, document, types);
}

/* What a test or the last assignment says of the variable at `at`, if that is anything. */
static bool narrow(Tagged *tagged, TaggedFile *document, uint32_t at, const NameBinding *binding,
                   const Inferred **type)
{
    const Scopes *scopes = &document->scopes;
    const Narrowing *narrowing = NULL;
    while ((narrowing = scopes_narrowing(scopes, at, narrowing)) &&
           (binding->lexeme == narrowing->name ||
            scopes_visible(scopes, narrowing->name) == binding)) {
        const void *known;
        uint64_t key = map_key((uintptr_t)narrowing, KNOWN_TYPE);
        *type = tagged_recall(tagged, key, &known)
                    ? known
                    : tagged_remember(tagged, key, tagged_infer(tagged, document, narrowing->term));
        if (narrowing->is_assignment)
            return binding->flags & BINDING_TYPED ? inferred_is(*type, INFERRED_DECLARED)
                                                  : !inferred_is_named(*type, TYPE_NULL);
        /* A call that only looks like a test says nothing. */
        if (*type || !narrowing->term || narrowing->term->kind != TERM_APPLY)
            return true;
    }
    return false;
}

/* `x is {size: number}` adds to what `x` is declared to be. */
static const Inferred *with_declared(Tagged *tagged, const Referent *variable,
                                     const Inferred *narrowed)
{
    const Inferred *declared = inferred_is(narrowed, INFERRED_DECLARED) && !narrowed->binding
                                   ? tagged_type_of(tagged, variable)
                                   : NULL;
    if (!inferred_is(declared, INFERRED_DECLARED))
        return narrowed;
    InferredList both = {0};
    tagged_append(tagged, &both, declared);
    tagged_append(tagged, &both, narrowed);
    return tagged_new_type(tagged, (Inferred){INFERRED_ALL, .document = variable->document,
                                              .arguments = both.items, .count = both.len});
}

const Inferred *tagged_infer_name(Tagged *tagged, TaggedFile *document, const Term *term)
{
    const Lexeme *lexeme = scopes_lexeme(&document->scopes, term->at);
    Meanings meanings = tagged_meanings_at(tagged, document, term->at);
    const Referent *only = meanings.len == 1 ? meanings.items : NULL;
    const Inferred *type;
    if (only && only->binding && !only->foreign && lexeme->use == USE_UNQUALIFIED &&
        narrow(tagged, document, term->at, only->binding, &type))
        return with_declared(tagged, only, type);
    type = tagged_type_of_any(tagged, document, meanings);
    if (only && only->binding && (only->binding->flags & BINDING_ACCESSOR) && lexeme->is_called) {
        InferredList result = {0};
        tagged_append(tagged, &result, type);
        return tagged_outside(tagged, document, STR(TYPE_FUNCTION), result);
    }
    if (type && term->list && (type->is_class || type->kind == INFERRED_FOREIGN)) {
        InferredList arguments = tagged_infer_list(tagged, document, term->list);
        Inferred copy = *type;
        copy.arguments = arguments.items;
        copy.count = arguments.len;
        type = tagged_new_type(tagged, copy);
    }
    return lexeme->is_called ? type : tagged_library_value(tagged, type);
}
