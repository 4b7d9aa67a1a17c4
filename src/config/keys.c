#include "config/keys.h"

#include "base/memory.h"
#include "config/ini.h"

/* A key's first row gives the name that help shows. */
static const struct {
    const char *name;
    Key key;
} named_keys[] = {
    {"Enter", KEYCODE_ENTER},
    {"Return", KEYCODE_ENTER},
    {"Tab", KEYCODE_TAB},
    {"Shift-Tab", KEYCODE_BACK_TAB},
    {"Space", ' '},
    {"Esc", KEYCODE_ESCAPE},
    {"Escape", KEYCODE_ESCAPE},
    {"Backspace", KEYCODE_BACKSPACE},
    {"Delete", KEYCODE_DELETE},
    {"Up", KEYCODE_UP},
    {"Down", KEYCODE_DOWN},
    {"Left", KEYCODE_LEFT},
    {"Right", KEYCODE_RIGHT},
    {"Home", KEYCODE_HOME},
    {"End", KEYCODE_END},
    {"PgUp", KEYCODE_PAGE_UP},
    {"PageUp", KEYCODE_PAGE_UP},
    {"PgDn", KEYCODE_PAGE_DOWN},
    {"PageDown", KEYCODE_PAGE_DOWN},
    {"Semicolon", ';'},
    {"F1", KEYCODE_F1},
    {"F2", KEYCODE_F1 + 1},
    {"F3", KEYCODE_F1 + 2},
    {"F4", KEYCODE_F1 + 3},
    {"F5", KEYCODE_F1 + 4},
    {"F6", KEYCODE_F1 + 5},
    {"F7", KEYCODE_F1 + 6},
    {"F8", KEYCODE_F1 + 7},
    {"F9", KEYCODE_F1 + 8},
    {"F10", KEYCODE_F1 + 9},
    {"F11", KEYCODE_F1 + 10},
    {"F12", KEYCODE_F12},
};

static bool is_graphic(Key key)
{
    return key > ' ' && key < KEYCODE_BACKSPACE;
}

/* The character after a modifier's name, as in "Ctrl-x" or "C-x"; else 0. */
static Key modified_character(Str word, const char *long_name, const char *short_name)
{
    Str modifier = str_slice(word, 0, word.len - 2);
    if (word.len < 3 || !strchr("-+", word.ptr[word.len - 2]) ||
        !(ini_is(modifier, long_name) || ini_is(modifier, short_name)))
        return 0;
    return (unsigned char)word.ptr[word.len - 1];
}

static bool parse_chord(Str word, Chord *chord)
{
    *chord = (Chord){0};
    for (size_t i = 0; word.len > 1 && i < COUNT_OF(named_keys); i++)
        if (ini_is(word, named_keys[i].name))
            chord->first = named_keys[i].key;
    Key control = modified_character(word, "ctrl", "c");
    if (is_graphic(control) && control > '@')
        chord->first = KEYCODE_CTRL(control);
    Key alt = modified_character(word, "alt", "m");
    if (is_graphic(alt))
        chord->first = KEYCODE_ALT | alt;
    if (chord->first)
        return true;
    chord->first = (unsigned char)word.ptr[0];
    chord->second = word.len > 1 ? (unsigned char)word.ptr[1] : 0;
    return word.len <= 2 && is_graphic(chord->first) &&
           (word.len == 1 || is_graphic(chord->second));
}

/* A single key and a pair that begins with it cannot both be bound. */
static bool chords_clash(Chord a, Chord b)
{
    return a.first == b.first && (a.second == b.second || !a.second || !b.second);
}

static void replace_bindings(Keymap *keymap, Action action, const Keymap *added)
{
    size_t kept = 0;
    vec_each (Binding, old, keymap) {
        bool replaced = old->action == action;
        vec_each (const Binding, binding, added)
            replaced |= chords_clash(old->chord, binding->chord);
        if (!replaced)
            keymap->items[kept++] = *old;
    }
    keymap->len = kept;
    vec_each (const Binding, binding, added)
        vec_push(keymap, *binding);
}

bool keymap_bind(Keymap *keymap, Str action_name, Str keys, Error *error)
{
    Action action = action_named(action_name);
    if (action == ACTION_NONE)
        return error_set(error, "unknown action '%.*s' (write ACTION = KEY...)",
                         STR_ARG(action_name));

    Keymap added = {0};
    bool valid = true;
    for (Str word = ini_take_word(&keys); valid && word.len; word = ini_take_word(&keys)) {
        Chord chord;
        if (word.len > 1 && word.ptr[word.len - 1] == ',' && word.ptr[word.len - 2] != '-')
            word.len--;
        if (!parse_chord(word, &chord))
            valid = error_set(error, "unknown key '%.*s'", STR_ARG(word));
        else if (chord.first >= '1' && chord.first <= '9')
            valid = error_set(error, "'%.*s' cannot be bound: it starts a count", STR_ARG(word));
        vec_push(&added, (Binding){chord, action});
    }
    if (valid)
        replace_bindings(keymap, action, &added);
    vec_free(&added);
    return valid;
}

Action keymap_action(const Keymap *keymap, Chord chord)
{
    vec_each (const Binding, binding, keymap)
        if (binding->chord.first == chord.first && binding->chord.second == chord.second)
            return binding->action;
    return ACTION_NONE;
}

bool keymap_is_prefix(const Keymap *keymap, Key key)
{
    vec_each (const Binding, binding, keymap)
        if (binding->chord.first == key && binding->chord.second)
            return true;
    return false;
}

static void describe_key(Key key, Buffer *out)
{
    for (size_t i = 0; i < COUNT_OF(named_keys); i++) {
        if (named_keys[i].key == key && !is_graphic(key)) {
            buffer_add(out, str_of(named_keys[i].name));
            return;
        }
    }
    if (key & KEYCODE_ALT)
        buffer_printf(out, "Alt-%c", (int)(key & ~KEYCODE_ALT));
    else if (key < ' ')
        buffer_printf(out, "Ctrl-%c", (int)(key + '@'));
    else
        buffer_printf(out, "%c", (int)key);
}

void keymap_describe_chord(Chord chord, Buffer *out)
{
    describe_key(chord.first, out);
    if (chord.second)
        describe_key(chord.second, out);
}

void keymap_describe(const Keymap *keymap, Action action, size_t limit, Buffer *out)
{
    size_t described = 0;
    vec_each (const Binding, binding, keymap) {
        if (binding->action != action || described == limit)
            continue;
        if (described++)
            buffer_add(out, STR(" "));
        keymap_describe_chord(binding->chord, out);
    }
}
