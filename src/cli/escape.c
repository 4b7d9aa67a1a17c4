#include "cli/escape.h"

#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

enum { DELETE = 0x7f, LAST_CONTROL = 0x9f };

/* The length of the well-formed UTF-8 character at `at`, or 0. Output is the same in any locale. */
static size_t character_bytes(Str text, size_t at, uint32_t *code)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    unsigned char lead = (unsigned char)text.ptr[at];
    size_t length = lead < 0x80 ? 1 : lead < 0xc0 ? 0 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    *code = lead;
    if (length < 2)
        return length;
    if (lead > 0xf4 || at + length > text.len)
        return 0;
    uint32_t value = lead & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        unsigned char byte = (unsigned char)text.ptr[at + i];
        if ((byte & 0xc0) != 0x80)
            return 0;
        value = value << 6 | (byte & 0x3fU);
    }
    if (value < least[length] || value > 0x10ffff || (value >= 0xd800 && value <= 0xdfff))
        return 0;
    *code = value;
    return length;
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
    size_t copied = 0;
    for (size_t at = 0; at < text.len;) {
        if (is_printable_ascii(text.ptr[at]) || text.ptr[at] == '\t') {
            at++;
            continue;
        }
        uint32_t code;
        size_t length = character_bytes(text, at, &code);
        size_t end = at + (length ? length : 1);
        if (is_control(code)) {
            buffer_add(out, str_slice(text, copied, at));
            buffer_printf(out, code <= DELETE ? "^%c" : "<%x>",
                          code <= DELETE ? code ^ 0x40 : code);
            copied = end;
        }
        at = end;
    }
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
    size_t copied = 0;
    vec_push(out, '"');
    for (size_t at = 0; at < text.len;) {
        char byte = text.ptr[at];
        if (is_printable_ascii(byte) && byte != '"' && byte != '\\') {
            at++;
            continue;
        }
        uint32_t code;
        size_t length = character_bytes(text, at, &code);
        size_t end = at + (length ? length : 1);
        if (length < 2 || is_control(code)) {
            buffer_add(out, str_slice(text, copied, at));
            add_json_escape(out, length ? code : 0xfffd);
            copied = end;
        }
        at = end;
    }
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
