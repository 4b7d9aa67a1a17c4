/* Definitions that only hold the place of a real one. */
#ifndef WEND_RESOLVE_RANK_STUBS_H
#define WEND_RESOLVE_RANK_STUBS_H

#include "syntax/c_parser/decl.h"

/* An empty body, one that only returns a constant, or `int A::x;`, whose value stands in A. */
bool stubs_is_stub(const Decl *decl);

/* Is it `#define name name`, which only says that the name exists? */
bool stubs_names_itself(const Decl *macro);

#endif
