#include "query/changes/changed.h"

#include "query/changes/file_change.h"
#include "query/changes/patched.h"
#include "query/core/sweep.h"
#include "store/contents.h"
#include "tree/comparison.h"

/* What the threads of a sweep share. */
typedef struct {
    Run *run;
    Strs paths;
    Map by_path; /* to a FilePair, or to a PatchedFile */
    Comparison comparison;
    TextTags *tags;
    atomic_flag has_notice;
    Error notice;
} ChangeSweep;

static void add_path(ChangeSweep *sweep, Str path, void *file)
{
    if (!run_wants_path(sweep->run, path) || contents_is_excluded(sweep->run->settings, path))
        return;
    vec_push(&sweep->paths, path);
    map_put(&sweep->by_path, str_hash(path, 0), file);
}

static void note(ChangeSweep *sweep, const char *lead, Str path, const char *cause)
{
    if (!atomic_flag_test_and_set(&sweep->has_notice))
        error_set(&sweep->notice, "%s %.*s: %s", lead, STR_ARG(path), cause);
}

static void add_rows(const ChangeSweep *sweep, Worker *worker, const FileChange *change)
{
    const Run *run = sweep->run;
    DefinedReader reader = {worker_resolver(worker), sweep->tags, run->settings, run->cancel};
    file_change_add_rows(change, &reader, &worker->rows);
}

static bool sweep_changes(ChangeSweep *sweep, bool (*visit)(void *, Worker *, Str))
{
    Run *run = sweep->run;
    run_sort_paths(&sweep->paths);
    sweep->tags = text_tags_new(run->settings);
    bool done = sweep_run(run, &(Sweep){&sweep->paths, sweep, visit, NULL});
    if (!sweep->notice.message[0])
        text_tags_failure(sweep->tags, &sweep->notice);
    if (sweep->notice.message[0])
        error_set(run->query->notice, "%s", sweep->notice.message);
    text_tags_free(sweep->tags);
    vec_free(&sweep->paths);
    map_free(&sweep->by_path);
    return done;
}

/* A file that cannot be read has a row for itself. */
static bool visit_pair(void *context, Worker *worker, Str path)
{
    ChangeSweep *sweep = context;
    const FilePair *pair = map_get(&sweep->by_path, str_hash(path, 0));
    Repository *repository = snapshot_repository(sweep->run->snapshot);
    FileChange change = {.is_certain = pair->is_certain};
    Buffer texts[SIDE_COUNT] = {0};
    Error cause;
    bool is_read = true;
    for (DiffSide side = 0; side < SIDE_COUNT; side++) {
        is_read = is_read && comparison_read(repository, &pair->sides[side], &texts[side],
                                             sweep->run->cancel, &cause);
        change.sides[side] = (FileState){pair->sides[side].path, buffer_str(&texts[side]),
                                         object_id_str(&sweep->comparison.commits[side])};
    }
    if (!is_read) {
        note(sweep, "cannot compare the definitions in", path, cause.message);
        change.sides[SIDE_BEFORE].text = change.sides[SIDE_AFTER].text = STR("");
        change.is_doubtful = !change.is_certain;
        change.is_certain = true;
    }
    if (sweep->run->query->in_later_side && change.sides[SIDE_AFTER].text.len)
        change.present = &change.sides[SIDE_AFTER];
    add_rows(sweep, worker, &change);
    vec_free(&texts[SIDE_BEFORE]);
    vec_free(&texts[SIDE_AFTER]);
    return true;
}

bool changed_emit(Run *run)
{
    Repository *repository = snapshot_repository(run->snapshot);
    ChangeSweep sweep = {.run = run, .has_notice = ATOMIC_FLAG_INIT};
    FilePairs pairs = {0};
    bool done = comparison_parse(repository, run->query->target.text, &sweep.comparison,
                                 run->cancel, run->error);
    ObjectId *after = &sweep.comparison.commits[SIDE_AFTER];
    if (!after->digits[0])
        *after = *snapshot_revision(run->snapshot);
    done = done && comparison_list(repository, &sweep.comparison, &run->arena, &pairs, run->cancel,
                                   run->error);
    if (done) {
        vec_each (FilePair, pair, &pairs)
            add_path(&sweep,
                     pair->sides[pair->sides[SIDE_AFTER].path.len ? SIDE_AFTER : SIDE_BEFORE].path,
                     pair);
        done = sweep_changes(&sweep, visit_pair);
    }
    vec_free(&pairs);
    return done || cancel_requested(run->cancel);
}

static bool visit_patched(void *context, Worker *worker, Str path)
{
    ChangeSweep *sweep = context;
    const PatchedFile *file = map_get(&sweep->by_path, str_hash(path, 0));
    PatchedTexts texts = patched_read(sweep->run->snapshot, file, sweep->run->cancel);
    FileState present = {path, .text = buffer_str(&texts.present)};
    FileChange change = {.present = &present,
                         .is_certain = true,
                         .is_doubtful = file->is_guess || texts.fit != FIT_EXACT};
    for (DiffSide side = 0; side < SIDE_COUNT; side++)
        change.sides[side] = (FileState){file->exists[side] ? path : (Str){0},
                                         .text = buffer_str(&texts.sides[side])};
    if (texts.fit == FIT_NONE)
        note(sweep, "rows may be missing for", path,
             present.text.len ? "a part of the patch does not fit it"
                              : "the tree has no such file");
    add_rows(sweep, worker, &change);
    patched_free_texts(&texts);
    return true;
}

bool changed_emit_patch(Run *run)
{
    Patch patch = patch_read(run->query->target.text);
    PatchedFiles files = patched_list(run->snapshot, run->query->start, &patch, &run->arena);
    ChangeSweep sweep = {.run = run, .has_notice = ATOMIC_FLAG_INIT};
    if (patch.has_merge)
        note(&sweep, "a merge's combined diff", STR("is not read"), "use git show --first-parent");
    for (size_t i = 0; i < files.len; i++)
        add_path(&sweep, files.items[i].path, &files.items[i]);
    bool done = sweep_changes(&sweep, visit_patched);
    patch_free(&patch);
    return done;
}
