#include "resolve/answer.h"

#include "base/path.h"
#include "resolve/arguments.h"
#include "resolve/entity.h"
#include "resolve/includes.h"
#include "resolve/macros.h"
#include "resolve/made.h"
#include "resolve/meaning.h"
#include "resolve/names.h"
#include "resolve/nearness.h"
#include "resolve/scopes.h"
#include "resolve/standing.h"
#include "resolve/ties.h"
#include "syntax/table/languages.h"

static Entity entity_of(Resolver *resolver, Decl *decl, File *viewer)
{
    /* A use of a class that calls a constructor cannot be told from others, so they share
     * references. */
    Decl *record = decl->flags & DECL_CONSTRUCTOR ? scopes_class(resolver, decl) : NULL;
    Kind kind = scopes_kind(resolver, decl);
    Entity entity = {.key = entity_key(resolver, record ? record : decl),
                     .name = decl->name,
                     .kind = kind,
                     .kind_name = kind_name(kind),
                     .scope = scopes_display(resolver, decl),
                     .evidence = made_by_macro(decl) ? BECAUSE(MADE_BY_MACRO) : 0,
                     .detail = arena_new(&resolver->scratch, EntityDetail, 1)};
    entity.detail->viewer = viewer;
    return entity;
}

void answer_add_matches(Resolver *resolver, Matches found, File *viewer, EntityList *out)
{
    Map details = {0};
    vec_each (Match, match, &found) {
        resolver_begin(resolver, viewer);
        EntityKey key = entity_key(resolver, match->decl);
        EntityDetail *detail = found.len > 1 ? map_get(&details, key) : NULL;
        if (!detail) {
            scratch_push(resolver, out, entity_of(resolver, match->decl, viewer));
            vec_last(out).evidence |= match->evidence;
            detail = vec_last(out).detail;
            if (found.len > 1)
                map_put(&details, key, detail);
        }
        scratch_push(resolver, &detail->seen, *match);
    }
    map_free(&details);
}

void answer_add_places(Resolver *resolver, const TaggedPlaces *places, EntityList *out)
{
    Map details = {0};
    vec_each (const TaggedPlace, place, places) {
        EntityDetail *detail = map_get(&details, place->key);
        if (!detail) {
            detail = arena_new(&resolver->scratch, EntityDetail, 1);
            map_put(&details, place->key, detail);
            scratch_push(resolver, out,
                         (Entity){place->key, place->name, place->kind, place->kind_name,
                                  place->scope, place->sure, place->evidence, detail});
        }
        scratch_push(resolver, &detail->places, *place);
    }
    map_free(&details);
}

Entities answer_related(Resolver *resolver, Matches sure, Matches possible, File *viewer)
{
    EntityList list = {0};
    answer_add_matches(resolver, sure, viewer, &list);
    vec_each (Entity, entity, &list)
        entity->sure = true;
    answer_add_matches(resolver, possible, viewer, &list);
    return (Entities){list.items, list.len, false};
}

Entities answer_all(Resolver *resolver, Matches found)
{
    return answer_related(resolver, found, (Matches){0}, NULL);
}

static Entities of_include(Resolver *resolver, File *file, const Directive *include)
{
    FileId id = includes_target(resolver, file, include);
    File *target = id == FILE_NONE ? NULL : file_by_id(resolver, id);
    if (!target)
        return (Entities){0};
    Entity *entity = arena_new(&resolver->scratch, Entity, 1);
    *entity = (Entity){target->path_hash,
                       path_base(target->source.path),
                       KIND_FILE,
                       kind_name(KIND_FILE),
                       .sure = true,
                       .evidence = BECAUSE(INCLUDE_PATH),
                       .detail = arena_new(&resolver->scratch, EntityDetail, 1)};
    entity->detail->file = target;
    return (Entities){entity, 1, false};
}

/* Where a name leads to whatever is called so, only a lone answer is sure. */
static Entities by_name(Resolver *resolver, Str name)
{
    Entities all = name.len ? resolve_name(resolver, (Str){0}, name) : (Entities){0};
    for (size_t i = 0; i < all.len; i++)
        ((Entity *)all.items)[i].sure = all.len == 1;
    return all;
}

/* What a linker script, a device tree or a makefile can name: a macro, or what a linker sees. */
static Entities find_exported(Resolver *resolver, File *from, Str name)
{
    resolver_begin(resolver, from);
    FileIds files = {0};
    for (int group = TAGS_MACROS; name.len && group <= TAGS_GLOBALS; group++) {
        TagList tags = names_tags(resolver, name, (TagGroup)group);
        for (const StoredTag *tag = tags.items; tag && tag < tags.items + tags.len; tag++)
            if (tag->tag.kind == KIND_MACRO
                    ? !language_is_unit(snapshot_file(resolver->snapshot, tag->file).path)
                    : (tag->tag.kind == KIND_FUNCTION || tag->tag.kind == KIND_VARIABLE) &&
                          !(tag->tag.flags & TAG_STATIC))
                scratch_push(resolver, &files, tag->file);
    }
    ties_keep_nearest(resolver, &files);
    Matches found = {0};
    vec_each (FileId, id, &files) {
        Unit *unit = file_unit_by_id(resolver, *id);
        for (Namesakes each = unit ? unit_named(unit, name) : (Namesakes){0};
             namesakes_next(&each);)
            if (entity_is_linked(resolver, each.decl))
                scratch_push(resolver, &found, (Match){each.decl, NULL, BECAUSE(BY_NAME)});
        for (const Directive *line = NULL; unit && (line = unit_next_macro_line(unit, name, line));)
            if (line->type == DIRECTIVE_DEFINE)
                scratch_push(resolver, &found,
                             (Match){unit_macro(unit, line), NULL, BECAUSE(BY_NAME)});
    }
    ties_sort(resolver, &found, from);
    EntityList list = {0};
    answer_add_matches(resolver, found, from, &list);
    vec_each (Entity, entity, &list)
        entity->sure = list.len == 1;
    return (Entities){list.items, list.len, false};
}

static Entities exported(Resolver *resolver, File *from, Str name)
{
    uint64_t key = resolver_key(NOTE_EXPORTED, str_hash(name, 0), from);
    const Entities *known = map_get(&resolver->memo, key);
    if (known)
        return *known;
    Entities found = find_exported(resolver, from, name);
    resolver_remember(resolver, key, arena_copy(&resolver->scratch, &found, sizeof found));
    return found;
}

static Entities in_other_language(Resolver *resolver, Source *source, uint32_t offset)
{
    TaggedPlaces places = {0};
    tagged_at(resolver->tagged, source, offset, &places);
    EntityList list = {0};
    answer_add_places(resolver, &places, &list);
    vec_free(&places);
    if (list.len)
        return (Entities){list.items, list.len, false};
    Site site = tagged_site(resolver->tagged, source, offset);
    /* A language with scopes of its own has looked wherever its rules allow. */
    bool has_scopes = source->language && source->language->dialect;
    if (site.role == ROLE_MENTION)
        return by_name(resolver, site.name);
    return has_scopes ? (Entities){0} : exported(resolver, file_of_source(source), site.name);
}

/* Some languages, such as Kconfig, define names for C. */
static void add_made_for_c(Resolver *resolver, Str name, bool is_assembly, EntityList *out)
{
    bool is_possible = is_assembly;
    for (size_t i = 0; language_at(i); i++)
        is_possible |=
            language_at(i)->prefix && str_starts_with(name, str_of(language_at(i)->prefix));
    TaggedPlaces places = {0};
    if (is_possible)
        tagged_named(resolver->tagged, (Str){0}, name, &places);
    size_t kept = 0;
    vec_each (TaggedPlace, place, &places) {
        const Language *language = language_of_path(place->path);
        if (language && (language->prefix || language->family == FAMILY_ASSEMBLY))
            places.items[kept++] = *place;
    }
    places.len = kept;
    answer_add_places(resolver, &places, out);
    vec_free(&places);
}

static bool is_unsettled(Matches found)
{
    if (found.len == 0)
        return !found.outside;
    uint64_t evidence = found.items[0].evidence;
    return (evidence & (BECAUSE(NOT_INCLUDED) | BECAUSE(UNKNOWN_RECEIVER))) ||
           (!(evidence & BECAUSE(DECLARED_HERE)) && standing_yields(found.items[0].decl));
}

/* Many headers count on what their users have included before them. */
static Matches as_user_sees(Resolver *resolver, Spot spot, Matches found, File **viewer)
{
    File *user = macros_origin(spot).position ? includes_user(resolver, *viewer) : NULL;
    if (!user)
        return found;
    resolver_begin(resolver, user);
    resolver->stand_in = user;
    Matches seen = meaning_of(resolver, spot);
    resolver->stand_in = NULL;
    if (seen.len == 0 || is_unsettled(seen))
        return found;
    *viewer = user;
    return seen;
}

/* Each place that includes a list has its own macro for the items, which may drop an argument. */
static Matches in_other_hosts(Resolver *resolver, Spot spot, Matches found)
{
    enum { MOST_HOSTS_TRIED = 8 };
    File *file = file_of(spot.scope);
    const Host *usual = includes_host(resolver, file);
    if (!usual || !usual->directive->nested || !token_enclosing(spot.token))
        return found;
    Host before = *usual;
    const Inclusions *inclusions = includes_of(resolver, file->source.file);
    Matches other = {0};
    for (size_t i = 0; i < inclusions->len && i < MOST_HOSTS_TRIED && !other.len; i++) {
        Host host = includes_host_at(resolver, inclusions->items[i]);
        if (!host.file || host.directive == before.directive)
            continue;
        includes_adopt(resolver, file, host);
        resolver_begin(resolver, file);
        other = arguments_selected(resolver, spot);
        other.len = matches_are_settled(other) ? other.len : 0;
    }
    includes_adopt(resolver, file, before);
    return other.len ? other : found;
}

/* What no included file declares, and only a far part of the tree defines, is as likely a system's:
 * a tree may hold a C library of its own. Types are often opaque, and architectures lie apart. */
static bool is_far_guess(Resolver *resolver, Matches found, const File *file)
{
    if (!matches_lead_with(found, BECAUSE(NOT_INCLUDED)) ||
        kind_is_tag(found.items[0].decl->kind) || found.items[0].decl->kind == KIND_NAMESPACE)
        return false;
    Str path = file_of(found.items[0].decl)->source.path;
    return nearness_depth(path) > 1 && nearness_shared(file->source.path, path) == 0 &&
           nearness_architecture(resolver, path).len == 0;
}

Entities resolve_at(Resolver *resolver, Source *source, uint32_t offset)
{
    File *file = file_of_source(source);
    if (!file_unit(file))
        return in_other_language(resolver, source, offset);
    resolver_begin(resolver, file);
    Spot spot = meaning_spot(file, offset);
    if (!spot.token) {
        const Directive *line = offset < source->text.len
                                    ? unit_directive_at(file->unit, source->text.ptr + offset)
                                    : NULL;
        if (line && line->type == DIRECTIVE_INCLUDE && line->subject.len &&
            source->text.ptr + offset <= line->subject.ptr + line->subject.len)
            return of_include(resolver, file, line);
        Site site = resolve_site(resolver, source, offset);
        return site.role == ROLE_MENTION ? by_name(resolver, site.name)
                                         : exported(resolver, file, site.name);
    }
    File *viewer = file;
    Matches found = meaning_of(resolver, spot);
    if (is_unsettled(found))
        found = as_user_sees(resolver, spot, found, &viewer);
    if (!matches_are_seen(found))
        found = in_other_hosts(resolver, spot, found);
    EntityList list = {0};
    if (found.len == 0 || (found.items[0].evidence & BECAUSE(NOT_INCLUDED)))
        add_made_for_c(resolver, token_text(spot.token), file->unit->is_assembly && !found.len,
                       &list);
    if (list.len == 0) {
        answer_add_matches(resolver, found, viewer, &list);
        found.doubtful |= is_far_guess(resolver, found, file);
    }
    vec_each (Entity, entity, &list)
        entity->sure = list.len == 1 && !found.doubtful && !found.any_member;
    return (Entities){list.items, list.len, found.any_member};
}
