#include "ui/draw/picker_pane.h"

#include "ui/draw/abridge.h"
#include "ui/draw/document_panes.h"
#include "ui/draw/draw.h"
#include "ui/draw/rows.h"

enum { GAP = 2 };

static const char *const invitations[] = {
    [PICKER_SYMBOLS] = "Type letters of a name, in order, or Scope::name",
    [PICKER_FILES] = "The index has no files yet",
    [PICKER_GREP] = "Type a PCRE2 pattern; (?i) ignores letter case",
    [PICKER_OUTLINE] = "Nothing is defined in this file",
    [PICKER_TRAIL] = "No place has been visited yet",
    [PICKER_MARKS] = "No mark has been set yet",
    [PICKER_REVISIONS] = "Type a revision, A..B, A...B or A^!",
};

/* Picks out the letters that were typed. Text that is too long for the pen loses its start. */
static void draw_letters(const Browser *browser, Pen *pen, Str text, StyleRole role)
{
    Offsets positions = {0};
    fuzzy_positions(&browser->picker.fuzzy, text, &positions);
    size_t offset = 0;
    if (pen_room(pen) > 0 && glyph_columns(text, 1) > (size_t)pen_room(pen)) {
        draw_text(browser, pen, role, draw_symbol(SYMBOL_CUT));
        offset = text.len - glyph_tail(text, (size_t)pen_room(pen)).len;
    }
    while (offset < text.len) {
        size_t bytes = glyph_at(text, offset, 0, 1).bytes;
        bool is_typed = false;
        vec_each (const uint32_t, position, &positions)
            is_typed |= *position == offset;
        draw_text(browser, pen, is_typed ? STYLE_MATCH : role,
                  str_slice(text, offset, offset + bytes));
        offset += bytes;
    }
    vec_free(&positions);
}

/* The columns that the rows in sight need. */
typedef struct {
    int name;
    int note;
    int place;
} Widths;

static void widen(int *width, size_t needed, int most)
{
    if (needed > (size_t)*width)
        *width = needed < (size_t)most ? (int)needed : most;
}

static Widths measure(const Picker *picker, size_t end, int whole)
{
    Widths widths = {0};
    for (size_t i = picker->top; i < end; i++) {
        const Item *item = picker->shown.items[i];
        widen(&widths.name, glyph_columns(item->name, 1), whole * 2 / 5);
        widen(&widths.note, glyph_columns(item->note, 1), whole);
        widen(&widths.place, (size_t)rows_place_width(item), whole * 2 / 5);
    }
    int spare = whole - widths.name - widths.place - 3 * GAP;
    int allowed = spare > whole / 4 ? spare : whole / 4;
    widths.note = widths.note < allowed ? widths.note : allowed;
    return widths;
}

/* A pen for the next `width` columns, which the row's pen then passes, with a gap. */
static Pen take_column(Pen *pen, int width)
{
    Pen column = *pen;
    pen_skip(pen, width);
    column.end = pen->x;
    pen_skip(pen, GAP);
    return column;
}

static void draw_symbol_row(Browser *browser, Pen *pen, const Item *item, Widths widths)
{
    Pen name = take_column(pen, widths.name);
    draw_letters(browser, &name, item->name, STYLE_TEXT);
    Pen note = take_column(pen, widths.note);
    Buffer shorter = {0};
    abridge_note(item->note, widths.note, &shorter);
    draw_text(browser, &note, STYLE_NOTE, buffer_str(&shorter));
    vec_free(&shorter);
    rows_draw_place(browser, pen, item, pen_room(pen));
}

/* Once letters have been typed the rows are in another order, and so are not nested. */
static void draw_outline_row(Browser *browser, Pen *pen, const Item *item)
{
    draw_format(browser, pen, STYLE_LINE_NUMBER, "%5u ", item->place.line);
    pen_skip(pen, browser->picker.field.text.len ? 0 : GAP * item->nesting);
    draw_letters(browser, pen, item->name, STYLE_TEXT);
    rows_draw_text(browser, pen, &(Item){.text = item->signature}, item->note);
}

static void draw_row(Browser *browser, Pen *pen, const Item *item, Widths widths)
{
    PickerKind kind = browser->picker.kind;
    if (kind == PICKER_FILES) {
        draw_letters(browser, pen, item->place.path, STYLE_TEXT);
    } else if (kind == PICKER_REVISIONS) {
        Pen name = take_column(pen, widths.name);
        draw_text(browser, &name, STYLE_PATH, item->name);
        rows_draw_text(browser, pen, item, STR(""));
    } else if (kind == PICKER_OUTLINE) {
        draw_outline_row(browser, pen, item);
    } else if (kind == PICKER_SYMBOLS) {
        draw_symbol_row(browser, pen, item, widths);
    } else {
        if (kind == PICKER_MARKS)
            draw_format(browser, pen, STYLE_KEY, "%.*s  ", STR_ARG(item->name));
        rows_draw_place(browser, pen, item, widths.place);
        pen_skip(pen, GAP);
        rows_draw_text(browser, pen, item, STR(""));
    }
}

static void describe_count(const Picker *picker, Buffer *out)
{
    if (picker->pattern_mistake.message[0])
        buffer_add(out, STR(" literal text "));
    if (!picker_is_ready(picker)) {
        buffer_add(out, STR(" searching "));
        return;
    }
    const Results *results = picker->results;
    size_t rows = picker->shown.len;
    if (rows && picker->shown.items[0]->section)
        buffer_add(out, STR(" no match; near names "));
    buffer_printf(out, " %zu/%zu", picker->selected + (rows > 0), rows);
    if (!results->is_done)
        buffer_add(out, draw_symbol(SYMBOL_CUT));
    else if (results->limit && rows >= results->limit)
        buffer_add(out, STR("+"));
    buffer_add(out, STR(" "));
}

static void draw_question(Browser *browser, Area area)
{
    const Picker *picker = &browser->picker;
    Pen pen = draw_pen(browser, area, 0, STYLE_TEXT);
    Buffer count = {0};
    describe_count(picker, &count);
    draw_format(browser, &pen, STYLE_TITLE_FOCUSED, " %s ", picker->field.name);
    pen_skip(&pen, 1);
    pen_text_right(&pen, buffer_str(&count), state_style(browser, STYLE_NOTE));
    draw_field(browser, &pen, &picker->field);
    if (picker->kind == PICKER_SYMBOLS && picker->field.text.len == 0 && picker->shown.len)
        draw_text(browser, &pen, STYLE_LINE_NUMBER, str_of(invitations[picker->kind]));
    vec_free(&count);
}

static void draw_absence(Browser *browser, Area area)
{
    const Picker *picker = &browser->picker;
    Pen pen = draw_pen(browser, area, 1, STYLE_TEXT);
    if (!picker->results || !picker->results->is_done)
        return;
    if (picker->results->failure.message[0])
        draw_format(browser, &pen, STYLE_WARNING, "  %s", picker->results->failure.message);
    else if (picker->field.text.len == 0)
        draw_format(browser, &pen, STYLE_NOTE, "  %s", invitations[picker->kind]);
    else if (picker->kind == PICKER_REVISIONS)
        draw_text(browser, &pen, STYLE_NOTE,
                  STR("  Enter takes it as it is typed: a revision, A..B, A...B or A^!"));
    else if (!picker_is_busy(picker))
        draw_format(browser, &pen, STYLE_NOTE, "  Nothing matches%s%s",
                    browser->progress.complete ? "" : " in the files indexed so far",
                    picker->kind == PICKER_SYMBOLS ? ". Tab searches the text for it" : "");
    pen = draw_pen(browser, area, 2, STYLE_TEXT);
    draw_format(browser, &pen, STYLE_WARNING, "  %s", picker->pattern_mistake.message);
}

void picker_pane_draw(Browser *browser)
{
    const Picker *picker = &browser->picker;
    Area area = browser->layout.overlay;
    draw_question(browser, area);
    if (picker->shown.len == 0)
        draw_absence(browser, area);
    size_t end = picker->top + (size_t)(area.height > 1 ? area.height - 1 : 0);
    end = end < picker->shown.len ? end : picker->shown.len;
    Widths widths = measure(picker, end, area.width);
    for (size_t i = picker->top; i < end; i++) {
        Pen pen = rows_start(browser, area, 1 + (int)(i - picker->top), i == picker->selected, true,
                             true);
        draw_row(browser, &pen, picker->shown.items[i], widths);
    }
    if (picker->kind != PICKER_REVISIONS)
        document_panes_draw_preview(browser);
}
