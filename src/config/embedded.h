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

#define EMBEDDED_DEFAULTS (&embedded_files[0])
#define EMBEDDED_THEMES (&embedded_files[1])

#endif
