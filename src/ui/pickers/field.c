#include "ui/pickers/field.h"

#include "term/glyph.h"

#define ALT(key) (KEYCODE_ALT | (key))

static void set_text(Buffer *buffer, Str text)
{
    buffer->len = 0;
    buffer_add(buffer, text);
}

void field_start(Field *field, const char *name, Str text)
{
    field->name = name;
    field->age = 0;
    field->cursor = text.len;
    set_text(&field->text, text);
}

void field_free(Field *field)
{
    vec_free(&field->text);
    vec_free(&field->killed);
    vec_free(&field->draft);
}

Str field_text(const Field *field)
{
    return (Str){field->text.items, field->text.len};
}

static void insert(Field *field, Str text)
{
    if (text.len == 0 || field->text.len + text.len > FIELD_BYTES_MAX)
        return;
    vec_reserve(&field->text, text.len);
    char *gap = field->text.items + field->cursor;
    memmove(gap + text.len, gap, field->text.len - field->cursor);
    memcpy(gap, text.ptr, text.len);
    field->text.len += text.len;
    field->cursor += text.len;
}

/* Removes what lies between the cursor and `offset`. */
static void erase_to(Field *field, size_t offset, bool is_kill)
{
    size_t start = offset < field->cursor ? offset : field->cursor;
    size_t end = offset < field->cursor ? field->cursor : offset;
    if (start == end)
        return;
    if (is_kill)
        set_text(&field->killed, str_slice(field_text(field), start, end));
    memmove(field->text.items + start, field->text.items + end, field->text.len - end);
    field->text.len -= end - start;
    field->cursor = start;
}

static size_t next_character(const Field *field)
{
    Str text = field_text(field);
    return field->cursor < text.len ? field->cursor + glyph_at(text, field->cursor, 0, 1).bytes
                                    : text.len;
}

static bool is_word_byte(char byte, bool ends_at_spaces)
{
    return ends_at_spaces ? byte != ' ' : byte != '_' && str_is_name_byte((unsigned char)byte);
}

static size_t word_start(const Field *field, bool ends_at_spaces)
{
    size_t offset = field->cursor;
    while (offset > 0 && !is_word_byte(field->text.items[offset - 1], ends_at_spaces))
        offset--;
    while (offset > 0 && is_word_byte(field->text.items[offset - 1], ends_at_spaces))
        offset--;
    return offset;
}

static size_t word_end(const Field *field)
{
    size_t offset = field->cursor;
    while (offset < field->text.len && !is_word_byte(field->text.items[offset], false))
        offset++;
    while (offset < field->text.len && is_word_byte(field->text.items[offset], false))
        offset++;
    return offset;
}

static bool move_cursor(Field *field, Key key)
{
    if (key == KEYCODE_LEFT || key == KEYCODE_CTRL('b'))
        field->cursor = glyph_before(field_text(field), field->cursor);
    else if (key == KEYCODE_RIGHT || key == KEYCODE_CTRL('f'))
        field->cursor = next_character(field);
    else if (key == KEYCODE_HOME || key == KEYCODE_CTRL('a'))
        field->cursor = 0;
    else if (key == KEYCODE_END || key == KEYCODE_CTRL('e'))
        field->cursor = field->text.len;
    else if (key == ALT('b'))
        field->cursor = word_start(field, false);
    else if (key == ALT('f'))
        field->cursor = word_end(field);
    else
        return false;
    return true;
}

static bool erase(Field *field, Key key)
{
    if (key == KEYCODE_BACKSPACE)
        erase_to(field, glyph_before(field_text(field), field->cursor), false);
    else if (key == KEYCODE_DELETE || key == KEYCODE_CTRL('d'))
        erase_to(field, next_character(field), false);
    else if (key == KEYCODE_CTRL('u'))
        erase_to(field, 0, true);
    else if (key == KEYCODE_CTRL('k'))
        erase_to(field, field->text.len, true);
    else if (key == KEYCODE_CTRL('w') || key == ALT(KEYCODE_BACKSPACE))
        erase_to(field, word_start(field, key == KEYCODE_CTRL('w')), true);
    else if (key == ALT('d'))
        erase_to(field, word_end(field), true);
    else
        return false;
    return true;
}

bool field_press(Field *field, Key key, const Journal *journal)
{
    char byte = (char)key;
    if (move_cursor(field, key) || erase(field, key))
        return true;
    if (key == KEYCODE_CTRL('y'))
        insert(field, (Str){field->killed.items, field->killed.len});
    else if (key == KEYCODE_CTRL('r') || key == ALT('p') || key == ALT('n'))
        field_recall(field, key == ALT('n') ? 1 : -1, journal);
    else if (key >= ' ' && key <= UINT8_MAX)
        insert(field, (Str){&byte, 1});
    else
        return false;
    return true;
}

bool field_is_abandoned_by(const Field *field, Key key)
{
    return key == KEYCODE_ESCAPE || key == KEYCODE_CTRL('c') || key == KEYCODE_CTRL('g') ||
           (key == KEYCODE_CTRL('d') && field->text.len == 0);
}

bool field_takes_alt(Key key)
{
    return key == ALT('b') || key == ALT('f') || key == ALT('d') || key == ALT('p') ||
           key == ALT('n') || key == ALT(KEYCODE_BACKSPACE);
}

void field_paste(Field *field, Str text)
{
    while (str_ends_with(text, STR("\n")))
        text.len--;
    for (size_t i = 0; i < text.len; i++)
        insert(field, (unsigned char)text.ptr[i] < ' ' ? STR(" ") : str_slice(text, i, i + 1));
}

void field_recall(Field *field, int direction, const Journal *journal)
{
    if (direction > 0 && field->age == 0)
        return;
    size_t age = field->age - (size_t)direction;
    const JournalRecord *record =
        age ? journal_find(journal, RECORD_TYPED, str_of(field->name), age - 1) : NULL;
    if (age && !record)
        return;
    if (field->age == 0)
        set_text(&field->draft, field_text(field));
    field_start(field, field->name,
                record ? record->text : (Str){field->draft.items, field->draft.len});
    field->age = age;
}

void field_remember(const Field *field, Journal *journal)
{
    if (field->text.len)
        journal_add(journal,
                    (JournalRecord){RECORD_TYPED, str_of(field->name), .text = field_text(field)});
}
