#include "resolve/languages/ancestors.h"

#include "base/path.h"
#include "resolve/languages/calls.h"
#include "resolve/languages/infer.h"
#include "syntax/dialects/symbols.h"

static bool defines(NamedTags tags, FileId file)
{
    for (size_t i = 0; i < tags.len; i++) {
        if (tags.items[i].file == file)
            return true;
    }
    return false;
}

void tagged_extending_files(Tagged *tagged, TaggedFile *home, Str name, Str member,
                            TaggedFiles *out)
{
    if (!document_has(home, DIALECT_EXTENSIONS) || name.len == 0)
        return;
    vec_push(out, home);
    NamedTags clues = tagged_clues(tagged, name);
    for (size_t i = 0; i < clues.len; i++) {
        const StoredTag *clue = &clues.items[i];
        FileInfo file = snapshot_file(tagged->snapshot, clue->file);
        if (clue->file == home->source->file || !str_equal(clue->tag.label, STR(CLUE_EXTENSION)) ||
            !languages_mix(file.language, home->source->language) ||
            (document_has(home, DIALECT_FOLDER_IS_PACKAGE) &&
             !str_equal(path_parent(file.path), path_parent(home->source->path))) ||
            (member.len > 0 && !defines(tagged_tags(tagged, member), clue->file)))
            continue;
        TaggedFile *document = tagged_open(tagged, file.path);
        if (document)
            vec_push(out, document);
    }
}

bool tagged_extends(Tagged *tagged, TaggedFile *document, uint32_t region, const Inferred *type,
                    const Substitution **given)
{
    const Scopes *scopes = &document->scopes;
    const Region *body = &scopes->regions.items[region];
    *given = NULL;
    if (!body->extends || !str_equal(symbols_extended_name(scopes, body), inferred_name(type)))
        return false;
    const Inferred *extended = tagged_extended_type(tagged, document, body);
    if (!extended)
        return true;
    bool is_its = type->binding && extended->binding == type->binding;
    for (size_t i = 0; is_its && i < extended->count; i++)
        is_its = inferred_is(extended->arguments[i], INFERRED_PARAMETER) ||
                 inferred_is(inferred_argument(type, i), INFERRED_PARAMETER) ||
                 tagged_may_be_same(extended->arguments[i], inferred_argument(type, i));
    const Inferred *instance = tagged_instance(tagged, type);
    *given = tagged_unify(tagged, extended, instance, NULL);
    return is_its || (type->kind == INFERRED_OUTSIDE && tagged_may_be_same(extended, instance)) ||
           (extended->kind == INFERRED_EITHER && document == type->document) ||
           (extended->kind == INFERRED_EITHER && document_has(document, DIALECT_FOLDER_IS_PACKAGE));
}

/* A base that gives a type nothing. A library may have a `Protocol` of its own. */
static bool is_empty_base(const Inferred *base)
{
    return inferred_is_named(base, "object Object Generic Protocol ABC") &&
           (!base->owner ||
            str_list_has("abc builtins typing typing_extensions java/lang", base->owner->path));
}

static void add_base(Tagged *tagged, InferredList *bases, const Inferred *base)
{
    if (inferred_is(base, INFERRED_EITHER) || inferred_is(base, INFERRED_ALL)) {
        for (size_t i = 0; i < base->count; i++)
            tagged_append(tagged, bases, base->arguments[i]);
    } else if (!is_empty_base(base)) {
        tagged_append(tagged, bases, base);
    }
}

static InferredList direct_bases(Tagged *tagged, const Inferred *type)
{
    InferredList bases = {0};
    const Scopes *scopes = &type->document->scopes;
    vec_each (const Base, base, &scopes->bases) {
        const NameBinding *derived = scopes_binding_of_region(scopes, base->region);
        if (type->region && (base->region == type->region ||
                             (type->binding && derived->first == type->binding->first)))
            add_base(tagged, &bases,
                     tagged_infer_at(tagged, type->document, TERM_TYPE_AT, base->lexeme));
    }
    TaggedFiles files = {0};
    if (document_has(type->document, DIALECT_MODULE_TREE))
        tagged_extending_files(tagged, type->document, inferred_name(type), (Str){0}, &files);
    vec_each (TaggedFile *, file, &files) {
        vec_each (const Base, base, &(*file)->scopes.bases) {
            const Substitution *given;
            if (tagged_extends(tagged, *file, base->region, type, &given))
                add_base(
                    tagged, &bases,
                    tagged_substitute(
                        tagged, tagged_infer_at(tagged, *file, TERM_TYPE_AT, base->lexeme), given));
        }
    }
    vec_free(&files);
    return bases;
}

static bool holds_from(InferredList list, size_t first, const Inferred *type)
{
    for (size_t i = first; i < list.len; i++) {
        if (type ? tagged_same_head(list.items[i], type) : !list.items[i])
            return true;
    }
    return false;
}

/* A list grows to one past the limit, which shows that there are more. */
static bool has_room(InferredList list)
{
    return list.len <= limits_most(LIMIT_ANCESTORS);
}

/* One unknown type stands for all that are past the limit, since they may have any member. */
static InferredList within_limit(InferredList list)
{
    if (!has_room(list)) {
        list.len = limits_most(LIMIT_ANCESTORS) + 1;
        list.items[list.len - 1] = NULL;
    }
    return list;
}

/* The line of descent whose first type comes next: one that none of them has further on. */
static InferredList *next_line(InferredList *lines, size_t count)
{
    InferredList *first = NULL;
    for (size_t i = 0; i < count; i++) {
        bool is_free = lines[i].len > 0;
        first = first || !is_free ? first : &lines[i];
        for (size_t j = 0; is_free && j < count; j++)
            is_free = !holds_from(lines[j], 1, lines[i].items[0]);
        if (is_free)
            return &lines[i];
    }
    return first;
}

/* A shared base comes after all that derive from it, as in Python's C3 order. */
static InferredList merge_lines(Tagged *tagged, InferredList bases)
{
    InferredList *lines = arena_new(&tagged->arena, InferredList, bases.len + 1);
    for (size_t i = 0; i < bases.len; i++) {
        tagged_append(tagged, &lines[i], bases.items[i]);
        InferredList above = tagged_ancestors(tagged, bases.items[i]);
        for (size_t j = 0; j < above.len; j++)
            tagged_append(tagged, &lines[i], above.items[j]);
    }
    InferredList all = {0};
    for (InferredList *line; has_room(all) && (line = next_line(lines, bases.len));) {
        if (!holds_from(all, 0, line->items[0]))
            tagged_append(tagged, &all, line->items[0]);
        line->items++;
        line->len--;
    }
    return all;
}

/* The shallowest comes first, as in Go. */
static InferredList by_depth(Tagged *tagged, InferredList all)
{
    for (size_t i = 0; i < all.len && has_room(all); i++) {
        if (!inferred_is(all.items[i], INFERRED_DECLARED))
            continue;
        InferredList bases = direct_bases(tagged, all.items[i]);
        const Substitution *given = tagged_given_in(tagged, all.items[i]);
        for (size_t j = 0; j < bases.len; j++) {
            if (!holds_from(all, 0, bases.items[j]))
                tagged_append(tagged, &all, tagged_substitute(tagged, bases.items[j], given));
        }
    }
    return all;
}

/* Those of the type with its own parameters for arguments. */
static InferredList generic_ancestors(Tagged *tagged, const Inferred *type)
{
    const void *known;
    uint64_t key = map_key(map_key((uintptr_t)type->document, type->region),
                           map_key((uintptr_t)type->binding, KNOWN_ANCESTORS));
    if (tagged_recall(tagged, key, &known))
        return known ? *(const InferredList *)known : (InferredList){0};
    const Inferred *generic =
        type->region ? tagged_type_of_region(tagged, type->document, type->region) : NULL;
    InferredList all =
        direct_bases(tagged, inferred_is(generic, INFERRED_DECLARED) ? generic : type);
    all = within_limit(all);
    all = document_has(type->document, DIALECT_UNNAMED_INTERFACES) ? by_depth(tagged, all)
                                                                   : merge_lines(tagged, all);
    all = within_limit(all);
    tagged_remember(tagged, key, arena_copy(&tagged->arena, &all, sizeof all));
    return all;
}

InferredList tagged_ancestors(Tagged *tagged, const Inferred *type)
{
    if (!inferred_is(type, INFERRED_DECLARED))
        return (InferredList){0};
    InferredList generic = generic_ancestors(tagged, type);
    limits_allow(tagged->resolver, LIMIT_ANCESTORS, generic.len);
    const Substitution *given = generic.len > 0 ? tagged_given_in(tagged, type) : NULL;
    InferredList all = {0};
    for (size_t i = 0; given && i < generic.len; i++)
        tagged_append(tagged, &all, tagged_substitute(tagged, generic.items[i], given));
    return given ? all : generic;
}

const Inferred *tagged_as_base(Tagged *tagged, const Inferred *type, const Inferred *base)
{
    if (tagged_same_head(type, base))
        return type;
    InferredList ancestors = tagged_ancestors(tagged, type);
    for (size_t i = 0; i < ancestors.len; i++) {
        if (tagged_same_head(ancestors.items[i], base))
            return ancestors.items[i];
    }
    return NULL;
}

const Inferred *tagged_superclass(Tagged *tagged, const Inferred *type)
{
    if (!inferred_is(type, INFERRED_DECLARED) || !type->region)
        return NULL;
    const Scopes *scopes = &type->document->scopes;
    vec_each (const Base, base, &scopes->bases) {
        uint32_t first = base->lexeme;
        while (base->region == type->region && scopes_is(scopes, first - 1, "."))
            first -= 2;
        if (base->region == type->region && scopes_is(scopes, first - 1, "extends new"))
            return tagged_infer_at(tagged, type->document, TERM_TYPE_AT, base->lexeme);
    }
    return NULL;
}
