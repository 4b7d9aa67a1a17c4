/* How far a mistyped word is from the one that was meant. */
#ifndef WEND_MATCH_SPELLING_H
#define WEND_MATCH_SPELLING_H

#include "base/str.h"

enum { SPELLING_FAR = 1000 };

/* The letters to add, drop, replace or swap with a neighbour, letter case aside. SPELLING_FAR if
 * that is more than a slip of the hand explains: 1 in a short word, 2 in a longer one. */
unsigned spelling_distance(Str typed, Str meant);

#endif
