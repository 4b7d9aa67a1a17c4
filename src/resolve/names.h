/* What the index knows of a name, and the way from one of its tags to the declaration itself. */
#ifndef WEND_RESOLVE_NAMES_H
#define WEND_RESOLVE_NAMES_H

#include "resolve/files.h"

typedef struct {
    const StoredTag *items;
    size_t len;
} TagList;

typedef enum {
    TAGS_MACROS,
    TAGS_GLOBALS, /* of a file or a namespace, and all types and enumerators */
    TAGS_MEMBERS, /* and whatever is defined under a qualified name */
    TAGS_ARGUMENTS,
    TAGS_WORDS,

    TAGS_GROUP_COUNT
} TagGroup;

/* Those of C, C++ and assembly, in the order of their files and lines. They last until the next
 * trim. */
TagList names_tags(Resolver *resolver, Str name, TagGroup group);

/* The unit of a tag's file, or NULL. */
Unit *names_unit(Resolver *resolver, const StoredTag *tag);

/* Appends, in the scratch arena, the declarations that stand where a tag says. */
void names_locate(Resolver *resolver, const StoredTag *tag, Decls *out);

/* A tag's scope without its anonymous parts. */
Str names_plain_scope(Resolver *resolver, Str scope);

/* Does `scope` end in the whole parts of `ending`? */
bool names_scope_ends_in(Str scope, Str ending);

#endif
