#include "resolve/preprocess/arms.h"

#include "resolve/includes/visibility.h"
#include "resolve/preprocess/macro_state.h"
#include "syntax/c_lexer/precedence.h"
#include "syntax/c_parser/expander.h"

enum { CONDITION_BYTES = 8 }; /* in an #if, every integer is as wide as the widest */

typedef struct {
    Viewpoint *view;
    TextPlace place;
    TokenRange whole;
    bool is_expanded;
    Certainty certainty; /* of the macros chosen for the expansion at hand */
} ConditionReader;

static Decl *find_macro(void *context, const Token *name)
{
    ConditionReader *reader = context;
    MacroState state = macro_state_of_token(reader->view, name, reader->place);
    reader->certainty = certainty_of_both(reader->certainty, state.certainty);
    return state.macro;
}

static bool has_operator(TokenRange tokens)
{
    for (const Token *at = tokens.first; at < tokens.end; at = token_next(at))
        if (at > tokens.first && precedence_of_sign(at))
            return true;
    return false;
}

/* Each use is expanded by itself, so that a doubt about one does not spread to the others. */
static Integer of_macro_use(const Arithmetic *arithmetic, TokenRange use)
{
    const ConditionReader *outer = arithmetic->context;
    ConditionReader inner = {outer->view, outer->place, use, true, CERTAINTY_SURE};
    ExpanderInput input = {use, .find = find_macro, .context = &inner,
                           .is_cxx = outer->place.file->unit->is_cxx};
    TokenRange tokens = expander_tokens(&input, outer->view->scratch);
    Arithmetic expanded = *arithmetic;
    expanded.context = &inner;
    Integer value = arithmetic_evaluate(&expanded, tokens);
    /* Without brackets, its operators might bind to what stands beside the use. */
    bool stands_alone = (use.first == outer->whole.first || token_opens(use.first - 1)) &&
                        token_ends_group(use.end);
    value.certainty = certainty_of_both(value.certainty, stands_alone || !has_operator(tokens)
                                                             ? inner.certainty
                                                             : CERTAINTY_ASSUMED);
    return value;
}

static Integer read_word(const Arithmetic *arithmetic, const Token **at, const Token *end)
{
    const ConditionReader *reader = arithmetic->context;
    const Token *word = *at;
    *at = word + 1 < end ? token_past_call(word) : end;
    if (token_spells(word, "defined")) {
        const Token *name = word + 1 + (word[1].type == TOKEN_OPEN_PAREN);
        if (name >= end || !token_is_word(name))
            return (Integer){0};
        *at = token_next(word + 1);
        return arithmetic_of_truth(
            arithmetic, macro_state_of_token(reader->view, name, reader->place).is_defined);
    }
    MacroState state = macro_state_of_token(reader->view, word, reader->place);
    bool is_query = str_starts_with(token_text(word), STR("__has_")) && *at > word + 1;
    if (state.macro && !reader->is_expanded && (state.macro->parameters || !is_query))
        return of_macro_use(arithmetic, (TokenRange){word, *at});
    if (token_spells(word, "true") || token_spells(word, "false"))
        return arithmetic_of_truth(arithmetic, word->text[0] == 't' ? TRUTH_TRUE : TRUTH_FALSE);
    /* A name that is left counts as 0. */
    Truth truth = state.macro ? TRUTH_ASSUMED_FALSE : state.is_defined;
    if (*at > word + 1)
        truth =
            is_query && truth_holds(state.is_defined) ? TRUTH_ASSUMED_TRUE : TRUTH_ASSUMED_FALSE;
    return arithmetic_of_truth(arithmetic, truth_and(truth, TRUTH_ASSUMED_TRUE));
}

static Truth evaluate(Viewpoint *view, File *file, const Directive *arm)
{
    TextPlace place = {file, arm->text.ptr};
    if (arm->is_guard || arm->subject.len == 0)
        return TRUTH_TRUE;
    if (arm->tests_name) {
        Truth is_defined = macro_state_of(view, arm->subject, place).is_defined;
        return arm->negated ? truth_not(is_defined) : is_defined;
    }
    ConditionReader reader = {view, place, unit_condition(file->unit, arm), false, CERTAINTY_SURE};
    Arithmetic arithmetic = {read_word, &reader, CONDITION_BYTES, .long_bytes = CONDITION_BYTES};
    return truth_of_integer(arithmetic_evaluate(&arithmetic, reader.whole));
}

typedef struct {
    Truth taken;      /* this arm is */
    Truth any_so_far; /* this one or an earlier one is */
} ArmVerdict;

MEMO(ArmVerdict, verdicts, MEMO_UNTIL_TRIM);

/* A group may have thousands of arms, so this goes back to one that is known, and then forward. */
static Truth work_out(Viewpoint *view, File *file, const Directive *arm)
{
    const Directives *directives = &file->unit->directives;
    const Directive *at = arm;
    Truth earlier = TRUTH_FALSE;
    for (const Directive *before; (before = directives_earlier_arm(directives, at)); at = before) {
        const ArmVerdict *known = memo_find(view, verdicts, memo_key(view->file, before, 0));
        if (known) {
            earlier = known->any_so_far;
            break;
        }
    }
    for (;; at = &directives->items[at->next]) {
        ArmVerdict *verdict = memo_begin(view, verdicts, memo_key(view->file, at, 0));
        *verdict = (ArmVerdict){TRUTH_ASSUMED_FALSE, TRUTH_ASSUMED_FALSE};
        Truth own = earlier == TRUTH_TRUE       ? TRUTH_FALSE
                    : limits_is_cancelled(view) ? TRUTH_ASSUMED_FALSE
                                                : evaluate(view, file, at);
        *verdict = (ArmVerdict){truth_and(own, truth_not(earlier)), truth_or(own, earlier)};
        if (at == arm)
            return verdict->taken;
        earlier = verdict->any_so_far;
    }
}

Truth arms_own(Viewpoint *view, File *file, const Directive *arm)
{
    if (arm->is_guard)
        return TRUTH_TRUE;
    if (view->file != file && !visibility_sees(view, file->source.file))
        view = viewpoint_from(view, file);
    const ArmVerdict *known = memo_find(view, verdicts, memo_key(view->file, arm, 0));
    if (known || !limits_enter(view))
        return known ? known->taken : TRUTH_ASSUMED_FALSE;
    Truth truth = work_out(view, file, arm);
    limits_leave(view);
    return truth;
}

static bool holds(const Directives *directives, const Directive *arm, const char *position)
{
    return position && arm->text.ptr < position &&
           (arm->next == NO_DIRECTIVE || position < directives->items[arm->next].text.ptr);
}

Truth arms_nested(Viewpoint *view, File *file, const Directive *arm, const char *given)
{
    const Directives *directives = &file->unit->directives;
    Truth truth = TRUTH_TRUE;
    for (int depth = 0; arm && truth != TRUTH_FALSE && !holds(directives, arm, given);
         arm = directives_outer_arm(directives, arm)) {
        if (++depth > UNIT_MOST_NESTING)
            return truth_and(truth, TRUTH_ASSUMED_TRUE);
        truth = truth_and(truth, arms_own(view, file, arm));
    }
    return truth;
}

Truth arms_at(Viewpoint *view, TextPlace place)
{
    return arms_nested(view, place.file,
                       directives_arm_at(&place.file->unit->directives, place.position), NULL);
}
