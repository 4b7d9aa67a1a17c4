/* From a module or a definition to the imports of it. */
#ifndef WEND_RESOLVE_LANGUAGES_IMPORTS_H
#define WEND_RESOLVE_LANGUAGES_IMPORTS_H

#include "resolve/languages/internal.h"

/* Appends the other names under which files may import it. They last until the next trim. */
void tagged_other_names(Tagged *tagged, const TaggedPlace *place, Strs *out);

/* The imports of the module that `source` is, or is part of. */
Sites tagged_importers(Resolver *resolver, Source *source);

#endif
