/* The universal-ctags of this machine: where it is, and what it knows. Any thread may read it. */
#ifndef WEND_TAGS_CTAGS_H
#define WEND_TAGS_CTAGS_H

#include "base/error.h"
#include "base/str.h"

/* They must come first, and in this order, or ctags obeys the current folder's .ctags.d. */
#define CTAGS_ISOLATION "--quiet", "--options=NONE"

typedef struct Ctags Ctags;

/* Takes $WEND_CTAGS, or else the first Universal Ctags in $PATH or, on Linux, beside this program.
 * NULL if there is none, with an error that says what to install or which limit to raise. */
Ctags *ctags_find(Error *error);
void ctags_free(Ctags *ctags);

/* Changes when any program that ctags_find() would try does. It runs none of them. */
uint64_t ctags_installation(void);

const char *ctags_program(const Ctags *ctags);

/* Stands for what it prints for --version. Never 0. */
uint64_t ctags_version(const Ctags *ctags);

/* Changes when the program does, or a limit on its time or memory. */
uint64_t ctags_identity(const Ctags *ctags);

/* How long it may take over a text: $WEND_CTAGS_SECONDS or else 10 s, and 2 s for each MB. */
int64_t ctags_time_limit_ms(const Ctags *ctags, size_t text_bytes);

bool ctags_has_parser(const Ctags *ctags, const char *parser);

/* Do its own maps give that file name to a parser of code, as against one of data or documents? */
bool ctags_claims_name(const Ctags *ctags, const char *base_name);

#endif
