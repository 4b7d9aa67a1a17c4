#include "resolve/c/entity.h"

#include "base/path.h"
#include "resolve/c/members.h"
#include "resolve/c/owners.h"
#include "resolve/c/signature.h"
#include "resolve/includes/includes.h"
#include "resolve/state/groups.h"
#include "resolve/state/tags.h"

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
    return directives_exclude(&file_of(one)->unit->directives, file_spelling(one).ptr,
                              file_spelling(other).ptr);
}

static EntityKey key_of_place(const Decl *decl)
{
    const File *file = file_of(decl);
    return map_key(str_hash(decl->name, file->path_hash + KEY_PLACE),
                   file_offset(file, file_spelling(decl).ptr));
}

static EntityKey key_of_local(Decl *decl)
{
    for (Namesakes each = decl_children_named(decl->parent, decl->name);
         decl->name.len && namesakes_next(&each) && each.decl != decl;)
        if (each.decl->kind == decl->kind && are_exclusive(each.decl, decl))
            return key_of_place(each.decl);
    return key_of_place(decl);
}

void entity_twins(Viewpoint *view, Decl *decl, Decls *out)
{
    Unit *unit = file_of(decl)->unit;
    if (decl->kind == KIND_MACRO) {
        for (Namesakes each = unit_named(unit, decl->name); namesakes_next(&each);)
            if ((each.decl->kind == KIND_FUNCTION || each.decl->kind == KIND_VARIABLE) &&
                are_exclusive(each.decl, decl))
                scratch_push(view, out, each.decl);
        return;
    }
    for (const Directive *line = NULL; (line = unit_next_macro_line(unit, decl->name, line));)
        if (line->type == DIRECTIVE_DEFINE && are_exclusive(unit_macro(unit, line), decl))
            scratch_push(view, out, unit_macro(unit, line));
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

/* An #include line of a file that declares some name. */
typedef struct {
    FileId file;
    Str included; /* the last part of the path */
} TwinHolder;

typedef VEC(TwinHolder) TwinHolders;

static const TwinHolders *twin_holders(Viewpoint *view, Str name)
{
    MEMO(TwinHolders, names, MEMO_LASTING);
    TwinHolders *kept = memo_find(view, names, str_hash(name, 0));
    if (kept)
        return kept;
    TwinHolders holders = {0};
    Includes includes = {0};
    for (int group = TAGS_MACROS; group <= TAGS_GLOBALS; group++) {
        TagList tags = tags_named(view, name, (TagGroup)group);
        for (size_t i = 0; i < tags.len; i++) {
            includes.len = 0;
            if (i == 0 || tags.items[i].file != tags.items[i - 1].file)
                snapshot_includes(view->snapshot, tags.items[i].file, &includes);
            vec_each (Include, include, &includes)
                vec_push(&holders, (TwinHolder){tags.items[i].file, path_base(include->path)});
        }
    }
    kept = memo_begin(view, names, str_hash(name, 0));
    kept->items =
        arena_copy(&view->resolver->lasting, holders.items, holders.len * sizeof(TwinHolder));
    kept->len = holders.len;
    vec_free(&holders);
    vec_free(&includes);
    return kept;
}

/* An arm of an #if may lie in a header of its own. */
static Decl *twin_in_includer(Viewpoint *view, const Decl *decl)
{
    const Source *own = &file_of(decl)->source;
    if (own->file == FILE_NONE || decl->unit->is_cxx || language_is_unit(own->path))
        return NULL;
    Str base = path_base(own->path);
    vec_each (const TwinHolder, holder, twin_holders(view, decl->name)) {
        if (!str_equal(holder->included, base) || holder->file == own->file ||
            !includes_directly(view, own->path, holder->file, own->file))
            continue;
        File *includer = file_by_id(view, holder->file);
        Decl *twin = includer ? twin_in(includer, decl) : NULL;
        if (twin)
            return twin;
    }
    return NULL;
}

/* An #undef ends a macro, and the next #define begins another. */
static EntityKey key_of_macro(Viewpoint *view, Decl *macro)
{
    Decls twins = {0};
    entity_twins(view, macro, &twins);
    Decl *twin = twins.len ? twins.items[0] : twin_in_includer(view, macro);
    if (twin)
        return entity_key(view, twin);
    Unit *unit = macro->unit;
    const char *position = macro->name.ptr;
    const Directive *line = unit_macro_line_before(unit, macro->name, position);
    while (line && (line->type != DIRECTIVE_UNDEF ||
                    directives_exclude(&unit->directives, line->text.ptr, position)))
        line = unit_macro_line_before(unit, macro->name, line->text.ptr);
    uint64_t ended = line ? (uint64_t)(line - unit->directives.items) + 1 : 0;
    return map_key(str_hash(macro->name, file_of(macro)->path_hash + KEY_MACRO), ended);
}

Decl *entity_in_class(Viewpoint *view, Decl *decl)
{
    Decl *record = decl->qualifier && !kind_is_tag(decl->kind) ? owners_class(view, decl) : NULL;
    if (!record)
        return decl;
    Matches found = {0};
    if (decl->flags & (DECL_CONSTRUCTOR | DECL_DESTRUCTOR))
        for (Namesakes each = decl_children_named(record, decl->name); namesakes_next(&each);)
            scratch_push(view, &found, (Match){.decl = each.decl});
    else
        members_own(view, record, NULL, decl->name, WANT_ANY, &found);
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
            scratch_push(view, &prototypes, *match);
    }
    Decl *closest = signature_closest(view, prototypes, decl);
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

static uint64_t spelling_of_arguments(const Decl *decl)
{
    uint64_t hash = 0;
    const Token *end =
        decl->flags & DECL_SPECIALISATION ? token_skip_angles(decl->name_token + 1) : NULL;
    for (const Token *at = decl->name_token; end && at < end; at++)
        hash = str_hash(token_text(at), hash);
    return hash;
}

static EntityKey key_of_member(Viewpoint *view, Decl *decl, Decl *record)
{
    uint64_t arguments = kind_is_function(decl->kind) ? spelling_of_arguments(decl) : 0;
    decl = entity_in_class(view, decl);
    EntityKey key = str_hash(decl->name, entity_key(view, record) + KEY_MEMBER + arguments);
    if (!kind_is_function(decl->kind))
        return key;
    return map_key(map_key(key, signature_of(decl)), spelling_of_head(decl));
}

static EntityKey key_of_tag(Viewpoint *view, Decl *decl)
{
    decl = members_complete(view, decl);
    if (decl->name.len == 0)
        return map_key(key_of_place(decl), decl->children.len ? decl->children.items[0]->hash : 0);
    Str scope = decl->unit->is_cxx ? owners_display(view, decl) : (Str){0};
    uint64_t file = decl->body ? file_of(decl)->path_hash : 0;
    EntityKey key =
        map_key(str_hash(decl->name, str_hash(scope, file + KEY_TAG)), spelling_of_arguments(decl));
    /* Each specialisation of the class around it has one of its own. */
    Decl *outer = decl->unit->is_cxx ? owners_class(view, decl) : NULL;
    return outer && outer != decl ? map_key(key, entity_key(view, outer)) : key;
}

static bool is_compiled_as_cxx(Viewpoint *view, FileId id)
{
    const Unit *unit = file_unit_by_id(view, id);
    return unit && unit->is_cxx;
}

/* Prototypes and definitions often spell a type differently, so a signature counts only where the
 * index shows that C++ may overload the name. */
static bool index_shows_overloads(Viewpoint *view, const Decl *decl, Str path)
{
    if (decl->flags & DECL_OPERATOR)
        return true;
    TagList tags = tags_named(view, decl->name, TAGS_GLOBALS);
    size_t prototypes = 0;
    size_t definitions = 0;
    bool has_cxx = decl->unit->is_cxx;
    bool shares_file = false;
    FileId last = FILE_NONE;
    for (size_t i = 0; i < tags.len; i++) {
        const Tag *tag = &tags.items[i].tag;
        if (tag->kind != KIND_FUNCTION || (path.len == 0 && tag->scope.len))
            continue;
        Family family = language_family(snapshot_file(view->snapshot, tags.items[i].file).language);
        if (family == FAMILY_C && decl->unit->requires_cxx &&
            is_compiled_as_cxx(view, tags.items[i].file))
            family = FAMILY_CXX;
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
        return has_cxx && file_is_expanded(decl) && (decl->templates || path.len);
    return has_cxx && (definitions > 1 || prototypes > 1 || shares_file);
}

static bool may_be_overloaded(Viewpoint *view, const Decl *decl, Str path)
{
    if (!groups_are_worthwhile(tags_named(view, decl->name, TAGS_GLOBALS).len))
        return index_shows_overloads(view, decl, path);
    MEMO(bool, names, MEMO_LASTING);
    uint64_t key = str_hash(decl->name, (path.len > 0) + decl->unit->is_cxx * 2U +
                                            decl->unit->requires_cxx * 4U);
    const bool *known = memo_find(view, names, key);
    bool may = known ? *known : index_shows_overloads(view, decl, path);
    return known ? may : (*memo_begin(view, names, key) = may);
}

/* Are some of the file's namesakes of this kind internal, and some not? */
static bool has_mixed_linkage(Viewpoint *view, Decl *decl)
{
    MEMO(unsigned, names, MEMO_UNTIL_TRIM);
    uint64_t key = memo_key(file_of(decl), NULL, str_hash(decl->name, decl->kind));
    unsigned *seen = memo_find(view, names, key);
    if (!seen) {
        seen = memo_begin(view, names, key);
        for (Namesakes each = unit_named(file_of(decl)->unit, decl->name); namesakes_next(&each);)
            *seen |= each.decl->kind == decl->kind ? 1U << owners_is_internal(each.decl) : 0;
    }
    return *seen & 1U << !owners_is_internal(decl);
}

/* Of a function that is static in one arm of an #if and shared in another, the shared one
 * counts. In C, a static prototype makes the definition static too. */
static bool is_private(Viewpoint *view, Decl *decl)
{
    bool is_internal = owners_is_internal(decl);
    if ((decl->unit->is_cxx && !is_internal) || !has_mixed_linkage(view, decl))
        return is_internal;
    bool has_shared_twin = false;
    for (Namesakes each = unit_named(file_of(decl)->unit, decl->name); namesakes_next(&each);) {
        if (each.decl == decl || each.decl->kind != decl->kind)
            continue;
        if (are_exclusive(each.decl, decl))
            has_shared_twin |= !owners_is_internal(each.decl);
        else if (!decl->unit->is_cxx)
            is_internal |= owners_is_internal(each.decl);
    }
    return is_internal && !has_shared_twin;
}

bool entity_is_linked(Viewpoint *view, Decl *decl)
{
    return (decl->kind == KIND_FUNCTION || decl->kind == KIND_VARIABLE) &&
           !is_private(view, decl) &&
           ((decl->flags & DECL_ONLY_DECLARES) || !owners_is_local(view, decl) ||
            (decl->flags & DECL_FRIEND));
}

bool entity_is_forward_alias(const Decl *decl)
{
    return decl->kind == KIND_TYPEDEF && decl->type && token_is_record_key(decl->type) &&
           !decl->record && !decl->pointers && !(decl->flags & DECL_CALLABLE) &&
           !language_is_unit(file_of(decl)->source.path);
}

static size_t template_parameter_count(Decl *decl)
{
    const Decl *list = unit_template_parameters(decl);
    return list ? list->children.len : 0;
}

/* Templates of one signature differ in their conditions. A default argument stands in only one of
 * the declarations, and so does not count. */
static uint64_t spelling_of_conditions(const Decl *decl)
{
    uint64_t hash = 0;
    bool is_default = false;
    for (const Token *at = decl->templates; at && at < decl->name_token; at++) {
        is_default = at->type == TOKEN_ASSIGN ||
                     (is_default && (token_is_word(at) || at->type == TOKEN_SCOPE));
        const Token *end = at;
        if (token_spells(at, "requires"))
            end = token_opens(at + 1) ? token_next(at + 1) : type_name_end(at + 1);
        else if (!is_default && str_starts_with(token_text(at), STR("enable_if")))
            end = type_name_end(at);
        for (const Token *part = at; part < end; part++)
            hash = str_hash(token_text(part), hash);
    }
    /* Each instance of a class template defines a friend of its own. */
    bool is_of_template = (decl->flags & DECL_FRIEND) && decl->body && decl->parent->templates;
    return is_of_template ? map_key(hash, decl->parent->hash) : hash;
}

static EntityKey key_of_global(Viewpoint *view, Decl *decl)
{
    Str path = owners_namespace(view, decl);
    if (decl->kind == KIND_NAMESPACE && !decl->type)
        return str_hash(decl->name, str_hash(path, KEY_SPACE));
    /* Headers repeat an alias, so that they need not include one another. */
    if (decl->kind == KIND_TYPEDEF && path.len && !owners_is_internal(decl) &&
        !language_is_unit(file_of(decl)->source.path))
        return str_hash(decl->name, str_hash(path, KEY_ALIAS));
    Type named = entity_is_forward_alias(decl) ? type_of_decl(view, decl, NULL) : (Type){0};
    if (named.form == TYPE_RECORD && named.decl->name.len)
        return str_hash(decl->name, entity_key(view, named.decl) + KEY_ALIAS);
    bool is_linked = entity_is_linked(view, decl);
    Decl *twin = is_linked ? NULL : twin_in_includer(view, decl);
    if (twin)
        return entity_key(view, twin);
    EntityKey key = str_hash(path, is_linked ? KEY_LINKED : file_of(decl)->path_hash + KEY_PRIVATE);
    key = str_hash(decl->name, key);
    if (decl->qualifier && owners_qualifier(view, decl).form != TYPE_NAMESPACE)
        key = str_hash(owners_display(view, decl), key);
    if (decl->kind == KIND_FUNCTION && (is_linked || decl->unit->is_cxx) &&
        !decl->unit->is_assembly && may_be_overloaded(view, decl, path))
        key = map_key(key, signature_of(decl) + template_parameter_count(decl) +
                               spelling_of_conditions(decl));
    return map_key(key, spelling_of_arguments(decl));
}

static EntityKey work_out(Viewpoint *view, Decl *decl)
{
    if (decl->kind == KIND_MACRO)
        return key_of_macro(view, decl);
    if (decl->kind == KIND_ARGUMENT || (decl->flags & DECL_TEMPLATE_PARAMETER) ||
        decl->kind == KIND_LOCAL || (decl->kind == KIND_LABEL && !decl_is_file_label(decl)))
        return key_of_local(decl);
    if (kind_is_tag(decl->kind) && !decl_is_local(decl))
        return key_of_tag(view, decl);
    Decl *record = owners_class(view, decl);
    if (record && decl->name.len)
        return key_of_member(view, decl, record);
    if (owners_is_local(view, decl) && !entity_is_linked(view, decl))
        return key_of_local(decl);
    return key_of_global(view, decl);
}

EntityKey entity_key(Viewpoint *view, Decl *decl)
{
    MEMO(EntityKey, keys, MEMO_UNTIL_TRIM);
    EntityKey *key = memo_find(view, keys, (uintptr_t)decl);
    if (key || !limits_enter(view))
        return key ? *key : key_of_place(decl);
    key = memo_begin(view, keys, (uintptr_t)decl);
    *key = key_of_place(decl);
    *key = work_out(viewpoint_from(view, file_of(decl)), decl);
    limits_leave(view);
    memo_end(view, key);
    return *key;
}
