#include "resolve/api/entities.h"

#include "resolve/api/resolve.h"
#include "resolve/c/entity.h"
#include "resolve/c/owners.h"

static Entity entity_of(Viewpoint *view, Decl *decl)
{
    Decl *record = decl->flags & DECL_CONSTRUCTOR ? owners_class(view, decl) : NULL;
    Kind kind = owners_kind(view, decl);
    Entity entity = {.key = entity_key(view, decl),
                     .constructs = record ? entity_key(view, record) : 0,
                     .name = decl->name,
                     .kind = kind,
                     .kind_name = kind_name(kind),
                     .scope = owners_display(view, decl),
                     .evidence = file_is_expanded(decl) ? BECAUSE(MADE_BY_MACRO) : 0,
                     .c = arena_new(view->scratch, CEntity, 1)};
    entity.c->viewer = view->file;
    return entity;
}

void entities_add(Viewpoint *view, Matches found, EntityList *out)
{
    Map details = {0};
    vec_each (Match, match, &found) {
        limits_renew(view);
        EntityKey key = entity_key(view, match->decl);
        CEntity *detail = found.len > 1 ? map_get(&details, key) : NULL;
        if (!detail) {
            scratch_push(view, out, entity_of(view, match->decl));
            vec_last(out).evidence |= match->evidence;
            detail = vec_last(out).c;
            if (found.len > 1)
                map_put(&details, key, detail);
        }
        scratch_push(view, &detail->seen, *match);
    }
    map_free(&details);
}

Entities entities_all(Viewpoint *view, Matches found)
{
    EntityList list = {0};
    entities_add(viewpoint_from(view, NULL), found, &list);
    vec_each (Entity, entity, &list)
        entity->sure = true;
    return (Entities){.items = list.items, .len = list.len};
}

uint8_t resolve_member_sort(Resolver *resolver, const Entity *entity)
{
    Decl *decl = entities_decl(entity);
    if (!decl)
        return 0;
    if (entity->kind == KIND_MEMBER || entity->kind == KIND_METHOD)
        return MEMBER_VALUE;
    Viewpoint *view = entities_begin_at(resolver, entity);
    bool is_nested = kind_is_type(entity->kind) && decl->unit->is_cxx &&
                     !(decl->flags & DECL_TEMPLATE_PARAMETER) && owners_class(view, decl);
    return is_nested ? MEMBER_TYPE : 0;
}
