#include "resolve/ties.h"

#include "base/path.h"
#include "resolve/build.h"
#include "resolve/includes.h"
#include "resolve/made.h"
#include "resolve/nearness.h"
#include "resolve/standing.h"

enum { MOST_UNSEEN_FILES = 16, LAST_TERM_RANGE = 1 << 16 };

typedef struct {
    Match match;
    uint64_t score;
    Str path;
    uint32_t offset;
} Ranked;

/* A score is a number whose digits are its terms, the weightiest first. This appends a digit below
 * `range`. */
static uint64_t term(uint64_t score, uint64_t range, uint64_t value)
{
    return score * range + (value < range ? value : range - 1);
}

static size_t body_bytes(const Decl *decl)
{
    bool is_folded =
        kind_is_function(decl->kind) && decl->body && (decl->body->flags & TOKEN_FOLDED);
    return is_folded ? (size_t)(decl->body[1].text - decl->body->text) : 0;
}

/* What is common to all the namesakes that are being sorted. */
typedef struct {
    Resolver *resolver;
    const File *from;
    const Matches *all;
    Str origin; /* the path from which nearness is measured */
    bool ask_build;
    bool has_rivals; /* several are definitions */
    bool is_lookup;  /* a visible prototype stands for its definition */
} Sorting;

/* Can any file link to it? */
static bool is_for_all(const Decl *decl)
{
    return !(decl->flags & DECL_STATIC) &&
           (decl->kind == KIND_FUNCTION || decl->kind == KIND_VARIABLE);
}

static Str stem_of(const Decl *decl)
{
    return str_before_last(path_base(file_of(decl)->source.path), '.');
}

typedef enum {
    KIN_NONE,
    KIN_INCLUDES, /* its file includes a header in which the viewer sees it declared */
    KIN_NAMED,    /* its file is named after that header too, or after the thing itself */
    KIN_COUNT
} Kinship;

static Kinship kinship(const Sorting *sorting, const Decl *decl)
{
    enum { MOST_COMPARED = 256, MOST_HEADERS = 4 };
    if (str_equal(stem_of(decl), decl->name))
        return KIN_NAMED;
    if (sorting->all->len > MOST_COMPARED)
        return KIN_NONE;
    Kinship best = KIN_NONE;
    int headers = 0;
    for (size_t i = 0; i < sorting->all->len && headers < MOST_HEADERS; i++) {
        const Decl *other = sorting->all->items[i].decl;
        FileId header = file_of(other)->source.file;
        if (!(other->flags & DECL_ONLY_DECLARES) || file_of(other) == file_of(decl) ||
            !includes_is_visible(sorting->resolver, header))
            continue;
        headers++;
        if (!includes_directly(sorting->resolver, file_of(decl)->source.file, header))
            continue;
        if (str_starts_with(stem_of(decl), stem_of(other)))
            return KIN_NAMED;
        best = KIN_INCLUDES;
    }
    return best;
}

/* The terms that say whether a build takes it at all. One that scores lower is out of the running.
 */
static uint64_t firm_terms(const Sorting *sorting, const Decl *decl)
{
    Resolver *resolver = sorting->resolver;
    Str path = file_of(decl)->source.path;
    uint64_t score =
        !(decl->flags & DECL_ONLY_DECLARES) || (sorting->is_lookup && is_for_all(decl));
    score = term(score, NEARNESS_MOST_PREFERRED + 1, (uint64_t)nearness_preference(resolver, path));
    score = term(score, 2, sorting->ask_build && build_has(resolver, path));
    return term(score, 2,
                nearness_architecture_fit(resolver, path) >= 0 || file_of(decl) == sorting->from);
}

/* Those that make it likelier to be taken, but prove nothing. */
static uint64_t add_open_terms(uint64_t score, Resolver *resolver, const Decl *decl)
{
    bool yields =
        standing_yields(decl) || (!is_for_all(decl) && standing_is_switched_off(resolver, decl));
    bool is_certain = is_for_all(decl) || !resolver->viewer ||
                      includes_is_certain(resolver, file_of(decl)->source.file);
    score = term(score, 2, !standing_is_for_other_machine(resolver, decl));
    score = term(score, 2, is_certain);
    return term(score, 2, !yields);
}

/* How widely it is used, as the logarithm of the number of files that include its header. */
static uint64_t fame_of(const Sorting *sorting, const Decl *decl)
{
    enum { MOST_COMPARED = 512, MOST_RANKED = 2048, BASE = 3 };
    Resolver *resolver = sorting->resolver;
    const File *file = file_of(decl);
    if (!sorting->has_rivals || sorting->all->len > MOST_RANKED)
        return 0;
    size_t most =
        language_is_unit(file->source.path) ? 0 : includes_estimate(resolver, file->source.file);
    for (size_t i = 0; is_for_all(decl) && i < sorting->all->len && i < MOST_COMPARED; i++) {
        const Decl *other = sorting->all->items[i].decl;
        FileId header = file_of(other)->source.file;
        if ((other->flags & DECL_ONLY_DECLARES) && file_of(other) != file &&
            !language_is_unit(file_of(other)->source.path) &&
            includes_estimate(resolver, header) > most &&
            includes_directly(resolver, file->source.file, header))
            most = includes_estimate(resolver, header);
    }
    uint64_t fame = 0;
    for (; most; most /= BASE)
        fame++;
    return fame;
}

/* By name alone, what the whole tree can use comes before what one file or struct keeps. */
static uint64_t add_terms_by_name(uint64_t score, const Sorting *sorting, const Decl *decl)
{
    enum { FAME_RANGE = 16 };
    bool is_in_unit = language_is_unit(file_of(decl)->source.path);
    bool is_private = !is_for_all(decl) && is_in_unit && !decl->qualifier;
    score = term(score, 2, !(decl->flags & DECL_STATIC) || !is_in_unit);
    score = term(score, 2, !standing_is_stub(decl));
    bool is_nested =
        (decl->parent && kind_is_record(decl->parent->kind) && !(decl->flags & DECL_FRIEND)) ||
        decl->kind == KIND_MEMBER || decl->kind == KIND_METHOD ||
        (decl->qualifier && !kind_is_tag(decl->kind));
    score = term(score, 2, !is_nested);
    score = term(score, FAME_RANGE, fame_of(sorting, decl) + str_equal(stem_of(decl), decl->name));
    return term(score, 3, is_private ? 0 : 1 + (is_for_all(decl) || kind_is_tag(decl->kind)));
}

static uint64_t add_terms_from_file(uint64_t score, const Sorting *sorting, const Decl *decl)
{
    Resolver *resolver = sorting->resolver;
    FileId id = file_of(decl)->source.file;
    score = term(score, 2, !standing_is_stub(decl));
    bool is_linked = is_for_all(decl) && !(sorting->is_lookup && includes_is_visible(resolver, id));
    score = term(score, 3, decl->kind == KIND_MACRO ? 0 : 1 + is_linked);
    score = term(score, 2, is_linked || includes_is_visible(resolver, id));
    score = term(score, 2, file_of(decl) == sorting->from);
    score = term(score, 2, !is_linked && includes_is_certain(resolver, id));
    score = term(score, KIN_COUNT, is_linked ? kinship(sorting, decl) : KIN_NONE);
    score = term(score, 2, kind_is_function(decl->kind) && standing_is_for_this_system(decl));
    return term(score, 2, standing_is_unconditional(decl));
}

static uint64_t score_of(const Sorting *sorting, const Decl *decl)
{
    Resolver *resolver = sorting->resolver;
    FileId id = file_of(decl)->source.file;
    uint64_t score = add_open_terms(firm_terms(sorting, decl), resolver, decl);
    score = sorting->from ? add_terms_from_file(score, sorting, decl)
                          : add_terms_by_name(score, sorting, decl);
    bool is_register_map =
        id != FILE_NONE && (snapshot_file(resolver->snapshot, id).flags & FILE_ONLY_MACROS);
    score = term(score, 2, decl->kind != KIND_VARIABLE || decl->value.first);
    score = term(score, 2, !(decl->flags & DECL_SPECIALISATION) && !is_register_map);
    /* Of included ones, the compiler has the last in mind. */
    size_t order = sorting->from && !is_for_all(decl) ? includes_order(resolver, id) : SIZE_MAX;
    if (order != SIZE_MAX)
        return term(term(score, NEARNESS_LIMIT, 0), LAST_TERM_RANGE, order);
    score = term(score, NEARNESS_LIMIT,
                 (uint64_t)nearness_score(resolver, sorting->origin, file_of(decl)->source.path));
    return term(score, LAST_TERM_RANGE, sorting->from ? body_bytes(decl) : 0);
}

/* A definition lies near the header that declares it, wherever it is used from. */
static Str origin_of(Resolver *resolver, const Matches *matches, const File *from)
{
    if (!from)
        return (Str){0};
    vec_each (Match, match, matches)
        if ((match->decl->flags & DECL_ONLY_DECLARES) && is_for_all(match->decl) &&
            includes_is_visible(resolver, file_of(match->decl)->source.file))
            return file_of(match->decl)->source.path;
    return from->source.path;
}

static int by_rank(const void *one, const void *other)
{
    const Ranked *a = one;
    const Ranked *b = other;
    if (a->score != b->score)
        return a->score > b->score ? -1 : 1;
    int order = str_compare(a->path, b->path);
    return order ? order : (a->offset > b->offset) - (a->offset < b->offset);
}

static void sort(Resolver *resolver, Matches *matches, const File *from, bool is_lookup)
{
    if (matches->len < 2)
        return;
    Sorting sorting = {.resolver = resolver,
                       .from = from,
                       .all = matches,
                       .origin = origin_of(resolver, matches, from),
                       .ask_build = !from || build_has(resolver, from->source.path),
                       .is_lookup = is_lookup};
    size_t definitions = 0;
    vec_each (Match, match, matches)
        definitions += !(match->decl->flags & DECL_ONLY_DECLARES);
    sorting.has_rivals = definitions > 1;
    Ranked *ranked = arena_new(&resolver->scratch, Ranked, matches->len);
    for (size_t i = 0; i < matches->len; i++) {
        const Decl *decl = matches->items[i].decl;
        ranked[i] =
            (Ranked){matches->items[i], score_of(&sorting, decl), file_of(decl)->source.path,
                     file_offset(file_of(decl), made_spelling(decl).ptr)};
    }
    qsort(ranked, matches->len, sizeof *ranked, by_rank);
    for (size_t i = 0; i < matches->len; i++)
        matches->items[i] = ranked[i].match;
    if (ranked[1].match.decl->flags & DECL_ONLY_DECLARES)
        return;
    if (sorting.ask_build && build_has(resolver, ranked[0].path) &&
        !build_has(resolver, ranked[1].path))
        matches->items[0].evidence |= BECAUSE(COMPILED);
    matches->items[0].evidence |=
        nearness_evidence(resolver, sorting.origin, ranked[0].path, ranked[1].path);
}

void ties_sort(Resolver *resolver, Matches *matches, const File *from)
{
    sort(resolver, matches, from, false);
}

void ties_sort_visible(Resolver *resolver, Matches *matches, const File *from)
{
    sort(resolver, matches, from, true);
}

static bool is_in_every_build(Resolver *resolver, const Decl *decl)
{
    if (standing_yields(decl))
        return false;
    return (is_for_all(decl) && !(decl->flags & DECL_ONLY_DECLARES)) ||
           (includes_is_certain(resolver, file_of(decl)->source.file) &&
            standing_is_unconditional(decl));
}

/* A default gives way only to what every build has. */
static bool gives_way(Resolver *resolver, const Decl *decl, const Decl *first)
{
    return (standing_yields(decl) || standing_is_switched_off(resolver, decl)) &&
           is_in_every_build(resolver, first) &&
           add_open_terms(0, resolver, decl) < add_open_terms(0, resolver, first);
}

void ties_drop_yielding(Resolver *resolver, Matches *matches)
{
    if (matches->len < 2)
        return;
    const Sorting sorting = {.resolver = resolver, .is_lookup = true};
    const Decl *first = matches->items[0].decl;
    uint64_t least = firm_terms(&sorting, first);
    Matches kept = {.doubtful = matches->doubtful};
    vec_each (Match, match, matches) {
        const Decl *decl = match->decl;
        if (file_of(decl) != file_of(first) && !(decl->flags & DECL_ONLY_DECLARES)) {
            uint64_t score = firm_terms(&sorting, decl);
            if (score < least || (score == least && gives_way(resolver, decl, first)))
                continue;
        }
        scratch_push(resolver, &kept, *match);
    }
    *matches = kept;
}

/* Might a build as well link `rival` as `first`? */
static bool has_equal_right(const Sorting *sorting, const Decl *rival, const Decl *first)
{
    Resolver *resolver = sorting->resolver;
    if (file_of(rival) == file_of(first) || !is_for_all(rival) || standing_is_stub(rival) ||
        standing_yields(rival) || firm_terms(sorting, rival) < firm_terms(sorting, first))
        return false;
    if (standing_is_for_other_machine(resolver, rival) &&
        !standing_is_for_other_machine(resolver, first))
        return false;
    return nearness_shared(sorting->origin, file_of(rival)->source.path) >=
               nearness_shared(sorting->origin, file_of(first)->source.path) &&
           (kinship(sorting, rival) != KIN_NONE || kinship(sorting, first) == KIN_NONE);
}

bool ties_is_contested(Resolver *resolver, const Matches *sorted, const File *from)
{
    const Decl *first = sorted->items[0].decl;
    if (!is_for_all(first) || (first->flags & DECL_ONLY_DECLARES) || file_of(first) == from)
        return false;
    const Sorting sorting = {resolver, from, sorted, origin_of(resolver, sorted, from),
                             .ask_build = build_has(resolver, from->source.path)};
    vec_each (Match, match, sorted)
        if (has_equal_right(&sorting, match->decl, first))
            return true;
    return false;
}

typedef struct {
    FileId id;
    int score;
    Str path;
} NearFile;

static int by_nearness(const void *one, const void *other)
{
    const NearFile *a = one;
    const NearFile *b = other;
    return a->score != b->score ? b->score - a->score : str_compare(a->path, b->path);
}

void ties_keep_nearest(Resolver *resolver, FileIds *files)
{
    if (files->len <= MOST_UNSEEN_FILES)
        return;
    Str from = resolver->viewer ? resolver->viewer->source.path : (Str){0};
    NearFile *near = arena_new(&resolver->scratch, NearFile, files->len);
    for (size_t i = 0; i < files->len; i++) {
        Str path = snapshot_file(resolver->snapshot, files->items[i]).path;
        near[i] = (NearFile){files->items[i], nearness_score(resolver, from, path), path};
    }
    qsort(near, files->len, sizeof *near, by_nearness);
    files->len = MOST_UNSEEN_FILES;
    for (size_t i = 0; i < files->len; i++)
        files->items[i] = near[i].id;
}

bool ties_is_final(Resolver *resolver, const Decl *decl)
{
    return !standing_yields(decl) &&
           nearness_architecture_fit(resolver, file_of(decl)->source.path) >= 0;
}
