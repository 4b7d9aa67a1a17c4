#include "resolve/c/predicates.h"

#include "resolve/c/lookup.h"
#include "resolve/c/members.h"
#include "resolve/c/operands.h"
#include "resolve/c/standard_library.h"

static Verdict read_either(ExpressionReader *reader);

static Verdict of_tokens(Viewpoint *view, Decl *scope, TokenRange tokens, const Bindings *bindings)
{
    if (tokens.first >= tokens.end || !limits_enter(view))
        return VERDICT_PERHAPS;
    ExpressionReader reader = {view, scope, bindings, tokens.first, tokens.end};
    Verdict verdict = read_either(&reader);
    limits_leave(view);
    return reader.at == tokens.end ? verdict : VERDICT_PERHAPS;
}

Verdict predicates_of_argument(Viewpoint *view, const Bindings *bindings, size_t index)
{
    if (!bindings)
        return VERDICT_PERHAPS;
    if (index < bindings->count) {
        const TemplateArgument *argument = &bindings->arguments[index];
        return of_tokens(view, argument->scope, argument->tokens, argument->bindings);
    }
    Decl *list = bindings->owner ? unit_template_parameters((Decl *)bindings->owner) : NULL;
    Decl *parameter = list && index < list->children.len ? list->children.items[index] : NULL;
    return parameter ? of_tokens(view, parameter, parameter->value, bindings) : VERDICT_PERHAPS;
}

/* A specialisation is passed over for an argument that is unknown, so what the primary template
 * says of such a one proves nothing. */
static bool has_known_arguments(Viewpoint *view, const Bindings *bindings)
{
    for (size_t i = 0; bindings && i < bindings->count; i++) {
        Type type = type_bound(view, bindings, i);
        if (!type_is_known(type) || type.is_guess)
            return false;
    }
    return true;
}

static Verdict of_constant(Viewpoint *view, Match constant, Spot name, const Bindings *context)
{
    Decl *decl = constant.decl;
    if (decl->flags & DECL_TEMPLATE_PARAMETER)
        return predicates_of_argument(view, type_bindings_of(context, decl->parent->parent),
                                      type_parameter_index(decl));
    const Bindings *bindings = constant.bindings;
    if (decl->templates)
        bindings = type_bind(view, decl, name, context, bindings);
    return kind_is_function(decl->kind) || kind_is_type(decl->kind)
               ? VERDICT_PERHAPS
               : of_tokens(view, decl, decl->value, bindings);
}

static Verdict of_trait(Viewpoint *view, Type trait);

static Verdict of_standard(Viewpoint *view, Str name, const Bindings *arguments)
{
    if (str_list_has("true_type false_type", name))
        return verdict_of(name.ptr[0] == 't');
    if (str_list_has("bool_constant integral_constant", name))
        return predicates_of_argument(view, arguments, name.ptr[0] == 'i');
    if (str_equal(name, STR("negation")))
        return verdict_of_opposite(of_trait(view, type_bound(view, arguments, 0)));
    if (!arguments || !str_list_has("conjunction disjunction", name))
        return traits_ask(view, name, arguments);
    bool needs_all = name.ptr[0] == 'c';
    Verdict verdict = verdict_of(needs_all);
    for (size_t i = 0; i < arguments->count; i++) {
        Verdict next = of_trait(view, type_bound(view, arguments, i));
        verdict = needs_all ? verdict_of_both(verdict, next) : verdict_of_either(verdict, next);
    }
    return verdict;
}

/* Its `value`. A tree's own copy of a standard trait is taken at its name. */
static Verdict of_trait(Viewpoint *view, Type trait)
{
    if (trait.form == TYPE_EXTERNAL)
        return of_standard(view, trait.name, trait.bindings);
    if (trait.form != TYPE_RECORD)
        return VERDICT_PERHAPS;
    const Bindings *given = type_given(trait);
    if (traits_knows(trait.decl->name))
        return traits_ask(view, trait.decl->name, given);
    if (trait.is_open || !has_known_arguments(view, given) || !limits_enter(view))
        return VERDICT_PERHAPS;
    Matches own = {0};
    members_own(view, trait.decl, trait.bindings, STR("value"), WANT_ANY, &own);
    Types bases = members_bases(view, trait);
    Verdict verdict = VERDICT_PERHAPS;
    if (own.len == 1)
        verdict = of_tokens(view, own.items[0].decl, own.items[0].decl->value, trait.bindings);
    else if (bases.len == 1)
        verdict = of_trait(view, bases.items[0]);
    limits_leave(view);
    return verdict;
}

static Verdict read_name(ExpressionReader *reader)
{
    Viewpoint *view = reader->view;
    const Token *first = reader->at;
    Spot name = {reader->scope, type_last_name(first)};
    Str text = token_text(name.token);
    reader->at = type_name_end(name.token);
    if (str_list_has("true false", text))
        return verdict_of(text.ptr[0] == 't');
    Matches found;
    if (name.token == first) {
        found = lookup_name(view, name, text, WANT_ANY, reader->bindings);
    } else {
        Type outer = type_of_name(view, reader->scope, first, name.token - 1, reader->bindings);
        if (outer.form != TYPE_NAMESPACE && str_equal(text, STR("value")))
            return of_trait(view, outer);
        if (standard_library_is_standard(outer))
            return of_standard(view,
                               str_ends_with(text, STR("_v")) ? str_before_last(text, '_') : text,
                               type_bind(view, NULL, name, reader->bindings, NULL));
        found = outer.is_open ? (Matches){0} : lookup_qualified(view, name, outer, text, WANT_ANY);
    }
    return found.len == 1 && matches_are_settled(found)
               ? of_constant(view, found.items[0], name, reader->bindings)
               : VERDICT_PERHAPS;
}

static bool is_or(const Token *token)
{
    return token->type == TOKEN_COMPARE && str_is_one_of(token->text[0], "|o");
}

static Verdict read_operand(ExpressionReader *reader)
{
    bool is_negated = false;
    for (; reader->at < reader->end && reader->at->type == TOKEN_NOT; reader->at++)
        is_negated = !is_negated;
    const Token *first = reader->at;
    Verdict verdict = VERDICT_PERHAPS;
    if (first >= reader->end)
        return verdict;
    if (first->type == TOKEN_NAME || (first->type == TOKEN_SCOPE && first[1].type == TOKEN_NAME)) {
        verdict = read_name(reader);
    } else {
        reader->at = token_next(first);
        if (first->type == TOKEN_OPEN_PAREN)
            verdict = of_tokens(reader->view, reader->scope, token_inside(first), reader->bindings);
        else if (token_spells(first, "0") || token_spells(first, "1"))
            verdict = verdict_of(first->text[0] == '1');
    }
    return is_negated ? verdict_of_opposite(verdict) : verdict;
}

static Verdict read_both(ExpressionReader *reader)
{
    Verdict verdict = read_operand(reader);
    while (reader->at < reader->end && reader->at->type == TOKEN_AND) {
        reader->at++;
        verdict = verdict_of_both(verdict, read_operand(reader));
    }
    return verdict;
}

/* Stops at the first token that is no part of a logical expression. */
static Verdict read_either(ExpressionReader *reader)
{
    Verdict verdict = read_both(reader);
    while (reader->at < reader->end && is_or(reader->at)) {
        reader->at++;
        verdict = verdict_of_either(verdict, read_both(reader));
    }
    return verdict;
}

/* A tree's own `EnableIfSmall<T>` or `ENABLE_IF(...)` is a condition too, but is not read. */
static bool seems_condition(Str name)
{
    return str_contains(name, STR("enable_if")) || str_contains(name, STR("ENABLE_IF")) ||
           str_contains(name, STR("EnableIf"));
}

Verdict predicates_admit(Viewpoint *view, Decl *owner, TokenRange tokens, const Bindings *bindings)
{
    Verdict verdict = VERDICT_YES;
    for (const Token *at = tokens.first; at < tokens.end && verdict != VERDICT_NO; at++) {
        Str name = at->type == TOKEN_NAME ? token_text(at) : (Str){0};
        Verdict next = VERDICT_YES;
        if (str_list_has("enable_if enable_if_t", name))
            next = predicates_of_argument(
                view, type_bind(view, NULL, (Spot){owner, at}, bindings, NULL), 0);
        else if (str_equal(name, STR("requires")))
            next = read_either(&(ExpressionReader){view, owner, bindings, at + 1, tokens.end});
        else if (seems_condition(name))
            next = VERDICT_PERHAPS;
        verdict = verdict_of_both(verdict, next);
    }
    return verdict;
}
