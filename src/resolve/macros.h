/* Which macro a name stands for, what one use of it becomes, and what it does with an argument. */
#ifndef WEND_RESOLVE_MACROS_H
#define WEND_RESOLVE_MACROS_H

#include "resolve/type.h"

/* A place in a file's text. A macro's body has no `position`: every #define of its file counts. */
typedef struct {
    File *file;
    const char *position;
} Origin;

/* Of the definitions of one name in several arms or headers, no more are followed. */
enum { MOST_TWINS_TRIED = 3 };

/* Where the text stands that `spot` is, or was expanded from. */
Origin macros_origin(Spot spot);

/* The macros of that name in force at `origin`, best first. With `loose`, if none is visible, those
 * of other headers. */
Matches macros_find(Resolver *resolver, Str name, Origin origin, bool loose);

/* Those of them that the name at `spot` invokes. */
Matches macros_invoked(Resolver *resolver, Spot spot, bool loose);

/* Does the name invoke a macro that, in some build, leaves an attribute or nothing? */
bool macros_is_attribute(Resolver *resolver, Spot name);

/* Does `name` stand outside all brackets in the body of the macro at `use`, or of one that is a
 * statement there? Only then can the use leave a local of that name behind. */
bool macros_may_leave(Resolver *resolver, Spot use, Str name);

/* The replacement of the use at `spot` as a block, with the macros in it left as they are. */
Decl *macros_substitute(Resolver *resolver, Spot spot, const Decl *macro);

/* Does the definition stand in `#ifndef name`, to yield to any other? */
bool macros_is_fallback(const Decl *decl);

/* Is it `#define name name`, which only says that the name exists? */
bool macros_stands_for_itself(const Decl *macro);

enum {
    ARGUMENT_WRITTEN = 1 << 0,
    ARGUMENT_MAY_BE_WRITTEN = 1 << 1,
    ARGUMENT_SELECTED = 1 << 2, /* it follows `.`, `->`, `::`, `struct` or `goto` */
    ARGUMENT_DECLARED = 1 << 3,
    ARGUMENT_EVALUATED = 1 << 4, /* it stands anywhere but beside `#` or `##` */
    ARGUMENT_CALLED = 1 << 5,
    ARGUMENT_OF_MACRO = 1 << 6, /* alone, it means that the macro only quotes, pastes or drops it */
};

/* What the macro that `paren` belongs to does with the argument that holds `token`, as ARGUMENT_
 * bits. 0 if it is no macro. */
unsigned macros_argument_use(Resolver *resolver, Spot paren, const Token *token);

#endif
