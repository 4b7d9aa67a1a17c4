#include "ui/draw/document_panes.h"

#include "base/memory.h"
#include "base/path.h"
#include "tree/configuration.h"
#include "ui/actions/search.h"
#include "ui/draw/abridge.h"
#include "ui/draw/draw.h"
#include "ui/draw/uses_pane.h"
#include "ui/state/layout.h"

#include <stdio.h>
#include <time.h>

enum { SEARCHED_BYTES_MAX = 1 << 16, REVISION_COLUMNS_MAX = 20 };

static const StyleRole span_roles[] = {
    [SPAN_COMMENT] = STYLE_COMMENT, [SPAN_STRING] = STYLE_STRING,
    [SPAN_KEYWORD] = STYLE_KEYWORD, [SPAN_TYPE] = STYLE_TYPE,
    [SPAN_NUMBER] = STYLE_NUMBER,   [SPAN_DIRECTIVE] = STYLE_DIRECTIVE,
    [SPAN_NAME] = STYLE_TEXT,       [SPAN_PUNCTUATION] = STYLE_TEXT,
};

static const StyleRole link_roles[] = {
    [LINK_NONE] = STYLE_TEXT,
    [LINK_REFERENCE] = STYLE_LINK,
    [LINK_AMBIGUOUS] = STYLE_LINK_AMBIGUOUS,
    [LINK_DEFINITION] = STYLE_LINK_DEFINITION,
};

static const StyleRole name_roles[KIND_COUNT] = {
    [KIND_FUNCTION] = STYLE_NAME_FUNCTION, [KIND_METHOD] = STYLE_NAME_FUNCTION,
    [KIND_MACRO] = STYLE_NAME_MACRO,       [KIND_VARIABLE] = STYLE_NAME_GLOBAL,
    [KIND_MEMBER] = STYLE_NAME_MEMBER,     [KIND_LOCAL] = STYLE_NAME_LOCAL,
    [KIND_ARGUMENT] = STYLE_NAME_LOCAL,    [KIND_STRUCT] = STYLE_NAME_TYPE,
    [KIND_UNION] = STYLE_NAME_TYPE,        [KIND_CLASS] = STYLE_NAME_TYPE,
    [KIND_ENUM] = STYLE_NAME_TYPE,         [KIND_TYPEDEF] = STYLE_NAME_TYPE,
    [KIND_NAMESPACE] = STYLE_NAME_TYPE,    [KIND_ENUMERATOR] = STYLE_NAME_CONSTANT,
};

typedef struct {
    Browser *browser;
    const View *view;
    Area area;
    DocumentWord word; /* under the cursor: it and its entity's other occurrences are highlighted */
    bool has_focus;
} Drawing;

static Drawing start_drawing(Browser *browser, const View *view, Area area, bool has_focus)
{
    DocumentWord word = document_word_from(view->document, view_offset(view));
    return (Drawing){browser, view, area,
                     word.offset <= view_offset(view) ? word : (DocumentWord){0}, has_focus};
}

static Style add_role(const Browser *browser, Style style, StyleRole role)
{
    return role == STYLE_TEXT ? style : style_over(style, state_style(browser, role));
}

static Style style_of_span(const Drawing *drawing, const Span *span)
{
    const Browser *browser = drawing->browser;
    const TextDocument *document = drawing->view->document;
    Style style = {COLOUR_NONE, COLOUR_NONE, 0};
    if (!span)
        return style;
    style = add_role(browser, style, document->is_page ? span->kind : span_roles[span->kind]);
    if (!document_is_word(document, span))
        return style;
    DocumentWord word = document_word_from(document, span->offset);
    const KnownLink *known = document_link(document, word.offset);
    StyleRole name_role = known ? name_roles[known->link.leads_to] : STYLE_TEXT;
    style = add_role(browser, style, name_role);
    if (document_is_unused(document, word.offset))
        style = add_role(browser, style, STYLE_LINK_UNREFERENCED);
    else if (known && !(name_role == STYLE_NAME_LOCAL && known->link.kind == LINK_REFERENCE))
        style = add_role(browser, style, link_roles[known->link.kind]);
    if (drawing->word.length && (word.offset == drawing->word.offset ||
                                 inspector_is_same_entity(document, drawing->word, word)))
        style = add_role(browser, style, STYLE_OCCURRENCE);
    return style;
}

/* Draws from the screen column `left` on. */
static void draw_code(const Drawing *drawing, Pen *pen, uint32_t line, size_t left)
{
    Browser *browser = drawing->browser;
    const View *view = drawing->view;
    Str text = document_line(view->document, line);
    /* No mark says that only the padding before a macro's `\` is cut off. */
    size_t code_end = str_ends_with(text, STR("\\")) ? text.len - 1 : text.len;
    while (code_end < text.len && code_end > 0 && str_is_one_of(text.ptr[code_end - 1], " \t"))
        code_end--;
    size_t line_start = document_line_start(view->document, line);
    size_t offset = glyph_offset_at(text, left, view->tab_width);
    size_t column = glyph_columns(str_slice(text, 0, offset), view->tab_width);
    Offsets bounds = {0};
    search_find_all(browser, str_slice(text, 0, offset + SEARCHED_BYTES_MAX), &bounds);
    size_t bounds_passed = 0;
    StyleRole line_role = document_left_out(view->document, line) ? STYLE_LEFT_OUT : STYLE_TEXT;
    StyleRole selection_role =
        state_is_selected(browser, view, line) ? STYLE_SELECTION : STYLE_TEXT;
    const Span *span = NULL;
    Style span_style = style_of_span(drawing, NULL);
    size_t end_column = view->wrap_columns ? left + view->wrap_columns : SIZE_MAX;
    while (offset < text.len && pen_room(pen) > 0 && column < end_column) {
        if (!span || line_start + offset >= span->offset + span->length) {
            span = spans_at(&view->document->spans, line_start + offset);
            span_style = style_of_span(drawing, span);
        }
        while (bounds_passed < bounds.len && bounds.items[bounds_passed] <= offset)
            bounds_passed++;
        Glyph glyph = glyph_at(text, offset, column, view->tab_width);
        Style style = add_role(browser, span_style,
                               glyph.spelling[0]   ? STYLE_UNPRINTABLE
                               : bounds_passed % 2 ? STYLE_SEARCH
                                                   : STYLE_TEXT);
        if (style.background == COLOUR_NONE && !(style.attributes & ATTRIBUTE_REVERSE))
            style = add_role(browser, style, line_role);
        style = add_role(browser, style, selection_role);
        /* Reversed, a colour would become a patch of background. */
        if (selection_role != STYLE_TEXT && (style.attributes & ATTRIBUTE_REVERSE))
            style = state_style(browser, selection_role);
        column += (size_t)glyph.width;
        offset += glyph.bytes;
        if (column - (size_t)glyph.width < left)
            pen_skip(pen, (int)((int64_t)column - (int64_t)left));
        else if (offset < code_end && glyph.width >= pen_room(pen) && !view->wrap_columns)
            break;
        else
            pen_glyph(pen, &glyph, style);
    }
    if (offset < code_end && pen_room(pen) > 0 && !view->wrap_columns)
        pen_text_right(pen, draw_symbol(SYMBOL_CUT), state_style(browser, STYLE_LINE_NUMBER));
    vec_free(&bounds);
}

static void draw_blame(const Drawing *drawing, Pen *pen, uint32_t line)
{
    const Browser *browser = drawing->browser;
    const Blame *blame = &drawing->view->document->blame;
    const BlameCommit *commit = line <= blame->len ? blame->lines[line - 1] : NULL;
    Pen column = *pen;
    pen_skip(pen, layout_blame_columns(browser, drawing->view));
    column.end = pen->x;
    if (!commit) {
        draw_text(browser, &column, STYLE_BLAME, STR("not committed"));
        return;
    }
    bool is_brief = layout_blame_columns(browser, drawing->view) == BLAME_BRIEF_COLUMNS;
    char date[BLAME_DATE_COLUMNS + 3] = "";
    struct tm parts;
    time_t when = (time_t)commit->author_time;
    if (localtime_r(&when, &parts) &&
        strftime(date, sizeof date, is_brief ? " %Y-%m " : " %Y-%m-%d ", &parts))
        pen_text_right(&column, str_of(date), state_style(browser, STYLE_BLAME));
    draw_format(browser, &column, STYLE_BLAME, "%.*s %.*s",
                STR_ARG(str_slice(commit->id, 0, BLAME_ID_COLUMNS)),
                STR_ARG(is_brief ? STR("") : commit->author));
}

/* The `+` or `-` of a line that differs, with the space after it. */
static void draw_sign(const Browser *browser, Pen *pen, StyleRole role)
{
    draw_text(browser, pen, role, role == STYLE_ADDED ? STR("+ ") : STR("- "));
}

/* A line that only the other side of the change has. */
static void draw_ghost(const Drawing *drawing, int row, uint32_t other_line, bool has_cursor)
{
    Browser *browser = drawing->browser;
    const View *view = drawing->view;
    const ChangedLines *changes = &view->document->changes;
    StyleRole role = changes->is_before ? STYLE_ADDED : STYLE_REMOVED;
    Pen pen = draw_pen(browser, drawing->area, row, STYLE_TEXT);
    pen_skip(&pen, layout_gutter(browser, view) - 2);
    draw_sign(browser, &pen, role);
    if (has_cursor)
        pen_place_cursor(&pen);
    Str text = changes->other_lines.items[other_line - 1];
    size_t offset = 0;
    size_t column = 0;
    while (offset < text.len && pen_room(&pen) > 0) {
        Glyph glyph = glyph_at(text, offset, column, view->tab_width);
        column += (size_t)glyph.width;
        offset += glyph.bytes;
        if (offset < text.len && glyph.width >= pen_room(&pen)) {
            pen_text_right(&pen, draw_symbol(SYMBOL_CUT), state_style(browser, STYLE_LINE_NUMBER));
            break;
        }
        pen_glyph(&pen, &glyph, state_style(browser, role));
    }
}

/* The text of a line, on as many rows as it takes. Returns their number. */
static int draw_line_text(const Drawing *drawing, int row, uint32_t line, Pen pen)
{
    Browser *browser = drawing->browser;
    const View *view = drawing->view;
    int text_x = pen.x;
    int height = (int)view_height_of(view, line);
    size_t left = view_left_of(view, line);
    bool has_cursor = line == view->line && drawing->has_focus && !view->ghost;
    size_t cursor_column = has_cursor ? view_screen_column(view) : 0;
    for (int i = 0; i < height && row + i < drawing->area.height; i++, left += view->wrap_columns) {
        if (i > 0) {
            pen = draw_pen(browser, drawing->area, row + i, STYLE_TEXT);
            pen_skip(&pen, text_x - pen.x);
        }
        if (has_cursor && cursor_column >= left) {
            Pen cursor = pen;
            pen_skip(&cursor, (int)(cursor_column - left));
            pen_place_cursor(&cursor);
        }
        draw_code(drawing, &pen, line, left);
    }
    uint32_t folded = view_folded_below(view, line);
    if (folded)
        draw_format(browser, &pen, STYLE_NOTE, "  %s %u line%s left out",
                    draw_symbol(SYMBOL_CLOSED).ptr, folded, folded == 1 ? "" : "s");
    return height;
}

/* `row` counts from 1, below the title. Returns how many rows the line takes. */
static int draw_line(const Drawing *drawing, int row, uint32_t line)
{
    Browser *browser = drawing->browser;
    const View *view = drawing->view;
    if (line > document_lines(view->document))
        return 1;
    Pen pen = draw_pen(browser, drawing->area, row, STYLE_TEXT);
    int text_x = pen.x + layout_gutter(browser, view);
    if (layout_blame_columns(browser, view))
        draw_blame(drawing, &pen, line);
    /* Where the terminal's cursor does not show the line, its number does. */
    const ChangedLines *changes = &view->document->changes;
    int sign_columns = changes->hunks.len ? 2 : 1;
    bool is_marked = line == view->line && !drawing->has_focus && view != &browser->definition;
    if (browser->settings->line_numbers && !view->document->is_page && !view->document->code)
        draw_format(browser, &pen, is_marked ? STYLE_CURRENT_LINE_NUMBER : STYLE_LINE_NUMBER, "%*u",
                    text_x - pen.x - sign_columns, line);
    pen_skip(&pen, text_x - pen.x - sign_columns);
    if (changed_lines_at_row(changes, changed_lines_row_of(changes, line)).differs)
        draw_sign(browser, &pen, changes->is_before ? STYLE_REMOVED : STYLE_ADDED);
    pen_skip(&pen, text_x - pen.x);
    if (line == view->line && view->left && text_x > drawing->area.x) {
        Pen mark = pen;
        mark.x--;
        draw_text(browser, &mark, STYLE_LINE_NUMBER, draw_symbol(SYMBOL_CUT));
    }
    return draw_line_text(drawing, row, line, pen);
}

/* `top` counts the document's rows, ghosts included. */
static void draw_lines(const Drawing *drawing, int first_row, uint32_t top)
{
    const View *view = drawing->view;
    for (int row = first_row; row < drawing->area.height && !view->document->is_loading;
         row++, top++) {
        ChangedRow shown = changed_lines_at_row(&view->document->changes, top);
        if (shown.other_line)
            draw_ghost(drawing, row, shown.other_line, drawing->has_focus && top == view_row(view));
        else
            row += draw_line(drawing, row, view_line_at_row(view, top)) - 1;
    }
}

/* `@v1.2` or `@1a2b3c4d`, unless it is the work tree. */
static void draw_revision(Browser *browser, Pen *pen, const TextDocument *document)
{
    Versions *versions = browser->jobs.versions;
    const Version *version = document ? document->version : NULL;
    Str name = versions_is_home(versions, version)
                   ? browser->options->revision
                   : str_slice(object_id_str(&version->revision), 0, OBJECT_DIGITS_SHOWN);
    if (name.len)
        draw_format(browser, pen, STYLE_POSSIBLE, " @%.*s%s",
                    STR_ARG(str_slice(name, 0, REVISION_COLUMNS_MAX)),
                    browser->revision_job ? " indexing" : "");
}

static void draw_position(const Browser *browser, Pen *pen, const View *view)
{
    char position[48];
    unsigned percent = (unsigned)((uint64_t)view->line * 100 / document_lines(view->document));
    (void)snprintf(position, sizeof position, " %s%u:%-3u %3u%% ",
                   view == &browser->preview ? "preview  " : "", view->line, view->column, percent);
    pen_text_right(pen, str_of(position), state_style(browser, STYLE_TITLE));
}

/* The build that the code is read for: "arm64 .config". */
static void draw_configuration(const Browser *browser, Pen *pen)
{
    const Configuration *configuration = browser->settings->configuration;
    Buffer text = {0};
    if (configuration && configuration->title.len) {
        buffer_add(&text, STR(" "));
        abridge_text(configuration->title, pen_room(pen) / 3, &text);
        buffer_add(&text, STR(" "));
    }
    pen_text_right(pen, buffer_str(&text), state_style(browser, STYLE_NOTE));
    vec_free(&text);
}

/* " › sync_all() › if CONFIG_SMP". The condition may take a third of the room, or what is left. */
static void draw_surroundings(const Browser *browser, Pen *pen, Str enclosing, Str condition)
{
    int for_condition = condition.len ? (int)glyph_columns(condition, 1) + 3 : 0;
    int room = pen_room(pen);
    if (enclosing.len) {
        draw_format(browser, pen, STYLE_TITLE, "%s ", draw_symbol(SYMBOL_WITHIN).ptr);
        draw_shortened(browser, pen, STYLE_TITLE, enclosing,
                       room - 2 - (for_condition < room / 3 ? for_condition : room / 3));
        pen_skip(pen, 1);
    }
    if (condition.len) {
        draw_format(browser, pen, STYLE_TITLE, "%s ", draw_symbol(SYMBOL_WITHIN).ptr);
        Buffer shorter = {0};
        abridge_condition(condition, pen_room(pen) - 1, &shorter);
        draw_text(browser, pen, STYLE_NOTE, buffer_str(&shorter));
        vec_free(&shorter);
    }
}

static void draw_absence(Browser *browser, Area area, Str text)
{
    Pen pen = draw_pen(browser, area, 1, STYLE_TEXT);
    draw_format(browser, &pen, STYLE_NOTE, " %.*s", STR_ARG(text));
}

/* The columns of `room` for a title's path, where its neighbour would like `wanted`. */
static int share(int room, int wanted, const View *view)
{
    int for_base = view->document ? (int)glyph_columns(path_base(view->document->path), 1) + 2 : 0;
    int least = for_base < room / 3 ? room / 3 : for_base < room * 3 / 5 ? for_base : room * 3 / 5;
    return room - wanted > least ? room - wanted : least;
}

static void draw_ways_in(Browser *browser, Area area)
{
    static const Action ways[] = {ACTION_SYMBOLS, ACTION_FILES, ACTION_OVERVIEW, ACTION_GREP,
                                  ACTION_TRAIL,   ACTION_MARKS, ACTION_HELP,     ACTION_EXIT};
    Buffer key = {0};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        Pen pen = draw_pen(browser, area, 2 + (int)i, STYLE_TEXT);
        key.len = 0;
        keymap_describe(&browser->settings->keys, ways[i], 1, &key);
        draw_format(browser, &pen, STYLE_KEY, "%6s  ", buffer_str(&key).ptr);
        draw_text(browser, &pen, STYLE_TEXT, str_of(action_info(ways[i])->help));
    }
    vec_free(&key);
}

void document_panes_draw_source(Browser *browser)
{
    Area area = browser->layout.panes[PANE_SOURCE];
    const View *view = state_shown_view(browser);
    bool has_focus = browser->focus == PANE_SOURCE;
    StyleRole role = has_focus ? STYLE_TITLE_FOCUSED : STYLE_TITLE;
    Pen pen = draw_pen(browser, area, 0, STYLE_TEXT);
    if (view->document)
        draw_position(browser, &pen, view);
    draw_revision(browser, &pen, view->document);
    draw_configuration(browser, &pen);
    Str enclosing = view->document ? buffer_str(&browser->enclosing) : STR("");
    Str condition = view->document ? buffer_str(&browser->condition) : STR("");
    int room = pen_room(&pen) - 2;
    int for_scope = enclosing.len ? (int)glyph_columns(enclosing, 1) + 2 : 0;
    for_scope += condition.len ? (int)glyph_columns(condition, 1) + 3 : 0;
    draw_text(browser, &pen, role, STR(" "));
    draw_path(browser, &pen, role, view->document ? view->document->path : browser->jobs.root,
              share(room, for_scope, view));
    draw_text(browser, &pen, role, STR(" "));
    draw_surroundings(browser, &pen, enclosing, condition);
    if (!view->document) {
        draw_absence(browser, area, str_of(browser->preview_failure.message));
        if (view == &browser->source && !(browser->list && list_is_busy(browser->list)))
            draw_ways_in(browser, area);
        return;
    }
    Drawing drawing = start_drawing(browser, view, area, has_focus);
    draw_lines(&drawing, 1, view->top);
}

static void draw_place_title(Browser *browser, Pen *pen, const View *view, Str caption)
{
    if (view->document) {
        int for_caption = (int)glyph_columns(caption, 1);
        uint32_t line = view->document->code ? view->document->code->use.line : view->line;
        int room = pen_room(pen) - layout_digits(line) - 6;
        pen_skip(pen, 1);
        draw_path(browser, pen, STYLE_PATH, view->document->path, share(room, for_caption, view));
        draw_format(browser, pen, STYLE_PATH, ":%u", line);
        pen_skip(pen, 1);
        pen_skip(pen, caption.len > 0);
        draw_shortened(browser, pen, STYLE_NOTE, caption, pen_room(pen) - 2);
        pen_skip(pen, caption.len > 0);
    }
    draw_rule(browser, pen);
}

static bool has_words(Str text)
{
    for (size_t i = 0; i < text.len; i++)
        if (str_is_name_byte((unsigned char)text.ptr[i]))
            return true;
    return false;
}

/* A comment that does not fit keeps its opening, which is where it says most. */
static void draw_with_comment(const Drawing *drawing)
{
    const View *view = drawing->view;
    uint32_t head = 0;
    uint32_t comment = document_comment_above(view->document, view->line, &head);
    int rows = drawing->area.height - 1;
    int for_comment = rows - (int)(view->line - head) - (rows > 5 ? rows / 3 + 1 : 2);
    bool is_cut = (int)(head - comment) > for_comment;
    int row = 1;
    for (; comment < head && row <= for_comment; comment++)
        if (!is_cut || has_words(document_line(view->document, comment)))
            row += draw_line(drawing, row, comment);
    draw_lines(
        drawing, row,
        changed_lines_row_of(&view->document->changes, for_comment < -1 ? view->line : head));
}

static void draw_step_title(Browser *browser, Pen *pen, const ShownCode *code)
{
    enum { STEP_COLUMNS = 26 };
    pen_skip(pen, 1);
    draw_shortened(browser, pen, STYLE_PATH, code->macro, pen_room(pen) - STEP_COLUMNS);
    draw_format(browser, pen, STYLE_NOTE, "  step %u/%u%s ", code->step, code->steps,
                code->sure ? "" : ", possible");
    draw_rule(browser, pen);
}

void document_panes_draw_definition(Browser *browser)
{
    Area area = browser->layout.panes[PANE_DEFINITION];
    const View *view = &browser->definition;
    bool has_focus = browser->focus == PANE_DEFINITION;
    if (browser->uses && !view->document) {
        uses_pane_draw(browser);
        return;
    }
    Str caption = buffer_str(&browser->definition_caption);
    const ShownCode *code = view->document ? view->document->code : NULL;
    Pen pen = draw_title(browser, area, code && code->step ? "Expansion" : "Definition", has_focus);
    if (code && code->step)
        draw_step_title(browser, &pen, code);
    else
        draw_place_title(browser, &pen, view, caption);
    if (!view->document) {
        draw_absence(browser, area, caption.len ? caption : STR("No name is under the cursor"));
        pen = draw_pen(browser, area, 2, STYLE_TEXT);
        if (browser->is_undefined && browser->progress.complete)
            draw_text(browser, &pen, STYLE_LINE_NUMBER,
                      STR(" If a library does, `wend --add DIR` adds its folder to this tree"));
        return;
    }
    Drawing drawing = start_drawing(browser, view, area, has_focus);
    if (code && code->text.len == 0)
        draw_absence(browser, area, STR("It expands to nothing"));
    else if (has_focus || code)
        draw_lines(&drawing, 1, view->top);
    else
        draw_with_comment(&drawing);
}

void document_panes_draw_page(Browser *browser)
{
    const View *view = &browser->page;
    Area area = browser->layout.overlay;
    Pen pen = draw_title(browser, area, view->document->path.ptr, true);
    if (view->top + view->height <= document_lines(view->document))
        pen_text_right(&pen, STR(" more below "), state_style(browser, STYLE_NOTE));
    draw_rule(browser, &pen);
    Drawing drawing = start_drawing(browser, view, area, false);
    draw_lines(&drawing, 1, view->top);
}

void document_panes_draw_preview(Browser *browser)
{
    const View *view = &browser->preview;
    Area area = browser->layout.preview;
    Pen pen = draw_title(browser, area, "Preview", false);
    draw_place_title(browser, &pen, view, STR(""));
    if (!view->document) {
        draw_absence(browser, area, str_of(browser->preview_failure.message));
        return;
    }
    Drawing drawing = start_drawing(browser, view, area, false);
    draw_lines(&drawing, 1, view->top);
}
