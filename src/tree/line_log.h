/* The commits that changed some lines of a file, according to `git log -L`. */
#ifndef WEND_TREE_LINE_LOG_H
#define WEND_TREE_LINE_LOG_H

#include "syntax/text/line_diff.h"
#include "tree/repository.h"

/* Its text is the repository's, so untrusted. */
typedef struct {
    Str id; /* all its hex digits */
    Str author;
    Str date; /* the author's, as YYYY-MM-DD */
    Str subject;
} Commit;

/* A commit, and the lines as it left them. Its text lasts for the call. */
typedef struct {
    Commit commit;
    Str path;               /* as the file was then called, from the root */
    uint32_t first;         /* the number of the first of `lines` */
    Strs lines;             /* none for a merge, of which git shows no diff */
    uint32_t first_changed; /* the number of the first line that the commit touched, or 0 */
} LogEntry;

/* Returns false to stop. */
typedef bool LogVisitor(void *context, const LogEntry *entry);

typedef struct {
    ObjectId newest; /* the commit that `path` and `lines` are in */
    Str path;
    LineRange lines;
    LogVisitor *visit;
    void *context;
} LineLog;

/* Visits the commits as git finds them, newest first and through renames. */
bool line_log_run(Repository *repository, const LineLog *log, const Cancel *cancel, Error *error);

#endif
