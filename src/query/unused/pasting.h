/* Might a macro or a script put a name together, so that no code need spell it? */
#ifndef WEND_QUERY_UNUSED_PASTING_H
#define WEND_QUERY_UNUSED_PASTING_H

#include "query/unused/file_tokens.h"
#include "query/unused/macro_effects.h"
#include "query/unused/name_counts.h"

/* For the names that one file defines. Start it zeroed but for the first three. */
typedef struct {
    MacroEffects *macros;
    const NameCounts *counts; /* or NULL */
    FileTokens *tokens;       /* NULL outside C and C++ */

    Map pieces; /* by text: whether a macro pastes it */
    bool is_read;
    Map callees; /* by a word that is a whole argument in the file: what it is passed to */
    Map stems;   /* of a script, by text */
    Arena arena;
} Pasting;

bool pasting_may_make(Pasting *pasting, Str name);

/* For a file in another language, whose text has `"stage_$x"`, `"visit_" + x` or `f"do_{x}"`. */
bool pasting_may_compute(Pasting *pasting, Str text, Str name);

void pasting_free(Pasting *pasting);

#endif
