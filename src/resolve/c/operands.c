#include "resolve/c/operands.h"

#include "resolve/c/aliases.h"
#include "resolve/c/argument_lookup.h"
#include "resolve/c/lookup.h"
#include "resolve/c/members.h"
#include "resolve/c/overloads.h"
#include "resolve/c/standard_library.h"
#include "resolve/macros/expansions.h"
#include "resolve/macros/in_force.h"
#include "syntax/c_lexer/usage.h"
#include "syntax/c_parser/macro.h"

#include <ctype.h>

static Type of_number(Str text)
{
    bool is_hex = text.len > 1 && tolower((unsigned char)text.ptr[1]) == 'x';
    bool is_unsigned = false;
    bool is_long = false;
    for (size_t i = 0; i < text.len; i++) {
        int letter = tolower((unsigned char)text.ptr[i]);
        if (letter == '.' || (!is_hex && letter == 'e'))
            return type_builtin(tolower((unsigned char)text.ptr[text.len - 1]) == 'f'
                                    ? BUILTIN_FLOAT
                                    : BUILTIN_DOUBLE);
        is_unsigned |= letter == 'u';
        is_long |= letter == 'l';
    }
    Type type = type_builtin(is_long ? BUILTIN_LONG + is_unsigned : BUILTIN_INT + is_unsigned);
    type.name = text;
    return type;
}

static Builtin character_of(const Token *literal)
{
    char prefix = literal->text[0];
    return prefix == 'L'                              ? BUILTIN_WIDE_CHAR
           : prefix == 'U'                            ? BUILTIN_CHAR32
           : prefix == 'u' && literal->text[1] != '8' ? BUILTIN_CHAR16
                                                      : BUILTIN_CHAR;
}

/* `({ ...; value; })` */
static Type of_last_statement(const ExpressionReader *reader, const Token *brace)
{
    TokenRange inside = token_inside(brace);
    const Token *first = inside.first;
    TokenRange last = {0};
    for (const Token *at = first; at < inside.end; at = token_next(at)) {
        if (at->type == TOKEN_SEMICOLON && at > first)
            last = (TokenRange){first, at};
        if (at->type == TOKEN_SEMICOLON || at->type == TOKEN_OPEN_BRACE)
            first = token_next(at);
    }
    if (!last.first)
        return (Type){0};
    Decl *scope = unit_descend(reader->scope, last.first).scope;
    return expression_type(reader->view, scope, last, reader->bindings);
}

/* A member that a const object does not make const. */
static bool is_never_const(const Decl *member)
{
    for (const Token *at = member->extent.first; at < member->name_token; at++)
        if (token_spells(at, "mutable"))
            return true;
    return member->flags & (DECL_STATIC | DECL_REFERENCE);
}

/* Reads the name at `name`, and the call after it, as the chosen one of `found`. */
static Type read_use(ExpressionReader *reader, Matches found, const Token *name, Type receiver)
{
    Viewpoint *view = reader->view;
    Spot spot = {reader->scope, name};
    Decl *decl = found.items[0].decl;
    const Token *after =
        decl->templates ? token_skip_angles(name + 1) : token_skip_call_angles(name + 1);
    reader->at = after && after <= reader->end ? after : name + 1;
    bool has_values = reader->at < reader->end && token_opens(reader->at) &&
                      reader->at->type != TOKEN_OPEN_SQUARE;
    bool calls_namesake =
        has_values && found.len > 1 && kind_is_function(found.items[1].decl->kind);
    if (kind_is_type(decl->kind) && !calls_namesake) {
        Type type = type_of_match(view, found.items[0], spot, reader->bindings);
        type.is_temporary = has_values;
        reader->at = has_values ? token_next(reader->at) : reader->at;
        return type;
    }
    if (kind_is_function(decl->kind) && has_values) {
        Call call = {spot, reader->at, reader->bindings, .receiver = receiver};
        reader->at = token_next(reader->at);
        return call_result(view, overloads_choose(view, found, &call).items[0], &call);
    }
    Type type = {0};
    for (size_t i = 0; i < found.len && !type_is_known(type); i++)
        type = type_of_decl(view, found.items[i].decl, found.items[i].bindings);
    type.is_callable |= kind_is_function(decl->kind);
    type.is_const |= receiver.is_const && decl->kind == KIND_MEMBER && !is_never_const(decl) &&
                     (!type.pointers || type.is_array);
    return type;
}

/* After `#define old new`, `old(x)` uses the macro `new`, if there is one. */
static const Decl *through_alias(Viewpoint *view, const Decl *macro, Spot name)
{
    if (macro->parameters || macro->value.first + 1 != macro->value.end ||
        name.token[1].type != TOKEN_OPEN_PAREN)
        return macro;
    Matches found =
        in_force_find(view, token_text(macro->value.first), in_force_place(name), false);
    return found.len && found.items[0].decl->parameters ? found.items[0].decl : macro;
}

/* Unknown, with nothing read, if no twin gives a type. A twin that gives only a number is often a
 * stub. */
static Type read_macro(ExpressionReader *reader, Matches macros)
{
    Spot name = {reader->scope, reader->at};
    for (size_t i = 0; i < macros.len; i++) {
        const Decl *macro = through_alias(reader->view, macros.items[i].decl, name);
        Decl *block = expansions_substitute(reader->view, name, macro);
        Type type = expression_type(reader->view, block, block->extent, reader->bindings);
        bool is_vague = type.form == TYPE_BUILTIN && i + 1 < macros.len && macro->parameters;
        if (type.form != TYPE_UNKNOWN && !is_vague) {
            reader->at = macro->parameters ? token_next(name.token + 1) : name.token + 1;
            return type;
        }
    }
    return (Type){0};
}

/* A name that the tree lacks: a standard function, or a type that constructs a value. */
static Type read_external(ExpressionReader *reader, const Token *first, const Token *name)
{
    const Token *paren = usage_call(name);
    const Token *after = token_skip_call_angles(name + 1);
    reader->at = paren ? token_next(paren) : after ? after : name + 1;
    Spot spot = {reader->scope, name};
    Type type =
        paren ? standard_library_call(reader->view, spot, paren, reader->bindings) : (Type){0};
    if (type.form != TYPE_UNKNOWN)
        return type;
    if (reader->at->type == TOKEN_OPEN_BRACE && reader->at < reader->end)
        reader->at = token_next(reader->at);
    bool constructs = standard_library_builtin(token_text(name)).form == TYPE_BUILTIN ||
                      (first < name && (after || str_ends_with(token_text(name), STR("string"))));
    return constructs ? type_of_name(reader->view, reader->scope, first, name + 1, reader->bindings)
                      : type;
}

/* Unknown for any word but these, which the lexer takes for names. */
static Type of_fixed_word(const ExpressionReader *reader, const Token *name)
{
    if (token_spells(name, "true") || token_spells(name, "false"))
        return type_builtin(BUILTIN_BOOL);
    if (token_spells(name, "nullptr") || token_spells(name, "NULL"))
        return type_builtin(BUILTIN_NULL);
    bool is_objc = reader->scope->unit->is_objc;
    bool is_base = is_objc && token_spells(name, "super");
    if (!token_spells(name, "this") && !is_base && !(is_objc && token_spells(name, "self")))
        return (Type){0};
    Type type = lookup_this(reader->view, (Spot){reader->scope, name});
    Types bases = is_base ? members_bases(reader->view, type) : (Types){0};
    type = bases.len ? bases.items[0] : type;
    type.bindings = reader->bindings;
    type.pointers = 1;
    type.is_temporary = true;
    return type;
}

/* Reads from `first` through `name`, for which a lookup has given `found`. */
static Type read_found(ExpressionReader *reader, Matches found, const Token *first,
                       const Token *name)
{
    if (found.len == 0)
        return read_external(reader, first, name);
    Kind kind = found.items[0].decl->kind;
    Type receiver = kind == KIND_MEMBER || kind == KIND_METHOD
                        ? lookup_this(reader->view, (Spot){reader->scope, name})
                        : (Type){0};
    return read_use(reader, found, name, receiver);
}

static Type read_unqualified_name(ExpressionReader *reader)
{
    Viewpoint *view = reader->view;
    Spot spot = {reader->scope, reader->at};
    Str name = token_text(spot.token);
    Matches macros = in_force_invoked(view, spot, false);
    /* A local outweighs a constant of its name, which may be of a header that no build includes. */
    if (macros.len &&
        (macros.items[0].decl->parameters || lookup_local(view, spot, name, WANT_ANY).len == 0)) {
        Type type = read_macro(reader, macros);
        if (type.form != TYPE_UNKNOWN)
            return type;
    }
    Matches found = usage_is_cast_keyword(spot.token)
                        ? (Matches){0}
                        : lookup_name(view, spot, name, WANT_ANY, reader->bindings);
    if (usage_call(spot.token))
        found = argument_lookup_add(
            view, found, name, &(Call){spot, usage_call(spot.token), .bindings = reader->bindings});
    return read_found(reader, found, spot.token, spot.token);
}

static Type read_qualified_name(ExpressionReader *reader, const Token *name)
{
    Viewpoint *view = reader->view;
    const Token *first = reader->at;
    const Token *mark = name - 1 - (name[-1].type == TOKEN_TEMPLATE);
    Type outer = type_of_name(view, reader->scope, first, mark, reader->bindings);
    if (outer.form == TYPE_DEPENDENT) {
        reader->at = reader->end;
        return outer;
    }
    Matches found = standard_library_is_standard(outer)
                        ? (Matches){0}
                        : lookup_qualified(view, (Spot){reader->scope, name}, outer,
                                           token_text(name), WANT_ANY);
    return read_found(reader, found, first, name);
}

static Type read_name(ExpressionReader *reader)
{
    const Token *name = type_last_name(reader->at);
    Type type = of_fixed_word(reader, name);
    if (type.form != TYPE_UNKNOWN) {
        reader->at = name + 1;
        return type;
    }
    return name == reader->at ? read_unqualified_name(reader) : read_qualified_name(reader, name);
}

static Type read_member(ExpressionReader *reader, Type object)
{
    Viewpoint *view = reader->view;
    const Token *access = reader->at;
    const Token *name = type_last_name(access + 1 + (access[1].type == TOKEN_TEMPLATE));
    object = access->type == TOKEN_ARROW ? expression_arrow(view, object) : object;
    Matches found = object.form == TYPE_RECORD && name->type == TOKEN_NAME
                        ? members_find(view, object, token_text(name), WANT_ANY)
                        : (Matches){0};
    Matches macros = found.len || name->type != TOKEN_NAME
                         ? (Matches){0}
                         : in_force_invoked(view, (Spot){reader->scope, name}, false);
    if (macros.len && macro_alias_target(macros.items[0].decl))
        found = aliases_member(view, object, macros.items[0].decl);
    if (found.len)
        return read_use(reader, found, name, object);
    const Token *paren = name->type == TOKEN_NAME ? usage_call(name) : NULL;
    reader->at = paren ? token_next(paren) : name->type == TOKEN_NAME ? name + 1 : reader->end;
    if (object.form == TYPE_DEPENDENT)
        return object;
    return standard_library_member(view, standard_library_base(view, object), token_text(name));
}

static Type read_lambda(ExpressionReader *reader)
{
    const Token *after = token_next(reader->at);
    Decl *lambda = unit_descend(reader->scope, after).scope;
    reader->at = reader->end;
    Type type = lambda->flags & DECL_LAMBDA ? type_of_decl(reader->view, lambda, reader->bindings)
                                            : (Type){0};
    type.is_callable = true;
    return type;
}

static bool starts_designator(const Token *at)
{
    if (at->type == TOKEN_OPEN_SQUARE && at[-1].type != TOKEN_OPEN_BRACE &&
        at[-1].type != TOKEN_COMMA && at[-1].type != TOKEN_END)
        return false;
    while (at->type == TOKEN_OPEN_SQUARE)
        at = token_next(at);
    return at->type == TOKEN_DOT || at->type == TOKEN_ASSIGN;
}

/* A compound literal, statements with a value, or grouping. The reader is past the `)`. */
static Type read_parentheses(ExpressionReader *reader, const Token *paren)
{
    if (reader->at < reader->end && reader->at->type == TOKEN_OPEN_BRACE) {
        reader->at = token_next(reader->at);
        return reader_spelled(reader, token_inside(paren));
    }
    return paren[1].type == TOKEN_OPEN_BRACE ? of_last_statement(reader, paren + 1)
                                             : reader_part(reader, paren + 1, token_partner(paren));
}

static Type read_primary(ExpressionReader *reader)
{
    const Token *first = reader->at;
    if (starts_designator(first))
        return expression_designated(reader->view, (Spot){reader->scope, first});
    if (first->type == TOKEN_NAME || (first->type == TOKEN_SCOPE && first[1].type == TOKEN_NAME))
        return read_name(reader);
    if (first->type == TOKEN_OPEN_SQUARE)
        return read_lambda(reader);
    reader->at = token_next(first);
    switch (first->type) {
    case TOKEN_NUMBER:
        return of_number(token_text(first));
    case TOKEN_CHARACTER:
        return type_builtin(character_of(first));
    case TOKEN_STRING:
        reader->at = reader->end;
        return (Type){TYPE_BUILTIN, character_of(first), .pointers = 1, .is_const = true,
                      .is_array = true};
    case TOKEN_OPEN_PAREN:
        return read_parentheses(reader, first);
    case TOKEN_BUILTIN:
        reader->at = reader->end;
        return type_of_tokens(reader->view, reader->scope, (TokenRange){first, first + 1}, NULL);
    case TOKEN_TYPEOF:
    case TOKEN_TYPENAME:
        reader->at = reader->end;
        return type_of_name(reader->view, reader->scope, first, NULL, reader->bindings);
    default:
        return (Type){0};
    }
}

Type operands_read(ExpressionReader *reader)
{
    Viewpoint *view = reader->view;
    Type type = read_primary(reader);
    while (reader->at < reader->end && (type.form != TYPE_UNKNOWN || type.is_callable)) {
        const Token *at = reader->at;
        if (token_is_access(at)) {
            type = read_member(reader, type);
            continue;
        }
        reader->at = token_next(at);
        if (at->type == TOKEN_OPEN_SQUARE)
            type = type.pointers ? expression_dereference(view, type)
                                 : expression_method(view, type, STR("operator[]"));
        else if (at->type == TOKEN_OPEN_PAREN && !type.is_callable)
            type = expression_method(view, type, STR("operator()"));
        if (at->type == TOKEN_OPEN_PAREN)
            type.is_callable = false;
    }
    return type;
}
