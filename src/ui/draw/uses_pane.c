#include "ui/draw/uses_pane.h"

#include "ui/draw/draw.h"
#include "ui/draw/rows.h"

static bool is_use(const Item *item)
{
    return !role_declares(item->role);
}

static void draw_uses_title(Browser *browser, Area area)
{
    const Results *uses = browser->uses;
    size_t count = 0;
    vec_each (Item *, item, &uses->items)
        count += is_use(*item);
    Pen pen = draw_title(browser, area, "Uses", false);
    pen_skip(&pen, 1);
    draw_shortened(browser, &pen, STYLE_MATCH, uses->heading.subject, area.width / 3);
    if (uses->is_done)
        draw_format(browser, &pen, STYLE_TITLE, "  %zu%s", count,
                    uses->is_cut || uses->heading.notice.len ? "+" : "");
    pen_skip(&pen, 2);
    draw_shortened(browser, &pen, STYLE_NOTE, buffer_str(&browser->definition_caption),
                   pen_room(&pen) - 2);
    pen_skip(&pen, 1);
    draw_rule(browser, &pen);
}

void uses_pane_draw(Browser *browser)
{
    Area area = browser->layout.panes[PANE_DEFINITION];
    const Results *uses = browser->uses;
    draw_uses_title(browser, area);
    Items shown = {0};
    int for_places = 0;
    vec_each (Item *, item, &uses->items) {
        if (!is_use(*item) || (int)shown.len + 1 >= area.height ||
            (browser->hides_tests && (*item)->is_test))
            continue;
        vec_push(&shown, *item);
        for_places = rows_place_width(*item) > for_places ? rows_place_width(*item) : for_places;
    }
    for_places = for_places < area.width / 3 ? for_places : area.width / 3;
    for (size_t i = 0; i < shown.len; i++) {
        Pen pen = rows_start(browser, area, 1 + (int)i, false, false, shown.items[i]->sure);
        rows_draw_place(browser, &pen, shown.items[i], for_places);
        pen_skip(&pen, 2);
        rows_draw_text(browser, &pen, shown.items[i], shown.items[i]->note);
    }
    if (shown.len == 0 && uses->is_done && browser->progress.complete) {
        Pen pen = draw_pen(browser, area, 1, STYLE_TEXT);
        draw_format(browser, &pen, STYLE_NOTE, " %.*s", STR_ARG(uses->heading.remark));
    }
    vec_free(&shown);
}
