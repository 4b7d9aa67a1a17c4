/* A row as one line of JSON. wend(1) lists the fields. */
#ifndef WEND_CLI_JSON_ROW_H
#define WEND_CLI_JSON_ROW_H

#include "cli/printer.h"

void json_row_print(Printer *printer, const Row *row);

#endif
