/* The actions that run a query, and show its rows in the List. */
#ifndef WEND_UI_ACTIONS_ASK_H
#define WEND_UI_ACTIONS_ASK_H

#include "ui/actions/handler.h"

Handler ask_follow, ask_about_word, ask_about_file, ask_for_overview;

/* Goes to the answer's first row if that is sure, and else lists the rows. */
Handler ask_jump;

/* Opens what the command line asked for. */
void ask_first(Browser *browser);

/* Lists the places and stack frames in a tool's output. */
void ask_about_output(Browser *browser, Str text);

/* Lists the routes from the function at the cursor to the one that `end` defines. */
void ask_about_routes(Browser *browser, const Item *end);

/* A request without the command line's target and paths. */
ResultsRequest ask_request(Browser *browser, QueryKind kind);

/* Acts on the answer to Enter, once its first row has come. */
void ask_update(Browser *browser);

#endif
