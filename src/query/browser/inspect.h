/* What the browser shows of a file unasked: what each name links to, and what the one under the
 * cursor means. The caller keeps the resolver, so that one file's questions share work. */
#ifndef WEND_QUERY_BROWSER_INSPECT_H
#define WEND_QUERY_BROWSER_INSPECT_H

#include "match/word.h"
#include "query/core/query.h"

typedef enum {
    LINK_NONE,       /* the tree defines no such thing */
    LINK_REFERENCE,  /* it leads to one place */
    LINK_AMBIGUOUS,  /* it leads to several definitions */
    LINK_DEFINITION, /* or a declaration that has none */
} LinkKind;

typedef struct {
    EntityKey key; /* of the likeliest entity */
    LinkKind kind;
    bool sure;
    Kind leads_to;
} Link;

typedef struct {
    Target place;
    Str text; /* of its line, without the indent */
} DefinitionLine;

enum { MEANING_ORIGINS_MAX = 8 };

/* One entity that a name may mean. */
typedef struct {
    Str name;
    Str kind;
    Str scope;
    Str type; /* of a variable or a member, if it is known */
    bool sure;
    uint64_t evidence;
    size_t definitions;      /* how many it has */
    DefinitionLine *origins; /* the best of them, or else one declaration; perhaps none */
    size_t origin_count;
    Value value;
    struct ShownCode *made; /* the code of the first origin, if a macro makes it; else NULL */
} EntitySummary;

typedef struct {
    Str enclosing; /* as resolve_enclosing() gives it */
    Str condition; /* as row_describe_condition() gives it */
    Str sign;      /* "operator+" or "auto", if it is about such a thing rather than a name */
    LinkKind link;
    size_t candidates;       /* the entities that the name may mean */
    EntitySummary *meanings; /* the best of them */
    size_t meaning_count;
} Insight;

/* What following the name at `offset` will do. */
Link inspect_link(Resolver *resolver, Source *source, uint32_t offset);

/* The name at `offset`, with at most `limit` of its meanings. The result is in `arena`. */
Insight inspect_position(Resolver *resolver, Source *source, uint32_t offset, size_t limit,
                         Arena *arena);

/* Likewise for an operator's sign or `auto`. It has no meanings if the sign leads nowhere. */
Insight inspect_sign(Resolver *resolver, Source *source, uint32_t offset, size_t limit,
                     Arena *arena);

/* Appends the offsets of the file's definitions, without members and enumerators. */
void inspect_stops(Resolver *resolver, Source *source, Offsets *out);

/* What a name is, without where it leads. */
typedef struct {
    Role role;
    Kind kind;     /* of the likeliest entity; KIND_NONE if the tree defines no such thing */
    Str kind_name; /* it lasts until the trim */
    bool sure;
} NameSort;

/* It costs less than a link. A name in a comment or a string is not looked up. */
NameSort inspect_sort(Resolver *resolver, Source *source, uint32_t offset);

/* A name that is defined or declared, and the text that does that. It lasts until the trim. */
typedef struct {
    Site site;
    Shape shape; /* its extent always holds the name */
} Declared;

typedef VEC(Declared) DeclaredList;

Declared inspect_declared(Resolver *resolver, Source *source, uint32_t offset);

/* Appends the file's definitions and declarations, in order. */
void inspect_outline(Resolver *resolver, Source *source, DeclaredList *out);

/* The lines between the directives of an arm. */
typedef struct {
    uint32_t first;
    uint32_t last;
} ArmLines;

typedef VEC(ArmLines) ArmsLines;

/* Appends the arms that the configuration leaves out, in order. */
void inspect_left_out(Resolver *resolver, Source *source, ArmsLines *out);

/* What stands between a scope and a name of that kind: ".", "::", or nothing without a scope. */
const char *inspect_joint(Str scope, Str kind);

/* Without the unnamed unions and namespaces at its end. */
Str inspect_named_scope(Str scope);

/* The place of `offset`. Its path is the source's. */
Target inspect_place(Source *source, uint32_t offset);

#endif
