#include "ui/documents/changed_lines.h"

ChangedLines changed_lines_new(VersionFile *file)
{
    if (file->hunks.len == 0)
        return (ChangedLines){0};
    ChangedLines changes = {
        .hunks = file->hunks, .other = file->other, .is_before = file->is_before};
    file->hunks = (Hunks){0};
    file->other = (Buffer){0};
    line_diff_split(buffer_str(&changes.other), &changes.other_lines);
    uint32_t ghosts = 0;
    vec_each (const Hunk, hunk, &changes.hunks) {
        vec_push(&changes.ghosts_above, ghosts);
        ghosts += hunk->before.count;
    }
    vec_push(&changes.ghosts_above, ghosts);
    return changes;
}

void changed_lines_free(ChangedLines *changes)
{
    vec_free(&changes->hunks);
    vec_free(&changes->ghosts_above);
    vec_free(&changes->other);
    vec_free(&changes->other_lines);
}

uint32_t changed_lines_ghosts(const ChangedLines *changes)
{
    return changes->hunks.len ? vec_last(&changes->ghosts_above) : 0;
}

uint32_t changed_lines_row_of(const ChangedLines *changes, uint32_t line)
{
    const Hunks *hunks = &changes->hunks;
    size_t next = line_diff_hunk_from(hunks, line);
    next += next < hunks->len && hunks->items[next].after.first <= line;
    return line + (next ? changes->ghosts_above.items[next] : 0);
}

static uint32_t first_row(const ChangedLines *changes, size_t hunk)
{
    return changes->hunks.items[hunk].after.first + changes->ghosts_above.items[hunk];
}

uint32_t changed_lines_row_of_ghost(const ChangedLines *changes, uint32_t other_line)
{
    for (size_t i = 0; other_line && i < changes->hunks.len; i++) {
        LineRange ghosts = changes->hunks.items[i].before;
        if (other_line >= ghosts.first && other_line - ghosts.first < ghosts.count)
            return first_row(changes, i) + other_line - ghosts.first;
    }
    return 0;
}

/* Those that begin at `row` or above. */
static size_t count_hunks(const ChangedLines *changes, uint32_t row)
{
    size_t low = 0;
    for (size_t high = changes->hunks.len; low < high;) {
        size_t middle = (low + high) / 2;
        if (first_row(changes, middle) <= row)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

ChangedRow changed_lines_at_row(const ChangedLines *changes, uint32_t row)
{
    size_t count = count_hunks(changes, row);
    if (count == 0)
        return (ChangedRow){.line = row};
    Hunk hunk = changes->hunks.items[count - 1];
    uint32_t down = row - first_row(changes, count - 1);
    if (down < hunk.before.count)
        return (ChangedRow){hunk.after.first, hunk.before.first + down, true};
    down -= hunk.before.count;
    return (ChangedRow){hunk.after.first + down, 0, down < hunk.after.count};
}

uint32_t changed_lines_next_hunk(const ChangedLines *changes, uint32_t row, int direction)
{
    size_t count = count_hunks(changes, direction > 0 ? row : row - 1);
    if (direction > 0)
        return count < changes->hunks.len ? first_row(changes, count) : 0;
    return count > 0 ? first_row(changes, count - 1) : 0;
}
