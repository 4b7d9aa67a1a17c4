#include "resolve/meaning.h"

#include "resolve/arguments.h"
#include "resolve/expression.h"
#include "resolve/foreign.h"
#include "resolve/includes.h"
#include "resolve/lookup.h"
#include "resolve/macros.h"
#include "resolve/made.h"
#include "resolve/members.h"
#include "resolve/names.h"
#include "resolve/overloads.h"
#include "resolve/scopes.h"
#include "resolve/standing.h"
#include "resolve/ties.h"
#include "syntax/usage.h"

Spot meaning_spot(File *file, uint32_t offset)
{
    if (offset >= file->source.text.len)
        return (Spot){0};
    const char *position = file->source.text.ptr + offset;
    const Directive *line = unit_directive_at(file_unit(file), position);
    if (line &&
        (line->type == DIRECTIVE_MESSAGE || (line->type == DIRECTIVE_INCLUDE && line->subject.len)))
        return (Spot){0};
    Spot spot = unit_spot(file->unit, position);
    bool covers =
        spot.token && token_is_word(spot.token) && position < spot.token->text + spot.token->length;
    return covers ? spot : (Spot){0};
}

/* `#define name name` only says that the name exists. */
static bool stands_for_itself(const Decl *macro)
{
    return !macro->parameters && macro->value.first + 1 == macro->value.end &&
           str_equal(token_text(macro->value.first), macro->name);
}

/* The parser knows no macros, and may take one for an enumerator or a function. */
static bool is_mistaken_macro(Resolver *resolver, Decl *decl)
{
    bool is_bare_enumerator =
        decl->kind == KIND_ENUMERATOR &&
        (decl->name_token[1].type == TOKEN_NAME || token_closes(decl->name_token + 1));
    bool is_own_function = kind_is_function(decl->kind) && !made_by_macro(decl) &&
                           unit_next_macro_line(decl->unit, decl->name, NULL);
    if ((!is_bare_enumerator && !is_own_function) || made_by_macro(decl) ||
        !token_is_in_capitals(decl->name_token))
        return false;
    Matches macros = macros_invoked(resolver, (Spot){decl, decl->name_token}, false);
    const Decl *macro = macros.len ? macros.items[0].decl : NULL;
    return macro && macro->value.end - macro->value.first != 1 && !macros_is_fallback(macro) &&
           (is_bare_enumerator || (macros.items[0].evidence & BECAUSE(SAME_FILE)));
}

Decl *meaning_declared(Resolver *resolver, Spot spot)
{
    Decl *decl = spot.scope;
    if (decl->name_token == spot.token && decl->kind != KIND_NONE && decl->kind != KIND_USING)
        return is_mistaken_macro(resolver, decl) ? NULL : decl;
    return arguments_declared(resolver, spot);
}

static Matches only(Resolver *resolver, Decl *decl, uint64_t evidence)
{
    Matches found = {0};
    if (decl)
        scratch_push(resolver, &found, (Match){decl, NULL, evidence});
    return found;
}

static Decl *find_label(Decl *scope, Str name)
{
    for (size_t i = 0; i < scope->children.len; i++) {
        Decl *child = scope->children.items[i];
        if (child->kind == KIND_LABEL && str_equal(child->name, name))
            return child;
        Decl *label = kind_is_function(child->kind) ? NULL : find_label(child, name);
        if (label)
            return label;
    }
    return NULL;
}

static Matches of_label(Resolver *resolver, Spot spot)
{
    Decl *label = NULL;
    for (Decl *scope = spot.scope; scope && !label && !kind_is_function(scope->kind);
         scope = scopes_outside(resolver, scope).scope)
        if ((scope->flags & DECL_BLOCK) || (!scope->parent && scopes_is_local(resolver, scope)))
            label = find_label(scope, token_text(spot.token));
    return only(resolver, label, BECAUSE(LABEL));
}

static Matches chosen(Resolver *resolver, Matches found, Spot spot, Type receiver)
{
    const Token *paren = usage_call(spot.token);
    if (!paren || found.len < 2)
        return found;
    if (receiver.form == TYPE_UNKNOWN && found.items[0].decl->kind == KIND_METHOD &&
        !found.any_member && !found.doubtful)
        receiver = lookup_this(resolver, spot);
    return overloads_choose(resolver, found, &(Call){spot, paren, NULL, receiver});
}

static Matches noted(Resolver *resolver, Matches found, uint64_t evidence)
{
    Matches copy = {
        .doubtful = found.doubtful, .any_member = found.any_member, .outside = found.outside};
    vec_each (Match, match, &found)
        scratch_push(resolver, &copy,
                     (Match){match->decl, match->bindings, match->evidence | evidence});
    return copy;
}

static Matches of_member(Resolver *resolver, Spot spot, Type receiver, uint64_t evidence)
{
    Str name = token_text(spot.token);
    Matches found = members_find(resolver, receiver, name, WANT_ANY);
    Matches twins = receiver.twin
                        ? members_find(resolver, members_self(receiver.twin), name, WANT_ANY)
                        : (Matches){0};
    found = noted(resolver, found, evidence);
    vec_each (Match, match, &twins)
        scratch_push(resolver, &found, (Match){match->decl, match->bindings, evidence});
    found.doubtful &= found.len == 0;
    if (found.len)
        return chosen(resolver, found, spot, receiver);
    Matches macros = macros_invoked(resolver, spot, false);
    if (macros.len)
        return macros;
    if (receiver.form == TYPE_FOREIGN
            ? receiver.is_standard
            : found.outside && !receiver.is_guess && foreign_base(resolver, receiver).is_standard)
        return found;
    if (usage_chain_start(spot.token)->type != TOKEN_NAME || macros_origin(spot).position)
        found = arguments_around(resolver, spot);
    if (found.len)
        return found;
    found = lookup_any_member(resolver, spot);
    found.doubtful |= type_is_known(receiver);
    return chosen(resolver, found, spot, (Type){0});
}

static Matches of_selected(Resolver *resolver, Spot spot, const Token *access)
{
    Type receiver = expression_receiver(resolver, (Spot){spot.scope, access});
    if (access[1].type == TOKEN_TILDE)
        return lookup_name(resolver, spot, token_text(spot.token), WANT_TYPE, NULL);
    bool is_designator = usage_chain_start(spot.token)->type == TOKEN_DOT;
    return of_member(resolver, spot, receiver,
                     is_designator ? BECAUSE(DESIGNATOR) : BECAUSE(RECEIVER));
}

/* The first token of `a::b<c>::`, which ends at `mark`. */
static const Token *qualifier_start(const Token *mark)
{
    for (;;) {
        const Token *before = mark - 1;
        if (before->type == TOKEN_GREATER)
            before = token_angles_start(before) ? token_angles_start(before) - 1 : before;
        if (before->type == TOKEN_CLOSE_PAREN && token_partner(before)[-1].type == TOKEN_TYPEOF)
            return token_partner(before) - 1;
        if (before->type != TOKEN_NAME)
            return mark;
        mark = before - 1 - (before[-1].type == TOKEN_TEMPLATE);
        if (mark->type != TOKEN_SCOPE)
            return before;
    }
}

static Want want_at(Spot spot)
{
    const Token *token = spot.token;
    const Token *after = token_skip_angles(token + 1);
    if ((after ? after : token + 1)->type == TOKEN_SCOPE)
        return WANT_TYPE;
    if (token_is_record_key(token - 1))
        return WANT_TAG;
    return spot.scope->type == token ? WANT_TYPE : WANT_ANY;
}

static Matches of_qualified(Resolver *resolver, Spot spot, const Token *mark)
{
    Type scope = type_of_name(resolver, spot.scope, qualifier_start(mark), mark, NULL);
    Want want = want_at(spot);
    Matches found = lookup_qualified(resolver, spot, scope, token_text(spot.token), want);
    if (found.len)
        return chosen(resolver, found, spot, (Type){0});
    Matches macros = macros_invoked(resolver, spot, false);
    if (macros.len || foreign_is_standard(scope) || scope.is_standard)
        return macros;
    /* A namespace that wend cannot find may be one that the build names. */
    if (scope.form == TYPE_NAMESPACE || (scope.form == TYPE_FOREIGN && !scope.bindings)) {
        found = noted(resolver,
                      lookup_name(resolver, (Spot){file_of(spot.scope)->unit->root, NULL},
                                  token_text(spot.token), want, NULL),
                      0);
        found.doubtful = true;
        if (found.len && !(found.items[0].evidence & BECAUSE(NOT_INCLUDED)) && scope.name.len)
            return chosen(resolver, found, spot, (Type){0});
        if (scope.form == TYPE_NAMESPACE)
            return (Matches){0};
    }
    return chosen(resolver, lookup_any_member(resolver, spot), spot, (Type){0});
}

bool meaning_is_initialised(Spot spot)
{
    const Decl *function = spot.scope;
    const Token *token = spot.token;
    return kind_is_function(function->kind) && token_range_holds(function->value, token) &&
           (token[-1].type == TOKEN_COLON || token[-1].type == TOKEN_COMMA) &&
           token_opens(token + 1) &&
           token_enclosing(token) == token_enclosing(function->parameters);
}

static Matches of_initialised(Resolver *resolver, Spot spot)
{
    Matches found =
        members_find(resolver, lookup_this(resolver, spot), token_text(spot.token), WANT_ANY);
    return found.len ? noted(resolver, found, BECAUSE(ENCLOSING_CLASS))
                     : lookup_name(resolver, spot, token_text(spot.token), WANT_TYPE, NULL);
}

/* What no included file shows may still be a macro of a header that wend could not connect. */
static Matches or_unseen_macros(Resolver *resolver, Spot spot, Matches found)
{
    if (found.len && !(found.items[0].evidence & BECAUSE(NOT_INCLUDED)))
        return found;
    Matches all = noted(resolver, found, 0);
    Matches macros = found.outside ? (Matches){0} : macros_invoked(resolver, spot, true);
    vec_each (Match, match, &macros)
        scratch_push(resolver, &all, *match);
    ties_sort(resolver, &all, file_of(spot.scope));
    return all;
}

/* A macro that only some builds define competes with a function or type from another header. */
static Matches with_rivals(Resolver *resolver, Spot spot, Matches macros, Want want)
{
    Decl *macro = macros.items[0].decl;
    if (names_tags(resolver, macro->name, TAGS_GLOBALS).len == 0 ||
        (includes_is_certain(resolver, file_of(macro)->source.file) &&
         standing_is_unconditional(macro)))
        return macros;
    Matches rivals = lookup_name(resolver, spot, macro->name, want, NULL);
    vec_each (Match, match, &rivals)
        if ((file_of(match->decl) == file_of(macro) &&
             includes_is_certain(resolver, file_of(macro)->source.file)) ||
            (match->evidence & BECAUSE(NOT_INCLUDED)))
            return macros;
    bool is_macro_likelier = rivals.len && !standing_is_for_other_machine(resolver, macro) &&
                             (includes_is_certain(resolver, file_of(macro)->source.file) ||
                              standing_yields(rivals.items[0].decl));
    Matches all = noted(resolver, is_macro_likelier ? macros : rivals, 0);
    vec_each (Match, match, is_macro_likelier ? &rivals : &macros)
        scratch_push(resolver, &all, *match);
    return all;
}

static Matches of_plain(Resolver *resolver, Spot spot)
{
    Str name = token_text(spot.token);
    Want want = want_at(spot);
    Matches macros = macros_invoked(resolver, spot, false);
    bool is_own_macro = macros.len && (macros.items[0].evidence & BECAUSE(SAME_FILE));
    if (macros.len && !stands_for_itself(macros.items[0].decl)) {
        /* More files count as included than one build would take, so a local outweighs their
         * macros. */
        Matches local = lookup_local(resolver, spot, name, want);
        bool is_parameter = local.len && (local.items[0].evidence & BECAUSE(MACRO_PARAMETER));
        if (local.len && (is_parameter || !(is_own_macro || macros.items[0].decl->parameters)))
            return local;
        return is_own_macro && !standing_is_for_other_machine(resolver, macros.items[0].decl)
                   ? macros
                   : with_rivals(resolver, spot, macros, want);
    }
    if (spot.token->type != TOKEN_NAME)
        return lookup_local(resolver, spot, name, want);
    Matches found = arguments_selected(resolver, spot);
    if (found.len)
        return found;
    found = lookup_name(resolver, spot, name, want, NULL);
    if (found.len == 0 && want == WANT_TYPE)
        found = lookup_name(resolver, spot, name, WANT_ANY, NULL);
    if (found.any_member)
        found = lookup_any_member(resolver, spot);
    if (!matches_are_settled(found)) {
        Matches passed = arguments_passed_on(resolver, spot);
        passed = passed.len ? passed : arguments_pasted(resolver, spot);
        if (passed.len)
            return passed;
    }
    /* A macro's body may follow a `->` where it is used. */
    if (!macros_origin(spot).position && spot.token == spot.scope->extent.first &&
        !spot.scope->parent->parameters &&
        (!found.len || (found.items[0].evidence & BECAUSE(NOT_INCLUDED))) &&
        names_tags(resolver, name, TAGS_MEMBERS).len)
        found = lookup_any_member(resolver, spot);
    if (found.len == 0 && decl_is_local(spot.scope))
        found = of_label(resolver, spot);
    found = found.len || !macros.len ? or_unseen_macros(resolver, spot, found) : macros;
    return chosen(resolver, want == WANT_TAG ? noted(resolver, found, BECAUSE(TAG)) : found, spot,
                  (Type){0});
}

static Matches of_condition(Resolver *resolver, Spot spot)
{
    Str name = token_text(spot.token);
    Origin origin = macros_origin(spot);
    origin.position = unit_directive_at(origin.file->unit, origin.position)->text.ptr - 1;
    Matches found = macros_find(resolver, name, origin, false);
    return noted(resolver,
                 found.len ? found : macros_find(resolver, name, (Origin){origin.file, NULL}, true),
                 BECAUSE(VISIBLE_MACRO));
}

static Matches work_out(Resolver *resolver, Spot spot)
{
    Decl *declared = meaning_declared(resolver, spot);
    if (declared)
        return only(resolver, declared, BECAUSE(DECLARED_HERE));
    const Token *token = spot.token;
    if (spot.scope->extent.first->type == TOKEN_HASH && !made_by_macro(spot.scope) &&
        unit_directive_at(spot.scope->unit, token->text) && macros_origin(spot).position)
        return token == spot.scope->extent.first + 1 ? (Matches){0} : of_condition(resolver, spot);
    if (!macros_origin(spot).position) {
        Matches local = lookup_local(resolver, spot, token_text(token), WANT_ANY);
        if (local.len && (local.items[0].evidence & BECAUSE(MACRO_PARAMETER)))
            return local;
    }
    Matches expanded = arguments_in_declarations(resolver, spot);
    if (expanded.len)
        return expanded;
    const Token *before =
        token - 1 - (token[-1].type == TOKEN_TEMPLATE || token[-1].type == TOKEN_TILDE);
    if (spot.scope->unit->is_assembly)
        return of_plain(resolver, spot);
    if (before->type == TOKEN_GOTO)
        return of_label(resolver, spot);
    if (before->type == TOKEN_SCOPE && token->type == TOKEN_NAME)
        return of_qualified(resolver, spot, before);
    if (token_is_access(before) && want_at(spot) != WANT_TYPE)
        return of_selected(resolver, spot, before);
    if (meaning_is_initialised(spot))
        return of_initialised(resolver, spot);
    TokenRange type = usage_offsetof_type(token);
    if (type.first)
        return of_member(resolver, spot, type_of_tokens(resolver, spot.scope, type, NULL),
                         BECAUSE(RECEIVER));
    return of_plain(resolver, spot);
}

Matches meaning_of(Resolver *resolver, Spot spot)
{
    if (!resolver_enter(resolver))
        return (Matches){0};
    Matches found = work_out(resolver, spot);
    resolver_leave(resolver);
    return found;
}
