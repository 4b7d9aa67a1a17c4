/* Which source files a tree with a .config compiles, by the lines such as
 * `obj-$(CONFIG_NET) += socket.o` in its Makefiles. */
#ifndef WEND_RESOLVE_PREPROCESS_OBJECTS_H
#define WEND_RESOLVE_PREPROCESS_OBJECTS_H

#include "resolve/state/files.h"

/* Do they name the file, or a folder above it, only where the configuration leaves it out? */
bool objects_is_left_out(Viewpoint *view, Str path);

#endif
