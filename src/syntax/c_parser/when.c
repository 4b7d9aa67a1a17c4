#include "syntax/c_parser/when.h"

#include "syntax/c_lexer/precedence.h"

typedef struct {
    const Directive *arm;
    bool is_negated; /* it is of an earlier arm of the group */
} WhenTerm;

static Precedence loosest_in(TokenRange tokens)
{
    Precedence loosest = BINDS_NOTHING;
    for (const Token *at = tokens.first; at < tokens.end; at = token_next(at))
        if (at > tokens.first && precedence_of_sign(at) > loosest)
            loosest = precedence_of_sign(at);
    return loosest;
}

/* As written, with one space for any blanks or comment, and `defined A` as `defined(A)`. */
static void add_tokens(TokenRange tokens, Buffer *out)
{
    for (const Token *at = tokens.first; at < tokens.end; at++) {
        if (at > tokens.first && !token_touches_next(at - 1) && !token_opens(at - 1) &&
            !token_closes(at) && at[-1].type != TOKEN_NOT)
            buffer_add(out, STR(" "));
        const Token *name = at + 1 + (at[1].type == TOKEN_OPEN_PAREN);
        if (token_spells(at, "defined") && name < tokens.end && token_is_word(name)) {
            buffer_printf(out, "defined(%.*s)", STR_ARG(token_text(name)));
            at = token_next(at + 1) - 1;
        } else {
            buffer_add(out, token_text(at));
        }
    }
}

static void add_term(Unit *unit, WhenTerm term, size_t count, Buffer *out)
{
    const Directive *arm = term.arm;
    if (arm->tests_name) {
        buffer_printf(out, "%sdefined(%.*s)", arm->negated != term.is_negated ? "!" : "",
                      STR_ARG(arm->subject));
        return;
    }
    TokenRange tokens = unit_condition(unit, arm);
    Precedence loosest = loosest_in(tokens);
    bool needs_brackets =
        term.is_negated ? loosest != BINDS_NOTHING : count > 1 && loosest > BINDS_AND;
    if (term.is_negated && !needs_brackets && tokens.first && tokens.first->type == TOKEN_NOT)
        tokens.first++;
    else if (term.is_negated)
        buffer_add(out, STR("!"));
    buffer_add(out, needs_brackets ? STR("(") : STR(""));
    add_tokens(tokens, out);
    buffer_add(out, needs_brackets ? STR(")") : STR(""));
}

bool when_describe(Unit *unit, const Directive *arm, Buffer *out)
{
    WhenTerm terms[WHEN_MOST_TERMS];
    size_t count = 0;
    for (; arm && !arm->is_guard; arm = directives_outer_arm(&unit->directives, arm))
        for (const Directive *each = arm; each;
             each = directives_earlier_arm(&unit->directives, each)) {
            if (count == WHEN_MOST_TERMS)
                return false;
            if (each->subject.len)
                terms[count++] = (WhenTerm){each, each != arm};
        }
    for (size_t i = count; i-- > 0;) {
        add_term(unit, terms[i], count, out);
        buffer_add(out, i ? STR(" && ") : STR(""));
    }
    return true;
}
