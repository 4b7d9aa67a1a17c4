#include "query/finders/ranking.h"

static int compare_ranked(const void *first, const void *second)
{
    const ScoredText *a = first;
    const ScoredText *b = second;
    if (a->score != b->score)
        return a->score > b->score ? -1 : 1;
    return str_compare(a->text, b->text);
}

void ranking_sort(Ranking *ranking)
{
    vec_sort(&ranking->entries, compare_ranked);
    size_t kept = 0;
    vec_each (ScoredText, entry, &ranking->entries)
        if (kept == 0 || !str_equal(entry->text, ranking->entries.items[kept - 1].text))
            ranking->entries.items[kept++] = *entry;
    ranking->entries.len = kept;
    if (ranking->wanted && kept >= ranking->wanted) {
        ranking->entries.len = ranking->wanted;
        ranking->cut_score = vec_last(&ranking->entries).score;
    }
}

void ranking_add(Ranking *ranking, Str text, uint32_t score)
{
    if (score < ranking->cut_score)
        return;
    vec_push(&ranking->entries, (ScoredText){arena_str(&ranking->arena, text), score});
    if (ranking->entries.len == 2 * ranking->wanted)
        ranking_sort(ranking);
}

void ranking_free(Ranking *ranking)
{
    vec_free(&ranking->entries);
    arena_free(&ranking->arena);
}
