/* What is known of the build from outside the source: a Kconfig `.config`, headers of #defines,
 * -D and -U options, and the machine. It never changes once read, and any thread may ask it. */
#ifndef WEND_TREE_CONFIGURATION_H
#define WEND_TREE_CONFIGURATION_H

#include "base/error.h"
#include "base/map.h"
#include "config/settings.h"
#include "tree/machines.h"

enum { CONFIGURATION_MOST_MEGABYTES = 16 };

typedef struct Configuration {
    Arena arena;
    Str title;              /* "arm64 .config"; empty if nothing was given or found */
    const Machine *machine; /* the one that was named, or that a .config names; else NULL */
    bool has_kconfig;       /* so a CONFIG_ name that it lacks is undefined */
    Strs forced;            /* files of the tree that its Makefile has every unit include first */
    Map from_options;
    Map from_files;
} Configuration;

/* Fails, and names the place, if a file cannot be read or has a bad line. */
Configuration *configuration_read(Str root, const BuildChoice *choice, Error *error);
void configuration_free(Configuration *configuration);

/* What -D and -U say of a macro, and what the files do. `rest` gets what follows the name in its
 * #define: " 1" or "(x) (x + 1)". `configuration` may be NULL. */
Predefined configuration_option(const Configuration *configuration, Str name, Str *rest);
Predefined configuration_setting(const Configuration *configuration, Str name, Str *rest);

/* The name in a word such as `-DSIZE=4` or `-UDEBUG`, and that `rest`, which is made in `arena`. */
Str configuration_word_name(Str word);
Predefined configuration_word_meaning(Str word, Arena *arena, Str *rest);

#endif
