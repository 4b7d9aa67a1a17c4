#include "resolve/relations/hierarchy.h"

#include "resolve/api/entities.h"
#include "resolve/c/entity.h"
#include "resolve/c/members.h"
#include "resolve/c/owners.h"
#include "resolve/c/signature.h"
#include "resolve/c/standard_library.h"
#include "resolve/includes/includers.h"
#include "resolve/macros/clues.h"
#include "resolve/macros/expansions.h"
#include "resolve/relations/scan.h"
#include "resolve/state/groups.h"
#include "resolve/state/tags.h"

#include <ctype.h>

static Type class_of(Viewpoint *view, Decl *decl)
{
    return decl && kind_is_type(decl->kind) ? type_of_decl(view, decl, NULL) : (Type){0};
}

static void add(Viewpoint *view, Matches *found, Decl *decl)
{
    scratch_push(view, found, (Match){decl, NULL, BECAUSE(HIERARCHY)});
}

static int by_place(const void *one, const void *other)
{
    const Decl *a = ((const Match *)one)->decl;
    const Decl *b = ((const Match *)other)->decl;
    int order = str_compare(file_of(a)->source.path, file_of(b)->source.path);
    return order ? order
                 : (file_spelling(a).ptr > file_spelling(b).ptr) -
                       (file_spelling(a).ptr < file_spelling(b).ptr);
}

Entities hierarchy_bases(Resolver *resolver, const Entity *entity)
{
    Viewpoint *view = entities_begin_at(resolver, entity);
    Types bases = members_bases(view, class_of(view, entities_decl(entity)));
    Matches found = {0};
    vec_each (Type, base, &bases)
        if (base->decl)
            add(view, &found, base->decl);
    return entities_all(view, found);
}

/* A name for a class, and the file in which it is known; FILE_NONE for any. */
typedef struct {
    Str name;
    FileId file;
} ClassName;

/* One search serves all the classes of one name. What it finds is grouped by their keys. */
typedef struct {
    Str name;
    VEC(ClassName) names; /* that one, and their aliases' */
    Map listed;
} Descent;

/* Does a single `:` come before it in its statement, as before a second base? */
static bool is_in_head(Str text, size_t at)
{
    enum { HEAD_BYTES = 4096 };
    for (size_t end = at; at-- > 1 && end - at < HEAD_BYTES && !str_is_one_of(text.ptr[at], ";{}");)
        if (text.ptr[at] == ':' && text.ptr[at - 1] != ':' && text.ptr[at + 1] != ':')
            return true;
    return false;
}

/* Or does it go on from the line above? A call in a body is indented, and has no capitals. */
static bool begins_with_macro(Str line)
{
    Str words = str_trim(line);
    size_t length = str_name_length(words);
    bool is_call = length && length < words.len && words.ptr[length] == '(';
    return is_call ? words.ptr == line.ptr || isupper((unsigned char)words.ptr[0])
                   : !str_contains(words, STR("("));
}

/* Spares the parsing of files in which the name cannot be a base, an alias or a macro's
 * argument. */
static bool may_name_base(Str text, size_t start, size_t end)
{
    enum { CONTEXT_BYTES = 64, LINE_BYTES = 1024 };
    size_t at = start;
    while (at >= 2 && text.ptr[at - 1] == ':' && text.ptr[at - 2] == ':')
        for (at -= 2; at > 0 && str_is_name_byte((unsigned char)text.ptr[at - 1]);)
            at--;
    Str before = str_slice(text, at > CONTEXT_BYTES ? at - CONTEXT_BYTES : 0, at);
    Str trimmed = str_trim(before);
    Str line = str_after_last(str_slice(text, at > LINE_BYTES ? at - LINE_BYTES : 0, at), '\n');
    if (str_starts_with(str_trim(line), STR("//")))
        return false;
    if (str_ends_with(trimmed, STR("=")))
        return str_contains(before, STR("using"));
    if (trimmed.len == 0 || str_is_one_of(trimmed.ptr[trimmed.len - 1], ":/") ||
        (str_ends_with(trimmed, STR(">")) && !str_ends_with(trimmed, STR("->"))))
        return true;
    Str after = str_trim(str_slice(text, end, end + CONTEXT_BYTES));
    /* `template <typename T>` only declares it. */
    if (str_ends_with(trimmed, STR("typename")))
        return at < start || after.len == 0 || !str_is_one_of(after.ptr[0], ",>");
    const char *const words[] = {"public", "protected", "private", "virtual", "typedef"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        if (str_ends_with(trimmed, str_of(words[i])))
            return true;
    return str_is_one_of(trimmed.ptr[trimmed.len - 1], ",(") && after.len &&
           str_is_one_of(after.ptr[0], ",{<)") && (is_in_head(text, at) || begins_with_macro(line));
}

static bool is_sought(const Descent *descent, Type type)
{
    return type.form == TYPE_RECORD && str_equal(type.decl->name, descent->name);
}

/* What derives from a specialisation derives from its template too. */
static void offer_class(Viewpoint *view, Descent *descent, Decl *record)
{
    Types bases = members_bases(view, members_self(record));
    Match match = {record, NULL, BECAUSE(HIERARCHY)};
    vec_each (Type, base, &bases) {
        if (!is_sought(descent, *base))
            continue;
        groups_add(view, descent, entity_key(view, base->decl), match);
        const Bindings *given = type_given(*base);
        if (given && given->owner && given->owner != base->decl)
            groups_add(view, descent, entity_key(view, (Decl *)given->owner), match);
    }
}

static void offer_alias(Viewpoint *view, Descent *descent, Decl *alias)
{
    const Source *home = &file_of(alias)->source;
    bool is_private = language_is_unit(home->path) && includers_of(view, home->file)->len == 0;
    ClassName name = {alias->name, is_private ? home->file : FILE_NONE};
    uint64_t key = str_hash(name.name, name.file);
    if (str_equal(name.name, descent->name) || map_get(&descent->listed, key))
        return;
    Type type = type_of_decl(view, alias, NULL);
    if (!is_sought(descent, type) || type.pointers || type.is_callable || owners_class(view, alias))
        return;
    map_put(&descent->listed, key, descent);
    scratch_push(view, &descent->names, name);
}

static bool is_in_bases(Spot spot)
{
    return kind_is_record(spot.scope->kind) && token_range_holds(spot.scope->value, spot.token);
}

static bool may_make_class(const Decl *decl)
{
    return (decl->flags & DECL_INVOCATION) && !decl_is_local(decl);
}

static bool may_offer(Spot spot)
{
    return is_in_bases(spot) || spot.scope->kind == KIND_TYPEDEF || may_make_class(spot.scope);
}

static void offer_spot(void *context, Viewpoint *view, Spot spot)
{
    Descent *descent = context;
    Decl *decl = spot.scope;
    Decls made = {0};
    if (is_in_bases(spot))
        offer_class(view, descent, decl);
    else if (decl->kind == KIND_TYPEDEF)
        offer_alias(view, descent, decl);
    else if (may_make_class(decl))
        expansions_declarations(view, decl, &made);
    vec_each (Decl *, each, &made)
        if (kind_is_record((*each)->kind))
            offer_class(view, descent, *each);
}

static Matches derived_from(Viewpoint *view, Decl *base)
{
    if (!base || !base->name.len || !base->unit->is_cxx)
        return (Matches){0};
    MEMO(Descent, descents, MEMO_UNTIL_TRIM);
    Descent *descent = memo_find(view, descents, str_hash(base->name, 0));
    if (!descent) {
        descent = memo_begin(view, descents, str_hash(base->name, 0));
        descent->name = base->name;
        scratch_push(view, &descent->names, (ClassName){base->name, FILE_NONE});
        for (size_t i = 0; i < descent->names.len; i++)
            scan_name_in(view, descent->names.items[i].name, descent->names.items[i].file,
                         &(Scan){may_name_base, may_offer, offer_spot, descent});
        map_free(&descent->listed);
    }
    limits_renew(view);
    Matches found = matches_copy(view, groups_get(view, descent, entity_key(view, base)), 0);
    vec_sort(&found, by_place);
    return found;
}

Entities hierarchy_derived(Resolver *resolver, const Entity *entity)
{
    Viewpoint *view = entities_begin_at(resolver, entity);
    return entities_all(view, derived_from(view, class_of(view, entities_decl(entity)).decl));
}

static Decl *destructor_of(const Decl *record)
{
    for (size_t i = 0; i < record->children.len; i++)
        if (record->children.items[i]->flags & DECL_DESTRUCTOR)
            return record->children.items[i];
    return NULL;
}

static bool is_listed(const Matches *matches, const Decl *decl)
{
    vec_each (Match, match, matches)
        if (match->decl == decl)
            return true;
    return false;
}

static Decl *counterpart(Viewpoint *view, Type base, Decl *method)
{
    if (method->flags & DECL_DESTRUCTOR)
        return destructor_of(base.decl);
    Matches own = {0};
    members_own(view, base.decl, base.bindings, method->name, WANT_ANY, &own);
    return signature_closest(view, own, method);
}

/* Appends the methods in the bases of `record` that `method` would override, nearest first.
 * Returns whether any of them is virtual. */
static bool add_overridden(Viewpoint *view, Type record, Decl *method, Matches *out)
{
    if (!limits_enter(view))
        return false;
    bool is_virtual = false;
    Types bases = members_bases(view, record);
    vec_each (Type, base, &bases) {
        /* One template, given as a base twice over, is searched once. */
        if (base > bases.items && base->decl == base[-1].decl)
            continue;
        Decl *best = base->form == TYPE_RECORD ? counterpart(view, *base, method) : NULL;
        Matches above = {0};
        bool is_virtual_above = add_overridden(view, *base, method, &above);
        if (best && (is_virtual_above || (best->flags & DECL_VIRTUAL)) && !is_listed(out, best))
            add(view, out, best);
        vec_each (Match, match, &above)
            if (!is_listed(out, match->decl))
                scratch_push(view, out, *match);
        is_virtual |= is_virtual_above || (best && (best->flags & DECL_VIRTUAL));
    }
    limits_leave(view);
    return is_virtual;
}

static Matches overridden_by(Viewpoint *view, Decl *method)
{
    Matches found = {0};
    view = viewpoint_begin(view->resolver, file_of(method));
    method = entity_in_class(view, method);
    Decl *record =
        method->kind == KIND_METHOD && !method->templates ? owners_class(view, method) : NULL;
    if (record)
        add_overridden(view, members_self(record), method, &found);
    return found;
}

Entities hierarchy_overridden(Resolver *resolver, const Entity *entity)
{
    Decl *method = entities_decl(entity);
    Viewpoint *view = entities_begin_at(resolver, entity);
    return method ? entities_all(view, overridden_by(view, method)) : (Entities){0};
}

bool hierarchy_may_override_outside(Resolver *resolver, const Entity *entity)
{
    if (entity->kind != KIND_METHOD)
        return false;
    Decl *method = entities_decl(entity);
    Viewpoint *view = entities_begin_at(resolver, entity);
    Decl *record = owners_class(view, method);
    return record && !(entity_in_class(view, method)->flags & DECL_STATIC) &&
           standard_library_base(view, members_self(record)).form == TYPE_EXTERNAL;
}

/* One pass over the methods of a name serves all of them. */
static Matches overriders_by_name(Viewpoint *view, Str name, EntityKey key)
{
    MEMO(Decls, names, MEMO_UNTIL_TRIM);
    Decls *methods = memo_find(view, names, str_hash(name, 0));
    if (!methods) {
        methods = memo_begin(view, names, str_hash(name, 0));
        TagList tags = tags_named(view, name, TAGS_MEMBERS);
        for (size_t i = 0; i < tags.len; i++)
            if (tags.items[i].tag.kind != KIND_MEMBER)
                tags_locate(view, &tags.items[i], methods);
        clues_find(view, name, CLUES_LIKELY, methods);
        for (size_t i = 0; i < methods->len && !limits_is_cancelled(view); i++) {
            Decl *method = methods->items[i];
            Matches above = method->qualifier ? (Matches){0} : overridden_by(view, method);
            vec_each (Match, match, &above)
                groups_add(view, methods, entity_key(view, match->decl),
                           (Match){method, NULL, BECAUSE(HIERARCHY)});
        }
    }
    return matches_copy(view, groups_get(view, methods, key), 0);
}

/* Destructors share no name, so they are found through their classes. */
static Matches destructors_below(Viewpoint *view, Decl *base)
{
    Matches classes = derived_from(view, base);
    Matches found = {0};
    for (size_t i = 0; i < classes.len && !limits_is_cancelled(view); i++) {
        Decl *destructor = destructor_of(classes.items[i].decl);
        if (destructor)
            add(view, &found, destructor);
        Matches below = derived_from(view, classes.items[i].decl);
        vec_each (Match, match, &below)
            if (match->decl != base && !is_listed(&classes, match->decl))
                scratch_push(view, &classes, *match);
    }
    return found;
}

Entities hierarchy_overriders(Resolver *resolver, const Entity *entity)
{
    Decl *method = entities_decl(entity);
    Viewpoint *view = entities_begin_at(resolver, entity);
    if (entity->kind != KIND_METHOD)
        return (Entities){0};
    if (!(entity_in_class(view, method)->flags & DECL_VIRTUAL) && !overridden_by(view, method).len)
        return (Entities){0};
    Matches found = method->flags & DECL_DESTRUCTOR
                        ? destructors_below(view, owners_class(view, method))
                        : overriders_by_name(view, method->name, entity->key);
    vec_sort(&found, by_place);
    return entities_all(view, found);
}
