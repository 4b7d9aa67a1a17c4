/* The rows. A file belongs to the first that claims it. */
#include "syntax/table/languages.h"

#include "base/memory.h"
#include "syntax/dialects/scopes.h"

/* clang-format off */
#define QUOTES(...) .quotes = (const Quote[]){__VA_ARGS__, {0}}
#define QUOTE(opener, closer, ...) {.open = (opener), .close = (closer), .flags = __VA_ARGS__}
#define LINE_COMMENT(open) QUOTE(open, NULL, QUOTE_COMMENT)
#define BLOCK_COMMENT(open, close) QUOTE(open, close, QUOTE_COMMENT | QUOTE_LINES)
#define NESTED_COMMENT(open, close) QUOTE(open, close, QUOTE_COMMENT | QUOTE_LINES | QUOTE_NESTS)
#define STRING(mark) QUOTE(mark, mark, QUOTE_ESCAPES)
#define LONG_STRING(mark) QUOTE(mark, mark, QUOTE_ESCAPES | QUOTE_LINES)
#define RAW_STRING(mark) QUOTE(mark, mark, QUOTE_LINES)
#define UNESCAPED_STRING(mark) QUOTE(mark, mark, 0)
#define TEMPLATE(mark, openers) QUOTE(mark, mark, QUOTE_ESCAPES | QUOTE_LINES, .holes = (openers))
#define CHARACTER QUOTE("'", "'", QUOTE_CHARACTER)
#define PATTERN QUOTE("/", "/", QUOTE_PATTERN | QUOTE_ESCAPES)
#define WORD_COMMENT(open) QUOTE(open, NULL, QUOTE_COMMENT | QUOTE_WORD_START)
#define SLASH_COMMENTS LINE_COMMENT("//"), BLOCK_COMMENT("/*", "*/")
#define NESTED_SLASH_COMMENTS LINE_COMMENT("//"), NESTED_COMMENT("/*", "*/")
#define LONG_BRACKETS(start, what) \
    QUOTE(start "[" QUOTE_FENCE "[", "]" QUOTE_FENCE "]", (what) | QUOTE_LINES, .fence = '=')
#define PYTHON_FORMAT(mark, lines) \
    QUOTE(mark, mark, QUOTE_ESCAPES | QUOTE_FORMAT | (lines), .holes = "{", \
          .prefixes = "f F rf fr Rf fR rF Fr RF FR")

static const Quote c_quotes[] = {
    QUOTE("//", NULL, QUOTE_COMMENT | QUOTE_ESCAPES), BLOCK_COMMENT("/*", "*/"),
    QUOTE("\"" QUOTE_FENCE "(", ")" QUOTE_FENCE "\"", QUOTE_LINES, .fence = QUOTE_FENCE_ANY,
          .prefixes = "R LR uR UR u8R"),
    STRING("\""), STRING("'"), {0}};
static const Quote slash_quotes[] = {SLASH_COMMENTS, STRING("\""), STRING("'"), {0}};
static const Quote hash_quotes[] = {LINE_COMMENT("#"), STRING("\""), STRING("'"), {0}};
static const Quote script_quotes[] = {
    SLASH_COMMENTS, STRING("\""), STRING("'"), TEMPLATE("`", "${"), PATTERN, {0}};
static const Quote lisp_quotes[] = {
    LINE_COMMENT(";"), NESTED_COMMENT("#|", "|#"), LONG_STRING("\""), {0}};

#define C_KEYWORDS \
    "_Alignas _Alignof _Atomic _Generic _Noreturn _Static_assert _Thread_local __asm__ " \
    "__attribute__ __inline__ __typeof__ __volatile__ asm auto break case const continue default " \
    "do else enum extern false for goto if inline register restrict return sizeof static struct " \
    "switch true typedef typeof union volatile while"
#define CXX_KEYWORDS C_KEYWORDS \
    " alignas alignof catch class co_await co_return co_yield concept const_cast consteval " \
    "constexpr constinit decltype delete dynamic_cast explicit final friend mutable namespace " \
    "new noexcept nullptr operator override private protected public reinterpret_cast requires " \
    "static_assert static_cast template this thread_local throw try typeid typename using virtual"
#define C_TYPES "_Bool _Complex bool char double float int long short signed unsigned void"
#define CXX_TYPES C_TYPES " char16_t char32_t char8_t wchar_t"
#define CXX_IMPLIED "*/method/begin */method/end"
#define GENERATOR_IMPLIED "*/*/yy* */*/YY* */function/*wrap"
#define SCRIPT_IMPLIED "*/method/constructor */method/toString */method/valueOf */method/toJSON"
#define SCRIPT_KEYWORDS \
    "async await break case catch class const continue debugger default delete do else export " \
    "extends false finally for function if import in instanceof let new null of return static " \
    "super switch this throw true try typeof undefined var void while with yield"
#define C_FLAGS (LANGUAGE_PREPROCESSED | LANGUAGE_DIGIT_QUOTES)
#define SCRIPT_FLAGS (LANGUAGE_SIGILS | LANGUAGE_BARE_ESCAPES)
#define DOCUMENT_FLAGS (LANGUAGE_PROSE | LANGUAGE_DATA)

static const Language languages[] = {
    {.name = "C", .family = FAMILY_C, .ctags = "C", .extensions = "c cl", .flags = C_FLAGS,
     .quotes = c_quotes, .keywords = C_KEYWORDS, .types = C_TYPES},
    {.name = "Header", .family = FAMILY_C_OR_CXX, .ctags = "C++", .extensions = "h inc def inl",
     .flags = C_FLAGS, .quotes = c_quotes, .keywords = CXX_KEYWORDS, .types = CXX_TYPES,
     .implied = CXX_IMPLIED},
    {.name = "C++", .family = FAMILY_CXX, .ctags = "C++", .flags = C_FLAGS,
     .extensions = "cpp cc cxx c++ cp C CPP CXX hpp hh hxx h++ hp H tcc tpp ipp txx cppm ixx "
                   "cu cuh hip ccm cxxm c++m mpp ino metal clcpp",
     .quotes = c_quotes, .keywords = CXX_KEYWORDS, .types = CXX_TYPES, .implied = CXX_IMPLIED},
    {.name = "Objective-C", .family = FAMILY_OBJC, .ctags = "C++", .extensions = "m mm",
     .flags = C_FLAGS, .quotes = c_quotes, .keywords = C_KEYWORDS, .types = C_TYPES,
     .implied = "*/method/*"},
    {.name = "Yacc", .family = FAMILY_YACC, .ctags = "C", .extensions = "y yy ypp yxx y++",
     .flags = LANGUAGE_PREPROCESSED, .quotes = slash_quotes, .keywords = C_KEYWORDS,
     .types = C_TYPES, .implied = GENERATOR_IMPLIED},
    {.name = "Lex", .family = FAMILY_LEX, .ctags = "C", .extensions = "l lex lpp lxx l++",
     .flags = LANGUAGE_PREPROCESSED | LANGUAGE_BARE_ESCAPES, .keywords = C_KEYWORDS,
     .types = C_TYPES, QUOTES(SLASH_COMMENTS, STRING("\""), CHARACTER), .implied = GENERATOR_IMPLIED},
    {.name = "Assembly", .family = FAMILY_ASSEMBLY, .ctags = "Asm", .extensions = "S s sx",
     .flags = LANGUAGE_PREPROCESSED | LANGUAGE_SIGILS,
     QUOTES(SLASH_COMMENTS, WORD_COMMENT("# "), WORD_COMMENT("@ "),
            QUOTE("#", NULL, QUOTE_COMMENT | QUOTE_LINE_START), STRING("\""), CHARACTER)},

    {.name = "Python", .ctags = "Python", .dialect = &dialect_python,
     .extensions = "py pyi pyw pyx pxd pxi scons wsgi",
     .file_names = "SConstruct SConscript", .interpreters = "python pypy",
     .implied = "*/*/__*__ */member/_[a-z]*[a-z]_ test*.py/function/test* test*.py/method/test* "
                "test*.py/class/* *_test.py/function/test* *_test.py/method/test* *_test.py/class/*",
     QUOTES(LINE_COMMENT("#"), PYTHON_FORMAT("\"\"\"", QUOTE_LINES),
            PYTHON_FORMAT("'''", QUOTE_LINES), PYTHON_FORMAT("\"", 0), PYTHON_FORMAT("'", 0),
            LONG_STRING("\"\"\""), LONG_STRING("'''"), STRING("\""), STRING("'")),
     .keywords = "False None True and as assert async await break class continue def del elif "
                 "else except finally for from global if import in is lambda nonlocal not or "
                 "pass raise return try while with yield",
     .types = "bool bytes dict float frozenset int list object set str tuple"},
    {.name = "Go", .ctags = "Go", .dialect = &dialect_go,
     .extensions = "go",
     .implied = "*/function/init *_test.go/function/Test* *_test.go/function/Benchmark* "
                "*_test.go/function/Example* *_test.go/function/Fuzz*",
     QUOTES(SLASH_COMMENTS, STRING("\""), STRING("'"), RAW_STRING("`")),
     .keywords = "break case chan const continue default defer else fallthrough false for func "
                 "go goto if import interface map nil package range return select struct "
                 "switch true type var",
     .types = "any bool byte complex128 complex64 error float32 float64 int int16 int32 int64 "
              "int8 rune string uint uint16 uint32 uint64 uint8 uintptr"},
    {.name = "Rust", .ctags = "Rust", .dialect = &dialect_rust,
     .extensions = "rs", .flags = LANGUAGE_SIGILS,
     QUOTES(NESTED_SLASH_COMMENTS,
            QUOTE(QUOTE_FENCE "\"", "\"" QUOTE_FENCE, QUOTE_LINES, .fence = '#',
                  .prefixes = "r br cr"),
            QUOTE("\"", "\"", QUOTE_ESCAPES | QUOTE_LINES | QUOTE_FORMAT | QUOTE_MACRO,
                  .holes = "{"),
            LONG_STRING("\""), CHARACTER),
     .keywords = "Self as async await break const continue crate dyn else enum extern false fn "
                 "for if impl in let loop match mod move mut pub ref return self static struct "
                 "super trait true type unsafe use where while",
     .types = "bool char f32 f64 i128 i16 i32 i64 i8 isize str u128 u16 u32 u64 u8 usize"},
    {.name = "Java", .ctags = "Java", .dialect = &dialect_java,
     .extensions = "java",
     .implied = "*/method/main */method/toString */method/equals */method/hashCode "
                "*/method/readObject */method/writeObject */method/readResolve "
                "*/method/writeReplace */*/serialVersionUID",
     QUOTES(SLASH_COMMENTS, LONG_STRING("\"\"\""), STRING("\""), STRING("'")),
     .keywords = "abstract assert break case catch class continue default do else enum extends "
                 "false final finally for if implements import instanceof interface native new "
                 "null package private protected public return static strictfp super switch "
                 "synchronized this throw throws transient true try volatile while",
     .types = "boolean byte char double float int long short var void"},
    {.name = "JavaScript", .ctags = "JavaScript", .dialect = &dialect_script,
     .extensions = "js jsx mjs cjs", .implied = SCRIPT_IMPLIED,
     .interpreters = "node nodejs", .quotes = script_quotes, .keywords = SCRIPT_KEYWORDS},
    {.name = "TypeScript", .ctags = "TypeScript", .dialect = &dialect_script,
     .extensions = "ts tsx mts cts", .implied = SCRIPT_IMPLIED,
     .quotes = script_quotes,
     .keywords = SCRIPT_KEYWORDS " abstract as declare enum implements interface keyof namespace "
                 "private protected public readonly satisfies",
     .types = "any bigint boolean never number object string symbol unknown"},
    {.name = "Shell", .ctags = "Sh", .dialect = &dialect_shell,
     .extensions = "sh bash ksh zsh ash bats bashrc bash_profile zshrc",
     .interpreters = "sh bash dash ksh zsh ash", .flags = SCRIPT_FLAGS, .name_marks = "-",
     QUOTES(WORD_COMMENT("#"), QUOTE("$'", "'", QUOTE_ESCAPES | QUOTE_LINES), RAW_STRING("'"),
            TEMPLATE("\"", "${ $( $"),
            QUOTE("<<", NULL, QUOTE_HERE | QUOTE_ESCAPES, .holes = "${ $( $")),
     .keywords = "break case continue declare do done elif else esac exit export fi for function "
                 "if in local readonly return select then typeset until while"},

    {.name = "Kconfig", .ctags = "Kconfig", .file_names = "Kconfig Config.in",
     .prefix = "CONFIG_",
     QUOTES(QUOTE("help", NULL, QUOTE_COMMENT | QUOTE_LINE_START | QUOTE_INDENTED),
            QUOTE("---help---", NULL, QUOTE_COMMENT | QUOTE_LINE_START | QUOTE_INDENTED),
            LINE_COMMENT("#"), STRING("\""), STRING("'")),
     .flags = LANGUAGE_SIGILS,
     .keywords = "choice comment config def_bool def_tristate default depends endchoice endif "
                 "endmenu if imply mainmenu menu menuconfig on prompt range select source visible",
     .types = "bool hex int string tristate"},
    {.name = "Automake", .ctags = "Automake", .extensions = "am", .flags = SCRIPT_FLAGS,
     QUOTES(LINE_COMMENT("#")), .keywords = "else endif if include"},
    {.name = "Make", .ctags = "Make", .extensions = "mk mak", .interpreters = "make",
     .file_names = "Makefile makefile GNUmakefile Kbuild", .flags = SCRIPT_FLAGS, .name_marks = "-",
     QUOTES(QUOTE("#", NULL, QUOTE_COMMENT | QUOTE_ESCAPES)),
     .keywords = "define else endef endif export ifdef ifeq ifndef ifneq include override"},
    {.name = "CMake", .ctags = "CMake", .extensions = "cmake", .file_names = "CMakeLists.txt",
     .flags = SCRIPT_FLAGS | LANGUAGE_ANY_CASE,
     QUOTES(LONG_BRACKETS("#", QUOTE_COMMENT), LINE_COMMENT("#"), LONG_BRACKETS("", 0),
            TEMPLATE("\"", "${")),
     .keywords = "else elseif endforeach endfunction endif endmacro endwhile foreach function if "
                 "macro option return set while"},
    {.name = "Meson", .ctags = "Meson", .file_names = "meson.build",
     QUOTES(LINE_COMMENT("#"), RAW_STRING("'''"), STRING("'")),
     .keywords = "and elif else endforeach endif false foreach if not or true"},
    {.name = "Autoconf", .ctags = "Autoconf", .extensions = "ac", .flags = LANGUAGE_SIGILS,
     QUOTES(WORD_COMMENT("#"), WORD_COMMENT("dnl "))},
    {.name = "TableGen", .extensions = "td", .flags = LANGUAGE_PREPROCESSED | LANGUAGE_SIGILS,
     .definers = (const Definer[]){{"class", KIND_CLASS}, {"multiclass", KIND_OTHER},
                                   {"def", KIND_OTHER}, {"defm", KIND_OTHER},
                                   {"defvar", KIND_OTHER}, {0}},
     QUOTES(NESTED_SLASH_COMMENTS, STRING("\"")),
     .keywords = "assert class def defm defset defvar else false field foreach if in include let "
                 "multiclass then true",
     .types = "bit bits code dag int list string"},
    {.name = "DeviceTree", .ctags = "DTS", .extensions = "dts dtsi dtso",
     .flags = LANGUAGE_PREPROCESSED, QUOTES(SLASH_COMMENTS, STRING("\""))},
    {.name = "LinkerScript", .ctags = "LdScript", .extensions = "lds ld ldi",
     .flags = LANGUAGE_PREPROCESSED, QUOTES(BLOCK_COMMENT("/*", "*/"), STRING("\""))},
    {.name = "Protobuf", .ctags = "Protobuf", .extensions = "proto", .quotes = slash_quotes,
     .keywords = "enum import message oneof option optional package repeated required returns "
                 "rpc service"},

    {.name = "C#", .ctags = "C#", .extensions = "cs", .flags = LANGUAGE_PREPROCESSED,
     QUOTES(SLASH_COMMENTS, RAW_STRING("\"\"\""), QUOTE("@\"", "\"", QUOTE_LINES),
            QUOTE("\"", "\"", QUOTE_ESCAPES | QUOTE_FORMAT, .prefixes = "$", .holes = "{"),
            STRING("\""), STRING("'")),
     .keywords = "abstract as async await base break case catch class const continue default do "
                 "else enum false finally for foreach if in interface internal is namespace new "
                 "null out override private protected public readonly ref return sealed static "
                 "struct switch this throw true try using virtual while",
     .types = "bool byte char decimal double float int long object short string uint var void"},
    {.name = "Kotlin", .ctags = "Kotlin", .extensions = "kt kts", .flags = LANGUAGE_SIGILS,
     QUOTES(NESTED_SLASH_COMMENTS, QUOTE("\"\"\"", "\"\"\"", QUOTE_LINES, .holes = "${ $"),
            TEMPLATE("\"", "${ $"), STRING("'")),
     .keywords = "as break class continue do else false for fun if import in interface is null "
                 "object override package private return super this throw true try val var when "
                 "while"},
    {.name = "D", .ctags = "D", .extensions = "d di",
     QUOTES(SLASH_COMMENTS, NESTED_COMMENT("/+", "+/"), LONG_STRING("\""), RAW_STRING("`"),
            CHARACTER),
     .keywords = C_KEYWORDS " alias class foreach import module new this", .types = C_TYPES},
    {.name = "Perl", .ctags = "Perl", .extensions = "pl pm ph plx perl", .interpreters = "perl",
     .flags = SCRIPT_FLAGS,
     QUOTES(WORD_COMMENT("#"), QUOTE("\n=", "\n=cut", QUOTE_COMMENT | QUOTE_LINES),
            QUOTE("\"", "\"", QUOTE_ESCAPES, .holes = "${ $ @"), STRING("'"), PATTERN,
            QUOTE("<<", NULL, QUOTE_HERE | QUOTE_ESCAPES, .holes = "${ $")),
     .keywords = "and else elsif for foreach if last local my next not or our package return sub "
                 "unless until use while"},
    {.name = "Ruby", .ctags = "Ruby", .extensions = "rb rake gemspec", .interpreters = "ruby",
     .file_names = "Rakefile Gemfile", .flags = LANGUAGE_SIGILS, .name_marks = "?!",
     QUOTES(LINE_COMMENT("#"), QUOTE("=begin", "\n=end", QUOTE_COMMENT | QUOTE_LINES |
                                     QUOTE_LINE_START),
            TEMPLATE("\"", "#{"), STRING("'"), PATTERN,
            QUOTE("<<", NULL, QUOTE_HERE | QUOTE_ESCAPES, .holes = "#{")),
     .keywords = "and begin break case class def do else elsif end ensure false for if in module "
                 "next nil not or rescue return self super then true unless until when while "
                 "yield"},
    {.name = "PHP", .ctags = "PHP", .extensions = "php phtml", .interpreters = "php",
     .flags = LANGUAGE_SIGILS,
     QUOTES(SLASH_COMMENTS, LINE_COMMENT("#"), TEMPLATE("\"", "${ $"), LONG_STRING("'"),
            QUOTE("<<<", NULL, QUOTE_HERE | QUOTE_ESCAPES, .holes = "${ $")),
     .keywords = "abstract as break case catch class const continue echo else elseif extends "
                 "false for foreach function if implements interface namespace new null private "
                 "protected public return static switch throw trait true try use while"},
    {.name = "Lua", .ctags = "Lua", .extensions = "lua", .interpreters = "lua luajit",
     QUOTES(LONG_BRACKETS("--", QUOTE_COMMENT), LINE_COMMENT("--"), LONG_BRACKETS("", 0),
            STRING("\""), STRING("'")),
     .keywords = "and break do else elseif end false for function goto if in local nil not or "
                 "repeat return then true until while"},
    {.name = "Awk", .ctags = "Awk", .extensions = "awk gawk mawk", .interpreters = "awk gawk mawk",
     .flags = LANGUAGE_SIGILS, QUOTES(LINE_COMMENT("#"), STRING("\""), PATTERN),
     .keywords = "BEGIN END else for function if in next print printf return while"},
    {.name = "Tcl", .ctags = "Tcl", .extensions = "tcl tk exp", .interpreters = "tclsh wish",
     .flags = SCRIPT_FLAGS, QUOTES(WORD_COMMENT("#"), TEMPLATE("\"", "${ $ [")),
     .keywords = "else elseif for foreach if namespace proc return set while"},
    {.name = "R", .ctags = "R", .extensions = "r R", .interpreters = "Rscript",
     .flags = LANGUAGE_SIGILS, .quotes = hash_quotes,
     .keywords = "FALSE NULL TRUE else for function if in while"},
    {.name = "Julia", .ctags = "Julia", .extensions = "jl", .flags = LANGUAGE_SIGILS,
     QUOTES(NESTED_COMMENT("#=", "=#"), LINE_COMMENT("#"), TEMPLATE("\"\"\"", "$( $"),
            TEMPLATE("\"", "$( $"), CHARACTER),
     .keywords = "begin else elseif end for function if import module return struct using while"},
    {.name = "Elixir", .ctags = "Elixir", .extensions = "ex exs",
     QUOTES(LINE_COMMENT("#"), TEMPLATE("\"\"\"", "#{"), TEMPLATE("\"", "#{"), STRING("'")),
     .keywords = "case cond def defmacro defmodule defp do else end fn if when"},
    {.name = "Erlang", .ctags = "Erlang", .extensions = "erl hrl",
     QUOTES(LINE_COMMENT("%"), LONG_STRING("\"")),
     .keywords = "after case catch end fun if of receive try when"},
    {.name = "Haskell", .ctags = "Haskell", .extensions = "hs",
     QUOTES(LINE_COMMENT("--"), NESTED_COMMENT("{-", "-}"), STRING("\""), CHARACTER),
     .keywords = "case class data deriving do else if import in instance let module newtype of "
                 "then type where"},
    {.name = "OCaml", .ctags = "OCaml", .extensions = "ml mli",
     QUOTES(NESTED_COMMENT("(*", "*)"), LONG_STRING("\""), CHARACTER),
     .keywords = "and begin else end external fun function if in let match module of open rec "
                 "sig struct then type val with"},
    {.name = "Lisp", .ctags = "Lisp", .extensions = "lisp lsp", .quotes = lisp_quotes,
     .flags = LANGUAGE_BARE_ESCAPES, .name_marks = "-?!*"},
    {.name = "EmacsLisp", .ctags = "EmacsLisp", .extensions = "el", .quotes = lisp_quotes,
     .flags = LANGUAGE_BARE_ESCAPES, .name_marks = "-?!*"},
    {.name = "Scheme", .ctags = "Scheme", .extensions = "scm rkt", .quotes = lisp_quotes,
     .flags = LANGUAGE_BARE_ESCAPES, .name_marks = "-?!*"},
    {.name = "Clojure", .ctags = "Clojure", .extensions = "clj cljs cljc", .quotes = lisp_quotes,
     .flags = LANGUAGE_BARE_ESCAPES, .name_marks = "-?!*"},
    {.name = "Vim", .ctags = "Vim", .extensions = "vim vimrc", .file_names = "vimrc",
     QUOTES(QUOTE("\"", NULL, QUOTE_COMMENT | QUOTE_LINE_START), STRING("\""), UNESCAPED_STRING("'")),
     .keywords = "call else elseif endfor endfunction endif endwhile for function if let return "
                 "while"},
    {.name = "Fortran", .ctags = "Fortran", .extensions = "f90 f95 f03 f08 F90 F95 F03 F08 f F",
     .flags = LANGUAGE_ANY_CASE | LANGUAGE_PREPROCESSED,
     QUOTES(LINE_COMMENT("!"), UNESCAPED_STRING("\""), UNESCAPED_STRING("'")),
     .keywords = "call contains do else end function if implicit interface module program return "
                 "subroutine then type use",
     .types = "character complex integer logical real"},
    {.name = "Ada", .ctags = "Ada", .extensions = "adb ads ada", .flags = LANGUAGE_ANY_CASE,
     QUOTES(LINE_COMMENT("--"), UNESCAPED_STRING("\""), CHARACTER),
     .keywords = "begin body case else elsif end for function if in is loop out package "
                 "procedure record return then type use when while with"},
    {.name = "Pascal", .ctags = "Pascal", .extensions = "pas", .flags = LANGUAGE_ANY_CASE,
     QUOTES(LINE_COMMENT("//"), BLOCK_COMMENT("{", "}"), BLOCK_COMMENT("(*", "*)"),
            UNESCAPED_STRING("'")),
     .keywords = "begin const do else end for function if procedure program then type var while"},
    {.name = "SQL", .ctags = "SQL", .extensions = "sql", .flags = LANGUAGE_ANY_CASE,
     QUOTES(LINE_COMMENT("--"), BLOCK_COMMENT("/*", "*/"), RAW_STRING("'")),
     .keywords = "and as begin by create delete end from function insert into join not null on "
                 "or order select set table update values view where"},
    {.name = "Verilog", .ctags = "SystemVerilog", .extensions = "v sv svh",
     QUOTES(SLASH_COMMENTS, STRING("\"")),
     .keywords = "always assign begin case else end endcase endfunction endmodule function if "
                 "input module output parameter",
     .types = "integer logic reg wire"},
    {.name = "VHDL", .ctags = "VHDL", .extensions = "vhd vhdl", .flags = LANGUAGE_ANY_CASE,
     QUOTES(LINE_COMMENT("--"), UNESCAPED_STRING("\""), CHARACTER),
     .keywords = "architecture begin else end entity if in is of out port process signal then"},
    {.name = "NASM", .ctags = "Asm", .extensions = "asm ASM nasm",
     QUOTES(LINE_COMMENT(";"), UNESCAPED_STRING("\""), UNESCAPED_STRING("'"))},
    {.name = "LLVM", .extensions = "ll mir", .flags = LANGUAGE_DATA,
     QUOTES(LINE_COMMENT(";"), UNESCAPED_STRING("\"")),
     .keywords = "br call declare define load ret store"},
    {.name = "CSS", .ctags = "CSS", .extensions = "css", .name_marks = "-",
     QUOTES(BLOCK_COMMENT("/*", "*/"), STRING("\""), STRING("'"))},

    {.name = "JSON", .ctags = "JSON", .extensions = "json", .flags = LANGUAGE_DATA,
     QUOTES(STRING("\"")), .keywords = "false null true"},
    {.name = "YAML", .ctags = "Yaml", .extensions = "yaml yml", .flags = LANGUAGE_DATA,
     QUOTES(WORD_COMMENT("#"), STRING("\""))},
    {.name = "Markdown", .ctags = "Markdown", .extensions = "md markdown",
     .flags = DOCUMENT_FLAGS},
    {.name = "reStructuredText", .ctags = "ReStructuredText", .extensions = "rst",
     .flags = DOCUMENT_FLAGS},
    {.name = "HTML", .extensions = "html htm xhtml", .flags = DOCUMENT_FLAGS},
    {.name = "SVG", .extensions = "svg", .flags = DOCUMENT_FLAGS},
    {.name = "TeX", .extensions = "tex bib texi texinfo", .flags = DOCUMENT_FLAGS},
    {.name = "AsciiDoc", .extensions = "adoc asciidoc", .flags = DOCUMENT_FLAGS},
    {.name = "Manual", .extensions = "1 2 3 4 5 6 7 8 9 man pod", .flags = DOCUMENT_FLAGS},
    {.name = "Patch", .extensions = "diff patch", .flags = DOCUMENT_FLAGS},
    {.name = "Text", .extensions = "txt", .flags = DOCUMENT_FLAGS,
     .file_names = "README NEWS ChangeLog COPYING LICENSE AUTHORS MAINTAINERS CREDITS TODO"},
};
/* clang-format on */

const Language *language_at(size_t index)
{
    return index < COUNT_OF(languages) ? &languages[index] : NULL;
}
