/* Preprocessor lines, and the arms of the #if groups that they form. */
#ifndef WEND_SYNTAX_C_LEXER_DIRECTIVE_H
#define WEND_SYNTAX_C_LEXER_DIRECTIVE_H

#include "base/vec.h"

typedef enum {
    DIRECTIVE_OTHER,
    DIRECTIVE_MESSAGE, /* #error, #warning */
    DIRECTIVE_INCLUDE,
    DIRECTIVE_DEFINE,
    DIRECTIVE_UNDEF,
    DIRECTIVE_IF,   /* #ifdef and #ifndef too */
    DIRECTIVE_ELSE, /* #elif too */
    DIRECTIVE_ENDIF,
} DirectiveType;

enum { NO_DIRECTIVE = -1 };

typedef struct {
    Str text; /* from `#` to the end of its last line */
    /* The macro's name, the included path without its quotes (empty if a macro gives it), or the
     * text of the condition, which is empty for a bare #else: see unit_condition(). */
    Str subject;
    /* Four indexes of directives, or NO_DIRECTIVE. In `#if A` / `#if B` / `#else` / `#define X`,
     * the `arm` of the #define is the #else, whose `group` is `#if B` and whose `outer` is `#if A`.
     */
    int32_t arm;   /* the #if or #else under which the lines after this one stand */
    int32_t group; /* of an #if or #else: the #if that began its group */
    int32_t outer; /* likewise: the arm around the group */
    int32_t next;  /* likewise: the #else or #endif that ends its arm, if one does */
    uint8_t type;
    bool tests_name; /* the condition is `defined(subject)`, however that is spelled */
    bool negated;    /* or it is `!defined(subject)` */
    bool is_guard;   /* the #ifndef that keeps a header from being read twice */
    bool nested;     /* inside braces, but for those of `extern "C"` */
} Directive;

typedef VEC(Directive) Directives;

/* Reads the directive whose `#` is at `hash`. */
Directive directive_read(const char *hash, const char *end);

/* Appends the next directive of a file, and links it to its arm. */
void directives_add(Directives *directives, Directive directive);

/* The last directive that starts at or before `position`, or NULL. */
const Directive *directives_before(const Directives *directives, const char *position);

/* The #if or #else whose arm holds `position`, or NULL; then the one around that arm. */
const Directive *directives_arm_at(const Directives *directives, const char *position);
const Directive *directives_outer_arm(const Directives *directives, const Directive *arm);

/* The arm before it in its group, or NULL. */
const Directive *directives_earlier_arm(const Directives *directives, const Directive *arm);

/* The innermost arm around `position` that is no include guard, or NULL. */
const Directive *directives_condition_at(const Directives *directives, const char *position);

/* Might a build leave out what stands at `position`? True under `#ifdef A` and `#if A`, and in the
 * #else of `#ifndef A`. False under `#ifndef A`, which is mostly an include guard or a default. */
bool directives_is_conditional(const Directives *directives, const char *position);

/* Do the two positions stand in different arms of one #if? It takes two binary searches, and a step
 * for each level of nesting, however many arms there are. */
bool directives_exclude(const Directives *directives, const char *one, const char *other);

#endif
