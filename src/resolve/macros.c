#include "resolve/macros.h"

#include "resolve/includes.h"
#include "resolve/names.h"
#include "resolve/ties.h"
#include "syntax/c_lexer/usage.h"
#include "syntax/c_parser/macro.h"
#include "syntax/c_parser/parse.h"

enum { TOKENS_PER_FUEL = 4 };

Origin macros_origin(Spot spot)
{
    Origin origin = {file_of(spot.scope), spot.token->text};
    for (const Decl *scope = spot.scope; scope; scope = scope->parent) {
        if (scope->kind == KIND_MACRO)
            return (Origin){file_of(scope), NULL};
        if ((scope->flags & DECL_EXPANSION) && file_of(scope) == origin.file)
            origin.position = scope->anchor->text;
    }
    if (!unit_holds(origin.file->unit, origin.position))
        origin.position = NULL;
    return origin;
}

bool macros_is_fallback(const Decl *decl)
{
    enum { MOST_ARMS = 3 };
    const Directives *directives = &decl->unit->directives;
    const Directive *arm = directives_arm_at(directives, decl->name_token->text);
    for (int level = 0; arm && level < MOST_ARMS;
         level++, arm = directives_outer_arm(directives, arm)) {
        const Directive *opening = &directives->items[arm->group];
        if (arm == opening ? arm->negated && str_equal(arm->subject, decl->name)
                           : !opening->negated && str_equal(opening->subject, decl->name))
            return true;
    }
    return false;
}

bool macros_stands_for_itself(const Decl *macro)
{
    return !macro->parameters && macro->value.first + 1 == macro->value.end &&
           str_equal(token_text(macro->value.first), macro->name);
}

/* Does `later` take effect whenever `earlier` does? */
static bool supersedes(const Unit *unit, const Directive *later, const Directive *earlier)
{
    const Directive *arm = directives_arm_at(&unit->directives, later->text.ptr);
    const Directive *own = directives_arm_at(&unit->directives, earlier->text.ptr);
    if (arm && !arm->negated && str_equal(arm->subject, later->subject))
        arm = directives_outer_arm(&unit->directives, arm); /* `#ifdef X`, `#undef X` */
    while (own && own != arm)
        own = directives_outer_arm(&unit->directives, own);
    return own == arm;
}

/* Appends the #defines of `unit` that are in force at `position`, which is NULL for its end.
 * Returns whether the file's own lines settle the matter. */
static bool add_defines(Resolver *resolver, Unit *unit, Str name, const char *position,
                        Matches *out)
{
    enum { MOST_LIVE = 16 };
    const Directive *live[MOST_LIVE];
    size_t count = 0;
    bool settled = false;
    for (const Directive *line = NULL; (line = unit_next_macro_line(unit, name, line));) {
        if (position && line->text.ptr > position)
            break;
        if (position && directives_exclude(&unit->directives, line->text.ptr, position))
            continue;
        size_t kept = 0;
        for (size_t i = 0; i < count; i++)
            if (!supersedes(unit, line, live[i]))
                live[kept++] = live[i];
        count = kept;
        if (line->type == DIRECTIVE_DEFINE && count < MOST_LIVE)
            live[count++] = line;
        settled = line->type == DIRECTIVE_UNDEF || !macros_is_fallback(unit_macro(unit, line));
    }
    for (size_t i = 0; i < count; i++)
        scratch_push(resolver, out, (Match){.decl = unit_macro(unit, live[i])});
    return settled;
}

static Matches find_included(Resolver *resolver, Str name, bool visible)
{
    uint64_t key = resolver_key(NOTE_MACROS, str_hash(name, visible), resolver->viewer);
    Matches *found = map_get(&resolver->memo, key);
    if (found)
        return *found;
    found = arena_new(&resolver->scratch, Matches, 1);
    TagList tags = names_tags(resolver, name, TAGS_MACROS);
    FileIds files = {0};
    for (size_t i = 0; i < tags.len; i++) {
        FileId id = tags.items[i].file;
        if ((i == 0 || id != tags.items[i - 1].file) &&
            includes_is_visible(resolver, id) == visible &&
            (visible || !language_is_unit(snapshot_file(resolver->snapshot, id).path)))
            scratch_push(resolver, &files, id);
    }
    if (!visible)
        ties_keep_nearest(resolver, &files);
    vec_each (FileId, id, &files) {
        File *file = file_by_id(resolver, *id);
        if (file && file != resolver->viewer && file_unit(file))
            add_defines(resolver, file->unit, name, NULL, found);
    }
    matches_note(found, 0, visible ? BECAUSE(INCLUDED) : BECAUSE(NOT_INCLUDED));
    ties_sort(resolver, found, resolver->viewer);
    map_put(&resolver->memo, key, found);
    return *found;
}

/* A list that is included again and again undefines its macros each time. */
static void drop_undefined(const File *fragment, const Host *host, Str name, Matches *own)
{
    bool undefines = false;
    for (const Directive *line = NULL; (line = unit_next_macro_line(fragment->unit, name, line));)
        undefines = line->type == DIRECTIVE_UNDEF;
    const Directive *earlier = host->directive;
    while (undefines && earlier-- > host->file->unit->directives.items) {
        if (earlier->type != DIRECTIVE_INCLUDE ||
            !str_equal(earlier->subject, host->directive->subject))
            continue;
        size_t kept = 0;
        vec_each (Match, match, own)
            if (file_of(match->decl) != host->file || match->decl->name.ptr > earlier->text.ptr)
                own->items[kept++] = *match;
        own->len = kept;
        return;
    }
}

/* Returns whether the lines of the file, or of those that include it as a fragment, settle it. */
static bool add_own(Resolver *resolver, Str name, Origin origin, Matches *own)
{
    Matches here = {0};
    bool settled = add_defines(resolver, origin.file->unit, name, origin.position, &here);
    if (!origin.position && here.len == 0) {
        /* A macro's body may use what is undefined before the file ends. */
        settled = false;
        for (const Directive *line = NULL;
             (line = unit_next_macro_line(origin.file->unit, name, line));)
            if (line->type == DIRECTIVE_DEFINE)
                scratch_push(resolver, &here, (Match){.decl = unit_macro(origin.file->unit, line)});
    }
    ties_sort(resolver, &here, origin.file);
    const Host *host = settled ? NULL : includes_host(resolver, origin.file);
    if (host && add_own(resolver, name, (Origin){host->file, host->directive->text.ptr}, own)) {
        drop_undefined(origin.file, host, name, own);
        settled = own->len > 0;
    }
    if (!settled || own->len == 0)
        matches_append(resolver, own, here, 0);
    return settled;
}

/* The macros of other files that the viewer has included by the time that `origin` is reached. */
static Matches find_preceding(Resolver *resolver, Str name, Origin origin, bool has_own)
{
    const Host *host = includes_host(resolver, origin.file);
    bool has_order = resolver->viewer == origin.file && origin.position;
    Matches included = find_included(resolver, name, true);
    Matches found = {0};
    vec_each (Match, match, &included) {
        const File *file = file_of(match->decl);
        if (file == origin.file || (host && file == host->file) ||
            (has_own && macros_is_fallback(match->decl)))
            continue;
        if (!has_order || includes_precedes(resolver, file->source.file, origin.position))
            scratch_push(resolver, &found, *match);
    }
    return found;
}

/* A quick test that spares most names the search. */
static bool may_be_macro(Resolver *resolver, Str name, const File *file)
{
    return names_tags(resolver, name, TAGS_MACROS).len ||
           unit_next_macro_line(file->unit, name, NULL);
}

Matches macros_find(Resolver *resolver, Str name, Origin origin, bool loose)
{
    Matches found = {0};
    if (!may_be_macro(resolver, name, origin.file))
        return found;
    bool settled = add_own(resolver, name, origin, &found);
    /* A body, or a header that is read as its user sees it, has the viewer's macros too. */
    File *viewer = resolver->viewer;
    if (!settled && found.len == 0 && viewer && viewer != origin.file &&
        (!origin.position || viewer == resolver->stand_in))
        settled = add_own(resolver, name, (Origin){viewer, NULL}, &found);
    matches_note(&found, 0, BECAUSE(SAME_FILE));
    const Host *host = includes_host(resolver, origin.file);
    if (settled || (host && found.len && host->directive->nested))
        return found;
    Matches others = find_preceding(resolver, name, origin, found.len > 0);
    /* The file's own default stays in the running unless every build has another. */
    if (found.len && others.len &&
        !includes_is_certain(resolver, file_of(others.items[0].decl)->source.file)) {
        matches_append(resolver, &others, found, 0);
        ties_sort(resolver, &others, viewer);
        return others;
    }
    ties_drop_yielding(resolver, &others);
    if (others.len)
        return others;
    return found.len || !loose ? found : find_included(resolver, name, false);
}

static bool is_being_replaced(Spot spot)
{
    for (const Decl *scope = spot.scope; scope; scope = scope->parent)
        if (((scope->flags & DECL_EXPANSION) || scope->kind == KIND_MACRO) &&
            scope->hash == spot.token->value && str_equal(scope->name, token_text(spot.token)))
            return true;
    return spot.token->flags & TOKEN_PAINTED;
}

Matches macros_invoked(Resolver *resolver, Spot spot, bool loose)
{
    Matches invoked = {0};
    Str name = token_text(spot.token);
    if (!may_be_macro(resolver, name, file_of(spot.scope)) || is_being_replaced(spot))
        return invoked;
    Matches found = macros_find(resolver, name, macros_origin(spot), loose);
    vec_each (Match, match, &found)
        if (!match->decl->parameters || spot.token[1].type == TOKEN_OPEN_PAREN)
            scratch_push(resolver, &invoked, *match);
    matches_note(&invoked, 0, BECAUSE(VISIBLE_MACRO));
    return invoked;
}

bool macros_is_attribute(Resolver *resolver, Spot name)
{
    if (!resolver_enter(resolver))
        return false;
    /* A build often includes the header that defines these by a flag, so any header counts. */
    Matches macros = macros_invoked(resolver, name, true);
    bool found = false;
    for (size_t i = 0; i < macros.len && i < MOST_TWINS_TRIED && !found; i++) {
        Decl *macro = macros.items[i].decl;
        const Token *first = macro->value.first;
        found = first == macro->value.end || first->type == TOKEN_ATTRIBUTE ||
                (first->type == TOKEN_NAME &&
                 macros_is_attribute(resolver, unit_descend(macro, first)));
    }
    resolver_leave(resolver);
    return found;
}

bool macros_may_leave(Resolver *resolver, Spot use, Str name)
{
    Matches macros = macros_invoked(resolver, use, false);
    if (macros.len == 0 || !resolver_enter(resolver))
        return false;
    Decl *macro = macros.items[0].decl;
    bool found = false;
    for (const Token *at = macro->value.first; at < macro->value.end && !found;
         at = token_next(at)) {
        bool begins_statement = at == macro->value.first || at[-1].type == TOKEN_SEMICOLON;
        found = at->type == TOKEN_NAME &&
                (str_equal(token_text(at), name) ||
                 (begins_statement && macros_may_leave(resolver, unit_descend(macro, at), name)));
    }
    resolver_leave(resolver);
    return found;
}

Decl *macros_substitute(Resolver *resolver, Spot spot, const Decl *macro)
{
    uint64_t key = resolver_key(NOTE_SUBSTITUTION, (uintptr_t)spot.token, macro);
    Decl *block = map_get(&resolver->memo, key);
    if (block)
        return block;
    const Token *paren = macro->parameters ? spot.token + 1 : NULL;
    TokenRange tokens = macro_substitute(macro, paren, &resolver->scratch);
    resolver->fuel -= (tokens.end - tokens.first) / TOKENS_PER_FUEL;
    block = parse_tokens(file_expansions(resolver, file_of(spot.scope),
                                         spot.scope->unit->is_cxx || macro->unit->is_cxx),
                         spot.scope, tokens, PARSE_STATEMENTS);
    block->flags |= DECL_EXPANSION;
    block->anchor = spot.token;
    block->name = macro->name;
    block->hash = macro->hash;
    map_put(&resolver->memo, key, block);
    return block;
}

static bool is_selected(const Token *token)
{
    return token_is_access(token - 1) || token[-1].type == TOKEN_SCOPE ||
           token[-1].type == TOKEN_GOTO || token_is_record_key(token - 1) ||
           usage_offsetof_type(token).first;
}

/* What a macro does with the parameter at `spot` in its body. */
static unsigned use_at(Resolver *resolver, Spot spot)
{
    const Token *token = spot.token;
    if (token[-1].type == TOKEN_HASH || token[-1].type == TOKEN_PASTE ||
        token[1].type == TOKEN_PASTE)
        return 0;
    Usage usage = usage_of(token);
    unsigned use = ARGUMENT_EVALUATED;
    use |= usage.is_written ? ARGUMENT_WRITTEN : 0;
    if (spot.scope->name_token == token && spot.scope->kind != KIND_NONE)
        use |= ARGUMENT_DECLARED;
    else if (usage.is_called && spot.scope->type != token)
        use |= ARGUMENT_CALLED;
    if (is_selected(token))
        return use | ARGUMENT_SELECTED;
    if (usage.is_address)
        return use | (usage.call ? ARGUMENT_MAY_BE_WRITTEN : 0);
    unsigned inner =
        usage.call ? macros_argument_use(resolver, (Spot){spot.scope, usage.call}, token) : 0;
    if (inner)
        return (use & ~(unsigned)ARGUMENT_EVALUATED) | inner;
    /* `member.field` and `member[0]` select as their first name does. */
    bool begins_operand = token[-1].type <= TOKEN_COMMA;
    const Token *paren = begins_operand ? token_enclosing(token) : NULL;
    if (paren && paren != usage.call)
        use |= macros_argument_use(resolver, (Spot){spot.scope, paren}, token) & ARGUMENT_SELECTED;
    return use;
}

/* It is worked out as the macro's own file sees things, and so can be kept with that file. */
static unsigned parameter_use(Resolver *resolver, Decl *macro, size_t index)
{
    File *file = file_of(macro);
    uint64_t key = map_key((uintptr_t)macro, index);
    const unsigned *noted = map_get(&file->notes, key);
    if (noted || !resolver_enter(resolver))
        return noted ? *noted : ARGUMENT_EVALUATED;
    unsigned *use = arena_new(&file->arena, unsigned, 1);
    map_put(&file->notes, key, use);
    File *viewer = resolver->viewer;
    resolver->viewer = file;
    unsigned found = 0;
    for (const Token *at = macro->value.first; at < macro->value.end; at++)
        if (macro_parameter_index(macro, at) == (int)index)
            found |= use_at(resolver, unit_descend(macro, at));
    *use = found;
    resolver->viewer = viewer;
    resolver_leave(resolver);
    return found;
}

unsigned macros_argument_use(Resolver *resolver, Spot paren, const Token *token)
{
    if (paren.token->type != TOKEN_OPEN_PAREN || paren.token[-1].type != TOKEN_NAME)
        return 0;
    Spot name = {paren.scope, paren.token - 1};
    Matches macros = macros_invoked(resolver, name, !macros_origin(name).position);
    unsigned use = 0;
    for (size_t i = 0; i < macros.len && i < MOST_TWINS_TRIED; i++) {
        Decl *macro = macros.items[i].decl;
        if (macro->children.len == 0)
            continue;
        size_t index = token_item_index(paren.token, token, SPLIT_MACRO);
        if (index >= macro->children.len)
            index = macro->children.len - 1;
        use |= ARGUMENT_OF_MACRO | parameter_use(resolver, macro, index);
    }
    return use;
}
