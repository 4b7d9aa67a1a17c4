#include "base/path.h"
#include "match/fuzzy.h"
#include "query/core/sweep.h"
#include "query/finders/finders.h"
#include "query/finders/ranking.h"
#include "store/contents.h"
#include "tree/file.h"

static Row row_of_file(Str path)
{
    return (Row){.path = path,
                 .line = 1,
                 .column = 1,
                 .name = path_base(path),
                 .role = ROLE_DEFINITION,
                 .kind = kind_name(KIND_FILE),
                 .sure = true};
}

static bool add_with_first_line(void *context, Worker *worker, Str path)
{
    (void)context;
    Row row = row_of_file(path);
    Buffer text = {0};
    if (contents_read(worker->run->snapshot, path, &text, NULL) &&
        !file_is_binary(buffer_str(&text)))
        row.text = lines_at_offset(&(LineCursor){.text = buffer_str(&text)}, 0).text;
    kept_add(&worker->rows, &row);
    vec_free(&text);
    return true;
}

/* Leaves the matching paths, best first, with their text in `ranking`. */
static void rank_paths(Str letters, Strs *paths, Ranking *ranking)
{
    Fuzzy fuzzy;
    fuzzy_init(&fuzzy, letters);
    vec_each (Str, path, paths) {
        uint32_t score = fuzzy_score(&fuzzy, *path);
        if (score != FUZZY_NO_MATCH)
            ranking_add(ranking, *path, score);
    }
    ranking_sort(ranking);
    paths->len = 0;
    vec_each (ScoredText, entry, &ranking->entries)
        vec_push(paths, entry->text);
}

bool find_files(Run *run)
{
    const Query *query = run->query;
    Strs paths = {0};
    Ranking ranking = {.wanted = query->best};
    run_list_files(run, query->target.path, 0, &paths);
    if (str_trim(query->target.text).len)
        rank_paths(query->target.text, &paths, &ranking);
    else
        run_sort_paths(&paths);
    bool done = query->best || sweep_run(run, &(Sweep){&paths, NULL, add_with_first_line, NULL});
    for (size_t i = 0; i < query->best && i < paths.len; i++) {
        Row row = row_of_file(paths.items[i]);
        run_deliver(run, &row);
    }
    ranking_free(&ranking);
    vec_free(&paths);
    return done;
}
