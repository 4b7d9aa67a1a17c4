/* The file that names an index's live segments, and the files that each of them hides. Replacing it
 * is the only commit point. For store/ alone. */
#ifndef WEND_STORE_MANIFEST_H
#define WEND_STORE_MANIFEST_H

#include "base/buffer.h"
#include "store/parts.h"

#define MANIFEST_NAME "manifest"
#define MANIFEST_DRAFT_NAME "manifest.new"
#define SEGMENT_SUFFIX ".segment"

typedef struct {
    uint64_t recipe; /* stands for all, besides the files, that decides the index's contents */
    uint64_t birth;  /* drawn when an index is begun */
    uint64_t commit; /* drawn at each commit */
} ManifestIds;

typedef enum {
    MANIFEST_SOUND,
    MANIFEST_ABSENT,
    MANIFEST_FOREIGN, /* of another format or recipe */
    MANIFEST_DAMAGED,
} ManifestState;

/* Reads and checks the manifest in `folder`, into `bytes`. */
ManifestState manifest_read(Str folder, uint64_t recipe, Buffer *bytes, ManifestIds *ids);

/* The snapshot that a sound manifest describes, sharing the segments that `previous` has open. A
 * segment that is missing or damaged is left out, and sets `lost`. */
Snapshot *manifest_open(Str folder, Str bytes, const Snapshot *previous, bool *lost);

/* The caller holds the commit lock. Sets `errno` on failure, and leaves the old manifest. */
bool manifest_write(Str folder, ManifestIds ids, const Snapshot *snapshot);

Str manifest_segment_path(Arena *arena, Str folder, uint64_t segment_id);

#endif
