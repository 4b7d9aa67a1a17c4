/* Lines that occur once in each text anchor the comparison, so the `}` of one function is not
 * paired with that of another. What lies between two anchors is compared in the same way. */
#include "syntax/text/line_diff.h"

#include "base/map.h"
#include "base/memory.h"

enum {
    DEPTH_MAX = 24,       /* of comparisons between anchors */
    TABLE_CELLS = 1 << 16 /* a larger stretch without an anchor counts as replaced */
};

typedef VEC(uint64_t) LineHashes;

typedef struct {
    LineHashes before;
    LineHashes after;
    Hunks *hunks;
} Differ;

/* Lines of both texts, by index. */
typedef struct {
    uint32_t before, before_end;
    uint32_t after, after_end;
} Stretch;

/* A line of the earlier text, and how often each text has it. */
typedef struct {
    uint32_t before, after;
    uint32_t times_before, times_after;
    uint32_t previous; /* 1 + the index of the anchor above it in a rising run, or 0 */
} Anchor;

typedef VEC(Anchor) Anchors;

static Str take_line(Str *text)
{
    Str line = str_take(text, '\n');
    line.len -= line.len > 0 && line.ptr[line.len - 1] == '\r';
    return line;
}

void line_diff_split(Str text, Strs *lines)
{
    while (text.len > 0)
        vec_push(lines, take_line(&text));
}

static LineHashes hash_lines(Str text)
{
    LineHashes hashes = {0};
    vec_reserve(&hashes, 1);
    while (text.len > 0)
        vec_push(&hashes, str_hash(take_line(&text), 0));
    return hashes;
}

static void add_hunk(Differ *differ, Stretch at)
{
    Hunk hunk = {{at.before + 1, at.before_end - at.before},
                 {at.after + 1, at.after_end - at.after}};
    Hunk *last = differ->hunks->len ? &vec_last(differ->hunks) : NULL;
    if (last && last->before.first + last->before.count == hunk.before.first) {
        last->before.count += hunk.before.count;
        last->after.count += hunk.after.count;
    } else if (hunk.before.count || hunk.after.count) {
        vec_push(differ->hunks, hunk);
    }
}

/* The longest common subsequence, by the textbook's table. */
static void compare_by_table(Differ *differ, Stretch at)
{
    const uint64_t *before = differ->before.items + at.before;
    const uint64_t *after = differ->after.items + at.after;
    size_t rows = at.before_end - at.before;
    size_t columns = at.after_end - at.after;
    size_t width = columns + 1;
    uint16_t *common = memory_new((rows + 1) * width, sizeof *common);
    for (size_t i = rows; i-- > 0;) {
        for (size_t j = columns; j-- > 0;) {
            uint16_t *cell = &common[i * width + j];
            *cell = before[i] == after[j]   ? cell[width + 1] + 1
                    : cell[width] > cell[1] ? cell[width]
                                            : cell[1];
        }
    }
    uint32_t i = 0;
    uint32_t j = 0;
    while (i < rows && j < columns) {
        bool is_common = before[i] == after[j];
        bool is_removed = common[(i + 1) * width + j] >= common[i * width + j + 1];
        if (!is_common)
            add_hunk(differ, (Stretch){at.before + i, at.before + i + is_removed, at.after + j,
                                       at.after + j + !is_removed});
        i += is_common || is_removed;
        j += is_common || !is_removed;
    }
    add_hunk(differ, (Stretch){at.before + i, at.before_end, at.after + j, at.after_end});
    free(common);
}

/* The lines that each side has once, in the order of the earlier. */
static Anchors find_unique_lines(const Differ *differ, Stretch at)
{
    Anchors anchors = {0};
    vec_reserve(&anchors, at.before_end - at.before);
    Map by_hash = {0};
    for (uint32_t line = at.before; line < at.before_end; line++) {
        Anchor *anchor = map_get(&by_hash, differ->before.items[line]);
        if (!anchor) {
            vec_push(&anchors, (Anchor){.before = line});
            anchor = &vec_last(&anchors);
            map_put(&by_hash, differ->before.items[line], anchor);
        }
        anchor->times_before++;
    }
    for (uint32_t line = at.after; line < at.after_end; line++) {
        Anchor *anchor = map_get(&by_hash, differ->after.items[line]);
        if (anchor) {
            anchor->after = line;
            anchor->times_after++;
        }
    }
    map_free(&by_hash);
    size_t kept = 0;
    vec_each (Anchor, anchor, &anchors)
        if (anchor->times_before == 1 && anchor->times_after == 1)
            anchors.items[kept++] = *anchor;
    anchors.len = kept;
    return anchors;
}

/* Keeps the longest run of anchors that rises in the later text too. */
static void keep_rising(Anchors *anchors)
{
    uint32_t *ends = memory_new(anchors->len + 1, sizeof *ends); /* of a run of each length */
    size_t longest = 0;
    for (uint32_t i = 0; i < anchors->len; i++) {
        size_t low = 0;
        for (size_t high = longest; low < high;) {
            size_t middle = (low + high + 1) / 2;
            if (anchors->items[ends[middle] - 1].after < anchors->items[i].after)
                low = middle;
            else
                high = middle - 1;
        }
        anchors->items[i].previous = ends[low];
        ends[low + 1] = i + 1;
        longest += low == longest;
    }
    for (size_t length = longest; length > 1; length--)
        ends[length - 1] = anchors->items[ends[length] - 1].previous;
    for (size_t i = 0; i < longest; i++)
        anchors->items[i] = anchors->items[ends[i + 1] - 1];
    anchors->len = longest;
    free(ends);
}

static void compare(Differ *differ, Stretch at, unsigned depth)
{
    const uint64_t *before = differ->before.items;
    const uint64_t *after = differ->after.items;
    while (at.before < at.before_end && at.after < at.after_end &&
           before[at.before] == after[at.after])
        at.before++, at.after++;
    while (at.before < at.before_end && at.after < at.after_end &&
           before[at.before_end - 1] == after[at.after_end - 1])
        at.before_end--, at.after_end--;
    uint64_t cells = (uint64_t)(at.before_end - at.before) * (at.after_end - at.after);
    if (cells == 0 || depth == DEPTH_MAX) {
        add_hunk(differ, at);
        return;
    }
    Anchors anchors = find_unique_lines(differ, at);
    keep_rising(&anchors);
    vec_each (const Anchor, anchor, &anchors) {
        compare(differ, (Stretch){at.before, anchor->before, at.after, anchor->after}, depth + 1);
        at.before = anchor->before + 1;
        at.after = anchor->after + 1;
    }
    if (anchors.len)
        compare(differ, at, depth + 1);
    else if (cells <= TABLE_CELLS)
        compare_by_table(differ, at);
    else
        add_hunk(differ, at);
    vec_free(&anchors);
}

/* A function that is added above another may begin with the same line as that one. The hunk could
 * then stand higher, and reads best where it ends in a blank line. */
static void slide_up(const Differ *differ, Hunk *hunk, uint32_t room)
{
    if (hunk->before.count && hunk->after.count)
        return;
    const uint64_t *lines = hunk->after.count ? differ->after.items : differ->before.items;
    LineRange range = hunk->after.count ? hunk->after : hunk->before;
    uint64_t blank = str_hash(STR(""), 0);
    for (uint32_t up = 0; up <= room; up++) {
        uint32_t first = range.first - 1 - up;
        if (lines[first + range.count - 1] == blank) {
            hunk->before.first -= up;
            hunk->after.first -= up;
            return;
        }
        if (first == 0 || lines[first - 1] != lines[first + range.count - 1])
            return;
    }
}

void line_diff(Str before, Str after, Hunks *hunks)
{
    hunks->len = 0;
    Differ differ = {hash_lines(before), hash_lines(after), hunks};
    compare(&differ, (Stretch){0, (uint32_t)differ.before.len, 0, (uint32_t)differ.after.len}, 0);
    uint32_t highest = 1; /* that the next hunk may begin at */
    vec_each (Hunk, hunk, hunks) {
        slide_up(&differ, hunk, hunk->before.first - highest);
        highest = hunk->before.first + hunk->before.count + 1;
    }
    vec_free(&differ.before);
    vec_free(&differ.after);
}

typedef LineRange HunkSide(const Hunk *hunk);

static LineRange side_before(const Hunk *hunk)
{
    return hunk->before;
}

static LineRange side_after(const Hunk *hunk)
{
    return hunk->after;
}

static size_t find_hunk(const Hunks *hunks, HunkSide *side, uint32_t line)
{
    size_t low = 0;
    for (size_t high = hunks->len; low < high;) {
        size_t middle = (low + high) / 2;
        LineRange range = side(&hunks->items[middle]);
        if (range.first + (range.count ? range.count : 1) <= line)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

size_t line_diff_hunk_from(const Hunks *hunks, uint32_t line)
{
    return find_hunk(hunks, side_after, line);
}

uint32_t line_diff_follow(const Hunks *hunks, uint32_t line)
{
    size_t next = find_hunk(hunks, side_before, line);
    if (next < hunks->len && hunks->items[next].before.first <= line) {
        Hunk hunk = hunks->items[next];
        uint32_t down = line - hunk.before.first;
        return hunk.after.first +
               (down < hunk.before.count && down < hunk.after.count ? down : hunk.after.count);
    }
    if (next == 0)
        return line;
    Hunk above = hunks->items[next - 1];
    return line - (above.before.first + above.before.count) + above.after.first + above.after.count;
}

bool line_diff_touches(const Hunks *hunks, DiffSide side, LineRange range)
{
    HunkSide *lines_of = side == SIDE_BEFORE ? side_before : side_after;
    size_t next = find_hunk(hunks, lines_of, range.first - 1);
    /* One without lines that stands at the line above lies above that line. */
    next += next < hunks->len &&
            lines_of(&hunks->items[next]).first + lines_of(&hunks->items[next]).count < range.first;
    return next < hunks->len && lines_of(&hunks->items[next]).first <= range.first + range.count;
}

static uint32_t count_within(const Hunks *hunks, HunkSide *side, LineRange range)
{
    uint32_t count = 0;
    uint32_t end = range.first + range.count;
    for (size_t i = find_hunk(hunks, side, range.first); i < hunks->len; i++) {
        LineRange own = side(&hunks->items[i]);
        if (own.first >= end)
            break;
        uint32_t own_end = own.first + own.count;
        count +=
            (own_end < end ? own_end : end) - (own.first > range.first ? own.first : range.first);
    }
    return count;
}

uint32_t line_diff_count_removed(const Hunks *hunks, LineRange range)
{
    return count_within(hunks, side_before, range);
}

uint32_t line_diff_count_added(const Hunks *hunks, LineRange range)
{
    return count_within(hunks, side_after, range);
}
