/* The queries as the browser asks them: with a heading, in sections, as one level of a tree, and
 * with the reason when there are no rows. */
#ifndef WEND_QUERY_BROWSER_QUESTION_H
#define WEND_QUERY_BROWSER_QUESTION_H

#include "query/changes/version.h"
#include "query/core/query.h"

/* A question that is no query. */
typedef enum {
    ASIDE_NONE,
    ASIDE_LINE_BEFORE, /* where the target's line is in the base of the version */
    ASIDE_REVISIONS,   /* what one might compare with: rows with a name and text, but no place */
} Aside;

typedef struct {
    Query query;
    bool follows;            /* what Enter shows at the target; `query.kind` is then unused */
    const Target *ancestors; /* in a tree, the targets of the levels above, the root's first */
    size_t depth;            /* their number */
    const Version *version;  /* that the target is in, or NULL; it outlasts the question */
    Aside aside;
    uint32_t earlier_line; /* ASIDE_LINE_BEFORE: the answer, if it is known */
} Question;

typedef struct {
    const char *title;   /* "References" */
    Str subject;         /* "queue.length" */
    bool is_grouped;     /* its rows read best under their files' names */
    bool is_jump;        /* the first row is the one place that a link leads to */
    bool has_references; /* it has no callers, and its references show where its address goes */
    Str remark;          /* why there are no rows, or none but near names */
    Str notice;          /* why there may be more rows than these */
} Heading;

typedef struct {
    const Row *row;
    const char *section;          /* or NULL */
    Str node;                     /* in a tree, the name that the row stands for */
    Target branch;                /* what to ask about for the level below; or TARGET_NONE */
    bool is_cycle;                /* `branch` is the entity of a level above */
    const Version *version;       /* that the row is in; NULL for the question's */
    const Version *level_version; /* that `branch` is in; NULL for the row's */
    bool is_untouched;            /* the change has left this use alone */
    size_t calls; /* if the node stands for several: `row` is the first of so many */
} Reply;

/* Called as a RowSink is, and their text lasts as long. A heading replaces the one before. */
typedef struct {
    void (*heading)(void *context, const Heading *heading);
    bool (*reply)(void *context, const Reply *reply);
    void *context;
} QuestionSink;

/* As query_run(). The snapshot is that of the question's version, unless it has an aside. */
bool question_run(const Snapshot *snapshot, const Settings *settings, const Question *question,
                  const QuestionSink *sink, const Cancel *cancel, Error *error);

/* The heading that stands until question_run() gives a better one. */
Heading question_heading(const Question *question);

/* Do its rows open into further levels? */
bool question_is_tree(const Question *question);

#endif
