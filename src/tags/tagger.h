/* One long-lived ctags process, which tags text after text. For one thread at a time.
 *
 * It sees only one file, which wend refills: no name from the tree reaches its option parser,
 * and it reads no configuration. One that dies or stalls is replaced. */
#ifndef WEND_TAGS_TAGGER_H
#define WEND_TAGS_TAGGER_H

#include "base/pool.h"
#include "tags/ctags.h"
#include "tags/rows.h"

enum { TAGGER_MAX_MEGABYTES = 32, TAGGER_MEMORY_MEGABYTES = 1024 };

typedef struct Tagger Tagger;

typedef struct {
    Str text; /* must last until tagger_collect() */
    Family family;
    const char *parser; /* one that ctags_has_parser(); NULL lets ctags choose by the next */
    Str base_name;
} TagRequest;

typedef enum {
    TAGGING_DONE,
    TAGGING_TOO_LARGE, /* the text is past TAGGER_MAX_MEGABYTES, or the tags out of proportion */
    TAGGING_TIMED_OUT,
    TAGGING_FAILED,    /* ctags died or printed nonsense over this text, twice */
    TAGGING_EXHAUSTED, /* likewise, but only after long work, as when it runs out of memory */
    TAGGING_STOPPED,   /* cancelled, or ctags does not work at all: see the error */
} Tagging;

/* Starts no process yet. `ctags` must outlive it. */
Tagger *tagger_new(const Ctags *ctags);
void tagger_free(Tagger *tagger);

/* Hands over a text and returns, so that the caller can work while ctags does. */
void tagger_submit(Tagger *tagger, const TagRequest *request, const Cancel *cancel);

/* Waits for the tags of that text and appends them. They last until the next submission. */
Tagging tagger_collect(Tagger *tagger, Tags *tags, const Cancel *cancel, Error *error);

#endif
