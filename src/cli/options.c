#include "cli/options.h"

#include "base/memory.h"
#include "match/spelling.h"

#include <ctype.h>

enum { JOBS_MAX = 256, NUMBER_MAX = 1000 * 1000 * 1000 };

#define FIELD(name) offsetof(Options, name)

/* In the order and the groups of --help. */
static const Option table[] = {
    {"def", 'd', OPTION_QUERY, QUERY_DEFINITIONS, NULL, "definitions"},
    {"show", 0, OPTION_QUERY, QUERY_BODIES, NULL, "their whole text"},
    {"type", 0, OPTION_QUERY, QUERY_TYPES, NULL, "its type"},
    {"members", 0, OPTION_QUERY, QUERY_MEMBERS, NULL, "of it, or of its type"},
    {"refs", 'r', OPTION_QUERY, QUERY_REFERENCES, NULL, "references"},
    {"writes", 0, OPTION_QUERY, QUERY_WRITES, NULL, "assignments to it"},
    {"callers", 'c', OPTION_QUERY, QUERY_CALLERS, NULL, "calls of it"},
    {"callees", 0, OPTION_QUERY, QUERY_CALLEES, NULL, "calls in its body"},
    {"bases", 0, OPTION_QUERY, QUERY_BASES, NULL, "base classes"},
    {"derived", 0, OPTION_QUERY, QUERY_DERIVED, NULL, "derived classes"},
    {"overrides", 0, OPTION_QUERY, QUERY_OVERRIDES, NULL, "what implements it"},
    {"includers", 0, OPTION_QUERY, QUERY_INCLUDERS, NULL, "#includes of a file"},
    {"counterpart", 0, OPTION_QUERY, QUERY_COUNTERPARTS, NULL, "header or source"},
    {"outline", 0, OPTION_QUERY, QUERY_OUTLINE, NULL, "what a file defines"},
    {"inactive", 0, OPTION_QUERY, QUERY_INACTIVE, NULL, "arms not built"},
    {"expand", 0, OPTION_QUERY, QUERY_EXPANSION, NULL, "a use of a macro"},
    {"value", 0, OPTION_QUERY, QUERY_VALUE, "NUMBER", "constants equal to it"},
    {"symbols", 's', OPTION_QUERY, QUERY_SYMBOLS, NULL, "fuzzy names"},
    {"files", 'f', OPTION_QUERY, QUERY_FILES, NULL, "fuzzy paths"},
    {"grep", 'g', OPTION_QUERY, QUERY_GREP, NULL, "a PCRE2 pattern"},
    {"literal", 0, OPTION_QUERY, QUERY_LITERAL, NULL, "exactly this string"},
    {"message", 0, OPTION_QUERY, QUERY_MESSAGE, NULL, "what printed a line"},
    {"unused", 0, OPTION_QUERY, QUERY_UNUSED, NULL, "dead code in a path"},
    {"changed", 0, OPTION_QUERY, QUERY_CHANGED, NULL, "what revisions touch"},
    {"log", 0, OPTION_QUERY, QUERY_LOG, NULL, "commits changing it"},

    {"to", 0, OPTION_TEXT, FIELD(to), "TARGET", "routes of calls there"},
    {"via", 0, OPTION_LIST, FIELD(vias), "TARGET", "or a glob, on the way"},
    {"depth", 0, OPTION_NUMBER, FIELD(depth), "N", "a tree of N levels"},
    {"indirect", 0, OPTION_SWITCH, FIELD(indirect), NULL, "through pointers too"},

    {"path", 0, OPTION_LIST, FIELD(paths), "GLOB", "keep, or drop !GLOB"},
    {"filter", 0, OPTION_TEXT, FIELD(filter), "TEXT", "as & in the browser"},
    {"limit", 0, OPTION_NUMBER, FIELD(limit), "N", "stop after N rows"},
    {"declarations", 0, OPTION_SWITCH, FIELD(declarations), NULL, "in an outline too"},
    {"mentions", 0, OPTION_SWITCH, FIELD(mentions), NULL, "comments and strings"},
    {"prefer", 0, OPTION_LIST, FIELD(prefer), "GLOB", "rank these first"},
    {"steps", 0, OPTION_NUMBER, FIELD(steps), "N", "expand N levels"},
    {"max-columns", 0, OPTION_NUMBER, FIELD(max_columns), "N", "cut long lines"},
    {"format", 0, OPTION_CHOICE, FIELD(format), "text|grep|json|dot", "of rows"},
    {"color", 0, OPTION_CHOICE, FIELD(colour), "auto|always|never", "of rows"},
    {"explain", 0, OPTION_SWITCH, FIELD(explain), NULL, "print the evidence"},
    {"print", 0, OPTION_SWITCH, FIELD(print), NULL, "do not browse"},
    {"pick", 0, OPTION_SWITCH, FIELD(pick), NULL, "browse, then print"},
    {"theme", 0, OPTION_TEXT, FIELD(theme), "NAME", "of the browser"},

    {"config", 0, OPTION_LIST, FIELD(configurations), "FILE", ".config or config.h"},
    {"no-config", 0, OPTION_SWITCH, FIELD(no_config), NULL, "use none found"},
    {"define", 'D', OPTION_MACRO, FIELD(macros), "NAME[=VALUE]", "as a compiler's"},
    {"undefine", 'U', OPTION_MACRO, FIELD(macros), "NAME", "as a compiler's"},
    {"arch", 0, OPTION_TEXT, FIELD(machine), "NAME", "read as built for it"},
    {"compile-commands", 0, OPTION_TEXT, FIELD(compile_commands), "FILE", "its database"},

    {"directory", 'C', OPTION_TEXT, FIELD(directory), "DIR", "start there"},
    {"root", 0, OPTION_TEXT, FIELD(root), "DIR", "the tree is DIR"},
    {"rev", 0, OPTION_TEXT, FIELD(revision), "REV", "as it was then"},
    {"also", 0, OPTION_LIST, FIELD(also), "DIR", "index this too"},
    {"add", 0, OPTION_TEXT, FIELD(added), "DIR", "and keep doing so"},
    {"remove", 0, OPTION_TEXT, FIELD(removed), "DIR", "undo --add"},
    {"no-update", 0, OPTION_SWITCH, FIELD(no_update), NULL, "trust the index"},
    {"index", 0, OPTION_COMMAND, COMMAND_INDEX, NULL, "update it and exit"},
    {"status", 0, OPTION_COMMAND, COMMAND_STATUS, NULL, "describe the index"},
    {"forget", 0, OPTION_COMMAND, COMMAND_FORGET, NULL, "delete the index"},
    {"lsp", 0, OPTION_COMMAND, COMMAND_SERVE, NULL, "serve an editor"},
    {"index-dir", 0, OPTION_TEXT, FIELD(index_dir), "DIR", "where indexes live"},
    {"jobs", 'j', OPTION_NUMBER, FIELD(jobs), "N", "use N processors"},
    {"version", 'V', OPTION_COMMAND, COMMAND_VERSION, NULL, "print the version"},
    {"help", 'h', OPTION_COMMAND, COMMAND_HELP, NULL, "print a summary"},
};

const Option *option_at(size_t index)
{
    return index < COUNT_OF(table) ? &table[index] : NULL;
}

static const Option *find_letter(char letter)
{
    for (size_t i = 0; i < COUNT_OF(table); i++)
        if (table[i].letter == letter)
            return &table[i];
    return NULL;
}

static const Option *find_name(Str name)
{
    for (size_t i = 0; i < COUNT_OF(table); i++)
        if (str_equal(name, str_of(table[i].name)))
            return &table[i];
    return NULL;
}

const Option *option_written(Str word)
{
    if (str_starts_with(word, STR("--")))
        return find_name(str_slice(word, 2, word.len));
    return word.len == 2 && word.ptr[0] == '-' ? find_letter(word.ptr[1]) : NULL;
}

/* A name cut short, `--over`; a misspelling; or one that begins the same, `--references`. */
static const Option *find_meant(Str name)
{
    enum { SHARED_BYTES_MIN = 3 };
    const Option *meant = NULL;
    unsigned best = SPELLING_FAR;
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        Str candidate = str_of(table[i].name);
        unsigned shared = 0;
        while (shared < name.len && name.ptr[shared] == table[i].name[shared])
            shared++;
        bool is_cut_short =
            (shared == name.len || shared == candidate.len) && shared >= SHARED_BYTES_MIN;
        unsigned distance = is_cut_short ? 0 : spelling_distance(name, candidate);
        if (distance == SPELLING_FAR && shared >= SHARED_BYTES_MIN &&
            shared + 1 >= (name.len < candidate.len ? name.len : candidate.len))
            distance -= shared;
        if (distance < best) {
            best = distance;
            meant = &table[i];
        }
    }
    return meant;
}

static bool refuse_unknown(Str written, Str name, Error *error)
{
    const Option *meant = name.len > 1 ? find_meant(name) : NULL;
    if (meant)
        return error_set(error, "unknown option %.*s; did you mean --%s?", STR_ARG(written),
                         meant->name);
    return error_set(error, "unknown option %.*s; see --help, or put -- before such a target",
                     STR_ARG(written));
}

static bool set_verb(Options *options, const Option *option, Error *error)
{
    bool is_about_wend = option->type == OPTION_COMMAND &&
                         (option->slot == COMMAND_HELP || option->slot == COMMAND_VERSION);
    if (options->verb && options->verb != option->name && !is_about_wend)
        return error_set(error, "--%s and --%s do not go together", options->verb, option->name);
    options->verb = option->name;
    if (option->type == OPTION_QUERY)
        options->kind = (QueryKind)option->slot;
    else
        options->command = (CommandKind)option->slot;
    return true;
}

static bool set_choice(unsigned *field, const Option *option, Str value, Error *error)
{
    Str choices = str_of(option->value);
    for (unsigned number = 1; choices.len; number++) {
        if (str_equal(str_take(&choices, '|'), value)) {
            *field = number;
            return true;
        }
    }
    return error_set(error, "--%s takes %s, not '%.*s'", option->name, option->value,
                     STR_ARG(value));
}

static bool set_number(unsigned *field, const Option *option, Str value, Error *error)
{
    unsigned most = option->slot == FIELD(jobs) ? JOBS_MAX : NUMBER_MAX;
    char *end;
    unsigned long number = strtoul(value.ptr, &end, 10);
    if (!isdigit((unsigned char)value.ptr[0]) || *end != '\0' || number < 1 || number > most)
        return error_set(error, "--%s takes a number from 1 to %u, not '%s'", option->name, most,
                         value.ptr);
    *field = (unsigned)number;
    return true;
}

static bool apply(Options *options, const Option *option, const char *value, Error *error)
{
    if (option->type == OPTION_QUERY && option->slot == QUERY_VALUE) {
        options->value = values_parse(str_of(value));
        if (!options->value.is_known)
            return error_set(error,
                             "--value takes a number of 64 bits such as 64, 0x40 or -5, not '%s'",
                             value ? value : "");
    }
    if (option->type == OPTION_QUERY || option->type == OPTION_COMMAND)
        return set_verb(options, option, error);
    void *field = (char *)options + option->slot;
    if (option->type == OPTION_SWITCH) {
        *(bool *)field = true;
        return true;
    }
    if (!value || value[0] == '\0')
        return error_set(error, "--%s needs a value: %s", option->name, option->value);
    if (option->type == OPTION_CHOICE)
        return set_choice(field, option, str_of(value), error);
    if (option->type == OPTION_NUMBER)
        return set_number(field, option, str_of(value), error);
    if (option->type == OPTION_MACRO)
        vec_push((Strs *)field, arena_printf(&options->arena, "-%c%s", option->letter, value));
    else if (option->type == OPTION_LIST)
        vec_push((Strs *)field, str_of(value));
    else
        *(Str *)field = str_of(value);
    return true;
}

typedef struct {
    char *const *next;
    char *const *end;
} UnreadArguments;

static const char *take_argument(UnreadArguments *arguments)
{
    return arguments->next < arguments->end ? *arguments->next++ : NULL;
}

static bool parse_long(Options *options, const char *word, UnreadArguments *arguments, Error *error)
{
    const char *equals = strchr(word, '=');
    Str written = equals ? (Str){word, (size_t)(equals - word)} : str_of(word);
    const Option *option = option_written(written);
    if (!option)
        return refuse_unknown(written, str_slice(written, 2, written.len), error);
    if (equals && !option->value)
        return error_set(error, "--%s takes no value", option->name);
    const char *value = equals ? equals + 1 : option->value ? take_argument(arguments) : NULL;
    return apply(options, option, value, error);
}

static bool parse_letters(Options *options, const char *word, UnreadArguments *arguments,
                          Error *error)
{
    if (find_name(str_of(word + 1)))
        return refuse_unknown(str_of(word), str_of(word + 1), error);
    for (const char *letter = word + 1; *letter; letter++) {
        const Option *option = find_letter(*letter);
        if (!option)
            return refuse_unknown(str_of(word), str_of(word + 1), error);
        if (option->value)
            return apply(options, option, letter[1] ? letter + 1 : take_argument(arguments), error);
        if (!apply(options, option, NULL, error))
            return false;
    }
    return true;
}

static bool set_target(Options *options, const char *word, Error *error)
{
    if (options->target.ptr)
        return error_set(error, "one target at a time, not both '%s' and '%s'", options->target.ptr,
                         word);
    options->target = str_of(word);
    return true;
}

bool options_parse(Options *options, int count, char *const *arguments, Error *error)
{
    *options = (Options){0};
    UnreadArguments rest = {arguments, arguments + count};
    bool options_ended = false;
    bool parsed = true;
    for (const char *word; parsed && (word = take_argument(&rest));) {
        if (options_ended || word[0] != '-' || word[1] == '\0')
            parsed = set_target(options, word, error);
        else if (strcmp(word, "--") == 0)
            options_ended = true;
        else
            parsed = (word[1] == '-' ? parse_long : parse_letters)(options, word, &rest, error);
        if (options->command == COMMAND_HELP || options->command == COMMAND_VERSION)
            break;
    }
    if ((options->added.len || options->removed.len) && !options->verb && !options->target.ptr)
        options->command = COMMAND_INDEX;
    return parsed;
}

void options_free(Options *options)
{
    vec_free(&options->paths);
    vec_free(&options->prefer);
    vec_free(&options->also);
    vec_free(&options->vias);
    vec_free(&options->configurations);
    vec_free(&options->macros);
    arena_free(&options->arena);
}
