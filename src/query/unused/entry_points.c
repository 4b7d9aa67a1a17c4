#include "query/unused/entry_points.h"

#include "base/path.h"
#include "match/glob.h"

/* Where a C program or library starts or ends. */
static const char entry_points[] =
    "wmain _tmain WinMain wWinMain _tWinMain DllMain _start _init _fini "
    "LLVMFuzzerTestOneInput LLVMFuzzerInitialize LLVMFuzzerCustomMutator LLVMFuzzerCustomCrossOver";

/* What compilers, the C library, lex and yacc call if a program defines it. */
static const char called_by_toolchain[] =
    "memcpy memmove memset memcmp bcmp strlen strcpy stpcpy strchr puts putchar fputs fputc fwrite "
    "malloc calloc realloc free aligned_alloc posix_memalign memalign abort raise "
    "_sbrk _read _write _open _close _lseek _fstat _isatty _kill _getpid _exit mcount _mcount "
    "yylex yyerror yywrap";

static const char toolchain_globs[] =
    "__wrap_* __aeabi_* __cxa_* __gxx_* __gcov_* __llvm_* _Unwind_* __stack_chk_* __cyg_profile_* "
    "__fentry__ __*san_* __sanitizer_* __atomic_* __sync_* __*[sdt][if][234] __*_chk __dso_handle "
    "argp_program_*";

static bool matches_any(const char *globs, Str text)
{
    for (Str rest = str_of(globs); rest.len;)
        if (glob_matches(str_take(&rest, ' '), text))
            return true;
    return false;
}

/* `_GNU_SOURCE` and `_FILE_OFFSET_BITS` are for the system's headers. */
static bool is_feature_test(Str name)
{
    return str_equal(name, STR("NDEBUG")) ||
           (name.len > 1 && name.ptr[0] == '_' && name.ptr[1] >= 'A' && name.ptr[1] <= 'Z');
}

static UseReason reason_in_c(const Site *site)
{
    bool is_function = !str_equal(site->kind, kind_name(KIND_VARIABLE));
    if (is_function && str_list_has(entry_points, site->name))
        return REASON_IMPLICIT;
    bool may_match = str_starts_with(site->name, STR("_")) || !is_function;
    return str_list_has(called_by_toolchain, site->name) ||
                   (may_match && matches_any(toolchain_globs, site->name))
               ? REASON_TOOLCHAIN
               : REASON_NONE;
}

static bool is_implied(const Site *definition, Buffer *scratch)
{
    const Language *language = definition->source->language;
    if (!language || !language->implied)
        return false;
    scratch->len = 0;
    buffer_printf(scratch, "%.*s/%.*s/%.*s", STR_ARG(path_base(definition->source->path)),
                  STR_ARG(definition->kind), STR_ARG(definition->name));
    return matches_any(language->implied, buffer_str(scratch));
}

UseReason entry_points_reason(const Site *definition, Buffer *scratch)
{
    Str kind = definition->kind;
    bool is_main =
        str_equal(kind, kind_name(KIND_FUNCTION)) && str_equal(definition->name, STR("main"));
    if (is_main || definition->is_specialisation || is_implied(definition, scratch))
        return REASON_IMPLICIT;
    if (language_family(definition->source->language) == FAMILY_OTHER || definition->scope.len)
        return REASON_NONE;
    /* A rule that no other names may be the one that the grammar starts with. */
    if (language_family(definition->source->language) == FAMILY_YACC &&
        str_equal(kind, kind_name(KIND_LABEL)))
        return REASON_READ_BY_TOOL;
    if (str_equal(kind, kind_name(KIND_MACRO)))
        return is_feature_test(definition->name) ? REASON_READ_BY_HEADER : REASON_NONE;
    return str_list_has("function label variable", kind) ? reason_in_c(definition) : REASON_NONE;
}
