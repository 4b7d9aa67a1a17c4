/* A name in C or C++ where it stands: what it declares, and the function around it. */
#ifndef WEND_RESOLVE_API_SITE_H
#define WEND_RESOLVE_API_SITE_H

#include "resolve/state/files.h"

Site site_at(Resolver *resolver, Source *source, uint32_t offset);
Str site_enclosing(Resolver *resolver, Source *source, uint32_t offset);

/* The site of a declaration's name. */
Site site_of_decl(Viewpoint *view, Decl *decl);

/* In assembly, makes `site` a declaration if a label or a macro declares its name there. */
void site_add_declared(Resolver *resolver, Site *site);

#endif
