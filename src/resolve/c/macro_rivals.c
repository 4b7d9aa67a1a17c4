#include "resolve/c/macro_rivals.h"

#include "resolve/c/lookup.h"
#include "resolve/includes/visibility.h"
#include "resolve/preprocess/tour.h"
#include "resolve/rank/conditions.h"
#include "resolve/state/tags.h"

/* Would the macro, if it were in force, break the prototype that follows it in every build? */
static bool is_spoiled_by(Viewpoint *view, Matches rivals, const Decl *macro)
{
    vec_each (Match, match, &rivals) {
        const Decl *decl = match->decl;
        if (macro->parameters && kind_is_function(decl->kind) && !file_is_expanded(decl) &&
            conditions_build(view, decl) == TRUTH_TRUE &&
            tour_precedes(view, (TextPlace){file_of(macro), macro->name.ptr},
                          (TextPlace){file_of(decl), decl->name_token->text}))
            return true;
    }
    return false;
}

/* Of one file. No build has one without the other. */
static bool are_in_one_arm(const Decl *macro, const Decl *decl)
{
    const Directives *directives = &macro->unit->directives;
    return !file_is_expanded(decl) && directives_arm_at(directives, macro->name.ptr) ==
                                          directives_arm_at(directives, decl->name_token->text);
}

Matches macro_rivals_add(Viewpoint *view, Spot spot, Matches macros, Want want)
{
    Decl *macro = macros.items[0].decl;
    if (tags_named(view, macro->name, TAGS_GLOBALS).len == 0 &&
        !conditions_is_shut_out(view, macro))
        return macros;
    Truth is_built = conditions_build(view, macro);
    bool is_unlikely =
        is_built <= TRUTH_LIKELY_FALSE || conditions_is_for_other_machine(view, macro);
    bool is_certain = !is_unlikely && visibility_is_certain(view, file_of(macro)->source.file);
    if (is_built == TRUTH_TRUE || (is_certain && conditions_is_unconditional(macro)))
        return macros;
    Matches rivals = lookup_name(view, spot, macro->name, want, NULL);
    vec_each (Match, match, &rivals)
        if ((file_of(match->decl) == file_of(macro) &&
             (is_certain || are_in_one_arm(macro, match->decl))) ||
            (match->evidence & BECAUSE(NOT_INCLUDED)))
            return macros;
    if (is_certain && truth_holds(is_built) && !is_spoiled_by(view, rivals, macro) &&
        !conditions_is_switched_off(view, macro) &&
        !directives_is_conditional(&macro->unit->directives, macro->name.ptr))
        return macros;
    bool is_macro_likelier = rivals.len && !is_unlikely &&
                             (conditions_yields(rivals.items[0].decl) ||
                              conditions_build(view, rivals.items[0].decl) <= TRUTH_LIKELY_FALSE ||
                              (is_certain && !is_spoiled_by(view, rivals, macro)));
    Matches all = matches_copy(view, is_macro_likelier ? macros : rivals, 0);
    matches_append(view, &all, is_macro_likelier ? rivals : macros, 0);
    return all;
}
