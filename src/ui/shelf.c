#include "ui/shelf.h"

#include "base/memory.h"
#include "base/path.h"
#include "syntax/table/languages.h"
#include "tree/file.h"

enum {
    DOCUMENTS_MAX = 48,
    SHELF_BYTES_MAX = 64 * MEGABYTE,
    QUICK_SCAN_BYTES = MEGABYTE / 4, /* about two milliseconds' worth */
    WANTED_SPANS = SPANS_COLOURED | 1 << SPAN_NAME,
};

typedef struct {
    Job job;
    Document *document;
    Spans spans;
} Scan;

static void run_scan(Job *job)
{
    Scan *scan = (Scan *)job;
    spans_scan(scan->document->language, document_text(scan->document), WANTED_SPANS, &scan->spans);
}

static void finish_scan(Job *job)
{
    Scan *scan = (Scan *)job;
    scan->document->spans = scan->spans;
    scan->document->has_spans = true;
    document_release(scan->document);
    free(scan);
}

static void scan_document(Jobs *jobs, Document *document)
{
    Scan *scan = memory_new(1, sizeof *scan);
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

static const Language *language_of(const Settings *settings, const Document *document)
{
    vec_each (const Mapping, mapping, &settings->extensions)
        if (str_ends_with(document->path, mapping->from))
            return language_named(mapping->to);
    const Language *language = language_of_path(document->path);
    return language ? language : language_of_text(document_text(document));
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

static Document *take_down(Shelf *shelf, size_t index)
{
    Document **slot = &shelf->documents.items[index];
    Document *document = *slot;
    memmove(slot, slot + 1, (--shelf->documents.len - index) * sizeof(Document *));
    return document;
}

static void make_room(Shelf *shelf)
{
    size_t held_bytes = 0;
    vec_each (Document *, document, &shelf->documents)
        held_bytes += (*document)->text.len;
    while (shelf->documents.len >= DOCUMENTS_MAX || held_bytes > SHELF_BYTES_MAX) {
        Document *oldest = take_down(shelf, 0);
        held_bytes -= oldest->text.len;
        document_release(oldest);
    }
}

static Document *read_document(Shelf *shelf, Str path, uint64_t stamp, Error *error)
{
    Buffer text = {0};
    if (!file_read(shelf->jobs->root, path, &text, error)) {
        vec_free(&text);
        return NULL;
    }
    Document *document = document_new(path, &text);
    document->stamp = stamp;
    document->language = language_of(shelf->jobs->settings, document);
    scan_document(shelf->jobs, document);
    make_room(shelf);
    return document;
}

Document *shelf_open(Shelf *shelf, Str path, Error *error)
{
    uint64_t stamp = stamp_of(shelf->jobs->root, path);
    Document *document = NULL;
    for (size_t i = 0; i < shelf->documents.len && !document; i++)
        if (str_equal(shelf->documents.items[i]->path, path))
            document = take_down(shelf, i);
    if (!document || document->stamp != stamp) {
        Document *outdated = document;
        shelf->saw_change |= outdated != NULL;
        document = read_document(shelf, path, stamp, error);
        document_release(outdated);
    }
    if (document)
        vec_push(&shelf->documents, document);
    return document;
}

void shelf_free(Shelf *shelf)
{
    vec_each (Document *, document, &shelf->documents)
        document_release(*document);
    vec_free(&shelf->documents);
}
