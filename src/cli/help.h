/* The text of --help, made from the table of options. It fits 80 columns by 24 lines. */
#ifndef WEND_CLI_HELP_H
#define WEND_CLI_HELP_H

#include "base/buffer.h"

void help_write(Buffer *out);

#endif
