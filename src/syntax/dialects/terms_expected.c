/* What the code around an expression expects of it. That gives the parameters of a closure their
 * types, and says whose members the keys of a literal are. */
#include "syntax/dialects/terms.h"

enum { LOOK_BACK_MAX = 256 };

static uint32_t item_number(const Scopes *scopes, uint32_t opener, uint32_t at)
{
    uint32_t number = 0;
    for (uint32_t end = terms_item_end(scopes, opener + 1); end < at && number < TERMS_ITEMS_MAX;
         end = terms_item_end(scopes, end + 1))
        number++;
    return number;
}

/* `f(a, HERE)`, `(HERE)` and `[a, HERE]` */
static const Term *as_item(TermReader *reader, uint32_t opener)
{
    TermReader outer = terms_from(reader, opener);
    if (terms_see(&outer, 0, "[")) {
        const Term *array = terms_expected(&outer);
        return array ? terms_apply(reader->arena, "for", array) : NULL;
    }
    if (!terms_see(&outer, 0, "("))
        return NULL;
    const Term *call = terms_call_at(&outer);
    return call ? terms_part(reader->arena, TERM_ARGUMENT, call,
                             item_number(reader->scopes, opener, reader->at))
                : terms_expected(&outer);
}

/* `return HERE` and `x => HERE` */
static const Term *as_result(TermReader *reader)
{
    const Scopes *scopes = reader->scopes;
    uint32_t region = scopes_lexeme(scopes, reader->at - 1)->region;
    const Region *function =
        &scopes->regions.items[scopes_region_around(scopes, region, REGION_FUNCTION)];
    const Term *result = function->result;
    if (!function->declares_result) {
        TermReader outer = terms_from(reader, function->first);
        const Term *whole = function->first ? terms_expected(&outer) : NULL;
        result = whole ? terms_part(reader->arena, TERM_RESULT, whole, 0) : NULL;
    }
    return result ? terms_apply(reader->arena, "await", result) : NULL;
}

/* `{key: HERE}`, or `{HERE() {...}}` */
static const Term *as_member(TermReader *reader, uint32_t key)
{
    TermReader outer = terms_from(reader, scopes_lexeme(reader->scopes, key)->bracket);
    const Term *holder = terms_expected(&outer);
    return holder ? terms_new(reader->arena, (Term){TERM_FIELD, key, .of = holder}) : NULL;
}

static bool follows_key(const Scopes *scopes, uint32_t at)
{
    return scopes_is(scopes, at - 1, ":") && scopes_is(scopes, at - 3, "{ ,") &&
           scopes_is(scopes, scopes_lexeme(scopes, at)->bracket, "{");
}

/* Where `a ? b : HERE` or `a || HERE` begins. */
static uint32_t choice_start(const Scopes *scopes, uint32_t at)
{
    for (unsigned count = 0; at > 1 && count < LOOK_BACK_MAX; count++) {
        const Lexeme *before = scopes_lexeme(scopes, at - 1);
        if (before->opens || scopes_is(scopes, at - 1, "= , ; return => ->") ||
            follows_key(scopes, at))
            return at;
        at = before->closes ? before->link : at - 1;
    }
    return 0;
}

const Term *terms_expected(TermReader *reader)
{
    const Scopes *scopes = reader->scopes;
    if (reader->depth >= TERMS_DEPTH_MAX)
        return terms_at(reader->arena, TERM_UNKNOWN, reader->at);
    while (terms_see(reader, -1, "& move async ..."))
        reader->at--;
    const Term *known = map_get(&scopes->expectations, reader->at);
    if (!known && scopes->dialect->typing->expected)
        known = scopes->dialect->typing->expected(reader);
    if (known)
        return known;
    if (terms_lexeme(reader, 0)->use == USE_KEY)
        return as_member(reader, reader->at);
    if (follows_key(scopes, reader->at))
        return as_member(reader, reader->at - 2);
    if (terms_see(reader, -1, "( [ ,"))
        return as_item(reader, terms_lexeme(reader, 0)->bracket);
    if (terms_see(reader, -1, "return => ->"))
        return as_result(reader);
    if (terms_see(reader, -1, "=") && !terms_lexeme(reader, -2)->binding) {
        TermReader target = terms_from(reader, reader->at - 2);
        return terms_ending_at(&target);
    }
    uint32_t start = terms_see(reader, -1, "? : || ?\? &&") ? choice_start(scopes, reader->at) : 0;
    TermReader whole = terms_from(reader, start);
    return start ? terms_expected(&whole) : NULL;
}
