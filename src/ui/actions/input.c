#include "ui/actions/input.h"

#include "base/memory.h"
#include "ui/actions/ask.h"
#include "ui/actions/dispatch.h"
#include "ui/actions/motion.h"
#include "ui/actions/picker_keys.h"
#include "ui/actions/prompt.h"
#include "ui/state/freshness.h"
#include "ui/state/layout.h"

enum { COUNT_MAX = 99999999, WHEEL_LINES = 3, PASTED_BYTES_MAX = 16 * MEGABYTE };

static void say_unbound(Browser *browser, Chord chord)
{
    Buffer name = {0};
    Buffer help = {0};
    keymap_describe_chord(chord, &name);
    keymap_describe(&browser->settings->keys, ACTION_HELP, 1, &help);
    state_say(browser, "%s does nothing; %s lists the keys", buffer_str(&name).ptr,
              help.len ? buffer_str(&help).ptr : ":help");
    vec_free(&name);
    vec_free(&help);
}

static void press_in_panes(Browser *browser, Key key)
{
    const Keymap *keys = &browser->settings->keys;
    if (!browser->prefix && key >= (browser->count ? '0' : '1') && key <= '9') {
        browser->count =
            browser->count > COUNT_MAX / 10 ? COUNT_MAX : browser->count * 10 + (key - '0');
        return;
    }
    if (!browser->prefix && keymap_is_prefix(keys, key)) {
        browser->prefix = key;
        return;
    }
    Chord chord = browser->prefix ? (Chord){browser->prefix, key} : (Chord){key, 0};
    ActionCall call = {keymap_action(keys, chord), browser->count};
    browser->prefix = 0;
    browser->count = 0;
    if (call.action)
        dispatch_action(browser, call);
    else if (key != KEYCODE_ESCAPE)
        say_unbound(browser, chord);
}

static void press(Browser *browser, Key key)
{
    bool is_typing = browser->prompt.kind || browser->picker.kind;
    Action action = state_action_of(browser, key);
    if (is_typing && key < ' ' && (action == ACTION_SUSPEND || action == ACTION_REDRAW))
        dispatch_action(browser, (ActionCall){action, 0});
    else if (browser->prompt.kind)
        prompt_press(browser, key);
    else if (browser->picker.kind)
        picker_keys_press(browser, key);
    else
        press_in_panes(browser, key);
}

/* Over a slow link, Esc and the next key can arrive as one. */
static bool is_escape_then_key(const Browser *browser, Key key)
{
    if (!(key & KEYCODE_ALT))
        return false;
    if (browser->prompt.kind || browser->picker.kind)
        return !field_takes_alt(key);
    return !state_action_of(browser, key);
}

/* Is it a tool's output, with several lines, a PATH:LINE, a stack frame or a sentence? */
static bool may_name_places(Str text)
{
    for (size_t i = 1; i < text.len; i++)
        if (text.ptr[i - 1] == ':' && text.ptr[i] >= '0' && text.ptr[i] <= '9')
            return true;
    return str_contains(text, STR("\n")) || str_contains(text, STR("+0x")) ||
           (str_contains(str_before_last(text, ' '), STR(" ")) && !str_contains(text, STR("::")));
}

/* Pasted text is never commands. Outside a field it is places to list, or a name to look for. */
static void paste(Browser *browser, Str text)
{
    Picker *picker = &browser->picker;
    if (browser->prompt.kind) {
        prompt_paste(browser, text);
        return;
    }
    bool has_field = picker->kind && picker->kind != PICKER_MARKS;
    view_close(&browser->page);
    if ((!has_field || picker_keys_offer_help(browser)) && may_name_places(str_trim(text))) {
        picker_close(picker);
        ask_about_output(browser, text);
        return;
    }
    if (!has_field)
        picker_keys_open(browser, (ActionCall){ACTION_SYMBOLS, 0}, PICKER_SYMBOLS);
    field_paste(&picker->field, text);
    picker->is_edited = true;
}

static void collect_pasted(Buffer *pasted, Key key)
{
    if (pasted->len < PASTED_BYTES_MAX)
        vec_push(pasted, key == '\r' ? '\n' : (char)key);
}

static bool is_inside(Area area, Event event)
{
    return event.x >= area.x && event.x < area.x + area.width && event.y >= area.y &&
           event.y < area.y + area.height;
}

/* A click on what is already under the cursor follows it. */
static void click_in_list(Browser *browser, int row)
{
    List *list = browser->list;
    size_t before = browser->focus == PANE_LIST ? list->selected : SIZE_MAX;
    browser->focus = PANE_LIST;
    browser->is_previewing = true;
    row -= layout_list_remark_rows(list);
    if (row < 0)
        return;
    list_select(list, (int64_t)list->top + row, 1);
    if (list->selected == before)
        dispatch_action(browser, (ActionCall){ACTION_FOLLOW, 0});
}

static void click_in_source(Browser *browser, Event event, int row)
{
    if (!state_shown_view(browser)->document || row < 0)
        return;
    bool had_focus = browser->focus == PANE_SOURCE;
    motion_leave_list(browser);
    browser->focus = PANE_SOURCE;
    View *view = &browser->source;
    uint32_t before = document_any_word_from(view->document, view_offset(view)).offset;
    int column = event.x - browser->layout.panes[PANE_SOURCE].x - layout_gutter(browser, view);
    view_go_to_cell(view, row, (size_t)(column > 0 ? column : 0));
    DocumentWord word = document_any_word_from(view->document, view_offset(view));
    if (had_focus && word.length && word.offset == before && word.offset <= view_offset(view))
        dispatch_action(browser, (ActionCall){ACTION_FOLLOW, 0});
}

/* Moves the cursor of an expansion. Returns whether it was on that word already. */
static bool click_in_code(Browser *browser, Event event, int row)
{
    View *view = &browser->definition;
    uint32_t before = document_word_from(view->document, view_offset(view)).offset;
    int column = event.x - browser->layout.panes[PANE_DEFINITION].x - layout_gutter(browser, view);
    view_go_to_cell(view, row, (size_t)(column > 0 ? column : 0));
    return document_word_from(view->document, view_offset(view)).offset == before;
}

static void use_mouse_in_pane(Browser *browser, Pane pane, Event event, int lines)
{
    int row = event.y - browser->layout.panes[pane].y - 1;
    if (pane == PANE_LIST && lines == 0) {
        click_in_list(browser, row);
    } else if (pane == PANE_LIST) {
        browser->focus = PANE_LIST;
        dispatch_action(browser, (ActionCall){lines > 0 ? ACTION_DOWN : ACTION_UP, WHEEL_LINES});
    } else if (pane == PANE_DEFINITION && browser->definition.document) {
        bool had_focus = browser->focus == PANE_DEFINITION;
        browser->focus = PANE_DEFINITION;
        if (lines)
            view_scroll(&browser->definition, lines);
        else if (had_focus &&
                 (!browser->definition.document->code || click_in_code(browser, event, row)))
            dispatch_action(browser, (ActionCall){ACTION_FOLLOW, 0});
    } else if (pane == PANE_SOURCE && lines == 0) {
        click_in_source(browser, event, row);
    } else if (pane == PANE_SOURCE && state_shown_view(browser)->document) {
        motion_leave_list(browser);
        view_scroll(&browser->source, lines);
    }
}

static void use_mouse(Browser *browser, Event event)
{
    int lines = event.kind == EVENT_CLICK      ? 0
                : event.kind == EVENT_WHEEL_UP ? -WHEEL_LINES
                                               : WHEEL_LINES;
    Picker *picker = &browser->picker;
    if (browser->prompt.kind)
        return;
    if (picker->kind) {
        int64_t clicked = (int64_t)picker->top + event.y - 1 - (int64_t)picker->selected;
        bool is_on_row = lines == 0 && event.y > 0 && is_inside(browser->layout.overlay, event);
        picker->waiting_key = is_on_row && clicked == 0 ? KEYCODE_ENTER : 0;
        picker_move(picker, is_on_row ? clicked : lines);
    } else if (browser->page.document) {
        view_scroll(&browser->page, lines);
    } else {
        for (Pane pane = PANE_SOURCE; pane < PANE_COUNT; pane++)
            if (is_inside(browser->layout.panes[pane], event))
                use_mouse_in_pane(browser, pane, event, lines);
    }
}

static void handle_command(Browser *browser, Event event, int64_t pause_ms)
{
    browser->message.message[0] = '\0';
    browser->deferred.action = ACTION_NONE;
    browser->follows_best_row = false;
    freshness_note_key(browser, pause_ms);
    if (event.kind == EVENT_PASTE_END) {
        paste(browser, buffer_str(&browser->pasted));
        if (browser->pasted.len == PASTED_BYTES_MAX)
            state_warn(browser, "Only the first %d MB of the paste were read",
                       PASTED_BYTES_MAX / MEGABYTE);
    } else if (event.kind != EVENT_KEY) {
        use_mouse(browser, event);
    } else if (is_escape_then_key(browser, event.key)) {
        press(browser, KEYCODE_ESCAPE);
        press(browser, event.key & ~(Key)KEYCODE_ALT);
    } else {
        press(browser, event.key);
    }
    vec_free(&browser->pasted);
}

void input_handle(Browser *browser, Event event)
{
    if (event.kind == EVENT_PASTED) {
        collect_pasted(&browser->pasted, event.key);
        return;
    }
    int64_t pause_ms = clock_steady_ms() - browser->last_key_ms;
    browser->last_key_ms += pause_ms;
    if (event.kind == EVENT_RETURN)
        freshness_check(browser);
    else
        handle_command(browser, event, pause_ms);
}
