#include "resolve/api/votes.h"

#include "match/word.h"
#include "resolve/api/at.h"
#include "resolve/api/declarations.h"
#include "resolve/c/meaning.h"

enum {
    SAMPLED_FILES = 160, /* when the race stays close */
    SAMPLED_USES_PER_FILE = 3,
};

typedef struct {
    uint64_t lot; /* a hash of its path */
    FileId id;
} Voter;

typedef VEC(Voter) Voters;

static int by_lot(const void *one, const void *other)
{
    const Voter *a = one;
    const Voter *b = other;
    return (a->lot > b->lot) - (a->lot < b->lot);
}

/* The files of C and C++ that hold the name, shuffled. */
static Voters voters_for(Viewpoint *view, Str name)
{
    FileIds files = {0};
    snapshot_files_holding(view->snapshot, name, &files);
    Voters voters = {0};
    vec_each (FileId, id, &files) {
        FileInfo file = snapshot_file(view->snapshot, *id);
        if (language_family(file.language) != FAMILY_OTHER)
            vec_push(&voters, (Voter){str_hash(file.path, 0), *id});
    }
    vec_free(&files);
    vec_sort(&voters, by_lot);
    return voters;
}

/* Returns whether the word at `offset` is a use of something that a name can ask for. */
static bool add_vote(Viewpoint *view, File *file, uint32_t offset, uint32_t weight,
                     size_t occurrences, NameUsage *usage)
{
    if (!meaning_spot(file, offset).token)
        return false;
    Entities meant = at_position(view->resolver, &file->source, offset);
    if (meant.len == 0 || meant.any_member ||
        (!meant.items->sure && (meant.items->evidence & BECAUSE(NOT_INCLUDED))) ||
        (meant.items->evidence &
         (BECAUSE(DECLARED_HERE) | BECAUSE(LOCAL) | BECAUSE(MACRO_PARAMETER))))
        return false;
    Sites sites = declarations_sites(view->resolver, meant.items);
    /* A helper that its own file calls once says nothing of what others mean by the name. */
    if (sites.len == 0 || (sites.items->source == &file->source && occurrences <= 2))
        return false;
    vec_each (PlaceUses, place, &usage->places)
        if (place->source == sites.items->source && place->offset == sites.items->offset) {
            place->uses += weight;
            return true;
        }
    scratch_push(view, &usage->places,
                 (PlaceUses){sites.items->source, sites.items->offset, weight});
    return true;
}

/* Each sampled use stands for a run of the file's occurrences. */
static bool add_votes(Viewpoint *view, File *file, WordScanner *scanner, NameUsage *usage)
{
    Offsets offsets = {0};
    (void)word_scan(scanner, file->source.text, &offsets, NULL);
    size_t runs = offsets.len < SAMPLED_USES_PER_FILE ? offsets.len : SAMPLED_USES_PER_FILE;
    bool has_voted = false;
    for (size_t run = 0; run < runs; run++) {
        size_t first = run * offsets.len / runs;
        size_t end = (run + 1) * offsets.len / runs;
        has_voted |= add_vote(view, file, offsets.items[(first + end) / 2], (uint32_t)(end - first),
                              offsets.len, usage);
    }
    vec_free(&offsets);
    return has_voted;
}

/* The more files have voted, the smaller the lead that will do. */
static bool is_decided(const NameUsage *usage, size_t files)
{
    enum { LEAST_FILES = 6, CONFIDENCE = 6 };
    uint64_t first = 0;
    uint64_t second = 0;
    uint64_t all = 0;
    vec_each (const PlaceUses, place, &usage->places) {
        second = place->uses > first ? first : place->uses > second ? place->uses : second;
        first = place->uses > first ? place->uses : first;
        all += place->uses;
    }
    uint64_t lead = first - second;
    return files >= LEAST_FILES && lead * lead * files >= CONFIDENCE * all * (first + second);
}

/* Overloads and twins that stand side by side are on one screen anyway. */
static bool is_contested(Matches declarations)
{
    const File *defining = NULL;
    const Decl *first = declarations.items[0].decl;
    vec_each (Match, match, &declarations) {
        const Decl *decl = match->decl;
        if (decl->kind != first->kind && file_of(decl) != file_of(first))
            return true;
        if (decl->flags & DECL_ONLY_DECLARES)
            continue;
        if (defining && defining != file_of(decl))
            return true;
        defining = file_of(decl);
    }
    return false;
}

void votes_count(Viewpoint *view, Str name, Matches declarations, NameUsage *usage)
{
    WordScanner *scanner =
        declarations.len && is_contested(declarations) ? word_scanner_new(name, NULL) : NULL;
    if (!scanner)
        return;
    LimitMark mark = limits_mark(view->resolver);
    Voters voters = voters_for(view, name);
    size_t voted = 0;
    for (size_t i = 0; i < voters.len && i < SAMPLED_FILES && !is_decided(usage, voted) &&
                       !limits_is_cancelled(view);
         i++) {
        File *file = file_by_id(view, voters.items[i].id);
        voted += file && add_votes(view, file, scanner, usage);
    }
    vec_free(&voters);
    word_scanner_free(scanner);
    (void)limits_take(view->resolver, mark);
    limits_renew(view);
}
