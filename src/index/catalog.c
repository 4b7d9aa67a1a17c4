#include "index/catalog.h"

#include "base/clock.h"
#include "base/file_io.h"
#include "base/map.h"
#include "base/memory.h"
#include "base/path.h"
#include "tree/root.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define PIN_NAME "pinned"
#define FOLDER_SUFFIX ".index"

enum {
    HOST_NAME_BYTES = 256,
    LABEL_BYTES = 40,
    HASH_DIGITS = 16,
    SECONDS_PER_DAY = 24 * 60 * 60,
    REMOVAL_ATTEMPTS = 8,
};

typedef struct {
    Str folder;
    int64_t used_ns;
    uint64_t bytes;
} KeptIndex;

typedef VEC(KeptIndex) KeptIndexes;

static Str catalog_path(Arena *arena, Str index_dir)
{
    Str named = index_dir.len > 0 ? index_dir : str_of(getenv("WEND_INDEX_DIR"));
    if (named.len > 0)
        return path_join(arena, path_is_absolute(named) ? named : path_real(arena, STR("."), NULL),
                         named);
    Str cache = path_user_folder(arena, "XDG_CACHE_HOME", ".cache");
    return cache.len > 0 ? path_join(arena, cache, STR("wend")) : cache;
}

/* Inode numbers and clocks differ between the hosts that share a home, so each has its own. */
static Str folder_in(Arena *arena, Str catalog, Str root)
{
    if (catalog.len == 0)
        return catalog;
    char host[HOST_NAME_BYTES] = "";
    gethostname(host, sizeof host - 1);
    uint64_t hash = map_key(str_hash(root, geteuid()), str_hash(str_of(host), 0));
    char *label = (char *)arena_str(arena, str_slice(path_base(root), 0, LABEL_BYTES)).ptr;
    for (char *byte = label; *byte; byte++)
        if (*byte <= ' ' || *byte > '~')
            *byte = '_';
    return arena_printf(arena, "%.*s/%s-%016" PRIx64 FOLDER_SUFFIX, STR_ARG(catalog), label, hash);
}

Str catalog_folder(Arena *arena, Str index_dir, Str root)
{
    return folder_in(arena, catalog_path(arena, index_dir), root);
}

/* `wend-0123.index` gives `wend-0123@`. */
static Str revision_prefix(Arena *arena, Str folder)
{
    return arena_printf(arena, "%.*s@", STR_ARG(str_before_last(folder, '.')));
}

Str catalog_revision_folder(Arena *arena, Str folder, const ObjectId *commit,
                            const Settings *settings)
{
    uint64_t hash = str_hash(object_id_str(commit), 0);
    vec_each (const Str, glob, &settings->exclude)
        hash = str_hash(*glob, hash);
    vec_each (const Str, also, &settings->also)
        hash = str_hash(*also, hash + 1);
    return arena_printf(arena, "%s%.*s-%016" PRIx64 FOLDER_SUFFIX,
                        revision_prefix(arena, folder).ptr, OBJECT_DIGITS_SHOWN, commit->digits,
                        hash);
}

static bool is_pinned(void *context, Str root)
{
    Arena arena = {0};
    Str folder = folder_in(&arena, *(const Str *)context, root);
    bool pinned = folder.len > 0 && access(path_join(&arena, folder, STR(PIN_NAME)).ptr, F_OK) == 0;
    arena_free(&arena);
    return pinned;
}

Str catalog_find_root(Arena *arena, Str index_dir, Str start, Str fallback, Error *error)
{
    Str catalog = catalog_path(arena, index_dir);
    return root_find(arena, start, fallback, is_pinned, &catalog, error);
}

void catalog_pin(Str folder)
{
    Arena arena = {0};
    int file = open(path_join(&arena, folder, STR(PIN_NAME)).ptr,
                    O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file >= 0)
        close(file);
    arena_free(&arena);
}

void catalog_note_use(Str folder)
{
    utimensat(AT_FDCWD, folder.ptr, NULL, 0);
}

/* The rename takes the index from its users at one stroke. A file that one of them was just then
 * creating can still appear, hence the attempts. */
static bool remove_index(Arena *arena, Str folder)
{
    Str doomed = arena_printf(arena, "%.*s/gone-%016" PRIx64 FOLDER_SUFFIX,
                              STR_ARG(path_parent(folder)), str_hash(folder, 0));
    file_io_remove_folder(doomed.ptr);
    if (rename(folder.ptr, doomed.ptr) != 0)
        return errno == ENOENT || errno == ENOTDIR;
    for (unsigned attempt = 0; attempt < REMOVAL_ATTEMPTS; attempt++)
        if (file_io_remove_folder(doomed.ptr) || errno == ENOENT)
            return true;
    return false;
}

/* The catalog may be a folder that holds other things too. */
static bool is_index_name(const char *name)
{
    const char *dash = strrchr(name, '-');
    return dash && strspn(dash + 1, "0123456789abcdef") == HASH_DIGITS &&
           strcmp(dash + 1 + HASH_DIGITS, FOLDER_SUFFIX) == 0;
}

/* A segment that several indexes share counts for each in part. */
static uint64_t folder_bytes(Str folder)
{
    uint64_t bytes = 0;
    DIR *entries = opendir(folder.ptr);
    if (!entries)
        return 0;
    struct stat status;
    for (struct dirent *entry; (entry = readdir(entries));)
        if (fstatat(dirfd(entries), entry->d_name, &status, 0) == 0 && S_ISREG(status.st_mode))
            bytes += (uint64_t)status.st_size / (status.st_nlink ? status.st_nlink : 1);
    closedir(entries);
    return bytes;
}

static KeptIndexes list_indexes(Arena *arena, Str catalog)
{
    KeptIndexes indexes = {0};
    DIR *entries = opendir(catalog.ptr);
    if (!entries)
        return indexes;
    for (struct dirent *entry; (entry = readdir(entries));) {
        Str folder = path_join(arena, catalog, str_of(entry->d_name));
        struct stat status;
        if (is_index_name(entry->d_name) && lstat(folder.ptr, &status) == 0 &&
            S_ISDIR(status.st_mode) && status.st_uid == geteuid())
            vec_push(&indexes,
                     (KeptIndex){folder, clock_modified_ns(&status), folder_bytes(folder)});
    }
    closedir(entries);
    return indexes;
}

bool catalog_forget(Str index_dir, Str root, Error *error)
{
    Arena arena = {0};
    Str folder = catalog_folder(&arena, index_dir, root);
    bool gone = folder.len == 0 || remove_index(&arena, folder) ||
                error_errno(error, "cannot delete %s", folder.ptr);
    KeptIndexes indexes = list_indexes(&arena, arena_str(&arena, path_parent(folder)));
    vec_each (KeptIndex, kept, &indexes)
        if (gone && str_starts_with(kept->folder, revision_prefix(&arena, folder)))
            gone = remove_index(&arena, kept->folder) ||
                   error_errno(error, "cannot delete %s", kept->folder.ptr);
    vec_free(&indexes);
    arena_free(&arena);
    return gone;
}

static int compare_oldest_first(const void *left, const void *right)
{
    int64_t a = ((const KeptIndex *)left)->used_ns;
    int64_t b = ((const KeptIndex *)right)->used_ns;
    return (a > b) - (a < b);
}

void catalog_expire(Str kept_folder, const Settings *settings)
{
    Arena arena = {0};
    KeptIndexes indexes = list_indexes(&arena, arena_str(&arena, path_parent(kept_folder)));
    vec_sort(&indexes, compare_oldest_first);
    uint64_t total_bytes = 0;
    vec_each (KeptIndex, kept, &indexes)
        total_bytes += kept->bytes;
    vec_each (KeptIndex, kept, &indexes) {
        int64_t idle_seconds = (clock_wall_ns() - kept->used_ns) / NS_PER_MS / MS_PER_SECOND;
        bool too_old = settings->cache_days > 0 &&
                       idle_seconds > (int64_t)settings->cache_days * SECONDS_PER_DAY;
        bool too_much = settings->cache_megabytes > 0 &&
                        total_bytes > (uint64_t)settings->cache_megabytes * MEGABYTE;
        if ((too_old || too_much) && !str_equal(kept->folder, kept_folder) &&
            remove_index(&arena, kept->folder))
            total_bytes -= kept->bytes;
    }
    vec_free(&indexes);
    arena_free(&arena);
}
