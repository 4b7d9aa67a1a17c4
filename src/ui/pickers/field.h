/* A line of typed text, with readline's editing keys and a history. A zeroed Field is empty. */
#ifndef WEND_UI_PICKERS_FIELD_H
#define WEND_UI_PICKERS_FIELD_H

#include "config/keys.h"
#include "ui/history/journal.h"

enum { FIELD_BYTES_MAX = 1000 };

typedef struct {
    const char *name; /* shown before the text; it also names the field's history */
    Buffer text;
    size_t cursor; /* a byte offset */
    Buffer killed; /* what Ctrl-Y puts back */
    Buffer draft;  /* what was typed before the history was called up */
    size_t age;    /* how far back in the history the text is from; 0 is the draft */
} Field;

void field_start(Field *field, const char *name, Str text);
void field_free(Field *field);

Str field_text(const Field *field);

/* Types or edits. False for a key that means nothing here. */
bool field_press(Field *field, Key key, const Journal *journal);

/* Does this key close the field without an answer? */
bool field_is_abandoned_by(const Field *field, Key key);

/* Does this key with Alt mean something in a field? */
bool field_takes_alt(Key key);

/* Takes pasted text, without its last line end. Any other control character becomes a space. */
void field_paste(Field *field, Str text);

/* Steps to an older text of the history, or with a positive `direction` to a newer. */
void field_recall(Field *field, int direction, const Journal *journal);

/* Adds the text to the history. */
void field_remember(const Field *field, Journal *journal);

#endif
