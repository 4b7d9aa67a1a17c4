/* The reasons for which the resolver chooses an entity. */
#ifndef WEND_RESOLVE_STATE_EVIDENCE_H
#define WEND_RESOLVE_STATE_EVIDENCE_H

#include <stdint.h>

typedef enum {
    EVIDENCE_BY_NAME,
    EVIDENCE_DECLARED_HERE,
    EVIDENCE_INCLUDE_PATH,
    EVIDENCE_MACRO_PARAMETER,
    EVIDENCE_VISIBLE_MACRO,
    EVIDENCE_LABEL,
    EVIDENCE_TAG,
    EVIDENCE_RECEIVER,
    EVIDENCE_UNKNOWN_RECEIVER,
    EVIDENCE_DESIGNATOR,
    EVIDENCE_QUALIFIED,
    EVIDENCE_LOCAL,
    EVIDENCE_INCLUDER_SCOPE,
    EVIDENCE_ENCLOSING_CLASS,
    EVIDENCE_BASE_CLASS,
    EVIDENCE_NAMESPACE,
    EVIDENCE_USING,
    EVIDENCE_IMPORTED,
    EVIDENCE_SAME_FILE,
    EVIDENCE_INCLUDED,
    EVIDENCE_NOT_INCLUDED,
    EVIDENCE_MADE_BY_MACRO,
    EVIDENCE_ARGUMENT_COUNT,
    EVIDENCE_ARGUMENT_TYPES,
    EVIDENCE_ONLY_ONE,
    EVIDENCE_HIERARCHY,
    EVIDENCE_LIMIT,
    EVIDENCE_COUNT
} Evidence;

/* The bit that stands for EVIDENCE_<reason> in an entity's `evidence`. */
#define BECAUSE(reason) (UINT64_C(1) << EVIDENCE_##reason)

/* The upper bits are those of the ranking signals. One says why a place outranks the next. */
enum { EVIDENCE_FIRST_SIGNAL = 32 };
#define BECAUSE_IT_RANKS (~UINT64_C(0) << EVIDENCE_FIRST_SIGNAL)

/* The reason in words. */
const char *evidence_phrase(Evidence reason);

#endif
