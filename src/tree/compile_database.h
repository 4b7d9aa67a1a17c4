/* Finding a compile_commands.json, and reading its entries one by one, in constant memory.
 * For tree/ alone. */
#ifndef WEND_TREE_COMPILE_DATABASE_H
#define WEND_TREE_COMPILE_DATABASE_H

#include "base/arena.h"
#include "base/error.h"

/* Its text lasts for one call of the visitor. A field that is missing is empty. */
typedef struct {
    Str directory;
    Str file;
    Str command;
    Str arguments; /* each followed by a NUL */
} DatabaseEntry;

typedef void DatabaseVisitor(void *context, const DatabaseEntry *entry);

/* The absolute path of `named` if that is not empty, else of the root's own database, else of the
 * newest in a folder just below the root. Empty if there is none. */
Str compile_database_find(Arena *arena, Str root, Str named);

/* Visits the entries up to the first fault, if there is one. Other fields may hold any JSON. */
bool compile_database_read(Str path, DatabaseVisitor *visit, void *context, Error *error);

#endif
