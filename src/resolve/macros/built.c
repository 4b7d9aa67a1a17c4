#include "resolve/macros/built.h"

#include "resolve/includes/architectures.h"
#include "resolve/includes/visibility.h"
#include "resolve/macros/in_force.h"
#include "resolve/preprocess/arms.h"
#include "resolve/rank/conditions.h"
#include "resolve/state/tags.h"
#include "syntax/c_lexer/lexer.h"
#include "syntax/c_parser/macro.h"
#include "syntax/c_parser/parse.h"

typedef struct {
    Viewpoint *view;
    const BuiltUse *use;
    Certainty certainty;
    Str doubted;
    Map found; /* by name: a macro, or the BuiltFinder itself for none */
} BuiltFinder;

BuiltUse built_use_at(Spot spot)
{
    BuiltUse use = {{file_of(spot.scope), spot.token->text},
                    .tokens = {spot.token, spot.token + 1}};
    for (Decl *scope = spot.scope; scope && !use.within; scope = scope->parent)
        use.within = scope->kind == KIND_MACRO ? scope : NULL;
    if (use.within && use.within->name_token == spot.token)
        use.first = use.within;
    /* No macro takes arguments past the bracket that closes around it, or past its statement. */
    enum { MOST_GROUPS = 64 };
    use.limit = spot.token + 1;
    for (int i = 0; i < MOST_GROUPS && !token_ends_statement(use.limit); i++)
        use.limit = token_next(use.limit);
    if (use.first)
        use.limit = use.first->value.first;
    const Token *last = token_past_call(spot.token) - 1;
    use.use = (Str){spot.token->text, (size_t)(last->text + last->length - spot.token->text)};
    return use;
}

/* Is `name` defined anew further down, while `macro` is still in force? */
static bool changes_below(const Decl *macro, Str name)
{
    const Directive *last = unit_macro_line_before(macro->unit, name, NULL);
    if (!last || last->text.ptr < macro->name.ptr ||
        directives_exclude(&macro->unit->directives, last->text.ptr, macro->name.ptr))
        return false;
    const Directive *own = unit_directive_at(macro->unit, macro->name.ptr);
    const Directive *end = unit_next_macro_line(macro->unit, macro->name, own);
    return !end || end->text.ptr > last->text.ptr;
}

/* A #define may use what is defined above it, later in its arm, or anywhere before its own use. */
static MacroState state_within(Viewpoint *view, Decl *macro, const Token *word)
{
    const Directives *directives = &macro->unit->directives;
    TextPlace place = {file_of(macro), unit_directive_at(macro->unit, macro->name.ptr)->text.ptr};
    MacroState state = macro_state_of_token(view, word, place);
    if (state.macro && changes_below(macro, token_text(word)))
        state.certainty = CERTAINTY_ASSUMED;
    const Directive *arm = directives_arm_at(directives, place.position);
    if (!state.macro && arm && arm->next != NO_DIRECTIVE) {
        place.position = directives->items[arm->next].text.ptr - 1;
        state = macro_state_of_token(view, word, place);
    }
    return state.macro ? state : macro_state_of_token(view, word, (TextPlace){place.file, NULL});
}

MacroState built_macro(Viewpoint *view, const BuiltUse *use, const Token *word)
{
    Decl *within = use->within;
    Str name = token_text(word);
    if (use->first && str_equal(name, use->first->name))
        return (MacroState){TRUTH_TRUE, use->first, CERTAINTY_SURE, false};
    if (str_equal(name, use->kept) ||
        (within && (str_equal(name, within->name) || macro_parameter_index(within, word) >= 0)))
        return (MacroState){TRUTH_FALSE, NULL, CERTAINTY_SURE, false};
    MacroState state =
        within ? state_within(view, within, word) : macro_state_of_token(view, word, use->place);
    /* A constant that a header leaves to its users may be another for each. */
    const File *home = state.macro && !state.macro->parameters ? file_of(state.macro) : NULL;
    if (state.certainty == CERTAINTY_LIKELY && home && home != view->file &&
        !visibility_sees(view, home->source.file) && tags_named(view, name, TAGS_MACROS).len > 1)
        state.certainty = CERTAINTY_ASSUMED;
    return state;
}

static bool changes_layout(const Decl *macro)
{
    for (const Token *at = macro->value.first; at < macro->value.end; at++)
        if (str_list_has("packed __packed__ aligned __aligned__ mode __mode__", token_text(at)))
            return true;
    return false;
}

static bool is_annotation(const Decl *macro)
{
    const Token *first = macro->value.first;
    return first == macro->value.end ||
           (first->type == TOKEN_ATTRIBUTE && token_past_call(first) == macro->value.end &&
            !changes_layout(macro));
}

static bool is_always_annotation(Viewpoint *view, const Decl *macro)
{
    if (!is_annotation(macro) || !file_of(macro))
        return false;
    const Directive *line = NULL;
    while ((line = unit_next_macro_line(macro->unit, macro->name, line)))
        if (line->type == DIRECTIVE_DEFINE && !is_annotation(unit_macro(macro->unit, line)))
            return false;
    Matches all = in_force_find(view, macro->name, (TextPlace){view->file, NULL}, false);
    vec_each (Match, match, &all)
        if (!is_annotation(match->decl))
            return false;
    return true;
}

/* `#ifndef SIZE` / `#define SIZE 16` stands if nothing in the tree may have defined it before. */
static bool is_sole_default(Viewpoint *view, MacroState state)
{
    enum { MOST_NAMESAKES = 16 };
    if (!file_of(state.macro) || state.is_defined < TRUTH_LIKELY_TRUE)
        return false;
    TagList tags = tags_named(view, state.macro->name, TAGS_MACROS);
    if (tags.len > MOST_NAMESAKES || !conditions_is_fallback(state.macro))
        return false;
    Decls all = {0};
    for (size_t i = 0; i < tags.len; i++)
        if (architectures_fit(view, snapshot_file(view->snapshot, tags.items[i].file).path) >= 0)
            tags_locate(view, &tags.items[i], &all);
    vec_each (Decl *, other, &all)
        if (*other != state.macro && (!conditions_is_fallback(*other) ||
                                      visibility_sees(view, file_of(*other)->source.file)))
            return false;
    return true;
}

static Decl *line_macro(Viewpoint *view, TextPlace place)
{
    uint32_t line =
        lines_number_at(&place.file->source.lines, file_offset(place.file, place.position));
    Str text = arena_printf(view->scratch, "__LINE__ %u", line);
    return parse_macro(file_expansions(view, place.file, false),
                       lexer_run(text, LEX_DIRECTIVE, false, NULL, view->scratch));
}

static Decl *look_up(BuiltFinder *finder, const Token *word)
{
    const BuiltUse *use = finder->use;
    if (token_spells(word, "__LINE__") && !use->within)
        return line_macro(finder->view, use->place);
    MacroState state = built_macro(finder->view, use, word);
    /* It stays a name, since only the whole translation unit gives its number. */
    if (token_spells(word, "__COUNTER__"))
        state = (MacroState){.certainty = CERTAINTY_ASSUMED};
    bool is_harmless =
        state.is_unheard_of ||
        (use->purpose == BUILT_FOR_VALUE && state.macro && state.certainty < CERTAINTY_LIKELY &&
         (is_always_annotation(finder->view, state.macro) || is_sole_default(finder->view, state)));
    if (!is_harmless && state.certainty < finder->certainty) {
        finder->certainty = state.certainty;
        finder->doubted = token_text(word);
    }
    return state.macro;
}

static Decl *find_macro(void *context, const Token *word)
{
    BuiltFinder *finder = context;
    uint64_t key = str_hash(token_text(word), 0);
    void *found = map_get(&finder->found, key);
    if (!found) {
        found = limits_is_cancelled(finder->view) ? NULL : look_up(finder, word);
        map_put(&finder->found, key, found ? found : finder);
    }
    return found == finder ? NULL : found;
}

static bool is_kept(void *context, const Token *token)
{
    BuiltFinder *finder = context;
    TextPlace place = finder->use->place;
    const Directive *arm = directives_arm_at(&place.file->unit->directives, token->text);
    Truth truth = arms_nested(finder->view, place.file, arm, place.position);
    finder->certainty = certainty_of_both(finder->certainty, truth_certainty(truth));
    return truth_holds(truth);
}

void built_meet_limit(Viewpoint *view, TextPlace place)
{
    Source *source = &place.file->source;
    uint32_t offset = place.position ? file_offset(place.file, place.position) : 0;
    view->resolver->budget.file = source->file;
    view->resolver->budget.line = lines_number_at(&source->lines, offset);
    limits_meet(view->resolver, LIMIT_BIT(LIMIT_EXPANSION));
}

BuiltExpansion built_expand(Viewpoint *view, const BuiltUse *use)
{
    BuiltFinder finder = {view, use, .certainty = CERTAINTY_SURE};
    ExpanderInput input = {.tokens = use->tokens,
                           .limit = use->limit,
                           .use = use->use,
                           .find = find_macro,
                           .keeps = use->within ? NULL : is_kept,
                           .context = &finder,
                           .steps = use->steps,
                           .is_cxx = use->place.file->unit->is_cxx};
    Expansion expansion = expander_run(&input, view->scratch);
    map_free(&finder.found);
    if (expansion.is_too_long)
        built_meet_limit(view, use->place);
    bool has_failed = expansion.is_too_long || expansion.is_faulty;
    return (BuiltExpansion){expansion, has_failed ? CERTAINTY_NONE : finder.certainty,
                            finder.doubted};
}

Decl *built_parse(Viewpoint *view, Spot place, TokenRange tokens, ParseMode mode)
{
    Unit *unit = file_expansions(view, file_of(place.scope), place.scope->unit->is_cxx);
    Decl *scope = parse_tokens(unit, place.scope, tokens, mode);
    scope->flags |= DECL_EXPANSION;
    scope->anchor = place.token;
    return scope;
}
