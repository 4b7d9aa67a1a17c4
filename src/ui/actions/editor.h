/* Opening the cursor's position in the user's editor. */
#ifndef WEND_UI_ACTIONS_EDITOR_H
#define WEND_UI_ACTIONS_EDITOR_H

#include "ui/actions/handler.h"

Handler editor_open;

/* Its arguments, ending in NULL, in `arena`. `editor` is the user's own shell text, as in $EDITOR.
 * `path` is absolute, and reaches the shell only as an argument, never as text to interpret.
 * `column` counts characters from 1. */
const char *const *editor_command(Arena *arena, Str editor, Str path, uint32_t line,
                                  uint32_t column);

#endif
