#include "base/utf8.h"

#include <arpa/inet.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

enum { LAST_ASCII = 0x7f, LAST_CHARACTER = 0x10ffff, UTF8_MAX_BYTES = 4 };

/* Without it no text can be printed safely, so the program ends, as it does without memory. */
static void decoder_open(Utf8Decoder *decoder)
{
    *decoder = (Utf8Decoder){iconv_open("UCS-4BE", "UTF-8"), true};
    if ((intptr_t)decoder->handle == -1) {
        (void)fprintf(stderr, "wend: iconv cannot read UTF-8: %s\n", strerror(errno));
        _Exit(2);
    }
}

size_t utf8_decode(Utf8Decoder *decoder, Str text, size_t at, uint32_t *code)
{
    *code = (unsigned char)text.ptr[at];
    if (*code <= LAST_ASCII)
        return 1;
    if (!decoder->is_open)
        decoder_open(decoder);
    uint32_t big_endian = 0;
    char *in = (char *)text.ptr + at;
    char *out = (char *)&big_endian;
    size_t in_bytes = text.len - at < UTF8_MAX_BYTES ? text.len - at : UTF8_MAX_BYTES;
    size_t out_bytes = sizeof big_endian;
    (void)iconv(decoder->handle, &in, &in_bytes, &out, &out_bytes);
    uint32_t character = ntohl(big_endian);
    if (out_bytes > 0 || character > LAST_CHARACTER)
        return 0;
    *code = character;
    return (size_t)(in - text.ptr) - at;
}

void utf8_close(Utf8Decoder *decoder)
{
    if (decoder->is_open)
        iconv_close(decoder->handle);
}
