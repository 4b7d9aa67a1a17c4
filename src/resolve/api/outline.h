/* What a file of C or C++ defines, what a function calls, and what includes a file. */
#ifndef WEND_RESOLVE_API_OUTLINE_H
#define WEND_RESOLVE_API_OUTLINE_H

#include "resolve/state/results.h"

Sites outline_of_file(Resolver *resolver, Source *source);
Sites outline_in_focus(Resolver *resolver, Source *source, const OutlineFocus *focus);
Sites outline_with_declarations(Resolver *resolver, Source *source);
Sites outline_calls(Resolver *resolver, const Site *definition);
Sites outline_includers(Resolver *resolver, Str path);

#endif
