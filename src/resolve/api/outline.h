/* What a file of C or C++ defines, and what a function calls. resolve_includers() is here too. */
#ifndef WEND_RESOLVE_API_OUTLINE_H
#define WEND_RESOLVE_API_OUTLINE_H

#include "resolve/state/results.h"

Sites outline_of_file(Resolver *resolver, Source *source);
Sites outline_with_declarations(Resolver *resolver, Source *source);
Sites outline_calls(Resolver *resolver, const Site *definition);

#endif
