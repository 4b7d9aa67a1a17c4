/* What `&` keeps of a List. Spaces separate the terms, and a row must match all of them:
 *
 *     role:write  match:sure     the row's role and match, by any prefix of their names
 *     path:fs/  drivers/  *.h    its path; a bare term with `/` or `*.` is one too
 *     text:lock                  its line
 *     lock                       its line, note or path
 *
 * `!` before a term negates it. Letter case is ignored unless the term has a capital. */
#ifndef WEND_UI_LIST_FILTER_H
#define WEND_UI_LIST_FILTER_H

#include "ui/list/results.h"

bool filter_keeps(Str filter, const Item *item);

/* False, with the cause, for a role or a match that does not exist. */
bool filter_check(Str filter, Error *error);

#endif
