#include "lsp/buffers.h"

#include "base/memory.h"
#include "tree/file.h"

static OpenFile *new_file(Str uri, Str path, Str text)
{
    OpenFile *file = memory_new(1, sizeof *file);
    file->references = 1;
    file->uri = arena_str(&file->arena, uri);
    file->path = arena_str(&file->arena, path);
    vec_reserve(&file->text, text.len + 1);
    buffer_add(&file->text, text);
    return file;
}

static void release_file(OpenFile *file)
{
    if (atomic_fetch_sub(&file->references, 1) > 1)
        return;
    unsaved_release(file->stand_in);
    vec_free(&file->text);
    arena_free(&file->arena);
    free(file);
}

OpenFiles *buffers_new(void)
{
    return buffers_retain(memory_new(1, sizeof(OpenFiles)));
}

OpenFiles *buffers_retain(OpenFiles *files)
{
    atomic_fetch_add(&files->references, 1);
    return files;
}

void buffers_release(OpenFiles *files)
{
    if (!files || atomic_fetch_sub(&files->references, 1) > 1)
        return;
    vec_each (OpenFile *, file, &files->list)
        release_file(*file);
    vec_free(&files->list);
    free(files);
}

const OpenFile *buffers_at_uri(const OpenFiles *files, Str uri)
{
    vec_each (OpenFile *, file, &files->list)
        if (str_equal((*file)->uri, uri))
            return *file;
    return NULL;
}

const OpenFile *buffers_at_path(const OpenFiles *files, Str path)
{
    vec_each (OpenFile *, file, &files->list)
        if (str_equal((*file)->path, path))
            return *file;
    return NULL;
}

/* `newest` may be NULL. It goes first, and so counts where two URIs lead to one file. */
static void replace(OpenFiles **files, Str uri, OpenFile *newest)
{
    OpenFiles *next = buffers_new();
    if (newest)
        vec_push(&next->list, newest);
    vec_each (OpenFile *, file, &(*files)->list) {
        if (str_equal((*file)->uri, uri))
            continue;
        atomic_fetch_add(&(*file)->references, 1);
        vec_push(&next->list, *file);
    }
    buffers_release(*files);
    *files = next;
}

void buffers_open(OpenFiles **files, Str uri, Str path, Str text)
{
    replace(files, uri, new_file(uri, path, text));
}

void buffers_close(OpenFiles **files, Str uri)
{
    replace(files, uri, NULL);
}

/* Lines end as file_read() has it: at CR only in a text without LF. A position past the end of a
 * line or of the text stands for that end. */
static bool find_offset(Str text, const Json *position, ColumnUnits units, size_t *offset)
{
    uint32_t line;
    uint32_t character;
    if (!json_count(json_at(position, "line"), &line) ||
        !json_count(json_at(position, "character"), &character))
        return false;
    char line_end = str_line_end(text, 0) < text.len ? '\n' : '\r';
    Str rest = text;
    for (; line > 0 && rest.len > 0; line--)
        (void)str_take(&rest, line_end);
    size_t start = text.len - rest.len;
    Str own = str_take(&rest, line_end);
    own.len -= str_ends_with(own, STR("\r"));
    *offset = start + columns_offset(units, own, character);
    return true;
}

static bool apply(Buffer *text, const Json *change, ColumnUnits units, Error *error)
{
    const Json *range = json_at(change, "range");
    Str added = json_text(json_at(change, "text"));
    size_t start = 0;
    size_t end = text->len;
    bool is_placed = !range || json_is(range, JSON_NULL) ||
                     (find_offset(buffer_str(text), json_at(range, "start"), units, &start) &&
                      find_offset(buffer_str(text), json_at(range, "end"), units, &end));
    if (!added.ptr || !is_placed || start > end)
        return error_set(error, "a change to it made no sense");
    size_t length = text->len - (end - start) + added.len;
    if (length > (size_t)FILE_MAX_MEGABYTES * MEGABYTE)
        return error_set(error, "it is larger than %d MB", FILE_MAX_MEGABYTES);
    vec_reserve(text, added.len + 1);
    memmove(text->items + start + added.len, text->items + end, text->len - end);
    memcpy(text->items + start, added.ptr, added.len);
    text->len = length;
    return true;
}

bool buffers_edit(OpenFiles **files, const OpenFile *file, const Json *changes, ColumnUnits units,
                  Error *error)
{
    OpenFile *edited = new_file(file->uri, file->path, (Str){file->text.items, file->text.len});
    edited->is_edited = true;
    Error cause;
    bool done = true;
    for (const Json *change = json_items(changes); done && change; change = change->next)
        done = apply(&edited->text, change, units, &cause);
    replace(files, edited->uri, done ? edited : NULL);
    if (done)
        return true;
    error_set(error, "%s is now read from the disk, since %s", edited->path.ptr, cause.message);
    release_file(edited);
    return false;
}
