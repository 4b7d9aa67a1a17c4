#include "resolve/c/constructions.h"

#include "resolve/c/conversions.h"
#include "resolve/c/meaning.h"
#include "resolve/c/overloads.h"
#include "resolve/c/standard_library.h"
#include "syntax/c_lexer/usage.h"

/* What a construction passes: the items in `bracket`, or one `value`, or nothing. */
typedef struct {
    bool is_found;
    const Token *bracket;
    TokenRange value;
} Construction;

/* The first token of `a::b<T>::name`. */
static const Token *name_start(const Token *name)
{
    return name[-1].type == TOKEN_SCOPE ? usage_chain_start(name) : name;
}

static Construction of_declaration(const Decl *decl)
{
    bool holds_object = decl->kind == KIND_LOCAL || decl->kind == KIND_VARIABLE ||
                        (decl->kind == KIND_MEMBER && decl->value.first);
    if (!holds_object || decl->pointers ||
        (decl->flags &
         (DECL_REFERENCE | DECL_RVALUE | DECL_CALLABLE | DECL_ONLY_DECLARES | DECL_RANGE_ELEMENT)))
        return (Construction){0};
    const Token *first = decl->value.first;
    bool is_list = first && token_opens(first) &&
                   (first->type == TOKEN_OPEN_BRACE || first[-1].type != TOKEN_ASSIGN);
    return (Construction){true, is_list ? first : NULL, is_list ? (TokenRange){0} : decl->value};
}

static Construction construction_at(Spot spot)
{
    const Token *name = spot.token;
    if (!spot.scope->unit->is_cxx || name->type != TOKEN_NAME)
        return (Construction){0};
    const Token *after = type_name_end(name);
    const Token *first = name_start(name);
    const Decl *scope = spot.scope;
    if (after->type == TOKEN_SCOPE)
        return (Construction){0};
    if (scope->type == first || (scope->type == first - 1 && scope->type->type == TOKEN_TYPENAME))
        return of_declaration(scope);
    const Token *less = first - 1 - (first[-1].type == TOKEN_CONST);
    if (less->type == TOKEN_LESS && after->type == TOKEN_GREATER &&
        after[1].type == TOKEN_OPEN_PAREN && standard_library_constructs(token_text(less - 1)))
        return (Construction){true, .bracket = after + 1};
    bool is_value = scope->kind == KIND_NONE ||
                    (!kind_is_type(scope->kind) && token_range_holds(scope->value, name));
    if (is_value && (after->type == TOKEN_OPEN_PAREN || after->type == TOKEN_OPEN_BRACE) &&
        first[-1].type != TOKEN_TILDE && !token_is_record_key(first - 1))
        return (Construction){true, .bracket = after};
    const Token *before = first[-1].type == TOKEN_CLOSE_PAREN ? token_partner(first - 1) : first;
    return (Construction){.is_found = before[-1].type == TOKEN_NEW && after->type != TOKEN_STAR};
}

bool constructions_may_stand_at(Spot spot)
{
    return construction_at(spot).is_found;
}

/* Its own, and those that `using Base::Base;` brings. */
static void add_constructors(Viewpoint *view, Type type, Matches *out)
{
    if (type.form != TYPE_RECORD || !type.decl->name.len || !limits_enter(view))
        return;
    for (Namesakes each = decl_children_named(type.decl, type.decl->name); namesakes_next(&each);)
        if (each.decl->flags & DECL_CONSTRUCTOR)
            scratch_push(view, out, (Match){each.decl, type.bindings, 0});
    for (size_t i = 0; type.decl->value.first && i < type.decl->children.len; i++) {
        Decl *child = type.decl->children.items[i];
        const Token *name = child->name_token;
        if (child->kind != KIND_USING || !name || name[-1].type != TOKEN_SCOPE)
            continue;
        Type base = type_of_name(view, child, child->type, name - 1, type.bindings);
        if (base.form == TYPE_RECORD && base.decl != type.decl &&
            (str_equal(base.decl->name, child->name) ||
             str_equal(token_text(name - 2), child->name)))
            add_constructors(view, base, out);
    }
    limits_leave(view);
}

/* Braces go to a constructor from `initializer_list`, if there is one. */
static Matches for_list(Viewpoint *view, Matches all)
{
    Matches found = {0};
    vec_each (Match, match, &all) {
        DeclList parameters = unit_parameters(match->decl);
        if (parameters.len && type_mentions(parameters.items[0]->extent, STR("initializer_list")))
            scratch_push(view, &found, *match);
    }
    return found;
}

/* `Lamp a = b;` and `Lamp a(b);` run a constructor that the compiler writes, unless the class does.
 */
static Matches of_copy(Viewpoint *view, Matches all, Type type, const Call *call)
{
    Matches copying = {0};
    vec_each (Match, match, &all) {
        DeclList parameters = unit_parameters(match->decl);
        Type taken = parameters.len && !match->decl->templates
                         ? type_of_decl(view, parameters.items[0], NULL)
                         : (Type){0};
        if (taken.form == TYPE_RECORD && !taken.pointers && taken.decl == type.decl)
            scratch_push(view, &copying, *match);
    }
    return overloads_choose(view, overloads_viable(view, copying, call, FIT_NONE), call);
}

static bool is_copy(Viewpoint *view, Type value, Type type)
{
    if (value.pointers || !type_is_same(view, value, type))
        return false;
    Type mine = type_argument(view, value, 0);
    Type theirs = type_argument(view, type, 0);
    return !type_is_known(mine) || !type_is_known(theirs) || type_is_same(view, mine, theirs);
}

static Matches choose(Viewpoint *view, Spot spot, Type type, Construction construction)
{
    Matches all = {0};
    if (!type.pointers)
        add_constructors(view, type, &all);
    if (all.len == 0)
        return all;
    CallValue value = {.tokens = construction.value};
    Call call = {spot, construction.bracket, .operands = value.tokens.first ? &value : NULL,
                 .operand_count = 1};
    CallValues values = call_values(view, &call);
    Type first = values.count == 1 ? call_value_type(&values, 0) : (Type){0};
    if (is_copy(view, first, type))
        return first.is_temporary && call.operands ? (Matches){0} : of_copy(view, all, type, &call);
    Matches lists = values.count && call.values && call.values->type == TOKEN_OPEN_BRACE
                        ? for_list(view, all)
                        : (Matches){0};
    if (lists.len)
        return lists;
    Matches viable = overloads_viable(view, all, &call, FIT_NONE);
    bool must_be_written = values.count > 0 && !call.operands;
    Matches found = overloads_choose(view, viable.len || !must_be_written ? viable : all, &call);
    /* A value of unknown type may be one to copy. */
    found.doubtful =
        viable.len == 0 || (values.count == 1 && !type_is_known(first) && call.operands);
    return matches_copy(view, found, BECAUSE(ARGUMENT_COUNT));
}

Matches constructions_at_name(Viewpoint *view, Spot spot, Match named)
{
    Construction construction = construction_at(spot);
    if (!construction.is_found || !kind_is_type(named.decl->kind))
        return (Matches){0};
    return choose(view, spot, type_of_match(view, named, spot, NULL), construction);
}

bool constructions_is_bracket(Spot spot)
{
    return token_opens(spot.token) && spot.token[-1].type == TOKEN_NAME &&
           meaning_is_initialised((Spot){spot.scope, spot.token - 1});
}

Matches constructions_at_bracket(Viewpoint *view, Spot spot)
{
    Spot name = {spot.scope, spot.token - 1};
    Matches members = meaning_of(view, name);
    Decl *member = members.len ? members.items[0].decl : NULL;
    if (!member || member->kind != KIND_MEMBER || (member->flags & (DECL_REFERENCE | DECL_RVALUE)))
        return (Matches){0};
    return choose(view, name, type_of_decl(view, member, members.items[0].bindings),
                  (Construction){true, .bracket = spot.token});
}
