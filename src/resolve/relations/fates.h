/* What the tokens around a value say becomes of it: it is called, assigned, passed or returned.
 * Only macros and the types of braces are looked up. All lasts until the next trim. */
#ifndef WEND_RESOLVE_RELATIONS_FATES_H
#define WEND_RESOLVE_RELATIONS_FATES_H

#include "resolve/c/type.h"

typedef struct MacroLayer MacroLayer;

/* An expression, in the source or in what a macro has become. */
typedef struct {
    const MacroLayer *layer; /* NULL in the source */
    Decl *scope;
    const Token *first;
    const Token *end;
} FlowValue;

/* One use of a macro, expanded. */
struct MacroLayer {
    FlowValue use;
    const Decl *macro; /* NULL for a use among declarations */
    Decl *block;
    int depth;
};

typedef enum {
    FATE_CALLED,   /* `spot` is the bracket of the call */
    FATE_ASSIGNED, /* to the name at `spot` */
    FATE_STORED,   /* in `decl`: a variable that it initialises, or a field that it fills */
    FATE_PASSED,   /* to the function, class or member whose name is at `spot` */
    FATE_RETURNED, /* by `decl` */
} FateType;

typedef struct {
    FateType type;
    Spot spot;
    Decl *decl;
    FlowValue value; /* as far as it had grown by then */
} Fate;

/* A value has several in `a = b = f`. */
typedef struct {
    Fate items[6];
    size_t len;
} Fates;

/* The place of a token that lies in the same array as one of `scope`. */
Spot fates_spot(Decl *scope, const Token *token);

/* The expansion of the macro that the name at `spot` invokes, or NULL. The macros in it may be left
 * as they are. */
const MacroLayer *fates_expand(Viewpoint *view, const MacroLayer *outer, Spot spot);

/* Looks through casts, brackets, choices, subscripts and the edges of macros. */
Fates fates_of(Viewpoint *view, FlowValue value);

/* Which argument, or which item in braces, it is. SIZE_MAX after a designator. */
size_t fates_item_number(Viewpoint *view, FlowValue item);

#endif
