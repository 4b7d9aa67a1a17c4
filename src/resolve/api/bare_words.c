/* C names a member only after `.` or `->`, in a macro, or where it declares it. Most other words of
 * that spelling are locals, and the text before them rules them out without a body being parsed. */
#include "resolve/api/resolve.h"
#include "resolve/includes/fragments.h"
#include "resolve/macros/selectors.h"

enum { MOST_ARGUMENT_BYTES = 512 };

static char last_byte(Str text)
{
    return text.len ? text.ptr[text.len - 1] : ';';
}

/* Drops the blanks at its end. False if what is then last may be in a comment or a directive. */
static bool back_to_code(const Unit *unit, Str *text)
{
    bool has_left_line = false;
    for (; (unsigned char)last_byte(*text) <= ' '; text->len--)
        has_left_line |= last_byte(*text) == '\n';
    if (str_is_one_of(last_byte(*text), "/\\"))
        return false;
    return !has_left_line || text->len == 0 ||
           (!unit_directive_at(unit, text->ptr + text->len - 1) &&
            !str_contains(str_after_last(*text, '\n'), STR("//")));
}

/* Drops the earlier arguments of a list, and its `(`. False if they are not plain. */
static bool back_out_of_list(Str *text)
{
    size_t end = text->len;
    for (int depth = 1; depth > 0; text->len--) {
        char byte = last_byte(*text);
        if (str_is_one_of(byte, "\"'/#;{}") || end - text->len > MOST_ARGUMENT_BYTES)
            return false;
        depth += (byte == ')') - (byte == '(');
    }
    return true;
}

/* A keyword is never taken for a macro, though a tree may define `if`. */
static bool ends_in_selector(Viewpoint *view, Str text)
{
    size_t start = text.len;
    while (start > 0 && str_is_name_byte((unsigned char)text.ptr[start - 1]))
        start--;
    Str word = str_from(text, start);
    return word.len && token_type_of_word(word, false) == TOKEN_NAME &&
           selectors_include(view, word);
}

/* Might what follows `before` be selected? A bracket that begins an argument may be a list that the
 * macro hands on, as in `CALL(offsetof, (struct s, link))`. */
static bool may_select(Viewpoint *view, Str before)
{
    const Unit *unit = view->file->unit;
    if (!back_to_code(unit, &before) || str_is_one_of(last_byte(before), ".>:"))
        return true;
    for (int depth = 0; str_is_one_of(last_byte(before), "(,"); depth++)
        if (depth == UNIT_MOST_NESTING || !back_out_of_list(&before) ||
            !back_to_code(unit, &before) || last_byte(before) == ')' ||
            ends_in_selector(view, before))
            return true;
    return false;
}

/* Such a fragment may stand in a method. */
static bool has_cxx_host(Viewpoint *view)
{
    const Host *host = fragments_host(view, view->file);
    while (host && !host->file->unit->is_cxx)
        host = fragments_host(view, host->file);
    return host != NULL;
}

bool resolve_may_use_member(Resolver *resolver, Source *source, uint32_t offset)
{
    File *file = file_of_source(source);
    const Unit *unit = file_unit(file);
    if (!unit || unit->is_cxx || unit->is_assembly || unit->is_grammar ||
        unit_directive_at(unit, source->text.ptr + offset))
        return true;
    Viewpoint *view = viewpoint_begin(resolver, file);
    LimitMark mark = limits_mark(resolver);
    bool may = may_select(view, str_slice(source->text, 0, offset)) || has_cxx_host(view);
    (void)limits_take(resolver, mark);
    return may;
}
