/* Members by name alone, for a receiver whose type is unknown. */
#include "resolve/answer.h"
#include "resolve/includes.h"
#include "resolve/lookup.h"
#include "resolve/macros.h"
#include "resolve/names.h"
#include "resolve/scopes.h"
#include "resolve/ties.h"

static void add_members(Resolver *resolver, Unit *unit, Str name, Want want, Matches *out)
{
    for (Namesakes each = unit ? unit_named(unit, name) : (Namesakes){0}; namesakes_next(&each);)
        if (want_accepts(want, each.decl) && each.decl->kind != KIND_USING &&
            !each.decl->qualifier && scopes_class(resolver, each.decl))
            scratch_push(resolver, out, (Match){each.decl, NULL, BECAUSE(UNKNOWN_RECEIVER)});
}

static FileIds files_of(Resolver *resolver, TagList tags, bool visible)
{
    FileIds files = {0};
    for (size_t i = 0; i < tags.len; i++) {
        FileId id = tags.items[i].file;
        if ((i == 0 || id != tags.items[i - 1].file) &&
            includes_is_visible(resolver, id) == visible)
            scratch_push(resolver, &files, id);
    }
    return files;
}

/* Plain C can only select from a struct that it sees whole. A template or a macro can be given
 * any. */
static Matches find_members(Resolver *resolver, Str name, Want want, bool sees_its_types)
{
    TagList tags = names_tags(resolver, name, want == WANT_ANY ? TAGS_MEMBERS : TAGS_GLOBALS);
    FileIds files = files_of(resolver, tags, true);
    bool has_visible = files.len > 0;
    if (!has_visible)
        files = files_of(resolver, tags, false);
    size_t count = files.len;
    ties_keep_nearest(resolver, &files);
    Matches found = {0};
    vec_each (FileId, id, &files)
        add_members(resolver, file_unit_by_id(resolver, *id), name, want, &found);
    ties_sort(resolver, &found, resolver->viewer);
    if (!sees_its_types || count > files.len || found.len == 0)
        found.any_member = want == WANT_ANY ? MEMBER_VALUE : MEMBER_TYPE;
    found.doubtful = !has_visible && tags.len > 1;
    found.capacity = found.len;
    return found;
}

Matches lookup_any_member(Resolver *resolver, Spot spot, Want want)
{
    Str name = token_text(spot.token);
    bool sees_its_types = !spot.scope->unit->is_cxx && macros_origin(spot).position;
    uint64_t subject = str_hash(name, (uint64_t)want * 2 + sees_its_types);
    uint64_t key = resolver_key(NOTE_ANY_MEMBER, subject, resolver->viewer);
    const Matches *known = map_get(&resolver->memo, key);
    if (known)
        return *known;
    Matches found = find_members(resolver, name, want, sees_its_types);
    resolver_remember(resolver, key, arena_copy(&resolver->scratch, &found, sizeof found));
    return found;
}

uint8_t resolve_member_sort(Resolver *resolver, const Entity *entity)
{
    Decl *decl = answer_decl(entity);
    if (!decl)
        return 0;
    if (entity->kind == KIND_MEMBER || entity->kind == KIND_METHOD)
        return MEMBER_VALUE;
    resolver_begin(resolver, file_of(decl));
    bool is_nested = kind_is_type(entity->kind) && decl->unit->is_cxx &&
                     !(decl->flags & DECL_TEMPLATE_PARAMETER) && scopes_class(resolver, decl);
    return is_nested ? MEMBER_TYPE : 0;
}
