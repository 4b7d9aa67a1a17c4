#include "query/unused/attributes.h"

/* In `HANDLER(timer) {...}` the declaration is the macro's. */
static const Token *outside_parentheses(const Token *token)
{
    for (const Token *open; (open = token_enclosing(token)) && open->type == TOKEN_OPEN_PAREN;)
        token = open;
    return token;
}

static const Token *start_of_declaration(const Token *token)
{
    for (;;) {
        const Token *before = token - 1;
        if (before->type == TOKEN_END || before->type == TOKEN_SEMICOLON ||
            before->type == TOKEN_CLOSE_BRACE || token_opens(before))
            return token;
        token = token_closes(before) ? token_partner(before) : before;
    }
}

static bool ends_head(const Token *token)
{
    return token_ends_statement(token) || token->type == TOKEN_OPEN_BRACE ||
           token->type == TOKEN_ASSIGN || token->type == TOKEN_COMMA;
}

static unsigned effects_of_head(const Token *name, const Token *outer, MacroEffects *macros)
{
    unsigned effects = 0;
    const Token *end = outer;
    while (!ends_head(end))
        end = token_next(end);
    for (const Token *at = start_of_declaration(outer); at < end; at++) {
        if (at == name) {
            at = token_past_call(name) - 1;
            continue;
        }
        effects |= macro_effects_of_token(at);
        unsigned of_macro = at->type == TOKEN_NAME ? macro_effects_of(macros, token_text(at)) : 0;
        /* `JNIEXPORT` comes from a system's header, and so does `size_t`. */
        if (!token_is_in_capitals(at) || at[1].type == TOKEN_STAR)
            of_macro &= ~(unsigned)EFFECT_UNKNOWN;
        effects |= of_macro;
    }
    return effects;
}

UseReason attributes_of_declaration(FileTokens *tokens, MacroEffects *macros, uint32_t offset)
{
    const Token *name = file_tokens_at(tokens, offset);
    if (!name)
        return REASON_NONE;
    const Token *outer = outside_parentheses(name);
    unsigned effects = effects_of_head(name, outer, macros);
    /* A macro that makes several things may keep another one than this. */
    if ((effects & EFFECT_KEEPS) && outer == name)
        return REASON_KEPT;
    /* `int f(void) asm("g");` is called as `g`. */
    if (effects & (EFFECT_KEEPS | EFFECT_MAY_KEEP | EFFECT_NAMES_SYMBOL))
        return REASON_LINKER_ATTRIBUTE;
    if (effects & EFFECT_VIRTUAL)
        return REASON_VIRTUAL;
    return effects & EFFECT_UNKNOWN ? REASON_EXPORTED : REASON_NONE;
}

/* The word that a parenthesis belongs to: `asm` in `asm volatile goto (`. */
static const Token *word_before(const Token *open)
{
    const Token *word = open - 1;
    while (word->type == TOKEN_MODIFIER || word->type == TOKEN_GOTO)
        word--;
    return word;
}

static bool is_pragma(const Directive *line)
{
    return line && str_starts_with(str_trim(str_from(line->text, 1)), STR("pragma"));
}

UseReason attributes_of_mention(FileTokens *tokens, MacroEffects *macros, uint32_t offset, Str name)
{
    const Token *string = file_tokens_at(tokens, offset);
    const Directive *line = file_tokens_directive_at(tokens, offset);
    /* `#pragma weak g = f`, `#pragma comment(linker, "/export:f")` */
    if (string && is_pragma(line) &&
        (string->type != TOKEN_STRING || str_contains(line->text, STR("linker"))))
        return REASON_NAMED_TO_LINKER;
    if (!string || string->type != TOKEN_STRING || (line && line->type != DIRECTIVE_DEFINE))
        return REASON_NONE;
    UseReason reason = string->length == name.len + 2 ? REASON_NAMED_BY_STRING : REASON_NONE;
    const Token *open = token_enclosing(string);
    /* `#define CALL "call f"` may be used anywhere. */
    if (line && !open)
        return REASON_IN_MACRO_STRING;
    for (; open && open->type == TOKEN_OPEN_PAREN; open = token_enclosing(open)) {
        const Token *word = word_before(open);
        if (macro_effects_of_token(word) & EFFECT_NAMES_SYMBOL)
            return REASON_NAMED_TO_LINKER;
        if (word->type == TOKEN_NAME &&
            (macro_effects_of(macros, token_text(word)) & EFFECT_NAMES_SYMBOL))
            reason = REASON_IN_MACRO_STRING;
    }
    return reason;
}
