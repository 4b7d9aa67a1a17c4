#include "tree/machines.h"

#include "base/memory.h"

#include <ctype.h>
#include <strings.h>

/* Operating systems, as file names and conditions spell them. */
#define NOT_POSIX "win win32 win64 windows msc msvc mingw mingw32 cygwin"
#ifdef __linux__
#define THIS_SYSTEM "linux"
#define SYSTEM_MACROS "__linux__ __linux __gnu_linux__ __unix__ __unix __ELF__"
#define OTHER_SYSTEMS \
    NOT_POSIX " apple darwin macos osx bsd freebsd openbsd netbsd aix sunos solaris zos os390"
#else
#define THIS_SYSTEM ""
#define SYSTEM_MACROS ""
#define OTHER_SYSTEMS NOT_POSIX
#endif

/* A narrower form comes first, since its .config names the wider one too. */
static const Machine machines[] = {
    {"i386 i686 x86_32", "i386 i686 x86", "__i386__ __i386", 4, false},
    {"x86_64 x86 amd64", "x86_64 x86 amd64", "__x86_64__ __x86_64 __amd64__ __amd64", 8, false},
    {"arm64 aarch64", "arm64 aarch64", "__aarch64__", 8, false},
    {"arm armv6l armv7l", "arm", "__arm__", 4, false},
    {"riscv32 arch_rv32i", "riscv32 riscv", "__riscv", 4, false},
    {"riscv riscv64", "riscv riscv64", "__riscv", 8, false},
    {"ppc32", "powerpc ppc", "__powerpc__ __PPC__", 4, true},
    {"powerpc ppc64le ppc64 ppc", "powerpc ppc ppc64 ppc64le",
     "__powerpc__ __PPC__ __powerpc64__ __PPC64__", 8, false},
    {"s390 s390x", "s390 s390x systemz", "__s390__ __s390x__", 8, true},
    {"loongarch loongarch64", "loongarch loongarch64 loong64", "__loongarch__ __loongarch64", 8,
     false},
    {"mips32 cpu_mips32", "mips", "__mips__", 4, true},
    {"mips mips64", "mips mips64", "__mips__ __mips64", 8, true},
    {"sparc32", "sparc", "__sparc__ __sparc", 4, true},
    {"sparc sparc64", "sparc sparc64", "__sparc__ __sparc __sparc64__ __arch64__", 8, true},
    {"alpha", "alpha", "__alpha__ __alpha", 8, false},
    {"ia64", "ia64", "__ia64__ __ia64", 8, false},
    {"parisc hppa", "parisc hppa", "__hppa__", 4, true},
    {"m68k", "m68k", "__m68k__ __mc68000__", 4, true},
    {"sh superh", "sh", "__sh__", 4, false},
    {"arc", "arc", "__arc__", 4, false},
    {"csky", "csky", "__csky__", 4, false},
    {"hexagon", "hexagon", "__hexagon__", 4, false},
    {"microblaze", "microblaze", "__microblaze__ __MICROBLAZE__", 4, true},
    {"nios2", "nios2", "__nios2__", 4, false},
    {"openrisc or1k", "openrisc or1k", "__or1k__", 4, true},
    {"xtensa", "xtensa", "__xtensa__ __XTENSA__", 4, false},
};

typedef struct {
    const char *names;
    const char *narrow; /* the value where a word has 4 bytes; NULL if it is undefined there */
    const char *wide;
} MacroRow;

static const MacroRow by_word_size[] = {
    {"__SIZEOF_POINTER__ __SIZEOF_LONG__ __SIZEOF_SIZE_T__ __SIZEOF_PTRDIFF_T__", "4", "8"},
    {"__LP64__ _LP64", NULL, "1"},
    {"__LONG_MAX__", "0x7fffffffL", "0x7fffffffffffffffL"},
    {"__SIZEOF_INT128__", NULL, "16"},
    {"__SIZEOF_LONG_LONG__ __CHAR_BIT__", "8", "8"},
    {"__SIZEOF_INT__", "4", "4"},
    {"__SIZEOF_SHORT__", "2", "2"},
    {"__INT_MAX__", "0x7fffffff", "0x7fffffff"},
    {"__ORDER_LITTLE_ENDIAN__", "1234", "1234"},
    {"__ORDER_BIG_ENDIAN__", "4321", "4321"},
};

static const MacroRow usual[] = {
    {SYSTEM_MACROS, "1", "1"},
    {"__STDC__ __STDC_HOSTED__", "1", "1"},
    {"__GNUC__", "12", "12"},
    {"__GNUC_MINOR__", "2", "2"},
    {"__STDC_VERSION__", "201710L", "201710L"},
    {"__ILP32__", "1", NULL},
    {"__has_attribute __has_builtin __has_include __has_cpp_attribute", "1", "1"},
    {"__clang__ __INTEL_COMPILER __BORLANDC__ __WATCOMC__ __CUDACC__ __OBJC__ __ANDROID__ "
     "__EMSCRIPTEN__ __sun __hpux __VMS __OS2__ __HAIKU__ __STRICT_ANSI__ DOXYGEN __CHECKER__ "
     "__COVERITY__ __clang_analyzer__",
     NULL, NULL},
};

const Machine *machines_named(Str name)
{
    for (size_t i = 0; i < COUNT_OF(machines); i++)
        for (Str rest = str_of(machines[i].names); rest.len;) {
            Str each = str_take(&rest, ' ');
            if (each.len == name.len && strncasecmp(each.ptr, name.ptr, name.len) == 0)
                return &machines[i];
        }
    return NULL;
}

static Predefined look_up(const MacroRow *rows, size_t count, const Machine *machine, Str name,
                          Str *value)
{
    for (const MacroRow *row = rows; row < rows + count; row++)
        if (str_list_has(row->names, name)) {
            *value = str_of(machine && machine->word_bytes == 4 ? row->narrow : row->wide);
            return value->len ? PREDEFINED_DEFINED : PREDEFINED_UNDEFINED;
        }
    return PREDEFINED_NOT_KNOWN;
}

Predefined machines_predefine(const Machine *machine, Str name, Str *value)
{
    if (!str_starts_with(name, STR("_")))
        return PREDEFINED_NOT_KNOWN;
    *value = STR("1");
    if (str_list_has(machine->macros, name))
        return PREDEFINED_DEFINED;
    for (size_t i = 0; i < COUNT_OF(machines); i++)
        if (str_list_has(machines[i].macros, name))
            return PREDEFINED_UNDEFINED;
    return look_up(by_word_size, COUNT_OF(by_word_size), machine, name, value);
}

Predefined machines_usually_predefine(const Machine *machine, Str name, Str *value)
{
    /* Most machines can be built for either order. */
    if (machine && str_equal(name, STR("__BYTE_ORDER__"))) {
        *value = machine->is_big_endian ? STR("4321") : STR("1234");
        return PREDEFINED_DEFINED;
    }
    bool is_for_narrow_word = machine && machine->word_bytes > 4 && str_ends_with(name, STR("_32"));
    if (is_for_narrow_word || machines_names_other_system(name))
        return PREDEFINED_UNDEFINED;
    return look_up(usual, COUNT_OF(usual), machine, name, value);
}

Str machines_system(void)
{
    return STR(THIS_SYSTEM);
}

bool machines_names_other_system(Str text)
{
    enum { LONGEST_WORD = 8 };
    for (size_t start = 0, end = 0; start < text.len; start = end + 1) {
        char word[LONGEST_WORD];
        for (end = start; end < text.len && isalnum((unsigned char)text.ptr[end]); end++)
            if (end - start < LONGEST_WORD)
                word[end - start] = (char)tolower((unsigned char)text.ptr[end]);
        if (end > start && end - start <= LONGEST_WORD &&
            str_list_has(OTHER_SYSTEMS, (Str){word, end - start}))
            return true;
    }
    return false;
}
