/* What a project's own files call its modules: go.mod, Cargo.toml, package.json and tsconfig.json.
 * Paths are relative to the root. */
#ifndef WEND_RESOLVE_LANGUAGES_MANIFESTS_H
#define WEND_RESOLVE_LANGUAGES_MANIFESTS_H

#include "resolve/languages/internal.h"

typedef struct {
    Str name;
    Str path; /* the folder of a Go module or an npm package; the root file of a crate */
} NamedModule;

typedef VEC(NamedModule) NamedModules;

/* They last as long as the resolver. A crate's name is spelled as code does. */
NamedModules tagged_go_modules(Tagged *tagged);
NamedModules tagged_crates(Tagged *tagged);
NamedModules tagged_npm_packages(Tagged *tagged);

/* Does a package.json above the file `from` mention the package `name`? */
bool tagged_is_npm_dependency(Tagged *tagged, const TaggedFile *from, Str name);

/* Appends the paths, without endings, that the tsconfig.json above `from` gives an import's. */
void tagged_mapped_paths(Tagged *tagged, const TaggedFile *from, Str import, Strs *out);

#endif
