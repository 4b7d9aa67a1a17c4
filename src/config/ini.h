/* The language of settings and themes: INI, read with inih. Each mistake is given its line. */
#ifndef WEND_CONFIG_INI_H
#define WEND_CONFIG_INI_H

#include "base/arena.h"
#include "base/error.h"
#include "base/vec.h"

enum { INI_FILE_LIMIT_BYTES = 64 * 1024 };

/* Its text lasts for the call of the visitor. */
typedef struct {
    Str section;
    Str name;
    Str value; /* without a comment that follows it */
    const char *file;
    unsigned line;
} IniEntry;

/* Returns false, with the cause, for a mistake. */
typedef bool IniVisitor(void *context, const IniEntry *entry, Error *error);

typedef struct {
    IniVisitor *visit;
    void *context;
    Arena *arena;   /* holds the text of the problems */
    Strs *problems; /* gets "FILE:LINE: cause" for each mistake */
} IniReader;

/* `file` names the text in messages. */
void ini_read_text(const IniReader *reader, const char *file, Str text);

/* False if there is no such file. One that cannot be read is a problem. */
bool ini_read_file(const IniReader *reader, const char *path);

/* Is `word` this name, in any letter case, and with `_` or a space for `-`? */
bool ini_is(Str word, const char *name);

/* Removes and returns the first blank-separated word; empty at the end. */
Str ini_take_word(Str *rest);

/* Likewise for a list, whose items blanks or commas separate and quotes keep whole. */
Str ini_take_item(Str *rest);

/* Without the quotes around it, if it has them. */
Str ini_unquote(Str value);

/* Reads decimal digits and nothing else. On a mistake `*number` stays as it was. */
bool ini_number(Str value, unsigned least, unsigned most, unsigned *number, Error *error);

/* The path of `name` in the user's settings folder; empty if the user has no home. */
Str ini_user_path(Arena *arena, Str name);

#endif
