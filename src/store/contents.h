/* The text and the language of a tree's files. Everything above the index reads files through here,
 * so that a snapshot alone decides what a path holds: what is on the disk, what git has in the
 * snapshot's revision, or an unsaved text. Any thread may call. */
#ifndef WEND_STORE_CONTENTS_H
#define WEND_STORE_CONTENTS_H

#include "base/buffer.h"
#include "base/error.h"
#include "config/settings.h"
#include "store/snapshot.h"

/* Replaces `text` with the file at `path`, as file_read() gives it. The file need not be in the
 * index. On failure `text` is empty. */
bool contents_read(const Snapshot *snapshot, Str path, Buffer *text, Error *error);

/* A number that changes whenever the file does; 0 if there is no such file. */
uint64_t contents_stamp(const Snapshot *snapshot, Str path);

/* That number as the snapshot knows it, without a look at the disk; 0 if it does not. `file` is the
 * entry of `path`, or FILE_NONE. */
uint64_t contents_indexed_stamp(const Snapshot *snapshot, Str path, FileId file);

/* Appends the names of the files and folders directly inside `folder`, with their text in `arena`.
 * Hidden ones are left out. */
void contents_list_folder(const Snapshot *snapshot, Str folder, Arena *arena, Strs *names);

/* Do the settings leave this path out of the tree? */
bool contents_is_excluded(const Settings *settings, Str path);

/* A file's language: by the settings, else by its name, else by the first line of `text`, which may
 * be empty. NULL if the table has no row for it. */
const Language *contents_language(const Settings *settings, Str path, Str text);

#endif
