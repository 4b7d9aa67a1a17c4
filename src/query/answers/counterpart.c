/* From a header to the source that defines what it declares, and back. */

#include "base/path.h"
#include "query/answers/answers.h"
#include "query/core/path_sorts.h"

/* The names that vote. More would only cost time. */
enum { VOTERS_MAX = 48, SAME_STEM_FACTOR = 4 };

typedef struct {
    Str path;
    size_t votes;
    Row row; /* the partner of the name that is nearest above the target's line, if it has one */
} Counterpart;

typedef VEC(Counterpart) Counterparts;

static const char header_endings[] = "h hh hpp hxx h++ H";
static const char source_endings[] = "c cc cpp cxx c++ C m mm cu";

static bool is_header(Str path)
{
    return str_list_has(header_endings, str_after_last(path, '.'));
}

static Str stem(Str path)
{
    return str_before_last(path_base(path), '.');
}

static Counterpart *entry_for(Counterparts *all, Str path)
{
    vec_each (Counterpart, entry, all)
        if (str_equal(entry->path, path))
            return entry;
    vec_push(all, (Counterpart){.path = path});
    return &vec_last(all);
}

/* A prototype votes for the file that defines it, and a definition for the one that declares it. */
static void vote(Resolver *resolver, const Site *voter, bool is_at_cursor, Counterparts *all)
{
    Entities meant = resolve_at(resolver, voter->source, voter->offset);
    Sites sites = meant.len ? resolve_sites(resolver, meant.items) : (Sites){0};
    for (size_t i = 0; i < sites.len; i++) {
        const Site *site = &sites.items[i];
        if (site->role == voter->role ||
            is_header(site->source->path) == is_header(voter->source->path))
            continue;
        Counterpart *entry = entry_for(all, site->source->path);
        entry->votes++;
        if (is_at_cursor)
            entry->row = row_of_site(&(RowMaker){0}, site);
        return;
    }
}

static void hold_vote(Run *run, Source *source, Counterparts *all)
{
    Sites outline = resolve_outline_with_declarations(run->resolver, source);
    Role role = is_header(source->path) ? ROLE_DECLARATION : ROLE_DEFINITION;
    VEC(const Site *) voters = {0};
    size_t at_cursor = SIZE_MAX;
    for (size_t i = 0; i < outline.len; i++) {
        const Site *site = &outline.items[i];
        if (site->role != role || !str_list_has("function method variable", site->kind))
            continue;
        if (lines_number_at(&source->lines, site->offset) <= run->query->target.line)
            at_cursor = voters.len;
        vec_push(&voters, site);
    }
    size_t stride = voters.len / VOTERS_MAX + 1;
    for (size_t i = 0; i < voters.len && !run_is_over(run); i++)
        if (i % stride == 0 || i == at_cursor)
            vote(run->resolver, voters.items[i], i == at_cursor, all);
    vec_free(&voters);
}

/* `list.h` for `list.c`: beside it, or anywhere if nothing else has a claim. */
static void add_namesakes(Run *run, Str path, Counterparts *all)
{
    bool has_votes = all->len > 0;
    FileIds files = {0};
    for (Str rest = str_of(is_header(path) ? source_endings : header_endings); rest.len;) {
        Str ending = str_take(&rest, ' ');
        Str name = arena_printf(&run->arena, "%.*s.%.*s", STR_ARG(stem(path)), STR_ARG(ending));
        snapshot_files_named(run->snapshot, name, &files);
    }
    vec_each (const FileId, file, &files) {
        Str other = snapshot_file(run->snapshot, *file).path;
        if (str_equal(path_parent(other), path_parent(path)))
            entry_for(all, other)->votes++;
        else if (!has_votes)
            entry_for(all, other);
    }
    vec_free(&files);
    vec_each (Counterpart, entry, all)
        entry->votes *= str_equal(stem(entry->path), stem(path)) ? SAME_STEM_FACTOR : 1;
}

static int most_votes_first(const void *first, const void *second)
{
    const Counterpart *a = first;
    const Counterpart *b = second;
    return a->votes != b->votes ? (a->votes < b->votes ? 1 : -1) : str_compare(a->path, b->path);
}

bool answer_counterparts(Run *run)
{
    const Target *target = &run->query->target;
    if (target->kind != TARGET_PLACE)
        return error_set(run->error, "only a file has a header or a source");
    Source *source = resolver_open(run_resolver(run), target->path, run->error);
    if (!source)
        return false;
    if (language_family(source->language) == FAMILY_OTHER)
        return true;
    Counterparts all = {0};
    hold_vote(run, source, &all);
    add_namesakes(run, source->path, &all);
    vec_sort(&all, most_votes_first);
    vec_each (Counterpart, entry, &all) {
        Source *other = resolver_open(run->resolver, entry->path, NULL);
        if (!other)
            continue;
        Row row = entry->row.line ? entry->row : row_at_offset(other->path, &other->lines, 0);
        row.sure = entry == all.items && entry->votes > (all.len > 1 ? entry[1].votes : 0);
        run_emit(run, &row);
    }
    vec_free(&all);
    return true;
}
