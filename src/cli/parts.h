/* The parts of a row that every format prints alike. */
#ifndef WEND_CLI_PARTS_H
#define WEND_CLI_PARTS_H

#include "cli/printer.h"

void parts_add_number(Buffer *out, uint32_t number);

/* The row's text, or as much of it around the name as --max-columns allows. No UTF-8 character is
 * cut in two. */
Str parts_shown_text(const Printer *printer, const Row *row);
size_t parts_bytes_cut_before(Str shown, const Row *row);

/* Empty without --explain. It lies in the printer's `scratch`. */
Str parts_evidence(Printer *printer, const Row *row);

#endif
