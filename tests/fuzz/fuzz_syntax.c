/* The reader of C, C++ and assembly. An input's first line is the name of its file. */
#include "syntax/c_parser/expander.h"
#include "syntax/c_parser/facts.h"
#include "syntax/c_parser/parse.h"
#include "syntax/c_parser/pretty.h"
#include "syntax/table/languages.h"

#include <assert.h>

enum { MOST_EXPANSIONS = 16 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static size_t count_lines(Str text)
{
    size_t lines = 1;
    for (size_t i = 0; i < text.len; i++)
        lines += text.ptr[i] == '\n';
    return lines;
}

static void check_facts(Str text, Family family)
{
    Facts facts = {0};
    facts_read(&facts, text, family);
    size_t lines = count_lines(text);
    assert(count_lines(buffer_str(&facts.skeleton)) <= lines + 1);
    vec_each (Tag, tag, &facts.tags)
        assert(tag->name.len && tag->line >= 1 && tag->line <= lines);
    vec_each (Include, include, &facts.includes)
        assert(include->path.len && include->line >= 1 && include->line <= lines);
    facts_free(&facts);
}

static void check_brackets(TokenRange tokens)
{
    assert(tokens.first[-1].type == TOKEN_END && tokens.end->type == TOKEN_END);
    for (const Token *token = tokens.first; token < tokens.end; token++) {
        assert(token->type != TOKEN_END);
        if (token_opens(token) || token_closes(token))
            assert(token_range_holds(tokens, token_partner(token)) &&
                   token_partner(token_partner(token)) == token);
        const Token *opener = token_enclosing(token);
        assert(!opener || (token_opens(opener) && token_range_holds(token_inside(opener), token)));
    }
}

static void open_all(Decl *scope)
{
    assert(scope->extent.first <= scope->extent.end && scope->value.first <= scope->value.end);
    unit_template_parameters(scope);
    DeclList children = unit_parameters(scope);
    for (size_t i = 0; i < children.len; i++) {
        assert(children.items[i]->parent == scope);
        open_all(children.items[i]);
    }
    if (scope->body && kind_is_function(scope->kind))
        open_all(unit_block(scope, scope->body));
}

static Decl *find_macro(void *context, const Token *name)
{
    const Directive *line = unit_next_macro_line(context, token_text(name), NULL);
    return line && line->type == DIRECTIVE_DEFINE ? unit_macro(context, line) : NULL;
}

static void show_step(ExpanderInput input, uint32_t step, Arena *arena)
{
    input.reach = EXPAND_ALL;
    input.steps = step;
    PpRange tokens = expander_run(&input, arena).tokens;
    size_t count = (size_t)(tokens.end - tokens.first);
    uint32_t *offsets = arena_new(arena, uint32_t, count + 1);
    Buffer code = {0};
    pretty_write(tokens, 40, &code, offsets);
    for (size_t i = 0; i < count; i++)
        assert(!token_is_word(&tokens.first[i].token) ||
               str_starts_with(str_from(buffer_str(&code), offsets[i]),
                               token_text(&tokens.first[i].token)));
    vec_free(&code);
}

static void expand(Unit *unit, Decl *invocation)
{
    ExpanderInput input = {invocation->extent, .use = unit->text, .find = find_macro,
                           .context = unit, .reach = EXPAND_DECLARATIONS};
    show_step(input, 2, unit->arena);
    TokenRange tokens = expander_tokens(&input, unit->arena);
    if (tokens.first) {
        check_brackets(tokens);
        open_all(parse_tokens(unit, invocation->parent, tokens, PARSE_DECLARATIONS));
    }
    Decl *macro = find_macro(unit, invocation->name_token);
    if (macro)
        check_brackets(expander_substitute(macro, invocation->parameters, unit->arena));
}

static void check_unit(Str text, Family family)
{
    Arena arena = {0};
    Unit *unit = unit_read(text, family, &arena);
    check_brackets(unit->root->extent);
    open_all(unit->root);
    for (size_t i = 0; i < text.len; i++) {
        if (i && str_is_name_byte((unsigned char)text.ptr[i - 1]))
            continue;
        Spot spot = unit_spot(unit, text.ptr + i);
        assert(spot.scope && (!spot.token || spot.token->text <= text.ptr + i));
    }
    for (size_t i = 0; i < unit->invocations.len && i < MOST_EXPANSIONS; i++)
        expand(unit, unit->invocations.items[i]);
    unit_free(unit);
    arena_free(&arena);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Str rest = {(const char *)data, size};
    Family family = language_family(language_of_path(str_take(&rest, '\n')));
    if (family == FAMILY_OTHER || rest.len == 0)
        return 0;
    /* In a block of its own, a read before the text's start shows too. */
    char *copy = malloc(rest.len);
    assert(copy);
    Str text = {memcpy(copy, rest.ptr, rest.len), rest.len};
    check_facts(text, family);
    check_unit(text, family);
    free(copy);
    return 0;
}
