#include "resolve/c/special_methods.h"

#include "resolve/c/deduction.h"
#include "resolve/c/entity.h"
#include "resolve/c/traits.h"
#include "resolve/macros/expansions.h"
#include "resolve/state/tags.h"

static void offer(Viewpoint *view, Decl *decl, Decl *primary, Matches *out)
{
    if ((decl->flags & DECL_SPECIALISATION) && decl->qualifier && decl->hash == primary->hash &&
        decl->name_token[1].type == TOKEN_LESS && !matches_hold(*out, decl) &&
        entity_in_class(view, decl) == primary)
        scratch_push(view, out, (Match){decl, NULL, BECAUSE(ARGUMENT_TYPES)});
}

/* A template with no body of its own may get them from macros beside its class. */
static Matches all_of(Viewpoint *view, Decl *primary)
{
    MEMO(Matches, methods, MEMO_UNTIL_TRIM);
    Matches *all = memo_find(view, methods, (uintptr_t)primary);
    if (all)
        return *all;
    all = memo_begin(view, methods, (uintptr_t)primary);
    Decls decls = {0};
    TagList tags = tags_named(view, primary->name, TAGS_MEMBERS);
    for (size_t i = 0; i < tags.len; i++)
        if (tags.items[i].file == file_of(primary)->source.file ||
            (tags.len <= limits_most(LIMIT_DEFINING_FILES) &&
             str_equal(str_after_last(tags.items[i].tag.scope, ':'), primary->parent->name)))
            tags_locate(view, &tags.items[i], &decls);
    if (!primary->body)
        vec_each (Decl *, use, &file_of(primary)->unit->invocations)
            expansions_declarations(view, *use, &decls);
    vec_each (Decl *, decl, &decls)
        offer(view, *decl, primary, all);
    return *all;
}

static Verdict fits(Viewpoint *view, Decl *special, const Bindings *given)
{
    const Bindings *own = type_bind(view, NULL, (Spot){special, special->name_token}, NULL, NULL);
    Verdict verdict = VERDICT_YES;
    for (size_t i = 0; own && i < own->count; i++) {
        Type mine = type_bound(view, own, i);
        Type theirs = type_bound(view, given, i);
        verdict = verdict_of_both(verdict, type_is_known(mine) && type_is_known(theirs)
                                               ? verdict_of(type_is_same(view, mine, theirs))
                                               : VERDICT_PERHAPS);
    }
    return verdict;
}

Matches special_methods_choose(Viewpoint *view, Matches chosen, const Call *call)
{
    Decl *primary = chosen.len == 1 ? chosen.items[0].decl : NULL;
    if (!primary || !primary->templates || primary->kind != KIND_METHOD || primary->qualifier ||
        chosen.any_member)
        return chosen;
    Matches all = all_of(view, primary);
    if (all.len == 0)
        return chosen;
    CallValues values = call_values(view, call);
    const Bindings *given = deduction_of(&values, chosen.items[0]).bindings;
    Matches open = matches_copy(view, chosen, 0);
    Matches exact = {0};
    vec_each (Match, match, &all) {
        Verdict verdict = fits(view, match->decl, given);
        if (verdict != VERDICT_NO)
            scratch_push(view, verdict == VERDICT_YES ? &exact : &open, *match);
    }
    return exact.len ? exact : open;
}
