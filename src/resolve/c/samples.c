#include "resolve/c/samples.h"

#include "resolve/c/lookup.h"
#include "resolve/c/meaning.h"
#include "resolve/c/owners.h"
#include "resolve/includes/includers.h"
#include "resolve/macros/expansions.h"
#include "resolve/macros/in_force.h"
#include "syntax/c_lexer/usage.h"
#include "syntax/c_parser/macro.h"

/* These only decide how well `possible` rows are ordered, so no answer mentions them. */
enum { SAMPLED_USES = 4, SAMPLED_INCLUDERS = 6, SAMPLED_DEPTH = 4 };

typedef VEC(Spot) Spots;
typedef VEC(const Bindings *) Instances;

/* Is the word a use of `decl` that gives it arguments, if it takes any? */
static bool is_use(Spot spot, const Decl *decl)
{
    if (!spot.token || !str_equal(token_text(spot.token), decl->name) ||
        (spot.scope->name_token == spot.token && kind_is_tag(spot.scope->kind)))
        return false;
    if (decl->kind != KIND_MACRO)
        return spot.token[1].type == TOKEN_LESS &&
               !(spot.scope->qualifier && spot.token < spot.scope->name_token);
    const Directive *line = unit_directive_at(spot.scope->unit, spot.token->text);
    return (!line || !in_force_place(spot).position) &&
           (!decl->parameters || spot.token[1].type == TOKEN_OPEN_PAREN);
}

static void add_uses_in(Viewpoint *view, File *file, const Decl *decl, Spots *out)
{
    if (!file || !file_unit(file))
        return;
    Str text = file->source.text;
    const Token *last = decl->extent.end - 1;
    /* A macro is not yet defined before its own end, and a class's own uses tell nothing new. */
    const char *at =
        file == file_of(decl) && unit_holds(file->unit, last->text) ? last->text : text.ptr;
    const char *end = text.ptr + text.len;
    while (out->len < SAMPLED_USES &&
           (at = memmem(at, (size_t)(end - at), decl->name.ptr, decl->name.len))) {
        Spot spot = meaning_spot(file, file_offset(file, at));
        if (is_use(spot, decl))
            scratch_push(view, out, spot);
        at += decl->name.len;
    }
}

static Spots uses_of(Viewpoint *view, const Decl *decl)
{
    MEMO(Spots, uses, MEMO_UNTIL_TRIM);
    Spots *spots = memo_find(view, uses, (uintptr_t)decl);
    if (spots)
        return *spots;
    spots = memo_begin(view, uses, (uintptr_t)decl);
    File *home = file_of(decl);
    if (file_is_expanded(decl) || !decl->name.len)
        return *spots;
    add_uses_in(view, home, decl, spots);
    if (spots->len || home->source.file == FILE_NONE)
        return *spots;
    const Inclusions *inclusions = includers_of(view, home->source.file);
    for (size_t i = 0; i < inclusions->len && i < SAMPLED_INCLUDERS && !spots->len; i++)
        add_uses_in(view, file_by_id(view, inclusions->items[i].file), decl, spots);
    return *spots;
}

static Decl *macro_around(Decl *scope)
{
    while (scope && scope->kind != KIND_MACRO && !(scope->flags & DECL_EXPANSION))
        scope = scope->parent;
    return scope && scope->kind == KIND_MACRO ? scope : NULL;
}

static bool add_copy(Viewpoint *view, Decl *expansion, const Token *token, Spots *out)
{
    for (const Token *at = expansion->extent.first; at < expansion->extent.end; at++)
        if (at->text == token->text && at->length == token->length) {
            scratch_push(view, out, unit_descend(expansion, at));
            return true;
        }
    return false;
}

/* Where a token of a macro's body comes to stand in code, through any macros between. */
static void add_copies(Viewpoint *view, Spot spot, int depth, Spots *out)
{
    Decl *macro = macro_around(spot.scope);
    if (!macro) {
        scratch_push(view, out, spot);
        return;
    }
    Spots uses = depth < SAMPLED_DEPTH ? uses_of(view, macro) : (Spots){0};
    Spots in_code = {0};
    for (size_t i = 0; i < uses.len && in_code.len < SAMPLED_USES; i++)
        add_copies(view, uses.items[i], depth + 1, &in_code);
    vec_each (Spot, use, &in_code) {
        bool declares = (use->scope->flags & DECL_INVOCATION) && !decl_is_local(use->scope);
        DeclList whole = declares ? expansions_of(view, use->scope) : (DeclList){0};
        if (!(whole.len && add_copy(view, whole.items[0], spot.token, out)) &&
            (!macro->parameters || use->token[1].type == TOKEN_OPEN_PAREN))
            (void)add_copy(view, expansions_substitute(view, *use, macro), spot.token, out);
    }
}

static Decl *template_around(Viewpoint *view, Spot spot)
{
    Decl *record = lookup_this(view, spot).decl;
    for (int depth = 0; record && !record->templates && depth < SAMPLED_DEPTH; depth++)
        record = owners_class(view, record);
    return record && record->templates && !(record->flags & DECL_SPECIALISATION) ? record : NULL;
}

/* Nearby instances of a template, after one with only its default arguments. `Box<T>` inside
 * `template <class T> struct Bag` gives `Box<int>` if `Bag<int>` is written somewhere. */
static Instances instances_of(Viewpoint *view, Decl *record, int depth)
{
    Instances all = {0};
    scratch_push(view, &all, type_bind_known(view, record, NULL, 0, NULL));
    Spots uses = depth < SAMPLED_DEPTH ? uses_of(view, record) : (Spots){0};
    vec_each (Spot, use, &uses) {
        bool is_base = kind_is_record(use->scope->kind) && use->scope->templates;
        Decl *user = is_base ? use->scope : template_around(view, *use);
        Instances outer =
            user && user != record ? instances_of(view, user, depth + 2) : (Instances){0};
        for (size_t i = 0; i == 0 || i < outer.len; i++)
            scratch_push(view, &all,
                         type_bind(view, record, *use, outer.len ? outer.items[i] : NULL, NULL));
    }
    return all;
}

static void add_settled(Viewpoint *view, Matches found, Matches *out)
{
    if (matches_are_settled(found) && !matches_hold(*out, found.items[0].decl))
        scratch_push(view, out, (Match){found.items[0].decl, NULL, BECAUSE(SAMPLED)});
}

static Matches in_expansions(Viewpoint *view, Spot spot)
{
    Spots copies = {0};
    add_copies(view, spot, 0, &copies);
    Matches sampled = {0};
    vec_each (Spot, copy, &copies)
        add_settled(view, meaning_of(viewpoint_from(view, file_of(copy->scope)), *copy), &sampled);
    return sampled;
}

static Matches in_instances(Viewpoint *view, Spot spot)
{
    Decl *record = spot.scope->unit->is_cxx ? template_around(view, spot) : NULL;
    Instances instances = record ? instances_of(view, record, 0) : (Instances){0};
    Matches sampled = {0};
    for (size_t i = 0; i < instances.len && sampled.len == 0; i++)
        add_settled(view, meaning_in_instance(view, spot, instances.items[i]), &sampled);
    return sampled;
}

Matches samples_refine(Viewpoint *view, Spot spot, Matches found)
{
    bool is_in_macro = macro_around(spot.scope) != NULL;
    if (found.outside ||
        (matches_are_settled(found) && (found.len == 1 || !is_in_macro || !usage_call(spot.token))))
        return found;
    Matches all = is_in_macro ? in_expansions(view, spot) : in_instances(view, spot);
    if (all.len == 0)
        return found;
    Matches sampled = all;
    vec_each (Match, match, &found)
        if (!matches_hold(sampled, match->decl))
            scratch_push(view, &all, *match);
    all.any_member = found.any_member;
    all.doubtful = !matches_are_settled(found);
    return all;
}
