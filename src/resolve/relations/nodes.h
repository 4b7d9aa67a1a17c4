/* The nodes of the flow model. Each field, variable and parameter is one node, whatever the object
 * and whatever the order in which the program runs. Their text lasts until the next trim. */
#ifndef WEND_RESOLVE_RELATIONS_NODES_H
#define WEND_RESOLVE_RELATIONS_NODES_H

#include "resolve/c/type.h"

typedef enum {
    NODE_NONE,
    NODE_FUNCTION,
    NODE_LAMBDA,
    NODE_SHARED, /* from here on, what holds functions: this one is a member or a global */
    NODE_LOCAL,
    NODE_PARAMETER,
    NODE_RESULT, /* what a function returns */
} NodeSort;

typedef struct {
    NodeSort sort;
    Kind kind;
    EntityKey key;
    /* The next five are those of the function, for a parameter or a result. */
    EntityKey entity;
    Str name;
    Str scope;
    Str path; /* of one of its declarations */
    uint32_t offset;
    uint32_t number;  /* of a parameter, which it is; of a function, the arguments that it needs */
    bool is_variadic; /* it may take more arguments than it needs */
    bool is_defined;  /* that declaration is a definition */
    bool is_private;  /* few files but that one can name it */
    bool is_untyped;  /* it is not declared to hold functions, but can: `void *data` */
    bool is_spelled;  /* it is of C or C++, and each use spells its name */
    bool is_selected; /* it is a member of C, so its uses follow `.` or `->` */
} Node;

static inline bool node_is_holder(const Node *node)
{
    return node->sort >= NODE_SHARED;
}

/* May a call of it run something else: an override, or the `__init__` of a class? */
static inline bool node_dispatches(const Node *node)
{
    return node->kind == KIND_METHOD || node->kind == KIND_CLASS;
}

/* Its sort is NODE_NONE if it is neither a function nor able to hold one. */
Node node_of_entity(Resolver *resolver, const Entity *entity);

/* The way back, in any resolver of the snapshot. NULL for a lambda, or if the file has changed. */
const Entity *node_entity(Resolver *resolver, const Node *node);

/* The function in which a site stands, or NODE_NONE. */
Node node_around(Resolver *resolver, const Site *site);

/* Appends the names of the struct that has this member: tables that fill it by position spell
 * only those. */
void node_table_names(Resolver *resolver, const Node *member, Strs *names);

/* In Python and JavaScript `Disk()` runs a method that it does not name. These say whether a method
 * is such, and which those of the classes called `class_name` are, inherited ones included. */
bool node_is_unnamed_constructor(Str name);
Entities node_unnamed_constructors(Resolver *resolver, Str class_name);

/* The rest is for flow.c. */
Node node_of_decl(Viewpoint *view, Decl *decl);
Node node_of_parameter(Viewpoint *view, Decl *function, size_t number);
Node node_of_result(Viewpoint *view, Decl *function);
Node node_of_lambda(Viewpoint *view, Decl *lambda);

#endif
