#include "resolve/api/from_tags.h"

#include "resolve/macros/clues.h"
#include "resolve/state/tags.h"

/* Does a tag of this kind have the role that the parser would give it? A static member may not. */
static bool has_evident_role(Kind kind)
{
    return kind == KIND_FUNCTION || kind == KIND_MACRO || kind == KIND_TYPEDEF ||
           kind == KIND_ENUMERATOR || kind == KIND_STRUCT || kind == KIND_UNION ||
           kind == KIND_ENUM;
}

typedef struct {
    const StoredTag *definition;
    const StoredTag *declaration;
} Pair;

static bool find_pair(Viewpoint *view, Str name, Pair *pair)
{
    for (int group = TAGS_MACROS; group <= TAGS_MEMBERS; group++) {
        TagList tags = tags_named(view, name, (TagGroup)group);
        for (size_t i = 0; i < tags.len; i++) {
            const Tag *tag = &tags.items[i].tag;
            const StoredTag **slot =
                tag->flags & TAG_DECLARATION ? &pair->declaration : &pair->definition;
            if (*slot || !has_evident_role(tag->kind))
                return false;
            *slot = &tags.items[i];
        }
    }
    return pair->definition != NULL;
}

static bool is_made_by_macro(Viewpoint *view, Str name)
{
    Decls made = {0};
    LimitMark mark = limits_mark(view->resolver);
    clues_find(view, name, CLUES_LIKELY, &made);
    (void)limits_take(view->resolver, mark);
    return made.len > 0;
}

/* False if the file has changed, or its line spells the name more than once. */
static bool add_site(Viewpoint *view, const StoredTag *stored, SiteList *sites)
{
    const Tag *tag = &stored->tag;
    File *file = file_by_id(view, stored->file);
    if (!file || file->text.len != snapshot_file(view->snapshot, stored->file).size_bytes)
        return false;
    Line line = lines_at_number(&file->source.lines, tag->line);
    size_t at = str_find_name(line.text, tag->name, 0);
    if (at == line.text.len || str_find_name(line.text, tag->name, at + 1) < line.text.len)
        return false;
    Role role = tag->flags & TAG_DECLARATION ? ROLE_DECLARATION : ROLE_DEFINITION;
    scratch_push(view, sites,
                 (Site){&file->source, (uint32_t)(line.start + at), (uint32_t)tag->name.len,
                        tag->name, .role = role});
    return true;
}

Sites from_tags_sites(Resolver *resolver, Str name)
{
    Pair pair = {0};
    SiteList sites = {0};
    Viewpoint *view = viewpoint_begin(resolver, NULL);
    bool is_settled = find_pair(view, name, &pair) && !is_made_by_macro(view, name) &&
                      add_site(view, pair.definition, &sites) &&
                      (!pair.declaration || add_site(view, pair.declaration, &sites));
    return (Sites){.items = sites.items, .len = is_settled ? sites.len : 0};
}
