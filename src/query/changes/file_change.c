#include "query/changes/file_change.h"

#include "base/path.h"
#include "query/core/row.h"
#include "tree/file.h"

/* A row, and what it is made from. */
typedef struct {
    Row row;
    const Defined *defined; /* NULL for a file */
    DiffSide side;
    uint32_t later_line; /* where it stands in the later text, or would */
} Difference;

typedef struct {
    const FileChange *change;
    const DefinedReader *reader;
    DefinedList lists[SIDE_COUNT];
    Hunks hunks;
    VEC(Difference) found;
    Arena arena;
} FileComparer;

static void add(FileComparer *comparer, Defined *defined, DiffSide side)
{
    const Defined *before = side == SIDE_BEFORE ? defined : defined->partner;
    const Defined *after = side == SIDE_BEFORE ? NULL : defined;
    Difference found = {defined->row, defined, side,
                        after ? after->row.line
                              : line_diff_follow(&comparer->hunks, defined->row.line)};
    found.row.change = !after ? CHANGE_REMOVED : before ? CHANGE_CHANGED : CHANGE_ADDED;
    if (before)
        found.row.lines_removed =
            after ? line_diff_count_removed(&comparer->hunks, before->lines) : before->lines.count;
    if (after)
        found.row.lines_added =
            before ? line_diff_count_added(&comparer->hunks, after->lines) : after->lines.count;
    size_t hunk =
        before && after ? line_diff_hunk_from(&comparer->hunks, after->row.line) : SIZE_MAX;
    /* Lines that are gone from right above it are none of its own. */
    hunk += hunk < comparer->hunks.len && comparer->hunks.items[hunk].after.count == 0 &&
            comparer->hunks.items[hunk].after.first <= found.row.line;
    uint32_t first = hunk < comparer->hunks.len ? comparer->hunks.items[hunk].after.first : 0;
    if (first > found.row.line && first <= found.row.end_line)
        found.row.lines_to_change = first - found.row.line;
    vec_push(&comparer->found, found);
    Defined *around = after || !defined->parent ? defined->parent : defined->parent->partner;
    for (; around && !around->holds_change; around = around->parent)
        around->holds_change = true;
}

static void add_unpaired(FileComparer *comparer, DiffSide side)
{
    DefinedList list = comparer->lists[side];
    for (size_t i = 0; i < list.len; i++)
        if (!list.items[i].partner && (!list.items[i].parent || list.items[i].parent->partner))
            add(comparer, &list.items[i], side);
}

/* Backward, so that a class comes after its methods. It has a row beside theirs only if its own
 * code differs too. */
static void add_changed(FileComparer *comparer)
{
    DefinedList list = comparer->lists[SIDE_AFTER];
    for (size_t i = list.len; i-- > 0;) {
        Defined *after = &list.items[i];
        const Defined *before = after->partner;
        if (before && before->text_hash != after->text_hash &&
            (!after->holds_change || before->own_hash != after->own_hash))
            add(comparer, after, SIDE_AFTER);
    }
}

static void add_file(FileComparer *comparer)
{
    const FileState *sides = comparer->change->sides;
    DiffSide side = sides[SIDE_AFTER].path.len ? SIDE_AFTER : SIDE_BEFORE;
    LineCursor lines = {.text = file_is_binary(sides[side].text) ? STR("") : sides[side].text};
    Line line =
        lines_at_number(&lines, comparer->hunks.len ? comparer->hunks.items[0].after.first : 1);
    Row row = row_at_offset((Str){0}, &lines, line.start);
    row.name = path_base(sides[side].path);
    row.kind = kind_name(KIND_FILE);
    row.role = ROLE_DEFINITION;
    row.change = side == SIDE_BEFORE           ? CHANGE_REMOVED
                 : sides[SIDE_BEFORE].path.len ? CHANGE_CHANGED
                                               : CHANGE_ADDED;
    vec_each (const Hunk, hunk, &comparer->hunks) {
        row.lines_removed += hunk->before.count;
        row.lines_added += hunk->after.count;
    }
    vec_push(&comparer->found, (Difference){row, NULL, side, row.line});
}

/* Moves the rows of one side to where their definitions are in the present text, or would be. */
static void move_to_present(FileComparer *comparer, DiffSide side, DefinedList present)
{
    const FileState *file = comparer->change->present;
    Hunks hunks = {0};
    line_diff(comparer->change->sides[side].text, file->text, &hunks);
    defined_pair(comparer->lists[side], present, &hunks);
    LineCursor lines = {.text = file->text};
    vec_each (Difference, found, &comparer->found) {
        Row *row = &found->row;
        const Defined *there = found->defined ? found->defined->partner : NULL;
        if (found->side != side)
            continue;
        if (there) {
            row->line = there->row.line;
            row->column = there->row.column;
            row->text = there->row.text;
            row->end_line = there->row.end_line;
        } else {
            row->absent_line = found->defined ? row->line : 0;
            row->line = lines_at_number(&lines, line_diff_follow(&hunks, row->line)).line;
            row->end_line = 0;
            row->lines_to_change = 0;
        }
    }
    vec_free(&hunks);
}

static void move_all_to_present(FileComparer *comparer)
{
    const FileChange *change = comparer->change;
    const FileState *file = change->present;
    DefinedList present = {0};
    for (DiffSide side = 0; side < SIDE_COUNT; side++) {
        DefinedList same = comparer->lists[side];
        if (same.len && str_equal(file->text, change->sides[side].text))
            present = (DefinedList){
                arena_copy(&comparer->arena, same.items, same.len * sizeof(Defined)), same.len};
    }
    if (present.len == 0)
        present = defined_read(comparer->reader, file->path, file->text, NULL, &comparer->arena);
    for (DiffSide side = 0; side < SIDE_COUNT; side++)
        move_to_present(comparer, side, present);
}

static int by_later_line(const void *one, const void *other)
{
    const Difference *a = one;
    const Difference *b = other;
    if (a->later_line != b->later_line)
        return a->later_line < b->later_line ? -1 : 1;
    return a->side != b->side ? (int)a->side - (int)b->side : row_compare(&a->row, &b->row);
}

/* The lines of one side that differ. */
typedef struct {
    const Hunks *hunks;
    DiffSide side;
    LineCursor lines;
} TouchedLines;

static bool is_touched(void *context, uint32_t first_offset, uint32_t last_offset)
{
    TouchedLines *touched = context;
    uint32_t first = lines_number_at(&touched->lines, first_offset);
    uint32_t last = lines_number_at(&touched->lines, last_offset);
    return line_diff_touches(touched->hunks, touched->side, (LineRange){first, last - first + 1});
}

static void read_side(FileComparer *comparer, DiffSide side)
{
    const FileState *file = &comparer->change->sides[side];
    TouchedLines touched = {&comparer->hunks, side, {.text = file->text}};
    comparer->lists[side] = defined_read(comparer->reader, file->path, file->text,
                                         &(OutlineFocus){is_touched, &touched}, &comparer->arena);
}

void file_change_add_rows(const FileChange *change, const DefinedReader *reader, KeptRows *rows)
{
    FileComparer comparer = {.change = change, .reader = reader};
    const FileState *sides = change->sides;
    bool is_binary =
        file_is_binary(sides[SIDE_BEFORE].text) || file_is_binary(sides[SIDE_AFTER].text);
    bool differs = !str_equal(sides[SIDE_BEFORE].text, sides[SIDE_AFTER].text);
    if (differs && !is_binary)
        line_diff(sides[SIDE_BEFORE].text, sides[SIDE_AFTER].text, &comparer.hunks);
    for (DiffSide side = 0; side < SIDE_COUNT && comparer.hunks.len; side++)
        read_side(&comparer, side);
    defined_pair(comparer.lists[SIDE_BEFORE], comparer.lists[SIDE_AFTER], &comparer.hunks);
    add_unpaired(&comparer, SIDE_BEFORE);
    add_unpaired(&comparer, SIDE_AFTER);
    add_changed(&comparer);
    if (comparer.found.len == 0 &&
        (change->is_certain || comparer.hunks.len || (differs && is_binary)))
        add_file(&comparer);
    vec_sort(&comparer.found, by_later_line);
    if (change->present && change->present->text.len)
        move_all_to_present(&comparer);
    vec_each (Difference, found, &comparer.found) {
        const FileState *file = change->present ? change->present : &sides[found->side];
        found->row.path = file->path;
        found->row.revision = file->revision;
        found->row.sure = !change->is_doubtful;
        kept_add(rows, &found->row);
    }
    vec_free(&comparer.found);
    vec_free(&comparer.hunks);
    arena_free(&comparer.arena);
}
