#include "resolve/values/constants.h"

#include "base/memory.h"
#include "resolve/c/lookup.h"
#include "resolve/includes/architectures.h"
#include "resolve/includes/visibility.h"
#include "resolve/preprocess/arms.h"
#include "resolve/values/compiled.h"
#include "resolve/values/enums.h"
#include "resolve/values/sizes.h"

enum { INT_BYTES = 4, WORD = 0 };

uint8_t constants_word_bytes(Viewpoint *view)
{
    const Machine *machine = architectures_machine(view);
    return machine ? machine->word_bytes : sizeof(long);
}

static Integer of_int(uint64_t bits)
{
    return (Integer){bits, INT_BYTES, false, CERTAINTY_SURE};
}

static Integer of_size(Viewpoint *view, uint64_t bytes)
{
    return (Integer){bytes, constants_word_bytes(view), true, CERTAINTY_SURE};
}

/* <limits.h> and <stdint.h> lie outside the tree, but the standard says what they hold: `INT_MAX`,
 * `UINT8_MAX`, `INT64_MIN`. */
static Integer of_standard_limit(Viewpoint *view, Str name)
{
    static const struct {
        const char *types;
        uint8_t bytes;
    } sizes[] = {{"INT8 SCHAR UINT8 UCHAR", 1},
                 {"INT16 SHRT UINT16 USHRT", 2},
                 {"INT32 INT UINT32 UINT", 4},
                 {"INT64 LLONG INTMAX UINT64 ULLONG UINTMAX", 8},
                 {"LONG INTPTR PTRDIFF ULONG UINTPTR SIZE", WORD}};
    if (str_equal(name, STR("CHAR_BIT")))
        return of_int(8);
    Str type = str_before_last(name, '_');
    bool is_unsigned = str_starts_with(type, STR("U")) || str_equal(type, STR("SIZE"));
    bool is_least = !is_unsigned && str_ends_with(name, STR("_MIN"));
    for (size_t i = 0; i < COUNT_OF(sizes) && (is_least || str_ends_with(name, STR("_MAX"))); i++) {
        if (!str_list_has(sizes[i].types, type))
            continue;
        uint8_t bytes = sizes[i].bytes ? sizes[i].bytes : constants_word_bytes(view);
        uint64_t most = UINT64_MAX >> (64 - 8 * bytes + !is_unsigned);
        return (Integer){is_least ? ~most : most, bytes, is_unsigned, CERTAINTY_SURE};
    }
    return (Integer){0};
}

Matches constants_look_up(const ConstantScope *scope, const Token **at, Want want)
{
    Viewpoint *view = scope->view;
    const Token *first = *at;
    const Token *name = first;
    while (name[1].type == TOKEN_SCOPE && name[2].type == TOKEN_NAME)
        name += 2;
    *at = name + 1;
    Spot spot = {scope->scope, name};
    Matches found =
        name == first
            ? lookup_name(view, spot, token_text(name), want, NULL)
            : lookup_qualified(view, spot, type_of_name(view, spot.scope, first, name - 1, NULL),
                               token_text(name), want);
    Matches kept = {0};
    for (size_t i = 0; matches_are_settled(found) && i < found.len; i++) {
        Decl *decl = found.items[i].decl;
        TextPlace place = {file_of(decl), file_spelling(decl).ptr};
        if (found.len == 1 || arms_at(view, place) > TRUTH_LIKELY_FALSE)
            scratch_push(view, &kept, found.items[i]);
    }
    return kept;
}

static Integer of_name(const ConstantScope *scope, const Token **at)
{
    const Token *first = *at;
    const Integer *earlier = scope->earlier && first[1].type != TOKEN_SCOPE
                                 ? map_get(scope->earlier, str_hash(token_text(first), 0))
                                 : NULL;
    if (earlier) {
        ++*at;
        return *earlier;
    }
    Matches found = constants_look_up(scope, at, WANT_ANY);
    if (found.len == 0 && *at == first + 1)
        return str_list_has("true false", token_text(first))
                   ? of_int(first->text[0] == 't')
                   : of_standard_limit(scope->view, token_text(first));
    Integer value = {0};
    vec_each (Match, match, &found) {
        if (match->decl->flags & DECL_ONLY_DECLARES)
            continue;
        Integer twin = constants_of_decl(scope->view, match->decl);
        if (!twin.certainty || (value.certainty && twin.bits != value.bits))
            return (Integer){0};
        value = twin;
    }
    return value;
}

/* `sizeof(T)`, `_Alignof(T)` and `sizeof "text"`. */
static Integer of_sizeof(const ConstantScope *scope, const Token *word, TokenRange operand)
{
    bool is_size = token_spells(word, "sizeof");
    Str text = token_text(operand.first);
    if (is_size && operand.first + 1 == operand.end && str_starts_with(text, STR("\"")) &&
        !str_contains(text, STR("\\")))
        return of_size(scope->view, text.len - 1);
    TypeMeasure measure = sizes_of_type(scope, operand);
    return measure.alignment ? of_size(scope->view, is_size ? measure.bytes : measure.alignment)
                             : (Integer){0};
}

static Integer of_offset(const ConstantScope *scope, const Token *paren)
{
    TypeMeasure measure = sizes_of_type(scope, token_item(paren, 0, SPLIT_MACRO));
    TokenRange path = token_item(paren, 1, SPLIT_MACRO);
    uint64_t offset = 0;
    for (const Token *at = path.first; at < path.end; at += 2)
        if ((at + 1 < path.end && at[1].type != TOKEN_DOT) ||
            !sizes_enter_field(&measure, token_text(at), &offset))
            return (Integer){0};
    return path.first < path.end ? of_size(scope->view, offset) : (Integer){0};
}

/* Where both ways give the same, the condition need not be known. */
static Integer of_choice(const ConstantScope *scope, const Token *paren)
{
    Integer condition = constants_of_tokens(scope, token_item(paren, 0, SPLIT_MACRO));
    Integer first = constants_of_tokens(scope, token_item(paren, 1, SPLIT_MACRO));
    Integer second = constants_of_tokens(scope, token_item(paren, 2, SPLIT_MACRO));
    if (condition.certainty)
        return condition.bits ? first : second;
    bool are_same = second.certainty && first.bits == second.bits && first.bytes == second.bytes &&
                    first.is_unsigned == second.is_unsigned;
    return are_same ? first : (Integer){0};
}

/* What looks like a call: `offsetof(T, m)`, `UINT64_C(1)`, `unsigned(x)`. */
static Integer of_call(const ConstantScope *scope, const Token *word)
{
    Str name = token_text(word);
    TokenRange inside = token_inside(word + 1);
    if (str_list_has("sizeof alignof _Alignof __alignof __alignof__", name))
        return of_sizeof(scope, word, inside);
    if (str_list_has("offsetof __builtin_offsetof", name))
        return of_offset(scope, word + 1);
    if (str_equal(name, STR("__builtin_choose_expr")))
        return of_choice(scope, word + 1);
    Integer value = constants_of_tokens(scope, inside);
    if (str_equal(name, STR("__builtin_constant_p")))
        return value.certainty ? of_int(1) : value;
    if (str_list_has("INT8_C UINT8_C INT16_C UINT16_C INT32_C", name))
        return value;
    if (str_list_has("UINT32_C INT64_C UINT64_C INTMAX_C UINTMAX_C", name))
        return arithmetic_convert(value, str_contains(name, STR("32")) ? 4 : 8,
                                  name.ptr[0] == 'U' ? SIGNEDNESS_UNSIGNED : SIGNEDNESS_SIGNED);
    return sizes_convert(sizes_of_type(scope, (TokenRange){word, word + 1}), value);
}

static Integer read_word(const Arithmetic *arithmetic, const Token **at, const Token *end)
{
    const ConstantScope *scope = arithmetic->context;
    const Token *word = *at;
    const Token *paren = token_spells(word, "static_cast") ? token_skip_angles(word + 1) : NULL;
    if (paren && paren < end && paren->type == TOKEN_OPEN_PAREN) {
        *at = token_next(paren);
        return sizes_convert(sizes_of_type(scope, (TokenRange){word + 2, paren - 1}),
                             constants_of_tokens(scope, token_inside(paren)));
    }
    if (word + 1 < end && word[1].type == TOKEN_OPEN_PAREN) {
        *at = token_next(word + 1);
        return of_call(scope, word);
    }
    if (word->type == TOKEN_SIZEOF && word + 1 < end) {
        *at = word + 2;
        return of_sizeof(scope, word, (TokenRange){word + 1, word + 2});
    }
    return of_name(scope, at);
}

static bool is_cast(const Arithmetic *arithmetic, const Token *paren)
{
    return sizes_is_type(arithmetic->context, token_inside(paren));
}

static Integer cast(const Arithmetic *arithmetic, const Token *paren, Integer operand)
{
    return sizes_convert(sizes_of_type(arithmetic->context, token_inside(paren)), operand);
}

Integer constants_of_tokens(const ConstantScope *scope, TokenRange tokens)
{
    if (tokens.first >= tokens.end || compiled_has_doubt(tokens) || !limits_enter(scope->view))
        return (Integer){0};
    ConstantScope context = *scope;
    Arithmetic arithmetic = {read_word, &context, INT_BYTES, constants_word_bytes(scope->view),
                             is_cast,   cast};
    Integer value = arithmetic_evaluate(&arithmetic, tokens);
    limits_leave(scope->view);
    return value.certainty == CERTAINTY_SURE ? value : (Integer){0};
}

/* `static const int n = 4;` and `constexpr auto n{4};`, but no member that a constructor may set.
 */
static Integer of_variable(Viewpoint *view, Decl *decl)
{
    bool is_fixed = decl->kind != KIND_MEMBER || (decl->flags & DECL_STATIC);
    if (!is_fixed || decl->pointers || !decl->value.first || !decl->type ||
        file_is_expanded(decl) ||
        (decl->flags & (DECL_TEMPLATE_PARAMETER | DECL_RANGE_ELEMENT | DECL_BINDING)) ||
        decl->templates)
        return (Integer){0};
    bool is_const = decl->flags & DECL_CONST;
    for (const Token *at = sizes_statement_start(decl); at < decl->name_token; at++) {
        if (token_spells(at, "volatile"))
            return (Integer){0};
        is_const |= token_spells(at, "constexpr");
    }
    if (!is_const)
        return (Integer){0};
    Decl *block = compiled_read(view, (Spot){decl, decl->name_token}, decl->value, decl->name.ptr);
    TokenRange value = block->extent;
    if (value.first->type == TOKEN_OPEN_BRACE && token_next(value.first) == value.end)
        value = token_inside(value.first);
    Integer initial = constants_of_tokens(&(ConstantScope){view, block, NULL}, value);
    return decl->type->type == TOKEN_AUTO || !initial.certainty
               ? initial
               : sizes_convert(sizes_of_decl(view, decl), initial);
}

static Integer of_macro(Viewpoint *view, Decl *macro)
{
    TokenRange value = macro->value;
    if (macro->parameters || value.first == value.end)
        return (Integer){0};
    if (value.first + 1 == value.end && value.first->type == TOKEN_NUMBER)
        return constants_of_tokens(&(ConstantScope){view, macro, NULL}, value);
    Decl *block = compiled_macro(view, macro);
    return constants_of_tokens(&(ConstantScope){view, block, NULL}, block->extent);
}

Integer constants_of_decl(Viewpoint *view, Decl *decl)
{
    MEMO(Integer, variables, MEMO_UNTIL_TRIM);
    File *file = file_of(decl);
    if (!view->file || (view->file != file && !visibility_sees(view, file->source.file)))
        view = viewpoint_from(view, file);
    if (decl->kind == KIND_MACRO)
        return of_macro(view, decl);
    if (decl->kind == KIND_ENUMERATOR)
        return enums_value(view, decl);
    if (decl->kind != KIND_VARIABLE && decl->kind != KIND_MEMBER && decl->kind != KIND_LOCAL)
        return (Integer){0};
    uint64_t key = memo_key(view->file, decl, 0);
    Integer *value = memo_find(view, variables, key);
    if (!value) {
        value = memo_begin(view, variables, key);
        *value = of_variable(view, decl);
        memo_end(view, value);
    }
    return *value;
}
