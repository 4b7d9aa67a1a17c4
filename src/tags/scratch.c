#include "tags/scratch.h"

#include "base/file_io.h"
#include "base/memory.h"
#include "base/path.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define PREFIX "wend-ctags."
#define PATTERN PREFIX "XXXXXX"

enum { ATTEMPTS = 8 };

typedef enum { CLAIM_TO_USE, CLAIM_TO_REMOVE } ClaimPurpose;

/* Where a file system has no locks, a folder can be used, but none is known to be an orphan. */
static bool lock(int folder, ClaimPurpose purpose)
{
    return flock(folder, LOCK_EX | LOCK_NB) == 0 ||
           (purpose == CLAIM_TO_USE && errno != EWOULDBLOCK);
}

/* A descriptor for the folder, if it is this user's, still there, and nobody else holds it. */
static int claim(const char *path, ClaimPurpose purpose)
{
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    struct stat status;
    if (folder >= 0 &&
        (!lock(folder, purpose) || lstat(path, &status) != 0 || status.st_uid != geteuid())) {
        close(folder);
        return -1;
    }
    return folder;
}

static void remove_orphans(Arena *arena, Str parent)
{
    DIR *entries = opendir(parent.ptr);
    if (!entries)
        return;
    for (struct dirent *entry; (entry = readdir(entries));) {
        Str name = str_of(entry->d_name);
        if (name.len != STR(PATTERN).len || !str_starts_with(name, STR(PREFIX)))
            continue;
        Scratch orphan = {.path = path_join(arena, parent, name)};
        orphan.lock = claim(orphan.path.ptr, CLAIM_TO_REMOVE);
        if (orphan.lock >= 0)
            scratch_remove(&orphan);
    }
    closedir(entries);
}

/* Another wend may take a new folder for an orphan before it is claimed, hence the attempts. */
static bool create_in(Scratch *scratch, Arena *arena, Str parent)
{
    for (unsigned attempt = 0; attempt < ATTEMPTS; attempt++) {
        Str path = path_join(arena, parent, STR(PATTERN));
        if (!mkdtemp((char *)path.ptr))
            return false;
        int folder = claim(path.ptr, CLAIM_TO_USE);
        if (folder >= 0) {
            *scratch = (Scratch){path, folder};
            return true;
        }
        int cause = errno;
        rmdir(path.ptr);
        errno = cause;
    }
    return false;
}

static Str find_parent(void)
{
    Str parents[] = {str_of(getenv("TMPDIR")), STR("/dev/shm")};
    for (size_t i = 0; i < COUNT_OF(parents); i++)
        if (path_is_absolute(parents[i]) && access(parents[i].ptr, W_OK | X_OK) == 0)
            return parents[i];
    return STR("/tmp");
}

bool scratch_create(Scratch *scratch, Arena *arena, Error *error)
{
    return create_in(scratch, arena, find_parent()) ||
           error_errno(error, "ctags needs a temporary folder in %s (set TMPDIR)",
                       find_parent().ptr);
}

void scratch_sweep(void)
{
    Arena arena = {0};
    remove_orphans(&arena, find_parent());
    arena_free(&arena);
}

void scratch_remove(Scratch *scratch)
{
    if (scratch->path.len == 0)
        return;
    file_io_remove_folder(scratch->path.ptr);
    close(scratch->lock);
    *scratch = (Scratch){0};
}
