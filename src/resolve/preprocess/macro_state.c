#include "resolve/preprocess/macro_state.h"

#include "resolve/includes/architectures.h"
#include "resolve/includes/compile_commands.h"
#include "resolve/includes/fragments.h"
#include "resolve/includes/visibility.h"
#include "resolve/preprocess/arms.h"
#include "resolve/preprocess/tour.h"
#include "resolve/state/tags.h"

/* Past so many lines for one name in a file, the earlier ones leave it undecided. */
enum { MOST_LINES = 64 };

typedef struct {
    TextPlace place;
    const Directive *line;
    Truth truth;   /* it takes effect */
    Truth settles; /* after it, the name is defined or undefined as it says */
} MacroLine;

typedef VEC(MacroLine) MacroHistory; /* the latest first */

Decl *macro_state_define(Viewpoint *view, Str name, Str rest)
{
    MEMO(Decl *, macros, MEMO_UNTIL_TRIM);
    uint64_t key = str_hash(rest, str_hash(name, 0));
    Decl **known = memo_find(view, macros, key);
    if (known)
        return *known;
    Str text = arena_printf(view->scratch, "#define %.*s%s%.*s\n", STR_ARG(name),
                            str_starts_with(rest, STR("(")) ? "" : " ", STR_ARG(rest));
    Unit *unit = unit_read(text, FAMILY_C, view->scratch);
    vec_push(&view->resolver->files.expansions, unit);
    return *memo_begin(view, macros, key) = unit_macro(unit, unit->directives.items);
}

static Predefined by_command(Viewpoint *view, Str name, Str *rest)
{
    Predefined state = PREDEFINED_NOT_KNOWN;
    for (Str words = commands_options(view, viewpoint_path(view)).macros; words.len;) {
        Str word = str_take(&words, '\n');
        if (str_equal(configuration_word_name(word), name))
            state = configuration_word_meaning(word, view->scratch, rest);
    }
    return state;
}

static Predefined surely_predefined(Viewpoint *view, Str name, Str *rest)
{
    const Configuration *configuration = view->resolver->configuration;
    Predefined state = configuration_option(configuration, name, rest);
    if (!state)
        state = by_command(view, name, rest);
    if (!state) {
        state = configuration_setting(configuration, name, rest);
        /* A Makefile's flags for assembly are noted as what C lacks. */
        if (view->file->unit->is_assembly && !str_starts_with(name, STR("CONFIG_")) &&
            state == PREDEFINED_UNDEFINED)
            state = PREDEFINED_NOT_KNOWN;
    }
    const Machine *machine = state ? NULL : architectures_machine(view);
    return machine ? machines_predefine(machine, name, rest) : state;
}

static Predefined usually_predefined(Viewpoint *view, Str name, Str *rest)
{
    const Unit *unit = view->file->unit;
    /* By convention, builds pass the last to the assembler alone. */
    if (!str_list_has("__cplusplus __ASSEMBLER__ __ASSEMBLY__", name))
        return machines_usually_predefine(architectures_machine(view), name, rest);
    bool is_for_cxx = name.ptr[2] == 'c';
    *rest = is_for_cxx ? STR("201703L") : STR("1");
    return (is_for_cxx ? unit->is_cxx : unit->is_assembly) ? PREDEFINED_DEFINED
                                                           : PREDEFINED_UNDEFINED;
}

/* Before the first line. By the conventions of configure scripts and of Kconfig, `HAVE_X` and
 * `CONFIG_X` name features, and the code for a feature says more than that for its lack. */
static MacroState at_start(Viewpoint *view, Str name)
{
    MEMO(MacroState, names, MEMO_UNTIL_TRIM);
    uint64_t key = memo_key(view->file, NULL, str_hash(name, 0));
    const MacroState *known = memo_find(view, names, key);
    if (known)
        return *known;
    Str rest = {0};
    Truth if_defined = TRUTH_TRUE;
    Predefined predefined = surely_predefined(view, name, &rest);
    if (!predefined) {
        if_defined = TRUTH_LIKELY_TRUE;
        predefined = usually_predefined(view, name, &rest);
    }
    bool is_feature = str_starts_with(name, STR("HAVE_")) || str_starts_with(name, STR("CONFIG_"));
    MacroState state = {.is_unheard_of = !predefined};
    state.is_defined = predefined == PREDEFINED_DEFINED ? if_defined
                       : predefined                     ? truth_not(if_defined)
                       : is_feature                     ? TRUTH_ASSUMED_TRUE
                                                        : TRUTH_ASSUMED_FALSE;
    state.macro = predefined == PREDEFINED_DEFINED ? macro_state_define(view, name, rest) : NULL;
    state.certainty = truth_certainty(state.is_defined);
    return *memo_begin(view, names, key) = state;
}

static MacroLine weigh(Viewpoint *view, File *file, const Directive *line, TextPlace place)
{
    const Directives *directives = &file->unit->directives;
    const char *given = file == place.file ? place.position : NULL;
    MacroLine weighed = {{file, line->text.ptr}, line, TRUTH_FALSE, TRUTH_FALSE};
    if (given && directives_exclude(directives, line->text.ptr, given))
        return weighed;
    const Directive *arm = directives_arm_at(directives, line->text.ptr);
    weighed.settles = weighed.truth = arms_nested(view, file, arm, given);
    /* After `#ifndef X`, `#define X`, it is defined in either case. */
    if (arm && arm->type == DIRECTIVE_IF && arm->tests_name &&
        str_equal(arm->subject, line->subject) && arm->negated == (line->type == DIRECTIVE_DEFINE))
        weighed.settles = arms_nested(view, file, directives_outer_arm(directives, arm), given);
    Truth reach = file == place.file || weighed.settles == TRUTH_FALSE ? TRUTH_TRUE
                                                                       : tour_reaches(view, file);
    /* A fragment has other hosts, and stands in the middle of this one. */
    if (file != place.file && fragments_host(view, view->file))
        reach = truth_and(reach, TRUTH_ASSUMED_TRUE);
    weighed.truth = truth_and(weighed.truth, reach);
    weighed.settles = truth_and(weighed.settles, reach);
    return weighed;
}

static void insert(Viewpoint *view, MacroHistory *history, MacroLine line)
{
    scratch_push(view, history, line);
    size_t i = history->len - 1;
    for (; i > 0 && tour_precedes(view, history->items[i - 1].place, line.place); i--)
        history->items[i] = history->items[i - 1];
    history->items[i] = line;
}

static void add_lines(Viewpoint *view, File *file, Str name, TextPlace place, MacroHistory *history)
{
    Unit *unit = file ? file_unit(file) : NULL;
    const Directive *line =
        unit ? unit_macro_line_before(unit, name, file == place.file ? place.position : NULL)
             : NULL;
    for (size_t count = 1; line; line = unit_macro_line_before(unit, name, line->text.ptr)) {
        if (!tour_precedes(view, (TextPlace){file, line->text.ptr}, place))
            continue;
        MacroLine weighed = weigh(view, file, line, place);
        if (count++ == MOST_LINES)
            weighed.settles = weighed.truth = TRUTH_ASSUMED_TRUE;
        insert(view, history, weighed);
        if (weighed.truth == TRUTH_TRUE || count > MOST_LINES)
            break;
    }
}

static MacroHistory history_of(Viewpoint *view, Str name, TextPlace place)
{
    MacroHistory history = {0};
    add_lines(view, place.file, name, place, &history);
    if (view->file != place.file)
        add_lines(view, view->file, name, place, &history);
    TagList tags = tags_named(view, name, TAGS_MACROS);
    for (size_t i = 0; i < tags.len; i++) {
        FileId id = tags.items[i].file;
        if ((i == 0 || id != tags.items[i - 1].file) && id != place.file->source.file &&
            id != view->file->source.file && visibility_sees(view, id))
            add_lines(view, file_by_id(view, id), name, place, &history);
    }
    return history;
}

/* Many headers count on what their users have defined. One user shows what is likely. */
static MacroState as_user_has_it(Viewpoint *view, Str name, TextPlace place, MacroState own)
{
    const Source *viewer = &view->file->source;
    if (viewer->file == FILE_NONE || language_is_unit(viewer->path) ||
        tags_named(view, name, TAGS_MACROS).len == 0)
        return own;
    File *user = file_by_id(view, includers_likeliest_user(view, viewer->file));
    if (!user || !language_is_unit(user->source.path) || !file_unit(user))
        return own;
    MacroState state = macro_state_of(viewpoint_from(view, user), name, place);
    /* What it defines for itself, other users do not. */
    if (state.macro && file_of(state.macro) == user)
        return own;
    state.is_defined = truth_or(truth_and(state.is_defined, TRUTH_LIKELY_TRUE), TRUTH_LIKELY_FALSE);
    state.certainty = certainty_of_both(state.certainty, CERTAINTY_LIKELY);
    return state;
}

MacroState macro_state_of(Viewpoint *view, Str name, TextPlace place)
{
    view = viewpoint_from(view, view->file ? view->file : place.file);
    MacroState state = at_start(view, name);
    MacroHistory history = history_of(view, name, place);
    if (history.len == 0 && state.is_unheard_of)
        return as_user_has_it(view, name, place, state);
    /* What the tree defines for itself seldom comes from outside too. */
    if (state.is_unheard_of)
        state =
            (MacroState){TRUTH_LIKELY_FALSE, .certainty = CERTAINTY_LIKELY, .is_unheard_of = true};
    for (size_t i = history.len; i-- > 0;) {
        const MacroLine *it = &history.items[i];
        bool defines = it->line->type == DIRECTIVE_DEFINE;
        state.is_defined = defines ? truth_or(state.is_defined, it->settles)
                                   : truth_and(state.is_defined, truth_not(it->settles));
        state.is_unheard_of &= !defines || it->truth == TRUTH_FALSE;
        if (truth_holds(it->truth)) {
            state.macro = defines ? unit_macro(it->place.file->unit, it->line) : NULL;
            state.certainty = CERTAINTY_SURE;
        }
        state.certainty = certainty_of_both(state.certainty, truth_certainty(it->truth));
    }
    return state;
}

MacroState macro_state_of_token(Viewpoint *view, const Token *name, TextPlace place)
{
    MacroState state = macro_state_of(view, token_text(name), place);
    bool is_lacking = (name->flags & TOKEN_PASTED) && state.is_unheard_of &&
                      !truth_holds(state.is_defined) &&
                      tags_named(view, token_text(name), TAGS_MACROS).len == 0;
    return is_lacking ? (MacroState){TRUTH_FALSE, NULL, CERTAINTY_SURE, true} : state;
}
