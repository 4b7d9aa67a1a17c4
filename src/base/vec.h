/* Growable arrays on the heap. A zeroed vector is empty; growing one moves its items.
 *
 *     typedef VEC(int) Numbers;
 *     Numbers numbers = {0};
 *     vec_push(&numbers, 7);
 *     vec_each (int, number, &numbers)
 *         sum += *number;
 *     vec_free(&numbers);
 *
 * The macros evaluate their vector more than once. */
#ifndef WEND_BASE_VEC_H
#define WEND_BASE_VEC_H

#include "base/str.h"

#include <stdlib.h>

#define VEC(Type)        \
    struct {             \
        Type *items;     \
        size_t len;      \
        size_t capacity; \
    }

typedef VEC(Str) Strs;

/* Makes room for `extra` more items. */
#define vec_reserve(vec, extra)                                                                 \
    ((vec)->len + (extra) > (vec)->capacity                                                     \
         ? (void)((vec)->items = vec_grow((vec)->items, &(vec)->capacity, (vec)->len + (extra), \
                                          sizeof(__typeof__(*(vec)->items))))                   \
         : (void)0)

#define vec_push(vec, ...)                        \
    do {                                          \
        vec_reserve(vec, 1);                      \
        (vec)->items[(vec)->len] = (__VA_ARGS__); \
        (vec)->len++;                             \
    } while (0)

#define vec_last(vec) ((vec)->items[(vec)->len - 1])

/* NOLINTBEGIN(bugprone-macro-parentheses): a type and a declared name cannot have them. */
#define vec_each(Type, item, vec) \
    for (Type *item = (vec)->items; item && item < (vec)->items + (vec)->len; item++)
/* NOLINTEND(bugprone-macro-parentheses) */

#define vec_sort(vec, compare)                                                                    \
    ((vec)->len > 1 ? qsort((vec)->items, (vec)->len, sizeof(__typeof__(*(vec)->items)), compare) \
                    : (void)0)

#define vec_free(vec) (free((vec)->items), (vec)->items = NULL, (vec)->len = (vec)->capacity = 0)

/* For vec_reserve(). */
void *vec_grow(void *items, size_t *capacity, size_t needed, size_t item_size)
    __attribute__((returns_nonnull));

#endif
