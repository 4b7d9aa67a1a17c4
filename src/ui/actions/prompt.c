#include "ui/actions/prompt.h"

#include "base/memory.h"
#include "config/ini.h"
#include "query/core/filter.h"
#include "ui/actions/build_choice.h"
#include "ui/actions/clipboard.h"
#include "ui/actions/dispatch.h"
#include "ui/actions/motion.h"
#include "ui/actions/search.h"
#include "ui/state/navigate.h"

static const char *const names[] = {
    [PROMPT_SEARCH] = "/",
    [PROMPT_FILTER] = "&",
    [PROMPT_LINE] = ":",
    [PROMPT_MARK] = "Letter for this mark: ",
};

/* What a Vim user types after `:`. */
static const struct {
    const char *text;
    Action action;
} commands[] = {
    {"q", ACTION_QUIT},   {"q!", ACTION_QUIT}, {"wq", ACTION_QUIT},
    {"x", ACTION_QUIT},   {"qa", ACTION_EXIT}, {"qa!", ACTION_EXIT},
    {"$", ACTION_BOTTOM}, {"h", ACTION_HELP},  {"noh", ACTION_CANCEL},
};

static const struct {
    const char *name;
    void (*run)(Browser *browser, Str argument);
} commands_with_argument[] = {
    {"w", clipboard_save_list},
    {"w!", clipboard_save_list_over},
    {"config", build_choice_set_file},
    {"arch", build_choice_set_machine},
};

void prompt_open(Browser *browser, ActionCall call, int variant)
{
    (void)call;
    Prompt *prompt = &browser->prompt;
    const List *list = browser->list;
    if (variant == PROMPT_FILTER && !list) {
        state_say(browser, "There is no List to filter");
        return;
    }
    prompt->kind = (PromptKind)variant;
    view_copy(&prompt->view_before, state_active_view(browser));
    if (list) {
        prompt->selection_before = list_mark(list);
        buffer_add(&prompt->filter_before, list_filter(list));
    }
    field_start(&prompt->field, names[variant], STR(""));
}

void prompt_close(Browser *browser)
{
    Prompt *prompt = &browser->prompt;
    field_free(&prompt->field);
    view_close(&prompt->view_before);
    vec_free(&prompt->filter_before);
    *prompt = (Prompt){0};
}

static void undo_movement(Browser *browser)
{
    Prompt *prompt = &browser->prompt;
    if (state_is_in_list(browser) || prompt->kind == PROMPT_FILTER)
        list_restore(browser->list, prompt->selection_before);
    else if (state_active_view(browser)->document == prompt->view_before.document)
        view_copy(state_active_view(browser), &prompt->view_before);
}

static void act_on_text(Browser *browser)
{
    Str text = field_text(&browser->prompt.field);
    if (browser->prompt.kind == PROMPT_FILTER) {
        list_set_filter(browser->list, text);
    } else if (browser->prompt.kind == PROMPT_SEARCH) {
        undo_movement(browser);
        search_set(browser, text);
        search_move(browser, 1);
    }
}

static void abandon(Browser *browser)
{
    Prompt *prompt = &browser->prompt;
    if (prompt->kind == PROMPT_FILTER)
        list_set_filter(browser->list, buffer_str(&prompt->filter_before));
    if (prompt->kind == PROMPT_FILTER || prompt->kind == PROMPT_SEARCH)
        undo_movement(browser);
    browser->shows_search &= prompt->kind != PROMPT_SEARCH;
}

static void run_command(Browser *browser, Str text)
{
    Str argument = text;
    Str name = str_take(&argument, ' ');
    for (size_t i = 0; i < COUNT_OF(commands_with_argument); i++) {
        if (str_equal(name, str_of(commands_with_argument[i].name))) {
            commands_with_argument[i].run(browser, str_trim(argument));
            return;
        }
    }
    ActionCall call = {action_named(text), 0};
    unsigned line = 0;
    if (ini_number(text, 0, UINT32_MAX, &line, NULL)) {
        call = (ActionCall){ACTION_TOP, line};
        if (browser->preview.document)
            motion_leave_list(browser);
    }
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (str_equal(text, str_of(commands[i].text)))
            call.action = commands[i].action;
    if (call.action)
        dispatch_action(browser, call);
    else if (text.len)
        state_warn(browser, "'%.*s' is not a line number, q or the name of an action",
                   STR_ARG(text));
}

static void finish_search(Browser *browser)
{
    undo_movement(browser);
    const JournalRecord *last =
        journal_find(&browser->journal, RECORD_TYPED, str_of(names[PROMPT_SEARCH]), 0);
    if (!browser->search && browser->prompt.field.text.len == 0 && last)
        search_set(browser, last->text);
    if (!browser->search && browser->prompt.field.text.len)
        search_set(browser, field_text(&browser->prompt.field));
    if (state_active_view(browser) == &browser->source && browser->focus == PANE_SOURCE)
        navigate_depart(browser);
    search_again(browser, (ActionCall){ACTION_SEARCH_NEXT, 0}, 1);
}

static void finish(Browser *browser)
{
    Prompt *prompt = &browser->prompt;
    Buffer text = {0};
    buffer_add(&text, str_trim(field_text(&prompt->field)));
    PromptKind kind = prompt->kind;
    field_remember(&prompt->field, &browser->journal);
    Error mistake;
    if (kind == PROMPT_SEARCH)
        finish_search(browser);
    if (kind == PROMPT_FILTER)
        act_on_text(browser);
    if (kind == PROMPT_FILTER && !filter_check(buffer_str(&text), &mistake))
        state_warn(browser, "%s", mistake.message);
    prompt_close(browser);
    if (kind == PROMPT_LINE)
        run_command(browser, buffer_str(&text));
    vec_free(&text);
}

static void set_mark(Browser *browser, Key key)
{
    char letter = (char)key;
    prompt_close(browser);
    if ((key | ' ') < 'a' || (key | ' ') > 'z') {
        state_say(browser, "No mark was set: a mark is named by a letter");
        return;
    }
    navigate_record(browser, state_active_view(browser), (Str){&letter, 1});
    navigate_sync_journal(browser);
    if (!browser->message.message[0])
        state_say(browser, "Mark %c is set", letter);
}

void prompt_press(Browser *browser, Key key)
{
    Prompt *prompt = &browser->prompt;
    if (prompt->kind == PROMPT_MARK) {
        set_mark(browser, key);
    } else if (key == KEYCODE_ENTER) {
        finish(browser);
    } else if (field_is_abandoned_by(&prompt->field, key) ||
               (key == KEYCODE_BACKSPACE && prompt->field.text.len == 0)) {
        abandon(browser);
        prompt_close(browser);
    } else if (key == KEYCODE_UP || key == KEYCODE_CTRL('p') || key == KEYCODE_DOWN ||
               key == KEYCODE_CTRL('n')) {
        field_recall(&prompt->field, key == KEYCODE_UP || key == KEYCODE_CTRL('p') ? -1 : 1,
                     &browser->journal);
        act_on_text(browser);
    } else if (field_press(&prompt->field, key, &browser->journal)) {
        act_on_text(browser);
    }
}

void prompt_paste(Browser *browser, Str text)
{
    if (browser->prompt.kind == PROMPT_MARK)
        return;
    field_paste(&browser->prompt.field, text);
    act_on_text(browser);
}
