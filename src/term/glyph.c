#include "term/glyph.h"

#include <langinfo.h>
#include <stdio.h>
#include <wchar.h>

enum { DELETE = 0x7f, LONGEST_GLYPH_BYTES = 4 * GLYPH_CHARACTERS };

static bool is_printable_ascii(char byte)
{
    return byte >= ' ' && byte < DELETE;
}

/* The length of the character at `offset`, or 0 if the locale has none there. */
static size_t decode(Str text, size_t offset, wchar_t *character)
{
    if (!glyph_has_unicode())
        return 0;
    mbstate_t state = {0};
    size_t bytes = mbrtowc(character, text.ptr + offset, text.len - offset, &state);
    return bytes <= text.len - offset ? bytes : 0;
}

/* These have no width, but hide or reorder text rather than decorate a letter. */
static bool is_formatting(wchar_t character)
{
    return (character >= 0x200b && character <= 0x206f) || character == 0x61c ||
           character == 0xfeff || character >= 0xe0000;
}

static void add_combining_marks(Glyph *glyph, Str text, size_t offset)
{
    for (size_t i = 1; i < GLYPH_CHARACTERS; i++) {
        size_t next = offset + glyph->bytes;
        wchar_t mark = 0;
        size_t bytes = next < text.len && (text.ptr[next] & 0x80) ? decode(text, next, &mark) : 0;
        if (bytes == 0 || wcwidth(mark) != 0 || is_formatting(mark))
            return;
        glyph->characters[i] = (uint32_t)mark;
        glyph->bytes += bytes;
    }
}

Glyph glyph_at(Str text, size_t byte_offset, size_t screen_column, unsigned tab_width)
{
    unsigned char byte = (unsigned char)text.ptr[byte_offset];
    Glyph glyph = {.characters = {byte}, .bytes = 1, .width = 1};
    wchar_t character = 0;
    size_t bytes = byte > DELETE ? decode(text, byte_offset, &character) : 1;
    if (is_printable_ascii((char)byte)) {
        add_combining_marks(&glyph, text, byte_offset);
    } else if (byte == '\t') {
        glyph.characters[0] = ' ';
        glyph.width = (int)(tab_width - screen_column % tab_width);
    } else if (byte <= DELETE) {
        glyph.width = snprintf(glyph.spelling, sizeof glyph.spelling, "^%c", byte ^ '@');
    } else if (bytes == 0) {
        glyph.width = snprintf(glyph.spelling, sizeof glyph.spelling, "<%02x>", byte);
    } else if (wcwidth(character) <= 0) {
        glyph.bytes = bytes;
        glyph.width = snprintf(glyph.spelling, sizeof glyph.spelling, "<U+%04X>",
                               (unsigned)character & 0x1fffffU);
    } else {
        glyph = (Glyph){
            .characters = {(uint32_t)character}, .bytes = bytes, .width = wcwidth(character)};
        add_combining_marks(&glyph, text, byte_offset);
    }
    return glyph;
}

/* Passes the glyphs that end at or before `*screen_column`, and sets it to the column reached. */
static size_t advance(Str text, size_t *screen_column, unsigned tab_width)
{
    size_t limit = *screen_column;
    size_t column = 0;
    size_t offset = 0;
    while (offset < text.len) {
        while (column < limit && offset + 1 < text.len && is_printable_ascii(text.ptr[offset]) &&
               is_printable_ascii(text.ptr[offset + 1])) {
            column++;
            offset++;
        }
        Glyph glyph = glyph_at(text, offset, column, tab_width);
        if (column + (size_t)glyph.width > limit)
            break;
        column += (size_t)glyph.width;
        offset += glyph.bytes;
    }
    *screen_column = column;
    return offset;
}

size_t glyph_columns(Str text, unsigned tab_width)
{
    size_t column = SIZE_MAX;
    advance(text, &column, tab_width);
    return column;
}

size_t glyph_offset_at(Str text, size_t screen_column, unsigned tab_width)
{
    return advance(text, &screen_column, tab_width);
}

size_t glyph_before(Str text, size_t byte_offset)
{
    for (size_t back = LONGEST_GLYPH_BYTES; back > 1; back--)
        if (back <= byte_offset && glyph_at(text, byte_offset - back, 0, 1).bytes == back)
            return byte_offset - back;
    return byte_offset ? byte_offset - 1 : 0;
}

Str glyph_tail(Str text, size_t width)
{
    size_t start = text.len;
    while (start > 0) {
        size_t before = glyph_before(text, start);
        size_t glyph_width = (size_t)glyph_at(text, before, 0, 1).width;
        if (glyph_width > width)
            break;
        width -= glyph_width;
        start = before;
    }
    return str_slice(text, start, text.len);
}

bool glyph_has_unicode(void)
{
    return strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
}
