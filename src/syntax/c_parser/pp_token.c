#include "syntax/c_parser/pp_token.h"

#include "syntax/c_lexer/lexer.h"
#include "syntax/c_lexer/skip.h"

enum { PARSER_FLAGS = TOKEN_STARTS_LINE | TOKEN_NOISE | TOKEN_HOLDS_SEMICOLON | TOKEN_UNREAD };

static char last_byte(const Token *token)
{
    return token->length ? token->text[token->length - 1] : '\0';
}

/* `>` `>`, `.` `5`, `1e` `+` and `1e+` `5` are one token where nothing parts them. */
static bool continues(const Token *last, const Token *next)
{
    if (last->type == TOKEN_GREATER)
        return next->type == TOKEN_GREATER && last->length == 1;
    if (last->type == TOKEN_DOT)
        return next->type == TOKEN_NUMBER;
    if (last->type != TOKEN_NUMBER || last->length + next->length > UINT16_MAX)
        return false;
    if (next->type == TOKEN_SIGN)
        return str_is_one_of(last_byte(last), memchr(last->text, 'x', last->length) ? "pP" : "eE");
    return next->type == TOKEN_NUMBER;
}

static void add(PpTokens *out, Token token, bool is_spaced)
{
    if (out->len && vec_last(out).token.text + vec_last(out).token.length == token.text &&
        continues(&vec_last(out).token, &token)) {
        Token *last = &vec_last(out).token;
        last->type = last->type == TOKEN_DOT ? TOKEN_NUMBER : last->type;
        last->length += token.length;
        return;
    }
    token.flags &= (uint8_t)~PARSER_FLAGS;
    vec_push(out, (PpToken){.token = token, .is_spaced = is_spaced});
}

void pp_token_add(PpTokens *out, const Token *token)
{
    add(out, *token, !token_touches_next(token - 1));
}

/* Between two of the lexer's tokens lie blanks, comments, and the brackets that closed nothing.
 * Returns whether a blank follows the last of those. A backslash and its newline are no blank. */
static bool add_gap(PpTokens *out, const char *at, const char *end, bool is_spaced)
{
    while (at < end) {
        const char *after = *at == '/' ? skip_comment(at, end) : at;
        if (str_is_one_of(*at, ")]}")) {
            TokenType type = *at == ')'   ? TOKEN_CLOSE_PAREN
                             : *at == ']' ? TOKEN_CLOSE_SQUARE
                                          : TOKEN_CLOSE_BRACE;
            add(out, (Token){.text = at, .length = 1, .type = type}, is_spaced);
            is_spaced = false;
        } else if (!str_is_one_of(*at, "\\\r\n")) {
            is_spaced = true;
        }
        at = after > at ? after : at + 1;
    }
    return is_spaced;
}

void pp_token_add_replacement(PpTokens *out, const Decl *macro)
{
    bool is_spaced = false;
    for (const Token *at = macro->value.first; macro->name_token && at <= macro->value.end; at++) {
        if (at[-1].length < UINT16_MAX)
            is_spaced = add_gap(out, at[-1].text + at[-1].length, at->text, is_spaced);
        if (at < macro->value.end && at->length) {
            add(out, *at, is_spaced);
            is_spaced = false;
        }
    }
}

/* The type of the one token that `text` is, or TOKEN_END. */
static TokenType type_of_text(Str text)
{
    Arena arena = {0};
    PpTokens read = {0};
    TokenRange tokens = lexer_run(text, LEX_DIRECTIVE, false, NULL, &arena);
    for (const Token *at = tokens.first; at < tokens.end; at++)
        pp_token_add(&read, at);
    bool is_one = read.len == 1 && read.items[0].token.length == text.len;
    TokenType type = is_one ? read.items[0].token.type : TOKEN_END;
    vec_free(&read);
    arena_free(&arena);
    return type;
}

/* The origin is kept just before the pasted text. */
bool pp_token_paste(PpToken *left, const PpToken *right, Str origin, bool is_cxx, Arena *arena)
{
    enum { LONGEST_BYTES = 2048 };
    const Token *head = &left->token;
    const Token *tail = &right->token;
    size_t length = (size_t)head->length + tail->length;
    if (length > LONGEST_BYTES)
        return false;
    char *text = (char *)arena_alloc(arena, sizeof origin + length) + sizeof origin;
    memcpy(text - sizeof origin, &origin, sizeof origin);
    memcpy(text, head->text, head->length);
    memcpy(text + head->length, tail->text, tail->length);
    Str whole = {text, length};
    TokenType type = length == 0 || str_name_length(whole) < length ? type_of_text(whole)
                     : head->type == TOKEN_NUMBER                   ? TOKEN_NUMBER
                                                  : token_type_of_word(whole, is_cxx);
    if (type == TOKEN_END)
        return false;
    left->token = (Token){text, token_hash(whole), (uint16_t)length, type, TOKEN_PASTED};
    return true;
}

bool pp_token_quote(PpRange tokens, Token *string, Arena *arena)
{
    Buffer text = {0};
    vec_push(&text, '"');
    bool is_spaced = false;
    for (const PpToken *at = tokens.first; at < tokens.end && text.len < UINT16_MAX; at++) {
        is_spaced |= at->is_spaced;
        if (at->token.length == 0)
            continue;
        if (is_spaced && text.len > 1)
            vec_push(&text, ' ');
        is_spaced = false;
        bool is_literal = at->token.type == TOKEN_STRING || at->token.type == TOKEN_CHARACTER;
        for (size_t i = 0; i < at->token.length; i++) {
            if (is_literal && str_is_one_of(at->token.text[i], "\\\""))
                vec_push(&text, '\\');
            vec_push(&text, at->token.text[i]);
        }
    }
    vec_push(&text, '"');
    bool fits = text.len < UINT16_MAX;
    Str kept = fits ? arena_str(arena, buffer_str(&text)) : STR("\"\"");
    *string = (Token){.text = kept.ptr, .length = (uint16_t)kept.len, .type = TOKEN_STRING};
    vec_free(&text);
    return fits;
}

bool pp_token_needs_blank(const PpToken *token)
{
    static const char *const joining = "++ -- -> << >> <= >= == != && || += -= *= /= %= &= |= ^= "
                                       "## :: .. /* // <: <% %> :> %:";
    const Token *last = &token[-1].token;
    const Token *next = &token->token;
    if (token->is_spaced || last->text + last->length == next->text || next->length == 0)
        return token->is_spaced;
    char pair[] = {last_byte(last), next->text[0]};
    if (str_is_name_byte((unsigned char)pair[0]) || last->type == TOKEN_NUMBER)
        return str_is_name_byte((unsigned char)pair[1]) || str_is_one_of(pair[1], "\"'") ||
               (last->type == TOKEN_NUMBER && (pair[1] == '.' || continues(last, next)));
    return continues(last, next) || str_list_has(joining, (Str){pair, sizeof pair});
}

void pp_token_spell(PpRange tokens, Buffer *out)
{
    for (const PpToken *at = tokens.first; at < tokens.end; at++) {
        if (at > tokens.first && pp_token_needs_blank(at))
            vec_push(out, ' ');
        /* A literal may be continued on the next line. */
        Str text = token_text(&at->token);
        for (size_t i = 0; i < text.len; i++) {
            Str rest = str_from(text, i);
            if (str_starts_with(rest, STR("\\\n")) || str_starts_with(rest, STR("\\\r\n")))
                i = str_line_end(text, i);
            else
                vec_push(out, text.ptr[i]);
        }
    }
}

TokenRange pp_token_seal(PpRange tokens, Arena *arena)
{
    Tokens plain = {0};
    vec_reserve(&plain, (size_t)(tokens.end - tokens.first));
    for (const PpToken *at = tokens.first; at < tokens.end; at++) {
        Token token = at->token;
        if (token.type == TOKEN_GREATER && token.length == 2) {
            token = (Token){.text = token.text, .length = 1, .type = TOKEN_GREATER};
            vec_push(&plain, token);
            token.text++;
        }
        vec_push(&plain, token);
    }
    TokenRange sealed = token_seal(arena, plain.items, plain.len);
    vec_free(&plain);
    return sealed;
}
