/* Finding the occurrences of a name, or of some entities: the index names the files, PCRE2 finds
 * the name in them, and the resolver says what each occurrence is. */
#ifndef WEND_QUERY_SEARCH_SEARCH_H
#define WEND_QUERY_SEARCH_SEARCH_H

#include "query/core/sweep.h"

#define ROLE_BIT(role) (1U << (role))
#define ROLES_OF_USE (ROLE_BIT(ROLE_USE) | ROLE_BIT(ROLE_CALL) | ROLE_BIT(ROLE_WRITE))
#define ROLES_IN_CODE (ROLES_OF_USE | ROLE_BIT(ROLE_DEFINITION) | ROLE_BIT(ROLE_DECLARATION))

/* Which occurrences of a name are sought. */
typedef enum {
    SEEK_ENTITIES,  /* those that may mean an entity that was added */
    SEEK_UNDEFINED, /* those that mean nothing in the tree */
    SEEK_ALL,
} Seek;

/* How an occurrence of the text stands for what is sought. */
typedef enum {
    WRITTEN_AS_NAME,
    WRITTEN_AS_SIGN,   /* the `+` of `a + b` */
    WRITTEN_AS_MEMBER, /* `member` in `: member(1)`, whose bracket calls a constructor */
} Written;

typedef struct {
    Str text;
    Written written;
    bool looks_beyond; /* see resolve_beyond() */
    bool is_class;     /* of C++, or a constructor: look out for a Carrier */
    FileId definition; /* see resolve_rival_definition() */
    Seek seek;
    bool sure;            /* unless SEEK_ENTITIES: are they? */
    uint8_t member_sorts; /* of the entities of that name: see resolve_member_sort() */
    uint8_t unindexed;    /* likewise: see Entity */
    bool is_anywhere;     /* the files that hold it have been listed */
    bool is_private;      /* one of its entities is known in only some files */
    bool is_idle;         /* set it to pass over the name for a while */
    Str alternative;      /* see resolve_alternative() */
    bool crosses;         /* code outside the C family may mean it */
} SoughtName;

typedef struct OwnSite OwnSite;

/* A definition, declaration or pasted use of a sought entity. A scan may not find it, if a macro
 * pastes its name, and the resolver may give another entity there, if a macro makes several. */
struct OwnSite {
    uint32_t offset;
    uint32_t length;
    uint32_t name; /* its number */
    Role role;
    bool sure;
    Entity entity;       /* only what a row shows of it */
    const OwnSite *next; /* in the same file */
};

/* The carriers that a search has met, on any thread. */
typedef struct {
    pthread_mutex_t lock;
    CarrierList list;
    Arena arena;
} Carriers;

/* Start zeroed but for the first two. It keeps nothing of a resolver's, and so survives a trim. */
typedef struct {
    unsigned roles;      /* the bits of those that are sought */
    bool lists_no_paths; /* for search_add_name(): the caller knows where to look */
    VEC(SoughtName) names;
    Map name_numbers;   /* by the hash of the text */
    Map entities;       /* by key */
    Map own_sites;      /* by the hash of their path */
    Carriers *carriers; /* while it runs, or NULL */
    Strs paths;         /* the files to look in */
    Arena arena;
} Search;

typedef struct {
    Site site;
    const Entity *entity; /* the sought one that it may mean, or NULL */
    size_t name;          /* its number */
    bool sure;
} Occurrence;

/* Returns false to leave the file. */
typedef bool OccurrenceVisitor(void *context, Worker *worker, const Occurrence *occurrence);

/* Its place in `names`, where it is added if it is new. */
size_t search_name_number(Search *search, Str name);

/* `seek` is not SEEK_ENTITIES. */
void search_add_name(Search *search, const Snapshot *snapshot, Str name, Seek seek, bool sure);

/* Unless `sure`, all of its occurrences are only possible. */
void search_add_entity(Search *search, const Snapshot *snapshot, Resolver *resolver,
                       const Entity *entity, bool sure);

/* Adds what may stand for the entity without spelling its name: aliases, and constructions through
 * a carrier. search_add_entity() does that too. */
void search_add_other_names(Search *search, const Snapshot *snapshot, Resolver *resolver,
                            const Entity *entity, bool sure);

/* After a run: seeks the constructions through `carriers` in place of all else. False if none. */
bool search_turn_to_carriers(Search *search, const Snapshot *snapshot, const Carriers *carriers);

/* Adds the entity's own definitions and declarations. */
void search_add_own_sites(Search *search, Resolver *resolver, const Entity *entity, bool sure);

/* Adds the uses whose names macros paste together: those of `entity`, or with NULL all of `name`.
 */
void search_add_pasted_uses(Search *search, Resolver *resolver, Str name, const Entity *entity,
                            bool sure);

/* Visits the occurrences in one file, in order. A file that cannot be read has none. The worker's
 * tools are the search's: a sweep frees them with search_free_tools(). */
bool search_file(const Search *search, Worker *worker, Str path, OccurrenceVisitor *visit,
                 void *context);
void search_free_tools(void *tools);

/* Visits them in every file, on many threads. If `filtered`, only where the query wants rows. */
bool search_run(Search *search, Run *run, bool filtered, OccurrenceVisitor *visit, void *context);

void search_free(Search *search);

/* Does the index hold a definition of `name` that is spelled out? */
bool search_has_spelled_definition(const Snapshot *snapshot, Str name);

/* Does the index hold an alias for `name`, or a constructor? */
bool search_may_have_other_names(const Snapshot *snapshot, Str name);

#endif
