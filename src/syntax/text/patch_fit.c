#include "syntax/text/patch_fit.h"

#include "syntax/text/line_diff.h"

/* How many lines may be compared in all, for each line of the text and of the patch. */
enum { STEPS_PER_LINE = 400, CONTEXT_DROPPED_MAX = 3 };

typedef struct {
    Strs lines;
    size_t done;   /* the lines above this index have been written */
    int64_t drift; /* how far below its place the last hunk was found */
    int64_t steps_left;
    Buffer out;
} Fitter;

/* Some lines of a hunk's side. */
typedef struct {
    const Str *lines;
    size_t count;
} Image;

static bool is_same_line(Str a, Str b)
{
    while (a.len && str_is_one_of(a.ptr[a.len - 1], " \t\r"))
        a.len--;
    while (b.len && str_is_one_of(b.ptr[b.len - 1], " \t\r"))
        b.len--;
    return str_equal(a, b);
}

static bool stands_at(Fitter *fitter, Image image, int64_t at)
{
    fitter->steps_left--;
    if (at < (int64_t)fitter->done || (size_t)at + image.count > fitter->lines.len)
        return false;
    for (size_t i = 0; i < image.count; i++, fitter->steps_left--)
        if (!is_same_line(image.lines[i], fitter->lines.items[(size_t)at + i]))
            return false;
    return true;
}

static void write_lines(Fitter *fitter, const Str *lines, size_t from, size_t end)
{
    for (size_t i = from; i < end; i++) {
        buffer_add(&fitter->out, lines[i]);
        buffer_add(&fitter->out, STR("\n"));
    }
}

/* Looks outward from `expected` for either image. Where both stand at one place, as when lines are
 * added at the end of a file, the longer is the one that is there. No lines at all stand anywhere,
 * so they count only where they are expected. */
static bool find_image(Fitter *fitter, const Image images[SIDE_COUNT], int64_t expected,
                       DiffSide *side, size_t *at)
{
    int64_t end = (int64_t)fitter->lines.len;
    expected = expected > end                     ? end
               : expected < (int64_t)fitter->done ? (int64_t)fitter->done
                                                  : expected;
    DiffSide longer = images[SIDE_AFTER].count > images[SIDE_BEFORE].count;
    for (int64_t away = 0; fitter->steps_left > 0 &&
                           (expected - away >= (int64_t)fitter->done || expected + away <= end);
         away++) {
        for (unsigned attempt = 0; attempt < 2 * SIDE_COUNT; attempt++) {
            int64_t place = attempt % 2 ? expected - away : expected + away;
            *side = attempt < 2 ? longer : !longer;
            if ((images[*side].count || away == 0) && stands_at(fitter, images[*side], place)) {
                *at = (size_t)place;
                return true;
            }
        }
    }
    return false;
}

/* Does without `dropped` lines of context at each end, as long as something is left to look for. */
static bool fit_hunk(Fitter *fitter, const PatchHunk *hunk, DiffSide wanted, uint32_t dropped)
{
    uint32_t above = dropped < hunk->leading ? dropped : hunk->leading;
    uint32_t below = dropped < hunk->trailing ? dropped : hunk->trailing;
    Image images[SIDE_COUNT];
    for (DiffSide side = 0; side < SIDE_COUNT; side++) {
        const Strs *lines = &hunk->lines[side];
        images[side] =
            (Image){above ? lines->items + above : lines->items, lines->len - above - below};
        if (dropped && images[side].count == 0)
            return false;
    }
    int64_t written = (int64_t)hunk->first[SIDE_BEFORE] - 1 + above;
    DiffSide found;
    size_t at;
    if (!find_image(fitter, images, written + fitter->drift, &found, &at))
        return false;
    fitter->drift =
        (int64_t)(at + images[found].count) - (written + (int64_t)images[SIDE_BEFORE].count);
    /* The context below may be the next hunk's context above. */
    size_t shared = hunk->trailing - below;
    write_lines(fitter, fitter->lines.items, fitter->done, at + hunk->leading - above);
    fitter->done = at + images[found].count - shared;
    if (found == wanted)
        write_lines(fitter, fitter->lines.items, at + hunk->leading - above, fitter->done);
    else
        write_lines(fitter, images[wanted].lines, hunk->leading - above,
                    images[wanted].count - shared);
    return true;
}

PatchFit patch_fit(const PatchFile *file, DiffSide wanted, Buffer *text)
{
    Fitter fitter = {0};
    line_diff_split(buffer_str(text), &fitter.lines);
    size_t lines = fitter.lines.len + 1;
    vec_each (const PatchHunk, hunk, &file->hunks)
        lines += hunk->lines[SIDE_BEFORE].len + hunk->lines[SIDE_AFTER].len;
    fitter.steps_left = (int64_t)lines * STEPS_PER_LINE;
    PatchFit worst = FIT_EXACT;
    vec_each (const PatchHunk, hunk, &file->hunks) {
        uint32_t dropped = 0;
        while (dropped <= CONTEXT_DROPPED_MAX && !fit_hunk(&fitter, hunk, wanted, dropped))
            dropped++;
        PatchFit fit = dropped == 0                     ? FIT_EXACT
                       : dropped <= CONTEXT_DROPPED_MAX ? FIT_LOOSE
                                                        : FIT_NONE;
        worst = fit > worst ? fit : worst;
    }
    write_lines(&fitter, fitter.lines.items, fitter.done, fitter.lines.len);
    vec_free(&fitter.lines);
    vec_free(text);
    *text = fitter.out;
    return worst;
}
