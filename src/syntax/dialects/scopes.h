/* The regions of a file that is not C or C++, and the names that each binds, from its bytes alone.
 *
 * A language's Dialect finds them in its lexemes. Without one they come from the file's tags.
 * Lexemes and bindings are known by their index, and 0 stands for none; region 0 is the file. */
#ifndef WEND_SYNTAX_DIALECTS_SCOPES_H
#define WEND_SYNTAX_DIALECTS_SCOPES_H

#include "base/map.h"
#include "syntax/text/spans.h"
#include "syntax/text/tag.h"

typedef struct Term Term;     /* see terms.h */
typedef struct Typing Typing; /* likewise */

/* How the meaning of a lexeme is found. */
typedef enum {
    USE_UNQUALIFIED, /* in the regions around it */
    USE_MEMBER,      /* in what `link` stands for; in any type, if that is not known */
    USE_KEY,         /* in the type that is expected of the braces around it: `{key: 1}` */
    USE_ARGUMENT,    /* among the parameters of the function at `link`: `f(key=1)` */
    USE_MODULE,      /* it ends the path of a module, which begins at `link` */
    USE_DEFAULT,     /* it is the default export of the module at `link` */
    USE_NOTHING,     /* it names no symbol: a lifetime */
} Use;

typedef struct {
    uint32_t offset; /* in bytes */
    uint32_t length;
    uint32_t link; /* of a bracket, its partner; of a name, see Use */
    uint32_t region;
    uint32_t bracket; /* the innermost that is open around it, or 0 */
    uint32_t binding; /* that it makes */
    uint8_t kind;     /* a SpanKind. Built-in types are names, and operators are whole */
    uint8_t use;      /* a Use */
    bool starts_line : 1;
    bool opens : 1; /* a bracket, and `link` is the one that closes it */
    bool closes : 1;
    bool is_called : 1;
    bool is_written : 1;
    bool is_shorthand : 1; /* it names a member too: the `x` of `Point { x }` */
    bool is_in_type : 1;   /* it stands in a type, where that looks like a value */
    bool opens_no_block : 1;
    bool is_marked : 1; /* a dialect's note to itself, for when it gets there */
} Lexeme;

typedef enum { REGION_MODULE, REGION_TYPE, REGION_FUNCTION, REGION_BLOCK } RegionKind;

typedef struct {
    uint32_t first;  /* lexeme */
    uint32_t inside; /* the lexeme where its head ends and its names come into view */
    uint32_t last;
    uint32_t parent;
    uint32_t owner;    /* itself, or around a block the nearest region that is no block */
    uint32_t function; /* the nearest function with a name, itself included; or 0 */
    uint32_t binding;  /* whose body it is */
    uint32_t extends;  /* if it adds members to a type defined elsewhere, that type's name */
    uint32_t generics; /* the first binding of its type parameters, which follow each other */
    uint32_t generic_count;
    const Term *parameters; /* of a function: the list of their types, without `self` */
    const Term *result;     /* of a function; of a type, that of any member it does not list */
    uint8_t kind;           /* a RegionKind */
    bool declares_result;   /* else `result` is what it returns */
    bool is_variadic;       /* its last parameter takes any number of arguments */
    bool is_local;          /* is a function, or stands in one */
    bool is_literal;        /* a type that is written as a value: `{key: 1}` */
} Region;

enum {
    BINDING_IMPORT = 1 << 0,      /* another name for what `target` means */
    BINDING_DECLARATION = 1 << 1, /* a function without a body */
    BINDING_HIDDEN = 1 << 2,      /* is reached only as a member */
    BINDING_SHALLOW = 1 << 3,     /* likewise, from within functions */
    BINDING_CONSTRUCTOR = 1 << 4, /* bears its class's name */
    BINDING_GENERIC = 1 << 5,     /* a type parameter; its `term` is its bound */
    BINDING_MODULE_FILE = 1 << 6, /* a module whose body is a file of its name */
    BINDING_ASSIGNED = 1 << 7,    /* a member that is only assigned: a base may declare it */
    BINDING_TYPED = 1 << 8,       /* its type is written, so that no value changes it */
    BINDING_ALIAS = 1 << 9,       /* another name for the type `term` */
    BINDING_PROPERTY = 1 << 10,   /* a method that is called by naming it */
    BINDING_ACCESSOR = 1 << 11,   /* a field that is also a method without parameters */
    BINDING_SELF = 1 << 12,       /* a method's receiver, or a method that has one */
    BINDING_UNLISTED = 1 << 13,   /* a member that is no symbol: a key in a nameless literal */
    BINDING_INTERFACE = 1 << 14,  /* or a trait */
    BINDING_EXPORTED = 1 << 15,   /* a shell's variable that the commands it runs can read */
    BINDING_STATIC =
        1 << 16, /* a member of the class itself, whose instances may have a namesake */
};

typedef struct {
    Str name;
    const char *label; /* a name for its kind that is better than kind_name(), or NULL */
    const Tag *tag;    /* if it comes from one */
    uint32_t lexeme;
    uint32_t region;
    uint32_t from;    /* the lexeme where it comes into view */
    uint32_t body;    /* region */
    uint32_t target;  /* of an import, the lexeme that says what it means */
    uint32_t first;   /* the earliest binding of the same entity, perhaps itself */
    const Term *term; /* its type; of a type without a body, what that is made of; or NULL */
    uint32_t flags;
    uint8_t kind; /* a Kind */
} NameBinding;

/* A type's base, or a module all of whose names a region imports. */
typedef struct {
    uint32_t region;
    uint32_t lexeme;
} Base;

/* Between two lexemes a variable has a narrower type: after `if isinstance(x, T):` or `x = f()`. */
typedef struct {
    uint32_t name; /* lexeme */
    uint32_t from;
    uint32_t to;
    bool is_assignment; /* so that what was known before is lost */
    const Term *term;
} Narrowing;

/* A binding in the index by name, with the lexemes between which it is in view. */
typedef struct {
    uint64_t hash; /* of the name */
    uint32_t from;
    uint32_t to;
    uint32_t binding;
    uint32_t outer; /* 1 + the index of the next entry to try, or 0 */
} ScopeEntry;

typedef struct {
    Str text;
    const Dialect *dialect;
    VEC(Lexeme) lexemes;
    VEC(Region) regions;
    VEC(NameBinding) bindings;
    VEC(Base) bases;
    VEC(Base) wildcards;
    VEC(Narrowing) narrowings; /* in the order of their names */
    Map expectations;          /* by lexeme: the Term of the value or pattern that begins there */
    Arena arena;               /* of the terms */
    VEC(ScopeEntry) entries;   /* by name, then by position; and by name with region or type */
    Str package;               /* the outermost part of every scope, or empty */
    uint32_t default_export;   /* lexeme */
    bool is_module;            /* it imports or exports */
    bool is_cut_short; /* the dialect ran out of steps to look ahead, and may have misread it */
} Scopes;

enum {
    DIALECT_ANGLES = 1 << 0,            /* `<` and `>` may be brackets */
    DIALECT_NO_MEMBERS = 1 << 1,        /* a `.` selects nothing */
    DIALECT_SEPARATE_CALLS = 1 << 2,    /* a method and a field may share a name */
    DIALECT_IMPLICIT_SELF = 1 << 3,     /* a name alone may be a member of a type around it */
    DIALECT_OVERLOADS = 1 << 4,         /* methods of one name differ by their parameters */
    DIALECT_FOLDER_IS_PACKAGE = 1 << 5, /* the files of a folder see each other's names */
    DIALECT_CLOSED = 1 << 6,            /* another file's name is in view only if imported */
    DIALECT_MODULE_TREE = 1 << 7,       /* paths may begin with `crate`, `super` and `self` */
    DIALECT_EXACT_MODULES = 1 << 8,     /* a module that no file's path fits is outside the tree */
    DIALECT_NAMED_ARGUMENTS = 1 << 9,   /* callers may name a function's parameters */
    DIALECT_EXTENSIONS = 1 << 10,       /* methods may stand outside their type's body */
    DIALECT_BLANK = 1 << 11,            /* `_` names nothing */
    DIALECT_UNNAMED_INTERFACES = 1 << 12, /* a type implements an interface without saying so */
    DIALECT_DYNAMIC = 1 << 13,            /* a value may have any type, whatever gave it */
};

typedef struct Reader Reader;

struct Dialect {
    void (*read)(Reader *reader, uint32_t lexeme); /* called for each lexeme in turn */
    unsigned flags;
    const char *module_files; /* what follows a module's path in the name of its file */
    const char *prelude;      /* the path of a package or module that every file imports */
    const Typing *typing;     /* NULL if it has no types */
    const char *run_marks;    /* attributes that make a tool call what they mark: `#[test]` */
    const char *inert_marks;  /* those that give it no caller: `#[inline]` */
    /* Finds code in strings, where a language has it. May be NULL. */
    void (*open_strings)(const Language *language, Str text, Spans *spans);
    /* Is a keyword only a name at that lexeme? Brackets are paired by then. May be NULL. */
    bool (*is_name)(const Scopes *scopes, uint32_t keyword);
};

extern const Dialect dialect_go, dialect_java, dialect_python, dialect_rust, dialect_script,
    dialect_shell, dialect_tags;

/* Fills a zeroed `scopes`, which points into `text` and `tags`. `language` may be NULL. `tags` are
 * the file's, in line order, and are read only if the language has no dialect. */
void scopes_read(Scopes *scopes, const Language *language, Str text, const Tags *tags);
void scopes_free(Scopes *scopes);

/* The last lexeme that begins at or before `byte_offset`, or 0. */
uint32_t scopes_lexeme_before(const Scopes *scopes, size_t byte_offset);

/* The lexeme that covers `byte_offset`, or 0. Comments have none. */
uint32_t scopes_lexeme_at(const Scopes *scopes, size_t byte_offset);

/* Steps through all bindings of a name, in the order in which they come into view:
 *
 *     for (NamedBindings each = scopes_named(scopes, name); scopes_next_named(&each);)
 *         use(each.binding); */
typedef struct {
    const NameBinding *binding;
    const Scopes *scopes;
    size_t next; /* entry */
    size_t end;
} NamedBindings;

NamedBindings scopes_named(const Scopes *scopes, Str name);

/* Only those that stand directly in `region`; or in any region that extends a type called `type`.
 */
NamedBindings scopes_named_in(const Scopes *scopes, Str name, uint32_t region);
NamedBindings scopes_named_for(const Scopes *scopes, Str name, Str type);

bool scopes_next_named(NamedBindings *each);

/* The innermost binding of the name at `lexeme` that is in view there, or NULL. */
const NameBinding *scopes_visible(const Scopes *scopes, uint32_t lexeme);

/* The innermost region of that kind at or around `region`, or 0. */
uint32_t scopes_region_around(const Scopes *scopes, uint32_t region, RegionKind kind);

/* The names of `region` and of those around it, joined by "::". */
Str scopes_path(const Scopes *scopes, uint32_t region, Arena *arena);

/* What last narrows the variable at `lexeme` there, or NULL; with `later`, what did before that. */
const Narrowing *scopes_narrowing(const Scopes *scopes, uint32_t lexeme, const Narrowing *later);

/* Does it begin with a capital, after any underscores? */
bool scopes_is_capitalised(const Scopes *scopes, uint32_t lexeme);

static inline bool lexeme_is_word(const Lexeme *lexeme)
{
    return lexeme->kind == SPAN_NAME || lexeme->kind == SPAN_KEYWORD;
}

/* Is it more than a local, an argument or an import? */
static inline bool binding_is_symbol(const NameBinding *binding)
{
    return binding->kind != KIND_LOCAL && binding->kind != KIND_ARGUMENT &&
           (binding->kind != KIND_LABEL || binding->tag) &&
           !(binding->flags & (BINDING_IMPORT | BINDING_UNLISTED));
}

/* Where `name` first stands as a whole word in the head of `text`; `text.len` if it does not. */
size_t scopes_find_word(Str text, Str name);

/* Any index will do: one out of range gives the empty lexeme 0. */
static inline Lexeme *scopes_lexeme(const Scopes *scopes, uint32_t index)
{
    return &scopes->lexemes.items[index < scopes->lexemes.len ? index : 0];
}

/* The binding that a lexeme makes, or else the empty binding 0. */
static inline NameBinding *scopes_binding(const Scopes *scopes, uint32_t lexeme)
{
    return &scopes->bindings.items[scopes_lexeme(scopes, lexeme)->binding];
}

/* The binding whose body `region` is, or else the empty binding 0. */
static inline NameBinding *scopes_binding_of_region(const Scopes *scopes, uint32_t region)
{
    return &scopes->bindings.items[scopes->regions.items[region].binding];
}

static inline Str scopes_text(const Scopes *scopes, uint32_t index)
{
    const Lexeme *lexeme = scopes_lexeme(scopes, index);
    return (Str){scopes->text.ptr + lexeme->offset, lexeme->length};
}

/* The text from the lexeme `first` to `last`. */
static inline Str scopes_span(const Scopes *scopes, uint32_t first, uint32_t last)
{
    const Lexeme *end = scopes_lexeme(scopes, last);
    return str_slice(scopes->text, scopes_lexeme(scopes, first)->offset, end->offset + end->length);
}

/* Is the lexeme one of these words, parted by spaces? */
static inline bool scopes_is(const Scopes *scopes, uint32_t index, const char *words)
{
    return str_list_has(words, scopes_text(scopes, index));
}

#endif
