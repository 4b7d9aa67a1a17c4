#include "resolve/c/traits.h"

#include "base/memory.h"
#include "resolve/c/members.h"

static Verdict is_trivial(Viewpoint *view, Type type);

static Verdict of_external(Viewpoint *view, Type type)
{
    static const char owners[] = "string vector deque list set map multiset multimap unordered_set "
                                 "unordered_map unique_ptr shared_ptr weak_ptr function";
    if (!type.is_standard)
        return VERDICT_PERHAPS;
    if (str_list_has(owners, type.name))
        return VERDICT_NO;
    if (!str_equal(type.name, STR("pair")))
        return VERDICT_PERHAPS;
    /* Whether a pair of trivial types is trivial depends on the very trait that asks. */
    Verdict parts = verdict_of_both(is_trivial(view, type_argument(view, type, 0)),
                                    is_trivial(view, type_argument(view, type, 1)));
    return verdict_of_both(parts, VERDICT_PERHAPS);
}

static bool copies_or_moves(Decl *constructor)
{
    DeclList parameters = unit_parameters(constructor);
    if (parameters.len != 1 || constructor->templates)
        return false;
    const Decl *source = parameters.items[0];
    return (source->flags & (DECL_REFERENCE | DECL_RVALUE)) && source->type &&
           str_equal(token_text(source->type), constructor->name) &&
           type_name_end(source->type)->type != TOKEN_SCOPE;
}

static Verdict of_method(Decl *method)
{
    if (method->flags & DECL_VIRTUAL)
        return VERDICT_NO;
    bool is_special = (method->flags & DECL_DESTRUCTOR) ||
                      ((method->flags & DECL_CONSTRUCTOR) && copies_or_moves(method));
    bool is_defaulted = !method->body && !(method->flags & (DECL_ONLY_DECLARES | DECL_DELETED));
    return is_special && !is_defaulted ? VERDICT_NO : VERDICT_YES;
}

static Verdict of_child(Viewpoint *view, Decl *child, const Bindings *bindings)
{
    if (child->flags & (DECL_STATIC | DECL_FRIEND))
        return VERDICT_YES;
    if (child->flags & DECL_INVOCATION)
        return VERDICT_PERHAPS;
    if (kind_is_function(child->kind))
        return of_method(child);
    if (child->kind != KIND_MEMBER || (child->flags & (DECL_REFERENCE | DECL_CALLABLE)))
        return VERDICT_YES;
    return is_trivial(view, type_of_decl(view, child, bindings));
}

static Verdict of_record(Viewpoint *view, Type type)
{
    type.decl = members_complete(view, type.decl);
    if (!type.decl->body || type.is_open)
        return VERDICT_PERHAPS;
    Verdict verdict = VERDICT_YES;
    DeclList children = type.decl->children;
    for (size_t i = 0; i < children.len && verdict != VERDICT_NO; i++)
        verdict = verdict_of_both(verdict, of_child(view, children.items[i], type.bindings));
    Types bases = verdict == VERDICT_NO ? (Types){0} : members_bases(view, type);
    for (size_t i = 0; i < bases.len && verdict != VERDICT_NO; i++)
        verdict = verdict_of_both(verdict, is_trivial(view, bases.items[i]));
    return verdict;
}

static Verdict is_trivial(Viewpoint *view, Type type)
{
    if ((type.pointers && !type.is_array) || type.form == TYPE_BUILTIN ||
        (type.form == TYPE_RECORD && type.decl->kind == KIND_ENUM))
        return VERDICT_YES;
    if (type.is_guess || type.pointers > 1 ||
        (type.form != TYPE_RECORD && type.form != TYPE_EXTERNAL) || !limits_enter(view))
        return VERDICT_PERHAPS;
    Verdict verdict = type.form == TYPE_RECORD ? of_record(view, type) : of_external(view, type);
    limits_leave(view);
    return verdict;
}

/* The sorts of type, as bits. */
enum {
    SORT_VOID = 1 << 0,
    SORT_INTEGER = 1 << 1,
    SORT_FLOAT = 1 << 2,
    SORT_ENUM = 1 << 3,
    SORT_CLASS = 1 << 4,
    SORT_POINTER = 1 << 5,
    SORT_ARRAY = 1 << 6,
    SORT_REFERENCE = 1 << 7,
};

/* 0 if it is not known. */
static unsigned sort_of(Type type)
{
    if (type.is_reference)
        return SORT_REFERENCE;
    if (type.is_callable || type.is_guess || !type_is_known(type))
        return 0;
    if (type.pointers)
        return type.is_array ? SORT_ARRAY : SORT_POINTER;
    if (type.form == TYPE_RECORD)
        return type.decl->kind == KIND_ENUM ? SORT_ENUM : SORT_CLASS;
    if (type.form != TYPE_BUILTIN)
        return type.is_standard && (type.bindings || str_starts_with(type.name, STR("string")))
                   ? SORT_CLASS
                   : 0;
    return type.builtin >= BUILTIN_FLOAT  ? SORT_FLOAT
           : type.builtin >= BUILTIN_BOOL ? SORT_INTEGER
           : type.builtin == BUILTIN_VOID ? SORT_VOID
                                          : 0;
}

/* The sorts for which the trait holds, or 0 if it is not about a sort. */
static unsigned sorts_asked(Str name)
{
    static const struct {
        const char *names;
        unsigned sorts;
    } rows[] = {
        {"is_void", SORT_VOID},
        {"is_integral integral", SORT_INTEGER},
        {"is_floating_point floating_point", SORT_FLOAT},
        {"is_arithmetic", SORT_INTEGER | SORT_FLOAT},
        {"is_scalar", SORT_INTEGER | SORT_FLOAT | SORT_ENUM | SORT_POINTER},
        {"is_enum", SORT_ENUM},
        {"is_class", SORT_CLASS},
        {"is_pointer", SORT_POINTER},
        {"is_array", SORT_ARRAY},
        {"is_reference is_lvalue_reference", SORT_REFERENCE},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (str_list_has(rows[i].names, name))
            return rows[i].sorts;
    return 0;
}

/* A Builtin does not tell `long` from `long long`, nor a Type one instance from another. */
static Verdict are_same(Viewpoint *view, Type one, Type other)
{
    if (!sort_of(one) || !sort_of(other) || one.is_reference || other.is_reference)
        return VERDICT_PERHAPS;
    if (!type_is_same(view, one, other))
        return VERDICT_NO;
    bool is_whole = !one.bindings && one.is_const == other.is_const &&
                    one.builtin != BUILTIN_LONG && one.builtin != BUILTIN_UNSIGNED_LONG;
    return is_whole ? VERDICT_YES : VERDICT_PERHAPS;
}

static Verdict derives_from(Viewpoint *view, Type derived, Type base)
{
    if (sort_of(derived) && sort_of(derived) != SORT_CLASS)
        return VERDICT_NO;
    if (!sort_of(derived) || base.form != TYPE_RECORD)
        return VERDICT_PERHAPS;
    if (members_distance(view, derived, base.decl, NULL) >= 0)
        return VERDICT_YES;
    return members_has_unknown_base(view, derived) ? VERDICT_PERHAPS : VERDICT_NO;
}

bool traits_knows(Str name)
{
    return sorts_asked(name) || str_starts_with(name, STR("is_trivial")) ||
           str_list_has("is_same same_as is_base_of derived_from", name);
}

Verdict traits_ask(Viewpoint *view, Str name, const Bindings *arguments)
{
    if (!traits_knows(name))
        return VERDICT_PERHAPS;
    Type first = type_bound(view, arguments, 0);
    if (sorts_asked(name))
        return sort_of(first) ? verdict_of(sort_of(first) & sorts_asked(name)) : VERDICT_PERHAPS;
    if (str_starts_with(name, STR("is_trivial")))
        return is_trivial(view, first);
    Type second = type_bound(view, arguments, 1);
    if (str_list_has("is_same same_as", name))
        return are_same(view, first, second);
    return str_equal(name, STR("is_base_of")) ? derives_from(view, second, first)
                                              : derives_from(view, first, second);
}
