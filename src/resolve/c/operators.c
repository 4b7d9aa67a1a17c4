/* What operators and loops make of a type, built in or overloaded. */
#include "resolve/c/expression.h"
#include "resolve/c/members.h"
#include "resolve/c/standard_library.h"

Type expression_method(Viewpoint *view, Type object, Str name)
{
    if (object.form != TYPE_RECORD)
        return object.form == TYPE_EXTERNAL ? standard_library_member(view, object, name)
                                            : type_unknown_part(object);
    Matches found = members_find(view, object, name, WANT_ANY);
    if (found.len == 0)
        return standard_library_member(view, standard_library_base(view, object), name);
    /* The overload whose `const` is the object's, unless only another's result is known. */
    Type best = {0};
    vec_each (Match, match, &found) {
        bool fits = ((match->decl->flags & DECL_CONST_METHOD) != 0) == object.is_const;
        if (type_is_known(best) && !fits)
            continue;
        Type type = type_of_decl(view, match->decl, match->bindings);
        best = type_is_known(type) || !type_is_known(best) ? type : best;
        if (fits && type_is_known(type))
            break;
    }
    return best;
}

static Type pointee(Type type)
{
    type.pointers--;
    type.is_array = type.is_array && type.pointers;
    type.is_temporary = false;
    return type;
}

static bool has_operator(Viewpoint *view, Type type, Str name)
{
    if (type.form != TYPE_RECORD)
        return type.form == TYPE_EXTERNAL && type.bindings;
    if (!type.decl->unit->is_cxx || type.is_guess)
        return false;
    Matches found = members_find(view, type, name, WANT_ANY);
    return found.len || (found.outside && standard_library_base(view, type).bindings);
}

/* Where traits hide what a wrapper or an iterator gives, its first argument is the likeliest. */
static Type or_first_argument(Viewpoint *view, Type result, Type owner)
{
    if (type_is_known(result) || owner.form != TYPE_RECORD)
        return result;
    Type guess = type_argument(view, owner, 0);
    guess.is_guess = true;
    return guess.form == TYPE_RECORD ? guess : result;
}

Type expression_dereference(Viewpoint *view, Type type)
{
    if (type.is_callable)
        return type;
    if (type.pointers)
        return pointee(type);
    if (!has_operator(view, type, STR("operator*")))
        return type;
    return or_first_argument(view, expression_method(view, type, STR("operator*")), type);
}

Type expression_arrow(Viewpoint *view, Type type)
{
    if (!type.pointers && !has_operator(view, type, STR("operator->")))
        return type;
    if (!type.pointers) {
        /* `->` goes on through whatever `operator->` returns, until that is a pointer. */
        Type result = expression_method(view, type, STR("operator->"));
        bool goes_on =
            type_is_known(result) &&
            (result.decl != type.decl || result.bindings != type.bindings || result.pointers);
        if (goes_on && limits_enter(view)) {
            type = expression_arrow(view, result);
            limits_leave(view);
        } else {
            type = expression_dereference(view, type);
        }
    }
    type.pointers = 0;
    type.is_temporary = false;
    return type;
}

Type expression_element(Viewpoint *view, Type range)
{
    if (range.is_array && range.pointers)
        return pointee(range);
    if (range.form == TYPE_EXTERNAL)
        return standard_library_element(view, range);
    Type iterator = expression_method(view, range, STR("begin"));
    return or_first_argument(view, expression_dereference(view, iterator), range);
}
