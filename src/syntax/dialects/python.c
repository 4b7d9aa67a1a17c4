/* Python: indentation makes the regions, and an assignment binds a name in its whole function.
 * A marked lexeme begins a statement after a `:`. */
#include "syntax/dialects/dialect.h"
#include "syntax/dialects/marks.h"
#include "syntax/dialects/python_strings.h"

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
        binding->flags = (binding->flags & ~BINDING_HIDDEN) | BINDING_SHALLOW;
    return binding;
}

/* How far the statement being read is indented. One after a colon is a level further in. */
static size_t statement_indent(const Reader *reader)
{
    return begins_line(reader, reader->statement) ? indent_of(reader, reader->statement) : SIZE_MAX;
}

/* The narrowing lasts while statements are indented that far. */
static void narrow(Reader *reader, Narrowing narrowing, size_t indent)
{
    narrowing.to = open_region(reader)->last;
    vec_push(&reader->narrowed, (OpenNarrowing){reader->scopes->narrowings.len, indent});
    dialect_narrow(reader, narrowing);
}

static void end_narrowings(Reader *reader, uint32_t at)
{
    while (reader->narrowed.len > 0 && vec_last(&reader->narrowed).indent > indent_of(reader, at)) {
        size_t number = reader->narrowed.items[--reader->narrowed.len].narrowing;
        Narrowing *ended = &reader->scopes->narrowings.items[number];
        ended->to = ended->to < at ? ended->to : at - 1;
    }
}

/* A variable has its annotation's type, or else that of any of its values. */
static void assign_in(Reader *reader, uint32_t region, uint32_t at, const Term *type)
{
    NameBinding *binding = binding_at(reader, dialect_bound(reader, region, at));
    if (!dialect_bound(reader, region, at))
        binding = settle(reader, dialect_assign(reader, region, at));
    else if (binding->lexeme != at)
        dialect_assign(reader, region, at);
    if (is(reader, at + 1, ":") && !is(reader, at - 1, "as")) {
        binding->term = type;
        binding->flags |= BINDING_TYPED;
    } else if (!(binding->flags & BINDING_TYPED)) {
        binding->term = dialect_either(reader, binding->term, type);
    }
}

static void assign(Reader *reader, uint32_t at, const Term *type)
{
    uint32_t owner = open_region(reader)->owner;
    assign_in(reader, owner, at, type);
    if (!open_region(reader)->is_local || (is(reader, at + 1, ":") && !is(reader, at - 1, "as")))
        return;
    bool is_loop = is(reader, reader->statement + is(reader, reader->statement, "async"), "for");
    uint32_t from = is(reader, at + 1, ":=") ? at + 3 : find_in_line(reader, at, ":");
    size_t indent = statement_indent(reader);
    narrow(reader, (Narrowing){at, from, .is_assignment = true, .term = type},
           indent + (is_loop && indent != SIZE_MAX));
}

/* `self.name = ...` gives the class a member, unless it has one. */
static void assign_attribute(Reader *reader, uint32_t at, const Term *type)
{
    const Region *regions = reader->scopes->regions.items;
    uint32_t method = open_region(reader)->owner;
    uint32_t class = regions[method].parent;
    uint32_t self = dialect_bound(reader, method, at - 2);
    lexeme_at(reader, at)->is_written = true;
    bool is_self = is(reader, self, "self") || (binding_at(reader, self)->flags & BINDING_SELF);
    if (!self || !is_self || is(reader, at - 3, ".") || regions[class].kind != REGION_TYPE)
        return;
    assign_in(reader, class, at, type);
    NameBinding *binding = binding_at(reader, at);
    binding->flags = (binding->flags & BINDING_TYPED) | BINDING_HIDDEN | BINDING_ASSIGNED;
}

/* Binds the targets from `first` up to `end`. Those of a comprehension stay in its brackets. */
static void bind_targets(Reader *reader, uint32_t first, uint32_t end, const Term *type,
                         unsigned depth)
{
    bool is_tuple = dialect_find(reader, first, ", in = :") < end || is(reader, first - 1, "[");
    uint32_t number = 0;
    for (uint32_t at = first; at < end && depth < TERMS_DEPTH_MAX; number++) {
        uint32_t after = dialect_find(reader, at, ", in = :");
        after = after < end ? after : end;
        type = is(reader, at, "*") ? NULL : type;
        const Term *own =
            is_tuple && type ? terms_part(term_arena(reader), TERM_ITEM, type, number) : type;
        uint32_t last = after - 1;
        if (lexeme_at(reader, at)->opens && partner(reader, at) == last)
            bind_targets(reader, at + 1, last, own, depth + 1);
        else if (is_name(reader, last) && is(reader, last - 1, "."))
            assign_attribute(reader, last, own);
        else if (is_name(reader, last) && open_region(reader)->kind == REGION_BLOCK)
            dialect_bind(reader, last, KIND_LOCAL)->term = own;
        else if (is_name(reader, last))
            assign(reader, last, own);
        at = after + 1;
    }
}

static void read_assignment(Reader *reader, uint32_t first)
{
    uint32_t mark = find_in_line(reader, first, "= : lambda");
    if (is(reader, mark, ":") && !begins_line(reader, mark + 1) && mark - first <= 3 &&
        (mark == first + 1 || is(reader, first + 1, "."))) {
        bool is_bare = is(reader, mark + 1, "TypeAlias Final") && is(reader, mark + 2, "=");
        bind_targets(reader, first, mark,
                     is_bare ? value_at(reader, mark + 3) : type_at(reader, mark + 1), 0);
    }
    uint32_t value = 0;
    for (uint32_t at = mark; is(reader, at, "="); at = find_in_line(reader, value, "= lambda"))
        value = at + 1;
    if (value && is(reader, value + (is(reader, value + 1, ".") ? 2 : 0), "TypeVar")) {
        NameBinding *binding = settle(reader, dialect_assign(reader, reader->region, first));
        uint32_t bound = dialect_find(reader, dialect_find(reader, value, "(") + 1, "bound");
        binding->flags |= BINDING_GENERIC;
        binding->term = is(reader, bound, "bound") ? type_at(reader, bound + 2) : NULL;
        return;
    }
    const Term *type = value ? value_at(reader, value) : NULL;
    if (value && is(reader, find_in_line(reader, value, ", lambda"), ",")) { /* `a, b = c, d` */
        TermList items = {0};
        for (uint32_t at = value - 1; is(reader, at, "= ,"); at = find_in_line(reader, at + 1, ","))
            terms_append(term_arena(reader), &items, value_at(reader, at + 1));
        type = terms_built_in(term_arena(reader), TYPE_TUPLE, items.first);
    }
    for (; is(reader, mark, "="); mark = find_in_line(reader, first, "= lambda")) {
        bind_targets(reader, first, mark, type, 0);
        first = mark + 1;
    }
}

/* `self` is the type of a method's first parameter; it is NULL for a function. */
static void bind_parameters(Reader *reader, uint32_t first, uint32_t end, const Term *self)
{
    Arena *arena = term_arena(reader);
    TermList types = {0};
    uint32_t number = 0;
    for (uint32_t at = first; at < end; at = dialect_next(reader, at)) {
        if (!is_name(reader, at) ||
            !(at == first || is(reader, at - 1, ",") ||
              (is(reader, at - 1, "* **") && !ends_operand(reader, at - 2))))
            continue;
        NameBinding *binding = settle(reader, dialect_bind(reader, at, KIND_ARGUMENT));
        bool is_typed = at + 1 < end && is(reader, at + 1, ":");
        if (at == first && self) {
            binding->flags |= BINDING_SELF | BINDING_TYPED;
            binding->term = self;
            continue;
        }
        const Term *type = is_typed ? type_at(reader, at + 2)
                           : is(reader, first - 1, "lambda")
                               ? dialect_closure_parameter(reader, first - 1, number++)
                               : terms_at(arena, TERM_UNKNOWN, at);
        terms_append(arena, &types, type);
        if (is(reader, at - 1, "**"))
            type = terms_built_in(arena, "dict", terms_pair(arena, NULL, type));
        binding->term = is(reader, at - 1, "*") ? terms_built_in(arena, "list", type) : type;
        binding->flags |= is_typed ? BINDING_TYPED : 0;
    }
    open_region(reader)->parameters = types.first;
}

static void read_function(Reader *reader, uint32_t at, uint32_t list, uint32_t end)
{
    Arena *arena = term_arena(reader);
    const Term *self = NULL;
    if (binding_at(reader, at)->kind == KIND_METHOD &&
        !marks_include(reader->scopes, at, "staticmethod"))
        self = terms_at(arena, TERM_OWN_TYPE, at);
    if (self && (is(reader, at, "__new__") || marks_include(reader->scopes, at, "classmethod")))
        self = terms_part(arena, TERM_CLASS, self, 0);
    if (marks_include(reader->scopes, at,
                      "property cached_property abstractproperty setter deleter"))
        binding_at(reader, at)->flags |= BINDING_PROPERTY;
    if (end && is(reader, end + 1, "->"))
        dialect_declare_result(reader, type_at(reader, end + 2));
    bind_parameters(reader, list + 1, end, self);
}

static void read_definition(Reader *reader, uint32_t at)
{
    bool is_class = is(reader, at - 1, "class");
    uint32_t list = dialect_skip(reader, at + 1, "[");
    uint32_t end = is(reader, list, "(") ? partner(reader, list) : 0;
    settle(reader,
           dialect_define(reader, reader->region, at, is_class ? KIND_CLASS : KIND_FUNCTION));
    uint32_t colon = find_in_line(reader, at, ":");
    dialect_open(reader, is_class ? REGION_TYPE : REGION_FUNCTION, at, at,
                 suite_end(reader, at - 1))
        ->inside = colon;
    dialect_bind_generics(reader, at + 1);
    if (!is_class) {
        read_function(reader, at, list, end);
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
    dialect_return(reader, value_at(reader, colon + 1));
    bind_parameters(reader, at + 1, colon, NULL);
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

/* Does the suite that ends at `last` end in a statement that leaves it? */
static bool leaves(Reader *reader, uint32_t last)
{
    uint32_t first = partner(reader, last);
    while (first > 1 && !begins_line(reader, first) && dialect_spend(reader))
        first = partner(reader, first - 1);
    return is(reader, first, "return raise continue break");
}

/* `isinstance(x, T)` holds in what it guards; `if not isinstance(x, T): return`, after that. */
static void read_test(Reader *reader, uint32_t at)
{
    uint32_t statement = reader->statement;
    size_t indent = statement_indent(reader);
    Narrowing narrowing = {at + 2, partner(reader, at + 1), .term = type_at(reader, at + 4)};
    bool is_negated = is(reader, at - 1, "not");
    uint32_t end = find_in_line(reader, narrowing.from + 1, is_negated ? ": and" : ": or else");
    bool is_whole = indent != SIZE_MAX && (!reader->bracket || reader->bracket == statement + 1) &&
                    !is(reader, end, "and or else") &&
                    find_in_line(reader, statement, is_negated ? "and" : "or") > at;
    if (is_whole && !is_negated && is(reader, statement, "if elif while assert")) {
        narrow(reader, narrowing, indent + !is(reader, statement, "assert"));
        return;
    }
    narrowing.to = end;
    if (open_region(reader)->kind == REGION_BLOCK && !is_negated) /* `[x.a for x in xs if ...]` */
        narrowing.from = open_region(reader)->first;
    dialect_narrow(reader, narrowing);
    if (is_whole && is_negated && is(reader, statement, "if")) {
        narrowing.from = suite_end(reader, statement) + 1;
        if (leaves(reader, narrowing.from - 1))
            narrow(reader, narrowing, indent);
    }
}

/* `with f() as x` and `except E as x` */
static const Term *named_value(Reader *reader, uint32_t keyword)
{
    Arena *arena = term_arena(reader);
    if (is(reader, reader->statement, "except"))
        return type_at(reader, reader->statement + 1);
    return terms_apply(arena, "with", terms_at(arena, TERM_ENDING_AT, keyword - 1));
}

static void read_statement(Reader *reader, uint32_t at)
{
    if (begins_line(reader, at))
        end_narrowings(reader, at);
    reader->statement = at;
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
        assign(reader, at, value_at(reader, at + 2));
    } else if (is(reader, at - 1, "as") && !is(reader, at + 1, ". [")) {
        assign(reader, at, named_value(reader, at - 1));
    } else if (is(reader, at, "isinstance") && is_name(reader, at + 2) && is(reader, at + 3, ",")) {
        read_test(reader, at);
    } else if (is(reader, at + 1, "=") && is(reader, reader->bracket, "(")) {
        if (is(reader, at - 1, "( ,")) /* not the type in `def f(a: T = 1)` */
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
        uint32_t end = find_in_line(reader, at, "in");
        bind_targets(reader, at + 1, end,
                     terms_apply(term_arena(reader), "for", value_at(reader, end + 1)), 0);
    } else if (is(reader, at, "return") && !begins_line(reader, at + 1)) {
        bool is_tuple = is(reader, find_in_line(reader, at, ", lambda"), ",");
        dialect_return(reader, is_tuple ? NULL : value_at(reader, at + 1));
    } else if (is(reader, at, "yield")) {
        dialect_return(reader,
                       terms_built_in(term_arena(reader), "Iterator", value_at(reader, at + 1)));
    } else if (is(reader, at, "lambda")) {
        read_lambda(reader, at);
    } else if (is(reader, at, "as") && lexeme_at(reader, at + 1)->opens) {
        bind_targets(reader, at + 1, partner(reader, at + 1) + 1, NULL, 0);
    }
}

const Dialect dialect_python = {
    .read = read_python,
    .flags = DIALECT_CLOSED | DIALECT_EXACT_MODULES | DIALECT_NAMED_ARGUMENTS | DIALECT_DYNAMIC,
    .module_files = ".py /__init__.py .pyi /__init__.pyi .pyx",
    .run_marks = "fixture",
    .inert_marks = "abstractmethod cache cached_property classmethod contextmanager dataclass "
                   "deleter final lru_cache overload override property setter staticmethod wraps",
    .typing = &typing_python,
    .open_strings = python_strings_open,
};
