/* What one occurrence of a name says about the candidates so named. They stay surely unused only if
 * it surely means something else. */
#ifndef WEND_QUERY_UNUSED_OCCURRENCE_H
#define WEND_QUERY_UNUSED_OCCURRENCE_H

#include "query/unused/file_tokens.h"
#include "query/unused/macro_effects.h"
#include "query/unused/namesakes.h"
#include "syntax/text/spans.h"

/* The file that is being searched. Start zeroed but for the first five. */
typedef struct {
    const NamesakeTable *table;
    Resolver *resolver;
    MacroEffects *macros;
    Source *source;
    FileTokens tokens;

    Spans strings;
    bool has_strings;
} SearchedFile;

/* Gives the group's candidates the reasons that follow from `site`, in any role. */
void occurrence_weigh(SearchedFile *file, NamesakeGroup *group, const Site *site);

void occurrence_free_file(SearchedFile *file);

#endif
