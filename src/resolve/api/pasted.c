#include "resolve/api/pasted.h"

#include "resolve/api/entities.h"
#include "resolve/api/resolve.h"
#include "resolve/api/roles.h"
#include "resolve/c/meaning.h"
#include "resolve/macros/built.h"
#include "resolve/macros/clues.h"
#include "resolve/macros/expansions.h"
#include "resolve/state/tags.h"
#include "syntax/c_parser/macro.h"

enum { FEW_FILES = 32 };

typedef struct {
    Resolver *resolver;
    Str name;
    Strs reach;
    bool has_reach;
    PastedUses uses;
} PastedSearch;

static void add_use(PastedSearch *search, Viewpoint *view, Spot pasted, const Token *part)
{
    File *file = view->file;
    Site site = {&file->source, file_offset(file, part->text), part->length, search->name,
                 .role = roles_of_use(view, pasted)};
    Matches found = {0};
    Decl *macro = built_macro(view, &(BuiltUse){.place = {file, part->text}}, pasted.token).macro;
    if (macro && file_of(macro))
        scratch_push(view, &found, (Match){macro, .evidence = BECAUSE(VISIBLE_MACRO)});
    else
        found = meaning_of(view, pasted);
    EntityList list = {0};
    entities_add(view, found, &list);
    vec_each (Entity, entity, &list)
        entity->sure = list.len == 1 && !found.doubtful && !found.any_member;
    scratch_push(view, &search->uses, (PastedUse){site, {.items = list.items, .len = list.len}});
}

/* A call counts before a mere use. */
static void try_argument(PastedSearch *search, File *file, uint32_t offset)
{
    Viewpoint *view = viewpoint_begin(search->resolver, file);
    Spot part = meaning_spot(file, offset);
    const Token *paren = part.token ? token_enclosing(part.token) : NULL;
    if (!paren || paren[-1].type != TOKEN_NAME ||
        tags_named(view, token_text(paren - 1), TAGS_MACROS).len == 0)
        return;
    Spot name = {part.scope, paren - 1};
    BuiltUse use = built_use_at(name);
    use.kept = search->name;
    if (use.first || (use.within && macro_parameter_index(use.within, part.token) >= 0))
        return;
    TokenRange tokens = pp_token_seal(built_expand(view, &use).expansion.tokens, view->scratch);
    Decl *scope = NULL;
    Spot best = {0};
    for (const Token *at = tokens.first; at < tokens.end; at++) {
        if (!(at->flags & TOKEN_PASTED) || !str_equal(token_text(at), search->name))
            continue;
        scope = scope ? scope : expansions_parse_at(view, name, tokens);
        Spot spot = unit_descend(scope, at);
        if (spot.scope->name_token != at && (!best.token || roles_of_use(view, spot) == ROLE_CALL))
            best = spot;
    }
    if (best.token)
        add_use(search, view, best, part.token);
}

/* By the text alone, which spares most files the parser. */
static bool may_be_argument(Str text, size_t start, size_t end)
{
    Str before = str_trim(str_slice(text, start > UINT8_MAX ? start - UINT8_MAX : 0, start));
    Str after = str_trim(str_slice(text, end, end + UINT8_MAX));
    return before.len && after.len && str_is_one_of(before.ptr[before.len - 1], "(,\\/") &&
           str_is_one_of(after.ptr[0], "),\\/");
}

static void try_file(PastedSearch *search, Viewpoint *view, FileId id, Str part)
{
    Family family = language_family(snapshot_file(view->snapshot, id).language);
    File *file = family == FAMILY_OTHER ? NULL : file_by_id(view, id);
    Str text = file ? file->source.text : (Str){0};
    for (size_t at = 0;
         (at = str_find_name(text, part, at)) < text.len && !limits_is_cancelled(view);
         at += part.len)
        if (may_be_argument(text, at, at + part.len))
            try_argument(search, file, (uint32_t)at);
}

static void mark_tagged(Viewpoint *view, Str name, TagGroup group, uint8_t *files)
{
    TagList tags = tags_named(view, name, group);
    for (size_t i = 0; i < tags.len && tags.len <= FEW_FILES; i++)
        file_bits_add(files, tags.items[i].file);
}

static void try_part(PastedSearch *search, Viewpoint *view, Str part)
{
    FileIds holders = {0};
    snapshot_files_holding(view->snapshot, part, &holders);
    bool is_rare = holders.len <= FEW_FILES;
    bool is_near = search->has_reach && search->reach.len <= FEW_FILES;
    uint8_t *wanted = is_rare && !is_near ? NULL : file_bits_new(view);
    for (size_t i = 0; is_near && i < search->reach.len; i++) {
        FileId id = snapshot_find_file(view->snapshot, search->reach.items[i]);
        if (id != FILE_NONE)
            file_bits_add(wanted, id);
    }
    if (wanted && !is_near) {
        mark_tagged(view, search->name, TAGS_GLOBALS, wanted);
        mark_tagged(view, search->name, TAGS_MACROS, wanted);
        mark_tagged(view, part, TAGS_ARGUMENT_CLUES, wanted);
    }
    vec_each (FileId, id, &holders)
        if (!wanted || file_bits_have(wanted, *id))
            try_file(search, view, *id, part);
    vec_free(&holders);
}

PastedUses pasted_find(Resolver *resolver, Str name, const Entity *entity)
{
    Viewpoint *view = viewpoint_begin(resolver, NULL);
    PastedSearch search = {.resolver = resolver, .name = name};
    LimitMark mark = limits_mark(resolver);
    Strs parts = clues_pasted_parts(view, name);
    search.has_reach = parts.len && entity && resolve_reach(resolver, entity, &search.reach);
    vec_each (Str, part, &parts)
        try_part(&search, view, *part);
    (void)limits_take(resolver, mark);
    vec_free(&search.reach);
    return search.uses;
}
