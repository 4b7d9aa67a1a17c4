/* Which file an #include means, with no -I flags to say; and so, what a file can see, what
 * includes it, and where it stands if it is a fragment. */
#ifndef WEND_RESOLVE_INCLUDES_H
#define WEND_RESOLVE_INCLUDES_H

#include "resolve/files.h"

/* The file that `written` means in the file at `from`, or FILE_NONE. */
FileId includes_find(Resolver *resolver, Str from, Str written, bool angled);

/* The same for a directive of `file`. */
FileId includes_target(Resolver *resolver, const File *file, const Directive *include);

/* Is `id` the viewer, or included by it at any depth? A fragment also sees what its host sees. */
bool includes_is_visible(Resolver *resolver, FileId id);

/* Its place in the order in which the preprocessor would finish the files that the viewer sees.
 * SIZE_MAX if it is none of them. */
size_t includes_order(Resolver *resolver, FileId id);

/* Has the viewer included `id` by the time that `position` in its text is reached? */
bool includes_precedes(Resolver *resolver, FileId id, const char *position);

/* Does the viewer include `id` in every build? */
bool includes_is_certain(Resolver *resolver, FileId id);

/* A translation unit that includes the header `file`, at any depth, or NULL. */
File *includes_user(Resolver *resolver, File *file);

/* Has `includer` an #include line that leads to `id`? */
bool includes_directly(Resolver *resolver, FileId includer, FileId id);

/* About how many files include `id` directly. */
size_t includes_estimate(Resolver *resolver, FileId id);

/* An #include line. */
typedef struct {
    FileId file;
    uint32_t line;
    bool nested;
} Inclusion;

typedef VEC(Inclusion) Inclusions;

/* The lines that include `id`, in path and line order. They last until the next trim. */
const Inclusions *includes_of(Resolver *resolver, FileId id);

/* Where an #include line stands. */
typedef struct {
    File *file;
    const Directive *directive;
    Spot spot;
} Host;

/* `file` is NULL if the line is no longer there. */
Host includes_host_at(Resolver *resolver, Inclusion inclusion);

/* The same for a directive of `file`. */
Host includes_host_of(File *file, const Directive *include);

/* If `file` is a fragment, which is included inside a function, class or other scope: the first
 * such place, or that which includes_adopt() has named. Else NULL. */
const Host *includes_host(Resolver *resolver, File *file);

/* Makes `host` the place of the fragment `file` until the next trim, or until another is. */
void includes_adopt(Resolver *resolver, File *file, Host host);

#endif
