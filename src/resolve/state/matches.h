/* The declarations that a lookup finds, each with the evidence for it. */
#ifndef WEND_RESOLVE_STATE_MATCHES_H
#define WEND_RESOLVE_STATE_MATCHES_H

#include "resolve/state/files.h"

typedef struct Bindings Bindings;

typedef struct {
    Decl *decl;
    const Bindings *bindings; /* of the class in which it was found */
    uint64_t evidence;
} Match;

/* Best first. The items lie in the scratch arena: see scratch_push(). Those that a function returns
 * may be remembered for later questions too, so change only a matches_copy() of them. */
typedef struct {
    Match *items;
    size_t len;
    size_t capacity;
    bool doubtful;      /* even a single one may be wrong */
    uint8_t any_member; /* as in Entities */
    bool outside;       /* there is none because it lies outside the tree */
} Matches;

/* What the place of a name allows it to be. */
typedef enum {
    WANT_ANY,
    WANT_TYPE, /* or a namespace */
    WANT_TAG,  /* after `struct`, `union`, `class` or `enum` */
} Want;

static inline bool want_accepts(Want want, const Decl *decl)
{
    if (decl->kind == KIND_LABEL || (decl->flags & (DECL_CONSTRUCTOR | DECL_DESTRUCTOR)))
        return false;
    if (want == WANT_ANY || decl->kind == KIND_USING)
        return true;
    if (want == WANT_TAG)
        return kind_is_tag(decl->kind);
    return kind_is_type(decl->kind) || decl->kind == KIND_NAMESPACE;
}

/* Appends `more`, adding `evidence` to each. */
void matches_append(Viewpoint *view, Matches *out, Matches more, uint64_t evidence);

/* A copy with items of its own, and `evidence` added to each. */
Matches matches_copy(Viewpoint *view, Matches found, uint64_t evidence);

/* Adds `evidence` to the matches from number `first` on. */
void matches_note(Matches *matches, size_t first, uint64_t evidence);

/* Is `decl` among them? */
bool matches_hold(Matches matches, const Decl *decl);

/* Is there a first, and has it any of `evidence`? */
static inline bool matches_lead_with(Matches found, uint64_t evidence)
{
    return found.len && (found.items[0].evidence & evidence);
}

/* Is there a first, in a file that the viewer sees? */
static inline bool matches_are_seen(Matches found)
{
    return found.len && !matches_lead_with(found, BECAUSE(NOT_INCLUDED));
}

/* Did the rules of the language lead to them, and no guess? */
static inline bool matches_are_settled(Matches found)
{
    return matches_are_seen(found) && !found.any_member && !found.doubtful &&
           !matches_lead_with(found, BECAUSE(UNKNOWN_RECEIVER));
}

#endif
