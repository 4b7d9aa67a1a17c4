/* What the index records about a file: its definitions and its #include lines. */
#ifndef WEND_SYNTAX_TEXT_TAG_H
#define WEND_SYNTAX_TEXT_TAG_H

#include "base/vec.h"

typedef enum {
    KIND_NONE,
    KIND_FUNCTION,
    KIND_METHOD,
    KIND_MACRO,
    KIND_VARIABLE,
    KIND_MEMBER,
    KIND_LOCAL,
    KIND_ARGUMENT,
    KIND_STRUCT,
    KIND_UNION,
    KIND_CLASS,
    KIND_ENUM,
    KIND_ENUMERATOR,
    KIND_TYPEDEF,
    KIND_NAMESPACE,
    KIND_LABEL,
    KIND_FILE,
    KIND_OTHER, /* a ctags kind with no counterpart here */

    /* The rest are clues, not definitions: they lead to what a macro or a `using` may define. */
    /* A name passed to a macro among declarations. `scope` is the macro, a space and the number of
     * the argument, which is 0 for a name that the macro's own body lists. */
    KIND_MACRO_ARGUMENT,
    KIND_MACRO_WORD,  /* a name that a macro's body declares; `scope` is the macro */
    KIND_MACRO_PIECE, /* text that a macro's body pastes with `##` */
    KIND_MACRO_ALIAS, /* the `b` of `#define m b` or `#define m a.b`; `scope` is the macro */
    KIND_USING,       /* `using other::name;` */
    KIND_COUNT
} Kind;

enum {
    TAG_DECLARATION = 1 << 0, /* a prototype or an `extern` line */
    TAG_STATIC = 1 << 1,      /* the word `static` stands in it */
};

/* Stands in a scope for a part that has no name. */
#define TAG_ANONYMOUS "(anonymous)"

typedef struct {
    Str name;
    Str scope; /* parts joined by "::" in every language */
    Str label; /* outside C and C++, ctags' name for the kind; else empty */
    uint32_t line;
    uint32_t end_line; /* outside C and C++, where ctags gives one; else 0 */
    uint8_t kind;      /* a Kind */
    uint8_t flags;
} Tag;

typedef VEC(Tag) Tags;

enum {
    INCLUDE_ANGLED = 1 << 0, /* written <path> */
    INCLUDE_NESTED = 1 << 1, /* stands inside a function, class, enum, namespace or initialiser */
    INCLUDE_CONDITIONAL = 1 << 2, /* some builds leave it out */
    INCLUDE_IN_ARM = 1 << 3,      /* under any #if but an include guard, even an #ifndef */
};

typedef struct {
    Str path; /* as written */
    uint32_t line;
    uint8_t flags;
} Include;

typedef VEC(Include) Includes;

/* The `kind` field of a row: "function", "member". Empty for KIND_NONE, KIND_OTHER and clues. */
Str kind_name(Kind kind);

static inline bool kind_is_clue(Kind kind)
{
    return kind >= KIND_MACRO_ARGUMENT;
}

static inline bool tag_is_definition(const Tag *tag)
{
    return !kind_is_clue(tag->kind) && !(tag->flags & TAG_DECLARATION);
}

#endif
