#include "syntax/table/languages.h"

#include <strings.h>

enum { FIRST_LINE_BYTES = 200 };

const Language *language_of_path(Str path)
{
    Str name = str_after_last(path, '/');
    Str rest = name;
    Str stem = str_take(&rest, '.');
    Str extension = str_after_last(rest, '.');
    const Language *row;
    for (size_t i = 0; (row = language_at(i)); i++) {
        if (str_list_has(row->extensions, extension) || str_list_has(row->file_names, name) ||
            str_list_has(row->file_names, stem))
            return row;
    }
    return NULL;
}

const Language *language_named(Str name)
{
    const Language *row;
    for (size_t i = 0; name.len > 0 && (row = language_at(i)); i++) {
        bool starts_alike = (row->name[0] | 0x20) == (name.ptr[0] | 0x20);
        if (starts_alike && strlen(row->name) == name.len &&
            strncasecmp(row->name, name.ptr, name.len) == 0)
            return row;
    }
    return NULL;
}

static Str without_version(Str program)
{
    while (program.len > 0 && strchr("0123456789.", program.ptr[program.len - 1]))
        program.len--;
    return program;
}

/* Tries every word, so that `env` and its options are passed over. */
static const Language *language_of_command(Str command)
{
    while (command.len > 0) {
        Str program = without_version(str_after_last(str_trim(str_take(&command, ' ')), '/'));
        const Language *row;
        for (size_t i = 0; (row = language_at(i)); i++) {
            if (str_list_has(row->interpreters, program))
                return row;
        }
    }
    return NULL;
}

/* What follows Emacs's `-*-`, as in `shell-script -*-` or `mode: sh; tab-width: 4 -*-`. */
static const Language *language_of_mode(Str settings)
{
    Str first = str_take(&settings, '-');
    Str mode = str_trim(str_after_last(str_take(&first, ';'), ':'));
    const Language *named = language_named(mode);
    return named ? named : language_of_command(mode);
}

const Language *language_of_text(Str text)
{
    Str head = str_slice(text, 0, FIRST_LINE_BYTES);
    Str line = str_take(&head, '\n');
    if (str_starts_with(line, STR("#!")))
        return language_of_command(str_slice(line, 2, line.len));
    for (; line.len > 0; line = str_slice(line, 1, line.len)) {
        if (str_starts_with(line, STR("-*-")))
            return language_of_mode(str_slice(line, 3, line.len));
    }
    return NULL;
}

bool language_is_lisp_in_disguise(Str path, Str text)
{
    if (!str_ends_with(path, STR(".l")) && !str_ends_with(path, STR(".cl")))
        return false;
    text = str_trim(text);
    return str_starts_with(text, STR(";")) || str_starts_with(text, STR("(")) ||
           str_starts_with(text, STR("#|"));
}
