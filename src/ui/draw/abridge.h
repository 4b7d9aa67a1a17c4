/* Makes text fit in fewer screen columns, losing what says least. Each appends to `out`. */
#ifndef WEND_UI_DRAW_ABRIDGE_H
#define WEND_UI_DRAW_ABRIDGE_H

#include "base/buffer.h"

/* Stands for what is left out. One column wide. */
Str abridge_mark(void);

/* A path loses whole folders from its middle, then the middle of its base name. */
void abridge_path(Str path, int width, Buffer *out);

/* Other text loses its outer scopes ("llvm::"), then its middle. */
void abridge_text(Str text, int width, Buffer *out);

/* A row's note loses its outer scopes, then whole phrases and words, and may be left empty. */
void abridge_note(Str note, int width, Buffer *out);

/* `off: if !…SPIN_LOCK`: the names of conditions mostly begin alike. */
void abridge_condition(Str condition, int width, Buffer *out);

#endif
