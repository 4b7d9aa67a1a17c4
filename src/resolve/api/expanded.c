#include "resolve/api/expanded.h"

#include "resolve/api/entities.h"
#include "resolve/api/site.h"
#include "resolve/c/meaning.h"
#include "resolve/macros/built.h"
#include "resolve/macros/expansions.h"
#include "syntax/c_parser/pretty.h"

typedef struct ExpandedTokens {
    BuiltUse use;
    Decl *scope;         /* what they are parsed into */
    const Token **words; /* there */
} ExpandedTokens;

/* `words` are the parsed tokens from the one that `tokens` begins with. */
static void lay_out(Viewpoint *view, Expanded *out, PpRange tokens, const Token *words,
                    size_t columns)
{
    size_t count = (size_t)(tokens.end - tokens.first);
    uint32_t *offsets = arena_new(view->scratch, uint32_t, count + 1);
    Buffer text = {0};
    pp_token_spell(tokens, &text);
    out->line = scratch_take_text(view, &text);
    pretty_write(tokens, columns, &text, offsets);
    out->code = scratch_take_text(view, &text);
    ExpandedWord *listed = arena_new(view->scratch, ExpandedWord, count + 1);
    out->words = listed;
    out->tokens->words = arena_new(view->scratch, const Token *, count + 1);
    for (size_t i = 0; i < count; i++) {
        if (!token_is_word(&tokens.first[i].token))
            continue;
        while (!token_is_word(words))
            words++;
        listed[out->word_count] = (ExpandedWord){offsets[i], words->length};
        out->tokens->words[out->word_count++] = words++;
    }
}

static Str describe_doubt(Viewpoint *view, const BuiltExpansion *built)
{
    if (built->expansion.is_faulty)
        return STR("a compiler would refuse its arguments, or what it pastes");
    if (built->certainty == CERTAINTY_SURE)
        return (Str){0};
    if (built->doubted.len == 0)
        return STR("an undecided condition stands among its arguments");
    return arena_printf(view->scratch, "the build may have another %.*s", STR_ARG(built->doubted));
}

/* Expands the use at `name` into `out`, all but the layout, and returns the tokens. */
static PpRange read_step(Viewpoint *view, Spot name, const BuiltUse *use, Expanded *out)
{
    BuiltExpansion built = built_expand(view, use);
    out->doubt = describe_doubt(view, &built);
    out->step = out->steps = built.expansion.steps;
    TokenRange sealed = pp_token_seal(built.expansion.tokens, view->scratch);
    out->tokens = arena_new(view->scratch, ExpandedTokens, 1);
    *out->tokens = (ExpandedTokens){*use, expansions_parse_at(view, name, sealed), NULL};
    return built.expansion.tokens;
}

/* A macro that the build lacks here is shown all the same if the name may mean it. */
static bool choose_macro(Viewpoint *view, Spot name, BuiltUse *use, bool *is_guess)
{
    if (built_macro(view, use, name.token).macro || token_spells(name.token, "__LINE__"))
        return true;
    Matches found = meaning_of(view, name);
    *is_guess = found.len && found.items[0].decl->kind == KIND_MACRO;
    use->first = *is_guess ? found.items[0].decl : NULL;
    return *is_guess;
}

static Site site_of_use(File *file, const Token *name)
{
    Site site = site_at(file->source.resolver, &file->source, file_offset(file, name->text));
    site.kind = kind_name(KIND_MACRO);
    return site;
}

Expanded expanded_at(Source *source, uint32_t offset, uint32_t step, size_t columns)
{
    File *file = file_of_source(source);
    Viewpoint *view = viewpoint_begin(source->resolver, file);
    Spot name = file_unit(file) ? meaning_spot(file, offset) : (Spot){0};
    BuiltUse use = name.token ? built_use_at(name) : (BuiltUse){0};
    bool is_guess = false;
    if (!name.token || !choose_macro(view, name, &use, &is_guess))
        return (Expanded){0};
    Expanded out = {0};
    PpRange tokens = read_step(view, name, &use, &out);
    if (out.steps == 0 || (!tokens.first && limits_describe(source->resolver, &(Error){0})))
        return (Expanded){0};
    uint32_t steps = out.steps;
    if (step && step < steps) {
        use.steps = step;
        tokens = read_step(view, name, &use, &out);
        out.step = step;
        out.steps = steps;
    }
    if (is_guess)
        out.doubt = STR("the build does not define this macro here");
    lay_out(view, &out, tokens, out.tokens->scope->extent.first, columns);
    out.use = site_of_use(file, name.token);
    return out;
}

static Decl *find_made(Decl *scope, const Decl *wanted)
{
    for (size_t i = 0; i < scope->children.len; i++) {
        Decl *decl = scope->children.items[i];
        if (kind_is_function(decl->kind) == kind_is_function(wanted->kind) &&
            kind_is_tag(decl->kind) == kind_is_tag(wanted->kind) && decl->kind != KIND_NONE &&
            str_equal(decl->name, wanted->name) && !(decl->flags & DECL_ONLY_DECLARES))
            return decl;
        Decl *inner = kind_is_tag(decl->kind) || decl->kind == KIND_NAMESPACE
                          ? find_made(decl, wanted)
                          : NULL;
        if (inner)
            return inner;
    }
    return NULL;
}

/* The whole statement, with its specifiers and attributes. */
static TokenRange statement_of(const Decl *decl)
{
    const Token *first = decl->record ? decl->record->extent.first : decl->extent.first;
    while (token_is_word(first - 1) ||
           (first[-1].type == TOKEN_CLOSE_PAREN && token_partner(first - 1)[-1].type != TOKEN_NAME))
        first = token_is_word(first - 1) ? first - 1 : token_partner(first - 1);
    const Token *end = decl->extent.end;
    return (TokenRange){first, end + (end->type == TOKEN_SEMICOLON && end[-1].type != end->type)};
}

/* The token of `tokens` that `parsed`, a token of `scope`, was sealed from. */
static const PpToken *unsealed(PpRange tokens, const Decl *scope, const Token *parsed)
{
    const PpToken *at = tokens.first;
    for (const Token *each = scope->extent.first; each <= parsed && at < tokens.end; each++) {
        while (at + 1 < tokens.end && token_closes(&at->token) && each->text != at->token.text &&
               each->length)
            at++; /* it closed nothing */
        at += each < parsed && each->text == at->token.text && each->length;
    }
    return at;
}

Expanded expanded_definition(const Site *definition, size_t columns)
{
    enum { MOST_STEPS = 16 };
    const Decl *made = definition->decl;
    if (!made || !file_is_expanded(made) || decl_is_local(made) ||
        (!kind_is_function(made->kind) && !kind_is_type(made->kind) && made->kind != KIND_VARIABLE))
        return (Expanded){0};
    File *file = file_of(made);
    Decl *invocation = unit_spot_in_code(file->unit, file_spelling(made).ptr).scope;
    if (!(invocation->flags & DECL_INVOCATION) || invocation->body || invocation->value.first)
        return (Expanded){0};
    Viewpoint *view = viewpoint_begin(file->source.resolver, file);
    Spot name = {invocation, invocation->name_token};
    BuiltUse use = built_use_at(name);
    use.tokens = invocation->extent;
    use.limit = NULL;
    for (use.steps = 1; use.steps <= MOST_STEPS; use.steps++) {
        Expanded out = {0};
        PpRange tokens = read_step(view, name, &use, &out);
        Decl *scope = out.tokens->scope;
        const Decl *decl = find_made(scope, made);
        if (out.steps < use.steps || (decl && decl->body && !token_partner(decl->body)->length))
            break;
        if (!decl)
            continue;
        TokenRange parsed = statement_of(decl);
        PpRange own = {unsealed(tokens, scope, parsed.first), unsealed(tokens, scope, parsed.end)};
        lay_out(view, &out, own, parsed.first, columns);
        out.use = site_of_use(file, name.token);
        out.step = 0;
        return out;
    }
    return (Expanded){0};
}

Entities expanded_meaning(const Expanded *expanded, size_t index)
{
    const ExpandedTokens *tokens = expanded->tokens;
    const Token *word = tokens->words[index];
    File *file = file_of_source(expanded->use.source);
    Viewpoint *view = viewpoint_begin(file->source.resolver, file);
    LimitMark mark = limits_mark(view->resolver);
    Decl *macro = word->flags & TOKEN_PAINTED ? NULL : built_macro(view, &tokens->use, word).macro;
    Matches found = {0};
    if (macro && file_of(macro) && (!macro->parameters || word[1].type == TOKEN_OPEN_PAREN))
        scratch_push(view, &found, (Match){macro, .evidence = BECAUSE(VISIBLE_MACRO)});
    else if (word->type == TOKEN_NAME)
        found = meaning_of(view, unit_descend(tokens->scope, word));
    EntityList list = {0};
    if (found.len && !(file_is_expanded(found.items[0].decl) && decl_is_local(found.items[0].decl)))
        entities_add(view, found, &list);
    vec_each (Entity, entity, &list)
        entity->sure = list.len == 1 && matches_are_settled(found);
    (void)limits_take(view->resolver, mark);
    return (Entities){.items = list.items, .len = list.len};
}
