/* The rows of one question, which stream in from a job. */
#ifndef WEND_UI_ANSWER_H
#define WEND_UI_ANSWER_H

#include "query/browser/question.h"
#include "ui/jobs.h"
#include "ui/place.h"

enum { ANSWER_ITEMS_MAX = 1000000 };

typedef struct Answer Answer;

/* What a row has in a tree. */
typedef struct {
    Str name;
    Target target; /* TARGET_NONE for a leaf */
    bool is_cycle;
    Answer *children; /* NULL until it is opened */
} Branch;

/* A row as the browser keeps it. */
typedef struct {
    Place place;
    Str name;
    Str text; /* without its indent, and of a long line only the part around the match */
    uint32_t match_start; /* in `text` */
    uint32_t match_length;
    Str note;            /* "write  in probe()" */
    const char *section; /* or NULL */
    Branch *branch;      /* NULL outside trees */
    Role role;
    bool sure;
    bool is_remark; /* `text` is what a tool said about the line */
} Item;

typedef VEC(Item *) Items;

struct Answer {
    Job job;
    Question question;
    Place origin; /* of a target that is a position, to ask again after an edit */
    Items items;
    Heading heading;
    size_t limit; /* of rows; 0 if they do not come from a question */
    bool is_done;
    bool is_cut;         /* it was stopped, or had more rows than its limit */
    Error failure;       /* or empty */
    uint64_t generation; /* of the index that answered; valid once it is done */
    atomic_uint percent; /* of a search through many files */
    int64_t started_ms;
    int64_t done_ms;

    /* The rest is answer.c's. */
    unsigned references;
    Strs paths_to_check;
    Arena arena; /* the job's, while it runs */
    Buffer note;
    Item *last;
    size_t count;
    pthread_mutex_t lock; /* guards the next two */
    Items incoming;
    Heading incoming_heading;
    Error job_failure;
};

typedef struct {
    Question question;
    Place origin;
    Str subject;    /* heads the answer until the question gives a better one; may be empty */
    Strs on_screen; /* files to index first, if they have changed */
    size_t limit;   /* of rows */
} Request;

/* Copies the request, but for its query's `start` and `paths`, which must last. */
Answer *answer_ask(Jobs *jobs, const Request *request);

/* One that is done, and gets its rows from answer_add_place(). */
Answer *answer_new(void);
void answer_add_place(Answer *answer, Place place, Str name, Str text);

/* Has it a question, which can be asked again? One from answer_new() has none. */
bool answer_has_question(const Answer *answer);

/* Has it found that something which the tree defines has no callers? */
bool answer_finds_uncalled(const Answer *answer);

/* Takes in what the job has found. True if there are new rows. */
bool answer_update(Answer *answer);

/* Stops its job, and those of the levels below. */
void answer_cancel(Answer *answer);

/* Cancels and releases it. Takes NULL. */
void answer_free(Answer *answer);

/* Should it be asked again, now that the index is at `progress`? While the index is being built,
 * a costly question is left to rest between times. */
bool answer_is_outdated(const Answer *answer, const IndexProgress *progress);

#endif
