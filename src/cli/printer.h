/* Rows on standard output, as text, grep or json. */
#ifndef WEND_CLI_PRINTER_H
#define WEND_CLI_PRINTER_H

#include "base/map.h"
#include "cli/dot.h"
#include "cli/options.h"
#include "cli/output.h"

#include <time.h>

/* A line of the text format that waits for the widest number of its file to be known. */
typedef struct {
    uint32_t number;
    bool sure;
    size_t end; /* of its text in `group_text` */
} HeldLine;

/* Set the first fields, and zero the rest. */
typedef struct {
    const Query *query;
    Str root;
    const Settings *settings;
    Str filter;
    size_t limit; /* of rows, or 0 */
    Format format;
    size_t max_columns; /* or 0 */
    bool colour;
    bool explain;
    bool is_watched; /* someone waits at a terminal, so each line goes out at once */

    Output output;
    clock_t waiting_since; /* in processor time */
    size_t rows;
    size_t rows_filtered;
    bool is_cut;       /* there was a row past the limit */
    Buffer path;       /* of the last row, as in the snapshot */
    Buffer shown_path; /* and as it is printed */
    uint32_t line;
    Map lines_printed;
    VEC(HeldLine) group;
    Buffer group_text;
    Buffer scratch;
    DotGraph dot;
} Printer;

/* The RowSink whose context is a Printer. */
RowSink printer_row;

/* Prints a row as `+LINE PATH`, for an editor's command line. Refuses a path that would give the
 * editor an option if the shell split and expanded it, such as `a +!reboot .c`. */
bool printer_editor_place(Printer *printer, const Row *row, Error *error);

/* Takes back all rows, unless some have been written. Returns whether it could. */
bool printer_withdraw(Printer *printer);

/* Ends the output, and frees the printer's memory. */
bool printer_close(Printer *printer, Error *error);

#endif
