/* The name pass: which words a file holds. A word is a longest run of name bytes other than `$`,
 * which many languages put before a name, that does not begin with a digit. The index knows it by a
 * 32-bit hash alone. */
#ifndef WEND_STORE_WORDS_H
#define WEND_STORE_WORDS_H

#include "base/vec.h"

/* Each is a hash in the high half and a file's number in the low. */
typedef VEC(uint64_t) Postings;

typedef enum { WORDS_PORTABLE, WORDS_SSE2, WORDS_AVX2 } WordsMethod;

enum { WORDS_RECENT = 1 << 13, WORD_KEY_BYTES = 4 };

/* Start zeroed, and reuse for many files, each with its own number. */
typedef struct {
    Postings postings;
    uint64_t recent[WORDS_RECENT]; /* spares most repeats from being added */
} Words;

/* Other ways to find a file, which share the table of words. */
typedef enum { KEY_PATH = 1, KEY_BASE_NAME, KEY_INCLUDED_NAME, KEY_SKIPPED } KeyKind;

/* The quickest method that this processor has. Those before it work too. */
WordsMethod words_best_method(void);

/* Adds a posting for each word of `text`, at least once. */
void words_add_text(Words *words, Str text, uint32_t file, WordsMethod method);

void words_add_hash(Words *words, uint32_t hash, uint32_t file);

/* Sorts the postings by hash, keeping the order of the files, and so brings repeats together. */
void words_sort(Words *words);

/* The longest word in `text`; empty if it has none. */
Str words_longest(Str text);

uint32_t words_hash(Str word);

static inline uint32_t words_hash_key(KeyKind kind, Str text)
{
    return (uint32_t)str_hash(text, kind);
}

/* A hash as a key of the table of words, in `room`. */
static inline Str words_table_key(uint32_t hash, char room[WORD_KEY_BYTES])
{
    for (unsigned i = 0; i < WORD_KEY_BYTES; i++)
        room[i] = (char)(hash >> (8 * (WORD_KEY_BYTES - 1 - i)));
    return (Str){room, WORD_KEY_BYTES};
}

#endif
