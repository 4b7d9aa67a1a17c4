/* What lasts between runs, for each tree: marks, the trail and what was typed at the prompts.
 * wendrc(5) describes the file. Any number of wends may share it: each merges its own records in
 * under a lock, and replaces the file whole. */
#ifndef WEND_UI_HISTORY_JOURNAL_H
#define WEND_UI_HISTORY_JOURNAL_H

#include "ui/documents/place.h"

typedef enum { RECORD_MARK, RECORD_VISIT, RECORD_TYPED, RECORD_KINDS } RecordKind;

typedef struct {
    RecordKind kind;
    Str label; /* a mark's letter, or a prompt's name */
    Place place;
    Str text; /* of the place's line, or as typed */
    bool is_unsaved;
} JournalRecord;

typedef struct {
    Arena arena;
    Str file;                   /* empty if the user has no home */
    VEC(JournalRecord) records; /* the newest last */
} Journal;

/* Reads nothing yet. */
void journal_init(Journal *journal, Str root);
void journal_free(Journal *journal);

/* Copies `record`, which replaces one for the same letter, line or text. */
void journal_add(Journal *journal, JournalRecord record);

/* Takes in what the file holds, and writes it if anything is unsaved. On failure the records stay
 * in memory. */
bool journal_sync(Journal *journal, Error *error);

/* The newest record of that kind and label but `age`, or NULL. */
const JournalRecord *journal_find(const Journal *journal, RecordKind kind, Str label, size_t age);

#endif
