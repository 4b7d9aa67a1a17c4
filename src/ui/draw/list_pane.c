#include "ui/draw/list_pane.h"

#include "ui/draw/draw.h"
#include "ui/draw/rows.h"
#include "ui/state/layout.h"

#include <stdio.h>

/* In screen columns. */
enum {
    LEVEL_INDENT = 2,
    NODE_PADDING = 4,  /* a node's symbol, and the spaces around its name */
    TITLE_PADDING = 6, /* the spaces around the subject, the filter and the counts */
    LEAST_TEXT = 20,
    WIDE_PANE = 120,
};

static int smaller(int a, int b)
{
    return a < b ? a : b;
}

static void describe_changes(const List *list, Buffer *out)
{
    size_t changes = 0;
    vec_each (const size_t, section, &list->sections)
        changes += list->lines.items[*section].number;
    buffer_printf(out, "%zu in %zu file%s", changes, list->sections.len,
                  list->sections.len == 1 ? "" : "s");
}

static bool describe_routes(const List *list, const ListLine *line, Buffer *out)
{
    const Items *items = &list->results->items;
    if (!line || !line->item->route || list->filter.len || list->hidden_tests)
        return false;
    buffer_printf(out, "%u/%u", line->item->route, vec_last(items)->route);
    return true;
}

/* Where it must be `brief`, the sections' sizes count for more than the files'. */
static void describe_counts(const List *list, bool brief, Buffer *out)
{
    const ListLine *line = list_selection(list);
    if (list->results->question.query.kind == QUERY_CHANGED) {
        describe_changes(list, out);
        return;
    }
    if (describe_routes(list, line, out))
        return;
    if (line && line->kind == LINE_ROW)
        buffer_printf(out, "%u/", line->number);
    buffer_printf(out, "%zu", list->rows);
    if (!brief && list->results->question.query.kind != QUERY_OVERVIEW &&
        (list->files.len > 1 || (list->files.len && list->results->heading.is_grouped)))
        buffer_printf(out, " in %zu file%s", list->files.len, list->files.len == 1 ? "" : "s");
    if (!brief && list->possible_rows)
        buffer_printf(out, ", %zu possible", list->possible_rows);
    if (list->missing_rows)
        buffer_printf(out, ", %zu not in the tree", list->missing_rows);
    if (list->filtered_rows)
        buffer_printf(out, ", %zu filtered out", list->filtered_rows);
    if (list->hidden_tests)
        buffer_printf(out, ", %zu in tests hidden", list->hidden_tests);
    if (list->struck_count)
        buffer_printf(out, ", %zu struck off", list->struck_count);
    for (size_t i = 1; i < list->sections.len; i++) {
        const ListLine *section = &list->lines.items[list->sections.items[i]];
        buffer_printf(out, ", %s %u", section->item->section, section->number);
    }
}

/* Why the List may lack rows; or nothing. */
static Str shortfall(const List *list)
{
    const Results *results = list->results;
    size_t best = results->question.query.best;
    if (list->is_stopped)
        return STR(" stopped ");
    if (results->is_cut)
        return STR(" cut at the limit ");
    if (list->notice.message[0])
        return STR(" may be incomplete ");
    return best && results->items.len >= best ? STR(" best rows only ") : STR("");
}

static void draw_search_state(const Browser *browser, Pen *pen)
{
    const List *list = browser->list;
    char searching[sizeof " searching 4294967295% "];
    unsigned percent = list_percent(list);
    (void)snprintf(searching, sizeof searching, percent ? " searching %u%% " : " searching ",
                   percent);
    if (list_is_busy(list))
        pen_text_right(pen, str_of(searching), state_style(browser, STYLE_NOTE));
    else
        pen_text_right(pen, shortfall(list), state_style(browser, STYLE_WARNING));
}

static void draw_list_title(Browser *browser, Area area)
{
    const List *list = browser->list;
    const Results *results = list->results;
    Pen pen = draw_title(browser, area, results->heading.title, browser->focus == PANE_LIST);
    draw_search_state(browser, &pen);
    Buffer counts = {0};
    describe_counts(list, false, &counts);
    if (list->sections.len > 1 && (int)counts.len > pen_room(&pen) / 2) {
        counts.len = 0;
        describe_counts(list, true, &counts);
    }
    if (results->heading.subject.len) {
        int room = pen_room(&pen) - (int)(counts.len + list->filter.len) - TITLE_PADDING;
        pen_skip(&pen, 1);
        bool is_path = str_contains(results->heading.subject, STR("/")) &&
                       !str_contains(results->heading.subject, STR(" "));
        (is_path ? draw_path : draw_shortened)(browser, &pen, STYLE_MATCH, results->heading.subject,
                                               room > area.width / 4 ? room : area.width / 4);
        pen_skip(&pen, 1);
    }
    if (list->filter.len)
        draw_format(browser, &pen, STYLE_POSSIBLE, " &%.*s ", STR_ARG(list_filter(list)));
    draw_format(browser, &pen, STYLE_TITLE, " %s ", buffer_str(&counts).ptr);
    draw_rule(browser, &pen);
    vec_free(&counts);
}

static void draw_remark(Browser *browser, Area area)
{
    const List *list = browser->list;
    const Results *results = list->results;
    Pen pen = draw_pen(browser, area, 1, STYLE_TEXT);
    if (results->failure.message[0])
        draw_format(browser, &pen, STYLE_WARNING, " %s", results->failure.message);
    else if (results->heading.remark.len && !browser->progress.complete && browser->progress.busy)
        draw_format(browser, &pen, STYLE_NOTE,
                    " Nothing for %.*s yet: rows will come as the index grows",
                    STR_ARG(results->heading.subject));
    else if (results->heading.remark.len)
        draw_format(browser, &pen, STYLE_NOTE, " %.*s", STR_ARG(results->heading.remark));
    else if (list->notice.message[0] && (list->lines.len || results->items.len == 0))
        draw_format(browser, &pen, STYLE_WARNING, " %s", list->notice.message);
    else if (list->hidden_tests)
        draw_text(browser, &pen, STYLE_NOTE, STR(" All rows are in tests, which are hidden"));
    else if (results->items.len)
        draw_format(browser, &pen, STYLE_NOTE, " The filter keeps none of %zu rows",
                    results->items.len);
}

/* A callback is called through a pointer, so only its references lead to its callers. */
static void draw_references_hint(Browser *browser, Area area)
{
    Pen pen = draw_pen(browser, area, 2, STYLE_TEXT);
    Buffer key = {0};
    keymap_describe(&browser->settings->keys, ACTION_REFERENCES, 1, &key);
    draw_text(browser, &pen, STYLE_NOTE, STR(" "));
    draw_text(browser, &pen, STYLE_KEY, key.len ? buffer_str(&key) : STR("--refs"));
    draw_text(browser, &pen, STYLE_NOTE, STR(" on its name lists the references"));
    vec_free(&key);
}

static void draw_file(Browser *browser, Pen *pen, const ListLine *line)
{
    if (!line->is_open)
        draw_format(browser, pen, STYLE_TEXT, "%s ", draw_symbol(SYMBOL_CLOSED).ptr);
    else if (pen->x > 0)
        pen->x--;
    if (line->item->group.len)
        draw_format(browser, pen, STYLE_SECTION, "%.*s  ", STR_ARG(line->item->group));
    draw_path(browser, pen, STYLE_PATH, line->item->place.path,
              pen_room(pen) - layout_digits(line->number) - 3);
    if (!line->is_open)
        draw_format(browser, pen, STYLE_NOTE, "  %u", line->number);
}

static Str node_symbol(const ListLine *line)
{
    const TreeNode *branch = line->item->branch;
    if (branch->is_cycle)
        return draw_symbol(SYMBOL_CYCLE);
    const Results *children = branch->children;
    if (line->is_open && !children->is_done)
        return draw_symbol(SYMBOL_CUT);
    if (branch->target.kind == TARGET_NONE || (children && children->is_done && !children->is_cut &&
                                               children->items.len == 0 && !branch->call_count))
        return STR(" ");
    return draw_symbol(line->is_open ? SYMBOL_OPEN : SYMBOL_CLOSED);
}

/* A call's line says more than its node's name; a definition's mostly repeats it. */
static bool is_call(const Item *item)
{
    return item->role != ROLE_DEFINITION && item->role != ROLE_DECLARATION;
}

/* Of a deep tree, the levels far above the selection are scrolled out. */
static int node_indent(const List *list, const ListLine *line, int width)
{
    int hidden_levels = list_selection(list)->depth - width / 4 / LEVEL_INDENT;
    int levels = line->depth - (hidden_levels > 0 ? hidden_levels : 0);
    return levels > 0 ? LEVEL_INDENT * levels : 0;
}

/* What follows a node's name: how many calls it stands for, and what they go through. */
static void describe_node(const TreeNode *branch, Buffer *out)
{
    if (branch->call_count)
        buffer_printf(out, " %s%zu", draw_symbol(SYMBOL_TIMES).ptr, branch->call_count);
    if (branch->through.len && branch->name.len)
        buffer_printf(out, "  through %.*s", STR_ARG(branch->through));
}

static int node_width(const TreeNode *branch)
{
    Buffer note = {0};
    describe_node(branch, &note);
    size_t width = glyph_columns(branch->name, 1) + glyph_columns(buffer_str(&note), 1);
    vec_free(&note);
    return (int)width;
}

/* The columns for the indents and names of the nodes in sight. */
static int nodes_width(const List *list, size_t end, int width)
{
    int widest = 0;
    for (const ListLine *line = &list->lines.items[list->top]; line < &list->lines.items[end];
         line++) {
        int needed = node_indent(list, line, width) + node_width(line->item->branch);
        int allowed = width * (is_call(line->item) ? 2 : 3) / 5;
        if (needed > widest && needed <= allowed)
            widest = needed;
    }
    return widest;
}

/* `~ randomKey()   +2 -2`, or the row of a message. */
static void draw_change(Browser *browser, Pen *pen, const ListLine *line)
{
    static const struct {
        const char *sign;
        StyleRole role;
    } signs[] = {[CHANGE_NONE] = {" ", STYLE_TEXT},
                 [CHANGE_ADDED] = {"+", STYLE_ADDED},
                 [CHANGE_CHANGED] = {"~", STYLE_POSSIBLE},
                 [CHANGE_REMOVED] = {"-", STYLE_REMOVED}};
    enum { NOTE_COLUMN = 44 };
    const Item *item = line->item;
    int note_x = pen->x + smaller(NOTE_COLUMN, pen_room(pen) * 2 / 3);
    draw_format(browser, pen, STYLE_TEXT, "%s ", node_symbol(line).ptr);
    draw_format(browser, pen, signs[item->change].role, "%s ", signs[item->change].sign);
    draw_text(browser, pen, STYLE_TEXT, item->branch->name);
    pen_skip(pen, 2);
    if (item->change)
        pen_skip(pen, note_x - pen->x);
    draw_text(browser, pen, STYLE_NOTE, item->change ? item->note : item->text);
    const Results *uses = item->branch->children;
    if (uses && uses->is_done && !uses->is_cut && uses->items.len == 0)
        draw_format(browser, pen, STYLE_NOTE, "  %s",
                    uses->failure.message[0] ? uses->failure.message : "no use was found");
}

static void draw_node(Browser *browser, Pen *pen, const ListLine *line, size_t end)
{
    int width = browser->layout.panes[PANE_LIST].width;
    int text_x = pen->x + nodes_width(browser->list, end, width) + NODE_PADDING;
    const Item *item = line->item;
    bool is_wide = pen_room(pen) >= WIDE_PANE;
    pen_skip(pen, node_indent(browser->list, line, width));
    draw_format(browser, pen, STYLE_TEXT, "%s ", node_symbol(line).ptr);
    if (browser->list->results->question.query.kind == QUERY_CHANGED) {
        draw_text(browser, pen, STYLE_WARNING, item->is_untouched ? STR("! ") : STR("  "));
        text_x += 2;
    }
    if (item->branch->name.len) {
        draw_text(browser, pen, STYLE_SECTION, item->branch->name);
        Buffer note = {0};
        describe_node(item->branch, &note);
        draw_text(browser, pen, STYLE_NOTE, buffer_str(&note));
        vec_free(&note);
        pen_skip(pen, 2);
    }
    pen_skip(pen, text_x - pen->x);
    if (item->branch->is_cycle)
        draw_text(browser, pen, STYLE_POSSIBLE, STR("cycle  "));
    if (!is_wide && !is_call(item)) {
        rows_draw_condition(browser, pen, item, pen_room(pen) / 3);
        rows_draw_place(browser, pen, item, pen_room(pen) - 1);
        return;
    }
    Item shown = *item;
    /* Where the width runs out, the line's text goes first, and then the condition. */
    int for_place = smaller(rows_place_width(&shown),
                            pen_room(pen) - 2 - (item->is_left_out ? (int)sizeof "off " : 0));
    Pen place = *pen;
    place.x = pen->end - for_place - 1;
    pen->end = place.x - 1;
    rows_draw_place(browser, &place, &shown, for_place);
    rows_draw_condition(browser, pen, item, pen_room(pen) / (is_wide ? 2 : 1) - 1);
    if (!is_call(item) || str_equal(item->name, item->branch->name))
        shown.match_start = shown.match_length = 0;
    if (pen_room(pen) >= LEAST_TEXT)
        rows_draw_text(browser, pen, &shown, STR(""));
}

/* A folder or a file with its size, or a definition with its signature. */
static void draw_overview(Browser *browser, Pen *pen, const ListLine *line)
{
    enum { NAME_COLUMNS_MAX = 40 };
    const Item *item = line->item;
    int width = browser->layout.panes[PANE_LIST].width;
    int remark_x = pen->x + smaller(width * 2 / 5, NAME_COLUMNS_MAX);
    pen_skip(pen, node_indent(browser->list, line, width) + LEVEL_INDENT * item->nesting);
    draw_format(browser, pen, STYLE_TEXT, "%s ", node_symbol(line).ptr);
    if (!item->is_remark) {
        rows_draw_outlined(browser, pen, item);
        return;
    }
    bool is_folder = item->branch->target.kind == TARGET_DIRECTORY;
    draw_shortened(browser, pen, is_folder ? STYLE_SECTION : STYLE_PATH, item->name,
                   remark_x - pen->x);
    pen_skip(pen, remark_x - pen->x);
    Str remark = item->text;
    while ((int)glyph_columns(remark, 1) >= pen_room(pen) && str_contains(remark, STR(",")))
        remark = str_before_last(remark, ',');
    draw_text(browser, pen, STYLE_NOTE, remark);
}

/* The columns for the paths of the rows in sight, where no heading gives them. */
static int place_width(const List *list, size_t end, int most)
{
    int width = 0;
    for (size_t i = list->top; i < end; i++) {
        int needed = rows_place_width(list->lines.items[i].item);
        width = needed > width ? needed : width;
    }
    return smaller(width, most);
}

static void draw_row(Browser *browser, Pen *pen, const ListLine *line, size_t end)
{
    const List *list = browser->list;
    int width = browser->layout.panes[PANE_LIST].width;
    QueryKind kind = list->results->question.query.kind;
    if (kind == QUERY_CHANGED && line->depth == 0) {
        draw_change(browser, pen, line);
        return;
    }
    if (kind == QUERY_LOG) {
        rows_draw_text(browser, pen, line->item, line->item->note);
        return;
    }
    if (!line->item->branch || kind == QUERY_OVERVIEW)
        rows_draw_condition(browser, pen, line->item, pen_room(pen) / 3);
    if (list->results->question.query.kind == QUERY_OVERVIEW) {
        draw_overview(browser, pen, line);
        return;
    }
    if (line->item->branch) {
        draw_node(browser, pen, line, end);
        return;
    }
    if (results_item_is_missing(line->item)) {
        pen_skip(pen, place_width(list, end, width * 2 / 5) + 2);
        draw_text(browser, pen, STYLE_LINK_UNREFERENCED, line->item->text);
        return;
    }
    if (list->results->heading.is_grouped)
        draw_format(browser, pen, STYLE_LINE_NUMBER, "%*u", layout_digits(list->highest_line),
                    line->item->place.line);
    else
        rows_draw_place(browser, pen, line->item, place_width(list, end, width * 2 / 5));
    pen_skip(pen, list->results->heading.is_grouped ? 1 : 2);
    if (line->item->group.len)
        rows_draw_outlined(browser, pen, line->item);
    else
        rows_draw_text(browser, pen, line->item,
                       line->item->is_remark ? STR("") : line->item->note);
}

/* Rows whose file's heading has scrolled away get it back, in place of the first of them. */
static const ListLine *line_to_show(const List *list, size_t index)
{
    const ListLine *line = &list->lines.items[index];
    if (index == list->top && index != list->selected && list->results->heading.is_grouped)
        while (line->kind == LINE_ROW && line > list->lines.items)
            line--;
    return line;
}

void list_pane_draw(Browser *browser)
{
    Area area = browser->layout.panes[PANE_LIST];
    const List *list = browser->list;
    draw_list_title(browser, area);
    int row = 1 + layout_list_remark_rows(list);
    if (row > 1)
        draw_remark(browser, area);
    if (list->results->heading.has_references && area.height > 2)
        draw_references_hint(browser, area);
    size_t end = list->top + (size_t)(area.height > row ? area.height - row : 0);
    end = end < list->lines.len ? end : list->lines.len;
    for (size_t i = list->top; i < end; i++, row++) {
        const ListLine *line = line_to_show(list, i);
        Pen pen = rows_start(browser, area, row, i == list->selected, browser->focus == PANE_LIST,
                             line->item->sure || (line->kind != LINE_ROW && line->is_open));
        if (line->kind == LINE_SECTION) {
            pen.x = area.x;
            draw_format(browser, &pen, STYLE_SECTION, "%s (%u)", line->item->section, line->number);
        } else if (line->kind == LINE_FILE) {
            draw_file(browser, &pen, line);
        } else {
            if (list_is_struck(list, line)) {
                pen.x = area.x + 1;
                draw_text(browser, &pen, STYLE_KEY, STR("x"));
            }
            if ((line->item->is_left_out || list_is_struck(list, line)) && i != list->selected)
                pen.base = style_over(pen.base, state_style(browser, STYLE_LEFT_OUT));
            draw_row(browser, &pen, line, end);
        }
    }
}
