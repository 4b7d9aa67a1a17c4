/* The protocol's names for the kinds of things. */
#ifndef WEND_LSP_KINDS_H
#define WEND_LSP_KINDS_H

#include "lsp/json.h"

/* The protocol's SymbolKind. */
typedef enum {
    SYMBOL_FILE = 1,
    SYMBOL_MODULE = 2,
    SYMBOL_NAMESPACE = 3,
    SYMBOL_PACKAGE = 4,
    SYMBOL_CLASS = 5,
    SYMBOL_METHOD = 6,
    SYMBOL_FIELD = 8,
    SYMBOL_ENUM = 10,
    SYMBOL_INTERFACE = 11,
    SYMBOL_FUNCTION = 12,
    SYMBOL_VARIABLE = 13,
    SYMBOL_CONSTANT = 14,
    SYMBOL_KEY = 20,
    SYMBOL_ENUM_MEMBER = 22,
    SYMBOL_STRUCT = 23,
} SymbolKind;

/* The types of semantic tokens, in the order of the legend. */
typedef enum {
    SEMANTIC_NAMESPACE,
    SEMANTIC_TYPE,
    SEMANTIC_CLASS,
    SEMANTIC_ENUM,
    SEMANTIC_INTERFACE,
    SEMANTIC_STRUCT,
    SEMANTIC_PARAMETER,
    SEMANTIC_VARIABLE,
    SEMANTIC_PROPERTY,
    SEMANTIC_ENUM_MEMBER,
    SEMANTIC_FUNCTION,
    SEMANTIC_METHOD,
    SEMANTIC_MACRO,
    SEMANTIC_COMMENT,
    SEMANTIC_NONE,
} SemanticType;

/* And their modifiers. */
enum {
    SEMANTIC_DECLARATION = 1 << 0,
    SEMANTIC_DEFINITION = 1 << 1,
    SEMANTIC_MODIFICATION = 1 << 2,
    SEMANTIC_INACTIVE = 1 << 3,
};

/* Both take the `kind` of a row. */
SymbolKind kinds_symbol(Str kind);
SemanticType kinds_semantic(Str kind);

void kinds_put_legend(JsonWriter *out, const char *key);

#endif
