#include "resolve/c/type.h"

#include "resolve/c/entity.h"
#include "resolve/c/expression.h"
#include "resolve/c/lookup.h"
#include "resolve/c/members.h"
#include "resolve/c/owners.h"
#include "resolve/c/specialisations.h"
#include "resolve/c/standard_library.h"
#include "resolve/includes/fragments.h"
#include "resolve/macros/expansions.h"
#include "resolve/macros/in_force.h"
#include "resolve/macros/libraries.h"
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

Type type_of_match(Viewpoint *view, Match match, Spot name, const Bindings *bindings)
{
    /* A template that recurs would end on a value or an empty pack, which are not followed. */
    Decl *decl = members_complete(view, match.decl);
    if (decl->templates && bindings &&
        !limits_allow(view->resolver, LIMIT_TEMPLATE_DEPTH, (size_t)bindings->depth + 1))
        return (Type){0};
    const Bindings *bound = match.bindings;
    if (decl->templates)
        bound = type_bind(view, decl, name, bindings, bound);
    Type type = type_of_decl(view, decl, bound);
    if (kind_is_record(decl->kind) && bound != match.bindings)
        type = specialisations_choose(view, type);
    /* A template that is itself a template's argument. */
    if ((decl->flags & DECL_TEMPLATE_PARAMETER) && type.form == TYPE_RECORD && type.decl->templates)
        type.bindings = type_bind(view, type.decl, name, bindings, type.bindings);
    return type;
}

static Type of_matches(Viewpoint *view, Matches found, Spot name, const Bindings *bindings)
{
    Type first = {0};
    for (size_t i = 0; i < found.len && first.form != TYPE_BUILTIN && first.form != TYPE_NAMESPACE;
         i++) {
        Type type = type_of_match(view, found.items[i], name, bindings);
        /* A type of the tree has members to show, and an alias for a external one has none. */
        if (first.form == TYPE_UNKNOWN || (first.form == TYPE_EXTERNAL && type.form == TYPE_RECORD))
            first = type;
        else if (first.form == TYPE_RECORD && type.form == TYPE_RECORD && type.decl->body &&
                 !first.twin && !type_is_same(view, first, type))
            first.twin = type.decl;
    }
    return first;
}

static Type of_macro(Viewpoint *view, Spot name, const Bindings *bindings)
{
    Matches macros = in_force_invoked(view, name, false);
    const Decl *macro =
        macros.len ? macros.items[0].decl : libraries_macro(view, token_text(name.token));
    if (!macro || (macro->parameters && name.token[1].type != TOKEN_OPEN_PAREN))
        return (Type){0};
    Decl *block = expansions_substitute(view, name, macro);
    return type_of_tokens(view, block, block->extent, bindings);
}

static Type of_first_name(Viewpoint *view, Spot name, const Bindings *bindings)
{
    Str text = token_text(name.token);
    Type type = standard_library_builtin(text);
    if (type.form != TYPE_UNKNOWN)
        return type;
    type = of_macro(view, name, bindings);
    if (type.form != TYPE_UNKNOWN && (type.form != TYPE_EXTERNAL || type.is_standard))
        return type;
    Matches found = lookup_name(view, name, text, WANT_TYPE, bindings);
    return found.len ? of_matches(view, found, name, bindings)
                     : standard_library_named(view, name, bindings, found.outside);
}

static Type of_next_name(Viewpoint *view, Type outer, Spot name, const Bindings *bindings)
{
    if (!type_is_known(outer))
        return outer;
    Str text = token_text(name.token);
    if (outer.form == TYPE_EXTERNAL && outer.bindings)
        return standard_library_nested(view, outer, text);
    Matches found = lookup_qualified(view, name, outer, text, WANT_TYPE);
    if (standard_library_is_standard(outer)) {
        Type type = standard_library_named(view, name, bindings, true);
        if (type.form == TYPE_EXTERNAL && found.len && !type.decl)
            type.decl = of_matches(view, found, name, bindings).decl;
        return type;
    }
    if (found.len)
        return of_matches(view, found, name, bindings);
    if (outer.form == TYPE_RECORD)
        return standard_library_nested(view, standard_library_base(view, outer), text);
    Type replaced = of_macro(view, name, bindings);
    if (replaced.form != TYPE_UNKNOWN)
        return replaced;
    return standard_library_named(view, name, bindings, false);
}

static Type of_typeof(Viewpoint *view, Decl *scope, const Token *paren, const Bindings *bindings)
{
    TokenRange inside = token_inside(paren);
    bool has_keyword = token_is_word(inside.first) && inside.first->type != TOKEN_NAME;
    bool spells_type = has_keyword || token_is_pointer_mark(inside.end - 1);
    Type type = spells_type ? type_of_tokens(view, scope, inside, bindings) : (Type){0};
    return type.form == TYPE_UNKNOWN ? expression_type(view, scope, inside, bindings) : type;
}

Type type_of_name(Viewpoint *view, Decl *scope, const Token *first, const Token *end,
                  const Bindings *bindings)
{
    if (!limits_enter(view))
        return (Type){0};
    const Token *at = first + (first->type == TOKEN_TYPENAME);
    Type type = {.form = at->type == TOKEN_SCOPE ? TYPE_NAMESPACE : TYPE_UNKNOWN};
    if (at->type == TOKEN_TYPEOF && at[1].type == TOKEN_OPEN_PAREN) {
        type = of_typeof(view, scope, at + 1, bindings);
        at = token_next(at + 1);
    } else if (at->type == TOKEN_NAME) {
        type = of_first_name(view, (Spot){scope, at}, bindings);
        at = type_name_end(at);
    }
    while (at->type == TOKEN_SCOPE && (!end || at < end)) {
        at += 1 + (at[1].type == TOKEN_TEMPLATE);
        if (at->type != TOKEN_NAME)
            break;
        type = of_next_name(view, type, (Spot){scope, at}, bindings);
        at = type_name_end(at);
    }
    limits_leave(view);
    return type;
}

static Type of_tag(Viewpoint *view, Decl *scope, const Token *key, const Bindings *bindings)
{
    const Token *name = key + 1 + token_is_record_key(key + 1);
    while (name->type == TOKEN_ATTRIBUTE && name[1].type == TOKEN_OPEN_PAREN)
        name = token_next(name + 1);
    if (name->type == TOKEN_SCOPE || (name->type == TOKEN_NAME && name[1].type == TOKEN_SCOPE))
        return type_of_name(view, scope, name, NULL, bindings);
    if (name->type != TOKEN_NAME)
        return (Type){0};
    Spot spot = {scope, name};
    /* A macro may rename the tag. */
    Matches macros = in_force_invoked(view, spot, false);
    Decl *block = macros.len ? expansions_substitute(view, spot, macros.items[0].decl) : NULL;
    if (block && block->extent.first + 1 == block->extent.end &&
        block->extent.first->type == TOKEN_NAME)
        spot = (Spot){block, block->extent.first};
    Matches found = lookup_name(view, spot, token_text(spot.token), WANT_TAG, bindings);
    return found.len ? of_matches(view, found, spot, bindings)
                     : standard_library_named(view, spot, bindings, false);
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
    bool is_copied = decl->pointers || !decl->type || decl->type->type == TOKEN_AUTO;
    type.is_reference =
        (decl->flags & (DECL_REFERENCE | DECL_RVALUE)) || (type.is_reference && !is_copied);
    if (decl->type && decl->type->type == TOKEN_AUTO && !(decl->flags & DECL_CALLABLE))
        return with_auto_declarator(type, decl);
    type.is_const |= (decl->flags & DECL_CONST) && !type.pointers;
    type.pointers += type.is_callable ? 0 : decl->pointers;
    type.is_array = (decl->flags & DECL_ARRAY) || (type.is_array && !decl->pointers);
    type.is_callable |= (decl->flags & DECL_CALLABLE) != 0;
    return type;
}

/* `scope` is where the names are looked up. */
static Type of_specifiers(Viewpoint *view, Decl *decl, Decl *scope, const Bindings *bindings)
{
    if (decl->record)
        return (Type){TYPE_RECORD, .decl = decl->record, .bindings = bindings};
    if (!decl->type || decl->type->type == TOKEN_AUTO)
        return decl == scope ? expression_deduce(view, decl, bindings) : (Type){0};
    if (decl->type->type == TOKEN_BUILTIN)
        return of_keywords(decl->type);
    if (token_is_record_key(decl->type))
        return of_tag(view, scope, decl->type, bindings);
    return type_of_name(view, scope, decl->type, NULL, bindings);
}

Type type_of_tokens(Viewpoint *view, Decl *scope, TokenRange tokens, const Bindings *bindings)
{
    Decl spelled;
    if (tokens.first >= tokens.end || !limits_enter(view))
        return (Type){0};
    Type type = {0};
    if (parse_type(scope, tokens, &spelled))
        type = with_declarator(of_specifiers(view, &spelled, scope, bindings), &spelled);
    else if (tokens.first->type == TOKEN_NAME && tokens.first[1].type == TOKEN_OPEN_PAREN)
        type = of_macro(view, (Spot){scope, tokens.first}, bindings);
    limits_leave(view);
    return type;
}

static Type work_out(Viewpoint *view, Decl *decl, const Bindings *bindings)
{
    if (decl->kind == KIND_NAMESPACE)
        return decl->type ? type_of_name(view, decl, decl->type, NULL, NULL)
                          : (Type){TYPE_NAMESPACE, .name = owners_namespace_inside(view, decl)};
    if (decl->kind == KIND_TYPEDEF && (decl->flags & DECL_TEMPLATE_PARAMETER))
        return type_bound(view, type_bindings_of(bindings, decl->parent->parent),
                          type_parameter_index(decl));
    if (decl->kind == KIND_ENUMERATOR) {
        Decl *list = decl->parent;
        while (list && list->kind == KIND_NONE)
            list = fragments_step_out(view, list).scope;
        return list && list->kind == KIND_ENUM ? members_self(list) : type_builtin(BUILTIN_INT);
    }
    if (decl->kind == KIND_MACRO || (decl->parent && decl->parent->kind == KIND_MACRO))
        return (Type){0};
    return with_declarator(of_specifiers(view, decl, decl, bindings), decl);
}

Type type_of_decl(Viewpoint *view, Decl *decl, const Bindings *bindings)
{
    if (kind_is_tag(decl->kind))
        return (Type){TYPE_RECORD, .decl = members_complete(view, decl), .bindings = bindings};
    MEMO(Type, types, MEMO_UNTIL_TRIM);
    uint64_t key = memo_key(decl, bindings, (uintptr_t)view->file);
    Type *type = memo_find(view, types, key);
    if (type || !limits_enter(view))
        return type ? *type : (Type){0};
    type = memo_begin(view, types, key);
    *type = work_out(view, decl, bindings);
    limits_leave(view);
    memo_end(view, type);
    return *type;
}

bool type_is_same(Viewpoint *view, Type one, Type other)
{
    if (one.form != other.form || one.pointers != other.pointers || !type_is_known(one))
        return false;
    if (one.form == TYPE_BUILTIN)
        return one.builtin == other.builtin;
    if (one.form != TYPE_RECORD)
        return str_equal(one.name, other.name);
    return one.decl == other.decl || (one.decl->hash == other.decl->hash &&
                                      entity_key(view, one.decl) == entity_key(view, other.decl));
}

bool type_mentions(TokenRange tokens, Str name)
{
    for (const Token *at = tokens.first; at < tokens.end; at++)
        if (at->type == TOKEN_NAME && str_equal(token_text(at), name))
            return true;
    return false;
}

const Token *type_last_name(const Token *at)
{
    for (at += at->type == TOKEN_SCOPE;;) {
        const Token *after = type_name_end(at);
        if (after->type != TOKEN_SCOPE)
            return at;
        after += 1 + (after[1].type == TOKEN_TEMPLATE);
        if (after->type != TOKEN_NAME)
            return at;
        at = after;
    }
}
