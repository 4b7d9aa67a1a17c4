/* Completion for the shells, whose scripts only pass the words on: `wend --complete WORDS...`. */
#ifndef WEND_CLI_COMPLETE_H
#define WEND_CLI_COMPLETE_H

#include "base/buffer.h"

/* `words` follow the program's name, and the last is the one being typed. The first line appended
 * is "files", "folders" or "words", for what the shell should add by itself. Each further line is
 * a candidate for the whole word, perhaps with a tab and a summary. It never updates the index. */
void complete(int count, char *const *words, Buffer *out);

#endif
