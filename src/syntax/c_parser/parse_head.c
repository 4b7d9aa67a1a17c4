/* A declaration's type and one declarator. Any name in them may be a macro, so its names are
 * gathered until a keyword, a `*` or the end shows which is the type and which the declared name.
 */
#include "syntax/c_parser/parser.h"

enum { MOST_WORDS = 8, MOST_NESTED_DECLARATORS = 8 };

typedef struct {
    Parser *parser;
    Head *head;
    Word words[MOST_WORDS];
    size_t count;
    Word last_macro; /* the last name with arguments that was not a function */
    bool after_pointer;
    int nesting;
} HeadReader;

static bool is_one_token(Word word)
{
    return word.first == word.name && word.end == word.name + 1;
}

static MacroLikeness likeness(Word word)
{
    return is_one_token(word) ? token_macro_likeness(word.name) : LIKENESS_NONE;
}

/* Takes the likeliest of the gathered words for the type, if there is none yet, and the others for
 * attributes. */
static void settle_words(HeadReader *reader, bool may_be_type)
{
    Head *head = reader->head;
    const Word *type = NULL;
    for (size_t i = 0; may_be_type && !head->has_type && i < reader->count; i++)
        if (!type || likeness(reader->words[i]) < likeness(*type) ||
            (likeness(reader->words[i]) != LIKENESS_RESERVED &&
             likeness(reader->words[i]) == likeness(*type)))
            type = &reader->words[i];
    for (size_t i = 0; i < reader->count; i++) {
        const Word *word = &reader->words[i];
        parser_hush(word == type ? word->name + 1 : word->first, word->end);
        if (word == type)
            parser_hush(word->first, word->name);
    }
    if (type || (may_be_type && !head->has_type && reader->last_macro.name)) {
        head->decl.type = type ? type->first : reader->last_macro.first;
        head->has_type = true;
        if (!type)
            parser_unhush(reader->last_macro.name);
    }
    reader->count = 0;
}

static void gather(HeadReader *reader, Word word)
{
    if (reader->count == MOST_WORDS) {
        parser_hush(reader->words[0].first, reader->words[0].end);
        memmove(reader->words, reader->words + 1, --reader->count * sizeof(Word));
    }
    reader->words[reader->count++] = word;
}

static void take_name(HeadReader *reader, Word word)
{
    settle_words(reader, true);
    reader->head->name = word;
}

/* `struct s { ... } __packed;` declares no variable. */
static bool only_attributes_follow_record(const HeadReader *reader)
{
    const Head *head = reader->head;
    if (!head->decl.record || !head->decl.record->name.len || head->is_typedef ||
        (head->decl.flags & DECL_STATIC) || !reader->count || reader->after_pointer ||
        reader->parser->context != CONTEXT_NAMESPACE)
        return false;
    Word last = reader->words[reader->count - 1];
    return likeness(reader->words[0]) == LIKENESS_RESERVED && likeness(last) == LIKENESS_RESERVED &&
           last.end->type == TOKEN_SEMICOLON;
}

/* Of the gathered words from index `first` on, the one that is least like a macro. */
static size_t likeliest_name(const HeadReader *reader, size_t first)
{
    const Head *head = reader->head;
    size_t best = first;
    for (size_t i = first + 1; i < reader->count; i++) {
        MacroLikeness mine = likeness(reader->words[i]);
        MacroLikeness theirs = likeness(reader->words[best]);
        bool is_after_attribute = first == 1 && best == 1 && likeness(reader->words[0]) > theirs;
        if (mine < theirs || mine == LIKENESS_NONE ||
            (mine == LIKENESS_CAPITALS && is_after_attribute) ||
            (mine == theirs && head->is_typedef && !head->decl.record) ||
            (mine == LIKENESS_RESERVED && theirs == LIKENESS_RESERVED &&
             parse_is_likelier_name(reader->parser, reader->words[i].name,
                                    reader->words[best].name)))
            best = i;
    }
    return best;
}

/* Picks the declared name of a variable from the gathered words. */
static void settle_name(HeadReader *reader)
{
    Head *head = reader->head;
    bool macro_is_type = reader->last_macro.name && reader->count == 1 &&
                         likeness(reader->words[0]) != LIKENESS_RESERVED &&
                         reader->words[0].first > reader->last_macro.first;
    size_t first = head->has_type || macro_is_type ? 0 : 1;
    if (only_attributes_follow_record(reader)) {
        settle_words(reader, false);
    } else if (reader->count > first) {
        size_t best = likeliest_name(reader, first);
        if (best + 1 < reader->count)
            parser_hush(reader->words[best + 1].first, reader->words[reader->count - 1].end);
        reader->count = best;
        take_name(reader, reader->words[best]);
    } else if (reader->parser->context == CONTEXT_PARAMETER) {
        settle_words(reader, true);
    } else if (reader->last_macro.name) {
        head->macro = reader->last_macro;
    } else if (reader->count) {
        head->macro = reader->words[0];
    }
}

static bool is_constructor(const HeadReader *reader, Word word)
{
    if (word.name[-1].type == TOKEN_SCOPE) {
        const Token *owner = word.name - 2;
        const Token *less = owner->type == TOKEN_GREATER ? token_angles_start(owner) : NULL;
        return str_equal(token_text(less ? less - 1 : owner), token_text(word.name));
    }
    const Decl *scope = reader->parser->scope;
    if (scope->kind == KIND_NONE && scope->parent)
        scope = scope->parent;
    return reader->parser->context == CONTEXT_RECORD &&
           str_equal(scope->name, token_text(word.name));
}

static bool ends_like_function(const Token *after)
{
    if (after->type == TOKEN_ASSIGN)
        return token_spells(after + 1, "0") || after[1].type == TOKEN_DEFAULT ||
               after[1].type == TOKEN_DELETE;
    if (after->type == TOKEN_OPEN_SQUARE)
        return after[1].type == TOKEN_OPEN_SQUARE; /* an attribute */
    return after->type != TOKEN_OPEN_PAREN && after->type != TOKEN_STAR && after->type != TOKEN_DOT;
}

/* Does the name come later, as in `int __printf(1, 2) log(...)`? */
static bool name_follows(const Token *after)
{
    if (after->type == TOKEN_BUILTIN || token_is_record_key(after))
        return true;
    return after->type == TOKEN_NAME && token_macro_likeness(after) == LIKENESS_NONE &&
           !token_spells(after, "override") && !token_spells(after, "final");
}

/* With no type before it, a function is an old-style definition or has its type on the last line.
 */
static bool is_untyped_function(const HeadReader *reader, Word word, ListLook look)
{
    const Token *after = token_next(word.call);
    if (reader->parser->context != CONTEXT_NAMESPACE && !reader->last_macro.name)
        return false;
    if (likeness(word) != LIKENESS_NONE || look == LOOKS_LIKE_VALUES)
        return false;
    return after->type == TOKEN_OPEN_BRACE ||
           (look == LOOKS_LIKE_PARAMETERS &&
            (reader->last_macro.name || word.first[-1].type == TOKEN_CLOSE_PAREN));
}

/* Is this word with parentheses the declared name, and not a macro? */
static bool is_declarator(const HeadReader *reader, Word word)
{
    if (!is_one_token(word) || is_constructor(reader, word))
        return true;
    const Token *after = token_next(word.call);
    if (!ends_like_function(after))
        return false;
    /* `void format(1, 2) log(...)`; but in C++ `T name(1, 2);` constructs a variable. */
    if (parse_list_has_literal(word.call) && name_follows(after))
        return false;
    bool has_type = reader->head->has_type;
    /* `int x SEC("y")` and `CMD(run) {` declare no function. */
    bool is_bare_capitals = token_is_in_capitals(word.name);
    if (is_bare_capitals && has_type && reader->count && !reader->parser->unit->is_cxx &&
        parse_list_look(word.call) == LOOKS_LIKE_VALUES)
        return false;
    if (is_bare_capitals && !has_type && !reader->count)
        return false;
    if (likeness(word) == LIKENESS_NONE && (has_type || reader->count))
        return true;
    if (reader->head->decl.record && !reader->after_pointer)
        return false;
    ListLook look = parse_list_look(word.call);
    if (!has_type && !reader->count)
        return is_untyped_function(reader, word, look);
    if (look == LOOKS_LIKE_PARAMETERS && word.call[1].type != TOKEN_CLOSE_PAREN)
        return true;
    bool has_name = reader->count > (has_type ? 0 : 1) &&
                    likeness(reader->words[reader->count - 1]) == LIKENESS_NONE;
    if (has_name || (name_follows(after) && !token_starts_line(after)))
        return false;
    if (look == LOOKS_LIKE_VALUES)
        return reader->parser->unit->is_cxx && likeness(word) == LIKENESS_CAPITALS &&
               !name_follows(after) &&
               (has_type || likeness(reader->words[reader->count - 1]) == LIKENESS_NONE);
    return look == LOOKS_LIKE_PARAMETERS || has_type ||
           likeness(reader->words[reader->count - 1]) == LIKENESS_NONE;
}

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

static const Token *read_parts(HeadReader *reader, const Token *at);

/* `(*name)(parameters)`, `(*name)[size]`, `(name)(parameters)` or a bare `(parameters)`. */
static const Token *read_nested(HeadReader *reader, const Token *paren)
{
    Head *head = reader->head;
    settle_words(reader, true);
    const Token *after = token_next(paren);
    bool is_bare_list = reader->parser->context == CONTEXT_PARAMETER &&
                        after->type != TOKEN_OPEN_PAREN && after->type != TOKEN_OPEN_SQUARE &&
                        paren[1].type != TOKEN_STAR;
    if (!head->has_type || ++reader->nesting > MOST_NESTED_DECLARATORS)
        return paren;
    if (is_bare_list) {
        head->decl.flags |= DECL_CALLABLE;
        return after;
    }
    uint8_t outer_pointers = head->decl.pointers;
    read_parts(reader, paren + 1);
    if (after->type != TOKEN_OPEN_PAREN)
        return read_arrays(&head->decl, after);
    bool is_pointer = head->decl.pointers > outer_pointers || (head->decl.flags & DECL_REFERENCE);
    head->decl.pointers = outer_pointers;
    head->decl.flags |= is_pointer ? DECL_CALLABLE : 0;
    if (!head->is_function) {
        head->decl.parameters = after;
        head->is_function = !is_pointer;
    }
    if (head->is_function && !is_pointer && head->name.name) {
        parser_hush(paren, paren + 1);
        parser_hush(after - 1, after);
    }
    parser_hush(after + 1, token_partner(after));
    return token_next(after);
}

/* Is this a line of just `MACRO(...)`, with no function's name, body or `;` to follow? */
static bool is_macro_line(const Token *name)
{
    if (name->type != TOKEN_NAME || name[1].type != TOKEN_OPEN_PAREN || !token_starts_line(name) ||
        !token_is_in_capitals(name))
        return false;
    const Token *after = token_next(name + 1);
    if (token_ends_group(after))
        return true;
    if (after->type == TOKEN_NAME && !token_is_in_capitals(after) && parse_word(after).call)
        return false;
    return token_starts_line(after) && token_is_word(after);
}

/* Is this a line of just `MACRO`, and not the type of a name on the next? */
static bool is_bare_macro_line(Word word)
{
    const Token *after = word.end;
    if (!is_one_token(word) || !token_starts_line(word.first) || !token_starts_line(after))
        return false;
    if (token_is_in_capitals(word.name) && is_macro_line(after))
        return true;
    return likeness(word) == LIKENESS_CAPITALS &&
           (token_is_keyword(after) || token_ends_group(after) ||
            (after->type == TOKEN_NAME && after[1].type != TOKEN_OPEN_PAREN &&
             after[1].type != TOKEN_SEMICOLON));
}

/* Do only macros in capitals lie between `at` and a body? */
static bool attributes_lead_to_body(const Token *at)
{
    for (int count = 0; count < MOST_WORDS && at->type == TOKEN_NAME && token_is_in_capitals(at);
         count++)
        at = token_past_call(at);
    return at->type == TOKEN_OPEN_BRACE;
}

/* Does a macro that stands before any type make a whole declaration by itself? */
static bool stands_alone(const HeadReader *reader, Word word, const Token *after)
{
    const Head *head = reader->head;
    if (head->has_type || reader->count || head->decl.templates || head->is_typedef ||
        reader->parser->context == CONTEXT_PARAMETER)
        return false;
    if (!word.call)
        return word.first == head->start && reader->parser->context != CONTEXT_BLOCK &&
               is_bare_macro_line(word);
    if (word.first != head->start && likeness(word) != LIKENESS_CAPITALS)
        return false;
    return token_starts_line(after) ||
           (after->type == TOKEN_NAME && attributes_lead_to_body(after)) ||
           (after->type == TOKEN_NAME && after[1].type == TOKEN_OPEN_PAREN &&
            token_macro_likeness(after) == LIKENESS_CAPITALS);
}

/* Returns NULL once the head has ended, at `head->stop`. */
static const Token *read_word(HeadReader *reader, const Token *at)
{
    Head *head = reader->head;
    Word word = parse_word(at);
    if (!word.name)
        return parser_hush(at, word.end);
    bool is_type_of_nested =
        word.call && (parse_opens_declarator(word.call) ||
                      (!head->has_type && !reader->count && likeness(word) == LIKENESS_NONE &&
                       token_next(word.call)->type == TOKEN_OPEN_PAREN));
    if (is_type_of_nested && word.name->type != TOKEN_OPERATOR)
        word.call = NULL;
    const Token *after = word.call ? token_next(word.call) : word.end;
    if (word.call && is_declarator(reader, word)) {
        take_name(reader, word);
        head->is_function = true;
        head->decl.parameters = word.call;
        head->decl.flags |= is_constructor(reader, word) ? DECL_CONSTRUCTOR : 0;
        head->stop = after;
        return NULL;
    }
    bool makes_name = word.call && (head->has_type || reader->count) &&
                      (after->type == TOKEN_OPEN_PAREN || after->type == TOKEN_OPEN_SQUARE) &&
                      !parse_opens_declarator(after) && after[1].type != TOKEN_OPEN_SQUARE;
    if (makes_name || stands_alone(reader, word, after)) {
        head->macro = word;
        head->stop = after;
        return NULL;
    }
    if (!word.call) {
        gather(reader, word);
        return after;
    }
    if (!reader->last_macro.name || likeness(word) != LIKENESS_RESERVED)
        reader->last_macro = word;
    return parser_hush(at, after);
}

static const Token *read_pointer(HeadReader *reader, const Token *at)
{
    Decl *decl = &reader->head->decl;
    settle_words(reader, true);
    reader->after_pointer = true;
    if (at->type == TOKEN_STAR)
        decl->pointers += decl->pointers < UINT8_MAX;
    else
        decl->flags |= at->type == TOKEN_AND ? DECL_RVALUE : DECL_REFERENCE;
    return at + 1;
}

static const Token *read_type_keyword(HeadReader *reader, const Token *at)
{
    Head *head = reader->head;
    settle_words(reader, false);
    reader->last_macro = (Word){0};
    if (token_is_record_key(at))
        return parse_record(reader->parser, head, at);
    if (!head->has_type || head->decl.type == NULL || head->decl.type->type == TOKEN_AUTO)
        head->decl.type = at;
    head->has_type = true;
    if (at[1].type != TOKEN_OPEN_PAREN ||
        (at->type != TOKEN_TYPEOF && !token_spells(at, "_BitInt")))
        return at + 1;
    const Token *after = token_next(at + 1);
    return parser_hush(at + 1, after->type == TOKEN_SCOPE ? parse_word(after).end : after);
}

/* Returns NULL if `at` is no specifier. */
static const Token *read_specifier(HeadReader *reader, const Token *at)
{
    Head *head = reader->head;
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
        return at[1].type == TOKEN_STRING ? parser_hush(at + 1, at + 2) : at + 1;
    case TOKEN_CONST:
        head->decl.flags |= reader->after_pointer ? 0 : DECL_CONST;
        return parser_hush(at, at + 1);
    case TOKEN_VIRTUAL:
        head->decl.flags |= DECL_VIRTUAL;
        return parser_hush(at, at + 1);
    case TOKEN_FRIEND:
        head->decl.flags |= DECL_FRIEND;
        return parser_hush(at, at + 1);
    case TOKEN_ELLIPSIS:
        head->decl.flags |= DECL_VARIADIC;
        return at + 1;
    case TOKEN_CXX_MODIFIER:
        return parser_hush(at, token_spells(at, "explicit") ? token_past_call(at) : at + 1);
    case TOKEN_MODIFIER:
    case TOKEN_TYPENAME:
        return parser_hush(at, at + 1);
    default: {
        const Token *after = parse_skip_attributes(at);
        return after > at ? after : NULL;
    }
    }
}

static const Token *read_parts(HeadReader *reader, const Token *at)
{
    Head *head = reader->head;
    while (at != head->limit) {
        const Token *next;
        bool has_start = head->has_type || reader->count || reader->last_macro.name;
        if (at->type == TOKEN_NAME || at->type == TOKEN_SCOPE || at->type == TOKEN_OPERATOR ||
            (at->type == TOKEN_TILDE && at[1].type == TOKEN_NAME)) {
            next = read_word(reader, at);
            if (!next)
                return head->stop;
        } else if (at->type == TOKEN_BUILTIN || at->type == TOKEN_AUTO ||
                   at->type == TOKEN_TYPEOF || token_is_record_key(at)) {
            next = read_type_keyword(reader, at);
        } else if (token_is_pointer_mark(at) && has_start) {
            next = read_pointer(reader, at);
        } else if (at->type == TOKEN_OPEN_PAREN && (head->has_type || reader->count)) {
            return read_nested(reader, at);
        } else if (!(next = read_specifier(reader, at))) {
            break;
        }
        at = next;
    }
    settle_name(reader);
    return head->name.name || reader->parser->context == CONTEXT_PARAMETER
               ? read_arrays(&head->decl, at)
               : at;
}

void parse_head(Parser *parser, Head *head, const Token *at)
{
    HeadReader reader; /* not zeroed: `words` is large, and this is the parser's hottest path */
    reader.parser = parser;
    reader.head = head;
    reader.count = 0;
    reader.last_macro = (Word){0};
    reader.after_pointer = false;
    reader.nesting = 0;
    head->stop = read_parts(&reader, at);
}
