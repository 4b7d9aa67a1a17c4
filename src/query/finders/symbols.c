#include "match/fuzzy.h"
#include "match/spelling.h"
#include "query/core/sweep.h"
#include "query/finders/finders.h"
#include "query/finders/listing.h"
#include "query/finders/members.h"

#include <ctype.h>

enum {
    NAMES_PER_ROW = 4, /* many names turn out to be clues that define nothing */
    PARTS_PER_THREAD = 8,
    START_BYTES = 3,
    NEAR_NAMES = 12,
    NEAR_ROWS = 40,
};

#define KINDS_LISTED (KINDS_DEFINED | KIND_BIT(KIND_MACRO_ARGUMENT) | KIND_BIT(KIND_MACRO_WORD))

typedef struct SymbolScan SymbolScan;

/* A look at the names in the index. */
struct SymbolScan {
    Run *run;
    Str typed;
    Str scope;
    Fuzzy fuzzy;
    uint32_t kinds;
    size_t wanted;
    uint32_t (*score)(const SymbolScan *scan, Str name); /* 0 leaves a name out */
    bool only_macros; /* it is of the names in files of nothing but macros, or of all the others */
    bool only_start;  /* it is of the names that begin with the first typed letters, in any case */

    unsigned parts;
    atomic_uint next_part;
    pthread_mutex_t lock;
    Ranking names;
};

/* One thread's part in it. */
typedef struct {
    const SymbolScan *scan;
    Ranking names;
} SymbolScanShare;

static bool visit_name(void *context, Str name, uint32_t kinds, bool only_macros)
{
    SymbolScanShare *share = context;
    const SymbolScan *scan = share->scan;
    if (only_macros != scan->only_macros)
        return !only_macros;
    uint32_t score = kinds & scan->kinds ? scan->score(scan, name) : 0;
    if (score)
        ranking_add(&share->names, name, score);
    return !run_is_over(scan->run);
}

static void scan_part(SymbolScanShare *share, unsigned part)
{
    const SymbolScan *scan = share->scan;
    Str start = str_slice(scan->typed, 0, scan->only_start ? START_BYTES : 0);
    for (unsigned capitals = 0; capitals < 1U << start.len; capitals++) {
        char spelling[START_BYTES];
        bool is_new = true;
        for (size_t i = 0; i < start.len; i++) {
            unsigned char byte = (unsigned char)start.ptr[i];
            bool is_capital = capitals >> i & 1;
            spelling[i] = (char)(is_capital ? toupper(byte) : tolower(byte));
            is_new &= !is_capital || toupper(byte) != tolower(byte);
        }
        if (is_new)
            snapshot_each_name(scan->run->snapshot, (Str){spelling, start.len}, part, scan->parts,
                               visit_name, share);
    }
}

static void scan_parts(void *context, unsigned worker)
{
    (void)worker;
    SymbolScan *scan = context;
    SymbolScanShare share = {.scan = scan, .names = {.wanted = scan->wanted}};
    for (unsigned part; (part = atomic_fetch_add(&scan->next_part, 1)) < scan->parts;)
        scan_part(&share, part);
    pthread_mutex_lock(&scan->lock);
    vec_each (ScoredText, entry, &share.names.entries)
        ranking_add(&scan->names, entry->text, entry->score);
    pthread_mutex_unlock(&scan->lock);
    ranking_free(&share.names);
}

/* Leaves the best in `names`, for the caller to free. */
static void scan_names(SymbolScan *scan)
{
    unsigned threads = scan->run->settings->jobs;
    scan->names = (Ranking){.wanted = scan->wanted};
    scan->parts = threads * PARTS_PER_THREAD;
    atomic_store(&scan->next_part, 0);
    pthread_mutex_init(&scan->lock, NULL);
    pool_run(threads, scan_parts, scan);
    pthread_mutex_destroy(&scan->lock);
    ranking_sort(&scan->names);
}

static void scan_and_emit(SymbolScan *scan)
{
    if (run_is_satisfied(scan->run))
        return;
    scan_names(scan);
    listing_emit(scan->run, &scan->names, scan->scope, false);
    ranking_free(&scan->names);
}

static uint32_t score_prefixed(const SymbolScan *scan, Str name)
{
    return fuzzy_is_prefix(&scan->fuzzy, name) && !str_equal(name, scan->typed)
               ? fuzzy_score(&scan->fuzzy, name)
               : 0;
}

static uint32_t score_scattered(const SymbolScan *scan, Str name)
{
    uint32_t score = fuzzy_score(&scan->fuzzy, name);
    return score && !fuzzy_is_prefix(&scan->fuzzy, name) ? score : 0;
}

/* Names that begin as typed rank first, and only a small part of the index can hold them. */
static void emit_prefixed(SymbolScan *scan)
{
    scan->only_start = true;
    scan->score = score_prefixed;
    if (scan->fuzzy.terms == 1)
        scan_and_emit(scan);
}

static void emit_scattered(SymbolScan *scan)
{
    scan->only_start = false;
    scan->score = score_scattered;
    scan_and_emit(scan);
}

/* The name as typed comes first wherever it stands, even if no tag spells it. */
static void emit_typed_name(const SymbolScan *scan)
{
    Ranking exact = {0};
    if (scan->fuzzy.terms == 1)
        ranking_add(&exact, scan->typed, fuzzy_score(&scan->fuzzy, scan->typed));
    listing_emit(scan->run, &exact, scan->scope, false);
    ranking_free(&exact);
}

static bool has_tags(const Run *run, Str name)
{
    StoredTags tags = {0};
    snapshot_tags_named(run->snapshot, name, &tags);
    bool found = tags.len > 0;
    vec_free(&tags);
    return found;
}

/* Where the scope is a type's very name, its members come before those of similar scopes. */
static void emit_members(const SymbolScan *scan)
{
    Run *run = scan->run;
    Str type = str_after_last(scan->scope, ':');
    Strs names = {0};
    Ranking ranking = {0};
    members_list(run->snapshot, run_resolver(run), type, &names);
    vec_each (Str, name, &names) {
        uint32_t score = fuzzy_score(&scan->fuzzy, *name);
        if (score != FUZZY_NO_MATCH)
            ranking_add(&ranking, *name, score);
    }
    ranking_sort(&ranking);
    listing_emit(run, &ranking, scan->scope, true);
    ranking_free(&ranking);
    vec_free(&names);
}

/* Cuts `Scope::name` or `Scope.name` in two. */
static Str take_scope(Str *letters)
{
    for (size_t end = letters->len; end > 0; end--) {
        Str head = str_slice(*letters, 0, end);
        size_t mark = str_ends_with(head, STR("::")) ? 2 : str_ends_with(head, STR("."));
        if (mark) {
            *letters = str_trim(str_slice(*letters, end, letters->len));
            return str_slice(head, 0, end - mark);
        }
    }
    return (Str){0};
}

/* Reads `door op` as `door::op`. */
static SymbolScan last_term_in_scope(const SymbolScan *whole)
{
    SymbolScan scan = {.run = whole->run,
                       .typed = str_after_last(whole->typed, ' '),
                       .kinds = KINDS_DEFINED & ~KIND_BIT(KIND_MACRO)};
    scan.scope = str_trim(str_slice(whole->typed, 0, whole->typed.len - scan.typed.len));
    fuzzy_init(&scan.fuzzy, scan.typed);
    return scan;
}

static uint32_t score_exact(const SymbolScan *scan, Str name)
{
    uint32_t score = name.len == scan->typed.len ? fuzzy_score(&scan->fuzzy, name) : 0;
    return fuzzy_is_exact(score) ? score : 0;
}

/* Where the last term but one is a type's name, its members that begin with the last lead. */
static void emit_members_by_terms(const SymbolScan *scoped)
{
    Run *run = scoped->run;
    SymbolScan types = {.run = run,
                        .typed = str_after_last(scoped->scope, ' '),
                        .kinds = KIND_BIT(KIND_STRUCT) | KIND_BIT(KIND_UNION) |
                                 KIND_BIT(KIND_CLASS) | KIND_BIT(KIND_ENUM),
                        .score = score_exact,
                        .only_start = true};
    fuzzy_init(&types.fuzzy, types.typed);
    scan_names(&types);
    Str outer = str_slice(scoped->scope, 0, scoped->scope.len - types.typed.len);
    vec_each (ScoredText, type, &types.names.entries) {
        Ranking words = {0};
        members_guess(run->snapshot, run_resolver(run), type->text, &scoped->fuzzy, &words);
        ranking_sort(&words);
        listing_emit(run, &words,
                     arena_printf(&run->arena, "%.*s%.*s", STR_ARG(outer), STR_ARG(type->text)),
                     true);
        ranking_free(&words);
    }
    ranking_free(&types.names);
}

/* The names that hold every term come before the slow search of all scopes. */
static void emit_by_terms(SymbolScan *scan)
{
    SymbolScan scoped = last_term_in_scope(scan);
    scan->run->distinct = true;
    emit_members_by_terms(&scoped);
    emit_scattered(scan);
    emit_typed_name(&scoped);
    emit_prefixed(&scoped);
    emit_scattered(&scoped);
    scan->only_macros = true;
    emit_scattered(scan);
}

bool find_symbols(Run *run)
{
    const Query *query = run->query;
    SymbolScan scan = {.run = run, .typed = str_trim(query->target.text), .kinds = KINDS_LISTED};
    scan.scope = take_scope(&scan.typed);
    fuzzy_init(&scan.fuzzy, scan.typed);
    /* A filter may drop any number of the best names. */
    scan.wanted = scan.scope.len || query->paths.len ? 0 : query->best * NAMES_PER_ROW;
    if (scan.scope.len == 0 && str_contains(scan.typed, STR(" "))) {
        emit_by_terms(&scan);
        return true;
    }
    if (scan.scope.len) {
        scan.kinds = KINDS_DEFINED & ~KIND_BIT(KIND_MACRO);
        run->distinct = true;
        emit_members(&scan);
    }
    /* In a picker most such names are half typed, and a macro that makes one is slow to find. */
    bool waits = query->best && !has_tags(run, scan.typed);
    if (!waits)
        emit_typed_name(&scan);
    emit_prefixed(&scan);
    if (waits)
        emit_typed_name(&scan);
    emit_scattered(&scan);
    scan.only_macros = true;
    if (scan.scope.len == 0) {
        emit_prefixed(&scan);
        emit_scattered(&scan);
    }
    return true;
}

/* Misspellings first, then names that begin as typed. */
static uint32_t score_nearness(const SymbolScan *scan, Str name)
{
    enum { ENDING_MAX_BYTES = 64 };
    unsigned distance = spelling_distance(scan->typed, name);
    if (distance != SPELLING_FAR)
        return 2 * ENDING_MAX_BYTES - distance;
    size_t ending = name.len - scan->typed.len;
    return str_starts_with(name, scan->typed) && ending < ENDING_MAX_BYTES
               ? (uint32_t)(ENDING_MAX_BYTES - ending)
               : 0;
}

bool find_near_names(Run *run)
{
    const Query *asked = run->query;
    Query query = *asked;
    query.best = query.best ? query.best : NEAR_ROWS;
    run->query = &query;
    SymbolScan scan = {.run = run,
                       .typed = query.target.text,
                       .kinds = KINDS_DEFINED,
                       .wanted = NEAR_NAMES,
                       .score = score_nearness};
    if (scan.typed.len)
        scan_and_emit(&scan);
    run->query = asked;
    return true;
}
