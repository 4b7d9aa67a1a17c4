/* What a macro expands to, and which constants have a value. */
#include "match/glob.h"
#include "query/answers/answers.h"
#include "resolve/api/expanded.h"
#include "resolve/state/evidence.h"

#include <inttypes.h>

enum { CODE_COLUMNS = 100 };

bool answer_expansion(Run *run)
{
    const Target *target = &run->query->target;
    Subject subject;
    if (!subject_find(run, &subject))
        return false;
    /* A name stands for the #define of the macro. */
    Site site = subject.site;
    for (size_t i = 0; i < subject.entities.len && !site.source; i++) {
        Sites sites = resolve_sites(run->resolver, &subject.entities.items[i]);
        site = subject.entities.items[i].kind == KIND_MACRO && sites.len ? sites.items[0] : site;
    }
    Expanded expanded = site.source
                            ? expanded_at(site.source, site.offset, run->query->steps, CODE_COLUMNS)
                            : (Expanded){0};
    if (!expanded.use.source)
        return true;
    Row row = row_of_site(&(RowMaker){0}, &expanded.use);
    row.sure = expanded.doubt.len == 0 &&
               (target->kind == TARGET_PLACE ||
                (subject.entities.len == 1 &&
                 resolve_sites(run->resolver, subject.entities.items).len == 1));
    row.evidence = BECAUSE(VISIBLE_MACRO);
    row.expansion = expanded.line;
    row.code = expanded.code;
    if (!row.sure)
        error_set(
            run->query->notice, "this is the likeliest expansion: %.*s",
            STR_ARG(expanded.doubt.len ? expanded.doubt : STR("the name has other definitions")));
    run_deliver(run, &row);
    return true;
}

typedef struct {
    const Snapshot *snapshot;
    const Run *run;
    ValueFilter filter;
    Strs paths;
    _Atomic uint64_t bits_named;
} ValueSearch;

static void add_tagged_paths(ValueSearch *search, Str name)
{
    StoredTags tags = {0};
    snapshot_tags_named(search->snapshot, name, &tags);
    vec_each (StoredTag, stored, &tags) {
        Str path = snapshot_file(search->snapshot, stored->file).path;
        if (run_wants_path(search->run, path) &&
            (search->paths.len == 0 || vec_last(&search->paths).ptr != path.ptr))
            vec_push(&search->paths, path);
    }
    vec_free(&tags);
}

static bool visit_name(void *context, Str name, uint32_t kinds, bool only_macros)
{
    (void)only_macros;
    ValueSearch *search = context;
    uint32_t wanted = 1U << KIND_MACRO | 1U << KIND_ENUMERATOR | 1U << KIND_MACRO_ARGUMENT;
    if ((kinds & wanted) && glob_matches(search->filter.glob, name))
        add_tagged_paths(search, name);
    return !run_is_over(search->run);
}

/* `state_t` is the enum in `typedef enum state state_t;` too. */
static void add_enum(ValueSearch *search, Run *run, Entities entities)
{
    for (size_t i = 0; i < entities.len; i++) {
        const Entity *entity = &entities.items[i];
        Sites sites = resolve_sites(run->resolver, entity);
        for (size_t j = 0; j < sites.len; j++) {
            Str path = {0};
            EnumKey key = values_enum_at(&sites.items[j], &path);
            if (key)
                vec_push(&search->filter.enums, key);
            if (key && run_wants_path(run, path))
                vec_push(&search->paths, arena_str(&run->arena, path));
        }
    }
}

static bool visit_file(void *context, Worker *worker, Str path)
{
    ValueSearch *search = context;
    FileId file = snapshot_find_file(search->snapshot, path);
    Family family = language_family(snapshot_file(search->snapshot, file).language);
    Source *source =
        family == FAMILY_OTHER ? NULL : resolver_open(worker_resolver(worker), path, NULL);
    Sites sites = source ? values_find(source, &search->filter) : (Sites){0};
    for (size_t i = 0; i < sites.len; i++) {
        Row row = row_of_site(&worker->maker, &sites.items[i]);
        row.value = values_of_site(&sites.items[i]);
        row.evidence = BECAUSE(DECLARED_HERE);
        atomic_fetch_or(&search->bits_named, row.value.bits);
        kept_add(&worker->rows, &row);
    }
    return true;
}

static void choose_files(ValueSearch *search, Run *run)
{
    const Target *target = &run->query->target;
    if (target->text.len == 0) {
        run_list_files(run, (Str){0}, FILE_BINARY | FILE_SKIPPED, &search->paths);
        return;
    }
    if (target->kind == TARGET_NAME)
        add_enum(search, run, resolve_name(run_resolver(run), target->scope, target->text));
    if (search->filter.enums.len)
        return;
    search->filter.glob = target->text;
    Str start = str_slice(target->text, 0, str_name_length(target->text));
    snapshot_each_name(run->snapshot, start, 0, 1, visit_name, search);
}

bool answer_value(Run *run)
{
    Value value = run->query->value;
    ValueSearch search = {run->snapshot, run, .filter.value = value};
    choose_files(&search, run);
    run_sort_paths(&search.paths);
    Sweep sweep = {&search.paths, &search, visit_file, NULL};
    bool done = sweep_run(run, &sweep);
    if (done && run->rows_delivered == 0 && !value.is_negative &&
        __builtin_popcountll(value.bits) > 1) {
        search.filter.wants_bits = true;
        done = sweep_run(run, &sweep);
        uint64_t rest = value.bits & ~atomic_load(&search.bits_named);
        if (rest && run->rows_delivered)
            error_set(run->query->notice, "no constant stands for the bits %#" PRIx64, rest);
    }
    vec_free(&search.paths);
    vec_free(&search.filter.enums);
    return done;
}
