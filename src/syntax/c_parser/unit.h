/* One C, C++ or assembly file, read as far as a question needs: its declarations at once, and a
 * function's parameters and body or a macro's replacement when they are first asked for.
 *
 * A Unit knows nothing of other files, and serves one thread. */
#ifndef WEND_SYNTAX_C_PARSER_UNIT_H
#define WEND_SYNTAX_C_PARSER_UNIT_H

#include "base/map.h"
#include "syntax/c_lexer/lexer.h"
#include "syntax/c_lexer/macro_lines.h"
#include "syntax/c_parser/decl.h"
#include "syntax/text/language.h"

/* Blocks and classes nested deeper than this are left unread. */
enum { UNIT_MOST_NESTING = 200 };

struct Unit {
    Str text;
    Arena *arena;
    bool is_cxx; /* it has classes and overloads, which Objective-C has too */
    bool is_objc;
    bool requires_cxx; /* no C compiler takes it, so a `.c` file that includes it is C++ too */
    bool is_assembly;
    bool is_grammar; /* of yacc or lex */
    bool too_deep;   /* something was nested past UNIT_MOST_NESTING */
    Decl *root;
    Directives directives;
    Decls named;       /* all but macros and what stands in a body */
    Decls invocations; /* likewise */
    void *owner;       /* for the caller's use */

    NameTable *named_table;
    Map opened;              /* from a brace or a directive to its Decl */
    MacroLines *macro_lines; /* made on first use */
};

/* A token, and the innermost declaration or block around it. */
typedef struct {
    Decl *scope;
    const Token *token;
} Spot;

/* `text` and `arena` must outlive the unit. A file of FAMILY_C is read as C++ if its declarations
 * require that. Where only its headers do, read it again as FAMILY_CXX. */
Unit *unit_read(Str text, Family family, Arena *arena);

/* The tokens of a block or a directive of the unit. */
TokenRange unit_lex(Unit *unit, Str text, LexMode mode);

/* A unit with no text, which owns what is parsed out of the expansions of macros. */
Unit *unit_for_expansions(bool is_cxx, Arena *arena);

/* Frees what is not in the arena. */
void unit_free(Unit *unit);

static inline bool unit_holds(const Unit *unit, const char *position)
{
    return (uintptr_t)position - (uintptr_t)unit->text.ptr < unit->text.len;
}

/* The last token that starts at or before `position`: it covers the position unless that is in a
 * comment or a blank. In a #define the scope lies below the macro. The token may be NULL. */
Spot unit_spot(Unit *unit, const char *position);

/* The same, as if the directives were comments. */
Spot unit_spot_in_code(Unit *unit, const char *position);

/* The place of the next token, outside whatever has ended with this one. */
Spot unit_spot_after(Spot spot);

/* The innermost scope below `scope` around a token of its extent. */
Spot unit_descend(Decl *scope, const Token *token);

/* Does the token stand in a statement or declaration that the parser gave up on, or only guessed
 * at? There a use may have been taken for a declaration, or a declaration for a use. The body of a
 * #define need be no statement, so it never counts as unread. */
bool unit_is_unread(Spot spot);

/* The directive whose lines hold `position`, or NULL. */
const Directive *unit_directive_at(const Unit *unit, const char *position);

/* Those in `named` that have this name. */
Namesakes unit_named(Unit *unit, Str name);

/* The rule that the name at `spot` means, as `term` does in `sum : term`; else NULL. The C code of
 * a grammar sees its tokens, but not its rules. */
Decl *unit_grammar_rule(Spot spot);

/* The #define or #undef of `name` that follows `previous`, which is NULL for the first. */
const Directive *unit_next_macro_line(Unit *unit, Str name, const Directive *previous);

/* The last of them that begins before `position`, or in the file if that is NULL. To walk backward,
 * pass the `text.ptr` of the result. Both take logarithmic time. */
const Directive *unit_macro_line_before(Unit *unit, Str name, const char *position);

/* What an #if or #elif evaluates. Empty for an #else, and where `tests_name` says it all. */
TokenRange unit_condition(Unit *unit, const Directive *arm);

/* The macro that a #define defines. Its children are its parameters. */
Decl *unit_macro(Unit *unit, const Directive *define);

/* The statements or the initialiser that `brace`, a token of `scope`, opens. */
Decl *unit_block(Decl *scope, const Token *brace);

/* Its children, of which the parameters are read on the first call. */
DeclList unit_parameters(Decl *function);

/* The scope whose children are the parameters of all its `template <...>` heads, or NULL. */
Decl *unit_template_parameters(Decl *decl);

#endif
