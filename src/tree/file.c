#include "tree/file.h"

#include "base/clock.h"
#include "base/map.h"
#include "base/memory.h"
#include "base/path.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

enum {
    FIRST_BLOCK_BYTES = 256 * 1024,
    SAMPLE_BYTES = 4096,
    CONTROL_BYTES_FORGIVEN = 4,
    TEXT_BYTES_PER_CONTROL = 32,
};

bool file_is_binary(Str text)
{
    Str sample = str_slice(text, 0, SAMPLE_BYTES);
    if (sample.len == 0 || !memchr(sample.ptr, '\0', sample.len))
        return false;
    size_t controls = 0;
    for (size_t i = 0; i < sample.len; i++) {
        unsigned char byte = (unsigned char)sample.ptr[i];
        controls += byte < '\t' || (byte > '\r' && byte < ' ');
    }
    return controls > CONTROL_BYTES_FORGIVEN && controls > sample.len / TEXT_BYTES_PER_CONTROL;
}

/* With a byte-order mark, or beginning with ASCII whose every other byte is NUL. */
static bool is_utf16(Str text)
{
    enum { PROBE_BYTES = 16 };
    if (str_starts_with(text, STR("\xff\xfe")) || str_starts_with(text, STR("\xfe\xff")))
        return true;
    if (text.len < PROBE_BYTES)
        return false;
    size_t letter = text.ptr[0] == '\0';
    for (size_t i = 0; i < PROBE_BYTES; i += 2)
        if (text.ptr[i + 1 - letter] != '\0' || (signed char)text.ptr[i + letter] < '\t')
            return false;
    return true;
}

/* Reads until `text` holds `wanted_bytes` or the file ends. */
static bool read_up_to(int file, size_t wanted_bytes, Buffer *text)
{
    vec_reserve(text, wanted_bytes - text->len + 1);
    while (text->len < wanted_bytes) {
        ssize_t got = read(file, text->items + text->len, wanted_bytes - text->len);
        if (got == 0)
            break;
        if (got < 0 && errno != EINTR)
            return false;
        text->len += got > 0 ? (size_t)got : 0;
    }
    return true;
}

/* Old Macs ended lines with CR alone, and compilers still read them. No offset changes. */
static void mend_line_ends(Buffer *text)
{
    if (memchr(text->items, '\n', text->len))
        return;
    for (size_t i = 0; i < text->len; i++)
        if (text->items[i] == '\r')
            text->items[i] = '\n';
}

bool file_decode(Buffer *text, Error *cause)
{
    if (is_utf16(buffer_str(text)))
        return error_set(cause, "UTF-16 text");
    Str mark = STR(UTF8_BOM);
    if (str_starts_with(buffer_str(text), mark)) {
        text->len -= mark.len;
        memmove(text->items, text->items + mark.len, text->len + 1);
    }
    mend_line_ends(text);
    return true;
}

static bool read_open_file(int file, bool whole, Buffer *text, Error *cause)
{
    struct stat status;
    if (fstat(file, &status) != 0)
        return error_set(cause, "%s", strerror(errno));
    if (!S_ISREG(status.st_mode))
        return error_set(cause, "not a regular file");
    if (status.st_size > (off_t)FILE_MAX_MEGABYTES * MEGABYTE)
        return error_set(cause, "larger than %d MB", FILE_MAX_MEGABYTES);
    size_t size = (size_t)status.st_size;
    if (!read_up_to(file, whole || size < FIRST_BLOCK_BYTES ? size : FIRST_BLOCK_BYTES, text))
        return error_set(cause, "%s", strerror(errno));
    if (text->len < size && !file_is_binary(buffer_str(text)) && !read_up_to(file, size, text))
        return error_set(cause, "%s", strerror(errno));
    return file_decode(text, cause);
}

static bool read_file(int folder, const char *path, bool whole, Buffer *text, Error *cause)
{
    text->len = 0;
    int file = openat(folder, path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (file < 0)
        return error_set(cause, "%s", strerror(errno));
    bool done = read_open_file(file, whole, text, cause);
    close(file);
    if (!done)
        text->len = 0;
    return done;
}

bool file_read_source(int folder, const char *path, Buffer *text, Error *cause)
{
    return read_file(folder, path, false, text, cause);
}

bool file_read_whole(int folder, const char *path, Buffer *text, Error *cause)
{
    return read_file(folder, path, true, text, cause);
}

bool file_read(Str root, Str path, Buffer *text, Error *error)
{
    Buffer full = {0};
    if (!path_is_absolute(path) && root.len > 0) {
        buffer_add(&full, root);
        buffer_add(&full, STR("/"));
    }
    buffer_add(&full, path);
    Error cause;
    bool done = read_file(AT_FDCWD, buffer_str(&full).ptr, true, text, &cause);
    vec_free(&full);
    return done || error_set(error, "cannot read %.*s: %s", STR_ARG(path), cause.message);
}

uint64_t file_stamp(const struct stat *status)
{
    uint64_t identity = map_key((uint64_t)status->st_size, status->st_ino);
    uint64_t times =
        map_key((uint64_t)clock_modified_ns(status), (uint64_t)clock_changed_ns(status));
    return map_key(identity, times) | 1;
}
