#include "syntax/c_parser/parser.h"

Decl *parser_add(Parser *parser, const Decl *model)
{
    Decl *decl = arena_copy(parser->unit->arena, model, sizeof *model);
    decl->unit = parser->unit;
    decl->parent = parser->scope;
    if (decl->name_token && (decl->name_token->flags & TOKEN_UNREAD))
        decl->flags |= DECL_GUESSED;
    if (parser->pending.len > parser->first_pending) {
        const Token *taken = vec_last(&parser->pending)->extent.end;
        if (decl->extent.first < taken)
            decl->extent.first = taken;
        if (decl->extent.end && decl->extent.end < taken)
            decl->extent.end = taken;
    }
    vec_push(&parser->pending, decl);
    if (parser->at_top && parser->context != CONTEXT_BLOCK && decl->name.len)
        vec_push(decl->flags & DECL_INVOCATION ? &parser->unit->invocations : &parser->unit->named,
                 decl);
    return decl;
}

void parser_set_name(Decl *decl, const Token *name)
{
    decl->name_token = name;
    decl->name = token_text(name);
    decl->hash = name->value;
}

OuterScope parser_enter(Parser *parser, Decl *scope, Context context)
{
    OuterScope outer = {parser->scope, parser->context, parser->first_pending};
    parser->scope = scope;
    parser->context = context;
    parser->first_pending = parser->pending.len;
    parser->depth++;
    return outer;
}

void parser_leave(Parser *parser, OuterScope outer)
{
    size_t count = parser->pending.len - parser->first_pending;
    if (count) {
        Decl **children = parser->pending.items + parser->first_pending;
        parser->scope->children.items =
            arena_copy(parser->unit->arena, children, count * sizeof(Decl *));
        parser->scope->children.len = count;
    }
    parser->pending.len = parser->first_pending;
    parser->scope = outer.scope;
    parser->context = outer.context;
    parser->first_pending = outer.first_pending;
    parser->depth--;
}

bool parser_can_descend(Parser *parser)
{
    parser->unit->too_deep |= parser->depth > UNIT_MOST_NESTING;
    return parser->depth <= UNIT_MOST_NESTING;
}

const Token *parser_hush(const Token *first, const Token *end)
{
    for (Token *token = (Token *)first; token < end; token++)
        token->flags |= TOKEN_NOISE;
    return end;
}

void parser_unhush(const Token *token)
{
    ((Token *)token)->flags &= (uint8_t)~TOKEN_NOISE;
}

const Token *parser_doubt(Parser *parser, const Token *first, const Token *end)
{
    for (size_t i = parser->pending.len; i-- > parser->first_pending;) {
        Decl *decl = parser->pending.items[i];
        if (decl->extent.first < first)
            break;
        decl->flags |= DECL_GUESSED;
    }
    Unit *unit = parser->unit;
    if (unit_holds(unit, first->text) && unit_directive_at(unit, first->text))
        return end;
    for (Token *token = (Token *)first; token < end; token++)
        token->flags |= TOKEN_UNREAD;
    return end;
}

const Token *parser_give_up(Parser *parser, const Token *first, const Token *end)
{
    return parser_doubt(parser, first, parser_hush(first, end));
}

static Parser begin(Decl *scope, Context context)
{
    Parser parser = {.unit = scope->unit};
    parser_enter(&parser, scope, context);
    return parser;
}

static Decl *finish(Parser *parser)
{
    Decl *scope = parser->scope;
    parser_leave(parser, (OuterScope){0});
    vec_free(&parser->pending);
    return scope;
}

static Decl *new_scope(Unit *unit, Decl *parent, TokenRange extent)
{
    Decl *scope = arena_new(unit->arena, Decl, 1);
    scope->unit = unit;
    scope->parent = parent;
    scope->extent = extent;
    return scope;
}

Decl *parse_tokens(Unit *unit, Decl *parent, TokenRange tokens, ParseMode mode)
{
    Decl *scope = new_scope(unit, parent, tokens);
    bool is_code = mode == PARSE_STATEMENTS || mode == PARSE_BODY || mode == PARSE_VALUES ||
                   mode == PARSE_REQUIREMENTS;
    scope->flags = is_code ? DECL_BLOCK : 0;
    Parser parser = begin(scope, is_code                 ? CONTEXT_BLOCK
                                 : mode == PARSE_MEMBERS ? CONTEXT_RECORD
                                                         : CONTEXT_NAMESPACE);
    parser.at_top = !parent;
    if (mode == PARSE_BODY) {
        parse_statements(&parser, token_inside(tokens.first));
        parse_statements(&parser, (TokenRange){token_next(tokens.first), tokens.end});
    } else if (mode == PARSE_STATEMENTS) {
        parse_statements(&parser, tokens);
    } else if (mode == PARSE_VALUES) {
        parse_values(&parser, tokens);
    } else if (mode == PARSE_REQUIREMENTS) {
        parse_values(&parser, token_inside(tokens.first));
    } else if (mode == PARSE_ENUMERATORS) {
        parse_enumerators(&parser, tokens);
    } else if (mode == PARSE_ASSEMBLY) {
        parse_assembly(&parser, tokens);
    } else if (mode != PARSE_NOTHING) {
        parse_declarations(&parser, tokens);
    }
    return finish(&parser);
}

Decl *parse_grammar(Unit *unit, const GrammarParts *parts, TokenRange tokens)
{
    Parser parser = begin(new_scope(unit, NULL, tokens), CONTEXT_NAMESPACE);
    parser.at_top = true;
    parse_grammar_parts(&parser, parts, tokens.first);
    return finish(&parser);
}

/* define = name ("(" (name | name? "...") ("," ...)* ")")? replacement */
Decl *parse_macro(Unit *unit, TokenRange tokens)
{
    Decl *macro = new_scope(unit, unit->root, tokens);
    macro->kind = KIND_MACRO;
    macro->flags = DECL_PARAMETERS_READ;
    macro->value = (TokenRange){tokens.end, tokens.end};
    if (tokens.first == tokens.end)
        return macro;
    const Token *name = tokens.first;
    parser_set_name(macro, name);
    macro->value.first = token_next(name);
    if (name[1].type != TOKEN_OPEN_PAREN || name[1].text != name->text + name->length)
        return macro;
    macro->parameters = name + 1;
    macro->value.first = token_next(name + 1);
    Parser parser = begin(macro, CONTEXT_PARAMETER);
    for (TokenRange rest = token_inside(name + 1); rest.first < rest.end;) {
        Decl parameter = {.kind = KIND_ARGUMENT, .extent = token_take_item(&rest, SPLIT_MACRO)};
        parser_set_name(&parameter, parameter.extent.first);
        if (parameter.extent.end[-1].type == TOKEN_ELLIPSIS)
            macro->flags |= DECL_VARIADIC;
        if (parameter.extent.first->type == TOKEN_ELLIPSIS)
            parameter.name = STR("__VA_ARGS__");
        parameter.hash = token_hash(parameter.name);
        parser_add(&parser, &parameter);
    }
    return finish(&parser);
}

TokenRange parse_unfold(Unit *unit, const Token *brace)
{
    if (!(brace->flags & TOKEN_FOLDED))
        return (TokenRange){brace, token_next(brace)};
    size_t bytes = (size_t)(brace[1].text - brace->text - 1);
    return unit_lex(unit, (Str){brace->text + 1, bytes}, LEX_BLOCK);
}

static bool is_mentioned(const Token *name, TokenRange tokens)
{
    for (const Token *at = tokens.first; at < tokens.end; at++)
        if (at->type == TOKEN_NAME && at->value == name->value)
            return true;
    return false;
}

/* `int f(a, b) char *b; {`: the declarations after the list give the parameters their types. One
 * that they leave out is an int. */
static bool parse_old_style_parameters(Parser *parser, const Decl *function)
{
    const Token *body = function->body;
    if (!body || body[-1].type != TOKEN_SEMICOLON)
        return false;
    TokenRange declarations = {token_next(function->parameters), body};
    while (declarations.first < body && token_closes(declarations.first))
        declarations.first++; /* `int (*f(a))() int a; {` */
    if (declarations.first > token_next(function->parameters) && token_opens(declarations.first))
        declarations.first = token_next(declarations.first);
    for (const Token *name = function->parameters + 1; !token_closes(name);
         name = token_next(name)) {
        if (name->type != TOKEN_NAME || is_mentioned(name, declarations))
            continue;
        Decl model = {.kind = KIND_ARGUMENT, .extent = {name, name + 1}};
        parser_set_name(&model, name);
        parser_add(parser, &model);
    }
    parser->context = CONTEXT_BLOCK;
    parse_statements(parser, declarations);
    vec_each (Decl *, parameter, &parser->pending)
        if ((*parameter)->kind == KIND_LOCAL)
            (*parameter)->kind = KIND_ARGUMENT;
    return true;
}

/* parameters = "void" | (parameter | "...") ("," parameters)? */
void parse_parameters(Decl *function)
{
    function->flags |= DECL_PARAMETERS_READ;
    Parser parser = begin(function, CONTEXT_PARAMETER);
    TokenRange rest = token_inside(function->parameters);
    if (rest.first + 1 == rest.end && token_spells(rest.first, "void"))
        rest.first++;
    if (parse_old_style_parameters(&parser, function))
        rest.first = rest.end;
    while (rest.first < rest.end) {
        TokenRange item = token_take_item(&rest, SPLIT_TYPES);
        if (item.first->type == TOKEN_ELLIPSIS)
            function->flags |= DECL_VARIADIC;
        else if (item.first < item.end)
            parse_parameter(&parser, item, 0);
    }
    vec_each (Decl *, parameter, &parser.pending)
        function->flags |= (*parameter)->flags & DECL_VARIADIC;
    for (size_t i = 0; i < function->children.len; i++)
        vec_push(&parser.pending, function->children.items[i]);
    function->table = NULL;
    finish(&parser);
}

/* template-parameter = ("template" "<" ... ">")? ("typename" | "class") "..."? name? ("=" type)?
 *                    | parameter */
static void parse_template_parameter(Parser *parser, TokenRange item)
{
    const Token *at = item.first;
    const Token *after = at->type == TOKEN_TEMPLATE ? token_skip_angles(at + 1) : NULL;
    at = after ? after : at;
    bool is_pack = at[1].type == TOKEN_ELLIPSIS;
    const Token *name = at + 1 + is_pack;
    const Token *next = name + (name->type == TOKEN_NAME);
    next += next < item.end && is_pack && next->type == TOKEN_NAME; /* a macro for more of them */
    if ((at->type != TOKEN_TYPENAME && at->type != TOKEN_CLASS) ||
        (next < item.end && next->type != TOKEN_ASSIGN)) {
        parse_parameter(parser, item, DECL_TEMPLATE_PARAMETER);
        return;
    }
    Decl parameter = {.kind = KIND_TYPEDEF,
                      .flags = DECL_TEMPLATE_PARAMETER | (is_pack ? DECL_VARIADIC : 0),
                      .extent = item};
    if (name->type == TOKEN_NAME)
        parser_set_name(&parameter, name);
    if (next < item.end)
        parameter.value = (TokenRange){next + 1, item.end};
    parser_add(parser, &parameter);
}

/* template-heads = ("template" "<" template-parameter ("," template-parameter)* ">" constraint?)+
 */
Decl *parse_template_parameters(Decl *decl)
{
    const Token *at = decl->templates;
    Decl *scope = new_scope(decl->unit, decl, (TokenRange){at, at});
    Parser parser = begin(scope, CONTEXT_PARAMETER);
    const Token *after;
    while ((at == decl->templates || at->type == TOKEN_TEMPLATE) &&
           (after = token_skip_angles(at + 1))) {
        for (TokenRange rest = {at + 2, after - 1}; rest.first < rest.end;) {
            TokenRange item = token_take_item(&rest, SPLIT_TYPES);
            if (item.first < item.end)
                parse_template_parameter(&parser, item);
        }
        scope->extent.end = after;
        at = parse_skip_constraint(after);
    }
    return finish(&parser);
}

bool parse_type(Decl *scope, TokenRange tokens, Decl *out)
{
    Parser parser = {.unit = scope->unit,
                     .scope = scope,
                     .context = CONTEXT_PARAMETER,
                     .depth = UNIT_MOST_NESTING};
    Head head = {.start = tokens.first, .limit = tokens.end};
    bool too_deep = scope->unit->too_deep; /* that depth only keeps it out of any braces */
    parse_head(&parser, &head, tokens.first);
    scope->unit->too_deep = too_deep;
    vec_free(&parser.pending);
    *out = head.decl;
    out->unit = scope->unit;
    out->parent = scope;
    out->extent = tokens;
    if (head.name.name && token_macro_likeness(head.name.name) == LIKENESS_NONE)
        return false;
    return head.has_type && (head.stop >= tokens.end || head.stop->type == TOKEN_ELLIPSIS);
}
