#include "tree/compile_digest.h"

#include "base/file_io.h"
#include "base/map.h"
#include "base/memory.h"
#include "base/path.h"
#include "tree/compile_database.h"
#include "tree/file.h"

#include <fcntl.h>
#include <limits.h>
#include <unistd.h>

enum {
    DIGEST_FORMAT = 1,
    DIGEST_SOURCE = 'S', /* the absolute path of a response file that was read, or was missing */
    SAVED_FROM_BYTES = 256 * 1024,
    RELOCATION_TRIES = 32,   /* entries in which to look for the root that they were written for */
    RESPONSE_FILES_MAX = 64, /* of one command, since they may name each other */
};

/* What precedes a saved digest. */
typedef struct {
    uint64_t checksum;
    uint64_t sources; /* stands for the root, and the state of every file that was read */
} DigestHeader;

/* The folders and forced includes that many commands share. */
typedef struct {
    size_t number;
    size_t uses;
    Str folders; /* as flags */
} FlagList;

typedef struct {
    Str root;
    Str path;
    Buffer *digest;
    uint64_t sources;
    Str written_root; /* where the tree was when the database was written, if elsewhere */
    unsigned relocation_tries;
    Arena arena;
    Map responses;      /* from a response file's path to a Str of its flags */
    Map lists_by_flags; /* and by directory */
    VEC(FlagList *) lists;
    const FlagList *last_list;
    uint64_t last_macros;

    /* Of the entry being read. */
    Arena scratch;
    Str directory; /* absolute, and as it was written */
    Quoting quoting;
    unsigned response_count;
    Buffer words, flags, search, macros;
} Digester;

static uint64_t add_source(uint64_t sources, Str path)
{
    struct stat status;
    return map_key(str_hash(path, sources), stat(path.ptr, &status) == 0 ? file_stamp(&status) : 0);
}

static bool has_drive(Str path)
{
    return path.len > 2 && path.ptr[1] == ':' && str_is_one_of(path.ptr[2], "/\\");
}

/* On Windows, `C:\src\a.c` becomes `/C:/src/a.c`, which a moved tree's root can then be found in.
 */
static Str join(Digester *digester, Str folder, Str path)
{
    if (digester->quoting == QUOTING_WINDOWS) {
        path =
            arena_printf(&digester->scratch, "%s%.*s", has_drive(path) ? "/" : "", STR_ARG(path));
        for (char *slash = (char *)path.ptr; (slash = strchr(slash, '\\'));)
            *slash = '/';
    }
    return path_join(&digester->scratch, folder, path);
}

/* The root that `file` was written for is what precedes the longest end of it that exists here. */
static void find_written_root(Digester *digester, Str file)
{
    if (path_is_within(digester->root, file))
        digester->relocation_tries = RELOCATION_TRIES;
    if (digester->written_root.len > 0 || digester->relocation_tries >= RELOCATION_TRIES)
        return;
    digester->relocation_tries++;
    for (size_t i = 0; i < file.len && i < PATH_MAX && digester->written_root.len == 0; i++)
        if (file.ptr[i] == '/' &&
            access(path_join(&digester->scratch, digester->root, str_from(file, i + 1)).ptr,
                   F_OK) == 0)
            digester->written_root = arena_str(&digester->arena, str_slice(file, 0, i));
}

/* What the entry calls `written`, as a path in the index. */
static Str in_tree(Digester *digester, Str written)
{
    Str path = join(digester, digester->directory, written);
    bool is_moved = digester->written_root.len > 0 && path_is_within(digester->written_root, path);
    return path_below(is_moved ? digester->written_root : digester->root, path);
}

static Str read_response_file(Digester *digester, Str written)
{
    Str path = path_join(&digester->scratch, digester->root, in_tree(digester, written));
    Str *known = map_get(&digester->responses, str_hash(path, 0));
    if (known)
        return *known;
    digester->sources = add_source(digester->sources, path);
    compile_flags_add(digester->digest, DIGEST_SOURCE, path);
    Buffer text = {0};
    Buffer flags = {0};
    Error error;
    if (!file_read(digester->root, path, &text, &error))
        compile_flags_add(digester->digest, DIGEST_WARNING, str_of(error.message));
    digester->words.len = 0;
    compile_flags_split(buffer_str(&text), digester->quoting, &digester->words);
    compile_flags_pick(buffer_str(&digester->words), &flags);
    known = arena_new(&digester->arena, Str, 1);
    *known = arena_str(&digester->arena, buffer_str(&flags));
    map_put(&digester->responses, str_hash(path, 0), known);
    vec_free(&text);
    vec_free(&flags);
    return *known;
}

/* Shares the flags out between `search` and `macros`, with those of response files in their place.
 */
static void sort_flags(Digester *digester, Str flags)
{
    for (Str value; flags.len > 0;) {
        int kind = compile_flags_take(&flags, &value);
        if (kind == FLAG_DEFINE || kind == FLAG_UNDEFINE)
            buffer_printf(&digester->macros, "-%c%.*s\n", kind,
                          STR_ARG(str_slice(value, 0, str_line_end(value, 0))));
        else if (kind != FLAG_RESPONSE_FILE)
            compile_flags_add(&digester->search, kind, value);
        else if (++digester->response_count <= RESPONSE_FILES_MAX)
            sort_flags(digester, read_response_file(digester, value));
        else if (digester->response_count == RESPONSE_FILES_MAX + 1)
            compile_flags_add(digester->digest, DIGEST_WARNING,
                              STR("a command has too many response files"));
    }
}

/* A compiler searches a folder once, and a system folder stays one even if -I names it too. So
 * `-Ia -isystem b -Ib -Ia -iquote c` searches `c`, `a`, `b`. */
static void add_folders(Digester *digester, Str flags)
{
    Map system = {0};
    Map seen = {0};
    Str value;
    for (Str rest = flags; rest.len > 0;)
        if (str_is_one_of(compile_flags_take(&rest, &value), "sa"))
            map_put(&system, str_hash(in_tree(digester, value), 0), digester);
    for (const char *kind = FLAG_FOLDER_KINDS; *kind; kind++) {
        for (Str rest = flags; rest.len > 0;) {
            if (compile_flags_take(&rest, &value) != *kind)
                continue;
            Str folder = in_tree(digester, value);
            uint64_t key = str_hash(folder, *kind == FLAG_QUOTE);
            if (!map_get(&seen, key) && !(*kind == FLAG_BRACKET && map_get(&system, key))) {
                compile_flags_add(digester->digest, *kind, folder);
                map_put(&seen, key, digester);
            }
        }
    }
    map_free(&system);
    map_free(&seen);
}

static FlagList *find_list(Digester *digester)
{
    Str flags = buffer_str(&digester->search);
    uint64_t key = str_hash(flags, str_hash(digester->directory, 0));
    FlagList *list = map_get(&digester->lists_by_flags, key);
    if (list)
        return list;
    Buffer *digest = digester->digest;
    compile_flags_add(digest, DIGEST_LIST, STR(""));
    size_t start = digest->len;
    add_folders(digester, flags);
    list = arena_new(&digester->arena, FlagList, 1);
    list->number = digester->lists.len;
    list->folders = arena_str(&digester->arena, str_from(buffer_str(digest), start));
    for (Str value; flags.len > 0;) {
        if (compile_flags_take(&flags, &value) == FLAG_INCLUDE) {
            compile_flags_add(digest, FLAG_INCLUDE, in_tree(digester, value));
            compile_flags_add(digest, DIGEST_WRITTEN, join(digester, STR(""), value));
        }
    }
    map_put(&digester->lists_by_flags, key, list);
    vec_push(&digester->lists, list);
    return list;
}

static void read_flags(Digester *digester, const DatabaseEntry *entry)
{
    digester->words.len = digester->flags.len = digester->search.len = digester->macros.len = 0;
    digester->response_count = 0;
    if (entry->arguments.len == 0)
        compile_flags_split(entry->command, digester->quoting, &digester->words);
    Str words = entry->arguments.len > 0 ? entry->arguments : buffer_str(&digester->words);
    str_take(&words, '\0'); /* the compiler */
    compile_flags_pick(words, &digester->flags);
    sort_flags(digester, buffer_str(&digester->flags));
}

static void add_entry(void *context, const DatabaseEntry *entry)
{
    Digester *digester = context;
    if (entry->file.len == 0)
        return;
    digester->quoting =
        has_drive(entry->directory)
            ? QUOTING_WINDOWS
            : compile_flags_quoting(entry->arguments.len > 0 ? entry->arguments : entry->command);
    digester->directory = join(digester, path_parent(digester->path), entry->directory);
    find_written_root(digester, join(digester, digester->directory, entry->file));
    read_flags(digester, entry);
    FlagList *list = find_list(digester);
    list->uses++;
    Str macros = buffer_str(&digester->macros);
    if (list != digester->last_list)
        compile_flags_add(digester->digest, DIGEST_USE_LIST,
                          arena_printf(&digester->scratch, "%zu", list->number));
    if (str_hash(macros, 0) != digester->last_macros)
        compile_flags_add(digester->digest, DIGEST_MACROS, macros);
    digester->last_list = list;
    digester->last_macros = str_hash(macros, 0);
    compile_flags_add(digester->digest, DIGEST_FILE, in_tree(digester, entry->file));
    arena_free(&digester->scratch);
}

typedef struct {
    Str path;
    int kind;
    size_t uses;
    size_t order;
} UsedFolder;

static int compare_most_used_first(const void *left, const void *right)
{
    const UsedFolder *a = *(UsedFolder *const *)left;
    const UsedFolder *b = *(UsedFolder *const *)right;
    if (a->uses != b->uses)
        return a->uses > b->uses ? -1 : 1;
    return a->order < b->order ? -1 : 1;
}

/* Every folder of the build: by kind as a compiler takes them, and then the most used first. */
static void add_common_list(Digester *digester)
{
    Map by_path = {0};
    VEC(UsedFolder *) folders = {0};
    vec_each (FlagList *, list, &digester->lists) {
        for (Str rest = (*list)->folders, path; rest.len > 0;) {
            int kind = compile_flags_take(&rest, &path);
            UsedFolder *folder = map_get(&by_path, str_hash(path, (uint64_t)kind));
            if (!folder) {
                folder = arena_new(&digester->arena, UsedFolder, 1);
                *folder = (UsedFolder){.path = path, .kind = kind, .order = folders.len};
                map_put(&by_path, str_hash(path, (uint64_t)kind), folder);
                vec_push(&folders, folder);
            }
            folder->uses += (*list)->uses;
        }
    }
    vec_sort(&folders, compare_most_used_first);
    compile_flags_add(digester->digest, DIGEST_LIST, STR(""));
    for (const char *kind = FLAG_FOLDER_KINDS; *kind; kind++)
        vec_each (UsedFolder *, folder, &folders)
            if ((*folder)->kind == *kind)
                compile_flags_add(digester->digest, *kind, (*folder)->path);
    vec_free(&folders);
    map_free(&by_path);
}

static void digester_free(Digester *digester)
{
    arena_free(&digester->arena);
    map_free(&digester->responses);
    map_free(&digester->lists_by_flags);
    vec_free(&digester->lists);
    vec_free(&digester->words);
    vec_free(&digester->flags);
    vec_free(&digester->search);
    vec_free(&digester->macros);
}

/* `sources` stands for all but the response files, which the digest itself names. */
static bool read_saved(Str saved, uint64_t sources, Buffer *digest)
{
    DigestHeader header = {0};
    int file = open(saved.ptr, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    bool is_sound = read(file, &header, sizeof header) == sizeof header &&
                    file_io_read(file, digest, SIZE_MAX) &&
                    str_hash(buffer_str(digest), header.sources) == header.checksum;
    close(file);
    for (Str rest = buffer_str(digest), path; is_sound && rest.len > 0;)
        if (compile_flags_take(&rest, &path) == DIGEST_SOURCE)
            sources = add_source(sources, path);
    return is_sound && sources == header.sources;
}

/* It is written in place, since a reader that meets half of it finds the checksum wrong. */
static void save(Str saved, uint64_t sources, Str digest)
{
    DigestHeader header = {str_hash(digest, sources), sources};
    int file =
        open(saved.ptr, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file < 0)
        return;
    if (!file_io_write(file, (Str){(const char *)&header, sizeof header}, 0) ||
        !file_io_write(file, digest, sizeof header))
        unlink(saved.ptr);
    close(file);
}

bool compile_digest_load(Str root, Str path, Str saved, Buffer *digest, Error *error)
{
    struct stat status;
    bool is_worth_saving =
        saved.len > 0 && stat(path.ptr, &status) == 0 && status.st_size >= SAVED_FROM_BYTES;
    uint64_t sources = add_source(str_hash(root, DIGEST_FORMAT), path);
    if (is_worth_saving && read_saved(saved, sources, digest))
        return true;
    digest->len = 0;
    Digester digester = {.root = root, .path = path, .digest = digest, .sources = sources};
    bool done = compile_database_read(path, add_entry, &digester, error);
    add_common_list(&digester);
    if (done && is_worth_saving)
        save(saved, digester.sources, buffer_str(digest));
    digester_free(&digester);
    return done;
}
