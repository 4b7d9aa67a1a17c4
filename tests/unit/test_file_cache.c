#include "index/indexer.h"
#include "resolve/api/resolve.h"
#include "scaffold.h"

/* With this many jobs a resolver keeps the least that it may, and the header is larger. */
enum { JOBS = 64, HEADER_BYTES = 33 * MEGABYTE };

static void the_viewed_file_outlasts_an_overflow(void **state)
{
    Sandbox *sandbox = *state;
    char *text = memset(arena_alloc(&sandbox->arena, HEADER_BYTES), '\n', HEADER_BYTES);
    Str declaration = STR("int total;");
    memcpy(text, declaration.ptr, declaration.len);
    sandbox_write(sandbox, "tree/large.h", (Str){text, HEADER_BYTES});
    Str use = STR("#include \"large.h\"\nint copy = total");
    sandbox_write(sandbox, "tree/main.c", use);
    Indexer *indexer = indexer_open(&(IndexerOptions){.root = sandbox_path(sandbox, "tree"),
                                                      .index_dir = sandbox_path(sandbox, "index"),
                                                      .settings = &(Settings){.jobs = 1}},
                                    NULL);
    assert_true(indexer_update(indexer, false, NULL, NULL));
    Snapshot *snapshot = indexer_snapshot(indexer);
    Settings settings = {.jobs = JOBS};
    Resolver *resolver = resolver_new(snapshot, &settings);
    Source *source = resolver_open(resolver, STR("main.c"), NULL);
    assert_int_equal(resolve_at(resolver, source, (uint32_t)use.len - 1).len, 1);
    resolver_trim(resolver);
    /* Were it read again, it would have the new text. */
    sandbox_write(sandbox, "tree/main.c", STR("changed"));
    assert_true(str_equal(resolver_open(resolver, STR("main.c"), NULL)->text, use));
    resolver_free(resolver);
    snapshot_release(snapshot);
    indexer_close(indexer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {sandbox_test(the_viewed_file_outlasts_an_overflow)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
