/* Any bytes as a compile_commands.json, which is also the response file that its commands name. */
#include "base/file_io.h"
#include "base/path.h"
#include "tree/compile_commands.h"

#include <assert.h>
#include <fcntl.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check_options(const CompileCommands *commands, Str path)
{
    CompileOptions options = compile_commands_options(commands, path);
    const SearchFolder *folders = options.includes.folders;
    for (size_t i = 0; i < options.includes.folder_count; i++) {
        assert(i == 0 || folders[i - 1].kind <= folders[i].kind);
        assert(compile_commands_find_folder(commands, folders[i].path, folders[i].kind));
    }
    assert(options.macros.len == 0 || str_ends_with(options.macros, STR("\n")));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char root[] = "/tmp/wend-fuzz-XXXXXX";
    if (!mkdtemp(root))
        abort();
    Arena arena = {0};
    int file = open(path_join(&arena, str_of(root), STR("db")).ptr, O_WRONLY | O_CREAT, 0600);
    if (!file_io_write(file, (Str){(const char *)data, size}, 0))
        abort();
    close(file);
    CompileCache *cache = compile_cache_new(str_of(root), STR(""));
    CompileCommands *commands = compile_commands_open(cache, STR("db"));
    check_options(commands, STR("a.c"));
    check_options(commands, STR("a.h"));
    compile_commands_release(commands);
    compile_cache_release(cache);
    file_io_remove_folder(root);
    arena_free(&arena);
    return 0;
}
