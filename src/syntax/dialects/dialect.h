/* What a dialect reads a file with. Only the files of this folder include this.
 *
 * A dialect is shown each lexeme in turn. It looks around, and binds names and opens regions; a
 * region closes by itself after its last lexeme, and braces open a block by themselves. */
#ifndef WEND_SYNTAX_DIALECTS_DIALECT_H
#define WEND_SYNTAX_DIALECTS_DIALECT_H

#include "syntax/dialects/terms.h"

/* A narrowing that lasts while lines are indented this far. */
typedef struct {
    size_t narrowing;
    size_t indent;
} OpenNarrowing;

struct Reader {
    Scopes *scopes;
    const Language *language; /* may be NULL */
    uint32_t region;          /* the innermost that is open */
    uint32_t bracket;         /* the innermost that is open, or 0 */
    uint32_t end;             /* the index after the last lexeme */
    size_t steps_left;        /* of looking ahead: it keeps the time linear on any text */
    Map bound;                /* by region and name: a Lexeme that binds it */
    Map tags;                 /* by lexeme: its Tag */
    uint32_t statement;       /* the first lexeme of the one being read, where a dialect notes it */
    VEC(OpenNarrowing) narrowed;
};

/* Fills `scopes->lexemes`, and pairs the brackets. */
void dialect_split(Scopes *scopes, const Language *language);

/* Notes in `reader->tags` the lexeme of each tag. */
void dialect_place_tags(Reader *reader, const Tags *tags);

static inline Lexeme *lexeme_at(const Reader *reader, uint32_t at)
{
    return scopes_lexeme(reader->scopes, at);
}

static inline bool is(const Reader *reader, uint32_t at, const char *words)
{
    return scopes_is(reader->scopes, at, words);
}

static inline bool is_name(const Reader *reader, uint32_t at)
{
    return lexeme_at(reader, at)->kind == SPAN_NAME;
}

static inline bool is_word(const Reader *reader, uint32_t at)
{
    return is_name(reader, at) || lexeme_at(reader, at)->kind == SPAN_KEYWORD;
}

static inline bool is_string(const Reader *reader, uint32_t at)
{
    return lexeme_at(reader, at)->kind == SPAN_STRING;
}

static inline bool is_capitalised(const Reader *reader, uint32_t at)
{
    return scopes_is_capitalised(reader->scopes, at);
}

/* Could an operand end here? */
static inline bool ends_operand(const Reader *reader, uint32_t at)
{
    const Lexeme *lexeme = lexeme_at(reader, at);
    return lexeme->closes || (lexeme->kind != SPAN_PUNCTUATION && lexeme->kind != SPAN_KEYWORD) ||
           is(reader, at, "this self null nil true false ++ --");
}

/* The other bracket of a pair; for any other lexeme, itself. */
static inline uint32_t partner(const Reader *reader, uint32_t at)
{
    const Lexeme *lexeme = lexeme_at(reader, at);
    return lexeme->opens || lexeme->closes ? lexeme->link : at;
}

/* Is `at` still within the brackets where a walk began? */
static inline bool goes_on(const Reader *reader, uint32_t at)
{
    return at < reader->end && !lexeme_at(reader, at)->closes;
}

static inline Region *open_region(const Reader *reader)
{
    return &reader->scopes->regions.items[reader->region];
}

/* Pointers to bindings last until the next is made. Binding 0 can be written, to no effect. */
static inline NameBinding *binding_at(const Reader *reader, uint32_t at)
{
    return scopes_binding(reader->scopes, at);
}

/* The binding whose body the open region is. */
static inline const NameBinding *open_binding(const Reader *reader)
{
    return scopes_binding_of_region(reader->scopes, reader->region);
}

/* Does the lexeme being read stand directly in the braces of a type? */
static inline bool in_type_body(const Reader *reader)
{
    const Region *region = open_region(reader);
    return region->kind == REGION_TYPE && reader->bracket == region->inside;
}

static inline void set_use(Reader *reader, uint32_t at, Use use, uint32_t link)
{
    if (is_word(reader, at) || is_string(reader, at)) {
        lexeme_at(reader, at)->use = use;
        lexeme_at(reader, at)->link = link;
    }
}

/* Counts one step of looking around. False once there are none left: stop looking. */
static inline bool dialect_spend(Reader *reader)
{
    if (reader->steps_left == 0)
        return false;
    reader->steps_left--;
    return true;
}

/* The bytes before a lexeme that starts its line; 0 for any other. */
static inline size_t indent_of(const Reader *reader, uint32_t at)
{
    if (!lexeme_at(reader, at)->starts_line)
        return 0;
    Str before = str_slice(reader->scopes->text, 0, lexeme_at(reader, at)->offset);
    return str_after_last(before, '\n').len;
}

/* The next lexeme, passing over what brackets hold. */
uint32_t dialect_next(Reader *reader, uint32_t at);

/* Likewise, if `at` is one of `words`; else `at`. */
uint32_t dialect_skip(Reader *reader, uint32_t at, const char *words);

/* From `at` on, the first of `words` outside brackets, or else the end of the brackets around. */
uint32_t dialect_find(Reader *reader, uint32_t at, const char *words);

/* Likewise, but a line that begins after a whole operand ends the search too. */
uint32_t dialect_find_in_statement(Reader *reader, uint32_t at, const char *words);

/* The last name of the type that begins at `at`, or 0. */
uint32_t dialect_type_name(Reader *reader, uint32_t at);

static inline Arena *term_arena(const Reader *reader)
{
    return &reader->scopes->arena;
}

static inline TermReader term_reader(const Reader *reader, uint32_t at)
{
    return (TermReader){reader->scopes, term_arena(reader), .at = at};
}

static inline const Term *type_at(const Reader *reader, uint32_t at)
{
    return terms_at(term_arena(reader), TERM_TYPE_AT, at);
}

static inline const Term *value_at(const Reader *reader, uint32_t at)
{
    return terms_at(term_arena(reader), TERM_VALUE_AT, at);
}

/* The type that the code around gives parameter `number` of the closure that begins at `first`. */
const Term *dialect_closure_parameter(Reader *reader, uint32_t first, uint32_t number);

/* Notes the type of the value or the pattern that begins at `at`. `term` may be NULL. */
void dialect_expect(Reader *reader, uint32_t at, const Term *term);

/* `one` or `other`. `one` may be NULL, for nothing so far; `other`, for an unknown type. */
const Term *dialect_either(Reader *reader, const Term *one, const Term *other);

/* The open function declares its result; or the function around returns a value. */
void dialect_declare_result(Reader *reader, const Term *type);
void dialect_return(Reader *reader, const Term *value);

void dialect_narrow(Reader *reader, Narrowing narrowing);

/* Gives the open type a member that the name at `at` also stands for, beside what it means. */
NameBinding *dialect_bind_shorthand(Reader *reader, uint32_t at);

/* Binds the name at `at` in a region. A variable becomes a local or a member, and a function a
 * method, as the region calls for. */
NameBinding *dialect_bind_in(Reader *reader, uint32_t region, uint32_t at, Kind kind);
NameBinding *dialect_bind(Reader *reader, uint32_t at, Kind kind);

/* Likewise. If the region has defined the name before, the two are one entity: twins under `if`
 * and `else`, a getter and a setter, overload signatures. */
NameBinding *dialect_define(Reader *reader, uint32_t region, uint32_t at, Kind kind);

/* Binds the name at `at` to what the lexeme `target` means. */
NameBinding *dialect_import(Reader *reader, uint32_t at, uint32_t target);

/* The lexeme that first bound the name at `at` in `region`, or 0. */
uint32_t dialect_bound(const Reader *reader, uint32_t region, uint32_t at);

/* Makes the name at `at` count as bound in `region`, whether or not it has a binding. */
void dialect_note_bound(Reader *reader, uint32_t region, uint32_t at);

/* Binds a variable, or if `region` has one of that name, notes a write and gives binding 0. */
NameBinding *dialect_assign(Reader *reader, uint32_t region, uint32_t at);

/* Binds the type parameters in the bracket at `opener`. */
void dialect_bind_generics(Reader *reader, uint32_t opener);

/* Opens a region that runs from `first` to `last`, as the body of what `name` binds, if not 0. */
Region *dialect_open(Reader *reader, RegionKind kind, uint32_t name, uint32_t first, uint32_t last);

/* Likewise, for one that ends with the braces at `body`, or at `body` if it has none. */
Region *dialect_open_braced(Reader *reader, RegionKind kind, uint32_t name, uint32_t first,
                            uint32_t body);

/* Gives the open region a base, or all the names of a module. `name` may be 0. */
void dialect_add_base(Reader *reader, uint32_t name);
void dialect_add_wildcard(Reader *reader, uint32_t name);

/* Adds the bases that follow `extends` and `implements` between `at` and `end`. */
void dialect_add_listed_bases(Reader *reader, uint32_t at, uint32_t end);

#endif
