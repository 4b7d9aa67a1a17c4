#include "base/file_io.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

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

bool file_io_remove_folder(const char *path)
{
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    DIR *entries = folder < 0 ? NULL : fdopendir(folder);
    if (!entries)
        return false;
    for (struct dirent *entry; (entry = readdir(entries));)
        unlinkat(folder, entry->d_name, 0);
    closedir(entries);
    return rmdir(path) == 0;
}
