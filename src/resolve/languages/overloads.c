#include "resolve/languages/overloads.h"

#include "resolve/languages/ancestors.h"
#include "resolve/languages/infer.h"
#include "resolve/languages/library.h"

/* How an argument fits a parameter, worst first. */
typedef enum { FIT_NONE, FIT_UNKNOWN, FIT_BOXED, FIT_WIDER, FIT_SAME } OverloadFit;

#define PRIMITIVES "byte short char int long float double boolean"
#define BOXES "Byte Short Character Integer Long Float Double Boolean"

static bool follows_new(const Scopes *scopes, uint32_t at)
{
    while (scopes_is(scopes, at - 1, ".") && scopes_lexeme(scopes, at - 2)->kind == SPAN_NAME)
        at -= 2;
    return scopes_is(scopes, at - 1, "new @");
}

bool tagged_kind_fits(const TaggedFile *document, uint32_t at, Kind kind)
{
    const Scopes *scopes = &document->scopes;
    const Lexeme *lexeme = scopes_lexeme(scopes, at);
    if (!at || !document_has(document, DIALECT_SEPARATE_CALLS) || kind == KIND_OTHER ||
        lexeme->binding)
        return true;
    if (document_has(document, DIALECT_IMPLICIT_SELF))
        return (kind == KIND_METHOD) ==
               ((lexeme->is_called && !follows_new(scopes, at)) ||
                scopes_is(scopes, at - 1, "::") ||
                (lexeme->use == USE_MEMBER && scopes_is(scopes, at - 1, "( ,")));
    bool is_macro_call = scopes_is(scopes, at + 1, "!");
    if (kind == KIND_MACRO || is_macro_call)
        return kind == KIND_MACRO && (is_macro_call || scopes_is(scopes, at + 1, ", ; } as"));
    if (scopes_is(scopes, at + 1, "::") && !scopes_is(scopes, at + 2, "<"))
        return kind != KIND_FUNCTION && kind != KIND_LOCAL && kind != KIND_METHOD &&
               kind != KIND_MEMBER;
    if (scopes_is(scopes, at - 1, ". ?.") || lexeme->use == USE_KEY)
        return kind == (lexeme->is_called ? KIND_METHOD : KIND_MEMBER);
    return kind != KIND_MEMBER && !(kind == KIND_NAMESPACE && lexeme->is_called);
}

static size_t count_arguments(const Scopes *scopes, uint32_t opener)
{
    size_t count = 0;
    for (uint32_t at = opener + 1; at < scopes_lexeme(scopes, opener)->link; count++)
        at = terms_item_end(scopes, at) + 1;
    return count;
}

/* A record may spell out the method of a component. */
static bool has_method(const TaggedFile *home, const NameBinding *component)
{
    for (NamedBindings each = document_named(home, component->name); scopes_next_named(&each);) {
        if (each.binding->region == component->region && each.binding->kind == KIND_METHOD &&
            !home->scopes.regions.items[each.binding->body].parameters)
            return true;
    }
    return false;
}

bool tagged_binding_fits(const TaggedFile *document, uint32_t at, const TaggedFile *home,
                         const NameBinding *binding)
{
    const Scopes *scopes = &document->scopes;
    if ((binding->flags & BINDING_ACCESSOR) && scopes_is(scopes, at + 1, "("))
        return scopes_is(scopes, at + 2, ")") && !has_method(home, binding);
    if ((binding->flags & BINDING_ACCESSOR) && scopes_is(scopes, at - 1, "::"))
        return !has_method(home, binding);
    if ((binding->flags & BINDING_CONSTRUCTOR) || !tagged_kind_fits(document, at, binding->kind))
        return false;
    if (at && document_has(document, DIALECT_MODULE_TREE)) {
        if (binding->kind == KIND_ARGUMENT && scopes_is(scopes, at + 1, "::"))
            return binding->flags & BINDING_GENERIC;
        if (binding->kind == KIND_METHOD && scopes_is(scopes, at - 1, ". ?."))
            return binding->flags & BINDING_SELF;
    }
    if (!at || binding->kind != KIND_METHOD || !document_has(document, DIALECT_OVERLOADS) ||
        !scopes_is(scopes, at + 1, "("))
        return true;
    const Region *method = &home->scopes.regions.items[binding->body];
    size_t arguments = count_arguments(scopes, at + 1);
    size_t parameters = tagged_parameter_count(method);
    return method->is_variadic ? arguments + 1 >= parameters : arguments == parameters;
}

/* A type parameter counts as its bound, and arguments only in an array. */
static const Inferred *erased(Tagged *tagged, const Inferred *type)
{
    for (unsigned i = 0; inferred_is(type, INFERRED_PARAMETER) && i < TERMS_DEPTH_MAX; i++) {
        if (!type->binding->term)
            return tagged_outside(tagged, type->document, STR("Object"), (InferredList){0});
        type = tagged_underlying(tagged, type);
        type = inferred_is(type, INFERRED_ALL) ? type->arguments[0] : type;
    }
    return type;
}

static bool are_alike(Tagged *tagged, const Inferred *a, const Inferred *b)
{
    if (!a || !b)
        return true;
    if (!document_has(a->document, DIALECT_OVERLOADS))
        return a->kind == INFERRED_PARAMETER || b->kind == INFERRED_PARAMETER ||
               tagged_may_be_same(a, b);
    a = erased(tagged, a);
    b = erased(tagged, b);
    if (inferred_is_named(a, "[]") && inferred_is_named(b, "[]"))
        return are_alike(tagged, inferred_argument(a, 0), inferred_argument(b, 0));
    return !a || !b || tagged_same_head(a, b);
}

bool tagged_same_parameters(Tagged *tagged, const Referent *a, const Referent *b)
{
    const Inferred *one = tagged_type_of(tagged, a);
    const Inferred *other = tagged_type_of(tagged, b);
    if (!inferred_is(one, INFERRED_FUNCTION) || !inferred_is(other, INFERRED_FUNCTION))
        return false;
    size_t count = tagged_parameter_count(inferred_region(one));
    bool is_same = count == tagged_parameter_count(inferred_region(other));
    for (size_t i = 0; is_same && i < count; i++) {
        is_same =
            are_alike(tagged, tagged_parameter(tagged, one, i), tagged_parameter(tagged, other, i));
    }
    return is_same;
}

/* Where `name` stands in a list of words; -1 if it does not. */
static int position_in(const char *list, Str name)
{
    Str rest = str_of(list);
    for (int position = 0; rest.len > 0; position++) {
        if (str_equal(str_take(&rest, ' '), name))
            return position;
    }
    return -1;
}

/* One of the two is a primitive type. */
static OverloadFit primitive_fit(const Inferred *passed, const Inferred *wanted)
{
    int from = position_in(PRIMITIVES, passed->name);
    int to = position_in(PRIMITIVES, wanted->name);
    if (to < 0)
        return position_in(BOXES, wanted->name) == from ||
                       inferred_is_named(wanted, "Object Number Comparable Serializable")
                   ? FIT_BOXED
                   : FIT_NONE;
    int unboxed = from < 0 ? position_in(BOXES, passed->name) : from;
    bool widens = unboxed >= 0 && unboxed < to && !inferred_is_named(wanted, "char boolean");
    return !widens && unboxed != to ? FIT_NONE : from < 0 ? FIT_BOXED : FIT_WIDER;
}

static OverloadFit outside_fit(const Inferred *passed, const Inferred *wanted)
{
    if (tagged_same_head(passed, wanted))
        return FIT_WIDER;
    const Yield *bases = tagged_library_row(passed, STR("^"));
    for (Str rest = str_of(bases ? bases->yields : NULL); rest.len > 0;) {
        if (str_equal(str_take(&rest, '|'), wanted->name))
            return FIT_WIDER;
    }
    return bases || inferred_is_named(wanted,
                                      "String StringBuilder Class [] BigInteger BigDecimal " BOXES)
               ? FIT_NONE
               : FIT_UNKNOWN;
}

static OverloadFit subtype_fit(Tagged *tagged, const Inferred *passed, const Inferred *wanted)
{
    if (passed->kind == INFERRED_OUTSIDE)
        return wanted->kind == INFERRED_OUTSIDE ? outside_fit(passed, wanted) : FIT_NONE;
    if (passed->kind != INFERRED_DECLARED)
        return FIT_UNKNOWN;
    InferredList ancestors = tagged_ancestors(tagged, passed);
    OverloadFit best = passed->binding && passed->binding->kind == KIND_ENUM &&
                               inferred_is_named(wanted, "Enum Comparable Serializable")
                           ? FIT_WIDER
                           : FIT_NONE;
    for (size_t i = 0; i < ancestors.len; i++) {
        const Inferred *base = ancestors.items[i];
        OverloadFit own = !base                            ? FIT_UNKNOWN
                          : tagged_same_head(base, wanted) ? FIT_WIDER
                          : base->kind == INFERRED_OUTSIDE && wanted->kind == INFERRED_OUTSIDE &&
                                  !inferred_is_named(base, "Serializable Cloneable Comparable")
                              ? outside_fit(base, wanted)
                              : FIT_NONE;
        best = own > best ? own : best;
    }
    return best;
}

static OverloadFit java_fit(Tagged *tagged, const Inferred *passed, const Inferred *wanted)
{
    passed = erased(tagged, inferred_is(passed, INFERRED_FOREIGN) ? NULL : passed);
    wanted = erased(tagged, wanted);
    bool wants_object = inferred_is_named(wanted, "Object");
    bool is_opaque = inferred_is(passed, INFERRED_OUTSIDE) && passed->name.len == 0;
    if (!passed || !wanted || is_opaque)
        return is_opaque && inferred_is(wanted, INFERRED_DECLARED) ? FIT_NONE : FIT_UNKNOWN;
    if (inferred_is_named(passed, TYPE_NULL))
        return inferred_is_named(wanted, PRIMITIVES) ? FIT_NONE : FIT_WIDER;
    if (inferred_is_named(passed, "[]") && inferred_is_named(wanted, "[]")) {
        const Inferred *element = inferred_argument(passed, 0);
        OverloadFit fit = java_fit(tagged, element, inferred_argument(wanted, 0));
        return fit == FIT_BOXED || (fit == FIT_WIDER && inferred_is_named(element, PRIMITIVES))
                   ? FIT_NONE
                   : fit;
    }
    if (tagged_same_head(passed, wanted))
        return FIT_SAME;
    if (inferred_is_named(passed, PRIMITIVES) || inferred_is_named(wanted, PRIMITIVES))
        return primitive_fit(passed, wanted);
    if (passed->kind == INFERRED_FUNCTION)
        return wants_object || inferred_is_named(wanted, "String Class []") ? FIT_NONE
                                                                            : FIT_UNKNOWN;
    return wants_object ? FIT_WIDER : subtype_fit(tagged, passed, wanted);
}

/* Elsewhere, only two different named types rule an overload out. */
static OverloadFit loose_fit(Tagged *tagged, const Inferred *passed, const Inferred *wanted)
{
    if (tagged_same_head(passed, wanted))
        return tagged_may_be_same(passed, wanted) ? FIT_SAME : FIT_NONE;
    bool are_named = passed && wanted && passed->kind <= INFERRED_OUTSIDE &&
                     wanted->kind <= INFERRED_OUTSIDE && inferred_name(passed).len > 0;
    if (!are_named || (passed->kind == INFERRED_OUTSIDE && wanted->kind == INFERRED_OUTSIDE) ||
        inferred_is_named(wanted, "any Any object unknown"))
        return FIT_UNKNOWN;
    return tagged_as_base(tagged, passed, wanted) ? FIT_WIDER : FIT_NONE;
}

/* An overload with the worst fit of its arguments. */
typedef struct {
    Referent method;
    const Inferred *function;
    OverloadFit fit;
    bool spreads; /* it takes them as variable arguments */
} RatedOverload;

static RatedOverload rate(Tagged *tagged, const Referent *method, const Invocation *call)
{
    RatedOverload rated = {*method, tagged_type_of(tagged, method), FIT_SAME, false};
    const Region *region = inferred_region(rated.function);
    size_t count = tagged_parameter_count(region);
    bool is_java = document_has(call->document, DIALECT_OVERLOADS);
    size_t first = call->is_by_path && (method->binding->flags & BINDING_SELF);
    rated.spreads = is_java && region->is_variadic;
    if (call->count > count + first && !region->is_variadic)
        rated.fit = FIT_NONE;
    for (size_t i = first; i < call->count && rated.fit != FIT_NONE; i++) {
        const Inferred *passed = tagged_passed(tagged, call, i);
        if (rated.spreads && i + 1 == count && inferred_is_named(passed, "[]"))
            passed = inferred_argument(passed, 0);
        OverloadFit fit = (is_java ? java_fit : loose_fit)(
            tagged, passed, tagged_parameter(tagged, rated.function, i - first));
        rated.fit = fit < rated.fit ? fit : rated.fit;
    }
    return rated;
}

/* Could whatever `a` takes be passed on to `b`? */
static bool is_as_specific(Tagged *tagged, const RatedOverload *a, const RatedOverload *b,
                           size_t count)
{
    bool is = true;
    for (size_t i = 0; is && i < count; i++)
        is = java_fit(tagged, tagged_parameter(tagged, a->function, i),
                      tagged_parameter(tagged, b->function, i)) >= FIT_WIDER;
    return is;
}

/* An argument of unknown type fits where all the overloads take the same. */
static bool surely_applies(Tagged *tagged, const RatedOverload *a, const RatedOverload *b,
                           const Invocation *call)
{
    bool applies = true;
    for (size_t i = 0; applies && a->fit == FIT_UNKNOWN && i < call->count; i++) {
        const Inferred *wanted = tagged_parameter(tagged, a->function, i);
        applies = java_fit(tagged, tagged_passed(tagged, call, i), wanted) != FIT_UNKNOWN ||
                  java_fit(tagged, wanted, tagged_parameter(tagged, b->function, i)) == FIT_SAME;
    }
    return applies;
}

/* Java tries without boxing first, then without variable arguments; the most specific wins. */
static bool beats(Tagged *tagged, const RatedOverload *a, const RatedOverload *b,
                  const Invocation *call)
{
    if (a->fit == FIT_NONE || b->fit == FIT_NONE)
        return a->fit != FIT_NONE;
    if (!document_has(call->document, DIALECT_OVERLOADS))
        return referents_are_twins(&a->method, &b->method)
                   ? a->fit > b->fit || (a->fit == b->fit && a < b)
                   : a->fit == FIT_SAME && b->fit != FIT_SAME;
    if (!surely_applies(tagged, a, b, call))
        return false;
    if (a->spreads != b->spreads)
        return b->spreads;
    if ((a->fit == FIT_BOXED) != (b->fit == FIT_BOXED))
        return b->fit == FIT_BOXED;
    bool is_exact = true;
    for (size_t i = 0; is_exact && i < call->count; i++) {
        const Inferred *wanted = tagged_parameter(tagged, a->function, i);
        is_exact = java_fit(tagged, tagged_passed(tagged, call, i), wanted) == FIT_SAME ||
                   java_fit(tagged, wanted, tagged_parameter(tagged, b->function, i)) >= FIT_WIDER;
    }
    return is_exact && !is_as_specific(tagged, b, a, call->count);
}

void tagged_choose_overload(Tagged *tagged, TaggedFile *document, uint32_t at, Referents *methods)
{
    if (!scopes_is(&document->scopes, at + 1, "(") || methods->len > TERMS_ITEMS_MAX)
        return;
    vec_each (const Referent, method, methods) {
        if (method->foreign || !inferred_is(tagged_type_of(tagged, method), INFERRED_FUNCTION) ||
            (document_has(document, DIALECT_DYNAMIC | DIALECT_UNNAMED_INTERFACES) &&
             !referents_are_twins(method, methods->items)))
            return;
    }
    Term name = {.kind = TERM_NAME, .at = at};
    Invocation call = tagged_invocation(tagged, document, &(Term){TERM_CALL, at + 1, .of = &name});
    size_t count = methods->len;
    RatedOverload *all = arena_new(&tagged->arena, RatedOverload, count);
    for (size_t i = 0; i < count; i++)
        all[i] = rate(tagged, &methods->items[i], &call);
    size_t kept = 0;
    for (int fit = FIT_SAME; fit >= FIT_NONE; fit--) {
        for (size_t i = 0; i < count; i++) {
            bool stays = (int)all[i].fit == fit;
            for (size_t j = 0; stays && j < count; j++)
                stays = j == i || !beats(tagged, &all[j], &all[i], &call);
            if (stays)
                methods->items[kept++] = all[i].method;
        }
    }
    methods->len = kept > 0 ? kept : count;
    if (methods->len < count)
        methods->items[0].evidence |= BECAUSE(ARGUMENT_TYPES);
}
