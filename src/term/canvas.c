#include "term/canvas.h"

#include "base/memory.h"

void canvas_reset(Canvas *canvas, int width, int height, Style style)
{
    size_t count = (size_t)width * (size_t)height;
    Cell *cells = memory_resize(canvas->cells, count + 1, sizeof *cells);
    for (size_t i = 0; i < count; i++)
        cells[i] = (Cell){{' '}, style};
    *canvas = (Canvas){.cells = cells, .width = width, .height = height};
}

void canvas_free(Canvas *canvas)
{
    free(canvas->cells);
    *canvas = (Canvas){0};
}

static Cell *cell_at(const Pen *pen, int x)
{
    return &pen->canvas->cells[(size_t)pen->y * (size_t)pen->canvas->width + (size_t)x];
}

Pen canvas_pen(Canvas *canvas, Area area, int row, Style base)
{
    Pen pen = {canvas, area.y + row, area.x, area.x + area.width, base};
    if (pen.end > canvas->width)
        pen.end = canvas->width;
    if (row < 0 || row >= area.height || pen.y < 0 || pen.y >= canvas->height || pen.x < 0)
        pen.end = pen.x;
    for (int x = pen.x; x < pen.end; x++)
        *cell_at(&pen, x) = (Cell){{' '}, base};
    return pen;
}

void pen_glyph(Pen *pen, const Glyph *glyph, Style style)
{
    Cell cell = {{' '}, style_over(pen->base, style)};
    bool is_whole = !glyph->spelling[0] && glyph->width <= pen_room(pen);
    for (int i = 0; i < glyph->width && pen->x < pen->end; i++) {
        if (glyph->spelling[0])
            cell.characters[0] = (unsigned char)glyph->spelling[i];
        else if (is_whole && i == 0)
            memcpy(cell.characters, glyph->characters, sizeof cell.characters);
        else if (is_whole)
            cell = (Cell){{glyph->characters[0] == ' ' ? ' ' : 0}, cell.style};
        *cell_at(pen, pen->x++) = cell;
    }
}

void pen_text(Pen *pen, Str text, Style style)
{
    for (size_t offset = 0; offset < text.len && pen->x < pen->end;) {
        Glyph glyph = glyph_at(text, offset, 0, 1);
        pen_glyph(pen, &glyph, style);
        offset += glyph.bytes;
    }
}

void pen_text_right(Pen *pen, Str text, Style style)
{
    text = glyph_tail(text, (size_t)pen_room(pen));
    Pen right = *pen;
    right.x = pen->end - (int)glyph_columns(text, 1);
    pen->end = right.x;
    pen_text(&right, text, style);
}

void pen_skip(Pen *pen, int columns)
{
    if (columns > 0)
        pen->x += columns < pen_room(pen) ? columns : pen_room(pen);
}

void pen_place_cursor(const Pen *pen)
{
    if (pen_room(pen) == 0)
        return;
    pen->canvas->cursor_x = pen->x;
    pen->canvas->cursor_y = pen->y;
    pen->canvas->shows_cursor = true;
}
