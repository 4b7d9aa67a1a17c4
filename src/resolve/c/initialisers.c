/* Types that follow from an initialiser, and the types of what braces initialise. */
#include "resolve/c/expression.h"
#include "resolve/c/owners.h"
#include "resolve/macros/expansions.h"
#include "syntax/c_lexer/usage.h"

Decl *expression_field(const Decl *record, size_t index)
{
    for (size_t i = 0; i < record->children.len; i++) {
        Decl *field = record->children.items[i];
        /* A macro may stand for any number of fields. */
        if (field->flags & DECL_INVOCATION)
            return NULL;
        bool is_field = field->kind == KIND_MEMBER
                            ? !(field->flags & DECL_STATIC)
                            : kind_is_record(field->kind) && (field->flags & DECL_TRANSPARENT);
        if (is_field && index-- == 0)
            return field;
    }
    return NULL;
}

static Type field_at(Viewpoint *view, Type record, size_t index)
{
    Decl *field = expression_field(record.decl, index);
    return field ? type_of_decl(view, field, record.bindings) : (Type){0};
}

static Type of_binding(Viewpoint *view, const Decl *decl, Type whole)
{
    size_t index =
        token_item_index(token_enclosing(decl->name_token), decl->name_token, SPLIT_MACRO);
    Type part = whole.form == TYPE_RECORD ? field_at(view, whole, index) : (Type){0};
    return type_is_known(part) ? part : type_argument(view, whole, index);
}

/* What `auto` or a lambda returns. A null pointer says too little. */
static Type of_first_return(Viewpoint *view, Decl *function, const Bindings *bindings)
{
    Decl *block = unit_block(function, function->body);
    for (const Token *at = block->extent.first; at < block->extent.end; at++) {
        if (at->type != TOKEN_RETURN)
            continue;
        const Token *end = at + 1;
        while (end->type != TOKEN_SEMICOLON && !token_ends_group(end))
            end = token_next(end);
        Type type = expression_type(view, unit_descend(block, at).scope, (TokenRange){at + 1, end},
                                    bindings);
        if (!type_is_builtin(type, BUILTIN_NULL))
            return type;
    }
    return type_builtin(BUILTIN_VOID);
}

Type expression_deduce(Viewpoint *view, Decl *decl, const Bindings *bindings)
{
    if (decl->flags & DECL_CONSTRUCTOR) {
        Decl *record = owners_class(view, decl);
        return record ? (Type){TYPE_RECORD, .decl = record, .bindings = bindings} : (Type){0};
    }
    if (kind_is_function(decl->kind))
        return decl->body && decl->unit->is_cxx ? of_first_return(view, decl, bindings) : (Type){0};
    if (decl->kind == KIND_ARGUMENT)
        return (Type){.form = decl->type ? TYPE_DEPENDENT : TYPE_UNKNOWN};
    TokenRange value = decl->value;
    if (value.first < value.end && value.first->type == TOKEN_OPEN_BRACE)
        value = token_inside(value.first);
    Type type = expression_type(view, decl, value, bindings);
    if (decl->flags & DECL_RANGE_ELEMENT)
        type = value.first == decl->value.first ? expression_element(view, type) : type;
    return decl->flags & DECL_BINDING ? of_binding(view, decl, type) : type;
}

/* Where a macro makes the declaration, its variable is the one with this initialiser. */
static Type of_declared(Viewpoint *view, Decl *decl)
{
    if (!(decl->flags & DECL_INVOCATION))
        return type_of_decl(view, decl, NULL);
    Decls declared = {0};
    expansions_declarations(view, decl, &declared);
    vec_each (Decl *, each, &declared)
        if ((*each)->value.first && (*each)->value.first->text == decl->value.first->text)
            return type_of_decl(view, *each, NULL);
    return (Type){0};
}

/* Braces that stand without a designator in other braces. */
static Type of_item(Viewpoint *view, Spot brace, const Token *outer)
{
    Type whole = expression_initialised(view, (Spot){brace.scope, outer});
    if (whole.pointers)
        return expression_dereference(view, whole);
    if (whole.form != TYPE_RECORD)
        return expression_element(view, whole);
    return field_at(view, whole, token_item_index(outer, brace.token, SPLIT_MACRO));
}

static Type of_braces(Viewpoint *view, Spot brace)
{
    for (Decl *scope = brace.scope; scope; scope = scope->parent) {
        if (scope->value.first == brace.token && scope->kind != KIND_MACRO)
            return of_declared(view, scope);
        /* These braces were read apart from the text around them. */
        if (scope->anchor && scope->extent.first == brace.token && scope->anchor != brace.token)
            return expression_initialised(view, (Spot){scope->parent, scope->anchor});
        if (scope->anchor && token_range_holds(scope->extent, brace.token))
            break;
    }
    const Token *before = brace.token - 1;
    const Token *outer = token_enclosing(brace.token);
    if (before->type == TOKEN_ASSIGN)
        return expression_type(view, brace.scope,
                               (TokenRange){usage_chain_start(before - 1), before}, NULL);
    if (before->type == TOKEN_CLOSE_PAREN)
        return type_of_tokens(view, brace.scope, token_inside(token_partner(before)), NULL);
    if (before->type == TOKEN_NAME || before->type == TOKEN_GREATER)
        return type_of_name(view, brace.scope, usage_chain_start(before), NULL, NULL);
    if (before->type == TOKEN_RETURN) {
        Decl *function = owners_function(view, brace);
        return function && function->type ? type_of_decl(view, function, NULL) : (Type){0};
    }
    return outer && outer->type == TOKEN_OPEN_BRACE ? of_item(view, brace, outer) : (Type){0};
}

Type expression_initialised(Viewpoint *view, Spot brace)
{
    if (!limits_enter(view))
        return (Type){0};
    Type type = of_braces(view, brace);
    limits_leave(view);
    return type;
}

Type expression_designated(Viewpoint *view, Spot first)
{
    Spot brace = {first.scope, token_enclosing(first.token)};
    /* A macro may bring designators into the braces around its use. */
    for (Decl *scope = first.scope; scope && !brace.token; scope = scope->parent)
        if (scope->flags & DECL_EXPANSION)
            brace = (Spot){scope->parent, token_enclosing(scope->anchor)};
    return brace.token && brace.token->type == TOKEN_OPEN_BRACE
               ? expression_initialised(view, brace)
               : (Type){0};
}
