/* Go: a folder is a package, and a method stands apart from its type. */
#include "syntax/dialects/dialect.h"
#include "syntax/dialects/go_typing.h"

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

static void bind_parameters(Reader *reader, const Term *list, Kind kind, uint32_t from)
{
    for (; list; list = list->next) {
        NameBinding *binding = dialect_bind(reader, list->number, kind);
        binding->term = type_at(reader, list->at);
        binding->from = from; /* `url *url.URL` */
    }
}

static const Term *parameters_at(Reader *reader, uint32_t opener)
{
    TermReader terms = term_reader(reader, opener);
    return is(reader, opener, "(") ? go_typing_parameters(&terms) : NULL;
}

/* `keyword` is the `func`, or the name of an interface's method. `name` and `receiver` may be 0. */
static void read_signature(Reader *reader, uint32_t keyword, uint32_t receiver, uint32_t name)
{
    uint32_t generics = (name ? name : keyword) + 1;
    uint32_t parameters = dialect_skip(reader, generics, "[");
    uint32_t results = dialect_next(reader, parameters);
    uint32_t body = find_body(reader, results, ", ; =");
    const Term *own = parameters_at(reader, receiver);
    if (own) {
        uint32_t type = dialect_type_name(reader, own->at);
        dialect_open_braced(reader, REGION_TYPE, 0, keyword, body)->extends = type;
        dialect_bind_generics(reader, type + 1);
    }
    dialect_bind(reader, name, KIND_FUNCTION);
    if (!is(reader, body, "{") && lexeme_at(reader, body)->opens)
        body--;
    Region *function = dialect_open_braced(reader, REGION_FUNCTION, name, keyword, body);
    function->parameters = parameters_at(reader, parameters);
    for (const Term *each = function->parameters; each; each = each->next)
        function->is_variadic = is(reader, each->at, "...");
    TermReader terms = term_reader(reader, results);
    dialect_declare_result(reader, go_typing_results(&terms));
    dialect_bind_generics(reader, generics);
    bind_parameters(reader, own, KIND_ARGUMENT, body);
    bind_parameters(reader, function->parameters, KIND_ARGUMENT, body);
    if (results < body)
        bind_parameters(reader, parameters_at(reader, results), KIND_LOCAL, body);
}

static void read_function(Reader *reader, uint32_t at)
{
    uint32_t after = dialect_next(reader, at + 1);
    if (is_name(reader, at + 1))
        read_signature(reader, at, 0, at + 1);
    else if (!reader->bracket && lexeme_at(reader, at)->starts_line && is_name(reader, after) &&
             is(reader, after + 1, "("))
        read_signature(reader, at, at + 1, after);
    else
        read_signature(reader, at, 0, 0);
}

/* The name that a `struct` or `interface` at `at` is the type of, or 0. */
static uint32_t typed_name(const Reader *reader, uint32_t at)
{
    uint32_t name = is(reader, at - 1, "]") ? partner(reader, at - 1) - 1 : at - 1;
    bool is_generic = name < at - 1 && binding_at(reader, name)->kind != KIND_TYPEDEF;
    bool is_slice = name < at - 1 && at - name <= 4; /* `[]struct` and `[2]struct` */
    return lexeme_at(reader, name)->binding && !is_generic && !is_slice ? name : 0;
}

static void read_type_body(Reader *reader, uint32_t at)
{
    uint32_t name = typed_name(reader, at);
    NameBinding *binding = binding_at(reader, name);
    if (binding->kind == KIND_TYPEDEF) {
        binding->term = NULL;
        binding->flags |= is(reader, at, "interface") ? BINDING_INTERFACE : 0;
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
    if (type && !(open_binding(reader)->flags & BINDING_INTERFACE))
        dialect_bind_shorthand(reader, type)->term = type_at(reader, type);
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
        for (; at < after; at += 2)
            dialect_bind(reader, at, KIND_VARIABLE)->term = type_at(reader, after);
    }
}

/* The type of variable `number` of `count`, whose values begin at `values`. */
static const Term *variable_type(Reader *reader, uint32_t values, uint32_t number, uint32_t count)
{
    Arena *arena = term_arena(reader);
    if (is(reader, values, "range")) {
        const Term *all = value_at(reader, values + 1);
        return terms_apply(arena, number == 0 ? "key" : "for", all);
    }
    const char *ends = open_region(reader)->inside >= values ? ", ; : {" : ", ; :";
    uint32_t own = values;
    for (uint32_t i = 0; i < (number ? number : 1) && count > 1; i++) {
        own = dialect_find_in_statement(reader, own + 1 - lexeme_at(reader, own)->opens, ends);
        if (!is(reader, own++, ","))
            return terms_part(arena, TERM_ITEM, value_at(reader, values), number);
    }
    return value_at(reader, number ? own : values);
}

/* In `switch v := x.(type)`, each `case T:` gives `v` that type. */
static void read_type_switch(Reader *reader, uint32_t name, uint32_t body)
{
    for (uint32_t at = dialect_find(reader, body + 1, "case"); is(reader, at, "case");) {
        uint32_t colon = dialect_find(reader, at, ": ,");
        uint32_t end = dialect_find(reader, colon, "case default");
        if (is(reader, colon, ":") && !is(reader, at + 1, "nil"))
            dialect_narrow(reader, (Narrowing){name, colon, end, .term = type_at(reader, at + 1)});
        at = dialect_find(reader, end, "case");
    }
}

/* Binds `a, b` of `a, b := f()` or `var a, b T`, which come into view after their values. */
static void bind_variables(Reader *reader, uint32_t first, uint32_t end, bool is_constant)
{
    uint32_t from = dialect_find_in_statement(reader, end, "; :");
    uint32_t inside = open_region(reader)->inside;
    bool is_switch = first < inside && is(reader, inside - 1, "type");
    const Term *previous = vec_last(&reader->scopes->bindings).term; /* as `iota` repeats it */
    for (uint32_t at = first; at < end; at += 2) {
        NameBinding *binding = dialect_assign(reader, reader->region, at);
        if (is_switch)
            binding->term = terms_at(term_arena(reader), TERM_ENDING_AT, inside - 4);
        else if (is(reader, end, "= :="))
            binding->term = variable_type(reader, end + 1, (at - first) / 2, (end - first + 1) / 2);
        else
            binding->term = lexeme_at(reader, end)->starts_line ? previous : type_at(reader, end);
        if (binding->kind == KIND_LOCAL)
            binding->from = at < inside && inside < from ? inside + 1 : from;
        else if (is_constant)
            binding->label = "constant";
    }
    if (is_switch)
        read_type_switch(reader, first, inside + 1);
}

static void read_type_name(Reader *reader, uint32_t at)
{
    bool is_generic =
        is(reader, at + 1, "[") && is_name(reader, at + 2) && !is(reader, at + 3, "] . * +");
    uint32_t type = is_generic ? dialect_next(reader, at + 1) : at + 1;
    NameBinding *binding = dialect_bind(reader, at, KIND_TYPEDEF);
    binding->flags |= is(reader, type, "=") ? BINDING_ALIAS : 0;
    binding->term = type_at(reader, dialect_skip(reader, type, "="));
    if (is_generic && !is(reader, type, "struct interface")) {
        dialect_open(reader, REGION_BLOCK, at, at,
                     dialect_find_in_statement(reader, type, ";") - 1);
        dialect_bind_generics(reader, at + 1);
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
        read_type_name(reader, at);
    } else if (is_name(reader, at)) {
        bind_variables(reader, at, past_names(reader, at), is(reader, keyword, "const"));
    }
}

static void read_names(Reader *reader, uint32_t at)
{
    if (is(reader, at + 1, ":") && lexeme_at(reader, at + 2)->starts_line &&
        begins_item(reader, at) && !is(reader, partner(reader, reader->bracket) - 1, ","))
        dialect_bind_in(reader, open_region(reader)->owner, at, KIND_LABEL);
    else if (is(reader, at + 1, ":") && is(reader, at - 1, "{ ,") &&
             is(reader, reader->bracket, "{") && open_region(reader)->first == reader->bracket)
        set_use(reader, at, USE_KEY, 0);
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
    .typing = &typing_go,
};
