#include "scaffold.h"
#include "tree/blame.h"

#define git(sandbox, ...)                                                                     \
    assert_runs("git", "-C", (sandbox)->path.ptr, "-c", "user.email=a@example.invalid", "-c", \
                "commit.gpgsign=false", __VA_ARGS__)

static void commit_two_versions(Sandbox *sandbox)
{
    git(sandbox, "init", "-q");
    sandbox_write(sandbox, "d/-f.c", STR("one\n}\ntwo\n}\n"));
    git(sandbox, "add", ".");
    git(sandbox, "-c", "user.name=Ann", "commit", "-qm", "first");
    sandbox_write(sandbox, "d/-f.c", STR("one\n}\ntwo\n}\nthree\n"));
    git(sandbox, "-c", "user.name=Bob", "commit", "-qam", "second");
}

/* The initial of each line's author, or `-`. */
static Str initials(Sandbox *sandbox, Str text)
{
    Blame blame;
    Error error;
    assert_true(blame_read(sandbox->path, &(ObjectId){0}, STR("d/-f.c"), text, &sandbox->arena,
                           &blame, NULL, &error));
    char *letters = memset(arena_alloc(&sandbox->arena, blame.len + 1), '-', blame.len);
    for (size_t i = 0; i < blame.len; i++)
        if (blame.lines[i])
            letters[i] = blame.lines[i]->author.ptr[0];
    return str_of(letters);
}

static void lines_keep_their_authors_through_edits(void **state)
{
    commit_two_versions(*state);
    assert_text(initials(*state, STR("one\r\n}\r\ntwo\r\n}\r\nthree\r\n")), "AAAAB");
    assert_text(initials(*state, STR("new\none\n}\ntwo\nnew\n}\nthree")), "-AAA-AB");
    assert_text(initials(*state, STR("changed\n}\ntwo\nthree\n")), "-AAB");
}

static void the_repositorys_filters_do_not_run(void **state)
{
    Sandbox *sandbox = *state;
    commit_two_versions(sandbox);
    Str proof = sandbox_path(sandbox, "ran");
    const char *command = arena_printf(&sandbox->arena, "touch %s; cat", proof.ptr).ptr;
    sandbox_write(sandbox, ".gitattributes", STR("* filter=f diff=d\n"));
    git(sandbox, "config", "filter.f.clean", command);
    git(sandbox, "config", "diff.d.textconv", command);
    git(sandbox, "config", "core.fsmonitor", command);
    assert_text(initials(sandbox, STR("one\n")), "A");
    assert_int_not_equal(access(proof.ptr, F_OK), 0);
}

static void a_file_outside_git_has_an_error(void **state)
{
    Sandbox *sandbox = *state;
    Blame blame;
    Error error;
    assert_false(blame_read(sandbox->path, &(ObjectId){0}, STR("a.c"), STR(""), &sandbox->arena,
                            &blame, NULL, &error));
    assert_non_null(strstr(error.message, "no blame for a.c: the tree is not in git"));
}

static void a_failure_gives_gits_reason(void **state)
{
    Sandbox *sandbox = *state;
    commit_two_versions(sandbox);
    Blame blame;
    Error error;
    sandbox_write(sandbox, ".git/config", STR("[broken\n"));
    assert_false(blame_read(sandbox->path, &(ObjectId){0}, STR("d/-f.c"), STR(""), &sandbox->arena,
                            &blame, NULL, &error));
    assert_non_null(strstr(error.message, ".git/config"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandbox_test(lines_keep_their_authors_through_edits),
        sandbox_test(the_repositorys_filters_do_not_run),
        sandbox_test(a_file_outside_git_has_an_error),
        sandbox_test(a_failure_gives_gits_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
