/* Go: a folder is a package, and a method stands apart from its type. */
#include "syntax/dialects/dialect.h"

static bool begins_item(const Reader *reader, uint32_t at)
{
    return at - 1 == reader->bracket || is(reader, at - 1, ";") ||
           (lexeme_at(reader, at)->starts_line && ends_operand(reader, at - 1));
}

/* The `{` of a statement or function, not that of a type or a literal in its head. */
static uint32_t find_body(Reader *reader, uint32_t at, const char *stops)
{
    for (; goes_on(reader, at); at = dialect_next(reader, at)) {
        if (lexeme_at(reader, at)->starts_line && ends_operand(reader, at - 1))
            break;
        if (is(reader, at, stops))
            break;
        uint32_t after = partner(reader, at) + 1;
        bool is_literal =
            is(reader, at - 1, "struct interface") ||
            (!stops && !lexeme_at(reader, after)->starts_line && is(reader, after, "{ ; . [ ("));
        if (is(reader, at, "{") && !is_literal)
            break;
    }
    return at;
}

/* The lexeme after the names `a, b, c` that begin at `at`. */
static uint32_t past_names(Reader *reader, uint32_t at)
{
    while (is_name(reader, at) && is(reader, at + 1, ",") && is_name(reader, at + 2))
        at = dialect_next(reader, at + 1);
    return at + 1;
}

static void bind_names(Reader *reader, uint32_t first, uint32_t end, Kind kind, uint32_t type)
{
    for (uint32_t at = first; at < end; at += 2)
        dialect_bind(reader, at, kind)->type = type;
}

static void bind_parameters(Reader *reader, uint32_t opener, Kind kind)
{
    if (!is(reader, opener, "( ["))
        return;
    for (uint32_t at = opener + 1; is_name(reader, at);) {
        uint32_t type = past_names(reader, at);
        if (is(reader, type, ". , ) ]"))
            return;
        bind_names(reader, at, type, kind, dialect_type_name(reader, type));
        at = dialect_find(reader, type, ",");
        at += is(reader, at, ",");
    }
}

static uint32_t result_type(Reader *reader, uint32_t results)
{
    if (!is(reader, results, "("))
        return lexeme_at(reader, results)->starts_line ? 0 : dialect_type_name(reader, results);
    bool is_named = is_name(reader, results + 1) && !is(reader, results + 2, ". , )");
    return dialect_type_name(reader, results + 1 + is_named);
}

/* `keyword` is the `func`, or the name of an interface's method. `name` and `receiver` may be 0. */
static void read_signature(Reader *reader, uint32_t keyword, uint32_t receiver, uint32_t name)
{
    uint32_t generics = (name ? name : keyword) + 1;
    uint32_t parameters = dialect_skip(reader, generics, "[");
    uint32_t results = dialect_next(reader, parameters);
    uint32_t body = find_body(reader, results, ", ; =");
    if (receiver) {
        bool is_named = is_name(reader, receiver + 1) && !is(reader, receiver + 2, ") [");
        uint32_t type = dialect_type_name(reader, receiver + 1 + is_named);
        dialect_open_braced(reader, REGION_TYPE, 0, keyword, body)->extends = type;
    }
    dialect_bind(reader, name, KIND_FUNCTION)->type = result_type(reader, results);
    if (!is(reader, body, "{") && lexeme_at(reader, body)->opens)
        body--;
    dialect_open_braced(reader, REGION_FUNCTION, name, keyword, body);
    size_t first = reader->scopes->bindings.len;
    binding_at(reader, name)->parameters = scopes_count_items(reader->scopes, parameters);
    bind_parameters(reader, receiver, KIND_ARGUMENT);
    bind_parameters(reader, parameters, KIND_ARGUMENT);
    if (results < body)
        bind_parameters(reader, results, KIND_LOCAL);
    for (size_t i = first; i < reader->scopes->bindings.len; i++)
        reader->scopes->bindings.items[i].from = body; /* `url *url.URL` */
    if (generics != parameters)
        bind_parameters(reader, generics, KIND_ARGUMENT);
}

static void read_function(Reader *reader, uint32_t at)
{
    uint32_t after = dialect_next(reader, at + 1);
    if (is_name(reader, at + 1))
        read_signature(reader, at, 0, at + 1);
    else if (!reader->bracket && is_name(reader, after) && is(reader, after + 1, "("))
        read_signature(reader, at, at + 1, after);
    else
        read_signature(reader, at, 0, 0);
}

/* The name that a `struct` or `interface` at `at` is the type of, or 0. */
static uint32_t typed_name(const Reader *reader, uint32_t at)
{
    uint32_t name = is(reader, at - 1, "]") ? partner(reader, at - 1) - 1 : at - 1;
    bool is_generic = name < at - 1 && binding_at(reader, name)->kind != KIND_TYPEDEF;
    return lexeme_at(reader, name)->binding && !is_generic ? name : 0;
}

static void read_type_body(Reader *reader, uint32_t at)
{
    uint32_t name = typed_name(reader, at);
    NameBinding *binding = binding_at(reader, name);
    if (binding->kind == KIND_TYPEDEF) {
        binding->kind = KIND_STRUCT;
        binding->label = is(reader, at, "interface") ? "interface" : NULL;
    }
    dialect_open_braced(reader, REGION_TYPE, name, at, at + 1);
    if (name && name < at - 1)
        dialect_bind_generics(reader, name + 1);
}

/* An embedded type lends its members, and its name selects it. That name stays a use of the type.
 */
static void read_embedded(Reader *reader, uint32_t type)
{
    dialect_add_base(reader, type);
    dialect_import(reader, type, type)->flags |= BINDING_HIDDEN;
    lexeme_at(reader, type)->binding = 0;
}

static void read_field(Reader *reader, uint32_t at)
{
    uint32_t after = past_names(reader, at);
    if (is_name(reader, at) && is(reader, at + 1, "(")) {
        read_signature(reader, at, 0, at);
    } else if (is(reader, at, "*") || is(reader, after, ". ; } |") || is_string(reader, after) ||
               lexeme_at(reader, after)->starts_line) {
        read_embedded(reader, dialect_type_name(reader, at));
    } else if (is_name(reader, at)) {
        bind_names(reader, at, after, KIND_VARIABLE, dialect_type_name(reader, after));
    }
}

/* Binds `a, b` of `a, b := f()` or `var a, b T`, which come into view after their values. */
static void bind_variables(Reader *reader, uint32_t first, uint32_t end, bool is_constant)
{
    bool has_value = is(reader, end, "= :=");
    uint32_t type = has_value                             ? dialect_value_name(reader, end + 1)
                    : lexeme_at(reader, end)->starts_line ? 0
                                                          : dialect_type_name(reader, end);
    uint32_t from = dialect_find_in_statement(reader, end, "; :");
    uint32_t inside = open_region(reader)->inside;
    for (uint32_t at = first; at < end; at += 2) {
        NameBinding *binding = dialect_assign(reader, reader->region, at);
        binding->type = at == first || !has_value ? type : 0;
        if (binding->kind == KIND_LOCAL)
            binding->from = at < inside && inside < from ? inside + 1 : from;
        else if (is_constant)
            binding->label = "constant";
    }
}

static void read_import(Reader *reader, uint32_t at)
{
    uint32_t path = is_string(reader, at) ? at : at + 1;
    set_use(reader, path, USE_MODULE, path);
    if (is(reader, at, ".")) {
        dialect_add_wildcard(reader, path);
        return;
    }
    NameBinding *binding = dialect_import(reader, at, path);
    if (at != path)
        return;
    Str folder = str_slice(binding->name, 1, binding->name.len - 1);
    Str name = str_after_last(folder, '/');
    bool is_version = name.len == 2 && name.ptr[0] == 'v' && name.ptr[1] <= '9';
    name = is_version ? str_after_last(str_before_last(folder, '/'), '/') : name;
    binding->name = str_after_last(str_take(&name, '.'), '-');
}

static void read_specification(Reader *reader, uint32_t keyword, uint32_t at)
{
    if (is(reader, keyword, "import")) {
        read_import(reader, at);
    } else if (is_name(reader, at) && is(reader, keyword, "type")) {
        uint32_t same = is(reader, at + 1, "=") ? dialect_type_name(reader, at + 2) : 0;
        dialect_bind(reader, at, KIND_TYPEDEF)->type = same;
    } else if (is_name(reader, at)) {
        bind_variables(reader, at, past_names(reader, at), is(reader, keyword, "const"));
    }
}

/* `T{key: 1}`, or `[]T{{key: 1}}`. The keys of a map are expressions. */
static void read_key(Reader *reader, uint32_t at)
{
    uint32_t type = reader->bracket - 1;
    const Region *regions = reader->scopes->regions.items;
    if (is(reader, type, "{ , :")) {
        type = regions[open_region(reader)->parent].first - 1;
    } else {
        uint32_t first = type - (is(reader, type - 1, ".") ? 2 : 0);
        if (is(reader, first - 1 - is(reader, first - 1, "*"), "]"))
            return;
    }
    set_use(reader, at, USE_KEY, is_name(reader, type) ? type : 0);
}

static void read_names(Reader *reader, uint32_t at)
{
    if (is(reader, at + 1, ":") && lexeme_at(reader, at + 2)->starts_line &&
        begins_item(reader, at))
        dialect_bind_in(reader, open_region(reader)->owner, at, KIND_LABEL);
    else if (is(reader, at + 1, ":") && is(reader, at - 1, "{ ,") &&
             is(reader, reader->bracket, "{") && open_region(reader)->first == reader->bracket)
        read_key(reader, at);
    if (is(reader, at - 1, ", ."))
        return;
    uint32_t end = past_names(reader, at);
    if (is(reader, end, ":="))
        bind_variables(reader, at, end, false);
    for (; at < end && is(reader, end, "="); at += 2)
        lexeme_at(reader, at)->is_written = true;
}

static void read_keyword(Reader *reader, uint32_t at)
{
    if (is(reader, at, "func")) {
        read_function(reader, at);
    } else if (is(reader, at, "struct interface") && is(reader, at + 1, "{")) {
        read_type_body(reader, at);
    } else if (is(reader, at, "if for switch")) {
        uint32_t body = find_body(reader, at + 1, NULL);
        uint32_t last = body;
        while (is(reader, last, "{") && is(reader, partner(reader, last) + 1, "else"))
            last = find_body(reader, dialect_next(reader, last) + 1, NULL);
        dialect_open(reader, REGION_BLOCK, 0, at, partner(reader, last))->inside = body - 1;
    } else if (is(reader, at, "case default")) {
        dialect_open(reader, REGION_BLOCK, 0, at, dialect_find(reader, at + 1, "case default") - 1);
    } else if (is(reader, at, "package")) {
        reader->scopes->package = scopes_text(reader->scopes, at + 1);
        set_use(reader, at + 1, USE_NOTHING, 0);
    }
}

static void read_go(Reader *reader, uint32_t at)
{
    const char *declarers = "import type var const";
    if (lexeme_at(reader, at)->kind == SPAN_KEYWORD)
        read_keyword(reader, at);
    else if (lexeme_at(reader, at)->opens || lexeme_at(reader, at)->closes)
        return;
    else if (is(reader, at - 1, declarers))
        read_specification(reader, at - 1, at);
    else if (is(reader, reader->bracket - 1, declarers) && begins_item(reader, at))
        read_specification(reader, reader->bracket - 1, at);
    else if (in_type_body(reader) && begins_item(reader, at))
        read_field(reader, at);
    else if (is_name(reader, at))
        read_names(reader, at);
}

const Dialect dialect_go = {
    .read = read_go,
    .flags = DIALECT_UNNAMED_INTERFACES | DIALECT_FOLDER_IS_PACKAGE | DIALECT_CLOSED |
             DIALECT_EXACT_MODULES | DIALECT_EXTENSIONS | DIALECT_BLANK,
};
