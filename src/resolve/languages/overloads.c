#include "resolve/languages/internal.h"

static bool follows_new(const Scopes *scopes, uint32_t at)
{
    while (scopes_is(scopes, at - 1, ".") && scopes_lexeme(scopes, at - 2)->kind == SPAN_NAME)
        at -= 2;
    return scopes_is(scopes, at - 1, "new @");
}

bool tagged_kind_fits(const TaggedFile *document, uint32_t at, Kind kind)
{
    const Scopes *scopes = &document->scopes;
    const Lexeme *lexeme = scopes_lexeme(scopes, at);
    if (!at || !document_has(document, DIALECT_SEPARATE_CALLS) || kind == KIND_OTHER ||
        lexeme->binding)
        return true;
    if (document_has(document, DIALECT_IMPLICIT_SELF))
        return (kind == KIND_METHOD) ==
               ((lexeme->is_called && !follows_new(scopes, at)) || scopes_is(scopes, at - 1, "::"));
    if (kind == KIND_MACRO || scopes_is(scopes, at + 1, "!"))
        return kind == KIND_MACRO && scopes_is(scopes, at + 1, "! , ; } as");
    if (scopes_is(scopes, at + 1, "::") && !scopes_is(scopes, at + 2, "<"))
        return kind != KIND_FUNCTION && kind != KIND_LOCAL && kind != KIND_METHOD &&
               kind != KIND_MEMBER;
    if (scopes_is(scopes, at - 1, ".") ||
        (lexeme->use == USE_MEMBER && scopes_is(scopes, at + 1, ":")))
        return kind == (lexeme->is_called ? KIND_METHOD : KIND_MEMBER);
    return kind != KIND_MEMBER && !(kind == KIND_NAMESPACE && lexeme->is_called);
}

bool tagged_binding_fits(const TaggedFile *document, uint32_t at, const NameBinding *binding)
{
    const Scopes *scopes = &document->scopes;
    if ((binding->flags & BINDING_CONSTRUCTOR) || !tagged_kind_fits(document, at, binding->kind))
        return false;
    if (binding->kind == KIND_ARGUMENT && document_has(document, DIALECT_MODULE_TREE) &&
        scopes_is(scopes, at + 1, "::")) /* a type parameter, but no other argument */
        return binding->name.ptr[0] <= 'Z';
    if (binding->kind != KIND_METHOD || !document_has(document, DIALECT_OVERLOADS) ||
        !scopes_lexeme(scopes, at)->is_called)
        return true;
    uint32_t arguments = scopes_count_items(scopes, at + 1);
    return binding->flags & BINDING_VARIADIC ? arguments + 1 >= binding->parameters
                                             : arguments == binding->parameters;
}

/* The written type of a method's parameter. Its parameters are the bindings that follow it. */
static uint32_t parameter_type_at(const Referent *method, uint32_t index)
{
    const Scopes *scopes = &method->document->scopes;
    size_t at = (size_t)(method->binding - scopes->bindings.items) + 1 + index;
    bool is_its = at < scopes->bindings.len && index < method->binding->parameters;
    return is_its ? scopes->bindings.items[at].type : 0;
}

static Str parameter_type(const Referent *method, uint32_t index)
{
    return scopes_text(&method->document->scopes, parameter_type_at(method, index));
}

bool tagged_same_parameters(const Referent *a, const Referent *b)
{
    if (!a->binding || !b->binding || a->binding->parameters != b->binding->parameters)
        return false;
    for (uint32_t i = 0; i < a->binding->parameters; i++) {
        if (!str_equal(parameter_type(a, i), parameter_type(b, i)))
            return false;
    }
    return true;
}

bool tagged_may_override(const Referent *method, const Referent *base)
{
    const Scopes *scopes = &base->document->scopes;
    bool fits = method->binding->parameters == base->binding->parameters;
    for (uint32_t i = 0; fits && i < base->binding->parameters; i++) {
        const NameBinding *type = scopes_visible(scopes, parameter_type_at(base, i));
        fits = (type && type->kind == KIND_ARGUMENT) ||
               str_equal(parameter_type(method, i), parameter_type(base, i));
    }
    return fits;
}

void tagged_drop_overridden(Referents *methods, size_t first, size_t inherited)
{
    size_t kept = inherited;
    for (size_t i = inherited; i < methods->len; i++) {
        bool is_overridden = false;
        for (size_t own = first; own < inherited; own++)
            is_overridden |= tagged_same_parameters(&methods->items[own], &methods->items[i]);
        if (!is_overridden)
            methods->items[kept++] = methods->items[i];
    }
    methods->len = kept;
}

static Str literal_type(Str literal)
{
    if (literal.ptr[0] == '"')
        return STR("String");
    if (literal.ptr[0] == '\'')
        return STR("char");
    if (str_list_has("true false", literal))
        return STR("boolean");
    if (literal.ptr[0] > '9' || str_contains(literal, STR(".")))
        return (Str){0};
    return str_ends_with(literal, STR("L")) ? STR("long") : STR("int");
}

/* The written type of the argument from `first` to `last`, if it is a cast, a literal or a chain
 * of names and calls; else empty. */
static Str argument_type(Tagged *tagged, TaggedFile *document, uint32_t first, uint32_t last)
{
    const Scopes *scopes = &document->scopes;
    if (scopes_is(scopes, first, "(") && scopes_is(scopes, first + 2, ")") && last > first + 2)
        return scopes_text(scopes, first + 1);
    if (first == last && scopes_lexeme(scopes, first)->kind != SPAN_NAME)
        return literal_type(scopes_text(scopes, first));
    uint32_t name = first + scopes_is(scopes, first, "new");
    for (uint32_t at = name + 1; at <= last; at++) {
        if (scopes_is(scopes, at, "( <") && scopes_lexeme(scopes, at)->opens)
            at = scopes_lexeme(scopes, at)->link;
        else if (scopes_is(scopes, at, "."))
            name = ++at;
        else
            return (Str){0};
    }
    if (scopes_is(scopes, first, "new") && name == first + 1)
        return scopes_text(scopes, name);
    Referents meanings = {0};
    Str type = {0};
    if (scopes_lexeme(scopes, name)->kind == SPAN_NAME)
        tagged_meanings_at(tagged, document, name, &meanings);
    if (meanings.len == 1 && meanings.items[0].binding)
        type = scopes_text(&meanings.items[0].document->scopes, meanings.items[0].binding->type);
    vec_free(&meanings);
    return type;
}

/* Appends the types of the arguments of the call that the name at `at` makes. */
static void read_argument_types(Tagged *tagged, TaggedFile *document, uint32_t at, Strs *types)
{
    const Scopes *scopes = &document->scopes;
    uint32_t closer = scopes_is(scopes, at + 1, "(") ? scopes_lexeme(scopes, at + 1)->link : 0;
    for (uint32_t start = at + 2, end = start; end <= closer; end++) {
        if (scopes_lexeme(scopes, end)->opens) {
            end = scopes_lexeme(scopes, end)->link;
        } else if (end > start && (end == closer || scopes_is(scopes, end, ","))) {
            vec_push(types, argument_type(tagged, document, start, end - 1));
            start = end + 1;
        }
    }
}

/* Do all the methods from index `first` on give parameter `index` this type? */
static bool all_take(const Referents *methods, size_t first, uint32_t index, Str type)
{
    for (size_t i = first; i < methods->len; i++) {
        if (!methods->items[i].binding ||
            !str_equal(parameter_type(&methods->items[i], index), type))
            return false;
    }
    return true;
}

void tagged_choose_overload(Tagged *tagged, TaggedFile *document, uint32_t at, Referents *methods,
                            size_t first)
{
    Strs types = {0};
    read_argument_types(tagged, document, at, &types);
    for (size_t i = first; i < methods->len && types.len > 0; i++) {
        Referent method = methods->items[i];
        bool is_exact = method.binding && !(method.binding->flags & BINDING_VARIADIC);
        for (uint32_t index = 0; is_exact && index < types.len; index++) {
            /* An argument's type matters only where the overloads differ. */
            Str type = parameter_type(&method, index);
            is_exact = type.len > 0 && (str_equal(type, types.items[index]) ||
                                        all_take(methods, first, index, type));
        }
        if (is_exact) {
            method.evidence |= BECAUSE(ARGUMENT_TYPES);
            methods->items[first] = method;
            methods->len = first + 1;
        }
    }
    vec_free(&types);
}
