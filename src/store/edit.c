#include "store/edit.h"

#include "base/path.h"
#include "store/manifest.h"
#include "store/store.h"
#include "tree/file.h"

#include <errno.h>
#include <unistd.h>

/* Has someone else indexed the file as it is now, while `added` waited in its batch? */
static bool is_outdated(Str root, const FileInfo *added, const FileInfo *present)
{
    Arena arena = {0};
    struct stat status;
    bool outdated = added->stamp != present->stamp &&
                    lstat(path_join(&arena, root, added->path).ptr, &status) == 0 &&
                    file_stamp(&status) == present->stamp;
    arena_free(&arena);
    return outdated;
}

bool edit_apply_change(Snapshot *next, const void *context, Segment *fresh)
{
    const StoreChange *change = context;
    FileIds hidden = {0};
    vec_each (Str, path, &change->removed)
        vec_push(&hidden, snapshot_find_file(next, *path));
    for (uint32_t file = 0; fresh && file < fresh->header->file_count; file++) {
        FileRecord record = segment_record(fresh, file);
        FileInfo added = segment_file_info(fresh, &record);
        FileId old = snapshot_find_file_outside(next, added.path, change->series);
        if (old == FILE_NONE)
            continue;
        FileInfo present = snapshot_file(next, old);
        vec_push(&hidden,
                 is_outdated(next->root, &added, &present) ? next->file_limit + file : old);
    }
    if (fresh)
        snapshot_add_part(next, fresh, NULL);
    vec_each (FileId, file, &hidden)
        if (*file != FILE_NONE)
            snapshot_hide_file(next, *file);
    vec_free(&hidden);
    next->complete = next->complete || change->completes;
    if (next->ctags.version == 0)
        next->ctags = change->ctags;
    return true;
}

bool edit_apply_ctags(Snapshot *next, const void *context, Segment *fresh)
{
    (void)fresh;
    const CtagsMark *ctags = context;
    if (ctags->version != next->ctags.version) {
        for (FileId file = 0; file < next->file_limit; file++)
            snapshot_hide_file(next, file);
        next->complete = false;
    }
    next->ctags = *ctags;
    return true;
}

bool edit_apply_merge(Snapshot *next, const void *context, Segment *fresh)
{
    const Parts *merged = context;
    FileId number = snapshot_add_part(next, fresh, NULL)->first_file;
    vec_each (Part, before, merged) {
        const Part *now = snapshot_find_part(next, before->segment->id);
        if (!now)
            return false;
        for (uint32_t file = 0; file < part_file_count(before); file++) {
            if (part_hides(before, file))
                continue;
            snapshot_hide_file(next, part_hides(now, file) ? number : now->first_file + file);
            number++;
        }
    }
    return true;
}

static bool link_segment(const Loan *loan, uint64_t id)
{
    Arena arena = {0};
    bool is_linked = loan->to_folder.len == 0 ||
                     link(manifest_segment_path(&arena, loan->from_folder, id).ptr,
                          manifest_segment_path(&arena, loan->to_folder, id).ptr) == 0 ||
                     errno == EEXIST;
    arena_free(&arena);
    return is_linked;
}

bool edit_apply_loan(Snapshot *next, const void *context, Segment *fresh)
{
    (void)fresh;
    const Loan *loan = context;
    if (next->parts.len > 0)
        return false;
    vec_each (const Part, part, &loan->lent->parts) {
        FileId first = snapshot_add_part(next, part->segment, part->hidden)->first_file;
        if (!link_segment(loan, part->segment->id))
            for (FileId file = first; file < next->file_limit; file++)
                snapshot_hide_file(next, file);
    }
    vec_each (const FileId, file, loan->hidden)
        snapshot_hide_file(next, *file);
    next->ctags = loan->lent->ctags;
    return true;
}
