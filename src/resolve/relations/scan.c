#include "resolve/relations/scan.h"

#include "match/word.h"
#include "resolve/c/meaning.h"
#include "resolve/macros/in_force.h"
#include "store/contents.h"

void scan_name_in(Viewpoint *view, Str name, FileId only, ScanFilter *passes, ScanVisitor *visit,
                  void *context)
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
        vec_each (uint32_t, offset, &offsets) {
            File *file = passes(buffer_str(&text), *offset, *offset + name.len)
                             ? file_by_id(view, files.items[i])
                             : NULL;
            Spot spot = file ? meaning_spot(file, *offset) : (Spot){0};
            if (spot.token && in_force_place(spot).position)
                visit(context, viewpoint_begin(view->resolver, file), spot);
        }
    }
    vec_free(&text);
    vec_free(&offsets);
    vec_free(&files);
    word_scanner_free(scanner);
}
