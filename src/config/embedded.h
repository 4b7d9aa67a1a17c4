/* The default settings and the shipped themes, built into the program by embed.sh. */
#ifndef WEND_CONFIG_EMBEDDED_H
#define WEND_CONFIG_EMBEDDED_H

#include "base/str.h"

typedef struct {
    const char *name; /* the file's, without its folder and ".ini" */
    Str text;
} EmbeddedFile;

/* The defaults, then the themes, then a row without a name. */
extern const EmbeddedFile embedded_files[];

/* The text of that name, or nothing. */
static inline Str embedded_file(Str name)
{
    const EmbeddedFile *file = embedded_files;
    while (file->name && !str_equal(name, str_of(file->name)))
        file++;
    return file->text;
}

#endif
