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

typedef struct Survey Survey;

/* A look at the names in the index. */
struct Survey {
    Run *run;
    Str typed;
    Str scope;
    Fuzzy fuzzy;
    uint32_t kinds;
    size_t wanted;
    uint32_t (*score)(const Survey *survey, Str name); /* 0 leaves a name out */
    bool only_macros; /* it is of the names in files of nothing but macros, or of all the others */
    bool only_start;  /* it is of the names that begin with the first typed letters, in any case */

    unsigned parts;
    atomic_uint next_part;
    pthread_mutex_t lock;
    Ranking names;
};

/* One thread's part in it. */
typedef struct {
    const Survey *survey;
    Ranking names;
} Share;

static bool visit_name(void *context, Str name, uint32_t kinds, bool only_macros)
{
    Share *share = context;
    const Survey *survey = share->survey;
    if (only_macros != survey->only_macros)
        return !only_macros;
    uint32_t score = kinds & survey->kinds ? survey->score(survey, name) : 0;
    if (score)
        ranking_add(&share->names, name, score);
    return !run_is_over(survey->run);
}

static void survey_part(Share *share, unsigned part)
{
    const Survey *survey = share->survey;
    Str start = str_slice(survey->typed, 0, survey->only_start ? START_BYTES : 0);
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
            snapshot_each_name(survey->run->snapshot, (Str){spelling, start.len}, part,
                               survey->parts, visit_name, share);
    }
}

static void survey_parts(void *context, unsigned worker)
{
    (void)worker;
    Survey *survey = context;
    Share share = {.survey = survey, .names = {.wanted = survey->wanted}};
    for (unsigned part; (part = atomic_fetch_add(&survey->next_part, 1)) < survey->parts;)
        survey_part(&share, part);
    pthread_mutex_lock(&survey->lock);
    vec_each (Ranked, entry, &share.names.entries)
        ranking_add(&survey->names, entry->text, entry->score);
    pthread_mutex_unlock(&survey->lock);
    ranking_free(&share.names);
}

/* Leaves the best in `names`, for the caller to free. */
static void survey_names(Survey *survey)
{
    unsigned threads = survey->run->settings->jobs;
    survey->names = (Ranking){.wanted = survey->wanted};
    survey->parts = threads * PARTS_PER_THREAD;
    atomic_store(&survey->next_part, 0);
    pthread_mutex_init(&survey->lock, NULL);
    pool_run(threads, survey_parts, survey);
    pthread_mutex_destroy(&survey->lock);
    ranking_sort(&survey->names);
}

static void survey_and_emit(Survey *survey)
{
    if (run_is_satisfied(survey->run))
        return;
    survey_names(survey);
    listing_emit(survey->run, &survey->names, survey->scope, false);
    ranking_free(&survey->names);
}

static uint32_t score_prefixed(const Survey *survey, Str name)
{
    return fuzzy_is_prefix(&survey->fuzzy, name) && !str_equal(name, survey->typed)
               ? fuzzy_score(&survey->fuzzy, name)
               : 0;
}

static uint32_t score_scattered(const Survey *survey, Str name)
{
    uint32_t score = fuzzy_score(&survey->fuzzy, name);
    return score && !fuzzy_is_prefix(&survey->fuzzy, name) ? score : 0;
}

/* Names that begin as typed rank first, and only a small part of the index can hold them. */
static void emit_prefixed(Survey *survey)
{
    survey->only_start = true;
    survey->score = score_prefixed;
    if (survey->fuzzy.terms == 1)
        survey_and_emit(survey);
}

static void emit_scattered(Survey *survey)
{
    survey->only_start = false;
    survey->score = score_scattered;
    survey_and_emit(survey);
}

/* The name as typed comes first wherever it stands, even if no tag spells it. */
static void emit_typed_name(const Survey *survey)
{
    Ranking exact = {0};
    if (survey->fuzzy.terms == 1)
        ranking_add(&exact, survey->typed, fuzzy_score(&survey->fuzzy, survey->typed));
    listing_emit(survey->run, &exact, survey->scope, false);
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
static void emit_members(const Survey *survey)
{
    Run *run = survey->run;
    Str type = str_after_last(survey->scope, ':');
    Strs names = {0};
    Ranking ranking = {0};
    members_list(run->snapshot, run_resolver(run), type, &names);
    vec_each (Str, name, &names) {
        uint32_t score = fuzzy_score(&survey->fuzzy, *name);
        if (score != FUZZY_NO_MATCH)
            ranking_add(&ranking, *name, score);
    }
    ranking_sort(&ranking);
    listing_emit(run, &ranking, survey->scope, true);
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
static Survey last_term_in_scope(const Survey *whole)
{
    Survey survey = {.run = whole->run,
                     .typed = str_after_last(whole->typed, ' '),
                     .kinds = KINDS_DEFINED & ~KIND_BIT(KIND_MACRO)};
    survey.scope = str_trim(str_slice(whole->typed, 0, whole->typed.len - survey.typed.len));
    fuzzy_init(&survey.fuzzy, survey.typed);
    return survey;
}

static uint32_t score_exact(const Survey *survey, Str name)
{
    uint32_t score = name.len == survey->typed.len ? fuzzy_score(&survey->fuzzy, name) : 0;
    return fuzzy_is_exact(score) ? score : 0;
}

/* Where the last term but one is a type's name, its members that begin with the last lead. */
static void emit_members_by_terms(const Survey *scoped)
{
    Run *run = scoped->run;
    Survey types = {.run = run,
                    .typed = str_after_last(scoped->scope, ' '),
                    .kinds = KIND_BIT(KIND_STRUCT) | KIND_BIT(KIND_UNION) | KIND_BIT(KIND_CLASS) |
                             KIND_BIT(KIND_ENUM),
                    .score = score_exact,
                    .only_start = true};
    fuzzy_init(&types.fuzzy, types.typed);
    survey_names(&types);
    Str outer = str_slice(scoped->scope, 0, scoped->scope.len - types.typed.len);
    vec_each (Ranked, type, &types.names.entries) {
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
static void emit_by_terms(Survey *survey)
{
    Survey scoped = last_term_in_scope(survey);
    survey->run->distinct = true;
    emit_members_by_terms(&scoped);
    emit_scattered(survey);
    emit_typed_name(&scoped);
    emit_prefixed(&scoped);
    emit_scattered(&scoped);
    survey->only_macros = true;
    emit_scattered(survey);
}

bool find_symbols(Run *run)
{
    const Query *query = run->query;
    Survey survey = {.run = run, .typed = str_trim(query->target.text), .kinds = KINDS_LISTED};
    survey.scope = take_scope(&survey.typed);
    fuzzy_init(&survey.fuzzy, survey.typed);
    /* A filter may drop any number of the best names. */
    survey.wanted = survey.scope.len || query->paths.len ? 0 : query->best * NAMES_PER_ROW;
    if (survey.scope.len == 0 && str_contains(survey.typed, STR(" "))) {
        emit_by_terms(&survey);
        return true;
    }
    if (survey.scope.len) {
        survey.kinds = KINDS_DEFINED & ~KIND_BIT(KIND_MACRO);
        run->distinct = true;
        emit_members(&survey);
    }
    /* In a picker most such names are half typed, and a macro that makes one is slow to find. */
    bool waits = query->best && !has_tags(run, survey.typed);
    if (!waits)
        emit_typed_name(&survey);
    emit_prefixed(&survey);
    if (waits)
        emit_typed_name(&survey);
    emit_scattered(&survey);
    survey.only_macros = true;
    if (survey.scope.len == 0) {
        emit_prefixed(&survey);
        emit_scattered(&survey);
    }
    return true;
}

/* Misspellings first, then names that begin as typed. */
static uint32_t score_nearness(const Survey *survey, Str name)
{
    enum { ENDING_MAX_BYTES = 64 };
    unsigned distance = spelling_distance(survey->typed, name);
    if (distance != SPELLING_FAR)
        return 2 * ENDING_MAX_BYTES - distance;
    size_t ending = name.len - survey->typed.len;
    return str_starts_with(name, survey->typed) && ending < ENDING_MAX_BYTES
               ? (uint32_t)(ENDING_MAX_BYTES - ending)
               : 0;
}

bool find_near_names(Run *run)
{
    const Query *asked = run->query;
    Query query = *asked;
    query.best = query.best ? query.best : NEAR_ROWS;
    run->query = &query;
    Survey survey = {.run = run,
                     .typed = query.target.text,
                     .kinds = KINDS_DEFINED,
                     .wanted = NEAR_NAMES,
                     .score = score_nearness};
    if (survey.typed.len)
        survey_and_emit(&survey);
    run->query = asked;
    return true;
}
