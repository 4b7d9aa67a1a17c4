#include "index/hurry.h"

#include "base/memory.h"
#include "match/word.h"
#include "store/contents.h"
#include "tree/file.h"

#include <fcntl.h>
#include <unistd.h>

enum {
    LINE_LOOKED_AT_BYTES = 200,
    FIRST_ROUND_FILES = 32,
    ROUND_GROWTH = 4,
    DEPTHS = 16,
    TOP_SHARE = 3, /* at most one file in so many is at the top */
    STAGED_FILES = 1000,
};

/* The order of the scan. What most people ask for is defined near the top of a tree, so a likely
 * definition there does not wait for the rest to be read. */
typedef enum { STAGE_TOP, STAGE_REST, STAGE_LARGE } ScanStage;

/* What a glance at an occurrence suggests; a file is as promising as its best. */
typedef enum {
    PROMISE_NONE,
    PROMISE_PROSE,
    PROMISE_USE,
    PROMISE_MEMBER,
    PROMISE_DEFINITION
} Promise;

typedef struct {
    const ListedFile *file;
    Promise promise;
} Prospect;

typedef VEC(Prospect) Prospects;

typedef struct {
    Crew *crew;
    const Snapshot *snapshot;
    Str name;
    const Cancel *cancel;
    int root;
    size_t top_depth;
    Prospects prospects;
    atomic_size_t next;
    atomic_bool failed;
    Error *error;
} HurryScan;

static Promise judge_occurrence(Str text, size_t offset, size_t name_bytes)
{
    size_t start = offset;
    while (start > 0 && text.ptr[start - 1] != '\n' && offset - start < LINE_LOOKED_AT_BYTES)
        start--;
    Str before = str_slice(text, start, offset);
    if (before.len == 0 || (before.ptr[0] != ' ' && before.ptr[0] != '\t'))
        return PROMISE_DEFINITION;
    /* Indented, and after a type or a keyword: `int flags;`, `def name(`. */
    Str lead = str_trim(before);
    Str after = str_slice(text, offset + name_bytes, offset + name_bytes + 1);
    bool follows_word = lead.len > 0 && (str_is_name_byte((unsigned char)lead.ptr[lead.len - 1]) ||
                                         str_ends_with(lead, STR("*")));
    return follows_word && after.len > 0 && strchr(";([", after.ptr[0]) &&
                   !str_ends_with(lead, STR("return"))
               ? PROMISE_MEMBER
               : PROMISE_USE;
}

static Promise judge_file(const HurryScan *scan, Str path, Str text, const Offsets *offsets)
{
    if (offsets->len == 0 || file_is_binary(text))
        return PROMISE_NONE;
    const Language *language = contents_language(scan->crew->tree.settings, path, (Str){0});
    if (!language || language_has(language, LANGUAGE_DATA | LANGUAGE_PROSE))
        return PROMISE_PROSE;
    Promise best = PROMISE_USE;
    for (size_t i = 0; i < offsets->len && best != PROMISE_DEFINITION; i++) {
        Promise promise = judge_occurrence(text, offsets->items[i], scan->name.len);
        best = promise > best ? promise : best;
    }
    return best;
}

static void scan_files(void *context, unsigned worker)
{
    (void)worker;
    HurryScan *scan = context;
    Error cause;
    Buffer text = {0};
    Offsets offsets = {0};
    WordScanner *scanner = word_scanner_new(scan->name, &cause);
    bool sound = scanner != NULL;
    while (sound && !cancel_requested(scan->cancel)) {
        size_t next = atomic_fetch_add(&scan->next, 1);
        if (next >= scan->prospects.len)
            break;
        Prospect *prospect = &scan->prospects.items[next];
        Str path = prospect->file->path;
        if (snapshot_find_file(scan->snapshot, path) != FILE_NONE ||
            !file_read_source(scan->root, path.ptr, &text, NULL))
            continue;
        offsets.len = 0;
        sound = word_scan(scanner, buffer_str(&text), &offsets, &cause);
        prospect->promise = judge_file(scan, path, buffer_str(&text), &offsets);
    }
    if (!sound && !atomic_exchange(&scan->failed, true))
        error_set(scan->error, "%s", cause.message);
    word_scanner_free(scanner);
    vec_free(&offsets);
    vec_free(&text);
}

/* Among equals, a file near the top of the tree is likelier to be the one that is meant. */
static int compare_likeliest_first(const void *left, const void *right)
{
    const Prospect *a = left;
    const Prospect *b = right;
    if (a->promise != b->promise)
        return a->promise > b->promise ? -1 : 1;
    if (a->file->path.len != b->file->path.len)
        return a->file->path.len < b->file->path.len ? -1 : 1;
    return str_compare(a->file->path, b->file->path);
}

/* Indexes the best `most` of those that promise at least `least`, and forgets them. In rounds of
 * growing size, each committed, so that the first answer comes early. */
static bool index_prospects(HurryScan *scan, Promise least, size_t most)
{
    Prospects *prospects = &scan->prospects;
    size_t kept = 0;
    size_t wanted = 0;
    vec_each (Prospect, prospect, prospects) {
        wanted += prospect->promise >= least && wanted < most;
        if (prospect->promise != PROMISE_NONE)
            prospects->items[kept++] = *prospect;
    }
    prospects->len = kept;
    vec_sort(prospects, compare_likeliest_first);
    FileQueue round = {0};
    bool done = true;
    for (size_t next = 0, size = FIRST_ROUND_FILES; done && next < wanted; size *= ROUND_GROWTH) {
        for (round.len = 0; round.len < size && next < wanted; next++) {
            vec_push(&round, prospects->items[next].file);
            prospects->items[next].promise = PROMISE_NONE;
        }
        done = crew_index(scan->crew, &round, false, scan->cancel, scan->error);
    }
    vec_free(&round);
    return done;
}

static size_t depth_of(Str path)
{
    size_t depth = 0;
    for (size_t i = 0; i < path.len && depth < DEPTHS - 1; i++)
        depth += path.ptr[i] == '/';
    return depth;
}

/* The files above this depth are the top of the tree. A small tree is scanned at one go. */
static size_t depth_below_top(const ListedFiles *files)
{
    size_t counts[DEPTHS] = {0};
    vec_each (const ListedFile, file, files)
        counts[depth_of(file->path)]++;
    size_t depth = 0;
    for (size_t room = files->len / TOP_SHARE; files->len >= STAGED_FILES && counts[depth] <= room;)
        room -= counts[depth++];
    return depth;
}

static bool scan_stage(HurryScan *scan, const ListedFiles *files, ScanStage stage)
{
    atomic_store(&scan->next, scan->prospects.len);
    vec_each (const ListedFile, file, files) {
        ScanStage own = file->size_bytes > LARGE_FILE_BYTES      ? STAGE_LARGE
                        : depth_of(file->path) < scan->top_depth ? STAGE_TOP
                                                                 : STAGE_REST;
        if (!file->problem && own == stage)
            vec_push(&scan->prospects, (Prospect){file, PROMISE_NONE});
    }
    pool_run(scan->crew->tree.settings->jobs, scan_files, scan);
    return !atomic_load(&scan->failed);
}

bool hurry_name(Crew *crew, const ListedFiles *files, Str name, HurryExtent extent,
                const Cancel *cancel, Error *error)
{
    int root = open(crew->tree.root.ptr, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (root < 0)
        return error_errno(error, "cannot read %s", crew->tree.root.ptr);
    Snapshot *snapshot = store_snapshot(crew->store);
    HurryScan scan = {.crew = crew,
                      .snapshot = snapshot,
                      .name = name,
                      .cancel = cancel,
                      .root = root,
                      .top_depth = depth_below_top(files),
                      .error = error};
    Promise least = extent == HURRY_DEFINITIONS ? PROMISE_MEMBER : PROMISE_PROSE;
    bool done = scan_stage(&scan, files, STAGE_TOP) &&
                index_prospects(&scan, PROMISE_DEFINITION, FIRST_ROUND_FILES);
    for (ScanStage stage = STAGE_REST; done && stage <= STAGE_LARGE; stage++)
        done = scan_stage(&scan, files, stage) && index_prospects(&scan, least, SIZE_MAX);
    vec_free(&scan.prospects);
    snapshot_release(snapshot);
    close(root);
    return done;
}
