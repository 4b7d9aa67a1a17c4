/* What the resolver answers with, in every language: sources, sites and entities. */
#ifndef WEND_RESOLVE_STATE_RESULTS_H
#define WEND_RESOLVE_STATE_RESULTS_H

#include "store/snapshot.h"
#include "syntax/text/lines.h"

/* A bit for each Limit of limits.h. */
typedef uint32_t LimitSet;

typedef struct Resolver Resolver;

/* A file's text as it was when the resolver read it. It need not be in the index. */
typedef struct Source {
    Str path; /* as in the snapshot */
    Str text;
    FileId file; /* or FILE_NONE */
    const Language *language;
    LineCursor lines;   /* for anyone's use */
    Resolver *resolver; /* which has read it */
} Source;

typedef enum {
    ROLE_USE,
    ROLE_DEFINITION,
    ROLE_DECLARATION,
    ROLE_CALL,
    ROLE_WRITE,
    ROLE_MENTION, /* in a comment or a string */
} Role;

static inline bool role_declares(Role role)
{
    return role == ROLE_DEFINITION || role == ROLE_DECLARATION;
}

/* A name where it stands. For a pasted name, `offset` and `length` cover its spelled part. */
typedef struct {
    Source *source;
    uint32_t offset; /* in bytes */
    uint32_t length;
    Str name;
    Role role;
    bool is_elsewhere; /* a definition or declaration that seems to be another program's */
    bool is_template_parameter;
    bool is_specialisation;
    Str kind;          /* of what it defines or declares, else empty */
    Str scope;         /* likewise */
    Str in;            /* the function around it, or empty */
    Source *in_source; /* where that function's name stands, or NULL */
    uint32_t in_offset;
    Source *viewer;    /* the file that includes it and was asked about, or NULL */
    struct Decl *decl; /* what it defines or declares in C or C++, or NULL */
} Site;

/* For sorting the sites of one file. */
static inline int site_compare_offsets(const void *one, const void *other)
{
    const Site *a = one;
    const Site *b = other;
    return (a->offset > b->offset) - (a->offset < b->offset);
}

typedef enum { ACTIVITY_UNDECIDED, ACTIVITY_KEPT, ACTIVITY_LEFT_OUT } Activity;

/* The #if arms around a place, and what the build makes of them. Zeroed outside any. */
typedef struct {
    Str when;
    Activity activity;
} Condition;

typedef struct {
    uint32_t opening; /* the offsets of the directives before it and after it */
    uint32_t closing;
    Str when;
} LeftOutArm;

typedef VEC(LeftOutArm) LeftOutArms;

typedef struct {
    const Site *items;
    size_t len;
    uint64_t evidence; /* for ranking the first above the second */
    bool contested;  /* several files define the entity, and only a build can tell which is meant */
    LimitSet limits; /* those that may have cost it sites: see resolver_report() */
} Sites;

/* What a definition or a declaration says beyond its name. What is not known is zeroed. */
typedef struct {
    uint32_t start; /* the offsets of its first byte, and of the byte after its last */
    uint32_t end;
    Str type;      /* as written, or as deduced; of a function, its result's */
    Str signature; /* of a function: "(int level) const" */
} Shape;

/* The members and methods of a type: its own in line order, then each base's that are not hidden.
 */
typedef struct {
    Sites sites;
    Str owner; /* the type's name */
    bool sure; /* that this is the type */
    bool has_unknown_base;
} MemberSites;

/* Says whether the text between two offsets matters to whoever asks for an outline. */
typedef struct {
    bool (*wants)(void *context, uint32_t first_offset, uint32_t last_offset);
    void *context;
} OutlineFocus;

/* Equal for one entity in all resolvers of a snapshot. */
typedef uint64_t EntityKey;

typedef struct {
    EntityKey key;
    Str name;
    Kind kind;
    Str kind_name;
    Str scope;
    bool sure;            /* no namesake could be meant instead */
    uint64_t evidence;    /* for resolve_explain() */
    uint8_t unindexed;    /* its sort, if it is one of those below; else 0 */
    EntityKey constructs; /* of a constructor: its class; else 0 */
    struct CEntity *c;    /* what the front end knows of it: one of these two is NULL */
    struct TaggedEntity *tagged;
} Entity;

/* Whether something that does not spell a definition's name makes use of it. */
typedef enum {
    UNSPELLED_NO,
    UNSPELLED_PERHAPS, /* `@app.route("/")` */
    UNSPELLED_YES,     /* `#[test]` */
} UnspelledUse;

/* The sorts of thing that a class holds, as bits. */
enum { MEMBER_VALUE = 1 << 0, MEMBER_TYPE = 1 << 1 };

/* The sorts of thing that other files can mean, and yet no index has by that name, as bits. */
enum {
    UNINDEXED_KEY = 1 << 0,       /* `return {key: 1}`, and Go's embedded field */
    UNINDEXED_PARAMETER = 1 << 1, /* that callers may name: `f(key=1)` */
    UNINDEXED_TYPE = 1 << 2,      /* that a keyword stands for: `super` */
};

/* Best first. Only the first can be sure, and then the build leaves out any others; but all that
 * are asked for by name or by relation are sure, unless the relation itself is in doubt. */
typedef struct {
    const Entity *items;
    size_t len;
    uint8_t any_member; /* the receiver is unknown: an unlisted member of this sort may be meant */
    uint8_t any_unindexed; /* likewise, any of these sorts that has the name */
    bool is_outside; /* there is none, since the name is known to mean something outside the tree */
    bool is_cut_short; /* a limit ended the search: an unlisted entity of that name may be meant */
    LimitSet limits;   /* those that may have cost it entities: see resolver_report() */
} Entities;

/* Vectors whose items lie in the scratch arena: see scratch_push(). */
typedef VEC(Entity) EntityList;
typedef VEC(Site) SiteList;

/* One of several definitions or declarations of a name that are to be put in order. */
typedef struct {
    Str path;
    uint32_t position; /* a line or an offset: it orders the candidates of one file */
    Kind kind;
    bool is_declaration;
    bool is_static;
    const struct Decl *decl; /* NULL unless it is of C or C++ and its file has been parsed */
    uint32_t uses;           /* about how many uses of the name mean it; 0 if that is not known */
    size_t number;           /* for the caller, to find its own item again */
    uint64_t evidence;       /* set by the sorting: why it ranks above the next */
    uint64_t score;          /* for the sorting's own use */
} Candidate;

#endif
