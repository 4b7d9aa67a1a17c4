#include "config/theme.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "config/embedded.h"
#include "config/ini.h"

enum { BASE_DEPTH_LIMIT = 8, BRIGHT = 8, LAST_COLOUR = 255 };

static const char *const role_names[STYLE_COUNT] = {
#define ROW(identifier, name) name,
    THEME_ROLES(ROW)
#undef ROW
};

/* In the order of the ATTRIBUTE_ bits, and of the terminal's colours. */
static const char *const attribute_names[] = {"bold", "dim", "italic", "underline", "reverse"};
static const char *const colour_names[] = {"black", "red",     "green", "yellow",
                                           "blue",  "magenta", "cyan",  "white"};

typedef struct {
    Theme *theme;
    Arena *arena;
    Strs *problems;
    Str name; /* of the theme being read */
    unsigned depth;
    bool has_styles;
} ThemeLoad;

static bool read_theme(const ThemeLoad *outer, Str name, Error *error);

static int find_name(Str word, const char *const *names, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (ini_is(word, names[i]))
            return (int)i;
    return -1;
}

static bool parse_colour(Str word, int16_t *colour)
{
    Str prefix = STR("bright-");
    bool bright = ini_is(str_slice(word, 0, prefix.len), prefix.ptr);
    int named = find_name(str_slice(word, bright ? prefix.len : 0, word.len), colour_names,
                          COUNT_OF(colour_names));
    unsigned number;
    if (named >= 0)
        *colour = (int16_t)(named + (bright ? BRIGHT : 0));
    else if (ini_number(word, 0, LAST_COLOUR, &number, NULL))
        *colour = (int16_t)number;
    else
        return ini_is(word, "default");
    return true;
}

static bool parse_style(Str text, Style *style, Error *error)
{
    Style parsed = {COLOUR_NONE, COLOUR_NONE, 0};
    for (Str word = ini_take_item(&text); word.len; word = ini_take_item(&text)) {
        int attribute = find_name(word, attribute_names, COUNT_OF(attribute_names));
        bool is_background = ini_is(word, "on");
        if (is_background)
            word = ini_take_item(&text);
        else if (attribute < 0 && parsed.foreground != COLOUR_NONE)
            return error_set(error, "'%.*s' is not an attribute; a background follows 'on'",
                             STR_ARG(word));
        if (attribute >= 0)
            parsed.attributes |= (uint8_t)(1U << attribute);
        else if (!parse_colour(word, is_background ? &parsed.background : &parsed.foreground))
            return error_set(error,
                             "'%.*s' is not an attribute, a colour's name or a number up to 255",
                             STR_ARG(word));
    }
    *style = parsed;
    return true;
}

static bool apply_entry(void *context, const IniEntry *entry, Error *error)
{
    ThemeLoad *load = context;
    Str value = ini_unquote(entry->value);
    if (ini_is(entry->section, "theme") && ini_is(entry->name, "base")) {
        if (load->has_styles)
            return error_set(error, "base must come before the styles");
        return read_theme(load, value, error);
    }
    if (ini_is(entry->section, "theme") && ini_is(entry->name, "fallback")) {
        load->theme->fallback = arena_str(load->arena, value);
        return true;
    }
    if (!ini_is(entry->section, "styles"))
        return error_set(error,
                         "expected base or fallback under [theme], or a role under [styles]");
    int role = find_name(entry->name, role_names, STYLE_COUNT);
    if (role < 0)
        return error_set(error, "unknown role '%.*s'", STR_ARG(entry->name));
    load->has_styles = true;
    return parse_style(value, &load->theme->styles[role], error);
}

static bool explain_missing(Str name, Error *error)
{
    Buffer names = {0};
    for (const EmbeddedFile *file = EMBEDDED_THEMES; file->name; file++)
        buffer_printf(&names, "%s%s", names.len ? ", " : "", file->name);
    error_set(error, "no theme '%.*s': the shipped ones are %s", STR_ARG(name),
              buffer_str(&names).ptr);
    vec_free(&names);
    return false;
}

static bool read_theme(const ThemeLoad *outer, Str name, Error *error)
{
    ThemeLoad load = {outer->theme, outer->arena, outer->problems, name, outer->depth + 1, false};
    if (load.depth > BASE_DEPTH_LIMIT)
        return error_set(error, "the themes' bases form a loop");
    IniReader reader = {apply_entry, &load, load.arena, load.problems};
    Str path = arena_str(load.arena, name);
    if (!str_contains(name, STR("/")) && !str_ends_with(name, STR(".ini")))
        path = ini_user_path(load.arena, arena_printf(load.arena, "themes/%s.ini", path.ptr));
    /* A user's theme may be based on the shipped one that it hides. */
    if (!str_equal(name, outer->name) && path.len && ini_read_file(&reader, path.ptr))
        return true;
    for (const EmbeddedFile *file = EMBEDDED_THEMES; file->name; file++) {
        if (ini_is(name, file->name)) {
            ini_read_text(&reader, file->name, file->text);
            return true;
        }
    }
    return explain_missing(name, error);
}

static void read_over_default(Theme *theme, Str name, Arena *arena, Strs *problems)
{
    ThemeLoad load = {theme, arena, problems, .name = STR("default")};
    theme->fallback = load.name;
    read_theme(&load, load.name, NULL);
    load.name = STR("");
    Error error;
    if (name.len && !read_theme(&load, name, &error))
        vec_push(problems, arena_str(arena, str_of(error.message)));
}

static bool fit_colour(int16_t *colour, int colours)
{
    if (*colour >= colours && *colour >= BRIGHT && *colour < 2 * BRIGHT)
        *colour -= BRIGHT;
    return *colour < colours;
}

static bool fit_theme(Theme *theme, int colours)
{
    for (Style *style = theme->styles; style < theme->styles + STYLE_COUNT; style++)
        if (!fit_colour(&style->foreground, colours) || !fit_colour(&style->background, colours))
            return false;
    return true;
}

void theme_load(Theme *theme, Str name, int colours, Arena *arena, Strs *problems)
{
    read_over_default(theme, name, arena, problems);
    if (fit_theme(theme, colours))
        return;
    if (colours > 0)
        vec_push(problems,
                 arena_printf(arena,
                              "Theme '%.*s' needs 256 colours, and $TERM has %d: using '%.*s'",
                              STR_ARG(name), colours, STR_ARG(theme->fallback)));
    read_over_default(theme, theme->fallback, arena, problems);
    if (!fit_theme(theme, colours))
        read_over_default(theme, STR("mono"), arena, problems);
}

Style style_over(Style under, Style over)
{
    if (over.foreground != COLOUR_NONE)
        under.foreground = over.foreground;
    if (over.background != COLOUR_NONE)
        under.background = over.background;
    if (over.background != COLOUR_NONE || (over.attributes & ATTRIBUTE_REVERSE))
        under.attributes &= (uint8_t)~ATTRIBUTE_DIM;
    under.attributes |= over.attributes;
    return under;
}
