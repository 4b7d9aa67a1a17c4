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

typedef struct {
    Arena arena;   /* owns all the text below */
    Strs problems; /* each mistake found, as "FILE:LINE: cause"; the defaults stand in */

    Strs exclude;             /* globs of paths that are not indexed */
    Strs prefer;              /* globs of paths whose definitions win a tie; the first wins most */
    Strs also;                /* absolute folders that are indexed along with the tree */
    Mappings extensions;      /* from a file name's ending (".tcc") to a language; first wins */
    Strs architecture;        /* the folder names that stand for this machine: "x86_64", "x86" */
    Strs architectures;       /* those of every machine, each once: "x86", "arm64", "riscv" */
    Str compile_commands;     /* the path of a compile_commands.json that was named, or empty */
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
    bool mouse;
} Settings;

/* Never fails: mistakes go to `problems`. `root` is the tree, or empty to read no `.wendrc`. */
void settings_load(Settings *settings, Str root);

void settings_free(Settings *settings);

#endif
