/* Everything that a key can do in the browser. The names are those of the [keys] settings. */
#ifndef WEND_CONFIG_ACTION_H
#define WEND_CONFIG_ACTION_H

#include "base/str.h"

/* In the order of the help screen, where each heading opens a group.
 * ROW(identifier, name, heading or NULL, help) */
#define ACTIONS(ROW)                                                                             \
    ROW(FOLLOW, "follow", "Follow", "follow the link, or go to this row")                        \
    ROW(BACK, "back", NULL, "go back")                                                           \
    ROW(FORWARD, "forward", NULL, "go forward again")                                            \
    ROW(TRAIL, "trail", NULL, "list the places visited")                                         \
    ROW(SET_MARK, "set-mark", NULL, "set a mark: type its letter next")                          \
    ROW(MARKS, "marks", NULL, "list the marks; a letter goes to one")                            \
    ROW(DEFINITIONS, "definitions", "Ask", "definitions and declarations")                       \
    ROW(REFERENCES, "references", NULL, "references of this entity")                             \
    ROW(NAME_REFERENCES, "name-references", NULL, "every occurrence of this name")               \
    ROW(WRITES, "writes", NULL, "writes to this entity")                                         \
    ROW(CALLERS, "callers", NULL, "callers, as a tree")                                          \
    ROW(CALLEES, "callees", NULL, "callees, as a tree")                                          \
    ROW(ROUTES, "routes", NULL, "routes of calls from here to a function that you pick")         \
    ROW(DERIVED, "derived", NULL, "derived classes, overrides or stored functions")              \
    ROW(BASES, "bases", NULL, "base classes, or the methods that this overrides")                \
    ROW(INCLUDERS, "includers", NULL, "the lines that include this file")                        \
    ROW(EXPAND, "expand", NULL, "expand this macro; left and right step through it")             \
    ROW(TYPE, "type", NULL, "go to the type of this name")                                       \
    ROW(MEMBERS, "members", NULL, "members of this type, or of this name's type")                \
    ROW(COUNTERPART, "counterpart", NULL, "between a header and its source")                     \
    ROW(EXPLAIN, "explain", NULL, "why this answer")                                             \
    ROW(CHANGES, "changes", "History", "what has changed, against a revision that you pick")     \
    ROW(LOG, "log", NULL, "this definition's commits; in blame, the line's")                     \
    ROW(BEFORE, "before", NULL, "this line before its commit, or this change")                   \
    ROW(PRESENT, "present", NULL, "this line in the tree as it is now")                          \
    ROW(SYMBOLS, "symbols", "Find", "pick a symbol")                                             \
    ROW(FILES, "files", NULL, "pick a file")                                                     \
    ROW(OUTLINE, "outline", NULL, "pick from this file's outline")                               \
    ROW(OVERVIEW, "overview", NULL, "the tree's folders, sizes and languages")                   \
    ROW(GREP, "grep", NULL, "search the tree's text by pattern")                                 \
    ROW(SEARCH, "search", NULL, "search this pane")                                              \
    ROW(SEARCH_NEXT, "search-next", NULL, "next match")                                          \
    ROW(SEARCH_PREVIOUS, "search-previous", NULL, "previous match")                              \
    ROW(NEXT_ROW, "next-row", "List and panes", "next List row or hunk, without leaving Source") \
    ROW(PREVIOUS_ROW, "previous-row", NULL, "previous List row or hunk")                         \
    ROW(NEXT_SECTION, "next-section", NULL, "next section of the List, or its possible rows")    \
    ROW(PREVIOUS_SECTION, "previous-section", NULL, "previous section")                          \
    ROW(FILTER, "filter", NULL, "filter the List by text, path, role or match")                  \
    ROW(FOLD, "fold", NULL, "fold or unfold every file in the List")                             \
    ROW(HIDE_TESTS, "hide-tests", NULL, "hide or show rows in tests")                            \
    ROW(STRIKE, "strike", NULL, "strike this row off, or restore it")                            \
    ROW(NEXT_PANE, "next-pane", NULL, "next pane")                                               \
    ROW(ZOOM, "zoom", NULL, "zoom this pane")                                                    \
    ROW(LAYOUT, "layout", NULL, "stack the panes, or put them side by side")                     \
    ROW(WRAP, "wrap", NULL, "wrap long lines, or not")                                           \
    ROW(FOLD_ARMS, "fold-arms", NULL, "fold or unfold the arms that are not built")              \
    ROW(DOWN, "down", "Move (counts work: 12j)", "down")                                         \
    ROW(UP, "up", NULL, "up")                                                                    \
    ROW(LEFT, "left", NULL, "left; in the List, close a node or a file")                         \
    ROW(RIGHT, "right", NULL, "right; in the List, open one")                                    \
    ROW(NEXT_IDENTIFIER, "next-identifier", NULL, "next identifier")                             \
    ROW(PREVIOUS_IDENTIFIER, "previous-identifier", NULL, "previous identifier")                 \
    ROW(NEXT_OCCURRENCE, "next-occurrence", NULL, "next occurrence of this entity")              \
    ROW(PREVIOUS_OCCURRENCE, "previous-occurrence", NULL, "previous occurrence")                 \
    ROW(NEXT_DEFINITION, "next-definition", NULL, "next definition; in the List, next file")     \
    ROW(PREVIOUS_DEFINITION, "previous-definition", NULL, "previous definition, or file")        \
    ROW(MATCH_BRACKET, "match-bracket", NULL, "matching bracket or #if")                         \
    ROW(LINE_START, "line-start", NULL, "start of the line")                                     \
    ROW(LINE_TEXT, "line-text", NULL, "first character after the indent")                        \
    ROW(LINE_END, "line-end", NULL, "end of the line")                                           \
    ROW(PAGE_DOWN, "page-down", NULL, "a page down")                                             \
    ROW(PAGE_UP, "page-up", NULL, "a page up")                                                   \
    ROW(HALF_PAGE_DOWN, "half-page-down", NULL, "half a page down")                              \
    ROW(HALF_PAGE_UP, "half-page-up", NULL, "half a page up")                                    \
    ROW(SCROLL_DOWN, "scroll-down", NULL, "scroll a line down")                                  \
    ROW(SCROLL_UP, "scroll-up", NULL, "scroll a line up")                                        \
    ROW(TOP, "top", NULL, "first line")                                                          \
    ROW(BOTTOM, "bottom", NULL, "last line")                                                     \
    ROW(GO_TO_LINE, "go-to-line", NULL, "go to a line; :q quits")                                \
    ROW(EDIT, "edit", "Leave", "open $VISUAL or $EDITOR here")                                   \
    ROW(COPY, "copy", NULL, "copy path:line, or the selected lines")                             \
    ROW(SELECT, "select", NULL, "select lines, to copy them")                                    \
    ROW(COPY_LIST, "copy-list", NULL, "copy the List; :w FILE saves it")                         \
    ROW(BLAME, "blame", NULL, "show or hide git blame")                                          \
    ROW(PICK, "pick", NULL, "with --pick, print this place and quit")                            \
    ROW(NOTICES, "notices", NULL, "show warnings and mistakes in the settings")                  \
    ROW(HELP, "help", NULL, "help, and every key")                                               \
    ROW(CANCEL, "cancel", NULL, "stop the query, or return to Source")                           \
    ROW(REDRAW, "redraw", NULL, "redraw, and look for changed files")                            \
    ROW(SUSPEND, "suspend", NULL, "suspend to the shell")                                        \
    ROW(QUIT, "quit", NULL, "close this overlay, or quit")                                       \
    ROW(EXIT, "exit", NULL, "quit from anywhere")

typedef enum {
    ACTION_NONE,
#define ROW(identifier, name, heading, help) ACTION_##identifier,
    ACTIONS(ROW)
#undef ROW
        ACTION_COUNT
} Action;

typedef struct {
    const char *name;
    const char *heading;
    const char *help;
} ActionInfo;

/* `action` is not ACTION_NONE. */
const ActionInfo *action_info(Action action);

/* The action of that name, as ini_is() compares them, or ACTION_NONE. */
Action action_named(Str name);

#endif
