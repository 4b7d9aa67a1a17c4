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
               (meanings.any_member & name->member_sorts) ||
               (meanings.is_cut_short && (meanings.any_member || !name->member_sorts)) ||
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
static bool is_evident_hit(const Search *search, const Query *query, Source *source, Glance *glance,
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
