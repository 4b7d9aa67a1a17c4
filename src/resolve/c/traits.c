#include "resolve/c/traits.h"

#include "resolve/c/members.h"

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
    Verdict parts = verdict_of_both(traits_is_trivial(view, type_argument(view, type, 0)),
                                    traits_is_trivial(view, type_argument(view, type, 1)));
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
    return traits_is_trivial(view, type_of_decl(view, child, bindings));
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
        verdict = verdict_of_both(verdict, traits_is_trivial(view, bases.items[i]));
    return verdict;
}

Verdict traits_is_trivial(Viewpoint *view, Type type)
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
