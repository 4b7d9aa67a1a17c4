/* Whether the place of a sought name can make a wanted link, judged by the text around it, so that
 * most files are never parsed. */
#ifndef WEND_QUERY_CALLS_SIEVE_H
#define WEND_QUERY_CALLS_SIEVE_H

#include "resolve/relations/flow.h"

/* Beside the SOUGHT_ bits: it is not only a member's name, so C may spell it without `.` or `->`.
 */
enum { SOUGHT_BARE = 1 << 15 };

bool sieve_passes(const Source *source, uint32_t offset, Str name, const FlowSeek *seek);

#endif
