#include "resolve/overloads.h"

#include "resolve/conversions.h"
#include "resolve/entity.h"
#include "resolve/expression.h"
#include "resolve/macros.h"
#include "resolve/members.h"
#include "resolve/signature.h"

enum { MOST_VALUES = 12, MOST_COMPARED = 96 };

typedef struct {
    Resolver *resolver;
    const Call *call;
    size_t count;
    bool is_open; /* a pack or a macro may stand for any number of values */
    TokenRange tokens[MOST_VALUES];
} Values;

typedef struct {
    Match match;
    EntityKey key;
    bool is_out;
    uint8_t fits[MOST_VALUES + 1]; /* the last is the receiver's */
    int total;
} Candidate;

typedef VEC(Candidate) Candidates;

static Values read_values(Resolver *resolver, const Call *call)
{
    Values values = {.resolver = resolver, .call = call};
    TokenRange rest = call->values ? token_inside(call->values) : (TokenRange){0};
    for (; rest.first < rest.end; values.count++) {
        TokenRange item = token_take_item(&rest, SPLIT_VALUES);
        values.is_open |=
            item.end[-1].type == TOKEN_ELLIPSIS || token_spells(item.first, "__VA_ARGS__");
        if (values.count < MOST_VALUES)
            values.tokens[values.count] = item;
    }
    return values;
}

static Type value_type(const Values *values, size_t index)
{
    return expression_type(values->resolver, values->call->name.scope, values->tokens[index],
                           values->call->bindings);
}

static size_t template_parameter_count(Decl *function)
{
    Decl *list = unit_template_parameters(function);
    for (size_t i = 0; list && i < list->children.len; i++)
        if (list->children.items[i]->flags & DECL_VARIADIC)
            return SIZE_MAX;
    return list ? list->children.len : 0;
}

static bool range_spells(TokenRange range, Str name)
{
    for (const Token *at = range.first; at < range.end; at++)
        if (at->type == TOKEN_NAME && str_equal(token_text(at), name))
            return true;
    return false;
}

static bool takes_template_arguments(const Values *values, Decl *function)
{
    const Call *call = values->call;
    if (function->flags & (DECL_CONSTRUCTOR | DECL_SPECIALISATION) || function->qualifier)
        return true;
    const Bindings *spelled = type_bind(values->resolver, NULL, call->name, call->bindings, NULL);
    size_t count = spelled ? spelled->count : 0;
    if (count > template_parameter_count(function))
        return false;
    Decl *list = unit_template_parameters(function);
    for (size_t i = count; list && i < list->children.len; i++) {
        const Decl *parameter = list->children.items[i];
        if (!parameter->value.first && !(parameter->flags & DECL_VARIADIC) && parameter->name.len &&
            function->body && !range_spells(token_inside(function->parameters), parameter->name))
            return false;
    }
    return true;
}

static bool takes_count(const Values *values, Decl *function)
{
    if (!kind_is_function(function->kind) || !function->parameters)
        return true;
    DeclList parameters = unit_parameters(function);
    size_t least = 0;
    while (least < parameters.len && !parameters.items[least]->value.first &&
           !(parameters.items[least]->flags & DECL_VARIADIC))
        least++;
    bool has_room = values->count <= parameters.len || (function->flags & DECL_VARIADIC);
    return (values->is_open || (values->count >= least && has_room)) &&
           takes_template_arguments(values, function);
}

static const Bindings *spelled_bindings(Resolver *resolver, Match function, const Call *call)
{
    if (!function.decl->templates || (function.decl->flags & DECL_CONSTRUCTOR))
        return function.bindings;
    return type_bind(resolver, function.decl, call->name, call->bindings, function.bindings);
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

static int fit_braces(Type type)
{
    if (type.form == TYPE_FOREIGN && str_equal(type.name, STR("initializer_list")))
        return FIT_EXACT;
    return type.form == TYPE_DEPENDENT                  ? FIT_NONE
           : type.form == TYPE_UNKNOWN                  ? FIT_UNKNOWN
           : type.form == TYPE_BUILTIN || type.pointers ? FIT_PERHAPS
                                                        : FIT_CONSTRUCTED;
}

/* Do two parameters of one deduced type get values of different types? */
static bool contradicts(const Values *values, DeclList parameters, size_t index,
                        const Bindings *bindings)
{
    if (index == 0 || index >= parameters.len || !parameters.items[index]->type ||
        parameters.items[index]->type[1].type == TOKEN_SCOPE ||
        signature_of_parameter(parameters.items[index]) !=
            signature_of_parameter(parameters.items[index - 1]) ||
        type_of_decl(values->resolver, parameters.items[index], bindings).form != TYPE_DEPENDENT)
        return false;
    Type one = value_type(values, index - 1);
    Type other = value_type(values, index);
    return one.is_callable != other.is_callable
               ? type_is_known(one) || type_is_known(other)
               : type_is_known(one) && type_is_known(other) && !one.is_guess && !other.is_guess &&
                     one.form != TYPE_FOREIGN && other.form != TYPE_FOREIGN &&
                     !type_is_same(values->resolver, one, other);
}

static void weigh(const Values *values, Candidate *candidate)
{
    Resolver *resolver = values->resolver;
    Decl *function = candidate->match.decl;
    DeclList parameters = unit_parameters(function);
    const Bindings *bindings = spelled_bindings(resolver, candidate->match, values->call);
    memset(candidate->fits, FIT_UNKNOWN, sizeof candidate->fits);
    for (size_t i = 0; i < values->count && i < MOST_VALUES && kind_is_function(function->kind);
         i++) {
        bool is_packed =
            parameters.len && (parameters.items[parameters.len - 1]->flags & DECL_VARIADIC);
        Decl *parameter = i < parameters.len ? parameters.items[i]
                          : is_packed        ? parameters.items[parameters.len - 1]
                                             : NULL;
        int fit = FIT_ELLIPSIS;
        if (parameter) {
            Type type = type_of_decl(resolver, parameter, bindings);
            fit = values->tokens[i].first->type == TOKEN_OPEN_BRACE
                      ? fit_braces(type)
                      : conversions_fit(resolver, value_type(values, i), type, parameter);
        }
        if (parameter && contradicts(values, parameters, i, bindings))
            fit = FIT_NONE;
        candidate->fits[i] = (uint8_t)fit;
        candidate->total += fit == FIT_UNKNOWN ? FIT_CONSTRUCTED
                            : fit == FIT_NONE  ? -FIT_EXACT
                                               : fit;
    }
    int fit = fit_receiver(values->call->receiver, function);
    candidate->fits[MOST_VALUES] = (uint8_t)fit;
    candidate->total +=
        fit == FIT_UNKNOWN ? FIT_EXACT - !!(function->flags & DECL_CONST_METHOD) : fit;
    candidate->total = candidate->total * 4 - (function->templates != NULL) -
                       ((function->flags & (DECL_VARIADIC | DECL_DELETED)) != 0);
}

static bool has_fit(const Candidate *candidate, int fit)
{
    return memchr(candidate->fits, fit, sizeof candidate->fits) != NULL;
}

/* Is `one` surely the better of the two? */
static bool beats(const Values *values, const Candidate *one, const Candidate *other)
{
    if (has_fit(other, FIT_NONE) || has_fit(one, FIT_NONE))
        return !has_fit(one, FIT_NONE);
    bool is_better = false;
    for (size_t i = 0; i <= MOST_VALUES; i++) {
        if (i < MOST_VALUES && i >= values->count)
            continue;
        int mine = one->fits[i];
        int theirs = other->fits[i];
        if (mine == FIT_UNKNOWN || theirs == FIT_UNKNOWN) {
            bool differ =
                i == MOST_VALUES
                    ? (one->match.decl->flags ^ other->match.decl->flags) & DECL_CONST_METHOD
                    : !signature_agrees_at(one->match.decl, other->match.decl, i);
            if (differ)
                return false;
        } else if (mine < theirs && (i < MOST_VALUES || mine <= FIT_PERHAPS)) {
            return false;
        } else {
            is_better |= mine > theirs && mine > FIT_PERHAPS;
        }
    }
    return is_better || (!one->match.decl->templates && other->match.decl->templates &&
                         one->total > other->total);
}

static size_t count_entities(const Candidates *candidates)
{
    const Candidate *first = NULL;
    vec_each (const Candidate, each, candidates) {
        if (!each->is_out && first && each->key != first->key)
            return 2;
        first = first || each->is_out ? first : each;
    }
    return first != NULL;
}

/* A default argument stands in only one of a function's declarations. */
static void drop_by_count(const Values *values, Candidates *candidates)
{
    Map taking = {0};
    vec_each (Candidate, each, candidates)
        if (takes_count(values, each->match.decl))
            map_put(&taking, each->key, each);
    vec_each (Candidate, each, candidates)
        each->is_out = taking.len && !map_get(&taking, each->key);
    map_free(&taking);
}

static void drop_by_types(const Values *values, Candidates *candidates)
{
    vec_each (Candidate, each, candidates)
        if (!each->is_out)
            weigh(values, each);
    vec_each (Candidate, each, candidates)
        vec_each (const Candidate, rival, candidates)
            if (!each->is_out && !rival->is_out && rival->key != each->key &&
                beats(values, rival, each))
                each->is_out = true;
}

static Matches best_first(Resolver *resolver, Candidates *candidates, Matches like,
                          uint64_t evidence)
{
    Matches chosen = {.doubtful = like.doubtful, .any_member = like.any_member};
    for (;;) {
        Candidate *best = NULL;
        vec_each (Candidate, each, candidates)
            best = !each->is_out && (!best || each->total > best->total) ? each : best;
        if (!best)
            break;
        best->is_out = true;
        scratch_push(resolver, &chosen, best->match);
    }
    matches_note(&chosen, 0, evidence);
    return chosen;
}

Matches overloads_choose(Resolver *resolver, Matches found, const Call *call)
{
    if (found.len < 2 || (!call->name.scope->unit->is_cxx && !found.items[0].decl->unit->is_cxx) ||
        found.len > (size_t)MOST_COMPARED * 4)
        return found;
    Candidates candidates = {0};
    vec_each (Match, match, &found)
        scratch_push(resolver, &candidates,
                     (Candidate){*match, .key = entity_key(resolver, match->decl)});
    if (count_entities(&candidates) < 2)
        return found;
    Values values = read_values(resolver, call);
    uint64_t evidence = BECAUSE(ARGUMENT_COUNT);
    drop_by_count(&values, &candidates);
    if (count_entities(&candidates) > 1 && !values.is_open && found.len <= MOST_COMPARED) {
        drop_by_types(&values, &candidates);
        evidence = BECAUSE(ARGUMENT_TYPES);
    }
    return best_first(resolver, &candidates, found, evidence);
}

/* What the template parameter `name` is, if `parameter` is `name`, a pointer to it or `X<name>`. */
static Type deduce_from(const Values *values, size_t index, Decl *parameter, Str name)
{
    Resolver *resolver = values->resolver;
    const Token *type = parameter->type;
    if (!type || !range_spells(parameter->extent, name))
        return (Type){0};
    Type value = value_type(values, index);
    if (str_equal(token_text(type), name) && type[1].type != TOKEN_SCOPE) {
        value.pointers -=
            value.pointers < parameter->pointers ? value.pointers : parameter->pointers;
        value.is_const &= !(parameter->flags & DECL_CONST) || value.pointers;
        return value;
    }
    while (type[1].type == TOKEN_SCOPE)
        type += 2;
    if (type[1].type != TOKEN_LESS || !str_equal(token_text(type + 2), name))
        return (Type){0};
    Type pattern = type_of_decl(resolver, parameter, NULL);
    if (pattern.form == TYPE_RECORD)
        members_distance(resolver, value, pattern.decl, &value);
    return type_argument(resolver, value, 0);
}

static const Bindings *deduce(Resolver *resolver, Match function, const Call *call)
{
    const Bindings *spelled = spelled_bindings(resolver, function, call);
    Decl *list = unit_template_parameters(function.decl);
    size_t known = spelled != function.bindings ? spelled->count : 0;
    if (!list || known >= list->children.len)
        return spelled;
    Values values = read_values(resolver, call);
    DeclList parameters = unit_parameters(function.decl);
    Type types[MOST_VALUES] = {0};
    size_t count = 0;
    for (; count < list->children.len && count < MOST_VALUES; count++) {
        const Decl *wanted = list->children.items[count];
        types[count] = count < known ? type_bound(resolver, spelled, count) : (Type){0};
        for (size_t i = 0; count >= known && !type_is_known(types[count]) && i < parameters.len &&
                           i < values.count && i < MOST_VALUES;
             i++)
            types[count] = deduce_from(&values, i, parameters.items[i], wanted->name);
        if (count >= known && !type_is_known(types[count]) && wanted->value.first)
            break;
    }
    return type_bind_known(resolver, function.decl, types, count, function.bindings);
}

/* A cast's result goes through traits that only a compiler can follow, but it is what was asked
 * for, reached as the value was. */
static Type or_asked_type(Resolver *resolver, Type result, Match function, const Call *call)
{
    const Bindings *spelled = spelled_bindings(resolver, function, call);
    Decl *list = unit_template_parameters(function.decl);
    const Token *type = function.decl->type;
    if (spelled == function.bindings || !list || !list->children.len || !type ||
        str_equal(token_text(type), list->children.items[0]->name) ||
        !range_spells((TokenRange){type, function.decl->name_token}, list->children.items[0]->name))
        return result;
    Type asked = type_bound(resolver, spelled, 0);
    Type plain = result;
    plain.pointers = asked.pointers;
    if (type_is_known(result) && !type_is_same(resolver, plain, asked))
        return result;
    Values values = read_values(resolver, call);
    Type value = values.count ? value_type(&values, 0) : (Type){0};
    asked.pointers += value.pointers > 0;
    asked.is_const |= value.is_const;
    asked.is_guess = !value.pointers;
    return asked;
}

Type overloads_result(Resolver *resolver, Match function, const Call *call)
{
    Decl *decl = function.decl;
    if (!decl->templates)
        function.bindings = function.bindings ? function.bindings : call->receiver.bindings;
    Type type = type_of_decl(
        resolver, decl, decl->templates ? deduce(resolver, function, call) : function.bindings);
    if (decl->templates)
        type = or_asked_type(resolver, type, function, call);
    type.is_temporary = !(decl->flags & DECL_REFERENCE) && !type.is_guess;
    return type;
}
