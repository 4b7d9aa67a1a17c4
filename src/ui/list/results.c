#include "ui/list/results.h"

#include "base/memory.h"
#include "query/core/filter.h"
#include "query/core/path_sorts.h"

enum {
    TEXT_BYTES_MAX = 500,    /* that a row keeps of its line */
    TEXT_BEFORE_BYTES = 200, /* of those, before the match */
    REST_FACTOR = 3,         /* times a question's length, before it is asked again */
};

static Target copy_target(Arena *arena, Target target)
{
    target.text = arena_str(arena, target.text);
    target.scope = arena_str(arena, target.scope);
    target.path = arena_str(arena, target.path);
    return target;
}

/* Neighbouring rows mostly have one path, name and note. */
static Str copy_unless_same(Arena *arena, Str text, Str previous)
{
    return previous.ptr && str_equal(text, previous) ? previous : arena_str(arena, text);
}

static void keep_text(Arena *arena, Item *item, const Row *row)
{
    size_t match = row->column ? row->column - 1 : 0;
    size_t start =
        item->place.indent_bytes < match || row->length == 0 ? item->place.indent_bytes : match;
    if (match > start + TEXT_BEFORE_BYTES)
        start = match - TEXT_BEFORE_BYTES;
    item->text = arena_str(arena, str_slice(row->text, start, start + TEXT_BYTES_MAX));
    Str matched = str_slice(item->text, match > start ? match - start : 0, SIZE_MAX);
    item->match_start = (uint32_t)(item->text.len - matched.len);
    item->match_length = (uint32_t)str_slice(matched, 0, row->length).len;
}

static Str describe(Results *results, const Row *row)
{
    Buffer *note = &results->note;
    note->len = 0;
    QueryKind kind = results->question.query.kind;
    if (row->commit)
        return row->commit->author;
    if (row->change) {
        if (row->lines_added)
            buffer_printf(note, "+%u ", row->lines_added);
        if (row->lines_removed)
            buffer_printf(note, "-%u", row->lines_removed);
        return str_trim(buffer_str(note));
    }
    if (kind == QUERY_MEMBERS)
        return row->type;
    if (kind == QUERY_SYMBOLS || kind == QUERY_OUTLINE || kind == QUERY_LANDMARKS ||
        kind == QUERY_OVERVIEW) {
        buffer_printf(note, "%.*s%s%.*s", STR_ARG(row->kind), row->scope.len ? " in " : "",
                      STR_ARG(row->scope));
        return buffer_str(note);
    }
    if (row->role == ROLE_WRITE && kind != QUERY_WRITES)
        buffer_add(note, STR("write  "));
    row_describe(row, note);
    return str_trim(buffer_str(note));
}

/* Keeping a version reads all of its patch, so that is not done for each row. */
static const Version *keep_version(Results *results, const Version *version,
                                   const Version *otherwise)
{
    if (!version)
        return otherwise;
    const Version *last = &results->last_version;
    if (version->against != last->against || version->patch.ptr != last->patch.ptr ||
        !version->patch.ptr)
        results->kept_version = versions_keep(results->job.jobs->versions, version);
    results->last_version = *version;
    return results->kept_version;
}

static void place_in_outline(Results *results, Item *item, const Row *row)
{
    enum { NESTING_MAX = 8 };
    Offsets *ends = &results->open_ends;
    while (ends->len && vec_last(ends) < row->line)
        ends->len--;
    item->nesting = (uint16_t)(ends->len < NESTING_MAX ? ends->len : NESTING_MAX);
    item->signature = arena_str(&results->arena, str_slice(row->signature, 0, TEXT_BYTES_MAX));
    if (row->end_line > row->line && !str_list_has("variable member macro typedef", row->kind))
        vec_push(ends, row->end_line);
}

static Item *make_item(Results *results, const Reply *reply)
{
    const Row *row = reply->row;
    Arena *arena = &results->arena;
    Item previous = results->last ? *results->last : (Item){0};
    Item *item = arena_new(arena, Item, 1);
    item->place = place_on_line(copy_unless_same(arena, row->path, previous.place.path), row->line,
                                row->column, row->text);
    if (row->text.len == 0)
        item->place.fingerprints[0] = 0;
    item->name = copy_unless_same(arena, row->name, previous.name);
    item->note = copy_unless_same(arena, describe(results, row), previous.note);
    item->place.version = keep_version(results, reply->version, results->question.version);
    item->section = row->change ? item->place.path.ptr : reply->section;
    item->place.other_line = row->absent_line;
    item->change = row->change;
    item->is_untouched = reply->is_untouched;
    item->role = row->role;
    item->route = (uint16_t)row->route;
    item->is_macro = str_equal(row->kind, kind_name(KIND_MACRO));
    item->sure = row->sure;
    QueryKind kind = results->question.query.kind;
    if (kind == QUERY_MEMBERS)
        item->group = copy_unless_same(arena, row->scope, previous.group);
    if (kind == QUERY_OUTLINE || kind == QUERY_OVERVIEW || kind == QUERY_MEMBERS)
        place_in_outline(results, item, row);
    results->note.len = 0;
    row_describe_condition(row, &results->note);
    item->condition = copy_unless_same(arena, buffer_str(&results->note), previous.condition);
    item->is_left_out = row->activity == ACTIVITY_LEFT_OUT;
    item->is_test = item->place.path.ptr == previous.place.path.ptr
                        ? previous.is_test
                        : path_sorts_is_test(results->job.jobs->settings, row->path);
    item->is_remark = row->remark.len > 0;
    if (item->is_remark)
        item->text = arena_str(arena, str_slice(row->remark, 0, TEXT_BYTES_MAX));
    else
        keep_text(arena, item, row);
    if (question_is_tree(&results->question)) {
        item->branch = arena_new(arena, TreeNode, 1);
        *item->branch =
            (TreeNode){arena_str(arena, reply->node), copy_target(arena, reply->branch),
                       reply->is_cycle, .through = arena_str(arena, row->through),
                       .version = keep_version(results, reply->level_version, item->place.version)};
    }
    return item;
}

bool results_item_passes(Str filter, const Item *item)
{
    return filter_keeps(filter, &(FilteredRow){item->place.path, item->text, item->note,
                                               item->branch ? item->branch->name : (Str){0},
                                               item->condition, item->role, item->sure,
                                               item->is_left_out, item->is_test, item->is_macro});
}

/* Outside trees a line is listed once, for its first occurrence. */
static bool repeats_line(const Results *results, const Reply *reply)
{
    const Item *last = results->last;
    return last && !last->group.len && results->incoming_heading.is_grouped &&
           last->place.line == reply->row->line && last->section == reply->section &&
           str_equal(last->place.path, reply->row->path) &&
           (reply->row->role != ROLE_WRITE || last->role == ROLE_WRITE);
}

static void add_calls(Results *results, TreeNode *branch, const Reply *reply)
{
    branch->calls = arena_new(&results->arena, Item *, reply->calls);
    branch->call_count = reply->calls;
    for (size_t i = 0; i < reply->calls; i++)
        branch->calls[i] = make_item(results, &(Reply){.row = &reply->row[i]});
}

static bool take_reply(void *context, const Reply *reply)
{
    Results *results = context;
    if (repeats_line(results, reply))
        return true;
    if (++results->count > results->limit)
        return false;
    results->last = make_item(results, reply);
    if (reply->calls > 1)
        add_calls(results, results->last->branch, reply);
    pthread_mutex_lock(&results->lock);
    vec_push(&results->incoming, results->last);
    pthread_mutex_unlock(&results->lock);
    if (results->count == 1)
        terminal_wake(results->job.jobs->terminal);
    return true;
}

static void take_heading(void *context, const Heading *heading)
{
    Results *results = context;
    Heading copy = *heading;
    copy.subject = heading->subject.len ? arena_str(&results->arena, heading->subject)
                                        : results->incoming_heading.subject;
    copy.remark = arena_str(&results->arena, heading->remark);
    copy.notice = arena_str(&results->arena, heading->notice);
    pthread_mutex_lock(&results->lock);
    results->incoming_heading = copy;
    pthread_mutex_unlock(&results->lock);
}

static void run_question(BackgroundJob *job)
{
    Results *results = (Results *)job;
    Indexer *indexer = job->jobs->indexer;
    const Strs *paths = &results->paths_to_check;
    Error ignored; /* the answer then comes from the index as it is */
    if (paths->len && !job->jobs->trusts_index)
        indexer_check_files(indexer, paths->items, paths->len, &job->cancel, &ignored);
    results->job_generation = indexer_progress(indexer).generation;
    const Question *question = &results->question;
    Snapshot *snapshot =
        versions_snapshot(job->jobs->versions, question->aside ? NULL : question->version,
                          &job->cancel, &results->job_failure);
    if (!snapshot)
        return;
    QuestionSink sink = {take_heading, take_reply, results};
    if (question_run(snapshot, job->jobs->settings, &results->question, &sink, &job->cancel,
                     &results->job_failure))
        results->job_failure.message[0] = '\0';
    if (indexer_found_damage(indexer, snapshot))
        indexer_update_in_background(indexer);
    snapshot_release(snapshot);
}

static void release(Results *results)
{
    if (--results->references > 0)
        return;
    vec_free(&results->items);
    vec_free(&results->incoming);
    vec_free(&results->paths_to_check);
    vec_free(&results->note);
    vec_free(&results->open_ends);
    arena_free(&results->arena);
    pthread_mutex_destroy(&results->lock);
    free(results);
}

static void finish_question(BackgroundJob *job)
{
    Results *results = (Results *)job;
    results->is_done = true;
    results->is_cut = cancel_requested(&job->cancel) || results->count > results->limit;
    results->failure = results->job_failure;
    results->generation = results->job_generation;
    results->done_ms = clock_steady_ms();
    release(results);
}

Results *results_new(void)
{
    Results *results = memory_new(1, sizeof *results);
    results->references = 1;
    results->is_done = true;
    pthread_mutex_init(&results->lock, NULL);
    return results;
}

Results *results_ask(Jobs *jobs, const ResultsRequest *request)
{
    Results *results = results_new();
    Arena *arena = &results->arena;
    Question *question = &results->question;
    *question = request->question;
    question->query.target = copy_target(arena, question->query.target);
    const Target *target = &question->query.target;
    if (question->query.kind == QUERY_PLACE && target->kind == TARGET_LIST &&
        patch_is_in(target->text)) {
        question->query.kind = QUERY_CHANGED;
        question->version = NULL;
    }
    question->query.to = copy_target(arena, question->query.to);
    question->query.percent = &results->percent;
    Target *ancestors = arena_new(arena, Target, question->depth + 1);
    for (size_t i = 0; i < question->depth; i++)
        ancestors[i] = copy_target(arena, question->ancestors[i]);
    question->ancestors = ancestors;
    results->origin = request->origin;
    results->origin.path = question->query.target.path;
    vec_each (const Str, path, &request->on_screen)
        vec_push(&results->paths_to_check, arena_str(arena, *path));

    results->heading = question_heading(question);
    if (results->heading.subject.len == 0)
        results->heading.subject = arena_str(arena, request->subject);
    results->incoming_heading = results->heading;
    results->limit = request->limit;
    results->configuration = jobs->settings->configuration;
    results->is_done = false;
    results->started_ms = clock_steady_ms();
    results->references++;
    results->job.run = run_question;
    results->job.finish = finish_question;
    jobs_start(jobs, &results->job);
    return results;
}

void results_add_place(Results *results, Place place, Str name, Str text)
{
    Item *item = arena_new(&results->arena, Item, 1);
    place.path = arena_str(&results->arena, place.path);
    *item = (Item){place, arena_str(&results->arena, name), arena_str(&results->arena, text),
                   .sure = true};
    vec_push(&results->items, item);
}

bool results_has_question(const Results *results)
{
    return results->job.run != NULL;
}

bool results_update(Results *results)
{
    pthread_mutex_lock(&results->lock);
    bool has_grown = results->incoming.len > 0;
    vec_each (Item *, item, &results->incoming)
        vec_push(&results->items, *item);
    results->incoming.len = 0;
    results->heading = results->incoming_heading;
    pthread_mutex_unlock(&results->lock);
    return has_grown;
}

static void visit_children(Results *results, void (*visit)(Results *))
{
    for (size_t i = 0; question_is_tree(&results->question) && i < results->items.len; i++)
        if (results->items.items[i]->branch->children)
            visit(results->items.items[i]->branch->children);
}

void results_cancel(Results *results)
{
    if (!results->is_done) {
        cancel_request(&results->job.cancel);
        results->is_done = results->is_cut = true;
    }
    visit_children(results, results_cancel);
}

void results_free(Results *results)
{
    if (!results)
        return;
    cancel_request(&results->job.cancel);
    visit_children(results, results_free);
    release(results);
}

bool results_is_outdated(const Results *results, const IndexProgress *progress)
{
    if (!results->is_done || !results_has_question(results))
        return false;
    if (results->configuration != results->job.jobs->settings->configuration)
        return true;
    if (results->generation == progress->generation)
        return false;
    int64_t rest_ms =
        results->items.len ? REST_FACTOR * (results->done_ms - results->started_ms) : 0;
    return !progress->busy || clock_steady_ms() >= results->done_ms + rest_ms;
}
