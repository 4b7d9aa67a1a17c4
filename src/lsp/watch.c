#include "lsp/watch.h"

#include "base/clock.h"
#include "base/heap.h"
#include "base/memory.h"
#include "store/contents.h"

enum {
    REST_FACTOR = 20, /* times a check's length, before a request starts the next */
    REST_MS_MIN = 1000,
    REST_MS_MAX = 30000,   /* a check that indexed many files says little about the next */
    NOTED_FILES_MAX = 64,  /* more are left to a check of the tree */
    SHOWN_FILES_MIN = 100, /* fewer are indexed before a progress bar could be read */
    AWAIT_POLL_MS = 1,
};

typedef enum { BAR_NONE, BAR_ASKED, BAR_SHOWN, BAR_REFUSED } BarState;

struct Watch {
    Indexer *indexer;
    const Settings *settings;
    Client *client;
    bool trusts_index;

    pthread_mutex_t catching_up; /* held while noted files are indexed */

    pthread_mutex_t lock; /* guards the rest. The indexer is never called under it */
    Arena noted_text;
    Strs noted;
    bool is_due;
    bool is_checking;
    int64_t started_ms;
    int64_t length_ms; /* of the last check that found little to do */
    int64_t rested_ms;
    bool is_first_index;
    IndexProgress progress;
    BarState bar;
    unsigned bar_number;
    Error told;
};

static void put_token(const Watch *watch, JsonWriter *out)
{
    Buffer token = {0};
    buffer_printf(&token, "wend/index/%u", watch->bar_number);
    json_begin_object(out, "params");
    json_put_text(out, "token", buffer_str(&token));
    vec_free(&token);
}

/* `kind` is "begin", "report" or "end". */
static void send_progress(const Watch *watch, Str kind)
{
    const IndexProgress *progress = &watch->progress;
    JsonWriter *out = client_begin_call("$/progress", NULL);
    put_token(watch, out);
    json_begin_object(out, "value");
    json_put_text(out, "kind", kind);
    if (str_equal(kind, STR("begin")))
        json_put_text(out, "title", STR("Indexing"));
    if (!str_equal(kind, STR("end"))) {
        Buffer count = {0};
        buffer_printf(&count, "%zu of %zu files", progress->files_done, progress->files_total);
        json_put_text(out, "message", progress->files_total ? buffer_str(&count) : STR("listing"));
        json_put_number(out, "percentage", progress->percent);
        vec_free(&count);
    }
    json_end_object(out);
    json_end_object(out);
    client_send(watch->client, out);
}

static void update_bar(Watch *watch)
{
    bool is_long = watch->is_first_index || watch->progress.files_total >= SHOWN_FILES_MIN;
    if (watch->bar == BAR_SHOWN) {
        send_progress(watch, watch->is_checking ? STR("report") : STR("end"));
        watch->bar = watch->is_checking ? BAR_SHOWN : BAR_NONE;
    } else if (watch->bar == BAR_NONE && watch->is_checking && is_long &&
               watch->client->shows_progress) {
        watch->bar = BAR_ASKED;
        watch->bar_number++;
        JsonWriter *out = client_begin_call("window/workDoneProgress/create", WATCH_PROGRESS_ID);
        put_token(watch, out);
        json_end_object(out);
        client_send(watch->client, out);
    }
}

void watch_take_response(Watch *watch, const Message *response)
{
    pthread_mutex_lock(&watch->lock);
    if (watch->bar == BAR_ASKED) {
        watch->bar = response->is_refusal ? BAR_REFUSED : BAR_SHOWN;
        if (watch->bar == BAR_SHOWN)
            send_progress(watch, STR("begin"));
        update_bar(watch);
    }
    pthread_mutex_unlock(&watch->lock);
}

static void end_check(Watch *watch)
{
    int64_t now_ms = clock_steady_ms();
    if (watch->progress.files_total < SHOWN_FILES_MIN)
        watch->length_ms = now_ms - watch->started_ms;
    int64_t rest_ms = REST_FACTOR * (now_ms - watch->started_ms);
    rest_ms = rest_ms < REST_MS_MIN ? REST_MS_MIN : rest_ms > REST_MS_MAX ? REST_MS_MAX : rest_ms;
    watch->rested_ms = now_ms + rest_ms;
    watch->is_checking = watch->is_first_index = false;
    /* The colours of names in files that have not changed may have. */
    if (watch->progress.files_total > 0 && watch->client->refreshes_tokens) {
        Buffer id = {0};
        buffer_printf(&id, "refresh/%llu", (unsigned long long)watch->progress.generation);
        client_send(watch->client,
                    client_begin_call("workspace/semanticTokens/refresh", buffer_str(&id).ptr));
        vec_free(&id);
    }
}

static void hear_progress(void *context, const IndexProgress *progress)
{
    Watch *watch = context;
    pthread_mutex_lock(&watch->lock);
    watch->progress = *progress;
    const char *notice = progress->notice.message;
    if (notice[0] && strcmp(notice, watch->told.message) != 0) {
        watch->told = progress->notice;
        client_tell(watch->client, progress->failed ? SEVERITY_ERROR : SEVERITY_WARNING,
                    str_of(notice));
    }
    bool has_ended = watch->is_checking && !progress->busy;
    if (has_ended)
        end_check(watch);
    update_bar(watch);
    pthread_mutex_unlock(&watch->lock);
    if (has_ended)
        heap_trim();
}

Watch *watch_new(Indexer *indexer, const Settings *settings, Client *client)
{
    Watch *watch = memory_new(1, sizeof *watch);
    *watch = (Watch){indexer, settings, client, .is_due = true};
    pthread_mutex_init(&watch->catching_up, NULL);
    pthread_mutex_init(&watch->lock, NULL);
    indexer_listen(indexer, hear_progress, watch);
    return watch;
}

void watch_free(Watch *watch)
{
    indexer_listen(watch->indexer, NULL, NULL);
    vec_free(&watch->noted);
    arena_free(&watch->noted_text);
    pthread_mutex_destroy(&watch->catching_up);
    pthread_mutex_destroy(&watch->lock);
    free(watch);
}

void watch_trust_index(Watch *watch)
{
    watch->trusts_index = true;
}

/* What a build writes, such as `a.o`, waits for the next check that is due anyway. */
void watch_note_change(Watch *watch, Str path)
{
    Snapshot *snapshot = indexer_snapshot(watch->indexer);
    bool is_known = snapshot_find_file(snapshot, path) != FILE_NONE;
    snapshot_release(snapshot);
    if (watch->trusts_index || !(is_known || contents_language(watch->settings, path, (Str){0})))
        return;
    pthread_mutex_lock(&watch->lock);
    bool has_room = watch->noted.len < NOTED_FILES_MAX;
    if (has_room)
        vec_push(&watch->noted, arena_str(&watch->noted_text, path));
    /* Only a check knows whether git ignores a new file. */
    watch->is_due |= !has_room || !is_known;
    pthread_mutex_unlock(&watch->lock);
}

/* A failure is left for the next check, which reports it. */
static void index_noted(Watch *watch)
{
    pthread_mutex_lock(&watch->lock);
    Strs paths = watch->noted;
    Arena text = watch->noted_text;
    watch->noted = (Strs){0};
    watch->noted_text = (Arena){0};
    pthread_mutex_unlock(&watch->lock);
    if (paths.len > 0)
        (void)indexer_check_files(watch->indexer, paths.items, paths.len, NULL, NULL);
    vec_free(&paths);
    arena_free(&text);
}

void watch_catch_up(Watch *watch)
{
    bool has_index = indexer_has_index(watch->indexer);
    if (has_index && watch->trusts_index)
        return;
    pthread_mutex_lock(&watch->catching_up);
    index_noted(watch);
    pthread_mutex_lock(&watch->lock);
    int64_t now_ms = clock_steady_ms();
    bool starts = !watch->is_checking && (watch->is_due || now_ms >= watch->rested_ms);
    if (starts) {
        watch->is_due = false;
        watch->is_checking = true;
        watch->is_first_index = !has_index;
        watch->started_ms = now_ms;
        watch->progress.files_total = watch->progress.percent = 0;
        update_bar(watch);
    }
    pthread_mutex_unlock(&watch->lock);
    if (starts)
        indexer_update_in_background(watch->indexer);
    pthread_mutex_unlock(&watch->catching_up);
}

void watch_await_check(Watch *watch, int patience_ms, const Cancel *cancel)
{
    for (; !cancel_requested(cancel); clock_sleep_ms(AWAIT_POLL_MS)) {
        pthread_mutex_lock(&watch->lock);
        bool waits = watch->is_checking && !watch->is_first_index &&
                     watch->length_ms <= patience_ms &&
                     clock_steady_ms() < watch->started_ms + patience_ms;
        pthread_mutex_unlock(&watch->lock);
        if (!waits)
            return;
    }
}

uint64_t watch_generation(Watch *watch)
{
    pthread_mutex_lock(&watch->lock);
    uint64_t generation = watch->progress.generation;
    pthread_mutex_unlock(&watch->lock);
    return generation;
}
