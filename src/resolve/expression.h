/* The types of expressions. Pointers are counted, but a wrong count is forgiven: `->` on a record
 * with no `operator->` reaches the record itself. */
#ifndef WEND_RESOLVE_EXPRESSION_H
#define WEND_RESOLVE_EXPRESSION_H

#include "resolve/type.h"

/* A chain that begins with `.` or `[` is a designator, and starts from what is initialised. */
Type expression_type(Resolver *resolver, Decl *scope, TokenRange tokens, const Bindings *bindings);

/* The object whose member follows `access`, a `.` or `->`. */
Type expression_receiver(Resolver *resolver, Spot access);

/* The type that `auto` stands for in a declaration. */
Type expression_deduce(Resolver *resolver, Decl *decl, const Bindings *bindings);

/* What `*` gives, what `->` reaches, and what a range-for gives. */
Type expression_dereference(Resolver *resolver, Type type);
Type expression_arrow(Resolver *resolver, Type type);
Type expression_element(Resolver *resolver, Type range);

/* What the method or operator `name` returns, whatever its arguments. */
Type expression_method(Resolver *resolver, Type object, Str name);

/* The type of what the braces at `brace` initialise. */
Type expression_initialised(Resolver *resolver, Spot brace);

/* The type that the designator which begins at `first` selects from. */
Type expression_designated(Resolver *resolver, Spot first);

/* The field that a value in braces fills by its position, or NULL. */
Decl *expression_field(Resolver *resolver, Spot value);

#endif
