#include "resolve/expression.h"

#include "resolve/foreign.h"
#include "resolve/lookup.h"
#include "resolve/macros.h"
#include "resolve/members.h"
#include "resolve/overloads.h"
#include "syntax/usage.h"

enum { MOST_TWINS_TRIED = 3 };

typedef struct {
    Resolver *resolver;
    Decl *scope;
    const Bindings *bindings;
    const Token *at;
    const Token *end;
} Reader;

static Type type_of(const Reader *reader, const Token *first, const Token *end)
{
    return expression_type(reader->resolver, reader->scope, (TokenRange){first, end},
                           reader->bindings);
}

static Type of_number(Str text)
{
    bool is_hex = text.len > 1 && (text.ptr[1] | 0x20) == 'x';
    bool is_unsigned = false;
    bool is_long = false;
    for (size_t i = 0; i < text.len; i++) {
        char letter = (char)(text.ptr[i] | 0x20);
        if (text.ptr[i] == '.' || (!is_hex && letter == 'e'))
            return type_builtin((text.ptr[text.len - 1] | 0x20) == 'f' ? BUILTIN_FLOAT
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

static Type of_last_statement(const Reader *reader, const Token *brace)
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
    return expression_type(reader->resolver, scope, last, reader->bindings);
}

/* Reads the name at `name`, and the call after it, as the chosen one of `found`. */
static Type read_use(Reader *reader, Matches found, const Token *name, Type receiver)
{
    Resolver *resolver = reader->resolver;
    Spot spot = {reader->scope, name};
    Decl *decl = found.items[0].decl;
    const Token *after =
        decl->templates ? token_skip_angles(name + 1) : token_skip_call_angles(name + 1);
    reader->at = after && after <= reader->end ? after : name + 1;
    bool has_values = reader->at < reader->end && token_opens(reader->at) &&
                      reader->at->type != TOKEN_OPEN_SQUARE;
    if (kind_is_type(decl->kind) &&
        !(has_values && found.len > 1 && kind_is_function(found.items[1].decl->kind))) {
        Type type = type_of_match(resolver, found.items[0], spot, reader->bindings);
        type.is_temporary = has_values;
        reader->at = has_values ? token_next(reader->at) : reader->at;
        return type;
    }
    if (kind_is_function(decl->kind) && has_values) {
        Call call = {spot, reader->at, reader->bindings, receiver};
        reader->at = token_next(reader->at);
        return overloads_result(resolver, overloads_choose(resolver, found, &call).items[0], &call);
    }
    Type type = {0};
    for (size_t i = 0; i < found.len && i < MOST_TWINS_TRIED && !type_is_known(type); i++)
        type = type_of_decl(resolver, found.items[i].decl, found.items[i].bindings);
    type.is_callable |= kind_is_function(decl->kind);
    type.is_const |=
        receiver.is_const && decl->kind == KIND_MEMBER && (!type.pointers || type.is_array);
    return type;
}

static Type read_macro(Reader *reader, Matches macros)
{
    Spot name = {reader->scope, reader->at};
    for (size_t i = 0; i < macros.len && i < MOST_TWINS_TRIED; i++) {
        const Decl *macro = macros.items[i].decl;
        Decl *block = macros_substitute(reader->resolver, name, macro);
        Type type = expression_type(reader->resolver, block, block->extent, reader->bindings);
        bool is_vague = type.form == TYPE_BUILTIN && i + 1 < macros.len && macro->parameters;
        if (type.form != TYPE_UNKNOWN && !is_vague) {
            reader->at = macro->parameters ? token_next(name.token + 1) : name.token + 1;
            return type;
        }
    }
    return (Type){0};
}

static Type read_foreign(Reader *reader, const Token *first, const Token *name)
{
    const Token *paren = usage_call(name);
    const Token *after = token_skip_call_angles(name + 1);
    reader->at = paren ? token_next(paren) : after ? after : name + 1;
    Spot spot = {reader->scope, name};
    Type type = paren ? foreign_call(reader->resolver, spot, paren, reader->bindings) : (Type){0};
    if (type.form != TYPE_UNKNOWN)
        return type;
    if (reader->at->type == TOKEN_OPEN_BRACE && reader->at < reader->end)
        reader->at = token_next(reader->at);
    bool constructs = foreign_builtin(token_text(name)).form == TYPE_BUILTIN ||
                      (first < name && (after || str_ends_with(token_text(name), STR("string"))));
    return constructs
               ? type_of_name(reader->resolver, reader->scope, first, name + 1, reader->bindings)
               : type;
}

static const Token *last_name(const Token *at)
{
    for (at += at->type == TOKEN_SCOPE;;) {
        const Token *after = token_skip_angles(at + 1);
        after = after ? after : at + 1;
        if (after->type != TOKEN_SCOPE)
            return at;
        after += 1 + (after[1].type == TOKEN_TEMPLATE);
        if (after->type != TOKEN_NAME)
            return at;
        at = after;
    }
}

static Type of_constant_word(const Token *name)
{
    if (token_spells(name, "true") || token_spells(name, "false"))
        return type_builtin(BUILTIN_BOOL);
    bool is_null = token_spells(name, "nullptr") || token_spells(name, "NULL");
    return is_null ? type_builtin(BUILTIN_NULL) : (Type){0};
}

static Type read_name(Reader *reader)
{
    Resolver *resolver = reader->resolver;
    const Token *first = reader->at;
    const Token *name = last_name(first);
    Spot spot = {reader->scope, name};

    Type type = of_constant_word(name);
    if (token_spells(name, "this")) {
        type = lookup_this(resolver, spot);
        type.bindings = reader->bindings;
        type.pointers = 1;
    }
    if (type.form != TYPE_UNKNOWN) {
        reader->at = name + 1;
        return type;
    }
    Matches found;
    if (name == first) {
        Matches macros = macros_invoked(resolver, spot, false);
        if (macros.len && !(!macros.items[0].decl->parameters &&
                            lookup_local(resolver, spot, token_text(name), WANT_ANY).len))
            type = read_macro(reader, macros);
        if (type.form != TYPE_UNKNOWN)
            return type;
        bool is_keyword = usage_is_cast_keyword(name);
        found = is_keyword
                    ? (Matches){0}
                    : lookup_name(resolver, spot, token_text(name), WANT_ANY, reader->bindings);
    } else {
        const Token *mark = name - 1 - (name[-1].type == TOKEN_TEMPLATE);
        Type outer = type_of_name(resolver, reader->scope, first, mark, reader->bindings);
        found = foreign_is_standard(outer)
                    ? (Matches){0}
                    : lookup_qualified(resolver, spot, outer, token_text(name), WANT_ANY);
        if (outer.form == TYPE_DEPENDENT) {
            reader->at = reader->end;
            return outer;
        }
    }
    if (found.len == 0)
        return read_foreign(reader, first, name);
    bool is_member =
        found.items[0].decl->kind == KIND_MEMBER || found.items[0].decl->kind == KIND_METHOD;
    return read_use(reader, found, name, is_member ? lookup_this(resolver, spot) : (Type){0});
}

static Type read_member(Reader *reader, Type object)
{
    Resolver *resolver = reader->resolver;
    const Token *access = reader->at;
    const Token *name = last_name(access + 1 + (access[1].type == TOKEN_TEMPLATE));
    object = access->type == TOKEN_ARROW ? expression_arrow(resolver, object) : object;
    Matches found = object.form == TYPE_RECORD && name->type == TOKEN_NAME
                        ? members_find(resolver, object, token_text(name), WANT_ANY)
                        : (Matches){0};
    if (found.len)
        return read_use(reader, found, name, object);
    reader->at = name->type != TOKEN_NAME ? reader->end
                 : usage_call(name)       ? token_next(usage_call(name))
                                          : name + 1;
    if (object.form == TYPE_DEPENDENT)
        return object;
    return foreign_member(resolver, foreign_base(resolver, object), token_text(name));
}

static Type read_lambda(Reader *reader)
{
    const Token *after = token_next(reader->at);
    Decl *lambda = unit_descend(reader->scope, after).scope;
    reader->at = reader->end;
    Type type = lambda->flags & DECL_LAMBDA
                    ? type_of_decl(reader->resolver, lambda, reader->bindings)
                    : (Type){0};
    type.is_callable = true;
    return type;
}

static bool starts_designator(const Token *at)
{
    if (at->type == TOKEN_OPEN_SQUARE && at[-1].type != TOKEN_OPEN_BRACE &&
        at[-1].type != TOKEN_COMMA)
        return false;
    while (at->type == TOKEN_OPEN_SQUARE)
        at = token_next(at);
    return at->type == TOKEN_DOT || at->type == TOKEN_ASSIGN;
}

static Type read_primary(Reader *reader)
{
    const Token *first = reader->at;
    if (starts_designator(first)) {
        const Token *brace = token_enclosing(first);
        return brace && brace->type == TOKEN_OPEN_BRACE
                   ? expression_initialised(reader->resolver, (Spot){reader->scope, brace})
                   : (Type){0};
    }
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
        if (reader->at < reader->end && reader->at->type == TOKEN_OPEN_BRACE) {
            reader->at = token_next(reader->at);
            return type_of_tokens(reader->resolver, reader->scope, token_inside(first),
                                  reader->bindings);
        }
        return first[1].type == TOKEN_OPEN_BRACE ? of_last_statement(reader, first + 1)
                                                 : type_of(reader, first + 1, token_partner(first));
    case TOKEN_BUILTIN:
        reader->at = reader->end;
        return type_of_tokens(reader->resolver, reader->scope, (TokenRange){first, first + 1},
                              NULL);
    case TOKEN_TYPEOF:
    case TOKEN_TYPENAME:
        reader->at = reader->end;
        return type_of_name(reader->resolver, reader->scope, first, NULL, reader->bindings);
    default:
        return (Type){0};
    }
}

static Type read_postfix(Reader *reader)
{
    Resolver *resolver = reader->resolver;
    Type type = read_primary(reader);
    while (reader->at < reader->end && (type.form != TYPE_UNKNOWN || type.is_callable)) {
        const Token *at = reader->at;
        if (token_is_access(at)) {
            type = read_member(reader, type);
            continue;
        }
        reader->at = token_next(at);
        if (at->type == TOKEN_OPEN_SQUARE)
            type = type.pointers ? expression_dereference(resolver, type)
                                 : expression_method(resolver, type, STR("operator[]"));
        else if (at->type == TOKEN_OPEN_PAREN && !type.is_callable)
            type = expression_method(resolver, type, STR("operator()"));
        if (at->type == TOKEN_OPEN_PAREN)
            type.is_callable = false;
    }
    return type;
}

static Type read_new(Reader *reader)
{
    const Token *first = reader->at + 1;
    first = first->type == TOKEN_OPEN_PAREN ? token_next(first) : first;
    const Token *end = first;
    while (end < reader->end && !token_opens(end))
        end = token_skip_angles(end) ? token_skip_angles(end) : end + 1;
    Type type =
        type_of_tokens(reader->resolver, reader->scope, (TokenRange){first, end}, reader->bindings);
    type.pointers++;
    return type;
}

static bool is_cast(const Reader *reader, const Token *paren)
{
    if (paren->type != TOKEN_OPEN_PAREN || token_next(paren) >= reader->end ||
        token_next(paren)->type == TOKEN_OPEN_BRACE)
        return false;
    const Token *after = token_next(paren);
    if (token_is_word(after) || after->type == TOKEN_NUMBER)
        return true;
    if (paren->value == 2 && paren[1].type == TOKEN_NAME && after->type == TOKEN_OPEN_PAREN) {
        Matches found = lookup_name(reader->resolver, (Spot){reader->scope, paren + 1},
                                    token_text(paren + 1), WANT_ANY, reader->bindings);
        return found.len == 0 || kind_is_type(found.items[0].decl->kind);
    }
    return usage_is_cast(paren);
}

static Type read_unary(Reader *reader)
{
    const Token *first = reader->at;
    if (is_cast(reader, first))
        return type_of_tokens(reader->resolver, reader->scope, token_inside(first),
                              reader->bindings);
    Type type;
    switch (first->type) {
    case TOKEN_STAR:
        return expression_dereference(reader->resolver, type_of(reader, first + 1, reader->end));
    case TOKEN_AMPERSAND:
        type = type_of(reader, first + 1, reader->end);
        type.pointers += !type.is_callable;
        type.is_array = false;
        return type;
    case TOKEN_NOT:
        return type_builtin(BUILTIN_BOOL);
    case TOKEN_SIZEOF:
        return type_builtin(BUILTIN_UNSIGNED_LONG);
    case TOKEN_NEW:
        return read_new(reader);
    case TOKEN_SIGN:
    case TOKEN_TILDE:
    case TOKEN_STEP:
    case TOKEN_MODIFIER:
        return type_of(reader, first + 1, reader->end);
    default:
        return read_postfix(reader);
    }
}

/* 0 for a token that is no binary operator; else higher for one that binds more loosely. */
static int looseness(const Token *token)
{
    switch (token->type) {
    case TOKEN_COMMA:
        return 5;
    case TOKEN_ASSIGN:
    case TOKEN_UPDATE:
    case TOKEN_QUESTION:
        return 4;
    case TOKEN_GREATER:
        return token[1].type == TOKEN_GREATER || token[-1].type == TOKEN_GREATER ? 2 : 3;
    case TOKEN_COMPARE:
    case TOKEN_AND:
    case TOKEN_LESS:
        return 3;
    case TOKEN_ARITHMETIC:
    case TOKEN_AMPERSAND:
    case TOKEN_SIGN:
        return 2;
    default:
        return token->type == TOKEN_STAR;
    }
}

/* The first of the most loosely binding operators, or NULL. */
static const Token *find_operator(const Reader *reader)
{
    const Token *best = NULL;
    bool after_operand = false;
    for (const Token *at = reader->at; at < reader->end && at->type != TOKEN_NEW;) {
        const Token *after = at[-1].type == TOKEN_NAME ? token_skip_call_angles(at) : NULL;
        if (!after && after_operand && looseness(at) > (best ? looseness(best) : 0))
            best = at;
        if (!after && at->type != TOKEN_STEP)
            after_operand = looseness(at) == 0 && at->type != TOKEN_NOT &&
                            at->type != TOKEN_TILDE &&
                            !(at->type == TOKEN_OPEN_PAREN && !after_operand && usage_is_cast(at));
        at = after ? after : token_next(at);
    }
    return best;
}

static Type of_choice(const Reader *reader, const Token *question)
{
    const Token *colon = question + 1;
    for (int open = 1; colon < reader->end; colon = token_next(colon))
        if ((open += (colon->type == TOKEN_QUESTION) - (colon->type == TOKEN_COLON)) == 0)
            break;
    Type type = colon == question + 1 ? type_of(reader, reader->at, question)
                                      : type_of(reader, question + 1, colon);
    if (type.form == TYPE_RECORD || colon >= reader->end)
        return type;
    Type other = type_of(reader, colon + 1, reader->end);
    bool is_plain =
        !type_is_known(type) || (type.form == TYPE_BUILTIN && other.form != TYPE_BUILTIN);
    return is_plain && !(other.form == TYPE_BUILTIN && other.builtin == BUILTIN_NULL) ? other
                                                                                      : type;
}

static Type of_arithmetic(const Reader *reader, const Token *mark)
{
    Type left = type_of(reader, reader->at, mark);
    bool is_shift = mark->type == TOKEN_GREATER || token_spells(mark, "<<");
    if (is_shift || (left.form == TYPE_RECORD && left.decl->kind != KIND_ENUM && !left.pointers))
        return left;
    Type right = type_of(reader, mark + 1, reader->end);
    if (left.pointers && right.pointers)
        return type_builtin(BUILTIN_LONG);
    if (!type_is_known(left) || !type_is_known(right))
        return left.pointers && left.form == TYPE_RECORD ? left : (Type){0};
    if (right.form == TYPE_FOREIGN || (right.form == TYPE_RECORD && right.decl->kind != KIND_ENUM))
        return right;
    if (left.pointers || left.form != TYPE_BUILTIN || right.form != TYPE_BUILTIN)
        return left;
    Builtin wider = left.builtin > right.builtin ? left.builtin : right.builtin;
    return right.pointers ? right : type_builtin(wider > BUILTIN_INT ? wider : BUILTIN_INT);
}

static Type read_expression(Reader *reader)
{
    const Token *mark = find_operator(reader);
    if (!mark)
        return read_unary(reader);
    if (mark->type == TOKEN_COMMA)
        return type_of(reader, mark + 1, reader->end);
    if (mark->type == TOKEN_QUESTION)
        return of_choice(reader, mark);
    if (mark->type == TOKEN_ASSIGN || mark->type == TOKEN_UPDATE)
        return type_of(reader, reader->at, mark);
    return looseness(mark) == 3 ? type_builtin(BUILTIN_BOOL) : of_arithmetic(reader, mark);
}

Type expression_type(Resolver *resolver, Decl *scope, TokenRange tokens, const Bindings *bindings)
{
    if (tokens.first >= tokens.end)
        return (Type){0};
    uint64_t subject =
        map_key(map_key((uintptr_t)tokens.first, (uintptr_t)tokens.end), (uintptr_t)bindings);
    uint64_t key = resolver_key(NOTE_EXPRESSION, subject, resolver->viewer);
    const Type *known = map_get(&resolver->memo, key);
    if (known || !resolver_enter(resolver))
        return known ? *known : (Type){0};
    Type type = read_expression(&(Reader){resolver, scope, bindings, tokens.first, tokens.end});
    resolver_leave(resolver);
    resolver_remember(resolver, key, arena_copy(&resolver->scratch, &type, sizeof type));
    return type;
}

Type expression_receiver(Resolver *resolver, Spot access)
{
    const Token *first = usage_chain_start(access.token + 1);
    Reader reader = {resolver, access.scope, NULL, first, access.token};
    Type type =
        first == access.token ? read_primary(&reader) : type_of(&reader, first, access.token);
    return access.token->type == TOKEN_ARROW ? expression_arrow(resolver, type) : type;
}
