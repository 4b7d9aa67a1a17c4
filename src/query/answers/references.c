#include "query/answers/answers.h"
#include "query/calls/indirect.h"
#include "resolve/state/evidence.h"

enum { PASTED_NAMESAKES_MAX = 8 };

bool answer_add_occurrence(void *context, Worker *worker, const Occurrence *occurrence)
{
    (void)context;
    Row row = row_of_site(&worker->maker, &occurrence->site);
    if (worker->run->query->wants_values)
        row.value = values_of_site(&occurrence->site);
    row.sure = occurrence->sure;
    row.evidence = BECAUSE(BY_NAME);
    if (occurrence->entity)
        row_set_entity(&row, occurrence->entity);
    kept_add(&worker->rows, &row);
    return true;
}

/* Every occurrence counts, so the entities are needed only where a row may not spell the name. */
static void seek_bare_name(Run *run, Search *search, Str name)
{
    search_add_name(search, run->snapshot, name, SEEK_ALL, true);
    bool is_made = (search->roles & ROLE_BIT(ROLE_DEFINITION)) &&
                   !search_has_spelled_definition(run->snapshot, name);
    if (!is_made && !search_may_have_other_names(run->snapshot, name))
        return;
    Entities entities = resolve_name(run_resolver(run), (Str){0}, name);
    for (size_t i = 0; i < entities.len; i++) {
        search_add_other_names(search, run->snapshot, run->resolver, &entities.items[i], true);
        if (is_made)
            search_add_own_sites(search, run->resolver, &entities.items[i], true);
    }
}

static void seek_subject(Run *run, Search *search, const Subject *subject)
{
    Entities entities = subject->entities;
    for (size_t i = 0; i < entities.len; i++) {
        const Entity *entity = &entities.items[i];
        bool sure = subject_is_sure(subject, i);
        search_add_entity(search, run->snapshot, run->resolver, entity, sure);
        if (search->roles & ROLE_BIT(ROLE_DEFINITION))
            search_add_own_sites(search, run->resolver, entity, sure);
        if (entity->c && entity->kind != KIND_ARGUMENT && i < PASTED_NAMESAKES_MAX)
            search_add_pasted_uses(search, run->resolver, entity->name, entity, sure);
    }
    /* Such as `printf`: the tree defines no such thing, but its uses are wanted all the same. */
    if (entities.len == 0 && subject->name.len && run->query->target.kind == TARGET_PLACE)
        search_add_name(search, run->snapshot, subject->name, SEEK_UNDEFINED,
                        !search_has_spelled_definition(run->snapshot, subject->name));
}

static bool is_file(const Subject *subject)
{
    return subject->entities.len && subject->entities.items[0].kind == KIND_FILE;
}

static void emit_includers_of(Run *run, const Entity *file)
{
    Sites sites = resolve_sites(run->resolver, file);
    if (sites.len)
        answer_emit_includers(run, sites.items[0].source->path);
}

static bool plan(Run *run, Search *search)
{
    const Query *query = run->query;
    bool is_bare = subject_is_bare_name(&query->target) && !subject_is_operator(query->target.text);
    Subject subject = {0};
    if (!is_bare && !subject_find(run, &subject))
        return false;
    if (is_bare) {
        seek_bare_name(run, search, query->target.text);
        search_add_pasted_uses(search, run_resolver(run), query->target.text, NULL, true);
    } else if (!is_file(&subject)) {
        seek_subject(run, search, &subject);
    } else if (query->kind == QUERY_REFERENCES) {
        emit_includers_of(run, &subject.entities.items[0]);
    }
    return true;
}

/* A destructor runs at the end of a scope, and `operator bool` where a value is converted. */
static void note_unspelled_calls(const Run *run, const Search *search)
{
    Error *notice = run->query->notice;
    vec_each (const SoughtName, name, &search->names) {
        bool is_unspelled = str_starts_with(name->text, STR("operator ")) ||
                            (name->text.len > 1 && name->text.ptr[0] == '~');
        if (is_unspelled && notice && !notice->message[0] && (search->roles & ROLE_BIT(ROLE_CALL)))
            error_set(notice, "the calls of %.*s that the compiler makes unasked are not tracked",
                      STR_ARG(name->text));
    }
}

static bool emit_occurrences(Run *run, unsigned roles)
{
    Carriers carriers = {.lock = PTHREAD_MUTEX_INITIALIZER};
    Search search = {.roles = roles, .carriers = roles & ROLE_BIT(ROLE_CALL) ? &carriers : NULL};
    bool done = plan(run, &search) && search_run(&search, run, true, answer_add_occurrence, NULL);
    search.carriers = NULL;
    note_unspelled_calls(run, &search);
    if (done && search_turn_to_carriers(&search, run->snapshot, &carriers))
        done = search_run(&search, run, true, answer_add_occurrence, NULL);
    search_free(&search);
    vec_free(&carriers.list);
    arena_free(&carriers.arena);
    return done;
}

bool answer_references(Run *run)
{
    const Query *query = run->query;
    if (query->target.kind == TARGET_PLACE && query->target.line == 0)
        return answer_includers(run);
    return emit_occurrences(run, ROLES_IN_CODE | (query->mentions ? ROLE_BIT(ROLE_MENTION) : 0));
}

bool answer_writes(Run *run)
{
    return emit_occurrences(run, ROLE_BIT(ROLE_WRITE));
}

bool answer_callers(Run *run)
{
    run->distinct = run->query->indirect;
    if (!emit_occurrences(run, ROLE_BIT(ROLE_CALL)))
        return false;
    return answer_emit_indirect(run, indirect_add_callers);
}
