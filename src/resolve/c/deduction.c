#include "resolve/c/deduction.h"

#include "resolve/c/members.h"
#include "resolve/c/standard_library.h"
#include "syntax/c_parser/parse.h"

typedef struct {
    Viewpoint *view;
    Decl *function;
    Type *types;    /* for each of its template parameters */
    size_t spelled; /* how many of them the call gives itself */
    bool fails;
} Deducer;

/* A bare name from outside the tree may be an alias for anything. */
static bool is_certain(Type type)
{
    return type_is_known(type) && !type.is_guess && !type.twin &&
           (type.form != TYPE_EXTERNAL || type.is_standard);
}

static bool conflict(Viewpoint *view, Type one, Type other)
{
    if (one.is_callable != other.is_callable)
        return type_is_known(one) || type_is_known(other);
    return is_certain(one) && is_certain(other) && !type_is_same(view, one, other) &&
           one.form != TYPE_EXTERNAL && other.form != TYPE_EXTERNAL;
}

/* `const T *` against `const Shape *` makes T a Shape. */
static void take_whole(Deducer *deducer, const Decl *pattern, size_t index, Type value)
{
    if (index < deducer->spelled)
        return;
    value.pointers -= value.pointers < pattern->pointers ? value.pointers : pattern->pointers;
    value.is_const &= !(pattern->flags & DECL_CONST) || value.pointers;
    Type *known = &deducer->types[index];
    if (known->form != TYPE_UNKNOWN)
        deducer->fails |= conflict(deducer->view, *known, value);
    if (!type_is_known(*known))
        *known = value;
}

/* The instance of `wanted` that `value` is, or has as a base. Unknown if there is none. */
static Type instance_in(Deducer *deducer, Type wanted, Type value)
{
    Viewpoint *view = deducer->view;
    Type instance = standard_library_base(view, value);
    if (wanted.form == TYPE_RECORD ? members_distance(view, value, wanted.decl, &instance) >= 0
                                   : str_equal(instance.name, wanted.name))
        return instance;
    /* What the standard library's functions and members give is known only roughly. */
    bool is_rough = value.form == TYPE_EXTERNAL && wanted.form == TYPE_EXTERNAL;
    deducer->fails |= is_certain(value) && is_certain(wanted) && !is_rough &&
                      (value.form == TYPE_BUILTIN || !members_has_unknown_base(view, value));
    return (Type){0};
}

static bool mentions_deduced(const Deducer *deducer, TokenRange tokens)
{
    for (const Token *at = tokens.first; at < tokens.end; at++) {
        const Decl *parameter = type_parameter_named(deducer->function, at);
        if (parameter && type_parameter_index(parameter) >= deducer->spelled)
            return true;
    }
    return false;
}

/* Nothing follows from `typename A<T>::type`, nor from an alias template. */
static void take(Deducer *deducer, const Decl *pattern, Type value)
{
    Viewpoint *view = deducer->view;
    const Token *first = pattern->type;
    if (!first || first->type != TOKEN_NAME || (pattern->flags & (DECL_CALLABLE | DECL_VARIADIC)))
        return;
    const Decl *parameter = type_parameter_named(deducer->function, first);
    if (parameter) {
        take_whole(deducer, pattern, type_parameter_index(parameter), value);
        return;
    }
    const Token *name = type_last_name(first);
    TokenRange rest = {name + 2, type_name_end(name) - 1};
    if (!mentions_deduced(deducer, rest) || !limits_enter(view))
        return;
    Type wanted = type_of_name(view, deducer->function, first, NULL, NULL);
    bool is_class =
        str_equal(wanted.form == TYPE_RECORD ? wanted.decl->name : wanted.name, token_text(name));
    Type instance = is_class ? instance_in(deducer, wanted, value) : (Type){0};
    Decl inner;
    for (size_t i = 0; type_is_known(instance) && rest.first < rest.end; i++)
        if (parse_type(deducer->function, token_take_item(&rest, SPLIT_TYPES), &inner))
            take(deducer, &inner, type_argument(view, instance, i));
    limits_leave(view);
}

static void take_values(Deducer *deducer, const CallValues *values)
{
    DeclList parameters = call_parameters(deducer->function);
    for (size_t i = 0; i < values->count && i < parameters.len; i++) {
        const Decl *parameter = parameters.items[i];
        const Token *first = values->items[i].tokens.first;
        if ((first && first->type == TOKEN_OPEN_BRACE) ||
            !mentions_deduced(deducer, parameter->extent))
            continue;
        Type value = call_value_type(values, i);
        /* For what is no temporary, `T &&` makes T a reference. */
        value.is_reference = (parameter->flags & DECL_RVALUE) && !value.is_temporary &&
                             (value.form != TYPE_BUILTIN || (first && first->type == TOKEN_NAME));
        take(deducer, parameter, value);
    }
}

Deduction deduction_of(const CallValues *values, Match function)
{
    Viewpoint *view = values->view;
    const Bindings *spelled = call_spelled_bindings(view, function, values->call);
    Decl *list = unit_template_parameters(function.decl);
    size_t count = spelled != function.bindings ? spelled->count : 0;
    if (!list || count >= list->children.len)
        return (Deduction){spelled, false};
    Deducer deducer = {view, function.decl, arena_new(view->scratch, Type, list->children.len),
                       count, false};
    CallValues own = call_values_for(values, function.decl);
    take_values(&deducer, &own);
    /* Those that are left unbound take their defaults. */
    while (count < list->children.len &&
           (type_is_known(deducer.types[count]) || !list->children.items[count]->value.first))
        count++;
    const Bindings *bindings =
        type_bind_known(view, function.decl, deducer.types, count, function.bindings);
    for (size_t i = 0; i < deducer.spelled; i++)
        bindings->arguments[i] = spelled->arguments[i];
    return (Deduction){bindings, deducer.fails};
}
