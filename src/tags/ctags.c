#include "tags/ctags.h"

#include "base/clock.h"
#include "base/map.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/process.h"
#include "tree/file.h"

#include <errno.h>
#include <fnmatch.h>

#define ADVICE "install the package universal-ctags, or set WEND_CTAGS to its path"

enum { DEFAULT_SECONDS = 10, MOST_SECONDS = 3600, BYTES_PER_EXTRA_MS = 500 };

static const char *const program_names[] = {"ctags-universal", "universal-ctags", "uctags",
                                            "ctags"};

/* What these give is keys and headings, which would bury the symbols. */
static const char data_parsers[] =
    "Abaqus Abc AnsiblePlaybook Ant Asciidoc BibLaTeX BibTeX Cargo DBusIntrospect DBusService Diff "
    "DTD FrontMatter Glade GoMod HTML I18nRubyGem Iniconf JavaProperties JSON Man Markdown Maven2 "
    "OldC OldC++ OpenAPI Org Passwd PkgConfig PlistXML Pod PythonEntryPoints Quarto RDoc RelaxNG "
    "ReStructuredText RMarkdown Scdoc SINEX SVG SystemdUnit TerraformVariables Tex TOML Txt2tags "
    "XML XRC XSLT Yaml YumRepo";

typedef enum {
    VERDICT_UNIVERSAL,
    VERDICT_OTHER,   /* it is another program, or is broken */
    VERDICT_STARVED, /* a limit of this process keeps it from running */
} CtagsVerdict;

struct Ctags {
    Arena arena;
    const char *program;
    uint64_t version;
    int time_limit_ms;
    Map parsers;    /* a set, as is the next */
    Map extensions; /* of code */
    Strs patterns;  /* the other file names of code */
};

static bool ask(const Ctags *ctags, const char *option, Buffer *output, Error *error)
{
    const char *arguments[] = {ctags->program, CTAGS_ISOLATION, option, NULL};
    output->len = 0;
    return process_run(&(Command){.arguments = arguments}, output, ctags->time_limit_ms, NULL,
                       error);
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

static CtagsVerdict try_program(Ctags *ctags, Error *error)
{
    Buffer output = {0};
    Error cause = {"its --version names another program"};
    bool has_run = ask(ctags, "--version", &output, &cause);
    bool is_universal = has_run && str_starts_with(buffer_str(&output), STR("Universal Ctags"));
    if (is_universal) {
        ctags->version = str_hash(buffer_str(&output), 0) | 1;
        is_universal = has_run = ask(ctags, "--list-maps", &output, &cause);
    }
    const char *limit = has_run ? NULL : process_limit_met(errno);
    if (is_universal)
        read_maps(ctags, buffer_str(&output));
    else if (limit)
        error_set(error, "%s: %s", limit, cause.message);
    else
        error_set(error, "%s is not a working Universal Ctags: " ADVICE " (%s)", ctags->program,
                  cause.message);
    vec_free(&output);
    return is_universal ? VERDICT_UNIVERSAL : limit ? VERDICT_STARVED : VERDICT_OTHER;
}

/* The programs that may be a Universal Ctags, the likeliest first. */
static Strs list_programs(Arena *arena)
{
    Strs programs = {0};
    Str named = str_of(getenv("WEND_CTAGS"));
    if (str_contains(named, STR("/")) && !path_is_absolute(named))
        named = path_join(arena, path_real(arena, STR("."), NULL), named);
    if (named.len > 0) {
        process_find_all(arena, named.ptr, &programs);
        return programs;
    }
    for (size_t i = 0; i < COUNT_OF(program_names); i++)
        process_find_all(arena, program_names[i], &programs);
#ifdef HAVE_LINUX
    Str self = path_real(arena, STR("/proc/self/exe"), NULL);
    if (self.len > 0)
        process_find_all(arena, path_join(arena, path_parent(self), STR("ctags")).ptr, &programs);
#endif
    return programs;
}

uint64_t ctags_installation(void)
{
    Arena arena = {0};
    Strs programs = list_programs(&arena);
    uint64_t stamps = 0;
    struct stat status;
    vec_each (Str, program, &programs)
        stamps = map_key(stamps, stat(program->ptr, &status) == 0 ? file_stamp(&status) : 0);
    vec_free(&programs);
    arena_free(&arena);
    return stamps;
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
    Ctags *ctags = memory_new(1, sizeof *ctags);
    ctags->time_limit_ms = read_time_limit_ms();
    Str named = str_of(getenv("WEND_CTAGS"));
    Error cause;
    error_set(&cause, "cannot find %s: " ADVICE, named.len > 0 ? named.ptr : "ctags");
    Strs programs = list_programs(&ctags->arena);
    CtagsVerdict verdict = VERDICT_OTHER;
    for (size_t i = 0; i < programs.len && verdict == VERDICT_OTHER; i++) {
        ctags->program = programs.items[i].ptr;
        /* What is wrong with the likeliest program says the most. */
        Error own;
        verdict = try_program(ctags, &own);
        if (verdict == VERDICT_STARVED || (verdict == VERDICT_OTHER && i == 0))
            cause = own;
    }
    vec_free(&programs);
    if (verdict == VERDICT_UNIVERSAL)
        return ctags;
    error_set(error, "%s", cause.message);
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

uint64_t ctags_version(const Ctags *ctags)
{
    return ctags->version;
}

uint64_t ctags_identity(const Ctags *ctags)
{
    struct stat status;
    uint64_t limits = str_hash(str_of(process_limit_met(0)), (uint64_t)ctags->time_limit_ms);
    return map_key(stat(ctags->program, &status) == 0 ? file_stamp(&status) : 0, limits);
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
