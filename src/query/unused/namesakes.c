#include "query/unused/namesakes.h"

static uint64_t key_of_group(const UnusedCandidate *candidate, Str name)
{
    bool is_c = language_family(candidate->language) != FAMILY_OTHER;
    uint64_t key = map_key(is_c ? 0 : (uintptr_t)candidate->language,
                           map_key(candidate->kind, candidate->member_sort));
    if (candidate->reach)
        key =
            str_hash((Str){(const char *)candidate->reach, candidate->reach_count * sizeof(FileId)},
                     map_key(key, candidate->file));
    return str_hash(name, key);
}

static uint64_t key_of_entity(const NamesakeGroup *group, EntityKey key)
{
    return map_key((uintptr_t)group, key);
}

static uint64_t key_of_twins(const NamesakeGroup *group, Str scope)
{
    return str_hash(scope, (uintptr_t)group);
}

static CandidateLink *prepend(NamesakeTable *table, UnusedCandidate *candidate, CandidateLink *next)
{
    CandidateLink *link = arena_new(&table->arena, CandidateLink, 1);
    link->candidate = candidate;
    link->next = next;
    return link;
}

static void add_to_list(NamesakeTable *table, uint64_t key, UnusedCandidate *candidate)
{
    map_put(&table->lists, key, prepend(table, candidate, map_get(&table->lists, key)));
}

static NamesakeGroup *group_for(NamesakeTable *table, const UnusedCandidate *candidate, Str name)
{
    uint64_t key = key_of_group(candidate, name);
    NamesakeGroup *group = map_get(&table->groups, key);
    if (group)
        return group;
    group = arena_new(&table->arena, NamesakeGroup, 1);
    *group = (NamesakeGroup){.name = name, .sample = candidate, .is_of_one_file = true};
    map_put(&table->groups, key, group);
    NamesakeGroup *first = map_get(&table->by_name, str_hash(name, 0));
    if (first) {
        group->next = first->next;
        first->next = group;
    } else {
        map_put(&table->by_name, str_hash(name, 0), group);
        vec_push(&table->names, group);
    }
    return group;
}

static void add(NamesakeTable *table, UnusedCandidate *candidate, Str name)
{
    NamesakeGroup *group = group_for(table, candidate, name);
    group->is_of_one_file &= candidate->file == group->sample->file;
    group->all = prepend(table, candidate, group->all);
    atomic_store(&group->first_open, group->all);
    if (candidate->alternative.len)
        group->alternatives = prepend(table, candidate, group->alternatives);
    for (size_t i = 0; i < candidate->key_count; i++)
        add_to_list(table, key_of_entity(group, candidate->keys[i]), candidate);
    if (candidate->is_conditional)
        add_to_list(table, key_of_twins(group, candidate->scope), candidate);
}

NamesakeTable namesakes_group(const UnusedCandidates *candidates)
{
    NamesakeTable table = {0};
    for (size_t i = 0; i < candidates->len; i++) {
        UnusedCandidate *candidate = candidates->items[i];
        for (size_t j = 0; j < candidate->name_count && !reason_is_use(candidate_reason(candidate));
             j++)
            add(&table, candidate, candidate->names[j]);
    }
    return table;
}

void namesakes_free(NamesakeTable *table)
{
    vec_free(&table->names);
    map_free(&table->by_name);
    map_free(&table->groups);
    map_free(&table->lists);
    arena_free(&table->arena);
}

bool namesakes_are_open(NamesakeGroup *group)
{
    CandidateLink *link = atomic_load(&group->first_open);
    while (link && reason_is_use(candidate_reason(link->candidate))) {
        link = link->next;
        atomic_store(&group->first_open, link);
    }
    return link != NULL;
}

static void mark(CandidateLink *list, UseReason reason)
{
    if (!list || atomic_load(&list->reason) >= reason)
        return;
    for (const CandidateLink *link = list; link; link = link->next)
        candidate_raise_reason(&link->candidate->reason, reason);
    candidate_raise_reason(&list->reason, reason);
}

void namesakes_mark_all(NamesakeGroup *group, UseReason reason)
{
    mark(group->all, reason);
}

void namesakes_mark_entity(const NamesakeTable *table, const NamesakeGroup *group, EntityKey key,
                           UseReason reason)
{
    mark(map_get(&table->lists, key_of_entity(group, key)), reason);
}

void namesakes_mark_twins(const NamesakeTable *table, const NamesakeGroup *group,
                          const Entity *meant, UseReason reason)
{
    if (meant->kind == group->sample->kind)
        mark(map_get(&table->lists, key_of_twins(group, meant->scope)), reason);
}
