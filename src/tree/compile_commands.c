#include "tree/compile_commands.h"

#include "base/map.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/pool.h"
#include "tree/compile_database.h"
#include "tree/compile_digest.h"
#include "tree/file.h"

#define DIGEST_NAME "commands.digest"

/* Where a list's items start in the vectors of all lists. */
typedef struct {
    size_t folders;
    size_t forced;
} ListStart;

typedef struct {
    size_t list;
    Str macros;
} CompiledFile;

struct CompileCommands {
    atomic_uint references;
    uint64_t stamp; /* of the database, with its path */
    CompileSummary summary;
    Arena arena;
    Buffer digest; /* holds the text of all that follows */
    VEC(SearchFolder) folders;
    VEC(ForcedInclude) forced;
    VEC(ListStart) lists; /* and one more, where the last list ends */
    Map files;            /* to their CompiledFile */
    Map common_folders;   /* by path and kind, to their SearchFolder in the last list */
};

struct CompileCache {
    atomic_uint references;
    Arena arena;
    Str root;
    Str digest_path;
    pthread_mutex_t mutex; /* guards the next, and is held while a database is read */
    CompileCommands *latest;
};

CompileCache *compile_cache_new(Str root, Str index_folder)
{
    CompileCache *cache = memory_new(1, sizeof *cache);
    cache->root = arena_str(&cache->arena, root);
    if (index_folder.len > 0)
        cache->digest_path = path_join(&cache->arena, index_folder, STR(DIGEST_NAME));
    pthread_mutex_init(&cache->mutex, NULL);
    return compile_cache_retain(cache);
}

CompileCache *compile_cache_retain(CompileCache *cache)
{
    atomic_fetch_add(&cache->references, 1);
    return cache;
}

void compile_cache_release(CompileCache *cache)
{
    if (!cache || atomic_fetch_sub(&cache->references, 1) > 1)
        return;
    compile_commands_release(cache->latest);
    pthread_mutex_destroy(&cache->mutex);
    arena_free(&cache->arena);
    free(cache);
}

void compile_commands_release(CompileCommands *commands)
{
    if (!commands || atomic_fetch_sub(&commands->references, 1) > 1)
        return;
    vec_free(&commands->digest);
    vec_free(&commands->folders);
    vec_free(&commands->forced);
    vec_free(&commands->lists);
    map_free(&commands->files);
    map_free(&commands->common_folders);
    arena_free(&commands->arena);
    free(commands);
}

static void start_list(CompileCommands *commands)
{
    vec_push(&commands->lists, (ListStart){commands->folders.len, commands->forced.len});
}

/* `file` holds what the records so far have said of the files that follow. */
static void read_record(CompileCommands *commands, int kind, Str value, CompiledFile *file)
{
    static const char folder_kinds[] = FLAG_FOLDER_KINDS;
    if (str_is_one_of(kind, folder_kinds))
        vec_push(&commands->folders,
                 (SearchFolder){value, (SearchKind)(strchr(folder_kinds, kind) - folder_kinds)});
    else if (kind == FLAG_INCLUDE)
        vec_push(&commands->forced, (ForcedInclude){.path = value});
    else if (kind == DIGEST_WRITTEN && commands->forced.len > 0)
        vec_last(&commands->forced).written = value;
    else if (kind == DIGEST_LIST)
        start_list(commands);
    else if (kind == DIGEST_USE_LIST)
        file->list = strtoul(value.ptr, NULL, 10);
    else if (kind == DIGEST_MACROS)
        file->macros = value;
    else if (kind == DIGEST_WARNING && commands->summary.warning.len == 0)
        commands->summary.warning = value;
    else if (kind == DIGEST_FILE && !map_get(&commands->files, str_hash(value, 0)))
        map_put(&commands->files, str_hash(value, 0),
                arena_copy(&commands->arena, file, sizeof *file));
}

static void read_digest(CompileCommands *commands)
{
    CompiledFile file = {0};
    for (Str rest = buffer_str(&commands->digest), value; rest.len > 0;) {
        int kind = compile_flags_take(&rest, &value);
        read_record(commands, kind, value, &file);
    }
    if (commands->lists.len == 0)
        start_list(commands);
    for (size_t i = vec_last(&commands->lists).folders; i < commands->folders.len; i++) {
        SearchFolder *folder = &commands->folders.items[i];
        map_put(&commands->common_folders, str_hash(folder->path, folder->kind), folder);
    }
    start_list(commands);
    commands->summary.file_count = commands->files.len;
}

static CompileCommands *load(const CompileCache *cache, Str path, uint64_t stamp)
{
    CompileCommands *commands = memory_new(1, sizeof *commands);
    commands->references = 1;
    commands->stamp = stamp;
    commands->summary.path = arena_str(&commands->arena, path);
    Error error;
    if (path.len > 0 &&
        !compile_digest_load(cache->root, path, cache->digest_path, &commands->digest, &error))
        commands->summary.problem = arena_str(&commands->arena, str_of(error.message));
    read_digest(commands);
    return commands;
}

CompileCommands *compile_commands_open(CompileCache *cache, Str named)
{
    Arena arena = {0};
    Str path = compile_database_find(&arena, cache->root, named);
    struct stat status;
    uint64_t stamp =
        str_hash(path, path.len > 0 && stat(path.ptr, &status) == 0 ? file_stamp(&status) : 0);
    pthread_mutex_lock(&cache->mutex);
    if (!cache->latest || cache->latest->stamp != stamp) {
        compile_commands_release(cache->latest);
        cache->latest = load(cache, path, stamp);
    }
    CompileCommands *commands = cache->latest;
    atomic_fetch_add(&commands->references, 1);
    pthread_mutex_unlock(&cache->mutex);
    arena_free(&arena);
    return commands;
}

CompileSummary compile_commands_summary(const CompileCommands *commands)
{
    return commands->summary;
}

CompileOptions compile_commands_options(const CompileCommands *commands, Str path)
{
    const CompiledFile *file = map_get(&commands->files, str_hash(path, 0));
    const ListStart *list = &commands->lists.items[file ? file->list : commands->lists.len - 2];
    IncludeOptions includes = {.folder_count = list[1].folders - list->folders,
                               .forced_count = list[1].forced - list->forced};
    if (includes.folder_count > 0)
        includes.folders = &commands->folders.items[list->folders];
    if (includes.forced_count > 0)
        includes.forced = &commands->forced.items[list->forced];
    return (CompileOptions){file != NULL, includes, file ? file->macros : STR("")};
}

const SearchFolder *compile_commands_find_folder(const CompileCommands *commands, Str folder,
                                                 SearchKind least)
{
    const SearchFolder *found = NULL;
    for (SearchKind kind = least; kind <= SEARCH_AFTER && !found; kind++)
        found = map_get(&commands->common_folders, str_hash(folder, kind));
    return found;
}
