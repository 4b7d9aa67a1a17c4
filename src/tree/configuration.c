#include "tree/configuration.h"

#include "base/memory.h"
#include "base/path.h"
#include "syntax/c_lexer/directive.h"
#include "syntax/c_lexer/skip.h"
#include "tree/file.h"
#include "tree/makefile.h"

#include <ctype.h>
#include <unistd.h>

typedef struct {
    Predefined state;
    Str rest;
} MacroSetting;

static void set(Configuration *configuration, Map *map, Str name, MacroSetting setting)
{
    map_put(map, str_hash(name, 0), arena_copy(&configuration->arena, &setting, sizeof setting));
}

static Predefined get(const Map *map, Str name, Str *rest)
{
    const MacroSetting *setting = map_get(map, str_hash(name, 0));
    if (setting)
        *rest = setting->rest;
    return setting ? setting->state : PREDEFINED_NOT_KNOWN;
}

Predefined configuration_option(const Configuration *configuration, Str name, Str *rest)
{
    return configuration ? get(&configuration->from_options, name, rest) : PREDEFINED_NOT_KNOWN;
}

Predefined configuration_setting(const Configuration *configuration, Str name, Str *rest)
{
    if (!configuration)
        return PREDEFINED_NOT_KNOWN;
    Predefined state = get(&configuration->from_files, name, rest);
    bool is_unset = configuration->has_kconfig && str_starts_with(name, STR("CONFIG_"));
    return state == PREDEFINED_NOT_KNOWN && is_unset ? PREDEFINED_UNDEFINED : state;
}

Str configuration_word_name(Str word)
{
    word = str_from(word, strlen("-D"));
    return str_slice(word, 0, str_name_length(word));
}

Predefined configuration_word_meaning(Str word, Arena *arena, Str *rest)
{
    if (str_starts_with(word, STR("-U")))
        return PREDEFINED_UNDEFINED;
    Str value = str_from(word, strlen("-D") + configuration_word_name(word).len);
    bool has_value = str_contains(value, STR("="));
    Str parameters = str_take(&value, '=');
    *rest = arena_printf(arena, "%.*s %.*s", STR_ARG(parameters),
                         STR_ARG(has_value ? value : STR("1")));
    return PREDEFINED_DEFINED;
}

static void set_by_word(Configuration *configuration, Map *map, Str word)
{
    MacroSetting setting = {0};
    setting.state = configuration_word_meaning(word, &configuration->arena, &setting.rest);
    set(configuration, map, configuration_word_name(word), setting);
}

/* `CONFIG_X=y`, `=m`, `=n`, a number or a string. False if the line is none of these. */
static bool read_kconfig_line(Configuration *configuration, Str line)
{
    bool is_comment = str_starts_with(line, STR("#"));
    line = str_trim(str_from(line, is_comment));
    Str name = str_slice(line, 0, str_name_length(line));
    Str value = str_trim(str_from(line, name.len));
    if (is_comment ? !str_equal(value, STR("is not set")) : line.len == 0)
        return true;
    if (!is_comment && (name.len == 0 || !str_starts_with(value, STR("="))))
        return false;
    value = is_comment ? STR("n") : str_trim(str_from(value, 1));
    int choice = value.len == 1 ? tolower((unsigned char)value.ptr[0]) : 0;
    Arena *arena = &configuration->arena;
    MacroSetting on = {PREDEFINED_DEFINED, STR(" 1")};
    MacroSetting off = {PREDEFINED_UNDEFINED, {0}};
    MacroSetting other = {PREDEFINED_DEFINED, arena_printf(arena, " %.*s", STR_ARG(value))};
    set(configuration, &configuration->from_files, name,
        choice == 'y'                                   ? on
        : str_is_one_of(choice, "nm") || value.len == 0 ? off
                                                        : other);
    Str module = arena_printf(arena, "%.*s_MODULE", STR_ARG(name));
    if (choice == 'm')
        set(configuration, &configuration->from_files, module, on);
    else
        map_remove(&configuration->from_files, str_hash(module, 0));
    const Machine *machine =
        choice == 'y' ? machines_named(str_without_prefix(name, STR("CONFIG_"))) : NULL;
    if (machine && (!configuration->machine || machine < configuration->machine))
        configuration->machine = machine;
    return true;
}

static bool read_kconfig(Configuration *configuration, Str path, Str text, Error *error)
{
    configuration->has_kconfig = true;
    for (unsigned number = 1; text.len; number++)
        if (!read_kconfig_line(configuration, str_trim(str_take(&text, '\n'))))
            return error_set(error, "%.*s:%u: expected NAME=VALUE or a comment", STR_ARG(path),
                             number);
    return true;
}

/* What stands under a condition other than `#ifndef` of its own name stays undecided. */
static void take_directive(Configuration *configuration, const Directives *lines,
                           const Directive *line)
{
    const Directive *arm = directives_condition_at(lines, line->text.ptr);
    if (arm && arm->negated && str_equal(arm->subject, line->subject))
        arm = directives_outer_arm(lines, arm);
    const char *start = line->subject.ptr + line->subject.len;
    Str rest = {start, (size_t)(line->text.ptr + line->text.len - start)};
    MacroSetting setting = {line->type == DIRECTIVE_DEFINE ? PREDEFINED_DEFINED
                                                           : PREDEFINED_UNDEFINED,
                            arena_str(&configuration->arena, rest)};
    if (arm && !arm->is_guard)
        setting.state = PREDEFINED_NOT_KNOWN;
    set(configuration, &configuration->from_files, line->subject, setting);
}

static bool read_header(Configuration *configuration, Str path, Str text, Error *error)
{
    Directives lines = {0};
    const char *end = text.ptr + text.len;
    for (const char *at = text.ptr; at < end;) {
        const char *after = *at == '/' ? skip_comment(at, end) : at;
        if (*at == '#') {
            directives_add(&lines, directive_read(at, end));
            after = at + vec_last(&lines).text.len;
        }
        at = after > at ? after : at + 1;
    }
    const Directive *bad = NULL;
    vec_each (const Directive, line, &lines) {
        if (line->type != DIRECTIVE_DEFINE && line->type != DIRECTIVE_UNDEF)
            continue;
        if (line->subject.len == 0 && !bad)
            bad = line;
        take_directive(configuration, &lines, line);
    }
    unsigned number = 1;
    for (const char *at = text.ptr; bad && at < bad->text.ptr; at++)
        number += *at == '\n';
    vec_free(&lines);
    return !bad || error_set(error, "%.*s:%u: expected a macro's name", STR_ARG(path), number);
}

/* In a .config, `#` begins a comment. */
static bool is_header(Str text)
{
    while (text.len) {
        Str line = str_trim(str_take(&text, '\n'));
        if (str_starts_with(line, STR("#define")) || str_starts_with(line, STR("#if")))
            return true;
        if (line.len && line.ptr[0] != '#')
            return line.ptr[0] == '/';
    }
    return false;
}

static bool read_file(Configuration *configuration, Str root, Str path, Error *error)
{
    Buffer text = {0};
    bool done = file_read(root, path, &text, error);
    if (done && text.len > (size_t)CONFIGURATION_MOST_MEGABYTES * MEGABYTE)
        done = error_set(error, "%.*s: a configuration may have %d MB at most", STR_ARG(path),
                         CONFIGURATION_MOST_MEGABYTES);
    bool holds_defines = str_ends_with(path, STR(".h")) || is_header(buffer_str(&text));
    done = done && (holds_defines ? read_header : read_kconfig)(configuration, path,
                                                                buffer_str(&text), error);
    vec_free(&text);
    return done;
}

/* By make's conventions, CPPFLAGS are for every unit, and AFLAGS only for assembly. What is
 * appended to them hangs on a condition, as a rule. */
static void take_flags(void *context, const Assignment *assignment)
{
    Configuration *configuration = context;
    Str last = {0};
    if (assignment->appends || assignment->is_left_out)
        return;
    for (Str rest = assignment->value, word; (word = makefile_take_word(&rest)).len; last = word) {
        if (str_equal(last, STR("-include")))
            vec_push(&configuration->forced,
                     arena_str(&configuration->arena,
                               str_without_prefix(str_after_last(word, ')'), STR("/"))));
        if (!str_starts_with(word, STR("-D")) || str_contains(word, STR("$")))
            continue;
        if (str_ends_with(assignment->name, STR("CPPFLAGS")))
            set_by_word(configuration, &configuration->from_files, word);
        else if (str_ends_with(assignment->name, STR("AFLAGS")))
            set(configuration, &configuration->from_files, configuration_word_name(word),
                (MacroSetting){PREDEFINED_UNDEFINED, {0}});
    }
}

static void read_makefile(Configuration *configuration, Str root)
{
    Buffer text = {0};
    if (file_read(root, STR("Makefile"), &text, NULL))
        makefile_read(buffer_str(&text), configuration, take_flags, configuration);
    vec_free(&text);
}

static bool has_file(Arena *arena, Str root, Str name)
{
    return access(path_join(arena, root, name).ptr, F_OK) == 0;
}

static bool read_files(Configuration *configuration, Str root, const BuildChoice *choice,
                       Buffer *title, Error *error)
{
    Str found = STR(".config");
    Strs files = choice->files;
    if (files.len == 0 && !choice->ignores_found && has_file(&configuration->arena, root, found) &&
        has_file(&configuration->arena, root, STR("Kconfig")))
        files = (Strs){.items = &found, .len = 1};
    vec_each (const Str, path, &files) {
        if (!read_file(configuration, root, *path, error))
            return false;
        buffer_printf(title, " %.*s", STR_ARG(path_base(*path)));
    }
    if (configuration->has_kconfig)
        read_makefile(configuration, root);
    return true;
}

static bool read_options(Configuration *configuration, const BuildChoice *choice, Buffer *title,
                         Error *error)
{
    vec_each (const Str, word, &choice->macros) {
        Str name = configuration_word_name(*word);
        Str after = str_from(*word, strlen("-D") + name.len);
        if (name.len == 0 || isdigit((unsigned char)name.ptr[0]) ||
            str_contains(*word, STR("\n")) ||
            (after.len && (word->ptr[1] == 'U' || !str_is_one_of(after.ptr[0], "=("))))
            return error_set(error, "'%.*s' is not a macro's name%s", STR_ARG(str_from(*word, 2)),
                             word->ptr[1] == 'D' ? ", or NAME=VALUE" : "");
        set_by_word(configuration, &configuration->from_options, *word);
        buffer_printf(title, " %.*s", STR_ARG(*word));
    }
    if (choice->machine.len)
        configuration->machine = machines_named(choice->machine);
    return configuration->machine || choice->machine.len == 0 ||
           error_set(error, "unknown architecture '%.*s'; try x86_64, arm64, arm, riscv or powerpc",
                     STR_ARG(choice->machine));
}

Configuration *configuration_read(Str root, const BuildChoice *choice, Error *error)
{
    Configuration *configuration = memory_new(1, sizeof *configuration);
    Buffer title = {0};
    if (read_files(configuration, root, choice, &title, error) &&
        read_options(configuration, choice, &title, error)) {
        Str names = str_of(configuration->machine ? configuration->machine->names : "");
        configuration->title = str_trim(arena_printf(
            &configuration->arena, "%.*s%s", STR_ARG(str_slice(names, 0, str_name_length(names))),
            buffer_str(&title).ptr));
    } else {
        configuration_free(configuration);
        configuration = NULL;
    }
    vec_free(&title);
    return configuration;
}

void configuration_free(Configuration *configuration)
{
    if (!configuration)
        return;
    vec_free(&configuration->forced);
    map_free(&configuration->from_options);
    map_free(&configuration->from_files);
    arena_free(&configuration->arena);
    free(configuration);
}
