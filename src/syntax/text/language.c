#include "syntax/text/language.h"

Str language_alias(const Language *language, Str name, Arena *arena)
{
    if (!language || !language->prefix)
        return (Str){0};
    if (str_starts_with(name, str_of(language->prefix)))
        return str_slice(name, strlen(language->prefix), name.len);
    return arena_printf(arena, "%s%.*s", language->prefix, STR_ARG(name));
}

bool language_is_unit(Str path)
{
    return str_list_has("c cc cpp cxx c++ C m mm cu hip S s l lpp", str_after_last(path, '.'));
}
