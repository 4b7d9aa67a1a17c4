/* The function behind each request. */
#ifndef WEND_LSP_HANDLERS_H
#define WEND_LSP_HANDLERS_H

#include "lsp/request.h"

/* places.c */
RequestHandler handle_definition;
RequestHandler handle_declaration;
RequestHandler handle_type_definition;
RequestHandler handle_implementation;
RequestHandler handle_references;
RequestHandler handle_highlights;
RequestHandler handle_links;

/* hover.c */
RequestHandler handle_hover;

/* symbols.c */
RequestHandler handle_document_symbols;
RequestHandler handle_workspace_symbols;

/* hierarchies.c */
RequestHandler handle_prepare_calls;
RequestHandler handle_incoming_calls;
RequestHandler handle_outgoing_calls;
RequestHandler handle_prepare_types;
RequestHandler handle_supertypes;
RequestHandler handle_subtypes;

/* tokens.c */
RequestHandler handle_tokens;
RequestHandler handle_tokens_in_range;

#endif
