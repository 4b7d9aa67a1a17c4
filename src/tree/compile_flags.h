/* Reading a compiler's command line, for the few flags that say what its source means. It knows
 * the spellings of GCC, clang and MSVC, and looks at no file. For tree/ alone.
 *
 * Words and flags lie one after another in a buffer, each followed by a NUL. A flag is a FlagKind
 * and then its value, so `cc -O2 -isystem inc -DX=1` has the flags `sinc` and `DX=1`. */
#ifndef WEND_TREE_COMPILE_FLAGS_H
#define WEND_TREE_COMPILE_FLAGS_H

#include "base/buffer.h"

typedef enum {
    FLAG_QUOTE = 'q',   /* -iquote */
    FLAG_BRACKET = 'I', /* -I */
    FLAG_SYSTEM = 's',  /* -isystem */
    FLAG_AFTER = 'a',   /* -idirafter */
    FLAG_INCLUDE = 'f', /* -include */
    FLAG_DEFINE = 'D',
    FLAG_UNDEFINE = 'U',
    FLAG_RESPONSE_FILE = '@',
} FlagKind;

/* The kinds of folder, in the order in which a compiler searches them. */
#define FLAG_FOLDER_KINDS "qIsa"

typedef enum {
    QUOTING_POSIX,
    QUOTING_WINDOWS, /* a backslash separates folders, and escapes only `"` */
} Quoting;

/* Is the command, or the first of its words, one that is written as on Windows: `cl.exe /c a.c`? */
Quoting compile_flags_quoting(Str command);

/* Appends the words of a command or of a response file. Nothing in them is expanded. */
void compile_flags_split(Str text, Quoting quoting, Buffer *words);

/* Appends the flags among `words`, in the order written. */
void compile_flags_pick(Str words, Buffer *flags);

static inline void compile_flags_add(Buffer *flags, int kind, Str value)
{
    vec_push(flags, (char)kind);
    buffer_add(flags, value);
    vec_push(flags, '\0');
}

/* Takes the first flag off `rest`, which is not empty, and returns its kind. */
static inline int compile_flags_take(Str *rest, Str *value)
{
    Str flag = str_take(rest, '\0');
    *value = str_from(flag, 1);
    return flag.len > 0 ? flag.ptr[0] : 0;
}

#endif
