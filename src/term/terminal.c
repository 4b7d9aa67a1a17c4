#include "term/terminal.h"

#include "base/memory.h"
#include "term/keyboard.h"
#include "term/signals.h"

#include <curses.h>
#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <signal.h>
#include <spawn.h>
#include <sys/ioctl.h>
#include <sys/select.h>
#include <sys/wait.h>
#include <term.h>
#include <unistd.h>

/* Bracketed paste and focus reports. A terminal without them ignores these. */
#define REPORTS_ON "\033[?2004h\033[?1004h"
#define REPORTS_OFF "\033[?2004l\033[?1004l"
#define MOUSE_OFF "\033[?1000l\033[?1006l"

enum { BASIC_COLOURS = 8, PALETTE_COLOURS = 256 };

extern char **environ; /* NOLINT(readability-redundant-declaration): POSIX has it in no header */

struct Terminal {
    FILE *file;
    int descriptor;
    SCREEN *screen;
    int wake_pipe[2];
    struct termios shell_modes;
    Buffer reset; /* undoes all that wend asked of the terminal */
    Keyboard keyboard;
    int colours;
    bool shows_cursor;
    VEC(cchar_t) row;
};

static void send_text(const Terminal *terminal, const char *text)
{
    (void)fputs(text, terminal->file);
    (void)fflush(terminal->file);
}

/* The control string of that terminfo name, without its delays. */
static Str capability(const char *name)
{
    Str text = str_of(tigetstr(name));
    return str_take(&text, '$');
}

/* A newterm() that fails would say as much, but leaks. */
static bool is_known(const Terminal *terminal, const char *type)
{
    int status = 0;
    return setupterm(type, terminal->descriptor, &status) == OK && del_curterm(cur_term) == OK;
}

static bool start_screen(Terminal *terminal, Error *notice, Error *error)
{
    static const char *const stand_ins[] = {"xterm-256color", "xterm", "vt100"};
    const char *type = getenv("TERM") ? getenv("TERM") : "";
    const char *chosen = type;
    for (size_t i = 0; i < COUNT_OF(stand_ins) && !is_known(terminal, chosen); i++) {
        chosen = stand_ins[i];
        error_set(notice, "Terminal type '%s' is unknown here: using %s", type, chosen);
    }
    terminal->screen = newterm(chosen, terminal->file, terminal->file);
    if (!terminal->screen)
        return error_set(error, "no terminal description for '%s': install ncurses-base", type);
    if (capability("cup").len == 0)
        return error_set(error, "a '%s' terminal cannot show the browser: use --print", type);
    return true;
}

static int start_colours(void)
{
    const char *refusal = getenv("NO_COLOR");
    if ((refusal && refusal[0]) || !has_colors() || start_color() != OK)
        return 0;
    use_default_colors();
    /* Past 256, all but the first eight numbers are RGB values. */
    return COLORS > PALETTE_COLOURS ? BASIC_COLOURS : COLORS;
}

static void follow_size(const Terminal *terminal)
{
    struct winsize size;
    if (ioctl(terminal->descriptor, TIOCGWINSZ, &size) == 0 && size.ws_row && size.ws_col)
        resize_term(size.ws_row, size.ws_col);
    clearok(curscr, TRUE);
}

static void take_terminal(Terminal *terminal)
{
    reset_prog_mode();
    signals_arm_rescue(terminal->descriptor, terminal->reset.items, &terminal->shell_modes);
    send_text(terminal, REPORTS_ON);
    follow_size(terminal);
}

static void yield_terminal(Terminal *terminal)
{
    /* Without a second screen, the shell's prompt takes the place of the status line. */
    if (capability("rmcup").len == 0 && move(LINES - 1, 0) == OK && clrtoeol() == OK)
        refresh();
    send_text(terminal, REPORTS_OFF);
    endwin();
    signals_disarm_rescue();
}

static bool open_wake_pipe(Terminal *terminal)
{
    int *ends = terminal->wake_pipe;
    if (pipe(ends) != 0)
        return false;
    if (ends[0] >= FD_SETSIZE || terminal->descriptor >= FD_SETSIZE) {
        close(ends[0]);
        close(ends[1]);
        errno = EMFILE;
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(terminal->wake_pipe); i++) {
        fcntl(ends[i], F_SETFL, O_NONBLOCK);
        fcntl(ends[i], F_SETFD, FD_CLOEXEC);
    }
    return true;
}

static bool open_descriptors(Terminal *terminal, Error *error)
{
    terminal->file = fopen("/dev/tty", "r+e");
    if (!terminal->file)
        return error_errno(error,
                           "the browser needs a terminal (use --print, or ssh -t): /dev/tty");
    terminal->descriptor = fileno(terminal->file);
    if (tcgetattr(terminal->descriptor, &terminal->shell_modes) != 0 || !open_wake_pipe(terminal)) {
        error_errno(error, "cannot set up the terminal");
        (void)fclose(terminal->file);
        return false;
    }
    return true;
}

Terminal *terminal_open(bool with_mouse, Error *notice, Error *error)
{
    Terminal *terminal = memory_new(1, sizeof *terminal);
    if (!open_descriptors(terminal, error)) {
        free(terminal);
        return NULL;
    }
    (void)setlocale(LC_CTYPE, "");
    /* Exported, these two would pin the size. */
    unsetenv("LINES");
    unsetenv("COLUMNS");
    signals_catch(terminal->wake_pipe[1]);
    if (!start_screen(terminal, notice, error)) {
        terminal_close(terminal);
        return NULL;
    }
    terminal->colours = start_colours();
    terminal->shows_cursor = true;
    keyboard_start(with_mouse);
    idlok(stdscr, TRUE);
    typeahead(-1);
    def_prog_mode();
    /* Until it has come back from endwin(), ncurses flushes at each move of the cursor, and a
     * screen crosses the network as dozens of packets. */
    endwin();

    static const char *const undoing[] = {"sgr0", "cnorm", "rmkx", "rmcup"};
    buffer_add(&terminal->reset, STR(REPORTS_OFF MOUSE_OFF));
    for (size_t i = 0; i < COUNT_OF(undoing); i++)
        buffer_add(&terminal->reset, capability(undoing[i]));
    buffer_str(&terminal->reset);
    take_terminal(terminal);
    return terminal;
}

void terminal_close(Terminal *terminal)
{
    if (terminal->screen) {
        if (terminal->reset.len)
            yield_terminal(terminal);
        else
            endwin();
        delscreen(terminal->screen);
    }
    signals_release();
    close(terminal->wake_pipe[0]);
    close(terminal->wake_pipe[1]);
    (void)fclose(terminal->file);
    vec_free(&terminal->reset);
    vec_free(&terminal->row);
    free(terminal);
}

void terminal_abandon(Terminal *terminal)
{
    yield_terminal(terminal);
    signals_release();
}

int terminal_colours(const Terminal *terminal)
{
    return terminal->colours;
}

Area terminal_area(const Terminal *terminal)
{
    (void)terminal;
    return (Area){0, 0, COLS, LINES};
}

static cchar_t convert_cell(const Terminal *terminal, const Cell *cell)
{
    /* In the order of the ATTRIBUTE_ bits. */
    static const attr_t attributes[] = {A_BOLD, A_DIM, A_ITALIC, A_UNDERLINE, A_REVERSE};
    Style style = cell->style;
    attr_t chosen = A_NORMAL;
    for (size_t i = 0; i < COUNT_OF(attributes); i++)
        if (style.attributes & (1U << i))
            chosen |= attributes[i];
    int pair = 0;
    if (terminal->colours && (style.foreground != COLOUR_NONE || style.background != COLOUR_NONE))
        pair = alloc_pair(style.foreground, style.background);
    wchar_t characters[GLYPH_CHARACTERS + 1] = {0};
    for (size_t i = 0; i < GLYPH_CHARACTERS; i++)
        characters[i] = (wchar_t)cell->characters[i];
    cchar_t converted;
    setcchar(&converted, characters, chosen, (short)(pair < 0 ? 0 : pair), NULL);
    return converted;
}

void terminal_show(Terminal *terminal, const Canvas *canvas)
{
    const Cell *cell = canvas->cells;
    for (int y = 0; y < canvas->height; y++) {
        terminal->row.len = 0;
        for (int x = 0; x < canvas->width; x++, cell++)
            if (cell->characters[0])
                vec_push(&terminal->row, convert_cell(terminal, cell));
        mvadd_wchnstr(y, 0, terminal->row.items, (int)terminal->row.len);
    }
    move(canvas->cursor_y, canvas->cursor_x);
    refresh();
    if (canvas->shows_cursor != terminal->shows_cursor)
        curs_set(canvas->shows_cursor);
    terminal->shows_cursor = canvas->shows_cursor;
}

void terminal_forget_screen(Terminal *terminal)
{
    follow_size(terminal);
}

static void drain_wakes(const Terminal *terminal)
{
    char bytes[256];
    while (read(terminal->wake_pipe[0], bytes, sizeof bytes) > 0)
        continue;
}

typedef enum { WAKES_ONLY, WAKES_AND_KEYS } AwaitedBytes;

/* True if the terminal has input. It uses select(), since macOS cannot poll() /dev/tty. */
static bool wait_for_bytes(const Terminal *terminal, AwaitedBytes awaited, int timeout_ms)
{
    fd_set readable;
    FD_ZERO(&readable);
    FD_SET(terminal->wake_pipe[0], &readable);
    if (awaited == WAKES_AND_KEYS)
        FD_SET(terminal->descriptor, &readable);
    struct timeval timeout = {timeout_ms / 1000, (suseconds_t)(timeout_ms % 1000) * 1000};
    return select(FD_SETSIZE, &readable, NULL, NULL,
                  timeout_ms == TERMINAL_FOREVER ? NULL : &timeout) > 0 &&
           FD_ISSET(terminal->descriptor, &readable);
}

static Event act_on_signals(Terminal *terminal)
{
    if (signals_pending(SIGNAL_END) || signals_pending(SIGNAL_INTERRUPT))
        return (Event){.kind = EVENT_END};
    if (signals_take(SIGNAL_STOP))
        terminal_suspend(terminal);
    if (signals_take(SIGNAL_RESIZE))
        follow_size(terminal);
    if (!signals_take(SIGNAL_CONTINUE))
        return (Event){.kind = EVENT_NONE};
    take_terminal(terminal);
    return (Event){.kind = EVENT_RETURN};
}

Event terminal_wait(Terminal *terminal, int timeout_ms, bool takes_input)
{
    Event event = {.kind = EVENT_NONE};
    if (takes_input && !signals_pending(SIGNAL_END))
        event = keyboard_read(&terminal->keyboard);
    if (event.kind != EVENT_NONE)
        return event;
    bool has_input =
        wait_for_bytes(terminal, takes_input ? WAKES_AND_KEYS : WAKES_ONLY, timeout_ms);
    /* A terminal that has gone is always ready to be read. */
    if (has_input && tcgetattr(terminal->descriptor, &(struct termios){0}) != 0)
        return (Event){.kind = EVENT_END};
    drain_wakes(terminal);
    event = act_on_signals(terminal);
    if (event.kind == EVENT_NONE && has_input)
        return keyboard_read(&terminal->keyboard);
    return event;
}

void terminal_wake(Terminal *terminal)
{
    (void)!write(terminal->wake_pipe[1], "", 1);
}

void terminal_suspend(Terminal *terminal)
{
    yield_terminal(terminal);
    signals_stop();
    take_terminal(terminal);
}

/* The child shares wend's process group, so the keyboard's signals reach both. Returns 0 or an
 * error number. */
static int await_child(const Terminal *terminal, pid_t child, int *status)
{
    bool told_to_end = false;
    pid_t ended;
    while ((ended = waitpid(child, status, WNOHANG)) == 0) {
        if (signals_take(SIGNAL_STOP))
            signals_stop();
        if (signals_pending(SIGNAL_END) && !told_to_end)
            told_to_end = kill(child, SIGHUP) == 0;
        wait_for_bytes(terminal, WAKES_ONLY, TERMINAL_FOREVER);
        drain_wakes(terminal);
    }
    int failure = ended < 0 ? errno : 0;
    signals_take(SIGNAL_INTERRUPT);
    return failure;
}

/* The child gets the terminal, and no signal that is ignored or blocked: wend ignores SIGPIPE,
 * which would break the pipelines that an editor runs. Returns 0 or an error number. */
static int start_child(const Terminal *terminal, const char *const *arguments, pid_t *child)
{
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    for (int standard = STDIN_FILENO; standard <= STDERR_FILENO; standard++)
        posix_spawn_file_actions_adddup2(&files, terminal->descriptor, standard);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t signals;
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);
    int failure =
        posix_spawn(child, arguments[0], &files, &attributes, (char *const *)arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return failure;
}

int terminal_run(Terminal *terminal, const char *const *arguments, Error *error)
{
    yield_terminal(terminal);
    pid_t child = 0;
    int status = 0;
    int failure = start_child(terminal, arguments, &child);
    if (!failure)
        failure = await_child(terminal, child, &status);
    take_terminal(terminal);
    if (!failure && WIFEXITED(status))
        return WEXITSTATUS(status);
    error_set(error, "%s", failure ? strerror(failure) : strsignal(WTERMSIG(status)));
    return -1;
}

static void add_base64(Buffer *out, Str text)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t start = 0; start < text.len; start += 3) {
        Str group = str_slice(text, start, start + 3);
        uint32_t bits = 0;
        for (size_t i = 0; i < 3; i++)
            bits = bits << 8 | (i < group.len ? (unsigned char)group.ptr[i] : 0U);
        for (size_t i = 0; i < 4; i++)
            buffer_printf(out, "%c", i <= group.len ? digits[bits >> (18 - 6 * i) & 63] : '=');
    }
}

void terminal_copy(Terminal *terminal, Str text)
{
    Buffer request = {0};
    buffer_add(&request, STR("\033]52;c;"));
    add_base64(&request, text);
    buffer_add(&request, STR("\a"));
    send_text(terminal, buffer_str(&request).ptr);
    vec_free(&request);
}
