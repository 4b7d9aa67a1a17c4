/* A declaration's type and one declarator:
 *
 *     head = (specifier | type-keyword | word | "*" | "&" | "&&")* (nested | suffix)?
 *
 * Which word is the type and which the name is for head_words.h to say. */
#include "syntax/c_parser/head_words.h"

enum { MOST_NESTED_DECLARATORS = 8 };

/* arrays = ("[" value? "]")* */
static const Token *read_arrays(Decl *decl, const Token *at)
{
    for (; at->type == TOKEN_OPEN_SQUARE; at = token_next(at)) {
        if (at[1].type == TOKEN_OPEN_SQUARE)
            break;
        parser_hush(at + 1, token_partner(at));
        decl->flags |= DECL_ARRAY;
        decl->pointers += decl->pointers < UINT8_MAX;
    }
    return at;
}

/* parameter-list = "(" parameters ")" | macro "(" "(" parameters ")" ")"
 *
 * Shows ctags just the two parentheses at `paren`, and returns the end. */
static const Token *pass_parameter_list(const Token *at, const Token *paren)
{
    const Token *end = parser_hush(at, at == paren ? token_next(at) : token_past_call(at));
    parser_unhush(paren);
    parser_unhush(token_partner(paren));
    return end;
}

static const Token *read_parts(HeadWords *words, const Token *at);

/* nested = "(" head ")" (parameter-list | arrays)
 *        | "(" parameters ")"                          a parameter of a function's type */
static const Token *read_nested(HeadWords *words, const Token *paren)
{
    Head *head = words->head;
    head_words_settle_type(words);
    const Token *after = token_next(paren);
    const Token *parameters = parse_parameter_list(after);
    if (!head->has_type || ++words->nesting > MOST_NESTED_DECLARATORS)
        return paren;
    if (words->parser->context == CONTEXT_PARAMETER && !parameters &&
        after->type != TOKEN_OPEN_SQUARE && paren[1].type != TOKEN_STAR) {
        head->decl.flags |= DECL_CALLABLE;
        return after;
    }
    uint8_t outer_pointers = head->decl.pointers;
    read_parts(words, paren + 1);
    if (head->is_function) { /* `void (*handler(int))(int)`: ctags needs only the inner list */
        parser_hush(paren, paren + 1);
        parser_hush(after - 1, token_opens(after) ? token_next(after) : after);
    }
    if (!parameters)
        return read_arrays(&head->decl, after);
    bool is_pointer = head->decl.pointers > outer_pointers || (head->decl.flags & DECL_REFERENCE);
    head->decl.pointers = outer_pointers;
    head->decl.flags |= is_pointer ? DECL_CALLABLE : 0;
    if (head->is_function)
        return parser_hush(after, after == parameters ? token_next(after) : token_past_call(after));
    head->decl.parameters = parameters;
    head->is_function = !is_pointer;
    if (head->is_function && head->name.name) {
        parser_hush(paren, paren + 1);
        parser_hush(after - 1, after);
    }
    return pass_parameter_list(after, parameters);
}

/* `T (*name)(int)` and `T (name)(int)`: the parentheses after this word are not its own. */
static bool precedes_nested(const HeadWords *words, Word word)
{
    if (word.name->type == TOKEN_OPERATOR)
        return false;
    if (parse_opens_declarator(word.call))
        return true;
    return !words->head->has_type && words->count == head_words_count_macros(words) &&
           (word.end != word.first + 1 || token_macro_likeness(word.name) == LIKENESS_NONE) &&
           token_next(word.call)->type == TOKEN_OPEN_PAREN;
}

/* `int NAME(run)(void)` and `int NAME(table)[4]`: a macro makes the declared name. */
static bool makes_name(const HeadWords *words, const Token *after)
{
    return (words->head->has_type || words->count) &&
           (after->type == TOKEN_OPEN_PAREN || after->type == TOKEN_OPEN_SQUARE) &&
           !parse_opens_declarator(after) && after[1].type != TOKEN_OPEN_SQUARE;
}

/* The `(` of the parameters where a macro stands between them and the name: `open PROTO((int a))`,
 * and `max NO_EXPANSION ()`, which keeps a macro called max from applying. Else NULL. */
static const Token *find_shielded_list(Word word)
{
    const Token *macro = word.end;
    if (macro->type != TOKEN_NAME || macro[1].type != TOKEN_OPEN_PAREN)
        return NULL;
    if ((token_spells(word.name, "max") || token_spells(word.name, "min")) &&
        token_is_in_capitals(macro) && parse_list_look(macro + 1) == LOOKS_LIKE_PARAMETERS)
        return macro + 1;
    return parse_parameter_list(macro);
}

static void take_function(HeadWords *words, Word name, const Token *parameters, const Token *stop)
{
    Head *head = words->head;
    head_words_settle_type(words);
    head->name = name;
    head->is_function = true;
    head->decl.parameters = parameters;
    head->decl.flags |= head_words_is_constructor(words, name) ? DECL_CONSTRUCTOR : 0;
    head->stop = stop;
}

/* word = "::"? (name template-arguments? "::")* ("~"? name template-arguments? | operator)
 *
 * It is a function's name with its parameter list, a macro with its arguments, or still unknown.
 * Returns NULL once the head has ended, at `head->stop`. */
static const Token *read_word(HeadWords *words, const Token *at)
{
    Head *head = words->head;
    if (at == head->start && at->type == TOKEN_NAME && words->parser->unit->is_cxx &&
        parse_is_key_macro(at))
        return parse_record(words->parser, head, at);
    Word word = parse_word(at);
    if (!word.name)
        return parser_hush(at, word.end); /* the `Class::` of a pointer to a member */
    const Token *wrapped = word.call ? NULL : find_shielded_list(word);
    if (wrapped && (head->has_type || words->count || words->last_macro.name)) {
        take_function(words, word, wrapped, pass_parameter_list(word.end, wrapped));
        return NULL;
    }
    if (word.call && precedes_nested(words, word))
        word.call = NULL;
    const Token *after = word.call ? token_next(word.call) : word.end;
    if (word.call && head_words_is_function(words, word)) {
        take_function(words, word, word.call, after);
        return NULL;
    }
    if ((word.call && makes_name(words, after)) || head_words_stands_alone(words, word, after)) {
        head->macro = word;
        head->stop = after;
        return NULL;
    }
    if (!word.call) {
        head_words_add(words, word);
        return after;
    }
    if (!words->last_macro.name || token_macro_likeness(word.name) != LIKENESS_RESERVED)
        words->last_macro = word;
    return parser_hush(at, after);
}

/* pointer = "*" | "^" | "&" | "&&" */
static const Token *read_pointer(HeadWords *words, const Token *at)
{
    Decl *decl = &words->head->decl;
    head_words_settle_type(words);
    words->after_pointer = true;
    if (at->type == TOKEN_AMPERSAND || at->type == TOKEN_AND)
        decl->flags |= at->type == TOKEN_AND && !words->nesting ? DECL_RVALUE : DECL_REFERENCE;
    else
        decl->pointers += decl->pointers < UINT8_MAX;
    return at + 1;
}

/* type-keyword = builtin | "auto" | record | "_BitInt" "(" value ")"
 *              | ("typeof" | "decltype" | "_Atomic") "(" ... ")" ("::" word)? */
static const Token *read_type_keyword(HeadWords *words, const Token *at)
{
    Head *head = words->head;
    head_words_drop(words);
    words->last_macro = (Word){0};
    if (token_is_record_key(at))
        return parse_record(words->parser, head, at);
    if (!head->has_type || head->decl.type == NULL || head->decl.type->type == TOKEN_AUTO)
        head->decl.type = at;
    head->has_type = true;
    if (at[1].type != TOKEN_OPEN_PAREN ||
        (at->type != TOKEN_TYPEOF && !token_spells(at, "_BitInt")))
        return at + 1;
    const Token *after = token_next(at + 1);
    bool has_member = after->type == TOKEN_SCOPE && at[2].type != TOKEN_AUTO;
    return parser_hush(at + 1, has_member ? parse_word(after).end : after);
}

/* specifier = "static" | "typedef" | "extern" string? | "virtual" | "friend" | "inline"
 *           | "explicit" ("(" value ")")? | "constexpr" | ...
 *
 * Returns NULL if none is at `at`. */
static const Token *read_specifier(Head *head, const Token *at)
{
    switch (at->type) {
    case TOKEN_STATIC:
        head->decl.flags |= DECL_STATIC;
        return at + 1;
    case TOKEN_TYPEDEF:
        head->is_typedef = true;
        return at + 1;
    case TOKEN_EXTERN:
        if (at[1].type == TOKEN_STRING && at[2].type == TOKEN_OPEN_BRACE)
            return NULL;
        head->is_extern = true;
        return at + 1;
    case TOKEN_STRING:
        return head->is_extern ? parser_hush(at, at + 1) : NULL;
    case TOKEN_VIRTUAL:
        head->decl.flags |= DECL_VIRTUAL;
        return parser_hush(at, at + 1);
    case TOKEN_FRIEND:
        head->decl.flags |= DECL_FRIEND;
        return parser_hush(at, at + 1);
    case TOKEN_CXX_MODIFIER:
        head->is_constexpr |= token_spells(at, "constexpr");
        return parser_hush(at, token_spells(at, "explicit") ? token_past_call(at) : at + 1);
    case TOKEN_MODIFIER:
        return parser_hush(at, at + 1);
    default:
        return NULL;
    }
}

/* qualifier = "const" | "typename" | "..." | attribute
 *
 * Returns NULL if none is at `at`. */
static const Token *read_qualifier(HeadWords *words, const Token *at)
{
    Decl *decl = &words->head->decl;
    switch (at->type) {
    case TOKEN_CONST:
        decl->flags |= words->after_pointer ? 0 : DECL_CONST;
        return parser_hush(at, at + 1);
    case TOKEN_ELLIPSIS:
        decl->flags |= DECL_VARIADIC;
        return at + 1;
    case TOKEN_TYPENAME:
        return parser_hush(at, at + 1);
    default: {
        const Token *after = parse_skip_attributes(at);
        return after > at ? after : NULL;
    }
    }
}

static const Token *read_parts(HeadWords *words, const Token *at)
{
    Head *head = words->head;
    while (at != head->limit) {
        const Token *next;
        bool has_start = head->has_type || words->count || words->last_macro.name;
        if (at->type == TOKEN_NAME || at->type == TOKEN_SCOPE || at->type == TOKEN_OPERATOR ||
            (at->type == TOKEN_TILDE && at[1].type == TOKEN_NAME)) {
            next = read_word(words, at);
            if (!next)
                return head->stop;
        } else if (at->type == TOKEN_BUILTIN || at->type == TOKEN_AUTO ||
                   at->type == TOKEN_TYPEOF || token_is_record_key(at)) {
            next = read_type_keyword(words, at);
            if (next[-1].type == TOKEN_CLOSE_BRACE && next[-1].length == 0)
                return next; /* `struct a {` #else `union a {`: the lexer has closed the first */
        } else if ((token_is_pointer_mark(at) || (words->nesting && token_is_caret(at))) &&
                   has_start) {
            next = read_pointer(words, at);
        } else if (at->type == TOKEN_OPEN_PAREN &&
                   (head->has_type || words->count || (has_start && parse_opens_declarator(at)))) {
            return read_nested(words, at);
        } else if ((next = read_specifier(head, at))) {
            head_words_pass_specifier(words);
        } else if (!(next = read_qualifier(words, at))) {
            break;
        }
        at = next;
    }
    head_words_settle_name(words);
    return head->name.name || words->parser->context == CONTEXT_PARAMETER
               ? read_arrays(&head->decl, at)
               : at;
}

void parse_head(Parser *parser, Head *head, const Token *at)
{
    HeadWords words; /* not zeroed: the array is large, and this is the parser's hottest path */
    words.parser = parser;
    words.head = head;
    words.count = words.leading = 0;
    words.last_macro = (Word){0};
    words.has_specifier = words.after_pointer = false;
    words.nesting = 0;
    head->stop = read_parts(&words, at);
}
