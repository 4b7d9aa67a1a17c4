/* With `#define AREA(w) SCALED(w) * w` and `#define SCALED(x) (x * 3)`:
 *
 *     AREA(n)         replace() takes the name and its arguments off the input,
 *     SCALED(n) * n   substitute() fills in the replacement, which goes back on the input,
 *     (n * 3) * n     and expand() scans it again, with AREA barred until its end is passed.
 */
#include "syntax/c_parser/expander.h"

#include "syntax/c_lexer/lexer.h"
#include "syntax/c_parser/macro.h"

typedef struct {
    const ExpanderInput *input;
    Arena *arena;
    Expansion result;
    long tokens_left;
    int nesting;              /* 1, and one more inside each argument */
    VEC(const Decl *) active; /* the macros being replaced, which may not recur */
} Expander;

typedef struct {
    size_t start; /* in the call's tokens */
    size_t end;
    PpTokens expanded; /* made when it is first needed */
    bool is_expanded;
} CallArgument;

/* One use of a macro. */
typedef struct {
    const Decl *macro;
    uint32_t level;  /* of its replacement */
    PpTokens tokens; /* from `(` to `)` */
    VEC(CallArgument) arguments;
    bool has_owed;
} MacroCall;

static void expand(Expander *expander, PpRange tokens, PpTokens *out);

static bool lies_in(Str text, Str part)
{
    return (uintptr_t)part.ptr - (uintptr_t)text.ptr < text.len;
}

static bool is_mark(const PpToken *token)
{
    return token->token.type == TOKEN_END;
}

static PpRange argument(const MacroCall *call, size_t index)
{
    if (index >= call->arguments.len || !call->tokens.items)
        return (PpRange){0};
    const CallArgument *found = &call->arguments.items[index];
    return (PpRange){call->tokens.items + found->start, call->tokens.items + found->end};
}

static PpRange expanded_argument(Expander *expander, MacroCall *call, size_t index)
{
    if (index >= call->arguments.len || !expander->input->find)
        return argument(call, index);
    CallArgument *found = &call->arguments.items[index];
    if (!found->is_expanded)
        expand(expander, argument(call, index), &found->expanded);
    found->is_expanded = true;
    return pp_token_range(&found->expanded);
}

/* `out` ends in the left operand. A mark stands for an empty one. */
static void paste(Expander *expander, PpTokens *out, const PpToken *right)
{
    PpToken *left = &vec_last(out);
    if (is_mark(left) || is_mark(right)) {
        left->token = is_mark(left) ? right->token : left->token;
        return;
    }
    Str use = expander->input->use;
    Str origin = lies_in(use, macro_origin(&left->token))    ? macro_origin(&left->token)
                 : lies_in(use, macro_origin(&right->token)) ? macro_origin(&right->token)
                                                             : (Str){0};
    expander->tokens_left -= (long)((left->token.length + right->token.length) / sizeof(Token));
    if (!pp_token_paste(left, right, origin, expander->input->is_cxx, expander->arena)) {
        expander->result.is_faulty = true;
        vec_push(out, *right);
    }
}

/* Appends what `place`, a token of the replacement, stands for. */
static void put(Expander *expander, const MacroCall *call, const PpToken *place, PpRange part,
                PpTokens *out)
{
    static const PpToken mark = {0};
    if (part.first == part.end)
        part = (PpRange){&mark, &mark + 1};
    for (const PpToken *at = part.first; at < part.end; at++) {
        PpToken copy = *at;
        copy.level = copy.level > call->level ? copy.level : call->level;
        copy.is_spaced = at == part.first ? place->is_spaced : copy.is_spaced;
        vec_push(out, copy);
    }
    expander->tokens_left -= part.end - part.first;
}

/* Pastes the token at `index` to the one before it. */
static void paste_at(Expander *expander, PpTokens *out, size_t index)
{
    size_t rest = out->len - index - 1;
    PpToken right = out->items[index];
    out->len = index;
    paste(expander, out, &right);
    memmove(out->items + out->len, out->items + index + 1, rest * sizeof(PpToken));
    out->len += rest;
}

/* The `)` of the `__VA_OPT__(...)` that begins at `at`, or NULL. */
static const PpToken *option_end(const MacroCall *call, const PpToken *at, const PpToken *end)
{
    if (!(call->macro->flags & DECL_VARIADIC) || end - at < 3 ||
        at[1].token.type != TOKEN_OPEN_PAREN || !token_spells(&at->token, "__VA_OPT__"))
        return NULL;
    for (int depth = 0; ++at < end;) {
        depth += (at->token.type == TOKEN_OPEN_PAREN) - (at->token.type == TOKEN_CLOSE_PAREN);
        if (depth == 0)
            return at;
    }
    return NULL;
}

/* In `, ## __VA_ARGS__` nothing is pasted, and the comma goes if the call leaves the rest out. */
static bool is_after_gnu_comma(const MacroCall *call, PpRange body, const PpToken *at)
{
    const Decl *macro = call->macro;
    return (macro->flags & DECL_VARIADIC) && at - body.first >= 2 &&
           at[-2].token.type == TOKEN_COMMA &&
           macro_parameter_index(macro, &at->token) == (int)macro->children.len - 1;
}

static bool leaves_rest_out(const MacroCall *call)
{
    size_t count = call->macro->children.len;
    return call->arguments.len < count ||
           (count == 1 && argument(call, 0).first == argument(call, 0).end);
}

static void substitute(Expander *expander, MacroCall *call, PpRange body, PpTokens *out);

/* Appends what the parameter, __VA_OPT__ or plain token at `at` stands for. Returns its end. */
static const PpToken *put_operand(Expander *expander, MacroCall *call, PpRange body,
                                  const PpToken *at, PpTokens *out)
{
    int index = macro_parameter_index(call->macro, &at->token);
    const PpToken *close = option_end(call, at, body.end);
    if (close) {
        PpRange rest = expanded_argument(expander, call, call->macro->children.len - 1);
        PpTokens inside = {0};
        if (rest.first != rest.end && ++expander->nesting <= EXPANDER_MOST_NESTING)
            substitute(expander, call, (PpRange){at + 2, close}, &inside);
        expander->nesting -= rest.first != rest.end;
        put(expander, call, at, pp_token_range(&inside), out);
        vec_free(&inside);
        return close + 1;
    }
    bool is_operand = (at > body.first &&
                       (at[-1].token.type == TOKEN_PASTE || at[-1].token.type == TOKEN_HASH)) ||
                      (at + 1 < body.end && at[1].token.type == TOKEN_PASTE);
    put(expander, call, at,
        index < 0    ? (PpRange){at, at + 1}
        : is_operand ? argument(call, (size_t)index)
                     : expanded_argument(expander, call, (size_t)index),
        out);
    return at + 1;
}

static bool is_quoting(const MacroCall *call, const PpToken *at, const PpToken *end)
{
    return at->token.type == TOKEN_HASH && at + 1 < end &&
           (macro_parameter_index(call->macro, &at[1].token) >= 0 || option_end(call, at + 1, end));
}

/* replacement = term ("##"? term)*
 * term        = "#"? (parameter | "__VA_OPT__" "(" replacement ")") | token
 *
 * A term that stands for nothing leaves a mark in `out`. */
static void substitute(Expander *expander, MacroCall *call, PpRange body, PpTokens *out)
{
    for (const PpToken *at = body.first; at < body.end && expander->tokens_left > 0;) {
        bool pastes = at->token.type == TOKEN_PASTE && out->len && at + 1 < body.end;
        const PpToken *term = at + pastes;
        size_t start = out->len;
        bool quotes = is_quoting(call, term, body.end);
        at = put_operand(expander, call, body, term + quotes, out);
        if (quotes) {
            PpToken string = {.level = call->level, .is_spaced = term->is_spaced};
            PpRange text = {out->items + start, out->items + out->len};
            expander->result.is_faulty |= !pp_token_quote(text, &string.token, expander->arena);
            expander->tokens_left -= (long)(string.token.length / sizeof(Token));
            out->len = start;
            vec_push(out, string);
        }
        if (pastes && !is_after_gnu_comma(call, body, term))
            paste_at(expander, out, start);
        else if (pastes && leaves_rest_out(call))
            out->items[start - 1] = (PpToken){0};
    }
}

/* Adds one token of the call; `depth` is 0 before the first and after the last. */
static void collect(MacroCall *call, const PpToken *token, int *depth)
{
    TokenType type = token->token.type;
    *depth -= type == TOKEN_CLOSE_PAREN;
    bool takes_rest =
        (call->macro->flags & DECL_VARIADIC) && call->arguments.len >= call->macro->children.len;
    bool is_separator = *depth == 0 || (*depth == 1 && type == TOKEN_COMMA && !takes_rest);
    vec_push(&call->tokens, *token);
    if (is_separator && type != TOKEN_CLOSE_PAREN)
        vec_push(&call->arguments, (CallArgument){call->tokens.len, .end = call->tokens.len});
    else if (!is_separator && call->arguments.len)
        vec_last(&call->arguments).end = call->tokens.len;
    *depth += type == TOKEN_OPEN_PAREN;
    call->has_owed |= token->is_owed;
}

static bool has_right_count(const MacroCall *call)
{
    size_t wanted = call->macro->children.len;
    if (wanted == 0)
        return call->tokens.len <= 2;
    return call->arguments.len == wanted ||
           ((call->macro->flags & DECL_VARIADIC) && call->arguments.len + 1 == wanted);
}

static void free_call(MacroCall *call)
{
    vec_each (CallArgument, each, &call->arguments)
        vec_free(&each->expanded);
    vec_free(&call->arguments);
    vec_free(&call->tokens);
}

static void push_reversed(PpTokens *stack, PpRange tokens)
{
    for (const PpToken *at = tokens.end; at > tokens.first;)
        vec_push(stack, *--at);
}

static void read_input(Expander *expander, TokenRange tokens, PpTokens *out)
{
    const ExpanderInput *input = expander->input;
    for (const Token *at = tokens.first; at < tokens.end; at++) {
        if (input->keeps && !input->keeps(input->context, at))
            continue;
        if (!(at->flags & TOKEN_FOLDED) || input->reach != EXPAND_ALL) {
            pp_token_add(out, at);
            continue;
        }
        Str inside = {at->text + 1, (size_t)(at[1].text - at->text - 1)};
        TokenRange block = lexer_run(inside, LEX_BLOCK, input->is_cxx, NULL, expander->arena);
        read_input(expander, block, out);
        /* The lexer has added the last brace. */
        if (out->len && vec_last(out).token.length == 0)
            vec_last(out).token = at[1];
        at++;
    }
}

/* Puts the next group of the source on the empty `stack`. */
static void read_on(Expander *expander, PpTokens *stack)
{
    const Token *next = expander->result.end;
    PpTokens group = {0};
    expander->result.end = token_next(next);
    read_input(expander, (TokenRange){next, expander->result.end}, &group);
    push_reversed(stack, pp_token_range(&group));
    vec_free(&group);
}

/* The input is a stack, on which a mark stands where a replacement ends. */
static PpToken *peek(Expander *expander, PpTokens *stack)
{
    for (; stack->len && is_mark(&vec_last(stack)); stack->len--) {
        expander->active.len--;
        if (stack->len > 1)
            stack->items[stack->len - 2].is_spaced |= vec_last(stack).is_spaced;
    }
    return stack->len ? &vec_last(stack) : NULL;
}

static bool can_read_on(const Expander *expander)
{
    const Token *limit = expander->input->limit;
    return expander->nesting == 1 && limit && expander->result.end < limit;
}

static bool is_paren_next(Expander *expander, PpTokens *stack)
{
    if (!peek(expander, stack) && can_read_on(expander) &&
        expander->result.end->type == TOKEN_OPEN_PAREN)
        read_on(expander, stack);
    return stack->len && vec_last(stack).token.type == TOKEN_OPEN_PAREN;
}

/* A macro's name that is met inside its own replacement is never replaced, there or later. */
static void paint(const Expander *expander, Token *word)
{
    vec_each (const Decl *, macro, &expander->active)
        if ((*macro)->hash == word->value && token_is_word(word) &&
            str_equal((*macro)->name, token_text(word)))
            word->flags |= TOKEN_PAINTED;
}

/* False if the input ends before the `)`. */
static bool take_arguments(Expander *expander, MacroCall *call, PpTokens *stack)
{
    int depth = 0;
    do {
        while (!peek(expander, stack) && can_read_on(expander))
            read_on(expander, stack);
        if (stack->len == 0)
            return false;
        PpToken *next = &stack->items[--stack->len];
        paint(expander, &next->token);
        collect(call, next, &depth);
    } while (depth > 0);
    return true;
}

/* Between steps an argument may be half expanded. A macro that would paste, quote or count it waits
 * for the rest, so that no step shows a name that the compiler never makes. */
static bool must_wait(const MacroCall *call)
{
    bool looks_at_arguments = (call->macro->flags & DECL_VARIADIC) || !has_right_count(call);
    for (const Token *at = call->macro->value.first; at < call->macro->value.end; at++)
        looks_at_arguments |= at->type == TOKEN_PASTE || at->type == TOKEN_HASH;
    return looks_at_arguments;
}

/* A header that was read as C has `namespace` and `class` for names. */
static void promote_keywords(PpTokens *body)
{
    vec_each (PpToken, each, body) {
        TokenType type = token_type_of_word(token_text(&each->token), true);
        if (each->token.type == TOKEN_NAME && type >= TOKEN_CLASS)
            each->token.type = type;
    }
}

/* Puts the call's replacement on the stack, with the blank that stood before its name. */
static void push_replacement(Expander *expander, MacroCall *call, bool is_spaced, PpTokens *stack)
{
    PpTokens body = {0};
    PpTokens filled = {0};
    pp_token_add_replacement(&body, call->macro);
    if (expander->input->is_cxx && !call->macro->unit->is_cxx)
        promote_keywords(&body);
    substitute(expander, call, pp_token_range(&body), &filled);
    size_t kept = 0;
    for (size_t i = 0; i < filled.len; i++) {
        is_spaced |= i > 0 && filled.items[i].is_spaced;
        if (is_mark(&filled.items[i]))
            continue;
        filled.items[kept] = filled.items[i];
        filled.items[kept++].is_spaced = is_spaced;
        is_spaced = false;
    }
    filled.len = kept;
    vec_push(&expander->active, call->macro);
    vec_push(stack, (PpToken){.is_spaced = is_spaced});
    push_reversed(stack, pp_token_range(&filled));
    vec_free(&body);
    vec_free(&filled);
    if (call->level > expander->result.steps)
        expander->result.steps = call->level;
}

/* Replaces `name`, which was taken off the stack, if it invokes a macro; else copies it to `out`.
 */
static void replace(Expander *expander, PpToken name, PpTokens *stack, PpTokens *out)
{
    const ExpanderInput *input = expander->input;
    paint(expander, &name.token);
    MacroCall call = {.level = name.level + 1};
    if (!(name.token.flags & TOKEN_PAINTED))
        call.macro = input->find(input->context, &name.token);
    if (!call.macro || (call.macro->parameters && !is_paren_next(expander, stack))) {
        vec_push(out, name);
        return;
    }
    bool is_whole = !call.macro->parameters || take_arguments(expander, &call, stack);
    bool waits = (input->steps && call.level > input->steps) || (call.has_owed && must_wait(&call));
    expander->result.is_faulty |= !is_whole || (!waits && !has_right_count(&call));
    expander->tokens_left -= (long)(call.tokens.len + expander->active.len);
    if (is_whole && !waits) {
        push_replacement(expander, &call, name.is_spaced, stack);
    } else {
        name.is_owed |= waits && expander->nesting > 1;
        vec_push(out, name);
        vec_each (PpToken, token, &call.tokens)
            vec_push(out, *token);
    }
    free_call(&call);
}

/* Does a function's body, an initialiser or an assertion open here? None declares anything. */
static bool opens_code(const PpTokens *out, const Token *bracket)
{
    TokenType last = out->len ? vec_last(out).token.type : TOKEN_END;
    if (last == TOKEN_ASSERT)
        return bracket->type == TOKEN_OPEN_PAREN;
    if (bracket->type != TOKEN_OPEN_BRACE)
        return false;
    if (last != TOKEN_CLOSE_PAREN)
        return last == TOKEN_ASSIGN || last == TOKEN_CONST;
    return out->len < 2 || out->items[out->len - 2].token.type != TOKEN_CLOSE_PAREN;
}

static void expand(Expander *expander, PpRange tokens, PpTokens *out)
{
    if (++expander->nesting > EXPANDER_MOST_NESTING)
        expander->tokens_left = 0;
    size_t active = expander->active.len;
    PpTokens stack = {0};
    push_reversed(&stack, tokens);
    int code_depth = 0;
    for (const PpToken *next; expander->tokens_left-- > 0 && (next = peek(expander, &stack));) {
        PpToken token = *next;
        stack.len--;
        if (code_depth > 0)
            code_depth += token_opens(&token.token) - token_closes(&token.token);
        else if (expander->input->reach == EXPAND_DECLARATIONS && opens_code(out, &token.token))
            code_depth = 1;
        if (code_depth == 0 && token_is_word(&token.token))
            replace(expander, token, &stack, out);
        else
            vec_push(out, token);
    }
    vec_free(&stack);
    expander->active.len = active;
    expander->nesting--;
}

/* A macro may have parted the braces of a folded block. */
static void drop_broken_folds(Str use, PpTokens *tokens)
{
    for (size_t i = 0; i < tokens->len; i++) {
        Token *token = &tokens->items[i].token;
        const Token *next = i + 1 < tokens->len ? &tokens->items[i + 1].token : NULL;
        if ((token->flags & TOKEN_FOLDED) &&
            (!next || next->type != TOKEN_CLOSE_BRACE || next->text <= token->text ||
             !lies_in((Str){use.ptr, use.len + 1}, token_text(next))))
            token->flags &= (uint8_t)~TOKEN_FOLDED;
    }
}

/* The result's tokens are those of `out`. */
static Expansion run(const ExpanderInput *input, Arena *arena, PpTokens *out)
{
    Expander expander = {
        input, arena, {.end = input->tokens.end}, .tokens_left = EXPANDER_MOST_TOKENS};
    PpTokens written = {0};
    read_input(&expander, input->tokens, &written);
    expand(&expander, pp_token_range(&written), out);
    vec_free(&written);
    vec_free(&expander.active);
    expander.result.is_too_long = expander.tokens_left < 0;
    out->len = expander.result.is_too_long ? 0 : out->len;
    drop_broken_folds(input->use, out);
    expander.result.tokens = pp_token_range(out);
    return expander.result;
}

Expansion expander_run(const ExpanderInput *input, Arena *arena)
{
    PpTokens out = {0};
    Expansion result = run(input, arena, &out);
    const PpToken *kept = out.len ? arena_copy(arena, out.items, out.len * sizeof(PpToken)) : NULL;
    result.tokens = (PpRange){kept, kept ? kept + out.len : NULL};
    vec_free(&out);
    return result;
}

TokenRange expander_tokens(const ExpanderInput *input, Arena *arena)
{
    PpTokens out = {0};
    Expansion result = run(input, arena, &out);
    TokenRange sealed = result.is_too_long ? (TokenRange){0} : pp_token_seal(result.tokens, arena);
    vec_free(&out);
    return sealed;
}

TokenRange expander_substitute(const Decl *macro, const Token *paren, Arena *arena)
{
    ExpanderInput input = {.reach = EXPAND_DECLARATIONS, .is_cxx = macro->unit->is_cxx};
    Expander expander = {&input, arena, .tokens_left = EXPANDER_MOST_TOKENS};
    PpTokens written = {0};
    if (paren)
        read_input(&expander, (TokenRange){paren, token_next(paren)}, &written);
    MacroCall call = {.macro = macro};
    int depth = 0;
    vec_each (PpToken, token, &written)
        collect(&call, token, &depth);
    PpTokens stack = {0};
    push_replacement(&expander, &call, false, &stack);
    written.len = 0;
    if (expander.tokens_left > 0)
        push_reversed(&written, (PpRange){stack.items + 1, stack.items + stack.len});
    drop_broken_folds((Str){0}, &written);
    TokenRange sealed = pp_token_seal(pp_token_range(&written), arena);
    free_call(&call);
    vec_free(&written);
    vec_free(&stack);
    vec_free(&expander.active);
    return sealed;
}
