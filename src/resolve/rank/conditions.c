#include "resolve/rank/conditions.h"

#include "base/path.h"
#include "resolve/includes/architectures.h"
#include "resolve/includes/compile_commands.h"
#include "resolve/includes/visibility.h"
#include "resolve/preprocess/arms.h"
#include "resolve/preprocess/macro_state.h"
#include "resolve/preprocess/objects.h"
#include "resolve/preprocess/tour.h"

#include <strings.h>

bool conditions_is_fallback(const Decl *decl)
{
    const Directives *directives = &decl->unit->directives;
    const Directive *arm = directives_arm_at(directives, decl->name_token->text);
    for (; arm; arm = directives_outer_arm(directives, arm)) {
        const Directive *opening = &directives->items[arm->group];
        if (arm == opening ? arm->negated && str_equal(arm->subject, decl->name)
                           : !opening->negated && str_equal(opening->subject, decl->name))
            return true;
    }
    return false;
}

static bool is_weak(const Decl *decl)
{
    for (const Token *at = decl->extent.first;
         kind_is_function(decl->kind) && at < decl->name_token; at++)
        if (str_list_has("weak __weak __weak__", token_text(at)))
            return true;
    return false;
}

static bool is_disabled(const Decl *decl)
{
    const Directive *arm = directives_arm_at(&decl->unit->directives, decl->name_token->text);
    TokenRange condition = arm ? unit_condition(decl->unit, arm) : (TokenRange){0};
    return condition.first && condition.first + 1 == condition.end &&
           token_spells(condition.first, "0");
}

/* `#ifndef HAVE_NAME`, around the definition of `name`. */
static bool is_default(const Decl *decl)
{
    const Directive *arm = directives_arm_at(&decl->unit->directives, decl->name_token->text);
    if (!arm || !arm->negated || arm->subject.len <= decl->name.len ||
        arm == decl->unit->directives.items)
        return false;
    const char *ending = arm->subject.ptr + arm->subject.len - decl->name.len;
    return ending[-1] == '_' && strncasecmp(ending, decl->name.ptr, decl->name.len) == 0 &&
           decl->kind == KIND_FUNCTION && (decl->flags & DECL_STATIC);
}

bool conditions_yields(const Decl *decl)
{
    if (!decl->name_token)
        return false;
    return is_weak(decl) || (!file_is_expanded(decl) && (conditions_is_fallback(decl) ||
                                                         is_default(decl) || is_disabled(decl)));
}

static const Directive *arm_of(const Decl *decl)
{
    return directives_arm_at(&file_of(decl)->unit->directives, file_spelling(decl).ptr);
}

bool conditions_are_configured(Viewpoint *view)
{
    const Configuration *configuration = view->resolver->configuration;
    return (configuration && configuration->title.len) ||
           commands_options(view, viewpoint_path(view)).macros.len;
}

Truth conditions_keep(Viewpoint *view, const Decl *decl)
{
    File *file = file_of(decl);
    return arms_nested(view, file, arm_of(decl), NULL);
}

Truth conditions_build(Viewpoint *view, const Decl *decl)
{
    const File *file = file_of(decl);
    if (file != view->file && objects_is_left_out(view, file->source.path))
        return TRUTH_FALSE;
    Truth truth = conditions_keep(view, decl);
    return truth != TRUTH_FALSE && visibility_sees(view, file->source.file)
               ? truth_and(truth, tour_reaches(view, file))
               : truth;
}

static bool has_twin(const Decl *decl)
{
    Unit *unit = file_of(decl)->unit;
    const char *position = file_spelling(decl).ptr;
    for (const Directive *line = NULL; (line = unit_next_macro_line(unit, decl->name, line));)
        if (line->type == DIRECTIVE_DEFINE &&
            directives_exclude(&unit->directives, line->text.ptr, position))
            return true;
    for (Namesakes each = unit_named(unit, decl->name); namesakes_next(&each);)
        if (directives_exclude(&unit->directives, file_spelling(each.decl).ptr, position))
            return true;
    return false;
}

bool conditions_is_unconditional(const Decl *decl)
{
    const Directives *directives = &file_of(decl)->unit->directives;
    const Directive *arm = arm_of(decl);
    if (!arm || !decl->name.len)
        return true;
    /* Twins cover one #if between them, which leaves those around it. */
    bool covers_group = has_twin(decl);
    const char *position =
        covers_group ? directives->items[arm->group].text.ptr - 1 : file_spelling(decl).ptr;
    return !directives_is_conditional(directives, position) &&
           (covers_group || arm->is_guard || conditions_is_fallback(decl));
}

/* page_32.h is for a smaller word only if page_64.h lies beside it. */
static bool has_twin_for_64_bits(Viewpoint *view, Str path)
{
    Str stem = str_before_last(path, '.');
    if (!str_contains(path_base(stem), STR("_32")))
        return false;
    const Machine *machine = architectures_machine(view);
    if (machine && machine->word_bytes == 4)
        return false;
    char *twin = (char *)arena_str(view->scratch, path).ptr;
    char *digits = strstr(twin + path_parent(path).len, "_32") + 1;
    digits[0] = '6';
    digits[1] = '4';
    return snapshot_find_file(view->snapshot, (Str){twin, path.len}) != FILE_NONE;
}

static bool is_path_for_other_machine(Viewpoint *view, Str path)
{
    MEMO(bool, systems, MEMO_LASTING);
    uint64_t key = str_hash(path, 0);
    bool *is_other = memo_find(view, systems, key);
    if (!is_other) {
        is_other = memo_begin(view, systems, key);
        *is_other = machines_names_other_system(path);
    }
    return *is_other || has_twin_for_64_bits(view, path);
}

bool conditions_is_for_other_machine(Viewpoint *view, const Decl *decl)
{
    if (view->file && is_path_for_other_machine(view, view->file->source.path))
        return false;
    return conditions_keep(view, decl) <= TRUTH_LIKELY_FALSE ||
           is_path_for_other_machine(view, file_of(decl)->source.path);
}

bool conditions_is_for_this_system(const Decl *decl)
{
    return machines_system().len &&
           str_contains(path_base(file_of(decl)->source.path), machines_system());
}

bool conditions_is_shut_out(Viewpoint *view, const Decl *decl)
{
    return (conditions_are_configured(view) ? conditions_build : conditions_keep)(view, decl) ==
           TRUTH_FALSE;
}

bool conditions_is_switched_off(Viewpoint *view, const Decl *decl)
{
    File *file = file_of(decl);
    const Directive *arm = visibility_sees(view, file->source.file) ? arm_of(decl) : NULL;
    for (; arm; arm = directives_outer_arm(&file->unit->directives, arm)) {
        if (!arm->negated || arm->is_guard)
            continue;
        MacroState state = macro_state_of(view, arm->subject, (TextPlace){file, arm->text.ptr});
        if (!state.is_unheard_of && state.is_defined > TRUTH_LIKELY_FALSE)
            return true;
    }
    return false;
}
