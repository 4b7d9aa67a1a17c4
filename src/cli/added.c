#include "cli/added.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#include "base/file_io.h"
#include "base/path.h"

enum { FILE_BYTES_MAX = 1024 * 1024 };

/* Empty if the user has no home. */
static Str file_of_tree(Arena *arena, Str root)
{
    Str folder = path_user_folder(arena, "XDG_STATE_HOME", ".local/state");
    return folder.len
               ? arena_printf(arena, "%s/wend/added-%016" PRIx64, folder.ptr, str_hash(root, 0))
               : folder;
}

bool added_read(Arena *arena, Str root, Strs *folders, Error *error)
{
    Str path = file_of_tree(arena, root);
    int file = path.len ? open(path.ptr, O_RDONLY | O_CLOEXEC) : -1;
    if (file < 0)
        return path.len == 0 || errno == ENOENT || errno == ENOTDIR ||
               error_errno(error, "cannot read %s", path.ptr);
    Buffer text = {0};
    bool is_read =
        file_io_read(file, &text, FILE_BYTES_MAX) || error_errno(error, "cannot read %s", path.ptr);
    close(file);
    for (Str rest = str_without_prefix(buffer_str(&text), STR(UTF8_BOM)); is_read && rest.len;) {
        Str line = str_take(&rest, '\n');
        line.len -= str_ends_with(line, STR("\r"));
        if (path_is_absolute(line))
            vec_push(folders, arena_str(arena, line));
    }
    vec_free(&text);
    return is_read;
}

static bool write_folders(Arena *arena, Str root, Str text, Error *error)
{
    Str path = file_of_tree(arena, root);
    if (path.len == 0)
        return error_set(error, "there is no home folder to keep added folders in");
    if (!path_make_folders(path_parent(path), error))
        return false;
    const char *draft = arena_printf(arena, "%s.%ld", path.ptr, (long)getpid()).ptr;
    int file = open(draft, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    bool is_saved = (file >= 0 && file_io_write(file, text, 0) && fsync(file) == 0 &&
                     rename(draft, path.ptr) == 0) ||
                    error_errno(error, "cannot write %s", path.ptr);
    if (file >= 0)
        close(file);
    if (!is_saved)
        unlink(draft);
    return is_saved;
}

bool added_change(Arena *arena, Str root, Str folder, AddedChange change, Error *error)
{
    if (str_contains(folder, STR("\n")))
        return error_set(error, "a folder with a line break in its name cannot be added");
    Strs folders = {0};
    Buffer text = {0};
    bool is_read = added_read(arena, root, &folders, error);
    bool was_added = false;
    vec_each (const Str, known, &folders) {
        was_added |= str_equal(*known, folder);
        if (!str_equal(*known, folder))
            buffer_printf(&text, "%s\n", known->ptr);
    }
    if (change == ADDED_GAINS)
        buffer_printf(&text, "%.*s\n", STR_ARG(folder));
    bool done =
        is_read &&
        (was_added || change == ADDED_GAINS ||
         error_set(error, "%.*s was not added to this tree; see --status", STR_ARG(folder))) &&
        write_folders(arena, root, buffer_str(&text), error);
    vec_free(&text);
    vec_free(&folders);
    return done;
}
