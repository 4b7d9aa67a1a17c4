#include "ui/background/document_cache.h"

#include "base/memory.h"
#include "base/path.h"
#include "store/contents.h"
#include "tree/file.h"

enum {
    DOCUMENTS_MAX = 48,
    CACHE_BYTES_MAX = 64 * MEGABYTE,
    QUICK_SCAN_BYTES = MEGABYTE / 4, /* about two milliseconds' worth */
    WANTED_SPANS = SPANS_COLOURED | 1 << SPAN_NAME,
};

typedef struct {
    BackgroundJob job;
    TextDocument *document;
    Spans spans;
} SpanJob;

static void run_scan(BackgroundJob *job)
{
    SpanJob *scan = (SpanJob *)job;
    spans_scan(scan->document->language, document_text(scan->document), WANTED_SPANS, &scan->spans);
}

static void finish_scan(BackgroundJob *job)
{
    SpanJob *scan = (SpanJob *)job;
    scan->document->spans = scan->spans;
    scan->document->has_spans = true;
    document_release(scan->document);
    free(scan);
}

static void scan_document(Jobs *jobs, TextDocument *document)
{
    SpanJob *scan = memory_new(1, sizeof *scan);
    scan->job.run = run_scan;
    scan->job.finish = finish_scan;
    scan->document = document_retain(document);
    if (document->text.len > QUICK_SCAN_BYTES) {
        jobs_start(jobs, &scan->job);
    } else {
        run_scan(&scan->job);
        finish_scan(&scan->job);
    }
}

/* 0 if there is no such file. */
static uint64_t stamp_of(Str root, Str path)
{
    Arena arena = {0};
    struct stat status;
    bool exists = stat(path_join(&arena, root, path).ptr, &status) == 0;
    arena_free(&arena);
    return exists ? file_stamp(&status) : 0;
}

static TextDocument *take_out(DocumentCache *cache, size_t index)
{
    TextDocument **slot = &cache->documents.items[index];
    TextDocument *document = *slot;
    memmove(slot, slot + 1, (--cache->documents.len - index) * sizeof(TextDocument *));
    return document;
}

static void make_room(DocumentCache *cache)
{
    size_t held_bytes = 0;
    vec_each (TextDocument *, document, &cache->documents)
        held_bytes += (*document)->text.len;
    while (cache->documents.len >= DOCUMENTS_MAX || held_bytes > CACHE_BYTES_MAX) {
        TextDocument *oldest = take_out(cache, 0);
        held_bytes -= oldest->text.len;
        document_release(oldest);
    }
}

static TextDocument *read_document(DocumentCache *cache, Str path, uint64_t stamp, Error *error)
{
    Buffer text = {0};
    if (!file_read(cache->jobs->root, path, &text, error)) {
        vec_free(&text);
        return NULL;
    }
    TextDocument *document = document_new(path, &text);
    document->stamp = stamp;
    document->language =
        contents_language(cache->jobs->settings, document->path, document_text(document));
    scan_document(cache->jobs, document);
    make_room(cache);
    return document;
}

/* Reads a file through git, to take the place of a document that is loading. */
typedef struct {
    BackgroundJob job;
    DocumentCache *cache;
    TextDocument *loading;
    TextDocument *loaded;
} LoadJob;

static void run_load(BackgroundJob *job)
{
    LoadJob *load = (LoadJob *)job;
    const TextDocument *wanted = load->loading;
    Snapshot *snapshot = indexer_snapshot(job->jobs->indexer);
    VersionReader reader = {
        snapshot, wanted->version ? *wanted->version : (Version){.against = AGAINST_NOTHING},
        .cancel = &job->cancel};
    VersionFile file = {0};
    Error error;
    bool is_read = version_read(&reader, wanted->path, &file, &error);
    TextDocument *document = load->loaded = document_new(wanted->path, &file.text);
    document->version = wanted->version;
    document->stamp = wanted->stamp;
    document->failure = is_read ? (Str){0} : arena_str(&document->arena, str_of(error.message));
    document->changes = changed_lines_new(&file);
    document->language =
        contents_language(job->jobs->settings, document->path, document_text(document));
    if (!str_equal(document->path, STR(VERSION_MESSAGE_PATH)))
        spans_scan(document->language, document_text(document), WANTED_SPANS, &document->spans);
    document->has_spans = true;
    version_free_file(&file);
    version_free_reader(&reader);
    snapshot_release(snapshot);
}

static void finish_load(BackgroundJob *job)
{
    LoadJob *load = (LoadJob *)job;
    vec_each (TextDocument *, document, &load->cache->documents) {
        if (*document == load->loading && load->loaded) {
            document_release(*document);
            *document = document_retain(load->loaded);
        }
    }
    load->cache->has_loaded = true;
    document_release(load->loading);
    document_release(load->loaded);
    free(load);
}

static TextDocument *start_loading(DocumentCache *cache, Str path, const Version *version,
                                   uint64_t stamp)
{
    TextDocument *document = document_new(path, &(Buffer){0});
    document->version = version;
    document->stamp = stamp;
    document->is_loading = true;
    LoadJob *load = memory_new(1, sizeof *load);
    load->job.run = run_load;
    load->job.finish = finish_load;
    load->cache = cache;
    load->loading = document_retain(document);
    jobs_start(cache->jobs, &load->job);
    make_room(cache);
    return document;
}

TextDocument *document_cache_open(DocumentCache *cache, Str path, const Version *version,
                                  Error *error)
{
    bool is_in_git = versions_commit(cache->jobs->versions, version)->digits[0];
    uint64_t stamp = is_in_git ? 0 : stamp_of(cache->jobs->root, path);
    TextDocument *document = NULL;
    for (size_t i = 0; i < cache->documents.len && !document; i++)
        if (str_equal(cache->documents.items[i]->path, path) &&
            cache->documents.items[i]->version == version)
            document = take_out(cache, i);
    if (!document || document->stamp != stamp) {
        TextDocument *outdated = document;
        cache->saw_change |= outdated != NULL;
        document = is_in_git || version ? start_loading(cache, path, version, stamp)
                                        : read_document(cache, path, stamp, error);
        document_release(outdated);
    }
    if (document)
        vec_push(&cache->documents, document);
    if (document && document->failure.len) {
        error_set(error, "%s", document->failure.ptr);
        return NULL;
    }
    return document;
}

void document_cache_free(DocumentCache *cache)
{
    vec_each (TextDocument *, document, &cache->documents)
        document_release(*document);
    vec_free(&cache->documents);
}
