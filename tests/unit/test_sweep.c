#include "query/core/sweep.h"
#include "store/parts.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { FILES = 600, THREADS = 4 };

typedef struct {
    size_t text_bytes;  /* of each possible row */
    unsigned failing;   /* the file whose visit fails, or 0 */
    size_t rows_wanted; /* before the sink ends the query, or 0 */
    atomic_uint visits;
    VEC(uint32_t) lines; /* of the rows so far */
    Error error;
} Trial;

/* File N gives a possible row on line FILES + N, then a sure one on line N. */
static bool visit(void *context, Worker *worker, Str path)
{
    Trial *trial = context;
    unsigned number = (unsigned)strtoul(path.ptr, NULL, 10);
    atomic_fetch_add(&trial->visits, 1);
    if (number == trial->failing)
        return error_set(&worker->error, "file %u", number);
    char *text = calloc(trial->text_bytes + 1, 1);
    kept_add(&worker->rows,
             &(Row){.path = path, .line = FILES + number, .text = {text, trial->text_bytes}});
    kept_add(&worker->rows, &(Row){.path = path, .line = number, .sure = true});
    free(text);
    return true;
}

static bool note_row(void *context, const Row *row)
{
    Trial *trial = context;
    vec_push(&trial->lines, row->line);
    return trial->lines.len != trial->rows_wanted;
}

/* Checks that the rows count up from line 1, and returns how many there were; -1 on a failure. */
static int run_trial(Trial *trial)
{
    Snapshot *empty = snapshot_new(STR("/tree"), STR("/index"));
    Run run = {.snapshot = empty,
               .settings = &(Settings){.jobs = THREADS},
               .query = &(Query){0},
               .sink = note_row,
               .context = trial,
               .error = &trial->error};
    Strs paths = {0};
    for (unsigned number = 1; number <= FILES; number++)
        vec_push(&paths, arena_printf(&run.arena, "%u", number));
    bool done = sweep_run(&run, &(Sweep){&paths, trial, visit, NULL});
    run_release(&run);
    int count = (int)trial->lines.len;
    for (int i = 0; i < count; i++)
        assert_int_equal(trial->lines.items[i], i + 1);
    vec_free(&trial->lines);
    vec_free(&paths);
    run_free(&run);
    snapshot_release(empty);
    return done ? count : -1;
}

static void rows_come_in_order_and_sure_ones_first(void **state)
{
    (void)state;
    Trial trial = {0};
    assert_int_equal(run_trial(&trial), 2 * FILES);
    assert_int_equal(trial.visits, FILES);
}

static void possible_rows_too_large_to_hold_are_found_again(void **state)
{
    (void)state;
    Trial trial = {.text_bytes = 200000};
    assert_int_equal(run_trial(&trial), 2 * FILES);
    assert_in_range(trial.visits, FILES + 1, 2 * FILES - 1);
}

static void the_sink_ends_the_work(void **state)
{
    (void)state;
    Trial trial = {.rows_wanted = 3};
    assert_int_equal(run_trial(&trial), 3);
    assert_in_range(trial.visits, 3, FILES / 2);
}

static void a_failure_ends_it_with_its_cause(void **state)
{
    (void)state;
    Trial trial = {.failing = 40};
    assert_int_equal(run_trial(&trial), -1);
    assert_string_equal(trial.error.message, "file 40");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_come_in_order_and_sure_ones_first),
        cmocka_unit_test(possible_rows_too_large_to_hold_are_found_again),
        cmocka_unit_test(the_sink_ends_the_work),
        cmocka_unit_test(a_failure_ends_it_with_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
