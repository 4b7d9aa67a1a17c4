#include "query/answers/answers.h"
#include "query/core/subject.h"
#include "resolve/state/evidence.h"

static Row row_of_entity(const Site *site, const Entity *entity, bool sure)
{
    Row row = row_of_site(&(RowMaker){0}, site);
    row_set_entity(&row, entity);
    row.sure = sure && entity->sure;
    return row;
}

void answer_add_definitions(KeptRows *rows, Resolver *resolver, const Entity *entity, bool sure)
{
    Sites sites = resolve_sites(resolver, entity);
    for (size_t i = 0; i < sites.len && sites.items[i].role == sites.items[0].role; i++) {
        Row row = row_of_entity(&sites.items[i], entity, sure);
        kept_add(rows, &row);
    }
}

void answer_emit_definitions(Run *run, Entities entities, bool sure)
{
    for (size_t i = 0; i < entities.len && !run_is_over(run); i++) {
        KeptRows kept = {0};
        answer_add_definitions(&kept, run_resolver(run), &entities.items[i], sure);
        vec_each (Row, row, &kept.rows)
            run_emit(run, row);
        kept_free(&kept);
    }
}

/* Emits the entities' sites in order, but puts declarations in `held`, if that is not NULL.
 * Returns whether there was a definition. */
static bool emit_sites(Run *run, Entities entities, KeptRows *held)
{
    bool is_defined = false;
    for (size_t i = 0; i < entities.len && !run_is_over(run); i++) {
        Sites sites = resolve_sites(run_resolver(run), &entities.items[i]);
        resolver_report(run->resolver, sites.limits);
        for (size_t j = 0; j < sites.len; j++) {
            Row row = row_of_entity(&sites.items[j], &entities.items[i],
                                    !sites.contested && !sites.items[j].is_elsewhere);
            row.evidence =
                j == 0 ? row.evidence | sites.evidence : row.evidence & ~BECAUSE_IT_RANKS;
            if (run->query->wants_values)
                row.value = values_of_site(&sites.items[j]);
            is_defined |= row.role != ROLE_DECLARATION;
            /* The likeliest entity leads, even if only a linker script defines it. */
            bool leads = i == 0 && j == 0 && entities.len > 1 && (row.evidence & BECAUSE_IT_RANKS);
            if (held && row.role == ROLE_DECLARATION && !leads)
                kept_add(held, &row);
            else
                run_emit(run, &row);
        }
    }
    return is_defined;
}

static bool add_local(void *context, Worker *worker, const Occurrence *occurrence)
{
    const Str *name = context;
    return !str_equal(occurrence->site.name, *name) ||
           answer_add_occurrence(NULL, worker, occurrence);
}

/* The index holds no locals, so they are found as references are. */
static bool emit_locals(Run *run, Str name)
{
    Search search = {.roles = ROLE_BIT(ROLE_DEFINITION)};
    search_add_name(&search, run->snapshot, name, SEEK_ALL, true);
    bool done = search_run(&search, run, true, add_local, &name);
    search_free(&search);
    return done;
}

static bool emit_from_tags(Run *run, Str name)
{
    Sites sites = resolve_name_from_tags(run_resolver(run), name);
    for (size_t i = 0; i < sites.len; i++) {
        Row row = row_of_site(&(RowMaker){0}, &sites.items[i]);
        run_emit(run, &row);
    }
    return sites.len > 0;
}

bool answer_definitions(Run *run)
{
    const Target *target = &run->query->target;
    bool is_any_symbol = subject_is_bare_name(target) && !target->is_frame;
    if (is_any_symbol && run->query->terse && emit_from_tags(run, target->text))
        return true;
    Subject subject;
    if (!subject_find(run, &subject))
        return false;
    run->distinct = true;
    KeptRows declarations = {0};
    bool is_defined =
        emit_sites(run, subject.entities, target->kind == TARGET_NAME ? &declarations : NULL);
    for (size_t i = 0; subject.site.source && i < subject.entities.len; i++)
        emit_sites(run, resolve_beyond(run->resolver, &subject.site, &subject.entities.items[i]),
                   NULL);
    bool done = is_defined || !is_any_symbol || emit_locals(run, target->text);
    vec_each (Row, row, &declarations.rows)
        run_emit(run, row);
    kept_free(&declarations);
    return done;
}

static void add_outline(const Query *query, Resolver *resolver, Source *source, KeptRows *rows)
{
    Sites sites = query->declarations ? resolve_outline_with_declarations(resolver, source)
                                      : resolve_outline(resolver, source);
    RowMaker maker = {0};
    for (size_t i = 0; i < sites.len; i++) {
        Row row = row_of_site(&maker, &sites.items[i]);
        row.evidence = BECAUSE(DECLARED_HERE);
        if (query->wants_values)
            row.value = values_of_site(&sites.items[i]);
        kept_add(rows, &row);
    }
}

static bool outline_file(void *context, Worker *worker, Str path)
{
    (void)context;
    Source *source = resolver_open(worker_resolver(worker), path, NULL);
    if (source && !language_has(source->language, LANGUAGE_PROSE | LANGUAGE_DATA))
        add_outline(worker->run->query, worker->resolver, source, &worker->rows);
    return true;
}

static bool outline_folder(Run *run, Str folder)
{
    Strs paths = {0};
    run_list_files(run, folder, FILE_BINARY | FILE_SKIPPED, &paths);
    run_sort_paths(&paths);
    bool done = sweep_run(run, &(Sweep){&paths, NULL, outline_file, NULL});
    vec_free(&paths);
    return done;
}

bool answer_outline(Run *run)
{
    const Target *target = &run->query->target;
    if (target->kind == TARGET_DIRECTORY)
        return outline_folder(run, target->path);
    if (target->kind != TARGET_PLACE)
        return error_set(run->error, "an outline needs a file or a folder");
    Source *source = resolver_open(run_resolver(run), target->path, run->error);
    if (!source)
        return false;
    KeptRows kept = {0};
    add_outline(run->query, run->resolver, source, &kept);
    vec_each (const Row, row, &kept.rows)
        run_emit(run, row);
    kept_free(&kept);
    return true;
}

bool answer_inactive(Run *run)
{
    const Target *target = &run->query->target;
    if (target->kind != TARGET_PLACE)
        return error_set(run->error, "--inactive needs a file");
    Source *source = resolver_open(run_resolver(run), target->path, run->error);
    if (!source)
        return false;
    LeftOutArms arms = resolve_left_out(run->resolver, source);
    for (const LeftOutArm *arm = arms.items; arm && arm < arms.items + arms.len; arm++) {
        Row row = row_of_site(&(RowMaker){0}, &(Site){source, .offset = arm->opening});
        row.end_line = lines_number_at(&source->lines, arm->closing);
        row.when = arm->when;
        row.activity = ACTIVITY_LEFT_OUT;
        run_emit(run, &row);
    }
    return true;
}
