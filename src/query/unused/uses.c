#include "query/unused/uses.h"

#include "base/memory.h"
#include "query/search/hits.h"
#include "query/unused/occurrence.h"

typedef VEC(NamesakeGroup *) NamesakeGroups;

typedef struct {
    HitFinder finder;
    MacroEffects macros;
} UsesTools;

/* A file to search, and the groups that it may refer to. Those of one name are neighbours. */
typedef struct {
    Str path;
    size_t nearness;
    NamesakeGroups groups;
} FileToSearch;

typedef struct {
    const Snapshot *snapshot;
    NamesakeTable table;
    VEC(FileToSearch *) files;
    FileToSearch **by_id;
    size_t
        *held_name; /* by FileId: the number, from 1, of the last name that it was seen to hold */
    Arena arena;
} UsesPlan;

/* The groups of one name, as a range of indexes. */
typedef struct {
    size_t first;
    size_t end;
} GroupRange;

static UsesTools *tools_of(Worker *worker)
{
    if (!worker->tools) {
        UsesTools *tools = memory_new(1, sizeof *tools);
        tools->macros.snapshot = worker->run->snapshot;
        worker->tools = tools;
    }
    return worker->tools;
}

MacroEffects *uses_macro_effects(Worker *worker)
{
    return &tools_of(worker)->macros;
}

void uses_free_tools(void *tools)
{
    UsesTools *own = tools;
    hit_finder_free(&own->finder);
    macro_effects_free(&own->macros);
    free(own);
}

/* Most candidates have a use, and then the other occurrences of their names need no look. */
typedef enum { ROUND_USES, ROUND_OTHERS } HitRound;

static void weigh_hit(SearchedFile *file, NamesakeGroup **groups, GroupRange range, uint32_t offset,
                      HitRound round)
{
    Site site = {0};
    for (size_t i = range.first; i < range.end; i++) {
        if (!namesakes_are_open(groups[i]))
            continue;
        if (!site.source)
            site = resolve_site(file->resolver, file->source, offset);
        bool is_use = site.role != ROLE_MENTION && !role_declares(site.role);
        /* The scan takes `$` for an edge, which in most languages it is not. */
        if (is_use != (round == ROUND_USES) ||
            (site.length > groups[i]->name.len && site.role != ROLE_MENTION))
            return;
        site.offset = offset;
        occurrence_weigh(file, groups[i], &site);
    }
}

static bool search_groups(Worker *worker, const NamesakeTable *table, const NamesakeGroups *groups,
                          Str path)
{
    Search search = {0};
    VEC(GroupRange) ranges = {0}; /* by the number of the name */
    for (size_t i = 0; i < groups->len; i++) {
        if (!namesakes_are_open(groups->items[i]))
            continue;
        if (search_name_number(&search, groups->items[i]->name) >= ranges.len)
            vec_push(&ranges, (GroupRange){i, i});
        vec_last(&ranges).end = i + 1;
    }
    Source *source = ranges.len ? resolver_open(worker_resolver(worker), path, NULL) : NULL;
    UsesTools *tools = tools_of(worker);
    bool done = !source || hit_finder_run(&tools->finder, &search, source, &worker->error);
    if (source && done) {
        SearchedFile file = {table, worker->resolver, &tools->macros, source,
                             .tokens.text = source->text};
        for (HitRound round = ROUND_USES; round <= ROUND_OTHERS; round++)
            vec_each (const Hit, hit, &tools->finder.hits)
                if (!run_is_over(worker->run))
                    weigh_hit(&file, groups->items, ranges.items[hit->name], hit->offset, round);
        occurrence_free_file(&file);
    }
    vec_free(&ranges);
    search_free(&search);
    return done;
}

bool uses_find_in_own_file(Worker *worker, const UnusedCandidates *candidates, Source *source)
{
    NamesakeTable table = namesakes_group(candidates);
    NamesakeGroups groups = {0};
    for (size_t i = 0; i < table.names.len; i++)
        for (NamesakeGroup *group = table.names.items[i]; group; group = group->next)
            if (candidate_is_seen_in(group->sample, source->language))
                vec_push(&groups, group);
    bool done = search_groups(worker, &table, &groups, source->path);
    vec_free(&groups);
    namesakes_free(&table);
    return done;
}

static size_t shared_bytes(Str a, Str b)
{
    size_t shared = 0;
    while (shared < a.len && shared < b.len && a.ptr[shared] == b.ptr[shared])
        shared++;
    return shared;
}

static void plan_file(UsesPlan *plan, FileId id, NamesakeGroup *group, Str defining_path)
{
    FileInfo info = snapshot_file(plan->snapshot, id);
    if ((group->is_of_one_file && id == group->sample->file) ||
        !candidate_is_seen_in(group->sample, info.language))
        return;
    FileToSearch *file = plan->by_id[id];
    if (!file) {
        file = plan->by_id[id] = arena_new(&plan->arena, FileToSearch, 1);
        file->path = info.path;
        vec_push(&plan->files, file);
    }
    size_t nearness = shared_bytes(info.path, defining_path);
    if (nearness > file->nearness)
        file->nearness = nearness;
    if (file->groups.len == 0 || vec_last(&file->groups) != group)
        vec_push(&file->groups, group);
}

static void plan_name(UsesPlan *plan, size_t number, size_t most_files)
{
    NamesakeGroup *group = plan->table.names.items[number];
    FileIds holders = {0};
    snapshot_files_holding(plan->snapshot, group->name, &holders);
    vec_each (FileId, id, &holders)
        plan->held_name[*id] = number + 1;
    for (; group; group = group->next) {
        const UnusedCandidate *sample = group->sample;
        Str path =
            sample->file == FILE_NONE ? STR("") : snapshot_file(plan->snapshot, sample->file).path;
        if (sample->reach) {
            for (const FileId *id = sample->reach; id < sample->reach + sample->reach_count; id++)
                if (*id != FILE_NONE && plan->held_name[*id] == number + 1)
                    plan_file(plan, *id, group, path);
        } else if (holders.len > most_files) {
            namesakes_mark_all(group, REASON_NOT_SEARCHED);
        } else {
            vec_each (FileId, id, &holders)
                plan_file(plan, *id, group, path);
        }
    }
    vec_free(&holders);
}

static int nearest_first(const void *first, const void *second)
{
    const FileToSearch *a = *(FileToSearch *const *)first;
    const FileToSearch *b = *(FileToSearch *const *)second;
    if (a->nearness != b->nearness)
        return a->nearness > b->nearness ? -1 : 1;
    return str_compare(a->path, b->path);
}

static bool search_planned_file(void *context, Worker *worker, Str path)
{
    const UsesPlan *plan = context;
    const FileToSearch *file = plan->by_id[snapshot_find_file(plan->snapshot, path)];
    return search_groups(worker, &plan->table, &file->groups, path);
}

bool uses_find_elsewhere(Run *run, const UnusedCandidates *candidates, size_t most_files)
{
    size_t file_limit = snapshot_file_limit(run->snapshot) + (size_t)1;
    UsesPlan plan = {run->snapshot, namesakes_group(candidates),
                     .by_id = memory_new(file_limit, sizeof(FileToSearch *)),
                     .held_name = memory_new(file_limit, sizeof(size_t))};
    for (size_t i = 0; i < plan.table.names.len && !run_is_over(run); i++)
        plan_name(&plan, i, most_files);
    vec_sort(&plan.files, nearest_first);
    Strs paths = {0};
    for (size_t i = 0; i < plan.files.len; i++)
        vec_push(&paths, plan.files.items[i]->path);
    bool done = sweep_run(run, &(Sweep){&paths, &plan, search_planned_file, uses_free_tools});
    for (size_t i = 0; i < plan.files.len; i++)
        vec_free(&plan.files.items[i]->groups);
    vec_free(&paths);
    vec_free(&plan.files);
    free(plan.by_id);
    free(plan.held_name);
    namesakes_free(&plan.table);
    arena_free(&plan.arena);
    return done;
}
