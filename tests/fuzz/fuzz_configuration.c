/* Any bytes as a .config or a header of #defines, and after a form feed as the top Makefile. */
#include "base/file_io.h"
#include "base/path.h"
#include "tree/configuration.h"

#undef NDEBUG
#include <assert.h>
#include <fcntl.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void write_file(Arena *arena, Str root, Str name, Str text)
{
    int file = open(path_join(arena, root, name).ptr, O_WRONLY | O_CREAT, 0600);
    if (!file_io_write(file, text, 0))
        abort();
    close(file);
}

static void read_as(Arena *arena, Str root, Str name, Str text)
{
    write_file(arena, root, name, text);
    Error error = {0};
    BuildChoice choice = {.files = {.items = &name, .len = 1}};
    Configuration *configuration = configuration_read(root, &choice, &error);
    assert(configuration || str_contains(str_of(error.message), name));
    if (!configuration)
        return;
    Str rest = {0};
    configuration_setting(configuration, STR("CONFIG_NET"), &rest);
    str_hash(rest, str_hash(configuration->title, 0));
    vec_each (const Str, path, &configuration->forced)
        str_hash(*path, 0);
    configuration_free(configuration);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char root[] = "/tmp/wend-fuzz-XXXXXX";
    if (!mkdtemp(root))
        abort();
    Arena arena = {0};
    Str makefile = {(const char *)data, size};
    Str text = str_take(&makefile, '\f');
    write_file(&arena, str_of(root), STR("Makefile"), makefile);
    read_as(&arena, str_of(root), STR("test.config"), text);
    read_as(&arena, str_of(root), STR("config.h"), text);
    file_io_remove_folder(root);
    arena_free(&arena);
    return 0;
}
