#include "resolve/state/tags.h"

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
        return TAGS_ARGUMENT_CLUES;
    case KIND_MACRO_WORD:
        return TAGS_BODY_CLUES;
    case KIND_MACRO_ALIAS:
        return TAGS_ALIAS_CLUES;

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

static void read_entry(Viewpoint *view, Str name, NameEntry *entry)
{
    Arena *arena = &view->resolver->lasting;
    StoredTags tags = {0};
    snapshot_tags_named(view->snapshot, arena_str(arena, name), &tags);
    vec_each (StoredTag, tag, &tags)
        entry->groups[group_of(tag)].capacity++;
    for (int group = 0; group < TAGS_GROUP_COUNT; group++)
        entry->groups[group].items = arena_new(arena, StoredTag, entry->groups[group].capacity);
    vec_each (StoredTag, tag, &tags) {
        StoredTags *group = &entry->groups[group_of(tag)];
        group->items[group->len++] = *tag;
    }
    vec_free(&tags);
}

/* Asking each file's language touches much of the index, so a group waits until it is wanted. */
static void make_ready(const Viewpoint *view, StoredTags *group)
{
    size_t kept = 0;
    vec_each (StoredTag, tag, group)
        if (kind_is_clue(tag->tag.kind) ||
            language_family(snapshot_file(view->snapshot, tag->file).language) != FAMILY_OTHER)
            group->items[kept++] = *tag;
    group->len = kept;
    vec_sort(group, by_place);
}

TagList tags_named(Viewpoint *view, Str name, TagGroup group)
{
    MEMO(NameEntry, entries, MEMO_LASTING);
    uint64_t key = str_hash(name, 0);
    NameEntry *entry = memo_find(view, entries, key);
    if (!entry) {
        entry = memo_begin(view, entries, key);
        read_entry(view, name, entry);
    }
    if (!entry->is_ready[group])
        make_ready(view, &entry->groups[group]);
    entry->is_ready[group] = true;
    return (TagList){entry->groups[group].items, entry->groups[group].len};
}

Unit *tags_unit(Viewpoint *view, const StoredTag *tag)
{
    return limits_is_cancelled(view) ? NULL : file_unit_by_id(view, tag->file);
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

void tags_locate(Viewpoint *view, const StoredTag *tag, Decls *out)
{
    Unit *unit = tags_unit(view, tag);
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
            scratch_push(view, out, spot.scope);
    }
    if (out->len > before)
        return;
    /* The file has changed since it was indexed. */
    for (Namesakes each = unit_named(unit, tag->tag.name); namesakes_next(&each);)
        if (kinds_agree(each.decl, tag->tag.kind))
            scratch_push(view, out, each.decl);
    for (const Directive *line = NULL; (line = unit_next_macro_line(unit, tag->tag.name, line));)
        if (line->type == DIRECTIVE_DEFINE && tag->tag.kind == KIND_MACRO)
            scratch_push(view, out, unit_macro(unit, line));
}
