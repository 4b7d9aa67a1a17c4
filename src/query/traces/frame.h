/* What a line of a backtrace says of its function. Nothing here looks at a file. */
#ifndef WEND_QUERY_TRACES_FRAME_H
#define WEND_QUERY_TRACES_FRAME_H

#include "query/core/query.h"

/* Its text is the line's or the arena's. All but the name may be empty. */
typedef struct {
    Str scope; /* parts joined by "::", without the anonymous ones */
    Str name;
    Str parameters;     /* their types, in parentheses */
    Str written;        /* a kernel's frame as it stands, with its offsets and its tag */
    bool is_unreliable; /* `? f+0x1/0x2`: the kernel found it on the stack, but not by unwinding */
    Str module;         /* the tag after a kernel's frame */
} Frame;

/* Reads a frame that has a line to itself, as gdb, lldb, Valgrind, the sanitizers and crash
 * handlers print it: `#4 0x55d0 in void a::B<int>::f(int) (/bin/a+0x12)`. */
bool frame_read_line(Arena *arena, Str line, Frame *frame);

/* Has the line the form of some language's frame, even one that names no function? */
bool frame_is_line(Str line);

/* Removes a line from `text`. Where gdb has wrapped a frame before its place, the line runs on to
 * that place, newlines and all. */
Str frame_take_line(Str *text);

/* The frame of a word like `f+0x9d/0x150`, whose `symbol` is a part of `line`. */
Frame frame_of_symbol(Arena *arena, Str line, Str symbol);

/* The parameter list that opens `text`, with its parentheses; or nothing. */
Str frame_parameters(Str text);

/* Could a function that is written with the list `written` have the frame's parameters? */
bool frame_fits_parameters(const Frame *frame, Str written);

/* How many words of the frame's parameters that list has. */
size_t frame_count_shared_words(const Frame *frame, Str written);

#endif
