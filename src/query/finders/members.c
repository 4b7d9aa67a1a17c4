#include "query/finders/members.h"

/* A type that is defined more often than this is not one type. */
enum { FILES_MAX = 32 };

static bool has_members(const Tag *tag)
{
    return !(tag->flags & TAG_DECLARATION) &&
           (tag->kind == KIND_STRUCT || tag->kind == KIND_UNION || tag->kind == KIND_CLASS ||
            tag->kind == KIND_ENUM);
}

static void list_in_file(Resolver *resolver, Str path, Str type, Strs *names)
{
    Source *source = resolver_open(resolver, path, NULL);
    Sites sites = source ? resolve_outline(resolver, source) : (Sites){0};
    for (size_t i = 0; i < sites.len; i++)
        if (members_scope_ends_in(sites.items[i].scope, type))
            vec_push(names, sites.items[i].name);
}

void members_list(const Snapshot *snapshot, Resolver *resolver, Str type, Strs *names)
{
    StoredTags tags = {0};
    snapshot_tags_named(snapshot, type, &tags);
    size_t files = 0;
    vec_each (StoredTag, stored, &tags)
        if (has_members(&stored->tag) && files++ < FILES_MAX)
            list_in_file(resolver, snapshot_file(snapshot, stored->file).path, type, names);
    vec_free(&tags);
}

static void list_words_in(Str text, const Fuzzy *start, Ranking *words)
{
    for (size_t at = 0; at < text.len;) {
        Str rest = str_slice(text, at, text.len);
        Str word = str_slice(rest, 0, str_name_length(rest));
        if (word.len && fuzzy_is_prefix(start, word))
            ranking_add(words, word, fuzzy_score(start, word));
        at += word.len + 1;
    }
}

void members_guess(const Snapshot *snapshot, Resolver *resolver, Str type, const Fuzzy *start,
                   Ranking *words)
{
    StoredTags tags = {0};
    snapshot_tags_named(snapshot, type, &tags);
    size_t files = 0;
    vec_each (StoredTag, stored, &tags) {
        if (!has_members(&stored->tag) || files++ >= FILES_MAX)
            continue;
        Source *source = resolver_open(resolver, snapshot_file(snapshot, stored->file).path, NULL);
        if (source)
            list_words_in(source->text, start, words);
    }
    vec_free(&tags);
}
