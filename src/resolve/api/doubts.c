#include "resolve/api/doubts.h"

#include "resolve/includes/architectures.h"
#include "resolve/includes/fragments.h"
#include "resolve/includes/nearness.h"
#include "resolve/includes/visibility.h"
#include "resolve/preprocess/arms.h"
#include "resolve/preprocess/objects.h"
#include "resolve/rank/conditions.h"
#include "resolve/state/tags.h"

/* What no included file declares, and only a far part of the tree defines, is as likely a system's:
 * a tree may hold a C library of its own. Types are often opaque, and architectures lie apart. */
static bool is_far_guess(Viewpoint *view, Matches found)
{
    if (!matches_lead_with(found, BECAUSE(NOT_INCLUDED)) ||
        kind_is_tag(found.items[0].decl->kind) || found.items[0].decl->kind == KIND_NAMESPACE)
        return false;
    Str path = file_of(found.items[0].decl)->source.path;
    return nearness_depth(path) > 1 && nearness_shared(viewpoint_path(view), path) == 0 &&
           architectures_of_path(view, path).len == 0;
}

/* `struct clk;` says nothing of which file's `struct clk` is meant, where several are as near. */
static bool is_one_of_unseen_tags(Viewpoint *view, Matches found)
{
    const Decl *first = found.len ? found.items[0].decl : NULL;
    if (!first || !kind_is_tag(first->kind) || first->unit->is_cxx ||
        visibility_sees(view, file_of(first)->source.file) || file_of(first) == view->file)
        return false;
    TagList tags = tags_named(view, first->name, TAGS_GLOBALS);
    size_t rivals = 0;
    for (size_t i = 0; i < tags.len; i++) {
        Str path = snapshot_file(view->snapshot, tags.items[i].file).path;
        rivals += tags.items[i].tag.kind == first->kind &&
                  !(tags.items[i].tag.flags & TAG_DECLARATION) &&
                  tags.items[i].file != file_of(first)->source.file &&
                  architectures_fit(view, path) >= 0 &&
                  (language_is_unit(path) ||
                   nearness_shared(viewpoint_path(view), path) >=
                       nearness_shared(viewpoint_path(view), file_of(first)->source.path));
    }
    return rivals > 0;
}

/* Each file that includes a list defines the list's macros in its own way. */
static bool depends_on_host(Viewpoint *view, Matches found)
{
    const Host *host = found.len ? fragments_host(view, view->file) : NULL;
    return host && found.items[0].decl->kind == KIND_MACRO &&
           file_of(found.items[0].decl) == host->file &&
           includers_of(view, view->file->source.file)->len > 1;
}

/* In an arm that is left out, a name is for another build, which may well take another namesake. In
 * one that is kept, a name cannot mean what is left out. */
static bool is_of_other_build(Viewpoint *view, Spot spot, Matches found)
{
    if (found.len == 0 || matches_lead_with(found, BECAUSE(DECLARED_HERE) | BECAUSE(LOCAL)))
        return false;
    TextPlace place = {file_of(spot.scope), spot.token->text};
    bool is_all_out = true;
    vec_each (Match, match, &found)
        is_all_out = is_all_out && conditions_is_shut_out(view, match->decl);
    if (is_all_out)
        return !objects_is_left_out(view, place.file->source.path) &&
               arms_at(view, place) != TRUTH_FALSE;
    return file_of(found.items[0].decl) != file_of(vec_last(&found).decl) &&
           conditions_build(view, vec_last(&found).decl) == TRUTH_FALSE &&
           arms_at(view, place) == TRUTH_FALSE;
}

/* A header's `#ifndef SIZE`, `#define SIZE 16` gives way for a user that has included another. */
static bool yields_for_some_user(Viewpoint *view, Matches found)
{
    const Decl *first = found.len ? found.items[0].decl : NULL;
    if (!first || first->kind != KIND_MACRO || language_is_unit(viewpoint_path(view)) ||
        !conditions_is_fallback(first) || matches_lead_with(found, BECAUSE(DECLARED_HERE)))
        return false;
    TagList tags = tags_named(view, first->name, TAGS_MACROS);
    for (size_t i = 0; i < tags.len && tags.len <= limits_most(LIMIT_NEAREST_FILES); i++) {
        FileId id = tags.items[i].file;
        if (id == file_of(first)->source.file ||
            architectures_fit(view, snapshot_file(view->snapshot, id).path) < 0)
            continue;
        File *user = file_by_id(view, includers_likeliest_user(view, id));
        if (user && file_unit(user) &&
            visibility_sees(viewpoint_from(view, user), view->file->source.file))
            return true;
    }
    return false;
}

/* Which `config.h` is meant was a toss-up, and one of them defines the name. */
static bool rests_on_tied_include(Viewpoint *view, Matches found)
{
    const Decl *first = found.len ? found.items[0].decl : NULL;
    if (!first || matches_lead_with(found, BECAUSE(DECLARED_HERE) | BECAUSE(LOCAL) |
                                               BECAUSE(MACRO_PARAMETER)))
        return false;
    TagList tags =
        tags_named(view, first->name, first->kind == KIND_MACRO ? TAGS_MACROS : TAGS_GLOBALS);
    if (tags.len < 2)
        return false;
    MEMO(bool, answers, MEMO_UNTIL_TRIM);
    uint64_t key = memo_key(view->file, first, 0);
    bool *is_tied = memo_find(view, answers, key);
    if (is_tied)
        return *is_tied;
    is_tied = memo_begin(view, answers, key);
    for (size_t i = 0; i < tags.len && !*is_tied; i++)
        *is_tied = !(tags.items[i].tag.flags & TAG_DECLARATION) &&
                   tags.items[i].file != file_of(first)->source.file &&
                   visibility_is_tied(view, tags.items[i].file);
    return *is_tied;
}

/* Each source file that includes a header may define the name for itself. */
static bool is_one_users_own(Viewpoint *view, Viewpoint *seen_from, Matches found)
{
    return found.len && seen_from->file != view->file &&
           file_of(found.items[0].decl) == seen_from->file &&
           includers_of(view, view->file->source.file)->len > 1;
}

bool doubts_arise(Viewpoint *view, Viewpoint *seen_from, Spot spot, Matches found)
{
    return is_far_guess(view, found) || is_one_users_own(view, seen_from, found) ||
           is_one_of_unseen_tags(seen_from, found) || depends_on_host(view, found) ||
           rests_on_tied_include(seen_from, found) || yields_for_some_user(view, found) ||
           is_of_other_build(seen_from, spot, found);
}
