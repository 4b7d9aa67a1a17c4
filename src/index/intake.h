/* From a listed file to its entry in a batch: reading, language, words, facts and tags.
 * For index/ alone, and for one thread at a time. */
#ifndef WEND_INDEX_INTAKE_H
#define WEND_INDEX_INTAKE_H

#include "store/batch.h"
#include "tags/ctags.h"
#include "tree/listing.h"

typedef struct Intake Intake;

/* Stands for all that decides a file's entry besides the file itself. */
uint64_t intake_recipe(const Settings *settings);

/* The stamp of a FILE_UNTAGGED entry, which holds only while ctags stays the same. */
uint64_t intake_untagged_stamp(const Ctags *ctags, const ListedFile *file);

/* `root` is the tree's open folder. The arguments must outlive it. */
Intake *intake_new(int root, Repository *repository, const Settings *settings, const Ctags *ctags);
void intake_free(Intake *intake);

/* A file that cannot be read or tagged is added with the reason. False, which spoils the batch,
 * when cancelled or if ctags does not work at all or git lacks the file. */
bool intake_add(Intake *intake, const ListedFile *file, Batch *batch, const Cancel *cancel,
                Error *error);

/* The tags that `text` would get as the file at `path`, after which comes a NUL. They last until
 * the next call. NULL on failure. */
const Tags *intake_tag_text(Intake *intake, Str path, Str text, const Cancel *cancel, Error *error);

/* Adds the entry that `text` would have as the file at `path`. It fails as intake_add() does. */
bool intake_add_text(Intake *intake, Str path, Str text, Batch *batch, Error *error);

#endif
