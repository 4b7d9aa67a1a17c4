#include "resolve/macros/in_force.h"

#include "resolve/includes/fragments.h"
#include "resolve/includes/visibility.h"
#include "resolve/preprocess/tour.h"
#include "resolve/rank/conditions.h"
#include "resolve/rank/ties.h"
#include "resolve/state/tags.h"

TextPlace in_force_place(Spot spot)
{
    TextPlace origin = {file_of(spot.scope), spot.token->text};
    for (const Decl *scope = spot.scope; scope; scope = scope->parent) {
        if (scope->kind == KIND_MACRO)
            return (TextPlace){file_of(scope), NULL};
        if ((scope->flags & DECL_EXPANSION) && file_of(scope) == origin.file)
            origin.position = scope->anchor->text;
    }
    if (!unit_holds(origin.file->unit, origin.position))
        origin.position = NULL;
    return origin;
}

/* Does `later` take effect whenever `earlier` does? */
static bool supersedes(const Unit *unit, const Directive *later, const Directive *earlier)
{
    const Directive *arm = directives_arm_at(&unit->directives, later->text.ptr);
    const Directive *own = directives_arm_at(&unit->directives, earlier->text.ptr);
    if (arm && !arm->negated && str_equal(arm->subject, later->subject))
        arm = directives_outer_arm(&unit->directives, arm); /* `#ifdef X`, `#undef X` */
    while (own && own != arm)
        own = directives_outer_arm(&unit->directives, own);
    return own == arm;
}

/* The last line before `position` that takes effect in every build, or else the first of all. */
static const Directive *first_that_counts(Unit *unit, Str name, const char *position)
{
    const Directive *line = unit_macro_line_before(unit, name, position);
    while (line && directives_condition_at(&unit->directives, line->text.ptr))
        line = unit_macro_line_before(unit, name, line->text.ptr);
    return line ? line : unit_next_macro_line(unit, name, NULL);
}

/* Appends the #defines of `unit` that are in force at `position`, which is NULL for its end.
 * Returns whether the file's own lines settle the matter. */
static bool add_defines(Viewpoint *view, Unit *unit, Str name, const char *position, Matches *out)
{
    VEC(const Directive *) live = {0};
    const Directive *last = NULL;
    for (const Directive *line = first_that_counts(unit, name, position); line;
         line = unit_next_macro_line(unit, name, line)) {
        if (position && line->text.ptr > position)
            break;
        if (position && directives_exclude(&unit->directives, line->text.ptr, position))
            continue;
        /* The lines that it supersedes are the last ones, since arms nest. */
        while (live.len && supersedes(unit, line, vec_last(&live)))
            live.len--;
        if (line->type == DIRECTIVE_DEFINE)
            vec_push(&live, line);
        last = line;
    }
    bool settled =
        last && (last->type == DIRECTIVE_UNDEF || !conditions_is_fallback(unit_macro(unit, last)));
    for (size_t i = 0; i < live.len; i++)
        scratch_push(view, out, (Match){.decl = unit_macro(unit, live.items[i])});
    vec_free(&live);
    return settled;
}

static Matches find_included(Viewpoint *view, Str name, bool visible)
{
    MEMO(Matches, included, MEMO_UNTIL_TRIM);
    uint64_t key = memo_key(view->file, NULL, str_hash(name, visible));
    Matches *found = memo_find(view, included, key);
    if (found)
        return *found;
    found = memo_begin(view, included, key);
    TagList tags = tags_named(view, name, TAGS_MACROS);
    FileIds files = {0};
    for (size_t i = 0; i < tags.len; i++) {
        FileId id = tags.items[i].file;
        if ((i == 0 || id != tags.items[i - 1].file) && visibility_sees(view, id) == visible &&
            (visible || !language_is_unit(snapshot_file(view->snapshot, id).path)))
            scratch_push(view, &files, id);
    }
    if (!visible)
        ties_keep_nearest(view, &files);
    vec_each (FileId, id, &files) {
        File *file = file_by_id(view, *id);
        if (file && file != view->file && file_unit(file))
            add_defines(view, file->unit, name, NULL, found);
    }
    matches_note(found, 0, visible ? BECAUSE(INCLUDED) : BECAUSE(NOT_INCLUDED));
    ties_sort(view, found, view->file);
    memo_end(view, found);
    return *found;
}

/* A list that is included again and again undefines its macros each time. */
static void drop_undefined(const File *fragment, const Host *host, Str name, Matches *own)
{
    bool undefines = false;
    for (const Directive *line = NULL; (line = unit_next_macro_line(fragment->unit, name, line));)
        undefines = line->type == DIRECTIVE_UNDEF;
    const Directive *earlier = host->directive;
    while (undefines && earlier-- > host->file->unit->directives.items) {
        if (earlier->type != DIRECTIVE_INCLUDE ||
            !str_equal(earlier->subject, host->directive->subject))
            continue;
        size_t kept = 0;
        vec_each (Match, match, own)
            if (file_of(match->decl) != host->file || match->decl->name.ptr > earlier->text.ptr)
                own->items[kept++] = *match;
        own->len = kept;
        return;
    }
}

/* Returns whether the lines of the file, or of those that include it as a fragment, settle it. */
static bool add_own(Viewpoint *view, Str name, TextPlace origin, Matches *own)
{
    Matches here = {0};
    bool settled = add_defines(view, origin.file->unit, name, origin.position, &here);
    if (!origin.position && here.len == 0) {
        /* A macro's body may use what is undefined before the file ends. */
        settled = false;
        for (const Directive *line = NULL;
             (line = unit_next_macro_line(origin.file->unit, name, line));)
            if (line->type == DIRECTIVE_DEFINE)
                scratch_push(view, &here, (Match){.decl = unit_macro(origin.file->unit, line)});
    }
    ties_sort(view, &here, origin.file);
    const Host *host = settled ? NULL : fragments_host(view, origin.file);
    if (host && add_own(view, name, (TextPlace){host->file, host->directive->text.ptr}, own)) {
        drop_undefined(origin.file, host, name, own);
        settled = own->len > 0;
    }
    if (!settled || own->len == 0)
        matches_append(view, own, here, 0);
    return settled;
}

/* The macros of other files that the viewer has included by the time that `origin` is reached. */
static Matches find_preceding(Viewpoint *view, Str name, TextPlace origin, bool has_own)
{
    const Host *host = fragments_host(view, origin.file);
    bool has_order = view->file == origin.file && origin.position;
    Matches included = find_included(view, name, true);
    Matches found = {0};
    vec_each (Match, match, &included) {
        const File *file = file_of(match->decl);
        if (file == origin.file || (host && file == host->file) ||
            (has_own && conditions_is_fallback(match->decl)))
            continue;
        bool precedes =
            has_order
                ? visibility_precedes(view, file->source.file, origin.position)
                : !view->is_borrowed || included.len == 1 || !origin.position ||
                      tour_precedes(view, (TextPlace){file_of(match->decl), match->decl->name.ptr},
                                    origin);
        if (precedes)
            scratch_push(view, &found, *match);
    }
    return found;
}

/* A quick test that spares most names the search. */
static bool may_be_macro(Viewpoint *view, Str name, const File *file)
{
    return tags_named(view, name, TAGS_MACROS).len || unit_next_macro_line(file->unit, name, NULL);
}

Matches in_force_find(Viewpoint *view, Str name, TextPlace origin, bool loose)
{
    Matches found = {0};
    if (!may_be_macro(view, name, origin.file))
        return found;
    bool settled = add_own(view, name, origin, &found);
    /* A body, or a header that is read as its user sees it, has the viewer's macros too. */
    File *viewer = view->file;
    if (!settled && found.len == 0 && viewer && viewer != origin.file &&
        (!origin.position || view->is_borrowed))
        settled = add_own(view, name, (TextPlace){viewer, NULL}, &found);
    matches_note(&found, 0, BECAUSE(SAME_FILE));
    const Host *host = fragments_host(view, origin.file);
    if (settled || (host && found.len && host->directive->nested))
        return found;
    Matches others = find_preceding(view, name, origin, found.len > 0);
    /* The file's own default stays in the running unless every build has another. */
    if (found.len && others.len &&
        !visibility_is_certain(view, file_of(others.items[0].decl)->source.file)) {
        matches_append(view, &others, found, 0);
        ties_sort(view, &others, viewer);
        return others;
    }
    ties_drop_yielding(view, &others);
    if (others.len)
        return others;
    return found.len || !loose ? found : find_included(view, name, false);
}

static bool is_being_replaced(Spot spot)
{
    for (const Decl *scope = spot.scope; scope; scope = scope->parent)
        if (((scope->flags & DECL_EXPANSION) || scope->kind == KIND_MACRO) &&
            scope->hash == spot.token->value && str_equal(scope->name, token_text(spot.token)))
            return true;
    return spot.token->flags & TOKEN_PAINTED;
}

Matches in_force_invoked(Viewpoint *view, Spot spot, bool loose)
{
    Matches invoked = {0};
    Str name = token_text(spot.token);
    if (!may_be_macro(view, name, file_of(spot.scope)) || is_being_replaced(spot))
        return invoked;
    Matches found = in_force_find(view, name, in_force_place(spot), loose);
    vec_each (Match, match, &found)
        if (!match->decl->parameters || spot.token[1].type == TOKEN_OPEN_PAREN)
            scratch_push(view, &invoked, *match);
    matches_note(&invoked, 0, BECAUSE(VISIBLE_MACRO));
    return invoked;
}
