#include "syntax/c_parser/pretty.h"

enum { INDENT = 4, LABEL_OUTDENT = 2 };

/* Braces whose contents have lines of their own. */
typedef struct {
    size_t brackets; /* those open in the statement around it */
    bool is_list;    /* of values or enumerators: a comma ends the line */
    bool goes_on;    /* its statement does after the `}`, as in `do {` and `struct s {` */
} PrettyBlock;

typedef struct {
    PpRange tokens;
    size_t columns;
    Buffer *out;
    size_t line_start;
    VEC(PrettyBlock) blocks;
    size_t brackets;  /* open in the statement at hand */
    bool ends_line;   /* before the next token */
    bool has_head;    /* the statement began with `if`, `for`, `while` or `else` */
    bool is_governed; /* and what it governs has a line of its own */
    bool is_label;    /* the statement is a label */
} Pretty;

static size_t room(const Pretty *pretty)
{
    size_t used = pretty->out->len - pretty->line_start;
    return used < pretty->columns ? pretty->columns - used : 0;
}

static void start_line(Pretty *pretty, size_t indent)
{
    vec_push(pretty->out, '\n');
    pretty->line_start = pretty->out->len;
    for (size_t i = 0; i < indent && i < pretty->columns / 2; i++)
        vec_push(pretty->out, ' ');
}

/* `{ }` and `{ 0, 1 }` stay on their line. */
static bool is_short_list(const Pretty *pretty, const PpToken *brace)
{
    size_t width = 0;
    int depth = 0;
    for (const PpToken *at = brace; at < pretty->tokens.end && width < pretty->columns / 2; at++) {
        depth += token_opens(&at->token) - token_closes(&at->token);
        if (depth == 0 || at->token.type == TOKEN_SEMICOLON)
            return depth == 0;
        width += at->token.length + 1U;
    }
    return false;
}

static PrettyBlock block_at(const Pretty *pretty, const PpToken *brace)
{
    const Token *last = brace > pretty->tokens.first ? &brace[-1].token : &brace->token;
    bool is_enum = last->type == TOKEN_ENUM ||
                   (brace - pretty->tokens.first > 1 && brace[-2].token.type == TOKEN_ENUM);
    bool is_in_list =
        pretty->blocks.len && vec_last(&pretty->blocks).is_list && last->type != TOKEN_OPEN_PAREN;
    bool is_list = is_enum || is_in_list || last->type == TOKEN_ASSIGN;
    return (PrettyBlock){
        pretty->brackets, is_list,
        is_list || (token_is_word(last) && last->type != TOKEN_ELSE && last->type != TOKEN_CONST)};
}

/* After `,` `=` `&&` `||`, and before `?` and `:`. */
static bool may_break_before(const PpToken *at)
{
    const Token *last = &at[-1].token;
    return last->type == TOKEN_COMMA || last->type == TOKEN_AND || last->type == TOKEN_ASSIGN ||
           token_spells(last, "||") || at->token.type == TOKEN_QUESTION ||
           at->token.type == TOKEN_COLON;
}

/* Does all fit up to the next such place in the same brackets, or the end of the line? */
static bool part_fits(const Pretty *pretty, const PpToken *first)
{
    size_t width = 0;
    int depth = 0;
    for (const PpToken *at = first; at < pretty->tokens.end && width <= room(pretty); at++) {
        if (at > first && depth <= 0 && may_break_before(at))
            break;
        width += at->token.length + (size_t)at->is_spaced;
        depth += token_opens(&at->token) - token_closes(&at->token);
        if (at->token.type == TOKEN_SEMICOLON || at->token.type == TOKEN_OPEN_BRACE)
            break;
    }
    return width <= room(pretty);
}

static void begin_statement(Pretty *pretty, const PpToken *at)
{
    TokenType type = at->token.type;
    pretty->is_governed = false;
    pretty->has_head = type >= TOKEN_IF && type <= TOKEN_WHILE;
    pretty->is_label =
        type == TOKEN_CASE || type == TOKEN_DEFAULT ||
        (type == TOKEN_NAME && at + 1 < pretty->tokens.end && at[1].token.type == TOKEN_COLON);
}

/* Does a simple statement begin here that is too long to follow its `if (...)`? */
static bool needs_own_line(const Pretty *pretty, const PpToken *first)
{
    if (!pretty->has_head || pretty->brackets || first[-1].token.type != TOKEN_CLOSE_PAREN ||
        !token_is_word(&first->token))
        return false;
    size_t width = 0;
    for (const PpToken *at = first; at < pretty->tokens.end && width <= room(pretty); at++) {
        width += at->token.length + (size_t)at->is_spaced;
        if (at->token.type == TOKEN_SEMICOLON || at->token.type == TOKEN_OPEN_BRACE)
            break;
    }
    return width > room(pretty);
}

static void write_gap(Pretty *pretty, const PpToken *at)
{
    size_t indent = pretty->blocks.len * INDENT;
    size_t deeper = indent + (pretty->is_governed ? 2 * INDENT : INDENT) + pretty->brackets;
    if (pretty->ends_line) {
        begin_statement(pretty, at);
        start_line(pretty, pretty->is_label && indent ? indent - LABEL_OUTDENT : indent);
    } else if (needs_own_line(pretty, at)) {
        pretty->is_governed = true;
        start_line(pretty, indent + INDENT);
    } else if (pretty->out->len - pretty->line_start > deeper + INDENT &&
               (may_break_before(at) ? !part_fits(pretty, at)
                                     : at->token.length >= room(pretty) &&
                                           (at->is_spaced || (token_opens(&at[-1].token) &&
                                                              at->token.length > 1)))) {
        start_line(pretty, deeper);
    } else if (pp_token_needs_blank(at) || at[-1].token.type == TOKEN_COMMA) {
        vec_push(pretty->out, ' ');
    }
    pretty->ends_line = false;
}

/* `} else`, `} while (0)`, `} name;`, `})` */
static bool stays_after_brace(const Pretty *pretty, const PpToken *brace, PrettyBlock block)
{
    TokenType next = brace + 1 < pretty->tokens.end ? brace[1].token.type : TOKEN_END;
    return block.goes_on || block.brackets || next == TOKEN_ELSE || next == TOKEN_SEMICOLON;
}

/* Follows a token that does not close a block. */
static void pass(Pretty *pretty, const PpToken *at)
{
    TokenType type = at->token.type;
    if (type == TOKEN_OPEN_BRACE && !is_short_list(pretty, at)) {
        PrettyBlock block = block_at(pretty, at);
        vec_push(&pretty->blocks, block);
        pretty->brackets = 0;
        pretty->ends_line = true;
    } else if (token_opens(&at->token)) {
        pretty->brackets++;
    } else if (pretty->brackets) {
        pretty->brackets -= token_closes(&at->token);
    } else {
        pretty->ends_line =
            type == TOKEN_SEMICOLON || (type == TOKEN_COLON && pretty->is_label) ||
            (type == TOKEN_COMMA && pretty->blocks.len && vec_last(&pretty->blocks).is_list);
    }
}

void pretty_write(PpRange tokens, size_t columns, Buffer *out, uint32_t *offsets)
{
    Pretty pretty = {tokens, columns, out, .line_start = out->len};
    for (const PpToken *at = tokens.first; at < tokens.end; at++) {
        bool closes_block =
            at->token.type == TOKEN_CLOSE_BRACE && pretty.brackets == 0 && pretty.blocks.len;
        PrettyBlock closed =
            closes_block ? pretty.blocks.items[--pretty.blocks.len] : (PrettyBlock){0};
        pretty.ends_line = closes_block || (pretty.ends_line && at->token.type != TOKEN_SEMICOLON);
        if (at > tokens.first)
            write_gap(&pretty, at);
        else
            begin_statement(&pretty, at);
        *offsets++ = (uint32_t)out->len;
        pp_token_spell((PpRange){at, at + 1}, out);
        if (closes_block) {
            pretty.brackets = closed.brackets;
            pretty.ends_line = !stays_after_brace(&pretty, at, closed);
        } else {
            pass(&pretty, at);
        }
    }
    vec_free(&pretty.blocks);
}
