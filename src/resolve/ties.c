#include "resolve/build.h"
#include "resolve/ties.h"

#include "resolve/includes.h"
#include "resolve/macros.h"
#include "resolve/made.h"
#include "resolve/nearness.h"

#include <strings.h>

enum { MOST_UNSEEN_FILES = 16, LONGEST_STUB_BYTES = 40, MOST_BODY_BYTES = 1 << 16 };

typedef struct {
    Match match;
    uint64_t score;
    Str path;
    uint32_t offset;
} Ranked;

/* An empty body, or one that only returns a constant. */
static bool is_stub(const Decl *decl)
{
    if (decl->kind == KIND_MACRO) {
        size_t count = (size_t)(decl->value.end - decl->value.first);
        for (const Token *at = decl->value.first; at < decl->value.end; at++)
            if (at->type == TOKEN_NAME && count > 1)
                return false;
        return count != 1 || decl->parameters ||
               str_equal(token_text(decl->value.first), decl->name);
    }
    if (!kind_is_function(decl->kind) || !decl->body || !(decl->body->flags & TOKEN_FOLDED))
        return false;
    Str inside =
        str_trim((Str){decl->body->text + 1, (size_t)(decl->body[1].text - decl->body->text - 1)});
    return inside.len == 0 ||
           (inside.len <= LONGEST_STUB_BYTES && !str_contains(inside, STR("(")) &&
            str_starts_with(inside, STR("return")) && !str_contains(inside, STR("->")));
}

static bool is_weak(const Decl *decl)
{
    for (const Token *at = decl->extent.first;
         kind_is_function(decl->kind) && at < decl->name_token; at++)
        if (token_spells(at, "weak") || token_spells(at, "__weak"))
            return true;
    return false;
}

static bool is_disabled(const Decl *decl)
{
    const Directive *arm = directives_arm_at(&decl->unit->directives, decl->name_token->text);
    return arm && arm->type == DIRECTIVE_IF && str_equal(arm->subject, STR("0"));
}

/* `#ifndef HAVE_NAME`, around the definition of `name`. */
static bool is_default(const Decl *decl)
{
    const Directive *arm = directives_arm_at(&decl->unit->directives, decl->name_token->text);
    if (!arm || !arm->negated || arm->subject.len <= decl->name.len ||
        arm == decl->unit->directives.items)
        return false;
    const char *ending = arm->subject.ptr + arm->subject.len - decl->name.len;
    return ending[-1] == '_' && strncasecmp(ending, decl->name.ptr, decl->name.len) == 0 &&
           decl->kind == KIND_FUNCTION && (decl->flags & DECL_STATIC);
}

bool ties_yields(const Decl *decl)
{
    return decl->name_token && !made_by_macro(decl) &&
           (macros_is_fallback(decl) || is_default(decl) || is_disabled(decl) || is_weak(decl));
}

static uint64_t term(uint64_t score, uint64_t range, uint64_t value)
{
    return score * range + (value < range ? value : range - 1);
}

static size_t body_bytes(const Decl *decl)
{
    bool is_folded =
        kind_is_function(decl->kind) && decl->body && (decl->body->flags & TOKEN_FOLDED);
    return is_folded ? (size_t)(decl->body[1].text - decl->body->text) : 0;
}

static uint64_t score_of(Resolver *resolver, const Decl *decl, const File *from, bool ask_build)
{
    const File *file = file_of(decl);
    Str path = file->source.path;
    FileId id = file->source.file;
    bool is_register_map =
        id != FILE_NONE && (snapshot_file(resolver->snapshot, id).flags & FILE_ONLY_MACROS);
    bool is_for_all = !(decl->flags & DECL_STATIC) && decl->kind != KIND_MACRO &&
                      (decl->kind == KIND_FUNCTION || decl->kind == KIND_VARIABLE);
    uint64_t score = !(decl->flags & DECL_ONLY_DECLARES);
    score = term(score, 4, (uint64_t)nearness_preference(resolver, path));
    score = term(score, 2, ask_build && build_has(resolver, path));
    score = term(score, 2, nearness_architecture_fit(resolver, path) >= 0 || file == from);
    score = term(score, 2, !ties_yields(decl));
    /* By name alone, what one file keeps to itself comes last, whatever else speaks for it. */
    score = term(score, 2, from || !(decl->flags & DECL_STATIC) || !path_is_translation_unit(path));
    score = term(score, 2, !is_stub(decl));
    score = term(score, 2, decl->kind != KIND_MACRO || !from);
    score = term(score, 2, from && (is_for_all || includes_is_visible(resolver, id)));
    score = term(score, 2, file == from);
    score = term(score, 2,
                 from && !is_for_all && includes_is_certain(resolver, id) &&
                     !directives_is_conditional(&file->unit->directives, made_spelling(decl).ptr));
    score = term(score, 2, decl->kind != KIND_VARIABLE || decl->value.first);
    score = term(score, 2, !(decl->flags & DECL_SPECIALISATION) && !is_register_map);
    /* By name alone, what the whole tree can use comes before what one file or struct keeps. */
    if (!from) {
        bool is_member = decl->kind == KIND_MEMBER || (decl->flags & DECL_CONSTRUCTOR);
        bool is_private = !is_for_all && path_is_translation_unit(path) && !decl->qualifier;
        score = term(score, 2, !is_member);
        score = term(score, 3, is_private ? 0 : 1 + (is_for_all || kind_is_tag(decl->kind)));
    }
    bool is_included = from && !is_for_all && includes_is_visible(resolver, id);
    score = term(score, NEARNESS_LIMIT,
                 is_included ? 0
                             : (uint64_t)nearness_score(resolver,
                                                        from ? from->source.path : (Str){0}, path));
    size_t order = from && !is_for_all ? includes_order(resolver, id) : SIZE_MAX;
    return term(score, MOST_BODY_BYTES,
                is_for_all && from        ? body_bytes(decl)
                : order < MOST_BODY_BYTES ? order
                                          : 0);
}

static int by_rank(const void *one, const void *other)
{
    const Ranked *a = one;
    const Ranked *b = other;
    if (a->score != b->score)
        return a->score > b->score ? -1 : 1;
    int order = str_compare(a->path, b->path);
    return order ? order : (a->offset > b->offset) - (a->offset < b->offset);
}

void ties_sort(Resolver *resolver, Matches *matches, const File *from)
{
    if (matches->len < 2)
        return;
    bool ask_build = !from || build_has(resolver, from->source.path);
    Ranked *ranked = arena_new(&resolver->scratch, Ranked, matches->len);
    for (size_t i = 0; i < matches->len; i++) {
        const Decl *decl = matches->items[i].decl;
        ranked[i] = (Ranked){matches->items[i], score_of(resolver, decl, from, ask_build),
                             file_of(decl)->source.path,
                             file_offset(file_of(decl), made_spelling(decl).ptr)};
    }
    qsort(ranked, matches->len, sizeof *ranked, by_rank);
    for (size_t i = 0; i < matches->len; i++)
        matches->items[i] = ranked[i].match;
    if (ranked[1].match.decl->flags & DECL_ONLY_DECLARES)
        return;
    if (ask_build && build_has(resolver, ranked[0].path) &&
        !build_has(resolver, ranked[1].path))
        matches->items[0].evidence |= BECAUSE(COMPILED);
    matches->items[0].evidence |= nearness_evidence(resolver, from ? from->source.path : (Str){0},
                                                    ranked[0].path, ranked[1].path);
}

static int standing_of(Resolver *resolver, const Decl *decl)
{
    Str path = file_of(decl)->source.path;
    return nearness_preference(resolver, path) * 4 +
           (nearness_architecture_fit(resolver, path) >= 0) * 2 + !ties_yields(decl);
}

void ties_drop_yielding(Resolver *resolver, Matches *matches)
{
    if (matches->len < 2)
        return;
    const Decl *first = matches->items[0].decl;
    int best = standing_of(resolver, first);
    Matches kept = {.doubtful = matches->doubtful};
    vec_each (Match, match, matches)
        if (file_of(match->decl) == file_of(first) || (match->decl->flags & DECL_ONLY_DECLARES) ||
            standing_of(resolver, match->decl) >= best)
            scratch_push(resolver, &kept, *match);
    *matches = kept;
}

typedef struct {
    FileId id;
    int score;
    Str path;
} NearFile;

static int by_nearness(const void *one, const void *other)
{
    const NearFile *a = one;
    const NearFile *b = other;
    return a->score != b->score ? b->score - a->score : str_compare(a->path, b->path);
}

void ties_keep_nearest(Resolver *resolver, FileIds *files)
{
    if (files->len <= MOST_UNSEEN_FILES)
        return;
    Str from = resolver->viewer ? resolver->viewer->source.path : (Str){0};
    NearFile *near = arena_new(&resolver->scratch, NearFile, files->len);
    for (size_t i = 0; i < files->len; i++) {
        Str path = snapshot_file(resolver->snapshot, files->items[i]).path;
        near[i] = (NearFile){files->items[i], nearness_score(resolver, from, path), path};
    }
    qsort(near, files->len, sizeof *near, by_nearness);
    files->len = MOST_UNSEEN_FILES;
    for (size_t i = 0; i < files->len; i++)
        files->items[i] = near[i].id;
}

bool ties_is_final(Resolver *resolver, const Decl *decl)
{
    return !ties_yields(decl) &&
           nearness_architecture_fit(resolver, file_of(decl)->source.path) >= 0;
}
