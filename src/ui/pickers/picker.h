/* A list to choose from that narrows as the user types. A zeroed Picker is closed. */
#ifndef WEND_UI_PICKERS_PICKER_H
#define WEND_UI_PICKERS_PICKER_H

#include "match/fuzzy.h"
#include "ui/list/results.h"
#include "ui/pickers/field.h"

typedef enum {
    PICKER_CLOSED,
    PICKER_SYMBOLS, /* these three ask anew for each text */
    PICKER_FILES,
    PICKER_GREP,
    PICKER_OUTLINE, /* these narrow the rows that they were given */
    PICKER_TRAIL,
    PICKER_MARKS,
    PICKER_REVISIONS, /* text that is in no row is itself the choice */
} PickerKind;

typedef struct {
    PickerKind kind;
    Field field;
    Fuzzy fuzzy;            /* of the last part of the text */
    ResultsRequest request; /* its target's text is the field's */
    Error pattern_mistake;  /* why the text is searched for as it stands; or empty */
    Results *results;       /* or NULL */
    Results *next;          /* for newer text, or a newer index; it takes over once it has rows */
    Items shown;
    Results *recent; /* the places that lead the rows while nothing is typed; or NULL */
    size_t selected;
    size_t top;
    uint32_t start_line;  /* the outline first selects what stands at or above this line */
    Target position;      /* the line and column typed after a file's name, or 0 */
    bool ends_route;      /* the symbol is where routes from the cursor are to lead */
    bool is_edited;       /* since the last picker_update() */
    bool keeps_selection; /* `next` is for the same text */
    Key waiting_key;      /* one that acts on the rows, and waits for them; or 0 */
} Picker;

/* Is it one of the kinds that ask anew for each text? */
bool picker_asks(PickerKind kind);

/* `request` is for the kinds that ask; the others take over `rows`. */
void picker_open(Picker *picker, PickerKind kind, Str text, const ResultsRequest *request,
                 Results *rows);
void picker_close(Picker *picker);

/* Asks what the text now calls for, and takes in the rows that have arrived. */
void picker_update(Picker *picker, Jobs *jobs, const IndexProgress *progress);

/* Are the first rows for the present text there, or known to be none? */
bool picker_is_ready(const Picker *picker);

/* Are any rows still on their way? */
bool picker_is_busy(const Picker *picker);

/* NULL if there are no rows. */
const Item *picker_selection(const Picker *picker);

/* Where the selection leads. There must be one. */
Place picker_place(const Picker *picker);

/* Moves the selection, which stops at the ends. */
void picker_move(Picker *picker, int64_t rows);

#endif
