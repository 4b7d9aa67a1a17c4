/* What the parse_*.c files share. A comment above a function gives the grammar that it reads, where
 * "x" is a token, `a?` is optional, `a*` repeats and `value` is any expression. Each function that
 * takes a position returns the one after what it has read, and never passes the bracket that closes
 * the current group. */
#ifndef WEND_SYNTAX_C_PARSER_PARSER_H
#define WEND_SYNTAX_C_PARSER_PARSER_H

#include "syntax/c_parser/parse.h"

typedef enum {
    CONTEXT_NAMESPACE,
    CONTEXT_RECORD,
    CONTEXT_BLOCK,
    CONTEXT_PARAMETER,
} Context;

typedef struct {
    Unit *unit;
    Decl *scope;
    Context context;
    bool at_top; /* of a file, outside any body: declarations go in the unit's lists */
    int depth;
    int file_searches; /* made so far by parse_is_likelier_name() */
    Decls pending;     /* the children of the open scopes, outermost first */
    size_t first_pending;
} Parser;

/* What parser_leave() restores. */
typedef struct {
    Decl *scope;
    Context context;
    size_t first_pending;
} OuterScope;

/* A name with its qualifiers and template arguments, and the parentheses that follow it. */
typedef struct {
    const Token *first;
    const Token *name; /* the last part */
    const Token *end;
    const Token *call; /* the `(` at `end`, or NULL */
} Word;

/* A declaration up to the end of one declarator's name. */
typedef struct {
    Decl decl;
    const Token *start;
    const Token *limit; /* where reading must end, or NULL */
    const Token *stop;  /* where reading ended */
    bool has_type;
    bool is_typedef;
    bool is_extern;
    bool is_constexpr;
    bool is_function;
    Word name;  /* `name.name` is NULL if there is none */
    Word macro; /* instead of a name, a macro that seems to make the declaration */
} Head;

/* A child of the current scope that starts as a copy of `model`. */
Decl *parser_add(Parser *parser, const Decl *model);

void parser_set_name(Decl *decl, const Token *name);

/* What is added between these two becomes the children of `scope`. */
OuterScope parser_enter(Parser *parser, Decl *scope, Context context);
void parser_leave(Parser *parser, OuterScope outer);

/* Is it directly in the body of a #define, which may be any piece of code? */
static inline bool parser_is_in_macro(const Parser *parser)
{
    return parser->scope->parent && parser->scope->parent->kind == KIND_MACRO;
}

/* False, and the unit is marked, once scopes are nested too deeply. */
bool parser_can_descend(Parser *parser);

/* Leaves the tokens out of the skeleton that ctags reads, and returns `end`. */
const Token *parser_hush(const Token *first, const Token *end);

/* Puts one of them back. */
void parser_unhush(const Token *token);

/* Marks the tokens as unread, and what they have declared so far as guessed. Returns `end`. */
const Token *parser_doubt(Parser *parser, const Token *first, const Token *end);

/* The same, and keeps them from ctags. */
const Token *parser_give_up(Parser *parser, const Token *first, const Token *end);

/* parse_word.c */

/* Its `name` is NULL if none stands at `at`. Either way, `end` is past `at`. */
Word parse_word(const Token *at);

/* Over any `__attribute__((...))` and `[[...]]`, which it keeps from ctags. */
const Token *parse_skip_attributes(const Token *at);

typedef enum {
    TRAILING_DECLARATOR, /* `int table[4] shared;`: any name on the line is an attribute */
    TRAILING_MACRO,      /* `DEFINE(table) __shared;`: only one that looks like it */
} Trailing;

/* Likewise over the macros that stand for attributes, which it does not keep from ctags. */
const Token *parse_skip_trailing(const Token *at, Trailing place);

/* To the `,` or `;` that ends an initialiser. */
const Token *parse_skip_value(const Token *at);

/* To the next `;`. */
const Token *parse_skip_statement(const Token *at);

/* The `(` of the parameters at `at`: `at` itself, or the inner one of `PROTO((int a))`, with which
 * old code hides them from compilers that know no prototypes. Else NULL. */
const Token *parse_parameter_list(const Token *at);

/* Is this the first `(` of `(*name)(...)` or `(*name)[...]`? */
bool parse_opens_declarator(const Token *paren);

typedef enum { LOOKS_LIKE_VALUES, LOOKS_LIKE_EITHER, LOOKS_LIKE_PARAMETERS } ListLook;

/* What the items in parentheses look like. One value among them settles it. */
ListLook parse_list_look(const Token *paren);

/* Does one of them look like a parameter, such as `int` or `T *`? */
bool parse_list_has_type(const Token *paren);

/* Is one of them a type and a name, such as `T x` or `char *s`? */
bool parse_list_names_parameter(const Token *paren);

/* Is the first or the last of them a number or a string, as no parameter is? */
bool parse_list_has_literal(const Token *paren);

/* parse_reserved.c: in `int __one __other;`, does the file show that the second word is the name?
 */
bool parse_is_likelier_name(Parser *parser, const Token *second, const Token *first);

/* parse_head.c: continues `head` from `at`, which is past the first declarator if it has a type. */
void parse_head(Parser *parser, Head *head, const Token *at);

/* parse_declaration.c: `templates` is the first `template` keyword before `at`, or NULL. */
const Token *parse_declaration(Parser *parser, const Token *at, const Token *templates);
Decl *parse_parameter(Parser *parser, TokenRange tokens, uint32_t flags);

/* parse_invocation.c: `start` is the first token of the declaration that `macro` is part of. */
const Token *parse_invocation(Parser *parser, const Token *start, Word macro);

/* parse_function.c */

/* The `{` after the declarations in `f(a, b) int a, b; {`, which begin at `at`; or NULL. */
const Token *parse_old_style_body(const Parser *parser, const Token *paren, const Token *at);

/* Has a function's head ended before `at` with its arm of an #if, to share the body after the
 * #endif with the head in the next arm? */
bool parse_shares_body(const Parser *parser, const Token *at);

/* From the end of the parameter list to the end of the body or prototype. */
const Token *parse_function_tail(Parser *parser, Decl *function, const Token *at);

/* parse_scope.c */
void parse_declarations(Parser *parser, TokenRange tokens);
void parse_enumerators(Parser *parser, TokenRange tokens);
const Token *parse_template(Parser *parser, const Token *first);

/* parse_namespace.c */
const Token *parse_using(Parser *parser, const Token *at, const Token *templates);
const Token *parse_namespace(Parser *parser, const Token *at);

/* Over `export`, or a whole `module a.b;` or `import a.b;`. Returns `at` if none is there. */
const Token *parse_skip_module_words(const Token *at);

/* parse_record.c */

/* `interface Shape : public Base {`: does this name stand for `struct`? */
bool parse_is_key_macro(const Token *name);

/* From `struct`, `union`, `class`, `enum` or such a macro. */
const Token *parse_record(Parser *parser, Head *head, const Token *key);

/* parse_requires.c */

/* Over a `requires` clause, if one begins at `at`. */
const Token *parse_skip_constraint(const Token *at);

/* Reads a `requires` expression, whose parameters are like a lambda's. NULL if none is at `at`. */
const Token *parse_requirements(Parser *parser, const Token *at);

/* parse_start.c */

typedef enum {
    CLAUSE_STATEMENT,
    CLAUSE_INIT,      /* before the first `;` of `for (`, `if (` or `switch (`; a range-for's */
    CLAUSE_CONDITION, /* declares only with an initialiser */
} Clause;

typedef enum {
    START_EXPRESSION,
    START_DECLARATION,
    START_LIKELY_EXPRESSION,
    START_LIKELY_DECLARATION,
    START_MACRO, /* one word, such as `emit`, after which a statement begins afresh */
} Start;

/* What begins at `at`, in a block. */
Start parse_start(Parser *parser, const Token *at, Clause clause);

/* Does `token` begin a line that is indented more deeply than the line of `first`? */
bool parse_continues_line(const Unit *unit, const Token *first, const Token *token);

/* parse_value.c: finds the lambdas and statements within expressions. */
void parse_values(Parser *parser, TokenRange tokens);

/* The same in the `value` of `decl`, whose children they become. */
void parse_nested_values(Parser *parser, Decl *decl);

/* parse_statement.c */

/* Between these two, what is declared belongs to a new block that begins at `first`. A block that
 * declares nothing is dropped. */
OuterScope parse_open_block(Parser *parser, const Token *first);
const Token *parse_close_block(Parser *parser, OuterScope outer, const Token *end);

/* The statements inside a bracket. */
const Token *parse_block(Parser *parser, const Token *opener);

void parse_statements(Parser *parser, TokenRange tokens);
const Token *parse_statement(Parser *parser, const Token *at);

/* parse_grammar.c: `at` is the first token of the first part. */
void parse_grammar_parts(Parser *parser, const GrammarParts *parts, const Token *at);

/* parse_assembly.c */
void parse_assembly(Parser *parser, TokenRange tokens);

/* Does a line such as `.align 8` begin here, and not a designator? */
bool parse_starts_assembly(const Token *at);

/* From such a line in a header that C shares with assembly, over the last before any `;` or `{`.
 * Only the uses of macros are kept. */
const Token *parse_stray_assembly(Parser *parser, const Token *at);

#endif
