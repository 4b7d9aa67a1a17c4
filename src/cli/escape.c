#include "cli/escape.h"

#include "base/error.h"

#include <arpa/inet.h>
#include <errno.h>
#include <iconv.h>
#include <stdarg.h>
#include <stdio.h>

enum { DELETE = 0x7f, LAST_CONTROL = 0x9f, REPLACEMENT = 0xfffd, LAST_CHARACTER = 0x10ffff };
enum { UTF8_MAX_BYTES = 4 };

/* iconv() reads UTF-8 in any locale. It is opened at the first byte outside ASCII. */
typedef struct {
    iconv_t handle;
    bool is_open;
} Decoder;

/* Without it no text can be printed safely, so the program ends, as it does without memory. */
static void decoder_open(Decoder *decoder)
{
    *decoder = (Decoder){iconv_open("UCS-4BE", "UTF-8"), true};
    if ((intptr_t)decoder->handle == -1) {
        (void)fprintf(stderr, "wend: iconv cannot read UTF-8: %s\n", strerror(errno));
        _Exit(2);
    }
}

/* The length of the well-formed character at `at`; or 0, with the byte itself for `code`. */
static size_t decode(Decoder *decoder, Str text, size_t at, uint32_t *code)
{
    *code = (unsigned char)text.ptr[at];
    if (*code <= DELETE)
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

static void decoder_close(Decoder *decoder)
{
    if (decoder->is_open)
        iconv_close(decoder->handle);
}

static bool is_control(uint32_t code)
{
    return code < ' ' || (code >= DELETE && code <= LAST_CONTROL);
}

static bool is_printable_ascii(char byte)
{
    return byte >= ' ' && byte < DELETE;
}

void escape_text(Buffer *out, Str text)
{
    Decoder decoder = {0};
    size_t copied = 0;
    for (size_t at = 0; at < text.len;) {
        if (is_printable_ascii(text.ptr[at]) || text.ptr[at] == '\t') {
            at++;
            continue;
        }
        uint32_t code;
        size_t length = decode(&decoder, text, at, &code);
        size_t end = at + (length ? length : 1);
        if (is_control(code)) {
            buffer_add(out, str_slice(text, copied, at));
            buffer_printf(out, code <= DELETE ? "^%c" : "<%x>",
                          code <= DELETE ? code ^ 0x40 : code);
            copied = end;
        }
        at = end;
    }
    decoder_close(&decoder);
    buffer_add(out, str_slice(text, copied, text.len));
}

static void add_json_escape(Buffer *out, uint32_t code)
{
    if (code == '"' || code == '\\' || code == '\t')
        buffer_add(out, (Str){(char[]){'\\', (char)(code == '\t' ? 't' : code)}, 2});
    else
        buffer_printf(out, "\\u%04x", code);
}

void escape_json(Buffer *out, Str text)
{
    Decoder decoder = {0};
    size_t copied = 0;
    vec_push(out, '"');
    for (size_t at = 0; at < text.len;) {
        char byte = text.ptr[at];
        if (is_printable_ascii(byte) && byte != '"' && byte != '\\') {
            at++;
            continue;
        }
        uint32_t code;
        size_t length = decode(&decoder, text, at, &code);
        size_t end = at + (length ? length : 1);
        if (length < 2 || is_control(code)) {
            buffer_add(out, str_slice(text, copied, at));
            add_json_escape(out, length ? code : REPLACEMENT);
            copied = end;
        }
        at = end;
    }
    decoder_close(&decoder);
    buffer_add(out, str_slice(text, copied, text.len));
    vec_push(out, '"');
}

void escape_complain(const char *format, ...)
{
    char message[2 * ERROR_MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    Buffer line = {0};
    escape_text(&line, str_of(message));
    (void)fprintf(stderr, "wend: %s\n", buffer_str(&line).ptr);
    vec_free(&line);
}
