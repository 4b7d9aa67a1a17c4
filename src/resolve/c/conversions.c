#include "resolve/c/conversions.h"

#include "resolve/c/members.h"
#include "resolve/c/standard_library.h"

enum { FARTHEST_BASE = 8 };

static bool is_enum(Type type)
{
    return type.form == TYPE_RECORD && type.decl->kind == KIND_ENUM && !type.pointers;
}

static bool is_object(Type type)
{
    return !type.pointers && !type.is_callable && !is_enum(type) &&
           (type.form == TYPE_RECORD || type.form == TYPE_EXTERNAL);
}

static bool arguments_differ(Viewpoint *view, Type one, Type other)
{
    Type first = type_argument(view, one, 0);
    Type second = type_argument(view, other, 0);
    return type_is_known(first) && type_is_known(second) && !first.is_guess && !second.is_guess &&
           !type_is_same(view, first, second);
}

int conversions_fit_of_base(int distance)
{
    return distance > 0 ? FIT_PROMOTED - 1 - (distance < FARTHEST_BASE ? distance : FARTHEST_BASE)
                        : FIT_EXACT;
}

/* The same type, or a base of it. */
static int fit_kin(Viewpoint *view, Type value, Type type)
{
    Type base = value;
    int distance = type.form == TYPE_RECORD ? members_distance(view, value, type.decl, &base) : -1;
    if (type.form == TYPE_EXTERNAL) {
        base = standard_library_base(view, value);
        distance = str_equal(base.name, type.name) ? value.form != TYPE_EXTERNAL : -1;
    }
    if (distance < 0)
        return FIT_NONE;
    if (arguments_differ(view, base, type))
        return FIT_PERHAPS;
    return conversions_fit_of_base(distance);
}

static int fit_pointer(Viewpoint *view, Type value, Type type)
{
    if (type_is_builtin(value, BUILTIN_NULL) ||
        (value.form == TYPE_BUILTIN && str_equal(value.name, STR("0"))))
        return FIT_CONVERTED;
    if (!value.pointers || (value.is_const && !type.is_const && value.pointers == 1))
        return FIT_NONE;
    int added_const = type.is_const && !value.is_const;
    if (type_is_builtin(type, BUILTIN_VOID) && type.pointers == 1 &&
        !type_is_builtin(value, BUILTIN_VOID))
        return FIT_CONVERTED - added_const;
    if (value.pointers != type.pointers)
        return FIT_NONE;
    int fit = type.form == TYPE_BUILTIN
                  ? (type_is_builtin(value, type.builtin) ? FIT_EXACT : FIT_NONE)
                  : fit_kin(view, value, type);
    return fit == FIT_EXACT && !added_const ? FIT_EXACT + 1
           : fit > FIT_PERHAPS              ? fit - added_const
                                            : fit;
}

static int fit_number(Type value, Type type)
{
    if (value.pointers)
        return type.builtin == BUILTIN_BOOL ? FIT_CONVERTED - 2 : FIT_NONE;
    if (is_enum(value)) {
        bool is_scoped = !(value.decl->flags & DECL_TRANSPARENT);
        bool is_promotion = type.builtin == BUILTIN_INT || type.builtin == BUILTIN_UNSIGNED;
        return is_scoped ? FIT_NONE : is_promotion ? FIT_PROMOTED : FIT_CONVERTED;
    }
    if (value.form != TYPE_BUILTIN ||
        (value.builtin == BUILTIN_NULL) != (type.builtin == BUILTIN_NULL))
        return FIT_NONE;
    if (value.builtin == type.builtin)
        return FIT_EXACT;
    bool is_promotion = (type.builtin == BUILTIN_INT && value.builtin < BUILTIN_INT) ||
                        (type.builtin == BUILTIN_DOUBLE && value.builtin == BUILTIN_FLOAT);
    return is_promotion ? FIT_PROMOTED : FIT_CONVERTED;
}

/* By the conversions that the language itself has. */
static int fit_directly(Viewpoint *view, Type value, Type type)
{
    if (value.is_callable || type.is_callable)
        return (value.is_callable && type.is_callable) || type_is_builtin(value, BUILTIN_NULL)
                   ? FIT_CONVERTED
                   : FIT_NONE;
    if (value.is_guess && value.form == TYPE_RECORD && type.form == TYPE_RECORD)
        value.pointers = type.pointers;
    if (type.pointers)
        return fit_pointer(view, value, type);
    if (type.form == TYPE_BUILTIN)
        return fit_number(value, type);
    return value.pointers ? FIT_NONE : fit_kin(view, value, type);
}

static bool is_explicit(const Decl *function)
{
    for (const Token *at = function->extent.first; at < function->name_token; at++)
        if (token_spells(at, "explicit"))
            return true;
    return false;
}

static int fit_by_external_constructor(Type value, Type type)
{
    bool is_wide = str_equal(type.name, STR("wstring"));
    if (!is_wide && !str_starts_with(type.name, STR("string")))
        return value.is_callable ? FIT_CONSTRUCTED : FIT_PERHAPS;
    bool is_text =
        value.pointers == 1 && type_is_builtin(value, is_wide ? BUILTIN_WIDE_CHAR : BUILTIN_CHAR);
    return is_text ? FIT_CONSTRUCTED : FIT_NONE;
}

/* The parameter of a constructor that converts one value unasked; else NULL. */
static Decl *converted_parameter(Decl *method)
{
    if (!(method->flags & DECL_CONSTRUCTOR) || (method->flags & DECL_DELETED) ||
        is_explicit(method))
        return NULL;
    DeclList parameters = unit_parameters(method);
    bool takes_one =
        parameters.len == 1 || (parameters.len > 1 && parameters.items[1]->value.first);
    return takes_one ? parameters.items[0] : NULL;
}

static int fit_by_constructor(Viewpoint *view, Type value, Type type)
{
    if (type.form == TYPE_EXTERNAL)
        return fit_by_external_constructor(value, type);
    int best = type.decl->body ? FIT_NONE : FIT_PERHAPS;
    for (Namesakes each = decl_children_named(type.decl, type.decl->name);
         type.decl->name.len && namesakes_next(&each);) {
        Decl *parameter = converted_parameter(each.decl);
        if (!parameter)
            continue;
        Type taken = type_of_decl(view, parameter, type.bindings);
        if (!type_is_known(taken))
            best = value.is_callable ? FIT_CONSTRUCTED : FIT_PERHAPS;
        else if (fit_directly(view, value, taken) > FIT_PERHAPS)
            return FIT_CONSTRUCTED;
    }
    return best;
}

/* `operator T()`, unless it is explicit. */
static bool converts_unasked(const Decl *method)
{
    return (method->flags & DECL_OPERATOR) && method->parameters &&
           token_is_word(method->name_token + 1) && !method->type && !is_explicit(method);
}

/* What the class's own conversion functions give. Every overload of a call asks for this. */
static Types conversions_of(Viewpoint *view, Type record)
{
    MEMO(Types, records, MEMO_UNTIL_TRIM);
    uint64_t key = memo_key(record.decl, record.bindings, (uintptr_t)view->file);
    Types *kept = memo_find(view, records, key);
    if (kept)
        return *kept;
    kept = memo_begin(view, records, key);
    Types results = {0};
    vec_each (Decl *, each, &record.decl->children) {
        Decl *method = *each;
        if (!converts_unasked(method))
            continue;
        TokenRange spelled = {method->name_token + 1, method->parameters};
        Type result = type_of_tokens(view, method, spelled, record.bindings);
        scratch_push(view, &results, result);
    }
    *kept = results;
    memo_end(view, kept);
    return results;
}

static int fit_by_operator(Viewpoint *view, Type value, Type type)
{
    if (value.form != TYPE_RECORD)
        return value.is_standard ? FIT_NONE : FIT_PERHAPS;
    if (!limits_enter(view))
        return FIT_PERHAPS;
    int best = value.decl->body && !value.is_open ? FIT_NONE : FIT_PERHAPS;
    Types results = conversions_of(view, value);
    for (size_t i = 0; i < results.len && best < FIT_CONSTRUCTED; i++) {
        Type given = results.items[i];
        best = !type_is_known(given)                           ? FIT_PERHAPS
               : fit_directly(view, given, type) > FIT_PERHAPS ? FIT_CONSTRUCTED
                                                               : best;
    }
    Types bases = members_bases(view, value);
    for (size_t i = 0; i < bases.len && best < FIT_CONSTRUCTED; i++) {
        int fit = fit_by_operator(view, bases.items[i], type);
        best = fit > best ? fit : best;
    }
    limits_leave(view);
    return best;
}

/* What binding a reference adds to a fit, or takes from it. */
static int fit_reference(int fit, Type value, Type type, const Decl *parameter)
{
    bool is_deduced = type.form == TYPE_DEPENDENT;
    if (fit <= FIT_PERHAPS || value.is_guess)
        return fit;
    if (type.pointers || value.pointers)
        return fit + ((parameter->flags & DECL_RVALUE) && value.is_temporary && !is_deduced);
    if (parameter->flags & DECL_RVALUE) {
        if (is_deduced)
            return fit + (value.is_temporary && !value.is_const);
        bool is_temporary = value.is_temporary || value.name.len || fit <= FIT_CONVERTED;
        return is_temporary && !value.is_const ? fit + 1 : FIT_PERHAPS;
    }
    if (!(parameter->flags & DECL_REFERENCE))
        return fit;
    if (type.is_const)
        return fit - (!value.is_const && !value.is_temporary && fit > FIT_CONVERTED);
    return (value.is_const && !is_deduced) || value.is_temporary || fit <= FIT_CONVERTED
               ? FIT_PERHAPS
               : fit;
}

/* For a parameter whose type is deduced from the value. */
static int fit_deduced(Type value, Type type, const Decl *parameter)
{
    if (type.pointers > value.pointers && !value.is_guess && !value.is_callable)
        return FIT_NONE;
    if (type.is_array && (parameter->flags & DECL_REFERENCE))
        return value.is_array ? FIT_EXACT + 2 : FIT_NONE;
    if (!type.pointers)
        return fit_reference(FIT_EXACT, value, type, parameter);
    /* `T *` says more than `T`, and so wins where both fit, unless it decays or adds `const`. */
    int fit = !value.pointers ? FIT_EXACT - 1 : value.is_array ? FIT_EXACT : FIT_EXACT + 1;
    return type.is_const && !value.is_const ? fit - 2 : fit;
}

/* A bare name from outside the tree may be an alias for anything. */
static bool is_opaque(Type type)
{
    return type.form == TYPE_EXTERNAL && !type.is_standard && !type.bindings;
}

int conversions_fit(Viewpoint *view, Type value, Type type, const Decl *parameter)
{
    bool takes_any = type.form == TYPE_DEPENDENT && !type.pointers && !value.is_guess;
    if ((is_opaque(value) || is_opaque(type)) && !takes_any && !type_is_same(view, value, type))
        return FIT_UNKNOWN;
    if ((!type_is_known(value) && !value.is_callable) || type.form == TYPE_UNKNOWN)
        return FIT_UNKNOWN;
    if (type.form == TYPE_DEPENDENT)
        return fit_deduced(value, type, parameter);
    int fit = fit_directly(view, value, type);
    if (fit <= FIT_PERHAPS && is_object(type)) {
        int constructed = fit_by_constructor(view, value, type);
        fit = constructed > fit ? constructed : fit;
    }
    if (fit <= FIT_PERHAPS && is_object(value)) {
        int converted = fit_by_operator(view, value, type);
        fit = converted > fit ? converted : fit;
    }
    return fit_reference(fit, value, type, parameter);
}
