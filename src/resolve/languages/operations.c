#include "resolve/languages/operations.h"

#include "resolve/languages/ancestors.h"
#include "resolve/languages/calls.h"
#include "resolve/languages/infer.h"
#include "resolve/languages/library.h"
#include "resolve/languages/search.h"

const Inferred *tagged_member_type(Tagged *tagged, const Inferred *type, Str name)
{
    if (!type)
        return NULL;
    Referents members = {0};
    tagged_find_member(&(TaggedSearch){tagged, name, type->document, 0, &members}, type);
    const Inferred *found =
        tagged_type_of_any(tagged, type->document, (Meanings){members.items, members.len});
    if (members.len > 0 && members.items[0].binding &&
        members.items[0].binding->kind == KIND_TYPEDEF)
        found = tagged_instance(tagged, found);
    vec_free(&members);
    return found;
}

static const Inferred *apply_to_declared(Tagged *tagged, const Inferred *type, Str operation)
{
    if (str_equal(operation, STR("*"))) {
        Str target = str_of(type->document->scopes.dialect->typing->target);
        return target.len > 0 ? tagged_member_type(tagged, type, target) : NULL;
    }
    const Inferred *underlying = tagged_underlying(tagged, type);
    if (underlying && !inferred_is_named(underlying, TYPE_TUPLE))
        return tagged_apply(tagged, underlying, operation);
    if (type->region && inferred_region(type)->result && str_list_has("[] .", operation))
        return tagged_substitute(
            tagged, tagged_infer(tagged, type->document, inferred_region(type)->result),
            tagged_given_in(tagged, type));
    const Yield *row = tagged_library_row(type, operation);
    const Inferred *result = row ? tagged_library_yield(tagged, row->yields, type, NULL) : NULL;
    if (result && result->kind != INFERRED_FOREIGN)
        return result;
    InferredList ancestors = tagged_ancestors(tagged, type);
    for (size_t i = 0; i < ancestors.len; i++) {
        if (inferred_is(ancestors.items[i], INFERRED_OUTSIDE) &&
            tagged_library_row(ancestors.items[i], operation))
            return tagged_apply(tagged, ancestors.items[i], operation);
    }
    return str_equal(operation, STR("()")) ? tagged_sole_method(tagged, type) : NULL;
}

static const Inferred *apply(Tagged *tagged, const Inferred *type, Str operation)
{
    InferredList parts = {(const Inferred **)type->arguments, type->count, 0};
    if (type->kind == INFERRED_EITHER || type->kind == INFERRED_ALL) {
        parts = (InferredList){0};
        for (size_t i = 0; i < type->count; i++) {
            const Inferred *part = tagged_apply(tagged, type->arguments[i], operation);
            if (part || type->kind == INFERRED_EITHER)
                tagged_append(tagged, &parts, part);
        }
        return tagged_either(tagged, type->document, parts);
    }
    if (inferred_is_named(type, TYPE_TUPLE " Tuple") && str_list_has("for []", operation)) {
        parts.len -= parts.len == 2 && !parts.items[1]; /* `Tuple[T, ...]` */
        return tagged_either(tagged, type->document, parts);
    }
    if (str_equal(operation, STR("()")) &&
        (type->kind == INFERRED_FUNCTION || inferred_is_named(type, TYPE_FUNCTION)))
        return type;
    if (type->kind == INFERRED_INDEXED)
        return NULL;
    if (type->kind == INFERRED_PARAMETER)
        return tagged_apply(tagged, tagged_underlying(tagged, type), operation);
    if (type->kind == INFERRED_DECLARED)
        return apply_to_declared(tagged, type, operation);
    const Yield *row = tagged_library_row(type, operation);
    if (row)
        return tagged_library_yield(tagged, row->yields, type, NULL);
    bool is_opaque = tagged_is_closed(type) && !document_has(type->document, DIALECT_DYNAMIC) &&
                     !str_list_has("* () .", operation);
    return is_opaque ? tagged_outside(tagged, type->document, (Str){0}, (InferredList){0}) : NULL;
}

const Inferred *tagged_apply(Tagged *tagged, const Inferred *type, Str operation)
{
    if (!type || str_equal(operation, STR("[:]")))
        return type;
    if (!tagged_enter(tagged, 0))
        return NULL;
    const Inferred *result = apply(tagged, type, operation);
    if (!result && str_list_has("for [] await ()", operation) &&
        type->document->scopes.dialect->typing->target)
        result = tagged_apply(tagged, apply(tagged, type, STR("*")), operation);
    /* What is no promise can be awaited too. */
    if (!result && str_equal(operation, STR("await")) && !inferred_is_named(type, "Promise") &&
        document_has(type->document, DIALECT_DYNAMIC))
        result = type;
    tagged_leave(tagged, true);
    return result;
}

const Inferred *tagged_item(Tagged *tagged, const Inferred *type, uint32_t number)
{
    if (!type)
        return NULL;
    if (inferred_is_named(type, TYPE_TUPLE " Tuple") &&
        (type->count != 2 || type->arguments[1] || !document_has(type->document, DIALECT_DYNAMIC)))
        return inferred_argument(type, number);
    if (type->kind == INFERRED_EITHER) {
        InferredList parts = {0};
        for (size_t i = 0; i < type->count; i++)
            tagged_append(tagged, &parts, tagged_item(tagged, type->arguments[i], number));
        return tagged_either(tagged, type->document, parts);
    }
    if (document_has(type->document, DIALECT_DYNAMIC))
        return tagged_apply(tagged, type, STR("[]"));
    if (inferred_is_named(type, "[]") || !document_has(type->document, DIALECT_MODULE_TREE) ||
        (tagged_is_closed(type) && type->name.len == 0)) /* Go's `v, ok := m[k]` */
        return number == 0 || type->name.len == 0 ? type : NULL;
    const Inferred *fields = tagged_underlying(tagged, type);
    const Inferred *target = fields ? NULL : tagged_apply(tagged, type, STR("*"));
    if (target)
        fields = target->kind == INFERRED_DECLARED ? tagged_underlying(tagged, target) : target;
    return inferred_is_named(fields, TYPE_TUPLE) ? inferred_argument(fields, number) : NULL;
}

const Inferred *tagged_field_type(Tagged *tagged, TaggedFile *document, const Inferred *type,
                                  uint32_t key)
{
    Str name = scopes_text(&document->scopes, key);
    if (scopes_lexeme(&document->scopes, key)->kind == SPAN_STRING)
        name = str_slice(name, 1, name.len - 1);
    if (inferred_is_named(type, document->scopes.dialect->typing->anything))
        return type;
    const Inferred *field = tagged_library_value(tagged, tagged_member_type(tagged, type, name));
    return field ? field : tagged_apply(tagged, type, STR("[]"));
}

const Inferred *tagged_indexed(Tagged *tagged, const Inferred *type, const Inferred *key)
{
    if (type && key &&
        (key->kind == INFERRED_PARAMETER ||
         (type->kind == INFERRED_PARAMETER && key->literal.len > 0))) {
        InferredList both = {0};
        tagged_append(tagged, &both, type);
        tagged_append(tagged, &both, key);
        return tagged_new_type(tagged, (Inferred){INFERRED_INDEXED, .document = type->document,
                                                  .arguments = both.items, .count = both.len});
    }
    const Inferred *member =
        key && key->literal.len > 0 ? tagged_member_type(tagged, type, key->literal) : NULL;
    return member ? tagged_library_value(tagged, member) : tagged_apply(tagged, type, STR("[]"));
}
