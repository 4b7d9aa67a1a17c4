/* The types of expressions. Pointers are counted, but a wrong count is forgiven: `->` on a record
 * with no `operator->` reaches the record itself. */
#ifndef WEND_RESOLVE_C_EXPRESSION_H
#define WEND_RESOLVE_C_EXPRESSION_H

#include "resolve/c/type.h"

/* A chain that begins with `.` or `[` is a designator, and starts from what is initialised. */
Type expression_type(Viewpoint *view, Decl *scope, TokenRange tokens, const Bindings *bindings);

/* The object whose member follows `access`, a `.` or `->`. */
Type expression_receiver(Viewpoint *view, Spot access, const Bindings *bindings);

/* The type that `auto` stands for in a declaration. */
Type expression_deduce(Viewpoint *view, Decl *decl, const Bindings *bindings);

/* What `*` gives, what `->` reaches, and what a range-for gives. */
Type expression_dereference(Viewpoint *view, Type type);
Type expression_arrow(Viewpoint *view, Type type);
Type expression_element(Viewpoint *view, Type range);

/* What the method or operator `name` returns, whatever its arguments. */
Type expression_method(Viewpoint *view, Type object, Str name);

/* The type of what the braces at `brace` initialise. */
Type expression_initialised(Viewpoint *view, Spot brace);

/* The type that the designator which begins at `first` selects from. */
Type expression_designated(Viewpoint *view, Spot first);

/* Field number `index` of a record, in the order that braces fill them; or NULL. */
Decl *expression_field(const Decl *record, size_t index);

#endif
