#include "resolve/relations/nodes.h"

#include "resolve/api/entities.h"
#include "resolve/api/resolve.h"
#include "resolve/c/call.h"
#include "resolve/c/entity.h"
#include "resolve/c/members.h"
#include "resolve/c/owners.h"
#include "resolve/includes/fragments.h"

/* It is static, or belongs to a class that a source file defines. */
static bool is_private(Viewpoint *view, Decl *decl)
{
    if (fragments_is_header(file_of(decl)->source.path))
        return false;
    const Decl *record = owners_class(view, decl);
    return owners_is_internal(decl) || (record && file_of(record) == file_of(decl));
}

static Node node_at(Viewpoint *view, Decl *decl, NodeSort sort)
{
    const File *file = file_of(decl);
    EntityKey key = entity_key(view, decl);
    return (Node){.sort = sort,
                  .kind = owners_kind(view, decl),
                  .key = key,
                  .entity = key,
                  .name = decl->name,
                  .scope = owners_display(view, decl),
                  .path = file->source.path,
                  .offset = file_offset(file, file_spelling(decl).ptr),
                  .is_defined = !(decl->flags & DECL_ONLY_DECLARES),
                  .is_private = is_private(view, decl),
                  .is_selected = decl->kind == KIND_MEMBER && !decl->unit->is_cxx,
                  .is_spelled =
                      !(decl->flags & (DECL_CONSTRUCTOR | DECL_DESTRUCTOR | DECL_OPERATOR))};
}

/* `node`, if what `decl` holds or returns can be a function. */
static Node if_it_may_hold(Viewpoint *view, Decl *decl, Node node)
{
    Type type = type_of_decl(view, decl, NULL);
    if (type.is_callable)
        return node;
    if (type.form == TYPE_RECORD)
        return type.decl->unit->is_cxx && members_find(view, type, STR("operator()"), WANT_ANY).len
                   ? node
                   : (Node){0};
    bool is_wide = type.builtin == BUILTIN_LONG || type.builtin == BUILTIN_UNSIGNED_LONG;
    if (type.form == TYPE_BUILTIN && !is_wide && !(type.builtin == BUILTIN_VOID && type.pointers))
        return (Node){0};
    node.is_untyped = type.form == TYPE_BUILTIN;
    return node;
}

Node node_of_parameter(Viewpoint *view, Decl *function, size_t number)
{
    DeclList parameters = call_parameters(function);
    if (number >= parameters.len)
        return (Node){0};
    Node node = node_at(view, function, NODE_PARAMETER);
    node.key = map_key(node.key, number + 1);
    node.number = (uint32_t)number;
    return if_it_may_hold(view, parameters.items[number], node);
}

Node node_of_result(Viewpoint *view, Decl *function)
{
    Node node = node_at(view, function, NODE_RESULT);
    node.key = map_key(node.key, 0);
    return if_it_may_hold(view, function, node);
}

Node node_of_lambda(Viewpoint *view, Decl *lambda)
{
    const File *file = file_of(lambda);
    const Token *captures = lambda->extent.first - 1;
    if (captures->type != TOKEN_CLOSE_SQUARE || !unit_holds(file->unit, captures->text))
        return (Node){0};
    uint32_t offset = file_offset(file, token_partner(captures)->text);
    Decl *around = owners_function(view, (Spot){lambda, NULL});
    return (Node){NODE_LAMBDA,
                  KIND_FUNCTION,
                  map_key(file->path_hash, offset),
                  .name = STR("lambda"),
                  .scope = around ? around->name : (Str){0},
                  .path = file->source.path,
                  .offset = offset,
                  .is_variadic = true,
                  .is_defined = true,
                  .is_private = true,
                  .is_spelled = true};
}

/* In C++, default arguments and std::bind make a count say little. */
static uint32_t arguments_needed(Decl *function)
{
    DeclList parameters = function->unit->is_cxx ? (DeclList){0} : unit_parameters(function);
    uint32_t count = 0;
    for (size_t i = 0; i < parameters.len; i++)
        count += parameters.items[i]->name.len || parameters.items[i]->pointers;
    return count;
}

Node node_of_decl(Viewpoint *view, Decl *decl)
{
    if (kind_is_function(decl->kind)) {
        Node node = node_at(view, decl, NODE_FUNCTION);
        node.number = arguments_needed(decl);
        node.is_variadic = node.number == 0 || (decl->flags & DECL_VARIADIC);
        return node;
    }
    Decl *function = decl->parent;
    if (decl->kind == KIND_ARGUMENT && kind_is_function(function->kind) && function->name.len) {
        DeclList parameters = call_parameters(function);
        for (size_t i = 0; i < parameters.len; i++)
            if (parameters.items[i] == decl)
                return node_of_parameter(view, function, i);
    }
    if (decl->kind == KIND_MEMBER || decl->kind == KIND_VARIABLE)
        return if_it_may_hold(view, decl, node_at(view, decl, NODE_SHARED));
    if (decl->kind == KIND_LOCAL || (decl->kind == KIND_ARGUMENT && function->kind != KIND_MACRO))
        return if_it_may_hold(view, decl, node_at(view, decl, NODE_LOCAL));
    return (Node){0};
}

Node node_of_entity(Resolver *resolver, const Entity *entity)
{
    Decl *decl = entities_decl(entity);
    if (decl && decl->kind != KIND_LABEL && decl->kind != KIND_MACRO)
        return node_of_decl(entities_begin_at(resolver, entity), decl);
    bool can_run = kind_is_function(entity->kind) || entity->kind == KIND_LABEL ||
                   (entity->tagged && entity->kind != KIND_MACRO && entity->kind != KIND_FILE);
    Sites sites = can_run ? resolve_sites(resolver, entity) : (Sites){0};
    if (sites.len == 0)
        return (Node){0};
    return (Node){NODE_FUNCTION,
                  entity->kind,
                  entity->key,
                  entity->key,
                  entity->name,
                  entity->scope,
                  sites.items[0].source->path,
                  sites.items[0].offset,
                  .is_variadic = true,
                  .is_defined = sites.items[0].role == ROLE_DEFINITION};
}

static const Entity *with_key(Entities entities, EntityKey key)
{
    for (size_t i = 0; i < entities.len; i++)
        if (entities.items[i].key == key)
            return &entities.items[i];
    return NULL;
}

const Entity *node_entity(Resolver *resolver, const Node *node)
{
    Source *source = node->entity ? resolver_open(resolver, node->path, NULL) : NULL;
    if (!source)
        return NULL;
    const Entity *entity = with_key(resolve_at(resolver, source, node->offset), node->entity);
    /* One use of a macro may make several functions. */
    return entity ? entity : with_key(resolve_name(resolver, (Str){0}, node->name), node->entity);
}

Node node_around(Resolver *resolver, const Site *site)
{
    Entities around =
        site->in_source ? resolve_at(resolver, site->in_source, site->in_offset) : (Entities){0};
    return around.len ? node_of_entity(resolver, around.items) : (Node){0};
}

void node_table_names(Resolver *resolver, const Node *member, Strs *names)
{
    const Entity *entity = member->kind == KIND_MEMBER ? node_entity(resolver, member) : NULL;
    Decl *field = entity ? entities_decl(entity) : NULL;
    if (!field)
        return;
    Viewpoint *view = entities_begin_at(resolver, entity);
    Decl *record = owners_class(view, field);
    if (!record)
        return;
    if (record->name.len)
        vec_push(names, record->name);
    vec_each (Decl *, each, &file_of(record)->unit->named) {
        limits_renew(view);
        if ((*each)->kind == KIND_TYPEDEF && !str_equal((*each)->name, record->name) &&
            type_of_decl(view, *each, NULL).decl == record)
            vec_push(names, (*each)->name);
    }
}

bool node_is_unnamed_constructor(Str name)
{
    return str_list_has("__init__ constructor", name);
}

Entities node_unnamed_constructors(Resolver *resolver, Str class_name)
{
    Entities found = resolve_name(resolver, class_name, STR("__init__"));
    return found.len ? found : resolve_name(resolver, class_name, STR("constructor"));
}
