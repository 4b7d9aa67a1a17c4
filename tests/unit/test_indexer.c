#include "base/clock.h"
#include "index/catalog.h"
#include "index/indexer.h"
#include "scaffold.h"

#include <fcntl.h>
#include <glob.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FILES = 60, DEEP_FILES = 1000, PATIENCE_MS = 30 * 1000 };

typedef struct {
    Sandbox *sandbox;
    Settings settings;
    IndexerOptions options;
    Indexer *indexer;
    size_t first_tags;
} Fixture;

static void write_definition(Sandbox *sandbox, size_t file, const char *name)
{
    sandbox_write(sandbox, arena_printf(&sandbox->arena, "tree/f%zu.c", file).ptr,
                  arena_printf(&sandbox->arena, "int %s_%zu;\nint shared;\n", name, file));
}

static Fixture *start(Sandbox *sandbox, const char *index_dir)
{
    for (size_t file = 0; file < FILES; file++)
        write_definition(sandbox, file, "own");
    Fixture *fixture = arena_new(&sandbox->arena, Fixture, 1);
    fixture->sandbox = sandbox;
    fixture->settings.jobs = 3;
    fixture->options = (IndexerOptions){.root = sandbox_path(sandbox, "tree"),
                                        .index_dir = sandbox_path(sandbox, index_dir),
                                        .settings = &fixture->settings};
    fixture->indexer = indexer_open(&fixture->options, NULL);
    return fixture;
}

static size_t count_tags(Fixture *fixture, const char *name)
{
    Snapshot *snapshot = indexer_snapshot(fixture->indexer);
    StoredTags tags = {0};
    snapshot_tags_named(snapshot, str_of(name), &tags);
    size_t count = tags.len;
    vec_free(&tags);
    snapshot_release(snapshot);
    return count;
}

static IndexProgress wait_until_idle(Indexer *indexer)
{
    for (int64_t due_ms = clock_steady_ms() + PATIENCE_MS; indexer_progress(indexer).busy;) {
        assert_true(clock_steady_ms() < due_ms);
        clock_sleep_ms(1);
    }
    return indexer_progress(indexer);
}

static void edit_and_check(Fixture *fixture, size_t file, const char *name)
{
    write_definition(fixture->sandbox, file, name);
    Str path = arena_printf(&fixture->sandbox->arena, "f%zu.c", file);
    assert_true(indexer_check_files(fixture->indexer, &path, 1, NULL, NULL));
}

static void hurrying_indexes_only_the_files_that_hold_the_name(void **state)
{
    Fixture *fixture = start(*state, "index");
    assert_true(indexer_hurry_name(fixture->indexer, STR("own_7"), HURRY_ALL, NULL, NULL));
    assert_int_equal(count_tags(fixture, "own_7"), 1);
    assert_int_equal(count_tags(fixture, "shared"), 1);
    assert_false(indexer_progress(fixture->indexer).complete);
    assert_true(indexer_update(fixture->indexer, UPDATE_FOR_QUERY, NULL, NULL));
    assert_int_equal(indexer_progress(fixture->indexer).files_total, FILES - 1);
    assert_int_equal(count_tags(fixture, "shared"), FILES);
    indexer_close(fixture->indexer);
}

static void note_first_commit(void *context, const IndexProgress *progress)
{
    (void)progress;
    Fixture *fixture = context;
    if (fixture->first_tags == 0)
        fixture->first_tags = count_tags(fixture, "own_7");
}

static void in_a_large_tree_a_definition_near_the_top_comes_first(void **state)
{
    Sandbox *sandbox = *state;
    for (size_t file = 0; file < DEEP_FILES; file++)
        sandbox_write(sandbox, arena_printf(&sandbox->arena, "tree/a/b/%zu.c", file).ptr,
                      file < 2 ? STR("int own_7;\n") : STR(""));
    Fixture *fixture = start(sandbox, "index");
    indexer_listen(fixture->indexer, note_first_commit, fixture);
    assert_true(indexer_hurry_name(fixture->indexer, STR("own_7"), HURRY_ALL, NULL, NULL));
    assert_int_equal(fixture->first_tags, 1);
    assert_int_equal(count_tags(fixture, "own_7"), 3);
    indexer_close(fixture->indexer);
}

static void urgent_work_beside_an_update_leaves_each_file_once_and_fresh(void **state)
{
    Fixture *fixture = start(*state, "index");
    indexer_update_in_background(fixture->indexer);
    for (size_t file = 0; file < FILES; file += 10)
        edit_and_check(fixture, file, "edited");
    assert_true(indexer_hurry_name(fixture->indexer, STR("shared"), HURRY_ALL, NULL, NULL));
    assert_int_equal(count_tags(fixture, "shared"), FILES);
    assert_true(wait_until_idle(fixture->indexer).complete);
    assert_int_equal(count_tags(fixture, "shared"), FILES);
    assert_int_equal(count_tags(fixture, "edited_0"), 1);
    assert_int_equal(count_tags(fixture, "own_0"), 0);
    indexer_close(fixture->indexer);
}

static void checking_a_deleted_file_removes_it(void **state)
{
    Fixture *fixture = start(*state, "index");
    assert_true(indexer_update(fixture->indexer, UPDATE_FOR_QUERY, NULL, NULL));
    uint64_t generation = indexer_progress(fixture->indexer).generation;
    assert_true(indexer_check_files(fixture->indexer, &STR("f1.c"), 1, NULL, NULL));
    assert_true(indexer_update(fixture->indexer, UPDATE_ON_REQUEST, NULL, NULL));
    assert_int_equal(indexer_progress(fixture->indexer).generation, generation);
    unlink(sandbox_path(*state, "tree/f1.c").ptr);
    assert_true(indexer_check_files(fixture->indexer, &STR("f1.c"), 1, NULL, NULL));
    assert_int_equal(count_tags(fixture, "own_1"), 0);
    indexer_close(fixture->indexer);
}

static void spoil_segments(Fixture *fixture, bool cut_short)
{
    Arena *arena = &fixture->sandbox->arena;
    glob_t found;
    Str pattern = sandbox_path(fixture->sandbox, "index/*/*.segment");
    assert_int_equal(glob(pattern.ptr, 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        int file = open(found.gl_pathv[i], O_WRONLY);
        if (cut_short)
            assert_int_equal(ftruncate(file, 0), 0);
        else
            assert_int_equal(pwrite(file, arena_alloc(arena, 512), 512, 4096), 512);
        /* The clock may not have moved since it was written. */
        assert_int_equal(futimens(file, (struct timespec[]){{1, 0}, {1, 0}}), 0);
        close(file);
    }
    globfree(&found);
}

static void segments_that_are_spoilt_while_open_are_replaced(void **state)
{
    Fixture *fixture = start(*state, "index");
    assert_true(indexer_update(fixture->indexer, UPDATE_FOR_QUERY, NULL, NULL));
    for (int cut_short = 0; cut_short <= 1; cut_short++) {
        assert_int_equal(count_tags(fixture, "shared"), FILES);
        spoil_segments(fixture, cut_short);
        Snapshot *snapshot = indexer_snapshot(fixture->indexer);
        snapshot_find_file(snapshot, STR("f1.c"));
        assert_true(indexer_found_damage(fixture->indexer, snapshot));
        snapshot_release(snapshot);
        assert_true(indexer_update(fixture->indexer, UPDATE_FOR_QUERY, NULL, NULL));
    }
    assert_int_equal(count_tags(fixture, "shared"), FILES);
    indexer_close(fixture->indexer);
}

static void a_forgotten_index_lives_on_in_memory(void **state)
{
    Fixture *fixture = start(*state, "index");
    assert_true(indexer_update(fixture->indexer, UPDATE_FOR_QUERY, NULL, NULL));
    assert_true(catalog_forget(fixture->options.index_dir, fixture->options.root, NULL));
    edit_and_check(fixture, 2, "edited");
    indexer_update_in_background(fixture->indexer);
    assert_non_null(strstr(wait_until_idle(fixture->indexer).notice.message, "deleted"));
    assert_int_equal(count_tags(fixture, "edited_2"), 1);
    assert_int_equal(count_tags(fixture, "shared"), FILES);
    indexer_close(fixture->indexer);
    assert_int_equal(rmdir(fixture->options.index_dir.ptr), 0);
}

static void without_a_folder_the_background_still_indexes(void **state)
{
    Fixture *fixture = start(*state, "tree/f0.c/index");
    indexer_update_in_background(fixture->indexer);
    IndexProgress progress = wait_until_idle(fixture->indexer);
    assert_true(progress.complete && !progress.failed);
    assert_non_null(strstr(progress.notice.message, "cannot keep the index"));
    assert_int_equal(count_tags(fixture, "shared"), FILES);
    indexer_close(fixture->indexer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandbox_test(hurrying_indexes_only_the_files_that_hold_the_name),
        sandbox_test(in_a_large_tree_a_definition_near_the_top_comes_first),
        sandbox_test(urgent_work_beside_an_update_leaves_each_file_once_and_fresh),
        sandbox_test(checking_a_deleted_file_removes_it),
        sandbox_test(segments_that_are_spoilt_while_open_are_replaced),
        sandbox_test(a_forgotten_index_lives_on_in_memory),
        sandbox_test(without_a_folder_the_background_still_indexes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
