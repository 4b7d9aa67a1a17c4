/* Python: indentation makes the regions, and an assignment binds a name in its whole function.
 * A marked lexeme begins a statement after a `:`. */
#include "syntax/dialects/dialect.h"

static bool begins_line(const Reader *reader, uint32_t at)
{
    return lexeme_at(reader, at)->starts_line && !is(reader, at - 1, "\\");
}

/* From `at` on, the first of `words` in this statement, or else the lexeme after the statement. */
static uint32_t find_in_line(Reader *reader, uint32_t at, const char *words)
{
    while (goes_on(reader, at) && !is(reader, at, words) && !is(reader, at, ";")) {
        at = dialect_next(reader, at);
        if (!reader->bracket && begins_line(reader, at))
            break;
    }
    return at;
}

static uint32_t suite_end(Reader *reader, uint32_t keyword)
{
    size_t indent = indent_of(reader, keyword - is(reader, keyword - 1, "async"));
    uint32_t at = keyword + 1;
    while (goes_on(reader, at) && !(begins_line(reader, at) && indent_of(reader, at) <= indent))
        at = dialect_next(reader, at);
    return at - 1;
}

/* A class's names are in view in its body, but not in its methods. */
static NameBinding *settle(const Reader *reader, NameBinding *binding)
{
    const Region *home = &reader->scopes->regions.items[binding->region];
    binding->from = home->inside;
    if (home->kind == REGION_TYPE)
        binding->flags = BINDING_SHALLOW;
    return binding;
}

/* A variable has a type only while all its values, but for None, agree on one. */
static void assign_in(Reader *reader, uint32_t region, uint32_t at, uint32_t type)
{
    const Scopes *scopes = reader->scopes;
    NameBinding *earlier = binding_at(reader, dialect_bound(reader, region, at));
    if (is(reader, earlier->type, "None"))
        earlier->type = type;
    else if (!is(reader, type, "None") && earlier->kind != KIND_ARGUMENT &&
             !(earlier->flags & BINDING_IMPORT) && is(reader, earlier->lexeme + 1, "=") &&
             !str_equal(scopes_text(scopes, earlier->type), scopes_text(scopes, type)))
        earlier->type = 0;
    settle(reader, dialect_assign(reader, region, at))->type = type;
}

static void assign(Reader *reader, uint32_t at, uint32_t type)
{
    assign_in(reader, open_region(reader)->owner, at, type);
}

/* `self.name = ...` gives the class a member, unless it has one. */
static void assign_attribute(Reader *reader, uint32_t at, uint32_t type)
{
    const Region *regions = reader->scopes->regions.items;
    uint32_t method = open_region(reader)->owner;
    uint32_t class = regions[method].parent;
    uint32_t self = dialect_bound(reader, method, at - 2);
    lexeme_at(reader, at)->is_written = true;
    bool is_self =
        is(reader, self, "self") || binding_at(reader, self)->type == regions[class].first;
    if (!self || !is_self || is(reader, at - 3, ".") || regions[class].kind != REGION_TYPE)
        return;
    assign_in(reader, class, at, type);
    binding_at(reader, at)->flags = BINDING_HIDDEN | BINDING_ASSIGNED;
}

/* Binds the targets from `first` up to `end`: in the open block if `in_block`. */
static void bind_targets(Reader *reader, uint32_t first, uint32_t end, uint32_t type, bool in_block)
{
    for (uint32_t at = first; at < end;) {
        if (is_name(reader, at) && (at + 1 == end || is(reader, at + 1, ", ) ]"))) {
            bool is_alone = at + 1 == end && at - first <= 2 && !is(reader, at - 1, ",");
            if (is(reader, at - 1, "."))
                assign_attribute(reader, at, is_alone ? type : 0);
            else if (in_block)
                dialect_bind(reader, at, KIND_LOCAL);
            else
                assign(reader, at, is_alone ? type : 0);
        }
        bool is_tuple = at == first || !ends_operand(reader, at - 1);
        at = is_tuple && dialect_spend(reader) ? at + 1 : dialect_next(reader, at);
    }
}

static void read_assignment(Reader *reader, uint32_t first)
{
    uint32_t mark = find_in_line(reader, first, "= : lambda");
    if (is(reader, mark, ":") && !begins_line(reader, mark + 1) && mark - first <= 3 &&
        (mark == first + 1 || is(reader, first + 1, ".")))
        bind_targets(reader, first, mark, dialect_type_name(reader, mark + 1), false);
    for (; is(reader, mark, "="); mark = find_in_line(reader, first, "= lambda")) {
        bind_targets(reader, first, mark, dialect_value_name(reader, mark + 1), false);
        first = mark + 1;
    }
}

static void bind_parameters(Reader *reader, uint32_t first, uint32_t end, uint32_t self_type)
{
    for (uint32_t at = first; at < end; at = dialect_next(reader, at)) {
        if (!is_name(reader, at) ||
            !(at == first || is(reader, at - 1, ",") ||
              (is(reader, at - 1, "* **") && !ends_operand(reader, at - 2))))
            continue;
        bool is_typed = at + 1 < end && is(reader, at + 1, ":") && !is(reader, at - 1, "* **");
        uint32_t type = is_typed ? dialect_type_name(reader, at + 2) : 0;
        settle(reader, dialect_bind(reader, at, KIND_ARGUMENT))->type =
            at == first && self_type ? self_type : type;
    }
}

static void read_definition(Reader *reader, uint32_t at)
{
    bool is_class = is(reader, at - 1, "class");
    bool has_self = open_region(reader)->kind == REGION_TYPE && !is(reader, at - 2, "staticmethod");
    uint32_t self_type = has_self ? open_region(reader)->first : 0;
    uint32_t list = dialect_skip(reader, at + 1, "[");
    uint32_t end = is(reader, list, "(") ? partner(reader, list) : 0;
    settle(reader,
           dialect_define(reader, reader->region, at, is_class ? KIND_CLASS : KIND_FUNCTION));
    if (end && is(reader, end + 1, "->"))
        binding_at(reader, at)->type = dialect_type_name(reader, end + 2);
    uint32_t colon = find_in_line(reader, at, ":");
    dialect_open(reader, is_class ? REGION_TYPE : REGION_FUNCTION, at, at,
                 suite_end(reader, at - 1))
        ->inside = colon;
    dialect_bind_generics(reader, at + 1);
    if (!is_class) {
        bind_parameters(reader, list + 1, end, self_type);
        return;
    }
    for (uint32_t base = list + 1; base < end; base = dialect_find(reader, base, ",") + 1) {
        if (!is(reader, base + 1, "="))
            dialect_add_base(reader, dialect_type_name(reader, base));
    }
}

static void read_lambda(Reader *reader, uint32_t at)
{
    uint32_t colon = find_in_line(reader, at, ":");
    uint32_t end = find_in_line(reader, colon, ", for");
    dialect_open(reader, REGION_FUNCTION, 0, at, end - 1)->inside = colon;
    bind_parameters(reader, at + 1, colon, 0);
}

/* Marks the parts of a dotted path, and returns the lexeme after it. */
static uint32_t read_module_path(Reader *reader, uint32_t first)
{
    uint32_t at = first;
    for (; is(reader, at, ". .. ...") ||
           (is_name(reader, at) && (at == first || !is_name(reader, at - 1)));
         at = dialect_next(reader, at)) {
        lexeme_at(reader, at)->use = USE_MODULE;
        lexeme_at(reader, at)->link = first;
    }
    return at;
}

static void read_import(Reader *reader, uint32_t at)
{
    do {
        uint32_t end = read_module_path(reader, at + 1);
        bool is_renamed = is(reader, end, "as");
        dialect_import(reader, is_renamed ? end + 1 : at + 1, is_renamed ? end - 1 : at + 1);
        at = is_renamed ? end + 2 : end;
    } while (is(reader, at, ","));
}

static void read_from_import(Reader *reader, uint32_t from)
{
    uint32_t import = read_module_path(reader, from + 1);
    if (!is(reader, import, "import"))
        return;
    if (is(reader, import + 1, "*"))
        dialect_add_wildcard(reader, import - 1);
    uint32_t end = find_in_line(reader, import, NULL);
    for (uint32_t at = import + 1; at < end; at++) {
        if (!is_name(reader, at) || is(reader, at - 1, "as"))
            continue;
        set_use(reader, at, USE_MEMBER, import - 1);
        dialect_import(reader, is(reader, at + 1, "as") ? at + 2 : at, at);
    }
}

/* After `global x` the name counts as bound here, though no binding hides the outer one. */
static void read_global(Reader *reader, uint32_t at)
{
    for (at++; is_name(reader, at); at += 2) {
        if (reader->region != 0)
            dialect_note_bound(reader, reader->region, at);
        if (!is(reader, at + 1, ","))
            break;
    }
}

static void read_statement(Reader *reader, uint32_t at)
{
    if (is(reader, at, "import"))
        read_import(reader, at);
    else if (is(reader, at, "from"))
        read_from_import(reader, at);
    else if (is(reader, at, "global nonlocal"))
        read_global(reader, at);
    else if (is(reader, at, "if elif else for while with try except finally def class"))
        lexeme_at(reader, find_in_line(reader, at, ":") + 1)->is_marked = true;
    else if (lexeme_at(reader, at)->kind != SPAN_KEYWORD)
        read_assignment(reader, at);
}

static void read_name(Reader *reader, uint32_t at)
{
    Lexeme *name = lexeme_at(reader, at);
    if (name->binding)
        return;
    if (is(reader, at - 1, "def class")) {
        read_definition(reader, at);
    } else if (is(reader, at + 1, ":=")) {
        assign(reader, at, dialect_value_name(reader, at + 2));
    } else if (is(reader, at - 1, "as") && !is(reader, at + 1, ". [")) {
        assign(reader, at, 0);
    } else if (is(reader, at + 1, "=") && is(reader, reader->bracket, "(")) {
        set_use(reader, at, USE_ARGUMENT, reader->bracket - 1);
        name->is_written = false;
    }
}

static void read_python(Reader *reader, uint32_t at)
{
    const Lexeme *lexeme = lexeme_at(reader, at);
    if (!reader->bracket &&
        (begins_line(reader, at) || lexeme->is_marked || is(reader, at - 1, ";")))
        read_statement(reader, at);
    if (lexeme->kind == SPAN_NAME) {
        read_name(reader, at);
    } else if (lexeme->opens) {
        if (is(reader, dialect_find(reader, at + 1, "for"), "for"))
            dialect_open(reader, REGION_BLOCK, 0, at, lexeme->link);
    } else if (is(reader, at, "for")) {
        bind_targets(reader, at + 1, find_in_line(reader, at, "in"), 0, reader->bracket != 0);
    } else if (is(reader, at, "lambda")) {
        read_lambda(reader, at);
    } else if (is(reader, at, "as") && lexeme_at(reader, at + 1)->opens) {
        bind_targets(reader, at + 1, partner(reader, at + 1) + 1, 0, false);
    }
}

const Dialect dialect_python = {
    .read = read_python,
    .flags = DIALECT_CLOSED | DIALECT_EXACT_MODULES | DIALECT_NAMED_ARGUMENTS,
    .module_files = ".py /__init__.py .pyi /__init__.pyi .pyx",
    .wrappers = "Optional Final ClassVar",
};
