/* The settings: the defaults, then the user's file, then the tree's `.wendrc`, then options. */
#ifndef WEND_CONFIG_SETTINGS_H
#define WEND_CONFIG_SETTINGS_H

#include "base/arena.h"
#include "base/vec.h"
#include "config/keys.h"

typedef struct {
    Str from;
    Str to;
    Str origin; /* "FILE:LINE", for whoever finds that `to` names nothing */
} Mapping;

typedef VEC(Mapping) Mappings;

/* How the tree is to be taken as built: see tree/configuration.h. */
typedef struct {
    Strs files;         /* each a .config or a header, absolute or from the root */
    Strs macros;        /* "-DSIZE=4" and "-UDEBUG", in order */
    Str machine;        /* a name, or empty */
    bool ignores_found; /* a .config at the root is not used unasked */
} BuildChoice;

typedef struct {
    Arena arena;   /* owns all the text below */
    Strs problems; /* each mistake found, as "FILE:LINE: cause"; the defaults stand in */

    Strs exclude;         /* globs of paths that are not indexed */
    Strs prefer;          /* globs of paths whose definitions win a tie; the first wins most */
    Strs tests;           /* globs of the paths of tests */
    Strs copies;          /* globs of vendored and generated files */
    Strs also;            /* absolute folders that are indexed along with the tree */
    Mappings extensions;  /* from a file name's ending (".tcc") to a language; first wins */
    Strs architecture;    /* the folder names that stand for this machine: "x86_64", "x86" */
    Strs architectures;   /* those of every machine, each once: "x86", "arm64", "riscv" */
    Str compile_commands; /* the path of a compile_commands.json that was named, or empty */
    BuildChoice build;
    /* What `build` comes to, or NULL. The caller sets it, and may put another in its place while
     * queries run; each must last as long as the settings. */
    _Atomic(const struct Configuration *) configuration;
    unsigned jobs;            /* threads and ctags workers; at least 1 */
    unsigned cache_days;      /* an index unused for longer is removed; 0 keeps it */
    unsigned cache_megabytes; /* past this total the least recently used go; 0 is no limit */

    Keymap keys;
    Str theme;  /* a theme's name or path */
    Str editor; /* a command that stands in for $VISUAL and $EDITOR, or empty */
    unsigned tab_width;
    unsigned type_ahead_ms; /* the longest that keys wait for the result of the key before */
    bool side_by_side;      /* Definition and List stand to the right of Source */
    bool line_numbers;
    bool wrap;
    bool mouse;

    bool serves_possible; /* the language server gives possible rows too */
} Settings;

/* Never fails: mistakes go to `problems`. `root` is the tree, or empty to read no `.wendrc`. */
void settings_load(Settings *settings, Str root);

void settings_free(Settings *settings);

#endif
