/* What can be had from a value of some type. The type may be NULL. */
#ifndef WEND_RESOLVE_LANGUAGES_OPERATIONS_H
#define WEND_RESOLVE_LANGUAGES_OPERATIONS_H

#include "resolve/languages/types.h"

const Inferred *tagged_member_type(Tagged *tagged, const Inferred *type, Str name);

/* Of the member that the lexeme `key` names, or else of any element. */
const Inferred *tagged_field_type(Tagged *tagged, TaggedFile *document, const Inferred *type,
                                  uint32_t key);

/* `type[key]`, where a string picks a member. `key` may be NULL. */
const Inferred *tagged_indexed(Tagged *tagged, const Inferred *type, const Inferred *key);

/* Yield lists the operations. */
const Inferred *tagged_apply(Tagged *tagged, const Inferred *type, Str operation);

/* What `a, b = value` gives variable `number`. */
const Inferred *tagged_item(Tagged *tagged, const Inferred *type, uint32_t number);

#endif
