#include "resolve/c/owners.h"

#include "resolve/includes/fragments.h"
#include "resolve/macros/braces.h"
#include "resolve/macros/expansions.h"
#include "resolve/state/scope_path.h"

/* The `::` before the name. */
static const Token *qualifier_end(const Decl *decl)
{
    return decl->name_token - ((decl->flags & DECL_DESTRUCTOR) ? 2 : 1);
}

/* It is read as its own file sees it, so that it is the same from everywhere. */
Type owners_qualifier(Viewpoint *view, Decl *decl)
{
    if (!decl->qualifier)
        return (Type){0};
    MEMO(Type, qualifiers, MEMO_UNTIL_TRIM);
    Type *type = memo_find(view, qualifiers, (uintptr_t)decl);
    if (!type) {
        type = memo_begin(view, qualifiers, (uintptr_t)decl);
        *type = type_of_name(viewpoint_from(view, file_of(decl)), decl->parent, decl->qualifier,
                             qualifier_end(decl), NULL);
        memo_end(view, type);
    }
    return *type;
}

static bool is_looked_through(const Decl *scope)
{
    return (scope->kind == KIND_NONE && !(scope->flags & DECL_BLOCK)) ||
           (scope->flags & DECL_TRANSPARENT);
}

Decl *owners_class(Viewpoint *view, Decl *decl)
{
    if (decl->qualifier) {
        Type owner = owners_qualifier(view, decl);
        return owner.form == TYPE_RECORD ? owner.decl : NULL;
    }
    if ((decl->flags & DECL_FRIEND) || decl->kind == KIND_MACRO)
        return NULL;
    /* In C, only fields belong to a struct. */
    if (!decl->unit->is_cxx && (kind_is_tag(decl->kind) || decl->kind == KIND_ENUMERATOR) &&
        decl->parent && !(decl->parent->flags & DECL_EXPANSION) && decl->parent->parent)
        return NULL;
    Decl *scope = fragments_step_out(view, decl).scope;
    Decl *anonymous = NULL;
    while (scope && is_looked_through(scope) && scope->kind != KIND_NAMESPACE) {
        anonymous = kind_is_record(scope->kind) ? scope : anonymous;
        scope = fragments_step_out(view, scope).scope;
    }
    return scope && kind_is_tag(scope->kind) ? scope : anonymous;
}

Str owners_namespace_inside(Viewpoint *view, Decl *space)
{
    Str outer = owners_namespace(view, space);
    if (space->kind != KIND_NAMESPACE || (space->flags & DECL_TRANSPARENT))
        return outer;
    MEMO(Str, paths, MEMO_UNTIL_TRIM);
    Str *path = memo_find(view, paths, (uintptr_t)space);
    if (!path) {
        path = memo_begin(view, paths, (uintptr_t)space);
        *path = scope_path_join(view, outer, space->name);
    }
    return *path;
}

Str owners_namespace_at(Viewpoint *view, Spot spot)
{
    return spot.scope ? scope_path_join(view, owners_namespace_inside(view, spot.scope),
                                        braces_namespace_at(view, spot))
                      : (Str){0};
}

Str owners_namespace(Viewpoint *view, Decl *decl)
{
    if (!limits_enter(view))
        return (Str){0};
    Type owner = owners_qualifier(view, decl);
    Str path = owner.form == TYPE_NAMESPACE ? owner.name
               : owner.form == TYPE_RECORD
                   ? owners_namespace(view, owner.decl)
                   : owners_namespace_at(view, fragments_step_out(view, decl));
    limits_leave(view);
    return path;
}

static Str written_qualifier(Viewpoint *view, const Decl *decl)
{
    Str path = {0};
    for (const Token *at = decl->qualifier; at < qualifier_end(decl);) {
        if (at->type == TOKEN_NAME)
            path = scope_path_join(view, path, token_text(at));
        const Token *after = token_skip_angles(at);
        at = after ? after : at + 1;
    }
    return path;
}

static Str display_inside(Viewpoint *view, Decl *scope)
{
    /* The scope of a fragment's declarations changes with its host. */
    MEMO(Str, paths, MEMO_UNTIL_TRIM);
    uint64_t key = memo_key(scope, scope ? fragments_host(view, file_of(scope)) : NULL, 0);
    const Str *known = memo_find(view, paths, key);
    if (!scope || known || !limits_enter(view))
        return known ? *known : (Str){0};
    Str path = owners_display(view, scope);
    if (kind_is_tag(scope->kind) || scope->kind == KIND_NAMESPACE ||
        (kind_is_function(scope->kind) && scope->name.len))
        path = scope_path_join(view, path, scope->name.len ? scope->name : STR(TAG_ANONYMOUS));
    limits_leave(view);
    return *memo_begin(view, paths, key) = path;
}

Str owners_display(Viewpoint *view, Decl *decl)
{
    if (decl->kind == KIND_MACRO || decl->kind == KIND_LOCAL || decl->kind == KIND_ARGUMENT ||
        decl->kind == KIND_LABEL || (decl->flags & DECL_TEMPLATE_PARAMETER))
        return (Str){0};
    Type owner = owners_qualifier(view, decl);
    if (owner.form == TYPE_RECORD)
        return display_inside(view, owner.decl);
    if (owner.form == TYPE_NAMESPACE || (decl->flags & DECL_FRIEND))
        return owners_namespace(view, decl);
    Spot outer = fragments_step_out(view, decl);
    Str path =
        scope_path_join(view, display_inside(view, outer.scope), braces_namespace_at(view, outer));
    return decl->qualifier ? scope_path_join(view, path, written_qualifier(view, decl)) : path;
}

Decl *owners_function(Viewpoint *view, Spot spot)
{
    while (spot.scope) {
        Decl *scope = spot.scope;
        if (kind_is_function(scope->kind) && scope->name.len && scope->parameters &&
            (!spot.token || spot.token >= scope->parameters))
            return scope;
        if (scope->unit->is_grammar && decl_is_file_label(scope))
            return scope;
        if ((scope->flags & DECL_INVOCATION) && scope->body && spot.token &&
            spot.token >= scope->body) {
            Decl *function = expansions_function(view, scope);
            return function ? function : scope;
        }
        if (scope->kind == KIND_MACRO)
            return NULL;
        spot = fragments_step_out(view, scope);
    }
    return NULL;
}

bool owners_is_local(Viewpoint *view, Decl *decl)
{
    if (decl_is_local(decl))
        return true;
    /* What a macro makes in a fragment may hang in the tree of another host than the usual. */
    const Decl *root = decl;
    while (root->parent)
        root = root->parent;
    const Host *host = decl->kind == KIND_MACRO ? NULL : fragments_host(view, file_of(root));
    return host && ((host->spot.scope->flags & DECL_BLOCK) || decl_is_local(host->spot.scope));
}

bool owners_is_block(Viewpoint *view, Decl *scope)
{
    return (scope->flags & DECL_BLOCK) || (!scope->parent && owners_is_local(view, scope));
}

bool owners_is_internal(Decl *decl)
{
    bool is_member = decl->parent && kind_is_record(decl->parent->kind);
    if ((decl->flags & DECL_STATIC) && !is_member)
        return true;
    for (const Decl *scope = decl->parent; scope; scope = scope->parent)
        if (scope->kind == KIND_NAMESPACE && scope->name.len == 0)
            return true;
    return false;
}

Kind owners_kind(Viewpoint *view, Decl *decl)
{
    if (decl->kind != KIND_FUNCTION && decl->kind != KIND_VARIABLE)
        return decl->kind;
    bool is_member = decl->qualifier ? owners_qualifier(view, decl).form != TYPE_NAMESPACE
                                     : owners_class(view, decl) != NULL;
    if (decl->kind == KIND_FUNCTION)
        return is_member ? KIND_METHOD : KIND_FUNCTION;
    if (is_member)
        return KIND_MEMBER;
    return !(decl->flags & DECL_ONLY_DECLARES) && owners_is_local(view, decl) ? KIND_LOCAL
                                                                              : KIND_VARIABLE;
}
