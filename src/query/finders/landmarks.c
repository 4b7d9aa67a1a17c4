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
    NAMESAKES_MAX = 2, /* more definitions than this, and the uses are not of one thing */
    ENTRY_POINTS_SHOWN = 4,
    SHOWN_OF_EACH_SORT = 12,
};

typedef enum { LANDMARK_TYPE, LANDMARK_FUNCTION, LANDMARK_SORTS } LandmarkSort;

typedef struct {
    Str name;
    LandmarkSort sort;
    uint32_t files;
    size_t last_file;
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

/* `f(` is a function, unless it follows a `.`; `T x`, `T *x` and `Type` are types. */
static bool sort_of_use(Str text, const Span *span, LandmarkSort *sort)
{
    Str name = span_text(text, span);
    Str before = str_slice(text, 0, span->offset);
    Str after = str_from(text, span->offset + span->length);
    bool is_capitalised = isupper((unsigned char)name.ptr[0]);
    *sort = str_starts_with(after, STR("(")) ? LANDMARK_FUNCTION : LANDMARK_TYPE;
    if (name.len < 3 || str_ends_with(before, STR("->")) ||
        (str_ends_with(before, STR(".")) && !is_capitalised))
        return false;
    return *sort == LANDMARK_FUNCTION || is_capitalised || str_ends_with(name, STR("_t")) ||
           str_ends_with(before, STR("struct "));
}

static void count_names(Census *census, Str path, size_t number)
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
            *tally = (NameTally){arena_str(&run->arena, span_text(text, span)), sort, 0, SIZE_MAX};
            map_put(&census->by_name, key, tally);
            vec_push(&census->tallies, tally);
        }
        tally->files += tally->last_file != number;
        tally->last_file = number;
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

/* Its definitions of that sort in the tree's own code, the shallowest first. Returns how many
 * definitions there are that its uses might mean. */
static size_t find_definitions(Run *run, Str name, LandmarkSort sort, StoredTags *out)
{
    StoredTags tags = {0};
    snapshot_tags_named(run->snapshot, name, &tags);
    size_t rivals = 0;
    vec_each (const StoredTag, stored, &tags) {
        bool fits = is_of_sort(stored->tag.kind, sort);
        bool may_be_meant =
            fits || (sort == LANDMARK_FUNCTION &&
                     (stored->tag.kind == KIND_MACRO || stored->tag.kind == KIND_METHOD));
        if (!may_be_meant || !tag_is_definition(&stored->tag))
            continue;
        Str path = snapshot_file(run->snapshot, stored->file).path;
        if (!is_own_code(run, path))
            continue;
        rivals++;
        if (!fits || ((stored->tag.flags & TAG_STATIC) && language_is_unit(path)))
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
    return rivals;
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
    size_t includes;
} EntryPoint;

static int most_includes_first(const void *first, const void *second)
{
    const EntryPoint *a = first;
    const EntryPoint *b = second;
    return a->includes != b->includes ? (a->includes < b->includes ? 1 : -1)
                                      : (a->tag > b->tag) - (a->tag < b->tag);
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
        vec_push(&points, (EntryPoint){tag, includes.len});
    }
    vec_sort(&points, most_includes_first);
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

static void emit_most_used(Census *census, LandmarkSort sort)
{
    Run *run = census->run;
    StoredTags tags = {0};
    size_t tried = 0;
    size_t shown = 0;
    vec_each (NameTally *, each, &census->tallies) {
        const NameTally *tally = *each;
        if (tally->sort != sort || str_equal(tally->name, STR("main")))
            continue;
        if (tally->files < 2 || ++tried > NAMES_TRIED || shown == SHOWN_OF_EACH_SORT ||
            run_is_over(run))
            break;
        tags.len = 0;
        if (find_definitions(run, tally->name, sort, &tags) > NAMESAKES_MAX || tags.len == 0)
            continue;
        shown++;
        emit_tag(
            run, tags.items,
            arena_printf(&run->arena, "much used %.*s", STR_ARG(kind_name(tags.items->tag.kind))));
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
