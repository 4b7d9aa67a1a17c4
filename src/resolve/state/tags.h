/* What the index knows of a name, and the way from one of its tags to the declaration itself. */
#ifndef WEND_RESOLVE_STATE_TAGS_H
#define WEND_RESOLVE_STATE_TAGS_H

#include "resolve/state/files.h"

typedef struct {
    const StoredTag *items;
    size_t len;
} TagList;

typedef enum {
    TAGS_MACROS,
    TAGS_GLOBALS, /* of a file or a namespace, and all types and enumerators */
    TAGS_MEMBERS, /* and whatever is defined under a qualified name */
    TAGS_ARGUMENT_CLUES,
    TAGS_BODY_CLUES,
    TAGS_ALIAS_CLUES,

    TAGS_GROUP_COUNT
} TagGroup;

/* Those of C, C++ and assembly, in the order of their files and lines. They last until the next
 * trim. */
TagList tags_named(Viewpoint *view, Str name, TagGroup group);

/* The unit of a tag's file, or NULL. */
Unit *tags_unit(Viewpoint *view, const StoredTag *tag);

/* Appends, in the scratch arena, the declarations that stand where a tag says. */
void tags_locate(Viewpoint *view, const StoredTag *tag, Decls *out);

#endif
