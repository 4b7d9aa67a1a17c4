#include "syntax/c_parser/facts.h"

#include "syntax/c_lexer/lexer.h"
#include "syntax/c_lexer/skip.h"
#include "syntax/c_parser/macro.h"
#include "syntax/c_parser/skeleton.h"
#include "syntax/text/lines.h"

typedef struct {
    Facts *facts;
    Unit *unit;
    LineCursor lines;
    Map clues; /* those recorded: a file needs each once */
} Collector;

static uint32_t line_of(Collector *collector, const char *position)
{
    return lines_number_at(&collector->lines, (size_t)(position - collector->unit->text.ptr));
}

static void add_clue(Collector *collector, Kind kind, const Token *name, Str scope)
{
    uint64_t key = str_hash(token_text(name), str_hash(scope, kind));
    if (map_get(&collector->clues, key))
        return;
    map_put(&collector->clues, key, collector);
    Tag tag = {token_text(name), scope, .line = line_of(collector, name->text), .kind = kind};
    vec_push(&collector->facts->tags, tag);
}

/* Does a name follow a `)` after the first, as in `X(a) X(b)`? */
static bool may_be_list(Str body)
{
    int count = 0;
    const char *end = body.ptr + body.len;
    for (const char *at = body.ptr; count < 2 && (at = memchr(at, ')', (size_t)(end - at)));) {
        while (++at < end && ((unsigned char)*at <= ' ' || *at == '\\' || *at == ','))
            continue;
        count += at < end && (str_is_name_byte((unsigned char)*at) || *at == '/');
        if (count && body.ptr[0] != '(')
            return true;
    }
    return count == 2;
}

/* Might the body hold `##`, a declaration or a list? A look at the bytes spares most macros the
 * lexer.
 */
static bool pastes_or_declares(const Directive *define)
{
    enum { SHORTEST_BYTES = 4 };
    size_t name_end = (size_t)(define->subject.ptr - define->text.ptr) + define->subject.len;
    Str rest = str_slice(define->text, name_end, SIZE_MAX);
    return rest.len >= SHORTEST_BYTES &&
           (may_be_list(rest) || memchr(rest.ptr, '#', rest.len) ||
            memchr(rest.ptr, ';', rest.len) || memchr(rest.ptr, '{', rest.len));
}

/* The same for macro_alias_target(): most macros are numbers, or compute one. */
static bool may_be_alias(const Directive *define)
{
    const char *end = define->text.ptr + define->text.len;
    const char *name_end = define->subject.ptr + define->subject.len;
    const char *at = skip_blanks(name_end, end);
    if (at < end && *at == '(' && at > name_end)
        at = skip_blanks(at + 1, end);
    if (at == end || !str_is_name_byte((unsigned char)*at) || (*at >= '0' && *at <= '9'))
        return false;
    at = skip_blanks(skip_name(at, end), end);
    return at == end || str_is_one_of(*at, ".[)/") || (*at == '-' && end - at > 1 && at[1] == '>');
}

/* `#define COLOURS(X) X(red) X(green)` gives the clues `red` and `green`, with the scope `COLOURS
 * 0`: a use of COLOURS may define them. */
static void add_list_clues(Collector *collector, const Decl *macro)
{
    Str scope = arena_printf(&collector->facts->arena, "%.*s 0", STR_ARG(macro->name));
    for (const Token *at = macro->value.first; at < macro->value.end; at = token_next(at)) {
        TokenRange rest = at->type == TOKEN_OPEN_PAREN ? token_inside(at) : (TokenRange){0};
        for (int i = 0; rest.first < rest.end && i < MACRO_MOST_LISTED_ARGUMENTS; i++) {
            const Token *name = macro_argument_name(token_take_item(&rest, SPLIT_MACRO));
            if (name && name->type == TOKEN_NAME && macro_parameter_index(macro, name) < 0)
                add_clue(collector, KIND_MACRO_ARGUMENT, name, scope);
        }
    }
}

static void add_macro_clues(Collector *collector, Decl *macro)
{
    if (macro_is_list(macro))
        add_list_clues(collector, macro);
    for (const Token *at = macro->value.first; at < macro->value.end; at++)
        if (token_is_word(at) && (at[-1].type == TOKEN_PASTE || at[1].type == TOKEN_PASTE) &&
            macro_parameter_index(macro, at) < 0)
            add_clue(collector, KIND_MACRO_PIECE, at, STR(""));
    Decls declared = {0};
    macro_declarations(macro, &declared);
    vec_each (Decl *, decl, &declared)
        add_clue(collector, KIND_MACRO_WORD, (*decl)->name_token, macro->name);
    vec_free(&declared);
}

static void add_include(Collector *collector, const Directive *directive)
{
    Include include = {.path = directive->subject,
                       .line = line_of(collector, directive->subject.ptr)};
    if (directive->subject.ptr[-1] == '<')
        include.flags |= INCLUDE_ANGLED;
    if (directive->nested)
        include.flags |= INCLUDE_NESTED;
    if (directives_is_conditional(&collector->unit->directives, directive->text.ptr))
        include.flags |= INCLUDE_CONDITIONAL;
    if (directives_condition_at(&collector->unit->directives, directive->text.ptr))
        include.flags |= INCLUDE_IN_ARM;
    vec_push(&collector->facts->includes, include);
}

static void add_define(Collector *collector, const Directive *directive)
{
    Tag tag = {directive->subject, .line = line_of(collector, directive->subject.ptr),
               .kind = KIND_MACRO};
    vec_push(&collector->facts->tags, tag);
    if (pastes_or_declares(directive))
        add_macro_clues(collector, unit_macro(collector->unit, directive));
    const Token *target =
        may_be_alias(directive) ? macro_alias_target(unit_macro(collector->unit, directive)) : NULL;
    if (target)
        add_clue(collector, KIND_MACRO_ALIAS, target, directive->subject);
}

/* `DEFINE(int, count)` gives the clue `count`, with the scope `DEFINE 2`. If one such use of DEFINE
 * defines nothing by its second argument, the resolver need not expand the others. */
static void add_invocation(Collector *collector, const Decl *invocation)
{
    if (!invocation->parameters)
        return;
    TokenRange rest = token_inside(invocation->parameters);
    for (unsigned number = 1; rest.first < rest.end && number <= MACRO_MOST_NAMING_ARGUMENTS;
         number++) {
        const Token *name = macro_argument_name(token_take_item(&rest, SPLIT_MACRO));
        if (name && token_is_word(name))
            add_clue(collector, KIND_MACRO_ARGUMENT, name,
                     arena_printf(&collector->facts->arena, "%.*s %u", STR_ARG(invocation->name),
                                  number));
    }
}

static void add_using(Collector *collector, const Decl *decl)
{
    if (decl->kind != KIND_USING || kind_is_record(decl->parent->kind))
        return;
    Str scope = {0};
    for (const Decl *outer = decl->parent; outer; outer = outer->parent)
        if (outer->name.len)
            scope = arena_printf(&collector->facts->arena, "%.*s%s%.*s", STR_ARG(outer->name),
                                 scope.len ? "::" : "", STR_ARG(scope));
    add_clue(collector, KIND_USING, decl->name_token, scope);
}

/* The skeleton is C, which has nothing like a grammar's rule for ctags to find. */
static void add_rule(Collector *collector, const Decl *decl)
{
    if (decl->kind == KIND_LABEL && decl->unit->is_grammar)
        vec_push(&collector->facts->tags,
                 (Tag){decl->name, .line = line_of(collector, decl->name.ptr), .kind = KIND_LABEL,
                       .flags = TAG_STATIC});
}

static const char *limit_passed(const Unit *unit)
{
    _Static_assert(LEXER_MOST_TOKENS == 3000000 && UNIT_MOST_NESTING == 200, "as the texts say");
    if (unit->root->extent.end - unit->root->extent.first >= LEXER_MOST_TOKENS - 2)
        return "more than 3 million tokens stand outside function bodies";
    return unit->too_deep ? "braces are nested more than 200 deep" : NULL;
}

void facts_read(Facts *facts, Str text, Family family)
{
    arena_free(&facts->arena);
    facts->skeleton.len = facts->tags.len = facts->includes.len = 0;
    Unit *unit = unit_read(text, family, &facts->arena);
    Collector collector = {.facts = facts, .unit = unit, .lines.text = text};
    vec_each (Directive, directive, &unit->directives) {
        if (directive->type == DIRECTIVE_INCLUDE && directive->subject.len)
            add_include(&collector, directive);
        else if (directive->type == DIRECTIVE_DEFINE && directive->subject.len)
            add_define(&collector, directive);
    }
    vec_each (Decl *, invocation, &unit->invocations)
        add_invocation(&collector, *invocation);
    vec_each (Decl *, decl, &unit->named) {
        add_using(&collector, *decl);
        add_rule(&collector, *decl);
    }
    if (!unit->is_assembly && unit->named.len)
        skeleton_write(unit, &facts->skeleton);
    facts->is_cxx = unit->is_cxx;
    facts->limit_passed = limit_passed(unit);
    map_free(&collector.clues);
    unit_free(unit);
}

void facts_free(Facts *facts)
{
    vec_free(&facts->skeleton);
    vec_free(&facts->tags);
    vec_free(&facts->includes);
    arena_free(&facts->arena);
}
