#include "syntax/c_lexer/objc.h"

enum { MOST_NESTED_MESSAGES = 200 };

typedef struct {
    Tokens out;
    const Token *owner; /* the class's name, within an @implementation or a category */
    bool in_interface;  /* or a protocol */
    int depth;          /* of brackets and messages */
    int file_depth;     /* that of declarations: deeper inside `extern "C" {` */
} Rewriter;

static bool is_at_word(const Token *at)
{
    return at->type == TOKEN_OTHER && at->text[0] == '@' && token_is_word(at + 1) &&
           token_touches_next(at);
}

static bool is_at_one_of(const Token *at, const char *words)
{
    return is_at_word(at) && str_list_has(words, token_text(at + 1));
}

bool objc_is_present(TokenRange tokens)
{
    for (const Token *at = tokens.first; at < tokens.end; at++)
        if (at->type == TOKEN_OTHER && token_starts_line(at) &&
            is_at_one_of(at, "interface implementation protocol class"))
            return true;
    return false;
}

static bool is_among_declarations(const Rewriter *rewriter)
{
    return rewriter->depth == rewriter->file_depth + 1;
}

static void keep_as(Rewriter *rewriter, const Token *token, TokenType type)
{
    vec_push(&rewriter->out, *token);
    vec_last(&rewriter->out).type = type;
}

/* Adds a token of no length, just before `next`. */
static void insert(Rewriter *rewriter, TokenType type, const Token *next)
{
    vec_push(&rewriter->out, (Token){.text = next->text, .type = type});
}

static void rewrite(Rewriter *rewriter, TokenRange tokens);

static const Token *skip_statement(const Token *at)
{
    while (!token_ends_statement(at))
        at = token_next(at);
    return at;
}

/* protocols = "<" name ("," name)* ">"
 *
 * They become base classes. `separator` goes before the first. */
static const Token *rewrite_protocols(Rewriter *rewriter, const Token *at, TokenType separator)
{
    const Token *end = token_skip_angles(at);
    for (; end && at < end; at = token_next(at)) {
        if (at->type != TOKEN_NAME || (at[1].type != TOKEN_COMMA && at + 2 != end))
            continue;
        insert(rewriter, separator, at);
        keep_as(rewriter, at, TOKEN_NAME);
        separator = TOKEN_COMMA;
    }
    return at;
}

static const Token *rewrite_implementation(Rewriter *rewriter, const Token *name, const Token *at);

/* class-head = name ("<" type-parameters ">")? (":" name | "(" category? ")")? protocols?
 *              ("{" instance-variables "}")?
 *
 * A category adds to a class from outside, as an implementation does. */
static const Token *rewrite_interface(Rewriter *rewriter, const Token *sign)
{
    const Token *at = sign + 3;
    const Token *after = token_skip_angles(at);
    if (after && (after->type == TOKEN_COLON || after->type == TOKEN_OPEN_PAREN))
        at = after;
    if (at->type == TOKEN_OPEN_PAREN)
        return rewrite_implementation(rewriter, sign + 2, at);
    keep_as(rewriter, sign, TOKEN_CLASS);
    keep_as(rewriter, sign + 2, TOKEN_NAME);
    bool has_base = at->type == TOKEN_COLON && at[1].type == TOKEN_NAME;
    if (has_base)
        rewrite(rewriter, (TokenRange){at, at + 2});
    at = rewrite_protocols(rewriter, has_base ? at + 2 : at, has_base ? TOKEN_COMMA : TOKEN_COLON);
    insert(rewriter, TOKEN_OPEN_BRACE, at);
    rewriter->in_interface = true;
    if (at->type != TOKEN_OPEN_BRACE)
        return at;
    rewrite(rewriter, token_inside(at));
    return token_next(at);
}

/* Instance variables in an implementation become static variables, which only its file sees. */
static const Token *rewrite_implementation(Rewriter *rewriter, const Token *name, const Token *at)
{
    rewriter->owner = name;
    if (at->type == TOKEN_COLON && at[1].type == TOKEN_NAME)
        at += 2;
    else if (at->type == TOKEN_OPEN_PAREN)
        at = token_next(at);
    const Token *after_protocols = token_skip_angles(at);
    at = after_protocols ? after_protocols : at;
    if (at->type != TOKEN_OPEN_BRACE)
        return at;
    for (const Token *first = at + 1; !token_closes(first);) {
        const Token *end = skip_statement(first);
        end += end->type == TOKEN_SEMICOLON;
        insert(rewriter, TOKEN_STATIC, first);
        rewrite(rewriter, (TokenRange){first, end});
        first = end;
    }
    return token_next(at);
}

/* method-type = ("(" type ")")?
 *
 * Without one it is `id`, which may be any object. */
static const Token *rewrite_type(Rewriter *rewriter, const Token *at)
{
    if (at->type != TOKEN_OPEN_PAREN) {
        insert(rewriter, TOKEN_AUTO, at);
        return at;
    }
    const Token *first = at + 1;
    while (token_is_word(first + 1) &&
           str_list_has("nullable nonnull oneway in out inout", token_text(first)))
        first++;
    /* Of the block `void (^)(int)`, whose name would stand inside, the first part must do. */
    const Token *end = first;
    while (!token_closes(end) && (end->type != TOKEN_OPEN_PAREN || end[-1].type == TOKEN_TYPEOF))
        end = token_next(end);
    rewrite(rewriter, (TokenRange){first, end});
    return token_next(at);
}

static void qualify(Rewriter *rewriter, const Token *name)
{
    if (!rewriter->owner)
        return;
    keep_as(rewriter, rewriter->owner, TOKEN_NAME);
    insert(rewriter, TOKEN_SCOPE, name);
}

/* property = "@property" ("(" attributes ")")? declaration
 *
 * From the declaration on, up to its name. */
static const Token *rewrite_property(Rewriter *rewriter, const Token *at)
{
    const Token *name = skip_statement(at) - 1;
    if (name <= at || name->type != TOKEN_NAME) {
        rewrite(rewriter, (TokenRange){at, name + 1});
        return name + 1;
    }
    rewrite(rewriter, (TokenRange){at, name});
    qualify(rewriter, name);
    return name;
}

/* method = ("-" | "+") method-type (word | (word? ":" method-type name)+ ("," "...")?) */
static const Token *rewrite_method(Rewriter *rewriter, const Token *sign)
{
    if (sign->text[0] == '+' && rewriter->in_interface)
        insert(rewriter, TOKEN_STATIC, sign);
    const Token *at = rewrite_type(rewriter, sign + 1);
    if (!token_is_word(at))
        return at;
    qualify(rewriter, at);
    keep_as(rewriter, at, TOKEN_NAME);
    insert(rewriter, TOKEN_OPEN_PAREN, ++at);
    for (const Token *first = at; at[token_is_word(at)].type == TOKEN_COLON;) {
        if (at > first)
            insert(rewriter, TOKEN_COMMA, at);
        at = rewrite_type(rewriter, at + token_is_word(at) + 1);
        if (token_is_word(at))
            keep_as(rewriter, at++, TOKEN_NAME);
    }
    if (at->type == TOKEN_COMMA && at[1].type == TOKEN_ELLIPSIS) {
        rewrite(rewriter, (TokenRange){at, at + 2});
        at += 2;
    }
    insert(rewriter, TOKEN_CLOSE_PAREN, at);
    return at + (rewriter->owner && at->type == TOKEN_SEMICOLON && at[1].type == TOKEN_OPEN_BRACE);
}

/* Does a word follow a whole operand, as the parts of a selector do? */
static bool is_selector_part(const Token *at)
{
    bool follows_operand = at[-1].type == TOKEN_NAME ||
                           (at[-1].type >= TOKEN_CLOSE_PAREN && at[-1].type <= TOKEN_CHARACTER);
    return follows_operand && token_is_word(at) &&
           (at[1].type == TOKEN_COLON || at[1].type == TOKEN_CLOSE_SQUARE);
}

/* The first word of the selector, if `square` opens a message; else NULL. */
static const Token *find_selector(const Token *square)
{
    bool may_subscript = square[-1].type == TOKEN_NAME || square[-1].type == TOKEN_CLOSE_SQUARE;
    for (const Token *at = square + 1; !token_closes(at); at = token_next(at))
        if (is_selector_part(at) && !(may_subscript && at[-1].type == TOKEN_CLOSE_PAREN))
            return at; /* and not the `i` of `a[(int)i]` */
    return NULL;
}

/* message = "[" value (word | (word ":" value)+) "]" */
static void rewrite_message(Rewriter *rewriter, const Token *square, const Token *selector)
{
    const Token *end = token_partner(square);
    keep_as(rewriter, square, TOKEN_OPEN_PAREN);
    rewrite(rewriter, (TokenRange){square + 1, selector});
    insert(rewriter, TOKEN_ARROW, selector);
    keep_as(rewriter, selector, TOKEN_NAME);
    insert(rewriter, TOKEN_OPEN_PAREN, selector + 1);
    for (const Token *part = selector; part[1].type == TOKEN_COLON && part < end;) {
        const Token *next = part + 2;
        while (next < end && !(is_selector_part(next) && next[1].type == TOKEN_COLON))
            next = token_next(next);
        rewrite(rewriter, (TokenRange){part + 2, next});
        if (next < end)
            insert(rewriter, TOKEN_COMMA, next);
        part = next;
    }
    insert(rewriter, TOKEN_CLOSE_PAREN, end);
    keep_as(rewriter, end, TOKEN_CLOSE_PAREN);
}

static const Token *end_class(Rewriter *rewriter, const Token *sign)
{
    if (rewriter->in_interface) {
        keep_as(rewriter, sign, TOKEN_CLOSE_BRACE);
        insert(rewriter, TOKEN_SEMICOLON, sign + 1);
    }
    rewriter->in_interface = false;
    rewriter->owner = NULL;
    return sign + 2;
}

/* From the `@` of a keyword. */
static const Token *rewrite_at_word(Rewriter *rewriter, const Token *sign)
{
    const Token *word = sign + 1;
    bool opens_class = word[1].type == TOKEN_NAME && word[2].type != TOKEN_SEMICOLON &&
                       word[2].type != TOKEN_COMMA && is_among_declarations(rewriter);
    if (opens_class && is_at_one_of(sign, "interface protocol"))
        return rewriter->in_interface ? word + 2 : rewrite_interface(rewriter, sign);
    if (opens_class && token_spells(word, "implementation"))
        return rewrite_implementation(rewriter, word + 1, word + 2);
    if (token_spells(word, "end"))
        return end_class(rewriter, sign);
    if (token_spells(word, "property") && is_among_declarations(rewriter))
        return rewrite_property(rewriter, token_past_call(word));
    if (token_is_word(word + 1) &&
        is_at_one_of(sign, "class protocol synthesize dynamic import compatibility_alias"))
        return skip_statement(word);
    if (token_spells(word, "selector") && word[1].type == TOKEN_OPEN_PAREN &&
        token_is_word(word + 2)) {
        keep_as(rewriter, word, TOKEN_NAME); /* `selector->draw`: a method of any class */
        insert(rewriter, TOKEN_ARROW, word + 2);
        keep_as(rewriter, word + 2, TOKEN_NAME);
        return token_past_call(word);
    }
    if (!is_at_one_of(sign, "public private protected package optional required"))
        keep_as(rewriter, word,
                is_at_one_of(sign, "try finally autoreleasepool") ? TOKEN_TRY
                : token_spells(word, "catch")                     ? TOKEN_CATCH
                : token_spells(word, "synchronized")              ? TOKEN_WHILE
                : token_spells(word, "throw")                     ? TOKEN_NOEXCEPT
                                                                  : word->type);
    return word + 1;
}

/* `typedef NS_ENUM(NSInteger, Kind) {` becomes `enum Kind {`. Returns NULL for other tokens. */
static const Token *rewrite_enum_macro(Rewriter *rewriter, const Token *at)
{
    if (at->type != TOKEN_TYPEDEF || at[1].type != TOKEN_NAME || at[2].type != TOKEN_OPEN_PAREN)
        return NULL;
    const Token *brace = token_next(at + 2);
    if (brace->type != TOKEN_OPEN_BRACE || (brace->flags & TOKEN_HOLDS_SEMICOLON) ||
        brace[-2].type != TOKEN_NAME || brace[-3].type != TOKEN_COMMA)
        return NULL;
    keep_as(rewriter, at, TOKEN_ENUM);
    keep_as(rewriter, brace - 2, TOKEN_NAME);
    return brace;
}

/* `for (Shape *shape in shapes)` */
static bool is_loop_in(const Token *at)
{
    enum { MOST_DECLARATION_TOKENS = 16 };
    if (at[-1].type != TOKEN_NAME || !token_spells(at, "in"))
        return false;
    const Token *first = at;
    while (at - first < MOST_DECLARATION_TOKENS && first->type > TOKEN_SEMICOLON)
        first--;
    return first->type == TOKEN_OPEN_PAREN && first[-1].type == TOKEN_FOR;
}

static bool starts_method(const Rewriter *rewriter, const Token *at)
{
    return at->type == TOKEN_SIGN && is_among_declarations(rewriter) &&
           (rewriter->in_interface || rewriter->owner) &&
           (token_starts_line(at) || at[-1].type == TOKEN_SEMICOLON ||
            at[-1].type == TOKEN_CLOSE_BRACE);
}

static const Token *rewrite_next(Rewriter *rewriter, const Token *at)
{
    const Token *next;
    if (is_at_word(at))
        return rewrite_at_word(rewriter, at);
    if (starts_method(rewriter, at))
        return rewrite_method(rewriter, at);
    if ((next = rewrite_enum_macro(rewriter, at)))
        return next;
    bool may_nest = token_opens(at) && rewriter->depth < MOST_NESTED_MESSAGES;
    if (may_nest && at->type == TOKEN_OPEN_SQUARE && (next = find_selector(at))) {
        rewrite_message(rewriter, at, next);
        return token_next(at);
    }
    if (at->type != TOKEN_OTHER || at[1].type != TOKEN_STRING) /* the `@` of a string */
        keep_as(rewriter, at, is_loop_in(at) ? TOKEN_COLON : at->type);
    if (!may_nest)
        return at + 1;
    bool is_linkage = at->type == TOKEN_OPEN_BRACE && at[-1].type == TOKEN_STRING;
    rewriter->file_depth += is_linkage;
    rewrite(rewriter, token_inside(at));
    rewriter->file_depth -= is_linkage;
    keep_as(rewriter, token_partner(at), token_partner(at)->type);
    return token_next(at);
}

static void rewrite(Rewriter *rewriter, TokenRange tokens)
{
    rewriter->depth++;
    for (const Token *at = tokens.first; at < tokens.end;)
        at = rewrite_next(rewriter, at);
    rewriter->depth--;
}

TokenRange objc_rewrite(TokenRange tokens, Arena *arena)
{
    Rewriter rewriter = {0};
    rewrite(&rewriter, tokens);
    TokenRange sealed = token_seal(arena, rewriter.out.items, rewriter.out.len);
    vec_free(&rewriter.out);
    return sealed;
}
