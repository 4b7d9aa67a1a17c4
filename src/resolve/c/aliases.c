#include "resolve/c/aliases.h"

#include "resolve/c/expression.h"
#include "resolve/c/lookup.h"
#include "resolve/c/meaning.h"
#include "resolve/c/members.h"
#include "resolve/includes/visibility.h"
#include "resolve/macros/expansions.h"
#include "resolve/macros/in_force.h"
#include "resolve/rank/stubs.h"
#include "resolve/state/tags.h"
#include "syntax/c_parser/macro.h"

Matches aliases_member(Viewpoint *view, Type type, const Decl *macro)
{
    Matches found = {0};
    for (const Token *at = macro->value.first; at < macro->value.end; at = token_next(at)) {
        if (at->type == TOKEN_OPEN_SQUARE)
            type = expression_dereference(view, type);
        if (at->type != TOKEN_NAME)
            continue;
        found = members_find(view, type, token_text(at), WANT_ANY);
        Matches inner = found.len ? (Matches){0}
                                  : in_force_invoked(view, unit_descend((Decl *)macro, at), false);
        if (inner.len && macro_alias_target(inner.items[0].decl) && limits_enter(view)) {
            found = aliases_member(view, type, inner.items[0].decl);
            limits_leave(view);
        }
        if (found.len == 0)
            break;
        type = type_of_decl(view, found.items[0].decl, found.items[0].bindings);
    }
    return found;
}

static Matches of_member_path(Viewpoint *view, Spot spot, const Decl *macro)
{
    Type type = expression_receiver(view, (Spot){spot.scope, spot.token - 1}, NULL);
    Matches found = aliases_member(view, type, macro);
    return found.len ? matches_copy(view, found, BECAUSE(RECEIVER))
                     : meaning_of(view, unit_descend((Decl *)macro, macro_alias_target(macro)));
}

static Matches follow(Viewpoint *view, Spot spot, const Decl *macro)
{
    if (token_is_access(spot.token - 1))
        return of_member_path(view, spot, macro);
    Decl *block = expansions_substitute(view, spot, macro);
    const Token *last = block->extent.first + (macro_alias_target(macro) - macro->value.first);
    Spot target = unit_descend(block, last);
    Matches found = meaning_of(view, target);
    if (found.len && found.items[0].decl->kind == KIND_MACRO && limits_enter(view)) {
        Matches further = aliases_follow(view, target, found);
        limits_leave(view);
        return further.len ? further : found;
    }
    return found;
}

Matches aliases_follow(Viewpoint *view, Spot spot, Matches macros)
{
    Matches all = {0};
    vec_each (Match, match, &macros) {
        const Decl *macro = match->decl;
        if (macro->kind != KIND_MACRO || !macro_alias_target(macro) ||
            macro->name_token == spot.token ||
            (unit_directive_at(spot.scope->unit, spot.token->text) &&
             in_force_place(spot).position))
            continue;
        Matches found = follow(view, spot, macro);
        all.doubtful |= found.doubtful || found.any_member || macros.len > 1;
        matches_append(view, &all, found, BECAUSE(VISIBLE_MACRO));
    }
    return all;
}

void aliases_of(Viewpoint *view, Str name, Strs *out)
{
    TagList clues = tags_named(view, name, TAGS_ALIAS_CLUES);
    for (size_t i = 0; i < clues.len; i++)
        if (!str_equal(clues.items[i].tag.scope, name))
            scratch_push(view, out, clues.items[i].tag.scope);
}

Str aliases_real_name(Viewpoint *view, Decl *decl)
{
    if (decl->kind == KIND_MACRO || !decl->name_token)
        return (Str){0};
    Matches macros = in_force_invoked(viewpoint_from(view, file_of(decl)),
                                      (Spot){decl, decl->name_token}, false);
    const Decl *macro = macros.len ? macros.items[0].decl : NULL;
    bool renames =
        macro && macro_alias_target(macro) == macro->value.first && !stubs_names_itself(macro);
    return renames ? token_text(macro->value.first) : (Str){0};
}

Matches aliases_declared(Viewpoint *view, Spot spot, Str name)
{
    Matches found = {0};
    TagList clues = tags_named(view, name, TAGS_ALIAS_CLUES);
    for (size_t i = 0; i < clues.len && found.len == 0; i++) {
        if (!visibility_sees(view, clues.items[i].file))
            continue;
        Matches named = lookup_name(view, spot, clues.items[i].tag.scope, WANT_ANY, NULL);
        for (size_t j = 0; matches_are_seen(named) && j < named.len; j++)
            if (str_equal(aliases_real_name(view, named.items[j].decl), name))
                scratch_push(view, &found, named.items[j]);
    }
    return found;
}
