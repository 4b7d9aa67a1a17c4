/* Themes: a style for each role that text can play on the screen. */
#ifndef WEND_CONFIG_THEME_H
#define WEND_CONFIG_THEME_H

#include "base/arena.h"
#include "base/vec.h"

/* ROW(identifier, name) */
#define THEME_ROLES(ROW)                            \
    ROW(TEXT, "text")                               \
    ROW(COMMENT, "comment")                         \
    ROW(STRING, "string")                           \
    ROW(NUMBER, "number")                           \
    ROW(KEYWORD, "keyword")                         \
    ROW(TYPE, "type")                               \
    ROW(DIRECTIVE, "directive")                     \
    ROW(UNPRINTABLE, "unprintable")                 \
    ROW(NAME_FUNCTION, "name-function")             \
    ROW(NAME_MACRO, "name-macro")                   \
    ROW(NAME_TYPE, "name-type")                     \
    ROW(NAME_MEMBER, "name-member")                 \
    ROW(NAME_GLOBAL, "name-global")                 \
    ROW(NAME_CONSTANT, "name-constant")             \
    ROW(NAME_LOCAL, "name-local")                   \
    ROW(LEFT_OUT, "left-out")                       \
    ROW(LINK, "link")                               \
    ROW(LINK_DEFINITION, "link-definition")         \
    ROW(LINK_AMBIGUOUS, "link-ambiguous")           \
    ROW(LINK_UNREFERENCED, "link-unreferenced")     \
    ROW(OCCURRENCE, "occurrence")                   \
    ROW(SEARCH, "search")                           \
    ROW(LINE_NUMBER, "line-number")                 \
    ROW(CURRENT_LINE_NUMBER, "current-line-number") \
    ROW(BLAME, "blame")                             \
    ROW(ADDED, "added")                             \
    ROW(REMOVED, "removed")                         \
    ROW(TITLE, "title")                             \
    ROW(TITLE_FOCUSED, "title-focused")             \
    ROW(RULE, "rule")                               \
    ROW(PATH, "path")                               \
    ROW(SECTION, "section")                         \
    ROW(MATCH, "match")                             \
    ROW(NOTE, "note")                               \
    ROW(POSSIBLE, "possible")                       \
    ROW(SELECTION, "selection")                     \
    ROW(STATUS, "status")                           \
    ROW(KEY, "key")                                 \
    ROW(WARNING, "warning")

typedef enum {
#define ROW(identifier, name) STYLE_##identifier,
    THEME_ROLES(ROW)
#undef ROW
        STYLE_COUNT
} StyleRole;

enum {
    ATTRIBUTE_BOLD = 1 << 0,
    ATTRIBUTE_DIM = 1 << 1,
    ATTRIBUTE_ITALIC = 1 << 2,
    ATTRIBUTE_UNDERLINE = 1 << 3,
    ATTRIBUTE_REVERSE = 1 << 4,
};

/* Lets the colour below show: in the end, the terminal's own. */
enum { COLOUR_NONE = -1 };

typedef struct {
    int16_t foreground; /* 0 to 255, or COLOUR_NONE */
    int16_t background;
    uint8_t attributes;
} Style;

typedef struct {
    Style styles[STYLE_COUNT];
    Str fallback; /* the theme for a terminal with too few colours */
} Theme;

/* Reads the theme of that name, the user's own before a shipped one, or the file at that path.
 * Never fails: mistakes go to `problems`, their text in `arena`, and the default stands in.
 * Where it needs more than the terminal's `colours`, its fallback is read instead. */
void theme_load(Theme *theme, Str name, int colours, Arena *arena, Strs *problems);

/* `over` drawn on `under`: its colours where it has them, and the attributes of both. Where it has
 * a background or is reversed it is a highlight, and the text in it is not dim. */
Style style_over(Style under, Style over);

#endif
