/* A declaration from its first word to its `;` or body: variables, typedefs and functions. */
#include "syntax/c_parser/parser.h"

static void name_decl(Parser *parser, Decl *decl, Word word)
{
    Arena *arena = parser->unit->arena;
    parser_set_name(decl, word.name);
    bool is_destructor = word.name[-1].type == TOKEN_TILDE;
    if (word.first < word.name - is_destructor)
        decl->qualifier = word.first;
    if (word.name->type == TOKEN_OPERATOR) {
        decl->flags |= DECL_OPERATOR;
        decl->name =
            decl_operator_name((TokenRange){word.name, token_skip_operator(word.name)}, arena);
        parser_hush(token_skip_operator(word.name), word.end);
    } else if (is_destructor) {
        decl->flags = (decl->flags & ~DECL_CONSTRUCTOR) | DECL_DESTRUCTOR;
        decl->name = arena_printf(arena, "~%.*s", STR_ARG(decl->name));
        parser_hush(word.name + 1, word.end);
    } else {
        decl->flags |= word.name[1].type == TOKEN_LESS ? DECL_SPECIALISATION : 0;
        parser_hush(word.name + 1, word.end);
        return;
    }
    decl->hash = token_hash(decl->name);
}

/* initialiser = attributes ("=" value | "{" values "}" | "(" values ")")?
 *             | ":" value                    the range of a `for`, or the width of a bit-field
 *             | "@" value                    the address, for embedded compilers */
static const Token *read_initialiser(Parser *parser, Decl *decl, const Token *at)
{
    at = parser_hush(at, parse_skip_trailing(at, TRAILING_DECLARATOR));
    const Token *first = at;
    if (at->type == TOKEN_ARROW && decl->parameters) /* `auto (*f)() -> T` */
        while (at->type != TOKEN_ASSIGN && !token_ends_statement(at))
            first = at = parser_hush(at, token_next(at));
    if (at->type == TOKEN_COLON && parser->context == CONTEXT_BLOCK) {
        decl->flags |= DECL_RANGE_ELEMENT;
        at = parse_skip_value(at + 1);
        decl->value = (TokenRange){first + 1, at};
    } else if (at->type == TOKEN_COLON ? parser->context == CONTEXT_RECORD
                                       : token_spells(at, "@")) {
        at = parse_skip_value(at + 1);
    } else if (at->type == TOKEN_ASSIGN) {
        /* A template declares one name, so any comma is between template arguments. */
        at = decl->templates ? parse_skip_statement(at + 1) : parse_skip_value(at + 1);
        decl->value = (TokenRange){first + 1, at};
    } else if (at->type == TOKEN_OPEN_BRACE || at->type == TOKEN_OPEN_PAREN) {
        at = token_next(at);
        decl->value = (TokenRange){first, at};
    }
    if (parser->unit->is_cxx || parser->context == CONTEXT_BLOCK)
        parse_nested_values(parser, decl);
    return parser_hush(first, at);
}

/* Is this the name of a variable that was declared a little before? */
static bool is_recent_value(const Parser *parser, const Token *name)
{
    enum { MOST_SEARCHED = 64 };
    size_t count = parser->pending.len;
    for (size_t i = count; i-- > 0 && count - i <= MOST_SEARCHED;) {
        const Decl *decl = parser->pending.items[i];
        if (decl->hash == name->value && decl->name.len)
            return decl->kind == KIND_VARIABLE;
    }
    return false;
}

/* In C++, `T name(...)` may construct a variable. `Lock guard(mutex);` and `Lock open(path_t);`
 * have one shape: in a block it is mostly the first, and outside mostly the second. */
static bool constructs_variable(const Parser *parser, const Head *head)
{
    const Token *paren = head->decl.parameters;
    if (!parser->unit->is_cxx || parser->context == CONTEXT_RECORD || !head->has_type ||
        head->is_typedef || head->is_extern || paren != head->name.call ||
        head->name.name->type == TOKEN_OPERATOR || paren[1].type == TOKEN_CLOSE_PAREN ||
        (head->stop->type != TOKEN_SEMICOLON && head->stop->type != TOKEN_COMMA))
        return false;
    ListLook look = parse_list_look(paren);
    if (look == LOOKS_LIKE_VALUES)
        return true;
    if (head->decl.type && token_spells(head->decl.type, "void") && !head->decl.pointers)
        return false;
    /* `Size area(w * h);` */
    if (parser->context == CONTEXT_BLOCK)
        return look == LOOKS_LIKE_EITHER ||
               (paren[1].type == TOKEN_NAME && !token_is_word(parse_word(paren + 1).end));
    if (parse_list_has_type(paren))
        return false;
    /* Few functions return `const T`, or are constexpr without a body. */
    bool is_constant = head->is_constexpr || (head->decl.flags & DECL_CONST);
    if (is_recent_value(parser, paren + 1) ||
        (is_constant && !head->decl.pointers && !head->decl.templates &&
         !(head->decl.flags & (DECL_REFERENCE | DECL_RVALUE))))
        return true;
    /* `static Lock guard(mutex);` */
    Str first = token_text(paren + 1);
    bool holds_one_variable = token_partner(paren) == paren + 2 && first.ptr[0] >= 'a' &&
                              !str_ends_with(first, STR("_t"));
    return holds_one_variable && (head->decl.flags & DECL_STATIC) && head->decl.type &&
           head->decl.type->type != TOKEN_BUILTIN && !head->decl.pointers;
}

static Kind kind_of(const Parser *parser, const Head *head)
{
    if (head->is_typedef)
        return KIND_TYPEDEF;
    bool is_member = parser->context == CONTEXT_RECORD && !(head->decl.flags & DECL_FRIEND);
    if (head->is_function)
        return is_member ? KIND_METHOD : KIND_FUNCTION;
    if (parser->context == CONTEXT_BLOCK && !head->is_extern)
        return KIND_LOCAL;
    return is_member ? KIND_MEMBER : KIND_VARIABLE;
}

/* declarator = head (function-tail | initialiser) */
static Decl *add_declarator(Parser *parser, Head *head)
{
    if (head->is_function && constructs_variable(parser, head)) {
        head->is_function = false;
        head->stop = head->decl.parameters;
        head->decl.parameters = NULL;
    }
    Decl model = head->decl;
    name_decl(parser, &model, head->name);
    model.kind = kind_of(parser, head);
    model.extent = (TokenRange){head->start, head->stop};
    if (model.parameters)
        parser_hush(model.parameters + 1, token_partner(model.parameters));
    if (head->is_function && head->is_typedef)
        model.flags |= DECL_CALLABLE;
    Decl *decl = parser_add(parser, &model);
    if (kind_is_function(decl->kind)) {
        decl->extent.end = parse_function_tail(parser, decl, head->stop);
        return decl;
    }
    decl->extent.end = read_initialiser(parser, decl, head->stop);
    if (head->is_extern && !decl->value.first)
        decl->flags |= DECL_ONLY_DECLARES;
    for (const Token *at = head->start; head->is_extern && decl->value.first && at < head->stop;
         at++)
        if (at->type == TOKEN_EXTERN)
            parser_hush(at, at + 1); /* `extern const int size = 4;` defines it */
    return decl;
}

/* bindings = "[" name ("," name)* "]" ("=" value | ":" value | "{" value "}" | "(" value ")") */
static const Token *add_bindings(Parser *parser, const Head *head)
{
    const Token *after = token_next(head->stop);
    Decl model = head->decl;
    model.kind = parser->context == CONTEXT_BLOCK ? KIND_LOCAL : KIND_VARIABLE;
    model.flags |= DECL_BINDING | (after->type == TOKEN_COLON ? DECL_RANGE_ELEMENT : 0);
    const Token *end = parse_skip_value(after);
    model.value =
        token_opens(after) ? token_inside(after) : (TokenRange){after < end ? after + 1 : end, end};
    for (const Token *name = head->stop + 1; name < after; name++) {
        if (name->type != TOKEN_NAME)
            continue;
        parser_set_name(&model, name);
        model.extent = (TokenRange){name, name + 1};
        parser_add(parser, &model);
    }
    if (parser->context == CONTEXT_BLOCK)
        parse_values(parser, model.value);
    return parser_hush(head->start, end);
}

/* Starts the next declarator of a list from the type that they share. */
static void continue_head(Head *head, const Token *at)
{
    const uint32_t shared = DECL_STATIC | DECL_CONST | DECL_FRIEND;
    head->decl = (Decl){
        .flags = head->decl.flags & shared, .type = head->decl.type, .record = head->decl.record};
    head->start = at;
    head->is_function = false;
    head->name = head->macro = (Word){0};
}

/* `struct s { ... };`, `union { ... };`, `int : 4;`, or nonsense. */
static const Token *end_nameless(const Head *head)
{
    Decl *record = head->decl.record;
    const Token *at = head->stop;
    if (record && !record->name.len && !head->is_typedef && record->kind != KIND_ENUM)
        record->flags |= DECL_TRANSPARENT;
    if (at->type == TOKEN_COLON && head->has_type)
        return parser_hush(record ? at : head->start - (head->start[-1].type == TOKEN_COMMA),
                           parse_skip_value(at));
    return record || at->type == TOKEN_SEMICOLON ? at : parser_hush(head->start, at);
}

/* A declaration that stops short of its `;` was not understood, and nor is the rest of its line. */
static const Token *end_declaration(Parser *parser, const Token *start, const Token *at)
{
    enum { MOST_TOKENS = 200 }; /* keeps a long line of nonsense linear */
    if (token_ends_statement(at))
        return at + (at->type == TOKEN_SEMICOLON);
    if (at == start || at[-1].length == 0 ||
        (token_is_word(at) && token_starts_line(at) && token_is_in_capitals(at - 1)))
        return at; /* perhaps that macro brings the `;` */
    const Token *end = at;
    while (!token_ends_statement(end) && !token_starts_line(end) && end - at < MOST_TOKENS)
        end = token_next(end);
    parser_doubt(parser, start, end);
    return at;
}

/* `Box(const char *) -> Box<string>;` declares no name, but its parameters have a scope. */
static bool is_deduction_guide(const Parser *parser, const Token *at)
{
    if (at->type == TOKEN_CXX_MODIFIER)
        at = token_past_call(at);
    if (at->type != TOKEN_NAME || at[1].type != TOKEN_OPEN_PAREN ||
        parser->context == CONTEXT_BLOCK)
        return false;
    const Token *arrow = token_next(at + 1);
    return arrow->type == TOKEN_ARROW && arrow[1].type == TOKEN_NAME && arrow[1].value == at->value;
}

/* `friend class List;`, also with a macro before the name. */
static bool is_friend_class(const Token *at)
{
    if (at->type != TOKEN_FRIEND || !token_is_record_key(at + 1))
        return false;
    const Token *end = parse_word(at + 2).end;
    return (end->type == TOKEN_NAME ? parse_word(end).end : end)->type == TOKEN_SEMICOLON;
}

/* A scope for the parameters of a template that declares nothing new. */
static const Token *add_nameless_template(Parser *parser, const Head *head, const Token *parameters)
{
    const Token *end = parser_hush(head->start, parse_skip_statement(head->start));
    parser_add(parser, &(Decl){.kind = parameters ? KIND_FUNCTION : KIND_NONE,
                               .flags = parameters ? DECL_LAMBDA : 0,
                               .extent = {head->start, end},
                               .templates = head->decl.templates,
                               .parameters = parameters});
    return end;
}

/* Returns NULL unless a deduction guide or a friend class is at `at`. */
static const Token *read_nameless(Parser *parser, const Head *head, const Token *at)
{
    if (is_deduction_guide(parser, at))
        return add_nameless_template(parser, head,
                                     (at->type == TOKEN_NAME ? at : token_past_call(at)) + 1);
    if (!is_friend_class(at))
        return NULL;
    return head->decl.templates ? add_nameless_template(parser, head, NULL)
                                : parser_hush(at, parse_skip_statement(at));
}

/* Two words that are no variable: the instruction `push r1` before a line of assembly, and the end
 * of
 * `#define EXPORTED extern VISIBLE`. */
static bool only_looks_like_variable(const Parser *parser, const Head *head)
{
    const Token *name = head->name.name;
    if (!name || head->is_function || head->decl.record)
        return false;
    return parse_starts_assembly(head->stop) ||
           (head->stop->type == TOKEN_END && parser_is_in_macro(parser) &&
            (token_is_in_capitals(name) || token_macro_likeness(name) != LIKENESS_NONE));
}

/* A word in capitals with a blank line after it, such as `BEGIN_LIBRARY`, is no part of what
 * follows. */
static bool stands_apart(const Parser *parser, const Token *word)
{
    if (word->type != TOKEN_NAME || word[1].type != TOKEN_NAME || !token_starts_line(word + 1) ||
        word[2].type != TOKEN_OPEN_PAREN || !token_is_in_capitals(word) ||
        !unit_holds(parser->unit, word->text) || !unit_holds(parser->unit, word[1].text) ||
        word[1].text < word->text)
        return false;
    Str between = {word->text, (size_t)(word[1].text - word->text)};
    return str_contains(between, STR("\n\n")) || str_contains(between, STR("\n\r\n"));
}

/* declaration = head? ";" | declarator ("," declarator)* ";" | head bindings ";"
 *             | function-definition | deduction-guide | friend-class | invocation */
const Token *parse_declaration(Parser *parser, const Token *at, const Token *templates)
{
    if (!templates && stands_apart(parser, at))
        return parse_invocation(parser, at, parse_word(at));
    const Token *start = templates ? templates : at;
    Head head = {.start = start, .decl.templates = templates};
    const Token *end = read_nameless(parser, &head, at);
    if (end)
        return end;
    for (;;) {
        parse_head(parser, &head, at);
        if (head.macro.name && !head.name.name && !head.decl.record)
            return parse_invocation(parser, head.start, head.macro);
        if (only_looks_like_variable(parser, &head))
            return parser_hush(head.start, head.stop);
        if (head.name.name) {
            const Decl *decl = add_declarator(parser, &head);
            at = decl->extent.end;
            bool is_defined = kind_is_function(decl->kind) && !(decl->flags & DECL_ONLY_DECLARES);
            if (decl->body || (is_defined && token_is_word(at)))
                return at;
        } else if (head.stop->type == TOKEN_OPEN_SQUARE && head.decl.type &&
                   head.decl.type->type == TOKEN_AUTO) {
            at = add_bindings(parser, &head);
        } else {
            at = end_nameless(&head);
        }
        if (at->type != TOKEN_COMMA || !head.has_type)
            return end_declaration(parser, start, at);
        continue_head(&head, ++at);
    }
}

/* parameter = "this"? head ("=" value)? */
Decl *parse_parameter(Parser *parser, TokenRange tokens, uint32_t flags)
{
    const Token *first = parse_skip_attributes(tokens.first);
    if (parser->unit->is_cxx && token_spells(first, "this") && first + 1 < tokens.end) {
        flags |= DECL_OBJECT_PARAMETER;
        first++;
    }
    Head head = {.start = tokens.first};
    parse_head(parser, &head, first);
    Decl model = head.decl;
    if (head.name.name && head.name.name < tokens.end)
        parser_set_name(&model, head.name.name);
    model.kind = KIND_ARGUMENT;
    model.flags |= flags | (head.is_function ? DECL_CALLABLE : 0);
    model.extent = tokens;
    const Token *at = head.stop;
    while (at < tokens.end && at->type != TOKEN_ASSIGN)
        at = token_next(at);
    if (at < tokens.end)
        model.value = (TokenRange){at + 1, tokens.end};
    Decl *parameter = parser_add(parser, &model);
    parse_nested_values(parser, parameter);
    return parameter;
}
