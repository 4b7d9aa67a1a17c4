/* The shell: the first word of a command is a call, and only `local` makes a variable local. */
#include "syntax/dialects/dialect.h"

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

static void assign(Reader *reader, uint32_t at)
{
    uint32_t function = open_region(reader)->function;
    dialect_assign(reader, dialect_bound(reader, function, at) ? function : 0, at);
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
    else if (is_assigned ? is_command || is(reader, at - 1, "export readonly")
                         : is(reader, at - 1, "for select") && begins_command(reader, at - 1))
        assign(reader, at);
    else if (is(reader, at, "local declare typeset read") &&
             !(is(reader, at - 1, "$ {") && touches_previous(reader, at)))
        read_operands(reader, at, !is(reader, at, "read") && open_region(reader)->function);
    else
        lexeme->is_called = is_command && !is_assigned && !is_case_pattern(reader, at);
}

const Dialect dialect_shell = {.read = read_shell, .flags = DIALECT_NO_MEMBERS};
