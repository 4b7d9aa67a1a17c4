/* Java: a name that follows a type is being declared. */
#include "syntax/dialects/dialect.h"
#include "syntax/dialects/marks.h"

static void read_import(Reader *reader, uint32_t keyword)
{
    uint32_t first = dialect_skip(reader, keyword + 1, "static");
    uint32_t at = first;
    for (; is_name(reader, at); at += 2) {
        set_use(reader, at, USE_MODULE, first);
        if (!is(reader, at + 1, "."))
            break;
    }
    if (is(reader, at, "*"))
        dialect_add_wildcard(reader, at - 2);
    else if (is(reader, keyword, "package"))
        dialect_add_wildcard(reader, at);
    else
        dialect_import(reader, at, at);
}

static void read_type(Reader *reader, uint32_t at)
{
    uint32_t body = dialect_find(reader, at, "{ ;");
    NameBinding *binding =
        dialect_bind(reader, at, is(reader, at - 1, "enum") ? KIND_ENUM : KIND_CLASS);
    binding->label = is(reader, at - 1, "interface") ? "interface" : NULL;
    binding->flags = binding->label ? BINDING_INTERFACE : 0;
    dialect_open_braced(reader, REGION_TYPE, at, at, body);
    dialect_bind_generics(reader, at + 1);
    dialect_add_listed_bases(reader, at + 1, body);
}

/* The last name of the type that ends at `end`; 0 for an array, and where no type ends. */
static uint32_t type_before(const Reader *reader, uint32_t end)
{
    uint32_t name = is(reader, end, ">") ? partner(reader, end) - 1 : end;
    return is_name(reader, name) && (name != end - 1 || !is(reader, end, ">")) ? name : 0;
}

static bool follows_type(const Reader *reader, uint32_t at)
{
    if (is(reader, at - 1, "...") || (is(reader, at - 1, "]") && is(reader, at - 2, "[")))
        return true;
    uint32_t type = type_before(reader, at - 1);
    return type && !is(reader, type - 1, "@") && !is(reader, type, "yield permits when");
}

/* The type that ends before the name at `at`, with any `[]`, but without `...`. */
static const Term *declared_type(Reader *reader, uint32_t at)
{
    uint32_t end = at - 1 - is(reader, at - 1, "...");
    while (is(reader, end, "]") && is(reader, end - 1, "[") && dialect_spend(reader))
        end -= 2;
    const Term *type = type_at(reader, type_before(reader, end));
    for (; is(reader, at + 1, "[") && dialect_spend(reader); at += 2) /* `int a[]` */
        type = terms_built_in(term_arena(reader), "[]", type);
    return type;
}

/* Gives the open function the parameters in the bracket at `opener`. */
static void list_parameters(Reader *reader, uint32_t opener)
{
    TermList types = {0};
    for (uint32_t at = opener + 1; at < partner(reader, opener); at++) {
        at = dialect_find(reader, at, ",");
        uint32_t name = at - 1;
        while (is(reader, name, "]") && dialect_spend(reader))
            name -= 2;
        terms_append(term_arena(reader), &types, declared_type(reader, name));
        open_region(reader)->is_variadic = is(reader, name - 1, "...");
    }
    open_region(reader)->parameters = types.first;
}

static void read_method(Reader *reader, uint32_t at, unsigned flags)
{
    dialect_bind(reader, at, KIND_FUNCTION)->flags |= flags;
    dialect_open_braced(reader, REGION_FUNCTION, at, at, dialect_find(reader, at, "{ ;"));
    dialect_declare_result(reader, flags & BINDING_CONSTRUCTOR ? NULL : declared_type(reader, at));
    list_parameters(reader, at + 1);
}

static const Term *variable_type(Reader *reader, uint32_t at)
{
    if (is(reader, at - 1, "..."))
        return terms_built_in(term_arena(reader), "[]", declared_type(reader, at));
    if (!is(reader, at - 1, "var"))
        return declared_type(reader, at);
    const Term *value = value_at(reader, at + 2);
    return is(reader, at + 1, ":") ? terms_apply(term_arena(reader), "for", value) : value;
}

static void read_variables(Reader *reader, uint32_t at)
{
    const Region *region = open_region(reader);
    bool in_head = at < region->inside;
    Kind kind = in_head && region->kind == REGION_FUNCTION ? KIND_ARGUMENT
                : region->kind == REGION_BLOCK             ? KIND_LOCAL
                                                           : KIND_VARIABLE;
    bool is_component = in_head && region->kind == REGION_TYPE; /* of a record */
    const Term *type = variable_type(reader, at);
    bool is_listed = is(reader, at + 1, "= , [") && (!in_head || region->kind == REGION_BLOCK);
    do {
        NameBinding *binding = dialect_bind(reader, at, kind);
        binding->term = type;
        binding->flags |= is_component ? BINDING_ACCESSOR : 0;
        if (is(reader, at + 1, "="))
            dialect_expect(reader, at + 2, type);
        binding->from = at;
        at = is_listed ? dialect_find(reader, at, ", ;") + 1 : 0;
    } while (is(reader, at - 1, ",") && is_name(reader, at) && is(reader, at + 1, "= , ; ["));
}

static void read_lambda(Reader *reader, uint32_t first)
{
    uint32_t arrow = partner(reader, first) + 1;
    dialect_open(reader, REGION_FUNCTION, 0, first, dialect_find(reader, arrow, ", ;") - 1)
        ->inside = arrow;
    if (!is(reader, arrow + 1, "{"))
        dialect_return(reader, value_at(reader, arrow + 1));
    uint32_t number = 0;
    for (uint32_t at = first; at < arrow && dialect_spend(reader); at++) {
        if (is_name(reader, at) && is(reader, at + 1, ", ) ->") &&
            (at == first || is(reader, at - 1, "( ,")))
            dialect_bind(reader, at, KIND_ARGUMENT)->term =
                dialect_closure_parameter(reader, first, number++);
    }
}

static bool begins_lambda(const Reader *reader, uint32_t at)
{
    bool is_label = is(reader, at - 1, "case") || is(reader, at - 1, ".") ||
                    (is(reader, at - 1, ",") && is(reader, reader->bracket, "{"));
    return is(reader, partner(reader, at) + 1, "->") && !is_label && !is_name(reader, at - 1);
}

/* `new Base(...) {` */
static void read_brace(Reader *reader, uint32_t at)
{
    uint32_t base = is(reader, at - 1, ")") ? type_before(reader, partner(reader, at - 1) - 1) : 0;
    uint32_t first = base;
    while (is(reader, first - 1, ".") && dialect_spend(reader))
        first -= 2;
    if (base && is(reader, first - 1, "new")) {
        dialect_open_braced(reader, REGION_TYPE, 0, at, at);
        dialect_add_base(reader, base);
    }
}

/* `A,` and `@Note("a") B(1);` */
static bool is_enumerator(const Reader *reader, uint32_t at)
{
    return is(reader, at + 1, ", ; ( { }") &&
           !str_equal(open_binding(reader)->name, scopes_text(reader->scopes, at)) &&
           (is(reader, at - 1, "{ ,") || is(reader, at - 2, "@") ||
            (is(reader, at - 1, ")") && marks_go_beyond(reader->scopes, at, NULL)));
}

static void read_member(Reader *reader, uint32_t at)
{
    const NameBinding *holder = open_binding(reader);
    if (holder->kind == KIND_ENUM && is_enumerator(reader, at)) {
        uint32_t type = holder->lexeme;
        dialect_bind(reader, at, KIND_ENUMERATOR);
        uint32_t body = dialect_skip(reader, at + 1, "(");
        if (is(reader, body, "{")) {
            dialect_open_braced(reader, REGION_TYPE, 0, at, body);
            dialect_add_base(reader, type);
        }
    } else if (is(reader, at + 1, "(") && !is(reader, at - 1, "new . @") &&
               str_equal(holder->name, scopes_text(reader->scopes, at))) {
        read_method(reader, at, BINDING_CONSTRUCTOR);
    } else if (is(reader, at + 1, "(") && follows_type(reader, at)) {
        read_method(reader, at, 0);
    }
}

/* By convention, `a.b.Name` is a class with its package. */
static void read_qualified(Reader *reader, uint32_t first)
{
    uint32_t at = first;
    while (is_name(reader, at) && !is_capitalised(reader, at) && is(reader, at + 1, "."))
        at = dialect_next(reader, at + 1);
    Str name = scopes_text(reader->scopes, at);
    if (at > first + 2 && is_capitalised(reader, at) && !str_contains(name, STR("_")))
        set_use(reader, at, USE_MODULE, first);
}

/* Does the lexeme being read stand directly in the brackets of `@a.Note(key = 1)`? */
static bool in_annotation(Reader *reader)
{
    uint32_t at = reader->bracket - 2;
    while (is(reader, at, ".") && dialect_spend(reader))
        at -= 2;
    return is(reader, at, "@");
}

static void read_name(Reader *reader, uint32_t at)
{
    if (!is(reader, at - 1, "."))
        read_qualified(reader, at);
    bool follows_label = is(reader, at - 1, ",") && lexeme_at(reader, at - 2)->use == USE_KEY;
    if ((is(reader, at - 1, "case") || follows_label) && is(reader, at + 1, ": , ->"))
        set_use(reader, at, USE_KEY, 0);
    if (is(reader, at - 1, "class interface enum") ||
        (is(reader, at - 1, "record") && is(reader, at + 1, "( <")))
        read_type(reader, at);
    else if (begins_lambda(reader, at))
        read_lambda(reader, at);
    else if (is(reader, at + 1, "= ; , : ) [ && ? ->") && follows_type(reader, at))
        read_variables(reader, at);
    else if (in_type_body(reader))
        read_member(reader, at);
    else if (is(reader, at + 1, "=") && is(reader, at - 1, "( ,") && in_annotation(reader))
        set_use(reader, at, USE_MEMBER, reader->bracket - 1);
}

/* A generic method's parameters stand before its name, outside its region. */
static void read_method_generics(Reader *reader, uint32_t opener)
{
    uint32_t last = partner(reader, dialect_find(reader, opener, "{ ;"));
    uint32_t type = reader->region;
    dialect_open(reader, REGION_BLOCK, 0, opener, last);
    dialect_bind_generics(reader, opener);
    reader->region = type;
}

static void read_java(Reader *reader, uint32_t at)
{
    const Lexeme *lexeme = lexeme_at(reader, at);
    if (lexeme->kind == SPAN_NAME && !lexeme->binding) {
        read_name(reader, at);
    } else if (is(reader, at, "return")) {
        dialect_return(reader, value_at(reader, at + 1));
    } else if (is(reader, at, "import package")) {
        read_import(reader, at);
    } else if (is(reader, at, "for catch try") && is(reader, at + 1, "(")) {
        uint32_t body = dialect_find(reader, at + 1, "{ ;");
        dialect_open_braced(reader, REGION_BLOCK, 0, at, body);
    } else if (lexeme->opens && is(reader, at, "(") && begins_lambda(reader, at)) {
        read_lambda(reader, at);
    } else if (lexeme->opens && is(reader, at, "{")) {
        read_brace(reader, at);
    } else if (lexeme->opens && is(reader, at, "<") && in_type_body(reader) &&
               (!is_name(reader, at - 1) || is(reader, at - 2, "@")) && !is(reader, at - 1, ".")) {
        read_method_generics(reader, at);
    }
}

const Dialect dialect_java = {
    .read = read_java,
    .flags = DIALECT_ANGLES | DIALECT_SEPARATE_CALLS | DIALECT_IMPLICIT_SELF | DIALECT_OVERLOADS |
             DIALECT_FOLDER_IS_PACKAGE | DIALECT_CLOSED,
    .module_files = ".java",
    .prelude = "java/lang",
    .run_marks = "Test ParameterizedTest Before After BeforeEach AfterEach BeforeAll AfterAll "
                 "BeforeClass AfterClass",
    .inert_marks = "Deprecated FunctionalInterface NonNull Nonnull NotNull Nullable Override "
                   "SafeVarargs SuppressWarnings",
    .typing = &typing_java,
};
