#include "resolve/c/call.h"

#include "resolve/c/expression.h"
#include "resolve/c/members.h"

CallValues call_values(Viewpoint *view, const Call *call)
{
    VEC(TokenRange) items = {0};
    bool is_open = false;
    TokenRange rest = call->values ? token_inside(call->values) : (TokenRange){0};
    while (rest.first < rest.end) {
        TokenRange item = token_take_item(&rest, SPLIT_VALUES);
        is_open |= item.end[-1].type == TOKEN_ELLIPSIS || token_spells(item.first, "__VA_ARGS__");
        scratch_push(view, &items, item);
    }
    return (CallValues){view, call, items.len, is_open, items.items};
}

Type call_value_type(const CallValues *values, size_t index)
{
    return expression_type(values->view, values->call->name.scope, values->tokens[index],
                           values->call->bindings);
}

const Bindings *call_spelled_bindings(Viewpoint *view, Match function, const Call *call)
{
    if (!function.decl->templates || (function.decl->flags & DECL_CONSTRUCTOR))
        return function.bindings;
    return type_bind(view, function.decl, call->name, call->bindings, function.bindings);
}

/* What the template parameter `name` is, if `parameter` is `name`, a pointer to it or `X<name>`. */
static Type deduce_from(const CallValues *values, size_t index, Decl *parameter, Str name)
{
    Viewpoint *view = values->view;
    const Token *type = parameter->type;
    if (!type || !type_mentions(parameter->extent, name))
        return (Type){0};
    Type value = call_value_type(values, index);
    if (str_equal(token_text(type), name) && type[1].type != TOKEN_SCOPE) {
        value.pointers -=
            value.pointers < parameter->pointers ? value.pointers : parameter->pointers;
        value.is_const &= !(parameter->flags & DECL_CONST) || value.pointers;
        return value;
    }
    while (type[1].type == TOKEN_SCOPE)
        type += 2;
    if (type[1].type != TOKEN_LESS || !str_equal(token_text(type + 2), name))
        return (Type){0};
    Type pattern = type_of_decl(view, parameter, NULL);
    if (pattern.form == TYPE_RECORD)
        members_distance(view, value, pattern.decl, &value);
    return type_argument(view, value, 0);
}

static Type deduce_parameter(const CallValues *values, DeclList parameters, Str name)
{
    size_t count = values->count < parameters.len ? values->count : parameters.len;
    Type type = {0};
    for (size_t i = 0; i < count && !type_is_known(type); i++)
        type = deduce_from(values, i, parameters.items[i], name);
    return type;
}

static const Bindings *deduce(Viewpoint *view, Match function, const Call *call)
{
    const Bindings *spelled = call_spelled_bindings(view, function, call);
    Decl *list = unit_template_parameters(function.decl);
    size_t known = spelled != function.bindings ? spelled->count : 0;
    if (!list || known >= list->children.len)
        return spelled;
    CallValues values = call_values(view, call);
    Type *types = arena_new(view->scratch, Type, list->children.len);
    size_t count = 0;
    for (; count < known; count++)
        types[count] = type_bound(view, spelled, count);
    for (; count < list->children.len; count++) {
        const Decl *wanted = list->children.items[count];
        types[count] = deduce_parameter(&values, unit_parameters(function.decl), wanted->name);
        /* Those that are left unbound take their defaults. */
        if (!type_is_known(types[count]) && wanted->value.first)
            break;
    }
    return type_bind_known(view, function.decl, types, count, function.bindings);
}

/* Is its result spelled as something that is worked out from its first template parameter? */
static bool returns_trait(Decl *function)
{
    const Decl *list = unit_template_parameters(function);
    if (!list || !list->children.len || !function->type)
        return false;
    Str first = list->children.items[0]->name;
    return !str_equal(token_text(function->type), first) &&
           type_mentions((TokenRange){function->type, function->name_token}, first);
}

/* A cast's result goes through traits that only a compiler can follow, but it is what was asked
 * for, reached as the value was. */
static Type or_asked_type(Viewpoint *view, Type result, Match function, const Call *call)
{
    const Bindings *spelled = call_spelled_bindings(view, function, call);
    if (spelled == function.bindings || !returns_trait(function.decl))
        return result;
    Type asked = type_bound(view, spelled, 0);
    Type unwrapped = result;
    unwrapped.pointers = asked.pointers;
    if (type_is_known(result) && !type_is_same(view, unwrapped, asked))
        return result;
    CallValues values = call_values(view, call);
    Type value = values.count ? call_value_type(&values, 0) : (Type){0};
    asked.pointers += value.pointers > 0;
    asked.is_const |= value.is_const;
    asked.is_guess = !value.pointers;
    return asked;
}

Type call_result(Viewpoint *view, Match function, const Call *call)
{
    Decl *decl = function.decl;
    Type type;
    if (decl->templates) {
        type = type_of_decl(view, decl, deduce(view, function, call));
        type = or_asked_type(view, type, function, call);
    } else {
        type = type_of_decl(view, decl,
                            function.bindings ? function.bindings : call->receiver.bindings);
    }
    type.is_temporary = !(decl->flags & DECL_REFERENCE) && !type.is_guess;
    return type;
}
