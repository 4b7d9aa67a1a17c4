#include "syntax/c_parser/unit.h"

#include "syntax/c_lexer/cxx_signs.h"
#include "syntax/c_lexer/objc.h"
#include "syntax/c_lexer/skip.h"
#include "syntax/c_parser/parse.h"

/* Nesting is counted afresh in each body that is opened, so the scopes around a token may be more.
 */
enum { MOST_SCOPES = 4 * UNIT_MOST_NESTING };

Unit *unit_for_expansions(bool is_cxx, Arena *arena)
{
    Unit *unit = arena_new(arena, Unit, 1);
    unit->arena = arena;
    unit->is_cxx = is_cxx;
    return unit;
}

static void choose_language(Unit *unit, Family family, TokenRange tokens)
{
    CxxSigns signs =
        family == FAMILY_CXX ? CXX_REQUIRED : cxx_signs_find(tokens, &unit->directives);
    unit->requires_cxx = signs == CXX_REQUIRED;
    unit->is_cxx = unit->requires_cxx || (signs == CXX_GUARDED && family == FAMILY_C_OR_CXX);
    if (!unit->is_cxx)
        cxx_signs_demote_keywords(tokens);
}

static bool has_import(const Directives *directives)
{
    vec_each (const Directive, line, directives)
        if (line->type == DIRECTIVE_INCLUDE && str_starts_with(line->text, STR("#import")))
            return true;
    return false;
}

/* Returns the tokens to parse. MATLAB's files end in `.m` too, and have no directives. */
static TokenRange read_objc(Unit *unit, Family family, TokenRange tokens)
{
    if (!objc_is_present(tokens)) {
        if (family == FAMILY_OBJC && unit->directives.len == 0)
            return token_seal(unit->arena, NULL, 0);
        if (family != FAMILY_OBJC && !has_import(&unit->directives))
            return tokens;
    }
    if (unit->is_cxx && !unit->requires_cxx)
        cxx_signs_demote_keywords(tokens);
    unit->is_objc = unit->is_cxx = true;
    return objc_rewrite(tokens, unit->arena);
}

TokenRange unit_lex(Unit *unit, Str text, LexMode mode)
{
    bool has_cxx_keywords = unit->is_objc ? unit->requires_cxx : unit->is_cxx;
    TokenRange tokens = lexer_run(text, mode, has_cxx_keywords, NULL, unit->arena);
    return unit->is_objc ? objc_rewrite(tokens, unit->arena) : tokens;
}

static void read_grammar(Unit *unit, Family family)
{
    GrammarParts parts = {0};
    grammar_split(unit->text, family, &parts);
    TokenRange tokens = lexer_run_grammar(&parts, &unit->directives, unit->arena);
    choose_language(unit, family, tokens);
    unit->root = parse_grammar(unit, &parts, tokens);
    vec_free(&parts);
}

Unit *unit_read(Str text, Family family, Arena *arena)
{
    Unit *unit = unit_for_expansions(family != FAMILY_ASSEMBLY, arena);
    unit->text = text;
    unit->is_assembly = family == FAMILY_ASSEMBLY;
    unit->is_grammar = family == FAMILY_YACC || family == FAMILY_LEX;
    if (unit->is_grammar) {
        read_grammar(unit, family);
        return unit;
    }
    TokenRange tokens = lexer_run(text, unit->is_assembly ? LEX_ASSEMBLY : LEX_FILE, unit->is_cxx,
                                  &unit->directives, arena);
    if (!unit->is_assembly) {
        choose_language(unit, family, tokens);
        tokens = read_objc(unit, family, tokens);
    }
    unit->root = parse_tokens(unit, NULL, tokens, unit->is_assembly ? PARSE_ASSEMBLY : PARSE_FILE);
    return unit;
}

void unit_free(Unit *unit)
{
    vec_free(&unit->directives);
    vec_free(&unit->named);
    vec_free(&unit->invocations);
    map_free(&unit->opened);
}

Namesakes unit_named(Unit *unit, Str name)
{
    DeclList named = {unit->named.items, unit->named.len};
    return namesakes_in(named, &unit->named_table, name, unit->arena);
}

Decl *unit_grammar_rule(Spot spot)
{
    if (!spot.token || !(spot.scope->flags & DECL_GRAMMAR_SYMBOL))
        return NULL;
    for (Namesakes each = unit_named(spot.scope->unit, token_text(spot.token));
         namesakes_next(&each);)
        if (each.decl->kind == KIND_LABEL)
            return each.decl;
    return NULL;
}

static DirectiveList macro_lines(Unit *unit, Str name)
{
    if (!unit->macro_lines)
        unit->macro_lines = macro_lines_make(&unit->directives, unit->arena);
    return macro_lines_named(unit->macro_lines, name);
}

const Directive *unit_next_macro_line(Unit *unit, Str name, const Directive *previous)
{
    DirectiveList lines = macro_lines(unit, name);
    size_t next = previous ? macro_lines_count_before(lines, previous->text.ptr + 1) : 0;
    return next < lines.len ? lines.items[next] : NULL;
}

const Directive *unit_macro_line_before(Unit *unit, Str name, const char *position)
{
    DirectiveList lines = macro_lines(unit, name);
    size_t count = position ? macro_lines_count_before(lines, position) : lines.len;
    return count ? lines.items[count - 1] : NULL;
}

/* The tokens of a directive from `from` on. */
static TokenRange lex_directive(Unit *unit, const Directive *directive, const char *from)
{
    Str rest = str_slice(directive->text, (size_t)(from - directive->text.ptr), SIZE_MAX);
    return unit_lex(unit, rest, LEX_DIRECTIVE);
}

TokenRange unit_condition(Unit *unit, const Directive *arm)
{
    TokenRange *tokens = map_get(&unit->opened, (uintptr_t)arm);
    if (!tokens) {
        tokens = arena_new(unit->arena, TokenRange, 1);
        if (arm->subject.len && !arm->tests_name)
            *tokens = lex_directive(unit, arm, arm->subject.ptr);
        map_put(&unit->opened, (uintptr_t)arm, tokens);
    }
    return *tokens;
}

Decl *unit_macro(Unit *unit, const Directive *define)
{
    Decl *macro = map_get(&unit->opened, (uintptr_t)define);
    if (!macro) {
        macro = parse_macro(unit, lex_directive(unit, define, define->subject.ptr));
        map_put(&unit->opened, (uintptr_t)define, macro);
    }
    return macro;
}

/* A macro's replacement, read as statements. */
static Decl *macro_block(Decl *macro)
{
    Unit *unit = macro->unit;
    Decl *block = map_get(&unit->opened, (uintptr_t)macro);
    if (!block) {
        block = parse_tokens(unit, macro, macro->value, PARSE_STATEMENTS);
        map_put(&unit->opened, (uintptr_t)macro, block);
    }
    return block;
}

Decl *unit_block(Decl *scope, const Token *brace)
{
    Unit *unit = scope->unit;
    Decl *block = map_get(&unit->opened, (uintptr_t)brace);
    if (block)
        return block;
    TokenRange tokens = parse_unfold(unit, brace);
    bool is_list = brace != scope->body && (brace[-1].type == TOKEN_ASSIGN ||
                                            !(tokens.first->flags & TOKEN_HOLDS_SEMICOLON));
    ParseMode mode = parse_opens_requirements(scope, brace) ? PARSE_REQUIREMENTS
                     : is_list                              ? PARSE_VALUES
                                                            : PARSE_BODY;
    block = parse_tokens(unit, scope, tokens, mode);
    block->anchor = brace;
    map_put(&unit->opened, (uintptr_t)brace, block);
    return block;
}

DeclList unit_parameters(Decl *function)
{
    if (function->parameters && !(function->flags & (DECL_PARAMETERS_READ | DECL_INVOCATION)))
        parse_parameters(function);
    return function->children;
}

Decl *unit_template_parameters(Decl *decl)
{
    if (decl->templates && !decl->template_scope)
        decl->template_scope = parse_template_parameters(decl);
    return decl->template_scope;
}

/* A lambda among the member initialisers, or a handler after `f() try {}`, that holds `token`. */
static Decl *function_part_at(Decl *function, const Token *token)
{
    TokenRange handlers = {token_next(function->body), function->extent.end};
    bool is_handler = token_range_holds(handlers, token);
    TokenRange part = is_handler ? handlers : function->value;
    if (!token_range_holds(part, token))
        return NULL;
    Unit *unit = function->unit;
    uint64_t key = (uintptr_t)&part.first->value;
    Decl *block = map_get(&unit->opened, key);
    if (!block) {
        block = parse_tokens(unit, function, part, is_handler ? PARSE_STATEMENTS : PARSE_VALUES);
        map_put(&unit->opened, key, block);
    }
    return decl_child_at(block, token);
}

/* The scope of the parameters in `function<void(Node *name)>`, or NULL. */
static Decl *type_part_at(Decl *scope, const Token *name)
{
    const Token *paren = parse_function_type_around(scope, name);
    if (!paren)
        return NULL;
    Unit *unit = scope->unit;
    uint64_t key = (uintptr_t)&paren->length;
    Decl *function = map_get(&unit->opened, key);
    if (!function) {
        function = parse_tokens(unit, scope, (TokenRange){paren, token_next(paren)}, PARSE_NOTHING);
        function->kind = KIND_FUNCTION;
        function->flags = DECL_LAMBDA;
        function->parameters = paren;
        map_put(&unit->opened, key, function);
    }
    return function;
}

static Decl *part_at(Decl *scope, const Token *token)
{
    Decl *templates = unit_template_parameters(scope);
    if (templates && token_range_holds(templates->extent, token))
        return templates;
    const Token *body = scope->body;
    bool runs_code = kind_is_function(scope->kind) || (scope->flags & DECL_INVOCATION);
    if (runs_code && body && !(body->flags & TOKEN_FOLDED) &&
        token_range_holds(token_inside(body), token))
        return unit_block(scope, body);
    if (scope->kind == KIND_MACRO && token_range_holds(scope->value, token))
        return macro_block(scope);
    unit_parameters(scope);
    Decl *child = decl_child_at(scope, token);
    if (!child && body && kind_is_function(scope->kind))
        child = function_part_at(scope, token);
    return child ? child : type_part_at(scope, token);
}

Spot unit_descend(Decl *scope, const Token *token)
{
    for (int depth = 0; depth < MOST_SCOPES; depth++) {
        Decl *part = part_at(scope, token);
        if (!part)
            break;
        scope = part;
    }
    return (Spot){scope, token};
}

static Spot spot_in(Decl *scope, const char *position)
{
    const Token *first = scope->extent.first;
    size_t low = 0;
    size_t high = (size_t)(scope->extent.end - first);
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (objc_position(&first[middle]) <= position)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == 0)
        return (Spot){scope, NULL};
    Spot spot = unit_descend(scope, &first[low - 1]);
    if ((spot.token->flags & TOKEN_FOLDED) && position > spot.token->text)
        return spot_in(unit_block(spot.scope, spot.token), position);
    return spot;
}

Spot unit_spot_in_code(Unit *unit, const char *position)
{
    return spot_in(unit->root, position);
}

Spot unit_spot_after(Spot spot)
{
    spot.token++;
    while (spot.scope->parent && !spot.scope->anchor &&
           !token_range_holds(spot.scope->extent, spot.token))
        spot.scope = spot.scope->parent;
    return spot;
}

bool unit_is_unread(Spot spot)
{
    if (spot.token && (spot.token->flags & TOKEN_UNREAD))
        return true;
    for (const Decl *scope = spot.scope; scope; scope = scope->parent)
        if (scope->anchor && (scope->anchor->flags & TOKEN_UNREAD))
            return true;
    return false;
}

const Directive *unit_directive_at(const Unit *unit, const char *position)
{
    const Directive *last = directives_before(&unit->directives, position);
    return last && position < last->text.ptr + last->text.len ? last : NULL;
}

Spot unit_spot(Unit *unit, const char *position)
{
    const Directive *directive = unit_directive_at(unit, position);
    if (!directive)
        return spot_in(unit->root, position);
    if (directive->type == DIRECTIVE_DEFINE && directive->subject.len &&
        position >= directive->subject.ptr)
        return spot_in(unit_macro(unit, directive), position);
    Decl *line = map_get(&unit->opened, (uintptr_t)directive->text.ptr);
    if (!line) {
        TokenRange tokens = lex_directive(unit, directive, directive->text.ptr);
        line = parse_tokens(unit, unit->root, tokens, PARSE_NOTHING);
        map_put(&unit->opened, (uintptr_t)directive->text.ptr, line);
    }
    return spot_in(line, position);
}
