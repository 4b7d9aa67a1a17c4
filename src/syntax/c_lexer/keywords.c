/* The keywords that shape a declaration or a statement. Others, such as `this` and the casts, read
 * well enough as names. */
#include "base/memory.h"
#include "syntax/c_lexer/token.h"

typedef struct {
    const char *text;
    uint8_t length;
    uint8_t type;
} Keyword;

#define WORD(text, type)                     \
    {                                        \
        text, sizeof(text) - 1, TOKEN_##type \
    }
#define INITIAL(letter, ...)             \
    [(letter) - '_'] = (const Keyword[]) \
    {                                    \
        __VA_ARGS__,                     \
        {                                \
            0                            \
        }                                \
    }

static const Keyword *const by_initial['z' - '_' + 1] = {
    INITIAL('_', WORD("__attribute__", ATTRIBUTE), WORD("__attribute", ATTRIBUTE),
            WORD("__declspec", ATTRIBUTE), WORD("__asm__", ATTRIBUTE), WORD("__asm", ATTRIBUTE),
            WORD("_Alignas", ATTRIBUTE), WORD("_Pragma", ATTRIBUTE), WORD("__typeof__", TYPEOF),
            WORD("__typeof", TYPEOF), WORD("__inline__", MODIFIER), WORD("__inline", MODIFIER),
            WORD("__volatile__", MODIFIER), WORD("__restrict", MODIFIER),
            WORD("__restrict__", MODIFIER), WORD("__extension__", MODIFIER),
            WORD("__thread", MODIFIER), WORD("_Thread_local", MODIFIER),
            WORD("_Noreturn", MODIFIER), WORD("_Bool", BUILTIN), WORD("_Complex", BUILTIN),
            WORD("__signed__", BUILTIN), WORD("__int128", BUILTIN), WORD("__int64", BUILTIN),
            WORD("__auto_type", AUTO), WORD("_Static_assert", ASSERT), WORD("_Alignof", SIZEOF),
            WORD("__alignof__", SIZEOF), WORD("__alignof", SIZEOF), WORD("_Atomic", TYPEOF),
            WORD("__decltype", TYPEOF), WORD("__typeof_unqual__", TYPEOF), WORD("__const", CONST),
            WORD("__const__", CONST), WORD("__volatile", MODIFIER), WORD("_Nullable", MODIFIER),
            WORD("_Nonnull", MODIFIER), WORD("__complex__", BUILTIN), WORD("_BitInt", BUILTIN),
            WORD("__pragma", ATTRIBUTE), WORD("__interface", CLASS)),
    INITIAL('a', WORD("auto", AUTO), WORD("asm", ATTRIBUTE), WORD("alignas", ATTRIBUTE),
            WORD("alignof", SIZEOF)),
    INITIAL('b', WORD("break", BREAK)),
    INITIAL('c', WORD("const", CONST), WORD("char", BUILTIN), WORD("case", CASE),
            WORD("continue", BREAK), WORD("class", CLASS), WORD("constexpr", CXX_MODIFIER),
            WORD("consteval", CXX_MODIFIER), WORD("constinit", CXX_MODIFIER), WORD("catch", CATCH),
            WORD("co_return", RETURN), WORD("co_await", AWAIT), WORD("co_yield", AWAIT)),
    INITIAL('d', WORD("do", DO), WORD("double", BUILTIN), WORD("default", DEFAULT),
            WORD("decltype", TYPEOF), WORD("delete", DELETE)),
    INITIAL('e', WORD("else", ELSE), WORD("enum", ENUM), WORD("extern", EXTERN),
            WORD("explicit", CXX_MODIFIER)),
    INITIAL('f', WORD("for", FOR), WORD("float", BUILTIN), WORD("friend", FRIEND)),
    INITIAL('g', WORD("goto", GOTO)),
    INITIAL('i', WORD("int", BUILTIN), WORD("if", IF), WORD("inline", MODIFIER)),
    INITIAL('l', WORD("long", BUILTIN)),
    INITIAL('m', WORD("mutable", CXX_MODIFIER)),
    INITIAL('n', WORD("namespace", NAMESPACE), WORD("new", NEW), WORD("noexcept", NOEXCEPT)),
    INITIAL('o', WORD("operator", OPERATOR)),
    INITIAL('p', WORD("public", ACCESS), WORD("private", ACCESS), WORD("protected", ACCESS)),
    INITIAL('r', WORD("return", RETURN), WORD("register", MODIFIER), WORD("restrict", MODIFIER)),
    INITIAL('s', WORD("struct", STRUCT), WORD("static", STATIC), WORD("sizeof", SIZEOF),
            WORD("short", BUILTIN), WORD("signed", BUILTIN), WORD("switch", WHILE),
            WORD("static_assert", ASSERT)),
    INITIAL('t', WORD("typedef", TYPEDEF), WORD("typeof", TYPEOF), WORD("template", TEMPLATE),
            WORD("typename", TYPENAME), WORD("thread_local", MODIFIER), WORD("throw", NOEXCEPT),
            WORD("try", TRY), WORD("typeof_unqual", TYPEOF)),
    INITIAL('u', WORD("unsigned", BUILTIN), WORD("union", UNION), WORD("using", USING)),
    INITIAL('v', WORD("void", BUILTIN), WORD("volatile", MODIFIER), WORD("virtual", VIRTUAL)),
    INITIAL('w', WORD("while", WHILE)),
};

TokenType token_type_of_word(Str word, bool is_cxx)
{
    enum { LONGEST = 17 };
    if (word.len < 2 || word.len > LONGEST || word.ptr[0] < '_' || word.ptr[0] > 'z')
        return TOKEN_NAME;
    for (const Keyword *row = by_initial[word.ptr[0] - '_']; row && row->text; row++)
        if (row->length == word.len && row->text[1] == word.ptr[1] &&
            memcmp(row->text, word.ptr, word.len) == 0)
            return is_cxx || row->type < TOKEN_CLASS ? row->type : TOKEN_NAME;
    return TOKEN_NAME;
}

TokenType token_type_of_operator_word(Str word)
{
    static const Keyword words[] = {
        WORD("and", AND),        WORD("or", COMPARE),       WORD("not", NOT),
        WORD("xor", ARITHMETIC), WORD("bitor", ARITHMETIC), WORD("bitand", AMPERSAND),
        WORD("compl", TILDE),    WORD("not_eq", COMPARE),   WORD("and_eq", UPDATE),
        WORD("or_eq", UPDATE),   WORD("xor_eq", UPDATE),
    };
    for (const Keyword *row = words; row < words + COUNT_OF(words); row++)
        if (row->text[0] == word.ptr[0] && row->length == word.len &&
            memcmp(row->text, word.ptr, word.len) == 0)
            return row->type;
    return TOKEN_NAME;
}
