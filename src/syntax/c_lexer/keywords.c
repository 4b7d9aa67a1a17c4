/* The keywords that shape a declaration or a statement, and the words for operators. Others, such
 * as `this` and the casts, read well enough as names. */
#include "base/memory.h"
#include "syntax/c_lexer/token.h"

static const struct {
    TokenType type;
    const char *words;
} rows[] = {
    {TOKEN_BUILTIN, "char double float int long short signed unsigned void _BitInt _Bool _Complex "
                    "__complex__ __int128 __int64 __signed__"},
    {TOKEN_AUTO, "auto __auto_type"},
    {TOKEN_CONST, "const __const __const__"},
    {TOKEN_STATIC, "static"},
    {TOKEN_EXTERN, "extern"},
    {TOKEN_TYPEDEF, "typedef"},
    {TOKEN_MODIFIER,
     "inline register restrict thread_local volatile __extension__ __inline __inline__ _Nonnull "
     "_Noreturn _Nullable __restrict __restrict__ __thread _Thread_local __volatile __volatile__"},
    {TOKEN_ATTRIBUTE,
     "alignas asm _Alignas __asm __asm__ __attribute __attribute__ __declspec _Pragma __pragma"},
    {TOKEN_TYPEOF,
     "decltype typeof typeof_unqual _Atomic __decltype __typeof __typeof__ __typeof_unqual__"},
    {TOKEN_SIZEOF, "alignof sizeof _Alignof __alignof __alignof__"},
    {TOKEN_ASSERT, "static_assert _Static_assert"},
    {TOKEN_STRUCT, "struct"},
    {TOKEN_UNION, "union"},
    {TOKEN_ENUM, "enum"},
    {TOKEN_IF, "if"},
    {TOKEN_ELSE, "else"},
    {TOKEN_FOR, "for"},
    {TOKEN_WHILE, "switch while"},
    {TOKEN_DO, "do"},
    {TOKEN_CASE, "case"},
    {TOKEN_DEFAULT, "default"},
    {TOKEN_GOTO, "goto"},
    {TOKEN_RETURN, "co_return return"},
    {TOKEN_BREAK, "break continue"},
    {TOKEN_CLASS, "class __interface"},
    {TOKEN_NAMESPACE, "namespace"},
    {TOKEN_USING, "using"},
    {TOKEN_TEMPLATE, "template"},
    {TOKEN_TYPENAME, "typename"},
    {TOKEN_OPERATOR, "operator"},
    {TOKEN_ACCESS, "private protected public"},
    {TOKEN_FRIEND, "friend"},
    {TOKEN_VIRTUAL, "virtual"},
    {TOKEN_CXX_MODIFIER, "consteval constexpr constinit explicit mutable"},
    {TOKEN_NOEXCEPT, "noexcept throw"},
    {TOKEN_NEW, "new"},
    {TOKEN_DELETE, "delete"},
    {TOKEN_AWAIT, "co_await co_yield"},
    {TOKEN_TRY, "try"},
    {TOKEN_CATCH, "catch"},
    {TOKEN_AMPERSAND, "bitand"},
    {TOKEN_AND, "and"},
    {TOKEN_UPDATE, "and_eq or_eq xor_eq"},
    {TOKEN_NOT, "not"},
    {TOKEN_TILDE, "compl"},
    {TOKEN_COMPARE, "not_eq or"},
    {TOKEN_ARITHMETIC, "bitor xor"},
};

typedef struct {
    Str text;
    TokenType type;
} Keyword;

/* So many that a name seldom meets a keyword's slot. */
enum { SLOT_COUNT = 2048 };

static Keyword keywords[UINT8_MAX + 1];
static uint8_t slots[SLOT_COUNT]; /* places in `keywords`, where 0 is none */

__attribute__((constructor)) static void fill_slots(void)
{
    uint8_t count = 0;
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        for (Str rest = str_of(rows[i].words); rest.len;) {
            Str word = str_take(&rest, ' ');
            uint32_t slot = token_hash(word);
            keywords[++count] = (Keyword){word, rows[i].type};
            while (slots[slot % SLOT_COUNT])
                slot++;
            slots[slot % SLOT_COUNT] = count;
        }
}

TokenType token_type_of_hashed(Str word, uint32_t hash)
{
    for (; slots[hash % SLOT_COUNT]; hash++) {
        const Keyword *keyword = &keywords[slots[hash % SLOT_COUNT]];
        if (str_equal(keyword->text, word))
            return keyword->type;
    }
    return TOKEN_NAME;
}

TokenType token_type_of_word(Str word, bool is_cxx)
{
    TokenType type = token_type_of_hashed(word, token_hash(word));
    return type > TOKEN_NAME && (is_cxx || type < TOKEN_CLASS) ? type : TOKEN_NAME;
}
