/* A patch from anywhere. What precedes the first form feed is the file that it is fitted to. */
#include "syntax/text/line_diff.h"
#include "syntax/text/patch_fit.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The hunks must be in order and apart, and all lines outside them equal. */
static void require_sound_diff(Str before, Str after)
{
    Hunks hunks = {0};
    Strs old = {0};
    Strs now = {0};
    line_diff(before, after, &hunks);
    line_diff_split(before, &old);
    line_diff_split(after, &now);
    vec_push(&hunks, (Hunk){{(uint32_t)old.len + 1, 0}, {(uint32_t)now.len + 1, 0}});
    uint32_t i = 1;
    uint32_t j = 1;
    vec_each (const Hunk, hunk, &hunks) {
        if (hunk->before.first < i || hunk->before.first - i != hunk->after.first - j)
            abort();
        for (; i < hunk->before.first; i++, j++)
            if (!str_equal(old.items[i - 1], now.items[j - 1]))
                abort();
        i += hunk->before.count;
        j += hunk->after.count;
    }
    vec_free(&hunks);
    vec_free(&old);
    vec_free(&now);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Str input = {(const char *)data, size};
    Str rest = input;
    Str file = str_take(&rest, '\f');
    (void)patch_is_in(input);
    Patch patch = patch_read(input);
    vec_each (const PatchFile, diff, &patch.files) {
        for (DiffSide side = 0; side < SIDE_COUNT; side++) {
            Buffer text = {0};
            buffer_add(&text, file);
            patch_fit(diff, side, &text);
            require_sound_diff(file, buffer_str(&text));
            vec_free(&text);
        }
    }
    require_sound_diff(file, rest);
    patch_free(&patch);
    return 0;
}
