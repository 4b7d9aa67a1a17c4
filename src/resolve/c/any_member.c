/* Members by name alone, for a receiver whose type is unknown. */
#include "resolve/c/lookup.h"
#include "resolve/c/meaning.h"
#include "resolve/c/owners.h"
#include "resolve/includes/visibility.h"
#include "resolve/macros/in_force.h"
#include "resolve/rank/ties.h"
#include "resolve/state/tags.h"

static void add_members(Viewpoint *view, Unit *unit, Str name, Want want, Matches *out)
{
    for (Namesakes each = unit ? unit_named(unit, name) : (Namesakes){0}; namesakes_next(&each);)
        if (want_accepts(want, each.decl) && each.decl->kind != KIND_USING &&
            !each.decl->qualifier && owners_class(view, each.decl))
            scratch_push(view, out, (Match){each.decl, NULL, BECAUSE(UNKNOWN_RECEIVER)});
}

static FileIds files_of(Viewpoint *view, TagList tags, bool visible)
{
    FileIds files = {0};
    for (size_t i = 0; i < tags.len; i++) {
        FileId id = tags.items[i].file;
        if ((i == 0 || id != tags.items[i - 1].file) && visibility_sees(view, id) == visible)
            scratch_push(view, &files, id);
    }
    return files;
}

/* C can only select from a struct that it sees whole. A template or a macro can be given
 * any. */
static Matches find_members(Viewpoint *view, Str name, Want want, bool sees_its_types)
{
    TagList tags = tags_named(view, name, want == WANT_ANY ? TAGS_MEMBERS : TAGS_GLOBALS);
    FileIds files = files_of(view, tags, true);
    bool has_visible = files.len > 0;
    if (!has_visible)
        files = files_of(view, tags, false);
    size_t count = files.len;
    ties_keep_nearest(view, &files);
    Matches found = {0};
    vec_each (FileId, id, &files)
        add_members(view, file_unit_by_id(view, *id), name, want, &found);
    ties_sort(view, &found, view->file);
    if (!sees_its_types || count > files.len || found.len == 0)
        found.any_member = want == WANT_ANY ? MEMBER_VALUE : MEMBER_TYPE;
    found.doubtful = !has_visible && tags.len > 1;
    found.capacity = found.len;
    return found;
}

/* `using pointer = typename Options::pointer;` */
static bool passes_name_on(const Decl *decl)
{
    const Token *first = decl->kind == KIND_TYPEDEF ? decl->type : NULL;
    if (first && first->type == TOKEN_TYPENAME)
        first++;
    return first && first->type == TOKEN_NAME && type_last_name(first)->value == decl->hash;
}

/* What is called is likelier a function, and `items.size()` is seldom the `size` around it. */
static Matches likelier_first(Viewpoint *view, Spot spot, Matches found)
{
    const Decl *around = owners_function(view, spot);
    bool is_called = spot.scope->unit->is_cxx && meaning_call(spot.token);
    Matches sorted = found;
    sorted.items = NULL;
    sorted.len = sorted.capacity = 0;
    for (int pass = 0; pass < 2; pass++)
        vec_each (Match, match, &found) {
            const Decl *decl = match->decl;
            bool is_unlikely =
                passes_name_on(decl) ||
                (around && decl->parent == around->parent && decl->hash == around->hash) ||
                (is_called && decl->kind == KIND_MEMBER && !(decl->flags & DECL_CALLABLE));
            if (is_unlikely == pass)
                scratch_push(view, &sorted, *match);
        }
    return sorted;
}

Matches lookup_any_member(Viewpoint *view, Spot spot, Want want)
{
    Str name = meaning_name(view, spot.token);
    bool sees_its_types = !spot.scope->unit->is_cxx && in_force_place(spot).position;
    uint64_t subject = str_hash(name, (uint64_t)want * 2 + sees_its_types);
    MEMO(Matches, members, MEMO_UNTIL_TRIM);
    uint64_t key = memo_key(view->file, NULL, subject);
    Matches *found = memo_find(view, members, key);
    if (!found) {
        found = memo_begin(view, members, key);
        *found = find_members(view, name, want, sees_its_types);
        memo_end(view, found);
    }
    return likelier_first(view, spot, *found);
}
