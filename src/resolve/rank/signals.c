#include "resolve/rank/signals.h"

#include "base/memory.h"
#include "base/path.h"
#include "resolve/includes/architectures.h"
#include "resolve/includes/compile_commands.h"
#include "resolve/includes/includes.h"
#include "resolve/includes/nearness.h"
#include "resolve/includes/visibility.h"
#include "resolve/preprocess/objects.h"
#include "resolve/rank/conditions.h"
#include "resolve/rank/stubs.h"

/* Higher is better. Where a candidate has no `decl`, a signal that needs one does not object. */
typedef uint64_t Measure(const Ranker *ranker, const Candidate *it);

static FileId id_of(const Candidate *it)
{
    return it->decl ? file_of(it->decl)->source.file : FILE_NONE;
}

static bool is_own(const Ranker *ranker, const Candidate *it)
{
    return ranker->from && str_equal(it->path, ranker->from->source.path);
}

/* A variable that a linker script defines has only its `extern` line to show for all its uses. */
static uint64_t is_definition(const Ranker *ranker, const Candidate *it)
{
    return !it->is_declaration || (ranker->mode == RANK_LOOKUP && signals_is_external(it)) ||
           (it->uses && it->uses == ranker->most_uses);
}

/* Twins in one file share its fate, and without a configuration few includes are decided. */
static Truth truth_of(const Ranker *ranker, const Candidate *it)
{
    if (!it->decl)
        return objects_is_left_out(ranker->view, it->path) ? TRUTH_FALSE : TRUTH_TRUE;
    return (ranker->asks_includes ? conditions_build : conditions_keep)(ranker->view, it->decl);
}

static uint64_t is_not_left_out(const Ranker *ranker, const Candidate *it)
{
    return truth_of(ranker, it) != TRUTH_FALSE;
}

static uint64_t is_likely_built(const Ranker *ranker, const Candidate *it)
{
    return truth_of(ranker, it) > TRUTH_LIKELY_FALSE;
}

static uint64_t is_built_by_default(const Ranker *ranker, const Candidate *it)
{
    return truth_holds(truth_of(ranker, it));
}

/* With a configuration, the question is what that build takes, even if it is a stub. */
static uint64_t is_built_as_configured(const Ranker *ranker, const Candidate *it)
{
    return conditions_are_configured(ranker->view) && is_built_by_default(ranker, it);
}

static uint64_t preference(const Ranker *ranker, const Candidate *it)
{
    return nearness_preference(ranker->view->settings, it->path);
}

static uint64_t is_compiled(const Ranker *ranker, const Candidate *it)
{
    return ranker->asks_build && commands_cover(ranker->view, it->path);
}

static uint64_t fits_architecture(const Ranker *ranker, const Candidate *it)
{
    return architectures_fit(ranker->view, it->path) >= 0 || is_own(ranker, it);
}

static uint64_t uses(const Ranker *ranker, const Candidate *it)
{
    (void)ranker;
    return it->uses;
}

static uint64_t fits_machine(const Ranker *ranker, const Candidate *it)
{
    return !it->decl || !conditions_is_for_other_machine(ranker->view, it->decl);
}

static uint64_t is_always_available(const Ranker *ranker, const Candidate *it)
{
    return !it->decl || signals_is_external(it) || !ranker->view->file ||
           visibility_is_certain(ranker->view, id_of(it));
}

static uint64_t is_no_default(const Ranker *ranker, const Candidate *it)
{
    return !it->decl ||
           !(conditions_yields(it->decl) ||
             (!signals_is_external(it) && conditions_is_switched_off(ranker->view, it->decl)));
}

static uint64_t is_shared(const Ranker *ranker, const Candidate *it)
{
    (void)ranker;
    return !it->is_static || !language_is_unit(it->path);
}

static uint64_t is_no_stub(const Ranker *ranker, const Candidate *it)
{
    (void)ranker;
    return !it->decl || !stubs_is_stub(it->decl);
}

/* Is it reached through the linker, and not through a header that the viewer sees? */
static bool is_linked(const Ranker *ranker, const Candidate *it)
{
    return it->decl && signals_is_external(it) &&
           !(ranker->mode == RANK_LOOKUP && visibility_sees(ranker->view, id_of(it)));
}

static uint64_t linkage(const Ranker *ranker, const Candidate *it)
{
    return it->decl && it->kind == KIND_MACRO ? 0 : 1 + is_linked(ranker, it);
}

static uint64_t is_in_sight(const Ranker *ranker, const Candidate *it)
{
    return is_linked(ranker, it) || visibility_sees(ranker->view, id_of(it));
}

static uint64_t is_same_file(const Ranker *ranker, const Candidate *it)
{
    return is_own(ranker, it);
}

static uint64_t is_always_included(const Ranker *ranker, const Candidate *it)
{
    return !is_linked(ranker, it) && visibility_is_certain(ranker->view, id_of(it));
}

static Str stem_of(Str path)
{
    return str_before_last(path_base(path), '.');
}

uint64_t signals_kinship(const Ranker *ranker, const Candidate *it)
{
    enum { INCLUDES_HEADER = 1, NAMED_AFTER = 2 };
    if (str_equal(stem_of(it->path), it->decl->name))
        return NAMED_AFTER;
    uint64_t best = 0;
    vec_each (File *, header, &ranker->headers) {
        if (!includes_directly(ranker->view, viewpoint_path(ranker->view), id_of(it),
                               (*header)->source.file))
            continue;
        if (str_starts_with(stem_of(it->path), stem_of((*header)->source.path)))
            return NAMED_AFTER;
        best = INCLUDES_HEADER;
    }
    return best;
}

static uint64_t kinship(const Ranker *ranker, const Candidate *it)
{
    return is_linked(ranker, it) ? signals_kinship(ranker, it) : 0;
}

static uint64_t is_for_this_system(const Ranker *ranker, const Candidate *it)
{
    (void)ranker;
    return it->decl && kind_is_function(it->kind) && conditions_is_for_this_system(it->decl);
}

static uint64_t is_unconditional(const Ranker *ranker, const Candidate *it)
{
    (void)ranker;
    return !it->decl || conditions_is_unconditional(it->decl);
}

static uint64_t is_no_member(const Ranker *ranker, const Candidate *it)
{
    (void)ranker;
    const Decl *decl = it->decl;
    bool is_nested =
        decl &&
        ((decl->parent && kind_is_record(decl->parent->kind) && !(decl->flags & DECL_FRIEND)) ||
         (decl->qualifier && !kind_is_tag(decl->kind)));
    return !is_nested && it->kind != KIND_MEMBER && it->kind != KIND_METHOD;
}

/* Functions and types come before macros and aliases, and those before data. What only one source
 * file can name comes last. */
static uint64_t weight_of_kind(const Ranker *ranker, const Candidate *it)
{
    (void)ranker;
    if (signals_is_external(it) || kind_is_tag(it->kind))
        return it->kind == KIND_VARIABLE ? 3 : 4;
    if (it->kind == KIND_LABEL || it->kind == KIND_OTHER ||
        (language_is_unit(it->path) && it->kind != KIND_METHOD))
        return 0;
    return it->kind == KIND_MEMBER || it->kind == KIND_ENUMERATOR ? 1 : 2;
}

/* `Name = None` in Python and `int count;` in C may only hold the place of another definition. */
static uint64_t has_value(const Ranker *ranker, const Candidate *it)
{
    (void)ranker;
    return it->kind != KIND_VARIABLE || (it->decl && it->decl->value.first);
}

static uint64_t is_general(const Ranker *ranker, const Candidate *it)
{
    bool is_register_map =
        id_of(it) != FILE_NONE &&
        (snapshot_file(ranker->view->snapshot, id_of(it)).flags & FILE_ONLY_MACROS);
    return !is_register_map && !(it->decl && (it->decl->flags & DECL_SPECIALISATION));
}

/* Of two included #defines, the compiler has the last in mind. */
static uint64_t include_order(const Ranker *ranker, const Candidate *it)
{
    return signals_is_external(it) ? SIZE_MAX : visibility_order(ranker->view, id_of(it));
}

static uint64_t nearness(const Ranker *ranker, const Candidate *it)
{
    return (uint64_t)nearness_shared(ranker->origin, it->path);
}

static uint64_t is_outside_tests(const Ranker *ranker, const Candidate *it)
{
    (void)ranker;
    for (Str rest = it->path; rest.len;)
        if (str_list_has("test tests testdata __tests__", str_take(&rest, '/')))
            return false;
    return true;
}

/* The viewer's architecture stands in for the top of the tree, so its folder costs no depth. */
static uint64_t shallowness(const Ranker *ranker, const Candidate *it)
{
    bool fits = architectures_fit(ranker->view, it->path) > 0;
    int depth = nearness_depth(it->path) - (fits ? 2 : 0);
    return (UINT32_MAX - (uint64_t)(depth > 0 ? depth : 0)) * 2 + fits;
}

static uint64_t body_bytes(const Ranker *ranker, const Candidate *it)
{
    (void)ranker;
    const Token *body = it->decl && kind_is_function(it->kind) ? it->decl->body : NULL;
    return body && (body->flags & TOKEN_FOLDED) ? (uint64_t)(body[1].text - body->text) : 0;
}

typedef enum { ALWAYS, AT_A_PLACE, BY_NAME } SignalUse;

/* clang-format off */
static const struct {
    const char *phrase;
    Measure *measure;
    SignalStrength strength;
    SignalUse use;
} signals[] = {
    {"a definition",                            is_definition,       SIGNAL_FIRM,   ALWAYS},
    {"not left out by the build",               is_not_left_out,     SIGNAL_BUILD,  ALWAYS},
    {"in a preferred path",                     preference,          SIGNAL_FIRM,   ALWAYS},
    {"compiled by the build",                   is_compiled,         SIGNAL_FIRM,   ALWAYS},
    {"for this architecture",                   fits_architecture,   SIGNAL_FIRM,   ALWAYS},
    {"more uses of the name mean it",           uses,                SIGNAL_LIKELY, BY_NAME},
    {"for this system and word size",           fits_machine,        SIGNAL_LIKELY, ALWAYS},
    {"kept by a usual compiler here",           is_likely_built,     SIGNAL_LIKELY, ALWAYS},
    {"kept if only the configuration is defined", is_built_as_configured, SIGNAL_LIKELY, ALWAYS},
    {"there in every build",                    is_always_available, SIGNAL_LIKELY, ALWAYS},
    {"not a default, weak or switched off",     is_no_default,       SIGNAL_LIKELY, ALWAYS},
    {"not static",                              is_shared,           SIGNAL_WEAK,   BY_NAME},
    {"not a stub",                              is_no_stub,          SIGNAL_WEAK,   ALWAYS},
    {"linked, or at least not a macro",         linkage,             SIGNAL_WEAK,   AT_A_PLACE},
    {"in an included file",                     is_in_sight,         SIGNAL_WEAK,   AT_A_PLACE},
    {"in this file",                            is_same_file,        SIGNAL_WEAK,   AT_A_PLACE},
    {"included outside any #if",                is_always_included,  SIGNAL_WEAK,   AT_A_PLACE},
    {"its file belongs to the declaring header", kinship,            SIGNAL_WEAK,   AT_A_PLACE},
    {"in a file named for this system",         is_for_this_system,  SIGNAL_WEAK,   AT_A_PLACE},
    {"kept if nothing else is defined",         is_built_by_default, SIGNAL_WEAK,   ALWAYS},
    {"outside any #if",                         is_unconditional,    SIGNAL_WEAK,   AT_A_PLACE},
    {"not a member",                            is_no_member,        SIGNAL_WEAK,   BY_NAME},
    {"a weightier kind of thing",               weight_of_kind,      SIGNAL_WEAK,   BY_NAME},
    {"not a specialisation or a generated list", is_general,         SIGNAL_WEAK,   ALWAYS},
    {"included later",                          include_order,       SIGNAL_WEAK,   AT_A_PLACE},
    {"in a nearer folder",                      nearness,            SIGNAL_WEAK,   ALWAYS},
    {"outside tests",                           is_outside_tests,    SIGNAL_WEAK,   ALWAYS},
    {"has a value",                             has_value,           SIGNAL_WEAK,   ALWAYS},
    {"nearer the top of the tree",              shallowness,         SIGNAL_WEAK,   ALWAYS},
    {"has the longer body",                     body_bytes,          SIGNAL_WEAK,   AT_A_PLACE},
};
/* clang-format on */

_Static_assert(EVIDENCE_FIRST_SIGNAL + COUNT_OF(signals) <= 64, "each signal needs a bit");

const char *signals_phrase(int number)
{
    return signals[number].phrase;
}

static uint64_t measure(const Ranker *ranker, size_t signal, const Candidate *it)
{
    bool applies = signals[signal].use != (ranker->from ? BY_NAME : AT_A_PLACE);
    return applies ? signals[signal].measure(ranker, it) : 0;
}

int signals_compare(const Ranker *ranker, SignalStrength strength, const Candidate *one,
                    const Candidate *other)
{
    for (size_t signal = 0; signal < COUNT_OF(signals); signal++) {
        if (signals[signal].strength != strength)
            continue;
        uint64_t mine = measure(ranker, signal, one);
        uint64_t theirs = measure(ranker, signal, other);
        if (mine != theirs)
            return mine > theirs ? 1 : -1;
    }
    return 0;
}

static int by_score_and_place(const void *one, const void *other)
{
    const Candidate *a = one;
    const Candidate *b = other;
    if (a->score != b->score)
        return a->score > b->score ? -1 : 1;
    int order = str_compare(a->path, b->path);
    return order ? order : (a->position > b->position) - (a->position < b->position);
}

/* Sorts by the first signal from `signal` on that differs, and then each run of equals by the
 * rest. So a costly signal is measured only where the others leave a tie. */
static void sort_from(const Ranker *ranker, size_t signal, Candidate *items, size_t count)
{
    bool differs = false;
    for (; count > 1 && signal < COUNT_OF(signals) && !differs; signal++)
        for (size_t i = 0; i < count; i++) {
            items[i].score = measure(ranker, signal, &items[i]);
            differs |= items[i].score != items[0].score;
        }
    qsort(items, count, sizeof *items, by_score_and_place);
    for (size_t first = 0, end = 0; differs && first < count; first = end) {
        while (end < count && items[end].score == items[first].score)
            end++;
        sort_from(ranker, signal, items + first, end - first);
        if (end < count && !items[end].is_declaration)
            items[end - 1].evidence = UINT64_C(1) << (EVIDENCE_FIRST_SIGNAL + signal - 1);
    }
}

Candidate signals_candidate_of(const Decl *decl)
{
    const File *file = file_of(decl);
    return (Candidate){.path = file->source.path,
                       .position = file_offset(file, file_spelling(decl).ptr),
                       .kind = decl->kind,
                       .is_declaration = decl->flags & DECL_ONLY_DECLARES,
                       .is_static = decl->flags & DECL_STATIC,
                       .decl = decl};
}

void signals_prepare(Ranker *ranker, const Candidate *candidates, size_t count)
{
    Viewpoint *view = ranker->view;
    bool is_configured = conditions_are_configured(view);
    ranker->asks_build = !ranker->from || commands_cover(view, ranker->from->source.path);
    for (const Candidate *it = candidates; it < candidates + count; it++) {
        ranker->asks_includes |= is_configured && !str_equal(it->path, candidates->path);
        ranker->most_uses = it->uses > ranker->most_uses ? it->uses : ranker->most_uses;
        if (!ranker->from || !it->is_declaration || !signals_is_external(it) ||
            !visibility_sees(view, id_of(it)))
            continue;
        /* A definition lies near the header that declares it, wherever it is used from. */
        if (ranker->headers.len == 0)
            ranker->origin = it->path;
        if (ranker->headers.len == 0 || vec_last(&ranker->headers) != file_of(it->decl))
            scratch_push(view, &ranker->headers, file_of(it->decl));
    }
}

void signals_sort(Ranker *ranker, Candidate *candidates, size_t count)
{
    if (count < 2)
        return;
    signals_prepare(ranker, candidates, count);
    sort_from(ranker, 0, candidates, count);
}
