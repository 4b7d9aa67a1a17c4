#include "query/unused/batch.h"

#include "base/heap.h"
#include "base/path.h"
#include "query/core/row.h"
#include "query/unused/attributes.h"
#include "query/unused/entry_points.h"
#include "query/unused/exports.h"
#include "query/unused/pasting.h"
#include "query/unused/uses.h"
#include "resolve/api/pasted.h"
#include "resolve/state/evidence.h"
#include "store/contents.h"

typedef struct {
    const UnusedSearch *search;
    Map by_path;
} UnusedBatch;

/* A definition whose uses are being sought in its own file. */
typedef struct {
    const Site *site;
    const Entity *entity;
    size_t verdict_number;
} PendingDefinition;

/* Step 1 for one file. */
typedef struct {
    const UnusedSearch *search;
    Worker *worker;
    JudgedFile *file;
    VEC(PendingDefinition) pending;
    UnusedCandidates candidates; /* one for each of those */
    const Row *last_details;
    Buffer scratch;
    Arena arena;
} OwnFileStep;

static void add_details(OwnFileStep *step, UnusedVerdict *verdict, const Site *site,
                        const Entity *entity)
{
    Row row = row_of_site(&step->worker->maker, site);
    row_set_entity(&row, entity);
    verdict->details = step->last_details =
        verdicts_details(&row, step->last_details, &step->file->arena);
}

/* Code can use these only by spelling their names, or by pasting them. */
static bool needs_its_name(const Site *site)
{
    return language_family(site->source->language) != FAMILY_OTHER &&
           str_list_has("macro enumerator member typedef", site->kind);
}

static void add_definition(OwnFileStep *step, const Site *site)
{
    const UnusedSearch *search = step->search;
    UnusedVerdicts *verdicts = &step->file->judged.verdicts;
    NameSpelled spelled = search->counts
                              ? name_counts_judge(search->counts, search->run->snapshot, site)
                              : SPELLED_DECLARED;
    if (spelled == SPELLED_USED)
        return;
    UseReason reason = entry_points_reason(site, &step->scratch);
    vec_push(verdicts,
             (UnusedVerdict){site->offset, (uint16_t)site->length, (uint8_t)reason, NULL});
    if (reason_is_use(reason))
        return;
    if (spelled == SPELLED_ONCE && needs_its_name(site)) {
        add_details(step, &vec_last(verdicts), site, &(Entity){.evidence = BECAUSE(DECLARED_HERE)});
        return;
    }
    Entities entities = resolve_at(step->worker->resolver, site->source, site->offset);
    if (entities.len == 0) {
        vec_last(verdicts).reason = REASON_NOT_SEARCHED;
        return;
    }
    vec_push(&step->pending, (PendingDefinition){site, entities.items, verdicts->len - 1});
    vec_push(&step->candidates,
             candidate_new(step->worker->resolver, site, entities.items, &step->arena));
}

static void keep_candidate(OwnFileStep *step, const PendingDefinition *pending,
                           UnusedCandidate *candidate)
{
    JudgedFile *file = step->file;
    UnusedVerdict *verdict = &file->judged.verdicts.items[pending->verdict_number];
    if (reason_is_use(candidate_reason(candidate))) {
        verdict->reason = (uint8_t)candidate_reason(candidate);
        return;
    }
    candidate_find_reach(candidate, step->worker->resolver, step->search->run->snapshot,
                         pending->site, pending->entity, &step->arena);
    add_details(step, verdict, pending->site, pending->entity);
    vec_push(&file->candidates, candidate_copy(candidate, &file->arena));
    vec_push(&file->verdict_numbers, pending->verdict_number);
}

/* A generated header may hold 200,000 macros and nothing else, and its outline costs ten times the
 * memory of its directives. */
static void add_macros(OwnFileStep *step, Source *source)
{
    const UnusedSearch *search = step->search;
    FileTokens tokens = {.text = source->text};
    file_tokens_code(&tokens);
    vec_each (const Directive, line, &tokens.directives) {
        if (line->type != DIRECTIVE_DEFINE || line->subject.len == 0)
            continue;
        Site site = {source,
                     (uint32_t)(line->subject.ptr - source->text.ptr),
                     (uint32_t)line->subject.len,
                     line->subject,
                     ROLE_DEFINITION,
                     .kind = kind_name(KIND_MACRO)};
        if (!name_counts_has(search->counts, site.name))
            add_definition(step, &site);
    }
    file_tokens_free(&tokens);
    vec_free(&step->scratch);
}

static bool search_own_file(void *context, Worker *worker, Str path)
{
    const UnusedBatch *batch = context;
    const UnusedSearch *search = batch->search;
    OwnFileStep step = {search, worker, .file = map_get(&batch->by_path, str_hash(path, 0))};
    step.file->judged = (FileVerdicts){path, .stamp = contents_stamp(search->run->snapshot, path)};
    Source *source = resolver_open(worker_resolver(worker), path, NULL);
    if (!source)
        return true;
    if (search->counts && source->file != FILE_NONE &&
        (snapshot_file(search->run->snapshot, source->file).flags & FILE_ONLY_MACROS)) {
        add_macros(&step, source);
        return true;
    }
    Sites sites = resolve_outline(worker->resolver, source);
    for (size_t i = 0; i < sites.len && !run_is_over(worker->run); i++) {
        const Site *site = &sites.items[i];
        if (site->role == ROLE_DEFINITION && site->offset >= search->start_offset &&
            site->offset < search->end_offset)
            add_definition(&step, site);
    }
    bool done = uses_find_in_own_file(worker, &step.candidates, source);
    for (size_t i = 0; i < step.pending.len && !run_is_over(worker->run); i++)
        keep_candidate(&step, &step.pending.items[i], step.candidates.items[i]);
    vec_free(&step.pending);
    vec_free(&step.candidates);
    vec_free(&step.scratch);
    arena_free(&step.arena);
    return done;
}

/* A source file often defines a macro for a header to read, which may have a default of its own. */
static bool is_spelled_in_header(const Snapshot *snapshot, Str name)
{
    FileIds files = {0};
    snapshot_files_holding(snapshot, name, &files);
    bool found = false;
    vec_each (FileId, id, &files) {
        FileInfo file = snapshot_file(snapshot, *id);
        found |= language_family(file.language) != FAMILY_OTHER && !language_is_unit(file.path);
    }
    vec_free(&files);
    return found;
}

static UseReason hidden_use(const UnusedSearch *search, const UnusedCandidate *candidate, Str path,
                            const Pasting *pasting)
{
    UseReason reason = REASON_NONE;
    bool is_linked =
        candidate_is_symbol(candidate) && language_family(candidate->language) != FAMILY_OTHER;
    if (is_linked && language_family(candidate->language) != FAMILY_ASSEMBLY)
        reason = attributes_of_declaration(pasting->tokens, pasting->macros, candidate->offset);
    if (candidate->reach)
        return reason == REASON_EXPORTED ? REASON_NONE : reason;
    if (is_linked && language_is_unit(path) && exports_cover(&search->exporting_folders, path))
        reason = reason_stronger(reason, REASON_EXPORTED);
    for (size_t i = 0; i < search->unread_languages.len; i++)
        if (candidate_is_like(candidate, search->unread_languages.items[i]))
            reason = reason_stronger(reason, REASON_UNREAD_FILE);
    return reason;
}

/* The line of the file's last #include of something that the tree lacks, or 0. */
static uint32_t last_outside_include(const Snapshot *snapshot, FileId file)
{
    Includes includes = {0};
    FileIds named = {0};
    uint32_t line = 0;
    if (file != FILE_NONE)
        snapshot_includes(snapshot, file, &includes);
    vec_each (const Include, include, &includes) {
        named.len = 0;
        snapshot_files_named(snapshot, path_base(include->path), &named);
        line = named.len ? line : include->line;
    }
    vec_free(&named);
    vec_free(&includes);
    return line;
}

/* Does some macro really paste the name of what is defined at `offset`? */
static bool is_pasted_use(Source *source, uint32_t offset, Str name)
{
    Entities defined = resolve_at(source->resolver, source, offset);
    PastedUses uses =
        defined.len ? pasted_find(source->resolver, name, defined.items) : (PastedUses){0};
    vec_each (const PastedUse, use, &uses)
        if (use->meanings.len == 1 && use->meanings.items->key == defined.items->key)
            return true;
    return false;
}

/* Each takes a search of its own, so the thousands in a header of registers stay possible. */
static void settle_pasted(const Run *run, Source *source, UnusedVerdicts *verdicts)
{
    enum { MOST_PASTED_NAMES = 32 };
    size_t count = 0;
    vec_each (const UnusedVerdict, verdict, verdicts)
        count += verdict->reason == REASON_PASTED;
    vec_each (UnusedVerdict, verdict, verdicts)
        if (count <= MOST_PASTED_NAMES && verdict->reason == REASON_PASTED && !run_is_over(run) &&
            is_pasted_use(source, verdict->offset, verdicts_name(verdict, source->text)))
            verdict->reason = REASON_REFERENCED;
}

/* Looks for the uses that depend on nothing but a definition's name and place. */
static void check_names(const Run *run, Pasting *pasting, Source *source, UnusedVerdicts *verdicts)
{
    uint32_t include_line = last_outside_include(run->snapshot, source->file);
    size_t include_offset = include_line ? lines_at_number(&source->lines, include_line).start : 0;
    bool is_unit = language_is_unit(source->path);
    vec_each (UnusedVerdict, verdict, verdicts) {
        if (verdict->reason != REASON_NONE || run_is_over(run))
            continue;
        Str name = verdicts_name(verdict, source->text);
        if (str_equal(verdict->details->kind, kind_name(KIND_MACRO)) &&
            (verdict->offset < include_offset ||
             (is_unit && is_spelled_in_header(run->snapshot, name))))
            verdict->reason = REASON_READ_BY_HEADER;
        else if (!pasting->tokens && pasting_may_compute(pasting, source->text, name))
            verdict->reason = REASON_COMPUTED;
        else if (pasting_may_make(pasting, name))
            verdict->reason = REASON_PASTED;
    }
    settle_pasted(run, source, verdicts);
}

/* Takes in what step 2 has found, and says whether any definition is still without a use. */
static bool take_reasons(JudgedFile *file)
{
    UnusedVerdicts *verdicts = &file->judged.verdicts;
    for (size_t i = 0; i < file->candidates.len; i++) {
        UnusedVerdict *verdict = &verdicts->items[file->verdict_numbers.items[i]];
        verdict->reason =
            (uint8_t)reason_stronger(verdict->reason, candidate_reason(file->candidates.items[i]));
    }
    vec_each (const UnusedVerdict, verdict, verdicts)
        if (!reason_is_use(verdict->reason))
            return true;
    return false;
}

static bool check_hidden_uses(void *context, Worker *worker, Str path)
{
    const UnusedBatch *batch = context;
    JudgedFile *file = map_get(&batch->by_path, str_hash(path, 0));
    Source *source = take_reasons(file) ? resolver_open(worker_resolver(worker), path, NULL) : NULL;
    if (!source)
        return true;
    FileTokens tokens = {.text = source->text};
    Pasting pasting = {uses_macro_effects(worker), batch->search->counts,
                       .tokens =
                           language_family(source->language) == FAMILY_OTHER ? NULL : &tokens};
    for (size_t i = 0; i < file->candidates.len && !run_is_over(worker->run); i++) {
        UnusedCandidate *candidate = file->candidates.items[i];
        if (!reason_is_use(candidate_reason(candidate)) && candidate->offset < source->text.len)
            candidate_raise_reason(&candidate->reason,
                                   hidden_use(batch->search, candidate, path, &pasting));
    }
    take_reasons(file);
    check_names(worker->run, &pasting, source, &file->judged.verdicts);
    pasting_free(&pasting);
    file_tokens_free(&tokens);
    return true;
}

static void prepare(UnusedSearch *search)
{
    const Snapshot *snapshot = search->run->snapshot;
    exports_find_folders(snapshot, &search->exporting_folders);
    FileIds skipped = {0};
    Map seen = {0};
    snapshot_files_skipped(snapshot, &skipped);
    vec_each (FileId, id, &skipped) {
        FileInfo file = snapshot_file(snapshot, *id);
        if ((file.flags & FILE_SKIPPED) && file.language &&
            !map_get(&seen, (uintptr_t)file.language)) {
            map_put(&seen, (uintptr_t)file.language, &seen);
            vec_push(&search->unread_languages, file.language);
        }
    }
    map_free(&seen);
    vec_free(&skipped);
    search->is_prepared = true;
}

bool batch_judge(UnusedSearch *search, const Strs *paths, JudgedFile *files)
{
    Run *run = search->run;
    if (!search->is_prepared)
        prepare(search);
    UnusedBatch batch = {.search = search};
    for (size_t i = 0; i < paths->len; i++)
        map_put(&batch.by_path, str_hash(paths->items[i], 0), &files[i]);
    bool done = sweep_run(run, &(Sweep){paths, &batch, search_own_file, uses_free_tools});
    UnusedCandidates candidates = {0};
    for (size_t i = 0; i < paths->len; i++)
        vec_each (UnusedCandidate *, candidate, &files[i].candidates)
            vec_push(&candidates, *candidate);
    done = done && uses_find_elsewhere(run, &candidates, search->most_files) &&
           sweep_run(run, &(Sweep){paths, &batch, check_hidden_uses, uses_free_tools});
    /* The next batch lies elsewhere, and would keep these headers beside its own. */
    if (search->counts) {
        run_drop_resolver(run);
        heap_trim();
    }
    vec_free(&candidates);
    map_free(&batch.by_path);
    return done;
}

void batch_free_file(JudgedFile *file)
{
    vec_free(&file->judged.verdicts);
    vec_free(&file->candidates);
    vec_free(&file->verdict_numbers);
    arena_free(&file->arena);
}

void batch_free_search(UnusedSearch *search)
{
    map_free(&search->exporting_folders);
    vec_free(&search->unread_languages);
}
