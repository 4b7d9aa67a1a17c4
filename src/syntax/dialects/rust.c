/* Rust: patterns bind locals, and an `impl` adds methods to a type. A marked lexeme begins the arm
 * of a `match`, or is the `|` that ends the parameters of a closure. */
#include "syntax/dialects/dialect.h"

/* Binds the names of the pattern from `first` up to `end`. They come into view at `from`. */
static void bind_pattern(Reader *reader, uint32_t first, uint32_t end, Kind kind, uint32_t from)
{
    for (uint32_t at = first; at < end && dialect_spend(reader); at++) {
        if (!is_name(reader, at) || is_capitalised(reader, at) || is(reader, at - 1, ":: $") ||
            (at + 1 < end && is(reader, at + 1, "( { :: ! :")))
            continue;
        uint32_t earlier = dialect_bound(reader, reader->region, at);
        if (earlier >= first) /* `A(x) | B(x)` */
            continue;
        NameBinding *binding = dialect_bind(reader, at, kind);
        binding->from = from;
        if (at + 1 == end && is(reader, end, ":"))
            binding->type = dialect_type_name(reader, end + 1);
        else if (at + 1 == end && is(reader, end, "="))
            binding->type = dialect_value_name(reader, end + 1);
    }
}

static void bind_parameters(Reader *reader, uint32_t first, uint32_t end)
{
    for (uint32_t at = first; at < end; at = dialect_find(reader, at, ",") + 1) {
        while (is(reader, at, "#"))
            at = dialect_next(reader, at + 1);
        uint32_t colon = dialect_find(reader, at, ": , |");
        bind_pattern(reader, at, colon < end ? colon : end, KIND_ARGUMENT, end);
    }
}

static void read_function(Reader *reader, uint32_t at)
{
    uint32_t parameters = dialect_skip(reader, at + 1, "<");
    uint32_t end = partner(reader, parameters);
    uint32_t result = is(reader, end + 1, "->") ? dialect_type_name(reader, end + 2) : 0;
    dialect_bind(reader, at, KIND_FUNCTION)->type = result;
    dialect_open_braced(reader, REGION_FUNCTION, at, at, dialect_find(reader, at, "{ ;"));
    dialect_bind_generics(reader, at + 1);
    bind_parameters(reader, parameters + 1, end);
}

static void read_type(Reader *reader, uint32_t at)
{
    Kind kind = is(reader, at - 1, "enum")    ? KIND_ENUM
                : is(reader, at - 1, "union") ? KIND_UNION
                                              : KIND_STRUCT;
    dialect_bind(reader, at, kind)->label = is(reader, at - 1, "trait") ? "trait" : NULL;
    dialect_open_braced(reader, REGION_TYPE, at, at, dialect_find(reader, at, "{ ;"));
    dialect_bind_generics(reader, at + 1);
    uint32_t mark = dialect_skip(reader, at + 1, "<");
    for (; is(reader, mark, ": +"); mark = dialect_find(reader, mark + 1, "+ where { ;"))
        dialect_add_base(reader, dialect_type_name(reader, mark + 1));
}

static void read_implementation(Reader *reader, uint32_t at)
{
    uint32_t first = dialect_skip(reader, at + 1, "<");
    uint32_t mark = dialect_find(reader, first, "for where { ;");
    bool has_trait = is(reader, mark, "for");
    uint32_t type = dialect_type_name(reader, has_trait ? mark + 1 : first);
    dialect_open_braced(reader, REGION_TYPE, 0, at, dialect_find(reader, mark, "{ ;"))->extends =
        type;
    dialect_bind_generics(reader, at + 1);
    if (has_trait)
        dialect_add_base(reader, dialect_type_name(reader, first));
}

static void read_module(Reader *reader, uint32_t at)
{
    NameBinding *binding = dialect_bind(reader, at, KIND_NAMESPACE);
    binding->label = "module";
    if (is(reader, at + 1, "{"))
        dialect_open_braced(reader, REGION_MODULE, at, at, at + 1);
    else
        binding->flags |= BINDING_MODULE_FILE;
}

/* One lexeme of a `use` tree, whose innermost braces continue the path that ends at `stem`. */
static void read_use_part(Reader *reader, uint32_t at, uint32_t stem)
{
    uint32_t qualifier = is(reader, at - 1, "::") ? at - 2 : stem;
    if (is(reader, at, "*"))
        dialect_add_wildcard(reader, qualifier);
    if (!is_word(reader, at) || is(reader, at, "as") || is(reader, at - 1, "as"))
        return;
    if (is(reader, at - 1, "{ ,") && stem)
        set_use(reader, at, USE_MEMBER, stem);
    uint32_t target = is(reader, at, "self") && stem ? stem : at;
    if (is(reader, at + 1, "as"))
        dialect_import(reader, at + 2, target);
    else if (is(reader, at + 1, ", } ;"))
        dialect_import(reader, at, target)->name = scopes_text(reader->scopes, target);
}

static void read_use(Reader *reader, uint32_t keyword)
{
    VEC(uint32_t) stems = {0};
    uint32_t end = dialect_find(reader, keyword + 1, "; use");
    for (uint32_t at = keyword + 1; at < end && dialect_spend(reader); at++) {
        if (is(reader, at, "{"))
            vec_push(&stems, is(reader, at - 1, "::") ? at - 2 : 0);
        else if (is(reader, at, "}") && stems.len > 0)
            stems.len--;
        else
            read_use_part(reader, at, stems.len > 0 ? vec_last(&stems) : 0);
    }
    vec_free(&stems);
}

static void read_let(Reader *reader, uint32_t at)
{
    uint32_t end = dialect_find(reader, at + 1, ": = ; in");
    bool is_condition = is(reader, at, "for") || is(reader, at - 1, "if while &&");
    uint32_t from = dialect_find(reader, end, is_condition ? "{ && =>" : ";");
    if (is_condition && !is(reader, end, "= in"))
        return;
    uint32_t body = is_condition ? dialect_find(reader, from, "{ =>") : 0;
    if (is(reader, body, "{"))
        dialect_open(reader, REGION_BLOCK, 0, at, partner(reader, body));
    bind_pattern(reader, at + 1, end, KIND_LOCAL, from);
}

static void read_closure(Reader *reader, uint32_t bar)
{
    uint32_t end = dialect_find(reader, bar + 1, "| ; =>");
    if (!is(reader, end, "|"))
        return;
    lexeme_at(reader, end)->is_marked = true;
    dialect_open(reader, REGION_FUNCTION, 0, bar, dialect_find(reader, end, ", ;") - 1);
    bind_parameters(reader, bar + 1, end);
}

/* The last lexeme of the arm whose `=>` is at `arrow`. */
static uint32_t arm_end(Reader *reader, uint32_t arrow)
{
    return is(reader, arrow + 1, "{") ? partner(reader, arrow + 1)
                                      : dialect_find(reader, arrow, ",") - 1;
}

/* Marks the first lexeme of each arm. */
static void read_match(Reader *reader, uint32_t keyword)
{
    uint32_t at = dialect_find(reader, keyword, "{ ;");
    if (!is(reader, at, "{"))
        return;
    for (at++; goes_on(reader, at);) {
        while (is(reader, at, "# | ,"))
            at = dialect_next(reader, at + is(reader, at, "#"));
        uint32_t arrow = dialect_find(reader, at, "=>");
        if (!is(reader, arrow, "=>"))
            return;
        lexeme_at(reader, at)->is_marked = true;
        at = arm_end(reader, arrow) + 1;
    }
}

static void read_arm(Reader *reader, uint32_t at)
{
    uint32_t end = dialect_find(reader, at, "if =>");
    dialect_open(reader, REGION_BLOCK, 0, at - 1, arm_end(reader, dialect_find(reader, end, "=>")));
    bind_pattern(reader, at, end, KIND_LOCAL, at);
}

static void read_field_or_variant(Reader *reader, uint32_t at)
{
    Kind holder = open_binding(reader)->kind;
    if (holder == KIND_ENUM && is(reader, at - 1, "{ , ]")) {
        dialect_bind(reader, at, KIND_ENUMERATOR);
        if (is(reader, at + 1, "{"))
            dialect_open_braced(reader, REGION_TYPE, at, at, at + 1);
    } else if (is(reader, at + 1, ":") && is(reader, at - 1, "{ , ] ) pub")) {
        dialect_bind(reader, at, KIND_VARIABLE)->type = dialect_type_name(reader, at + 2);
    }
}

static void read_name(Reader *reader, uint32_t at)
{
    if (is(reader, at + 1, "!") && lexeme_at(reader, at + 2)->opens)
        lexeme_at(reader, at)->is_called = true;
    if (is(reader, at - 1, "' $") || (is(reader, at - 3, "$") && is(reader, at - 1, ":"))) {
        set_use(reader, at, USE_NOTHING, 0);
    } else if (is(reader, at - 1, "fn")) {
        read_function(reader, at);
    } else if (is(reader, at - 1, "struct enum union trait")) {
        read_type(reader, at);
    } else if (is(reader, at - 1, "mod")) {
        read_module(reader, at);
    } else if (is(reader, at - 1, "type")) {
        uint32_t mark = dialect_skip(reader, at + 1, "<");
        uint32_t same = is(reader, mark, "=") ? dialect_type_name(reader, mark + 1) : 0;
        dialect_bind(reader, at, KIND_TYPEDEF)->type = same;
    } else if (is(reader, at - 1 - is(reader, at - 1, "mut"), "const static") &&
               is(reader, at + 1, ":")) {
        NameBinding *binding = dialect_bind(reader, at, KIND_VARIABLE);
        binding->type = dialect_type_name(reader, at + 2);
        binding->label = is(reader, at - 1, "const") ? "constant" : NULL;
    } else if (is(reader, at - 2, "macro_rules") || is(reader, at - 1, "macro")) {
        dialect_bind(reader, at, KIND_MACRO);
    } else if (in_type_body(reader)) {
        read_field_or_variant(reader, at);
    } else if (is(reader, at + 1, ":") && is(reader, at - 1, "{ ,") &&
               is(reader, reader->bracket, "{") && is_capitalised(reader, reader->bracket - 1)) {
        set_use(reader, at, USE_MEMBER, reader->bracket - 1);
    }
}

/* The words of `#[cfg(not(test))]` are settings, but those of `#[derive(Clone)]` are traits. */
static void read_attribute(Reader *reader, uint32_t opener)
{
    lexeme_at(reader, opener + 1)->is_called &= !lexeme_at(reader, opener)->opens;
    for (uint32_t at = dialect_find(reader, opener + 1, "( = ;");
         at < partner(reader, opener) && dialect_spend(reader); at++) {
        if (is_name(reader, at) && !is_capitalised(reader, at) && !is(reader, at + 1, "::")) {
            set_use(reader, at, USE_NOTHING, 0);
            lexeme_at(reader, at)->is_called = lexeme_at(reader, at)->is_written = false;
        }
    }
}

/* Not the `for` of `impl Trait for Type`, nor that of `for<'a>`. */
static bool begins_loop(const Reader *reader, uint32_t at)
{
    return is(reader, at, "for") && !is(reader, at + 1, "<") && at > open_region(reader)->inside;
}

static void read_rust(Reader *reader, uint32_t at)
{
    const Lexeme *lexeme = lexeme_at(reader, at);
    if (lexeme->is_marked && !is(reader, at, "|"))
        read_arm(reader, at);
    if (lexeme->kind == SPAN_NAME && !lexeme->binding)
        read_name(reader, at);
    else if (is(reader, at, "|") && !lexeme->is_marked && !ends_operand(reader, at - 1) &&
             !is(reader, at - 1, "? _ .."))
        read_closure(reader, at);
    else if (is(reader, at, "#"))
        read_attribute(reader, at + 1 + is(reader, at + 1, "!"));
    else if (lexeme->kind != SPAN_KEYWORD)
        return;
    else if (is(reader, at, "let") || begins_loop(reader, at))
        read_let(reader, at);
    else if (is(reader, at, "impl") && (at == 1 || is(reader, at - 1, "{ } ; ] * unsafe default")))
        read_implementation(reader, at);
    else if (is(reader, at, "match"))
        read_match(reader, at);
    else if (is(reader, at, "use") || (is(reader, at, "crate") && is(reader, at - 1, "extern")))
        read_use(reader, at);
}

const Dialect dialect_rust = {
    .read = read_rust,
    .flags = DIALECT_ANGLES | DIALECT_SEPARATE_CALLS | DIALECT_CLOSED | DIALECT_MODULE_TREE |
             DIALECT_EXTENSIONS | DIALECT_BLANK,
    .module_files = ".rs /mod.rs",
    .prelude = "std/src/prelude/v1",
    .wrappers = "Box Rc Arc",
};
