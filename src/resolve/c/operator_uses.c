#include "resolve/c/operator_uses.h"

#include "base/memory.h"
#include "resolve/c/argument_lookup.h"
#include "resolve/c/conversions.h"
#include "resolve/c/lookup.h"
#include "resolve/c/meaning.h"
#include "resolve/c/members.h"
#include "resolve/c/overloads.h"
#include "syntax/c_lexer/precedence.h"
#include "syntax/c_lexer/usage.h"

typedef enum { FORM_NONE, FORM_PREFIX, FORM_POSTFIX, FORM_BINARY, FORM_BRACKET } OperatorForm;

/* In `T *p = &a[1];` only what follows the `=` is an expression. */
static bool stands_in_expression(Spot spot)
{
    const Decl *scope = spot.scope;
    if (scope->kind == KIND_NONE)
        return scope->parent &&
               (!scope->parent->template_scope || scope != scope->parent->template_scope);
    return !kind_is_type(scope->kind) && token_range_holds(scope->value, spot.token) &&
           !(spot.token == scope->value.first && token_opens(spot.token));
}

/* Is it the `<` or `>` of template arguments, or the second half of a sign? */
static bool is_part_of_name(const Token *token)
{
    if (token[-1].type == TOKEN_OPERATOR ||
        (token[-1].type != TOKEN_END && precedence_sign_end(token - 1) > token))
        return true;
    const Token *less = token->type == TOKEN_GREATER ? token_angles_start(token) : token;
    for (const Token *at = token; token->type == TOKEN_GREATER && (++at)->type == TOKEN_GREATER &&
                                  less && !token_skip_call_angles(less);)
        less = token_angles_start(at);
    return less && less[-1].type == TOKEN_NAME && token_skip_call_angles(less);
}

static OperatorForm form_of(Spot spot)
{
    const Token *token = spot.token;
    if (!spot.scope->unit->is_cxx || !stands_in_expression(spot) || is_part_of_name(token))
        return FORM_NONE;
    bool follows_operand = precedence_ends_operand(token - 1);
    switch (token->type) {
    case TOKEN_OPEN_PAREN:
    case TOKEN_OPEN_SQUARE:
        return follows_operand ? FORM_BRACKET : FORM_NONE;
    case TOKEN_ARROW:
    case TOKEN_STEP:
        return follows_operand ? FORM_POSTFIX : token->type == TOKEN_STEP ? FORM_PREFIX : FORM_NONE;
    case TOKEN_COMMA:
    case TOKEN_QUESTION:
    case TOKEN_COLON:
        return FORM_NONE;
    default:
        break;
    }
    const Token *after = precedence_sign_end(token);
    if (token_ends_statement(after) || after->type == TOKEN_COMMA || after->type == TOKEN_GREATER)
        return FORM_NONE;
    if (follows_operand)
        return precedence_of(token) ? FORM_BINARY : FORM_NONE;
    bool may_lead = token->type == TOKEN_STAR || token->type == TOKEN_AMPERSAND ||
                    token->type == TOKEN_SIGN || token->type == TOKEN_NOT ||
                    token->type == TOKEN_TILDE;
    return may_lead && !token_is_access(token - 1) && token[-1].type != TOKEN_SCOPE ? FORM_PREFIX
                                                                                    : FORM_NONE;
}

static Str name_of(Viewpoint *view, const Token *token)
{
    static const char *const words[][2] = {
        {"(", "()"},      {"[", "[]"},     {"and", "&&"},   {"or", "||"},   {"not", "!"},
        {"not_eq", "!="}, {"xor", "^"},    {"bitand", "&"}, {"bitor", "|"}, {"compl", "~"},
        {"and_eq", "&="}, {"or_eq", "|="}, {"xor_eq", "^="}};
    Str sign = precedence_sign(token);
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (str_equal(sign, str_of(words[i][0])))
            sign = str_of(words[i][1]);
    Str word = STR("operator");
    char *name = arena_alloc(view->scratch, word.len + sign.len);
    memcpy(name, word.ptr, word.len);
    memcpy(name + word.len, sign.ptr, sign.len);
    return (Str){name, word.len + sign.len};
}

Str operator_uses_name(Viewpoint *view, Spot spot)
{
    return form_of(spot) == FORM_NONE ? (Str){0} : name_of(view, spot.token);
}

/* `i++` is `i.operator++(0)`. */
static void read_operands(Viewpoint *view, OperatorForm form, Call *call)
{
    const Token *sign = call->name.token;
    VEC(CallValue) operands = {0};
    scratch_push(view, &operands,
                 (CallValue){.tokens = form == FORM_PREFIX ? precedence_after_prefix(sign)
                                       : form == FORM_BINARY
                                           ? precedence_left(sign)
                                           : (TokenRange){usage_chain_start(sign - 1), sign}});
    if (form == FORM_BINARY)
        scratch_push(view, &operands, (CallValue){.tokens = precedence_right(sign)});
    if (form == FORM_POSTFIX && sign->type == TOKEN_STEP)
        scratch_push(view, &operands,
                     (CallValue){.type = type_builtin(BUILTIN_INT), .is_typed = true});
    for (TokenRange rest = form == FORM_BRACKET ? token_inside(sign) : (TokenRange){0};
         rest.first < rest.end;)
        scratch_push(view, &operands, (CallValue){.tokens = token_take_item(&rest, SPLIT_VALUES)});
    call->operands = operands.items;
    call->operand_count = operands.len;
}

/* What an operand says of whether the operator is a function of the tree, least first. */
typedef enum {
    OPERAND_BUILTIN,
    OPERAND_EXTERNAL,
    OPERAND_ENUM,
    OPERAND_UNKNOWN,
    OPERAND_CLASS
} OperandSort;

static OperandSort sort_of(Type type)
{
    if (type.pointers || type.is_callable || type.form == TYPE_BUILTIN)
        return OPERAND_BUILTIN;
    if (type.form == TYPE_RECORD)
        return type.decl->kind == KIND_ENUM ? OPERAND_ENUM : OPERAND_CLASS;
    return type.form == TYPE_EXTERNAL ? OPERAND_EXTERNAL : OPERAND_UNKNOWN;
}

/* `std::string` and `int` may have an operator of the tree too, but only one that names them. */
static Matches among_functions(Viewpoint *view, const Call *call, Str name, OperandSort sort,
                               Matches members)
{
    Matches functions =
        argument_lookup_add(view, lookup_in_namespaces(view, call->name, name), name, call);
    Matches all = matches_copy(view, members, 0);
    if (matches_are_seen(functions))
        matches_append(view, &all, functions, 0);
    return overloads_viable(view, all, call,
                            sort >= OPERAND_UNKNOWN ? FIT_CONSTRUCTED : FIT_EXACT - 1);
}

static Matches choose(Viewpoint *view, const Call *call, Str name)
{
    CallValues values = call_values(view, call);
    Type left = call_value_type(&values, 0);
    OperandSort sort = sort_of(left);
    bool is_only_member = str_list_has("operator= operator() operator[] operator->", name);
    OperandSort widest = sort;
    if (!is_only_member && values.count > 1 && sort_of(call_value_type(&values, 1)) > widest)
        widest = sort_of(call_value_type(&values, 1));
    if (widest == OPERAND_BUILTIN || (is_only_member && sort < OPERAND_UNKNOWN))
        return (Matches){.outside = true};
    Matches found = sort == OPERAND_CLASS ? members_find(view, left, name, WANT_ANY) : (Matches){0};
    found = matches_copy(view, found, BECAUSE(RECEIVER));
    bool may_be_unlisted = sort == OPERAND_UNKNOWN || found.doubtful;
    /* A class has its own `operator=` even where it does not write one. */
    if (str_equal(name, STR("operator=")) && matches_lead_with(found, BECAUSE(BASE_CLASS)) &&
        !matches_lead_with(found, BECAUSE(USING)))
        found.len = 0;
    if (!is_only_member)
        found = among_functions(view, call, name, widest, found);
    else if (str_equal(name, STR("operator=")))
        found = overloads_viable(view, found, call, FIT_NONE);
    found = overloads_choose(view, found, call);
    found.outside = found.len == 0 && !may_be_unlisted;
    found.doubtful = may_be_unlisted || widest == OPERAND_UNKNOWN || left.is_guess;
    found.any_member = may_be_unlisted ? MEMBER_VALUE : 0;
    return found;
}

/* Is the `(` that of an object's call, and not of a function's, a macro's or a type's? */
static bool follows_object(Viewpoint *view, Spot paren)
{
    const Token *last = paren.token - 1;
    if (last->type == TOKEN_GREATER)
        return false;
    if (last->type != TOKEN_NAME)
        return true;
    Matches found = meaning_of(view, (Spot){paren.scope, last});
    Kind kind = found.len && !found.any_member ? found.items[0].decl->kind : KIND_NONE;
    return kind == KIND_VARIABLE || kind == KIND_MEMBER || kind == KIND_LOCAL ||
           kind == KIND_ARGUMENT;
}

Matches operator_uses_find(Viewpoint *view, Spot spot)
{
    OperatorForm form = form_of(spot);
    if (form == FORM_NONE || (spot.token->type == TOKEN_OPEN_PAREN && !follows_object(view, spot)))
        return (Matches){.outside = true};
    Call call = {spot, .is_operator = true};
    read_operands(view, form, &call);
    return choose(view, &call, name_of(view, spot.token));
}

Type operator_uses_result(Viewpoint *view, Spot sign, CallValue *operands, const Bindings *bindings)
{
    if (!sign.scope->unit->is_cxx ||
        (sort_of(operands[0].type) != OPERAND_CLASS && sort_of(operands[1].type) != OPERAND_CLASS))
        return (Type){0};
    Call call = {sign, .bindings = bindings, .operands = operands, .operand_count = 2,
                 .is_operator = true};
    Matches found = choose(view, &call, name_of(view, sign.token));
    return found.len && !found.any_member ? call_result(view, found.items[0], &call) : (Type){0};
}
