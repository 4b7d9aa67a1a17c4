/* The tokens of C and C++, and ways to step through them.
 *
 * Tokens lie in arrays with TOKEN_END entries at both ends, so a neighbour can always be looked at.
 * Brackets always come in pairs: the lexer drops stray ones and adds missing ones. */
#ifndef WEND_SYNTAX_C_LEXER_TOKEN_H
#define WEND_SYNTAX_C_LEXER_TOKEN_H

#include "base/arena.h"
#include "base/vec.h"

/* The order matters: the functions below test for ranges. */
typedef enum {
    TOKEN_END,
    TOKEN_OPEN_PAREN,
    TOKEN_OPEN_SQUARE,
    TOKEN_OPEN_BRACE,
    TOKEN_CLOSE_PAREN,
    TOKEN_CLOSE_SQUARE,
    TOKEN_CLOSE_BRACE,
    TOKEN_NUMBER,
    TOKEN_STRING,
    TOKEN_CHARACTER,
    TOKEN_SEMICOLON,
    TOKEN_COMMA,
    TOKEN_DOT,
    TOKEN_ARROW,
    TOKEN_SCOPE, /* :: */
    TOKEN_COLON,
    TOKEN_QUESTION,
    TOKEN_LESS,
    TOKEN_GREATER, /* `>>` is two of these */
    TOKEN_STAR,
    TOKEN_AMPERSAND,
    TOKEN_AND, /* && */
    TOKEN_ASSIGN,
    TOKEN_UPDATE, /* += and the like */
    TOKEN_STEP,   /* ++ -- */
    TOKEN_SIGN,   /* + - */
    TOKEN_NOT,
    TOKEN_TILDE,
    TOKEN_COMPARE,    /* == != <= >= || */
    TOKEN_ARITHMETIC, /* / % ^ | << */
    TOKEN_ELLIPSIS,
    TOKEN_HASH,
    TOKEN_PASTE, /* ## */
    TOKEN_OTHER,

    TOKEN_NAME, /* from here on, words */
    TOKEN_BUILTIN,
    TOKEN_AUTO,
    TOKEN_CONST,
    TOKEN_STATIC,
    TOKEN_EXTERN,
    TOKEN_TYPEDEF,
    TOKEN_MODIFIER,  /* inline, volatile, register: nothing follows from them here */
    TOKEN_ATTRIBUTE, /* __attribute__, alignas, asm: an aside in parentheses follows */
    TOKEN_TYPEOF,    /* decltype and `_Atomic(` too: a type, given in parentheses */
    TOKEN_SIZEOF,
    TOKEN_ASSERT,
    TOKEN_STRUCT,
    TOKEN_UNION,
    TOKEN_ENUM,
    TOKEN_IF,
    TOKEN_ELSE,
    TOKEN_FOR,
    TOKEN_WHILE, /* and switch */
    TOKEN_DO,
    TOKEN_CASE,
    TOKEN_DEFAULT,
    TOKEN_GOTO,
    TOKEN_RETURN,
    TOKEN_BREAK, /* and continue */

    TOKEN_CLASS, /* from here on, words that are ordinary names in C */
    TOKEN_NAMESPACE,
    TOKEN_USING,
    TOKEN_TEMPLATE,
    TOKEN_TYPENAME,
    TOKEN_OPERATOR,
    TOKEN_ACCESS,
    TOKEN_FRIEND,
    TOKEN_VIRTUAL,
    TOKEN_CXX_MODIFIER, /* explicit, mutable, constexpr */
    TOKEN_NOEXCEPT,     /* and throw */
    TOKEN_NEW,
    TOKEN_DELETE,
    TOKEN_AWAIT, /* co_await, co_yield */
    TOKEN_TRY,
    TOKEN_CATCH,
} TokenType;

enum {
    TOKEN_STARTS_LINE = 1 << 0,
    TOKEN_FOLDED = 1 << 1,          /* a `{` whose contents were skipped: its `}` is next */
    TOKEN_FOLDS_TYPE = 1 << 2,      /* and they seem to define a type */
    TOKEN_HOLDS_SEMICOLON = 1 << 3, /* an opening bracket with a `;` directly inside */
    TOKEN_NOISE = 1 << 4,           /* the parser keeps it from ctags */
    TOKEN_PASTED = 1 << 5,          /* made by `##`: see macro_origin() */
    TOKEN_PAINTED = 1 << 6,         /* a macro's name inside its own expansion */
    TOKEN_UNREAD = 1 << 7,          /* see unit_is_unread() */
};

typedef struct {
    const char *text;
    /* A word's hash; a bracket's distance to its partner; for `,` and `;` the distance back to the
     * bracket around them, or 0. */
    uint32_t value;
    uint16_t length; /* clamped; 0 for a bracket that the lexer added */
    uint8_t type;
    uint8_t flags;
} Token;

typedef VEC(Token) Tokens;

/* The tokens from `first` up to, and without, `end`. */
typedef struct {
    const Token *first;
    const Token *end;
} TokenRange;

static inline Str token_text(const Token *token)
{
    return (Str){token->text, token->length};
}

#define token_spells(token, literal) str_equal(token_text(token), STR(literal))

static inline bool token_is_word(const Token *token)
{
    return token->type >= TOKEN_NAME;
}

static inline bool token_is_keyword(const Token *token)
{
    return token->type > TOKEN_NAME;
}

/* `if`, `return`, `case` and the other keywords that only statements have. */
static inline bool token_is_control(const Token *token)
{
    return token->type >= TOKEN_IF && token->type <= TOKEN_BREAK;
}

static inline bool token_starts_line(const Token *token)
{
    return token->flags & TOKEN_STARTS_LINE;
}

static inline bool token_opens(const Token *token)
{
    return token->type >= TOKEN_OPEN_PAREN && token->type <= TOKEN_OPEN_BRACE;
}

static inline bool token_closes(const Token *token)
{
    return token->type >= TOKEN_CLOSE_PAREN && token->type <= TOKEN_CLOSE_BRACE;
}

/* Does a run of siblings stop here? */
static inline bool token_ends_group(const Token *token)
{
    return token->type == TOKEN_END || token_closes(token);
}

/* Does a declaration or a simple statement stop here at the latest? */
static inline bool token_ends_statement(const Token *token)
{
    return token->type == TOKEN_SEMICOLON || token_ends_group(token);
}

static inline bool token_is_record_key(const Token *token)
{
    return (token->type >= TOKEN_STRUCT && token->type <= TOKEN_ENUM) || token->type == TOKEN_CLASS;
}

static inline bool token_is_access(const Token *token)
{
    return token->type == TOKEN_DOT || token->type == TOKEN_ARROW;
}

static inline bool token_is_pointer_mark(const Token *token)
{
    return token->type >= TOKEN_STAR && token->type <= TOKEN_AND;
}

/* `^`, which also marks Apple's blocks. */
static inline bool token_is_caret(const Token *token)
{
    return token->type == TOKEN_ARITHMETIC && token->text[0] == '^';
}

/* Does no blank part it from the next? */
static inline bool token_touches_next(const Token *token)
{
    return token->text + token->length == token[1].text;
}

static inline const Token *token_partner(const Token *bracket)
{
    return token_opens(bracket) ? bracket + bracket->value : bracket - bracket->value;
}

/* The next sibling: past the whole group, if the token opens one. */
static inline const Token *token_next(const Token *token)
{
    return token_opens(token) ? token + token->value + 1 : token + 1;
}

/* The token after `word`, and after the parentheses that follow it, if any do. */
static inline const Token *token_past_call(const Token *word)
{
    return word[1].type == TOKEN_OPEN_PAREN ? token_next(word + 1) : word + 1;
}

static inline TokenRange token_inside(const Token *opener)
{
    return (TokenRange){opener + 1, opener + opener->value};
}

static inline bool token_range_holds(TokenRange range, const Token *token)
{
    return (uintptr_t)token >= (uintptr_t)range.first && (uintptr_t)token < (uintptr_t)range.end;
}

/* The `value` of a word with this text. */
uint32_t token_hash(Str word);

/* The keyword's type, or TOKEN_NAME. */
TokenType token_type_of_word(Str word, bool is_cxx);

/* The same in C++, given its token_hash(). `and`, `not` and their kin give their operator's. */
TokenType token_type_of_hashed(Str word, uint32_t hash);

/* The bracket that opens the group around `token`, or NULL. */
const Token *token_enclosing(const Token *token);

/* If `less` is a `<` that can open template arguments, the token after their `>`; else NULL. */
const Token *token_skip_angles(const Token *less);

/* Likewise in an expression, where only what follows tells them from comparisons. */
const Token *token_skip_call_angles(const Token *less);

/* If `at` begins the `<<<blocks, threads>>>` of a kernel's launch, the `(` after it; else NULL. */
const Token *token_skip_launch(const Token *at);

/* The token after the name that `operator` begins: `operator>>`, `operator new[]`, `operator T *`.
 * Template arguments, as in `operator== <T>`, are no part of it. */
const Token *token_skip_operator(const Token *keyword);

/* The `<` that a `>` closes, or NULL. */
const Token *token_angles_start(const Token *greater);

typedef enum {
    SPLIT_MACRO,  /* at every comma outside brackets */
    SPLIT_VALUES, /* but not inside the template arguments of a call */
    SPLIT_TYPES,  /* nor inside any template arguments */
} SplitMode;

/* Removes from `rest` and returns its first comma-separated item. */
TokenRange token_take_item(TokenRange *rest, SplitMode mode);

/* Item number `index` of the group that `opener` opens; both ends NULL if there are fewer. */
TokenRange token_item(const Token *opener, size_t index, SplitMode mode);

/* The number of the item of that group in which `token` stands. */
size_t token_item_index(const Token *opener, const Token *token, SplitMode mode);

/* Is it longer than one byte, and without a small letter? */
bool token_is_in_capitals(const Token *name);

/* How much a name looks like a macro, least first. */
typedef enum {
    LIKENESS_NONE,
    LIKENESS_CAPITALS, /* `NO_RETURN`, `Lib_EXPORT`; but not a short one such as `T` or `FILE` */
    LIKENESS_RESERVED, /* `__cold` and `_In_`, as attributes are spelled */
} MacroLikeness;

MacroLikeness token_macro_likeness(const Token *name);

/* Pairs the brackets of `count` tokens, and copies them between TOKEN_END entries in `arena`. */
TokenRange token_seal(Arena *arena, const Token *tokens, size_t count);

#endif
