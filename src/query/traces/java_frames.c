#include "query/traces/java_frames.h"

#include "base/path.h"
#include "store/contents.h"

/* The words of `package org.shop;`, or nothing. */
static Str declared_package(Str text)
{
    while (text.len) {
        Str line = str_trim(str_take(&text, '\n'));
        if (!str_starts_with(line, STR("package ")))
            continue;
        line = str_trim(str_from(line, strlen("package ")));
        size_t length = 0;
        while (length < line.len &&
               (line.ptr[length] == '.' || str_is_name_byte((unsigned char)line.ptr[length])))
            length++;
        return str_slice(line, 0, length);
    }
    return (Str){0};
}

void java_frames_narrow_files(const Snapshot *snapshot, Str line, Str file, Strs *paths)
{
    Str before = str_slice(line, 0, (size_t)(file.ptr - line.ptr));
    if (!str_ends_with(before, STR("(")) ||
        !str_list_has("java kt scala groovy", str_after_last(file, '.')))
        return;
    /* A module or a class loader may come first: `java.base/java.lang.Thread.run(`. */
    Str method = str_after_last(str_after_last(str_after_last(before, ' '), '\t'), '/');
    if (!str_contains(method, STR(".")))
        return;
    Str package = str_before_last(str_before_last(method, '.'), '.');
    Buffer text = {0};
    size_t kept = 0;
    vec_each (Str, path, paths)
        if (contents_read(snapshot, *path, &text, NULL) &&
            str_equal(declared_package(buffer_str(&text)), package))
            paths->items[kept++] = *path;
    paths->len = kept;
    vec_free(&text);
}
