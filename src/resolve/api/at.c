#include "resolve/api/at.h"

#include "base/path.h"
#include "resolve/api/doubts.h"
#include "resolve/api/entities.h"
#include "resolve/api/reach.h"
#include "resolve/api/resolve.h"
#include "resolve/c/aliases.h"
#include "resolve/c/constructions.h"
#include "resolve/c/lookup.h"
#include "resolve/c/macro_arguments.h"
#include "resolve/c/meaning.h"
#include "resolve/c/operator_uses.h"
#include "resolve/c/owners.h"
#include "resolve/c/samples.h"
#include "resolve/includes/architectures.h"
#include "resolve/includes/fragments.h"
#include "resolve/includes/includes.h"
#include "resolve/macros/in_force.h"
#include "resolve/rank/conditions.h"

static Entities of_include(Viewpoint *view, File *file, const Directive *include)
{
    IncludeChoice choice = includes_choose_line(view, file, include);
    File *target = choice.id == FILE_NONE ? NULL : file_by_id(view, choice.id);
    if (!target)
        return (Entities){.is_outside = true};
    Entity *entity = arena_new(view->scratch, Entity, 1);
    *entity = (Entity){target->path_hash,
                       path_base(target->source.path),
                       KIND_FILE,
                       kind_name(KIND_FILE),
                       .sure = !choice.is_tied,
                       .evidence = BECAUSE(INCLUDE_PATH),
                       .c = arena_new(view->scratch, CEntity, 1)};
    entity->c->file = target;
    return (Entities){.items = entity, .len = 1};
}

static bool is_guessed(Matches found)
{
    return found.len ? matches_lead_with(found, BECAUSE(NOT_INCLUDED) | BECAUSE(UNKNOWN_RECEIVER))
                     : !found.outside;
}

static bool is_unsettled(Viewpoint *view, Matches found)
{
    if (is_guessed(found) || found.len == 0 ||
        matches_lead_with(found, BECAUSE(DECLARED_HERE) | BECAUSE(LOCAL)))
        return is_guessed(found);
    const Decl *first = found.items[0].decl;
    return conditions_yields(first) ||
           (first->kind == KIND_TYPEDEF && conditions_is_switched_off(view, first)) ||
           conditions_keep(view, first) <= TRUTH_LIKELY_FALSE ||
           conditions_is_shut_out(view, first);
}

/* Many headers count on what their users have included before them. Returns the viewpoint that gave
 * `found`. */
static Viewpoint *ask_user(Viewpoint *view, Spot spot, Matches *found)
{
    FileId id = view->file->source.file;
    if (id == FILE_NONE || !in_force_place(spot).position)
        return view;
    File *user = file_by_id(view, includers_likeliest_user(view, id));
    /* A user that is read for x86 says nothing of a header of arm64. */
    if (!user || user == view->file || !file_unit(user) ||
        architectures_fit_for(view, user->source.path, view->file->source.path) < 0)
        return view;
    limits_renew(view);
    Matches seen = meaning_of(viewpoint_borrowed(view, user), spot);
    if (seen.len == 0 || is_guessed(seen))
        return view;
    *found = seen;
    return viewpoint_from(view, user);
}

/* Each place that includes a list has its own macro for the items, which may drop an argument. */
static Matches in_other_hosts(Viewpoint *view, Spot spot, Matches found)
{
    File *file = file_of(spot.scope);
    const Host *usual = fragments_host(view, file);
    if (!usual || !usual->directive->nested || !token_enclosing(spot.token))
        return found;
    Host before = *usual;
    const Inclusions *inclusions = includers_of(view, file->source.file);
    Matches other = {0};
    for (size_t i = 0;
         i < inclusions->len && !other.len && limits_allow(view->resolver, LIMIT_HOSTS, i + 1);
         i++) {
        Host host = fragments_host_at(view, inclusions->items[i]);
        if (!host.file || host.directive == before.directive)
            continue;
        fragments_adopt(view, file, host);
        limits_renew(view);
        other = macro_arguments_selected(view, spot);
        other.len = matches_are_settled(other) ? other.len : 0;
    }
    fragments_adopt(view, file, before);
    return other.len ? other : found;
}

/* A guess may have found what another source file keeps to itself. The files that are searched for
 * references follow from the same test, so the two cannot disagree. */
static Matches within_reach(Viewpoint *view, Matches found)
{
    Matches kept = found;
    kept.items = NULL;
    kept.len = kept.capacity = 0;
    vec_each (Match, match, &found)
        if (reach_admits(view, match->decl, view->file))
            scratch_push(view, &kept, *match);
    return kept;
}

/* What the parser has only guessed to be a local may be a use of what lies outside it. */
static Matches with_doubts_of_parser(Viewpoint *view, Spot spot, Matches found)
{
    Decl *first = found.len ? found.items[0].decl : NULL;
    bool is_misread = first && (first->flags & DECL_GUESSED);
    if (!is_misread && !unit_is_unread(spot))
        return found;
    found = matches_copy(view, found, BECAUSE(UNREAD));
    found.doubtful = true;
    found.outside = false;
    if (is_misread && first->kind == KIND_LOCAL)
        matches_append(view, &found,
                       lookup_name(view, (Spot){first->parent, first->extent.first - 1},
                                   first->name, WANT_ANY, NULL),
                       0);
    return found;
}

/* Is the first the only one that the build keeps? The others are still listed. */
static bool leaves_one(Viewpoint *view, const EntityList *list)
{
    vec_each (const Entity, entity, list) {
        bool is_kept = false;
        vec_each (Match, match, &entity->c->seen)
            is_kept =
                is_kept || list->len == 1 || conditions_build(view, match->decl) != TRUTH_FALSE;
        if (is_kept != (entity == list->items))
            return false;
    }
    return true;
}

/* `found` is what a lookup that began at `mark` has given, as seen from `seen_from`. */
static Entities conclude(Viewpoint *view, Viewpoint *seen_from, Matches found, LimitMark mark)
{
    /* Most limits only matter where the language's rules have not led to an answer. */
    LimitSet limits = limits_take(view->resolver, mark);
    if (matches_are_settled(found) || found.outside)
        limits &= LIMIT_BIT(LIMIT_WORK);
    if (limits & LIMIT_BIT(LIMIT_WORK))
        found.any_member = MEMBER_VALUE | MEMBER_TYPE;
    limits_renew(view);
    found = within_reach(view, found);
    EntityList list = {0};
    entities_add(seen_from, found, &list);
    bool is_sure = !found.doubtful && !found.any_member && !limits && leaves_one(seen_from, &list);
    (void)limits_take(view->resolver, mark);
    vec_each (Entity, entity, &list) {
        entity->sure = is_sure && entity == list.items;
        entity->evidence |= limits ? BECAUSE(LIMIT) : 0;
    }
    return (Entities){.items = list.items,
                      .len = list.len,
                      .any_member = found.any_member,
                      .is_outside = found.outside && list.len == 0,
                      .is_cut_short =
                          (limits & LIMIT_BIT(LIMIT_WORK)) || (limits && !found.any_member),
                      .limits = limits};
}

static Entities of_word(Viewpoint *view, Spot spot)
{
    LimitMark mark = limits_mark(view->resolver);
    Matches found = meaning_of(view, spot);
    Viewpoint *seen_from = is_unsettled(view, found) ? ask_user(view, spot, &found) : view;
    if (!matches_are_seen(found))
        found = in_other_hosts(view, spot, found);
    found = samples_refine(view, spot, found);
    found.doubtful = found.doubtful || doubts_arise(view, seen_from, spot, found);
    return conclude(view, seen_from, with_doubts_of_parser(view, spot, found), mark);
}

/* An operator, or the bracket of a member's initialiser. */
static Entities of_sign(Viewpoint *view, Spot spot)
{
    LimitMark mark = limits_mark(view->resolver);
    Matches found = constructions_is_bracket(spot) ? constructions_at_bracket(view, spot)
                                                   : operator_uses_find(view, spot);
    found.doubtful |= unit_is_unread(spot);
    return conclude(view, view, found, mark);
}

Entities at_position(Resolver *resolver, Source *source, uint32_t offset)
{
    File *file = file_of_source(source);
    Viewpoint *view = viewpoint_begin(resolver, file);
    Spot spot = meaning_spot(file, offset);
    if (spot.token)
        return of_word(view, spot);
    spot = meaning_token_at(file, offset);
    if (spot.token)
        return of_sign(view, spot);
    const Directive *line = offset < source->text.len
                                ? unit_directive_at(file_unit(file), source->text.ptr + offset)
                                : NULL;
    bool is_path = line && line->type == DIRECTIVE_INCLUDE && line->subject.len &&
                   source->text.ptr + offset <= line->subject.ptr + line->subject.len;
    return is_path ? of_include(view, file, line) : (Entities){0};
}

Entities resolve_beyond(Resolver *resolver, const Site *site, const Entity *meant)
{
    Decl *decl = entities_decl(meant);
    if (!decl || language_family(site->source->language) == FAMILY_OTHER)
        return (Entities){0};
    Viewpoint *view = viewpoint_begin(resolver, file_of_source(site->source));
    Viewpoint *seen_from = viewpoint_from(view, meant->c->viewer);
    LimitMark mark = limits_mark(resolver);
    Spot spot = meaning_spot_of(site);
    Matches found = {0};
    if (meant->constructs)
        scratch_push(view, &found, (Match){.decl = owners_class(seen_from, decl)});
    else if (spot.token && kind_is_type(decl->kind))
        found = constructions_at_name(seen_from, spot, meant->c->seen.items[0]);
    else if (spot.token && decl->kind == KIND_MACRO)
        found = aliases_follow(seen_from, spot, meant->c->seen);
    found.doubtful |= !meant->sure && !meant->constructs;
    return conclude(view, seen_from, found, mark);
}
