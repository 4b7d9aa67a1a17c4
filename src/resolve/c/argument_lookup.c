#include "resolve/c/argument_lookup.h"

#include "base/memory.h"
#include "resolve/c/lookup.h"
#include "resolve/c/members.h"
#include "resolve/c/overload_sets.h"
#include "resolve/c/owners.h"
#include "resolve/includes/visibility.h"
#include "resolve/state/scope_path.h"
#include "resolve/state/tags.h"

static bool is_listed(const Strs *paths, Str path)
{
    vec_each (Str, each, paths)
        if (str_equal(*each, path))
            return true;
    return false;
}

/* `seen` holds the classes met so far. */
static void add_namespaces(Viewpoint *view, Type type, Map *seen, Strs *paths)
{
    const void *identity = type.bindings ? (const void *)type.bindings : type.decl;
    if ((type.form != TYPE_RECORD && type.form != TYPE_EXTERNAL) ||
        map_get(seen, memo_key(identity, type.decl, 0)) || !limits_enter(view))
        return;
    map_put(seen, memo_key(identity, type.decl, 0), view);
    Str path = type.form == TYPE_RECORD ? owners_namespace(view, type.decl) : (Str){0};
    if (type.form == TYPE_RECORD && !is_listed(paths, path))
        scratch_push(view, paths, path);
    Types bases = members_bases(view, type);
    vec_each (Type, base, &bases)
        add_namespaces(view, (Type){base->form, .decl = base->decl}, seen, paths);
    for (size_t i = 0; type.bindings && i < type.bindings->count; i++) {
        Type argument = type_bound(view, type.bindings, i);
        add_namespaces(view, (Type){argument.form, .decl = argument.decl}, seen, paths);
    }
    limits_leave(view);
}

/* The scopes, as the index has them, of the functions of that name that are in sight. */
static const Strs *scopes_in_sight(Viewpoint *view, Str name)
{
    MEMO(Strs, names, MEMO_UNTIL_TRIM);
    uint64_t key = memo_key(view->file, NULL, str_hash(name, 0));
    Strs *scopes = memo_find(view, names, key);
    if (scopes)
        return scopes;
    scopes = memo_begin(view, names, key);
    TagList tags = tags_named(view, name, TAGS_GLOBALS);
    for (const StoredTag *tag = tags.items; tag && tag < tags.items + tags.len; tag++) {
        if (!visibility_sees(view, tag->file) || kind_is_type(tag->tag.kind))
            continue;
        Str scope = scope_path_without_anonymous(view, tag->tag.scope);
        if (!is_listed(scopes, scope))
            scratch_push(view, scopes, scope);
    }
    return scopes;
}

/* The index does not know the namespaces that macros open, and puts a friend in its class. */
static bool may_hold(const Strs *scopes, Str path)
{
    vec_each (Str, scope, scopes)
        if (scope_path_ends_in(path, *scope) || (path.len && str_starts_with(*scope, path)))
            return true;
    return false;
}

/* A member, a local or a type of that name ends the search. */
static bool hides_others(Matches found)
{
    vec_each (Match, match, &found)
        if (match->decl->kind != KIND_FUNCTION || (match->evidence & BECAUSE(LOCAL)))
            return matches_are_seen(found);
    return found.outside;
}

static void add_from(Viewpoint *view, const Call *call, Str name, Str path, Matches *all)
{
    SearchPath spaces = search_path_only(view, path);
    Matches there = lookup_global(view, name, WANT_ANY, &spaces, file_of(call->name.scope), true);
    there = matches_are_seen(there) ? overload_sets_narrow(view, there, call) : there;
    for (size_t i = 0; matches_are_seen(there) && i < there.len; i++) {
        Decl *decl = there.items[i].decl;
        bool is_new =
            decl->kind == KIND_FUNCTION && ((there.items[i].evidence & BECAUSE(USING)) ||
                                            str_equal(owners_namespace(view, decl), path));
        if (is_new && !matches_hold(*all, decl))
            scratch_push(
                view, all,
                (Match){decl, NULL, there.items[i].evidence | BECAUSE(ARGUMENT_NAMESPACE)});
    }
}

/* The friends called `name` of a class, of its bases and of the class around it. */
static void add_friends(Viewpoint *view, Type type, Str name, Matches *out)
{
    if (type.form != TYPE_RECORD || !limits_enter(view))
        return;
    Decl *holders[] = {type.decl, owners_class(view, type.decl)};
    for (size_t i = 0; i < COUNT_OF(holders) && holders[i]; i++)
        for (Namesakes each = decl_children_named(holders[i], name); namesakes_next(&each);)
            if ((each.decl->flags & DECL_FRIEND) && each.decl->body && !each.decl->qualifier &&
                !matches_hold(*out, each.decl))
                scratch_push(view, out,
                             (Match){each.decl, type.bindings, BECAUSE(ARGUMENT_NAMESPACE)});
    Types bases = members_bases(view, type);
    vec_each (Type, base, &bases)
        add_friends(view, *base, name, out);
    limits_leave(view);
}

/* Only a value of its class brings a friend that is defined there into sight. */
static Matches with_friends(const CallValues *values, Matches found, Str name)
{
    Viewpoint *view = values->view;
    Matches all = {0};
    bool are_known = true;
    for (size_t i = 0; i < values->count; i++) {
        Type type = call_value_type(values, i);
        are_known &= type_is_known(type) && !type.is_guess;
        add_friends(view, type, name, &all);
    }
    Matches friends = all;
    for (size_t i = 0; matches_are_seen(found) && i < found.len; i++) {
        const Decl *decl = found.items[i].decl;
        bool is_hidden = (decl->flags & DECL_FRIEND) && decl->body && are_known;
        if (!is_hidden && !matches_hold(friends, decl))
            scratch_push(view, &all, found.items[i]);
    }
    return all;
}

Matches argument_lookup_add(Viewpoint *view, Matches found, Str name, const Call *call)
{
    if (!call->name.scope->unit->is_cxx)
        return found;
    if (matches_are_seen(found) && found.items[0].decl->kind == KIND_FUNCTION)
        found = overload_sets_narrow(view, found, call);
    if (hides_others(found))
        return found;
    const Strs *scopes = scopes_in_sight(view, name);
    if (!call->is_operator && scopes->len <= 1 && matches_are_seen(found))
        return found;
    CallValues values = call_values(view, call);
    Strs paths = {0};
    Map seen = {0};
    for (size_t i = 0; i < values.count; i++)
        add_namespaces(view, call_value_type(&values, i), &seen, &paths);
    map_free(&seen);
    Matches all = matches_are_seen(found) ? matches_copy(view, found, 0) : (Matches){0};
    Str searched = all.len ? owners_namespace(view, all.items[0].decl) : STR("-");
    vec_each (Str, path, &paths)
        if (!str_equal(*path, searched) && may_hold(scopes, *path))
            add_from(view, call, name, *path, &all);
    all = with_friends(&values, all, name);
    return all.len ? all : found;
}
