#include "ui/draw/abridge.h"

#include "term/glyph.h"

Str abridge_mark(void)
{
    return glyph_has_unicode() ? STR("…") : STR("~");
}

static bool fits(Str text, int width)
{
    return width >= 0 && glyph_offset_at(text, (size_t)width, 1) == text.len;
}

static void add_ends(Str text, int width, Buffer *out)
{
    if (fits(text, width)) {
        buffer_add(out, text);
    } else if (width > 0) {
        size_t head = (size_t)(width - 1) / 2;
        buffer_add(out, str_slice(text, 0, glyph_offset_at(text, head, 1)));
        buffer_add(out, abridge_mark());
        buffer_add(out, glyph_tail(text, (size_t)width - head - 1));
    }
}

/* The longest end of `path` that starts with a slash and fits; or nothing. */
static Str last_parts(Str path, int width)
{
    Str tail = glyph_tail(path, width > 0 ? (size_t)width : 0);
    while (tail.len && tail.ptr[0] != '/')
        tail = str_slice(tail, 1, tail.len);
    return tail;
}

void abridge_path(Str path, int width, Buffer *out)
{
    if (fits(path, width)) {
        buffer_add(out, path);
        return;
    }
    Str rest = path;
    Str head = str_slice(path, 0, str_take(&rest, '/').len + 1);
    Str tail = last_parts(rest, width - (int)glyph_columns(head, 1) - 1);
    if (tail.len == 0) {
        head.len = 0;
        tail = last_parts(path, width - 1);
    }
    if (tail.len == 0) {
        add_ends(str_after_last(path, '/'), width, out);
        return;
    }
    buffer_add(out, head);
    buffer_add(out, abridge_mark());
    buffer_add(out, tail);
}

/* The offset after the first "::", or 0. */
static size_t after_joint(Str text)
{
    for (size_t end = 2; end <= text.len; end++)
        if (text.ptr[end - 2] == ':' && text.ptr[end - 1] == ':')
            return end;
    return 0;
}

/* Appends `text` without as many of its outer scopes as keep it from fitting. */
static void add_unscoped(Str text, int width, Buffer *out)
{
    Str lead = str_slice(text, 0, after_joint(text));
    lead.len -= str_after_last(lead, ' ').len;
    Str name = str_slice(text, lead.len, text.len);
    int room = width - (int)glyph_columns(lead, 1);
    while (!fits(name, room) && after_joint(name))
        name = str_slice(name, after_joint(name), name.len);
    buffer_add(out, lead);
    buffer_add(out, name);
}

void abridge_text(Str text, int width, Buffer *out)
{
    Buffer shorter = {0};
    add_unscoped(text, width, &shorter);
    add_ends(buffer_str(&shorter), width, out);
    vec_free(&shorter);
}

/* Without its last phrase; or if it has only one, without its first word. */
static Str shorter_note(Str note)
{
    for (size_t at = note.len; at-- > 0;) {
        Str rest = str_slice(note, at, note.len);
        if (str_starts_with(rest, STR(" in ")) || str_starts_with(rest, STR("  ")))
            return str_trim(str_slice(note, 0, at));
    }
    return str_equal(str_take(&note, ' '), STR("in")) ? STR("") : note;
}

void abridge_note(Str note, int width, Buffer *out)
{
    Buffer shorter = {0};
    add_unscoped(note, width, &shorter);
    note = buffer_str(&shorter);
    while (note.len && !fits(note, width))
        note = shorter_note(note);
    buffer_add(out, note);
    vec_free(&shorter);
}
