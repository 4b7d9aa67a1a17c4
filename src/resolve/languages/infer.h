/* The one inference: from the terms that a dialect has read to types. */
#ifndef WEND_RESOLVE_LANGUAGES_INFER_H
#define WEND_RESOLVE_LANGUAGES_INFER_H

#include "resolve/languages/names.h"
#include "resolve/languages/operations.h"

/* `term` and `list` may be NULL. */
const Inferred *tagged_infer(Tagged *tagged, TaggedFile *document, const Term *term);
InferredList tagged_infer_list(Tagged *tagged, TaggedFile *document, const Term *list);

static inline const Inferred *tagged_infer_at(Tagged *tagged, TaggedFile *document, TermKind kind,
                                              uint32_t at)
{
    return tagged_infer(tagged, document, &(Term){.kind = kind, .at = at});
}

static inline TermReader tagged_terms(Tagged *tagged, const TaggedFile *document, uint32_t at)
{
    return (TermReader){&document->scopes, &tagged->arena, .at = at};
}

#endif
