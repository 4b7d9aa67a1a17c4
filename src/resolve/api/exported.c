#include "resolve/api/exported.h"

#include "resolve/api/entities.h"
#include "resolve/c/entity.h"
#include "resolve/state/tags.h"

static Entities find_exported(Viewpoint *view, Str name)
{
    FileIds files = {0};
    for (int group = TAGS_MACROS; name.len && group <= TAGS_GLOBALS; group++) {
        TagList tags = tags_named(view, name, (TagGroup)group);
        for (const StoredTag *tag = tags.items; tag && tag < tags.items + tags.len; tag++)
            if (tag->tag.kind == KIND_MACRO
                    ? !language_is_unit(snapshot_file(view->snapshot, tag->file).path)
                    : (tag->tag.kind == KIND_FUNCTION || tag->tag.kind == KIND_VARIABLE) &&
                          !(tag->tag.flags & TAG_STATIC))
                scratch_push(view, &files, tag->file);
    }
    ties_keep_nearest(view, &files);
    Matches found = {0};
    vec_each (FileId, id, &files) {
        Unit *unit = file_unit_by_id(view, *id);
        for (Namesakes each = unit ? unit_named(unit, name) : (Namesakes){0};
             namesakes_next(&each);)
            if (entity_is_linked(view, each.decl))
                scratch_push(view, &found, (Match){each.decl, NULL, BECAUSE(BY_NAME)});
        for (const Directive *line = NULL; unit && (line = unit_next_macro_line(unit, name, line));)
            if (line->type == DIRECTIVE_DEFINE)
                scratch_push(view, &found, (Match){unit_macro(unit, line), NULL, BECAUSE(BY_NAME)});
    }
    ties_sort(view, &found, view->file);
    EntityList list = {0};
    entities_add(view, found, &list);
    vec_each (Entity, entity, &list)
        entity->sure = list.len == 1;
    return (Entities){.items = list.items, .len = list.len};
}

Entities exported_named(Resolver *resolver, Source *from, Str name)
{
    MEMO(Entities, names, MEMO_UNTIL_TRIM);
    Viewpoint *view = viewpoint_begin(resolver, file_of_source(from));
    uint64_t key = memo_key(from, NULL, str_hash(name, 0));
    Entities *found = memo_find(view, names, key);
    if (!found) {
        LimitMark mark = limits_mark(resolver);
        found = memo_begin(view, names, key);
        *found = find_exported(view, name);
        found->limits = limits_take(resolver, mark) & LIMIT_BIT(LIMIT_NEAREST_FILES);
        found->is_cut_short = found->limits != 0;
    }
    return *found;
}
