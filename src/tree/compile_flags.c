#include "tree/compile_flags.h"

#include "base/memory.h"

enum { FLAG_UNWANTED = '-' };

typedef struct {
    const char *text;
    int kind; /* a FlagKind, or FLAG_UNWANTED */
} FlagSpelling;

/* The value follows in the same word, or is the next word. The first row that fits counts. */
static const FlagSpelling spellings[] = {
    {"-I", FLAG_BRACKET},
    {"-D", FLAG_DEFINE},
    {"-U", FLAG_UNDEFINE},
    {"-iquote", FLAG_QUOTE},
    {"-isystem-after", FLAG_AFTER},
    {"-isystem", FLAG_SYSTEM},
    {"-idirafter", FLAG_AFTER},
    {"-include-pch", FLAG_UNWANTED},
    {"-include", FLAG_INCLUDE},
    {"-imacros", FLAG_INCLUDE},
    {"--include-directory-after", FLAG_AFTER},
    {"--include-directory", FLAG_BRACKET},
    {"--include", FLAG_INCLUDE},
    {"--define-macro", FLAG_DEFINE},
    {"--undefine-macro", FLAG_UNDEFINE},
    {"/I", FLAG_BRACKET},
    {"/D", FLAG_DEFINE},
    {"/U", FLAG_UNDEFINE},
    {"/FI", FLAG_INCLUDE},
    {"-FI", FLAG_INCLUDE},
    {"/external:I", FLAG_SYSTEM},
    {"-external:I", FLAG_SYSTEM},
    {"/imsvc", FLAG_SYSTEM},
    {"-imsvc", FLAG_SYSTEM},
};

/* The word after one of these is no flag, even if it is `/Images/a.o`. */
static const char takes_next_word[] = "-o -MF -MT -MQ -isysroot --sysroot -Xlinker -Xassembler";

Quoting compile_flags_quoting(Str command)
{
    command = str_trim(command);
    bool is_quoted = str_starts_with(command, STR("\""));
    command = str_from(command, is_quoted);
    Str program = str_take(&command, is_quoted ? '"' : ' ');
    Str name = str_after_last(str_take(&program, '\0'), '/');
    return str_ends_with(name, STR(".exe")) || str_list_has("cl clang-cl", name) ? QUOTING_WINDOWS
                                                                                 : QUOTING_POSIX;
}

static bool is_escape(Str text, size_t at, char quote, Quoting quoting)
{
    if (text.ptr[at] != '\\' || at + 1 == text.len || quote == '\'')
        return false;
    if (quoting == QUOTING_WINDOWS)
        return text.ptr[at + 1] == '"';
    return str_is_one_of(text.ptr[at + 1], "\"\\$`") || (!quote && text.ptr[at + 1] != '\0');
}

void compile_flags_split(Str text, Quoting quoting, Buffer *words)
{
    vec_reserve(words, text.len + 1);
    char *out = words->items + words->len;
    const char *word = out;
    char quote = 0;
    for (size_t at = 0; at <= text.len; at++) {
        char byte = at < text.len ? text.ptr[at] : '\0';
        if (byte == '\0' || (!quote && (unsigned char)byte <= ' ')) {
            if (out > word)
                *out++ = '\0';
            word = out;
        } else if (quote ? byte == quote
                         : byte == '"' || (byte == '\'' && quoting == QUOTING_POSIX)) {
            quote = quote ? 0 : byte;
        } else {
            at += is_escape(text, at, quote, quoting);
            *out++ = text.ptr[at];
        }
    }
    words->len = (size_t)(out - words->items);
}

/* `-Xclang -include -Xclang pch.h` is `-include pch.h`. */
static Str take_word(Str *words, char separator)
{
    Str word = str_take(words, separator);
    bool only_passes_on =
        str_starts_with(word, STR("-X")) && str_list_has("-Xclang -Xpreprocessor", word);
    return only_passes_on ? str_take(words, separator) : word;
}

static const FlagSpelling *find_spelling(Str word)
{
    if (word.len < 2 || !str_is_one_of(word.ptr[1], "IDUiFe-"))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        if (str_starts_with(word, str_of(spellings[i].text)))
            return &spellings[i];
    return NULL;
}

/* `/Users/me/a.c` undefines nothing. */
static bool is_flag_value(int kind, Str value)
{
    if (kind != FLAG_DEFINE && kind != FLAG_UNDEFINE)
        return kind != FLAG_UNWANTED && value.len > 0;
    size_t name = str_name_length(value);
    return name > 0 && (name == value.len || str_is_one_of(value.ptr[name], "=("));
}

static void pick(Str words, char separator, Buffer *flags)
{
    while (words.len > 0) {
        Str word = take_word(&words, separator);
        const FlagSpelling *spelling = find_spelling(word);
        if (spelling) {
            Str value = str_from(word, strlen(spelling->text));
            if (value.len == 0)
                value = take_word(&words, separator);
            else if (spelling->text[1] == '-')
                value = str_without_prefix(value, STR("="));
            if (is_flag_value(spelling->kind, value))
                compile_flags_add(flags, spelling->kind, value);
        } else if (word.len > 1 && word.ptr[0] == '@') {
            compile_flags_add(flags, FLAG_RESPONSE_FILE, str_from(word, 1));
        } else if (separator != ',' && str_starts_with(word, STR("-Wp,"))) {
            pick(str_from(word, strlen("-Wp,")), ',', flags);
        } else if (word.len > 1 && str_is_one_of(word.ptr[1], "oMiX-") &&
                   str_list_has(takes_next_word, word)) {
            str_take(&words, separator);
        }
    }
}

void compile_flags_pick(Str words, Buffer *flags)
{
    pick(words, '\0', flags);
}
