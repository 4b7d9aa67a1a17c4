/* Java: a name that follows a type is being declared. */
#include "syntax/dialects/dialect.h"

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
    binding->flags = 0;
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

static bool is_override(Reader *reader, uint32_t at)
{
    while (at > 0 && !is(reader, at, "Override ; { }") && dialect_spend(reader))
        at--;
    return is(reader, at, "Override");
}

static void read_method(Reader *reader, uint32_t at, bool is_constructor)
{
    uint32_t last = partner(reader, at + 1);
    NameBinding *binding = dialect_bind(reader, at, KIND_FUNCTION);
    binding->type = is_constructor ? 0 : type_before(reader, at - 1);
    binding->parameters = scopes_count_items(reader->scopes, at + 1);
    binding->flags |= (is_constructor ? BINDING_CONSTRUCTOR : 0) |
                      (is(reader, last - 2, "...") ? BINDING_VARIADIC : 0) |
                      (is_override(reader, at) ? BINDING_OVERRIDE : 0);
    dialect_open_braced(reader, REGION_FUNCTION, at, at, dialect_find(reader, at, "{ ;"));
}

static void read_variables(Reader *reader, uint32_t at)
{
    const Region *region = open_region(reader);
    bool in_head = at < region->inside;
    Kind kind = in_head && region->kind == REGION_FUNCTION ? KIND_ARGUMENT
                : region->kind == REGION_BLOCK             ? KIND_LOCAL
                                                           : KIND_VARIABLE;
    bool is_inferred = is(reader, at - 1, "var") && is(reader, at + 1, "=");
    uint32_t type = is_inferred ? dialect_value_name(reader, at + 2) : type_before(reader, at - 1);
    bool is_listed = is(reader, at + 1, "= , [") && (!in_head || region->kind == REGION_BLOCK);
    do {
        NameBinding *binding = dialect_bind(reader, at, kind);
        binding->type = is(reader, at + 1, "[") ? 0 : type;
        binding->from = at;
        at = is_listed ? dialect_find(reader, at, ", ;") + 1 : 0;
    } while (is(reader, at - 1, ",") && is_name(reader, at) && is(reader, at + 1, "= , ; ["));
}

static void read_lambda(Reader *reader, uint32_t first)
{
    uint32_t arrow = partner(reader, first) + 1;
    dialect_open(reader, REGION_FUNCTION, 0, first, dialect_find(reader, arrow, ", ;") - 1)
        ->inside = arrow;
    for (uint32_t at = first; at < arrow && dialect_spend(reader); at++) {
        if (is_name(reader, at) && is(reader, at + 1, ", ) ->") &&
            (at == first || is(reader, at - 1, "( ,")))
            dialect_bind(reader, at, KIND_ARGUMENT);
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

static void read_member(Reader *reader, uint32_t at)
{
    const NameBinding *holder = open_binding(reader);
    if (holder->kind == KIND_ENUM && is(reader, at - 1, "{ ,") && is(reader, at + 1, ", ; ( { }")) {
        uint32_t type = holder->lexeme;
        dialect_bind(reader, at, KIND_ENUMERATOR)->type = type;
        uint32_t body = dialect_skip(reader, at + 1, "(");
        if (is(reader, body, "{")) {
            dialect_open_braced(reader, REGION_TYPE, 0, at, body);
            dialect_add_base(reader, type);
        }
    } else if (is(reader, at + 1, "(") && !is(reader, at - 1, "new . @") &&
               str_equal(holder->name, scopes_text(reader->scopes, at))) {
        read_method(reader, at, true);
    } else if (is(reader, at + 1, "(") && follows_type(reader, at)) {
        read_method(reader, at, false);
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

static void read_name(Reader *reader, uint32_t at)
{
    if (!is(reader, at - 1, "."))
        read_qualified(reader, at);
    if (is(reader, at - 1, "class interface enum") ||
        (is(reader, at - 1, "record") && is(reader, at + 1, "( <")))
        read_type(reader, at);
    else if (begins_lambda(reader, at))
        read_lambda(reader, at);
    else if (is(reader, at + 1, "= ; , : ) [ && ? ->") && follows_type(reader, at))
        read_variables(reader, at);
    else if (in_type_body(reader))
        read_member(reader, at);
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
};
