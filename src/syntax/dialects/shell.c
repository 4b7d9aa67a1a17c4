/* The shell: the first word of a command is a call, and only `local` makes a variable local. A
 * marked word is a command that follows assignments. */
#include "syntax/dialects/dialect.h"

/* After a longer assignment, no command is looked for. */
enum { WORD_BYTES_MAX = 1024 };

static bool touches_previous(const Reader *reader, uint32_t at)
{
    const Lexeme *previous = lexeme_at(reader, at - 1);
    return at > 1 && previous->offset + previous->length == lexeme_at(reader, at)->offset;
}

static bool begins_command(const Reader *reader, uint32_t at)
{
    if (lexeme_at(reader, at)->starts_line)
        return !is(reader, at - 1, "\\");
    if (is(reader, at - 1, "( {"))
        return is(reader, at - 1, "(") ? !is(reader, at - 2, "( =") : !touches_previous(reader, at);
    return is(reader, at - 1, "; | & && || ! ` ) then do else if elif while until") ||
           (is_string(reader, at - 1) &&
            str_ends_with(scopes_text(reader->scopes, at - 1), STR("$(")));
}

/* As in `start | restart)`, whose bracket has no partner. */
static bool is_case_pattern(Reader *reader, uint32_t at)
{
    while (is(reader, at + 1, "|") && dialect_spend(reader))
        at += 2;
    return is(reader, at + 1, ")") && !lexeme_at(reader, at + 1)->closes;
}

static void read_function(Reader *reader, uint32_t at)
{
    dialect_define(reader, 0, at, KIND_FUNCTION);
    uint32_t body = is(reader, at + 1, "(") && is(reader, at + 2, ")") ? at + 3 : at + 1;
    dialect_open_braced(reader, REGION_FUNCTION, at, at, body);
}

/* The variable of that name, whichever assignment has defined it. */
static NameBinding *variable_at(Reader *reader, uint32_t at)
{
    uint32_t local = dialect_bound(reader, open_region(reader)->function, at);
    return binding_at(reader, local ? local : dialect_bound(reader, 0, at));
}

static void assign(Reader *reader, uint32_t at)
{
    uint32_t function = open_region(reader)->function;
    dialect_assign(reader, dialect_bound(reader, function, at) ? function : 0, at);
}

/* The length of the word that `text` begins with, as in `a="$(b "c d")"e`. */
static size_t word_length(Str text)
{
    char closers[WORD_BYTES_MAX + 1] = {0};
    size_t depth = 0;
    size_t at = 0;
    for (; at < text.len; at++) {
        char byte = text.ptr[at];
        char closer = closers[depth];
        bool expands = at > 0 && text.ptr[at - 1] == '$';
        if (depth == 0 && str_is_one_of(byte, " \t\r\n;&|)`") &&
            !(byte == '`' && at > 0 && text.ptr[at - 1] == '='))
            break;
        if (depth > 0 && byte == closer)
            depth--;
        else if (closer == '\'')
            continue;
        else if (byte == '\\')
            at++;
        else if (str_is_one_of(byte, "({") && (expands || closer != '"'))
            closers[++depth] = byte == '(' ? ')' : '}';
        else if (str_is_one_of(byte, closer == '"' ? "`" : "\"'`"))
            closers[++depth] = byte;
    }
    return at;
}

/* The `run` of `A=1 B=2 run`, from the first assignment; 0 if they stand alone. */
static uint32_t prefixed_command(Reader *reader, uint32_t at)
{
    const Scopes *scopes = reader->scopes;
    while (is(reader, at + 1, "= +=") && touches_previous(reader, at + 1) &&
           dialect_spend(reader)) {
        size_t start = lexeme_at(reader, at)->offset;
        size_t end = start + word_length(str_slice(scopes->text, start, start + WORD_BYTES_MAX));
        at = scopes_lexeme_before(scopes, end - 1) + 1;
        if (is(reader, at, "\\"))
            at++;
        else if (lexeme_at(reader, at)->starts_line)
            return 0;
        if (!goes_on(reader, at) || touches_previous(reader, at) ||
            is(reader, at, "; ;; | & && || ) } `"))
            return 0;
    }
    return at;
}

static void read_assignment(Reader *reader, uint32_t at)
{
    assign(reader, at);
    uint32_t command = prefixed_command(reader, at);
    if (command || is(reader, at - 1, "export"))
        variable_at(reader, at)->flags |= BINDING_EXPORTED;
    if (command && !is(reader, at - 1, "export readonly"))
        lexeme_at(reader, command)->is_marked = true;
}

/* Binds each word of the command at `command` that is a name, or begins with `name=`. */
static void read_operands(Reader *reader, uint32_t command, bool is_local)
{
    for (uint32_t at = command + 1; goes_on(reader, at) && !lexeme_at(reader, at)->starts_line &&
                                    !is(reader, at, "; | && || <");
         at = dialect_next(reader, at)) {
        if (!is_name(reader, at) || touches_previous(reader, at))
            continue;
        if (is_local)
            dialect_assign(reader, open_region(reader)->function, at)->from = at;
        else
            assign(reader, at);
    }
}

static void read_shell(Reader *reader, uint32_t at)
{
    Lexeme *lexeme = lexeme_at(reader, at);
    if (!is_word(reader, at) || lexeme->binding)
        return;
    bool is_command = begins_command(reader, at);
    bool is_assigned = is(reader, at + 1, "= +=") && touches_previous(reader, at + 1) &&
                       (is_command || !touches_previous(reader, at));
    lexeme->is_called = false;
    lexeme->is_written =
        is_assigned || (lexeme->is_written && is(reader, reader->bracket - 1, "("));
    if (is(reader, at - 1, "function") ||
        (is_command && is(reader, at + 1, "(") && is(reader, at + 2, ")")))
        read_function(reader, at);
    else if (is_assigned && (is_command || is(reader, at - 1, "export readonly")))
        read_assignment(reader, at);
    else if (!is_assigned && is(reader, at - 1, "for select") && begins_command(reader, at - 1))
        assign(reader, at);
    else if (is(reader, at, "local declare typeset read") &&
             !(is(reader, at - 1, "$ {") && touches_previous(reader, at)))
        read_operands(reader, at, !is(reader, at, "read") && open_region(reader)->function);
    else
        lexeme->is_called =
            (is_command || lexeme->is_marked) && !is_assigned && !is_case_pattern(reader, at);
}

const Dialect dialect_shell = {.read = read_shell, .flags = DIALECT_NO_MEMBERS};
