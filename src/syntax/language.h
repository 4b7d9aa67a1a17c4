/* The table of languages: which files are theirs, and how their text is written. */
#ifndef WEND_SYNTAX_LANGUAGE_H
#define WEND_SYNTAX_LANGUAGE_H

#include "base/str.h"

/* How much of a language wend reads by itself. */
typedef enum {
    FAMILY_OTHER,    /* definitions and scopes are as ctags reports them */
    FAMILY_C,        /* C */
    FAMILY_CXX,      /* C++ */
    FAMILY_C_OR_CXX, /* a header or an included fragment: its text decides */
    FAMILY_ASSEMBLY, /* passes through the C preprocessor */
} Family;

typedef struct Language {
    const char *name; /* as people write it, and as the index and the settings name it */
    Family family;
} Language;

/* The language of a file, by its name. NULL if the table has no row for it: ctags may still know
 * it, and all of its text then counts as code. */
const Language *language_of_path(Str path);

/* The row of that name in any letter case, or NULL. */
const Language *language_named(Str name);

static inline Family language_family(const Language *language)
{
    return language ? language->family : FAMILY_OTHER;
}

#endif
