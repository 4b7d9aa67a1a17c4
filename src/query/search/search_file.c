/* Carrying out a search: from the hits in each file to the occurrences that are sought. */
#include "base/memory.h"
#include "query/search/glance.h"
#include "query/search/hits.h"
#include "query/search/search.h"

typedef struct {
    const Search *search;
    OccurrenceVisitor *visit;
    void *context;
} Errand;

void search_free_tools(void *tools)
{
    hit_finder_free(tools);
    free(tools);
}

/* Of several sought entities that it may mean, one that is surely sought is chosen. Whichever
 * constructor runs, it is surely one of its class. */
static bool means_sought_entity(const Search *search, Entities meanings, Occurrence *occurrence)
{
    for (size_t i = 0; i < meanings.len && !occurrence->sure; i++) {
        const Entity *entity = &meanings.items[i];
        const bool *as_class =
            entity->constructs ? map_get(&search->entities, entity->constructs) : NULL;
        const bool *surely_sought = as_class ? as_class : map_get(&search->entities, entity->key);
        bool sure =
            surely_sought && *surely_sought && (entity->sure || (as_class && meanings.len > 1));
        if (sure || (surely_sought && !occurrence->entity)) {
            occurrence->entity = entity;
            occurrence->sure = sure;
        }
    }
    return occurrence->entity != NULL;
}

static bool leads_to_sought_entity(const Search *search, Resolver *resolver, Entities meanings,
                                   Occurrence *occurrence)
{
    for (size_t i = 0; i < meanings.len; i++)
        if (!meanings.items[i].constructs &&
            means_sought_entity(search,
                                resolve_beyond(resolver, &occurrence->site, &meanings.items[i]),
                                occurrence))
            return true;
    return false;
}

/* The lookup has not listed it, and yet cannot rule it out. */
static bool may_mean_unlisted(Resolver *resolver, const SoughtName *name, const Site *site,
                              Entities meanings)
{
    return (meanings.any_member & name->member_sorts) ||
           (meanings.any_unindexed & name->unindexed) ||
           (meanings.is_cut_short && (meanings.any_member || !name->member_sorts) &&
            !name->looks_beyond && name->written == WRITTEN_AS_NAME) ||
           (name->alternative.len && meanings.len && site->role != ROLE_DEFINITION &&
            resolve_may_replace(resolver, name->alternative, site->source, meanings.items));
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
    if (name->seek == SEEK_UNDEFINED) {
        occurrence->sure = name->sure && !meanings.any_unindexed;
        return meanings.len == 0;
    }
    if (means_sought_entity(search, meanings, occurrence)) {
        occurrence->sure =
            occurrence->sure && (name->definition == FILE_NONE ||
                                 resolve_links_to(resolver, occurrence->entity, name->definition));
        return true;
    }
    return (name->looks_beyond && leads_to_sought_entity(search, resolver, meanings, occurrence)) ||
           may_mean_unlisted(resolver, name, site, meanings);
}

static void note_carriers(Carriers *carriers, const Site *site)
{
    CarrierList found = {0};
    resolve_carriers(site, &found);
    pthread_mutex_lock(&carriers->lock);
    vec_each (const Carrier, carrier, &found)
        vec_push(&carriers->list, (Carrier){arena_str(&carriers->arena, carrier->name),
                                            arena_str(&carriers->arena, carrier->owner)});
    pthread_mutex_unlock(&carriers->lock);
    vec_free(&found);
}

/* The bracket of `: member(` or `, member{`, by the text alone; or 0. */
static uint32_t initialiser_bracket(Str text, size_t start, size_t end)
{
    while (end < text.len && text.ptr[end] == ' ')
        end++;
    Str before = str_slice(text, 0, start);
    while (before.len && str_is_one_of(before.ptr[before.len - 1], " \t\r\n"))
        before.len--;
    bool may_follow = before.len && (str_is_one_of(before.ptr[before.len - 1], ":,/") ||
                                     memchr(text.ptr + before.len, '\n', start - before.len));
    return may_follow && end < text.len && str_is_one_of(text.ptr[end], "({") ? (uint32_t)end : 0;
}

/* A call that no name spells. */
static bool examine_sign(const Search *search, Resolver *resolver, Source *source, Hit hit,
                         Occurrence *occurrence)
{
    const SoughtName *name = &search->names.items[hit.name];
    bool is_member = name->written == WRITTEN_AS_MEMBER;
    uint32_t offset =
        is_member ? initialiser_bracket(source->text, hit.offset, hit.offset + name->text.len)
                  : hit.offset;
    if (!(search->roles & ROLE_BIT(ROLE_CALL)) || (is_member && !offset))
        return false;
    *occurrence = (Occurrence){.site = resolve_sign(resolver, source, offset), .name = hit.name};
    Site *site = &occurrence->site;
    if (!map_get(&search->name_numbers, str_hash(site->name, 0)) ||
        !is_sought(search, resolver, name, occurrence))
        return false;
    site->name = occurrence->entity ? occurrence->entity->name : site->name;
    return true;
}

/* A member's declarations come as own sites. A private member may be that of a union without a name
 * in a function, which is used as a local is. */
static bool wants_only_member_uses(const Search *search, const SoughtName *name)
{
    return name->member_sorts == MEMBER_VALUE && !name->crosses && !name->looks_beyond &&
           !name->is_private && !(search->roles & ROLE_BIT(ROLE_MENTION));
}

static bool examine(const Search *search, Worker *worker, Source *source, Hit hit,
                    Occurrence *occurrence)
{
    const SoughtName *name = &search->names.items[hit.name];
    if (name->written != WRITTEN_AS_NAME) {
        bool is_found = examine_sign(search, worker->resolver, source, hit, occurrence);
        if (is_found || !name->looks_beyond) /* else an alias of the class has the member's name */
            return is_found;
    }
    if (wants_only_member_uses(search, name) &&
        !resolve_may_use_member(worker->resolver, source, hit.offset))
        return false;
    *occurrence =
        (Occurrence){.site = resolve_site(worker->resolver, source, hit.offset), .name = hit.name};
    Site *site = &occurrence->site;
    if (name->is_class && search->carriers)
        note_carriers(search->carriers, site);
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
    bool is_possible_write = site->role == ROLE_USE && search->roles == ROLE_BIT(ROLE_WRITE) &&
                             resolve_may_write(worker->resolver, site);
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
static bool is_evident_hit(const Search *search, const Query *query, Source *source, Glance *glance,
                           Hit hit, Occurrence *occurrence)
{
    const SoughtName *name = &search->names.items[hit.name];
    Family family = language_family(source->language);
    if (!query->terse || name->seek != SEEK_ALL || name->is_class ||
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
    if (!source) {
        resolver_report_unreadable(worker->resolver, path);
        return true;
    }
    if (!hit_finder_run(finder, search, source, &worker->error))
        return false;
    Glance glance = {.text = source->text};
    for (size_t i = 0; i < finder->hits.len && !run_is_over(worker->run); i++) {
        Hit hit = finder->hits.items[i];
        if (search->names.items[hit.name].is_idle ||
            (i > 0 && hit.offset == finder->hits.items[i - 1].offset))
            continue;
        Occurrence occurrence;
        bool is_found = hit.own ? take_own_site(search, worker, source, hit.own, &occurrence)
                                : is_evident_hit(search, worker->run->query, source, &glance, hit,
                                                 &occurrence) ||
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
