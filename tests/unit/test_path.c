#include "scaffold.h"

static void joining_resolves_dots_without_leaving_the_top(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"/a/b", "c", "/a/b/c"},  {"/a/b", "../c", "/a/c"},  {"/a", "../../c", "/c"},
        {"/a", "/x//y/", "/x/y"}, {"", "./a/./b", "a/b"},    {"a", "..", ""},
        {"a", "../../b", "../b"}, {"..", "../b", "../../b"}, {"/", ".", "/"},
    };
    Arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(path_join(&arena, str_of(cases[i][0]), str_of(cases[i][1])).ptr,
                            cases[i][2]);
    arena_free(&arena);
}

static void a_relative_path_leads_back(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"/a/b", "/a/b/c", "c"}, {"/a/b", "/a/bc", "../bc"}, {"/a/b", "/a/b", "."},
        {"/a/b", "/a", ".."},    {"/", "/a", "a"},           {"/a/b", "/", "../.."},
    };
    Arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Str way = path_relative(&arena, str_of(cases[i][0]), str_of(cases[i][1]));
        assert_string_equal(way.ptr, cases[i][2]);
        assert_string_equal(path_join(&arena, str_of(cases[i][0]), way).ptr, cases[i][1]);
    }
    arena_free(&arena);
}

static void containment_goes_by_whole_components(void **state)
{
    (void)state;
    assert_true(path_is_within(STR("/a"), STR("/a/b")));
    assert_false(path_is_within(STR("/a"), STR("/ab")));
    assert_true(path_is_within(STR(""), STR("a")));
    assert_false(path_is_within(STR(""), STR("/a")));
    assert_text(path_below(STR("/a"), STR("/a/b/c")), "b/c");
    assert_text(path_below(STR("/a"), STR("/usr/c")), "/usr/c");
}

static void another_users_home_is_not_used(void **state)
{
    Sandbox *sandbox = *state;
    setenv("HOME", sandbox->path.ptr, 1);
    setenv("XDG_CACHE_HOME", "not/absolute", 1);
    Str own = sandbox_path(sandbox, ".cache");
    assert_text(path_user_folder(&sandbox->arena, "XDG_CACHE_HOME", ".cache"), own.ptr);
    if (chown(sandbox->path.ptr, geteuid() + 1, (gid_t)-1) != 0)
        skip();
    assert_false(str_equal(path_user_folder(&sandbox->arena, "XDG_CACHE_HOME", ".cache"), own));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(joining_resolves_dots_without_leaving_the_top),
        cmocka_unit_test(a_relative_path_leads_back),
        cmocka_unit_test(containment_goes_by_whole_components),
        sandbox_test(another_users_home_is_not_used),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
