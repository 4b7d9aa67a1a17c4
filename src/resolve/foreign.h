/* What is known of types from outside the tree: the conventions of the C++ standard library, which
 * other libraries follow too. */
#ifndef WEND_RESOLVE_FOREIGN_H
#define WEND_RESOLVE_FOREIGN_H

#include "resolve/type.h"

/* `std`, `bool`, `size_t` and the like; unknown for any other name. */
Type foreign_builtin(Str name);

/* Is it a name that the language or its library settles, though the lexer takes it for any other?
 * Then a namesake that the file does not include is not meant. */
bool foreign_owns_name(const Token *name, bool is_cxx);

/* Is it the namespace `std`, or one inside it? */
bool foreign_is_standard(Type space);

/* The type that `name`, with its template arguments, stands for. */
Type foreign_named(Resolver *resolver, Spot name, const Bindings *bindings, bool is_standard);

/* The type itself if it is foreign, else its first foreign base at any depth, else unknown. */
Type foreign_base(Resolver *resolver, Type type);

/* `owner::name` as a type. */
Type foreign_nested(Resolver *resolver, Type owner, Str name);

/* What a member holds or returns. Operators go by their names: "operator[]". */
Type foreign_member(Resolver *resolver, Type owner, Str name);

/* What a loop over it gives. */
Type foreign_element(Resolver *resolver, Type container);

/* What a call of a standard or built-in function returns, or unknown. */
Type foreign_call(Resolver *resolver, Spot name, const Token *paren, const Bindings *bindings);

#endif
