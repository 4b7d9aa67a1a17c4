#include "query/answers/answers.h"
#include "query/calls/indirect.h"
#include "resolve/relations/nodes.h"
#include "resolve/state/evidence.h"

typedef Entities Relation(Resolver *resolver, const Entity *entity);

static bool emit_related(Run *run, Relation *related, Subject *subject)
{
    if (!subject_find(run, subject))
        return false;
    run->distinct = true;
    for (size_t i = 0; i < subject->entities.len && !run_is_over(run); i++)
        answer_emit_definitions(run, related(run->resolver, &subject->entities.items[i]),
                                subject_is_sure(subject, i));
    return true;
}

bool answer_bases(Run *run)
{
    return emit_related(run, resolve_bases, &(Subject){0});
}

bool answer_derived(Run *run)
{
    return emit_related(run, resolve_derived, &(Subject){0});
}

bool answer_overrides(Run *run)
{
    Subject subject;
    if (!emit_related(run, resolve_overriders, &subject))
        return false;
    indirect_emit_held(run, &subject);
    return true;
}

bool answer_emit_indirect(Run *run, void (*add)(Run *run, const Subject *subject, KeptRows *rows))
{
    Subject subject;
    if (!run->query->indirect || run_is_over(run))
        return true;
    if (!subject_find(run, &subject))
        return false;
    KeptRows rows = {0};
    add(run, &subject, &rows);
    vec_each (const Row, row, &rows.rows)
        run_emit(run, row);
    kept_free(&rows);
    return true;
}

static void emit_in_order(Run *run, KeptRows *kept)
{
    run->distinct = true;
    vec_sort(&kept->rows, row_compare);
    vec_each (Row, row, &kept->rows)
        run_emit(run, row);
    kept_free(kept);
}

static void add_calls(Run *run, const Site *definition, bool sure, KeptRows *kept)
{
    Sites calls = resolve_calls(run->resolver, definition);
    RowMaker maker = {0};
    for (size_t i = 0; i < calls.len && !run_is_over(run); i++) {
        const Site *call = &calls.items[i];
        Entities called = resolve_at(run->resolver, call->source, call->offset);
        /* What a macro is given is called where the macro is used. */
        if (called.len && called.items[0].kind == KIND_ARGUMENT &&
            str_equal(definition->kind, kind_name(KIND_MACRO)))
            continue;
        Row row = row_of_site(&maker, call);
        row.sure = sure;
        /* At the spelled part of a pasted name stands something else. */
        bool is_pasted =
            call->length < call->name.len && str_name_length(call->name) == call->name.len;
        if (called.len && called.items[0].sure && !is_pasted)
            row_set_entity(&row, &called.items[0]);
        kept_add(kept, &row);
    }
}

static const Source *home_of(Run *run, const Entity *entity)
{
    Sites sites = resolve_sites(run->resolver, entity);
    return sites.len ? sites.items[0].source : NULL;
}

/* Where other files have classes of that name, its own constructor is the one beside it. */
static Entities unnamed_constructor(Run *run, const Entity *type)
{
    Entities all = node_unnamed_constructors(run->resolver, type->name);
    for (size_t i = 0; i < all.len; i++)
        if (all.len == 1 || home_of(run, &all.items[i]) == home_of(run, type))
            return (Entities){.items = &all.items[i], .len = 1};
    return (Entities){0};
}

/* What `Timer t(1)` and `Disk()` call is what their constructors do. */
static void turn_to_constructors(Run *run, Subject *subject)
{
    const Entity *type = subject->entities.items;
    if (!subject->entities.len || !subject->site.source || !kind_is_type(type->kind))
        return;
    Entities constructors = type->tagged ? unnamed_constructor(run, type)
                                         : resolve_beyond(run->resolver, &subject->site, type);
    if (constructors.len)
        subject->entities = constructors;
}

bool answer_callees(Run *run)
{
    Subject subject;
    if (!subject_find(run, &subject))
        return false;
    turn_to_constructors(run, &subject);
    KeptRows kept = {0};
    /* Each program has a `main` of its own, and a place says which is meant. */
    bool wants_all = run->query->target.kind == TARGET_NAME;
    for (size_t i = 0; i < subject.entities.len; i++) {
        Sites sites = resolve_sites(run->resolver, &subject.entities.items[i]);
        for (size_t j = 0; j < sites.len; j++)
            if (sites.items[j].role == ROLE_DEFINITION &&
                (wants_all || !sites.items[j].is_elsewhere))
                add_calls(run, &sites.items[j], subject_is_sure(&subject, i), &kept);
    }
    emit_in_order(run, &kept);
    run_release(run);
    run->distinct = false; /* one call may reach many functions */
    return answer_emit_indirect(run, indirect_add_callees);
}

void answer_emit_includers(Run *run, Str path)
{
    Sites sites = resolve_includers(run_resolver(run), path);
    KeptRows kept = {0};
    for (size_t i = 0; i < sites.len; i++) {
        Row row = row_of_site(&(RowMaker){0}, &sites.items[i]);
        row.kind = kind_name(KIND_FILE);
        row.evidence = BECAUSE(INCLUDE_PATH);
        kept_add(&kept, &row);
    }
    emit_in_order(run, &kept);
}

bool answer_includers(Run *run)
{
    if (run->query->target.kind != TARGET_PLACE)
        return error_set(run->error, "only a file has includers");
    answer_emit_includers(run, run->query->target.path);
    return true;
}
