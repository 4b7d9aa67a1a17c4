#include "resolve/type.h"

#include "resolve/entity.h"
#include "resolve/expression.h"
#include "resolve/foreign.h"
#include "resolve/lookup.h"
#include "resolve/macros.h"
#include "resolve/members.h"
#include "resolve/scopes.h"
#include "resolve/specialisations.h"
#include "syntax/c_parser/parse.h"

static Type of_keywords(const Token *at)
{
    Builtin builtin = BUILTIN_INT;
    bool is_unsigned = false;
    bool is_signed = false;
    for (; at->type == TOKEN_BUILTIN || at->type == TOKEN_CONST; at++) {
        is_unsigned |= token_spells(at, "unsigned");
        is_signed |= token_spells(at, "signed");
        builtin = token_spells(at, "void")     ? BUILTIN_VOID
                  : token_spells(at, "_Bool")  ? BUILTIN_BOOL
                  : token_spells(at, "char")   ? BUILTIN_CHAR
                  : token_spells(at, "short")  ? BUILTIN_SHORT
                  : token_spells(at, "long")   ? BUILTIN_LONG
                  : token_spells(at, "float")  ? BUILTIN_FLOAT
                  : token_spells(at, "double") ? BUILTIN_DOUBLE
                                               : builtin;
    }
    if (builtin == BUILTIN_CHAR && (is_unsigned || is_signed))
        builtin = BUILTIN_BYTE;
    if (is_unsigned && (builtin == BUILTIN_INT || builtin == BUILTIN_LONG))
        builtin = builtin == BUILTIN_INT ? BUILTIN_UNSIGNED : BUILTIN_UNSIGNED_LONG;
    return type_builtin(builtin);
}

Type type_of_match(Resolver *resolver, Match match, Spot name, const Bindings *bindings)
{
    /* A template that recurs would end on a value or an empty pack, which are not followed. */
    enum { MOST_TEMPLATE_DEPTH = 14 };
    Decl *decl = members_complete(resolver, match.decl);
    if (decl->templates && bindings && bindings->depth >= MOST_TEMPLATE_DEPTH)
        return (Type){0};
    const Bindings *bound = match.bindings;
    if (decl->templates)
        bound = type_bind(resolver, decl, name, bindings, bound);
    Type type = type_of_decl(resolver, decl, bound);
    if (kind_is_record(decl->kind) && bound != match.bindings)
        type = specialisations_choose(resolver, type);
    /* A template that is itself a template's argument. */
    if ((decl->flags & DECL_TEMPLATE_PARAMETER) && type.form == TYPE_RECORD && type.decl->templates)
        type.bindings = type_bind(resolver, type.decl, name, bindings, type.bindings);
    return type;
}

static Type of_matches(Resolver *resolver, Matches found, Spot name, const Bindings *bindings)
{
    Type first = {0};
    for (size_t i = 0; i < found.len && i < MOST_TWINS_TRIED && first.form != TYPE_BUILTIN &&
                       first.form != TYPE_NAMESPACE;
         i++) {
        Type type = type_of_match(resolver, found.items[i], name, bindings);
        /* A type of the tree has members to show, and an alias for a foreign one has none. */
        if (first.form == TYPE_UNKNOWN || (first.form == TYPE_FOREIGN && type.form == TYPE_RECORD))
            first = type;
        else if (first.form == TYPE_RECORD && type.form == TYPE_RECORD && type.decl->body &&
                 !first.twin && !type_is_same(resolver, first, type))
            first.twin = type.decl;
    }
    return first;
}

static Type of_macro(Resolver *resolver, Spot name, const Bindings *bindings)
{
    Matches macros = macros_invoked(resolver, name, false);
    if (macros.len == 0)
        return (Type){0};
    Decl *block = macros_substitute(resolver, name, macros.items[0].decl);
    return type_of_tokens(resolver, block, block->extent, bindings);
}

static Type of_first_name(Resolver *resolver, Spot name, const Bindings *bindings)
{
    Str text = token_text(name.token);
    Type type = foreign_builtin(text);
    if (type.form != TYPE_UNKNOWN)
        return type;
    type = of_macro(resolver, name, bindings);
    if (type.form != TYPE_UNKNOWN && (type.form != TYPE_FOREIGN || type.is_standard))
        return type;
    Matches found = lookup_name(resolver, name, text, WANT_TYPE, bindings);
    return found.len ? of_matches(resolver, found, name, bindings)
                     : foreign_named(resolver, name, bindings, found.outside);
}

static Type of_next_name(Resolver *resolver, Type outer, Spot name, const Bindings *bindings)
{
    if (!type_is_known(outer))
        return outer;
    Str text = token_text(name.token);
    if (outer.form == TYPE_FOREIGN && outer.bindings)
        return foreign_nested(resolver, outer, text);
    Matches found = lookup_qualified(resolver, name, outer, text, WANT_TYPE);
    if (foreign_is_standard(outer)) {
        Type type = foreign_named(resolver, name, bindings, true);
        if (type.form == TYPE_FOREIGN && found.len && !type.decl)
            type.decl = of_matches(resolver, found, name, bindings).decl;
        return type;
    }
    if (found.len)
        return of_matches(resolver, found, name, bindings);
    if (outer.form == TYPE_RECORD)
        return foreign_nested(resolver, foreign_base(resolver, outer), text);
    Type replaced = of_macro(resolver, name, bindings);
    if (replaced.form != TYPE_UNKNOWN)
        return replaced;
    return foreign_named(resolver, name, bindings, false);
}

static Type of_typeof(Resolver *resolver, Decl *scope, const Token *paren, const Bindings *bindings)
{
    TokenRange inside = token_inside(paren);
    bool has_keyword = token_is_word(inside.first) && inside.first->type != TOKEN_NAME;
    bool spells_type = has_keyword || token_is_pointer_mark(inside.end - 1);
    Type type = spells_type ? type_of_tokens(resolver, scope, inside, bindings) : (Type){0};
    return type.form == TYPE_UNKNOWN ? expression_type(resolver, scope, inside, bindings) : type;
}

Type type_of_name(Resolver *resolver, Decl *scope, const Token *first, const Token *end,
                  const Bindings *bindings)
{
    if (!resolver_enter(resolver))
        return (Type){0};
    const Token *at = first + (first->type == TOKEN_TYPENAME);
    Type type = {.form = at->type == TOKEN_SCOPE ? TYPE_NAMESPACE : TYPE_UNKNOWN};
    if (at->type == TOKEN_TYPEOF && at[1].type == TOKEN_OPEN_PAREN) {
        type = of_typeof(resolver, scope, at + 1, bindings);
        at = token_next(at + 1);
    } else if (at->type == TOKEN_NAME) {
        type = of_first_name(resolver, (Spot){scope, at}, bindings);
        at = type_name_end(at);
    }
    while (at->type == TOKEN_SCOPE && (!end || at < end)) {
        at += 1 + (at[1].type == TOKEN_TEMPLATE);
        if (at->type != TOKEN_NAME)
            break;
        type = of_next_name(resolver, type, (Spot){scope, at}, bindings);
        at = type_name_end(at);
    }
    resolver_leave(resolver);
    return type;
}

static Type of_tag(Resolver *resolver, Decl *scope, const Token *key, const Bindings *bindings)
{
    const Token *name = key + 1 + token_is_record_key(key + 1);
    while (name->type == TOKEN_ATTRIBUTE && name[1].type == TOKEN_OPEN_PAREN)
        name = token_next(name + 1);
    if (name->type == TOKEN_SCOPE || (name->type == TOKEN_NAME && name[1].type == TOKEN_SCOPE))
        return type_of_name(resolver, scope, name, NULL, bindings);
    if (name->type != TOKEN_NAME)
        return (Type){0};
    Spot spot = {scope, name};
    /* A macro may rename the tag. */
    Matches macros = macros_invoked(resolver, spot, false);
    Decl *block = macros.len ? macros_substitute(resolver, spot, macros.items[0].decl) : NULL;
    if (block && block->extent.first + 1 == block->extent.end &&
        block->extent.first->type == TOKEN_NAME)
        spot = (Spot){block, block->extent.first};
    Matches found = lookup_name(resolver, spot, token_text(spot.token), WANT_TAG, bindings);
    return found.len ? of_matches(resolver, found, spot, bindings)
                     : foreign_named(resolver, spot, bindings, false);
}

/* `auto` takes its pointers from the value, and a copy sheds the value's `const`. */
static Type with_auto_declarator(Type type, const Decl *decl)
{
    bool is_copy = !(decl->flags & (DECL_REFERENCE | DECL_RVALUE)) && !type.pointers;
    type.is_const = (type.is_const && !is_copy) ||
                    ((decl->flags & DECL_CONST) && (decl->pointers || !type.pointers));
    type.pointers = type.pointers > decl->pointers ? type.pointers : decl->pointers;
    return type;
}

static Type with_declarator(Type type, const Decl *decl)
{
    type.is_temporary = false;
    if (decl->type && decl->type->type == TOKEN_AUTO && !(decl->flags & DECL_CALLABLE))
        return with_auto_declarator(type, decl);
    type.is_const |= (decl->flags & DECL_CONST) && !type.pointers;
    type.pointers += type.is_callable ? 0 : decl->pointers;
    type.is_array = (decl->flags & DECL_ARRAY) || (type.is_array && !decl->pointers);
    type.is_callable |= (decl->flags & DECL_CALLABLE) != 0;
    return type;
}

/* `scope` is where the names are looked up. */
static Type of_specifiers(Resolver *resolver, Decl *decl, Decl *scope, const Bindings *bindings)
{
    if (decl->record)
        return (Type){TYPE_RECORD, .decl = decl->record, .bindings = bindings};
    if (!decl->type || decl->type->type == TOKEN_AUTO)
        return decl == scope ? expression_deduce(resolver, decl, bindings) : (Type){0};
    if (decl->type->type == TOKEN_BUILTIN)
        return of_keywords(decl->type);
    if (token_is_record_key(decl->type))
        return of_tag(resolver, scope, decl->type, bindings);
    return type_of_name(resolver, scope, decl->type, NULL, bindings);
}

Type type_of_tokens(Resolver *resolver, Decl *scope, TokenRange tokens, const Bindings *bindings)
{
    Decl spelled;
    if (tokens.first >= tokens.end || !resolver_enter(resolver))
        return (Type){0};
    Type type = {0};
    if (parse_type(scope, tokens, &spelled))
        type = with_declarator(of_specifiers(resolver, &spelled, scope, bindings), &spelled);
    else if (tokens.first->type == TOKEN_NAME && tokens.first[1].type == TOKEN_OPEN_PAREN)
        type = of_macro(resolver, (Spot){scope, tokens.first}, bindings);
    resolver_leave(resolver);
    return type;
}

static Type work_out(Resolver *resolver, Decl *decl, const Bindings *bindings)
{
    if (decl->kind == KIND_NAMESPACE)
        return decl->type ? type_of_name(resolver, decl, decl->type, NULL, NULL)
                          : (Type){TYPE_NAMESPACE, .name = scopes_namespace_inside(resolver, decl)};
    if (decl->kind == KIND_TYPEDEF && (decl->flags & DECL_TEMPLATE_PARAMETER))
        return type_bound(resolver, type_bindings_of(bindings, decl->parent->parent),
                          type_parameter_index(decl));
    if (decl->kind == KIND_ENUMERATOR) {
        Decl *list = decl->parent;
        while (list && list->kind == KIND_NONE)
            list = scopes_outside(resolver, list).scope;
        return list && list->kind == KIND_ENUM ? members_self(list) : type_builtin(BUILTIN_INT);
    }
    if (decl->kind == KIND_MACRO || (decl->parent && decl->parent->kind == KIND_MACRO))
        return (Type){0};
    return with_declarator(of_specifiers(resolver, decl, decl, bindings), decl);
}

Type type_of_decl(Resolver *resolver, Decl *decl, const Bindings *bindings)
{
    if (kind_is_tag(decl->kind))
        return (Type){TYPE_RECORD, .decl = members_complete(resolver, decl), .bindings = bindings};
    uint64_t key =
        resolver_key(NOTE_TYPE, map_key((uintptr_t)decl, (uintptr_t)bindings), resolver->viewer);
    Type *type = map_get(&resolver->memo, key);
    if (type || !resolver_enter(resolver))
        return type ? *type : (Type){0};
    type = arena_new(&resolver->scratch, Type, 1);
    map_put(&resolver->memo, key, type);
    *type = work_out(resolver, decl, bindings);
    resolver_leave(resolver);
    resolver_remember(resolver, key, type);
    return *type;
}

bool type_is_same(Resolver *resolver, Type one, Type other)
{
    if (one.form != other.form || one.pointers != other.pointers || !type_is_known(one))
        return false;
    if (one.form == TYPE_BUILTIN)
        return one.builtin == other.builtin;
    if (one.form != TYPE_RECORD)
        return str_equal(one.name, other.name);
    return one.decl == other.decl ||
           (one.decl->hash == other.decl->hash &&
            entity_key(resolver, one.decl) == entity_key(resolver, other.decl));
}

bool type_mentions(TokenRange tokens, Str name)
{
    for (const Token *at = tokens.first; at < tokens.end; at++)
        if (at->type == TOKEN_NAME && str_equal(token_text(at), name))
            return true;
    return false;
}
