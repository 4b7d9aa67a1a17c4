/* The types that names have, or stand for. */
#ifndef WEND_RESOLVE_LANGUAGES_NAMES_H
#define WEND_RESOLVE_LANGUAGES_NAMES_H

#include "resolve/languages/types.h"

/* Of a TERM_NAME, and of a TERM_NAMED. */
const Inferred *tagged_infer_name(Tagged *tagged, TaggedFile *document, const Term *term);
const Inferred *tagged_infer_named(Tagged *tagged, TaggedFile *document, const Term *term);

/* The type of an expression that names this, or any of these. */
const Inferred *tagged_type_of(Tagged *tagged, const Referent *meaning);
const Inferred *tagged_type_of_any(Tagged *tagged, TaggedFile *document, Meanings meanings);

/* The type whose members stand in `region`, as its own methods see it. */
const Inferred *tagged_type_of_region(Tagged *tagged, TaggedFile *document, uint32_t region);

/* The type that a region adds to; NULL if it is none's extension. */
const Inferred *tagged_extended_type(Tagged *tagged, TaggedFile *document, const Region *region);

/* `document` may be NULL. */
const Inferred *tagged_module_type(Tagged *tagged, TaggedFile *document, uint32_t region);

/* A type parameter's bound; what a type without a body is made of; the fields of a tuple struct. */
const Inferred *tagged_underlying(Tagged *tagged, const Inferred *type);

/* What a declared type's own parameters stand for in it, beside what it has been given. */
const Substitution *tagged_given_in(Tagged *tagged, const Inferred *type);

#endif
