#include "config/settings.h"

#include "base/memory.h"
#include "base/pool.h"
#include "config/embedded.h"
#include "config/ini.h"

#include <sys/utsname.h>

enum {
    JOBS_LIMIT = 1024,
    TAB_WIDTH_LIMIT = 16,
    TYPE_AHEAD_MS_LIMIT = 60000,
    NUMBER_LIMIT = 1000000000
};

typedef struct {
    Settings *settings;
    bool is_tree;          /* the file being read is the tree's .wendrc */
    size_t preferred_here; /* globs that the file being read has added to `prefer` */
    struct utsname host;
} SettingsLoad;

typedef struct Setting Setting;

struct Setting {
    const char *section;
    const char *name; /* NULL where the section's names are the user's own */
    bool (*apply)(SettingsLoad *load, const Setting *setting, const IniEntry *entry, Error *error);
    size_t field_offset;
    bool tree_may_set;
    unsigned least;
    unsigned most;
};

static void *field_of(const SettingsLoad *load, const Setting *setting)
{
    return (char *)load->settings + setting->field_offset;
}

static bool set_text(SettingsLoad *load, const Setting *setting, const IniEntry *entry,
                     Error *error)
{
    (void)error;
    *(Str *)field_of(load, setting) = arena_str(&load->settings->arena, ini_unquote(entry->value));
    return true;
}

static bool set_number(SettingsLoad *load, const Setting *setting, const IniEntry *entry,
                       Error *error)
{
    return ini_number(ini_unquote(entry->value), setting->least, setting->most,
                      field_of(load, setting), error);
}

static bool set_switch(SettingsLoad *load, const Setting *setting, const IniEntry *entry,
                       Error *error)
{
    static const char *const words[] = {"no", "yes", "off", "on", "false", "true", "0", "1"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (ini_is(ini_unquote(entry->value), words[i])) {
            *(bool *)field_of(load, setting) = i % 2;
            return true;
        }
    }
    return error_set(error, "'%.*s' is neither yes nor no", STR_ARG(entry->value));
}

static bool set_layout(SettingsLoad *load, const Setting *setting, const IniEntry *entry,
                       Error *error)
{
    Str value = ini_unquote(entry->value);
    if (!ini_is(value, "stacked") && !ini_is(value, "side-by-side"))
        return error_set(error, "'%.*s' is neither stacked nor side-by-side", STR_ARG(value));
    *(bool *)field_of(load, setting) = ini_is(value, "side-by-side");
    return true;
}

static bool add_items(SettingsLoad *load, const Setting *setting, const IniEntry *entry,
                      Error *error)
{
    (void)error;
    Strs *list = field_of(load, setting);
    Str rest = entry->value;
    for (Str item = ini_take_item(&rest); item.len; item = ini_take_item(&rest))
        vec_push(list, arena_str(&load->settings->arena, item));
    return true;
}

/* A later file's globs go before those of an earlier one. */
static bool add_preferred(SettingsLoad *load, const Setting *setting, const IniEntry *entry,
                          Error *error)
{
    Strs *list = field_of(load, setting);
    size_t known = list->len;
    add_items(load, setting, entry, error);
    for (; known < list->len; known++) {
        Str glob = list->items[known];
        Str *slot = &list->items[load->preferred_here++];
        memmove(slot + 1, slot, (size_t)(&list->items[known] - slot) * sizeof *slot);
        *slot = glob;
    }
    return true;
}

static bool add_configurations(SettingsLoad *load, const Setting *setting, const IniEntry *entry,
                               Error *error)
{
    Str rest = entry->value;
    for (Str item = ini_take_item(&rest); item.len; item = ini_take_item(&rest))
        if (load->is_tree && (item.ptr[0] == '/' || str_contains(item, STR("../"))))
            return error_set(error, "a tree may not name '%.*s', outside itself", STR_ARG(item));
    return add_items(load, setting, entry, error);
}

static bool add_macros(SettingsLoad *load, const Setting *setting, const IniEntry *entry,
                       Error *error)
{
    (void)error;
    Str rest = entry->value;
    for (Str item = ini_take_item(&rest); item.len; item = ini_take_item(&rest))
        vec_push((Strs *)field_of(load, setting),
                 arena_printf(&load->settings->arena, "-%c%.*s",
                              setting->name[0] == 'd' ? 'D' : 'U', STR_ARG(item)));
    return true;
}

static bool add_folders(SettingsLoad *load, const Setting *setting, const IniEntry *entry,
                        Error *error)
{
    Strs *list = field_of(load, setting);
    Str rest = entry->value;
    for (Str item = ini_take_item(&rest); item.len; item = ini_take_item(&rest)) {
        const char *home = str_starts_with(item, STR("~/")) ? getenv("HOME") : NULL;
        if (!home && item.ptr[0] != '/')
            return error_set(error, "'%.*s' is not an absolute path", STR_ARG(item));
        while (item.len > 1 && item.ptr[item.len - 1] == '/')
            item.len--;
        item = str_slice(item, home ? 1 : 0, item.len);
        vec_push(list,
                 arena_printf(&load->settings->arena, "%s%.*s", home ? home : "", STR_ARG(item)));
    }
    return true;
}

static bool set_extension(SettingsLoad *load, const Setting *setting, const IniEntry *entry,
                          Error *error)
{
    Arena *arena = &load->settings->arena;
    Mappings *mappings = field_of(load, setting);
    Str ending = entry->name;
    while (ending.len && (ending.ptr[0] == '*' || ending.ptr[0] == '.'))
        ending = str_slice(ending, 1, ending.len);
    if (ending.len == 0 || entry->value.len == 0)
        return error_set(error, "expected .ENDING = LANGUAGE");
    Mapping mapping = {arena_printf(arena, ".%.*s", STR_ARG(ending)),
                       arena_str(arena, ini_unquote(entry->value)),
                       arena_printf(arena, "%s:%u", entry->file, entry->line)};
    vec_each (Mapping, old, mappings) {
        if (str_equal(old->from, mapping.from)) {
            *old = mapping;
            return true;
        }
    }
    vec_push(mappings, mapping);
    return true;
}

static bool set_architecture(SettingsLoad *load, const Setting *setting, const IniEntry *entry,
                             Error *error)
{
    Strs *all = &load->settings->architectures;
    Str rest = entry->value;
    for (Str item = ini_take_item(&rest); item.len; item = ini_take_item(&rest)) {
        size_t known = 0;
        while (known < all->len && !str_equal(all->items[known], item))
            known++;
        if (known == all->len)
            vec_push(all, arena_str(&load->settings->arena, item));
    }
    if (!ini_is(entry->name, load->host.machine))
        return true;
    load->settings->architecture.len = 0;
    return add_items(load, setting, entry, error);
}

static bool bind_keys(SettingsLoad *load, const Setting *setting, const IniEntry *entry,
                      Error *error)
{
    return keymap_bind(field_of(load, setting), entry->name, ini_unquote(entry->value), error);
}

#define FIELD(name) .field_offset = offsetof(Settings, name)

/* A tree may not set what runs a command, changes what a key does, or reaches outside it. */
static const Setting table[] = {
    {"index", "exclude", add_items, FIELD(exclude), .tree_may_set = true},
    {"index", "also", add_folders, FIELD(also)},
    {"index", "jobs", set_number, FIELD(jobs), .most = JOBS_LIMIT},
    {"index", "cache-days", set_number, FIELD(cache_days), .most = NUMBER_LIMIT},
    {"index", "cache-megabytes", set_number, FIELD(cache_megabytes), .most = NUMBER_LIMIT},
    {"resolve", "prefer", add_preferred, FIELD(prefer), .tree_may_set = true},
    {"resolve", "compile-commands", set_text, FIELD(compile_commands), .tree_may_set = true},
    {"paths", "tests", add_items, FIELD(tests), .tree_may_set = true},
    {"paths", "copies", add_items, FIELD(copies), .tree_may_set = true},
    {"build", "config", add_configurations, FIELD(build.files), .tree_may_set = true},
    {"build", "define", add_macros, FIELD(build.macros), .tree_may_set = true},
    {"build", "undefine", add_macros, FIELD(build.macros), .tree_may_set = true},
    {"build", "arch", set_text, FIELD(build.machine), .tree_may_set = true},
    {"browser", "theme", set_text, FIELD(theme)},
    {"browser", "layout", set_layout, FIELD(side_by_side)},
    {"browser", "tab-width", set_number, FIELD(tab_width), .tree_may_set = true, .least = 1,
     .most = TAB_WIDTH_LIMIT},
    {"browser", "line-numbers", set_switch, FIELD(line_numbers)},
    {"browser", "wrap", set_switch, FIELD(wrap)},
    {"browser", "mouse", set_switch, FIELD(mouse)},
    {"browser", "type-ahead-ms", set_number, FIELD(type_ahead_ms), .most = TYPE_AHEAD_MS_LIMIT},
    {"browser", "editor", set_text, FIELD(editor)},
    {"lsp", "possible", set_switch, FIELD(serves_possible)},
    {"extensions", NULL, set_extension, FIELD(extensions), .tree_may_set = true},
    {"architectures", NULL, set_architecture, FIELD(architecture), .tree_may_set = true},
    {"keys", NULL, bind_keys, FIELD(keys)},
};

static bool explain_unknown(const IniEntry *entry, Error *error)
{
    bool section_exists = entry->section.len == 0;
    for (const Setting *setting = table; setting < table + COUNT_OF(table); setting++) {
        if (setting->name && ini_is(entry->name, setting->name))
            return error_set(error, "%s belongs under [%s]", setting->name, setting->section);
        section_exists |= ini_is(entry->section, setting->section);
    }
    if (!section_exists)
        return error_set(error, "unknown section [%.*s]", STR_ARG(entry->section));
    return error_set(error, "unknown setting '%.*s'", STR_ARG(entry->name));
}

static bool apply_entry(void *context, const IniEntry *entry, Error *error)
{
    SettingsLoad *load = context;
    for (const Setting *setting = table; setting < table + COUNT_OF(table); setting++) {
        if (!ini_is(entry->section, setting->section) ||
            (setting->name && !ini_is(entry->name, setting->name)))
            continue;
        if (load->is_tree && !setting->tree_may_set)
            return error_set(error, "a tree may not set '%.*s': put it in your own settings",
                             STR_ARG(entry->name));
        return setting->apply(load, setting, entry, error);
    }
    return explain_unknown(entry, error);
}

void settings_load(Settings *settings, Str root)
{
    *settings = (Settings){0};
    Arena *arena = &settings->arena;
    SettingsLoad load = {.settings = settings};
    if (uname(&load.host) == 0)
        vec_push(&settings->architecture, arena_str(arena, str_of(load.host.machine)));

    IniReader reader = {apply_entry, &load, arena, &settings->problems};
    ini_read_text(&reader, EMBEDDED_DEFAULTS->name, EMBEDDED_DEFAULTS->text);
    Str user_file = ini_user_path(arena, STR("wendrc"));
    if (user_file.len)
        ini_read_file(&reader, user_file.ptr);
    if (root.len) {
        load.is_tree = true;
        load.preferred_here = 0;
        ini_read_file(&reader, arena_printf(arena, "%.*s/.wendrc", STR_ARG(root)).ptr);
    }

    Str *commands = &settings->compile_commands;
    if (commands->len && commands->ptr[0] != '/' && root.len)
        *commands = arena_printf(arena, "%.*s/%s", STR_ARG(root), commands->ptr);
    if (settings->jobs == 0)
        settings->jobs = pool_processors();
}

void settings_free(Settings *settings)
{
    vec_free(&settings->problems);
    vec_free(&settings->exclude);
    vec_free(&settings->prefer);
    vec_free(&settings->tests);
    vec_free(&settings->copies);
    vec_free(&settings->also);
    vec_free(&settings->extensions);
    vec_free(&settings->architecture);
    vec_free(&settings->architectures);
    vec_free(&settings->build.files);
    vec_free(&settings->build.macros);
    vec_free(&settings->keys);
    arena_free(&settings->arena);
}
