/* Each question as a stream of rows. The browser and the printers both ask here. */
#ifndef WEND_QUERY_CORE_QUERY_H
#define WEND_QUERY_CORE_QUERY_H

#include "resolve/api/resolve.h"
#include "resolve/api/values.h"
#include "tree/line_log.h"

typedef enum {
    QUERY_PLACE, /* the target itself: one row at a place, or the rows of a list */
    QUERY_DEFINITIONS,
    QUERY_REFERENCES,
    QUERY_WRITES,
    QUERY_CALLERS,
    QUERY_CALLEES,
    QUERY_ROUTES, /* from `target` to `to` */
    QUERY_BASES,
    QUERY_DERIVED,
    QUERY_OVERRIDES,
    QUERY_INCLUDERS,
    QUERY_OUTLINE,
    QUERY_TYPES,
    QUERY_MEMBERS,
    QUERY_BODIES,       /* definitions, with their `body` and `comment` */
    QUERY_COUNTERPARTS, /* the source of a header, or the header of a source */
    QUERY_MESSAGE,      /* the literals that could have printed a line of a log */
    QUERY_LITERAL,      /* the string literals that are exactly some text */
    QUERY_OVERVIEW,     /* what a folder holds, or a file defines */
    QUERY_LANDMARKS,    /* where one might begin to read */
    QUERY_INACTIVE,     /* the arms of a file that the configuration leaves out */
    QUERY_SYMBOLS,
    QUERY_FILES,
    QUERY_GREP,
    QUERY_UNUSED,
    QUERY_CHANGED,
    QUERY_LOG,
    QUERY_EXPANSION,
    QUERY_VALUE,
    QUERY_NEAR_NAMES, /* definitions of names spelled nearly like one that has none */
} QueryKind;

typedef enum {
    TARGET_NONE,
    TARGET_NAME,      /* `text`, in `scope` if that is not empty */
    TARGET_PLACE,     /* `path`, with `line` and `column` where they are not 0 */
    TARGET_DIRECTORY, /* `path`, which is empty for the root */
    TARGET_PATTERN,   /* `text`: fuzzy letters, a PCRE2 pattern, or revisions */
    TARGET_LIST,      /* `text`: a tool's output, with places, stack frames or a patch in it */
} TargetKind;

typedef struct {
    TargetKind kind;
    Str text;
    Str scope; /* parts joined by "::" */
    Str path;  /* as in the snapshot: relative to the root, or absolute outside it */
    uint32_t line;
    uint32_t column; /* in bytes */
    bool is_frame;   /* a name from a stack frame, so a function is meant */
} Target;

/* What a route must pass: a function that `target` means, or else a file that `glob` matches. */
typedef struct {
    Target target;
    Str glob;
} Via;

typedef struct {
    QueryKind kind;
    Target target;
    Str start;     /* the absolute start directory, for relative paths in a list and in `paths` */
    Strs paths;    /* --path globs */
    bool mentions; /* also list occurrences in comments and strings */
    bool declarations; /* an outline has them too */
    bool indirect;     /* also, as possible rows, the calls through a pointer or a virtual method */
    uint32_t depth;    /* or 0: that many levels of a tree */
    Target to;
    const Via *vias; /* in order */
    size_t via_count;
    size_t routes; /* how many are wanted; 0 for a few */
    size_t best;   /* symbols and files: only about this many of the best are wanted; 0 is all */
    bool terse;    /* only each row's place, text and match are wanted, which can cost less */
    bool wants_values;  /* on the rows of definitions */
    Value value;        /* what QUERY_VALUE seeks */
    uint32_t steps;     /* of QUERY_EXPANSION; 0 is all */
    bool in_later_side; /* changes: what is removed stands where it was, if its file is still there
                         */
    Error *notice;      /* or NULL: gets the limit, if any, that may have cost it rows */
    atomic_uint *percent; /* or NULL: a scan of many files keeps here how far it is */
} Query;

typedef enum { CHANGE_NONE, CHANGE_ADDED, CHANGE_CHANGED, CHANGE_REMOVED } Change;

/* One end of the edge that a row of a tree or a route stands for. */
typedef struct {
    uint64_t key;
    Str scope;
    Str name;
} RowEnd;

/* Its text lasts only for the call of the sink. */
typedef struct {
    Str path; /* as in the snapshot */
    uint32_t line;
    uint32_t column; /* in bytes */
    uint32_t length; /* of the match in `text`, in bytes */
    Str name;
    Str text;
    Role role;
    Str kind;
    Str scope;
    Str in;
    Str remark; /* in a list: what the tool said after the place, unless that is the line itself */
    Target in_place;     /* where the name of `in` stands, to ask for its callers; or TARGET_NONE */
    uint32_t end_line;   /* or 0 */
    uint32_t first_line; /* of a definition, whose name may stand lower; or 0 */
    Str type;            /* see Shape, as for the next */
    Str signature;
    Str body;          /* from `first_line` to `end_line`, without the last line end */
    Str comment;       /* the lines above those that belong to them, with their line ends */
    Str when;          /* the conditions around it */
    Activity activity; /* of `when` */
    bool sure;
    uint64_t evidence; /* for resolve_explain() */
    EntityKey entity;  /* that it is a site of; 0 if that is not known */

    Str through;    /* of an indirect call: the name that it spells */
    Target reached; /* if `name` is that of a function reached: where it stands; else TARGET_NONE */
    uint32_t depth; /* the level in a tree or the step in a route, from 1; else 0 */
    uint32_t route; /* from 1; else 0 */
    RowEnd from; /* with a `depth`: the caller, derived class or includer. kept_add() drops both */
    RowEnd to;

    Str revision;         /* the commit that its place is in; empty for the work tree */
    const Commit *commit; /* in a log; else NULL */
    Change change;
    uint32_t lines_added;
    uint32_t lines_removed;
    uint32_t lines_to_change; /* from `line` down to the first that differs */
    uint32_t absent_line; /* if its file lacks it: its line in the side of the change that has it */

    Value value;   /* of the constant that it defines */
    Str expansion; /* of the macro that is used there: on one line, and laid out as code */
    Str code;
} Row;

/* Where it stands, as the target of another query. */
static inline Target row_place(const Row *row)
{
    return (Target){TARGET_PLACE, .path = row->path, .line = row->line, .column = row->column};
}

/* Gets the rows in their final order, on any thread but never on two at once. Returns false to end
 * the query. */
typedef bool RowSink(void *context, const Row *row);

/* QUERY_SYMBOLS and QUERY_FILES take a pattern or no target; QUERY_FILES and QUERY_UNUSED take a
 * directory. A place without a column stands for what its line defines. Rows of QUERY_FILES have
 * no text when `best` is set.
 *
 * False on an error; no rows, a cancelled query and one that the sink ended are not errors.
 * Any number of queries may run at once. */
bool query_run(const Snapshot *snapshot, const Settings *settings, const Query *query,
               RowSink *sink, void *context, const Cancel *cancel, Error *error);

/* The same with the caller's resolver, and its snapshot, settings and way to cancel, so that one
 * query gains from the files that another has read. The resolver may be trimmed. */
bool query_run_with(Resolver *resolver, const Query *query, RowSink *sink, void *context,
                    Error *error);

/* Are this query's rows in path and line order, so that they read best grouped by file? */
bool query_is_grouped(QueryKind kind);

/* Appends "Store::put": a name with the innermost part of its scope. */
void row_add_label(Str scope, Str name, Buffer *out);

/* The `role` field of a row: "definition", "call". */
Str row_role_name(Role role);

/* The `change` field: "added". Empty for CHANGE_NONE. */
Str row_change_name(Change change);

/* Appends what follows a row's text: "in probe()  local", "member in Scope". */
void row_describe(const Row *row, Buffer *out);

/* Appends "if CONFIG_SMP" or "off: if !CONFIG_SMP", if the row has a condition. */
void row_describe_condition(const Row *row, Buffer *out);

#endif
