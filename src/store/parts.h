/* What a snapshot is made of. For store/ alone. */
#ifndef WEND_STORE_PARTS_H
#define WEND_STORE_PARTS_H

#include "base/map.h"
#include "store/segment.h"

/* A segment, less the files that have since changed or gone. */
typedef struct {
    Segment *segment;
    FileId first_file;
    uint32_t hidden_count;
    uint8_t *hidden; /* a bit for each file; NULL while none is set */
} Part;

typedef VEC(Part) Parts;

struct Snapshot {
    atomic_uint references;
    Arena arena;
    Str root;
    CompileCache *compile_cache;
    Repository *repository;
    ObjectId revision;
    Parts parts;
    FileId file_limit;
    bool complete;
    CtagsMark ctags;
    Map unsaved;            /* by the hash of their paths: see unsaved.h */
    uint32_t unsaved_parts; /* the last so many each hold the entry of one of those */
};

/* An empty snapshot. Its maker may change it until it is shared. `index_folder` may be empty. */
Snapshot *snapshot_new(Str root, Str index_folder);

/* The same, of the tree that `earlier` is of. */
Snapshot *snapshot_new_after(const Snapshot *earlier);

/* Retains `segment`, and copies `hidden`, which may be NULL. The result lasts until the next. */
Part *snapshot_add_part(Snapshot *snapshot, Segment *segment, const uint8_t *hidden);

/* The part that holds the segment of that id, or NULL. */
Part *snapshot_find_part(const Snapshot *snapshot, uint64_t segment_id);

/* Like snapshot_find_file(), but passes over the segments of `series`, unless that is 0. */
FileId snapshot_find_file_outside(const Snapshot *snapshot, Str path, uint64_t series);

void snapshot_hide_file(Snapshot *snapshot, FileId file);

static inline uint32_t part_file_count(const Part *part)
{
    return part->segment->header->file_count;
}

static inline size_t part_hidden_bytes(const Part *part)
{
    return ((size_t)part_file_count(part) + 7) / 8;
}

static inline bool part_hides(const Part *part, uint32_t file)
{
    return part->hidden && part->hidden[file / 8] >> file % 8 & 1;
}

#endif
