/* The rows of one question, which stream in from a job. */
#ifndef WEND_UI_LIST_RESULTS_H
#define WEND_UI_LIST_RESULTS_H

#include "query/browser/question.h"
#include "ui/background/jobs.h"
#include "ui/documents/place.h"

enum { RESULTS_ITEMS_MAX = 1000000 };

typedef struct Results Results;
typedef struct Item Item;

/* What a row has in a tree. */
typedef struct {
    Str name;
    Target target; /* TARGET_NONE for a leaf */
    bool is_cycle;
    Results *children;      /* NULL until it is opened */
    const Version *version; /* of `target` */
    Str through;            /* what an indirect call goes through */
    Item **calls; /* the leaves that it opens into first, if it stands for several calls */
    size_t call_count;
} TreeNode;

/* A row as the browser keeps it. */
struct Item {
    Place place;
    Str name;
    Str text; /* without its indent, and of a long line only the part around the match */
    uint32_t match_start; /* in `text` */
    uint32_t match_length;
    Str note;      /* "write  in probe()" */
    Str condition; /* "off: if !CONFIG_SMP" */
    Str group;     /* the heading that it stands under in place of its file's; or empty */
    Str signature; /* in an outline, like the next */
    uint16_t nesting;
    uint16_t route;      /* from 1; else 0 */
    const char *section; /* or NULL */
    TreeNode *branch;    /* NULL outside trees */
    Role role;
    bool sure;
    bool is_remark; /* `text` is what a tool said about the line */
    bool is_left_out;
    bool is_test;
    bool is_macro;
    Change change;
    bool is_untouched; /* a use that the change has left alone */
};

typedef VEC(Item *) Items;

/* Is it a stack frame that is not in the tree, and so has only its text? */
static inline bool results_item_is_missing(const Item *item)
{
    return item->place.path.len == 0;
}

/* Does the filter keep it? query/core/filter.h has the language. */
bool results_item_passes(Str filter, const Item *item);

struct Results {
    BackgroundJob job;
    Question question;
    Place origin; /* of a target that is a position, to ask again after an edit */
    Items items;
    Heading heading;
    size_t limit; /* of rows; 0 if they do not come from a question */
    bool is_done;
    bool is_cut;               /* it was stopped, or had more rows than its limit */
    Error failure;             /* or empty */
    uint64_t generation;       /* of the index that answered; valid once it is done */
    const void *configuration; /* that was in use when it was asked */
    atomic_uint percent;       /* of a search through many files */
    int64_t started_ms;
    int64_t done_ms;

    /* The rest is results.c's. */
    unsigned references;
    Strs paths_to_check;
    Arena arena; /* the job's, while it runs */
    Buffer note;
    Item *last;
    Offsets open_ends;    /* in an outline, the last lines of the definitions around the next row */
    Version last_version; /* as a reply gave it, and as it is kept */
    const Version *kept_version;
    size_t count;
    pthread_mutex_t lock; /* guards the next two */
    Items incoming;
    Heading incoming_heading;
    Error job_failure;
    uint64_t job_generation;
};

typedef struct {
    Question question;
    Place origin;
    Str subject;    /* heads the answer until the question gives a better one; may be empty */
    Strs on_screen; /* files to index first, if they have changed */
    size_t limit;   /* of rows */
} ResultsRequest;

/* Copies the request, but for its query's `start` and `paths`, which must last. */
Results *results_ask(Jobs *jobs, const ResultsRequest *request);

/* One that is done, and gets its rows from results_add_place(). */
Results *results_new(void);
void results_add_place(Results *results, Place place, Str name, Str text);

/* Has it a question, which can be asked again? One from results_new() has none. */
bool results_has_question(const Results *results);

/* Takes in what the job has found. True if there are new rows. */
bool results_update(Results *results);

/* Stops its job, and those of the levels below. They count as done at once. */
void results_cancel(Results *results);

/* Cancels and releases it. Takes NULL. */
void results_free(Results *results);

/* Should it be asked again, now that the index is at `progress`? While the index is being built,
 * a costly question is asked less often. */
bool results_is_outdated(const Results *results, const IndexProgress *progress);

#endif
