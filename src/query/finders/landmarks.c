/* Where a reader might begin: the entry points, and the types and functions that most files use.
 * The index does not count uses, so a sample of the tree's own code does. A row's `kind` says why
 * it is listed. */
#include <ctype.h>

#include "query/core/path_sorts.h"
#include "query/core/row.h"
#include "query/finders/finders.h"
#include "query/finders/ranking.h"
#include "syntax/text/spans.h"

enum {
    SAMPLED_FILES = 150,
    SAMPLED_BYTES = 32 * 1024, /* of each */
    NAMES_TRIED = 300,
    LOOKUPS_MAX = 40, /* of each sort */
    ENTRY_POINTS_SHOWN = 4,
    NAMED_FACTOR = 3,
    SHOWN_OF_EACH_SORT = 12,
};

typedef enum { LANDMARK_TYPE, LANDMARK_FUNCTION, LANDMARK_SORTS } LandmarkSort;

typedef struct {
    FileId file;
    uint32_t offset;
} SampledUse;

typedef struct {
    Str name;
    LandmarkSort sort;
    uint32_t files;
    SampledUse first; /* in the first of those files, and in the last */
    SampledUse last;
} NameTally;

typedef struct {
    Run *run;
    Map by_name;
    VEC(NameTally *) tallies;
} Census;

static bool is_own_code(const Run *run, Str path)
{
    return path_sorts_of(run->settings, path) == PATH_OF_CODE && run_wants_path(run, path);
}

/* `f(` and `f<` are functions, unless they follow a `.`; `T x`, `T *x` and `Type` are types. */
static bool sort_of_use(Str text, const Span *span, LandmarkSort *sort)
{
    Str name = span_text(text, span);
    Str before = str_slice(text, 0, span->offset);
    Str after = str_from(text, span->offset + span->length);
    bool is_capitalised = isupper((unsigned char)name.ptr[0]);
    bool is_called =
        str_starts_with(after, STR("(")) || (str_starts_with(after, STR("<")) && !is_capitalised);
    *sort = is_called ? LANDMARK_FUNCTION : LANDMARK_TYPE;
    if (name.len < 3 || str_ends_with(before, STR("->")) ||
        (str_ends_with(before, STR(".")) && !is_capitalised))
        return false;
    return *sort == LANDMARK_FUNCTION || is_capitalised || str_ends_with(name, STR("_t")) ||
           str_ends_with(before, STR("struct "));
}

static void count_names(Census *census, Str path, FileId file)
{
    Run *run = census->run;
    Buffer contents = {0};
    Spans names = {0};
    (void)contents_read(run->snapshot, path, &contents, NULL); /* else it is empty */
    Str text = str_slice(buffer_str(&contents), 0, SAMPLED_BYTES);
    spans_scan(contents_language(run->settings, path, text), text, 1U << SPAN_NAME, &names);
    vec_each (const Span, span, &names) {
        LandmarkSort sort;
        if (!sort_of_use(text, span, &sort))
            continue;
        uint64_t key = str_hash(span_text(text, span), sort);
        NameTally *tally = map_get(&census->by_name, key);
        if (!tally) {
            tally = arena_new(&run->arena, NameTally, 1);
            *tally = (NameTally){arena_str(&run->arena, span_text(text, span)),
                                 sort,
                                 1,
                                 {file, span->offset},
                                 {file, span->offset}};
            map_put(&census->by_name, key, tally);
            vec_push(&census->tallies, tally);
        }
        tally->files += tally->last.file != file;
        tally->last = (SampledUse){file, span->offset};
    }
    vec_free(&names);
    vec_free(&contents);
}

static void take_sample(Census *census)
{
    Run *run = census->run;
    FileId limit = snapshot_file_limit(run->snapshot);
    FileId stride = limit / SAMPLED_FILES + 1;
    for (FileId start = 0; start < limit && !run_is_over(run); start += stride) {
        for (FileId id = start; id < limit && id < start + stride; id++) {
            FileInfo file = snapshot_file(run->snapshot, id);
            if (snapshot_file_is_live(run->snapshot, id) && !file.flags &&
                is_own_code(run, file.path)) {
                count_names(census, file.path, id);
                break;
            }
        }
    }
}

static bool is_of_sort(Kind kind, LandmarkSort sort)
{
    return sort == LANDMARK_FUNCTION ? kind == KIND_FUNCTION
                                     : kind == KIND_STRUCT || kind == KIND_CLASS ||
                                           kind == KIND_UNION || kind == KIND_ENUM;
}

/* Its definitions of that sort in the tree's own code, the shallowest first. */
static void find_definitions(Run *run, Str name, LandmarkSort sort, StoredTags *out)
{
    StoredTags tags = {0};
    snapshot_tags_named(run->snapshot, name, &tags);
    vec_each (const StoredTag, stored, &tags) {
        if (!is_of_sort(stored->tag.kind, sort) || !tag_is_definition(&stored->tag))
            continue;
        Str path = snapshot_file(run->snapshot, stored->file).path;
        if (!is_own_code(run, path) || ((stored->tag.flags & TAG_STATIC) && language_is_unit(path)))
            continue;
        vec_push(out, *stored);
        for (StoredTag *at = &vec_last(out); at > out->items; at--) {
            if (snapshot_file(run->snapshot, at[-1].file).path.len <= path.len)
                break;
            *at = at[-1];
            at[-1] = *stored;
        }
    }
    vec_free(&tags);
}

static void emit_tag(Run *run, const StoredTag *stored, Str remark)
{
    Source *source =
        resolver_open(run_resolver(run), snapshot_file(run->snapshot, stored->file).path, NULL);
    if (!source)
        return;
    Line line = lines_at_number(&source->lines, stored->tag.line);
    size_t column = str_find_name(line.text, stored->tag.name, 0);
    Row row = row_at_offset(source->path, &source->lines,
                            line.start + (column < line.text.len ? column : 0));
    row.name = stored->tag.name;
    row.role = ROLE_DEFINITION;
    row.kind = remark;
    run_deliver(run, &row);
}

typedef struct {
    const StoredTag *tag;
    size_t weight;
} EntryPoint;

static int weightiest_first(const void *first, const void *second)
{
    const EntryPoint *a = first;
    const EntryPoint *b = second;
    return a->weight != b->weight ? (a->weight < b->weight ? 1 : -1)
                                  : (a->tag > b->tag) - (a->tag < b->tag);
}

/* `main.go`, or `perf/perf.c`. */
static bool is_named_as_main(Str path)
{
    Str stem = str_before_last(str_after_last(path, '/'), '.');
    return str_equal(stem, STR("main")) ||
           str_equal(stem, str_after_last(str_before_last(path, '/'), '/'));
}

/* A program that matters includes more than a build's little helpers do. */
static void emit_entry_points(Run *run)
{
    StoredTags mains = {0};
    VEC(EntryPoint) points = {0};
    Includes includes = {0};
    find_definitions(run, STR("main"), LANDMARK_FUNCTION, &mains);
    vec_each (const StoredTag, tag, &mains) {
        includes.len = 0;
        snapshot_includes(run->snapshot, tag->file, &includes);
        size_t factor =
            is_named_as_main(snapshot_file(run->snapshot, tag->file).path) ? NAMED_FACTOR : 1;
        vec_push(&points, (EntryPoint){tag, (includes.len + 1) * factor});
    }
    vec_sort(&points, weightiest_first);
    for (size_t i = 0; i < points.len && i < ENTRY_POINTS_SHOWN; i++)
        emit_tag(run, points.items[i].tag, STR("entry point"));
    vec_free(&includes);
    vec_free(&points);
    vec_free(&mains);
}

static int most_files_first(const void *first, const void *second)
{
    const NameTally *a = *(NameTally *const *)first;
    const NameTally *b = *(NameTally *const *)second;
    return a->files != b->files ? (a->files < b->files ? 1 : -1) : str_compare(a->name, b->name);
}

/* The one of `tags` that the use means, or NULL. */
static const StoredTag *tag_meant(Run *run, SampledUse use, const StoredTags *tags)
{
    Resolver *resolver = run_resolver(run);
    resolver_trim(resolver);
    Source *source = resolver_open(resolver, snapshot_file(run->snapshot, use.file).path, NULL);
    Entities meant = source && use.offset < source->text.len
                         ? resolve_at(resolver, source, use.offset)
                         : (Entities){0};
    Sites sites =
        meant.len && meant.items->sure ? resolve_sites(resolver, meant.items) : (Sites){0};
    if (sites.len == 0)
        return NULL;
    uint32_t line = lines_number_at(&sites.items->source->lines, sites.items->offset);
    vec_each (const StoredTag, stored, tags)
        if (stored->file == sites.items->source->file && stored->tag.line == line)
            return stored;
    return NULL;
}

/* Two uses in different files must agree on what the name means. */
static void emit_most_used(Census *census, LandmarkSort sort)
{
    Run *run = census->run;
    StoredTags tags = {0};
    size_t tried = 0;
    size_t lookups = 0;
    size_t shown = 0;
    vec_each (NameTally *, each, &census->tallies) {
        const NameTally *tally = *each;
        if (tally->sort != sort || str_equal(tally->name, STR("main")))
            continue;
        if (tally->files < 2 || ++tried > NAMES_TRIED || shown == SHOWN_OF_EACH_SORT ||
            lookups == LOOKUPS_MAX || run_is_over(run))
            break;
        tags.len = 0;
        find_definitions(run, tally->name, sort, &tags);
        lookups += tags.len > 0;
        const StoredTag *meant = tags.len ? tag_meant(run, tally->last, &tags) : NULL;
        if (!meant || meant != tag_meant(run, tally->first, &tags))
            continue;
        shown++;
        emit_tag(run, meant,
                 arena_printf(&run->arena, "much used %.*s", STR_ARG(kind_name(meant->tag.kind))));
    }
    vec_free(&tags);
}

bool find_landmarks(Run *run)
{
    emit_entry_points(run);
    Census census = {.run = run};
    take_sample(&census);
    vec_sort(&census.tallies, most_files_first);
    for (LandmarkSort sort = 0; sort < LANDMARK_SORTS; sort++)
        emit_most_used(&census, sort);
    map_free(&census.by_name);
    vec_free(&census.tallies);
    return true;
}
