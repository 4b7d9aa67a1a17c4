/* Standard output. A reader that has gone away is no error: the program just stops writing. */
#ifndef WEND_CLI_OUTPUT_H
#define WEND_CLI_OUTPUT_H

#include "base/buffer.h"
#include "base/error.h"

/* Start zeroed, and append to `pending`. */
typedef struct {
    Buffer pending;
    bool has_written;
    int failure; /* the errno of the write that failed, or 0 */
} Output;

/* Writes what is pending. False once a write has failed. */
bool output_flush(Output *output);

/* Flushes and frees it. False if something could not be written to a reader who wanted it. */
bool output_close(Output *output, Error *error);

#endif
