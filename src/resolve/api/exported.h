/* What a linker script, a device tree or a makefile can name: a macro, or what a linker sees. */
#ifndef WEND_RESOLVE_API_EXPORTED_H
#define WEND_RESOLVE_API_EXPORTED_H

#include "resolve/state/results.h"

/* Those of that name, as seen from the file `from`. Only a lone one is sure. */
Entities exported_named(Resolver *resolver, Source *from, Str name);

#endif
