#include "store/folder.h"

#include "base/clock.h"
#include "base/map.h"
#include "base/path.h"
#include "store/manifest.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* A process that was stopped, as by Ctrl-Z, keeps its locks. So none is waited for without end. */
enum { COMMIT_PATIENCE_MS = 30000, UPDATE_PATIENCE_MS = 8000, LOCK_POLL_MS = 1 };

/* Opens for writing, as a lock on NFS needs, and locks. */
static int open_locked(int folder, const char *path, int open_flags, int patience_ms)
{
    int file =
        openat(folder, path, O_RDWR | O_NOFOLLOW | O_CLOEXEC | open_flags, S_IRUSR | S_IWUSR);
    for (int waited_ms = 0; file >= 0 && flock(file, LOCK_EX | LOCK_NB) != 0;
         waited_ms += LOCK_POLL_MS) {
        int cause = errno;
        if (cause != EWOULDBLOCK || waited_ms >= patience_ms) {
            close(file);
            errno = cause;
            return -1;
        }
        clock_sleep_ms(LOCK_POLL_MS);
    }
    return file;
}

static const char *lock_path(Arena *arena, Str folder, LockKind kind)
{
    return path_join(arena, folder, kind == LOCK_COMMIT ? STR("commit.lock") : STR("update.lock"))
        .ptr;
}

int folder_lock(Str folder, LockKind kind)
{
    Arena arena = {0};
    int lock = open_locked(AT_FDCWD, lock_path(&arena, folder, kind), O_CREAT,
                           kind == LOCK_COMMIT ? COMMIT_PATIENCE_MS : 0);
    arena_free(&arena);
    return lock;
}

void folder_note_progress(Str folder)
{
    Arena arena = {0};
    utimensat(AT_FDCWD, lock_path(&arena, folder, LOCK_UPDATE), NULL, 0);
    arena_free(&arena);
}

bool folder_update_has_stalled(Str folder)
{
    Arena arena = {0};
    struct stat status;
    bool stalled =
        stat(lock_path(&arena, folder, LOCK_UPDATE), &status) != 0 ||
        llabs(clock_wall_ns() - clock_modified_ns(&status)) / NS_PER_MS > UPDATE_PATIENCE_MS;
    arena_free(&arena);
    return stalled;
}

uint64_t folder_draw_id(void)
{
    /* Threads that ask in the same instant differ in where their stacks are. */
    uint64_t now = (uint64_t)clock_wall_ns();
    return map_key(map_key(now, (uint64_t)getpid()), (uintptr_t)&now) | 1;
}

int folder_create_segment(Str folder, uint64_t id)
{
    int lock = folder_lock(folder, LOCK_COMMIT);
    if (lock < 0)
        return -1;
    Arena arena = {0};
    int file =
        open_locked(AT_FDCWD, manifest_segment_path(&arena, folder, id).ptr, O_CREAT | O_EXCL, 0);
    int cause = errno;
    arena_free(&arena);
    close(lock);
    errno = cause;
    return file;
}

bool folder_has_segment(Str folder, uint64_t id)
{
    Arena arena = {0};
    bool exists = access(manifest_segment_path(&arena, folder, id).ptr, F_OK) == 0;
    arena_free(&arena);
    return exists;
}

void folder_delete_segment(Str folder, uint64_t id)
{
    Arena arena = {0};
    unlink(manifest_segment_path(&arena, folder, id).ptr);
    arena_free(&arena);
}

static bool is_leftover(const char *name, const Snapshot *snapshot)
{
    if (str_ends_with(str_of(name), STR(SEGMENT_SUFFIX)))
        return !snapshot_find_part(snapshot, strtoull(name, NULL, 16));
    return strcmp(name, MANIFEST_DRAFT_NAME) == 0;
}

void folder_sweep(Str folder, const Snapshot *snapshot)
{
    Arena arena = {0};
    DIR *entries = opendir(arena_str(&arena, folder).ptr);
    arena_free(&arena);
    if (!entries)
        return;
    for (struct dirent *entry; (entry = readdir(entries));) {
        int file = is_leftover(entry->d_name, snapshot)
                       ? open_locked(dirfd(entries), entry->d_name, 0, 0)
                       : -1;
        if (file >= 0) {
            close(file);
            unlinkat(dirfd(entries), entry->d_name, 0);
        }
    }
    closedir(entries);
}
