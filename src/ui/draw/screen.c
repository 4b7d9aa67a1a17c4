#include "ui/draw/screen.h"

#include "ui/draw/document_panes.h"
#include "ui/draw/draw.h"
#include "ui/draw/list_pane.h"
#include "ui/draw/picker_pane.h"
#include "ui/draw/status_line.h"

static void draw_panes(Browser *browser)
{
    const Layout *layout = &browser->layout;
    if (layout->panes[PANE_SOURCE].height)
        document_panes_draw_source(browser);
    if (layout->panes[PANE_DEFINITION].height)
        document_panes_draw_definition(browser);
    if (layout->panes[PANE_LIST].height)
        list_pane_draw(browser);
    for (int row = 0; row < layout->divider.height; row++) {
        Pen pen = draw_pen(browser, layout->divider, row, STYLE_TEXT);
        draw_text(browser, &pen, STYLE_RULE, draw_symbol(SYMBOL_DIVIDER));
    }
}

void screen_draw(Browser *browser)
{
    Area status = browser->layout.status;
    canvas_reset(&browser->canvas, status.width, status.y + status.height,
                 state_style(browser, STYLE_TEXT));
    if (browser->picker.kind)
        picker_pane_draw(browser);
    else if (browser->page.document)
        document_panes_draw_page(browser);
    else
        draw_panes(browser);
    status_line_draw(browser);
}
