/* What operators and loops make of a type, built in or overloaded. */
#include "resolve/expression.h"
#include "resolve/foreign.h"
#include "resolve/members.h"

enum { MOST_ARROWS = 4 };

Type expression_method(Resolver *resolver, Type object, Str name)
{
    if (object.form != TYPE_RECORD)
        return object.form == TYPE_FOREIGN ? foreign_member(resolver, object, name)
                                           : type_unknown_part(object);
    Matches found = members_find(resolver, object, name, WANT_ANY);
    if (found.len == 0)
        return foreign_member(resolver, foreign_base(resolver, object), name);
    /* The overload whose `const` is the object's, unless only another's result is known. */
    Type best = {0};
    vec_each (Match, match, &found) {
        bool fits = ((match->decl->flags & DECL_CONST_METHOD) != 0) == object.is_const;
        if (type_is_known(best) && !fits)
            continue;
        Type type = type_of_decl(resolver, match->decl, match->bindings);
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

static bool has_operator(Resolver *resolver, Type type, Str name)
{
    if (type.form != TYPE_RECORD)
        return type.form == TYPE_FOREIGN && type.bindings;
    if (!type.decl->unit->is_cxx || type.is_guess)
        return false;
    Matches found = members_find(resolver, type, name, WANT_ANY);
    return found.len || (found.outside && foreign_base(resolver, type).bindings);
}

/* Where traits hide what a wrapper or an iterator gives, its first argument is the likeliest. */
static Type or_first_argument(Resolver *resolver, Type result, Type owner)
{
    if (type_is_known(result) || owner.form != TYPE_RECORD)
        return result;
    Type guess = type_argument(resolver, owner, 0);
    guess.is_guess = true;
    return guess.form == TYPE_RECORD ? guess : result;
}

Type expression_dereference(Resolver *resolver, Type type)
{
    if (type.is_callable)
        return type;
    if (type.pointers)
        return pointee(type);
    if (!has_operator(resolver, type, STR("operator*")))
        return type;
    return or_first_argument(resolver, expression_method(resolver, type, STR("operator*")), type);
}

Type expression_arrow(Resolver *resolver, Type type)
{
    for (int i = 0; i < MOST_ARROWS && !type.pointers; i++) {
        if (!has_operator(resolver, type, STR("operator->")))
            return type;
        Type result = expression_method(resolver, type, STR("operator->"));
        type = type_is_known(result) ? result : expression_dereference(resolver, type);
        if (!type_is_known(result))
            break;
    }
    type.pointers = 0;
    type.is_temporary = false;
    return type;
}

Type expression_element(Resolver *resolver, Type range)
{
    if (range.is_array && range.pointers)
        return pointee(range);
    if (range.form == TYPE_FOREIGN)
        return foreign_element(resolver, range);
    Type iterator = expression_method(resolver, range, STR("begin"));
    return or_first_argument(resolver, expression_dereference(resolver, iterator), range);
}
