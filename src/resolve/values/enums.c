#include "resolve/values/enums.h"

#include "resolve/values/compiled.h"

enum { INT_BYTES = 4, WIDEST_BYTES = 8 };

typedef struct {
    Str name;
    Integer value;
} CountedName;

typedef struct {
    VEC(CountedName) names; /* in the order of their text */
    TypeMeasure measure;
} CountedEnum;

static bool fits_int(Integer value)
{
    return integer_is_negative(value) ? (int64_t)value.bits >= INT32_MIN : value.bits <= INT32_MAX;
}

static Integer as_int_if_it_fits(Integer value)
{
    return fits_int(value) ? (Integer){value.bits, INT_BYTES, false, value.certainty} : value;
}

static Integer successor(Integer last)
{
    bool is_unsigned = !integer_is_negative(last);
    if (is_unsigned && last.bits == UINT64_MAX)
        return (Integer){0};
    Integer next = {last.bits + 1, WIDEST_BYTES, is_unsigned, last.certainty};
    next.bytes = next.bits <= UINT32_MAX ? INT_BYTES : WIDEST_BYTES;
    return as_int_if_it_fits(next);
}

/* enumerator = name attribute* ("=" value)?
 *
 * The token after the item is the one that bears a doubt about its end. */
static Integer of_item(const ConstantScope *scope, TokenRange item, Integer last)
{
    const Token *at = item.first + 1;
    while (at < item.end && (at->type == TOKEN_ATTRIBUTE || at->type == TOKEN_OPEN_SQUARE))
        at = at->type == TOKEN_ATTRIBUTE ? token_past_call(at) : token_next(at);
    if (!token_is_word(item.first) || compiled_is_doubtful(item.end - 1) ||
        (item.end->type == TOKEN_COMMA && compiled_is_doubtful(item.end)))
        return (Integer){0};
    if (at == item.end)
        return compiled_has_doubt(item) ? (Integer){0} : successor(last);
    if (at->type != TOKEN_ASSIGN || compiled_is_doubtful(at) || compiled_is_doubtful(item.end))
        return (Integer){0};
    Integer value = constants_of_tokens(scope, (TokenRange){at + 1, item.end});
    return scope->scope->unit->is_cxx ? value : as_int_if_it_fits(value);
}

/* Without a type of its own, it is the first of `unsigned`, `int` and the long types that holds
 * every value. */
static TypeMeasure measure_for(const CountedEnum *counted)
{
    bool has_negative = false;
    bool fit_int = true;
    bool fit_unsigned = true;
    vec_each (const CountedName, each, &counted->names) {
        if (!each->value.certainty)
            return (TypeMeasure){0};
        has_negative |= integer_is_negative(each->value);
        fit_int &= fits_int(each->value);
        fit_unsigned &= each->value.bits <= UINT32_MAX;
    }
    uint8_t bytes = fit_int || fit_unsigned ? INT_BYTES : WIDEST_BYTES;
    return (TypeMeasure){has_negative ? MEASURE_SIGNED : MEASURE_UNSIGNED, bytes,
                         .alignment = bytes};
}

static int by_name(const void *one, const void *other)
{
    return str_compare(((const CountedName *)one)->name, ((const CountedName *)other)->name);
}

static void count(const ConstantScope *outer, const Token *brace, const TypeMeasure *fixed,
                  CountedEnum *out)
{
    Map earlier = {0};
    ConstantScope scope = {outer->view, outer->scope, &earlier};
    Integer last = {UINT64_MAX, INT_BYTES, false, CERTAINTY_SURE};
    for (TokenRange rest = token_inside(brace); rest.first < rest.end;) {
        TokenRange item = token_take_item(&rest, SPLIT_VALUES);
        if (item.first == item.end)
            continue;
        limits_renew(scope.view);
        last = of_item(&scope, item, last);
        /* A value that compiles is the same in a type that is not known. */
        if (fixed && fixed->sort != MEASURE_UNKNOWN)
            last = sizes_convert(*fixed, last);
        scratch_push(scope.view, &out->names, (CountedName){token_text(item.first), last});
        map_put(&earlier, str_hash(token_text(item.first), 0),
                arena_copy(scope.view->scratch, &last, sizeof last));
    }
    map_free(&earlier);
    out->measure = fixed ? *fixed : measure_for(out);
    vec_each (CountedName, each, &out->names)
        if (!fixed && fits_int(each->value) &&
            (!scope.scope->unit->is_cxx || out->measure.bytes != WIDEST_BYTES))
            each->value = as_int_if_it_fits(each->value);
        else if (out->measure.sort != MEASURE_UNKNOWN)
            each->value = sizes_convert(out->measure, each->value);
    vec_sort(&out->names, by_name);
}

/* The source that makes the enum: its own, or the use of a macro. */
static bool find_source(Decl *list, Spot *place, TokenRange *tokens)
{
    Decl *written = list;
    while (written->parent && file_is_expanded(written->parent))
        written = written->parent;
    *place = (Spot){written->parent, decl_position(written)};
    if (file_is_expanded(list))
        written = place->scope && file_of(place->scope) == file_of(list)
                      ? decl_child_at(place->scope, place->token)
                      : NULL;
    if (!written || !place->scope || unit_directive_at(written->unit, place->token->text))
        return false;
    *tokens = written->extent;
    return true;
}

/* A macro may make several enums, and this one's `{` and name tell it from the others. */
static const Token *find_brace(TokenRange tokens, const Decl *list, const Token **key)
{
    const Token *found = NULL;
    const Token *last_key = NULL;
    bool is_named = false;
    for (const Token *at = tokens.first; at < tokens.end; at++) {
        last_key = at->type == TOKEN_ENUM ? at : last_key;
        is_named = at == last_key ? list->name.len == 0 || !file_is_expanded(list)
                                  : is_named || str_equal(token_text(at), list->name);
        if (at->text != list->body->text || !last_key || !is_named)
            continue;
        if (found)
            return NULL;
        found = at;
        *key = last_key;
    }
    return found;
}

static const CountedEnum *counted(Viewpoint *view, Decl *list, const char *given)
{
    MEMO(CountedEnum, enums, MEMO_UNTIL_TRIM);
    const Directive *arm = directives_arm_at(&file_of(list)->unit->directives, given);
    uint64_t memo = memo_key(view->file, list, (uintptr_t)arm);
    CountedEnum *known = memo_find(view, enums, memo);
    if (known)
        return known;
    known = memo_begin(view, enums, memo);
    Spot place;
    TokenRange source;
    if (!list->body || !find_source(list, &place, &source))
        return known;
    ConstantScope scope = {view, compiled_read(view, place, source, given), NULL};
    const Token *key = NULL;
    const Token *brace = find_brace(scope.scope->extent, list, &key);
    if (!brace)
        return known;
    const Token *colon = key;
    while (colon < brace && colon->type != TOKEN_COLON)
        colon++;
    TypeMeasure fixed = colon < brace
                            ? sizes_of_type(&scope, (TokenRange){colon + 1, brace})
                            : (TypeMeasure){MEASURE_SIGNED, INT_BYTES, .alignment = INT_BYTES};
    CountedEnum result = {0};
    count(&scope, brace, colon < brace || token_is_record_key(key + 1) ? &fixed : NULL, &result);
    *known = result;
    return known;
}

Decl *enums_owner(Decl *enumerator)
{
    Decl *list = enumerator->parent;
    while (list && list->kind == KIND_NONE)
        list = list->parent;
    return list && list->kind == KIND_ENUM && file_of(list) == file_of(enumerator) ? list : NULL;
}

Integer enums_value(Viewpoint *view, Decl *enumerator)
{
    Decl *list = enums_owner(enumerator);
    const CountedEnum *all = list ? counted(view, list, file_spelling(enumerator).ptr) : NULL;
    CountedName wanted = {.name = enumerator->name};
    const CountedName *found =
        all && all->names.len
            ? bsearch(&wanted, all->names.items, all->names.len, sizeof wanted, by_name)
            : NULL;
    if (!found)
        return (Integer){0};
    /* An undecided arm may define the name once more. */
    bool has_twin = (found > all->names.items && by_name(found - 1, found) == 0) ||
                    (found < &vec_last(&all->names) && by_name(found + 1, found) == 0);
    return has_twin ? (Integer){0} : found->value;
}

TypeMeasure enums_measure(Viewpoint *view, Decl *list)
{
    /* `enum e {...} __packed;` is as small as its values allow. */
    const Token *after = list->body ? token_next(list->body) : NULL;
    bool has_attribute =
        after && (after->type == TOKEN_ATTRIBUTE || sizes_may_be_attribute(after) ||
                  list->extent.first[1].type == TOKEN_ATTRIBUTE ||
                  sizes_may_be_attribute(list->extent.first + 1));
    return has_attribute ? (TypeMeasure){0} : counted(view, list, file_spelling(list).ptr)->measure;
}
