#include "resolve/c/overloads.h"

#include "resolve/c/conversions.h"
#include "resolve/c/deduction.h"
#include "resolve/c/entity.h"
#include "resolve/c/members.h"
#include "resolve/c/owners.h"
#include "resolve/c/predicates.h"
#include "resolve/c/signature.h"

enum { GENERALITY_UNKNOWN = -2 };

typedef struct {
    Match match;
    EntityKey key;
    size_t number; /* in the order of the lookup */
    bool is_out;
    const Bindings *spelled; /* the template arguments that the call gives */
    const Bindings *deduced; /* and those that its values imply */
    Verdict is_admitted;     /* by deduction, and by the conditions in its head */
    uint8_t *fits;           /* of each value, and then of the receiver */
    int generality;          /* of a template: the lower is the more specialised */
    int total;               /* orders those of which none beats another */
} Overload;

typedef VEC(Overload) Overloads;

static size_t most_template_arguments(Decl *function)
{
    Decl *list = unit_template_parameters(function);
    for (size_t i = 0; list && i < list->children.len; i++)
        if (list->children.items[i]->flags & DECL_VARIADIC)
            return SIZE_MAX;
    return list ? list->children.len : 0;
}

typedef enum { SPELLED_ALIKE, SPELLED_OTHER_NUMBER, SPELLED_OTHERWISE } ArgumentSpelling;

/* How the template arguments of a call compare with those of `template <> f<32>()`. */
static ArgumentSpelling compare_specialisation(const Call *call, const Decl *function)
{
    const Token *mine = call->name.token + 1;
    const Token *theirs = function->name_token + 1;
    const Token *end = token_skip_angles(theirs);
    if (!end || mine->type != TOKEN_LESS)
        return SPELLED_OTHERWISE;
    for (; theirs < end; mine++, theirs++)
        if (!str_equal(token_text(mine), token_text(theirs)))
            return mine->type == TOKEN_NUMBER && theirs->type == TOKEN_NUMBER ? SPELLED_OTHER_NUMBER
                                                                              : SPELLED_OTHERWISE;
    return SPELLED_ALIKE;
}

/* Not if the call spells too many, or leaves out one that no parameter lets it deduce. */
static bool takes_template_arguments(const CallValues *values, Decl *function)
{
    const Call *call = values->call;
    if (function->flags & DECL_SPECIALISATION)
        return compare_specialisation(call, function) != SPELLED_OTHER_NUMBER;
    if ((function->flags & DECL_CONSTRUCTOR) || function->qualifier)
        return true;
    const Bindings *spelled = type_bind(values->view, NULL, call->name, call->bindings, NULL);
    size_t count = spelled ? spelled->count : 0;
    if (count > most_template_arguments(function))
        return false;
    Decl *list = unit_template_parameters(function);
    for (size_t i = count; list && i < list->children.len; i++) {
        const Decl *parameter = list->children.items[i];
        if (!parameter->value.first && !(parameter->flags & DECL_VARIADIC) && parameter->name.len &&
            function->body && !type_mentions(token_inside(function->parameters), parameter->name))
            return false;
    }
    return true;
}

static bool takes_count(const CallValues *values, Decl *function)
{
    if (!kind_is_function(function->kind) || !function->parameters)
        return true;
    size_t count = call_values_for(values, function).count;
    DeclList parameters = call_parameters(function);
    size_t least = 0;
    while (least < parameters.len && !parameters.items[least]->value.first &&
           !(parameters.items[least]->flags & DECL_VARIADIC))
        least++;
    bool has_room = count <= parameters.len || (function->flags & DECL_VARIADIC);
    return (values->is_open || (count >= least && has_room)) &&
           takes_template_arguments(values, function);
}

static int fit_receiver(Type receiver, const Decl *method)
{
    if (receiver.form != TYPE_RECORD || method->kind != KIND_METHOD)
        return FIT_UNKNOWN;
    if (method->flags & DECL_RVALUE_METHOD)
        return receiver.is_temporary ? FIT_EXACT + 1 : FIT_PERHAPS;
    if (method->flags & DECL_STATIC)
        return FIT_EXACT;
    if (method->flags & DECL_CONST_METHOD)
        return FIT_EXACT - !receiver.is_const;
    return receiver.is_const ? FIT_PERHAPS : FIT_EXACT;
}

static int fit_braces(Type type, const Decl *parameter)
{
    if (type.form == TYPE_EXTERNAL && str_equal(type.name, STR("initializer_list")))
        return FIT_EXACT;
    if (!type_is_known(type))
        return type.form == TYPE_DEPENDENT ? FIT_NONE : FIT_UNKNOWN;
    if (type.form == TYPE_BUILTIN || type.pointers)
        return FIT_PERHAPS;
    return FIT_CONSTRUCTED + ((parameter->flags & DECL_RVALUE) != 0); /* they make a temporary */
}

static bool is_bare_name(TokenRange tokens)
{
    return tokens.first && tokens.first + 1 == tokens.end && tokens.first->type == TOKEN_NAME;
}

static int fit_value(const CallValues *values, DeclList parameters, size_t index,
                     const Overload *candidate)
{
    Decl *parameter = parameters.len
                          ? parameters.items[index < parameters.len ? index : parameters.len - 1]
                          : NULL;
    if (!parameter || (index >= parameters.len && !(parameter->flags & DECL_VARIADIC)))
        return FIT_ELLIPSIS;
    Type type = type_of_decl(values->view, parameter, candidate->spelled);
    /* `typename A<T>::type` is whatever the other values have made it. */
    if (type.form == TYPE_DEPENDENT && candidate->deduced != candidate->spelled &&
        !type_parameter_named(candidate->match.decl, parameter->type)) {
        Type deduced = type_of_decl(values->view, parameter, candidate->deduced);
        type = type_is_known(deduced) && !deduced.is_guess ? deduced : type;
    }
    if (values->items[index].tokens.first &&
        values->items[index].tokens.first->type == TOKEN_OPEN_BRACE)
        return fit_braces(type, parameter);
    Type value = call_value_type(values, index);
    int fit = conversions_fit(values->view, value, type, parameter);
    /* A pointer's type does not say whether it is a temporary, but a variable never is. */
    bool is_variable = is_bare_name(values->items[index].tokens) && !value.is_array &&
                       (value.pointers || !type_is_known(value)) && !value.is_temporary;
    bool needs_temporary = (parameter->flags & DECL_RVALUE) && type_is_known(type) &&
                           (fit > FIT_EXACT || fit == FIT_UNKNOWN);
    return is_variable && needs_temporary ? FIT_PERHAPS : fit;
}

/* A bare `T` takes more than `vector<T>` does, and `T &&` more than `T &`. */
static int generality_of(const CallValues *values, Decl *function, const Bindings *bindings)
{
    if (function->flags & DECL_SPECIALISATION)
        return compare_specialisation(values->call, function) == SPELLED_ALIKE ? -1
                                                                               : GENERALITY_UNKNOWN;
    DeclList parameters = call_parameters(function);
    int generality = 0;
    for (size_t i = 0; i < parameters.len; i++) {
        Type type = type_of_decl(values->view, parameters.items[i], bindings);
        if (type.form == TYPE_DEPENDENT && !type.pointers)
            generality += 2 + ((parameters.items[i]->flags & DECL_RVALUE) != 0);
    }
    return generality;
}

/* The left operand of a method that is an operator competes with a function's first parameter. */
static int fit_object(const CallValues *values, const Overload *candidate)
{
    Type object = call_value_type(values, 0);
    int fit = fit_receiver(object, candidate->match.decl);
    bool is_inherited = candidate->match.evidence & BECAUSE(BASE_CLASS);
    Decl *owner = is_inherited && fit > FIT_PERHAPS
                      ? owners_class(values->view, candidate->match.decl)
                      : NULL;
    return owner ? fit - FIT_EXACT +
                       conversions_fit_of_base(members_distance(values->view, object, owner, NULL))
                 : fit;
}

static void deduce(const CallValues *values, Overload *candidate)
{
    Decl *function = candidate->match.decl;
    candidate->spelled = call_spelled_bindings(values->view, candidate->match, values->call);
    candidate->deduced = candidate->spelled;
    candidate->is_admitted = VERDICT_YES;
    if (!function->templates || !kind_is_function(function->kind))
        return;
    Deduction deduction = deduction_of(values, candidate->match);
    TokenRange head = {function->templates, function->value.first ? function->value.first
                                            : function->body      ? function->body
                                                                  : function->extent.end};
    candidate->deduced = deduction.bindings;
    candidate->is_admitted =
        deduction.fails ? VERDICT_NO
                        : predicates_admit(values->view, function, head, deduction.bindings);
}

static void weigh(const CallValues *values, Overload *candidate)
{
    enum { FIT_WEIGHT = 4 }; /* more than the two penalties that only break ties */
    Decl *function = candidate->match.decl;
    DeclList parameters = call_parameters(function);
    deduce(values, candidate);
    candidate->fits = memset(arena_alloc(values->view->scratch, values->count + 1), FIT_UNKNOWN,
                             values->count + 1);
    size_t count = kind_is_function(function->kind) ? values->count : 0;
    CallValues own = call_values_for(values, function);
    size_t objects = values->count - own.count;
    int sum = 0;
    for (size_t i = 0; i < count; i++) {
        int fit = i < objects ? fit_object(values, candidate)
                              : fit_value(&own, parameters, i - objects, candidate);
        candidate->fits[i] = (uint8_t)fit;
        sum += fit == FIT_UNKNOWN ? FIT_CONSTRUCTED : fit == FIT_NONE ? -FIT_EXACT : fit;
    }
    int fit = fit_receiver(values->call->receiver, function);
    candidate->fits[values->count] = (uint8_t)fit;
    sum +=
        fit == FIT_UNKNOWN ? FIT_EXACT - (!objects && (function->flags & DECL_CONST_METHOD)) : fit;
    candidate->generality = function->templates
                                ? generality_of(values, function, candidate->spelled)
                                : GENERALITY_UNKNOWN;
    sum -= candidate->is_admitted == VERDICT_NO ? FIT_EXACT * 2 : 0;
    sum -= candidate->is_admitted == VERDICT_PERHAPS ? FIT_EXACT - FIT_CONSTRUCTED + 1 : 0;
    candidate->total = sum * FIT_WEIGHT - (function->templates != NULL) -
                       ((function->flags & (DECL_VARIADIC | DECL_DELETED)) != 0);
}

static bool is_viable(const CallValues *values, const Overload *candidate)
{
    return candidate->is_admitted != VERDICT_NO &&
           !memchr(candidate->fits, FIT_NONE, values->count + 1);
}

/* The parameter that gets value number `index`, or NULL. */
static const Decl *parameter_for(const CallValues *values, Decl *function, size_t index)
{
    DeclList parameters = call_parameters(function);
    index -= values->count - call_values_for(values, function).count;
    return index < parameters.len ? parameters.items[index] : NULL;
}

/* Then a value of unknown type fits both equally well. */
static bool take_alike(const CallValues *values, Decl *one, Decl *other, size_t index)
{
    if (index == values->count)
        return values->call->is_operator || !((one->flags ^ other->flags) & DECL_CONST_METHOD);
    const Decl *mine = parameter_for(values, one, index);
    const Decl *theirs = parameter_for(values, other, index);
    return mine && theirs && signature_of_parameter(mine) == signature_of_parameter(theirs);
}

static bool surely_fits(const CallValues *values, const Overload *candidate)
{
    for (size_t i = 0; i < values->count; i++)
        if (candidate->fits[i] <= FIT_PERHAPS)
            return false;
    return true;
}

/* Members of two forms of one class template do not compete: only one form is ever taken. */
static bool are_of_rival_forms(const Decl *one, const Decl *other)
{
    return one->parent != other->parent && one->parent->hash == other->parent->hash &&
           kind_is_record(one->parent->kind) &&
           ((one->parent->flags | other->parent->flags) & DECL_SPECIALISATION);
}

/* Is `one` surely the better of the two? */
static bool beats(const CallValues *values, const Overload *one, const Overload *other)
{
    if (!is_viable(values, one) || !is_viable(values, other))
        return is_viable(values, one);
    if (are_of_rival_forms(one->match.decl, other->match.decl))
        return false;
    if (one->is_admitted == VERDICT_PERHAPS &&
        (other->is_admitted == VERDICT_YES || surely_fits(values, other)))
        return false;
    bool is_better = false;
    for (size_t i = 0; i <= values->count; i++) {
        int mine = one->fits[i];
        int theirs = other->fits[i];
        /* A parameter of unknown type could only tie by being the same type. */
        if (mine >= FIT_EXACT - 1 && theirs == FIT_UNKNOWN && i < values->count &&
            !one->match.decl->templates && !other->match.decl->templates) {
            is_better = true;
        } else if (mine == FIT_UNKNOWN || theirs == FIT_UNKNOWN) {
            if (!take_alike(values, one->match.decl, other->match.decl, i))
                return false;
        } else if (mine < theirs && (i != values->count || mine <= FIT_PERHAPS)) {
            return false;
        } else {
            is_better |= mine > theirs && mine > FIT_PERHAPS;
        }
    }
    if (is_better)
        return true;
    if (!one->match.decl->templates)
        return other->match.decl->templates && one->total > other->total;
    return one->generality != GENERALITY_UNKNOWN && one->generality < other->generality &&
           one->total >= other->total;
}

/* Are several entities still in the running? */
static bool has_rivals(const Overloads *candidates)
{
    const Overload *last = NULL;
    vec_each (const Overload, each, candidates) {
        if (each->is_out)
            continue;
        if (last && each->key != last->key)
            return true;
        last = each;
    }
    return false;
}

/* A default argument stands in only one of a function's declarations. */
static void drop_by_count(const CallValues *values, Overloads *candidates)
{
    Map taking = {0};
    vec_each (Overload, each, candidates)
        if (takes_count(values, each->match.decl))
            map_put(&taking, each->key, each);
    vec_each (Overload, each, candidates)
        each->is_out = taking.len && !map_get(&taking, each->key);
    map_free(&taking);
}

static void drop_beaten_by(const CallValues *values, Overloads *candidates, const Overload *rival)
{
    vec_each (Overload, each, candidates)
        each->is_out = each->is_out || (each->key != rival->key && beats(values, rival, each));
}

/* The best is tried first, since it mostly beats all the others. */
static void drop_by_types(const CallValues *values, Overloads *candidates)
{
    const Overload *best = NULL;
    vec_each (Overload, each, candidates) {
        if (each->is_out)
            continue;
        weigh(values, each);
        best = !best || each->total > best->total ? each : best;
    }
    if (best)
        drop_beaten_by(values, candidates, best);
    vec_each (const Overload, rival, candidates)
        if (!rival->is_out && rival != best && limits_spend(values->view, 1))
            drop_beaten_by(values, candidates, rival);
}

static int by_total(const void *one, const void *other)
{
    const Overload *a = one;
    const Overload *b = other;
    return a->total != b->total ? b->total - a->total
                                : (a->number > b->number) - (a->number < b->number);
}

static Matches best_first(Viewpoint *view, Overloads *candidates, Matches like, uint64_t evidence)
{
    Matches chosen = {.doubtful = like.doubtful, .any_member = like.any_member};
    vec_sort(candidates, by_total);
    vec_each (Overload, each, candidates)
        if (!each->is_out)
            scratch_push(view, &chosen, each->match);
    matches_note(&chosen, 0, evidence);
    return chosen;
}

Matches overloads_choose(Viewpoint *view, Matches found, const Call *call)
{
    if (found.len < 2 || (!call->name.scope->unit->is_cxx && !found.items[0].decl->unit->is_cxx))
        return found;
    Overloads candidates = {0};
    vec_each (Match, match, &found)
        scratch_push(
            view, &candidates,
            (Overload){*match, .key = entity_key(view, match->decl), .number = candidates.len});
    if (!has_rivals(&candidates))
        return found;
    CallValues values = call_values(view, call);
    uint64_t evidence = BECAUSE(ARGUMENT_COUNT);
    drop_by_count(&values, &candidates);
    if (has_rivals(&candidates) && !values.is_open) {
        drop_by_types(&values, &candidates);
        evidence = BECAUSE(ARGUMENT_TYPES);
    }
    return best_first(view, &candidates, found, evidence);
}

Matches overloads_viable(Viewpoint *view, Matches found, const Call *call, int least_fit)
{
    CallValues values = call_values(view, call);
    if (values.is_open)
        return found;
    Matches viable = {0};
    vec_each (Match, match, &found) {
        Overload candidate = {.match = *match};
        if (!takes_count(&values, match->decl))
            continue;
        weigh(&values, &candidate);
        bool is_close = values.count == 0;
        for (size_t i = 0; i < values.count; i++)
            is_close |= candidate.fits[i] >= least_fit || candidate.fits[i] == FIT_UNKNOWN;
        if (is_close && is_viable(&values, &candidate))
            scratch_push(view, &viable, *match);
    }
    return viable;
}

bool overloads_one_fits(Viewpoint *view, Matches found, const Call *call)
{
    CallValues values = call_values(view, call);
    vec_each (Match, match, &found) {
        Overload candidate = {.match = *match};
        if (!takes_count(&values, match->decl))
            continue;
        weigh(&values, &candidate);
        if (surely_fits(&values, &candidate))
            return true;
    }
    return false;
}
