#include "base/buffer.h"

#include <stdarg.h>
#include <stdio.h>

void buffer_add(Buffer *buffer, Str text)
{
    if (text.len == 0)
        return;
    vec_reserve(buffer, text.len);
    memcpy(buffer->items + buffer->len, text.ptr, text.len);
    buffer->len += text.len;
}

void buffer_printf(Buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int needed = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (needed <= 0)
        return;
    vec_reserve(buffer, (size_t)needed + 1);
    va_start(arguments, format);
    (void)vsnprintf(buffer->items + buffer->len, (size_t)needed + 1, format, arguments);
    va_end(arguments);
    buffer->len += (size_t)needed;
}

Str buffer_str(Buffer *buffer)
{
    vec_reserve(buffer, 1);
    buffer->items[buffer->len] = '\0';
    return (Str){buffer->items, buffer->len};
}
