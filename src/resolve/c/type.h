/* Types, as far as the source shows them. Nothing here fails: what cannot be worked out is a zeroed
 * Type, which is unknown. Bindings lie in the scratch arena. */
#ifndef WEND_RESOLVE_C_TYPE_H
#define WEND_RESOLVE_C_TYPE_H

#include "resolve/state/matches.h"

typedef enum {
    TYPE_UNKNOWN,
    TYPE_DEPENDENT, /* a template's parameter, or something that follows from one */
    TYPE_BUILTIN,
    TYPE_RECORD,    /* `decl` is a struct, union, class or enum, perhaps only declared */
    TYPE_EXTERNAL,  /* `name` is of a type from outside the tree */
    TYPE_NAMESPACE, /* `name` is its whole path; only a qualifier has this form */
} TypeForm;

/* From BUILTIN_BOOL on, arithmetic converts an earlier one to a later. */
typedef enum {
    BUILTIN_VOID,
    BUILTIN_NULL,
    BUILTIN_BOOL,
    BUILTIN_CHAR,
    BUILTIN_BYTE, /* a `char` with a sign or without */
    BUILTIN_WIDE_CHAR,
    BUILTIN_CHAR16,
    BUILTIN_CHAR32,
    BUILTIN_SHORT,
    BUILTIN_INT,
    BUILTIN_UNSIGNED,
    BUILTIN_LONG,
    BUILTIN_UNSIGNED_LONG,
    BUILTIN_FLOAT,
    BUILTIN_DOUBLE,
} Builtin;

typedef struct {
    uint8_t form;     /* a TypeForm */
    uint8_t builtin;  /* a Builtin */
    uint8_t pointers; /* arrays count as pointers */
    bool is_const;    /* what lies behind the pointers is */
    bool is_array;
    bool is_callable; /* a function, or a pointer to one: the rest is what it returns */
    bool is_temporary;
    bool is_reference; /* it is spelled with `&` or `&&`; only a template's argument cares */
    bool is_guess;     /* a template's argument that stands in for what traits would work out */
    bool is_open;      /* a specialisation may apply instead, if a value that is unknown says so */
    bool is_standard;  /* external, and surely so: it is of the standard library */
    Decl *decl;
    Decl *twin; /* the record that its name stands for in other builds, if any */
    Str name;   /* see TypeForm; of a whole number, its spelling if it is a literal */
    const Bindings *bindings;
} Type;

/* A template's argument. It is worked out when it is first needed. */
typedef struct {
    TokenRange tokens;
    Decl *scope;
    const Bindings *bindings;
    enum { ARGUMENT_UNREAD, ARGUMENT_READING, ARGUMENT_READ } state;
    Type type;
} TemplateArgument;

/* The arguments of one template, and then those of the templates around it. */
struct Bindings {
    const Decl *owner; /* the template; NULL for one from outside the tree */
    TemplateArgument *arguments;
    size_t count;
    const Bindings *outer;
    int depth; /* of the templates whose arguments these were spelled among */
};

static inline bool type_is_known(Type type)
{
    return type.form > TYPE_DEPENDENT;
}

/* What a variable holds, a function returns, or a type's name stands for. */
Type type_of_decl(Viewpoint *view, Decl *decl, const Bindings *bindings);

/* The type that a cast or a template argument spells. Unknown if the tokens are no type. */
Type type_of_tokens(Viewpoint *view, Decl *scope, TokenRange tokens, const Bindings *bindings);

/* The type or namespace that a name spells, from `first` through its qualifiers up to `end`, which
 * is NULL for all of it. */
Type type_of_name(Viewpoint *view, Decl *scope, const Token *first, const Token *end,
                  const Bindings *bindings);

/* The type that `match` names, with the template arguments that follow `name`, if any. */
Type type_of_match(Viewpoint *view, Match match, Spot name, const Bindings *bindings);

/* The template arguments after `name` as bindings for `owner`, or `outer` if there are none. */
const Bindings *type_bind(Viewpoint *view, const Decl *owner, Spot name, const Bindings *context,
                          const Bindings *outer);

/* The bindings that are those of `owner`, or NULL. */
const Bindings *type_bindings_of(const Bindings *bindings, const Decl *owner);

/* The template arguments that a type was given, or NULL. */
const Bindings *type_given(Type type);

/* Template argument number `index` of a type, or of `bindings`. */
Type type_argument(Viewpoint *view, Type type, size_t index);
Type type_bound(Viewpoint *view, const Bindings *bindings, size_t index);

/* A type from outside the tree with arguments that are known already. */
Type type_external(Viewpoint *view, Str name, const Type *arguments, size_t count);

/* Bindings whose arguments are known already. */
const Bindings *type_bind_known(Viewpoint *view, const Decl *owner, const Type *arguments,
                                size_t count, const Bindings *outer);

/* The number of a template's parameter. */
size_t type_parameter_index(const Decl *parameter);

/* Are they surely one type, const aside? */
bool type_is_same(Viewpoint *view, Type one, Type other);

static inline Type type_builtin(Builtin builtin)
{
    return (Type){.form = TYPE_BUILTIN, .builtin = builtin};
}

static inline bool type_is_builtin(Type type, Builtin builtin)
{
    return type.form == TYPE_BUILTIN && type.builtin == builtin;
}

/* For a part of `type` that cannot be found: dependent if `type` is, else unknown. */
static inline Type type_unknown_part(Type type)
{
    return (Type){.form = type.form == TYPE_DEPENDENT ? TYPE_DEPENDENT : TYPE_UNKNOWN};
}

/* The token that follows a name and its template arguments, if it has any. */
static inline const Token *type_name_end(const Token *name)
{
    const Token *after = token_skip_angles(name + 1);
    return after ? after : name + 1;
}

/* Does `name`, as of a template's parameter, stand among the tokens that spell types? */
bool type_mentions(TokenRange tokens, Str name);

/* The `c` of `a<T>::b::c`, which begins at `at`. */
const Token *type_last_name(const Token *at);

/* The template parameter of `owner` that `name` is by itself, or NULL. */
const Decl *type_parameter_named(Decl *owner, const Token *name);

#endif
