/* Draws the whole browser on its canvas. Drawing starts no work and waits for none. */
#ifndef WEND_UI_DRAW_SCREEN_H
#define WEND_UI_DRAW_SCREEN_H

#include "ui/state/state.h"

void screen_draw(Browser *browser);

#endif
