#include "resolve/languages/calls.h"

#include "resolve/languages/ancestors.h"
#include "resolve/languages/infer.h"
#include "resolve/languages/library.h"

static const Term *argument(TermReader *reader)
{
    return terms_at(reader->arena, TERM_VALUE_AT, reader->at);
}

Invocation tagged_invocation(Tagged *tagged, TaggedFile *document, const Term *call)
{
    TermReader reader = tagged_terms(tagged, document, call->at);
    bool is_named = call->of->kind == TERM_NAME;
    Invocation invocation = {
        document, terms_items(&reader, argument), is_named ? call->of->list : NULL,
        .is_by_path = is_named && scopes_is(&document->scopes, call->of->at - 1, "::")};
    for (const Term *each = invocation.arguments; each; each = each->next)
        invocation.count++;
    return invocation;
}

static const Term *nth(const Term *list, size_t number)
{
    for (; list && number > 0; number--)
        list = list->next;
    return list;
}

const Inferred *tagged_passed(Tagged *tagged, const Invocation *call, size_t number)
{
    const Term *term = call ? nth(call->arguments, number) : NULL;
    if (!term || (document_has(call->document, DIALECT_NAMED_ARGUMENTS) &&
                  scopes_is(&call->document->scopes, term->at + 1, "=")))
        return NULL;
    return tagged_infer(tagged, call->document, term);
}

size_t tagged_parameter_count(const Region *function)
{
    size_t count = 0;
    for (const Term *each = function->parameters; each; each = each->next)
        count++;
    return count;
}

const Inferred *tagged_result(Tagged *tagged, const Inferred *function)
{
    if (inferred_is_named(function, TYPE_FUNCTION))
        return inferred_argument(function, function->count - 1);
    if (!inferred_is(function, INFERRED_FUNCTION))
        return NULL;
    const Term *result = inferred_region(function)->result;
    return tagged_substitute(tagged, tagged_infer(tagged, function->document, result),
                             function->given);
}

const Inferred *tagged_parameter(Tagged *tagged, const Inferred *function, size_t number)
{
    if (inferred_is_named(function, TYPE_FUNCTION))
        return number + 1 < function->count ? function->arguments[number] : NULL;
    if (!inferred_is(function, INFERRED_FUNCTION))
        return NULL;
    const Region *region = inferred_region(function);
    size_t count = tagged_parameter_count(region);
    const Term *term =
        nth(region->parameters, region->is_variadic && number >= count ? count - 1 : number);
    return tagged_substitute(tagged, tagged_infer(tagged, function->document, term),
                             function->given);
}

const Inferred *tagged_sole_method(Tagged *tagged, const Inferred *type)
{
    if (!type->binding || !(type->binding->flags & BINDING_INTERFACE) ||
        !document_has(type->document, DIALECT_OVERLOADS))
        return NULL;
    vec_each (const NameBinding, binding, &type->document->scopes.bindings) {
        if (binding->region == type->region && (binding->flags & BINDING_DECLARATION))
            return tagged_type_of(tagged, &(Referent){type->document, binding,
                                                      .given = tagged_given_in(tagged, type)});
    }
    return NULL;
}

static bool is_given(const Substitution *given, const NameBinding *parameter)
{
    while (given && given->parameter != parameter)
        given = given->next;
    return given != NULL;
}

static const Substitution *unify(Tagged *tagged, const Inferred *pattern, const Inferred *actual,
                                 const Substitution *given)
{
    if (pattern->kind == INFERRED_PARAMETER) {
        if (is_given(given, pattern->binding) || inferred_is_named(actual, TYPE_NULL))
            return given;
        given = tagged_give(tagged, pattern->binding,
                            pattern->is_class ? tagged_instance(tagged, actual) : actual, given);
        return tagged_unify(tagged, tagged_underlying(tagged, pattern), actual,
                            given); /* `F: Fn() -> T` */
    }
    if (pattern->kind == INFERRED_EITHER || pattern->kind == INFERRED_ALL) {
        for (size_t i = pattern->count; i-- > 0;) /* in `T | T[]`, the second says more */
            given = tagged_unify(tagged, pattern->arguments[i], actual, given);
        return given;
    }
    if (actual->kind == INFERRED_FUNCTION || inferred_is_named(pattern, TYPE_FUNCTION)) {
        const Inferred *result = tagged_result(tagged, tagged_apply(tagged, pattern, STR("()")));
        if (!tagged_has_parameters(result))
            return given;
        actual = actual->is_class ? tagged_instance(tagged, actual) : tagged_result(tagged, actual);
        return tagged_unify(tagged, result, actual, given);
    }
    const Inferred *same = tagged_as_base(tagged, actual, pattern);
    if (!same && pattern->kind == INFERRED_OUTSIDE && pattern->count == 1) /* `Iterable<T>` */
        return tagged_unify(tagged, pattern->arguments[0], tagged_apply(tagged, actual, STR("for")),
                            given);
    if (!same && pattern->kind == INFERRED_OUTSIDE && actual->kind == INFERRED_OUTSIDE &&
        pattern->count == actual->count) /* `Map<K, V>` and a `HashMap` */
        same = actual;
    for (size_t i = 0; same && i < pattern->count; i++)
        given = tagged_unify(tagged, pattern->arguments[i], inferred_argument(same, i), given);
    return given;
}

const Substitution *tagged_unify(Tagged *tagged, const Inferred *pattern, const Inferred *actual,
                                 const Substitution *given)
{
    if (!actual || !tagged_has_parameters(pattern) || !tagged_enter(tagged, 0))
        return given;
    given = unify(tagged, pattern, actual, given);
    tagged_leave(tagged, true);
    return given;
}

/* 1 where the receiver stands among the arguments, as in `Vec::push(&mut v, x)`. */
static size_t receivers_in(const Inferred *function, const Invocation *call)
{
    return call->is_by_path && function->binding && (function->binding->flags & BINDING_SELF);
}

/* What the type arguments and the first `count` arguments say of a function's type parameters. */
static const Substitution *deduce(Tagged *tagged, const Inferred *function, const Invocation *call,
                                  size_t count)
{
    const Substitution *given = NULL;
    const Region *region = inferred_region(function);
    const Term *written = call->types;
    for (uint32_t i = 0; i < region->generic_count && written; i++, written = written->next)
        given =
            tagged_give(tagged, &function->document->scopes.bindings.items[region->generics + i],
                        tagged_infer(tagged, call->document, written), given);
    size_t first = receivers_in(function, call);
    for (size_t i = first; i < count; i++) {
        const Inferred *pattern = tagged_parameter(tagged, function, i - first);
        if (tagged_has_parameters(pattern))
            given = tagged_unify(tagged, pattern, tagged_passed(tagged, call, i), given);
    }
    return given;
}

static const Inferred *constructor_of(Tagged *tagged, const Inferred *class)
{
    bool is_python = document_has(class->document, DIALECT_NAMED_ARGUMENTS);
    const Inferred *found =
        document_has(class->document, DIALECT_DYNAMIC)
            ? tagged_member_type(tagged, class, is_python ? STR("__init__") : STR("constructor"))
            : NULL;
    return inferred_is(found, INFERRED_FUNCTION) ? found : NULL;
}

static const Inferred *construct(Tagged *tagged, const Inferred *class, const Invocation *call)
{
    const Inferred *type = tagged_instance(tagged, class);
    if (type->kind != INFERRED_DECLARED || type->count > 0 || !type->region)
        return type;
    const Inferred *generic = tagged_type_of_region(tagged, type->document, type->region);
    if (!generic || generic->count == 0)
        return type;
    const Inferred *constructor = constructor_of(tagged, type);
    const Substitution *given = constructor ? deduce(tagged, constructor, call, call->count) : NULL;
    const Inferred *fields = tagged_underlying(tagged, type);
    for (size_t i = 0; inferred_is_named(fields, TYPE_TUPLE) && i < fields->count; i++)
        given = tagged_unify(tagged, fields->arguments[i], tagged_passed(tagged, call, i), given);
    return given ? tagged_substitute(tagged, generic, given) : type;
}

const Inferred *tagged_call(Tagged *tagged, const Inferred *callee, const Invocation *call)
{
    if (!callee)
        return NULL;
    if (callee->kind == INFERRED_EITHER) {
        InferredList results = {0};
        for (size_t i = 0; i < callee->count; i++)
            tagged_append(tagged, &results, tagged_call(tagged, callee->arguments[i], call));
        return tagged_either(tagged, call->document, results);
    }
    if (callee->kind == INFERRED_FOREIGN)
        return tagged_library_call(tagged, callee, call);
    if (callee->is_class || callee->variant ||
        (callee->kind == INFERRED_DECLARED && document_has(call->document, DIALECT_MODULE_TREE)))
        return construct(tagged, callee, call);
    const Inferred *function = tagged_apply(tagged, callee, STR("()"));
    const Inferred *result = tagged_result(tagged, function);
    if (!inferred_is(function, INFERRED_FUNCTION) || !tagged_has_parameters(result))
        return result;
    return tagged_substitute(tagged, result, deduce(tagged, function, call, call->count));
}

const Inferred *tagged_infer_call(Tagged *tagged, TaggedFile *document, const Term *call)
{
    Invocation invocation = tagged_invocation(tagged, document, call);
    return tagged_call(tagged, tagged_infer(tagged, document, call->of), &invocation);
}

const Inferred *tagged_infer_argument(Tagged *tagged, TaggedFile *document, const Term *call,
                                      uint32_t number)
{
    if (call->kind != TERM_CALL)
        return NULL;
    Invocation invocation = tagged_invocation(tagged, document, call);
    const Inferred *callee = tagged_infer(tagged, document, call->of);
    /* What the tree does not define expects none of its types. */
    if (!callee && call->of->kind == TERM_NAME &&
        tagged_tags(tagged, scopes_text(&document->scopes, call->of->at)).len == 0)
        return tagged_outside(tagged, document, (Str){0}, (InferredList){0});
    if (inferred_is(callee, INFERRED_FOREIGN))
        return tagged_library_takes(tagged, callee, &invocation);
    if (inferred_is(callee, INFERRED_DECLARED) && (callee->is_class || callee->is_super))
        callee = constructor_of(tagged, callee);
    const Inferred *function = tagged_apply(tagged, callee, STR("()"));
    if (!inferred_is(function, INFERRED_FUNCTION))
        return tagged_parameter(tagged, function, number);
    const Term *written = nth(inferred_region(function)->parameters, number);
    if (written && written->kind == TERM_PARAMETER && function->binding &&
        function->binding->kind == KIND_FUNCTION &&
        !tagged_parameter(tagged, function, number)) /* it takes anything */
        return tagged_outside(tagged, document, (Str){0}, (InferredList){0});
    const Inferred *type =
        tagged_parameter(tagged, function, number - receivers_in(function, &invocation));
    return tagged_has_parameters(type)
               ? tagged_substitute(tagged, type, deduce(tagged, function, &invocation, number))
               : type;
}
