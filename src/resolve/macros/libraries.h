/* What the macros of Qt and GLib declare. Programs are written in them as in a dialect, though
 * their headers lie outside the tree. */
#ifndef WEND_RESOLVE_MACROS_LIBRARIES_H
#define WEND_RESOLVE_MACROS_LIBRARIES_H

#include "resolve/state/files.h"

/* A stand-in that declares the same, or NULL. It has no file_of(). None if the tree has a macro of
 * that name itself. */
Decl *libraries_macro(Viewpoint *view, Str name);

#endif
