/* From the two texts of a file to the rows of the definitions that differ. */
#ifndef WEND_QUERY_CHANGES_FILE_CHANGE_H
#define WEND_QUERY_CHANGES_FILE_CHANGE_H

#include "query/changes/defined.h"
#include "query/core/kept.h"
#include "syntax/text/patch.h"

typedef struct {
    Str path; /* empty where there is no such file */
    Str text;
    Str revision; /* for its rows; may be empty */
} FileState;

typedef struct {
    FileState sides[SIDE_COUNT];
    const FileState *present; /* NULL, or the file in which all rows are to stand */
    bool is_certain;          /* the file has a row even if no line differs */
    bool is_doubtful;         /* its rows are only possible */
} FileChange;

/* Appends a row for each innermost definition that differs, in the order of the later text; or one
 * for the file, if there is none. */
void file_change_add_rows(const FileChange *change, const DefinedReader *reader, KeptRows *rows);

#endif
