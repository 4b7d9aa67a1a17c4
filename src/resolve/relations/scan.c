#include "resolve/relations/scan.h"

#include "base/memory.h"
#include "match/word.h"
#include "resolve/c/meaning.h"
#include "resolve/macros/in_force.h"
#include "store/contents.h"

enum { FILES_PER_THREAD = 16 }; /* fewer are not worth starting one */

/* The filters need no resolver, so threads share the files among them. */
typedef struct {
    const Viewpoint *view;
    const Scan *scan;
    Str name;
    FileIds files;
    Offsets *passed; /* for each of them */
    atomic_size_t next;
} Filtering;

static void add_passing(const Filtering *filtering, Str text, Family family, Offsets found,
                        Offsets *passed)
{
    const Scan *scan = filtering->scan;
    Arena arena = {0};
    Unit *unit = NULL;
    vec_each (uint32_t, offset, &found) {
        if (!scan->text_passes(text, *offset, *offset + filtering->name.len))
            continue;
        unit = unit ? unit : unit_read(text, family, &arena);
        Spot spot = unit_spot(unit, text.ptr + *offset);
        if (spot.token && text.ptr + *offset < spot.token->text + spot.token->length &&
            scan->spot_passes(spot))
            vec_push(passed, *offset);
    }
    if (unit)
        unit_free(unit);
    arena_free(&arena);
}

static void filter_files(void *context, unsigned worker)
{
    (void)worker;
    Filtering *filtering = context;
    const Viewpoint *view = filtering->view;
    WordScanner *scanner = word_scanner_new(filtering->name, NULL);
    Buffer text = {0};
    for (size_t i; scanner && !limits_is_cancelled(view) &&
                   (i = atomic_fetch_add(&filtering->next, 1)) < filtering->files.len;) {
        FileInfo info = snapshot_file(view->snapshot, filtering->files.items[i]);
        Family family = language_family(info.language);
        Offsets found = {0};
        if (family != FAMILY_OTHER && family != FAMILY_ASSEMBLY &&
            contents_read(view->snapshot, info.path, &text, NULL) &&
            word_scan(scanner, buffer_str(&text), &found, NULL))
            add_passing(filtering, buffer_str(&text), family, found, &filtering->passed[i]);
        vec_free(&found);
    }
    vec_free(&text);
    word_scanner_free(scanner);
}

static void visit_file(Viewpoint *view, FileId id, Offsets offsets, const Scan *scan)
{
    File *file = offsets.len && !limits_is_cancelled(view) ? file_by_id(view, id) : NULL;
    for (size_t i = 0; file && i < offsets.len; i++) {
        Spot spot = meaning_spot(file, offsets.items[i]);
        if (spot.token && in_force_place(spot).position)
            scan->visit(scan->context, viewpoint_begin(view->resolver, file), spot);
    }
}

void scan_name_in(Viewpoint *view, Str name, FileId only, const Scan *scan)
{
    Filtering filtering = {.view = view, .scan = scan, .name = name};
    FileIds *files = &filtering.files;
    if (only == FILE_NONE)
        snapshot_files_holding(view->snapshot, name, files);
    else
        vec_push(files, only);
    filtering.passed = memory_new(files->len, sizeof *filtering.passed);
    size_t threads = files->len / FILES_PER_THREAD + 1;
    pool_run(threads < view->settings->jobs ? (unsigned)threads : view->settings->jobs,
             filter_files, &filtering);
    for (size_t i = 0; i < files->len; i++) {
        visit_file(view, files->items[i], filtering.passed[i], scan);
        vec_free(&filtering.passed[i]);
    }
    free(filtering.passed);
    vec_free(files);
}
