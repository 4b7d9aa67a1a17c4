/* The definitions of one file are sought together, first in that file, where most are used, and
 * then in the nearest files that hold their names. So each file is read once for all of them. */
#include "query/answers.h"
#include "query/subject.h"

typedef struct Suspect Suspect;

/* A definition for which no use has been found so far. */
struct Suspect {
    Entity entity;              /* but for its key and kind, it lasts only until a trim */
    const EntityKey *base_keys; /* of the methods that it overrides */
    size_t base_count;
    uint8_t member_sort;
    bool is_alternative; /* see resolve_alternative() */
    Suspect *namesake;
    bool is_used;
};

/* A file to look in, and the numbers of the names that it may hold. */
typedef struct {
    Str path;
    size_t nearness;
    VEC(size_t) names;
} Lead;

typedef struct {
    Search search;
    VEC(size_t) own_names;   /* by a name's number: itself, or the one that it is an alias of */
    VEC(Suspect *) suspects; /* likewise: the first of that name */
    VEC(Lead *) leads;
    Map lead_by_path;
    Arena arena;
} Inquiry;

typedef VEC(Suspect) Suspects;

/* A makefile or a generator's input is read by a tool, which may take any name in it. */
static bool spells_its_uses(const Language *language)
{
    return language_family(language) != FAMILY_OTHER || (language && language->dialect);
}

static bool is_entry_point(const Site *site)
{
    return str_equal(site->name, STR("main")) && str_equal(site->kind, kind_name(KIND_FUNCTION));
}

/* Each suspect has the row of the same number. */
static void find_suspects(Worker *worker, Source *source, Suspects *suspects, KeptRows *rows)
{
    Sites sites = resolve_outline(worker->resolver, source);
    for (size_t i = 0; i < sites.len && !run_is_over(worker->run); i++) {
        const Site *site = &sites.items[i];
        if (site->role != ROLE_DEFINITION || site->is_specialisation || is_entry_point(site))
            continue;
        Entities entities = resolve_at(worker->resolver, source, site->offset);
        if (entities.len == 0 || subject_is_called_unnamed(&entities.items[0]))
            continue;
        Row row = row_of_site(&worker->maker, site);
        row_set_entity(&row, &entities.items[0]);
        /* A name that a macro pastes together may be used in the same way. */
        row.sure = site->length == site->name.len && spells_its_uses(source->language);
        kept_add(rows, &row);
        vec_push(suspects, (Suspect){.entity = entities.items[0]});
    }
}

static size_t shared_bytes(Str a, Str b)
{
    size_t shared = 0;
    while (shared < a.len && shared < b.len && a.ptr[shared] == b.ptr[shared])
        shared++;
    return shared;
}

static void add_lead(Inquiry *inquiry, Str path, Str home, size_t name)
{
    uint64_t key = str_hash(path, 0);
    Lead *lead = map_get(&inquiry->lead_by_path, key);
    if (!lead) {
        lead = arena_new(&inquiry->arena, Lead, 1);
        *lead = (Lead){.path = path, .nearness = shared_bytes(path, home)};
        map_put(&inquiry->lead_by_path, key, lead);
        vec_push(&inquiry->leads, lead);
    }
    vec_push(&lead->names, name);
}

static void add_suspect(Inquiry *inquiry, Worker *worker, Suspect *suspect, Str home)
{
    Search *search = &inquiry->search;
    const Snapshot *snapshot = worker->run->snapshot;
    const Entity *entity = &suspect->entity;
    search_add_entity(search, snapshot, worker->resolver, entity, true);
    Entities bases =
        entity->kind == KIND_METHOD ? resolve_overridden(worker->resolver, entity) : (Entities){0};
    EntityKey *base_keys = arena_new(&inquiry->arena, EntityKey, bases.len);
    for (size_t i = 0; i < bases.len; i++) {
        search_add_entity(search, snapshot, worker->resolver, &bases.items[i], true);
        base_keys[i] = bases.items[i].key;
    }
    suspect->base_keys = base_keys;
    suspect->base_count = bases.len;
    suspect->member_sort = resolve_member_sort(worker->resolver, entity);
    suspect->is_alternative = resolve_alternative(worker->resolver, entity).len > 0;
    size_t name = search_name_number(search, entity->name);
    while (inquiry->own_names.len < search->names.len) {
        vec_push(&inquiry->own_names, name);
        vec_push(&inquiry->suspects, NULL);
    }
    suspect->namesake = inquiry->suspects.items[name];
    inquiry->suspects.items[name] = suspect;
    vec_each (Str, path, &search->paths)
        if (!str_equal(*path, home))
            add_lead(inquiry, *path, home, name);
    search->paths.len = 0;
}

static bool may_be_meant(const Suspect *suspect, Entities meanings)
{
    for (size_t i = 0; i < meanings.len; i++) {
        if (meanings.items[i].key == suspect->entity.key)
            return true;
        for (size_t j = 0; j < suspect->base_count; j++)
            if (meanings.items[i].key == suspect->base_keys[j])
                return true;
    }
    return suspect->is_alternative || (meanings.any_member & suspect->member_sort);
}

/* Takes the suspects that it clears out of their list. */
static bool note_use(void *context, Worker *worker, const Occurrence *use)
{
    Inquiry *inquiry = context;
    Entities meanings = resolve_at(worker->resolver, use->site.source, use->site.offset);
    Suspect **first = &inquiry->suspects.items[inquiry->own_names.items[use->name]];
    for (Suspect **link = first; *link;) {
        Suspect *suspect = *link;
        suspect->is_used = may_be_meant(suspect, meanings);
        if (suspect->is_used)
            *link = suspect->namesake;
        else
            link = &suspect->namesake;
    }
    inquiry->search.names.items[use->name].is_idle = !*first;
    return true;
}

/* Returns whether any of its names is still sought. */
static bool turn_to(Inquiry *inquiry, const Lead *lead)
{
    bool is_live = false;
    vec_each (const size_t, name, &lead->names)
        is_live |= inquiry->suspects.items[*name] != NULL;
    if (!is_live)
        return false;
    SoughtName *names = inquiry->search.names.items;
    for (size_t i = 0; i < inquiry->search.names.len; i++)
        names[i].is_idle = true;
    vec_each (const size_t, name, &lead->names)
        names[*name].is_idle = !inquiry->suspects.items[*name];
    for (size_t i = 0; i < inquiry->own_names.len; i++)
        names[i].is_idle = names[inquiry->own_names.items[i]].is_idle;
    return true;
}

static int compare_leads(const void *first, const void *second)
{
    const Lead *a = *(Lead *const *)first;
    const Lead *b = *(Lead *const *)second;
    if (a->nearness != b->nearness)
        return a->nearness > b->nearness ? -1 : 1;
    return str_compare(a->path, b->path);
}

static bool follow_leads(Inquiry *inquiry, Worker *worker)
{
    vec_sort(&inquiry->leads, compare_leads);
    for (size_t i = 0; i < inquiry->leads.len && !run_is_over(worker->run); i++) {
        const Lead *lead = inquiry->leads.items[i];
        if (!turn_to(inquiry, lead))
            continue;
        if (!search_file(&inquiry->search, worker, lead->path, note_use, inquiry))
            return false;
        worker_trim(worker);
    }
    return true;
}

/* Looking elsewhere trims the resolver, so it comes last. */
static bool inquire(Worker *worker, Suspects *suspects, Str home, bool at_home)
{
    Inquiry inquiry = {.search = {.roles = ROLES_OF_USE, .lists_no_paths = at_home}};
    vec_each (Suspect, suspect, suspects)
        if (!suspect->is_used && !run_is_over(worker->run))
            add_suspect(&inquiry, worker, suspect, home);
    bool done = at_home ? search_file(&inquiry.search, worker, home, note_use, &inquiry)
                        : follow_leads(&inquiry, worker);
    vec_each (Lead *, lead, &inquiry.leads)
        vec_free(&(*lead)->names);
    vec_free(&inquiry.leads);
    vec_free(&inquiry.own_names);
    vec_free(&inquiry.suspects);
    map_free(&inquiry.lead_by_path);
    search_free(&inquiry.search);
    arena_free(&inquiry.arena);
    return done;
}

static bool is_word_of_tree(const Snapshot *snapshot, Str text)
{
    FileIds files = {0};
    snapshot_files_holding(snapshot, text, &files);
    bool found = files.len > 0;
    vec_free(&files);
    return found;
}

static bool ends_in_pasted_word(const Snapshot *snapshot, Str rest)
{
    for (size_t cut = 1; cut < rest.len; cut++)
        if (rest.ptr[cut] == '_' && snapshot_has_piece(snapshot, str_slice(rest, cut, rest.len)) &&
            is_word_of_tree(snapshot, str_slice(rest, 0, cut)))
            return true;
    return false;
}

/* `size_show` is used without being spelled, if a macro has `name##_show` and is given `size`. A
 * piece may stand before the word too. */
static bool may_be_pasted(const Snapshot *snapshot, Str name)
{
    for (size_t cut = 1; cut < name.len; cut++) {
        Str rest = str_slice(name, cut, name.len);
        if (name.ptr[cut - 1] == '_' && snapshot_has_piece(snapshot, str_slice(name, 0, cut)) &&
            (is_word_of_tree(snapshot, rest) || ends_in_pasted_word(snapshot, rest)))
            return true;
    }
    return ends_in_pasted_word(snapshot, name);
}

/* A file often defines a macro for a header to read, which may have a default of its own. */
static bool may_steer_header(const Snapshot *snapshot, const Row *row)
{
    FileIds files = {0};
    if (str_equal(row->kind, kind_name(KIND_MACRO)) && language_is_unit(row->path))
        snapshot_files_holding(snapshot, row->name, &files);
    bool found = false;
    vec_each (FileId, id, &files) {
        FileInfo file = snapshot_file(snapshot, *id);
        found |= language_family(file.language) != FAMILY_OTHER && !language_is_unit(file.path);
    }
    vec_free(&files);
    return found;
}

static bool visit_file(void *context, Worker *worker, Str path)
{
    (void)context;
    Source *source = resolver_open(worker_resolver(worker), path, NULL);
    Suspects suspects = {0};
    KeptRows rows = {0};
    if (source)
        find_suspects(worker, source, &suspects, &rows);
    bool done = suspects.len == 0 ||
                (inquire(worker, &suspects, path, true) && inquire(worker, &suspects, path, false));
    for (size_t i = 0; done && i < suspects.len; i++) {
        if (suspects.items[i].is_used)
            continue;
        Row *row = &rows.rows.items[i];
        const Snapshot *snapshot = worker->run->snapshot;
        row->sure =
            row->sure && !may_be_pasted(snapshot, row->name) && !may_steer_header(snapshot, row);
        kept_add(&worker->rows, row);
    }
    vec_free(&suspects);
    kept_free(&rows);
    return done;
}

bool answer_unused(Run *run)
{
    Strs paths = {0};
    run_list_files(run, run->query->target.path, FILE_BINARY | FILE_SKIPPED, &paths);
    run_sort_paths(&paths);
    bool done = sweep_run(run, &(Sweep){&paths, NULL, visit_file, search_free_tools});
    vec_free(&paths);
    return done;
}
