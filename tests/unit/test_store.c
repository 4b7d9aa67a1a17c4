#include "scaffold.h"
#include "store/store.h"

#include <glob.h>

enum { FILES = 40, NAMES = 600, NAMES_PER_FILE = 50, COMMITS = 120, RECIPE = 1, FLIPS = 150 };

/* What the store should hold: the names that each file defines, each on the line of its number. */
typedef struct {
    Sandbox *sandbox;
    Str folder;
    Store *store;
    uint64_t seed;
    Str paths[FILES];
    Str names[NAMES];
    bool present[FILES];
    bool defines[FILES][NAMES];
} Model;

static void open_store(Model *model)
{
    if (model->store)
        store_close(model->store);
    model->store = store_open(model->folder, model->sandbox->path, RECIPE, &(ObjectId){0});
}

/* Many of the names are long prefixes of each other. */
static Model *model_new(Sandbox *sandbox)
{
    Model *model = arena_new(&sandbox->arena, Model, 1);
    *model = (Model){.sandbox = sandbox, .folder = sandbox_path(sandbox, "index"), .seed = 1};
    for (size_t i = 0; i < FILES; i++)
        model->paths[i] = arena_printf(&sandbox->arena, "d%zu/f%zu.c", i, i % 2);
    for (size_t i = 0; i < NAMES; i++)
        model->names[i] =
            arena_printf(&sandbox->arena, "%s%zu", i % 3 ? "REGISTER_BLOCK_FIELD_" : "\xc3\xa9",
                         i / 3 * 2 + i % 3 / 2);
    open_store(model);
    return model;
}

static void add_file(Model *model, Batch *batch, size_t file)
{
    Tags tags = {0};
    memset(model->defines[file], 0, sizeof model->defines[file]);
    for (size_t left = random_below(&model->seed, NAMES_PER_FILE); left > 0; left--)
        model->defines[file][random_below(&model->seed, NAMES)] = true;
    for (uint32_t name = 0; name < NAMES; name++) {
        if (!model->defines[file][name])
            continue;
        batch_add_words(batch, model->names[name]);
        vec_push(&tags, (Tag){.name = model->names[name],
                              .scope = model->paths[file],
                              .line = name + 1,
                              .kind = KIND_MACRO});
    }
    Include include = {.path = model->paths[(file + 1) % FILES], .line = 3};
    FileInfo info = {.path = model->paths[file], .flags = file % 5 ? 0 : FILE_ONLY_MACROS};
    batch_add_file(batch, info, STR(""), &(Includes){&include, 1, 1}, &tags);
    model->present[file] = true;
    vec_free(&tags);
}

/* Rewrites or removes about one file in `share`. */
static void change_files(Model *model, size_t share)
{
    StoreChange change = {.added = batch_new(), .completes = true};
    for (size_t file = 0; file < FILES; file++) {
        if (random_below(&model->seed, share) != 0)
            continue;
        if (random_below(&model->seed, 4) != 0) {
            add_file(model, change.added, file);
        } else {
            vec_push(&change.removed, model->paths[file]);
            model->present[file] = false;
        }
    }
    assert_true(store_commit(model->store, &change, NULL));
    batch_free(change.added);
    vec_free(&change.removed);
}

static bool has_right_file(const Model *model, const Snapshot *snapshot, size_t file)
{
    FileId id = snapshot_find_file(snapshot, model->paths[file]);
    if (id == FILE_NONE || !model->present[file])
        return id == FILE_NONE && !model->present[file];
    Includes includes = {0};
    snapshot_includes(snapshot, id, &includes);
    bool right =
        includes.len == 1 && str_equal(includes.items[0].path, model->paths[(file + 1) % FILES]);
    vec_free(&includes);
    return right;
}

static bool has_right_name(const Model *model, const Snapshot *snapshot, size_t name)
{
    size_t expected = 0;
    for (size_t file = 0; file < FILES; file++)
        expected += model->present[file] && model->defines[file][name];
    StoredTags tags = {0};
    FileIds holders = {0};
    snapshot_tags_named(snapshot, model->names[name], &tags);
    snapshot_files_holding(snapshot, model->names[name], &holders);
    bool right = tags.len == expected && holders.len == expected;
    vec_each (StoredTag, stored, &tags) {
        bool is_held = false;
        vec_each (FileId, holder, &holders)
            is_held = is_held || *holder == stored->file;
        right = right && is_held && stored->tag.line == name + 1 &&
                str_equal(stored->tag.scope, snapshot_file(snapshot, stored->file).path);
    }
    vec_free(&tags);
    vec_free(&holders);
    return right;
}

static bool matches_model(const Model *model)
{
    Snapshot *snapshot = store_snapshot(model->store);
    bool right = true;
    for (size_t file = 0; file < FILES; file++)
        right = right && has_right_file(model, snapshot, file);
    for (size_t name = 0; name < NAMES; name++)
        right = right && has_right_name(model, snapshot, name);
    snapshot_release(snapshot);
    return right;
}

static void commits_and_merges_keep_every_answer(void **state)
{
    Model *model = model_new(*state);
    for (size_t commit = 0; commit < COMMITS; commit++) {
        change_files(model, commit % 30 ? 15 : 1);
        if (commit % 2)
            store_compact(model->store, UINT64_MAX, 2, NULL);
        if (commit % 7 == 0)
            open_store(model);
        assert_true(matches_model(model));
        assert_in_range(store_summary(model->store).segments, 0, 5);
    }
    store_close(model->store);
}

static bool count_name(void *context, Str name, uint32_t kinds, bool only_macros)
{
    assert_true(str_starts_with(name, STR("REGISTER_BLOCK_FIELD_1")));
    assert_int_equal(kinds, 1U << KIND_MACRO);
    *(size_t *)context += !only_macros;
    return true;
}

static void threads_share_the_names_of_a_prefix(void **state)
{
    Model *model = model_new(*state);
    change_files(model, 1);
    size_t expected = 0;
    for (size_t name = 0; name < NAMES; name++) {
        bool defined = false;
        for (size_t file = 0; file < FILES; file++)
            defined = defined || (file % 5 && model->present[file] && model->defines[file][name]);
        expected += defined && str_starts_with(model->names[name], STR("REGISTER_BLOCK_FIELD_1"));
    }
    Snapshot *snapshot = store_snapshot(model->store);
    for (unsigned parts = 1; parts < 9; parts++) {
        size_t visited = 0;
        for (unsigned part = 0; part < parts; part++)
            snapshot_each_name(snapshot, STR("REGISTER_BLOCK_FIELD_1"), part, parts, count_name,
                               &visited);
        assert_int_equal(visited, expected);
    }
    snapshot_release(snapshot);
    store_close(model->store);
}

static Str numbered_name(Arena *arena, uint32_t number)
{
    /* Half differ within the bytes that a signpost holds, and half only after them. */
    return arena_printf(arena, "%s%07u", number / 2 % 2 ? "REGISTER_BLOCK_" : "n", number);
}

static void every_key_of_a_large_table_is_found(void **state)
{
    enum { KEYS = 80000 };
    Model *model = model_new(*state);
    Arena *arena = &model->sandbox->arena;
    Tags tags = {0};
    for (uint32_t number = 0; number < KEYS; number += 2) {
        Kind kind = number % 10 ? KIND_MACRO : KIND_MACRO_PIECE;
        vec_push(&tags, (Tag){.name = numbered_name(arena, number), .line = 1, .kind = kind});
    }
    StoreChange change = {.added = batch_new()};
    batch_add_file(change.added, (FileInfo){.path = STR("a.c")}, STR(""), &(Includes){0}, &tags);
    assert_true(store_commit(model->store, &change, NULL));
    Snapshot *snapshot = store_snapshot(model->store);
    StoredTags found = {0};
    for (uint32_t number = 0; number < KEYS; number++) {
        Str name = numbered_name(arena, number);
        found.len = 0;
        snapshot_tags_named(snapshot, name, &found);
        assert_int_equal(found.len, number % 2 == 0 && number % 10 != 0);
        assert_int_equal(snapshot_has_piece(snapshot, name), number % 10 == 0);
    }
    vec_free(&found);
    vec_free(&tags);
    snapshot_release(snapshot);
    batch_free(change.added);
    store_close(model->store);
}

static void flip_bit(int file, size_t bit)
{
    unsigned char byte = 0;
    assert_int_equal(pread(file, &byte, 1, (off_t)(bit / 8)), 1);
    byte ^= (unsigned char)(1U << bit % 8);
    assert_int_equal(pwrite(file, &byte, 1, (off_t)(bit / 8)), 1);
}

static int open_only_segment(Sandbox *sandbox)
{
    glob_t found;
    assert_int_equal(glob(sandbox_path(sandbox, "index/*.segment").ptr, 0, NULL, &found), 0);
    assert_int_equal(found.gl_pathc, 1);
    int file = open(found.gl_pathv[0], O_RDWR);
    globfree(&found);
    return file;
}

/* The bit flips after the segment is opened, as when a disk rots, so no time stamp betrays it. */
static void a_flipped_bit_is_noticed_or_harmless(void **state)
{
    Model *model = model_new(*state);
    size_t noticed = 0;
    for (size_t flip = 0; flip < FLIPS; flip++) {
        change_files(model, 1);
        open_store(model);
        size_t bytes = (size_t)store_summary(model->store).index_bytes;
        int file = open_only_segment(*state);
        flip_bit(file,
                 (size_t)8 * HEADER_BYTES + random_below(&model->seed, 8 * (bytes - HEADER_BYTES)));
        close(file);
        bool right = matches_model(model);
        bool damaged = store_drop_damage(model->store);
        assert_true(right || damaged);
        assert_int_equal(store_summary(model->store).complete, !damaged);
        noticed += damaged;
    }
    assert_in_range(noticed, FLIPS / 2, FLIPS);
    store_close(model->store);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandbox_test(commits_and_merges_keep_every_answer),
        sandbox_test(threads_share_the_names_of_a_prefix),
        sandbox_test(every_key_of_a_large_table_is_found),
        sandbox_test(a_flipped_bit_is_noticed_or_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
