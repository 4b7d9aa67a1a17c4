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
    /* `arch/arm64/…/io.h` says more than `arch/…/asm/io.h`. */
    Str below = rest;
    Str longer = str_slice(path, 0, head.len + str_take(&below, '/').len + 1);
    Str tail = last_parts(below, width - (int)glyph_columns(longer, 1) - 1);
    if (tail.len)
        head = longer;
    else
        tail = last_parts(rest, width - (int)glyph_columns(head, 1) - 1);
    /* A `mod.rs` goes by the name of its folder. */
    Str base = str_after_last(path, '/');
    Str name = base;
    bool needs_folder =
        tail.len == base.len + 1 && last_parts(path, width - 1).len > tail.len &&
        str_list_has("mod lib main index __init__ Makefile Kconfig", str_take(&name, '.'));
    if (tail.len == 0 || needs_folder) {
        head.len = 0;
        tail = last_parts(path, width - 1);
    }
    if (tail.len == 0) {
        add_ends(base, width, out);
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

void abridge_condition(Str condition, int width, Buffer *out)
{
    enum { LEAST_TAIL = 6 };
    Str name = str_without_prefix(str_without_prefix(condition, STR("off: ")), STR("if "));
    name = str_without_prefix(name, STR("!"));
    Str lead = str_slice(condition, 0, condition.len - name.len);
    int room = width - (int)lead.len - 1;
    Str tail = glyph_tail(name, room > 0 ? (size_t)room : 0);
    while (tail.len && tail.ptr > name.ptr && !str_is_one_of(tail.ptr[-1], "_ "))
        tail = str_from(tail, 1);
    if (fits(condition, width)) {
        buffer_add(out, condition);
    } else if (tail.len >= LEAST_TAIL) {
        buffer_add(out, lead);
        buffer_add(out, abridge_mark());
        buffer_add(out, tail);
    } else if (width >= (int)strlen("off")) {
        bool is_off = str_starts_with(lead, STR("off"));
        buffer_printf(out, "%s%s", is_off ? "off" : "if", is_off ? "" : abridge_mark().ptr);
    }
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
