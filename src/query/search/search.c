/* Planning a search: what is sought, and in which files. */
#include "query/search/search.h"

#include "resolve/state/evidence.h"

size_t search_name_number(Search *search, Str name)
{
    uint64_t key = str_hash(name, 0);
    const size_t *known = map_get(&search->name_numbers, key);
    if (known)
        return *known;
    map_put(&search->name_numbers, key,
            arena_copy(&search->arena, &search->names.len, sizeof(size_t)));
    vec_push(&search->names, (SoughtName){.text = arena_str(&search->arena, name)});
    return search->names.len - 1;
}

static void look_anywhere(Search *search, const Snapshot *snapshot, SoughtName *name)
{
    if (name->is_anywhere || search->lists_no_paths)
        return;
    name->is_anywhere = true;
    FileIds files = {0};
    snapshot_files_holding(snapshot, name->text, &files);
    vec_each (FileId, file, &files)
        vec_push(&search->paths, snapshot_file(snapshot, *file).path);
    vec_free(&files);
}

void search_add_name(Search *search, const Snapshot *snapshot, Str name, Seek seek, bool sure)
{
    size_t number = search_name_number(search, name);
    SoughtName *sought = &search->names.items[number];
    sought->seek = seek;
    sought->sure = sure;
    sought->crosses = true;
    look_anywhere(search, snapshot, sought);
}

/* Kconfig defines as FOO what C knows as CONFIG_FOO. */
static void add_alias(Search *search, const Snapshot *snapshot, Resolver *resolver,
                      const Entity *entity)
{
    if (entity->kind != KIND_OTHER && entity->kind != KIND_MACRO)
        return;
    Sites sites = resolve_sites(resolver, entity);
    Str alias = sites.len
                    ? language_alias(sites.items[0].source->language, entity->name, &search->arena)
                    : (Str){0};
    if (alias.len) {
        size_t number = search_name_number(search, alias);
        search->names.items[number].crosses = true;
        look_anywhere(search, snapshot, &search->names.items[number]);
    }
}

void search_add_entity(Search *search, const Snapshot *snapshot, Resolver *resolver,
                       const Entity *entity, bool sure)
{
    if (map_get(&search->entities, entity->key))
        return;
    map_put(&search->entities, entity->key, arena_copy(&search->arena, &sure, sizeof sure));
    size_t number = search_name_number(search, entity->name);
    uint8_t sort = resolve_member_sort(resolver, entity);
    search->names.items[number].member_sorts |= sort;
    /* A makefile or a linker script may name a function or a macro of C, but not a member. */
    search->names.items[number].crosses |= !sort;
    Str alternative = resolve_alternative(resolver, entity);
    if (alternative.len)
        search->names.items[number].alternative = arena_str(&search->arena, alternative);
    Strs reach = {0};
    if (!resolve_reach(resolver, entity, &reach))
        look_anywhere(search, snapshot, &search->names.items[number]);
    vec_each (Str, path, &reach)
        vec_push(&search->paths, arena_str(&search->arena, *path));
    vec_free(&reach);
    add_alias(search, snapshot, resolver, entity);
}

void search_add_own_sites(Search *search, Resolver *resolver, const Entity *entity, bool sure)
{
    Sites sites = resolve_sites(resolver, entity);
    Arena *arena = &search->arena;
    for (size_t i = 0; i < sites.len; i++) {
        const Site *site = &sites.items[i];
        uint64_t key = str_hash(site->source->path, 0);
        OwnSite own = {
            .offset = site->offset,
            .length = site->length,
            .name = (uint32_t)search_name_number(search, entity->name),
            .role = site->role,
            .sure = sure,
            .entity = {.kind_name = arena_str(arena, site->kind),
                       .scope = arena_str(arena, entity->scope.len ? entity->scope : site->scope),
                       .evidence = BECAUSE(DECLARED_HERE)},
            .next = map_get(&search->own_sites, key)};
        if (!own.next)
            vec_push(&search->paths, arena_str(arena, site->source->path));
        map_put(&search->own_sites, key, arena_copy(arena, &own, sizeof own));
    }
}

void search_free(Search *search)
{
    vec_free(&search->names);
    map_free(&search->name_numbers);
    map_free(&search->entities);
    map_free(&search->own_sites);
    vec_free(&search->paths);
    arena_free(&search->arena);
}

bool search_has_spelled_definition(const Snapshot *snapshot, Str name)
{
    Arena arena = {0};
    StoredTags tags = {0};
    snapshot_tags_named(snapshot, name, &tags);
    bool found = false;
    vec_each (StoredTag, stored, &tags)
        found |= tag_is_definition(&stored->tag) &&
                 !language_alias(snapshot_file(snapshot, stored->file).language, name, &arena).len;
    vec_free(&tags);
    arena_free(&arena);
    return found;
}
