/* Keys, their names in the settings, and the actions that they are bound to. */
#ifndef WEND_CONFIG_KEYS_H
#define WEND_CONFIG_KEYS_H

#include "base/buffer.h"
#include "base/error.h"
#include "config/action.h"

/* A byte as the terminal sends it, or one of the values below. */
typedef uint32_t Key;

#define KEYCODE_CTRL(letter) ((Key)(letter)&0x1f)

enum {
    KEYCODE_TAB = '\t',
    KEYCODE_ENTER = '\r',
    KEYCODE_ESCAPE = 0x1b,
    KEYCODE_BACKSPACE = 0x7f,
    KEYCODE_UP = 0x110000,
    KEYCODE_DOWN,
    KEYCODE_LEFT,
    KEYCODE_RIGHT,
    KEYCODE_HOME,
    KEYCODE_END,
    KEYCODE_PAGE_UP,
    KEYCODE_PAGE_DOWN,
    KEYCODE_DELETE,
    KEYCODE_BACK_TAB,
    KEYCODE_F1,
    KEYCODE_F12 = KEYCODE_F1 + 11,
    KEYCODE_ALT = 1 << 24, /* added to another key */
};

/* One key, or two in a row such as `gg`. */
typedef struct {
    Key first;
    Key second; /* or 0 */
} Chord;

typedef struct {
    Chord chord;
    Action action;
} Binding;

/* An action's bindings keep the order in which the settings list them. */
typedef VEC(Binding) Keymap;

/* Gives the action of that name exactly the keys listed, and takes them from other actions.
 * On a mistake nothing changes. */
bool keymap_bind(Keymap *keymap, Str action_name, Str keys, Error *error);

/* ACTION_NONE if the chord is not bound. */
Action keymap_action(const Keymap *keymap, Chord chord);

/* Does a binding of two keys begin with this one? */
bool keymap_is_prefix(const Keymap *keymap, Key key);

/* Appends the names of at most `limit` of the action's keys, with spaces between them. */
void keymap_describe(const Keymap *keymap, Action action, size_t limit, Buffer *out);
void keymap_describe_chord(Chord chord, Buffer *out);

#endif
