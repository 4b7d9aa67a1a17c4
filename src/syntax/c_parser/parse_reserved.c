/* In `int __one __other;` either word may be the name, and the other an attribute. Their look does
 * not tell, but the rest of the file often does. */
#include "syntax/c_parser/parser.h"

/* These keep a file of such declarations linear. */
enum { MOST_FILE_SEARCHES = 64, NEARBY_BYTES = 2048 };

static bool is_blank(char byte)
{
    return (unsigned char)byte <= ' ';
}

/* `f(__a)` and `return __a;` use a value. An attribute stands as in `int __a b;` or `f(void) __a;`.
 */
static bool stands_as_operand(Str text, size_t start, size_t end)
{
    while (start > 0 && is_blank(text.ptr[start - 1]))
        start--;
    while (end < text.len && is_blank(text.ptr[end]))
        end++;
    return start > 0 && end < text.len && str_is_one_of(text.ptr[end], ";,)[]=.-+<>&|?!") &&
           (str_is_one_of(text.ptr[start - 1], ";,([{=.-+<>&|?!*") ||
            str_ends_with(str_slice(text, 0, start), STR("return")));
}

/* Reads bytes, since most uses are in bodies that have no tokens yet. */
static bool is_operand_in(Str text, const Token *name)
{
    const char *end = text.ptr + text.len;
    for (const char *at = text.ptr; (at = memmem(at, (size_t)(end - at), name->text, name->length));
         at += name->length) {
        size_t start = (size_t)(at - text.ptr);
        if (stands_as_operand(text, start, start + name->length))
            return true;
    }
    return false;
}

static bool is_own_macro(Unit *unit, const Token *name)
{
    return unit_next_macro_line(unit, token_text(name), NULL) != NULL;
}

bool parse_is_likelier_name(Parser *parser, const Token *second, const Token *first)
{
    Unit *unit = parser->unit;
    /* In `char __one __other[4]` no attribute can stand before the size. */
    if (second[1].type == TOKEN_OPEN_SQUARE && second[2].type != TOKEN_OPEN_SQUARE)
        return true;
    if (!unit_holds(unit, second->text))
        return false;
    size_t offset = (size_t)(second->text - unit->text.ptr);
    Str text = parser->at_top && parser->file_searches++ < MOST_FILE_SEARCHES
                   ? unit->text
                   : str_slice(unit->text, offset, offset + NEARBY_BYTES);
    bool is_suggested =
        is_operand_in(text, second) || (is_own_macro(unit, first) && !is_own_macro(unit, second));
    return is_suggested && !is_operand_in(text, first);
}
