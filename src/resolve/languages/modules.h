/* From a module's path to its file or folder. Files are NULL where the tree has none. */
#ifndef WEND_RESOLVE_LANGUAGES_MODULES_H
#define WEND_RESOLVE_LANGUAGES_MODULES_H

#include "resolve/languages/types.h"

/* The module whose path ends at the lexeme `at`: a file, a package, or what lies outside the tree.
 * It has neither a document nor a foreign type if nothing is known. */
Referent tagged_module_at(Tagged *tagged, TaggedFile *document, uint32_t at);

/* Is that module's file among those of `tags`? It is not read. */
bool tagged_module_is_among(Tagged *tagged, const TaggedFile *document, uint32_t at,
                            NamedTags tags);

/* The file of the module at `path`, as `from` would import it. A path that begins with "./" is
 * relative to the root. */
TaggedFile *tagged_module_file(Tagged *tagged, const TaggedFile *from, Str path);

/* The file that `mod name;` means, and that of the module `name` in the package of `parent`. */
TaggedFile *tagged_submodule(Tagged *tagged, const TaggedFile *parent, const NameBinding *module);
TaggedFile *tagged_package_module(Tagged *tagged, const TaggedFile *parent, Str name);

/* The file of the module around that of `child`, and that of the outermost one. */
TaggedFile *tagged_outer_module(Tagged *tagged, TaggedFile *child);
TaggedFile *tagged_crate_root(Tagged *tagged, TaggedFile *child);

/* The root file of the library that Rust code calls `name`. */
TaggedFile *tagged_crate(Tagged *tagged, const TaggedFile *from, Str name);

/* How well a folder of the tree fits the path of a package that `from` imports; 0 if not at all. */
unsigned tagged_package_fit(Tagged *tagged, const TaggedFile *from, Str package, Str folder);

/* Is this the file of the module that its folder stands for? */
bool tagged_stands_for_folder(Str path);

#endif
