/* Reading what ctags prints. */
#ifndef WEND_TAGS_ROWS_H
#define WEND_TAGS_ROWS_H

#include "base/arena.h"
#include "syntax/text/language.h"
#include "syntax/text/tag.h"

/* The options that make ctags print the rows that rows_read() expects. */
#define ROWS_OPTIONS                                                                   \
    "--sort=no", "--excmd=number", "--extras=-p", "--fields=KZse", "--kinds-C=+px-dh", \
        "--kinds-C++=+pxA-dh", "--fields-C=+{properties}", "--fields-C++=+{properties}"

/* Appends the tags of the rows in `output`, which are about a file of that `family`. Their text is
 * in `output` or in `arena`. Locals and nameless things are left out. False if a row is nonsense.
 */
bool rows_read(Str output, Family family, Arena *arena, Tags *tags);

#endif
