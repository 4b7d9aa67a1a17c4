#include "resolve/entity.h"

#include "base/path.h"
#include "resolve/made.h"
#include "resolve/members.h"
#include "resolve/names.h"
#include "resolve/scopes.h"
#include "resolve/signature.h"

/* Seeds that keep the keys of different sorts of things apart. */
enum {
    KEY_PLACE = 1,
    KEY_MACRO,
    KEY_MEMBER,
    KEY_TAG,
    KEY_LINKED,
    KEY_PRIVATE,
    KEY_ALIAS,
    KEY_SPACE,
};

static bool are_exclusive(const Decl *one, const Decl *other)
{
    return directives_exclude(&file_of(one)->unit->directives, made_spelling(one).ptr,
                              made_spelling(other).ptr);
}

static EntityKey key_of_place(const Decl *decl)
{
    const File *file = file_of(decl);
    return map_key(str_hash(decl->name, file->path_hash + KEY_PLACE),
                   file_offset(file, made_spelling(decl).ptr));
}

static EntityKey key_of_local(Decl *decl)
{
    for (Namesakes each = decl_children_named(decl->parent, decl->name);
         decl->name.len && namesakes_next(&each) && each.decl != decl;)
        if (each.decl->kind == decl->kind && are_exclusive(each.decl, decl))
            return key_of_place(each.decl);
    return key_of_place(decl);
}

void entity_twins(Resolver *resolver, Decl *decl, Decls *out)
{
    Unit *unit = file_of(decl)->unit;
    if (decl->kind == KIND_MACRO) {
        for (Namesakes each = unit_named(unit, decl->name); namesakes_next(&each);)
            if ((each.decl->kind == KIND_FUNCTION || each.decl->kind == KIND_VARIABLE) &&
                are_exclusive(each.decl, decl))
                scratch_push(resolver, out, each.decl);
        return;
    }
    for (const Directive *line = NULL; (line = unit_next_macro_line(unit, decl->name, line));)
        if (line->type == DIRECTIVE_DEFINE && are_exclusive(unit_macro(unit, line), decl))
            scratch_push(resolver, out, unit_macro(unit, line));
}

/* What `includer` declares under the name of `decl` in one arm of an #if, where another arm
 * includes the file of `decl`; or NULL. */
static Decl *twin_in(File *includer, const Decl *decl)
{
    Unit *unit = file_unit(includer);
    vec_each (const Directive, line, &unit->directives) {
        if (line->type != DIRECTIVE_INCLUDE ||
            !str_equal(path_base(line->subject), path_base(file_of(decl)->source.path)))
            continue;
        for (Namesakes each = unit_named(unit, decl->name); namesakes_next(&each);)
            if (each.decl->kind == decl->kind &&
                directives_exclude(&unit->directives, line->text.ptr, each.decl->name.ptr))
                return each.decl;
        for (const Directive *own = NULL; (own = unit_next_macro_line(unit, decl->name, own));)
            if (own->type == DIRECTIVE_DEFINE &&
                directives_exclude(&unit->directives, line->text.ptr, own->text.ptr))
                return unit_macro(unit, own);
    }
    return NULL;
}

/* An arm of an #if may lie in a header of its own. */
static Decl *twin_in_includer(Resolver *resolver, const Decl *decl)
{
    enum { MOST_NAMESAKES = 16 };
    FileId own = file_of(decl)->source.file;
    if (own == FILE_NONE || decl->unit->is_cxx || language_is_unit(file_of(decl)->source.path))
        return NULL;
    for (int group = TAGS_MACROS; group <= TAGS_GLOBALS; group++) {
        TagList tags = names_tags(resolver, decl->name, (TagGroup)group);
        for (size_t i = 0; i < tags.len && tags.len <= MOST_NAMESAKES; i++) {
            FileId id = tags.items[i].file;
            File *includer =
                id != own && includes_directly(resolver, id, own) ? file_by_id(resolver, id) : NULL;
            Decl *twin = includer ? twin_in(includer, decl) : NULL;
            if (twin)
                return twin;
        }
    }
    return NULL;
}

/* An #undef ends a macro, and the next #define begins another. */
static EntityKey key_of_macro(Resolver *resolver, Decl *macro)
{
    Decls twins = {0};
    entity_twins(resolver, macro, &twins);
    Decl *twin = twins.len ? twins.items[0] : twin_in_includer(resolver, macro);
    if (twin)
        return entity_key(resolver, twin);
    Unit *unit = macro->unit;
    const char *position = macro->name.ptr;
    uint64_t ended = 0;
    for (const Directive *line = NULL;
         (line = unit_next_macro_line(unit, macro->name, line)) && line->text.ptr < position;)
        ended += line->type == DIRECTIVE_UNDEF &&
                 !directives_exclude(&unit->directives, line->text.ptr, position);
    return map_key(str_hash(macro->name, file_of(macro)->path_hash + KEY_MACRO), ended);
}

Decl *entity_in_class(Resolver *resolver, Decl *decl)
{
    Decl *record =
        decl->qualifier && !kind_is_tag(decl->kind) ? scopes_class(resolver, decl) : NULL;
    if (!record)
        return decl;
    Matches found = {0};
    if (decl->flags & (DECL_CONSTRUCTOR | DECL_DESTRUCTOR))
        for (Namesakes each = decl_children_named(record, decl->name); namesakes_next(&each);)
            scratch_push(resolver, &found, (Match){.decl = each.decl});
    else
        members_own(resolver, record, NULL, decl->name, WANT_ANY, &found);
    if (found.len == 1)
        return found.items[0].decl;
    Matches prototypes = {0};
    vec_each (Match, match, &found) {
        if (kind_is_function(match->decl->kind) != kind_is_function(decl->kind) ||
            match->decl->kind == KIND_USING)
            continue;
        if (signature_of(match->decl) == signature_of(decl))
            return match->decl;
        if (match->decl->flags & DECL_ONLY_DECLARES)
            scratch_push(resolver, &prototypes, *match);
    }
    Decl *closest = signature_closest(resolver, prototypes, decl);
    return closest ? closest : decl;
}

/* Templates of one signature differ in their heads or in what they return. */
static uint64_t spelling_of_head(const Decl *decl)
{
    uint64_t hash = 0;
    for (const Token *at = decl->templates; at && at < decl->name_token; at++)
        hash = map_key(hash, token_is_word(at) ? at->value : at->type);
    return hash;
}

static EntityKey key_of_member(Resolver *resolver, Decl *decl, Decl *record)
{
    decl = entity_in_class(resolver, decl);
    EntityKey key = str_hash(decl->name, entity_key(resolver, record) + KEY_MEMBER);
    if (!kind_is_function(decl->kind))
        return key;
    return map_key(map_key(key, signature_of(decl)), spelling_of_head(decl));
}

static uint64_t spelling_of_arguments(const Decl *decl)
{
    uint64_t hash = 0;
    const Token *end =
        decl->flags & DECL_SPECIALISATION ? token_skip_angles(decl->name_token + 1) : NULL;
    for (const Token *at = decl->name_token; end && at < end; at++)
        hash = str_hash(token_text(at), hash);
    return hash;
}

static EntityKey key_of_tag(Resolver *resolver, Decl *decl)
{
    decl = members_complete(resolver, decl);
    if (decl->name.len == 0)
        return map_key(key_of_place(decl), decl->children.len ? decl->children.items[0]->hash : 0);
    Str scope = decl->unit->is_cxx ? scopes_display(resolver, decl) : (Str){0};
    uint64_t file = decl->body ? file_of(decl)->path_hash : 0;
    return map_key(str_hash(decl->name, str_hash(scope, file + KEY_TAG)),
                   spelling_of_arguments(decl));
}

/* Prototypes and definitions often spell a type differently, so a signature counts only where the
 * index shows that C++ may overload the name. */
static bool may_be_overloaded(Resolver *resolver, const Decl *decl, Str path)
{
    TagList tags = names_tags(resolver, decl->name, TAGS_GLOBALS);
    size_t prototypes = 0;
    size_t definitions = 0;
    bool has_cxx = decl->unit->is_cxx;
    bool shares_file = false;
    FileId last = FILE_NONE;
    for (size_t i = 0; i < tags.len; i++) {
        const Tag *tag = &tags.items[i].tag;
        if (tag->kind != KIND_FUNCTION || (path.len == 0 && tag->scope.len))
            continue;
        Family family =
            language_family(snapshot_file(resolver->snapshot, tags.items[i].file).language);
        if (!path.len && !(tag->flags & TAG_STATIC) &&
            (family == FAMILY_C || family == FAMILY_ASSEMBLY))
            return false;
        has_cxx |= family == FAMILY_CXX;
        shares_file |= tags.items[i].file == last;
        last = tags.items[i].file;
        if (tag->flags & TAG_DECLARATION)
            prototypes++;
        else
            definitions++;
    }
    /* The index cannot show the overloads that macros make. */
    if (tags.len == 0)
        return has_cxx && made_by_macro(decl) && (decl->templates || path.len);
    return has_cxx && (definitions > 1 || prototypes > 1 || shares_file);
}

/* Of a function that is static in one arm of an #if and shared in another, the shared one
 * counts. In C, a static prototype makes the definition static too. */
static bool is_private(Decl *decl)
{
    bool is_internal = scopes_is_internal(decl);
    if (decl->unit->is_cxx && !is_internal)
        return false;
    bool has_shared_twin = false;
    for (Namesakes each = unit_named(file_of(decl)->unit, decl->name); namesakes_next(&each);) {
        if (each.decl == decl || each.decl->kind != decl->kind)
            continue;
        if (are_exclusive(each.decl, decl))
            has_shared_twin |= !scopes_is_internal(each.decl);
        else if (!decl->unit->is_cxx)
            is_internal |= scopes_is_internal(each.decl);
    }
    return is_internal && !has_shared_twin;
}

bool entity_is_linked(Resolver *resolver, Decl *decl)
{
    return (decl->kind == KIND_FUNCTION || decl->kind == KIND_VARIABLE) && !is_private(decl) &&
           ((decl->flags & DECL_ONLY_DECLARES) || !scopes_is_local(resolver, decl) ||
            (decl->flags & DECL_FRIEND));
}

static size_t template_parameter_count(Decl *decl)
{
    const Decl *list = unit_template_parameters(decl);
    return list ? list->children.len : 0;
}

static EntityKey key_of_global(Resolver *resolver, Decl *decl)
{
    Str path = scopes_namespace(resolver, decl);
    if (decl->kind == KIND_NAMESPACE && !decl->type)
        return str_hash(decl->name, str_hash(path, KEY_SPACE));
    /* Headers repeat an alias, so that they need not include one another. */
    if (decl->kind == KIND_TYPEDEF && path.len && !scopes_is_internal(decl) &&
        !language_is_unit(file_of(decl)->source.path))
        return str_hash(decl->name, str_hash(path, KEY_ALIAS));
    bool is_linked = entity_is_linked(resolver, decl);
    Decl *twin = is_linked ? NULL : twin_in_includer(resolver, decl);
    if (twin)
        return entity_key(resolver, twin);
    EntityKey key = str_hash(path, is_linked ? KEY_LINKED : file_of(decl)->path_hash + KEY_PRIVATE);
    key = str_hash(decl->name, key);
    if (decl->qualifier && scopes_qualifier(resolver, decl).form != TYPE_NAMESPACE)
        key = str_hash(scopes_display(resolver, decl), key);
    if (decl->kind == KIND_FUNCTION && (is_linked || decl->unit->is_cxx) &&
        !decl->unit->is_assembly && may_be_overloaded(resolver, decl, path))
        key = map_key(key, signature_of(decl) + template_parameter_count(decl));
    return map_key(key, spelling_of_arguments(decl));
}

static EntityKey work_out(Resolver *resolver, Decl *decl)
{
    if (decl->kind == KIND_MACRO)
        return key_of_macro(resolver, decl);
    if (decl->kind == KIND_ARGUMENT || (decl->flags & DECL_TEMPLATE_PARAMETER) ||
        decl->kind == KIND_LOCAL || (decl->kind == KIND_LABEL && !decl->unit->is_assembly))
        return key_of_local(decl);
    if (kind_is_tag(decl->kind) && !decl_is_local(decl))
        return key_of_tag(resolver, decl);
    Decl *record = scopes_class(resolver, decl);
    if (record && decl->name.len)
        return key_of_member(resolver, decl, record);
    if (scopes_is_local(resolver, decl) && !entity_is_linked(resolver, decl))
        return key_of_local(decl);
    return key_of_global(resolver, decl);
}

EntityKey entity_key(Resolver *resolver, Decl *decl)
{
    uint64_t note = resolver_key(NOTE_KEY, 0, decl);
    EntityKey *key = map_get(&resolver->memo, note);
    if (key || !resolver_enter(resolver))
        return key ? *key : key_of_place(decl);
    key = arena_new(&resolver->scratch, EntityKey, 1);
    *key = key_of_place(decl);
    map_put(&resolver->memo, note, key);
    File *viewer = resolver->viewer;
    resolver->viewer = file_of(decl);
    *key = work_out(resolver, decl);
    resolver->viewer = viewer;
    resolver_leave(resolver);
    resolver_remember(resolver, note, key);
    return *key;
}
