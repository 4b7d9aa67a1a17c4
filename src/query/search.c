#include "query/search.h"

#include "base/memory.h"
#include "query/glance.h"
#include "query/hits.h"
#include "resolve/evidence.h"

typedef struct {
    const Search *search;
    OccurrenceVisitor *visit;
    void *context;
} Errand;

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

/* A makefile or a linker script may name a function or a macro of C, but not a member. */
static bool is_member_in_c(Resolver *resolver, const Entity *entity)
{
    bool is_member = entity->kind == KIND_MEMBER || entity->kind == KIND_METHOD;
    Sites sites = is_member ? resolve_sites(resolver, entity) : (Sites){0};
    return sites.len && language_family(sites.items[0].source->language) != FAMILY_OTHER;
}

void search_add_entity(Search *search, const Snapshot *snapshot, Resolver *resolver,
                       const Entity *entity, bool sure)
{
    if (map_get(&search->entities, entity->key))
        return;
    map_put(&search->entities, entity->key, arena_copy(&search->arena, &sure, sizeof sure));
    size_t number = search_name_number(search, entity->name);
    search->names.items[number].is_member |=
        entity->kind == KIND_MEMBER || entity->kind == KIND_METHOD;
    search->names.items[number].crosses |= !is_member_in_c(resolver, entity);
    Str alternative = resolve_alternative(resolver, entity);
    if (alternative.len)
        search->names.items[number].alternative = arena_str(&search->arena, alternative);
    Strs reach = {0};
    if (!search->lists_no_paths && !resolve_reach(resolver, entity, &reach))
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

bool search_has_plain_definition(const Snapshot *snapshot, Str name)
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

void search_free_tools(void *tools)
{
    hit_finder_free(tools);
    free(tools);
}

/* Of several sought entities that it may mean, one that is surely sought is chosen. */
static bool means_sought_entity(const Search *search, Entities meanings, Occurrence *occurrence)
{
    for (size_t i = 0; i < meanings.len && !occurrence->sure; i++) {
        const bool *surely_sought = map_get(&search->entities, meanings.items[i].key);
        bool sure = surely_sought && *surely_sought && meanings.items[i].sure;
        if (sure || (surely_sought && !occurrence->entity)) {
            occurrence->entity = &meanings.items[i];
            occurrence->sure = sure;
        }
    }
    return occurrence->entity != NULL;
}

static bool is_sought(const Search *search, Resolver *resolver, const SoughtName *name,
                      Occurrence *occurrence)
{
    const Site *site = &occurrence->site;
    if (name->seek == SEEK_ALL || site->role == ROLE_MENTION) {
        occurrence->sure = name->sure;
        return true;
    }
    if (!name->crosses && language_family(site->source->language) == FAMILY_OTHER)
        return false;
    Entities meanings = resolve_at(resolver, site->source, site->offset);
    if (name->seek == SEEK_ENTITIES)
        return means_sought_entity(search, meanings, occurrence) ||
               (meanings.any_member && name->is_member) ||
               (name->alternative.len && meanings.len && site->role != ROLE_DEFINITION &&
                resolve_may_replace(resolver, name->alternative, site->source, meanings.items));
    occurrence->sure = name->sure;
    return meanings.len == 0;
}

static bool examine(const Search *search, Worker *worker, Source *source, Hit hit,
                    Occurrence *occurrence)
{
    const SoughtName *name = &search->names.items[hit.name];
    *occurrence =
        (Occurrence){.site = resolve_site(worker->resolver, source, hit.offset), .name = hit.name};
    Site *site = &occurrence->site;
    /* The scan takes `$` for an edge, which in most languages it is not. */
    if (site->length > name->text.len && site->role != ROLE_MENTION)
        return false;
    if (site->name.len == 0 || site->length != name->text.len) {
        bool is_spelled =
            str_starts_with(str_slice(source->text, hit.offset, SIZE_MAX), name->text);
        site->source = source;
        site->offset = hit.offset;
        site->length = is_spelled ? (uint32_t)name->text.len : site->length;
        site->name = name->text;
    }
    /* Where the role decides, it goes first: it costs less than the entity. */
    bool any_use_will_do = (search->roles & ROLES_OF_USE) == ROLES_OF_USE;
    if (site->role == ROLE_USE && !any_use_will_do && (search->roles & ROLES_OF_USE))
        resolve_role(worker->resolver, site);
    bool is_possible_write =
        site->role == ROLE_USE && site->may_write && search->roles == ROLE_BIT(ROLE_WRITE);
    if (is_possible_write)
        site->role = ROLE_WRITE;
    if (!(search->roles & ROLE_BIT(site->role)) ||
        !is_sought(search, worker->resolver, name, occurrence))
        return false;
    if (site->role == ROLE_USE && any_use_will_do && !worker->run->query->terse)
        resolve_role(worker->resolver, site);
    occurrence->sure &= !is_possible_write;
    return true;
}

/* Where a name is wanted in any role, and only by its place, the resolver need not be asked. */
static bool is_plain_hit(const Search *search, const Query *query, Source *source, Glance *glance,
                         Hit hit, Occurrence *occurrence)
{
    const SoughtName *name = &search->names.items[hit.name];
    Family family = language_family(source->language);
    if (!query->terse || name->seek != SEEK_ALL ||
        (search->roles & ROLES_IN_CODE) != ROLES_IN_CODE || family == FAMILY_OTHER ||
        family == FAMILY_ASSEMBLY ||
        !glance_is_code(glance, hit.offset, hit.offset + name->text.len))
        return false;
    Site site = {.source = source,
                 .offset = hit.offset,
                 .length = (uint32_t)name->text.len,
                 .name = name->text};
    *occurrence = (Occurrence){.site = site, .name = hit.name, .sure = name->sure};
    return true;
}

static bool take_own_site(const Search *search, Worker *worker, Source *source, const OwnSite *own,
                          Occurrence *occurrence)
{
    Site site = resolve_site(worker->resolver, source, own->offset);
    site.source = source;
    site.offset = own->offset;
    site.length = own->length;
    site.name = search->names.items[own->name].text;
    site.role = own->role;
    site.kind = own->entity.kind_name;
    site.scope = own->entity.scope;
    *occurrence = (Occurrence){site, &own->entity, own->name, own->sure};
    return search->roles & ROLE_BIT(own->role);
}

static bool may_hold_any(const Search *search, const Snapshot *snapshot, Str path)
{
    bool crosses = search->roles & ROLE_BIT(ROLE_MENTION);
    vec_each (const SoughtName, name, &search->names)
        crosses |= name->crosses && !name->is_idle;
    FileId file = crosses ? FILE_NONE : snapshot_find_file(snapshot, path);
    return file == FILE_NONE ||
           language_family(snapshot_file(snapshot, file).language) != FAMILY_OTHER;
}

bool search_file(const Search *search, Worker *worker, Str path, OccurrenceVisitor *visit,
                 void *context)
{
    if (!may_hold_any(search, worker->run->snapshot, path))
        return true;
    if (!worker->tools)
        worker->tools = memory_new(1, sizeof(HitFinder));
    HitFinder *finder = worker->tools;
    Source *source = resolver_open(worker_resolver(worker), path, NULL);
    if (!source)
        return true;
    if (!hit_finder_run(finder, search, source, &worker->error))
        return false;
    Glance glance = {.text = source->text};
    for (size_t i = 0; i < finder->hits.len && !run_is_over(worker->run); i++) {
        Hit hit = finder->hits.items[i];
        if (search->names.items[hit.name].is_idle ||
            (i > 0 && hit.offset == finder->hits.items[i - 1].offset))
            continue;
        Occurrence occurrence;
        bool is_found =
            hit.own ? take_own_site(search, worker, source, hit.own, &occurrence)
                    : is_plain_hit(search, worker->run->query, source, &glance, hit, &occurrence) ||
                          examine(search, worker, source, hit, &occurrence);
        if (is_found && !visit(context, worker, &occurrence))
            break;
    }
    return true;
}

static bool visit_file(void *context, Worker *worker, Str path)
{
    const Errand *errand = context;
    return search_file(errand->search, worker, path, errand->visit, errand->context);
}

bool search_run(Search *search, Run *run, bool filtered, OccurrenceVisitor *visit, void *context)
{
    Strs paths = {0};
    vec_each (Str, path, &search->paths)
        if (!filtered || run_wants_path(run, *path))
            vec_push(&paths, *path);
    run_sort_paths(&paths);
    Errand errand = {search, visit, context};
    bool done = sweep_run(run, &(Sweep){&paths, &errand, visit_file, search_free_tools});
    vec_free(&paths);
    return done;
}
