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
    else
        directive.subject = str_trim(between(rest, end));
    return directive;
}

void directives_add(Directives *directives, Directive directive)
{
    int32_t index = (int32_t)directives->len;
    int32_t current = index ? vec_last(directives).arm : NO_DIRECTIVE;
    const Directive *arm = current == NO_DIRECTIVE ? NULL : &directives->items[current];
    directive.arm = current;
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
        bool is_negative = arm->negated || str_starts_with(arm->subject, STR("!defined"));
        if (arm->type == DIRECTIVE_IF ? !is_negative : directives->items[arm->group].negated)
            return true;
    }
    return false;
}
