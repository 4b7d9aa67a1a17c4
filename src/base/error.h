/* A failure on its way up to whoever speaks to the user. */
#ifndef WEND_BASE_ERROR_H
#define WEND_BASE_ERROR_H

#include <stdbool.h>

enum { ERROR_MESSAGE_BYTES = 1024 };

typedef struct {
    char message[ERROR_MESSAGE_BYTES]; /* one line; may quote untrusted file names */
} Error;

/* Both return false, so that a failing function can return them. `error` may be NULL. */
bool error_set(Error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Appends the text of `errno`, and leaves `errno` as it was. */
bool error_errno(Error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

#endif
