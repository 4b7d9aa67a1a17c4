#include "ui/background/inspector.h"

#include "base/memory.h"
#include "query/unused/unused.h"

enum {
    SLICE_MS = 25,     /* of work on links, after which the cursor has its turn again */
    PATIENCE_MS = 100, /* before work on a position that the cursor has left is cancelled */
    WORDS_PER_INSPECTION = 2000,
    LINE_BYTES_MAX = 2000, /* of a very long line, only this much around the cursor gets links */
    UNUSED_MARGIN_BYTES = 4096,
    UNUSED_FILES_MAX = 48, /* to search more would load the machine for the sake of one dim word */
};

struct Inspection {
    BackgroundJob job;
    Inspector *inspector;
    InspectedWord word; /* the document and the epoch, whatever is asked */
    int64_t started_ms;
    bool wants_insight;
    bool wants_stops;
    bool wants_left_out;
    Offsets offsets; /* of the words whose links are wanted */

    Arena arena;
    Insight insight;
    Offsets stops;
    ArmsLines left_out;
    VEC(Link) links; /* of the first words */
};

typedef struct {
    BackgroundJob job;
    Inspector *inspector;
    TextDocument *document;
    UnusedNames found;
    Settings one_thread; /* copied on the browser's thread, which may switch the configuration */
} UnusedJob;

static void drop_resolver(Inspector *inspector)
{
    if (!inspector->resolver)
        return;
    resolver_free(inspector->resolver);
    snapshot_release(inspector->snapshot);
}

static void inspect_links(Inspection *inspection, Resolver *resolver, Source *source)
{
    vec_each (const uint32_t, offset, &inspection->offsets) {
        Link link = {.kind = LINK_NONE};
        if (source && *offset < source->text.len)
            link = inspect_link(resolver, source, *offset);
        if (cancel_requested(&inspection->job.cancel))
            return;
        vec_push(&inspection->links, link);
        if (clock_steady_ms() >= inspection->started_ms + SLICE_MS)
            return;
    }
}

static Insight inspect_cursor(Resolver *resolver, Source *source, const InspectedWord *word,
                              Arena *arena)
{
    Insight insight = {0};
    if (word->sign_offset && word->sign_offset < source->text.len)
        insight = inspect_sign(resolver, source, word->sign_offset,
                               word->meanings ? word->meanings : 1, arena);
    if (insight.sign.len == 0 && word->offset < source->text.len)
        insight = inspect_position(resolver, source, word->offset, word->meanings, arena);
    return insight;
}

static void run_inspection(BackgroundJob *job)
{
    Inspection *inspection = (Inspection *)job;
    Inspector *inspector = inspection->inspector;
    const Version *version = inspection->word.document->version;
    if (!inspector->resolver || inspector->resolver_epoch != inspection->word.epoch ||
        inspector->resolver_version != version) {
        Snapshot *snapshot = versions_snapshot(job->jobs->versions, version, &job->cancel, NULL);
        if (!snapshot) {
            inspect_links(inspection, NULL, NULL);
            return;
        }
        drop_resolver(inspector);
        inspector->snapshot = snapshot;
        inspector->resolver_version = version;
        inspector->resolver = resolver_new(inspector->snapshot, job->jobs->settings);
        inspector->resolver_epoch = inspection->word.epoch;
    }
    Resolver *resolver = inspector->resolver;
    resolver_set_cancel(resolver, &job->cancel);
    Error ignored; /* the pane says why the file cannot be read */
    Source *source = resolver_open(resolver, inspection->word.document->path, &ignored);
    if (source && inspection->wants_insight)
        inspection->insight =
            inspect_cursor(resolver, source, &inspection->word, &inspection->arena);
    if (source && inspection->wants_stops)
        inspect_stops(resolver, source, &inspection->stops);
    if (source && inspection->wants_left_out)
        inspect_left_out(resolver, source, &inspection->left_out);
    inspect_links(inspection, resolver, source);
    resolver_set_cancel(resolver, NULL);
    resolver_trim(resolver);
}

static void keep_link(TextDocument *document, uint32_t offset, Link link, unsigned epoch)
{
    KnownLink *known = document_link(document, offset);
    if (!known) {
        known = arena_new(&document->arena, KnownLink, 1);
        map_put(&document->links, map_key(offset, 0), known);
    }
    *known = (KnownLink){link, epoch};
}

static void keep_insight(Inspector *inspector, Inspection *inspection)
{
    document_release(inspector->word.document);
    arena_free(&inspector->insight_arena);
    inspector->word = inspection->word;
    document_retain(inspector->word.document);
    inspector->insight = inspection->insight;
    inspector->insight_arena = inspection->arena;
    inspection->arena = (Arena){0};
    inspector->is_insight_new = true;
}

static void finish_inspection(BackgroundJob *job)
{
    Inspection *inspection = (Inspection *)job;
    TextDocument *document = inspection->word.document;
    bool is_whole = !cancel_requested(&job->cancel);
    if (inspection->wants_insight && is_whole)
        keep_insight(inspection->inspector, inspection);
    if (inspection->wants_stops && is_whole) {
        document->stops.len = 0;
        vec_each (const uint32_t, stop, &inspection->stops)
            vec_push(&document->stops, *stop);
        document->has_stops = true;
    }
    if (inspection->wants_left_out && is_whole) {
        ArmsLines old = document->left_out;
        document->left_out = inspection->left_out;
        inspection->left_out = old;
        document->left_out_epoch = inspection->word.epoch + 1;
    }
    for (size_t i = 0; i < inspection->links.len; i++)
        keep_link(document, inspection->offsets.items[i], inspection->links.items[i],
                  inspection->word.epoch);
    inspection->inspector->inspection = NULL;
    document_release(document);
    vec_free(&inspection->offsets);
    vec_free(&inspection->stops);
    vec_free(&inspection->left_out);
    vec_free(&inspection->links);
    arena_free(&inspection->arena);
    free(inspection);
}

static Inspection *new_inspection(Inspector *inspector, InspectedWord word)
{
    Inspection *inspection = memory_new(1, sizeof *inspection);
    inspection->job.run = run_inspection;
    inspection->job.finish = finish_inspection;
    inspection->inspector = inspector;
    inspection->word = word;
    inspection->started_ms = clock_steady_ms();
    document_retain(word.document);
    inspector->inspection = inspection;
    return inspection;
}

static InspectedWord word_at_cursor(const Inspector *inspector, const View *view, size_t meanings)
{
    DocumentWord word = meanings > 1 ? document_any_word_from(view->document, view_offset(view))
                                     : document_word_from(view->document, view_offset(view));
    uint32_t sign_offset =
        document_may_be_sign(view->document, view_offset(view)) ? view_offset(view) : 0;
    return (InspectedWord){view->document, word.offset, word.length ? meanings : 0,
                           inspector->epoch, sign_offset};
}

static bool covers(const InspectedWord *known, const InspectedWord *wanted)
{
    return known->document == wanted->document && known->offset == wanted->offset &&
           known->sign_offset == wanted->sign_offset && known->epoch == wanted->epoch &&
           known->meanings >= wanted->meanings;
}

const Insight *inspector_insight(const Inspector *inspector, const View *view, size_t meanings)
{
    InspectedWord wanted = word_at_cursor(inspector, view, meanings);
    return covers(&inspector->word, &wanted) ? &inspector->insight : NULL;
}

/* Appends the offsets of the words from `start` to `end` whose links are not up to date, and that
 * read `name` if that is not empty. */
static void find_unknown(const Inspector *inspector, const TextDocument *document, size_t start,
                         size_t end, Str name, Offsets *out)
{
    const Spans *spans = &document->spans;
    if (document->code)
        return;
    for (size_t i = spans_from(spans, start);
         i < spans->len && spans->items[i].offset < end && out->len < WORDS_PER_INSPECTION; i++) {
        const Span *span = &spans->items[i];
        if (!document_is_word(document, span) ||
            (name.len && !str_equal(span_text(document_text(document), span), name)))
            continue;
        uint32_t offset = document_word_from(document, span->offset).offset;
        const KnownLink *known = document_link(document, offset);
        if (!known || known->epoch != inspector->epoch)
            vec_push(out, offset);
    }
}

static void find_unknown_namesakes(const Inspector *inspector, const View *view, Offsets *out)
{
    Str name = document_word_text(view->document,
                                  document_any_word_from(view->document, view_offset(view)));
    if (name.len)
        find_unknown(inspector, view->document, 0, SIZE_MAX, name, out);
}

bool inspector_knows_namesakes(const Inspector *inspector, const View *view)
{
    Offsets unknown = {0};
    find_unknown_namesakes(inspector, view, &unknown);
    bool knows = unknown.len == 0;
    vec_free(&unknown);
    return knows;
}

/* `screens` from the top of the view: 0 is what shows, 1 what lies below it, -1 what lies above. */
static void find_unknown_in_sight(const Inspector *inspector, const View *view, int screens,
                                  Offsets *out)
{
    int64_t first = view->top + (int64_t)screens * view->height;
    for (int64_t row = first < 1 ? 1 : first; row < first + view->height; row++) {
        uint32_t line = view_line_at_row(view, row);
        size_t start = document_line_start(view->document, line);
        size_t end = document_line_start(view->document, line + 1);
        if (line == view->line && view->column > LINE_BYTES_MAX / 2)
            start += view->column - LINE_BYTES_MAX / 2;
        find_unknown(inspector, view->document, start,
                     end < start + LINE_BYTES_MAX ? end : start + LINE_BYTES_MAX, STR(""), out);
    }
}

static void choose_links(Inspector *inspector, const InspectorNeeds *needs)
{
    static const int screens[] = {0, 1, -1};
    Offsets offsets = {0};
    const View *view = needs->waiting;
    if (needs->wants_namesakes)
        find_unknown_namesakes(inspector, view, &offsets);
    for (size_t turn = 0; offsets.len == 0 && turn < COUNT_OF(screens) * COUNT_OF(needs->in_sight);
         turn++) {
        size_t pane = turn % COUNT_OF(needs->in_sight);
        int screen = screens[turn / COUNT_OF(needs->in_sight)];
        view = needs->in_sight[pane];
        if (view && (screen == 0 || pane == 0))
            find_unknown_in_sight(inspector, view, screen, &offsets);
    }
    if (offsets.len)
        new_inspection(inspector, word_at_cursor(inspector, view, 0))->offsets = offsets;
}

static void run_unused_job(BackgroundJob *job)
{
    UnusedJob *search = (UnusedJob *)job;
    UnusedNames *found = &search->found;
    Snapshot *snapshot =
        versions_snapshot(job->jobs->versions, search->document->version, &job->cancel, NULL);
    if (!snapshot)
        return;
    UnusedRange range = {search->document->path, found->start_offset, found->end_offset,
                         UNUSED_FILES_MAX};
    UnusedVerdicts verdicts = {0};
    unused_judge(snapshot, &search->one_thread, range, &job->cancel, &verdicts);
    vec_each (const UnusedVerdict, verdict, &verdicts)
        if (verdict->reason == REASON_NONE)
            map_put(&found->offsets, map_key(verdict->offset, 0), search->document);
    vec_free(&verdicts);
    snapshot_release(snapshot);
}

static void finish_unused_job(BackgroundJob *job)
{
    UnusedJob *search = (UnusedJob *)job;
    UnusedNames *known = &search->document->unused;
    if (cancel_requested(&job->cancel)) {
        map_free(&search->found.offsets);
    } else {
        map_free(&known->offsets);
        *known = search->found;
    }
    search->inspector->unused_job = NULL;
    document_release(search->document);
    free(search);
}

/* Has the definitions in sight judged, and those around them. */
static void find_unused(Inspector *inspector, const View *view)
{
    TextDocument *document = view->document;
    uint32_t start = document_line_start(document, view_line_at_row(view, view->top));
    uint32_t end = document_line_start(document, view_line_at_row(view, view->top + view->height));
    const UnusedNames *known = &document->unused;
    if (inspector->unused_job && ((UnusedJob *)inspector->unused_job)->document != document)
        cancel_request(&inspector->unused_job->cancel);
    if (inspector->unused_job || (known->epoch == inspector->epoch &&
                                  known->start_offset <= start && end < known->end_offset))
        return;
    UnusedJob *search = memory_new(1, sizeof *search);
    search->job.run = run_unused_job;
    search->job.finish = finish_unused_job;
    search->inspector = inspector;
    search->one_thread = *inspector->jobs->settings;
    search->one_thread.jobs = 1;
    search->document = document_retain(document);
    search->found = (UnusedNames){start > UNUSED_MARGIN_BYTES ? start - UNUSED_MARGIN_BYTES : 0,
                                  end + UNUSED_MARGIN_BYTES, .epoch = inspector->epoch};
    inspector->unused_job = &search->job;
    jobs_start(inspector->jobs, &search->job);
}

static bool lacks_arms(const Inspector *inspector, const View *view)
{
    return view && language_family(view->document->language) != FAMILY_OTHER &&
           view->document->left_out_epoch != inspector->epoch + 1;
}

void inspector_update(Inspector *inspector, const InspectorNeeds *needs,
                      const IndexProgress *progress)
{
    if (progress->generation != inspector->generation)
        inspector_forget(inspector);
    inspector->generation = progress->generation;
    InspectedWord wanted =
        needs->cursor ? word_at_cursor(inspector, needs->cursor, needs->meanings) : inspector->word;
    bool wants_insight = !covers(&inspector->word, &wanted);
    Inspection *running = inspector->inspection;
    if (running) {
        bool has_moved =
            running->word.document != wanted.document || running->word.offset != wanted.offset;
        if (wants_insight && (has_moved || !running->wants_insight) &&
            clock_steady_ms() > running->started_ms + PATIENCE_MS)
            cancel_request(&running->job.cancel);
        return;
    }
    if (wants_insight)
        new_inspection(inspector, wanted)->wants_insight = true;
    else if (needs->wants_stops && !needs->waiting->document->has_stops)
        new_inspection(inspector, word_at_cursor(inspector, needs->waiting, 0))->wants_stops = true;
    else if (lacks_arms(inspector, needs->in_sight[0]))
        new_inspection(inspector, word_at_cursor(inspector, needs->in_sight[0], 0))
            ->wants_left_out = true;
    else
        choose_links(inspector, needs);
    if (inspector->inspection)
        jobs_start(inspector->jobs, &inspector->inspection->job);
    else if (needs->in_sight[0] && progress->complete)
        find_unused(inspector, needs->in_sight[0]);
}

void inspector_forget(Inspector *inspector)
{
    inspector->epoch++;
    if (inspector->unused_job)
        cancel_request(&inspector->unused_job->cancel);
}

bool inspector_is_same_entity(const TextDocument *document, DocumentWord first, DocumentWord second)
{
    if (!str_equal(document_word_text(document, first), document_word_text(document, second)))
        return false;
    const KnownLink *one = document_link(document, first.offset);
    const KnownLink *other = document_link(document, second.offset);
    return one && other &&
           (one->link.key == other->link.key || !one->link.sure || !other->link.sure);
}

void inspector_free(Inspector *inspector)
{
    drop_resolver(inspector);
    document_release(inspector->word.document);
    arena_free(&inspector->insight_arena);
}
