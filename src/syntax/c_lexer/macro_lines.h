/* The #define and #undef lines of one file, by the macro's name. */
#ifndef WEND_SYNTAX_C_LEXER_MACRO_LINES_H
#define WEND_SYNTAX_C_LEXER_MACRO_LINES_H

#include "base/arena.h"
#include "syntax/c_lexer/directive.h"

typedef struct MacroLines MacroLines;

typedef struct {
    const Directive **items;
    size_t len;
} DirectiveList;

/* Takes linear time. The result lies in `arena`, and points into `directives`. */
MacroLines *macro_lines_make(const Directives *directives, Arena *arena);

/* In the order of the file. */
DirectiveList macro_lines_named(const MacroLines *lines, Str name);

/* How many of them begin before `position`? */
size_t macro_lines_count_before(DirectiveList lines, const char *position);

#endif
