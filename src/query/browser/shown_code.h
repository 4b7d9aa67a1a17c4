/* Code that no file holds, as the browser shows it: a step of an expansion, or what a macro has
 * made of a definition. Each name in it has its link. */
#ifndef WEND_QUERY_BROWSER_SHOWN_CODE_H
#define WEND_QUERY_BROWSER_SHOWN_CODE_H

#include "query/browser/inspect.h"
#include "resolve/api/expanded.h"

typedef struct {
    uint32_t offset;
    Link link;
    Target place; /* of the best definition; TARGET_NONE if there is none */
} CodeLink;

typedef struct ShownCode {
    Str text;
    Str macro;
    Target use;
    const Language *language;
    bool sure;
    uint32_t step; /* 0 for a definition */
    uint32_t steps;
    CodeLink *links; /* in order */
    size_t link_count;
} ShownCode;

/* Both results lie wholly in `arena`. The first is NULL if `expanded` is zeroed. */
ShownCode *shown_code_of(const Expanded *expanded, Arena *arena);
ShownCode *shown_code_copy(const ShownCode *code, Arena *arena);

/* The link of the word at `offset` if it leads anywhere, or NULL. */
const CodeLink *shown_code_link(const ShownCode *code, uint32_t offset);

#endif
