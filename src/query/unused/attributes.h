/* What the attributes, pragmas and inline assembly of C and C++ tell the linker about a symbol. */
#ifndef WEND_QUERY_UNUSED_ATTRIBUTES_H
#define WEND_QUERY_UNUSED_ATTRIBUTES_H

#include "query/unused/file_tokens.h"
#include "query/unused/macro_effects.h"
#include "query/unused/reason.h"

/* For the function or variable that is declared at `offset`, by the attributes around its name:
 * REASON_KEPT, REASON_LINKER_ATTRIBUTE, REASON_VIRTUAL, REASON_EXPORTED or REASON_NONE. */
UseReason attributes_of_declaration(FileTokens *tokens, MacroEffects *macros, uint32_t offset);

/* For `name`, which stands at `offset` in a comment or a string: REASON_NAMED_TO_LINKER,
 * REASON_IN_MACRO_STRING, REASON_NAMED_BY_STRING or REASON_NONE. */
UseReason attributes_of_mention(FileTokens *tokens, MacroEffects *macros, uint32_t offset,
                                Str name);

#endif
