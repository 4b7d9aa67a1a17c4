#include "resolve/api/types.h"

#include "resolve/api/at.h"
#include "resolve/api/entities.h"
#include "resolve/api/site.h"
#include "resolve/c/expression.h"
#include "resolve/c/members.h"
#include "resolve/includes/fragments.h"
#include "resolve/macros/expansions.h"

enum { TYPEDEFS_IN_A_ROW_MAX = 32 };

/* Through `std::unique_ptr<T>` too, which has nothing in the tree to show. */
static Type type_of_entity(Viewpoint *view, const Entity *entity)
{
    Match match = entity->c->seen.items[0];
    Type type = type_of_decl(view, match.decl, match.bindings);
    if (type.form != TYPE_EXTERNAL || type.decl)
        return type;
    type.pointers = 0;
    Type reached = expression_arrow(view, type);
    return reached.form == TYPE_RECORD ? reached : type;
}

static bool is_settled(Type type)
{
    return !type.is_guess && !type.is_open && !type.twin;
}

/* What `point` means in `struct point *p`, and `Id` in `a::Id id`. */
static Entities written_type(Resolver *resolver, const Decl *decl)
{
    const Token *name = decl->record ? NULL : decl->type;
    if (name && (token_is_record_key(name) || name->type == TOKEN_TYPENAME))
        name++;
    if (!name || (name->type != TOKEN_NAME && name->type != TOKEN_SCOPE))
        return (Entities){0};
    name = type_last_name(name);
    File *file = file_of(decl);
    if (!unit_holds(file->unit, name->text))
        return (Entities){0};
    return at_position(resolver, &file->source, file_offset(file, name->text));
}

static bool names_type(const Entity *entity)
{
    const Decl *decl = entities_decl(entity);
    return decl && kind_is_type(decl->kind) && !(decl->flags & DECL_TEMPLATE_PARAMETER);
}

Entities types_of_entity(Resolver *resolver, const Entity *entity)
{
    if (!entities_decl(entity))
        return (Entities){0};
    Viewpoint *view = entities_begin_at(resolver, entity);
    EntityList list = {0};
    bool sure = true;
    Entities named = names_type(entity) ? (Entities){.items = entity, .len = 1}
                                        : written_type(resolver, entities_decl(entity));
    while (named.len && names_type(named.items) && list.len < TYPEDEFS_IN_A_ROW_MAX) {
        sure &= named.items == entity || named.items->sure;
        for (size_t i = 0; i < named.len; i++) {
            scratch_push(view, &list, named.items[i]);
            vec_last(&list).sure = sure && i == 0;
        }
        if (named.items->kind != KIND_TYPEDEF)
            return (Entities){.items = list.items, .len = list.len};
        named = written_type(resolver, entities_decl(named.items));
    }

    /* The text does not name it: `auto`, a template's parameter, a macro. */
    view = viewpoint_begin(resolver, entity->c->viewer ? entity->c->viewer : view->file);
    Type type = type_of_entity(view, entity);
    Matches found = {0};
    if (type.decl && type.decl->name.len)
        scratch_push(view, &found, (Match){type.decl, type.bindings, 0});
    size_t first = list.len;
    entities_add(view, found, &list);
    if (list.len > first)
        vec_last(&list).sure = sure && is_settled(type);
    return (Entities){.items = list.items, .len = list.len};
}

static void gather(Viewpoint *view, Decl *scope, Decls *out);

/* `enum Colour {` / `#include "colours.def"` / `};` */
/* NOLINTNEXTLINE(misc-no-recursion): limits_enter() bounds it. */
static void gather_included(Viewpoint *view, Decl *scope, Decls *out)
{
    if (!scope->body || file_is_expanded(scope))
        return;
    vec_each (const Directive, line, &scope->unit->directives) {
        if (line->type != DIRECTIVE_INCLUDE || line->text.ptr < scope->body->text ||
            line->text.ptr > token_partner(scope->body)->text)
            continue;
        Host host = fragments_host_of(file_of(scope), line);
        File *file = fragments_included_in(view, scope, host);
        if (!file)
            continue;
        fragments_adopt(view, file, host);
        gather(view, file->unit->root, out);
    }
}

/* What a body declares, also in its anonymous members and by macros. */
/* NOLINTNEXTLINE(misc-no-recursion): limits_enter() bounds it. */
static void gather(Viewpoint *view, Decl *scope, Decls *out)
{
    if (!limits_enter(view))
        return;
    for (size_t i = 0; i < scope->children.len && !limits_is_cancelled(view); i++) {
        Decl *child = scope->children.items[i];
        limits_renew(view);
        DeclList made = child->flags & DECL_INVOCATION ? expansions_of(view, child) : (DeclList){0};
        if (made.len)
            gather(view, made.items[0], out);
        else if ((child->flags & DECL_TRANSPARENT) && child->kind != KIND_ENUM)
            gather(view, child, out);
        else if (members_is_attribute(view, child) && !child->record->name.len)
            gather(view, child->record, out);
        else if (child->name.len && !(child->flags & (DECL_FRIEND | DECL_INVOCATION)) &&
                 !members_is_attribute(view, child))
            scratch_push(view, out, child);
    }
    gather_included(view, scope, out);
    limits_leave(view);
}

/* The names of a class, which hide those of its bases. */
typedef struct Hiding {
    Map names;
    const struct Hiding *derived;
} Hiding;

typedef struct {
    Viewpoint *view;
    Decls listed;
    Map visited;
    bool has_unknown_base;
} MemberWalk;

static bool is_listed(const Decl *decl, const Hiding *derived)
{
    if (derived && (decl->flags & (DECL_CONSTRUCTOR | DECL_DESTRUCTOR)))
        return false;
    for (; derived; derived = derived->derived)
        if (map_get(&derived->names, str_hash(decl->name, 0)))
            return false;
    return kind_is_function(decl->kind) || decl->kind == KIND_MEMBER ||
           decl->kind == KIND_VARIABLE || decl->kind == KIND_ENUMERATOR;
}

/* NOLINTNEXTLINE(misc-no-recursion): limits_enter() bounds it. */
static void walk_class(MemberWalk *walk, Type type, const Hiding *derived)
{
    Viewpoint *view = walk->view;
    bool has_body = type.decl && type.decl->body;
    walk->has_unknown_base |= derived && !has_body;
    uint64_t key = map_key((uintptr_t)type.decl, 0);
    if (!has_body || map_get(&walk->visited, key) || !limits_enter(view))
        return;
    map_put(&walk->visited, key, walk);
    Decls own = {0};
    gather(view, type.decl, &own);
    Hiding hiding = {.derived = derived};
    vec_each (Decl *, decl, &own) {
        map_put(&hiding.names, str_hash((*decl)->name, 0), walk);
        if (is_listed(*decl, derived))
            scratch_push(view, &walk->listed, *decl);
    }
    /* `using Base::seek;` brings the hidden ones back. */
    vec_each (Decl *, decl, &own)
        if ((*decl)->kind == KIND_USING)
            map_remove(&hiding.names, str_hash((*decl)->name, 0));
    Types bases =
        members_bases(view, (Type){TYPE_RECORD, .decl = type.decl, .bindings = type.bindings});
    vec_each (Type, base, &bases)
        walk_class(walk, *base, &hiding);
    map_free(&hiding.names);
    limits_leave(view);
}

MemberSites types_members(Resolver *resolver, const Entity *entity)
{
    if (!entities_decl(entity))
        return (MemberSites){0};
    MemberWalk walk = {.view = entities_begin_at(resolver, entity)};
    if (entity->c->viewer)
        walk.view = viewpoint_from(walk.view, entity->c->viewer);
    Type type = type_of_entity(walk.view, entity);
    walk_class(&walk, type, NULL);
    map_free(&walk.visited);
    SiteList sites = {0};
    vec_each (Decl *, decl, &walk.listed)
        scratch_push(walk.view, &sites, site_of_decl(walk.view, *decl));
    return (MemberSites){.sites = {.items = sites.items, .len = sites.len},
                         .owner = type.decl ? type.decl->name : (Str){0},
                         .sure = is_settled(type),
                         .has_unknown_base = walk.has_unknown_base};
}
