/* Planning a search: what is sought, and in which files. */
#include "query/search/search.h"

#include "query/core/subject.h"
#include "resolve/api/pasted.h"
#include "resolve/api/reach.h"
#include "resolve/state/evidence.h"

size_t search_name_number(Search *search, Str name)
{
    uint64_t key = str_hash(name, 0);
    const size_t *known = map_get(&search->name_numbers, key);
    if (known)
        return *known;
    map_put(&search->name_numbers, key,
            arena_copy(&search->arena, &search->names.len, sizeof(size_t)));
    vec_push(&search->names,
             (SoughtName){.text = arena_str(&search->arena, name), .definition = FILE_NONE});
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

static SoughtName *name_for(Search *search, Str text)
{
    size_t number = search_name_number(search, text);
    return &search->names.items[number];
}

/* `operator ==` may be spelled with a blank, and `a == b` has only the sign. */
static void add_operator(Search *search, Str name, uint8_t sort)
{
    name_for(search, STR("operator"))->member_sorts |= sort;
    Str sign = str_without_prefix(name, STR("operator"));
    if (sign.ptr[0] == ' ')
        return;
    SoughtName *sought =
        name_for(search, str_slice(sign, 0, str_is_one_of(sign.ptr[0], "([") ? 1 : sign.len));
    sought->written = WRITTEN_AS_SIGN;
    sought->member_sorts |= sort;
}

static bool has_tag(const Snapshot *snapshot, Str name, bool (*passes)(const Tag *tag))
{
    StoredTags tags = {0};
    snapshot_tags_named(snapshot, name, &tags);
    bool found = false;
    vec_each (StoredTag, stored, &tags)
        found |= passes(&stored->tag);
    vec_free(&tags);
    return found;
}

static bool is_constructor(const Tag *tag)
{
    return tag->kind == KIND_METHOD && str_equal(str_after_last(tag->scope, ':'), tag->name);
}

static bool is_alias_or_constructor(const Tag *tag)
{
    return tag->kind == KIND_MACRO_ALIAS || is_constructor(tag);
}

bool search_may_have_other_names(const Snapshot *snapshot, Str name)
{
    return has_tag(snapshot, name, is_alias_or_constructor);
}

/* A macro of a source file is sought only in what is compiled along with that. */
static void add_macro_alias(Search *search, const Snapshot *snapshot, Resolver *resolver,
                            const MacroAlias *alias)
{
    SoughtName *sought = name_for(search, alias->name);
    sought->looks_beyond = true;
    if (!alias->path.len || !language_is_unit(alias->path)) {
        look_anywhere(search, snapshot, sought);
    } else if (!sought->is_anywhere && !search->lists_no_paths) {
        FileIds files = {0};
        snapshot_files_holding(snapshot, alias->name, &files);
        reach_keep_sharers(resolver, alias->path, &files);
        vec_each (FileId, file, &files)
            vec_push(&search->paths, snapshot_file(snapshot, *file).path);
        vec_free(&files);
    }
}

void search_add_other_names(Search *search, const Snapshot *snapshot, Resolver *resolver,
                            const Entity *entity, bool sure)
{
    map_put(&search->entities, entity->key, arena_copy(&search->arena, &sure, sizeof sure));
    Strs imported = {0};
    resolve_imported_names(resolver, entity, &imported);
    vec_each (Str, name, &imported) {
        name_for(search, *name)->crosses = true;
        look_anywhere(search, snapshot, name_for(search, *name));
    }
    vec_free(&imported);
    if (!entity->c || entity->kind == KIND_LOCAL || entity->kind == KIND_ARGUMENT)
        return;
    bool is_class =
        entity->kind == KIND_CLASS || entity->kind == KIND_STRUCT || entity->kind == KIND_UNION;
    name_for(search, entity->name)->is_class |=
        entity->constructs || (is_class && has_tag(snapshot, entity->name, is_constructor));
    AliasList aliases = {0};
    if (entity->kind != KIND_MACRO && entity->kind != KIND_ENUMERATOR &&
        entity->kind != KIND_TYPEDEF && !is_class)
        resolve_aliases(resolver, entity->name, &aliases);
    Str real_name = resolve_real_name(resolver, entity);
    if (real_name.len)
        vec_push(&aliases, (MacroAlias){.name = real_name});
    vec_each (const MacroAlias, alias, &aliases)
        add_macro_alias(search, snapshot, resolver, alias);
    name_for(search, entity->name)->looks_beyond |= entity->constructs || real_name.len;
    vec_free(&aliases);
}

/* A member is initialised only by its own class, so a file must hold both names. */
static void add_initialising_files(Search *search, const Snapshot *snapshot, const Carrier *carrier)
{
    FileIds files = {0};
    Map holding_owner = {0};
    snapshot_files_holding(snapshot, carrier->owner, &files);
    vec_each (FileId, id, &files)
        map_put(&holding_owner, *id, search);
    files.len = 0;
    snapshot_files_holding(snapshot, carrier->name, &files);
    vec_each (FileId, id, &files)
        if (map_get(&holding_owner, *id))
            vec_push(&search->paths, snapshot_file(snapshot, *id).path);
    map_free(&holding_owner);
    vec_free(&files);
}

bool search_turn_to_carriers(Search *search, const Snapshot *snapshot, const Carriers *carriers)
{
    size_t earlier = search->names.len;
    vec_each (SoughtName, name, &search->names)
        name->is_idle = true;
    search->paths.len = 0;
    map_free(&search->own_sites);
    vec_each (const Carrier, carrier, &carriers->list) {
        size_t number = search_name_number(search, carrier->name);
        SoughtName *name = &search->names.items[number];
        if (number < earlier)
            continue;
        if (!carrier->owner.len) {
            name->looks_beyond = true;
            look_anywhere(search, snapshot, name);
        } else {
            name->written = WRITTEN_AS_MEMBER;
            add_initialising_files(search, snapshot, carrier);
        }
    }
    return search->paths.len > 0;
}

void search_add_entity(Search *search, const Snapshot *snapshot, Resolver *resolver,
                       const Entity *entity, bool sure)
{
    if (map_get(&search->entities, entity->key))
        return;
    search_add_other_names(search, snapshot, resolver, entity, sure);
    size_t number = search_name_number(search, entity->name);
    uint8_t sort = entity->constructs ? 0 : resolve_member_sort(resolver, entity);
    if (subject_is_operator(entity->name))
        add_operator(search, entity->name, sort);
    search->names.items[number].definition = resolve_rival_definition(resolver, entity);
    search->names.items[number].member_sorts |= sort;
    search->names.items[number].unindexed |= entity->unindexed;
    /* A makefile or a linker script may name a function or a macro of C, but not a member. */
    search->names.items[number].crosses |= !sort;
    Str alternative = resolve_alternative(resolver, entity);
    if (alternative.len)
        search->names.items[number].alternative = arena_str(&search->arena, alternative);
    Strs reach = {0};
    if (resolve_reach(resolver, entity, &reach))
        search->names.items[number].is_private = true;
    else
        look_anywhere(search, snapshot, &search->names.items[number]);
    vec_each (Str, path, &reach)
        vec_push(&search->paths, arena_str(&search->arena, *path));
    vec_free(&reach);
    add_alias(search, snapshot, resolver, entity);
}

static void add_own_site(Search *search, Str path, OwnSite own)
{
    uint64_t key = str_hash(path, 0);
    own.next = map_get(&search->own_sites, key);
    if (!own.next)
        vec_push(&search->paths, arena_str(&search->arena, path));
    map_put(&search->own_sites, key, arena_copy(&search->arena, &own, sizeof own));
}

void search_add_own_sites(Search *search, Resolver *resolver, const Entity *entity, bool sure)
{
    Sites sites = resolve_sites(resolver, entity);
    Arena *arena = &search->arena;
    for (size_t i = 0; i < sites.len; i++) {
        const Site *site = &sites.items[i];
        OwnSite own = {
            .offset = site->offset,
            .length = site->length,
            .name = (uint32_t)search_name_number(search, entity->name),
            .role = site->role,
            .sure = sure && !site->is_elsewhere,
            .entity = {.kind_name = arena_str(arena, site->kind),
                       .scope = arena_str(arena, entity->scope.len ? entity->scope : site->scope),
                       .evidence = BECAUSE(DECLARED_HERE)}};
        add_own_site(search, site->source->path, own);
    }
}

static bool has_own_site(const Search *search, const Site *site)
{
    const OwnSite *own = map_get(&search->own_sites, str_hash(site->source->path, 0));
    while (own && own->offset != site->offset)
        own = own->next;
    return own != NULL;
}

void search_add_pasted_uses(Search *search, Resolver *resolver, Str name, const Entity *entity,
                            bool sure)
{
    PastedUses uses = pasted_find(resolver, name, entity);
    vec_each (const PastedUse, use, &uses) {
        const Entity *meant = NULL;
        for (size_t i = 0; i < use->meanings.len && !meant; i++)
            meant = !entity || use->meanings.items[i].key == entity->key ? &use->meanings.items[i]
                                                                         : NULL;
        if ((entity && !meant) || has_own_site(search, &use->site))
            continue;
        OwnSite own = {use->site.offset, use->site.length,
                       (uint32_t)search_name_number(search, name), use->site.role,
                       .sure = sure && (!entity || meant->sure)};
        own.entity.evidence = entity ? meant->evidence : BECAUSE(BY_NAME);
        own.entity.kind_name = entity ? arena_str(&search->arena, entity->kind_name) : (Str){0};
        own.entity.scope = entity ? arena_str(&search->arena, entity->scope) : (Str){0};
        add_own_site(search, use->site.source->path, own);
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
