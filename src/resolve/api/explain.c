/* The evidence in words. */
#include "resolve/api/resolve.h"
#include "resolve/rank/signals.h"

void resolve_explain(uint64_t evidence, Buffer *out)
{
    for (const char *separator = ""; evidence; evidence &= evidence - 1, separator = "; ") {
        int bit = __builtin_ctzll(evidence);
        buffer_printf(out, "%s%s", separator,
                      bit < EVIDENCE_FIRST_SIGNAL ? evidence_phrase((Evidence)bit)
                                                  : signals_phrase(bit - EVIDENCE_FIRST_SIGNAL));
    }
}
