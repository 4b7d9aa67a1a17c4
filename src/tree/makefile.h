/* The assignments of a Makefile, as far as a configuration settles them. Nothing in it is run, and
 * no variable but a CONFIG_ name is expanded. */
#ifndef WEND_TREE_MAKEFILE_H
#define WEND_TREE_MAKEFILE_H

#include "tree/configuration.h"

/* Its text lasts only for the call. */
typedef struct {
    Str name; /* `obj-$(CONFIG_NET)` is "obj-y", "obj-m" or "obj-" */
    Str value;
    bool appends;
    bool is_undecided; /* the configuration does not settle its name, or an `ifeq` around it */
    bool is_left_out;
} Assignment;

typedef void AssignmentSink(void *context, const Assignment *assignment);

void makefile_read(Str text, const Configuration *configuration, AssignmentSink *sink,
                   void *context);

/* Removes from `rest` and returns its first word, or nothing. */
Str makefile_take_word(Str *rest);

#endif
