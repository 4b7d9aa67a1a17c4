#include "query/changes/defined.h"

#include "query/core/row.h"
#include "store/contents.h"
#include "tree/file.h"

typedef VEC(Defined) DefinedVector;

static void add_outlined(const DefinedReader *reader, Str path, Str text, const OutlineFocus *focus,
                         Arena *arena, DefinedVector *all)
{
    resolver_trim(reader->resolver);
    Sites sites = resolve_outline_in_focus(reader->resolver,
                                           resolver_open_text(reader->resolver, path, text), focus);
    LineCursor lines = {.text = text};
    for (size_t i = 0; i < sites.len; i++) {
        const Site *site = &sites.items[i];
        Row row = row_at_offset((Str){0}, &lines, site->offset);
        row.length = site->length;
        row.name = arena_str(arena, site->name);
        row.kind = arena_str(arena, site->kind);
        row.scope = arena_str(arena, site->scope);
        Shape shape = resolve_shape(site);
        Extent name = {site->offset, site->offset + site->length};
        vec_push(all,
                 (Defined){row, .extent = shape.end ? (Extent){shape.start, shape.end} : name});
    }
}

static void add_tagged(const DefinedReader *reader, Str path, Str text, Arena *arena,
                       DefinedVector *all)
{
    Tags tags = {0};
    text_tags_read(reader->tags, path, text, arena, &tags, reader->cancel);
    const Language *language = contents_language(reader->settings, path, text);
    Str prefix = str_of(language ? language->prefix : NULL);
    LineCursor lines = {.text = text};
    vec_each (const Tag, tag, &tags) {
        if (!tag_is_definition(tag) || (prefix.len && str_starts_with(tag->name, prefix)))
            continue;
        Line first = lines_at_number(&lines, tag->line);
        size_t column = str_find_name(first.text, tag->name, 0);
        bool is_spelled = column < first.text.len;
        Row row = row_at_offset((Str){0}, &lines, first.start + (is_spelled ? column : 0));
        row.length = is_spelled ? (uint32_t)tag->name.len : 0;
        row.name = tag->name;
        row.kind = tag->kind == KIND_OTHER ? tag->label : kind_name(tag->kind);
        row.scope = tag->scope;
        Line last = tag->end_line > tag->line ? lines_at_number(&lines, tag->end_line) : first;
        vec_push(all, (Defined){row, .extent = {(uint32_t)first.start,
                                                (uint32_t)(last.start + last.text.len)}});
    }
    vec_free(&tags);
}

static int by_extent(const void *one, const void *other)
{
    const Defined *a = one;
    const Defined *b = other;
    if (a->extent.start != b->extent.start)
        return a->extent.start < b->extent.start ? -1 : 1;
    if (a->extent.end != b->extent.end)
        return a->extent.end > b->extent.end ? -1 : 1;
    return row_compare(&a->row, &b->row);
}

static bool holds(const Defined *outer, const Defined *inner)
{
    return inner->extent.end <= outer->extent.end &&
           (inner->extent.start > outer->extent.start || inner->extent.end < outer->extent.end);
}

/* `int Shop::count = 0;` is a member too, but stands by itself. */
static DefinedList nest(DefinedVector *all, Arena *arena)
{
    vec_sort(all, by_extent);
    DefinedList list = {arena_new(arena, Defined, all->len), 0};
    Defined *around = NULL;
    vec_each (Defined, each, all) {
        while (around && !holds(around, each))
            around = around->parent;
        if (str_list_has("namespace local argument", each->row.kind) ||
            (around && str_list_has("member field", each->row.kind)))
            continue;
        each->parent = around;
        around = &list.items[list.len++];
        *around = *each;
    }
    return list;
}

static uint64_t hash_text(Str text)
{
    uint64_t hash = 0;
    while (text.len > 0) {
        Str line = str_take(&text, '\n');
        hash = str_hash(str_slice(line, 0, line.len - str_ends_with(line, STR("\r"))), hash);
    }
    return hash;
}

/* Leaves out what comes and goes with an inner definition: blanks, commas and comments. */
static uint64_t hash_code(Str text, uint64_t hash)
{
    while (text.len > 0) {
        Str line = str_trim(str_take(&text, '\n'));
        if (str_starts_with(line, STR("//")) || str_starts_with(line, STR("/*")) ||
            str_starts_with(line, STR("*")) || str_starts_with(line, STR("# ")))
            continue;
        for (size_t i = 0; i < line.len; i++)
            if (!str_is_one_of(line.ptr[i], " \t,;"))
                hash = map_key(hash, (unsigned char)line.ptr[i]);
    }
    return hash;
}

/* A definition has its whole lines, but for one that it shares with the start or the end of the
 * definition around it: `enum { A, B };`. A line that is very long is not read for each of the many
 * definitions on it. */
static void measure(Defined *defined, LineCursor *starts, LineCursor *ends)
{
    enum { SHARED_LINE_BYTES_MAX = 1000 };
    Extent *extent = &defined->extent;
    Line first = lines_at_offset(starts, extent->start);
    Line last =
        lines_at_offset(ends, extent->end > extent->start ? extent->end - 1 : extent->start);
    defined->lines = (LineRange){first.line, last.line - first.line + 1};
    LineRange outer = defined->parent ? defined->parent->lines : (LineRange){0};
    if (first.line != outer.first && first.text.len <= SHARED_LINE_BYTES_MAX)
        extent->start = (uint32_t)first.start;
    if (last.line + 1 != outer.first + outer.count && last.line != outer.first &&
        last.text.len <= SHARED_LINE_BYTES_MAX)
        extent->end = (uint32_t)(last.start + last.text.len);
    Row *row = &defined->row;
    row->role = ROLE_DEFINITION;
    row->end_line = last.line;
    defined->key = str_hash(row->scope, str_hash(row->name, str_hash(row->kind, 0)));
    defined->text_hash = hash_text(str_slice(starts->text, extent->start, extent->end));
}

static void hash_own_code(DefinedList list, Str text, Arena *arena)
{
    uint32_t *hashed = arena_new(arena, uint32_t, list.len); /* up to this offset; 0 in a leaf */
    for (size_t i = 0; i < list.len; i++) {
        const Defined *inner = &list.items[i];
        Defined *outer = inner->parent;
        if (!outer)
            continue;
        uint32_t *from = &hashed[outer - list.items];
        outer->own_hash =
            hash_code(str_slice(text, *from ? *from : outer->extent.start, inner->extent.start),
                      outer->own_hash);
        *from = inner->extent.end;
    }
    for (size_t i = 0; i < list.len; i++) {
        Defined *each = &list.items[i];
        if (hashed[i])
            each->own_hash =
                hash_code(str_slice(text, hashed[i], each->extent.end), each->own_hash);
    }
}

DefinedList defined_read(const DefinedReader *reader, Str path, Str text, const OutlineFocus *focus,
                         Arena *arena)
{
    if (text.len == 0 || file_is_binary(text))
        return (DefinedList){0};
    const Language *language = contents_language(reader->settings, path, text);
    Family family = language_family(language);
    DefinedVector all = {0};
    if (family == FAMILY_OTHER ? language && language->dialect : family != FAMILY_ASSEMBLY)
        add_outlined(reader, path, text, focus, arena, &all);
    else
        add_tagged(reader, path, text, arena, &all);
    DefinedList list = nest(&all, arena);
    vec_free(&all);
    LineCursor starts = {.text = text};
    LineCursor ends = starts;
    for (size_t i = 0; i < list.len; i++)
        measure(&list.items[i], &starts, &ends);
    hash_own_code(list, text, arena);
    return list;
}

/* Among overloads, the same one is: that with the same text; else that with the same line from its
 * name on; else that which the diff puts on the same line; else the next that is left. */
typedef enum { BY_TEXT, BY_HEAD, BY_PLACE, BY_ORDER, PAIRING_COUNT } Pairing;

static uint64_t pairing_key(const Defined *defined, Pairing pairing, uint32_t later_line)
{
    enum { HEAD_BYTES = 200 };
    Str head = str_slice(str_from(defined->row.text, defined->row.column - 1), 0, HEAD_BYTES);
    return map_key(defined->key, pairing == BY_TEXT    ? defined->text_hash
                                 : pairing == BY_PLACE ? later_line
                                 : pairing == BY_HEAD  ? str_hash(head, 0)
                                                       : 0);
}

void defined_pair(DefinedList before, DefinedList after, const Hunks *hunks)
{
    Arena arena = {0};
    Defined **next_alike = arena_new(&arena, Defined *, after.len);
    for (size_t i = 0; i < before.len; i++)
        before.items[i].partner = NULL;
    for (size_t i = 0; i < after.len; i++)
        after.items[i].partner = NULL;
    for (Pairing pairing = 0; pairing < PAIRING_COUNT; pairing++) {
        Map first_alike = {0};
        for (size_t i = after.len; i-- > 0;) {
            Defined *each = &after.items[i];
            if (each->partner)
                continue;
            uint64_t key = pairing_key(each, pairing, each->row.line);
            next_alike[i] = map_get(&first_alike, key);
            map_put(&first_alike, key, each);
        }
        for (size_t i = 0; i < before.len; i++) {
            Defined *each = &before.items[i];
            if (each->partner)
                continue;
            uint64_t key = pairing_key(each, pairing, line_diff_follow(hunks, each->row.line));
            Defined *same = map_get(&first_alike, key);
            if (!same || same->partner)
                continue;
            each->partner = same;
            same->partner = each;
            if (next_alike[same - after.items])
                map_put(&first_alike, key, next_alike[same - after.items]);
        }
        map_free(&first_alike);
    }
    arena_free(&arena);
}

Defined *defined_at_line(DefinedList list, uint32_t line)
{
    Defined *found = NULL;
    for (size_t i = 0; i < list.len && list.items[i].lines.first <= line; i++) {
        Defined *each = &list.items[i];
        if (line < each->lines.first + each->lines.count && (!found || found->row.line != line))
            found = each;
    }
    return found;
}
