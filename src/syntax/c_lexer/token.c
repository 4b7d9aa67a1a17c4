#include "syntax/c_lexer/token.h"

#include "base/name_hash.h"
#include "syntax/c_lexer/brackets.h"

/* Bounds the look ahead at each `<`, which keeps a long run of comparisons linear. */
enum { MOST_ANGLE_TOKENS = 400 };

uint32_t token_hash(Str word)
{
    return name_hash(word.len ? word.ptr : "", word.len, word.len);
}

const Token *token_enclosing(const Token *token)
{
    const Token *at = token_closes(token) ? token_partner(token) : token;
    for (at--; at->type != TOKEN_END; at--) {
        if (token_opens(at))
            return at;
        if (at->type == TOKEN_COMMA || at->type == TOKEN_SEMICOLON)
            return at->value ? at - at->value : NULL;
        if (token_closes(at))
            at = token_partner(at);
    }
    return NULL;
}

static bool cannot_stand_in_angles(const Token *token)
{
    return token->type == TOKEN_END || token->type == TOKEN_SEMICOLON ||
           token->type == TOKEN_UPDATE || token->type == TOKEN_RETURN;
}

/* `a < b`. Inside `enable_if<a < b, T>` that compares; inside `vector < pair < A, B > >` not. */
static bool is_spaced(const Token *less)
{
    return less[-1].text + less[-1].length + 1 == less->text && less->text + 2 == less[1].text;
}

const Token *token_skip_angles(const Token *less)
{
    if (less->type != TOKEN_LESS)
        return NULL;
    unsigned depth = 1;
    const Token *at = less + 1;
    for (unsigned steps = 0; steps < MOST_ANGLE_TOKENS; steps++, at = token_next(at)) {
        if (token_closes(at) || cannot_stand_in_angles(at))
            return NULL;
        if (at->type == TOKEN_LESS && token_is_word(at - 1) &&
            (!is_spaced(at) || !token_touches_next(less)))
            depth++;
        else if (at->type == TOKEN_GREATER && --depth == 0)
            return at + 1;
    }
    return NULL;
}

/* In `is_same<A, B> || c`, the `>` cannot compare, since no operand follows it. */
static bool only_follows_operand(const Token *token)
{
    return token_ends_statement(token) || token->type == TOKEN_COMMA ||
           token->type == TOKEN_COMPARE || token->type == TOKEN_AND ||
           token->type == TOKEN_QUESTION || token->type == TOKEN_ELLIPSIS;
}

const Token *token_skip_call_angles(const Token *less)
{
    const Token *after = token_skip_angles(less);
    if (!after)
        return NULL;
    if (after->type == TOKEN_SCOPE || after->type == TOKEN_OPEN_BRACE)
        return after;
    if (after->type != TOKEN_OPEN_PAREN && !only_follows_operand(after))
        return NULL;
    for (const Token *at = less; at < after; at = token_next(at))
        if (at->type == TOKEN_COMPARE || at->type == TOKEN_QUESTION ||
            (at->type == TOKEN_AND && token_is_word(at + 1)))
            return NULL;
    return after;
}

const Token *token_skip_launch(const Token *at)
{
    if (at->type != TOKEN_ARITHMETIC || at[1].type != TOKEN_LESS || !token_spells(at, "<<"))
        return NULL;
    for (unsigned steps = 0; steps < MOST_ANGLE_TOKENS && !token_ends_statement(at);
         steps++, at = token_next(at))
        if (at->type == TOKEN_OPEN_PAREN && at[-1].type == TOKEN_GREATER &&
            at[-2].type == TOKEN_GREATER && at[-3].type == TOKEN_GREATER)
            return at;
    return NULL;
}

/* operator = "operator" ("()" | "[]" | ("new" | "delete") "[]"? | '""' name | symbol | type) */
const Token *token_skip_operator(const Token *keyword)
{
    enum { MOST_TYPE_TOKENS = 32 };
    const Token *at = keyword + 1;
    if (token_ends_statement(at))
        return at;
    if (token_opens(at))
        return token_next(at);
    if (at->type == TOKEN_NEW || at->type == TOKEN_DELETE)
        return at[1].type == TOKEN_OPEN_SQUARE ? token_next(at + 1) : at + 1;
    if (at->type == TOKEN_STRING)
        return at + 1 + token_is_word(at + 1);
    if (!token_is_word(at) && at->type != TOKEN_SCOPE) {
        /* `>>`, `>>=`, `<=>` and `->*` may be two tokens. */
        bool continues =
            at[1].type == TOKEN_GREATER || (at->type == TOKEN_ARROW && at[1].type == TOKEN_STAR);
        return at + 1 + (continues && token_touches_next(at));
    }
    for (int count = 0; count < MOST_TYPE_TOKENS; count++) {
        const Token *after = at->type == TOKEN_TYPEOF ? token_past_call(at) : token_skip_angles(at);
        if (!after && !token_is_word(at) && !token_is_pointer_mark(at) && at->type != TOKEN_SCOPE)
            break;
        at = after ? after : at + 1;
    }
    return at;
}

const Token *token_angles_start(const Token *greater)
{
    unsigned depth = 1;
    const Token *at = greater - 1;
    for (unsigned steps = 0; steps < MOST_ANGLE_TOKENS; steps++, at--) {
        if (token_opens(at) || cannot_stand_in_angles(at))
            return NULL;
        if (token_closes(at))
            at = token_partner(at);
        else if (at->type == TOKEN_GREATER)
            depth++;
        else if (at->type == TOKEN_LESS && !(is_spaced(at) && token_touches_next(greater - 1)) &&
                 --depth == 0)
            return token_is_word(at - 1) ? at : NULL;
    }
    return NULL;
}

TokenRange token_take_item(TokenRange *rest, SplitMode mode)
{
    TokenRange item = {rest->first, rest->first};
    while (item.end < rest->end && item.end->type != TOKEN_COMMA) {
        const Token *after = NULL;
        if (mode != SPLIT_MACRO && item.end->type == TOKEN_LESS && token_is_word(item.end - 1))
            after = mode == SPLIT_TYPES ? token_skip_angles(item.end)
                                        : token_skip_call_angles(item.end);
        item.end = after && after <= rest->end ? after : token_next(item.end);
    }
    rest->first = item.end < rest->end ? item.end + 1 : rest->end;
    return item;
}

TokenRange token_item(const Token *opener, size_t index, SplitMode mode)
{
    TokenRange rest = token_inside(opener);
    for (size_t i = 0; rest.first < rest.end; i++) {
        TokenRange item = token_take_item(&rest, mode);
        if (i == index)
            return item;
    }
    return (TokenRange){0};
}

size_t token_item_index(const Token *opener, const Token *token, SplitMode mode)
{
    TokenRange rest = token_inside(opener);
    size_t index = 0;
    while (rest.first < rest.end && token_take_item(&rest, mode).end < token)
        index++;
    return index;
}

/* `_In_` and `_Out_writes_`, Microsoft's annotations of parameters. */
static bool is_annotation(Str name)
{
    return name.len > 3 && name.ptr[1] >= 'A' && name.ptr[1] <= 'Z' && name.ptr[2] >= 'a' &&
           name.ptr[name.len - 1] == '_';
}

/* `Lib_EXPORT`: a macro of a library whose prefix has small letters. */
static bool ends_in_capitals(Str name)
{
    enum { FEWEST_CAPITALS = 4 };
    size_t start = name.len;
    while (start > 0 && name.ptr[start - 1] >= 'A' && name.ptr[start - 1] <= 'Z')
        start--;
    return name.len - start >= FEWEST_CAPITALS && name.ptr[start - 1] == '_';
}

MacroLikeness token_macro_likeness(const Token *name)
{
    enum { SHORTEST_MACRO_WITHOUT_UNDERSCORE = 5 };
    Str text = token_text(name);
    if (text.len >= 2 && text.ptr[0] == '_' && (text.ptr[1] == '_' || is_annotation(text)))
        return LIKENESS_RESERVED;
    bool has_underscore = false;
    for (size_t i = 0; i < text.len; i++) {
        if (text.ptr[i] >= 'a' && text.ptr[i] <= 'z')
            return i > 0 && ends_in_capitals(text) ? LIKENESS_CAPITALS : LIKENESS_NONE;
        has_underscore |= text.ptr[i] == '_';
    }
    return has_underscore || text.len >= SHORTEST_MACRO_WITHOUT_UNDERSCORE ? LIKENESS_CAPITALS
                                                                           : LIKENESS_NONE;
}

TokenRange token_seal(Arena *arena, const Token *tokens, size_t count)
{
    Brackets brackets;
    brackets_begin(&brackets, count);
    for (size_t i = 0; i < count; i++)
        brackets_add(&brackets, tokens[i]);
    return brackets_finish(&brackets, count ? tokens[count - 1].text : "", arena);
}

bool token_is_in_capitals(const Token *name)
{
    for (size_t i = 0; i < name->length; i++)
        if (name->text[i] >= 'a')
            return false;
    return name->length > 1;
}
