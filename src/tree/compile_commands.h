/* What a compile_commands.json says of the tree: which files are compiled, and with which search
 * folders, forced includes and macros. Nothing in it is run. Any thread may call.
 *
 * Paths are as in the index: relative to the root, or absolute outside it. A database that was
 * written for the same tree in another place is read as if written here. */
#ifndef WEND_TREE_COMPILE_COMMANDS_H
#define WEND_TREE_COMPILE_COMMANDS_H

#include "base/str.h"

/* In the order in which a compiler searches them. */
typedef enum {
    SEARCH_QUOTE,   /* -iquote: only for `#include "x.h"` */
    SEARCH_BRACKET, /* -I */
    SEARCH_SYSTEM,  /* -isystem */
    SEARCH_AFTER,   /* -idirafter: after the compiler's own folders too */
} SearchKind;

typedef struct {
    Str path;
    SearchKind kind;
} SearchFolder;

/* `-include config.h`. A compiler tries `path`, and then takes it for `#include "config.h"`. */
typedef struct {
    Str path; /* as seen from the command's directory */
    Str written;
} ForcedInclude;

typedef struct {
    const SearchFolder *folders; /* in the order searched */
    size_t folder_count;
    const ForcedInclude *forced;
    size_t forced_count;
} IncludeOptions;

/* Its text lasts as long as the CompileCommands. */
typedef struct {
    bool is_compiled;
    /* For a file that is not compiled, such as a header: no forced includes, and the folders of the
     * whole build, with the most used first within each kind. */
    IncludeOptions includes;
    Str macros; /* the -D and -U words in order, each ending in LF: "-DSIZE=4\n-UDEBUG\n" */
} CompileOptions;

typedef struct {
    Str path;    /* of the database, or empty if there is none */
    Str problem; /* why it could not be read to its end, or empty */
    Str warning; /* why a response file was not read, or empty */
    size_t file_count;
} CompileSummary;

/* One reading of a database. It never changes. */
typedef struct CompileCommands CompileCommands;

/* Keeps the latest reading, so that all threads and queries of a process share it. */
typedef struct CompileCache CompileCache;

/* Reads nothing yet. A digest of a large database is kept in `index_folder`, unless that is empty.
 */
CompileCache *compile_cache_new(Str root, Str index_folder);
CompileCache *compile_cache_retain(CompileCache *cache);
void compile_cache_release(CompileCache *cache);

/* The database `named`, or if that is empty the root's own, or else the newest in a folder just
 * below the root. It is read only if it has changed. Never NULL: without a database no file is
 * compiled, and there are no folders. The caller releases it. */
CompileCommands *compile_commands_open(CompileCache *cache, Str named);
void compile_commands_release(CompileCommands *commands);

CompileSummary compile_commands_summary(const CompileCommands *commands);

/* Of a file with several commands, the first. */
CompileOptions compile_commands_options(const CompileCommands *commands, Str path);

/* Where `folder` first stands among the folders of the whole build, at `least` or a later kind; or
 * NULL. Takes constant time, and an earlier folder has a lower address. */
const SearchFolder *compile_commands_find_folder(const CompileCommands *commands, Str folder,
                                                 SearchKind least);

#endif
