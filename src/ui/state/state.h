/* Everything that a running browser holds. The modules that include this one act on it as a whole;
 * those in the folders above know nothing of it. */
#ifndef WEND_UI_STATE_STATE_H
#define WEND_UI_STATE_STATE_H

#include "match/pattern.h"
#include "ui/background/document_cache.h"
#include "ui/background/expansion_job.h"
#include "ui/background/inspector.h"
#include "ui/history/history.h"
#include "ui/pickers/picker.h"
#include "ui/state/options.h"

typedef enum { PANE_SOURCE, PANE_DEFINITION, PANE_LIST, PANE_COUNT } Pane;

/* The first row of each pane's area is its title. A hidden pane has no height. */
typedef struct {
    Area panes[PANE_COUNT];
    Area divider;
    Area overlay; /* of a page, or of a picker's rows */
    Area preview; /* of a picker */
    Area status;
} Layout;

typedef enum { PROMPT_CLOSED, PROMPT_SEARCH, PROMPT_FILTER, PROMPT_LINE, PROMPT_MARK } PromptKind;

/* A question on the status line, and what to put back if it is abandoned. */
typedef struct {
    PromptKind kind;
    Field field;
    View view_before;
    ListMark selection_before;
    Buffer filter_before;
} Prompt;

typedef struct {
    Action action;
    uint32_t count; /* 0 if none was typed */
} ActionCall;

/* The lines from `anchor` to Source's cursor, while Source stays in that document. */
typedef struct {
    TextDocument *document; /* retained; NULL if nothing is selected */
    uint32_t anchor;
} LineSelection;

/* The checks of the whole tree, which run in the background. */
typedef struct {
    bool is_due;        /* one starts as soon as none is running */
    bool is_owed;       /* the user has paused since the last */
    int64_t started_ms; /* of the one that is running, or 0 */
    int64_t rested_ms;  /* before this, a mere pause starts none */
} TreeChecks;

typedef struct {
    const BrowserOptions *options;
    const Settings *settings;
    Arena arena;
    Jobs jobs;
    DocumentCache cache;
    Inspector inspector;
    Journal journal;
    History history;
    IndexProgress progress;
    TreeChecks tree_checks;

    View source;
    View preview;     /* of the selected row of the List or a picker */
    View route_start; /* while its end is being picked, which takes over the preview */
    View definition;
    Buffer definition_caption;
    uint64_t definition_origin; /* a hash of the path whose name Definition explains */
    ExpansionSlot expansion;
    uint64_t expanded_use; /* a hash of the place that was last expanded */
    uint32_t expanded_step;
    bool is_undefined; /* the tree does not define the name under the cursor */
    Buffer enclosing;
    Buffer condition;
    Results *uses; /* of the definition under the cursor, which Definition shows instead; or NULL */
    LineSelection selection;
    List *list;     /* or NULL, like the next */
    List *followed; /* the answer to Enter, until it is known whether that is a jump */
    Pane focus;
    bool is_previewing;    /* while the List has the focus, Source shows its selection */
    bool follows_best_row; /* no key has been pressed, so Source goes to the best row as it comes */
    Error preview_failure;

    View page; /* help and the like; it covers the panes if it has a document */
    Picker picker;
    Prompt prompt;
    Pattern *search; /* or NULL */

    Theme theme;
    Canvas canvas;
    Layout layout;
    bool is_zoomed;
    bool is_side_by_side;
    bool shows_search;
    bool shows_blame;
    bool hides_tests;
    bool wraps;
    bool folds_arms;
    BuildChoice build; /* what the configuration in use was read from */
    VEC(struct Configuration *)
    configurations; /* that the browser has read; jobs may still use any */
    Error message;  /* on the status line until the next key */
    bool is_warning;
    Strs notices;
    size_t notices_read; /* state_notice_count(), when their page was last opened */

    uint32_t count;      /* typed so far */
    Key prefix;          /* the first key of a pair, or 0 */
    Buffer pasted;       /* until the paste ends */
    ActionCall deferred; /* awaits the inspector */
    VEC(Event) typed_ahead;
    int64_t last_key_ms;
    int64_t keys_held_until_ms; /* at the latest, while the result of one is awaited */
    BackgroundJob *hurry;       /* running, like the next two; or NULL */
    BackgroundJob *check;
    BackgroundJob *blame;
    BackgroundJob *revision_job; /* indexes the revision that is shown; or NULL */
    const Version *unindexable;  /* the last for which that failed */
    int hunk_sought;             /* the direction of a step into a file that is loading; or 0 */
    uint64_t hurried_name;       /* a hash */

    bool is_leaving;
    Row picked; /* its text is in `arena` */
} Browser;

/* The view that the Source pane shows, and the one that keys act on. Either may be empty. */
View *state_shown_view(Browser *browser);
View *state_active_view(Browser *browser);

/* Is this line of the view among the selected ones? */
bool state_is_selected(const Browser *browser, const View *view, uint32_t line);
void state_drop_selection(Browser *browser);

/* Do the movement keys act on the List? */
bool state_is_in_list(const Browser *browser);

/* The absolute path for one that was typed: from the start directory, or after `~/` from home. */
Str state_typed_path(Browser *browser, Str typed);

/* Both put a line on the status line. */
void state_say(Browser *browser, const char *format, ...) __attribute__((format(printf, 2, 3)));
void state_warn(Browser *browser, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Warns once of something lasting, and keeps it for the page of notices. */
void state_add_notice(Browser *browser, Str text);

static inline size_t state_notice_count(const Browser *browser)
{
    return browser->notices.len + browser->progress.files_skipped;
}

static inline Style state_style(const Browser *browser, StyleRole role)
{
    return browser->theme.styles[role];
}

/* What that key does when it is pressed by itself. */
static inline Action state_action_of(const Browser *browser, Key key)
{
    return keymap_action(&browser->settings->keys, (Chord){key, 0});
}

/* How many times to do it. */
static inline int64_t state_times(ActionCall call)
{
    return call.count ? call.count : 1;
}

#endif
