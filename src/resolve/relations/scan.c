#include "resolve/relations/scan.h"

#include "match/word.h"
#include "resolve/c/meaning.h"
#include "resolve/macros/in_force.h"
#include "store/contents.h"

static void keep_passing(const Scan *scan, Str text, Family family, Str name, Offsets *offsets)
{
    Arena arena = {0};
    Unit *unit = NULL;
    size_t kept = 0;
    vec_each (uint32_t, offset, offsets) {
        if (!scan->text_passes(text, *offset, *offset + name.len))
            continue;
        unit = unit ? unit : unit_read(text, family, &arena);
        Spot spot = unit_spot(unit, text.ptr + *offset);
        if (spot.token && text.ptr + *offset < spot.token->text + spot.token->length &&
            scan->spot_passes(spot))
            offsets->items[kept++] = *offset;
    }
    offsets->len = kept;
    if (unit)
        unit_free(unit);
    arena_free(&arena);
}

void scan_name_in(Viewpoint *view, Str name, FileId only, const Scan *scan)
{
    WordScanner *scanner = word_scanner_new(name, NULL);
    FileIds files = {0};
    Offsets offsets = {0};
    Buffer text = {0};
    if (only == FILE_NONE)
        snapshot_files_holding(view->snapshot, name, &files);
    else
        vec_push(&files, only);
    for (size_t i = 0; scanner && i < files.len && !limits_is_cancelled(view); i++) {
        FileInfo info = snapshot_file(view->snapshot, files.items[i]);
        Family family = language_family(info.language);
        offsets.len = 0;
        if (family == FAMILY_OTHER || family == FAMILY_ASSEMBLY ||
            !contents_read(view->snapshot, info.path, &text, NULL) ||
            !word_scan(scanner, buffer_str(&text), &offsets, NULL))
            continue;
        keep_passing(scan, buffer_str(&text), family, name, &offsets);
        vec_each (uint32_t, offset, &offsets) {
            File *file = file_by_id(view, files.items[i]);
            Spot spot = file ? meaning_spot(file, *offset) : (Spot){0};
            if (spot.token && in_force_place(spot).position)
                scan->visit(scan->context, viewpoint_begin(view->resolver, file), spot);
        }
    }
    vec_free(&text);
    vec_free(&offsets);
    vec_free(&files);
    word_scanner_free(scanner);
}
