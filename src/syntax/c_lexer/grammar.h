/* Finding the C in the files of yacc and lex. Both have three sections:
 *
 *     %{ declarations %}                      %{ declarations %}
 *     %token NUMBER                           %x COMMENT
 *     %%                                      %%
 *     sum : sum '+' NUMBER { action } ;       <COMMENT>[0-9]+    action
 *     %%                                      %%
 *     declarations                            declarations */
#ifndef WEND_SYNTAX_C_LEXER_GRAMMAR_H
#define WEND_SYNTAX_C_LEXER_GRAMMAR_H

#include "base/vec.h"
#include "syntax/text/language.h"

typedef enum {
    GRAMMAR_CODE,      /* declarations */
    GRAMMAR_UNION,     /* of `%union { ... }`, all but the `%` */
    GRAMMAR_PARAMETER, /* inside the braces of `%parse-param { ... }` */
    GRAMMAR_ACTION,    /* from its `{`, or the blank before it, to its end */
    GRAMMAR_TOKEN,     /* the name of a token or a start condition, where it is declared */
    GRAMMAR_RULE,      /* the name before a rule's `:` */
    GRAMMAR_SYMBOL,    /* a use of any of these three */
} GrammarPartType;

typedef struct {
    Str text;
    GrammarPartType type;
    uint32_t token_count; /* see lexer_run_grammar() */
} GrammarPart;

typedef VEC(GrammarPart) GrammarParts;

/* Appends the parts in order. What lies between them, such as patterns, holds no names of code. A
 * file without a `%%` has none. `family` is FAMILY_YACC or FAMILY_LEX. */
void grammar_split(Str text, Family family, GrammarParts *out);

#endif
