#include "resolve/names.h"

typedef struct {
    StoredTags groups[TAGS_GROUP_COUNT];
    bool is_ready[TAGS_GROUP_COUNT];
} NameEntry;

static TagGroup group_of(const StoredTag *stored)
{
    switch (stored->tag.kind) {
    case KIND_MACRO:
        return TAGS_MACROS;
    case KIND_MEMBER:
    case KIND_METHOD:
        return TAGS_MEMBERS;
    case KIND_MACRO_ARGUMENT:
        return TAGS_ARGUMENTS;
    case KIND_MACRO_WORD:
        return TAGS_WORDS;

    default:
        return TAGS_GLOBALS;
    }
}

static int by_place(const void *one, const void *other)
{
    const StoredTag *a = one;
    const StoredTag *b = other;
    if (a->file != b->file)
        return a->file < b->file ? -1 : 1;
    return (a->tag.line > b->tag.line) - (a->tag.line < b->tag.line);
}

static NameEntry *read_entry(Resolver *resolver, Str name)
{
    Arena *arena = &resolver->lasting;
    NameEntry *entry = arena_new(arena, NameEntry, 1);
    StoredTags tags = {0};
    snapshot_tags_named(resolver->snapshot, arena_str(arena, name), &tags);
    vec_each (StoredTag, tag, &tags)
        entry->groups[group_of(tag)].capacity++;
    for (int group = 0; group < TAGS_GROUP_COUNT; group++)
        entry->groups[group].items = arena_new(arena, StoredTag, entry->groups[group].capacity);
    vec_each (StoredTag, tag, &tags) {
        StoredTags *group = &entry->groups[group_of(tag)];
        group->items[group->len++] = *tag;
    }
    vec_free(&tags);
    return entry;
}

/* Asking each file's language touches much of the index, so a group waits until it is wanted. */
static void make_ready(const Resolver *resolver, StoredTags *group)
{
    size_t kept = 0;
    vec_each (StoredTag, tag, group)
        if (kind_is_clue(tag->tag.kind) ||
            language_family(snapshot_file(resolver->snapshot, tag->file).language) != FAMILY_OTHER)
            group->items[kept++] = *tag;
    group->len = kept;
    vec_sort(group, by_place);
}

TagList names_tags(Resolver *resolver, Str name, TagGroup group)
{
    uint64_t key = str_hash(name, NOTE_NAME);
    NameEntry *entry = map_get(&resolver->known, key);
    if (!entry) {
        entry = read_entry(resolver, name);
        map_put(&resolver->known, key, entry);
    }
    if (!entry->is_ready[group])
        make_ready(resolver, &entry->groups[group]);
    entry->is_ready[group] = true;
    return (TagList){entry->groups[group].items, entry->groups[group].len};
}

Unit *names_unit(Resolver *resolver, const StoredTag *tag)
{
    return cancel_requested(resolver->cancel) ? NULL : file_unit_by_id(resolver, tag->file);
}

/* The first word of a name: `operator` of `operator ==`, and `T` of `~T`. */
static Str first_word(Str name)
{
    name = str_without_prefix(name, STR("~"));
    return str_slice(name, 0, str_name_length(name));
}

static bool kinds_agree(const Decl *decl, Kind stored)
{
    return (decl->kind == KIND_MACRO) == (stored == KIND_MACRO) && decl->kind != KIND_ARGUMENT &&
           decl->kind != KIND_NONE && decl->kind != KIND_USING &&
           !(decl->flags & DECL_TEMPLATE_PARAMETER);
}

void names_locate(Resolver *resolver, const StoredTag *tag, Decls *out)
{
    Unit *unit = names_unit(resolver, tag);
    if (!unit)
        return;
    File *file = unit->owner;
    Str word = first_word(tag->tag.name);
    Str rest = lines_at_number(&file->source.lines, tag->tag.line).text;
    size_t before = out->len;
    const char *found;
    while (word.len && rest.len && (found = memmem(rest.ptr, rest.len, word.ptr, word.len))) {
        rest = str_slice(rest, (size_t)(found - rest.ptr) + word.len, rest.len);
        Spot spot = unit_spot(unit, found);
        if (spot.token && spot.token->text == found && spot.token->length == word.len &&
            spot.scope->name_token == spot.token && kinds_agree(spot.scope, tag->tag.kind) &&
            (tag->tag.name.ptr[0] == '~') == ((spot.scope->flags & DECL_DESTRUCTOR) != 0))
            scratch_push(resolver, out, spot.scope);
    }
    if (out->len > before)
        return;
    /* The file has changed since it was indexed. */
    for (Namesakes each = unit_named(unit, tag->tag.name); namesakes_next(&each);)
        if (kinds_agree(each.decl, tag->tag.kind))
            scratch_push(resolver, out, each.decl);
    for (const Directive *line = NULL; (line = unit_next_macro_line(unit, tag->tag.name, line));)
        if (line->type == DIRECTIVE_DEFINE && tag->tag.kind == KIND_MACRO)
            scratch_push(resolver, out, unit_macro(unit, line));
}

Str names_plain_scope(Resolver *resolver, Str scope)
{
    if (!scope.len || !memchr(scope.ptr, '(', scope.len))
        return scope;
    char *plain = arena_alloc(&resolver->scratch, scope.len);
    size_t length = 0;
    while (scope.len) {
        Str part = str_take(&scope, ':');
        if (part.len == 0 || part.ptr[0] == '(')
            continue;
        for (int i = 0; length && i < 2; i++)
            plain[length++] = ':';
        memcpy(plain + length, part.ptr, part.len);
        length += part.len;
    }
    return (Str){plain, length};
}

bool names_scope_ends_in(Str scope, Str ending)
{
    return str_ends_with(scope, ending) && (scope.len == ending.len || ending.len == 0 ||
                                            scope.ptr[scope.len - ending.len - 1] == ':');
}
