#include "lsp/uri.h"

#include "base/path.h"

#include <ctype.h>

static bool is_escape(Str text)
{
    return text.len >= 3 && text.ptr[0] == '%' && isxdigit((unsigned char)text.ptr[1]) &&
           isxdigit((unsigned char)text.ptr[2]);
}

Str uri_to_path(Arena *arena, Str uri)
{
    if (!str_starts_with(uri, STR("file:")))
        return (Str){0};
    Str rest = str_without_prefix(uri, STR("file:"));
    if (str_starts_with(rest, STR("//")))
        rest = str_without_prefix(str_from(rest, 2), STR("localhost"));
    Buffer bytes = {0};
    for (; rest.len > 0; rest = str_from(rest, is_escape(rest) ? 3 : 1))
        vec_push(&bytes, is_escape(rest)
                             ? (char)strtol((char[]){rest.ptr[1], rest.ptr[2], '\0'}, NULL, 16)
                             : rest.ptr[0]);
    Str path = buffer_str(&bytes);
    path = path_is_absolute(path) && strlen(path.ptr) == path.len ? path_normalise(arena, path)
                                                                  : (Str){0};
    vec_free(&bytes);
    return path;
}

void uri_add(Buffer *out, Str path)
{
    buffer_add(out, STR("file://"));
    for (size_t i = 0; i < path.len; i++) {
        unsigned char byte = (unsigned char)path.ptr[i];
        if ((byte < 0x80 && isalnum(byte)) || str_is_one_of(byte, "/-._~"))
            vec_push(out, path.ptr[i]);
        else
            buffer_printf(out, "%%%02X", byte);
    }
}
