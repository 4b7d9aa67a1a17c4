/* Where two texts differ, line by line. A CR at the end of a line, and a missing last LF, are no
 * difference. */
#ifndef WEND_SYNTAX_TEXT_LINE_DIFF_H
#define WEND_SYNTAX_TEXT_LINE_DIFF_H

#include "base/vec.h"

typedef enum { SIDE_BEFORE, SIDE_AFTER, SIDE_COUNT } DiffSide;

/* `count` lines from number `first` on. Without any, `first` is the line that they would precede.
 */
typedef struct {
    uint32_t first;
    uint32_t count;
} LineRange;

/* The lines `before` have become the lines `after`. One of the two may be empty. */
typedef struct {
    LineRange before;
    LineRange after;
} Hunk;

typedef VEC(Hunk) Hunks;

/* Appends the lines of `text`, without their CR and LF. */
void line_diff_split(Str text, Strs *lines);

/* Replaces `hunks` with the differences, in order. No two of them touch. */
void line_diff(Str before, Str after, Hunks *hunks);

/* The first hunk that does not end above `line` of the later text; `hunks->len` if all do. One that
 * only removes lines counts as standing at the line that follows them. */
size_t line_diff_hunk_from(const Hunks *hunks, uint32_t line);

/* Where a line of the earlier text stands in the later one, or would. */
uint32_t line_diff_follow(const Hunks *hunks, uint32_t line);

/* Is a hunk in this range of one side's lines, or right beside it? */
bool line_diff_touches(const Hunks *hunks, DiffSide side, LineRange range);

/* How many of the earlier text's lines in `range` are gone, and of the later text's are new. */
uint32_t line_diff_count_removed(const Hunks *hunks, LineRange range);
uint32_t line_diff_count_added(const Hunks *hunks, LineRange range);

#endif
