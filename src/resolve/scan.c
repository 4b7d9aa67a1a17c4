#include "resolve/scan.h"

#include "match/word.h"
#include "resolve/macros.h"
#include "resolve/meaning.h"
#include "store/contents.h"

void scan_name(Resolver *resolver, Str name, ScanFilter *passes, ScanVisitor *visit, void *context)
{
    WordScanner *scanner = word_scanner_new(name, NULL);
    FileIds files = {0};
    Offsets offsets = {0};
    Buffer text = {0};
    snapshot_files_holding(resolver->snapshot, name, &files);
    for (size_t i = 0; scanner && i < files.len && !cancel_requested(resolver->cancel); i++) {
        FileInfo info = snapshot_file(resolver->snapshot, files.items[i]);
        Family family = language_family(info.language);
        offsets.len = 0;
        if (family == FAMILY_OTHER || family == FAMILY_ASSEMBLY ||
            !contents_read(resolver->snapshot, info.path, &text, NULL) ||
            !word_scan(scanner, buffer_str(&text), &offsets, NULL))
            continue;
        vec_each (uint32_t, offset, &offsets) {
            File *file = passes(buffer_str(&text), *offset, *offset + name.len)
                             ? file_by_id(resolver, files.items[i])
                             : NULL;
            Spot spot = file ? meaning_spot(file, *offset) : (Spot){0};
            resolver_begin(resolver, file);
            if (spot.token && macros_origin(spot).position)
                visit(context, spot);
        }
    }
    vec_free(&text);
    vec_free(&offsets);
    vec_free(&files);
    word_scanner_free(scanner);
}
