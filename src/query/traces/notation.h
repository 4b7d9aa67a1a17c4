/* How people and tools write symbols, places and stack frames. Nothing here looks at a file. */
#ifndef WEND_QUERY_TRACES_NOTATION_H
#define WEND_QUERY_TRACES_NOTATION_H

#include "query/core/query.h"

/* Reads `name`, `Scope::name`, `Scope.name` or a stack frame as a TARGET_NAME. It forgives what
 * comes along when a name is copied from code: `struct`, `->`, template arguments and `()`;
 * and from a backtrace: anonymous namespaces and ABI tags. */
Target notation_read_symbol(Arena *arena, Str word);

/* The length of the name that a tool gives an anonymous scope, if one opens `text`; else 0. */
size_t notation_count_anonymous_bytes(Str text);

/* The length of the ABI tags and the template arguments that open `text`. */
size_t notation_count_decoration_bytes(Str text);

/* The function of a frame such as `f+0x9d/0x150` or `f.isra.0`. Empty if `word` is none. */
Str notation_frame_function(Str word);

/* Reads the `LINE` or `LINE:COL` that opens `text` into `place`, and returns its length; 0 if there
 * is none. A column counts only if no name goes on from it. */
size_t notation_read_position(Str text, Target *place);

typedef VEC(Target) Targets;

/* Appends what may be places, with their paths as written, and the stack frames, in one line of a
 * tool's output. */
void notation_read_line(Str line, Targets *out);

/* Replaces the contents of `stripped` with `line` without its colour sequences and its CR. */
void notation_strip_colours(Str line, Buffer *stripped);

#endif
