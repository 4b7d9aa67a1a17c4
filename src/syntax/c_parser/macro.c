#include "syntax/c_parser/macro.h"

#include "syntax/c_parser/parse.h"

typedef struct {
    MacroFinder *find;
    void *context;
    Arena *arena;
    Str use;
    bool is_cxx;
    long tokens_left;
    int nesting;
    VEC(const Decl *) active; /* the macros being replaced, which may not recur */
} Expander;

/* The arguments of one use, in a list whose brackets are not paired. */
typedef struct {
    Tokens tokens;
    VEC(size_t) starts;   /* of each argument, and one more for the end */
    VEC(Tokens) expanded; /* by parameter, each made when it is first needed */
} Arguments;

int macro_parameter_index(const Decl *macro, const Token *token)
{
    for (size_t i = 0; token_is_word(token) && i < macro->children.len; i++) {
        const Decl *parameter = macro->children.items[i];
        if (parameter->hash == token->value && str_equal(parameter->name, token_text(token)))
            return (int)i;
    }
    return -1;
}

const Token *macro_argument_name(TokenRange argument)
{
    const Token *name = argument.first;
    if (name < argument.end && token_is_word(name) && argument.end[-1].type == TOKEN_CLOSE_PAREN) {
        const Token *function = token_partner(argument.end - 1) - 1;
        bool has_type =
            function > name && (token_is_word(function - 1) || function[-1].type == TOKEN_STAR);
        return has_type && function->type == TOKEN_NAME ? function : NULL;
    }
    while (name < argument.end && name->type == TOKEN_STAR)
        name++;
    if (name >= argument.end || (!token_is_word(name) && name->type != TOKEN_NUMBER))
        return NULL;
    return name + 1 == argument.end || name[1].type == TOKEN_OPEN_SQUARE ? name : NULL;
}

bool macro_is_list(const Decl *macro)
{
    size_t entries = 0;
    for (const Token *at = macro->value.first; at < macro->value.end; at = token_next(at)) {
        if (at->type != TOKEN_NAME && at->type != TOKEN_OPEN_PAREN && at->type != TOKEN_COMMA)
            return false;
        entries +=
            at->type == TOKEN_OPEN_PAREN && at[-1].type == TOKEN_NAME && at > macro->value.first;
    }
    return entries >= 2;
}

const Token *macro_alias_target(const Decl *macro)
{
    TokenRange path = macro->value;
    if (path.first->type == TOKEN_OPEN_PAREN && token_next(path.first) == path.end)
        path = token_inside(path.first);
    if (macro->parameters || path.first >= path.end || path.first->type != TOKEN_NAME)
        return NULL;
    const Token *name = path.first;
    for (const Token *at = name + 1; at < path.end; at = token_next(at)) {
        if (token_is_access(at) && at[1].type == TOKEN_NAME)
            name = ++at;
        else if (at->type != TOKEN_OPEN_SQUARE)
            return NULL;
    }
    bool is_itself = name == path.first && str_equal(token_text(name), macro->name);
    return name + 1 == path.end && !is_itself ? name : NULL;
}

static void gather_declarations(const Decl *macro, const Decl *scope, Decls *out)
{
    for (size_t i = 0; i < scope->children.len; i++) {
        Decl *decl = scope->children.items[i];
        const Token *name = decl->name_token;
        if (decl->kind == KIND_NONE || decl->kind == KIND_USING || decl->kind == KIND_LOCAL)
            continue;
        if (name && name->type == TOKEN_NAME && name[1].type != TOKEN_PASTE && !decl->qualifier &&
            macro_parameter_index(macro, name) < 0)
            vec_push(out, decl);
        if (decl->kind == KIND_ENUM || decl->kind == KIND_NAMESPACE)
            gather_declarations(macro, decl, out);
    }
}

void macro_declarations(Decl *macro, Decls *out)
{
    const Token *first = macro->value.first;
    if (!token_is_word(first) || token_is_control(first))
        return;
    Unit *unit = macro->unit;
    uint64_t key = (uintptr_t)&macro->value;
    Decl *scope = map_get(&unit->opened, key);
    if (!scope) {
        scope = parse_tokens(unit, unit->root, macro->value, PARSE_DECLARATIONS);
        map_put(&unit->opened, key, scope);
    }
    gather_declarations(macro, scope, out);
}

Str macro_origin(const Token *token)
{
    Str origin = token_text(token);
    if (token->flags & TOKEN_PASTED)
        memcpy(&origin, token->text - sizeof origin, sizeof origin);
    return origin;
}

static bool lies_in(Str text, Str part)
{
    return (uintptr_t)part.ptr - (uintptr_t)text.ptr < text.len;
}

/* `get_ ## name` with the argument `size` makes `get_size`, whose origin is the `size` in the use.
 * The origin is stored just before the pasted text. */
static Token paste(Expander *expander, const Token *left, const Token *right)
{
    Str origin = lies_in(expander->use, macro_origin(left))    ? macro_origin(left)
                 : lies_in(expander->use, macro_origin(right)) ? macro_origin(right)
                                                               : (Str){0};
    size_t length = (size_t)left->length + right->length;
    char *text = (char *)arena_alloc(expander->arena, sizeof origin + length) + sizeof origin;
    memcpy(text - sizeof origin, &origin, sizeof origin);
    memcpy(text, left->text, left->length);
    memcpy(text + left->length, right->text, right->length);
    Str whole = {text, length};
    TokenType type = token_is_word(left) ? token_type_of_word(whole, expander->is_cxx) : left->type;
    expander->tokens_left -= (long)(length / sizeof(Token));
    return (Token){text, token_hash(whole), (uint16_t)length, type, TOKEN_PASTED};
}

static bool can_paste(const Token *token)
{
    enum { LONGEST_PART = 1024 };
    return (token_is_word(token) || token->type == TOKEN_NUMBER) && token->length < LONGEST_PART;
}

static void append(Expander *expander, Tokens *out, TokenRange tokens, bool pastes)
{
    for (const Token *at = tokens.first; at < tokens.end; at++) {
        if (pastes && at == tokens.first && out->len && can_paste(&vec_last(out)) &&
            can_paste(at)) {
            Token joined = paste(expander, &vec_last(out), at);
            vec_last(out) = joined;
            continue;
        }
        Token copy = *at;
        copy.flags &=
            (uint8_t) ~(TOKEN_STARTS_LINE | TOKEN_NOISE | TOKEN_HOLDS_SEMICOLON | TOKEN_UNREAD);
        vec_push(out, copy);
        expander->tokens_left--;
    }
}

static TokenRange argument(const Arguments *arguments, size_t index)
{
    if (index + 1 >= arguments->starts.len || !arguments->tokens.items)
        return (TokenRange){0};
    const Token *tokens = arguments->tokens.items;
    return (TokenRange){tokens + arguments->starts.items[index],
                        tokens + arguments->starts.items[index + 1]};
}

static void expand(Expander *expander, TokenRange tokens, Tokens *out);

static void append_expanded(Expander *expander, Arguments *arguments, size_t index, Tokens *out)
{
    while (arguments->expanded.len <= index)
        vec_push(&arguments->expanded, (Tokens){0});
    Tokens *expanded = &arguments->expanded.items[index];
    if (expanded->len == 0)
        expand(expander, argument(arguments, index), expanded);
    if (expanded->len)
        append(expander, out, (TokenRange){expanded->items, expanded->items + expanded->len},
               false);
}

static void substitute(Expander *expander, const Decl *macro, Arguments *arguments, Tokens *out)
{
    static const Token string = {"\"\"", 0, 2, TOKEN_STRING, 0};
    bool pastes = false;
    bool left_is_empty = false;
    for (const Token *at = macro->value.first; at < macro->value.end && expander->tokens_left > 0;
         at++) {
        if (at->type == TOKEN_PASTE) {
            pastes = true;
            continue;
        }
        TokenRange part = {at, at + 1};
        int index = macro_parameter_index(macro, at);
        if (at->type == TOKEN_HASH && macro_parameter_index(macro, at + 1) >= 0) {
            part = (TokenRange){&string, &string + 1};
            at++;
        } else if (index >= 0) {
            part = argument(arguments, (size_t)index);
        }
        bool is_empty = part.first == part.end;
        if (pastes && is_empty && at[-2].type == TOKEN_COMMA && out->len)
            out->len--; /* `, ## __VA_ARGS__` */
        else if (index >= 0 && !pastes && at[1].type != TOKEN_PASTE && expander->find)
            append_expanded(expander, arguments, (size_t)index, out);
        else
            append(expander, out, part, pastes && !left_is_empty);
        left_is_empty = is_empty && (!pastes || left_is_empty);
        pastes = false;
    }
}

/* Adds one token of a use's list, from `(` to `)`; `depth` is 0 before the first and after the
 * last. */
static void collect(Arguments *arguments, const Decl *macro, const Token *token, int *depth)
{
    *depth -= token->type == TOKEN_CLOSE_PAREN;
    bool is_last = (macro->flags & DECL_VARIADIC) && arguments->starts.len >= macro->children.len;
    if (*depth == 0 || (*depth == 1 && token->type == TOKEN_COMMA && !is_last))
        vec_push(&arguments->starts, arguments->tokens.len);
    else
        vec_push(&arguments->tokens, *token);
    *depth += token->type == TOKEN_OPEN_PAREN;
}

static void free_arguments(Arguments *arguments)
{
    vec_each (Tokens, expanded, &arguments->expanded)
        vec_free(expanded);
    vec_free(&arguments->expanded);
    vec_free(&arguments->tokens);
    vec_free(&arguments->starts);
}

/* The input is a stack, with the next token on top. A TOKEN_END lies under each replacement: once
 * it is passed, that macro may be expanded again. */
static const Token *peek(Expander *expander, Tokens *input)
{
    while (input->len && vec_last(input).type == TOKEN_END) {
        input->len--;
        expander->active.len--;
    }
    return input->len ? &vec_last(input) : NULL;
}

static void push_reversed(Tokens *input, TokenRange tokens)
{
    for (const Token *at = tokens.end; at > tokens.first;)
        vec_push(input, *--at);
}

static bool is_active(const Expander *expander, const Token *name)
{
    vec_each (const Decl *, macro, &expander->active)
        if ((*macro)->hash == name->value && str_equal((*macro)->name, token_text(name)))
            return true;
    return false;
}

/* Replaces `name`, which was taken off the input, if it is a macro. */
static bool replace(Expander *expander, Token *name, Tokens *input)
{
    if (name->type != TOKEN_NAME || (name->flags & TOKEN_PAINTED))
        return false;
    if (is_active(expander, name)) {
        name->flags |= TOKEN_PAINTED;
        return false;
    }
    const Decl *macro = expander->find(expander->context, name);
    const Token *next = macro && macro->parameters ? peek(expander, input) : NULL;
    if (!macro || (macro->parameters && (!next || next->type != TOKEN_OPEN_PAREN)))
        return false;
    Arguments arguments = {0};
    for (int depth = 0; next; next = depth > 0 ? peek(expander, input) : NULL) {
        collect(&arguments, macro, next, &depth);
        input->len--;
    }
    Tokens replacement = {0};
    expander->tokens_left -= (long)(arguments.tokens.len + expander->active.len) + 1;
    substitute(expander, macro, &arguments, &replacement);
    vec_push(&expander->active, macro);
    vec_push(input, (Token){0});
    if (replacement.len)
        push_reversed(input, (TokenRange){replacement.items, replacement.items + replacement.len});
    vec_free(&replacement);
    free_arguments(&arguments);
    return true;
}

/* Does a function's body, an initialiser or an assertion open here? None declares anything. */
static bool opens_code(const Tokens *out, const Token *brace)
{
    if (out->len && vec_last(out).type == TOKEN_ASSERT)
        return brace->type == TOKEN_OPEN_PAREN;
    if (brace->type != TOKEN_OPEN_BRACE || out->len == 0)
        return false;
    if (vec_last(out).type != TOKEN_CLOSE_PAREN)
        return vec_last(out).type == TOKEN_ASSIGN || vec_last(out).type == TOKEN_CONST;
    return out->len < 2 || out->items[out->len - 2].type != TOKEN_CLOSE_PAREN;
}

static void expand(Expander *expander, TokenRange tokens, Tokens *out)
{
    if (++expander->nesting > MACRO_MOST_NESTING)
        expander->tokens_left = 0;
    size_t active = expander->active.len;
    Tokens input = {0};
    push_reversed(&input, tokens);
    int code_depth = 0;
    for (const Token *next; expander->tokens_left > 0 && (next = peek(expander, &input));) {
        Token token = *next;
        input.len--;
        if (code_depth > 0)
            code_depth += token_opens(&token) - token_closes(&token);
        else if (opens_code(out, &token))
            code_depth = 1;
        else if (replace(expander, &token, &input))
            continue;
        append(expander, out, (TokenRange){&token, &token + 1}, false);
    }
    vec_free(&input);
    expander->active.len = active;
    expander->nesting--;
}

static TokenRange seal(Expander *expander, Tokens *tokens)
{
    /* A folded `{` needs its own `}` next, and a macro may have dropped that or put tokens between.
     */
    for (size_t i = 0; i < tokens->len; i++) {
        Token *token = &tokens->items[i];
        if (i + 1 == tokens->len || token[1].type != TOKEN_CLOSE_BRACE ||
            !lies_in((Str){expander->use.ptr, expander->use.len + 1}, token_text(token + 1)) ||
            token[1].text <= token->text)
            token->flags &= (uint8_t)~TOKEN_FOLDED;
    }
    TokenRange sealed =
        token_seal(expander->arena, tokens->items, expander->tokens_left > 0 ? tokens->len : 0);
    vec_free(tokens);
    vec_free(&expander->active);
    return sealed;
}

TokenRange macro_substitute(const Decl *macro, const Token *paren, Arena *arena)
{
    Expander expander = {
        .arena = arena, .is_cxx = macro->unit->is_cxx, .tokens_left = MACRO_MOST_TOKENS};
    Arguments arguments = {0};
    int depth = 0;
    for (const Token *at = paren; at && at <= token_partner(paren); at++)
        collect(&arguments, macro, at, &depth);
    Tokens out = {0};
    substitute(&expander, macro, &arguments, &out);
    free_arguments(&arguments);
    return seal(&expander, &out);
}

TokenRange macro_expand(TokenRange tokens, Str use, MacroFinder *find, void *context, Arena *arena)
{
    Expander expander = {.find = find,
                         .context = context,
                         .arena = arena,
                         .use = use,
                         .tokens_left = MACRO_MOST_TOKENS};
    Tokens out = {0};
    expand(&expander, tokens, &out);
    TokenRange sealed = seal(&expander, &out);
    return expander.tokens_left > 0 ? sealed : (TokenRange){0};
}
