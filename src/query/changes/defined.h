/* The definitions in a text that need not be a file of the tree: one side of a change. */
#ifndef WEND_QUERY_CHANGES_DEFINED_H
#define WEND_QUERY_CHANGES_DEFINED_H

#include "index/text_tags.h"
#include "query/core/query.h"
#include "syntax/text/line_diff.h"

typedef struct Defined Defined;

/* The bytes from `start` up to `end`. */
typedef struct {
    uint32_t start;
    uint32_t end;
} Extent;

struct Defined {
    Row row; /* at its name, without a path */
    Extent extent;
    LineRange lines;
    uint64_t key; /* of its scope, name and kind; overloads and twins share one */
    Defined *parent;
    uint64_t text_hash;
    uint64_t own_hash; /* of its code, less the definitions in it; 0 if it holds none */

    /* For the caller. */
    Defined *partner;
    bool holds_change;
};

/* By their starts, the outer before the inner. */
typedef struct {
    Defined *items;
    size_t len;
} DefinedList;

/* What one thread reads them with. */
typedef struct {
    Resolver *resolver; /* each reading trims it */
    TextTags *tags;
    const Settings *settings;
    const Cancel *cancel;
} DefinedReader;

/* Those of `text`, read as the file at `path`. Locals, the fields of a type, and namespaces are
 * left out. The list is in `arena`, and points into `text`. Those that macros make may be missing
 * outside `focus`, which may be NULL. */
DefinedList defined_read(const DefinedReader *reader, Str path, Str text, const OutlineFocus *focus,
                         Arena *arena);

/* Makes partners of the definitions that are the same one in two texts. `hunks` are the texts'. */
void defined_pair(DefinedList before, DefinedList after, const Hunks *hunks);

/* The innermost one that has this line, or NULL. */
Defined *defined_at_line(DefinedList list, uint32_t line);

#endif
