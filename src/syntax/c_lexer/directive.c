#include "syntax/c_lexer/directive.h"

#include "base/memory.h"
#include "syntax/c_lexer/skip.h"

/* Bounds each walk out through nested conditionals. */
enum { MOST_ARMS_COMPARED = 64 };

static DirectiveType type_of(Str word)
{
    static const struct {
        Str word;
        DirectiveType type;
    } words[] = {
#define ROW(word, type) {{word, sizeof(word) - 1}, DIRECTIVE_##type}
        ROW("define", DEFINE),  ROW("include", INCLUDE), ROW("endif", ENDIF),
        ROW("ifdef", IF),       ROW("ifndef", IF),       ROW("if", IF),
        ROW("else", ELSE),      ROW("elif", ELSE),       ROW("undef", UNDEF),
        ROW("elifdef", ELSE),   ROW("elifndef", ELSE),   ROW("include_next", INCLUDE),
        ROW("import", INCLUDE), ROW("error", MESSAGE),   ROW("warning", MESSAGE),
#undef ROW
    };
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (str_equal(word, words[i].word))
            return words[i].type;
    return DIRECTIVE_OTHER;
}

static Str between(const char *start, const char *end)
{
    return (Str){start, (size_t)(end - start)};
}

static Str included_path(const char *at, const char *end)
{
    if (at == end || (*at != '"' && *at != '<'))
        return between(at, at);
    Str rest = between(at + 1, end);
    return str_take(&rest, *at == '"' ? '"' : '>');
}

/* Takes `#if !defined(X)` for `#ifndef X`, if nothing but a comment follows. */
static void read_test_of_name(Directive *directive, const char *at, const char *end)
{
    bool negated = at < end && *at == '!';
    at = skip_blanks(at + negated, end);
    if (!str_equal(between(at, skip_name(at, end)), STR("defined")))
        return;
    at = skip_blanks(skip_name(at, end), end);
    bool has_bracket = at < end && *at == '(';
    at = skip_blanks(at + has_bracket, end);
    Str name = between(at, skip_name(at, end));
    at = skip_blanks(name.ptr + name.len, end);
    if (has_bracket && at < end && *at == ')')
        at = skip_blanks(at + 1, end);
    Str rest = str_trim(between(at, end));
    if (name.len == 0 || (rest.len && !str_starts_with(rest, STR("//"))))
        return;
    directive->subject = name;
    directive->tests_name = true;
    directive->negated = negated;
}

Directive directive_read(const char *hash, const char *end)
{
    end = skip_directive(hash, end);
    const char *start = skip_blanks(hash + 1, end);
    Str word = between(start, skip_name(start, end));
    const char *rest = skip_blanks(word.ptr + word.len, end);
    Directive directive = {.text = between(hash, end), .type = type_of(word)};
    directive.negated = str_ends_with(word, STR("ndef")) && directive.type != DIRECTIVE_UNDEF;
    if (directive.type == DIRECTIVE_INCLUDE)
        directive.subject = included_path(rest, end);
    else if (directive.type == DIRECTIVE_DEFINE || str_ends_with(word, STR("def")))
        directive.subject = between(rest, skip_name(rest, end));
    else if (!str_equal(word, STR("else")))
        directive.subject = str_trim(between(rest, end));
    if (directive.type == DIRECTIVE_IF || directive.type == DIRECTIVE_ELSE) {
        directive.tests_name = str_ends_with(word, STR("def"));
        if (str_ends_with(word, STR("if")))
            read_test_of_name(&directive, rest, end);
    }
    return directive;
}

/* A guard defines its name as nothing or 1, and holds more than that. */
static bool is_guard(const Directive *arm, const Directive *closing)
{
    const Directive *define = arm + 1;
    if (arm->type != DIRECTIVE_IF || !arm->negated || arm->outer != NO_DIRECTIVE ||
        define == closing || define->type != DIRECTIVE_DEFINE ||
        !str_equal(define->subject, arm->subject))
        return false;
    const char *end = define->text.ptr + define->text.len;
    Str value = str_trim(between(skip_blanks(define->subject.ptr + define->subject.len, end), end));
    value = str_trim(str_without_prefix(value, STR("1")));
    return (value.len == 0 || value.ptr[0] == '/') && str_trim(between(end, closing->text.ptr)).len;
}

void directives_add(Directives *directives, Directive directive)
{
    int32_t index = (int32_t)directives->len;
    int32_t current = index ? vec_last(directives).arm : NO_DIRECTIVE;
    const Directive *arm = current == NO_DIRECTIVE ? NULL : &directives->items[current];
    directive.arm = current;
    directive.next = NO_DIRECTIVE;
    if (directive.type == DIRECTIVE_IF || (directive.type == DIRECTIVE_ELSE && !arm)) {
        directive.arm = directive.group = index;
        directive.outer = current;
    } else if (directive.type == DIRECTIVE_ELSE) {
        directive.arm = index;
        directive.group = arm->group;
        directive.outer = arm->outer;
    } else if (directive.type == DIRECTIVE_ENDIF && arm) {
        directive.arm = arm->outer;
    }
    vec_push(directives, directive);
    if (!arm || (directive.type != DIRECTIVE_ELSE && directive.type != DIRECTIVE_ENDIF))
        return;
    Directive *ended = &directives->items[current];
    ended->next = index;
    ended->is_guard = directive.type == DIRECTIVE_ENDIF && is_guard(ended, &vec_last(directives));
}

const Directive *directives_before(const Directives *directives, const char *position)
{
    size_t low = 0;
    size_t high = directives->len;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if ((uintptr_t)directives->items[middle].text.ptr <= (uintptr_t)position)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? &directives->items[low - 1] : NULL;
}

const Directive *directives_arm_at(const Directives *directives, const char *position)
{
    const Directive *last = directives_before(directives, position);
    return last && last->arm != NO_DIRECTIVE ? &directives->items[last->arm] : NULL;
}

const Directive *directives_outer_arm(const Directives *directives, const Directive *arm)
{
    return arm->outer == NO_DIRECTIVE ? NULL : &directives->items[arm->outer];
}

const Directive *directives_earlier_arm(const Directives *directives, const Directive *arm)
{
    return arm == &directives->items[arm->group] ? NULL : &directives->items[arm[-1].arm];
}

const Directive *directives_condition_at(const Directives *directives, const char *position)
{
    const Directive *arm = directives_arm_at(directives, position);
    return arm && !arm->is_guard ? arm : NULL;
}

bool directives_exclude(const Directives *directives, const char *one, const char *other)
{
    const Directive *first = directives_arm_at(directives, one);
    const Directive *second = directives_arm_at(directives, other);
    for (int steps = 0; first && second && steps < MOST_ARMS_COMPARED; steps++) {
        if (first->group == second->group)
            return first != second;
        if (first->group > second->group)
            first = directives_outer_arm(directives, first);
        else
            second = directives_outer_arm(directives, second);
    }
    return false;
}

bool directives_is_conditional(const Directives *directives, const char *position)
{
    enum { MOST_LEVELS = 16 };
    const Directive *arm = directives_arm_at(directives, position);
    for (int level = 0; arm && level < MOST_LEVELS;
         level++, arm = directives_outer_arm(directives, arm)) {
        /* A header that is read twice has a guard such as `#if !defined(A) || defined(AGAIN)`. */
        bool is_guard_like = arm->negated || str_starts_with(arm->subject, STR("!defined"));
        if (arm->type == DIRECTIVE_IF ? !is_guard_like : directives->items[arm->group].negated)
            return true;
    }
    return false;
}
