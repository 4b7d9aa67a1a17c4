#include "resolve/c/call.h"

#include "resolve/c/deduction.h"
#include "resolve/c/expression.h"

CallValues call_values(Viewpoint *view, const Call *call)
{
    if (call->operands)
        return (CallValues){view, call, call->operand_count, false, call->operands};
    VEC(CallValue) items = {0};
    bool is_open = false;
    TokenRange rest = call->values ? token_inside(call->values) : (TokenRange){0};
    while (rest.first < rest.end) {
        TokenRange item = token_take_item(&rest, SPLIT_VALUES);
        is_open |= item.end[-1].type == TOKEN_ELLIPSIS || token_spells(item.first, "__VA_ARGS__");
        scratch_push(view, &items, (CallValue){.tokens = item});
    }
    return (CallValues){view, call, items.len, is_open, items.items};
}

DeclList call_parameters(Decl *function)
{
    DeclList all = unit_parameters(function);
    bool has_object = all.len && (all.items[0]->flags & DECL_OBJECT_PARAMETER);
    return has_object ? (DeclList){all.items + 1, all.len - 1} : all;
}

CallValues call_values_for(const CallValues *values, const Decl *function)
{
    CallValues own = *values;
    if (values->call->is_operator && function->kind == KIND_METHOD) {
        own.items++;
        own.count--;
    }
    return own;
}

Type call_value_type(const CallValues *values, size_t index)
{
    CallValue *value = &values->items[index];
    if (!value->is_typed)
        value->type = expression_type(values->view, values->call->name.scope, value->tokens,
                                      values->call->bindings);
    value->is_typed = true;
    return value->type;
}

const Bindings *call_spelled_bindings(Viewpoint *view, Match function, const Call *call)
{
    if (!function.decl->templates || (function.decl->flags & DECL_CONSTRUCTOR))
        return function.bindings;
    return type_bind(view, function.decl, call->name, call->bindings, function.bindings);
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
        CallValues values = call_values(view, call);
        type = type_of_decl(view, decl, deduction_of(&values, function).bindings);
        type = or_asked_type(view, type, function, call);
    } else {
        type = type_of_decl(view, decl,
                            function.bindings ? function.bindings : call->receiver.bindings);
    }
    type.is_temporary =
        ((decl->flags & DECL_RVALUE) || !((decl->flags & DECL_REFERENCE) || type.is_reference)) &&
        !type.is_guess;
    return type;
}
