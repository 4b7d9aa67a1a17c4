/* One model of the types and the expressions of all dialects. A term says how a type is found:
 *
 *     for (a, b) in f(x)?        a is ITEM 0 of APPLY "for" of VALUE_AT f
 *     f(x)?                      is APPLY "?" of CALL of NAME f
 *     Vec<&Item>                 is NAMED Vec, with the list NAMED Item
 *
 * A dialect gives each binding a term whose leaves only say where the source goes on. They are read
 * when a question needs them. Pointers, references and qualifiers are not part of the model. */
#ifndef WEND_SYNTAX_DIALECTS_TERMS_H
#define WEND_SYNTAX_DIALECTS_TERMS_H

#include "syntax/dialects/scopes.h"

typedef enum {
    TERM_UNKNOWN,
    TERM_TYPE_AT,     /* the type that is written from the lexeme `at` on */
    TERM_VALUE_AT,    /* the expression that begins there */
    TERM_EXPECTED_AT, /* what the code around expects of that expression */
    TERM_ENDING_AT,   /* the operand that ends there */

    TERM_NAMED,    /* the type whose last name is `at`, with the arguments `list` */
    TERM_BUILT_IN, /* the language's own type `name`, likewise; a string stands at `at`, and a
                      function's `this` is `of` */
    TERM_BODY,     /* the type whose members stand in the braces at `at` */
    TERM_EITHER,   /* one of `list` */
    TERM_ALL,      /* all of `list` at once: `A & B` */
    TERM_OWN_TYPE, /* `Self`: the type around `at`, or whichever derives from it */
    TERM_CLASS,    /* the type `of` itself, as a value */
    TERM_INSTANCE, /* a value of the type that `of` names: `T{...}` */

    TERM_NAME,       /* what the name at `at` means, with the type arguments `list` */
    TERM_SELF,       /* `this` at `at` */
    TERM_SUPER,      /* likewise, without its own members */
    TERM_MODULE,     /* `crate`, `super` or `self` before `::` */
    TERM_FUNCTION,   /* the closure whose region is `number` */
    TERM_CALL,       /* of `of`, with the arguments in the bracket at `at` */
    TERM_APPLY,      /* the operation `name` on `of`: see Yield */
    TERM_ITEM,       /* item `number` of the tuple `of` */
    TERM_FIELD,      /* the member of `of` that the name or string at `at` spells */
    TERM_INDEX,      /* `of[...]`, with the bracket at `at`; `number` is 1 if that holds a type */
    TERM_PAYLOAD,    /* item `number` of `of`, matched as the variant at `at`: `Some(x)` */
    TERM_COMPLETED,  /* the type `of`, whose gaps the value `list` fills: `Vec<_>` */
    TERM_ARITHMETIC, /* of the two operands in `list` */

    TERM_ARGUMENT,  /* what the call `of` takes as its argument `number` */
    TERM_PARAMETER, /* parameter `number` of the function `of` */
    TERM_RESULT,    /* its result */
} TermKind;

struct Term {
    TermKind kind;
    uint32_t at;
    uint32_t number;
    const char *name;
    const Term *of;
    const Term *list;
    const Term *next; /* in the list that it is part of */
};

/* Built-in types that all dialects call alike. A function's last argument is its result. */
#define TYPE_TUPLE "tuple"
#define TYPE_FUNCTION "fn"
#define TYPE_NULL "null"
#define TYPE_STRING "String"

/* A row of a language's library: what members of its standard types yield.
 *
 *     {"Vec []", "first last", "Option<$0>"}
 *     {"Option", "map", "Option<$r>", "fn<$0,?>"}
 *
 * An owner may also be a module, "-" for none, "+" for any type of the tree, or "*" for any. Beside
 * names there are the operations "for" (what a loop takes), "key", "[]", "[:]", "await", "with",
 * "?", "()" (the function that it is), "." (any member), "*" (whose members it has too), "="
 * (what it is another name for) , "is" (what it proves), "^" (the names of all its bases) and
 * "methods" (those of an interface's).
 *
 *     $0 $1     the owner's type arguments    $s    the owner          ?        unknown
 *     $a $b     the call's arguments          $t    its type argument  $c       an instance of $a
 *     $r        its last argument's result    A|B   the first known    A.name   a member or
 * operation A.name()  a method's result */
typedef struct {
    const char *owners; /* NULL ends the table */
    const char *names;
    const char *yields;
    const char *takes; /* what it expects of an argument, or NULL */
} Yield;

/* A place in a file from which terms are read. */
typedef struct {
    const Scopes *scopes;
    Arena *arena;
    uint32_t at;
    uint32_t end; /* a chain of members and calls stops here, unless this is 0 */
    unsigned depth;
} TermReader;

/* Reads a form that only its language has, or gives NULL and reads nothing. */
typedef const Term *TermForm(TermReader *reader);

/* What is particular to a language's types and expressions. All but `library` may be NULL. */
struct Typing {
    TermForm *type;
    TermForm *operand;
    TermForm *expected;
    const char *array;     /* the name of the type of `[a, b]` and of `T[]` */
    const char *arguments; /* the bracket that holds type arguments */
    const char *joiner;    /* between the parts of a TERM_ALL */
    const char *prelude;   /* the names that every file has from outside the tree */
    const char *anything;  /* types that say nothing of a value's members */
    const char *target;    /* the member type whose members a type has too */
    const char *spellings; /* how it writes the types of literals: "boolean=bool". `?` is unknown */
    const Yield *library;
};

extern const Typing typing_go, typing_java, typing_python, typing_rust, typing_script;

/* These read from `reader->at` on and leave it after what they have read. None gives NULL. */
const Term *terms_type(TermReader *reader);
const Term *terms_single_type(TermReader *reader); /* without `| B` */
const Term *terms_value(TermReader *reader);
const Term *terms_operand(TermReader *reader); /* without binary operators */

/* The list of the type arguments there, or NULL. */
const Term *terms_type_arguments(TermReader *reader);

/* The operand whose last lexeme is `reader->at`. */
const Term *terms_ending_at(TermReader *reader);

/* The call whose bracket opens at `reader->at`; NULL if that only groups. */
const Term *terms_call_at(TermReader *reader);

/* What is expected of the expression at `reader->at`; NULL if nothing is. */
const Term *terms_expected(TermReader *reader);

/* What `read` makes of each item in the bracket at `reader->at`, as a list. */
const Term *terms_items(TermReader *reader, TermForm *read);

/* The `,` or the closing bracket that ends the item at `at`. */
uint32_t terms_item_end(const Scopes *scopes, uint32_t at);

/* The region of the closure that begins at `at`, or 0. */
uint32_t terms_closure_at(const Scopes *scopes, uint32_t at);

/* A list that grows at its end. A zeroed one is empty. */
typedef struct {
    const Term *first;
    Term *last;
} TermList;

/* Appends a copy of `term`, which may be NULL for an unknown one. */
void terms_append(Arena *arena, TermList *list, const Term *term);

static inline const Term *terms_new(Arena *arena, Term term)
{
    return arena_copy(arena, &term, sizeof term);
}

static inline const Term *terms_at(Arena *arena, TermKind kind, uint32_t at)
{
    return terms_new(arena, (Term){.kind = kind, .at = at});
}

static inline const Term *terms_apply(Arena *arena, const char *operation, const Term *of)
{
    return terms_new(arena, (Term){.kind = TERM_APPLY, .name = operation, .of = of});
}

static inline const Term *terms_part(Arena *arena, TermKind kind, const Term *of, uint32_t number)
{
    return terms_new(arena, (Term){.kind = kind, .of = of, .number = number});
}

/* `list` is NULL, a list, or a term that is in none. */
static inline const Term *terms_built_in(Arena *arena, const char *name, const Term *list)
{
    return terms_new(arena, (Term){.kind = TERM_BUILT_IN, .name = name, .list = list});
}

/* The list of `first` and `second`. */
const Term *terms_pair(Arena *arena, const Term *first, const Term *second);

/* The type of a function with this list of parameters. */
const Term *terms_function(Arena *arena, const Term *parameters, const Term *result);

static inline const Lexeme *terms_lexeme(const TermReader *reader, int ahead)
{
    return scopes_lexeme(reader->scopes, reader->at + (uint32_t)ahead);
}

/* Is the lexeme so far ahead one of `words`? */
static inline bool terms_see(const TermReader *reader, int ahead, const char *words)
{
    return scopes_is(reader->scopes, reader->at + (uint32_t)ahead, words);
}

/* Passes one lexeme, or a pair of brackets with all that they hold. */
static inline void terms_pass(TermReader *reader)
{
    reader->at =
        terms_lexeme(reader, 0)->opens ? terms_lexeme(reader, 0)->link + 1 : reader->at + 1;
}

/* Likewise, if it is one of `words`. */
static inline bool terms_take(TermReader *reader, const char *words)
{
    bool is_there = terms_see(reader, 0, words);
    if (is_there)
        terms_pass(reader);
    return is_there;
}

/* A reader for another place, one level deeper. */
static inline TermReader terms_from(const TermReader *reader, uint32_t at)
{
    return (TermReader){reader->scopes, reader->arena, at, .depth = reader->depth + 1};
}

/* What is nested deeper, or has more parts in one list, is unknown. */
enum { TERMS_DEPTH_MAX = 24, TERMS_ITEMS_MAX = 64 };

#endif
