#include "ui/scout.h"

#include "base/memory.h"

enum {
    SLICE_MS = 25,     /* of work on links, after which the cursor has its turn again */
    PATIENCE_MS = 100, /* before work on a position that the cursor has left is cancelled */
    WORDS_PER_SURVEY = 2000,
    LINE_BYTES_MAX = 2000, /* of a very long line, only this much around the cursor gets links */
};

struct Survey {
    Job job;
    Scout *scout;
    Spot spot; /* the document and the epoch, whatever is asked */
    int64_t started_ms;
    bool wants_insight;
    bool wants_stops;
    Offsets offsets; /* of the words whose links are wanted */

    Arena arena;
    Insight insight;
    Offsets stops;
    VEC(Link) links; /* of the first words */
};

typedef struct {
    Job job;
    Scout *scout;
    Spot spot;
    Target definition;
    bool is_unreferenced;
} Proof;

static void drop_resolver(Scout *scout)
{
    if (!scout->resolver)
        return;
    resolver_free(scout->resolver);
    snapshot_release(scout->snapshot);
}

static void survey_links(Survey *survey, Resolver *resolver, Source *source)
{
    vec_each (const uint32_t, offset, &survey->offsets) {
        Link link = {.kind = LINK_NONE};
        if (source && *offset < source->text.len)
            link = inspect_link(resolver, source, *offset);
        if (link.kind == LINK_DEFINITION &&
            inspect_may_be_unreferenced(resolver, survey->scout->snapshot, source, *offset))
            link.kind = LINK_UNPROVEN;
        if (cancel_requested(&survey->job.cancel))
            return;
        vec_push(&survey->links, link);
        if (clock_steady_ms() >= survey->started_ms + SLICE_MS)
            return;
    }
}

static void run_survey(Job *job)
{
    Survey *survey = (Survey *)job;
    Scout *scout = survey->scout;
    if (!scout->resolver || scout->resolver_epoch != survey->spot.epoch) {
        drop_resolver(scout);
        scout->snapshot = indexer_snapshot(job->jobs->indexer);
        scout->resolver = resolver_new(scout->snapshot, job->jobs->settings);
        scout->resolver_epoch = survey->spot.epoch;
    }
    Resolver *resolver = scout->resolver;
    resolver_set_cancel(resolver, &job->cancel);
    Error ignored; /* the pane says why the file cannot be read */
    Source *source = resolver_open(resolver, survey->spot.document->path, &ignored);
    if (source && survey->wants_insight && survey->spot.offset < source->text.len)
        survey->insight = inspect_position(resolver, source, survey->spot.offset,
                                           survey->spot.meanings, &survey->arena);
    if (source && survey->wants_stops)
        inspect_stops(resolver, source, &survey->stops);
    survey_links(survey, resolver, source);
    resolver_set_cancel(resolver, NULL);
    resolver_trim(resolver);
}

static void keep_link(Document *document, uint32_t offset, Link link, unsigned epoch)
{
    KnownLink *known = document_link(document, offset);
    if (!known) {
        known = arena_new(&document->arena, KnownLink, 1);
        map_put(&document->links, map_key(offset, 0), known);
    }
    *known = (KnownLink){link, epoch};
}

static void keep_insight(Scout *scout, Survey *survey)
{
    document_release(scout->spot.document);
    arena_free(&scout->insight_arena);
    scout->spot = survey->spot;
    document_retain(scout->spot.document);
    scout->insight = survey->insight;
    scout->insight_arena = survey->arena;
    survey->arena = (Arena){0};
    scout->is_insight_new = true;
}

static void finish_survey(Job *job)
{
    Survey *survey = (Survey *)job;
    Document *document = survey->spot.document;
    bool is_whole = !cancel_requested(&job->cancel);
    if (survey->wants_insight && is_whole)
        keep_insight(survey->scout, survey);
    if (survey->wants_stops && is_whole) {
        document->stops.len = 0;
        vec_each (const uint32_t, stop, &survey->stops)
            vec_push(&document->stops, *stop);
        document->has_stops = true;
    }
    for (size_t i = 0; i < survey->links.len; i++)
        keep_link(document, survey->offsets.items[i], survey->links.items[i], survey->spot.epoch);
    survey->scout->survey = NULL;
    document_release(document);
    vec_free(&survey->offsets);
    vec_free(&survey->stops);
    vec_free(&survey->links);
    arena_free(&survey->arena);
    free(survey);
}

static Survey *new_survey(Scout *scout, Spot spot)
{
    Survey *survey = memory_new(1, sizeof *survey);
    survey->job.run = run_survey;
    survey->job.finish = finish_survey;
    survey->scout = scout;
    survey->spot = spot;
    survey->started_ms = clock_steady_ms();
    document_retain(spot.document);
    scout->survey = survey;
    return survey;
}

static Spot spot_of(const Scout *scout, const View *view, size_t meanings)
{
    Word word = meanings > 1 ? document_any_word_from(view->document, view_offset(view))
                             : document_word_from(view->document, view_offset(view));
    return (Spot){view->document, word.offset, word.length ? meanings : 0, scout->epoch};
}

static bool covers(const Spot *known, const Spot *wanted)
{
    return known->document == wanted->document && known->offset == wanted->offset &&
           known->epoch == wanted->epoch && known->meanings >= wanted->meanings;
}

const Insight *scout_insight(const Scout *scout, const View *view, size_t meanings)
{
    Spot wanted = spot_of(scout, view, meanings);
    return covers(&scout->spot, &wanted) ? &scout->insight : NULL;
}

/* Appends the offsets of the words from `start` to `end` whose links are not up to date, and that
 * read `name` if that is not empty. */
static void find_unknown(const Scout *scout, const Document *document, size_t start, size_t end,
                         Str name, Offsets *out)
{
    const Spans *spans = &document->spans;
    for (size_t i = spans_from(spans, start);
         i < spans->len && spans->items[i].offset < end && out->len < WORDS_PER_SURVEY; i++) {
        const Span *span = &spans->items[i];
        if (!document_is_word(document, span) ||
            (name.len && !str_equal(span_text(document_text(document), span), name)))
            continue;
        uint32_t offset = document_word_from(document, span->offset).offset;
        const KnownLink *known = document_link(document, offset);
        if (!known || known->epoch != scout->epoch)
            vec_push(out, offset);
    }
}

static void find_unknown_namesakes(const Scout *scout, const View *view, Offsets *out)
{
    Str name = document_word_text(view->document,
                                  document_any_word_from(view->document, view_offset(view)));
    if (name.len)
        find_unknown(scout, view->document, 0, SIZE_MAX, name, out);
}

bool scout_knows_namesakes(const Scout *scout, const View *view)
{
    Offsets unknown = {0};
    find_unknown_namesakes(scout, view, &unknown);
    bool knows = unknown.len == 0;
    vec_free(&unknown);
    return knows;
}

/* `screens` from the top of the view: 0 is what shows, 1 what lies below it, -1 what lies above. */
static void find_unknown_in_sight(const Scout *scout, const View *view, int screens, Offsets *out)
{
    int64_t first = view->top + (int64_t)screens * view->height;
    for (int64_t line = first < 1 ? 1 : first; line < first + view->height; line++) {
        size_t start = document_line_start(view->document, (uint32_t)line);
        size_t end = document_line_start(view->document, (uint32_t)line + 1);
        if (line == view->line && view->column > LINE_BYTES_MAX / 2)
            start += view->column - LINE_BYTES_MAX / 2;
        find_unknown(scout, view->document, start,
                     end < start + LINE_BYTES_MAX ? end : start + LINE_BYTES_MAX, STR(""), out);
    }
}

static void choose_links(Scout *scout, const Wishes *wishes)
{
    static const int screens[] = {0, 1, -1};
    Offsets offsets = {0};
    const View *view = wishes->errand;
    if (wishes->wants_namesakes)
        find_unknown_namesakes(scout, view, &offsets);
    for (size_t turn = 0; offsets.len == 0 && turn < COUNT_OF(screens) * COUNT_OF(wishes->in_sight);
         turn++) {
        size_t pane = turn % COUNT_OF(wishes->in_sight);
        int screen = screens[turn / COUNT_OF(wishes->in_sight)];
        view = wishes->in_sight[pane];
        if (view && (screen == 0 || pane == 0))
            find_unknown_in_sight(scout, view, screen, &offsets);
    }
    if (offsets.len)
        new_survey(scout, spot_of(scout, view, 0))->offsets = offsets;
}

static void run_proof(Job *job)
{
    Proof *proof = (Proof *)job;
    Settings modest = *job->jobs->settings;
    modest.jobs = 1;
    Snapshot *snapshot = indexer_snapshot(job->jobs->indexer);
    proof->is_unreferenced =
        inspect_is_unreferenced(snapshot, &modest, proof->definition, &job->cancel);
    snapshot_release(snapshot);
}

static void finish_proof(Job *job)
{
    Proof *proof = (Proof *)job;
    KnownLink *known = document_link(proof->spot.document, proof->spot.offset);
    if (known->epoch == proof->spot.epoch && !cancel_requested(&job->cancel))
        known->link.kind = proof->is_unreferenced ? LINK_UNREFERENCED : LINK_DEFINITION;
    proof->scout->proof = NULL;
    document_release(proof->spot.document);
    free(proof);
}

static void start_proof(Scout *scout, const View *view)
{
    Document *document = view->document;
    const Spans *spans = &document->spans;
    size_t end = document_line_start(document, view->top + view->height);
    size_t first = spans_from(spans, document_line_start(document, view->top));
    for (size_t i = first;
         i < spans->len && i < first + WORDS_PER_SURVEY && spans->items[i].offset < end; i++) {
        uint32_t offset = spans->items[i].offset;
        const KnownLink *known = document_link(document, offset);
        if (!known || known->epoch != scout->epoch || known->link.kind != LINK_UNPROVEN)
            continue;
        uint32_t line = document_line_at(document, offset);
        Proof *proof = memory_new(1, sizeof *proof);
        proof->job.run = run_proof;
        proof->job.finish = finish_proof;
        proof->scout = scout;
        proof->spot = (Spot){document_retain(document), offset, 0, scout->epoch};
        proof->definition = (Target){TARGET_PLACE, .path = document->path, .line = line,
                                     .column = offset - document_line_start(document, line) + 1};
        scout->proof = &proof->job;
        jobs_start(scout->jobs, &proof->job);
        return;
    }
}

void scout_update(Scout *scout, const Wishes *wishes, const IndexProgress *progress)
{
    if (progress->generation != scout->generation)
        scout_forget(scout);
    scout->generation = progress->generation;
    Spot wanted = wishes->cursor ? spot_of(scout, wishes->cursor, wishes->meanings) : scout->spot;
    bool wants_insight = !covers(&scout->spot, &wanted);
    Survey *running = scout->survey;
    if (running) {
        bool has_moved =
            running->spot.document != wanted.document || running->spot.offset != wanted.offset;
        if (wants_insight && (has_moved || !running->wants_insight) &&
            clock_steady_ms() > running->started_ms + PATIENCE_MS)
            cancel_request(&running->job.cancel);
        return;
    }
    if (wants_insight)
        new_survey(scout, wanted)->wants_insight = true;
    else if (wishes->wants_stops && !wishes->errand->document->has_stops)
        new_survey(scout, spot_of(scout, wishes->errand, 0))->wants_stops = true;
    else
        choose_links(scout, wishes);
    if (scout->survey)
        jobs_start(scout->jobs, &scout->survey->job);
    else if (!scout->proof && wishes->in_sight[0] && progress->complete)
        start_proof(scout, wishes->in_sight[0]);
}

void scout_forget(Scout *scout)
{
    scout->epoch++;
    if (scout->proof)
        cancel_request(&scout->proof->cancel);
}

bool scout_is_same_entity(const Document *document, Word first, Word second)
{
    if (!str_equal(document_word_text(document, first), document_word_text(document, second)))
        return false;
    const KnownLink *one = document_link(document, first.offset);
    const KnownLink *other = document_link(document, second.offset);
    return one && other &&
           (one->link.key == other->link.key || !one->link.sure || !other->link.sure);
}

void scout_free(Scout *scout)
{
    drop_resolver(scout);
    document_release(scout->spot.document);
    arena_free(&scout->insight_arena);
}
