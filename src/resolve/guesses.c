/* Members by name alone, for a receiver whose type is unknown. */
#include "resolve/includes.h"
#include "resolve/lookup.h"
#include "resolve/macros.h"
#include "resolve/names.h"
#include "resolve/scopes.h"
#include "resolve/ties.h"

static void add_members(Resolver *resolver, Unit *unit, Str name, Matches *out)
{
    for (Namesakes each = unit ? unit_named(unit, name) : (Namesakes){0}; namesakes_next(&each);)
        if (want_accepts(WANT_ANY, each.decl) && each.decl->kind != KIND_USING &&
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
static Matches find_members(Resolver *resolver, Str name, bool sees_its_types)
{
    TagList tags = names_tags(resolver, name, TAGS_MEMBERS);
    FileIds files = files_of(resolver, tags, true);
    bool has_visible = files.len > 0;
    if (!has_visible)
        files = files_of(resolver, tags, false);
    size_t count = files.len;
    ties_keep_nearest(resolver, &files);
    Matches found = {0};
    vec_each (FileId, id, &files)
        add_members(resolver, file_unit_by_id(resolver, *id), name, &found);
    ties_sort(resolver, &found, resolver->viewer);
    found.any_member = !sees_its_types || count > files.len || found.len == 0;
    found.doubtful = !has_visible && tags.len > 1;
    found.capacity = found.len;
    return found;
}

Matches lookup_any_member(Resolver *resolver, Spot spot)
{
    Str name = token_text(spot.token);
    bool sees_its_types = !spot.scope->unit->is_cxx && macros_origin(spot).position;
    uint64_t key = resolver_key(NOTE_ANY_MEMBER, str_hash(name, sees_its_types), resolver->viewer);
    const Matches *known = map_get(&resolver->memo, key);
    if (known)
        return *known;
    Matches found = find_members(resolver, name, sees_its_types);
    resolver_remember(resolver, key, arena_copy(&resolver->scratch, &found, sizeof found));
    return found;
}
