#include "config/ini.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "base/path.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <ini.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PROBLEM_LIMIT = 50 };

typedef struct {
    const IniReader *reader;
    const char *file;
    Str rest;
    unsigned line;
    bool awaits_entry; /* inih has been given a line that must turn out to be an entry */
} Parse;

static void report(const Parse *parse, const char *cause)
{
    const IniReader *reader = parse->reader;
    if (reader->problems->len >= PROBLEM_LIMIT)
        return;
    vec_push(reader->problems,
             parse->line ? arena_printf(reader->arena, "%s:%u: %s", parse->file, parse->line, cause)
                         : arena_printf(reader->arena, "%s: %s", parse->file, cause));
}

/* Gives inih the lines without their indent, which it would take for a continued value. It reports
 * only its first syntax error, so a line that gave no entry is noticed here. */
static char *next_line(char *out, int room_bytes, void *stream)
{
    Parse *parse = stream;
    if (parse->awaits_entry)
        report(parse, "expected NAME = VALUE, or [SECTION]");
    parse->awaits_entry = false;
    if (parse->rest.len == 0)
        return NULL;
    parse->line++;
    Str line = str_trim(str_take(&parse->rest, '\n'));
    if (line.len == 0 || line.ptr[0] == '#' || line.ptr[0] == ';') {
        line = STR("");
    } else if (line.len >= (size_t)room_bytes - 1) {
        report(parse, "the line is too long: a list can be given on several lines");
        line = STR("");
    } else {
        parse->awaits_entry = line.ptr[0] != '[' || !str_contains(line, STR("]"));
    }
    memcpy(out, line.ptr, line.len);
    out[line.len] = '\0';
    return out;
}

static int visit_entry(void *stream, const char *section, const char *name, const char *value)
{
    Parse *parse = stream;
    parse->awaits_entry = false;
    IniEntry entry = {str_trim(str_of(section)), str_of(name), str_of(value), parse->file,
                      parse->line};
    for (size_t i = 1; i + 1 < entry.value.len; i++)
        if (value[i] == '#' && isblank((unsigned char)value[i - 1]) && value[i + 1] == ' ')
            entry.value = str_trim(str_slice(entry.value, 0, i));
    Error error;
    if (!parse->reader->visit(parse->reader->context, &entry, &error))
        report(parse, error.message);
    return 1;
}

/* Appends `text` with LF for each line end, and a blank for each byte-order mark and each no-break
 * space, which text copied from a web page has. */
static void tidy(Str text, Buffer *out)
{
    static const char *const forms[] = {"\r\n", "\r", UTF8_BOM, "\xc2\xa0"};
    while (text.len) {
        char byte = text.ptr[0];
        size_t form = byte == '\r' || (byte & 0x80) ? 0 : COUNT_OF(forms);
        while (form < COUNT_OF(forms) && !str_starts_with(text, str_of(forms[form])))
            form++;
        bool is_ordinary = form == COUNT_OF(forms);
        vec_push(out, is_ordinary ? byte : byte == '\r' ? '\n' : ' ');
        text = str_slice(text, is_ordinary ? 1 : strlen(forms[form]), text.len);
    }
}

void ini_read_text(const IniReader *reader, const char *file, Str text)
{
    Buffer tidied = {0};
    tidy(text, &tidied);
    Parse parse = {.reader = reader, .file = file, .rest = buffer_str(&tidied)};
    if (strlen(parse.rest.ptr) < parse.rest.len)
        report(&parse, "the file is UTF-16 or binary: save it as UTF-8");
    else
        (void)ini_parse_stream(next_line, &parse, visit_entry, &parse);
    vec_free(&tidied);
}

bool ini_read_file(const IniReader *reader, const char *path)
{
    Parse parse = {.reader = reader, .file = path};
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC | O_NOCTTY);
    if (descriptor < 0) {
        if (errno == ENOENT || errno == ENOTDIR)
            return false;
        report(&parse, strerror(errno));
        return true;
    }
    struct stat status;
    if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode)) {
        report(&parse, "not a regular file");
    } else if (status.st_size > INI_FILE_LIMIT_BYTES) {
        report(&parse, "the file is larger than 64 KB");
    } else {
        char *text = memory_new(INI_FILE_LIMIT_BYTES, 1);
        ssize_t length = read(descriptor, text, INI_FILE_LIMIT_BYTES);
        if (length < 0)
            report(&parse, strerror(errno));
        else
            ini_read_text(reader, path, (Str){text, (size_t)length});
        free(text);
    }
    close(descriptor);
    return true;
}

static int fold(char byte)
{
    if (byte == '_' || byte == ' ')
        return '-';
    return byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte;
}

bool ini_is(Str word, const char *name)
{
    for (size_t i = 0; i < word.len; i++)
        if (name[i] == '\0' || fold(word.ptr[i]) != fold(name[i]))
            return false;
    return name[word.len] == '\0';
}

/* Removes and returns the first run of bytes that are not `separators`. */
static Str take_run(Str *rest, const char *separators, bool obeys_quotes)
{
    size_t start = 0;
    while (start < rest->len && str_is_one_of(rest->ptr[start], separators))
        start++;
    *rest = str_slice(*rest, start, rest->len);
    if (obeys_quotes && rest->len && (rest->ptr[0] == '"' || rest->ptr[0] == '\'')) {
        char quote = rest->ptr[0];
        *rest = str_slice(*rest, 1, rest->len);
        return str_take(rest, quote);
    }
    size_t end = 0;
    while (end < rest->len && !str_is_one_of(rest->ptr[end], separators))
        end++;
    Str run = str_slice(*rest, 0, end);
    *rest = str_slice(*rest, end, rest->len);
    return run;
}

Str ini_take_word(Str *rest)
{
    return take_run(rest, " \t", false);
}

Str ini_take_item(Str *rest)
{
    return take_run(rest, " \t,", true);
}

Str ini_unquote(Str value)
{
    bool quoted = value.len >= 2 && strchr("\"'", value.ptr[0]) &&
                  memchr(value.ptr + 1, value.ptr[0], value.len - 1) == value.ptr + value.len - 1;
    return quoted ? str_slice(value, 1, value.len - 1) : value;
}

bool ini_number(Str value, unsigned least, unsigned most, unsigned *number, Error *error)
{
    uint64_t sum = 0;
    size_t digits = 0;
    while (digits < value.len && isdigit((unsigned char)value.ptr[digits]) && sum <= most)
        sum = sum * 10 + (unsigned)(value.ptr[digits++] - '0');
    if (digits == 0 || digits < value.len || sum < least || sum > most)
        return error_set(error, "'%.*s' is not a whole number from %u to %u", STR_ARG(value), least,
                         most);
    *number = (unsigned)sum;
    return true;
}

Str ini_user_path(Arena *arena, Str name)
{
    Str folder = path_user_folder(arena, "XDG_CONFIG_HOME", ".config");
    return folder.len ? arena_printf(arena, "%s/wend/%.*s", folder.ptr, STR_ARG(name)) : folder;
}
