/* The grammar of expressions that the dialects share. It reads no more than decides the type: of
 * `a.b(c).d`, only the name `d`, whose own lookup comes back for what stands before the dot. */
#include "syntax/dialects/terms.h"

#define COMPARISONS "== != === !== < > <= >= instanceof is in not"
#define ARITHMETIC "+ - * / % // ** << & | ^ &^"

static bool has(const TermReader *reader, unsigned dialect_flag)
{
    return reader->scopes->dialect->flags & dialect_flag;
}

static const char *number_type(Str text)
{
    bool is_hexadecimal = text.len > 1 && str_is_one_of(text.ptr[1], "xX");
    char suffix = text.ptr[text.len - 1];
    if (str_is_one_of(suffix, "lL"))
        return "long";
    if (!is_hexadecimal && str_is_one_of(suffix, "fF"))
        return "float";
    bool is_real =
        str_contains(text, STR(".")) || str_contains(text, STR("e")) || str_is_one_of(suffix, "dD");
    return is_real && !is_hexadecimal ? "double" : "int";
}

static const char *literal_type(const TermReader *reader)
{
    Str text = scopes_text(reader->scopes, reader->at);
    if (terms_lexeme(reader, 0)->kind == SPAN_STRING)
        return text.ptr[0] == '/'                                     ? "RegExp"
               : text.ptr[0] == '\'' && !has(reader, DIALECT_DYNAMIC) ? "char"
                                                                      : TYPE_STRING;
    if (terms_lexeme(reader, 0)->kind == SPAN_NUMBER)
        return number_type(text);
    if (terms_lexeme(reader, 0)->kind != SPAN_KEYWORD)
        return NULL;
    if (str_list_has("true false True False", text))
        return "boolean";
    return str_list_has("null nil None undefined", text) ? TYPE_NULL : NULL;
}

static const Term *later_value(TermReader *reader)
{
    return terms_at(reader->arena, TERM_VALUE_AT, reader->at);
}

/* "(" value ")" | "(" value "," ... ")" | "[" value ... "]" */
static const Term *bracketed(TermReader *reader)
{
    bool is_array = terms_see(reader, 0, "[");
    uint32_t closer = terms_lexeme(reader, 0)->link;
    const Term *items = terms_items(reader, later_value);
    if (is_array) {
        const Term *any = terms_new(reader->arena, (Term){.kind = TERM_EITHER, .list = items});
        return terms_built_in(reader->arena, reader->scopes->dialect->typing->array, any);
    }
    bool is_tuple = !items || items->next || scopes_is(reader->scopes, closer - 1, ",");
    return is_tuple ? terms_built_in(reader->arena, TYPE_TUPLE, items) : items;
}

/* "new" type ["(" arguments ")"] ["{" members "}"] */
static const Term *construction(TermReader *reader)
{
    const Term *type = terms_single_type(reader);
    if (type->kind == TERM_INDEX) /* `new T[n]` */
        return terms_built_in(reader->arena, reader->scopes->dialect->typing->array, type->of);
    if (!terms_see(reader, 0, "("))
        return type;
    Term call = {TERM_CALL, reader->at, .of = terms_part(reader->arena, TERM_CLASS, type, 0)};
    terms_pass(reader);
    uint32_t body = reader->at;
    if (has(reader, DIALECT_IMPLICIT_SELF) && body != reader->end && terms_take(reader, "{"))
        return terms_at(reader->arena, TERM_BODY, body);
    return terms_new(reader->arena, call);
}

static const Term *word(TermReader *reader)
{
    uint32_t at = reader->at++;
    const Scopes *scopes = reader->scopes;
    if (has(reader, DIALECT_MODULE_TREE) && scopes_is(scopes, at, "crate super self") &&
        terms_see(reader, 0, "::"))
        return terms_at(reader->arena, TERM_MODULE, at);
    bool is_keyword = scopes_lexeme(scopes, at)->kind == SPAN_KEYWORD;
    if (is_keyword && scopes_is(scopes, at, "new"))
        return construction(reader);
    TermKind kind = !is_keyword                               ? TERM_NAME
                    : scopes_is(scopes, at, "this self Self") ? TERM_SELF
                    : scopes_is(scopes, at, "super")          ? TERM_SUPER
                                                              : TERM_UNKNOWN;
    return terms_at(reader->arena, kind, at);
}

static const Term *primary(TermReader *reader)
{
    uint32_t closure = terms_closure_at(reader->scopes, reader->at);
    if (closure) {
        reader->at = reader->scopes->regions.items[closure].last + 1;
        return terms_part(reader->arena, TERM_FUNCTION, NULL, closure);
    }
    const Typing *typing = reader->scopes->dialect->typing;
    const Term *own = typing->operand ? typing->operand(reader) : NULL;
    if (own)
        return own;
    const char *literal = literal_type(reader);
    if (literal) {
        uint32_t string = terms_lexeme(reader, 0)->kind == SPAN_STRING ? reader->at : 0;
        reader->at++;
        return terms_new(reader->arena, (Term){TERM_BUILT_IN, string, .name = literal});
    }
    if (terms_see(reader, 0, "( [") && terms_lexeme(reader, 0)->opens)
        return bracketed(reader);
    return lexeme_is_word(terms_lexeme(reader, 0))
               ? word(reader)
               : terms_at(reader->arena, TERM_UNKNOWN, reader->at);
}

/* What follows a dot. */
static const Term *selection(TermReader *reader, const Term *of)
{
    Arena *arena = reader->arena;
    uint32_t at = reader->at;
    if (terms_see(reader, 0, "(")) { /* Go's `x.(T)` */
        terms_pass(reader);
        return terms_at(arena, TERM_TYPE_AT, at + 1);
    }
    const Lexeme *lexeme = terms_lexeme(reader, 0);
    Str text = scopes_text(reader->scopes, reader->at++);
    if (lexeme->kind == SPAN_NUMBER)
        return terms_part(arena, TERM_ITEM, of, text.len == 1 ? text.ptr[0] - '0' : UINT16_MAX);
    if (lexeme->kind == SPAN_KEYWORD && str_list_has("await", text))
        return terms_apply(arena, "await", of);
    if (lexeme->kind == SPAN_KEYWORD && str_list_has("class", text))
        return terms_built_in(arena, "Class", terms_part(arena, TERM_INSTANCE, of, 0));
    if (has(reader, DIALECT_IMPLICIT_SELF) && str_list_has("this super", text)) /* `Outer.this` */
        return terms_part(arena, TERM_INSTANCE, of, 0);
    bool is_module = has(reader, DIALECT_MODULE_TREE) && str_list_has("super", text);
    return terms_at(arena, is_module ? TERM_MODULE : TERM_NAME, at);
}

static bool is_slice(const TermReader *reader)
{
    TermReader inside = terms_from(reader, reader->at + 1);
    while (inside.at < terms_lexeme(reader, 0)->link && !terms_see(&inside, 0, ": :: .. ..= ?"))
        terms_pass(&inside);
    return terms_see(&inside, 0, ": .. ..=") ||
           (terms_see(&inside, 0, "::") && !has(reader, DIALECT_MODULE_TREE));
}

/* A bracket after an operand. NULL if it is not part of it. */
static const Term *suffix(TermReader *reader, const Term *of)
{
    Term term = {.at = reader->at, .of = of};
    const Lexeme *bracket = terms_lexeme(reader, 0);
    if (terms_see(reader, 0, "<")) {
        if (of->kind != TERM_NAME || !scopes_is(reader->scopes, bracket->link + 1, "( :: {"))
            return NULL;
        return terms_new(reader->arena,
                         (Term){TERM_NAME, of->at, .list = terms_type_arguments(reader)});
    }
    if (terms_see(reader, 0, "{")) {
        if (has(reader, DIALECT_DYNAMIC) || (of->kind != TERM_NAME && of->kind != TERM_INDEX))
            return NULL;
        term.kind = TERM_INSTANCE;
    } else if (terms_see(reader, 0, "(")) {
        term.kind = TERM_CALL;
    } else {
        term.kind = is_slice(reader) ? TERM_APPLY : TERM_INDEX;
        term.name = "[:]";
    }
    terms_pass(reader);
    return terms_new(reader->arena, term);
}

/* chain: primary {"." name | "(" ... ")" | "[" ... "]" | "{" ... "}" | "?" | "!"} */
static const Term *chain(TermReader *reader)
{
    const Term *term = primary(reader);
    while (!reader->end || reader->at < reader->end) {
        const Lexeme *lexeme = terms_lexeme(reader, 0);
        const Term *longer = NULL;
        if (terms_see(reader, 0, "?. ?") && has(reader, DIALECT_MODULE_TREE))
            term = longer = terms_apply(reader->arena, "?", term);
        bool keeps_type = terms_see(reader, 0, ":: ?.")
                              ? terms_lexeme(reader, 1)->opens
                              : longer || (terms_see(reader, 0, "! ++ --") && !lexeme->starts_line);
        if (keeps_type) {
            reader->at++;
            longer = term;
        } else if (terms_take(reader, ". ?. ::")) {
            terms_take(reader, "<"); /* Java's `a.<T>f()` */
            terms_take(reader, "#");
            longer = selection(reader, term);
        } else if (lexeme->opens && !lexeme->starts_line) {
            longer = suffix(reader, term);
        }
        if (!longer)
            break;
        term = longer;
    }
    return term;
}

/* operand: {prefix} chain {"as" type} */
const Term *terms_operand(TermReader *reader)
{
    if (reader->depth >= TERMS_DEPTH_MAX)
        return terms_at(reader->arena, TERM_UNKNOWN, reader->at);
    while (terms_take(reader, "& && * mut - + ~ ^ ++ -- move") ||
           (!terms_see(reader, 1, "{ move") && terms_take(reader, "async")))
        continue;
    const Term *term;
    reader->depth++;
    if (terms_take(reader, "await")) {
        term = terms_apply(reader->arena, "await", terms_operand(reader));
    } else if (terms_take(reader, "...")) {
        term = terms_apply(reader->arena, "for", terms_operand(reader));
    } else if (terms_take(reader, "! not")) {
        terms_operand(reader);
        term = terms_built_in(reader->arena, "boolean", NULL);
    } else {
        term = chain(reader);
    }
    reader->depth--;
    /* Python's `as` names a value, and is told apart by its brackets. */
    while (has(reader, DIALECT_ANGLES) && terms_take(reader, "as"))
        term = terms_take(reader, "const") ? term : terms_type(reader);
    return term;
}

static const Term *of_two(TermReader *reader, TermKind kind, const Term *left, const Term *right)
{
    return terms_new(reader->arena,
                     (Term){.kind = kind, .list = terms_pair(reader->arena, left, right)});
}

/* Where a line's end ends a statement, an operator that begins a line belongs to the next. */
static bool take_operator(TermReader *reader, const char *operators)
{
    const Lexeme *lexeme = terms_lexeme(reader, 0);
    bool is_apart = lexeme->starts_line && !has(reader, DIALECT_ANGLES) &&
                    !scopes_is(reader->scopes, lexeme->bracket, "( [") &&
                    !terms_see(reader, -1, "\\");
    return !is_apart && !lexeme->opens && !lexeme->closes && terms_take(reader, operators);
}

/* comparison: operand {operator operand} */
static const Term *comparison(TermReader *reader)
{
    const Term *term = terms_operand(reader);
    const Term *truth = NULL;
    for (unsigned count = 0; count < TERMS_ITEMS_MAX; count++) {
        bool is_shift = terms_see(reader, 0, ">") && terms_see(reader, 1, ">");
        if (is_shift ? take_operator(reader, ">") : take_operator(reader, ARITHMETIC)) {
            while (is_shift && take_operator(reader, ">"))
                continue;
            term = of_two(reader, TERM_ARITHMETIC, term, terms_operand(reader));
        } else if (take_operator(reader, COMPARISONS)) {
            terms_take(reader, "in not");
            terms_operand(reader);
            truth = terms_built_in(reader->arena, "boolean", NULL);
        } else {
            break;
        }
    }
    return truth ? truth : term;
}

/* value: comparison {("&&" | "||") comparison} ["?" value ":" value | "if" ... "else" value] */
const Term *terms_value(TermReader *reader)
{
    const Term *term = comparison(reader);
    for (unsigned count = 0; count < TERMS_ITEMS_MAX; count++) {
        if (take_operator(reader, "&& and"))
            term = comparison(reader);
        else if (take_operator(reader, "|| or ?\?"))
            term = of_two(reader, TERM_EITHER, term, comparison(reader));
        else
            break;
    }
    if (take_operator(reader, ".. ..="))
        return terms_built_in(reader->arena, "Range", term);
    if (reader->depth >= TERMS_DEPTH_MAX)
        return terms_at(reader->arena, TERM_UNKNOWN, reader->at);
    reader->depth++;
    if (take_operator(reader, "?")) {
        term = terms_value(reader);
        term = of_two(reader, TERM_EITHER, term, terms_take(reader, ":") ? terms_value(reader) : 0);
    } else if (!has(reader, DIALECT_ANGLES) && take_operator(reader, "if")) {
        terms_value(reader);
        term = of_two(reader, TERM_EITHER, term,
                      terms_take(reader, "else") ? terms_value(reader) : NULL);
    }
    reader->depth--;
    return term;
}

/* Does the bracket at `opener` go on with an operand, as a call's does? */
static bool continues_operand(const Scopes *scopes, uint32_t opener)
{
    const Lexeme *before = scopes_lexeme(scopes, opener - 1);
    if (scopes_is(scopes, opener - 1, ". ?. ::"))
        return true;
    if (scopes_lexeme(scopes, opener)->starts_line)
        return false;
    if (scopes_is(scopes, opener - 1, "! ?"))
        return scopes_is(scopes, opener - 1, "!")
                   ? scopes_lexeme(scopes, opener - 2)->kind == SPAN_NAME
                   : scopes->dialect->flags & DIALECT_MODULE_TREE;
    if (before->closes) /* but not in `if (a) (b).c` and `(T) (b).c` */
        return !scopes_is(scopes, before->link - 1, "if while for") &&
               !((scopes->dialect->flags & DIALECT_IMPLICIT_SELF) &&
                 scopes_is(scopes, opener, "(") && scopes_is(scopes, opener - 1, ")"));
    return before->kind == SPAN_NAME || scopes_is(scopes, opener - 1, "this self super Self");
}

/* The lexeme from which the operand that ends at `at` can be read. */
static uint32_t operand_start(const Scopes *scopes, uint32_t at)
{
    for (unsigned count = 0; at > 1 && count < TERMS_ITEMS_MAX; count++) {
        const Lexeme *lexeme = scopes_lexeme(scopes, at);
        if (lexeme->closes && !continues_operand(scopes, lexeme->link))
            return lexeme->link;
        if (lexeme->closes)
            at = lexeme->link - 1;
        else if (scopes_is(scopes, at, ". ?. :: ? !"))
            at--;
        else if (scopes_is(scopes, at - 1, ". ?. ::") &&
                 (lexeme->kind != SPAN_NAME || scopes_is(scopes, at, "this super")))
            at -= 2;
        else
            break;
    }
    uint32_t first = at;
    while (scopes_is(scopes, first - 1, ".") && at - first < TERMS_ITEMS_MAX)
        first -= 2;
    bool is_built = scopes_is(scopes, first - 1, "new") &&
                    scopes_lexeme(scopes, first - 1)->kind == SPAN_KEYWORD &&
                    scopes_is(scopes, at + 1, "( < [");
    return is_built ? first - 1 : at;
}

const Term *terms_ending_at(TermReader *reader)
{
    uint32_t last = reader->at;
    reader->at = operand_start(reader->scopes, last);
    reader->end = last + 1;
    /* In `match x {...}.f()` the braces are no literal of the type `x`. */
    bool is_block =
        scopes_is(reader->scopes, last, "}") && !scopes_is_capitalised(reader->scopes, reader->at);
    const Term *term = last && !is_block ? chain(reader) : NULL;
    if (term && terms_see(reader, 0, "?.") && has(reader, DIALECT_MODULE_TREE))
        term = terms_apply(reader->arena, "?", term);
    return term && reader->at == reader->end ? term : terms_at(reader->arena, TERM_UNKNOWN, last);
}

const Term *terms_call_at(TermReader *reader)
{
    if (!continues_operand(reader->scopes, reader->at))
        return NULL;
    TermReader whole = terms_from(reader, terms_lexeme(reader, 0)->link);
    return terms_ending_at(&whole);
}
