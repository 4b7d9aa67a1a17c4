#include "base/buffer.h"
#include "base/file_io.h"
#include "base/path.h"
#include "tree/compile_commands.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>

#include <cmocka.h>

typedef struct {
    Arena arena;
    CompileCommands commands;
} Fixture;

static int make_tree(void **state)
{
    Fixture *fixture = *state = calloc(1, sizeof *fixture);
    char name[] = "/tmp/wend-test-XXXXXX";
    assert_non_null(mkdtemp(name));
    fixture->commands.root = arena_str(&fixture->arena, str_of(name));
    return !path_make_folders(path_join(&fixture->arena, str_of(name), STR("out")), NULL);
}

static int remove_tree(void **state)
{
    Fixture *fixture = *state;
    file_io_remove_folder(path_join(&fixture->arena, fixture->commands.root, STR("out")).ptr);
    file_io_remove_folder(fixture->commands.root.ptr);
    compile_commands_free(&fixture->commands);
    arena_free(&fixture->arena);
    free(fixture);
    return 0;
}

/* Writes `text` with `"` for each backquote. */
static void write_file(Fixture *fixture, const char *path, const char *text)
{
    FILE *file = fopen(path_join(&fixture->arena, fixture->commands.root, str_of(path)).ptr, "w");
    assert_non_null(file);
    for (; *text; text++)
        fputc(*text == '`' ? '"' : *text, file);
    fclose(file);
}

static void assert_folders(Fixture *fixture, const char *path, const char *expected)
{
    IncludeFolders folders = compile_commands_folders(&fixture->commands, str_of(path));
    Buffer joined = {0};
    for (size_t i = 0; i < folders.len; i++)
        buffer_printf(&joined, "[%.*s]", STR_ARG(folders.items[i]));
    assert_string_equal(buffer_str(&joined).ptr, expected);
    vec_free(&joined);
}

static void reads_both_forms_of_command(void **state)
{
    Fixture *fixture = *state;
    write_file(fixture, "out/compile_commands.json",
               "[{`directory`: `.`, `file`: `../a.c`, `output`: `a.o`,\r\n"
               "  `command`: `cc -DX=\\`-Ino\\` -I../inc -I '../my dir' -isystem /usr/x -I.. a.c`},"
               " {`arguments`: [`cc`, `-iquote`, `gen`, `-I..\\/\\u0069nc`], `directory`: `.`,"
               "  `file`: `../b.c`}]\n");
    assert_true(compile_commands_compiles(&fixture->commands, STR("a.c")));
    assert_false(compile_commands_compiles(&fixture->commands, STR("c.c")));
    assert_folders(fixture, "a.c", "[inc][my dir][/usr/x][]");
    assert_folders(fixture, "b.c", "[out/gen][inc]");
    assert_folders(fixture, "a.h", "[inc][my dir][/usr/x][][out/gen]");
    assert_string_equal(fixture->commands.problem.message, "");
}

static void decodes_names_that_are_written_as_escapes(void **state)
{
    Fixture *fixture = *state;
    write_file(fixture, "compile_commands.json",
               "[{`directory`: `.`, `file`: `caf\\u00e9.c`,"
               "  `command`: `cc -I\\u65e5 -I\\ud83d\\ude00 -Ilatin\\udce9`}]");
    assert_true(compile_commands_compiles(&fixture->commands, STR("caf\xc3\xa9.c")));
    assert_folders(fixture, "caf\xc3\xa9.c", "[\xe6\x97\xa5][\xf0\x9f\x98\x80][latin\xe9]");
}

static void follows_a_tree_that_has_moved(void **state)
{
    Fixture *fixture = *state;
    write_file(fixture, "a.c", "");
    write_file(
        fixture, "named.json",
        "[{`directory`: `/old/place/out`, `file`: `/old/place/a.c`, `command`: `cc -Igen`}]");
    fixture->commands.named = STR("named.json");
    assert_true(compile_commands_compiles(&fixture->commands, STR("a.c")));
    assert_folders(fixture, "a.c", "[out/gen]");
}

static void keeps_the_entries_before_a_fault(void **state)
{
    Fixture *fixture = *state;
    write_file(fixture, "compile_commands.json",
               "[{`directory`: `.`, `file`: `a.c`, `command`: `cc`}, {`file`: `b.c\\");
    assert_true(compile_commands_compiles(&fixture->commands, STR("a.c")));
    assert_false(compile_commands_compiles(&fixture->commands, STR("b.c")));
    assert_non_null(strstr(fixture->commands.problem.message, "after entry 1"));
}

static void knows_nothing_without_a_database(void **state)
{
    Fixture *fixture = *state;
    assert_false(compile_commands_load(&fixture->commands));
    assert_folders(fixture, "a.c", "");
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, make_tree, remove_tree)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(reads_both_forms_of_command),      TEST(decodes_names_that_are_written_as_escapes),
        TEST(follows_a_tree_that_has_moved),    TEST(keeps_the_entries_before_a_fault),
        TEST(knows_nothing_without_a_database),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
