/* What `&` and --filter keep. Spaces separate the terms, and a row must match all of them:
 *
 *     role:write  match:sure     the row's role and match, by any prefix of their names
 *     path:fs/  drivers/  *.h    its path; a bare term with `/` or `*.` is one too
 *     text:lock                  its line
 *     when:CONFIG_SMP            its condition
 *     is:off  is:test            the build leaves it out; it stands in a test
 *     is:macro                   it is a macro, or the use of one
 *     lock                       its line, note or path
 *
 * `!` before a term negates it. Letter case is ignored unless the term has a capital. */
#ifndef WEND_QUERY_CORE_FILTER_H
#define WEND_QUERY_CORE_FILTER_H

#include "query/core/query.h"

/* What a filter sees of a row. */
typedef struct {
    Str path;
    Str text;
    Str note; /* as row_describe() gives it */
    Str name; /* of a node in a tree */
    Str when;
    Role role;
    bool sure;
    bool is_left_out;
    bool is_test;
    bool is_macro;
} FilteredRow;

bool filter_keeps(Str filter, const FilteredRow *row);

/* False, with the cause, for a role, a match or an `is:` that does not exist. */
bool filter_check(Str filter, Error *error);

#endif
