/* JavaScript and TypeScript: a function takes the name of whatever it is assigned to. A marked
 * bracket opens parameters or a pattern that have been bound already. */
#include "syntax/dialects/dialect.h"
#include "syntax/dialects/javascript_keywords.h"

#define MODIFIERS "public private protected static readonly abstract override declare async get set"

/* What the names of one pattern have in common. */
typedef struct {
    Kind kind;
    uint32_t region;
} ScriptPattern;

/* Binds the names of the pattern at `at`, which matches a `type`. That may be NULL. */
static void bind_pattern(Reader *reader, ScriptPattern pattern, uint32_t at, const Term *type,
                         unsigned depth)
{
    if (is_word(reader, at) && !is(reader, at, "this"))
        dialect_define(reader, pattern.region, at, pattern.kind)->term = type;
    if (!is(reader, at, "{ [") || depth == TERMS_DEPTH_MAX)
        return;
    dialect_expect(reader, at, type);
    lexeme_at(reader, at)->is_marked = true;
    bool is_object = is(reader, at, "{");
    uint32_t number = 0;
    for (uint32_t item = at + 1; item < partner(reader, at);
         item = dialect_find(reader, item, ",") + 1) {
        const Term *part = terms_new(term_arena(reader), (Term){is_object ? TERM_FIELD : TERM_ITEM,
                                                                item, number++, .of = type});
        if (is(reader, item, "...")) {
            bind_pattern(reader, pattern, item + 1, type, depth + 1);
        } else if (is(reader, dialect_next(reader, item), ":")) {
            set_use(reader, item, USE_KEY, 0);
            bind_pattern(reader, pattern, dialect_next(reader, item) + 1, part, depth + 1);
        } else {
            lexeme_at(reader, item)->is_shorthand = is_object;
            bind_pattern(reader, pattern, item, part, depth + 1);
        }
    }
}

/* Marks the type that begins at `at`, and returns the lexeme after it. */
static uint32_t mark_type(Reader *reader, uint32_t at)
{
    Arena arena = {0};
    TermReader terms = {reader->scopes, &arena, .at = at};
    terms_type(&terms);
    arena_free(&arena);
    for (; at < terms.at && !lexeme_at(reader, at)->is_in_type && dialect_spend(reader); at++)
        lexeme_at(reader, at)->is_in_type = true;
    return terms.at;
}

/* The type that follows the name or the pattern at `at`, or that of its value; or NULL. */
static const Term *read_annotation(Reader *reader, uint32_t at)
{
    uint32_t mark = dialect_skip(reader, dialect_next(reader, at), "? !");
    if (is(reader, mark, "of"))
        return terms_apply(term_arena(reader), "for", value_at(reader, mark + 1));
    if (!is(reader, mark, ":"))
        return is(reader, mark, "=") ? value_at(reader, mark + 1) : NULL;
    const Term *type = type_at(reader, mark + 1);
    uint32_t end = mark_type(reader, mark + 1);
    if (is(reader, end, "="))
        dialect_expect(reader, end + 1, type);
    return type;
}

static void bind_parameters(Reader *reader, uint32_t opener)
{
    TermList types = {0};
    uint32_t number = 0;
    for (uint32_t at = opener + 1; at < partner(reader, opener);
         at = dialect_find(reader, at, ",") + 1) {
        while (is(reader, at, "@") && dialect_spend(reader))
            at = dialect_skip(reader, at + 2, "(");
        bool is_rest = open_region(reader)->is_variadic = is(reader, at, "...");
        uint32_t first = at += is_rest;
        while (is(reader, at, MODIFIERS) && is_word(reader, at + 1))
            at++;
        const Term *type = read_annotation(reader, at);
        if (is(reader, at, "this")) {
            dialect_narrow(reader, (Narrowing){at, at, open_region(reader)->last, .term = type});
            continue;
        }
        if (!type && !is_rest)
            type = dialect_closure_parameter(reader, open_region(reader)->first, number);
        number++;
        terms_append(term_arena(reader), &types,
                     is_rest ? terms_apply(term_arena(reader), "for", type) : type);
        /* `constructor(private x)` declares a member, which is in view as an argument is. */
        if (at > first) {
            NameBinding *binding =
                dialect_bind_in(reader, open_region(reader)->parent, at, KIND_VARIABLE);
            binding->flags = 0;
            binding->from = opener;
            binding->term = type;
        } else {
            bind_pattern(reader, (ScriptPattern){KIND_ARGUMENT, reader->region}, at, type, 0);
        }
    }
    open_region(reader)->parameters = types.first;
}

/* The type after the parameters at `opener`, if there is one, is the open function's result. */
static void read_result(Reader *reader, uint32_t opener)
{
    uint32_t after = dialect_next(reader, opener);
    if (is(reader, after, ":")) {
        dialect_declare_result(reader, type_at(reader, after + 1));
        mark_type(reader, after + 1);
    }
}

/* The `{` that follows the parameters at `opener`, or what ends a signature without a body. */
static uint32_t find_body(Reader *reader, uint32_t opener)
{
    uint32_t at = dialect_find_in_statement(reader, dialect_next(reader, opener), "{ ; ,");
    while (is(reader, at, "{") && is(reader, at - 1, ": | & => is"))
        at = dialect_find_in_statement(reader, dialect_next(reader, at), "{ ; ,");
    return at;
}

/* `exports.f =` defines a function of the file, and `A.prototype.f =` or `a.f =` a method. */
static void bind_assigned_member(Reader *reader, uint32_t name, uint32_t last)
{
    if (is(reader, name - 2, "exports")) {
        dialect_bind_in(reader, 0, name, KIND_FUNCTION)->flags |= BINDING_HIDDEN;
    } else if (!is(reader, name - 2, "this") && is_name(reader, name - 2) &&
               (is(reader, name - 2, "prototype") || !is(reader, name - 3, "."))) {
        uint32_t type = name - (is(reader, name - 2, "prototype") ? 4 : 2);
        dialect_open(reader, REGION_TYPE, 0, name, last)->extends = type;
        dialect_bind(reader, name, KIND_FUNCTION);
    }
}

/* The name that the function from `first` to `last` is assigned to, now bound as one; or 0. */
static uint32_t assigned_name(Reader *reader, uint32_t first, uint32_t last)
{
    uint32_t mark = first - 1 - is(reader, first - 1, "async");
    uint32_t name = mark - 1;
    if (is(reader, mark, "=") && is(reader, name - 1, ":") && lexeme_at(reader, name - 2)->binding)
        name -= 2;
    if (!is_name(reader, name) || !is(reader, mark, "= :") || lexeme_at(reader, first)->is_in_type)
        return 0;
    if (is(reader, mark, "=") && is(reader, name - 1, "."))
        bind_assigned_member(reader, name, last);
    NameBinding *binding = binding_at(reader, name);
    if (binding->kind == KIND_ARGUMENT || (is(reader, mark, ":") && !in_type_body(reader)))
        return 0;
    if (binding->kind == KIND_VARIABLE || binding->kind == KIND_MEMBER) {
        binding->kind = binding->kind == KIND_MEMBER ? KIND_METHOD : KIND_FUNCTION;
        binding->label = NULL;
        binding->flags &= ~BINDING_UNLISTED;
    }
    return name;
}

/* `head` is the lexeme after the name: the generics or the parameters. */
static void open_function(Reader *reader, uint32_t name, uint32_t first, uint32_t head)
{
    uint32_t parameters = dialect_skip(reader, head, "<");
    lexeme_at(reader, parameters)->is_marked = true;
    dialect_open_braced(reader, REGION_FUNCTION, name, first, find_body(reader, parameters));
    read_result(reader, parameters);
    dialect_bind_generics(reader, head);
    bind_parameters(reader, parameters);
}

static void read_function(Reader *reader, uint32_t keyword)
{
    uint32_t name = dialect_skip(reader, keyword + 1, "*");
    uint32_t head = is_word(reader, name) ? name + 1 : name;
    uint32_t parameters = dialect_skip(reader, head, "<");
    if (!is(reader, parameters, "("))
        return;
    uint32_t assigned =
        assigned_name(reader, keyword, partner(reader, find_body(reader, parameters)));
    bool is_own = head != name && !lexeme_at(reader, assigned)->binding;
    /* The name of a function that is a value is in view only within it. */
    if (is_own && is(reader, keyword - 1 - is(reader, keyword - 1, "async"), "( , : ? => return"))
        dialect_open(reader, REGION_BLOCK, 0, keyword,
                     partner(reader, find_body(reader, parameters)));
    if (is_own)
        dialect_define(reader, reader->region, name, KIND_FUNCTION);
    open_function(reader, is_own ? name : assigned, keyword, head);
    if (!is_own && head != name &&
        !str_equal(scopes_text(reader->scopes, name), scopes_text(reader->scopes, assigned)))
        dialect_bind(reader, name, KIND_LOCAL);
}

static void read_arrow(Reader *reader, uint32_t first)
{
    uint32_t after = dialect_next(reader, first);
    bool has_result = is(reader, after, ":") && is(reader, first, "(") &&
                      !is(reader, first - 1, "? case") && !is_name(reader, first - 1);
    uint32_t arrow = has_result ? dialect_find_in_statement(reader, after, "=> ; , =") : after;
    if (!is(reader, arrow, "=>") || lexeme_at(reader, first)->is_marked)
        return;
    const char *ends = lexeme_at(reader, first)->is_in_type ? ", ; = {" : ", ;";
    uint32_t last = is(reader, arrow + 1, "{") ? partner(reader, arrow + 1)
                                               : dialect_find_in_statement(reader, arrow, ends) - 1;
    uint32_t generics = is(reader, first - 1, ">") ? partner(reader, first - 1) : first;
    uint32_t name = assigned_name(reader, generics, last);
    dialect_open(reader, REGION_FUNCTION, name, generics, last)->inside = arrow + 1;
    dialect_bind_generics(reader, generics);
    if (has_result)
        read_result(reader, first);
    else if (!is(reader, arrow + 1, "{"))
        dialect_return(reader, value_at(reader, arrow + 1));
    if (is_name(reader, first))
        dialect_bind(reader, first, KIND_ARGUMENT)->term =
            dialect_closure_parameter(reader, first, 0);
    else
        bind_parameters(reader, first);
}

/* Binds the names in the braces of an import or export. `module` may be 0. */
static void read_import_list(Reader *reader, uint32_t opener, uint32_t module)
{
    lexeme_at(reader, opener)->is_marked = true;
    for (uint32_t at = opener + 1; at < partner(reader, opener);
         at = dialect_find(reader, at, ",") + 1) {
        at += is(reader, at, "type") && is_name(reader, at + 1);
        if (module)
            set_use(reader, at, is(reader, at, "default") ? USE_DEFAULT : USE_MEMBER, module);
        uint32_t name = is(reader, at + 1, "as :") ? at + 2 : at;
        if (is(reader, name, "{"))
            bind_pattern(reader, (ScriptPattern){KIND_VARIABLE, reader->region}, name, NULL, 0);
        else if (is(reader, name, "default"))
            reader->scopes->default_export = at;
        else if (module || name != at)
            dialect_import(reader, name, at)->flags |=
                is(reader, opener - 1, "export") ? BINDING_HIDDEN : 0;
    }
}

static void read_import(Reader *reader, uint32_t keyword)
{
    uint32_t from = dialect_find_in_statement(reader, keyword + 1, "from ; import export");
    uint32_t module = is(reader, from, "from") && is_string(reader, from + 1) ? from + 1 : 0;
    set_use(reader, module, USE_MODULE, module);
    for (uint32_t at = keyword + 1; at < from; at = dialect_next(reader, at)) {
        if (is(reader, at, "{")) {
            read_import_list(reader, at, module);
        } else if (is(reader, at, "*") && at + 1 == from) {
            dialect_add_wildcard(reader, module);
        } else if (module && is_name(reader, at) && is(reader, at + 1, ", from")) {
            set_use(reader, at, USE_DEFAULT, module);
            dialect_import(reader, at, is(reader, at - 1, "as") ? module : at);
        }
    }
}

static void read_default(Reader *reader, uint32_t at)
{
    at = dialect_skip(reader, dialect_skip(reader, at, "async abstract"),
                      "function class interface");
    if (is_name(reader, at) && !is(reader, at + 1, "=> .") && !is(reader, at, "require"))
        reader->scopes->default_export = at;
}

static void read_export(Reader *reader, uint32_t keyword)
{
    reader->scopes->is_module = true;
    if (is(reader, dialect_skip(reader, keyword + 1, "type"), "{ *"))
        read_import(reader, keyword);
    else if (is(reader, keyword + 1, "default ="))
        read_default(reader, keyword + 2);
}

static void read_required(Reader *reader, uint32_t target, uint32_t module)
{
    set_use(reader, module, USE_MODULE, module);
    if (is(reader, target, "{")) {
        read_import_list(reader, target, module);
    } else {
        set_use(reader, target, USE_DEFAULT, module);
        dialect_import(reader, target, target);
    }
}

static void read_variables(Reader *reader, uint32_t keyword)
{
    uint32_t region = is(reader, keyword, "var") ? open_region(reader)->owner : reader->region;
    Kind kind =
        reader->scopes->regions.items[region].kind == REGION_MODULE ? KIND_VARIABLE : KIND_LOCAL;
    uint32_t at = keyword;
    do {
        uint32_t after = dialect_next(reader, ++at);
        if (is(reader, after + 1, "require") && is_string(reader, after + 3) &&
            !is(reader, after + 5, ". (")) {
            read_required(reader, at, after + 3);
        } else {
            bind_pattern(reader, (ScriptPattern){kind, region}, at, read_annotation(reader, at), 0);
            if (kind == KIND_VARIABLE && is(reader, keyword, "const"))
                binding_at(reader, at)->label = "constant";
        }
        at = dialect_find_in_statement(reader, after, ", ;");
    } while (is(reader, at, ","));
}

static void read_type(Reader *reader, uint32_t keyword)
{
    bool is_named = is_name(reader, keyword + 1);
    uint32_t name = is_named ? keyword + 1 : is(reader, keyword - 1, "=") ? keyword - 2 : 0;
    uint32_t body = dialect_find(reader, keyword, "{ ;");
    bool is_module = is(reader, keyword, "namespace");
    Kind kind = is_module ? KIND_NAMESPACE : is(reader, keyword, "enum") ? KIND_ENUM : KIND_CLASS;
    NameBinding *binding =
        is_named ? dialect_define(reader, reader->region, name, kind) : binding_at(reader, name);
    binding->kind = kind;
    binding->label = is(reader, keyword, "interface") ? "interface" : NULL;
    binding->flags |= binding->label ? BINDING_INTERFACE : 0;
    dialect_open_braced(reader, is_module ? REGION_MODULE : REGION_TYPE, name, keyword, body);
    dialect_bind_generics(reader, keyword + 2);
    dialect_add_listed_bases(reader, keyword + 1, body);
}

/* Braces where a value or a type is due hold members. Marked ones are a pattern's. */
static void read_brace(Reader *reader, uint32_t at)
{
    const Lexeme *brace = lexeme_at(reader, at);
    bool is_type = brace->is_in_type || is(reader, reader->bracket, "<");
    bool follows_cast =
        is(reader, at - 1, ">") && is(reader, partner(reader, at - 1) - 1, "= ( , return");
    if (open_region(reader)->inside == at || brace->is_marked ||
        !(is_type || follows_cast ||
          is(reader, at - 1, "= ( [ , : ? || && ?\? ... return default yield")))
        return;
    if (is(reader, at - 1, ":") && !in_type_body(reader) && !is_type &&
        is(reader, reader->bracket, "{") &&
        is(reader, partner(reader, reader->bracket - 1) - 1, "switch"))
        return;
    const NameBinding *named = binding_at(reader, at - 2);
    bool is_its = is(reader, at - 1, "= :") && !named->body && !(named->flags & BINDING_UNLISTED);
    dialect_open_braced(reader, REGION_TYPE, is_its ? at - 2 : 0, at, at)->is_literal = !is_type;
}

static bool begins_member(const Reader *reader, uint32_t at)
{
    return is(reader, at - 1, "{ } ; , # " MODIFIERS) ||
           (is(reader, at - 1, "*") && is(reader, at - 2, "{ } ; , async static")) ||
           (lexeme_at(reader, at)->starts_line &&
            (ends_operand(reader, at - 1) || is(reader, at - 1, "void undefined")));
}

/* `module.exports = {key: value}` gives the file a name, unless it has it: `{f: f}`. */
static void read_exported_key(Reader *reader, uint32_t at)
{
    if (str_equal(scopes_text(reader->scopes, at), scopes_text(reader->scopes, at + 2)))
        return;
    NameBinding *binding = dialect_bind_in(reader, 0, at, KIND_VARIABLE);
    binding->flags |= BINDING_HIDDEN;
    binding->term = value_at(reader, at + 2);
}

/* A literal's key is a member of the type that is expected there, or else the literal's own. */
static void read_key(Reader *reader, uint32_t at)
{
    if (is(reader, open_region(reader)->inside - 2, "exports")) {
        if (is(reader, at + 1, ":"))
            read_exported_key(reader, at);
    } else if (is(reader, at + 1, ":")) {
        bool is_named = open_binding(reader)->kind == KIND_VARIABLE ||
                        open_binding(reader)->kind == KIND_MEMBER;
        NameBinding *binding = dialect_define(reader, reader->region, at, KIND_VARIABLE);
        binding->flags |= is_named ? 0 : BINDING_UNLISTED;
        binding->term = value_at(reader, at + 2);
        set_use(reader, at, USE_KEY, 0);
    } else if (is_name(reader, at)) {
        dialect_bind_shorthand(reader, at)->term = value_at(reader, at);
    }
}

/* A constructor may assign a member that the class declares further down. */
static NameBinding *declare_member(Reader *reader, uint32_t at, Kind kind)
{
    uint32_t earlier = dialect_bound(reader, reader->region, at);
    NameBinding *assigned = binding_at(reader, earlier);
    if (assigned->flags & BINDING_ASSIGNED) {
        *assigned = (NameBinding){.kind = KIND_LOCAL, .flags = BINDING_HIDDEN};
        lexeme_at(reader, earlier)->binding = 0;
        dialect_note_bound(reader, reader->region, at);
    }
    bool is_static = is(reader, at - 1 - is(reader, at - 1, "readonly async get set"), "static");
    bool is_apart = is_static != ((assigned->flags & BINDING_STATIC) != 0);
    NameBinding *binding = is_apart ? dialect_bind(reader, at, kind)
                                    : dialect_define(reader, reader->region, at, kind);
    binding->flags |= is_static ? BINDING_STATIC : 0;
    return binding;
}

static bool read_member(Reader *reader, uint32_t at)
{
    uint32_t after = dialect_skip(reader, at + 1, "? !");
    bool is_literal = open_region(reader)->is_literal;
    if (is(reader, after, "( <") && !is(reader, at, "function") &&
        !is(reader, dialect_next(reader, after), "=>")) {
        declare_member(reader, at, KIND_FUNCTION)->flags |=
            is(reader, at - 1, "get set") ? BINDING_PROPERTY : 0;
        if (is_literal)
            set_use(reader, at, USE_KEY, 0);
        open_function(reader, at, at, after);
    } else if (is_literal && is(reader, at + 1, ": = , }") && is(reader, at - 1, "{ ,")) {
        read_key(reader, at);
    } else if (!is_literal && is(reader, after, ": = ; , }")) {
        bool is_enum = open_binding(reader)->kind == KIND_ENUM;
        const Term *type = read_annotation(reader, at);
        declare_member(reader, at, is_enum ? KIND_ENUMERATOR : KIND_VARIABLE)->term = type;
    } else {
        return false;
    }
    return true;
}

/* `'a-b': T` and `[symbol]: T` are members that only an index can pick. */
static void read_quoted_member(Reader *reader, uint32_t at)
{
    uint32_t colon = dialect_skip(reader, dialect_next(reader, at), "?");
    if (!is(reader, colon, ":"))
        return;
    const Term *type =
        open_region(reader)->is_literal ? value_at(reader, colon + 1) : read_annotation(reader, at);
    uint32_t key = at + !is_string(reader, at);
    NameBinding *binding = dialect_bind(reader, key, KIND_VARIABLE);
    binding->name = key == at ? str_slice(binding->name, 1, binding->name.len - 1)
                              : scopes_span(reader->scopes, at, at + 2);
    binding->flags |= BINDING_UNLISTED;
    binding->term = type;
    lexeme_at(reader, key)->binding = 0;
}

/* `[key: string]: T` gives any member of the open type a type. */
static void read_index_signature(Reader *reader, uint32_t opener)
{
    uint32_t colon = dialect_skip(reader, dialect_next(reader, opener), "?");
    if (is(reader, opener + 2, "]") && begins_member(reader, opener)) {
        read_quoted_member(reader, opener);
    } else if (is(reader, colon, ":") && is(reader, opener + 2, ": in")) {
        open_region(reader)->result = type_at(reader, colon + 1);
        mark_type(reader, colon + 1);
        dialect_open(reader, REGION_BLOCK, 0, opener,
                     dialect_find_in_statement(reader, colon, "; ,") - 1);
        dialect_bind(reader, opener + 1, KIND_ARGUMENT);
    }
}

/* The test that begins at `first` holds in what it guards; `if (!(x instanceof T)) return;`, after
 * that. */
static void read_test(Reader *reader, uint32_t first, Narrowing narrowing)
{
    narrowing.to = dialect_find(reader, first, "|| : , ;");
    uint32_t sign = first - 1 - (reader->bracket == first - 1);
    bool is_negated = is(reader, sign, "!");
    uint32_t condition = is_negated ? lexeme_at(reader, sign)->bracket : reader->bracket;
    if (sign == first - 1 && is_negated)
        narrowing.to = 0;
    uint32_t body = partner(reader, condition) + 1;
    if (is(reader, condition - 1, "if while") &&
        dialect_find(reader, condition + 1, is_negated ? "&&" : "||") == body - 1) {
        uint32_t end =
            is(reader, body, "{") ? partner(reader, body) : dialect_find(reader, body, ";");
        bool leaves =
            dialect_find(reader, body + is(reader, body, "{"), "return throw continue break") < end;
        if (is_negated && leaves)
            narrowing.from = end;
        narrowing.to = !is_negated ? end : leaves ? open_region(reader)->last : narrowing.to;
    }
    dialect_narrow(reader, narrowing);
}

/* `this.name = ...` gives the class a member, unless it has one. */
static void read_attribute(Reader *reader, uint32_t at)
{
    const Region *regions = reader->scopes->regions.items;
    const Region *function = &regions[open_region(reader)->function];
    uint32_t holder = function->parent;
    if (regions[holder].kind != REGION_TYPE || regions[holder].is_literal ||
        (regions[holder].extends && is(reader, function->inside - 1, "=>")))
        return;
    dialect_assign(reader, holder, at)->flags |= BINDING_ASSIGNED;
    NameBinding *binding = binding_at(reader, dialect_bound(reader, holder, at));
    if ((binding->flags & BINDING_ASSIGNED) || !binding->term)
        binding->term = dialect_either(reader, binding->term, value_at(reader, at + 2));
}

static void read_alias(Reader *reader, uint32_t at)
{
    uint32_t type = dialect_skip(reader, at + 1, "<") + 1;
    NameBinding *binding = dialect_define(reader, reader->region, at, KIND_TYPEDEF);
    binding->flags |= BINDING_ALIAS;
    binding->term = type_at(reader, type);
    uint32_t end = mark_type(reader, type);
    if (is(reader, at + 1, "<")) {
        dialect_open(reader, REGION_BLOCK, at, at, end - 1);
        dialect_bind_generics(reader, at + 1);
    }
}

/* `if (isNode(x))`, where the function's result may be `x is Node`. */
static bool may_be_guard(const Reader *reader, uint32_t at)
{
    return is(reader, at + 1, "(") && is_name(reader, at + 2) && is(reader, at + 3, ")") &&
           !is(reader, at - 1, ".") &&
           (is(reader, reader->bracket - 1, "if while") || is(reader, at + 4, "&& ?"));
}

static void read_name(Reader *reader, uint32_t at)
{
    if (is(reader, at, "exports") && is(reader, at + 1, ". ="))
        reader->scopes->is_module = true;
    if (is(reader, at + 1, "=>") && !lexeme_at(reader, at)->is_in_type) {
        read_arrow(reader, at);
    } else if (may_be_guard(reader, at)) {
        const Term *call = terms_at(term_arena(reader), TERM_ENDING_AT, at + 3);
        read_test(reader, at,
                  (Narrowing){at + 2, at + 3, .term = terms_apply(term_arena(reader), "is", call)});
    } else if (is(reader, at - 1, "infer") && !lexeme_at(reader, at)->starts_line) {
        dialect_bind(reader, at, KIND_ARGUMENT);
    } else if (is(reader, at - 1, "type") && is(reader, at + 1, "= <") &&
               !lexeme_at(reader, at)->starts_line) {
        read_alias(reader, at);
    } else if (is(reader, at + 1, "=") && is(reader, at - 1, ".")) {
        if (is(reader, at - 2, "this"))
            read_attribute(reader, at);
        else if (is(reader, at, "exports"))
            read_default(reader, at + 2);
    }
}

static void read_keyword(Reader *reader, uint32_t at)
{
    if (is(reader, at, "function"))
        read_function(reader, at);
    else if (is(reader, at, "const let var") && !is(reader, at + 1, "enum") &&
             !is(reader, at - 1, "as"))
        read_variables(reader, at);
    else if (is(reader, at, "class") ||
             (is(reader, at, "interface enum namespace") && is_name(reader, at + 1)))
        read_type(reader, at);
    else if (is(reader, at, "import") && !is(reader, at + 1, "( ."))
        read_import(reader, at);
    else if (is(reader, at, "export"))
        read_export(reader, at);
    else if (is(reader, at, "return") && !is(reader, at + 1, "; }"))
        dialect_return(reader, value_at(reader, at + 1));
    else if (is(reader, at, "as satisfies"))
        mark_type(reader, at + 1);
    else if (is(reader, at, "instanceof") && is_name(reader, at - 1) && !is(reader, at - 2, "."))
        read_test(reader, at - 1, (Narrowing){at - 1, at, .term = type_at(reader, at + 1)});
    else if (is(reader, at, "for catch") && is(reader, dialect_skip(reader, at + 1, "await"), "("))
        dialect_open_braced(reader, REGION_BLOCK, 0, at, dialect_find(reader, at + 1, "{ ;"));
    if (is(reader, at, "catch") && is(reader, at + 1, "("))
        bind_pattern(reader, (ScriptPattern){KIND_LOCAL, reader->region}, at + 2, NULL, 0);
}

static void read_script(Reader *reader, uint32_t at)
{
    const Lexeme *lexeme = lexeme_at(reader, at);
    if (lexeme->binding || (is_word(reader, at) && in_type_body(reader) &&
                            begins_member(reader, at) && read_member(reader, at)))
        return;
    if (lexeme->kind == SPAN_NAME)
        read_name(reader, at);
    else if (lexeme->kind == SPAN_KEYWORD)
        read_keyword(reader, at);
    else if (lexeme->opens && is(reader, at, "(") && in_type_body(reader) &&
             (is(reader, at - 1, "] { ; new") ||
              (is(reader, at - 1, ">") && is(reader, partner(reader, at - 1) - 1, "{ ; new")) ||
              is_string(reader, at - 1) || lexeme_at(reader, at - 1)->kind == SPAN_NUMBER) &&
             is(reader, lexeme->link + 1, "{ :"))
        open_function(reader, 0, at, at); /* a call signature, or a method with a computed name */
    else if (lexeme->opens && is(reader, at, "("))
        read_arrow(reader, at);
    else if (lexeme->opens && is(reader, at, "{"))
        read_brace(reader, at);
    else if (is_string(reader, at) && in_type_body(reader) && begins_member(reader, at))
        read_quoted_member(reader, at);
    else if (lexeme->opens && is(reader, at, "[") && in_type_body(reader))
        read_index_signature(reader, at);
}

const Dialect dialect_script = {
    .read = read_script,
    .flags = DIALECT_ANGLES | DIALECT_EXTENSIONS | DIALECT_DYNAMIC,
    .module_files = ".ts .tsx .js .jsx .mts .mjs .cjs .d.ts /index.ts /index.tsx /index.js "
                    "/index.d.ts",
    .typing = &typing_script,
    .is_name = javascript_keywords_is_name,
};
