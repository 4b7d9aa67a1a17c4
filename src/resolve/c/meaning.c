#include "resolve/c/meaning.h"

#include "resolve/c/aliases.h"
#include "resolve/c/argument_lookup.h"
#include "resolve/c/conversions.h"
#include "resolve/c/expression.h"
#include "resolve/c/lookup.h"
#include "resolve/c/macro_arguments.h"
#include "resolve/c/macro_rivals.h"
#include "resolve/c/members.h"
#include "resolve/c/overloads.h"
#include "resolve/c/owners.h"
#include "resolve/c/special_methods.h"
#include "resolve/c/specialisations.h"
#include "resolve/c/standard_library.h"
#include "resolve/includes/fragments.h"
#include "resolve/macros/bodies.h"
#include "resolve/macros/expansions.h"
#include "resolve/macros/in_force.h"
#include "resolve/macros/loops.h"
#include "resolve/rank/conditions.h"
#include "resolve/rank/stubs.h"
#include "resolve/rank/ties.h"
#include "resolve/state/tags.h"
#include "syntax/c_lexer/precedence.h"
#include "syntax/c_lexer/usage.h"

Spot meaning_token_at(File *file, uint32_t offset)
{
    if (offset >= file->source.text.len)
        return (Spot){0};
    const char *position = file->source.text.ptr + offset;
    const Directive *line = unit_directive_at(file_unit(file), position);
    if (line &&
        (line->type == DIRECTIVE_MESSAGE || (line->type == DIRECTIVE_INCLUDE && line->subject.len)))
        return (Spot){0};
    Spot spot = unit_spot(file->unit, position);
    return spot.token && position < spot.token->text + spot.token->length ? spot : (Spot){0};
}

/* The `operator` of `operator==` or `operator()`, if `token` is a later part of that name. */
static const Token *operator_word_before(const Token *token)
{
    if (token[-1].type == TOKEN_OPERATOR)
        return token - 1;
    bool is_second = token[-1].type != TOKEN_END &&
                     (token_closes(token) || precedence_sign_end(token - 1) > token);
    return is_second && token[-2].type == TOKEN_OPERATOR ? token - 2 : NULL;
}

Spot meaning_spot(File *file, uint32_t offset)
{
    Spot spot = meaning_token_at(file, offset);
    if (spot.token && !token_is_word(spot.token))
        spot.token = operator_word_before(spot.token);
    return spot.token ? spot : (Spot){0};
}

/* The `(` that follows the name of an operator, or NULL. */
static const Token *operator_call(const Token *word)
{
    const Token *at = word[1].type == TOKEN_OPEN_PAREN ? token_next(word + 1) : word + 1;
    while (!token_ends_statement(at) && at->type != TOKEN_OPEN_PAREN)
        at = token_next(at);
    return at->type == TOKEN_OPEN_PAREN ? at : NULL;
}

const Token *meaning_call(const Token *word)
{
    return word->type == TOKEN_OPERATOR ? operator_call(word) : usage_call(word);
}

Str meaning_name(Viewpoint *view, const Token *word)
{
    if (word->type != TOKEN_OPERATOR || token_ends_statement(word + 1))
        return token_text(word);
    const Token *end = operator_call(word);
    if (!end || !token_is_word(word + 1))
        end = token_opens(word + 1) ? token_next(word + 1) : precedence_sign_end(word + 1);
    return decl_operator_name((TokenRange){word, end}, view->scratch);
}

Spot meaning_spot_of(const Site *site)
{
    File *file = file_of_source(site->source);
    return file_unit(file) ? meaning_spot(file, site->offset) : (Spot){0};
}

/* The parser knows no macros, and may take one for a member, an enumerator or a function. */
static bool is_mistaken_macro(Viewpoint *view, Decl *decl)
{
    if (members_is_attribute(view, decl) || bodies_is_prefixed_call(view, decl))
        return true;
    const Token *name = decl->name_token;
    /* `int UNUSED(size)` reads as a function `UNUSED`, and a build may name a namespace. */
    if ((decl->kind == KIND_ARGUMENT && name[1].type == TOKEN_OPEN_PAREN) ||
        decl->kind == KIND_NAMESPACE)
        return in_force_invoked(view, (Spot){decl, name}, false).len > 0;
    bool is_bare_enumerator =
        decl->kind == KIND_ENUMERATOR && (name[1].type == TOKEN_NAME || token_closes(name + 1));
    if ((!is_bare_enumerator && !kind_is_function(decl->kind)) || file_is_expanded(decl) ||
        !token_is_in_capitals(name))
        return false;
    Matches macros = in_force_invoked(view, (Spot){decl, name}, false);
    if (macros.len == 0)
        return false;
    /* A macro of one token only renames what is declared. */
    const Decl *macro = macros.items[0].decl;
    return macro->value.end - macro->value.first != 1 && !conditions_is_fallback(macro) &&
           (is_bare_enumerator || matches_lead_with(macros, BECAUSE(SAME_FILE)) ||
            (macro->parameters && conditions_build(view, macro) == TRUTH_TRUE));
}

Decl *meaning_declared(Viewpoint *view, Spot spot)
{
    Decl *decl = spot.scope;
    if (decl->name_token == spot.token && decl->kind != KIND_NONE && decl->kind != KIND_USING)
        return is_mistaken_macro(view, decl)
                   ? NULL
                   : loops_real_local(view, expansions_member_for(view, decl));
    return macro_arguments_declared(view, spot);
}

static Matches only(Viewpoint *view, Decl *decl, uint64_t evidence)
{
    Matches found = {0};
    if (decl)
        scratch_push(view, &found, (Match){decl, NULL, evidence});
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

static Matches of_label(Viewpoint *view, Spot spot)
{
    Decl *label = NULL;
    for (Decl *scope = spot.scope; scope && !label && !kind_is_function(scope->kind);
         scope = fragments_step_out(view, scope).scope)
        if (owners_is_block(view, scope))
            label = find_label(scope, token_text(spot.token));
    return only(view, label, BECAUSE(LABEL));
}

/* The overloads among `found` that the call at `spot`, if it is one, may mean. */
static Matches chosen(Viewpoint *view, Matches found, Spot spot, Type receiver,
                      const Bindings *bindings)
{
    const Token *paren = meaning_call(spot.token);
    if (!paren || found.len == 0 || (found.len == 1 && !found.items[0].decl->templates))
        return found;
    if (receiver.form == TYPE_UNKNOWN && found.items[0].decl->kind == KIND_METHOD &&
        !found.any_member && !found.doubtful)
        receiver = lookup_this(view, spot);
    Call call = {spot, paren, bindings, .receiver = receiver};
    return special_methods_choose(view, overloads_choose(view, found, &call), &call);
}

/* In C++, a class that nothing in the tree so much as declares is another library's. */
static bool is_surely_outside(Viewpoint *view, Type type, const Unit *unit)
{
    if (type.form != TYPE_EXTERNAL || type.is_standard)
        return type.is_standard;
    for (int group = 0; group < TAGS_GROUP_COUNT; group++) {
        TagList tags = tags_named(view, type.name, (TagGroup)group);
        for (size_t i = 0; i < tags.len; i++)
            if (group != TAGS_ARGUMENT_CLUES && !(tags.items[i].tag.flags & TAG_DECLARATION))
                return false;
    }
    return unit->is_cxx && !type.is_guess;
}

/* Is a member that `receiver` lacks surely outside the tree? Then no namesake is meant. */
static bool is_outside_member(Viewpoint *view, Spot spot, Type receiver, Matches found)
{
    if (receiver.form == TYPE_RECORD && !receiver.decl->body && !receiver.decl->templates)
        receiver =
            (Type){TYPE_EXTERNAL, .is_guess = receiver.is_guess, .name = receiver.decl->name};
    if (receiver.form == TYPE_EXTERNAL)
        return is_surely_outside(view, receiver, spot.scope->unit);
    return found.outside && !found.doubtful && !receiver.is_guess &&
           is_surely_outside(view, standard_library_base(view, receiver), spot.scope->unit);
}

static Matches of_member(Viewpoint *view, Spot spot, Type receiver, uint64_t evidence,
                         const Bindings *bindings)
{
    Str name = meaning_name(view, spot.token);
    Matches found = matches_copy(view, members_find(view, receiver, name, WANT_ANY), evidence);
    if (receiver.twin)
        matches_append(view, &found,
                       members_find(view, members_self(receiver.twin), name, WANT_ANY), evidence);
    found.doubtful &= found.len == 0;
    if (found.len)
        return chosen(view, found, spot, receiver, bindings);
    Matches macros = in_force_invoked(view, spot, false);
    if (macros.len)
        return macros;
    if (is_outside_member(view, spot, receiver, found))
        return (Matches){.outside = true};
    if (usage_chain_start(spot.token)->type != TOKEN_NAME || in_force_place(spot).position)
        found = macro_arguments_around(view, spot);
    if (found.len)
        return found;
    found = lookup_any_member(view, spot, WANT_ANY);
    found.doubtful |= type_is_known(receiver);
    return chosen(view, found, spot, (Type){0}, bindings);
}

static Matches of_selected(Viewpoint *view, Spot spot, const Token *access,
                           const Bindings *bindings)
{
    Type receiver = expression_receiver(view, (Spot){spot.scope, access}, bindings);
    if (access[1].type == TOKEN_TILDE)
        return lookup_name(view, spot, token_text(spot.token), WANT_TYPE, NULL);
    bool is_designator = usage_chain_start(spot.token)->type == TOKEN_DOT;
    return of_member(view, spot, receiver, is_designator ? BECAUSE(DESIGNATOR) : BECAUSE(RECEIVER),
                     bindings);
}

/* The first token of `a::b<c>::`, which ends at `mark`. */
static const Token *qualifier_start(const Token *mark)
{
    for (;;) {
        const Token *before = mark - 1;
        const Token *less = before->type == TOKEN_GREATER ? token_angles_start(before) : NULL;
        if (less)
            before = less - 1;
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
    if (type_name_end(token)->type == TOKEN_SCOPE)
        return WANT_TYPE;
    if (token_is_record_key(token - 1))
        return WANT_TAG;
    /* The `-> Box<T>` of a deduction guide. */
    const Token *paren = kind_is_function(spot.scope->kind) ? spot.scope->parameters : NULL;
    bool is_result = paren && token[-1].type == TOKEN_ARROW && token_next(paren) == token - 1;
    return is_result || spot.scope->type == token ? WANT_TYPE : WANT_ANY;
}

static Matches of_qualified(Viewpoint *view, Spot spot, const Token *mark, const Bindings *bindings)
{
    Type scope = type_of_name(view, spot.scope, qualifier_start(mark), mark, bindings);
    Want want = want_at(spot);
    Matches found = lookup_qualified(view, spot, scope, meaning_name(view, spot.token), want);
    if (scope.is_open && found.len && want != WANT_ANY)
        specialisations_add_rivals(view, scope, token_text(spot.token), &found);
    /* A tree adds overloads to `std` for its own types, and the others lie outside it. */
    Call call = {spot, usage_call(spot.token), .receiver = {0}};
    if (standard_library_is_standard(scope) && call.values &&
        !overloads_viable(view, found, &call, FIT_NONE).len)
        found.len = 0;
    if (found.len)
        return chosen(view, found, spot, (Type){0}, bindings);
    /* `using Alias::Alias;` names the constructors of what the alias stands for. */
    if (mark[-1].type == TOKEN_NAME && str_equal(token_text(mark - 1), token_text(spot.token)))
        return meaning_of(view, (Spot){spot.scope, mark - 1});
    Matches macros = in_force_invoked(view, spot, false);
    if (macros.len || standard_library_is_standard(scope) || scope.is_standard)
        return macros;
    /* A namespace that wend cannot find may be one that the build names. */
    if (scope.form == TYPE_NAMESPACE || (scope.form == TYPE_EXTERNAL && !scope.bindings)) {
        Spot top = {file_of(spot.scope)->unit->root, NULL};
        found = lookup_name(view, top, token_text(spot.token), want, NULL);
        found.doubtful = true;
        if (matches_are_seen(found) && scope.name.len)
            return chosen(view, found, spot, (Type){0}, bindings);
        if (scope.form == TYPE_NAMESPACE)
            return (Matches){0};
    }
    bool is_type = want != WANT_ANY || qualifier_start(mark)[-1].type == TOKEN_TYPENAME;
    found = lookup_any_member(view, spot,
                              is_type && scope.form != TYPE_EXTERNAL ? WANT_TYPE : WANT_ANY);
    return chosen(view, found, spot, (Type){0}, bindings);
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

static Matches of_initialised(Viewpoint *view, Spot spot)
{
    Matches found = members_find(view, lookup_this(view, spot), token_text(spot.token), WANT_ANY);
    return found.len ? matches_copy(view, found, BECAUSE(ENCLOSING_CLASS))
                     : lookup_name(view, spot, token_text(spot.token), WANT_TYPE, NULL);
}

/* What no included file shows may still be a macro of a header that wend could not connect. */
static Matches or_unseen_macros(Viewpoint *view, Spot spot, Matches found)
{
    if (matches_are_seen(found))
        return found;
    Matches all = matches_copy(view, found, 0);
    if (!found.outside)
        matches_append(view, &all, in_force_invoked(view, spot, true), 0);
    ties_sort(view, &all, file_of(spot.scope));
    return all;
}

/* `macros` are in force at the spot, and there is at least one. */
static Matches of_macro_name(Viewpoint *view, Spot spot, Matches macros, Want want)
{
    const Decl *macro = macros.items[0].decl;
    bool is_own = matches_lead_with(macros, BECAUSE(SAME_FILE));
    /* More files count as included than one build would take, so a local outweighs their constants.
     */
    Matches local = lookup_local(view, spot, token_text(spot.token), want);
    if (matches_lead_with(local, BECAUSE(MACRO_PARAMETER)) ||
        (local.len && !is_own && !macro->parameters))
        return local;
    if (is_own && !conditions_is_for_other_machine(view, macro))
        return macros;
    return macro_rivals_add(view, spot, macros, want);
}

/* Outward through the scopes. A base that is unknown may hold any member of the name. */
static Matches of_name_in_scope(Viewpoint *view, Spot spot, Want want, const Bindings *bindings)
{
    Str name = meaning_name(view, spot.token);
    Matches found = lookup_name(view, spot, name, want, bindings);
    const Token *paren = want == WANT_ANY ? meaning_call(spot.token) : NULL;
    if (paren)
        found = argument_lookup_add(view, found, name, &(Call){spot, paren, .bindings = bindings});
    if (found.len == 0 && want == WANT_TYPE)
        found = lookup_name(view, spot, name, WANT_ANY, NULL);
    return found.any_member ? lookup_any_member(view, spot, WANT_ANY) : found;
}

/* These take a whole expansion, so they wait until the scopes have failed. */
static Matches of_expanded_argument(Viewpoint *view, Spot spot)
{
    Matches found = macro_arguments_passed_on(view, spot);
    return found.len ? found : macro_arguments_pasted(view, spot);
}

/* A macro's body may be used in a method, and one without parameters may follow a `->`. A macro
 * may also quote a method's signature. */
static bool may_be_member_in_macro(Viewpoint *view, Spot spot)
{
    if (tags_named(view, token_text(spot.token), TAGS_MEMBERS).len == 0)
        return false;
    bool may_be_method = spot.scope->unit->is_cxx && usage_call(spot.token);
    if (in_force_place(spot).position)
        return may_be_method && macro_arguments_is_quoted(view, spot);
    return may_be_method ||
           (spot.token == spot.scope->extent.first && !spot.scope->parent->parameters);
}

/* `auto` leads to the class or enum that it stands for, behind any pointers. */
static Matches of_auto(Viewpoint *view, Spot spot)
{
    Type type = spot.scope->kind == KIND_NONE ? (Type){0} : type_of_decl(view, spot.scope, NULL);
    Matches found = only(view, type.form == TYPE_RECORD ? type.decl : NULL, BECAUSE(DEDUCED));
    found.doubtful = type.is_guess || type.is_open;
    found.outside = found.len == 0;
    return found;
}

/* A name that nothing before it selects or qualifies. */
static Matches of_unqualified(Viewpoint *view, Spot spot, const Bindings *bindings)
{
    Want want = want_at(spot);
    Matches macros = in_force_invoked(view, spot, false);
    if (macros.len && !stubs_names_itself(macros.items[0].decl))
        return of_macro_name(view, spot, macros, want);
    if (spot.token->type == TOKEN_AUTO)
        return of_auto(view, spot);
    if (spot.token->type != TOKEN_NAME && spot.token->type != TOKEN_OPERATOR)
        return lookup_local(view, spot, token_text(spot.token), want);
    Matches found = macro_arguments_selected(view, spot);
    if (found.len)
        return found;
    found = of_name_in_scope(view, spot, want, bindings);
    if (standard_library_owns_name(spot.token, spot.scope->unit->is_cxx) &&
        !matches_are_settled(found))
        return macros;
    Matches expanded = matches_are_settled(found) ? (Matches){0} : of_expanded_argument(view, spot);
    if (expanded.len == 0 && macros.len == 0 && !matches_are_seen(found))
        expanded = macro_arguments_named_macro(view, spot);
    if (expanded.len)
        return expanded;
    if (!matches_are_seen(found) && may_be_member_in_macro(view, spot))
        found = lookup_any_member(view, spot, WANT_ANY);
    if (!matches_are_seen(found)) {
        Matches renamed = aliases_declared(view, spot, token_text(spot.token));
        found = renamed.len ? renamed : found;
    }
    if (found.len == 0 && decl_is_local(spot.scope))
        found = of_label(view, spot);
    found = macros.len && (found.len == 0 || conditions_is_shut_out(view, found.items[0].decl))
                ? macros
                : or_unseen_macros(view, spot, found);
    if (want == WANT_TAG)
        found = matches_copy(view, found, BECAUSE(TAG));
    return chosen(view, found, spot, (Type){0}, bindings);
}

/* In any directive but the body of a #define. */
static bool is_in_directive(Spot spot)
{
    return spot.scope->extent.first->type == TOKEN_HASH && !file_is_expanded(spot.scope) &&
           unit_directive_at(spot.scope->unit, spot.token->text) && in_force_place(spot).position;
}

/* The macro as it stands just before the directive, or else any of that name. */
static Matches of_directive(Viewpoint *view, Spot spot)
{
    if (spot.token == spot.scope->extent.first + 1) /* the directive's own name */
        return (Matches){0};
    Str name = token_text(spot.token);
    TextPlace origin = in_force_place(spot);
    origin.position = unit_directive_at(origin.file->unit, origin.position)->text.ptr - 1;
    Matches found = in_force_find(view, name, origin, false);
    if (found.len == 0)
        found = in_force_find(view, name, (TextPlace){origin.file, NULL}, true);
    return matches_copy(view, found, BECAUSE(VISIBLE_MACRO));
}

/* In Qt's `connect(a, SIGNAL(f(int)), b, SLOT(g()))` each name is a member of the object that is
 * passed before it, or else of `this`. */
static bool is_signal_or_slot(const Token *name)
{
    return name[-1].type == TOKEN_OPEN_PAREN && name[1].type == TOKEN_OPEN_PAREN &&
           str_list_has("SIGNAL SLOT", token_text(name - 2));
}

static Matches of_signal_or_slot(Viewpoint *view, Spot spot)
{
    const Token *macro = spot.token - 2;
    const Token *paren = token_enclosing(macro);
    size_t index = paren ? token_item_index(paren, macro, SPLIT_VALUES) : 0;
    TokenRange object = index ? token_item(paren, index - 1, SPLIT_VALUES) : (TokenRange){0};
    Type receiver = object.first && !token_spells(object.first, "SIGNAL")
                        ? expression_arrow(view, expression_type(view, spot.scope, object, NULL))
                        : lookup_this(view, spot);
    return of_member(view, spot, receiver, BECAUSE(RECEIVER), NULL);
}

static Matches work_out(Viewpoint *view, Spot spot, const Bindings *bindings)
{
    Decl *declared = meaning_declared(view, spot);
    if (declared)
        return only(view, declared, BECAUSE(DECLARED_HERE));
    if (unit_grammar_rule(spot))
        return only(view, unit_grammar_rule(spot), BECAUSE(LABEL));
    if (is_in_directive(spot))
        return of_directive(view, spot);
    const Token *token = spot.token;
    if (!in_force_place(spot).position) {
        Matches local = lookup_local(view, spot, token_text(token), WANT_ANY);
        if (matches_lead_with(local, BECAUSE(MACRO_PARAMETER)))
            return local;
    }
    Matches expanded = macro_arguments_in_declarations(view, spot);
    if (expanded.len)
        return expanded;
    const Token *before =
        token - 1 - (token[-1].type == TOKEN_TEMPLATE || token[-1].type == TOKEN_TILDE);
    if (spot.scope->unit->is_assembly)
        return of_unqualified(view, spot, bindings);
    if (before->type == TOKEN_GOTO)
        return of_label(view, spot);
    if (before->type == TOKEN_SCOPE && (token->type == TOKEN_NAME || token->type == TOKEN_OPERATOR))
        return of_qualified(view, spot, before, bindings);
    if (token_is_access(before) && want_at(spot) != WANT_TYPE)
        return of_selected(view, spot, before, bindings);
    if (meaning_is_initialised(spot))
        return of_initialised(view, spot);
    if (spot.scope->unit->is_cxx && is_signal_or_slot(token))
        return of_signal_or_slot(view, spot);
    TokenRange type = usage_offsetof_type(token);
    if (type.first)
        return of_member(view, spot, type_of_tokens(view, spot.scope, type, NULL),
                         BECAUSE(RECEIVER), bindings);
    return of_unqualified(view, spot, bindings);
}

Matches meaning_in_instance(Viewpoint *view, Spot spot, const Bindings *bindings)
{
    if (!limits_enter(view))
        return (Matches){0};
    Matches found = work_out(view, spot, bindings);
    limits_leave(view);
    return found;
}

Matches meaning_of(Viewpoint *view, Spot spot)
{
    return meaning_in_instance(view, spot, NULL);
}
