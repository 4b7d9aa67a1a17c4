#include "scaffold.h"
#include "tree/compile_commands.h"

#include <sys/stat.h>

#define DATABASE "compile_commands.json"

/* Writes `text` with `"` for each backquote. */
static void write_json(Sandbox *sandbox, const char *path, const char *text)
{
    Str json = arena_str(&sandbox->arena, str_of(text));
    for (char *mark = (char *)json.ptr; (mark = strchr(mark, '`'));)
        *mark = '"';
    sandbox_write(sandbox, path, json);
}

/* As a new process would. */
static CompileCommands *open_anew(Sandbox *sandbox)
{
    CompileCache *cache = compile_cache_new(sandbox->path, sandbox->path);
    CompileCommands *commands = compile_commands_open(cache, STR(""));
    compile_cache_release(cache);
    return commands;
}

/* All that is known of a file, as `I[folder] f[path,written] -DMACRO`; after `?` if it is not
 * compiled. */
static Str options_of(Sandbox *sandbox, const char *path)
{
    CompileCommands *commands = open_anew(sandbox);
    CompileOptions options = compile_commands_options(commands, str_of(path));
    IncludeOptions includes = options.includes;
    Buffer text = {0};
    buffer_add(&text, options.is_compiled ? STR("") : STR("? "));
    for (size_t i = 0; i < includes.folder_count; i++)
        buffer_printf(&text, "%c[%.*s] ", "qIsa"[includes.folders[i].kind],
                      STR_ARG(includes.folders[i].path));
    for (size_t i = 0; i < includes.forced_count; i++)
        buffer_printf(&text, "f[%.*s,%.*s] ", STR_ARG(includes.forced[i].path),
                      STR_ARG(includes.forced[i].written));
    for (Str rest = options.macros; rest.len > 0;) {
        buffer_add(&text, str_take(&rest, '\n'));
        buffer_add(&text, STR(" "));
    }
    Str result = arena_str(&sandbox->arena, str_trim(buffer_str(&text)));
    vec_free(&text);
    compile_commands_release(commands);
    return result;
}

/* `command` is the inside of a JSON string. */
static Str options_in(Sandbox *sandbox, const char *command)
{
    write_json(sandbox, DATABASE,
               arena_printf(&sandbox->arena, "[{`directory`: `.`, `file`: `a.c`, `command`: `%s`}]",
                            command)
                   .ptr);
    return options_of(sandbox, "a.c");
}

static void assert_says(Sandbox *sandbox, const char *problem, const char *warning)
{
    CompileCommands *commands = open_anew(sandbox);
    CompileSummary summary = compile_commands_summary(commands);
    assert_true(problem ? str_contains(summary.problem, str_of(problem)) : !summary.problem.len);
    assert_true(warning ? str_contains(summary.warning, str_of(warning)) : !summary.warning.len);
    compile_commands_release(commands);
}

static void reads_both_forms_of_command(void **state)
{
    write_json(*state, "out/" DATABASE,
               UTF8_BOM
               "[{`directory`: `.`, `file`: `../a.c`, `output`: `a.o`,\r\n"
               "  `command`: `cc -DX=\\`-Ino\\` -I../inc -I '../my dir' -isystem /usr/x -I.. a.c`},"
               " {`arguments`: [`cc`, `-iquote`, `gen`, `-I..`, `-I..\\/\\u0069nc`],"
               "  `directory`: `.`, `file`: `../b.c`}]\n");
    assert_text(options_of(*state, "a.c"), "I[inc] I[my dir] I[] s[/usr/x] -DX=-Ino");
    assert_text(options_of(*state, "b.c"), "q[out/gen] I[] I[inc]");
    assert_text(options_of(*state, "a.h"), "? q[out/gen] I[inc] I[] I[my dir] s[/usr/x]");
    assert_says(*state, NULL, NULL);
}

static void orders_folders_as_a_compiler_does(void **state)
{
    assert_text(options_in(*state, "cc -idirafter z -Ia -isystem b -Ib -Ic -I./a -iquote c"),
                "q[c] I[a] I[c] s[b] a[z]");
}

static void knows_each_spelling_of_a_flag(void **state)
{
    assert_text(options_in(*state, "cc --include-directory=a -Wp,-Ib,-DX=1 -include c.h -U Y "
                                   "-Xclang -include -Xclang d.h -include-pch e.pch "
                                   "'-DF(x)=x + 1' -o /Images/a.o /Users/me/a.c"),
                "I[a] I[b] f[c.h,c.h] f[d.h,d.h] -DX=1 -UY -DF(x)=x + 1");
    assert_text(options_in(*state, "cl /Ia\\\\b /I \\`c d\\` /external:I e /FIf.h /DX /U Y"),
                "I[a/b] I[c d] s[e] f[f.h,f.h] -DX -UY");
}

static void reads_response_files_in_their_place(void **state)
{
    sandbox_write(*state, "outer.rsp", STR(UTF8_BOM "-Ib\r\n@sub/inner.rsp\r\n-DX\r\n"));
    sandbox_write(*state, "sub/inner.rsp", STR("-I\"c d\" -UX"));
    assert_text(options_in(*state, "cc -Ia @outer.rsp -Ie"), "I[a] I[b] I[c d] I[e] -UX -DX");
    assert_text(options_in(*state, "cc @missing -Ia"), "I[a]");
    assert_says(*state, NULL, "missing: No such file");
    sandbox_write(*state, "loop", STR("-Ia @loop @loop"));
    assert_text(options_in(*state, "cc @loop -Ib"), "I[a] I[b]");
    assert_says(*state, NULL, "too many response files");
}

static void passes_over_other_fields_of_any_type(void **state)
{
    write_json(*state, DATABASE,
               "[{`output`: null, `n`: [1e999, true, [`-Ino`]], `directory`: `.`, `file`: `a.c`,"
               "  `arguments`: [`cc`, `-Ia`], `more`: {`file`: `b.c`, `arguments`: [`-Ino`]}}]");
    assert_text(options_of(*state, "a.c"), "I[a]");
    assert_says(*state, NULL, NULL);
}

static void decodes_names_that_are_written_as_escapes(void **state)
{
    write_json(*state, DATABASE,
               "[{`directory`: `.`, `file`: `caf\\u00e9.c`,"
               "  `command`: `cc -I\\ud55c -I\\ud83d\\ude00 -Ilatin\\udce9 -Iraw\xe9`}]");
    assert_text(options_of(*state, "caf\xc3\xa9.c"),
                "I[\xed\x95\x9c] I[\xf0\x9f\x98\x80] I[latin\xe9] I[raw\xe9]");
}

static void follows_a_tree_that_has_moved(void **state)
{
    sandbox_write(*state, "src/a.c", STR(""));
    sandbox_write(*state, "out/flags", STR("-I/old/place/inc"));
    write_json(*state, DATABASE,
               "[{`directory`: `/old/place/out`, `file`: `/old/place/src/a.c`,"
               "  `command`: `cc -Igen @flags`}]");
    assert_text(options_of(*state, "src/a.c"), "I[out/gen] I[inc]");
    write_json(*state, DATABASE,
               "[{`directory`: `C:/work/out`, `file`: `C:\\\\work\\\\src\\\\a.c`,"
               "  `command`: `cl.exe -IC:\\\\work\\\\inc /I..\\\\src`}]");
    assert_text(options_of(*state, "src/a.c"), "I[inc] I[src]");
}

static void keeps_the_entries_before_a_fault(void **state)
{
    write_json(*state, DATABASE,
               "[{`directory`: `.`, `file`: `a.c`, `command`: `cc`}, {`file`: `b.c\\");
    assert_text(options_of(*state, "a.c"), "");
    assert_text(options_of(*state, "b.c"), "?");
    assert_says(*state, "after entry 1", NULL);
    static const char *const others[] = {"", "{}", "[[]]", "[1]", "`a`", "[]]"};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        write_json(*state, DATABASE, others[i]);
        assert_says(*state, "not a compilation database", NULL);
    }
}

static void knows_nothing_without_a_database(void **state)
{
    assert_text(options_of(*state, "a.c"), "?");
    assert_says(*state, NULL, NULL);
}

static void is_read_again_only_when_it_has_changed(void **state)
{
    Sandbox *sandbox = *state;
    options_in(sandbox, "cc");
    CompileCache *cache = compile_cache_new(sandbox->path, STR(""));
    CompileCommands *first = compile_commands_open(cache, STR(""));
    CompileCommands *second = compile_commands_open(cache, STR(""));
    options_in(sandbox, "cc -DX");
    CompileCommands *third = compile_commands_open(cache, STR(""));
    assert_ptr_equal(first, second);
    assert_text(compile_commands_options(first, STR("a.c")).macros, "");
    assert_text(compile_commands_options(third, STR("a.c")).macros, "-DX\n");
    compile_cache_release(cache);
    compile_commands_release(first);
    compile_commands_release(second);
    compile_commands_release(third);
}

/* Large enough to be read in several chunks. */
static void write_large_database(Sandbox *sandbox, const char *flag)
{
    Buffer json = {0};
    for (int i = 0; i < 3000; i++)
        buffer_printf(&json,
                      "%c{`directory`: `.`, `file`: `f%d.c`, `command`: `cc -Id%d @rsp %s %900d`}",
                      i ? ',' : '[', i, i % 7, flag, i);
    buffer_add(&json, STR("]"));
    write_json(sandbox, DATABASE, buffer_str(&json).ptr);
    vec_free(&json);
}

static void a_saved_digest_serves_while_it_is_true(void **state)
{
    Sandbox *sandbox = *state;
    const char *digest = sandbox_path(sandbox, "commands.digest").ptr;
    write_large_database(sandbox, "-DX");
    assert_text(options_of(sandbox, "f2999.c"), "I[d3] -DX");
    assert_int_equal(utimensat(AT_FDCWD, digest, (struct timespec[2]){{0}}, 0), 0);
    assert_text(options_of(sandbox, "f2999.c"), "I[d3] -DX");
    struct stat status;
    assert_int_equal(stat(digest, &status), 0);
    assert_int_equal(status.st_mtime, 0);

    assert_int_equal(truncate(digest, status.st_size / 2), 0);
    assert_text(options_of(sandbox, "f2999.c"), "I[d3] -DX");
    sandbox_write(sandbox, "rsp", STR("-Imade"));
    assert_text(options_of(sandbox, "f2999.c"), "I[d3] I[made] -DX");
    write_large_database(sandbox, "-DYY");
    assert_text(options_of(sandbox, "f2999.c"), "I[d3] I[made] -DYY");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandbox_test(reads_both_forms_of_command),
        sandbox_test(orders_folders_as_a_compiler_does),
        sandbox_test(knows_each_spelling_of_a_flag),
        sandbox_test(reads_response_files_in_their_place),
        sandbox_test(passes_over_other_fields_of_any_type),
        sandbox_test(decodes_names_that_are_written_as_escapes),
        sandbox_test(follows_a_tree_that_has_moved),
        sandbox_test(keeps_the_entries_before_a_fault),
        sandbox_test(knows_nothing_without_a_database),
        sandbox_test(is_read_again_only_when_it_has_changed),
        sandbox_test(a_saved_digest_serves_while_it_is_true),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
