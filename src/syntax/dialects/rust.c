/* Rust: patterns bind locals, and an `impl` adds methods to a type. A marked lexeme begins the arm
 * of a `match`, or is the `|` that ends the parameters of a closure. */
#include "syntax/dialects/dialect.h"

/* What the names of one pattern have in common. */
typedef struct {
    uint32_t first;
    uint32_t from; /* where they come into view */
    Kind kind;
} RustPattern;

static uint32_t bind_part(Reader *reader, const RustPattern *pattern, uint32_t at, const Term *type,
                          unsigned depth);

/* The type of the item at `at`, number `number` in the bracket at `opener`, of a `type`. */
static const Term *item_type(Reader *reader, uint32_t opener, uint32_t at, uint32_t number,
                             const Term *type)
{
    Arena *arena = term_arena(reader);
    if (is(reader, opener, "["))
        return terms_apply(arena, "for", type);
    if (is(reader, opener, "{"))
        return terms_new(arena,
                         (Term){TERM_FIELD, at, .of = terms_at(arena, TERM_EXPECTED_AT, opener)});
    TermKind kind = is_capitalised(reader, opener - 1) ? TERM_PAYLOAD : TERM_ITEM;
    return terms_new(arena, (Term){kind, opener - 1, number, .of = type});
}

static void bind_items(Reader *reader, const RustPattern *pattern, uint32_t opener,
                       const Term *type, unsigned depth)
{
    uint32_t number = 0;
    for (uint32_t at = opener + 1; at < partner(reader, opener);
         at = dialect_find(reader, at, ",") + 1) {
        type = is(reader, at, "..") ? NULL : type; /* what follows counts from the end */
        at = dialect_skip(reader, dialect_skip(reader, at, "ref"), "mut");
        bool has_key = is(reader, opener, "{") && is(reader, at + 1, ":");
        lexeme_at(reader, at)->is_shorthand = is(reader, opener, "{") && !has_key;
        bind_part(reader, pattern, has_key ? at + 2 : at,
                  item_type(reader, opener, at, number++, type), depth + 1);
    }
}

/* Binds the names of the pattern at `at`, which matches a `type`. Returns the lexeme after it. */
static uint32_t bind_part(Reader *reader, const RustPattern *pattern, uint32_t at, const Term *type,
                          unsigned depth)
{
    for (; goes_on(reader, at) && at < pattern->from && !is(reader, at, ", : = => if in");
         at = dialect_next(reader, at)) {
        if (lexeme_at(reader, at)->opens && !is(reader, at, "<") && depth < TERMS_DEPTH_MAX)
            bind_items(reader, pattern, at, type, depth);
        if (!is_name(reader, at) || is_capitalised(reader, at) || is(reader, at - 1, ":: $") ||
            (at + 1 < pattern->from && is(reader, at + 1, "( { :: !")) ||
            dialect_bound(reader, reader->region, at) >= pattern->first) /* `A(x) | B(x)` */
            continue;
        NameBinding *binding = dialect_bind(reader, at, pattern->kind);
        binding->from = pattern->from;
        binding->term = type;
    }
    return at;
}

static void bind_pattern(Reader *reader, RustPattern pattern, const Term *type)
{
    bind_part(reader, &pattern, pattern.first, type, 0);
}

static void bind_parameters(Reader *reader, uint32_t first, uint32_t end)
{
    TermList types = {0};
    uint32_t number = 0;
    for (uint32_t at = first; at < end; at = dialect_find(reader, at, ", |") + 1) {
        while (is(reader, at, "#"))
            at = dialect_next(reader, at + 1);
        uint32_t colon = dialect_find(reader, at, ": , |");
        if (is(reader, colon - 1, "self")) {
            scopes_binding_of_region(reader->scopes, reader->region)->flags |= BINDING_SELF;
            continue;
        }
        const Term *type = colon < end && is(reader, colon, ":")
                               ? type_at(reader, colon + 1)
                               : dialect_closure_parameter(reader, first - 1, number);
        number++;
        terms_append(term_arena(reader), &types, type);
        bind_pattern(reader, (RustPattern){at, end, KIND_ARGUMENT}, type);
    }
    open_region(reader)->parameters = types.first;
}

/* Binds the type parameters of the open region, with the bounds that follow its `where`. */
static void bind_generics(Reader *reader, uint32_t opener)
{
    dialect_bind_generics(reader, opener);
    uint32_t at = dialect_find(reader, opener, "where { ;");
    for (; is(reader, at, "where ,"); at = dialect_find(reader, at + 1, ", { ;")) {
        NameBinding *binding = binding_at(reader, dialect_bound(reader, reader->region, at + 1));
        if (!is(reader, at + 2, ":") || !(binding->flags & BINDING_GENERIC))
            continue;
        const Term *both = terms_pair(term_arena(reader), type_at(reader, at + 3), binding->term);
        binding->term = binding->term
                            ? terms_new(term_arena(reader), (Term){.kind = TERM_ALL, .list = both})
                            : type_at(reader, at + 3);
    }
}

static const Term *later_type(TermReader *terms)
{
    return terms_at(terms->arena, TERM_TYPE_AT, terms->at);
}

/* The fields of `struct A(u8, B)` or of such a variant; NULL if `opener` opens none. */
static const Term *tuple_fields(Reader *reader, uint32_t opener)
{
    TermReader terms = term_reader(reader, opener);
    return is(reader, opener, "(")
               ? terms_built_in(terms.arena, TYPE_TUPLE, terms_items(&terms, later_type))
               : NULL;
}

static void read_function(Reader *reader, uint32_t at)
{
    uint32_t parameters = dialect_skip(reader, at + 1, "<");
    uint32_t end = partner(reader, parameters);
    const Term *result = is(reader, end + 1, "->")
                             ? type_at(reader, end + 2)
                             : terms_built_in(term_arena(reader), TYPE_TUPLE, NULL);
    if (is(reader, at - 2 - is(reader, at - 2, "unsafe"), "async"))
        result = terms_built_in(term_arena(reader), "Future", result);
    dialect_bind(reader, at, KIND_FUNCTION);
    dialect_open_braced(reader, REGION_FUNCTION, at, at, dialect_find(reader, at, "{ ;"));
    dialect_declare_result(reader, result);
    bind_generics(reader, at + 1);
    bind_parameters(reader, parameters + 1, end);
}

/* `type A<T> = B<T>;`, or in a trait `type A: Bound;` */
static void read_alias(Reader *reader, uint32_t at)
{
    uint32_t mark = dialect_skip(reader, at + 1, "<");
    NameBinding *binding = dialect_bind(reader, at, KIND_TYPEDEF);
    binding->flags |= BINDING_ALIAS;
    binding->term = is(reader, mark, "= :") ? type_at(reader, mark + 1) : NULL;
    if (mark > at + 1) {
        dialect_open(reader, REGION_BLOCK, at, at, dialect_find(reader, mark, ";") - 1);
        dialect_bind_generics(reader, at + 1);
    }
}

static void read_type(Reader *reader, uint32_t at)
{
    Kind kind = is(reader, at - 1, "enum")    ? KIND_ENUM
                : is(reader, at - 1, "union") ? KIND_UNION
                                              : KIND_STRUCT;
    uint32_t mark = dialect_skip(reader, at + 1, "<");
    NameBinding *binding = dialect_bind(reader, at, kind);
    binding->term = tuple_fields(reader, mark);
    if (is(reader, at - 1, "trait")) {
        binding->label = "trait";
        binding->flags |= BINDING_INTERFACE;
    }
    dialect_open_braced(reader, REGION_TYPE, at, at, dialect_find(reader, at, "{ ;"));
    bind_generics(reader, at + 1);
    for (; is(reader, mark, ": +"); mark = dialect_find(reader, mark + 1, "+ where { ;"))
        dialect_add_base(reader, dialect_type_name(reader, mark + 1));
}

static void read_implementation(Reader *reader, uint32_t at)
{
    uint32_t first = dialect_skip(reader, at + 1, "<");
    uint32_t mark = dialect_find(reader, first, "for where { ;");
    bool has_trait = is(reader, mark, "for");
    uint32_t start = has_trait ? mark + 1 : first;
    uint32_t type = dialect_type_name(reader, dialect_skip(reader, start, "$"));
    type = type ? type : dialect_find(reader, start, "[ ( {"); /* a slice or a tuple */
    dialect_open_braced(reader, REGION_TYPE, 0, at, dialect_find(reader, mark, "{ ;"))->extends =
        type;
    bind_generics(reader, at + 1);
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
    const Term *type = is(reader, end, ":") ? type_at(reader, end + 1) : NULL;
    uint32_t mark = dialect_find(reader, end, "= in ;");
    const Term *value = is(reader, mark, "= in") ? value_at(reader, mark + 1) : NULL;
    if (is(reader, mark, "in"))
        value = terms_apply(term_arena(reader), "for", value);
    if (type && value) /* `Vec<_>` */
        value = terms_new(term_arena(reader),
                          (Term){.kind = TERM_COMPLETED, .of = type, .list = value});
    bind_pattern(reader, (RustPattern){at + 1, from, KIND_LOCAL}, value ? value : type);
}

static void read_closure(Reader *reader, uint32_t bar)
{
    uint32_t end = is(reader, bar, "||") ? bar : dialect_find(reader, bar + 1, "| ; =>");
    if (!is(reader, end, "| ||"))
        return;
    lexeme_at(reader, end)->is_marked = true;
    uint32_t last = end + 1;
    /* A comma may stand between the bars of a closure within. */
    for (bool in_bars = false; goes_on(reader, last) && !is(reader, last, in_bars ? ";" : ", ;");
         last = dialect_next(reader, last))
        in_bars = is(reader, last, "|") ? !in_bars && !ends_operand(reader, last - 1) : in_bars;
    dialect_open(reader, REGION_FUNCTION, 0, bar, last - 1)->inside = end;
    if (is(reader, end + 1, "->"))
        dialect_declare_result(reader, type_at(reader, end + 2));
    else
        dialect_return(reader, value_at(reader, end + 1));
    bind_parameters(reader, bar + 1, end);
}

/* The last lexeme of the arm whose `=>` is at `arrow`. No comma need follow a block. */
static uint32_t arm_end(Reader *reader, uint32_t arrow)
{
    uint32_t at = arrow + 1;
    if (!is(reader, at, "{ if match unsafe for while loop"))
        return dialect_find(reader, arrow, ",") - 1;
    do
        at = dialect_next(reader, dialect_find(reader, at, "{"));
    while (is(reader, at, "else ="));
    return (is(reader, at, ". ? ?.") ? dialect_find(reader, at, ",") : at) - 1;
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
        dialect_expect(reader, at, value_at(reader, keyword + 1));
        at = arm_end(reader, arrow) + 1;
    }
}

static void read_arm(Reader *reader, uint32_t at)
{
    uint32_t end = dialect_find(reader, at, "if =>");
    dialect_open(reader, REGION_BLOCK, 0, at - 1, arm_end(reader, dialect_find(reader, end, "=>")));
    bind_pattern(reader, (RustPattern){at, end, KIND_LOCAL},
                 map_get(&reader->scopes->expectations, at));
}

static void read_field_or_variant(Reader *reader, uint32_t at)
{
    Kind holder = open_binding(reader)->kind;
    if (holder == KIND_ENUM && is(reader, at - 1, "{ , ]")) {
        dialect_bind(reader, at, KIND_ENUMERATOR)->term = tuple_fields(reader, at + 1);
        if (is(reader, at + 1, "{"))
            dialect_open_braced(reader, REGION_TYPE, at, at, at + 1);
    } else if (is(reader, at + 1, ":") && is(reader, at - 1, "{ , ] ) pub")) {
        dialect_bind(reader, at, KIND_VARIABLE)->term = type_at(reader, at + 2);
    }
}

/* Does the lexeme being read stand directly in the braces of `Point { x: 1 }`? */
static bool in_literal(const Reader *reader)
{
    return is(reader, reader->bracket, "{") && is_capitalised(reader, reader->bracket - 1) &&
           open_region(reader)->kind == REGION_BLOCK;
}

/* Among items, the braces of `cfg_if! { if #[cfg(unix)] {...} }` and `extern "C" {...}` hold items
 * of the module or the type around them. */
static bool holds_items(const Reader *reader, uint32_t brace)
{
    const Region *region = open_region(reader);
    if (region->kind != REGION_MODULE && (region->kind != REGION_TYPE || region->inside >= brace))
        return false;
    return is(reader, brace - 1, "! extern") || is(reader, brace - 2, "extern") ||
           (lexeme_at(reader, reader->bracket)->opens_no_block &&
            is(reader, brace - 1, "] else =>"));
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
        read_alias(reader, at);
    } else if (is(reader, at - 1 - is(reader, at - 1, "mut ref"), "const static") &&
               is(reader, at + 1, ":")) {
        NameBinding *binding = dialect_bind(reader, at, KIND_VARIABLE);
        binding->kind = binding->kind == KIND_MEMBER ? KIND_VARIABLE : binding->kind; /* no field */
        binding->term = type_at(reader, at + 2);
        binding->label = is(reader, at - 1, "const") ? "constant" : NULL;
    } else if (is(reader, at - 2, "macro_rules") || is(reader, at - 1, "macro")) {
        dialect_bind(reader, at, KIND_MACRO);
    } else if (in_type_body(reader)) {
        read_field_or_variant(reader, at);
    } else if (is(reader, at - 1, "{ , ]") && in_literal(reader)) {
        if (is(reader, at + 1, ":"))
            set_use(reader, at, USE_KEY, 0);
        lexeme_at(reader, at)->is_shorthand = is(reader, at + 1, ", }");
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
    if (lexeme->is_marked && !is(reader, at, "| ||"))
        read_arm(reader, at);
    if (lexeme->kind == SPAN_NAME && !lexeme->binding)
        read_name(reader, at);
    else if (lexeme->opens && is(reader, at, "{"))
        lexeme_at(reader, at)->opens_no_block = holds_items(reader, at);
    else if (is(reader, at, "| ||") && !lexeme->is_marked && !ends_operand(reader, at - 1) &&
             !is(reader, at - 1, "? _ .. await"))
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
    .run_marks = "test bench main no_mangle export_name used panic_handler global_allocator "
                 "proc_macro proc_macro_derive proc_macro_attribute",
    .inert_marks = "allow cfg cfg_attr cold default deny deprecated derive doc expect inline "
                   "macro_use must_use non_exhaustive repr track_caller warn",
    .typing = &typing_rust,
};
