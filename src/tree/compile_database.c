#include "tree/compile_database.h"

#include "base/buffer.h"
#include "base/clock.h"
#include "base/memory.h"
#include "base/path.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>
#include <yajl/yajl_parse.h>

#define DATABASE_NAME "compile_commands.json"

enum { CHUNK_BYTES = MEGABYTE, ENTRY_MAX_MEGABYTES = 16 };

/* How deep in `[{"arguments": ["cc"]}]` the parser stands. */
enum { DEPTH_OUTSIDE, DEPTH_DATABASE, DEPTH_ENTRY, DEPTH_ARGUMENTS };

typedef enum { KEY_DIRECTORY, KEY_FILE, KEY_COMMAND, KEY_ARGUMENTS, KEY_OTHER } EntryKey;

static const char *const key_names[KEY_OTHER] = {"directory", "file", "command", "arguments"};

typedef struct {
    DatabaseVisitor *visit;
    void *context;
    size_t depth;
    EntryKey key;
    Buffer values[KEY_OTHER];
    size_t entries;
    size_t bytes_since_entry;
} DatabaseReader;

Str compile_database_find(Arena *arena, Str root, Str named)
{
    Str newest = path_join(arena, root, named.len > 0 ? named : STR(DATABASE_NAME));
    if (named.len > 0 || access(newest.ptr, F_OK) == 0)
        return newest;
    newest = (Str){0};
    int64_t newest_ns = 0;
    DIR *entries = opendir(arena_str(arena, root).ptr);
    for (const struct dirent *entry; entries && (entry = readdir(entries));) {
        Str below = arena_printf(arena, "%s/" DATABASE_NAME, entry->d_name);
        struct stat status;
        if (entry->d_name[0] != '.' && fstatat(dirfd(entries), below.ptr, &status, 0) == 0 &&
            (newest.len == 0 || clock_modified_ns(&status) > newest_ns)) {
            newest = path_join(arena, root, below);
            newest_ns = clock_modified_ns(&status);
        }
    }
    if (entries)
        closedir(entries);
    return newest;
}

/* Python writes the byte E9 of a name that is not UTF-8 as `\udce9`, which YAJL gives as ED B3 A9.
 * The text ends at a `\u0000`. */
static void add_string(Buffer *out, Str text)
{
    text = str_take(&text, '\0');
    while (text.len > 0) {
        const char *lead = memchr(text.ptr, '\xed', text.len);
        size_t before = lead ? (size_t)(lead - text.ptr) : text.len;
        bool is_byte = lead && before + 2 < text.len && (lead[1] & 0xfe) == 0xb2;
        buffer_add(out, str_slice(text, 0, before + !is_byte));
        if (is_byte)
            vec_push(out, (char)((lead[1] & 0x03) << 6 | (lead[2] & 0x3f)));
        text = str_from(text, before + (is_byte ? 3 : 1));
    }
}

/* Each of YAJL's callbacks returns whether to go on. */
static int on_string(void *context, const unsigned char *bytes, size_t length)
{
    DatabaseReader *reader = context;
    size_t wanted_depth = reader->key == KEY_ARGUMENTS ? DEPTH_ARGUMENTS : DEPTH_ENTRY;
    if (reader->key != KEY_OTHER && reader->depth == wanted_depth) {
        add_string(&reader->values[reader->key], (Str){(const char *)bytes, length});
        if (reader->key == KEY_ARGUMENTS)
            vec_push(&reader->values[reader->key], '\0');
    }
    return reader->depth >= DEPTH_ENTRY;
}

static int on_null(void *context)
{
    return ((DatabaseReader *)context)->depth >= DEPTH_ENTRY;
}

static int on_boolean(void *context, int value)
{
    (void)value;
    return on_null(context);
}

static int on_number(void *context, const char *digits, size_t length)
{
    (void)digits, (void)length;
    return on_null(context);
}

static int on_key(void *context, const unsigned char *bytes, size_t length)
{
    DatabaseReader *reader = context;
    reader->key = KEY_OTHER;
    for (EntryKey key = 0; key < KEY_OTHER && reader->depth == DEPTH_ENTRY; key++) {
        if (str_equal((Str){(const char *)bytes, length}, str_of(key_names[key]))) {
            reader->key = key;
            reader->values[key].len = 0;
        }
    }
    return true;
}

static int on_object(void *context)
{
    return ++((DatabaseReader *)context)->depth != DEPTH_DATABASE;
}

static int on_object_end(void *context)
{
    DatabaseReader *reader = context;
    if (reader->depth-- != DEPTH_ENTRY)
        return true;
    Buffer *values = reader->values;
    DatabaseEntry entry = {buffer_str(&values[KEY_DIRECTORY]), buffer_str(&values[KEY_FILE]),
                           buffer_str(&values[KEY_COMMAND]), buffer_str(&values[KEY_ARGUMENTS])};
    reader->visit(reader->context, &entry);
    for (EntryKey key = 0; key < KEY_OTHER; key++)
        values[key].len = 0;
    reader->entries++;
    reader->bytes_since_entry = 0;
    return true;
}

static int on_array(void *context)
{
    return ++((DatabaseReader *)context)->depth != DEPTH_ENTRY;
}

static int on_array_end(void *context)
{
    ((DatabaseReader *)context)->depth--;
    return true;
}

static const yajl_callbacks callbacks = {
    .yajl_null = on_null,
    .yajl_boolean = on_boolean,
    .yajl_number = on_number,
    .yajl_string = on_string,
    .yajl_start_map = on_object,
    .yajl_map_key = on_key,
    .yajl_end_map = on_object_end,
    .yajl_start_array = on_array,
    .yajl_end_array = on_array_end,
};

/* YAJL reads a string that spans chunks from its start each time, hence the limit on an entry. */
static bool parse_chunks(int file, yajl_handle parser, DatabaseReader *reader, char *chunk,
                         Error *cause)
{
    for (bool is_first = true;; is_first = false) {
        ssize_t got = read(file, chunk, CHUNK_BYTES);
        if (got < 0)
            return error_set(cause, "%s", strerror(errno));
        Str text =
            str_without_prefix((Str){chunk, (size_t)got}, is_first ? STR(UTF8_BOM) : STR(""));
        if (is_first && str_starts_with(text, STR("\xff\xfe")))
            return error_set(cause, "UTF-16 text");
        reader->bytes_since_entry += text.len;
        yajl_status status = got > 0 ? yajl_parse(parser, (const unsigned char *)text.ptr, text.len)
                                     : yajl_complete_parse(parser);
        if (status != yajl_status_ok)
            return error_set(cause, "not a compilation database after entry %zu", reader->entries);
        if (reader->bytes_since_entry > (size_t)ENTRY_MAX_MEGABYTES * MEGABYTE)
            return error_set(cause, "entry %zu is larger than %d MB", reader->entries + 1,
                             ENTRY_MAX_MEGABYTES);
        if (got == 0)
            return true;
    }
}

static bool parse(int file, DatabaseReader *reader, Error *cause)
{
    struct stat status;
    if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode))
        return error_set(cause, "not a regular file");
    char *chunk = memory_resize(NULL, CHUNK_BYTES, 1);
    yajl_handle parser = yajl_alloc(&callbacks, NULL, reader);
    yajl_config(parser, yajl_dont_validate_strings, 1);
    bool done = parse_chunks(file, parser, reader, chunk, cause);
    yajl_free(parser);
    free(chunk);
    return done;
}

bool compile_database_read(Str path, DatabaseVisitor *visit, void *context, Error *error)
{
    int file = open(path.ptr, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (file < 0)
        return error_errno(error, "cannot read %s", path.ptr);
    DatabaseReader reader = {.visit = visit, .context = context, .key = KEY_OTHER};
    Error cause;
    bool done = parse(file, &reader, &cause);
    for (EntryKey key = 0; key < KEY_OTHER; key++)
        vec_free(&reader.values[key]);
    close(file);
    return done || error_set(error, "%s: %s", path.ptr, cause.message);
}
