#include "term/keyboard.h"

#include "base/memory.h"

#include <curses.h>

enum { ESCAPE_DELAY_MS = 25 };

/* ncurses numbers a terminal's extended keys upward from KEY_MAX, and keeps a code in 16 bits. */
enum { PASTE_START = 0x7ff0, PASTE_END, FOCUS_GAINED, FOCUS_LOST };

/* Terminals send these whatever their terminfo entry says. */
static const struct {
    const char *sequence;
    int code;
} sequences[] = {
    {"\033[A", KEY_UP},       {"\033[B", KEY_DOWN},       {"\033[C", KEY_RIGHT},
    {"\033[D", KEY_LEFT},     {"\033[H", KEY_HOME},       {"\033[F", KEY_END},
    {"\033OH", KEY_HOME},     {"\033OF", KEY_END},        {"\033[1~", KEY_HOME},
    {"\033[4~", KEY_END},     {"\033[3~", KEY_DC},        {"\033[5~", KEY_PPAGE},
    {"\033[6~", KEY_NPAGE},   {"\033[200~", PASTE_START}, {"\033[201~", PASTE_END},
    {"\033[I", FOCUS_GAINED}, {"\033[O", FOCUS_LOST},     {"\033[Z", KEY_BTAB},
};

static const struct {
    int code;
    Key key;
} special_keys[] = {
    {KEY_UP, KEYCODE_UP},
    {KEY_DOWN, KEYCODE_DOWN},
    {KEY_LEFT, KEYCODE_LEFT},
    {KEY_RIGHT, KEYCODE_RIGHT},
    {KEY_HOME, KEYCODE_HOME},
    {KEY_END, KEYCODE_END},
    {KEY_PPAGE, KEYCODE_PAGE_UP},
    {KEY_NPAGE, KEYCODE_PAGE_DOWN},
    {KEY_DC, KEYCODE_DELETE},
    {KEY_BTAB, KEYCODE_BACK_TAB},
    {KEY_ENTER, KEYCODE_ENTER},
    {'\n', KEYCODE_ENTER},
    {KEY_BACKSPACE, KEYCODE_BACKSPACE},
    {'\b', KEYCODE_BACKSPACE},
};

void keyboard_start(bool with_mouse)
{
    raw();
    noecho();
    nonl();
    keypad(stdscr, TRUE);
    nodelay(stdscr, TRUE);
    if (!getenv("ESCDELAY"))
        set_escdelay(ESCAPE_DELAY_MS);
    for (size_t i = 0; i < COUNT_OF(sequences); i++) {
        /* A standard key keeps its sequence. An extended one, such as kxIN, gives it up. */
        int code = key_defined(sequences[i].sequence);
        if (code == 0 || code >= KEY_MAX)
            define_key(sequences[i].sequence, sequences[i].code);
    }
    if (with_mouse) {
        mousemask(BUTTON1_PRESSED | BUTTON4_PRESSED | BUTTON5_PRESSED, NULL);
        mouseinterval(0);
    }
}

/* 0 for a key that wend has no name for. */
static Key key_of(int code)
{
    for (size_t i = 0; i < COUNT_OF(special_keys); i++)
        if (special_keys[i].code == code)
            return special_keys[i].key;
    if (code >= KEY_F(1) && code <= KEY_F(12))
        return KEYCODE_F1 + (Key)(code - KEY_F(1));
    return code < KEY_MIN ? (Key)code : 0;
}

/* What follows at once makes it Alt and a key, or an unknown sequence, which must not be taken for
 * commands. */
static Key read_after_escape(void)
{
    int code = getch();
    if (code == '[' || code == 'O') {
        do
            code = getch();
        while (code >= ' ' && code < '@');
        return 0;
    }
    if (code == ERR)
        return KEYCODE_ESCAPE;
    if (code == KEYCODE_ESCAPE || !key_of(code)) {
        ungetch(code);
        return KEYCODE_ESCAPE;
    }
    return KEYCODE_ALT | key_of(code);
}

static Event read_mouse(void)
{
    MEVENT mouse;
    if (getmouse(&mouse) != OK)
        return (Event){.kind = EVENT_NONE};
    EventKind kind = mouse.bstate & BUTTON1_PRESSED   ? EVENT_CLICK
                     : mouse.bstate & BUTTON4_PRESSED ? EVENT_WHEEL_UP
                     : mouse.bstate & BUTTON5_PRESSED ? EVENT_WHEEL_DOWN
                                                      : EVENT_NONE;
    return (Event){kind, .x = mouse.x, .y = mouse.y};
}

static Event decode(Keyboard *keyboard, int code)
{
    /* Ctrl-C is the way out of a paste whose end was lost. */
    if (code == PASTE_START || code == PASTE_END || code == (int)KEYCODE_CTRL('c'))
        keyboard->is_pasting = code == PASTE_START;
    if (code == PASTE_END)
        return (Event){.kind = EVENT_PASTE_END};
    if (keyboard->is_pasting)
        return (Event){code < KEY_MIN ? EVENT_PASTED : EVENT_NONE, .key = (Key)code};
    if (code == KEY_MOUSE)
        return read_mouse();
    if (code == FOCUS_GAINED)
        return (Event){.kind = EVENT_RETURN};
    Key key = code == KEYCODE_ESCAPE ? read_after_escape() : key_of(code);
    return (Event){key ? EVENT_KEY : EVENT_NONE, .key = key};
}

Event keyboard_read(Keyboard *keyboard)
{
    for (int code = getch(); code != ERR; code = getch()) {
        Event event = decode(keyboard, code);
        if (event.kind != EVENT_NONE)
            return event;
    }
    return (Event){.kind = EVENT_NONE};
}
