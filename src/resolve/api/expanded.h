/* Expansions as the reader is shown them. All lasts until the next trim. */
#ifndef WEND_RESOLVE_API_EXPANDED_H
#define WEND_RESOLVE_API_EXPANDED_H

#include "resolve/state/results.h"

/* A word of the code. */
typedef struct {
    uint32_t offset;
    uint32_t length;
} ExpandedWord;

/* Zeroed where there is none. */
typedef struct {
    Site use;       /* the name of the macro */
    Str line;       /* the tokens on one line */
    Str code;       /* and laid out for reading */
    Str doubt;      /* why another build may differ, as a clause; empty if it is sure */
    uint32_t step;  /* 0 for a definition */
    uint32_t steps; /* that the whole takes */
    const ExpandedWord *words;
    size_t word_count;
    struct ExpandedTokens *tokens; /* for expanded_meaning() */
} Expanded;

/* What the macro at `offset` becomes after `step` levels, or with 0 after all. At the name in its
 * #define, it is applied to its own parameters. */
Expanded expanded_at(Source *source, uint32_t offset, uint32_t step, size_t columns);

/* The function, variable or type that a macro makes at `definition`, from the first step that
 * spells it out. There is none where the source has its body, as in `TEST(a, b) {`. */
Expanded expanded_definition(const Site *definition, size_t columns);

/* What word number `index` may mean. None for a local that the expansion itself declares. */
Entities expanded_meaning(const Expanded *expanded, size_t index);

#endif
