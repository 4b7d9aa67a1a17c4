/* The panes that show a document: Source, Definition, a page, and a picker's preview. */
#ifndef WEND_UI_DRAW_DOCUMENT_PANES_H
#define WEND_UI_DRAW_DOCUMENT_PANES_H

#include "ui/state/state.h"

void document_panes_draw_source(Browser *browser);
void document_panes_draw_definition(Browser *browser);
void document_panes_draw_page(Browser *browser);
void document_panes_draw_preview(Browser *browser);

#endif
