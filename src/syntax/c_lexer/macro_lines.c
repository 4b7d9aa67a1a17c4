#include "syntax/c_lexer/macro_lines.h"

#include "base/memory.h"

/* The lines are sorted by the bucket of their name, so that a file of many macros costs two passes.
 * Where a bucket holds several names, its lines are sorted by name when it is first asked for. */
struct MacroLines {
    const Directive **sorted;
    uint32_t *starts; /* of each bucket in `sorted`, and one more for the end */
    bool *is_ready;
    size_t bucket_count;
};

static bool names_macro(const Directive *directive)
{
    return directive->type == DIRECTIVE_DEFINE || directive->type == DIRECTIVE_UNDEF;
}

static size_t bucket_of(const MacroLines *lines, Str name)
{
    return str_hash(name, 0) % lines->bucket_count;
}

MacroLines *macro_lines_make(const Directives *directives, Arena *arena)
{
    MacroLines *lines = arena_new(arena, MacroLines, 1);
    lines->bucket_count = directives->len + 1;
    lines->sorted = arena_new(arena, const Directive *, lines->bucket_count);
    lines->starts = arena_new(arena, uint32_t, lines->bucket_count + 1);
    lines->is_ready = arena_new(arena, bool, lines->bucket_count);
    uint32_t *buckets = memory_new(lines->bucket_count, sizeof *buckets);
    for (size_t i = 0; i < directives->len; i++)
        if (names_macro(&directives->items[i])) {
            buckets[i] = (uint32_t)bucket_of(lines, directives->items[i].subject);
            lines->starts[buckets[i]]++;
        }
    for (size_t i = 1; i <= lines->bucket_count; i++)
        lines->starts[i] += lines->starts[i - 1];
    for (size_t i = directives->len; i-- > 0;)
        if (names_macro(&directives->items[i]))
            lines->sorted[--lines->starts[buckets[i]]] = &directives->items[i];
    free(buckets);
    return lines;
}

static int by_name_and_place(const void *one, const void *other)
{
    const Directive *a = *(const Directive *const *)one;
    const Directive *b = *(const Directive *const *)other;
    int order = str_compare(a->subject, b->subject);
    return order ? order : (a > b) - (a < b);
}

/* How many of the lines have a name whose comparison with `name` is less than `limit`? */
static size_t count_below(DirectiveList bucket, Str name, int limit)
{
    size_t low = 0;
    for (size_t high = bucket.len; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (str_compare(bucket.items[middle]->subject, name) < limit)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

DirectiveList macro_lines_named(const MacroLines *lines, Str name)
{
    size_t index = bucket_of(lines, name);
    DirectiveList bucket = {lines->sorted + lines->starts[index],
                            lines->starts[index + 1] - lines->starts[index]};
    if (bucket.len > 1 && !lines->is_ready[index])
        qsort((void *)bucket.items, bucket.len, sizeof(const Directive *), by_name_and_place);
    lines->is_ready[index] = true;
    size_t first = count_below(bucket, name, 0);
    return (DirectiveList){bucket.items + first, count_below(bucket, name, 1) - first};
}

size_t macro_lines_count_before(DirectiveList lines, const char *position)
{
    size_t low = 0;
    for (size_t high = lines.len; low < high;) {
        size_t middle = low + (high - low) / 2;
        if ((uintptr_t)lines.items[middle]->text.ptr < (uintptr_t)position)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
