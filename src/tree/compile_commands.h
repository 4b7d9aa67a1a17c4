/* What a compile_commands.json says of the tree: which files are compiled, and with which include
 * folders. It serves to break ties. Nothing in it is run.
 *
 * Paths are as in the index: relative to the root, or absolute outside it. A database that was
 * written for the same tree in another place is read as if written here. */
#ifndef WEND_TREE_COMPILE_COMMANDS_H
#define WEND_TREE_COMPILE_COMMANDS_H

#include "base/arena.h"
#include "base/error.h"
#include "base/map.h"
#include "base/vec.h"

typedef struct {
    const Str *items;
    size_t len;
} IncludeFolders;

/* Start with `root`, perhaps `named`, and the rest zeroed. The first question reads the file, so
 * one thread at a time may ask. Without a database no file is compiled and there are no folders. */
typedef struct {
    Str root;  /* absolute */
    Str named; /* the database; if empty, the newest at the root or in a folder just below it */

    bool is_loaded;
    Str path;      /* of the database that was found, or empty */
    Error problem; /* why it could not be read to its end, or empty */
    Arena arena;
    Map files;                /* to their IncludeFolders */
    IncludeFolders commonest; /* of the build at large */
} CompileCommands;

/* Reads the database, unless it has been read. Returns whether there is one with entries. */
bool compile_commands_load(CompileCommands *commands);

/* Has the file an entry? */
bool compile_commands_compiles(CompileCommands *commands, Str path);

/* The folders of `-I`, `-iquote`, `-isystem` and `-idirafter`, in the order written. For a file
 * that is not compiled, such as a header, those of the whole build, the most used first. */
IncludeFolders compile_commands_folders(CompileCommands *commands, Str path);

void compile_commands_free(CompileCommands *commands);

#endif
