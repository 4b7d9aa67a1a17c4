#include "resolve/rank/ties.h"

#include "base/memory.h"
#include "resolve/includes/architectures.h"
#include "resolve/includes/nearness.h"
#include "resolve/includes/visibility.h"
#include "resolve/rank/conditions.h"
#include "resolve/rank/signals.h"
#include "resolve/rank/stubs.h"

static uint32_t uses_of(const NameUsage *usage, const Candidate *it)
{
    vec_each (const PlaceUses, place, &usage->places)
        if (place->source == &file_of(it->decl)->source && place->offset == it->position)
            return place->uses;
    return 0;
}

/* The caller frees them. */
static Candidate *candidates_of(const Matches *matches)
{
    Candidate *candidates = memory_new(matches->len, sizeof *candidates);
    for (size_t i = 0; i < matches->len; i++) {
        candidates[i] = signals_candidate_of(matches->items[i].decl);
        candidates[i].number = i;
    }
    return candidates;
}

static void sort(Ranker ranker, Matches *matches, const NameUsage *usage)
{
    if (matches->len < 2)
        return;
    Candidate *candidates = candidates_of(matches);
    for (size_t i = 0; usage && i < matches->len; i++)
        candidates[i].uses = uses_of(usage, &candidates[i]);
    signals_sort(&ranker, candidates, matches->len);
    const Match *unsorted =
        arena_copy(ranker.view->scratch, matches->items, matches->len * sizeof(Match));
    for (size_t i = 0; i < matches->len; i++) {
        Match *match = &matches->items[i];
        *match = unsorted[candidates[i].number];
        match->evidence = (match->evidence & ~BECAUSE_IT_RANKS) | candidates[i].evidence;
    }
    free(candidates);
}

static Ranker ranker_at(Viewpoint *view, const File *from, RankMode mode)
{
    return (Ranker){view, from, from ? from->source.path : (Str){0}, .mode = mode};
}

void ties_sort(Viewpoint *view, Matches *matches, const File *from)
{
    sort(ranker_at(view, from, RANK_DEFINITIONS), matches, NULL);
}

void ties_sort_visible(Viewpoint *view, Matches *matches, const File *from)
{
    sort(ranker_at(view, from, RANK_LOOKUP), matches, NULL);
}

void ties_sort_by_use(Viewpoint *view, Matches *matches, const NameUsage *usage)
{
    sort((Ranker){.view = view, .origin = usage->origin}, matches, usage);
}

static bool is_in_every_build(Viewpoint *view, const Candidate *it)
{
    if (conditions_yields(it->decl))
        return false;
    return (signals_is_external(it) && !it->is_declaration) ||
           (visibility_is_certain(view, file_of(it->decl)->source.file) &&
            conditions_is_unconditional(it->decl));
}

/* `#ifndef SIZE` / `#define SIZE 16` gives way to a SIZE that every build has, and to no other. */
static bool gives_way(const Ranker *ranker, const Candidate *it, const Candidate *first)
{
    return (conditions_yields(it->decl) || conditions_is_switched_off(ranker->view, it->decl)) &&
           is_in_every_build(ranker->view, first) &&
           signals_compare(ranker, SIGNAL_LIKELY, it, first) < 0;
}

void ties_drop_yielding(Viewpoint *view, Matches *matches)
{
    if (matches->len < 2)
        return;
    const Ranker ranker = {.view = view, .mode = RANK_LOOKUP};
    Candidate first = signals_candidate_of(matches->items[0].decl);
    Matches kept = {.doubtful = matches->doubtful};
    vec_each (Match, match, matches) {
        Candidate it = signals_candidate_of(match->decl);
        if (file_of(it.decl) != file_of(first.decl) && !it.is_declaration) {
            int order = signals_compare(&ranker, SIGNAL_FIRM, &it, &first);
            if (order < 0 || (order == 0 && gives_way(&ranker, &it, &first)))
                continue;
        }
        scratch_push(view, &kept, *match);
    }
    *matches = kept;
}

/* Might a build as well link `rival` as `first`? */
static bool has_equal_right(const Ranker *ranker, const Candidate *rival, const Candidate *first)
{
    Viewpoint *view = ranker->view;
    if (file_of(rival->decl) == file_of(first->decl) || !signals_is_external(rival) ||
        stubs_is_stub(rival->decl) || conditions_yields(rival->decl) ||
        signals_compare(ranker, SIGNAL_BUILD, rival, first) < 0 ||
        signals_compare(ranker, SIGNAL_FIRM, rival, first) < 0)
        return false;
    if (conditions_is_for_other_machine(view, rival->decl) &&
        !conditions_is_for_other_machine(view, first->decl))
        return false;
    return nearness_shared(ranker->origin, rival->path) >=
               nearness_shared(ranker->origin, first->path) &&
           (signals_kinship(ranker, rival) || !signals_kinship(ranker, first));
}

bool ties_is_contested(Viewpoint *view, const Matches *sorted, const File *from)
{
    Candidate *all = candidates_of(sorted);
    Ranker ranker = ranker_at(view, from, RANK_DEFINITIONS);
    bool is_open = signals_is_external(all) && !all->is_declaration && file_of(all->decl) != from;
    if (is_open)
        signals_prepare(&ranker, all, sorted->len);
    bool is_contested = false;
    for (size_t i = 1; is_open && i < sorted->len && !is_contested; i++)
        is_contested = has_equal_right(&ranker, &all[i], all);
    free(all);
    return is_contested;
}

void ties_keep_nearest(Viewpoint *view, FileIds *files)
{
    if (limits_allow(view->resolver, LIMIT_NEAREST_FILES, files->len))
        return;
    Candidate *all = memory_new(files->len, sizeof *all);
    for (size_t i = 0; i < files->len; i++)
        all[i] = (Candidate){snapshot_file(view->snapshot, files->items[i]).path,
                             .number = files->items[i]};
    Ranker ranker = ranker_at(view, view->file, RANK_DEFINITIONS);
    signals_sort(&ranker, all, files->len);
    files->len = limits_most(LIMIT_NEAREST_FILES);
    for (size_t i = 0; i < files->len; i++)
        files->items[i] = (FileId)all[i].number;
    free(all);
}

bool ties_is_final(Viewpoint *view, const Decl *decl)
{
    return !conditions_yields(decl) && conditions_build(view, decl) != TRUTH_FALSE &&
           architectures_fit(view, file_of(decl)->source.path) >= 0;
}
