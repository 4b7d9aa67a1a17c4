/* Reading UTF-8, in any locale. */
#ifndef WEND_BASE_UTF8_H
#define WEND_BASE_UTF8_H

#include "base/str.h"

#include <iconv.h>

/* Start zeroed. It is opened at the first byte outside ASCII. */
typedef struct {
    iconv_t handle;
    bool is_open;
} Utf8Decoder;

/* The length of the well-formed character at `at`; or 0, with the byte itself for `code`. */
size_t utf8_decode(Utf8Decoder *decoder, Str text, size_t at, uint32_t *code);

void utf8_close(Utf8Decoder *decoder);

#endif
