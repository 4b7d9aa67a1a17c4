#include "base/file_io.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

bool file_io_read(int file, Buffer *bytes, size_t most_bytes)
{
    enum { LEAST_READ_BYTES = 4096 };
    while (bytes->len <= most_bytes) {
        vec_reserve(bytes, LEAST_READ_BYTES);
        ssize_t got = read(file, bytes->items + bytes->len, bytes->capacity - bytes->len);
        if (got == 0)
            return true;
        if (got < 0 && errno != EINTR)
            return false;
        bytes->len += got > 0 ? (size_t)got : 0;
    }
    errno = EFBIG;
    return false;
}

bool file_io_write(int file, Str bytes, uint64_t offset)
{
    for (size_t done = 0; done < bytes.len;) {
        ssize_t written = pwrite(file, bytes.ptr + done, bytes.len - done, (off_t)(offset + done));
        if (written < 0 && errno != EINTR)
            return false;
        done += written > 0 ? (size_t)written : 0;
    }
    return true;
}

int file_io_open_nameless(void)
{
#ifdef HAVE_MEMFD_CREATE
    return memfd_create("wend", MFD_CLOEXEC);
#else
    FILE *stream = tmpfile();
    if (!stream)
        return -1;
    int file = fcntl(fileno(stream), F_DUPFD_CLOEXEC, 0);
    (void)fclose(stream);
    return file;
#endif
}

DIR *file_io_open_folder(int parent, const char *path)
{
    int folder = openat(parent, path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    DIR *entries = folder < 0 ? NULL : fdopendir(folder);
    if (folder >= 0 && !entries)
        close(folder);
    return entries;
}

bool file_io_remove_folder(const char *path)
{
    DIR *entries = file_io_open_folder(AT_FDCWD, path);
    if (!entries)
        return false;
    for (struct dirent *entry; (entry = readdir(entries));)
        unlinkat(dirfd(entries), entry->d_name, 0);
    closedir(entries);
    return rmdir(path) == 0;
}
