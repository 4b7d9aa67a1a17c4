/* Expanding macros. A token that comes from an argument still points at its place in the source, so
 * what an expansion declares or uses can be traced back. */
#ifndef WEND_SYNTAX_C_PARSER_MACRO_H
#define WEND_SYNTAX_C_PARSER_MACRO_H

#include "syntax/c_parser/unit.h"

enum {
    MACRO_MOST_TOKENS = 400000,      /* one expansion handles no more */
    MACRO_MOST_NESTING = 64,         /* macros within the arguments of macros */
    MACRO_MOST_NAMING_ARGUMENTS = 6, /* later arguments are not taken to name what is defined */
    MACRO_MOST_LISTED_ARGUMENTS = 3, /* the same for an entry of a list */
};

/* The macro that `name` stands for, or NULL. */
typedef Decl *MacroFinder(void *context, const Token *name);

/* The number of the parameter that `token` names, or -1. */
int macro_parameter_index(const Decl *macro, const Token *token);

/* The word that an argument may give as a name: `x`, `*x`, `x[4]`, `int x(void)`. NULL for other
 * arguments. */
const Token *macro_argument_name(TokenRange argument);

/* Is the replacement a list of uses of other macros, as `X(red) X(green)` is? */
bool macro_is_list(const Decl *macro);

/* The last name of a macro without parameters that only renames something: the `b` of `#define m
 * b`,
 * `#define m a.b` or `#define m (a->c[0].b)`. Else NULL, also for `#define m m`. */
const Token *macro_alias_target(const Decl *macro);

/* Appends what the replacement declares at file level under names that it spells out itself. */
void macro_declarations(Decl *macro, Decls *out);

/* The replacement of one use, with the arguments in `paren`, if any, put in unexpanded. */
TokenRange macro_substitute(const Decl *macro, const Token *paren, Arena *arena);

/* `tokens` with all macros expanded, but for those in function bodies and initialisers. Both ends
 * are NULL if that passes a limit. A pasted name has the part of it that lies in `use` for its
 * origin.
 */
TokenRange macro_expand(TokenRange tokens, Str use, MacroFinder *find, void *context, Arena *arena);

/* The text that a token was made from. For `get_size`, pasted from `get_ ## name`, that is the
 * argument `size`; it is empty if no part stands in the macro's use. */
Str macro_origin(const Token *token);

#endif
