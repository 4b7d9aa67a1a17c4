#include "tree/compile_commands.h"

#include "base/memory.h"
#include "base/path.h"
#include "tree/file.h"
#include "tree/json.h"

#include <dirent.h>
#include <stdio.h>
#include <unistd.h>

#define DATABASE_NAME "compile_commands.json"

enum {
    RELOCATION_TRIES = 32, /* entries in which to look for the root that they were written for */
    PATH_BYTES_MAX = 4096,
    FOLDERS_MAX = 256, /* of one command, and of the build at large */
};

typedef struct {
    Str path;
    size_t uses;
    size_t order;
} Folder;

/* The folders of many commands. */
typedef struct {
    IncludeFolders folders;
    size_t uses;
} FolderList;

typedef struct {
    CompileCommands *commands;
    Str rest; /* of the JSON */
    Str written_root;
    unsigned relocation_tries;
    Arena scratch;
    Map lists; /* by folder and options */
    VEC(FolderList *) all_lists;

    Buffer directory, file, text; /* of the entry being read */
    Buffer options;               /* its include folders as written, each followed by a NUL */
    bool folder_is_next;
} Parser;

/* Most of a database is options that name no include folder. Passes over one, if it is plain. */
static bool skip_other_option(Parser *parser)
{
    Str before = parser->rest;
    if (!parser->folder_is_next && json_accept(&parser->rest, '"')) {
        const char *word = parser->rest.ptr;
        const char *end = memchr(word, '"', parser->rest.len);
        if (end && end - word > 1 && word[1] != 'I' && word[1] != 'i' && end[-1] != '\\') {
            parser->rest = str_slice(parser->rest, (size_t)(end - word) + 1, parser->rest.len);
            return true;
        }
    }
    parser->rest = before;
    return false;
}

/* Notes the folder of an include option, which may be the word after the option. */
static void read_argument(Parser *parser, Str word)
{
    if (!parser->folder_is_next && (word.len < 2 || (word.ptr[1] != 'I' && word.ptr[1] != 'i')))
        return;
    static const char *const options[] = {"-I", "-iquote", "-isystem", "-idirafter"};
    bool is_folder = parser->folder_is_next;
    for (size_t i = 0; i < COUNT_OF(options) && !is_folder; i++) {
        is_folder = str_starts_with(word, str_of(options[i]));
        word = str_slice(word, is_folder ? strlen(options[i]) : 0, word.len);
    }
    parser->folder_is_next = is_folder && word.len == 0 && !parser->folder_is_next;
    if (is_folder && word.len > 0 && word.len < PATH_BYTES_MAX) {
        buffer_add(&parser->options, word);
        vec_push(&parser->options, '\0');
    }
}

/* Splits a command in place, as a shell would, without expanding anything. */
static void read_command(Parser *parser, Buffer *command)
{
    char *text = command->items;
    size_t length = 0;
    char quote = 0;
    for (size_t i = 0; i <= command->len; i++) {
        if (i == command->len || (!quote && (unsigned char)text[i] <= ' ')) {
            if (length > 0)
                read_argument(parser, (Str){text, length});
            length = 0;
        } else if (quote ? text[i] == quote : text[i] == '"' || text[i] == '\'') {
            quote = quote ? 0 : text[i];
        } else {
            i += text[i] == '\\' && quote != '\'' && i + 1 < command->len;
            text[length++] = text[i];
        }
    }
}

static bool read_field(Parser *parser)
{
    if (!json_read_string(&parser->rest, &parser->text) || !json_accept(&parser->rest, ':'))
        return false;
    Str key = buffer_str(&parser->text);
    if (str_equal(key, STR("directory")))
        return json_read_string(&parser->rest, &parser->directory);
    if (str_equal(key, STR("file")))
        return json_read_string(&parser->rest, &parser->file);
    bool is_command = str_equal(key, STR("command"));
    if (!json_accept(&parser->rest, '[')) {
        bool is_read = json_read_string(&parser->rest, &parser->text);
        if (is_read && is_command)
            read_command(parser, &parser->text);
        return is_read;
    }
    do {
        if (!skip_other_option(parser) && json_read_string(&parser->rest, &parser->text))
            read_argument(parser, buffer_str(&parser->text));
    } while (json_accept(&parser->rest, ','));
    return json_accept(&parser->rest, ']');
}

/* The root that `file` was written for is what precedes the longest end of it that exists here. */
static void find_written_root(Parser *parser, Str file)
{
    for (size_t i = 0; i < file.len; i++) {
        if (file.ptr[i] != '/')
            continue;
        Str here =
            path_join(&parser->scratch, parser->commands->root, str_slice(file, i + 1, file.len));
        if (access(here.ptr, F_OK) == 0) {
            parser->written_root = arena_str(&parser->commands->arena, str_slice(file, 0, i));
            return;
        }
    }
}

static Str in_tree(Parser *parser, Str absolute)
{
    bool is_moved = parser->written_root.len > 0 && path_is_within(parser->written_root, absolute);
    return path_below(is_moved ? parser->written_root : parser->commands->root, absolute);
}

static FolderList *list_folders(Parser *parser, Str directory)
{
    Str options = buffer_str(&parser->options);
    uint64_t key = str_hash(options, str_hash(directory, 0));
    FolderList *list = map_get(&parser->lists, key);
    if (list)
        return list;
    Arena *arena = &parser->commands->arena;
    Str folders[FOLDERS_MAX];
    list = arena_new(arena, FolderList, 1);
    while (options.len > 0 && list->folders.len < FOLDERS_MAX) {
        Str folder = path_join(&parser->scratch, directory, str_take(&options, '\0'));
        folders[list->folders.len++] = arena_str(arena, in_tree(parser, folder));
    }
    list->folders.items = arena_copy(arena, folders, list->folders.len * sizeof(Str));
    map_put(&parser->lists, key, list);
    vec_push(&parser->all_lists, list);
    return list;
}

static void add_entry(Parser *parser)
{
    CompileCommands *commands = parser->commands;
    Str directory =
        path_join(&parser->scratch, path_parent(commands->path), buffer_str(&parser->directory));
    Str file = path_join(&parser->scratch, directory, buffer_str(&parser->file));
    if (path_is_within(commands->root, file))
        parser->relocation_tries = RELOCATION_TRIES;
    if (parser->written_root.len == 0 && parser->relocation_tries++ < RELOCATION_TRIES)
        find_written_root(parser, file);
    FolderList *list = list_folders(parser, directory);
    list->uses++;
    map_put(&commands->files, str_hash(in_tree(parser, file), 0), &list->folders);
    arena_free(&parser->scratch);
}

static bool read_entries(Parser *parser)
{
    if (!json_accept(&parser->rest, '['))
        return false;
    while (json_accept(&parser->rest, '{')) {
        parser->directory.len = parser->file.len = parser->options.len = 0;
        parser->folder_is_next = false;
        do {
            if (!read_field(parser))
                return false;
        } while (json_accept(&parser->rest, ','));
        if (!json_accept(&parser->rest, '}') ||
            parser->directory.len + parser->file.len > PATH_BYTES_MAX)
            return false;
        add_entry(parser);
        json_accept(&parser->rest, ',');
    }
    return json_accept(&parser->rest, ']');
}

static int compare_uses(const void *left, const void *right)
{
    const Folder *a = *(Folder *const *)left;
    const Folder *b = *(Folder *const *)right;
    if (a->uses != b->uses)
        return a->uses > b->uses ? -1 : 1;
    return a->order < b->order ? -1 : 1;
}

static void find_commonest(Parser *parser)
{
    Map by_path = {0};
    VEC(Folder *) folders = {0};
    vec_each (FolderList *, list, &parser->all_lists) {
        for (size_t i = 0; i < (*list)->folders.len; i++) {
            Str path = (*list)->folders.items[i];
            Folder *folder = map_get(&by_path, str_hash(path, 0));
            if (!folder) {
                folder =
                    arena_copy(&parser->scratch, &(Folder){path, 0, folders.len}, sizeof(Folder));
                map_put(&by_path, str_hash(path, 0), folder);
                vec_push(&folders, folder);
            }
            folder->uses += (*list)->uses;
        }
    }
    vec_sort(&folders, compare_uses);
    size_t count = folders.len < FOLDERS_MAX ? folders.len : FOLDERS_MAX;
    Str *paths = arena_new(&parser->commands->arena, Str, count);
    for (size_t i = 0; i < count; i++)
        paths[i] = folders.items[i]->path;
    parser->commands->commonest = (IncludeFolders){paths, count};
    vec_free(&folders);
    map_free(&by_path);
}

/* The root's own database, or else the newest just below it. */
static Str find_database(CompileCommands *commands)
{
    Arena *arena = &commands->arena;
    Str newest = path_join(arena, commands->root, STR(DATABASE_NAME));
    if (access(newest.ptr, F_OK) == 0)
        return newest;
    newest = (Str){0};
    time_t newest_time = 0;
    DIR *root = opendir(arena_str(arena, commands->root).ptr);
    for (const struct dirent *entry; root && (entry = readdir(root));) {
        char below[sizeof entry->d_name + sizeof DATABASE_NAME];
        snprintf(below, sizeof below, "%s/" DATABASE_NAME, entry->d_name);
        struct stat status;
        if (entry->d_name[0] != '.' && fstatat(dirfd(root), below, &status, 0) == 0 &&
            (newest.len == 0 || status.st_mtime > newest_time)) {
            newest = path_join(arena, commands->root, str_of(below));
            newest_time = status.st_mtime;
        }
    }
    if (root)
        closedir(root);
    return newest;
}

static void parse(CompileCommands *commands, Str json)
{
    Parser parser = {.commands = commands, .rest = json};
    if (!read_entries(&parser))
        error_set(&commands->problem, "%.*s: not a compilation database after entry %zu",
                  STR_ARG(commands->path), commands->files.len);
    find_commonest(&parser);
    arena_free(&parser.scratch);
    map_free(&parser.lists);
    vec_free(&parser.all_lists);
    vec_free(&parser.directory);
    vec_free(&parser.file);
    vec_free(&parser.text);
    vec_free(&parser.options);
}

bool compile_commands_load(CompileCommands *commands)
{
    if (!commands->is_loaded) {
        commands->is_loaded = true;
        commands->path = commands->named.len > 0
                             ? path_join(&commands->arena, commands->root, commands->named)
                             : find_database(commands);
        Buffer json = {0};
        if (commands->path.len > 0 &&
            file_read(commands->root, commands->path, &json, &commands->problem))
            parse(commands, buffer_str(&json));
        vec_free(&json);
    }
    return commands->files.len > 0;
}

bool compile_commands_compiles(CompileCommands *commands, Str path)
{
    return compile_commands_load(commands) && map_get(&commands->files, str_hash(path, 0));
}

IncludeFolders compile_commands_folders(CompileCommands *commands, Str path)
{
    compile_commands_load(commands);
    const IncludeFolders *own = map_get(&commands->files, str_hash(path, 0));
    return own ? *own : commands->commonest;
}

void compile_commands_free(CompileCommands *commands)
{
    map_free(&commands->files);
    arena_free(&commands->arena);
}
