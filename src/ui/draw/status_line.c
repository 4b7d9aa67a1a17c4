#include "ui/draw/status_line.h"

#include "ui/actions/picker_keys.h"
#include "ui/draw/draw.h"

enum { HINTS_MAX = 12, HINT_GAP = 2, MESSAGE_ROWS_MAX = 3 };

/* The keys of an overlay are fixed, so its hints name them. */
typedef struct {
    Action action;
    const char *label;
    const char *key;
} Hint;

typedef enum {
    HINTS_EMPTY,
    HINTS_SOURCE,
    HINTS_SOURCE_WITH_ROWS,
    HINTS_DEFINITION,
    HINTS_EXPANSION,
    HINTS_ROWS,
    HINTS_TREE,
    HINTS_CHANGES,
    HINTS_HUNKS,
    HINTS_SELECTION,
    HINTS_PAGE,
    HINTS_PICKER,
    HINTS_EMPTY_PICKER,
    HINTS_PLACES,
    HINTS_MARKS,
} HintSet;

#define DOES(identifier, text)                         \
    {                                                  \
        .action = ACTION_##identifier, .label = (text) \
    }
#define FIXED(name, text)              \
    {                                  \
        .key = (name), .label = (text) \
    }

/* The most useful first. The last always shows. */
static const Hint hints[][HINTS_MAX] = {
    [HINTS_EMPTY] = {DOES(SYMBOLS, "symbol"), DOES(OVERVIEW, "overview"), DOES(FILES, "file"),
                     DOES(GREP, "text"), DOES(TRAIL, "trail"), DOES(QUIT, "quit"),
                     DOES(HELP, "help")},
    [HINTS_SOURCE] = {DOES(FOLLOW, "follow"), DOES(BACK, "back"), DOES(REFERENCES, "refs"),
                      DOES(CALLERS, "callers"), DOES(SYMBOLS, "symbol"),
                      DOES(NEXT_IDENTIFIER, "word"), DOES(FILES, "file"), DOES(OUTLINE, "outline"),
                      DOES(EDIT, "edit"), DOES(QUIT, "quit"), DOES(HELP, "help")},
    [HINTS_SOURCE_WITH_ROWS] = {DOES(FOLLOW, "follow"), DOES(BACK, "back"),
                                DOES(REFERENCES, "refs"), DOES(NEXT_ROW, "next row"),
                                DOES(CALLERS, "callers"), DOES(SYMBOLS, "symbol"),
                                DOES(NEXT_PANE, "pane"), DOES(FILES, "file"), DOES(EDIT, "edit"),
                                DOES(QUIT, "quit"), DOES(HELP, "help")},
    [HINTS_DEFINITION] = {DOES(FOLLOW, "go there"), DOES(DOWN, "scroll"), DOES(ZOOM, "zoom"),
                          DOES(NEXT_PANE, "pane"), DOES(HELP, "help")},
    [HINTS_EXPANSION] = {DOES(RIGHT, "deeper"), DOES(LEFT, "back"), DOES(EXPAND, "all"),
                         DOES(NEXT_IDENTIFIER, "word"), DOES(FOLLOW, "follow"),
                         DOES(CANCEL, "leave"), DOES(ZOOM, "zoom"), DOES(HELP, "help")},
    [HINTS_ROWS] = {DOES(FOLLOW, "go"), DOES(BACK, "back"), DOES(FILTER, "filter"),
                    DOES(NEXT_DEFINITION, "next file"), DOES(FOLD, "fold"), DOES(ZOOM, "zoom"),
                    DOES(NEXT_PANE, "pane"), DOES(EXPLAIN, "why"), DOES(HELP, "help")},
    [HINTS_TREE] = {DOES(RIGHT, "open"), DOES(LEFT, "close"), DOES(FOLLOW, "go"),
                    DOES(BACK, "back"), DOES(FILTER, "filter"), DOES(ZOOM, "zoom"),
                    DOES(NEXT_PANE, "pane"), DOES(HELP, "help")},
    [HINTS_CHANGES] = {DOES(NEXT_ROW, "next hunk"), DOES(RIGHT, "uses (! untouched)"),
                       DOES(FOLLOW, "go"), DOES(BACK, "back"), DOES(FILTER, "filter"),
                       DOES(ZOOM, "zoom"), DOES(HELP, "help")},
    [HINTS_HUNKS] = {DOES(NEXT_ROW, "next hunk"), DOES(FOLLOW, "follow"), DOES(BACK, "back"),
                     DOES(BEFORE, "before"), DOES(LOG, "log"), DOES(NEXT_PANE, "pane"),
                     DOES(ZOOM, "zoom"), DOES(HELP, "help")},
    [HINTS_SELECTION] = {DOES(DOWN, "select more"), DOES(COPY, "copy"), DOES(CANCEL, "cancel")},
    [HINTS_PAGE] = {DOES(PAGE_DOWN, "more"), DOES(SEARCH, "search"), DOES(QUIT, "close")},
    [HINTS_PICKER] = {FIXED("Enter", "go"), FIXED("Up Down", "select"), FIXED("Tab", "to List"),
                      FIXED("Ctrl-R", "history"), FIXED("Esc", "close")},
    [HINTS_EMPTY_PICKER] = {FIXED("Enter", "go"), FIXED("Esc O", "overview"),
                            FIXED("Ctrl-R", "history"), FIXED("Esc", "close"), DOES(HELP, "help")},
    [HINTS_PLACES] = {FIXED("Enter", "go"), FIXED("Up Down", "select"), FIXED("Esc", "close")},
    [HINTS_MARKS] = {FIXED("letter", "go to that mark"), FIXED("Up Down", "select"),
                     FIXED("Esc", "close")},
};

static HintSet choose_hints(const Browser *browser)
{
    const List *list = browser->list;
    PickerKind picker = browser->picker.kind;
    if (picker_keys_offer_help(browser))
        return HINTS_EMPTY_PICKER;
    if (picker)
        return picker == PICKER_MARKS                                 ? HINTS_MARKS
               : picker == PICKER_TRAIL || picker == PICKER_REVISIONS ? HINTS_PLACES
                                                                      : HINTS_PICKER;
    if (browser->page.document)
        return HINTS_PAGE;
    if (browser->selection.document)
        return HINTS_SELECTION;
    if (list && list->results->question.query.kind == QUERY_CHANGED &&
        browser->focus != PANE_DEFINITION)
        return browser->focus == PANE_LIST ? HINTS_CHANGES : HINTS_HUNKS;
    if (list && browser->focus == PANE_LIST)
        return question_is_tree(&list->results->question) ? HINTS_TREE : HINTS_ROWS;
    const TextDocument *shown = browser->definition.document;
    if (browser->focus == PANE_DEFINITION)
        return shown && shown->code && shown->code->step ? HINTS_EXPANSION : HINTS_DEFINITION;
    if (!browser->source.document)
        return HINTS_EMPTY;
    return list && list->rows > 1 ? HINTS_SOURCE_WITH_ROWS : HINTS_SOURCE;
}

/* Leaves `reserved` columns, or draws nothing. */
static void draw_hint(const Browser *browser, Pen *pen, const Hint *hint, int reserved)
{
    Buffer key = {0};
    buffer_add(&key, str_of(hint->key));
    keymap_describe(&browser->settings->keys, hint->action, 1, &key);
    if (key.len && (int)(key.len + 1 + strlen(hint->label)) + reserved <= pen_room(pen)) {
        draw_text(browser, pen, STYLE_KEY, buffer_str(&key));
        draw_format(browser, pen, STYLE_TEXT, " %s", hint->label);
        pen_skip(pen, HINT_GAP);
    }
    vec_free(&key);
}

static void draw_hints(const Browser *browser, Pen *pen)
{
    const Hint *hint = hints[choose_hints(browser)];
    if (browser->options->pick && !browser->picker.kind && !browser->page.document)
        draw_hint(browser, pen, &(Hint)DOES(PICK, "pick"), 0);
    if (choose_hints(browser) == HINTS_ROWS && browser->list->sections.len > 1)
        draw_hint(browser, pen, &(Hint)DOES(NEXT_SECTION, "section"), 0);
    for (; hint[1].label; hint++)
        draw_hint(browser, pen, hint, (int)sizeof "  Esc close");
    draw_hint(browser, pen, hint, 0);
}

static void describe_activity(const Browser *browser, Buffer *out)
{
    const IndexProgress *progress = &browser->progress;
    if (browser->count)
        buffer_printf(out, " %u", browser->count);
    if (browser->prefix)
        buffer_printf(out, " %c", (int)browser->prefix);
    if (browser->followed || browser->deferred.action)
        buffer_add(out, STR(" working"));
    if (browser->blame)
        buffer_add(out, STR(" blaming"));
    if (progress->busy && progress->files_total)
        buffer_printf(out, " indexing %u%%", progress->percent);
    else if (progress->busy && !progress->complete)
        buffer_add(out, STR(" indexing"));
    if (out->len || (!progress->failed && state_notice_count(browser) <= browser->notices_read))
        return;
    buffer_add(out, STR(" "));
    keymap_describe(&browser->settings->keys, ACTION_NOTICES, 1, out);
    if (progress->failed)
        buffer_add(out, STR(" index failed"));
    else if (progress->files_skipped)
        buffer_printf(out, " %zu skipped", progress->files_skipped);
    else
        buffer_printf(out, " %zu warning%s", browser->notices.len,
                      browser->notices.len == 1 ? "" : "s");
}

static const BlameCommit *blamed_commit(const Browser *browser)
{
    const View *view = &browser->source;
    HintSet set = choose_hints(browser);
    bool shows = browser->shows_blame && (set == HINTS_SOURCE || set == HINTS_SOURCE_WITH_ROWS);
    return shows && view->line <= view->document->blame.len
               ? view->document->blame.lines[view->line - 1]
               : NULL;
}

/* A compiler's message is mostly too long for its row. */
static Str long_remark(const Browser *browser)
{
    HintSet set = choose_hints(browser);
    const ListLine *line = set == HINTS_ROWS ? list_selection(browser->list) : NULL;
    bool shows = line && line->item->is_remark &&
                 line->item->text.len > (size_t)browser->layout.panes[PANE_LIST].width / 2;
    return shows ? line->item->text : STR("");
}

/* A long one spreads upward, over the panes. */
static void draw_message(Browser *browser)
{
    Area area = browser->layout.status;
    size_t width = area.width > 2 ? (size_t)area.width - 2 : 1;
    Str rows[MESSAGE_ROWS_MAX];
    area.height = 0;
    for (Str rest = str_of(browser->message.message); rest.len && area.height < MESSAGE_ROWS_MAX;) {
        Str row = str_slice(rest, 0, glyph_offset_at(rest, width, 1));
        if (row.len < rest.len && str_before_last(row, ' ').len > row.len / 2)
            row = str_before_last(row, ' ');
        rows[area.height++] = row;
        rest = str_trim(str_slice(rest, row.len, rest.len));
    }
    area.y -= area.height - 1;
    for (int row = 0; row < area.height; row++) {
        Pen pen = draw_pen(browser, area, row, STYLE_STATUS);
        pen_skip(&pen, 1);
        draw_text(browser, &pen, browser->is_warning ? STYLE_WARNING : STYLE_TEXT, rows[row]);
    }
}

void status_line_draw(Browser *browser)
{
    Pen pen = draw_pen(browser, browser->layout.status, 0, STYLE_STATUS);
    const Prompt *prompt = &browser->prompt;
    if (prompt->kind) {
        draw_text(browser, &pen, STYLE_KEY, str_of(prompt->field.name));
        if (prompt->kind == PROMPT_FILTER && prompt->field.text.len == 0)
            pen_text_right(&pen, STR("text  dir/  *.h  role:write  match:sure  !not "),
                           state_style(browser, STYLE_NOTE));
        if (prompt->kind == PROMPT_LINE && prompt->field.text.len == 0)
            pen_text_right(&pen, STR("LINE  w FILE  config FILE  arch NAME  ACTION  q "),
                           state_style(browser, STYLE_NOTE));
        draw_field(browser, &pen, &prompt->field);
        return;
    }
    if (browser->message.message[0]) {
        draw_message(browser);
        return;
    }
    pen_skip(&pen, 1);
    Buffer activity = {0};
    describe_activity(browser, &activity);
    buffer_add(&activity, STR(" "));
    pen_text_right(&pen, buffer_str(&activity), state_style(browser, STYLE_NOTE));
    vec_free(&activity);
    const BlameCommit *commit = blamed_commit(browser);
    if (commit)
        draw_format(browser, &pen, STYLE_TEXT, "%.*s: %.*s", STR_ARG(commit->author),
                    STR_ARG(commit->summary));
    else if (long_remark(browser).len)
        draw_text(browser, &pen, STYLE_TEXT, long_remark(browser));
    else
        draw_hints(browser, &pen);
}
