/* From tokens to declarations, with no knowledge of which names are types or macros. Where the
 * grammar needs that knowledge, the look of a name and of its surroundings decides. */
#ifndef WEND_SYNTAX_C_PARSER_PARSE_H
#define WEND_SYNTAX_C_PARSER_PARSE_H

#include "syntax/c_lexer/grammar.h"
#include "syntax/c_parser/unit.h"

typedef enum {
    PARSE_FILE, /* declarations, which are also entered in the unit's lists */
    PARSE_DECLARATIONS,
    PARSE_MEMBERS,
    PARSE_ENUMERATORS,
    PARSE_STATEMENTS,
    PARSE_BODY,         /* statements in braces */
    PARSE_VALUES,       /* expressions, in which only lambdas and statement expressions declare */
    PARSE_REQUIREMENTS, /* the same in the braces of a `requires`, where `a * b;` multiplies */
    PARSE_ASSEMBLY,
    PARSE_NOTHING,
} ParseMode;

/* A new scope below `parent`, which does not list it, holding what `tokens` declare. */
Decl *parse_tokens(Unit *unit, Decl *parent, TokenRange tokens, ParseMode mode);

/* The root of a file of yacc or lex, from what lexer_run_grammar() has made. */
Decl *parse_grammar(Unit *unit, const GrammarParts *parts, TokenRange tokens);

/* The tokens of a #define from the macro's name on. */
Decl *parse_macro(Unit *unit, TokenRange tokens);

/* The tokens from `brace` to its partner, those of a folded block included. */
TokenRange parse_unfold(Unit *unit, const Token *brace);

/* Is `brace`, a token of `scope`, that of a `requires` expression? */
bool parse_opens_requirements(const Decl *scope, const Token *brace);

/* If `name`, a token of `scope`, names a parameter of a function type that is not the scope's own,
 * the
 * `(` of its list. Else NULL. */
const Token *parse_function_type_around(const Decl *scope, const Token *name);

/* For unit_parameters() and unit_template_parameters(). */
void parse_parameters(Decl *function);
Decl *parse_template_parameters(Decl *decl);

/* Reads a type as a cast or a template argument spells it into `out`, whose parent is `scope`.
 * False if the tokens cannot be just a type. */
bool parse_type(Decl *scope, TokenRange tokens, Decl *out);

#endif
