/* The types and the parameters of C and C++ as text for a reader, on one line. The text lies in
 * the scratch arena, and is empty where it cannot be settled. */
#ifndef WEND_RESOLVE_API_SPELLING_H
#define WEND_RESOLVE_API_SPELLING_H

#include "resolve/c/type.h"

/* The declaration without its name and storage class: "const char *", "int (*)(void)". Of a
 * function, its result. */
Str spelling_of_written_type(Viewpoint *view, const Decl *decl);

/* What its `auto` stands for. A template argument that is unknown reads "...". */
Str spelling_of_deduced_type(Viewpoint *view, Decl *decl);

/* "(int level) const", for a declaration that has `parameters`. */
Str spelling_of_parameters(Viewpoint *view, const Decl *decl);

#endif
