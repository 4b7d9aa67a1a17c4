/* Settings, key bindings and themes, as people type them. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/file_io.h"
#include "base/memory.h"
#include "config/settings.h"
#include "config/theme.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* Holds the user's settings in `wend/`, which also serves as the tree. */
typedef struct {
    Arena arena;
    const char *top;
    Str folder;
    Settings settings;
} Fixture;

static int set_up(void **state)
{
    Fixture *fixture = *state = memory_new(1, sizeof *fixture);
    const char *scratch = getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp";
    fixture->top = mkdtemp((char *)arena_printf(&fixture->arena, "%s/wend-XXXXXX", scratch).ptr);
    fixture->folder = arena_printf(&fixture->arena, "%s/wend", fixture->top);
    return mkdir(fixture->folder.ptr, 0700) || setenv("XDG_CONFIG_HOME", fixture->top, 1);
}

static int tear_down(void **state)
{
    Fixture *fixture = *state;
    bool is_removed = file_io_remove_folder(fixture->folder.ptr) && rmdir(fixture->top) == 0;
    settings_free(&fixture->settings);
    arena_free(&fixture->arena);
    free(fixture);
    return !is_removed;
}

static Str write_file(Fixture *fixture, const char *name, Str text)
{
    Str path = arena_printf(&fixture->arena, "%s/%s", fixture->folder.ptr, name);
    FILE *file = fopen(path.ptr, "w");
    assert_non_null(file);
    assert_int_equal(fwrite(text.ptr, 1, text.len, file), text.len);
    assert_int_equal(fclose(file), 0);
    return path;
}

static const Settings *load(Fixture *fixture, Str text)
{
    write_file(fixture, "wendrc", text);
    settings_free(&fixture->settings);
    settings_load(&fixture->settings, fixture->folder);
    return &fixture->settings;
}

static void assert_list(const Strs *list, const char *wanted)
{
    Buffer joined = {0};
    vec_each (const Str, item, list)
        buffer_printf(&joined, "%.*s|", STR_ARG(*item));
    assert_string_equal(buffer_str(&joined).ptr, wanted);
    vec_free(&joined);
}

static void every_machine_lends_its_folder_names_once(void **state)
{
    const Settings *settings = load(*state, STR("[architectures]\nvax = vax x86\n"));
    unsigned found = 0;
    vec_each (const Str, name, &settings->architectures)
        found += str_equal(*name, STR("x86")) + str_equal(*name, STR("s390")) +
                 str_equal(*name, STR("vax"));
    assert_int_equal(found, 3);
}

static void the_defaults_have_no_mistakes_and_bind_every_action(void **state)
{
    const Settings *settings = load(*state, STR(""));
    assert_list(&settings->problems, "");
    assert_true(settings->jobs >= 1 && settings->architecture.len >= 1);
    for (Action action = ACTION_NONE + 1; action < ACTION_COUNT; action++) {
        Buffer keys = {0};
        keymap_describe(&settings->keys, action, 1, &keys);
        assert_true(keys.len > 0);
        vec_free(&keys);
    }
}

static void untidy_text_reads_like_tidy(void **state)
{
    const Settings *settings =
        load(*state, STR("\xef\xbb\xbf[ Browser ]\r\n\tTab_Width=\"4\"  # caf\xe9\r\n"
                         "    MOUSE : On ; why not\r\n\r\n[index]\r\nexclude = a/, 'b c'\r\n  "
                         "exclude=\xc2\xa0*.o\rjobs=5"));
    assert_list(&settings->problems, "");
    assert_int_equal(settings->tab_width, 4);
    assert_int_equal(settings->jobs, 5);
    assert_true(settings->mouse);
    assert_list(&settings->exclude, "a/|b c|*.o|");
}

static void each_mistake_has_its_line_and_cause(void **state)
{
    const Settings *settings =
        load(*state, STR("mouse = yes\n[browser\n[browser]\nnonsense\ntab-width = 0\n"
                         "mouse = perhaps\ncolour = red\n[keyz]\nup = k\n[index]\nalso = "
                         "here\njobs = 3\n[keys]\nup = 5"));
    static const char *const wanted[] = {":1: mouse belongs under [browser]",
                                         ":2: expected NAME",
                                         ":4: expected NAME",
                                         ":5: '0' is not",
                                         ":6: 'perhaps' is neither",
                                         ":7: unknown setting 'colour'",
                                         ":9: unknown section [keyz]",
                                         ":11: 'here' is not an absolute",
                                         ":14: '5' cannot be bound"};
    assert_int_equal(settings->problems.len, COUNT_OF(wanted));
    for (size_t i = 0; i < COUNT_OF(wanted); i++)
        assert_true(str_contains(settings->problems.items[i], str_of(wanted[i])));
    assert_int_equal(settings->tab_width, 8);
    assert_int_equal(settings->jobs, 3);
    settings = load(*state, STR("\xff\xfe[\0b\0"));
    assert_true(str_contains(settings->problems.items[0], STR("UTF-16")));
}

static void a_tree_adds_to_the_lists_but_cannot_reach_outside(void **state)
{
    write_file(*state, ".wendrc",
               STR("[resolve]\nprefer = c d\n[extensions]\n*.x = C\n[index]\nalso = /etc"));
    const Settings *settings =
        load(*state, STR("[resolve]\nprefer = a\nprefer = b\n[extensions]\n.x = Go"));
    assert_list(&settings->prefer, "c|d|a|b|");
    assert_int_equal(settings->extensions.len, 1);
    assert_string_equal(settings->extensions.items[0].to.ptr, "C");
    assert_list(&settings->also, "");
    assert_int_equal(settings->problems.len, 1);
}

static void a_binding_replaces_its_actions_keys_and_takes_them_from_others(void **state)
{
    const Keymap *keys = &load(*state, STR("[keys]\nblame = g, ctrl+x Semicolon j"))->keys;
    assert_int_equal(keymap_action(keys, (Chord){'g', 0}), ACTION_BLAME);
    assert_int_equal(keymap_action(keys, (Chord){KEYCODE_CTRL('x'), 0}), ACTION_BLAME);
    assert_int_equal(keymap_action(keys, (Chord){';', 0}), ACTION_BLAME);
    assert_int_equal(keymap_action(keys, (Chord){'j', 0}), ACTION_BLAME);
    assert_int_equal(keymap_action(keys, (Chord){'B', 0}), ACTION_NONE);
    assert_int_equal(keymap_action(keys, (Chord){KEYCODE_DOWN, 0}), ACTION_DOWN);
    assert_false(keymap_is_prefix(keys, 'g'));
}

static void the_shipped_themes_have_no_mistakes_and_four_kinds_of_link(void **state)
{
    static const char *const names[] = {"default", "dark", "light", "colorblind", "mono"};
    for (size_t i = 0; i < 2 * COUNT_OF(names); i++) {
        Theme theme;
        Strs problems = {0};
        theme_load(&theme, str_of(names[i / 2]), i % 2 ? 256 : 0, &((Fixture *)*state)->arena,
                   &problems);
        assert_list(&problems, "");
        for (int one = STYLE_LINK; one <= STYLE_LINK_UNREFERENCED; one++)
            for (int other = STYLE_LINK; other < one; other++)
                assert_int_not_equal(theme.styles[one].attributes, theme.styles[other].attributes);
    }
}

static void a_theme_keeps_its_base_where_it_is_silent_or_wrong(void **state)
{
    Fixture *fixture = *state;
    Str path = write_file(fixture, "a.ini",
                          STR("[theme]\nbase = Dark\n[styles]\nComment = Bold, bright_red ON "
                              "17\nstring = red blue\nnumber = #ff0000"));
    Theme theme;
    Strs problems = {0};
    theme_load(&theme, path, 256, &fixture->arena, &problems);
    Style comment = theme.styles[STYLE_COMMENT];
    assert_true(comment.foreground == 9 && comment.background == 17 &&
                comment.attributes == ATTRIBUTE_BOLD);
    assert_int_equal(theme.styles[STYLE_STRING].foreground, 150);
    assert_int_equal(problems.len, 2);
    vec_free(&problems);
}

int main(void)
{
#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
    const struct CMUnitTest tests[] = {
        TEST(the_defaults_have_no_mistakes_and_bind_every_action),
        TEST(every_machine_lends_its_folder_names_once),
        TEST(untidy_text_reads_like_tidy),
        TEST(each_mistake_has_its_line_and_cause),
        TEST(a_tree_adds_to_the_lists_but_cannot_reach_outside),
        TEST(a_binding_replaces_its_actions_keys_and_takes_them_from_others),
        TEST(the_shipped_themes_have_no_mistakes_and_four_kinds_of_link),
        TEST(a_theme_keeps_its_base_where_it_is_silent_or_wrong),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
