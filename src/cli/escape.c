#include "cli/escape.h"

#include "base/error.h"
#include "base/utf8.h"

#include <stdarg.h>
#include <stdio.h>

enum { DELETE = 0x7f, LAST_CONTROL = 0x9f, REPLACEMENT = 0xfffd };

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
    Utf8Decoder decoder = {0};
    size_t copied = 0;
    for (size_t at = 0; at < text.len;) {
        if (is_printable_ascii(text.ptr[at]) || text.ptr[at] == '\t') {
            at++;
            continue;
        }
        uint32_t code;
        size_t length = utf8_decode(&decoder, text, at, &code);
        size_t end = at + (length ? length : 1);
        if (is_control(code)) {
            buffer_add(out, str_slice(text, copied, at));
            buffer_printf(out, code <= DELETE ? "^%c" : "<%x>",
                          code <= DELETE ? code ^ 0x40 : code);
            copied = end;
        }
        at = end;
    }
    utf8_close(&decoder);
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
    Utf8Decoder decoder = {0};
    size_t copied = 0;
    vec_push(out, '"');
    for (size_t at = 0; at < text.len;) {
        char byte = text.ptr[at];
        if (is_printable_ascii(byte) && byte != '"' && byte != '\\') {
            at++;
            continue;
        }
        uint32_t code;
        size_t length = utf8_decode(&decoder, text, at, &code);
        size_t end = at + (length ? length : 1);
        if (length < 2 || is_control(code)) {
            buffer_add(out, str_slice(text, copied, at));
            add_json_escape(out, length ? code : REPLACEMENT);
            copied = end;
        }
        at = end;
    }
    utf8_close(&decoder);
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
