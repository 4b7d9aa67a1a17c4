#include "resolve/scopes.h"

#include "resolve/includes.h"
#include "resolve/made.h"
#include "resolve/opened.h"

Spot scopes_outside(Resolver *resolver, Decl *scope)
{
    if (scope->parent)
        return (Spot){scope->parent, decl_position(scope)};
    const Host *host = includes_host(resolver, file_of(scope));
    return host ? host->spot : (Spot){0};
}

Str scopes_join(Resolver *resolver, Str outer, Str name)
{
    if (outer.len == 0 || name.len == 0)
        return outer.len ? outer : name;
    char *text = arena_alloc(&resolver->scratch, outer.len + 2 + name.len);
    memcpy(text, outer.ptr, outer.len);
    memset(text + outer.len, ':', 2);
    memcpy(text + outer.len + 2, name.ptr, name.len);
    return (Str){text, outer.len + 2 + name.len};
}

Str scopes_parent_path(Str path)
{
    return str_before_last(str_before_last(path, ':'), ':');
}

/* The `::` before the name. */
static const Token *qualifier_end(const Decl *decl)
{
    return decl->name_token - ((decl->flags & DECL_DESTRUCTOR) ? 2 : 1);
}

/* It is read as its own file sees it, so that it is the same from everywhere. */
Type scopes_qualifier(Resolver *resolver, Decl *decl)
{
    if (!decl->qualifier)
        return (Type){0};
    uint64_t key = resolver_key(NOTE_OWNER, 0, decl);
    Type *type = map_get(&resolver->memo, key);
    if (type)
        return *type;
    type = arena_new(&resolver->scratch, Type, 1);
    map_put(&resolver->memo, key, type);
    File *viewer = resolver->viewer;
    resolver->viewer = file_of(decl);
    *type = type_of_name(resolver, decl->parent, decl->qualifier, qualifier_end(decl), NULL);
    resolver->viewer = viewer;
    resolver_remember(resolver, key, type);
    return *type;
}

static bool is_looked_through(const Decl *scope)
{
    return (scope->kind == KIND_NONE && !(scope->flags & DECL_BLOCK)) ||
           (scope->flags & DECL_TRANSPARENT);
}

Decl *scopes_class(Resolver *resolver, Decl *decl)
{
    if (decl->qualifier) {
        Type owner = scopes_qualifier(resolver, decl);
        return owner.form == TYPE_RECORD ? owner.decl : NULL;
    }
    if ((decl->flags & DECL_FRIEND) || decl->kind == KIND_MACRO)
        return NULL;
    /* In C, only fields belong to a struct. */
    if (!decl->unit->is_cxx && (kind_is_tag(decl->kind) || decl->kind == KIND_ENUMERATOR) &&
        decl->parent && !(decl->parent->flags & DECL_EXPANSION) && decl->parent->parent)
        return NULL;
    Decl *scope = scopes_outside(resolver, decl).scope;
    Decl *anonymous = NULL;
    while (scope && is_looked_through(scope) && scope->kind != KIND_NAMESPACE) {
        anonymous = kind_is_record(scope->kind) ? scope : anonymous;
        scope = scopes_outside(resolver, scope).scope;
    }
    return scope && kind_is_tag(scope->kind) ? scope : anonymous;
}

Str scopes_namespace_inside(Resolver *resolver, Decl *space)
{
    Str outer = scopes_namespace(resolver, space);
    if (space->kind != KIND_NAMESPACE || (space->flags & DECL_TRANSPARENT))
        return outer;
    uint64_t key = resolver_key(NOTE_PATH, 0, space);
    Str *path = map_get(&resolver->memo, key);
    if (!path) {
        Str joined = scopes_join(resolver, outer, space->name);
        path = arena_copy(&resolver->scratch, &joined, sizeof joined);
        map_put(&resolver->memo, key, path);
    }
    return *path;
}

Str scopes_namespace_at(Resolver *resolver, Spot spot)
{
    return spot.scope ? scopes_join(resolver, scopes_namespace_inside(resolver, spot.scope),
                                    opened_at(resolver, spot))
                      : (Str){0};
}

Str scopes_namespace(Resolver *resolver, Decl *decl)
{
    if (!resolver_enter(resolver))
        return (Str){0};
    Type owner = scopes_qualifier(resolver, decl);
    Str path = owner.form == TYPE_NAMESPACE ? owner.name
               : owner.form == TYPE_RECORD
                   ? scopes_namespace(resolver, owner.decl)
                   : scopes_namespace_at(resolver, scopes_outside(resolver, decl));
    resolver_leave(resolver);
    return path;
}

static Str written_qualifier(Resolver *resolver, const Decl *decl)
{
    Str path = {0};
    for (const Token *at = decl->qualifier; at < qualifier_end(decl);) {
        if (at->type == TOKEN_NAME)
            path = scopes_join(resolver, path, token_text(at));
        const Token *after = token_skip_angles(at);
        at = after ? after : at + 1;
    }
    return path;
}

static Str display_inside(Resolver *resolver, Decl *scope)
{
    /* The scope of a fragment's declarations changes with its host. */
    uint64_t key = resolver_key(NOTE_DISPLAY, (uintptr_t)scope,
                                scope ? includes_host(resolver, file_of(scope)) : NULL);
    const Str *known = map_get(&resolver->memo, key);
    if (!scope || known || !resolver_enter(resolver))
        return known ? *known : (Str){0};
    Str path = scopes_display(resolver, scope);
    if (kind_is_tag(scope->kind) || scope->kind == KIND_NAMESPACE ||
        (kind_is_function(scope->kind) && scope->name.len))
        path = scopes_join(resolver, path, scope->name.len ? scope->name : STR(TAG_ANONYMOUS));
    resolver_leave(resolver);
    map_put(&resolver->memo, key, arena_copy(&resolver->scratch, &path, sizeof path));
    return path;
}

Str scopes_display(Resolver *resolver, Decl *decl)
{
    if (decl->kind == KIND_MACRO || decl->kind == KIND_LOCAL || decl->kind == KIND_ARGUMENT ||
        decl->kind == KIND_LABEL || (decl->flags & DECL_TEMPLATE_PARAMETER))
        return (Str){0};
    Type owner = scopes_qualifier(resolver, decl);
    if (owner.form == TYPE_RECORD)
        return display_inside(resolver, owner.decl);
    if (owner.form == TYPE_NAMESPACE || (decl->flags & DECL_FRIEND))
        return scopes_namespace(resolver, decl);
    Spot outer = scopes_outside(resolver, decl);
    Str path =
        scopes_join(resolver, display_inside(resolver, outer.scope), opened_at(resolver, outer));
    return decl->qualifier ? scopes_join(resolver, path, written_qualifier(resolver, decl)) : path;
}

Decl *scopes_function(Resolver *resolver, Spot spot)
{
    while (spot.scope) {
        Decl *scope = spot.scope;
        if (kind_is_function(scope->kind) && scope->name.len && scope->parameters &&
            (!spot.token || spot.token >= scope->parameters))
            return scope;
        if ((scope->flags & DECL_INVOCATION) && scope->body && spot.token &&
            spot.token >= scope->body) {
            Decl *function = made_function(resolver, scope);
            return function ? function : scope;
        }
        if (scope->kind == KIND_MACRO)
            return NULL;
        spot = scopes_outside(resolver, scope);
    }
    return NULL;
}

bool scopes_is_local(Resolver *resolver, Decl *decl)
{
    if (decl_is_local(decl))
        return true;
    /* What a macro makes in a fragment may hang in the tree of another host than the usual. */
    const Decl *root = decl;
    while (root->parent)
        root = root->parent;
    const Host *host = decl->kind == KIND_MACRO ? NULL : includes_host(resolver, file_of(root));
    return host && ((host->spot.scope->flags & DECL_BLOCK) || decl_is_local(host->spot.scope));
}

bool scopes_is_block(Resolver *resolver, Decl *scope)
{
    return (scope->flags & DECL_BLOCK) || (!scope->parent && scopes_is_local(resolver, scope));
}

bool scopes_is_internal(Decl *decl)
{
    bool is_member = decl->parent && kind_is_record(decl->parent->kind);
    if ((decl->flags & DECL_STATIC) && !is_member)
        return true;
    for (const Decl *scope = decl->parent; scope; scope = scope->parent)
        if (scope->kind == KIND_NAMESPACE && scope->name.len == 0)
            return true;
    return false;
}

Kind scopes_kind(Resolver *resolver, Decl *decl)
{
    if (decl->kind != KIND_FUNCTION && decl->kind != KIND_VARIABLE)
        return decl->kind;
    bool is_member = decl->qualifier ? scopes_qualifier(resolver, decl).form != TYPE_NAMESPACE
                                     : scopes_class(resolver, decl) != NULL;
    if (decl->kind == KIND_FUNCTION)
        return is_member ? KIND_METHOD : KIND_FUNCTION;
    if (is_member)
        return KIND_MEMBER;
    return !(decl->flags & DECL_ONLY_DECLARES) && scopes_is_local(resolver, decl) ? KIND_LOCAL
                                                                                  : KIND_VARIABLE;
}
