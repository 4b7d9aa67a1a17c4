/* The parts of Go's signatures, which declarations and function types share. */
#ifndef WEND_SYNTAX_DIALECTS_GO_TYPING_H
#define WEND_SYNTAX_DIALECTS_GO_TYPING_H

#include "syntax/dialects/terms.h"

/* The types in the bracket at `reader->at`. The `number` of each is the lexeme of its name, or 0.
 */
const Term *go_typing_parameters(TermReader *reader);

/* What follows the parameters: one type, or a tuple. */
const Term *go_typing_results(TermReader *reader);

#endif
