/* Remembering what has been worked out. A module declares a memo for each thing that it remembers,
 * and the compiler checks the type of what goes in and comes out:
 *
 *     MEMO(Type, types, MEMO_UNTIL_TRIM);
 *
 *     Type *type = memo_find(view, types, key);
 *     if (!type) {
 *         type = memo_begin(view, types, key);
 *         *type = work_out(view, decl);
 *         memo_end(view, type);
 *     }
 *
 * An entry can be found from the moment that it is begun, so `typedef T T;` meets its own zeroed
 * entry and does not recur. */
#ifndef WEND_RESOLVE_STATE_MEMO_H
#define WEND_RESOLVE_STATE_MEMO_H

#include "resolve/state/limits.h"

typedef enum {
    MEMO_UNTIL_TRIM,
    MEMO_LASTING, /* for what follows from the index alone, and points into no File */
} MemoLife;

/* NOLINTBEGIN(bugprone-macro-parentheses): a type and a declared name cannot have them. */
#define MEMO(Type, name, how_long) \
    static const struct {          \
        MemoLife life;             \
        Type *type;                \
    } name = {.life = how_long}
/* NOLINTEND(bugprone-macro-parentheses) */

/* The entry under `key`, or NULL. The limits that were met in making it count as met again. */
#define memo_find(view, memo, key) \
    ((__typeof__((memo).type))memo_find_entry(view, &(memo).life, key))

/* A zeroed entry under `key`, in place of any other. */
#define memo_begin(view, memo, key)                                   \
    ((__typeof__((memo).type))memo_new_entry(view, &(memo).life, key, \
                                             sizeof(__typeof__(*(memo).type))))

/* For an entry that took lookups: notes the limits that they met. */
void memo_note_limits(Viewpoint *view, void *value);

/* Likewise, and forgets the entry if a guard may have cut them short. `value` stays valid. */
void memo_end(Viewpoint *view, void *value);

/* A key from up to three things. */
static inline uint64_t memo_key(const void *one, const void *other, uint64_t number)
{
    return map_key(map_key((uintptr_t)one, (uintptr_t)other), number);
}

/* For the macros above. The address of `life` tells one memo from another. */
void *memo_find_entry(Viewpoint *view, const MemoLife *life, uint64_t key);
void *memo_new_entry(Viewpoint *view, const MemoLife *life, uint64_t key, size_t bytes)
    __attribute__((returns_nonnull));

#endif
