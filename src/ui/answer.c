#include "ui/answer.h"

#include "base/memory.h"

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

static Str describe(Answer *answer, const Row *row)
{
    Buffer *note = &answer->note;
    note->len = 0;
    QueryKind kind = answer->question.query.kind;
    if (kind == QUERY_SYMBOLS || kind == QUERY_OUTLINE) {
        buffer_printf(note, "%.*s%s%.*s", STR_ARG(row->kind), row->scope.len ? " in " : "",
                      STR_ARG(row->scope));
        return buffer_str(note);
    }
    if (row->role == ROLE_WRITE && kind != QUERY_WRITES)
        buffer_add(note, STR("write  "));
    row_describe(row, note);
    return str_trim(buffer_str(note));
}

static Item *make_item(Answer *answer, const Reply *reply)
{
    const Row *row = reply->row;
    Arena *arena = &answer->arena;
    Item previous = answer->last ? *answer->last : (Item){0};
    Item *item = arena_new(arena, Item, 1);
    item->place = place_on_line(copy_unless_same(arena, row->path, previous.place.path), row->line,
                                row->column, row->text);
    if (row->text.len == 0)
        item->place.fingerprints[0] = 0;
    item->name = copy_unless_same(arena, row->name, previous.name);
    item->note = copy_unless_same(arena, describe(answer, row), previous.note);
    item->section = reply->section;
    item->role = row->role;
    item->sure = row->sure;
    item->is_remark = row->remark.len > 0;
    if (item->is_remark)
        item->text = arena_str(arena, str_slice(row->remark, 0, TEXT_BYTES_MAX));
    else
        keep_text(arena, item, row);
    if (question_is_tree(&answer->question)) {
        item->branch = arena_new(arena, Branch, 1);
        *item->branch = (Branch){arena_str(arena, reply->node), copy_target(arena, reply->branch),
                                 reply->is_cycle, NULL};
    }
    return item;
}

/* Outside trees a line is listed once, for its first occurrence. */
static bool repeats_line(const Answer *answer, const Reply *reply)
{
    const Item *last = answer->last;
    return last && answer->incoming_heading.is_grouped && last->place.line == reply->row->line &&
           last->section == reply->section && str_equal(last->place.path, reply->row->path) &&
           (reply->row->role != ROLE_WRITE || last->role == ROLE_WRITE);
}

static bool take_reply(void *context, const Reply *reply)
{
    Answer *answer = context;
    if (repeats_line(answer, reply))
        return true;
    if (++answer->count > answer->limit)
        return false;
    answer->last = make_item(answer, reply);
    pthread_mutex_lock(&answer->lock);
    vec_push(&answer->incoming, answer->last);
    pthread_mutex_unlock(&answer->lock);
    if (answer->count == 1)
        terminal_wake(answer->job.jobs->terminal);
    return true;
}

static void take_heading(void *context, const Heading *heading)
{
    Answer *answer = context;
    Heading copy = *heading;
    copy.subject = heading->subject.len ? arena_str(&answer->arena, heading->subject)
                                        : answer->incoming_heading.subject;
    copy.remark = arena_str(&answer->arena, heading->remark);
    pthread_mutex_lock(&answer->lock);
    answer->incoming_heading = copy;
    pthread_mutex_unlock(&answer->lock);
}

static void run_question(Job *job)
{
    Answer *answer = (Answer *)job;
    Indexer *indexer = job->jobs->indexer;
    const Strs *paths = &answer->paths_to_check;
    Error ignored; /* the answer then comes from the index as it is */
    if (paths->len && !job->jobs->trusts_index)
        indexer_check_files(indexer, paths->items, paths->len, &job->cancel, &ignored);
    answer->generation = indexer_progress(indexer).generation;
    Snapshot *snapshot = indexer_snapshot(indexer);
    QuestionSink sink = {take_heading, take_reply, answer};
    if (question_run(snapshot, job->jobs->settings, &answer->question, &sink, &job->cancel,
                     &answer->job_failure))
        answer->job_failure.message[0] = '\0';
    if (indexer_found_damage(indexer, snapshot))
        indexer_update_in_background(indexer);
    snapshot_release(snapshot);
}

static void release(Answer *answer)
{
    if (--answer->references > 0)
        return;
    vec_free(&answer->items);
    vec_free(&answer->incoming);
    vec_free(&answer->paths_to_check);
    vec_free(&answer->note);
    arena_free(&answer->arena);
    pthread_mutex_destroy(&answer->lock);
    free(answer);
}

static void finish_question(Job *job)
{
    Answer *answer = (Answer *)job;
    answer->is_done = true;
    answer->is_cut = cancel_requested(&job->cancel) || answer->count > answer->limit;
    answer->failure = answer->job_failure;
    answer->done_ms = clock_steady_ms();
    release(answer);
}

Answer *answer_new(void)
{
    Answer *answer = memory_new(1, sizeof *answer);
    answer->references = 1;
    answer->is_done = true;
    pthread_mutex_init(&answer->lock, NULL);
    return answer;
}

Answer *answer_ask(Jobs *jobs, const Request *request)
{
    Answer *answer = answer_new();
    Arena *arena = &answer->arena;
    Question *question = &answer->question;
    *question = request->question;
    question->query.target = copy_target(arena, question->query.target);
    question->query.percent = &answer->percent;
    Target *ancestors = arena_new(arena, Target, question->depth + 1);
    for (size_t i = 0; i < question->depth; i++)
        ancestors[i] = copy_target(arena, question->ancestors[i]);
    question->ancestors = ancestors;
    answer->origin = request->origin;
    answer->origin.path = question->query.target.path;
    vec_each (const Str, path, &request->on_screen)
        vec_push(&answer->paths_to_check, arena_str(arena, *path));

    answer->heading = question_heading(question);
    if (answer->heading.subject.len == 0)
        answer->heading.subject = arena_str(arena, request->subject);
    answer->incoming_heading = answer->heading;
    answer->limit = request->limit;
    answer->is_done = false;
    answer->started_ms = clock_steady_ms();
    answer->references++;
    answer->job.run = run_question;
    answer->job.finish = finish_question;
    jobs_start(jobs, &answer->job);
    return answer;
}

void answer_add_place(Answer *answer, Place place, Str name, Str text)
{
    Item *item = arena_new(&answer->arena, Item, 1);
    place.path = arena_str(&answer->arena, place.path);
    *item = (Item){place, arena_str(&answer->arena, name), arena_str(&answer->arena, text),
                   .sure = true};
    vec_push(&answer->items, item);
}

bool answer_has_question(const Answer *answer)
{
    return answer->job.run != NULL;
}

bool answer_finds_uncalled(const Answer *answer)
{
    return answer->question.query.kind == QUERY_CALLERS && answer->items.len == 0 &&
           answer->heading.is_barren;
}

bool answer_update(Answer *answer)
{
    pthread_mutex_lock(&answer->lock);
    bool has_grown = answer->incoming.len > 0;
    vec_each (Item *, item, &answer->incoming)
        vec_push(&answer->items, *item);
    answer->incoming.len = 0;
    answer->heading = answer->incoming_heading;
    pthread_mutex_unlock(&answer->lock);
    return has_grown;
}

static void visit_children(Answer *answer, void (*visit)(Answer *))
{
    for (size_t i = 0; question_is_tree(&answer->question) && i < answer->items.len; i++)
        if (answer->items.items[i]->branch->children)
            visit(answer->items.items[i]->branch->children);
}

void answer_cancel(Answer *answer)
{
    if (!answer->is_done)
        cancel_request(&answer->job.cancel);
    visit_children(answer, answer_cancel);
}

void answer_free(Answer *answer)
{
    if (!answer)
        return;
    cancel_request(&answer->job.cancel);
    visit_children(answer, answer_free);
    release(answer);
}

bool answer_is_outdated(const Answer *answer, const IndexProgress *progress)
{
    if (!answer->is_done || !answer_has_question(answer) ||
        answer->generation == progress->generation)
        return false;
    int64_t rest_ms = answer->items.len ? REST_FACTOR * (answer->done_ms - answer->started_ms) : 0;
    return !progress->busy || clock_steady_ms() >= answer->done_ms + rest_ms;
}
