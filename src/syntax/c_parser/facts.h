/* What the index needs from a C, C++ or assembly file, worked out from its bytes alone. */
#ifndef WEND_SYNTAX_C_PARSER_FACTS_H
#define WEND_SYNTAX_C_PARSER_FACTS_H

#include "base/arena.h"
#include "base/buffer.h"
#include "syntax/text/language.h"
#include "syntax/text/tag.h"

/* Start zeroed, and reuse for many files. */
typedef struct {
    /* For ctags: the file's declarations on their own lines, without comments, directives, bodies,
     * initialisers and the macros that it misreads. Empty if there is nothing for ctags to find,
     * and for assembly, which ctags reads as it is. */
    Buffer skeleton;
    bool is_cxx; /* ctags must read the skeleton as C++, not C */
    Tags tags;   /* the #defines, the clues and a grammar's rules, which ctags does not give */
    Includes includes;
    const char *limit_passed; /* why part of the file was not read, or NULL */
    Arena arena;
} Facts;

/* Replaces the contents of `facts`, which then point into `text`. `family` is not FAMILY_OTHER,
 * and `text` is shorter than 2 GB and has no byte-order mark. */
void facts_read(Facts *facts, Str text, Family family);

void facts_free(Facts *facts);

#endif
