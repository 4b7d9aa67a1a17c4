/* A declaration, or a scope that holds some. Together they form the tree of a Unit.
 *
 * Nothing here is looked up: types and values are the tokens that spell them. */
#ifndef WEND_SYNTAX_C_PARSER_DECL_H
#define WEND_SYNTAX_C_PARSER_DECL_H

#include "syntax/c_lexer/token.h"
#include "syntax/text/tag.h"

typedef struct Unit Unit;
typedef struct Decl Decl;

enum {
    DECL_ONLY_DECLARES = 1 << 0, /* a prototype, an `extern` line, `struct s;` */
    DECL_STATIC = 1 << 1,
    DECL_CONST = 1 << 2,     /* the type before any `*` is const */
    DECL_REFERENCE = 1 << 3, /* `&` */
    DECL_RVALUE = 1 << 4,    /* `&&` */
    DECL_CALLABLE = 1 << 5,  /* a pointer to a function: `type` is what that returns */
    DECL_ARRAY = 1 << 6,
    DECL_VARIADIC = 1 << 7, /* `...`: a function, a macro, or a pack */
    DECL_VIRTUAL = 1 << 8,  /* virtual, override or final stands in it */
    DECL_CONST_METHOD = 1 << 9,
    DECL_CONSTRUCTOR = 1 << 10,
    DECL_DESTRUCTOR = 1 << 11,
    DECL_OPERATOR = 1 << 12,
    DECL_FRIEND = 1 << 13,
    DECL_SPECIALISATION = 1 << 14,
    DECL_TEMPLATE_PARAMETER = 1 << 15,
    /* Its names belong to the scope around it as well: an anonymous struct or namespace, an inline
     * namespace, an unscoped enum, a macro's expansion. */
    DECL_TRANSPARENT = 1 << 16,
    DECL_BLOCK = 1 << 17, /* KIND_NONE: statements, whose names begin where they are declared */
    DECL_INVOCATION = 1 << 18, /* KIND_NONE: a macro, `name`, used where it may declare something */
    DECL_EXPANSION = 1 << 19,  /* KIND_NONE: what the macro `name` became at `anchor` */
    DECL_LAMBDA = 1 << 20,     /* or another function without a name: `requires (T t) {` */
    DECL_USING_NAMESPACE = 1 << 21, /* KIND_USING: `type` spells the namespace */
    DECL_RANGE_ELEMENT = 1 << 22,   /* `for (T name : value)` */
    DECL_BINDING = 1 << 23,         /* `auto [name, other] = value` */
    DECL_DELETED = 1 << 24,
    DECL_RVALUE_METHOD = 1 << 25,
    DECL_PARAMETERS_READ = 1 << 26,
    /* It stands in a statement that the parser could only guess at: see unit_is_unread(). */
    DECL_GUESSED = 1 << 27,
    /* `[name = value]` of a lambda. Like a range's element, it is not in scope in its `value`. */
    DECL_CAPTURE = 1 << 28,
    DECL_OBJECT_PARAMETER = 1 << 29, /* `this Self &self`: no argument of a call is for it */
    DECL_GRAMMAR_SYMBOL = 1 << 30,   /* KIND_NONE: one name, used by a grammar outside its C code */
};

typedef struct {
    Decl **items;
    size_t len;
} DeclList;

typedef VEC(Decl *) Decls;

/* An index of declarations by name, made on first use. */
typedef struct NameTable NameTable;

struct Decl {
    Str name; /* empty if it has none; `~name` and `operator==` in full */
    uint32_t hash;
    uint32_t flags;
    uint8_t kind;     /* a Kind; KIND_NONE for the file and for the scopes flagged above */
    uint8_t pointers; /* `*` and `[]` together */
    const Token *name_token;
    Unit *unit;
    Decl *parent;        /* as written: a method defined outside its class has a namespace */
    TokenRange extent;   /* siblings do not overlap */
    const Token *anchor; /* where it stands in its parent, if its own tokens lie elsewhere */

    const Token *templates;  /* the first `template` keyword; the `]` of `[]<class T>` */
    const Token *type;       /* the first token of the type's name, or NULL */
    Decl *record;            /* instead, the type that the declaration itself defines */
    const Token *qualifier;  /* the first token of `A::B::name` */
    const Token *parameters; /* the `(` of a function, a function pointer or a macro */
    TokenRange value;        /* the initialiser, the base clause, or a macro's replacement */
    const Token *body;       /* the `{` */

    DeclList children; /* in order; a function's are its parameters: see unit_parameters() */
    NameTable *table;
    Decl *template_scope; /* see unit_template_parameters() */
};

static inline bool kind_is_record(Kind kind)
{
    return kind == KIND_STRUCT || kind == KIND_UNION || kind == KIND_CLASS;
}

static inline bool kind_is_tag(Kind kind)
{
    return kind_is_record(kind) || kind == KIND_ENUM;
}

static inline bool kind_is_type(Kind kind)
{
    return kind_is_tag(kind) || kind == KIND_TYPEDEF;
}

static inline bool kind_is_function(Kind kind)
{
    return kind == KIND_FUNCTION || kind == KIND_METHOD;
}

/* Where it stands among the tokens of its parent. */
static inline const Token *decl_position(const Decl *decl)
{
    return decl->anchor ? decl->anchor : decl->extent.first;
}

/* The child whose extent holds `token`, or NULL. */
Decl *decl_child_at(const Decl *scope, const Token *token);

/* A label of assembly, or a rule of a grammar: it belongs to a file, and not to a function. */
bool decl_is_file_label(const Decl *decl);

/* Does it stand in a function, a block or a macro's body, or is it a parameter? */
bool decl_is_local(const Decl *decl);

/* Steps through the declarations of one name in a list, in order:
 *
 *     for (Namesakes each = decl_children_named(scope, name); namesakes_next(&each);)
 *         use(each.decl); */
typedef struct {
    Decl *decl;
    DeclList list;
    const NameTable *table;
    Str name;
    uint32_t hash;
    size_t next;
} Namesakes;

/* `*table` belongs to `list`, is NULL at first, and is made in `arena`. */
Namesakes namesakes_in(DeclList list, NameTable **table, Str name, Arena *arena);
bool namesakes_next(Namesakes *each);

/* Invocations and expansions do not count. The empty name gives the children that have no name of
 * their own, the transparent ones, the using-directives and the invocations. */
Namesakes decl_children_named(Decl *scope, Str name);

/* Gives the same `name` to each of two operators that are spelled alike but for spaces. */
Str decl_operator_name(TokenRange spelling, Arena *arena);

#endif
