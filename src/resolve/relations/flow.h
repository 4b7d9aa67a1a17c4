/* The flow model: the links along which a call can reach a function.
 *
 *     void tick(struct timer *t) { t->expire(); }              tick      calls  timer.expire
 *     void arm(struct timer *t, handler f) { t->expire = f; }  timer.expire  holds  arm's f
 *     void boot(struct timer *t) { arm(t, wake); }             arm's f   holds  wake
 *
 * The links are read from the source, a statement or a function at a time, with macros expanded.
 * They last until the next trim. */
#ifndef WEND_RESOLVE_RELATIONS_FLOW_H
#define WEND_RESOLVE_RELATIONS_FLOW_H

#include "resolve/relations/nodes.h"

/* Down leads from a caller towards what it calls, and up leads back. */
typedef enum { FLOW_DOWN, FLOW_UP } FlowDirection;

typedef enum {
    FLOW_CALLS,
    FLOW_HOLDS,
    FLOW_DISPATCHES, /* from a virtual method to one that overrides it, or a class to __init__ */
} FlowType;

typedef struct {
    FlowType type;
    Node from; /* NODE_NONE for a call outside any function */
    Node to;
    Source *source; /* where the name of `to` stands, or the macro that brings it; or NULL */
    uint32_t offset;
    Str spelled;        /* the name that a call spells */
    EntityKey in;       /* the function around it, or 0 */
    uint32_t arguments; /* of a call */
    bool sure;
    bool is_handed_on; /* in another language, it is named as a value and may be called later */
    bool is_qualified; /* `Base::draw()`, which reaches no override */
} FlowLink;

typedef struct {
    FlowLink *items;
    size_t len;
    size_t capacity;
    uint32_t end;        /* of the statement that was read */
    Str macro;           /* instead of links: the macro in whose body the name stands */
    unsigned macro_bits; /* why that is to be sought */
    bool is_vague;       /* a name was passed over, since it might mean too many things */
} FlowLinks;

/* A name that may mean more things than this, for want of a receiver's type, makes no link. */
enum { FLOW_MOST_GUESSES = 8 };

/* Why a name is sought, as bits. */
enum {
    SOUGHT_VALUE = 1 << 0,  /* where does it go? */
    SOUGHT_CALLEE = 1 << 1, /* who calls it? */
    SOUGHT_RESULT = 1 << 2, /* where does its result go? */
    SOUGHT_TARGET = 1 << 3, /* what is assigned or passed to it? */
    SOUGHT_MACRO = 1 << 4,  /* its body spells a sought name */
    SOUGHT_TABLE = 1 << 5,  /* it is a struct with a sought member */
    SOUGHT_STEM = 1 << 6,   /* a macro may paste it into a sought name */
    SOUGHT_PLACE = 1 << 7,  /* it is a macro that stands for a sought member: `slot(v) = f` */
};

typedef struct {
    FlowDirection direction;
    const Map *keys;  /* of the nodes whose links are wanted */
    const Map *names; /* by the hash of a name, its bits as an unsigned */
} FlowSeek;

/* The wanted links of the statement in which a sought name stands, in C or C++. */
FlowLinks flow_at(Resolver *resolver, Source *source, uint32_t offset, const FlowSeek *seek);

/* Those of a node that take no search for its name: what a function calls, in any language, what
 * overrides it, and what its parameters and locals are given or give. */
FlowLinks flow_at_home(Resolver *resolver, const Node *node, FlowDirection direction);

#endif
