#include "resolve/c/standard_library.h"

#include "base/memory.h"
#include "resolve/c/expression.h"
#include "resolve/c/members.h"
#include "resolve/c/predicates.h"
#include "syntax/c_lexer/usage.h"

Type standard_library_builtin(Str name)
{
    static const struct {
        const char *names;
        Builtin builtin;
    } rows[] = {
        {"int8_t uint8_t", BUILTIN_BYTE},
        {"wchar_t", BUILTIN_WIDE_CHAR},
        {"char16_t", BUILTIN_CHAR16},
        {"char32_t", BUILTIN_CHAR32},
        {"int16_t uint16_t", BUILTIN_SHORT},
        {"int32_t", BUILTIN_INT},
        {"uint32_t", BUILTIN_UNSIGNED},
        {"int64_t intptr_t ptrdiff_t ssize_t", BUILTIN_LONG},
        {"uint64_t uintptr_t size_t", BUILTIN_UNSIGNED_LONG},
        {"nullptr_t", BUILTIN_NULL},
    };
    if (str_equal(name, STR("bool")))
        return type_builtin(BUILTIN_BOOL);
    if (str_equal(name, STR("std")))
        return (Type){TYPE_NAMESPACE, .name = STR("std")};
    for (size_t i = 0; str_ends_with(name, STR("_t")) && i < sizeof rows / sizeof *rows; i++)
        if (str_list_has(rows[i].names, name))
            return type_builtin(rows[i].builtin);
    return (Type){0};
}

bool standard_library_owns_name(const Token *name, bool is_cxx)
{
    Str text = token_text(name);
    if (str_starts_with(text, STR("__builtin_")) ||
        str_list_has("__FILE__ __LINE__ __func__", text))
        return true;
    return is_cxx &&
           (standard_library_builtin(text).form == TYPE_BUILTIN || usage_is_cast_keyword(name) ||
            str_list_has("true false nullptr this typeid final override assert", text));
}

bool standard_library_is_standard(Type space)
{
    return space.form == TYPE_NAMESPACE && str_equal(str_take(&space.name, ':'), STR("std"));
}

static Type pointer_to(Type type)
{
    type.pointers++;
    type.is_array = false;
    return type;
}

/* The `type` of a trait. */
static Type transformed(Viewpoint *view, Type trait, Str name)
{
    if (str_equal(name, STR("enable_if")))
        return type_argument(view, trait, 1);
    if (str_equal(name, STR("conditional")))
        return type_argument(view, trait,
                             predicates_of_argument(view, trait.bindings, 0) == VERDICT_NO ? 2 : 1);
    if (!str_starts_with(name, STR("remove_")) && !str_starts_with(name, STR("add_")) &&
        !str_list_has("decay common_type type_identity", name))
        return (Type){0};
    Type type = type_argument(view, trait, 0);
    type.pointers -= type.pointers && str_equal(name, STR("remove_pointer"));
    type.is_reference &= !str_list_has("remove_reference remove_cvref decay", name);
    type.is_const &=
        type.pointers || !str_list_has("remove_const remove_cv remove_cvref decay", name);
    return str_equal(name, STR("add_pointer")) ? pointer_to(type) : type;
}

Type standard_library_named(Viewpoint *view, Spot name, const Bindings *bindings, bool is_standard)
{
    Type type = standard_library_builtin(token_text(name.token));
    if (type.form != TYPE_UNKNOWN)
        return type;
    /* A header's `using std::string;` or `using namespace std;` may have brought these. */
    is_standard |=
        name.scope->unit->is_cxx &&
        str_list_has("string wstring string_view vector deque list array map set pair tuple "
                     "unordered_map unordered_set unique_ptr shared_ptr optional function "
                     "ostream istream stringstream ostringstream istringstream",
                     token_text(name.token));
    type = (Type){TYPE_EXTERNAL, .is_standard = is_standard, .name = token_text(name.token),
                  .bindings = type_bind(view, NULL, name, bindings, NULL)};
    if (type.bindings && str_ends_with(type.name, STR("_t")))
        return transformed(view, type, str_slice(type.name, 0, type.name.len - 2));
    return type;
}

Type standard_library_base(Viewpoint *view, Type type)
{
    if (type.form != TYPE_RECORD || !limits_enter(view))
        return type.form == TYPE_EXTERNAL ? type : (Type){0};
    Type found = {0};
    Types bases = members_bases(view, type);
    for (size_t i = 0; i < bases.len && found.form == TYPE_UNKNOWN; i++)
        found = standard_library_base(view, bases.items[i]);
    limits_leave(view);
    return found;
}

static bool is_map(Type type)
{
    return str_ends_with(type.name, STR("map"));
}

static Type argument_of(Viewpoint *view, Type owner, size_t index)
{
    Type type = type_argument(view, owner, index);
    bool holds_itself = !str_ends_with(owner.name, STR("_ptr"));
    type.is_const |= owner.is_const && holds_itself && !type.pointers;
    return type;
}

Type standard_library_element(Viewpoint *view, Type container)
{
    if (container.form != TYPE_EXTERNAL)
        return (Type){0};
    if (str_list_has("string string_view", container.name))
        return type_builtin(BUILTIN_CHAR);
    if (str_equal(container.name, STR("reverse_iterator")) ||
        str_equal(container.name, STR("iterator_traits")))
        return expression_dereference(view, type_argument(view, container, 0));
    if (!is_map(container))
        return argument_of(view, container, 0);
    Type pair[] = {argument_of(view, container, 0), argument_of(view, container, 1)};
    return type_external(view, STR("pair"), pair, 2);
}

static Type iterator_of(Viewpoint *view, Type container)
{
    Type element = standard_library_element(view, container);
    return type_external(view, STR("iterator"), &element, 1);
}

Type standard_library_nested(Viewpoint *view, Type owner, Str name)
{
    if (owner.form != TYPE_EXTERNAL)
        return (Type){0};
    if (str_ends_with(name, STR("iterator")))
        return iterator_of(view, owner);
    if (str_list_has("value_type reference const_reference element_type", name))
        return standard_library_element(view, owner);
    if (str_list_has("pointer const_pointer", name))
        return pointer_to(standard_library_element(view, owner));
    if (str_list_has("key_type first_type", name))
        return type_argument(view, owner, 0);
    if (str_list_has("mapped_type second_type", name))
        return type_argument(view, owner, 1);
    if (str_equal(name, STR("size_type")))
        return type_builtin(BUILTIN_UNSIGNED_LONG);
    return str_equal(name, STR("type")) ? transformed(view, owner, owner.name) : (Type){0};
}

static Type of_insertion(Viewpoint *view, Type owner)
{
    Type pair[] = {iterator_of(view, owner), type_builtin(BUILTIN_BOOL)};
    bool is_keyed = is_map(owner) || str_ends_with(owner.name, STR("set"));
    return is_keyed ? type_external(view, STR("pair"), pair, 2) : pair[0];
}

Type standard_library_member(Viewpoint *view, Type owner, Str name)
{
    if (owner.form != TYPE_EXTERNAL)
        return (Type){0};
    /* What a external struct holds is external too, as a rule. */
    if (!owner.is_standard && !owner.bindings)
        return (Type){TYPE_EXTERNAL, .is_guess = true, .name = name};
    if (str_list_has("first second", name))
        return argument_of(view, owner, str_equal(name, STR("second")));
    if (str_list_has("at operator[]", name) && is_map(owner))
        return argument_of(view, owner, 1);
    if (str_list_has("operator* operator[] at front back top value value_or emplace_back load",
                     name))
        return standard_library_element(view, owner);
    if (str_list_has("operator-> get release data c_str lock", name))
        return pointer_to(standard_library_element(view, owner));
    if (str_list_has("begin end rbegin rend cbegin cend find lower_bound upper_bound erase", name))
        return iterator_of(view, owner);
    if (str_list_has("insert emplace try_emplace insert_or_assign", name))
        return of_insertion(view, owner);
    if (str_list_has("size length count capacity", name))
        return type_builtin(BUILTIN_UNSIGNED_LONG);
    if (str_list_has("str substr message", name))
        return type_external(view, STR("string"), NULL, 0);
    if (str_equal(name, STR("operator()"))) {
        Type result = type_argument(view, owner, 0);
        result.is_callable = false;
        return result;
    }
    return str_equal(name, STR("empty")) ? type_builtin(BUILTIN_BOOL) : (Type){0};
}

static Type of_value(Viewpoint *view, Spot paren, size_t index, const Bindings *bindings)
{
    return expression_type(view, paren.scope, token_item(paren.token, index, SPLIT_VALUES),
                           bindings);
}

/* `_Generic(x, int: a, default: b)` is taken for its last choice. */
static Type of_selection(Viewpoint *view, Spot paren, const Bindings *bindings)
{
    TokenRange inside = token_inside(paren.token);
    const Token *colon = NULL;
    for (const Token *at = inside.first; at < inside.end; at = token_next(at))
        colon = at->type == TOKEN_COLON ? at : colon;
    return colon ? expression_type(view, paren.scope, (TokenRange){colon + 1, inside.end}, bindings)
                 : (Type){0};
}

/* For a function whose result follows from its template argument, as in `get<0>(pair)`. */
static Type of_spelled_call(Viewpoint *view, Spot name, const Token *paren, const Bindings *spelled,
                            const Bindings *bindings)
{
    Str text = token_text(name.token);
    if (str_list_has("make_unique make_shared", text))
        return (Type){TYPE_EXTERNAL, .is_standard = true, .is_temporary = true, .bindings = spelled,
                      .name = str_ends_with(text, STR("unique")) ? STR("unique_ptr")
                                                                 : STR("shared_ptr")};
    const Token *first = name.token + 2;
    if (str_equal(text, STR("get")) && first->type == TOKEN_NUMBER)
        return type_argument(view, of_value(view, (Spot){name.scope, paren}, 0, bindings),
                             strtoul(first->text, NULL, 0));
    Type type = type_bound(view, spelled, 0);
    return str_ends_with(text, STR("_pointer_cast"))
               ? type_external(view, STR("shared_ptr"), &type, 1)
               : type;
}

/* Of the C library. In C++ the functions of <math.h> are overloaded for `float` too. */
static Type of_c_function(Viewpoint *view, Str name, Spot values, const Bindings *bindings)
{
    static const char math[] = "sin cos tan asin acos atan atan2 sinh cosh tanh sqrt cbrt pow exp "
                               "log log2 log10 floor ceil round trunc fabs fmod hypot";
    static const struct {
        const char *names;
        Type type;
    } rows[] = {
        {"strlen strnlen strspn strcspn strtoul strtoull",
         {TYPE_BUILTIN, .builtin = BUILTIN_UNSIGNED_LONG}},
        {"atol atoll strtol strtoll lround", {TYPE_BUILTIN, .builtin = BUILTIN_LONG}},
        {"atoi stoi strcmp strncmp strcasecmp memcmp tolower toupper rand",
         {TYPE_BUILTIN, .builtin = BUILTIN_INT}},
        {"atof strtod stod", {TYPE_BUILTIN, .builtin = BUILTIN_DOUBLE}},
        {"strdup strndup strerror getenv strcpy strcat strtok",
         {TYPE_BUILTIN, BUILTIN_CHAR, .pointers = 1}},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (str_list_has(rows[i].names, name))
            return rows[i].type;
    if (str_ends_with(name, STR("f")) && str_list_has(math, str_slice(name, 0, name.len - 1)))
        return type_builtin(BUILTIN_FLOAT);
    Type value = str_list_has(math, name) ? of_value(view, values, 0, bindings) : (Type){0};
    if (value.form != TYPE_BUILTIN)
        return (Type){0};
    return type_builtin(value.builtin == BUILTIN_FLOAT ? BUILTIN_FLOAT : BUILTIN_DOUBLE);
}

Type standard_library_call(Viewpoint *view, Spot name, const Token *paren, const Bindings *bindings)
{
    Str text = token_text(name.token);
    Spot values = {name.scope, paren};
    const Bindings *spelled = type_bind(view, NULL, name, bindings, NULL);
    if (spelled && (str_ends_with(text, STR("_cast")) ||
                    str_list_has("declval forward make_unique make_shared get", text)))
        return of_spelled_call(view, name, paren, spelled, bindings);
    if (str_list_has("move ref cref min max next prev find find_if lower_bound upper_bound "
                     "max_element min_element exchange __builtin_expect",
                     text)) {
        Type type = of_value(view, values, 0, bindings);
        type.is_temporary = str_equal(text, STR("move"));
        return type;
    }
    if (str_equal(text, STR("make_pair"))) {
        Type pair[] = {of_value(view, values, 0, bindings), of_value(view, values, 1, bindings)};
        return type_external(view, STR("pair"), pair, 2);
    }
    if (str_list_has("begin end", text)) {
        Type element = expression_element(view, of_value(view, values, 0, bindings));
        return type_external(view, STR("iterator"), &element, 1);
    }
    if (str_equal(text, STR("to_string")))
        return type_external(view, STR("string"), NULL, 0);
    if (str_equal(text, STR("__builtin_choose_expr")))
        return of_value(view, values, 1, bindings);
    return str_equal(text, STR("_Generic")) ? of_selection(view, values, bindings)
                                            : of_c_function(view, text, values, bindings);
}

bool standard_library_constructs(Str name)
{
    return str_list_has("make_unique make_shared make_optional", name);
}

bool standard_library_only_reads(Str name, size_t index)
{
    name = str_without_prefix(name, STR("__builtin_"));
    if (str_list_has(
            "strcpy strncpy strlcpy stpcpy strcat strncat strlcat memcpy memmove sprintf snprintf",
            name))
        return index > 0;
    return str_list_has(
        "strlen strnlen strcmp strncmp strcasecmp strncasecmp memcmp strchr strrchr strstr memchr "
        "strspn strcspn strdup strndup atoi atol printf fprintf puts fputs fwrite write fopen open "
        "constant_p object_size dynamic_object_size types_compatible_p",
        name);
}
