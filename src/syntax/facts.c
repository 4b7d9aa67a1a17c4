#include "syntax/facts.h"

#include "syntax/lexer.h"
#include "syntax/lines.h"
#include "syntax/macro.h"
#include "syntax/skeleton.h"
#include "syntax/skip.h"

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

static bool pastes_or_declares(const Directive *define)
{
    enum { SHORTEST_BYTES = 4 };
    size_t name_end = (size_t)(define->subject.ptr - define->text.ptr) + define->subject.len;
    Str rest = str_slice(define->text, name_end, SIZE_MAX);
    return rest.len >= SHORTEST_BYTES &&
           (may_be_list(rest) || memchr(rest.ptr, '#', rest.len) ||
            memchr(rest.ptr, ';', rest.len) || memchr(rest.ptr, '{', rest.len));
}

/* The names in a list get the number 0: it is the list's own uses that define them. */
static void add_list_clues(Collector *collector, const Decl *macro)
{
    Str scope = {0};
    bool is_list = macro_is_list(macro);
    for (const Token *at = macro->value.first; is_list && at < macro->value.end;
         at = token_next(at)) {
        TokenRange rest = at->type == TOKEN_OPEN_PAREN ? token_inside(at) : (TokenRange){0};
        for (int i = 0; rest.first < rest.end && i < MACRO_MOST_LISTED_ARGUMENTS; i++) {
            const Token *name = macro_argument_name(token_take_item(&rest, SPLIT_MACRO));
            if (!name || name->type != TOKEN_NAME || macro_parameter_index(macro, name) >= 0)
                continue;
            scope = scope.len
                        ? scope
                        : arena_printf(&collector->facts->arena, "%.*s 0", STR_ARG(macro->name));
            add_clue(collector, KIND_MACRO_ARGUMENT, name, scope);
        }
    }
}

static void add_macro_clues(Collector *collector, Decl *macro)
{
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

static void add_directive(Collector *collector, const Directive *directive)
{
    Facts *facts = collector->facts;
    if (directive->subject.len == 0)
        return;
    if (directive->type == DIRECTIVE_INCLUDE) {
        Include include = {
            directive->subject, line_of(collector, directive->subject.ptr),
            (directive->subject.ptr[-1] == '<' ? INCLUDE_ANGLED : 0) |
                (directive->nested ? INCLUDE_NESTED : 0) |
                (directives_is_conditional(&collector->unit->directives, directive->text.ptr)
                     ? INCLUDE_CONDITIONAL
                     : 0)};
        vec_push(&facts->includes, include);
    } else if (directive->type == DIRECTIVE_DEFINE) {
        Tag tag = {directive->subject, .line = line_of(collector, directive->subject.ptr),
                   .kind = KIND_MACRO};
        vec_push(&facts->tags, tag);
        if (pastes_or_declares(directive))
            add_macro_clues(collector, unit_macro(collector->unit, directive));
    }
}

/* The clue's scope has the argument's number too: one trial then speaks for all its like. */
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

void facts_read(Facts *facts, Str text, Family family)
{
    arena_free(&facts->arena);
    facts->skeleton.len = facts->tags.len = facts->includes.len = 0;
    Unit *unit = unit_read(text, family, &facts->arena);
    Collector collector = {.facts = facts, .unit = unit, .lines.text = text};
    vec_each (Directive, directive, &unit->directives)
        add_directive(&collector, directive);
    vec_each (Decl *, invocation, &unit->invocations)
        add_invocation(&collector, *invocation);
    vec_each (Decl *, decl, &unit->named)
        add_using(&collector, *decl);
    if (!unit->is_assembly && unit->named.len)
        skeleton_write(unit, &facts->skeleton);
    facts->is_cxx = unit->is_cxx;
    bool is_cut = unit->root->extent.end - unit->root->extent.first >= LEXER_MOST_TOKENS - 2;
    facts->limit_passed = is_cut ? "more than 3 million tokens stand outside function bodies"
                          : unit->too_deep ? "braces are nested more than 200 deep"
                                           : NULL;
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
