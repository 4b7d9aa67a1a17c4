/* What is known of types from outside the tree: the conventions of the C++ standard library, which
 * other libraries follow too. */
#ifndef WEND_RESOLVE_C_STANDARD_LIBRARY_H
#define WEND_RESOLVE_C_STANDARD_LIBRARY_H

#include "resolve/c/type.h"

/* `std`, `bool`, `size_t` and the like; unknown for any other name. */
Type standard_library_builtin(Str name);

/* Is it a name that the language or its library settles, though the lexer takes it for any other?
 * Then a namesake that the file does not include is not meant. */
bool standard_library_owns_name(const Token *name, bool is_cxx);

/* Is it the namespace `std`, or one inside it? */
bool standard_library_is_standard(Type space);

/* The type that `name`, with its template arguments, stands for. */
Type standard_library_named(Viewpoint *view, Spot name, const Bindings *bindings, bool is_standard);

/* The type itself if it is external, else its first external base at any depth, else unknown. */
Type standard_library_base(Viewpoint *view, Type type);

/* `owner::name` as a type. */
Type standard_library_nested(Viewpoint *view, Type owner, Str name);

/* What a member holds or returns. Operators go by their names: "operator[]". */
Type standard_library_member(Viewpoint *view, Type owner, Str name);

/* What a loop over it gives. */
Type standard_library_element(Viewpoint *view, Type container);

/* What a call of a standard or built-in function returns, or unknown. */
Type standard_library_call(Viewpoint *view, Spot name, const Token *paren,
                           const Bindings *bindings);

/* Does `name<T>(a)` construct a T from its values, as `make_unique` does? */
bool standard_library_constructs(Str name);

/* Does the function of the C library only read through the pointer that is its value number
 * `index`? */
bool standard_library_only_reads(Str name, size_t index);

#endif
