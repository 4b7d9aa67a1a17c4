#include "syntax/text/tag.h"

Str kind_name(Kind kind)
{
    static const char *const names[KIND_COUNT] = {
        [KIND_FUNCTION] = "function", [KIND_METHOD] = "method",
        [KIND_MACRO] = "macro",       [KIND_VARIABLE] = "variable",
        [KIND_MEMBER] = "member",     [KIND_LOCAL] = "local",
        [KIND_ARGUMENT] = "argument", [KIND_STRUCT] = "struct",
        [KIND_UNION] = "union",       [KIND_CLASS] = "class",
        [KIND_ENUM] = "enum",         [KIND_ENUMERATOR] = "enumerator",
        [KIND_TYPEDEF] = "typedef",   [KIND_NAMESPACE] = "namespace",
        [KIND_LABEL] = "label",       [KIND_FILE] = "file",
    };
    return str_of(kind < KIND_COUNT ? names[kind] : NULL);
}
