/* For unit tests: cmocka, seeded numbers, checks on text, and a folder that is removed afterwards.
 */
#ifndef WEND_TESTS_SCAFFOLD_H
#define WEND_TESTS_SCAFFOLD_H

#include "base/file_io.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/process.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>
#include <fcntl.h>
#include <unistd.h>

typedef struct {
    Arena arena;
    Str path;
} Sandbox;

static inline size_t random_below(uint64_t *seed, size_t limit)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(*seed >> 33) % limit;
}

#define assert_text(actual, expected)                                      \
    do {                                                                   \
        Arena text_arena = {0};                                            \
        assert_string_equal(arena_str(&text_arena, actual).ptr, expected); \
        arena_free(&text_arena);                                           \
    } while (0)

#define assert_runs(...)                                                            \
    do {                                                                            \
        Buffer run_output = {0};                                                    \
        Command run_command = {.arguments = (const char *[]){__VA_ARGS__, NULL}};   \
        assert_true(process_run(&run_command, &run_output, 60 * 1000, NULL, NULL)); \
        vec_free(&run_output);                                                      \
    } while (0)

static inline int sandbox_open(void **state)
{
    char name[] = "/tmp/wend-test-XXXXXX";
    Sandbox *sandbox = memory_new(1, sizeof *sandbox);
    *state = sandbox;
    sandbox->path = path_real(&sandbox->arena, str_of(mkdtemp(name)), NULL);
    return str_contains(sandbox->path, STR("wend-test-")) ? 0 : -1;
}

static inline int sandbox_close(void **state)
{
    Sandbox *sandbox = *state;
    assert_runs("rm", "-rf", sandbox->path.ptr);
    arena_free(&sandbox->arena);
    free(sandbox);
    return 0;
}

/* A test whose state is a Sandbox. */
#define sandbox_test(test) cmocka_unit_test_setup_teardown(test, sandbox_open, sandbox_close)

static inline Str sandbox_path(Sandbox *sandbox, const char *name)
{
    return path_join(&sandbox->arena, sandbox->path, str_of(name));
}

static inline void sandbox_write(Sandbox *sandbox, const char *name, Str text)
{
    Str path = sandbox_path(sandbox, name);
    assert_true(path_make_folders(path_parent(path), NULL));
    int file = open(path.ptr, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0700);
    assert_true(file >= 0 && file_io_write(file, text, 0));
    close(file);
}

#endif
