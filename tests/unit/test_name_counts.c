/* Settling --unused by counting names, against resolving every one of them. */
#include "index/indexer.h"
#include "query/unused/unused.h"
#include "scaffold.h"

enum { FILES = 40, NAMES_PER_FILE = 24, MANY_MACROS = 3000 };

static bool print_row(void *out, const Row *row)
{
    buffer_printf(out, "%.*s:%u:%u %.*s %.*s %.*s %d %llx\n", STR_ARG(row->path), row->line,
                  row->column, STR_ARG(row->name), STR_ARG(row->kind), STR_ARG(row->scope),
                  row->sure, (unsigned long long)row->evidence);
    return true;
}

static Str list_unused(Sandbox *sandbox, size_t most_resolved, Error *notice)
{
    Settings settings = {.jobs = 2};
    IndexerOptions options = {.root = sandbox_path(sandbox, "tree"),
                              .index_dir = sandbox_path(sandbox, "index"),
                              .settings = &settings};
    Indexer *indexer = indexer_open(&options, NULL);
    assert_true(indexer_update(indexer, UPDATE_FOR_QUERY, NULL, NULL));
    Snapshot *snapshot = indexer_snapshot(indexer);
    Buffer out = {0};
    Run run = {.snapshot = snapshot,
               .settings = &settings,
               .query = &(Query){.kind = QUERY_UNUSED, .notice = notice},
               .sink = print_row,
               .context = &out};
    assert_true(unused_emit_within(&run, most_resolved));
    Str rows = arena_str(&sandbox->arena, buffer_str(&out));
    run_free(&run);
    vec_free(&out);
    snapshot_release(snapshot);
    indexer_close(indexer);
    return rows;
}

static void add_filled(Buffer *out, const char *form, size_t number)
{
    for (; *form; form++) {
        if (*form == '@')
            buffer_printf(out, "%zu", number);
        else
            vec_push(out, *form);
    }
}

/* No two of its definitions share a name. */
static void write_tree(Sandbox *sandbox, uint64_t seed)
{
    static const char *const forms[][2] = {
        {"#define SIZE_@ 1\n", "SIZE_@;"},
        {"#define KNOB@_MASK 1\n", "MASK(KNOB@);"},
        {"#define DIAL@_MASK 1\n", "DIAL@;"},
        {"enum { RED_@ };\n", "RED_@;"},
        {"struct s@ { int field@; };\n", "((struct s@ *)0)->field@;"},
        {"typedef struct tag@ { int n@; } Type@;\n", "(Type@ *)0;"},
        {"int call@(void);\nint call@(void) { return 0; }\n", "call@();"},
        {"int named@(void) { return 0; }\n", "asm(\"call named@\");"},
        {"#define NOTED_@ 1\n", "/* NOTED_@ */"},
    };
    for (size_t file = 0; file < FILES; file++) {
        Buffer header = {0};
        Buffer source = {0};
        add_filled(&source, "#include \"f@.h\"\n#include \"mask.h\"\nvoid user@(void) {\n", file);
        for (size_t i = 0; i < NAMES_PER_FILE; i++) {
            const char *const *form = forms[random_below(&seed, COUNT_OF(forms))];
            add_filled(&header, form[0], file * NAMES_PER_FILE + i);
            add_filled(&source, random_below(&seed, 2) ? form[1] : "", file * NAMES_PER_FILE + i);
        }
        buffer_add(&source, STR("\n}\n"));
        sandbox_write(sandbox, arena_printf(&sandbox->arena, "tree/f%zu.h", file).ptr,
                      buffer_str(&header));
        sandbox_write(sandbox, arena_printf(&sandbox->arena, "tree/f%zu.c", file).ptr,
                      buffer_str(&source));
        vec_free(&header);
        vec_free(&source);
    }
    Buffer macros = {0};
    for (size_t i = 0; i < MANY_MACROS; i++)
        add_filled(&macros,
                   random_below(&seed, 2) ? "#define REGISTER_@ 0x@\n"
                                          : "#define BIT_@ 1\n#define BITS_@ (BIT_@)\n",
                   i);
    sandbox_write(sandbox, "tree/registers.h", buffer_str(&macros));
    vec_free(&macros);
    sandbox_write(sandbox, "tree/mask.h", STR("#define MASK(name) name##_MASK\n"));
}

static void without_namesakes_the_rows_are_the_same(void **state)
{
    write_tree(*state, 7);
    Error notice = {0};
    Str resolved = list_unused(*state, SIZE_MAX, &notice);
    assert_string_equal(notice.message, "");
    assert_true(str_contains(resolved, STR(" macro  1 ")) &&
                str_contains(resolved, STR(" macro  0 ")));
    assert_text(list_unused(*state, 0, &notice), resolved.ptr);
}

static void a_used_namesake_hides_a_row_and_a_notice_says_so(void **state)
{
    write_tree(*state, 8);
    sandbox_write(*state, "tree/y.c", STR("static int twice;\nint main(void) { return twice; }\n"));
    sandbox_write(*state, "tree/z.c", STR("static int twice;\n"));
    Error notice = {0};
    assert_true(str_contains(list_unused(*state, SIZE_MAX, &notice), STR("z.c:1:12 twice")));
    assert_false(str_contains(list_unused(*state, 0, &notice), STR("twice")));
    assert_true(str_contains(str_of(notice.message), STR("a used namesake are left out")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandbox_test(without_namesakes_the_rows_are_the_same),
        sandbox_test(a_used_namesake_hides_a_row_and_a_notice_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
