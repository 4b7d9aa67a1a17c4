/* Most names have one definition and at most one declaration. There is nothing to rank then, so the
 * tags and their lines are the answer, and no file is parsed. */
#include "resolve/answer.h"
#include "resolve/made.h"
#include "resolve/names.h"

/* Does a tag of this kind have the role that the parser would give it? A static member may not. */
static bool has_plain_role(Kind kind)
{
    return kind == KIND_FUNCTION || kind == KIND_MACRO || kind == KIND_TYPEDEF ||
           kind == KIND_ENUMERATOR || kind == KIND_STRUCT || kind == KIND_UNION ||
           kind == KIND_ENUM;
}

typedef struct {
    const StoredTag *definition;
    const StoredTag *declaration;
} Pair;

static bool find_pair(Resolver *resolver, Str name, Pair *pair)
{
    for (int group = TAGS_MACROS; group <= TAGS_MEMBERS; group++) {
        TagList tags = names_tags(resolver, name, (TagGroup)group);
        for (size_t i = 0; i < tags.len; i++) {
            const Tag *tag = &tags.items[i].tag;
            const StoredTag **slot =
                tag->flags & TAG_DECLARATION ? &pair->declaration : &pair->definition;
            if (*slot || !has_plain_role(tag->kind))
                return false;
            *slot = &tags.items[i];
        }
    }
    return pair->definition != NULL;
}

/* By a macro, or in another language. */
static bool is_defined_otherwise(Resolver *resolver, Str name)
{
    TaggedPlaces places = {0};
    tagged_named(resolver->tagged, (Str){0}, name, &places);
    bool is_tagged = places.len > 0;
    vec_free(&places);
    Decls made = {0};
    if (!is_tagged)
        made_named(resolver, name, MADE_LIKELY, &made);
    return is_tagged || made.len > 0;
}

/* False if the file has changed, or its line spells the name more than once. */
static bool add_site(Resolver *resolver, const StoredTag *stored, SiteList *sites)
{
    const Tag *tag = &stored->tag;
    File *file = file_by_id(resolver, stored->file);
    if (!file || file->text.len != snapshot_file(resolver->snapshot, stored->file).size_bytes)
        return false;
    Line line = lines_at_number(&file->source.lines, tag->line);
    size_t at = str_find_name(line.text, tag->name, 0);
    if (at == line.text.len || str_find_name(line.text, tag->name, at + 1) < line.text.len)
        return false;
    Role role = tag->flags & TAG_DECLARATION ? ROLE_DECLARATION : ROLE_DEFINITION;
    scratch_push(resolver, sites,
                 (Site){&file->source, (uint32_t)(line.start + at), (uint32_t)tag->name.len,
                        tag->name, .role = role});
    return true;
}

Sites resolve_plain_name(Resolver *resolver, Str name)
{
    Pair pair = {0};
    SiteList sites = {0};
    resolver_begin(resolver, NULL);
    bool is_plain = find_pair(resolver, name, &pair) && !is_defined_otherwise(resolver, name) &&
                    add_site(resolver, pair.definition, &sites) &&
                    (!pair.declaration || add_site(resolver, pair.declaration, &sites));
    return (Sites){.items = sites.items, .len = is_plain ? sites.len : 0};
}
