/* What a macro's definition says without being expanded. */
#ifndef WEND_SYNTAX_C_PARSER_MACRO_H
#define WEND_SYNTAX_C_PARSER_MACRO_H

#include "syntax/c_parser/unit.h"

enum {
    MACRO_MOST_NAMING_ARGUMENTS = 6, /* later arguments are not taken to name what is defined */
    MACRO_MOST_LISTED_ARGUMENTS = 3, /* the same for an entry of a list */
};

/* The number of the parameter that `token` names, or -1. */
int macro_parameter_index(const Decl *macro, const Token *token);

/* The word that an argument may give as a name: `x`, `*x`, `x[4]`, `int x(void)`. NULL for other
 * arguments. */
const Token *macro_argument_name(TokenRange argument);

/* Is the replacement a list of uses of other macros, as `X(red) X(green)` is? */
bool macro_is_list(const Decl *macro);

/* The last name of a macro without parameters that only renames something: the `b` of
 * `#define m b`, `#define m a.b` or `#define m (a->c[0].b)`. Else NULL, also for `#define m m`. */
const Token *macro_alias_target(const Decl *macro);

/* Appends what the replacement declares at file level under names that it spells out itself. */
void macro_declarations(Decl *macro, Decls *out);

/* The text that a token was made from. For `get_size`, pasted from `get_ ## name`, that is the
 * argument `size`; it is empty if no part stands in the macro's use. */
Str macro_origin(const Token *token);

#endif
