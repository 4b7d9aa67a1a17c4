#include "lsp/kinds.h"

#include "base/memory.h"

typedef struct {
    const char *names;
    SymbolKind symbol;
    SemanticType semantic;
} KindRow;

/* The last is for any other kind of ctags. */
static const KindRow table[] = {
    {"local variable", SYMBOL_VARIABLE, SEMANTIC_VARIABLE},
    {"argument", SYMBOL_VARIABLE, SEMANTIC_PARAMETER},
    {"member field property", SYMBOL_FIELD, SEMANTIC_PROPERTY},
    {"function", SYMBOL_FUNCTION, SEMANTIC_FUNCTION},
    {"method", SYMBOL_METHOD, SEMANTIC_METHOD},
    {"macro", SYMBOL_CONSTANT, SEMANTIC_MACRO},
    {"constant", SYMBOL_CONSTANT, SEMANTIC_VARIABLE},
    {"struct union", SYMBOL_STRUCT, SEMANTIC_STRUCT},
    {"class", SYMBOL_CLASS, SEMANTIC_CLASS},
    {"interface trait", SYMBOL_INTERFACE, SEMANTIC_INTERFACE},
    {"typedef type alias", SYMBOL_CLASS, SEMANTIC_TYPE},
    {"enum", SYMBOL_ENUM, SEMANTIC_ENUM},
    {"enumerator", SYMBOL_ENUM_MEMBER, SEMANTIC_ENUM_MEMBER},
    {"namespace", SYMBOL_NAMESPACE, SEMANTIC_NAMESPACE},
    {"module", SYMBOL_MODULE, SEMANTIC_NAMESPACE},
    {"package", SYMBOL_PACKAGE, SEMANTIC_NAMESPACE},
    {"file", SYMBOL_FILE, SEMANTIC_NONE},
    {NULL, SYMBOL_KEY, SEMANTIC_NONE},
};

static const KindRow *row_of(Str kind)
{
    const KindRow *row = table;
    while (row->names && !str_list_has(row->names, kind))
        row++;
    return row;
}

SymbolKind kinds_symbol(Str kind)
{
    return row_of(kind)->symbol;
}

SemanticType kinds_semantic(Str kind)
{
    return row_of(kind)->semantic;
}

static void put_words(JsonWriter *out, const char *key, Str words)
{
    json_begin_array(out, key);
    while (words.len > 0)
        json_put_text(out, NULL, str_take(&words, ' '));
    json_end_array(out);
}

void kinds_put_legend(JsonWriter *out, const char *key)
{
    json_begin_object(out, key);
    put_words(out, "tokenTypes",
              STR("namespace type class enum interface struct parameter variable property "
                  "enumMember function method macro comment"));
    put_words(out, "tokenModifiers", STR("declaration definition modification inactive"));
    json_end_object(out);
}
