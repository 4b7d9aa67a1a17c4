/* The machines that a tree may be built for, and what a compiler for each predefines. */
#ifndef WEND_TREE_MACHINES_H
#define WEND_TREE_MACHINES_H

#include "base/str.h"

/* Each list has its words parted by spaces. */
typedef struct {
    const char *names;   /* for --arch, `uname -m` and CONFIG_ lines; the first is shown */
    const char *folders; /* what trees call it */
    const char *macros;  /* each is 1 for this machine, and undefined for one that lacks it */
    uint8_t word_bytes;
    bool is_big_endian;
} Machine;

/* By any of its names, in either case; or NULL. */
const Machine *machines_named(Str name);

typedef enum { PREDEFINED_NOT_KNOWN, PREDEFINED_UNDEFINED, PREDEFINED_DEFINED } Predefined;

/* What follows from the machine itself for the macro `name`. If it is defined, sets `value`. */
Predefined machines_predefine(const Machine *machine, Str name, Str *value);

/* What a usual compiler on this system would say, though another may not. `machine` may be NULL. */
Predefined machines_usually_predefine(const Machine *machine, Str name, Str *value);

/* Does a word of this name or path name an operating system other than this one? */
bool machines_names_other_system(Str text);

/* This one, as file names spell it, or empty. */
Str machines_system(void);

#endif
