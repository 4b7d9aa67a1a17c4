#include "match/fuzzy.h"
#include "match/spelling.h"
#include "query/answers.h"
#include "query/listing.h"

enum {
    NAMES_PER_ROW = 4, /* many names turn out to be clues that define nothing */
    NEAR_NAMES = 12,
    NEAR_ROWS = 40,
};

#define KIND_BIT(kind) (UINT32_C(1) << (kind))
#define KINDS_DEFINED (KIND_BIT(KIND_MACRO_ARGUMENT) - 1)
#define KINDS_LISTED (KINDS_DEFINED | KIND_BIT(KIND_MACRO_ARGUMENT) | KIND_BIT(KIND_MACRO_WORD))

typedef struct Survey Survey;

/* A look at every name in the index. */
struct Survey {
    Run *run;
    uint32_t (*score)(const Survey *survey, Str name); /* 0 leaves a name out */
    Str typed;
    Fuzzy fuzzy;
    uint32_t kinds;
    bool only_macros; /* it is of the names in files of nothing but macros, or of all the others */
    unsigned parts;
    atomic_uint next_part;
    pthread_mutex_t lock;
    Ranking names;
};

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
    if (!(kinds & survey->kinds))
        return true;
    uint32_t score = survey->score(survey, name);
    if (score)
        ranking_add(&share->names, name, score);
    return !run_is_over(survey->run);
}

static void survey_parts(void *context, unsigned worker)
{
    (void)worker;
    Survey *survey = context;
    Share share = {.survey = survey, .names = {.wanted = survey->names.wanted}};
    for (unsigned part; (part = atomic_fetch_add(&survey->next_part, 1)) < survey->parts;)
        snapshot_each_name(survey->run->snapshot, (Str){0}, part, survey->parts, visit_name,
                           &share);
    pthread_mutex_lock(&survey->lock);
    vec_each (Ranked, entry, &share.names.entries)
        ranking_add(&survey->names, entry->text, entry->score);
    pthread_mutex_unlock(&survey->lock);
    ranking_free(&share.names);
}

static void survey_and_emit(Survey *survey, size_t wanted, Str scope)
{
    enum { PARTS_PER_THREAD = 8 };
    unsigned threads = survey->run->settings->jobs;
    survey->names = (Ranking){.wanted = wanted};
    survey->parts = threads * PARTS_PER_THREAD;
    atomic_store(&survey->next_part, 0);
    pthread_mutex_init(&survey->lock, NULL);
    pool_run(threads, survey_parts, survey);
    pthread_mutex_destroy(&survey->lock);
    ranking_sort(&survey->names);
    listing_emit(survey->run, &survey->names, scope);
    ranking_free(&survey->names);
}

static uint32_t score_fuzzily(const Survey *survey, Str name)
{
    uint32_t score = fuzzy_score(&survey->fuzzy, name);
    return score && !str_equal(name, survey->typed) ? score : 0;
}

/* The name as typed comes first wherever it stands, even if no tag spells it. */
static void emit_typed_name(const Survey *survey, Str scope)
{
    Ranking exact = {0};
    if (survey->typed.len)
        ranking_add(&exact, survey->typed, fuzzy_score(&survey->fuzzy, survey->typed));
    listing_emit(survey->run, &exact, scope);
    ranking_free(&exact);
}

/* Cuts `Scope::name` or `Scope.name` in two. */
static Str take_scope(Str *letters)
{
    for (size_t end = letters->len; end > 0; end--) {
        Str head = str_slice(*letters, 0, end);
        size_t mark = str_ends_with(head, STR("::")) ? 2 : str_ends_with(head, STR("."));
        if (mark) {
            *letters = str_slice(*letters, end, letters->len);
            return str_slice(head, 0, end - mark);
        }
    }
    return (Str){0};
}

static bool wants_more(const Run *run)
{
    return !run_is_over(run) && (!run->query->best || run->rows_delivered < run->query->best);
}

bool answer_symbols(Run *run)
{
    const Query *query = run->query;
    Survey survey = {.run = run, .score = score_fuzzily, .typed = str_trim(query->target.text)};
    Str scope = take_scope(&survey.typed);
    survey.kinds = scope.len ? KINDS_DEFINED & ~KIND_BIT(KIND_MACRO) : KINDS_LISTED;
    fuzzy_init(&survey.fuzzy, survey.typed);
    /* A filter may drop any number of the best names. */
    size_t wanted = scope.len || query->paths.len ? 0 : query->best * NAMES_PER_ROW;
    emit_typed_name(&survey, scope);
    if (wants_more(run))
        survey_and_emit(&survey, wanted, scope);
    survey.only_macros = true;
    if (wants_more(run) && scope.len == 0)
        survey_and_emit(&survey, wanted, scope);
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

bool answer_near_names(Run *run)
{
    const Query *asked = run->query;
    Query query = *asked;
    query.best = query.best ? query.best : NEAR_ROWS;
    run->query = &query;
    Survey survey = {
        .run = run, .score = score_nearness, .typed = query.target.text, .kinds = KINDS_DEFINED};
    if (survey.typed.len)
        survey_and_emit(&survey, NEAR_NAMES, (Str){0});
    run->query = asked;
    return true;
}
