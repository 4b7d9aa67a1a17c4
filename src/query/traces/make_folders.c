#include "query/traces/make_folders.h"

/* A log that has lost its `Leaving` lines forgets its oldest folders. */
enum { ENTERED_MAX = 64 };

/* Older makes, and ninja, open the quote with a backtick. */
static Str folder_after(Str line, Str verb)
{
    while (line.len && !str_starts_with(line, verb))
        str_take(&line, ':');
    Str quoted = str_trim(str_from(line, verb.len));
    return quoted.len > 2 && str_is_one_of(quoted.ptr[0], "'`\"")
               ? str_slice(quoted, 1, quoted.len - 1)
               : (Str){0};
}

static void forget(Strs *entered, size_t index)
{
    memmove(entered->items + index, entered->items + index + 1,
            (--entered->len - index) * sizeof(Str));
}

bool make_folders_read_line(MakeFolders *folders, Str line)
{
    Strs *entered = &folders->entered;
    Str folder = folder_after(line, STR(" Entering directory "));
    if (folder.len) {
        if (entered->len == ENTERED_MAX)
            forget(entered, 0);
        vec_push(entered, arena_str(&folders->arena, folder));
        return true;
    }
    folder = folder_after(line, STR(" Leaving directory "));
    for (size_t i = entered->len; folder.len && i-- > 0;) {
        if (str_equal(entered->items[i], folder)) {
            forget(entered, i);
            break;
        }
    }
    return folder.len > 0;
}

void make_folders_free(MakeFolders *folders)
{
    vec_free(&folders->entered);
    arena_free(&folders->arena);
}
