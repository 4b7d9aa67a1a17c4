/* Judges the definitions of some files together, in three steps:
 *
 *  1. Each file is searched for the uses of its own definitions. Most have one there.
 *  2. All other files are searched for the rest at once.
 *  3. What is left is checked for the uses that no occurrence shows, such as attributes. */
#ifndef WEND_QUERY_UNUSED_BATCH_H
#define WEND_QUERY_UNUSED_BATCH_H

#include "query/unused/candidate.h"
#include "query/unused/name_counts.h"
#include "query/unused/verdicts.h"

/* What all the batches of a query share. Start zeroed but for the first five. */
typedef struct {
    Run *run;
    uint32_t start_offset; /* only the definitions from here up to `end_offset` are judged */
    uint32_t end_offset;
    size_t most_files;        /* see uses_find_elsewhere() */
    const NameCounts *counts; /* or NULL, to resolve every name */

    bool is_prepared;
    Map exporting_folders;
    VEC(const Language *) unread_languages; /* of the files that the index could not read */
} UnusedSearch;

typedef struct {
    FileVerdicts judged;         /* one verdict for each definition, in order */
    UnusedCandidates candidates; /* those that the file itself does not use */
    VEC(size_t) verdict_numbers; /* of each of those */
    Arena arena;
} JudgedFile;

/* Fills in `files`, which has a zeroed entry for each of `paths`. False on an error. */
bool batch_judge(UnusedSearch *search, const Strs *paths, JudgedFile *files);

void batch_free_file(JudgedFile *file);
void batch_free_search(UnusedSearch *search);

#endif
