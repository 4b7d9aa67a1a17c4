#include "query/unused/inquiry.h"

#include "query/search/search.h"

/* The suspects that one name may stand for. */
typedef struct {
    Str name;
    Suspects suspects;
} Namesakes;

typedef VEC(Namesakes *) Names;

/* A file to look in, and the names that it may hold. */
typedef struct {
    Str path;
    size_t nearness;
    Names names;
} Lead;

typedef struct {
    Names names;
    VEC(Lead *) leads;
    Map lead_by_path;
    Arena arena;
} Inquiry;

/* The search of one file. */
typedef struct {
    Search search;
    VEC(Suspects) open; /* by a name's number: those that are still thought unused */
} Hearing;

static void group_by_name(Inquiry *inquiry, const Suspects *suspects)
{
    Map by_name = {0};
    for (size_t i = 0; i < suspects->len; i++) {
        Suspect *suspect = suspects->items[i];
        for (size_t j = 0; j < suspect->name_count; j++) {
            uint64_t key = str_hash(suspect->names[j], 0);
            Namesakes *namesakes = map_get(&by_name, key);
            if (!namesakes) {
                namesakes = arena_new(&inquiry->arena, Namesakes, 1);
                namesakes->name = suspect->names[j];
                map_put(&by_name, key, namesakes);
                vec_push(&inquiry->names, namesakes);
            }
            vec_push(&namesakes->suspects, suspect);
        }
    }
    map_free(&by_name);
}

static void free_inquiry(Inquiry *inquiry)
{
    for (size_t i = 0; i < inquiry->names.len; i++)
        vec_free(&inquiry->names.items[i]->suspects);
    for (size_t i = 0; i < inquiry->leads.len; i++)
        vec_free(&inquiry->leads.items[i]->names);
    vec_free(&inquiry->names);
    vec_free(&inquiry->leads);
    map_free(&inquiry->lead_by_path);
    arena_free(&inquiry->arena);
}

static bool weigh_use(void *context, Worker *worker, const Occurrence *use)
{
    Hearing *hearing = context;
    Suspects *open = &hearing->open.items[use->name];
    Entities meanings = resolve_at(worker->resolver, use->site.source, use->site.offset);
    size_t kept = 0;
    for (size_t i = 0; i < open->len; i++) {
        suspect_weigh(open->items[i], worker->resolver, use->site.source, meanings);
        if (!atomic_load(&open->items[i]->is_used))
            open->items[kept++] = open->items[i];
    }
    open->len = kept;
    hearing->search.names.items[use->name].is_idle = kept == 0;
    return true;
}

static bool hear(Worker *worker, const Names *names, Str path, bool is_home)
{
    const Snapshot *snapshot = worker->run->snapshot;
    FileId file = snapshot_find_file(snapshot, path);
    const Language *language = snapshot_file(snapshot, file).language;
    Hearing hearing = {.search = {.roles = ROLES_OF_USE, .lists_no_paths = true}};
    for (size_t i = 0; i < names->len; i++) {
        Suspects open = {0};
        vec_each (Suspect *, suspect, &names->items[i]->suspects)
            if (!atomic_load(&(*suspect)->is_used) && (is_home || (*suspect)->home != file) &&
                suspect_is_seen_from(*suspect, file, language))
                vec_push(&open, *suspect);
        if (open.len == 0)
            continue;
        search_add_name(&hearing.search, snapshot, names->items[i]->name, SEEK_ALL, true);
        vec_push(&hearing.open, open);
    }
    bool done =
        hearing.open.len == 0 || search_file(&hearing.search, worker, path, weigh_use, &hearing);
    vec_each (Suspects, open, &hearing.open)
        vec_free(open);
    vec_free(&hearing.open);
    search_free(&hearing.search);
    return done;
}

bool inquiry_at_home(Worker *worker, const Suspects *suspects, Str path)
{
    Inquiry inquiry = {0};
    group_by_name(&inquiry, suspects);
    bool done = hear(worker, &inquiry.names, path, true);
    free_inquiry(&inquiry);
    return done;
}

static size_t shared_bytes(Str a, Str b)
{
    size_t shared = 0;
    while (shared < a.len && shared < b.len && a.ptr[shared] == b.ptr[shared])
        shared++;
    return shared;
}

static void add_lead(Inquiry *inquiry, Str path, Namesakes *namesakes, Str home)
{
    uint64_t key = str_hash(path, 0);
    Lead *lead = map_get(&inquiry->lead_by_path, key);
    if (!lead) {
        lead = arena_new(&inquiry->arena, Lead, 1);
        lead->path = path;
        map_put(&inquiry->lead_by_path, key, lead);
        vec_push(&inquiry->leads, lead);
    }
    size_t nearness = shared_bytes(path, home);
    if (nearness > lead->nearness)
        lead->nearness = nearness;
    vec_push(&lead->names, namesakes);
}

static void add_leads(Inquiry *inquiry, const Snapshot *snapshot, Namesakes *namesakes)
{
    FileIds files = {0};
    snapshot_files_holding(snapshot, namesakes->name, &files);
    vec_each (FileId, id, &files) {
        FileInfo file = snapshot_file(snapshot, *id);
        for (size_t i = 0; i < namesakes->suspects.len; i++) {
            const Suspect *suspect = namesakes->suspects.items[i];
            if (suspect->home != *id && suspect_is_seen_from(suspect, *id, file.language)) {
                add_lead(inquiry, file.path, namesakes, suspect->row.path);
                break;
            }
        }
    }
    vec_free(&files);
}

static int compare_leads(const void *first, const void *second)
{
    const Lead *a = *(Lead *const *)first;
    const Lead *b = *(Lead *const *)second;
    if (a->nearness != b->nearness)
        return a->nearness > b->nearness ? -1 : 1;
    return str_compare(a->path, b->path);
}

static bool follow_lead(void *context, Worker *worker, Str path)
{
    const Inquiry *inquiry = context;
    const Lead *lead = map_get(&inquiry->lead_by_path, str_hash(path, 0));
    return hear(worker, &lead->names, path, false);
}

bool inquiry_abroad(Run *run, const Suspects *suspects)
{
    Inquiry inquiry = {0};
    group_by_name(&inquiry, suspects);
    for (size_t i = 0; i < inquiry.names.len && !run_is_over(run); i++)
        add_leads(&inquiry, run->snapshot, inquiry.names.items[i]);
    vec_sort(&inquiry.leads, compare_leads);
    Strs paths = {0};
    for (size_t i = 0; i < inquiry.leads.len; i++)
        vec_push(&paths, inquiry.leads.items[i]->path);
    bool done = sweep_run(run, &(Sweep){&paths, &inquiry, follow_lead, search_free_tools});
    vec_free(&paths);
    free_inquiry(&inquiry);
    return done;
}
