/* Ranking names and paths by a few letters that they hold in order.
 *
 * Blanks part the letters into terms, which must all match, in any order. Letter case is ignored,
 * but the case that was typed ranks higher. An exact match ranks first, then a prefix, then the
 * rest by how well the letters sit on the starts of words and next to each other; a shorter text
 * wins a tie. For a path, its last component stands for it in "exact" and "prefix". */
#ifndef WEND_MATCH_FUZZY_H
#define WEND_MATCH_FUZZY_H

#include "match/word.h"

enum {
    FUZZY_LETTERS_MAX = 128, /* further letters are ignored */
    FUZZY_PROBES = 6,
    FUZZY_NO_MATCH = 0,
};

/* Owns nothing, and any number of threads may share one. */
typedef struct {
    char typed[FUZZY_LETTERS_MAX];
    char folded[FUZZY_LETTERS_MAX]; /* in lower case */
    uint8_t term_ends[FUZZY_LETTERS_MAX];
    size_t terms;
    uint8_t probes[FUZZY_PROBES]; /* pairs of its rarest letters, to reject a text quickly */
    size_t probe_count;
} Fuzzy;

void fuzzy_init(Fuzzy *fuzzy, Str letters);

/* Higher is better. Without letters everything matches. */
uint32_t fuzzy_score(const Fuzzy *fuzzy, Str text);

/* Are the letters one term, and does `text` begin with it? */
bool fuzzy_is_prefix(const Fuzzy *fuzzy, Str text);

/* Does `score` belong to a text that is the letters and no more, letter case aside? */
bool fuzzy_is_exact(uint32_t score);

/* Appends the offsets of the bytes of `text` that the letters matched, term by term. */
void fuzzy_positions(const Fuzzy *fuzzy, Str text, Offsets *out);

#endif
