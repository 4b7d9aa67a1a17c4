/* What each action does. The handlers share one form, so that one table holds them: `variant` is
 * the table's, and is a direction, a QueryKind or a PickerKind. */
#ifndef WEND_UI_ACTIONS_H
#define WEND_UI_ACTIONS_H

#include "ui/state.h"

typedef void Handler(Browser *browser, Order order, int variant);

/* An action that needs the scout first is left in `browser->deferred`, to be run again. */
void actions_run(Browser *browser, Order order);

/* motion.c: in the pane that has the focus, or on the open page. */
Handler motion_lines, motion_sideways, motion_pages, motion_half_pages, motion_to_end;
Handler motion_in_line, motion_identifier, motion_occurrence, motion_definition, motion_bracket;
Handler motion_section;

/* If the List has the focus, gives it to Source, at the row that is being previewed. */
void motion_leave_list(Browser *browser);

/* search.c */
Handler search_again;

/* Takes `text` as a pattern, or where it is not one as plain text. */
void search_set(Browser *browser, Str text);

/* Moves to the next match, round the end of the pane if need be. */
bool search_move(Browser *browser, int direction);

/* Appends the start and the end of each match in one line. */
void search_find_all(Browser *browser, Str line, Offsets *bounds);

/* ask.c */
Handler ask_follow, ask_about_word, ask_about_file;

/* Opens what the command line asked for. */
void ask_first(Browser *browser);

/* Lists the places and stack frames in a tool's output. */
void ask_about_output(Browser *browser, Str text);

/* A request without the command line's target and paths. */
Request ask_request(const Browser *browser, QueryKind kind);

/* Acts on the answer to Enter, once its first row has come. */
void ask_update(Browser *browser);

/* choose.c: the pickers. */
Handler choose_open;
void choose_open_with(Browser *browser, PickerKind kind, const Query *query);
void choose_press(Browser *browser, Key key);
void choose_update(Browser *browser);

/* Until something is typed, the key for help is not text. */
bool choose_offers_help(const Browser *browser);

/* prompts.c: questions on the status line. */
Handler prompt_open;
void prompt_press(Browser *browser, Key key);
void prompt_paste(Browser *browser, Str text);
void prompt_close(Browser *browser);

/* pages.c */
Handler page_help, page_explain, page_notices;
enum { EXPLAINED_MEANINGS = 20 };

/* outside.c: the editor, the clipboard, git and the shell. */
Handler outside_edit, outside_copy, outside_pick, outside_blame, outside_suspend;

/* Starts git blame for the file on the screen, if that is wanted and has not been done. */
void outside_update_blame(Browser *browser);

#endif
