/* Does a statement declare or compute? A compiler asks whether its first name is a type. Here the
 * shape of the statement decides, since most shapes are valid in only one reading:
 *
 *     T x;   T *x = p;   T &x = y;      declare: as expressions they are invalid or do nothing
 *     a & b;   ok && run(x);            compute: a reference needs an initialiser
 *     LOCK x->next = p;                 a macro, and then an expression
 *
 * Where both readings are valid and usual, the answer is only "likely". */
#include "syntax/c_parser/parser.h"

static bool is_specifier(const Token *token)
{
    return (token->type >= TOKEN_BUILTIN && token->type <= TOKEN_MODIFIER) ||
           token->type == TOKEN_TYPEOF || token_is_record_key(token) ||
           token->type == TOKEN_TYPENAME || token->type == TOKEN_CXX_MODIFIER;
}

static bool starts_initialiser(const Token *token, Clause clause)
{
    return token->type == TOKEN_ASSIGN || token->type == TOKEN_OPEN_BRACE ||
           (token->type == TOKEN_COLON && clause == CLAUSE_INIT);
}

static bool may_follow_declared_name(const Token *token, Clause clause)
{
    if (starts_initialiser(token, clause))
        return true;
    return clause != CLAUSE_CONDITION &&
           (token->type == TOKEN_SEMICOLON || token->type == TOKEN_COMMA ||
            token->type == TOKEN_OPEN_SQUARE || token->type == TOKEN_OPEN_PAREN ||
            token->type == TOKEN_END || token->type == TOKEN_PASTE || token_is_word(token));
}

/* `int(x) + 1`, `typename T::list{}.swap(x)` and `decltype(x)::reset()` compute. */
static Start start_of_specifier(const Token *at)
{
    const Token *after = at + 1;
    if (at->type == TOKEN_TYPEOF) {
        after = token_past_call(at);
        after = after->type == TOKEN_SCOPE ? parse_word(after).end : after;
    } else if (at->type == TOKEN_TYPENAME) {
        after = parse_word(at + 1).end;
    } else if (at->type != TOKEN_BUILTIN || token_spells(at, "_BitInt")) {
        return START_DECLARATION;
    }
    if (after->type != TOKEN_OPEN_PAREN)
        return after->type == TOKEN_OPEN_BRACE ? START_EXPRESSION : START_DECLARATION;
    /* A macro guards its argument so: `typeof(x) (name) = x;` */
    return parse_opens_declarator(after) || token_next(after)->type == TOKEN_ASSIGN
               ? START_DECLARATION
               : START_EXPRESSION;
}

/* `T (*name)(int)` and `T (*name)[4]` declare; `find(*key)(x)` computes. */
static Start start_of_nested(const Token *paren)
{
    const Token *suffix = token_next(paren);
    if (suffix->type == TOKEN_NAME)
        return START_DECLARATION; /* `T (*name) PROTO((int))` */
    const Token *after = suffix;
    while (after->type == TOKEN_OPEN_PAREN || after->type == TOKEN_OPEN_SQUARE)
        after = token_next(after);
    if (after->type != TOKEN_ASSIGN && after->type != TOKEN_COMMA && !token_ends_statement(after) &&
        !token_is_word(after) && after->type != TOKEN_OPEN_BRACE)
        return START_EXPRESSION;
    for (const Token *at = paren + 1; !token_closes(at); at = token_next(at))
        if (at->type == TOKEN_COMMA || token_is_access(at))
            return START_EXPRESSION;
    if (suffix->type == TOKEN_OPEN_SQUARE)
        return after->type != TOKEN_ASSIGN || !token_touches_next(paren - 1)
                   ? START_DECLARATION
                   : START_LIKELY_DECLARATION;
    ListLook look = parse_list_look(suffix);
    if (look == LOOKS_LIKE_VALUES)
        return START_EXPRESSION;
    bool has_types =
        (look == LOOKS_LIKE_PARAMETERS && suffix->value > 1) || token_is_keyword(suffix + 1);
    return after->type == TOKEN_ASSIGN || has_types || !token_touches_next(paren - 1)
               ? START_DECLARATION
               : START_LIKELY_EXPRESSION;
}

/* The last statement of `({ ...; a * b; })` gives the value. */
static bool gives_value(const Token *end)
{
    return end->type == TOKEN_SEMICOLON && end[1].type == TOKEN_CLOSE_BRACE &&
           end[2].type == TOKEN_CLOSE_PAREN && token_partner(end + 1) - 1 == token_partner(end + 2);
}

/* `a * b` with no `=`, where it may well multiply. In `#define AREA w * h` the blanks tell: the `*`
 * of a declarator leans to one side. */
static bool is_product(const Parser *parser, const Token *star, const Token *name)
{
    const Token *after = parse_word(name).end;
    while (after->type == TOKEN_OPEN_PAREN || after->type == TOKEN_OPEN_SQUARE)
        after = token_next(after);
    if (gives_value(after))
        return true;
    if (after->type == TOKEN_SEMICOLON || after->type == TOKEN_ASSIGN ||
        after->type == TOKEN_OPEN_BRACE || token_is_word(after))
        return false;
    if (after->type != TOKEN_COMMA && after->type != TOKEN_COLON && !token_ends_group(after))
        return true;
    return parser_is_in_macro(parser) && name == star + 1 &&
           token_touches_next(star - 1) == token_touches_next(star);
}

/* `ok && Point{x, y}.is_valid();` and `if (bits & Mask{1})`; but `if (Node *node{find()})`. */
static bool makes_temporary(const Token *name, Clause clause)
{
    return token_is_access(token_next(name + 1)) ||
           (clause == CLAUSE_CONDITION && name[-1].type != TOKEN_STAR && name->text[0] <= 'Z');
}

/* From the `*` or `&` after what may be a type. */
static Start start_of_pointer(const Parser *parser, const Token *mark, Clause clause)
{
    const Token *at = mark;
    while (token_is_pointer_mark(at) || at->type == TOKEN_CONST || at->type == TOKEN_MODIFIER)
        at++;
    if (token_is_keyword(at - 1))
        return START_DECLARATION; /* `T *const` */
    if (at->type == TOKEN_OPEN_PAREN)
        return clause != CLAUSE_CONDITION && parse_opens_declarator(at) ? START_DECLARATION
                                                                        : START_EXPRESSION;
    if (at->type != TOKEN_NAME || !may_follow_declared_name(at + 1, clause))
        return START_EXPRESSION;
    if (at[1].type == TOKEN_OPEN_BRACE && makes_temporary(at, clause))
        return START_EXPRESSION;
    if (starts_initialiser(at + 1, clause))
        return START_DECLARATION;
    bool is_reference = at[-1].type != TOKEN_STAR;
    if (is_reference && !token_is_word(at + 1) && at[1].type != TOKEN_PASTE &&
        (at[1].type != TOKEN_OPEN_PAREN || at[-1].type == TOKEN_AND || !parser->unit->is_cxx))
        return START_EXPRESSION;
    return is_product(parser, mark, at) ? START_EXPRESSION : START_DECLARATION;
}

/* `repeat(i, n) sum = i;` has the shape of `map(K, V) m = {};`. A lone argument tells more, as in
 * `times(n)` and `owned(Error)`. `sign` follows the second name. */
static bool may_head_loop(Word macro, const Token *sign)
{
    const Token *argument = macro.call + 1;
    bool is_like_value = argument->type == TOKEN_NAME && argument->text[0] >= 'a' &&
                         !str_ends_with(token_text(argument), STR("_t"));
    return sign->type == TOKEN_ASSIGN && sign[1].type != TOKEN_OPEN_BRACE &&
           (token_item(macro.call, 1, SPLIT_TYPES).first ||
            (is_like_value && !token_is_in_capitals(macro.name)));
}

/* `STACK_OF(T) *list`, `vector(int) v;`: a macro that makes a type. One that heads a loop is
 * followed by a statement, mostly on the next line. */
static Start start_of_call(const Parser *parser, Word word, Clause clause)
{
    if (parse_opens_declarator(word.call))
        return clause == CLAUSE_CONDITION ? START_EXPRESSION : start_of_nested(word.call);
    const Token *at = token_next(word.call);
    if (token_starts_line(at) || word.end != word.first + 1)
        return START_EXPRESSION;
    bool is_like_macro = token_macro_likeness(word.name) != LIKENESS_NONE;
    if (at->type == TOKEN_STAR || (is_like_macro && token_is_pointer_mark(at))) {
        if (!is_like_macro && (at[1].type != TOKEN_NAME || at[2].type == TOKEN_OPEN_PAREN))
            return START_EXPRESSION;
        Start start = start_of_pointer(parser, at, clause);
        return start == START_DECLARATION && may_head_loop(word, at + 2) ? START_LIKELY_DECLARATION
                                                                         : start;
    }
    while (at->type == TOKEN_CONST || at->type == TOKEN_MODIFIER)
        at++;
    if (at->type != TOKEN_NAME || at[1].type == TOKEN_OPEN_PAREN ||
        !may_follow_declared_name(at + 1, clause))
        return START_EXPRESSION;
    return may_head_loop(word, at + 1) ? START_LIKELY_DECLARATION : START_DECLARATION;
}

/* The width of the blanks that begin the line of `token`. */
static size_t indentation(const Unit *unit, const Token *token)
{
    enum { TAB_WIDTH = 8 };
    const char *at = token->text;
    while (at > unit->text.ptr && at[-1] != '\n')
        at--;
    size_t width = 0;
    for (; *at == ' ' || *at == '\t'; at++)
        width += *at == ' ' ? 1 : TAB_WIDTH - width % TAB_WIDTH;
    return width;
}

bool parse_continues_line(const Unit *unit, const Token *first, const Token *token)
{
    return unit_holds(unit, first->text) && unit_holds(unit, token->text) &&
           indentation(unit, token) > indentation(unit, first);
}

/*     BEGIN_UNLOCKED           Image
 *     n = read(fd, p, 4);        image;
 *
 * The first is a macro that brings its own `;`. A declaration indents the line that continues it.
 */
static bool is_alone_on_line(const Unit *unit, const Token *name)
{
    const Token *next = name + 1;
    return token_starts_line(next) && next[1].type != TOKEN_COMMA &&
           (next[1].type != TOKEN_SEMICOLON || token_is_in_capitals(next)) &&
           !parse_continues_line(unit, name, next);
}

/* Does this file define it as nothing, or as something that no type can be, such as `(void)`? */
static bool is_own_prefix(Unit *unit, const Token *name)
{
    const Directive *line = unit_next_macro_line(unit, token_text(name), NULL);
    if (!line || line->type != DIRECTIVE_DEFINE || line->text.ptr > name->text)
        return false;
    TokenRange value = unit_macro(unit, line)->value;
    return value.first == value.end || token_opens(value.first) || token_is_control(value.first) ||
           value.first->type == TOKEN_AWAIT || value.end[-1].type == TOKEN_SEMICOLON;
}

/* Qt's `emit changed(x);`, and GNU's `__real__ z = 0;` */
static bool is_known_prefix(const Token *name)
{
    return token_spells(name, "emit") || token_spells(name, "Q_EMIT") ||
           token_spells(name, "__real__") || token_spells(name, "__imag__");
}

/* `#define OUTSIDE i < n || j > m` */
static bool angles_hold_condition(Word word)
{
    for (const Token *at = word.first; at < word.end; at = token_next(at))
        if (at->type == TOKEN_COMPARE || (at->type == TOKEN_AND && token_is_word(at + 1)))
            return true;
    return false;
}

/* Two names in a row are no expression. The first is a type, unless it is a macro. */
static Start start_of_two_names(Parser *parser, Word first, Clause clause)
{
    Word second = parse_word(first.end);
    const Token *after = second.end;
    if (clause == CLAUSE_CONDITION) {
        while (token_is_word(after) || token_is_pointer_mark(after))
            after++;
        return starts_initialiser(after, clause) ? START_DECLARATION : START_EXPRESSION;
    }
    bool may_declare = !second.name || token_is_pointer_mark(after) || token_is_word(after) ||
                       (second.first == second.name &&
                        (may_follow_declared_name(after, clause) || token_closes(after)));
    if (first.end != first.first + 1)
        return may_declare && !(token_ends_group(after) && angles_hold_condition(first))
                   ? START_DECLARATION
                   : START_EXPRESSION;
    Unit *unit = parser->unit;
    if (!may_declare || is_known_prefix(first.name) || is_alone_on_line(unit, first.name) ||
        is_own_prefix(unit, first.name))
        return START_MACRO;
    /* In C `IGNORE close(fd);` constructs nothing, and few prototypes stand in a block. */
    if (unit->is_cxx || !second.call || token_macro_likeness(second.name) != LIKENESS_NONE ||
        parse_opens_declarator(second.call))
        return START_DECLARATION;
    ListLook look = parse_list_look(second.call);
    return look == LOOKS_LIKE_PARAMETERS ? START_DECLARATION : START_LIKELY_EXPRESSION;
}

/* `forever {`, `__try {`; but `Point{1, 2}.draw();` makes a value. */
static bool heads_block(const Token *name)
{
    const Token *brace = name + 1;
    const Token *after = token_next(brace);
    return (brace->flags & TOKEN_HOLDS_SEMICOLON) || token_is_control(brace + 1) ||
           token_is_word(after) || after->type == TOKEN_CLOSE_BRACE;
}

/* `T *CLASS::get(int i) const {`, which only a macro's body holds among statements. */
static bool defines_function(const Token *first)
{
    enum { MOST_STEPS = 32 };
    const Token *at = first;
    for (int steps = 0; steps < MOST_STEPS; steps++) {
        if (token_is_pointer_mark(at) || is_specifier(at)) {
            at++;
            continue;
        }
        Word word = parse_word(at);
        if (!word.name)
            return false;
        if (word.call) {
            const Token *after = token_next(word.call);
            return (word.name > first || word.name->type == TOKEN_OPERATOR) &&
                   (after->type == TOKEN_OPEN_BRACE || after->type == TOKEN_CONST ||
                    after->type == TOKEN_NOEXCEPT || after->type == TOKEN_COLON ||
                    token_spells(after, "override")) &&
                   (parse_list_look(word.call) == LOOKS_LIKE_PARAMETERS ||
                    parse_list_names_parameter(word.call));
        }
        at = word.end;
    }
    return false;
}

Start parse_start(Parser *parser, const Token *at, Clause clause)
{
    if (at->type == TOKEN_VIRTUAL || at->type == TOKEN_FRIEND ||
        (parser_is_in_macro(parser) && defines_function(at)))
        return START_DECLARATION;
    if (is_specifier(at))
        return start_of_specifier(at);
    if (at->type != TOKEN_NAME && at->type != TOKEN_SCOPE)
        return START_EXPRESSION;
    if (at[1].type == TOKEN_OPEN_BRACE && clause == CLAUSE_STATEMENT && heads_block(at))
        return START_MACRO;
    Word word = parse_word(at);
    if (word.call)
        return start_of_call(parser, word, clause);
    if (!word.name)
        return START_EXPRESSION;
    const Token *next = parse_skip_attributes(word.end);
    if (is_specifier(next))
        return START_DECLARATION;
    if (next->type == TOKEN_NAME)
        return next == word.end ? start_of_two_names(parser, word, clause) : START_DECLARATION;
    if (!token_is_pointer_mark(next))
        return START_EXPRESSION;
    if (next == at + 1 && clause == CLAUSE_STATEMENT && token_macro_likeness(at) != LIKENESS_NONE &&
        is_alone_on_line(parser->unit, at))
        return START_MACRO;
    return start_of_pointer(parser, next, clause);
}
