#include "tags/ctags.h"

#include "base/clock.h"
#include "base/map.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/process.h"
#include "tree/file.h"

#include <fnmatch.h>

enum { DEFAULT_SECONDS = 10, MOST_SECONDS = 3600, BYTES_PER_EXTRA_MS = 500 };

static const char *const program_names[] = {"ctags-universal", "universal-ctags", "uctags",
                                            "ctags"};

/* What these give is keys and headings, which would bury the symbols. */
static const char data_parsers[] =
    "Abaqus Abc AnsiblePlaybook Ant Asciidoc BibTeX DBusIntrospect Diff DTD Glade HTML Iniconf "
    "JavaProperties JSON Man Markdown Maven2 OldC OldC++ OpenAPI Org Passwd PlistXML Pod Quarto "
    "RelaxNG ReStructuredText RMarkdown SVG SystemdUnit Tex TOML Txt2tags XML XRC XSLT Yaml "
    "YumRepo";

struct Ctags {
    Arena arena;
    const char *program;
    int time_limit_ms;
    Map parsers;    /* a set, as is the next */
    Map extensions; /* of code */
    Strs patterns;  /* the other file names of code */
};

static bool ask(const Ctags *ctags, const char *option, Buffer *output)
{
    const char *arguments[] = {ctags->program, CTAGS_ISOLATION, option, NULL};
    output->len = 0;
    return process_run(&(Command){.arguments = arguments}, output, ctags->time_limit_ms, NULL,
                       NULL);
}

static void add_pattern(Ctags *ctags, Str written)
{
    Str pattern = arena_str(&ctags->arena, written);
    if (str_starts_with(pattern, STR("*.")) && !strpbrk(pattern.ptr + 2, "*?[."))
        map_put(&ctags->extensions, str_hash(str_after_last(pattern, '.'), 0), ctags);
    else if (pattern.len > 0)
        vec_push(&ctags->patterns, pattern);
}

/* Each line is a parser's name, and then the patterns of its files. */
static void read_maps(Ctags *ctags, Str maps)
{
    while (maps.len > 0) {
        Str line = str_take(&maps, '\n');
        Str parser = str_take(&line, ' ');
        map_put(&ctags->parsers, str_hash(parser, 0), ctags);
        for (bool is_code = !str_list_has(data_parsers, parser); is_code && line.len > 0;)
            add_pattern(ctags, str_take(&line, ' '));
    }
}

/* Leaves the last program that exists in `ctags->program`, right or wrong. */
static bool try_program(Ctags *ctags, const char *name)
{
    const char *program = process_find(&ctags->arena, name);
    if (!program)
        return false;
    ctags->program = program;
    Buffer output = {0};
    bool universal = ask(ctags, "--version", &output) &&
                     str_starts_with(buffer_str(&output), STR("Universal Ctags")) &&
                     ask(ctags, "--list-maps", &output);
    if (universal)
        read_maps(ctags, buffer_str(&output));
    vec_free(&output);
    return universal;
}

static bool search(Ctags *ctags)
{
    for (size_t i = 0; i < COUNT_OF(program_names); i++)
        if (try_program(ctags, program_names[i]))
            return true;
    Str self = path_real(&ctags->arena, STR("/proc/self/exe"), NULL);
    return self.len > 0 &&
           try_program(ctags, path_join(&ctags->arena, path_parent(self), STR("ctags")).ptr);
}

static int read_time_limit_ms(void)
{
    const char *variable = getenv("WEND_CTAGS_SECONDS");
    double seconds = variable ? strtod(variable, NULL) : 0;
    return (int)((seconds > 0 && seconds <= MOST_SECONDS ? seconds : DEFAULT_SECONDS) *
                 MS_PER_SECOND);
}

Ctags *ctags_find(Error *error)
{
    static const char advice[] =
        "install the package universal-ctags, or set WEND_CTAGS to its path";
    Ctags *ctags = memory_new(1, sizeof *ctags);
    ctags->time_limit_ms = read_time_limit_ms();
    Str named = str_of(getenv("WEND_CTAGS"));
    if (named.len > 0 ? try_program(ctags, named.ptr) : search(ctags))
        return ctags;
    if (ctags->program)
        error_set(error, "%s is not a working Universal Ctags: %s", ctags->program, advice);
    else
        error_set(error, "cannot find %s: %s", named.len > 0 ? named.ptr : "ctags", advice);
    ctags_free(ctags);
    return NULL;
}

void ctags_free(Ctags *ctags)
{
    if (!ctags)
        return;
    map_free(&ctags->parsers);
    map_free(&ctags->extensions);
    vec_free(&ctags->patterns);
    arena_free(&ctags->arena);
    free(ctags);
}

const char *ctags_program(const Ctags *ctags)
{
    return ctags->program;
}

uint64_t ctags_identity(const Ctags *ctags)
{
    struct stat status;
    return map_key(stat(ctags->program, &status) == 0 ? file_stamp(&status) : 0,
                   (uint64_t)ctags->time_limit_ms);
}

int64_t ctags_time_limit_ms(const Ctags *ctags, size_t text_bytes)
{
    return ctags->time_limit_ms + (int64_t)(text_bytes / BYTES_PER_EXTRA_MS);
}

bool ctags_has_parser(const Ctags *ctags, const char *parser)
{
    return map_get(&ctags->parsers, str_hash(str_of(parser), 0)) != NULL;
}

bool ctags_claims_name(const Ctags *ctags, const char *base_name)
{
    const char *dot = strrchr(base_name, '.');
    if (dot && map_get(&ctags->extensions, str_hash(str_of(dot + 1), 0)))
        return true;
    vec_each (const Str, pattern, &ctags->patterns)
        if (fnmatch(pattern->ptr, base_name, 0) == 0)
            return true;
    return false;
}
