/* The parser's declarations keep too little of a type for this, so the compiled tokens are read:
 *
 *     declaration = specifiers (declarator ("," declarator)*)? ";"
 *     specifiers  = (builtin | qualifier | attribute | name | key name? ("{" declaration* "}")?)+
 *     declarator  = ("*" | qualifier)* (name? | "(" declarator ")") ("[" size? "]" | "(" ... ")")*
 *                   (":" width)? attribute*
 */
#include "resolve/values/sizes.h"

#include "base/memory.h"
#include "resolve/values/compiled.h"
#include "resolve/values/enums.h"

#define MOST_BYTES (UINT64_C(1) << 48)

struct MeasureField {
    Str name; /* empty for an anonymous record */
    uint64_t offset;
    TypeMeasure measure;
    const MeasureField *next;
};

typedef struct {
    const ConstantScope *scope;
    const Token *at;
    const Token *end;
    bool has_failed;
} MeasureReader;

typedef struct {
    bool is_packed;
    uint64_t alignment;
} MeasureAttributes;

typedef struct {
    TypeMeasure measure;
    const Token *name; /* instead: it is looked up only if no `*` makes that needless */
    Want want;
    MeasureAttributes attributes;
} Specifiers;

typedef struct {
    Str name;
    TypeMeasure measure;
    Integer width; /* of a bit-field */
    MeasureAttributes attributes;
} MeasuredName;

/* On machines of 32 bits the ABIs differ in how they align eight bytes. */
static TypeMeasure scalar(Viewpoint *view, MeasureSort sort, uint8_t bytes)
{
    return (TypeMeasure){sort, bytes, bytes <= constants_word_bytes(view) ? bytes : 0, NULL};
}

static TypeMeasure of_standard_name(Viewpoint *view, Str name)
{
    static const struct {
        const char *names;
        uint8_t bytes; /* 0 for a word */
    } types[] = {{"int8_t uint8_t", 1},
                 {"int16_t uint16_t", 2},
                 {"int32_t uint32_t", 4},
                 {"int64_t uint64_t intmax_t uintmax_t", 8},
                 {"intptr_t uintptr_t ptrdiff_t size_t ssize_t", 0}};
    bool is_unsigned = str_starts_with(name, STR("u")) || str_equal(name, STR("size_t"));
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (str_list_has(types[i].names, name))
            return scalar(view, is_unsigned ? MEASURE_UNSIGNED : MEASURE_SIGNED,
                          types[i].bytes ? types[i].bytes : constants_word_bytes(view));
    return str_equal(name, STR("bool")) ? scalar(view, MEASURE_BOOL, 1) : (TypeMeasure){0};
}

static TypeMeasure of_name(const ConstantScope *scope, const Token *name, Want want)
{
    Matches found = constants_look_up(scope, &name, want);
    TypeMeasure measure =
        found.len ? (TypeMeasure){0} : of_standard_name(scope->view, token_text(name - 1));
    vec_each (Match, match, &found) {
        if (match->decl->flags & DECL_ONLY_DECLARES)
            continue;
        TypeMeasure twin = kind_is_type(match->decl->kind) ? sizes_of_decl(scope->view, match->decl)
                                                           : (TypeMeasure){0};
        if (!twin.sort ||
            (measure.sort && (twin.sort != measure.sort || twin.bytes != measure.bytes ||
                              twin.alignment != measure.alignment)))
            return (TypeMeasure){0};
        measure = twin;
    }
    return measure;
}

static bool is_at(const MeasureReader *reader, TokenType type)
{
    return reader->at < reader->end && reader->at->type == type && !reader->has_failed;
}

/* `__attribute__((packed, aligned(8)))`; most others leave the layout alone. */
static void read_attributes(MeasureReader *reader, MeasureAttributes *out)
{
    for (; is_at(reader, TOKEN_ATTRIBUTE); reader->at = token_past_call(reader->at)) {
        reader->has_failed |= !str_starts_with(token_text(reader->at), STR("__attribute"));
        for (const Token *at = reader->at + 1; at < token_past_call(reader->at); at++) {
            Str word = token_text(at);
            out->is_packed |= str_list_has("packed __packed__", word);
            reader->has_failed |= str_list_has(
                "mode __mode__ vector_size __vector_size__ randomize_layout ms_struct", word);
            if (!str_list_has("aligned __aligned__", word))
                continue;
            Integer bytes = at[1].type == TOKEN_OPEN_PAREN
                                ? constants_of_tokens(reader->scope, token_inside(at + 1))
                                : (Integer){0};
            reader->has_failed |= !bytes.certainty || bytes.bits > UINT32_MAX;
            out->alignment = bytes.bits > out->alignment ? bytes.bits : out->alignment;
        }
    }
}

static bool is_qualifier(const Token *token)
{
    return (token->type >= TOKEN_CONST && token->type <= TOKEN_MODIFIER &&
            !token_spells(token, "_Atomic")) ||
           token->type == TOKEN_CXX_MODIFIER;
}

static TypeMeasure of_builtin(Viewpoint *view, TokenRange words)
{
    MeasureSort sort = MEASURE_SIGNED;
    bool says_sign = false;
    uint8_t bytes = 4;
    int longs = 0;
    for (const Token *at = words.first; at < words.end; at = token_next(at)) {
        Str word = token_text(at);
        if (at->type != TOKEN_BUILTIN || str_equal(word, STR("int")))
            continue;
        says_sign |= str_contains(word, STR("signed"));
        if (str_contains(word, STR("signed")))
            sort = word.ptr[0] == 'u' ? MEASURE_UNSIGNED : MEASURE_SIGNED;
        else if (str_equal(word, STR("long")))
            bytes = longs++ ? 8 : constants_word_bytes(view);
        else if (str_list_has("char short", word))
            bytes = word.ptr[0] == 'c' ? 1 : 2;
        else if (str_list_has("bool _Bool", word))
            return scalar(view, MEASURE_BOOL, 1);
        else if (str_list_has("float double", word) && words.first + 1 == words.end)
            return scalar(view, MEASURE_OTHER, word.ptr[0] == 'f' ? 4 : 8);
        else
            return (TypeMeasure){0};
    }
    return scalar(view, bytes == 1 && !says_sign ? MEASURE_CHAR : sort, bytes);
}

static TypeMeasure read_record(MeasureReader *reader, const Token *key,
                               MeasureAttributes attributes);

static void read_tag(MeasureReader *reader, Specifiers *out)
{
    const Token *key = reader->at++;
    MeasureAttributes attributes = {0};
    read_attributes(reader, &attributes);
    out->name = is_at(reader, TOKEN_NAME) ? reader->at++ : NULL;
    out->want = WANT_TAG;
    if (!is_at(reader, TOKEN_OPEN_BRACE))
        return;
    if (key->type == TOKEN_ENUM) {
        /* The enum that a typedef names has been parsed, and is asked itself. */
        reader->at = token_next(reader->at);
        return;
    }
    out->name = NULL;
    out->measure = read_record(reader, key, attributes);
}

static Specifiers read_specifiers(MeasureReader *reader)
{
    Specifiers out = {.want = WANT_TYPE};
    TokenRange builtins = {0};
    bool has_type = false;
    while (reader->at < reader->end && !reader->has_failed) {
        const Token *at = reader->at;
        if (at->type == TOKEN_ATTRIBUTE) {
            read_attributes(reader, &out.attributes);
        } else if (is_qualifier(at)) {
            reader->at++;
        } else if (at->type == TOKEN_BUILTIN) {
            reader->has_failed |= has_type && !builtins.first;
            builtins = (TokenRange){builtins.first ? builtins.first : at, ++reader->at};
            has_type = true;
        } else if (!has_type && token_is_record_key(at)) {
            read_tag(reader, &out);
            has_type = true;
        } else if (!has_type && at->type == TOKEN_NAME) {
            out.name = reader->at++;
            while (is_at(reader, TOKEN_SCOPE) && reader->at[1].type == TOKEN_NAME)
                reader->at += 2;
            has_type = true;
        } else {
            break;
        }
    }
    reader->has_failed |= !has_type;
    if (builtins.first)
        out.measure = of_builtin(reader->scope->view, builtins);
    return out;
}

/* `[]` counts as no elements, as it does at the end of a record. */
static TypeMeasure read_bounds(MeasureReader *reader, TypeMeasure element)
{
    for (; is_at(reader, TOKEN_OPEN_SQUARE); reader->at = token_next(reader->at)) {
        TokenRange inside = token_inside(reader->at);
        Integer count = constants_of_tokens(reader->scope, inside);
        reader->has_failed |= (inside.first < inside.end && !count.certainty) ||
                              __builtin_mul_overflow(element.bytes, count.bits, &element.bytes) ||
                              element.bytes > MOST_BYTES;
        element = (TypeMeasure){element.sort ? MEASURE_OTHER : MEASURE_UNKNOWN, element.bytes,
                                element.alignment, NULL};
    }
    return element;
}

static MeasuredName read_declarator(MeasureReader *reader, const Specifiers *specifiers)
{
    Viewpoint *view = reader->scope->view;
    MeasuredName out = {.attributes = specifiers->attributes};
    bool is_pointer = false;
    for (; reader->at < reader->end && (reader->at->type == TOKEN_STAR || is_qualifier(reader->at));
         reader->at++)
        is_pointer |= reader->at->type == TOKEN_STAR;
    if (is_at(reader, TOKEN_OPEN_PAREN) && reader->at[1].type == TOKEN_STAR) {
        /* `(*name[2])(int)` points to something, whatever follows. */
        MeasureReader inner = {reader->scope, reader->at + 1, token_partner(reader->at), false};
        if (limits_enter(view)) {
            out = read_declarator(&inner, specifiers);
            limits_leave(view);
        }
        reader->has_failed |= inner.has_failed || inner.at != inner.end;
        while (is_at(reader, TOKEN_OPEN_PAREN) || is_at(reader, TOKEN_OPEN_SQUARE))
            reader->at = token_next(reader->at);
    } else {
        out.name = is_at(reader, TOKEN_NAME) ? token_text(reader->at++) : (Str){0};
        out.measure = read_bounds(
            reader, is_pointer         ? scalar(view, MEASURE_OTHER, constants_word_bytes(view))
                    : specifiers->name ? of_name(reader->scope, specifiers->name, specifiers->want)
                                       : specifiers->measure);
    }
    if (is_at(reader, TOKEN_COLON)) {
        const Token *first = ++reader->at;
        while (reader->at < reader->end && !token_ends_statement(reader->at) &&
               !is_at(reader, TOKEN_COMMA) && !is_at(reader, TOKEN_ATTRIBUTE))
            reader->at = token_next(reader->at);
        out.width = constants_of_tokens(reader->scope, (TokenRange){first, reader->at});
        reader->has_failed |= !out.width.certainty || out.width.bits > out.measure.bytes * 8;
    }
    read_attributes(reader, &out.attributes);
    return out;
}

static uint64_t round_up(uint64_t number, uint64_t unit)
{
    return (number + unit - 1) / unit * unit;
}

typedef struct {
    TypeMeasure measure;
    bool is_union;
    bool is_packed;
    uint64_t next_bit;
    uint64_t most_bits;
} RecordLayout;

/* A bit-field moves on only if it would straddle a unit of its type. False for one without a name
 * in a record that holds more, since the ABIs differ in whether it aligns that. */
static bool place_field(Viewpoint *view, RecordLayout *layout, const MeasuredName *field)
{
    bool is_packed = layout->is_packed || field->attributes.is_packed;
    uint64_t alignment = is_packed ? 1 : field->measure.alignment;
    alignment = field->attributes.alignment > alignment ? field->attributes.alignment : alignment;
    if (!field->measure.alignment || layout->most_bits / 8 > MOST_BYTES)
        return false;
    uint64_t bit = layout->is_union ? 0 : layout->next_bit;
    uint64_t bits = field->width.certainty ? field->width.bits : field->measure.bytes * 8;
    uint64_t unit = field->measure.alignment * 8;
    if (!field->width.certainty || field->attributes.alignment)
        bit = round_up(bit, alignment * 8);
    else if (bits == 0 || (!is_packed && bit % unit + bits > field->measure.bytes * 8))
        bit = round_up(bit, unit);
    layout->next_bit = bit + bits;
    layout->most_bits = bit + bits > layout->most_bits ? bit + bits : layout->most_bits;
    if (field->width.certainty && field->name.len == 0)
        return alignment <= layout->measure.alignment || layout->most_bits == 0;
    layout->measure.alignment =
        alignment > layout->measure.alignment ? alignment : layout->measure.alignment;
    MeasureField placed = {field->name, bit / 8, field->measure, layout->measure.fields};
    if (!field->width.certainty)
        layout->measure.fields = arena_copy(view->scratch, &placed, sizeof placed);
    return true;
}

static void read_members(MeasureReader *reader, RecordLayout *layout)
{
    const Token *first = reader->at;
    Specifiers specifiers = read_specifiers(reader);
    for (const Token *at = first; at < reader->at; at = token_next(at))
        reader->has_failed |= at->type == TOKEN_STATIC || at->type == TOKEN_TYPEDEF;
    /* Without a declarator, only an anonymous record is a member. */
    bool is_anonymous = token_is_record_key(first) && first[1].type == TOKEN_OPEN_BRACE;
    reader->has_failed |= is_at(reader, TOKEN_SEMICOLON) && !is_anonymous;
    for (bool is_more = true; is_more && !reader->has_failed; reader->at++) {
        MeasuredName field = read_declarator(reader, &specifiers);
        is_more = is_at(reader, TOKEN_COMMA);
        reader->has_failed |= (!is_more && !is_at(reader, TOKEN_SEMICOLON)) ||
                              !place_field(reader->scope->view, layout, &field);
    }
}

/* The reader stands at the `{`. */
static TypeMeasure read_record(MeasureReader *reader, const Token *key,
                               MeasureAttributes attributes)
{
    Viewpoint *view = reader->scope->view;
    MeasureReader inner = {reader->scope, reader->at + 1, token_partner(reader->at), false};
    reader->at = token_next(reader->at);
    read_attributes(reader, &attributes);
    if (sizes_may_be_attribute(reader->at) || !limits_enter(view))
        return (TypeMeasure){0};
    RecordLayout layout = {{MEASURE_OTHER, .alignment = 1},
                           key->type == TOKEN_UNION,
                           .is_packed = attributes.is_packed};
    while (inner.at < inner.end && !inner.has_failed)
        if (is_at(&inner, TOKEN_SEMICOLON))
            inner.at++;
        else
            read_members(&inner, &layout);
    limits_leave(view);
    TypeMeasure measure = layout.measure;
    measure.alignment =
        attributes.alignment > measure.alignment ? attributes.alignment : measure.alignment;
    measure.bytes = round_up(round_up(layout.most_bits, 8) / 8, measure.alignment);
    bool is_empty_class = measure.bytes == 0 && reader->scope->scope->unit->is_cxx;
    return inner.has_failed || is_empty_class ? (TypeMeasure){0} : measure;
}

bool sizes_may_be_attribute(const Token *word)
{
    Str name = word->type == TOKEN_NAME ? token_text(word) : (Str){0};
    return str_contains(name, STR("packed")) || str_contains(name, STR("PACK")) ||
           str_contains(name, STR("aligned")) || str_contains(name, STR("ALIGN"));
}

bool sizes_is_type(const ConstantScope *scope, TokenRange tokens)
{
    const Token *at = tokens.first;
    if (at >= tokens.end || at->type != TOKEN_NAME)
        return at < tokens.end && token_is_keyword(at) && at->type != TOKEN_SIZEOF &&
               (at->type != TOKEN_BUILTIN || at[1].type != TOKEN_OPEN_PAREN) &&
               !token_spells(at, "__extension__");
    if (scope->earlier && map_get(scope->earlier, str_hash(token_text(at), 0)) &&
        at[1].type != TOKEN_SCOPE)
        return false;
    Matches found = constants_look_up(scope, &at, WANT_ANY);
    if (at->type == TOKEN_OPEN_PAREN)
        return false;
    return found.len ? kind_is_type(found.items[0].decl->kind)
                     : of_standard_name(scope->view, token_text(at - 1)).sort != MEASURE_UNKNOWN;
}

/* The measure that a declaration gives `name`, which is empty for a cast. */
static TypeMeasure read_declaration(const ConstantScope *scope, TokenRange tokens, Str name)
{
    if (!tokens.first || compiled_has_doubt(tokens))
        return (TypeMeasure){0};
    MeasureReader reader = {scope, tokens.first, tokens.end, false};
    Specifiers specifiers = read_specifiers(&reader);
    while (!reader.has_failed) {
        MeasuredName each = read_declarator(&reader, &specifiers);
        while (is_at(&reader, TOKEN_ASSIGN) || is_at(&reader, TOKEN_OPEN_BRACE))
            do
                reader.at = token_next(reader.at);
            while (reader.at < reader.end && !is_at(&reader, TOKEN_COMMA));
        if (reader.has_failed || (reader.at < reader.end && !is_at(&reader, TOKEN_COMMA)))
            break;
        if (each.attributes.alignment && each.measure.sort)
            each.measure.alignment = each.attributes.alignment;
        if (str_equal(each.name, name))
            return each.measure;
        reader.has_failed = reader.at++ >= reader.end;
    }
    return (TypeMeasure){0};
}

TypeMeasure sizes_of_type(const ConstantScope *scope, TokenRange tokens)
{
    return read_declaration(scope, tokens, (Str){0});
}

const Token *sizes_statement_start(const Decl *decl)
{
    const Token *at = decl->type;
    while (token_is_word(at - 1) || at[-1].type == TOKEN_CLOSE_PAREN)
        at = token_is_word(at - 1) ? at - 1 : token_partner(at - 1);
    return at;
}

/* `#pragma pack(1)` and `#include <pshpack1.h>` are not followed. */
static bool may_be_packed(Viewpoint *view, const Unit *unit)
{
    MEMO(bool, units, MEMO_UNTIL_TRIM);
    bool *known = memo_find(view, units, (uintptr_t)unit);
    if (known)
        return *known;
    known = memo_begin(view, units, (uintptr_t)unit);
    vec_each (const Directive, line, &unit->directives)
        *known |= (line->type == DIRECTIVE_OTHER && str_contains(line->text, STR("pack"))) ||
                  (line->type == DIRECTIVE_INCLUDE && str_contains(line->text, STR("pshpack")));
    return *known;
}

static TypeMeasure work_out(Viewpoint *view, Decl *decl)
{
    Decl *record = kind_is_tag(decl->kind) ? decl : decl->record;
    if (record && record->kind == KIND_ENUM && !decl->pointers)
        return enums_measure(view, record);
    if (file_is_expanded(decl) || decl->templates || (decl->flags & DECL_TEMPLATE_PARAMETER) ||
        (record ? !record->body || may_be_packed(view, decl->unit) : !decl->type))
        return (TypeMeasure){0};
    bool is_alias = decl->kind == KIND_TYPEDEF && decl->name_token[1].type == TOKEN_ASSIGN;
    TokenRange source = {decl == record ? decl->extent.first : sizes_statement_start(decl),
                         decl == record ? decl->body : decl->name_token};
    while (!token_ends_statement(source.end))
        source.end = token_next(source.end);
    Decl *block = compiled_read(view, (Spot){decl->parent, decl->extent.first}, source,
                                decl->extent.first->text);
    ConstantScope scope = {view, block, NULL};
    if (decl != record)
        return read_declaration(&scope, block->extent, is_alias ? (Str){0} : decl->name);
    MeasureReader reader = {&scope, block->extent.first, block->extent.end, false};
    TypeMeasure measure = read_specifiers(&reader).measure;
    return reader.has_failed || compiled_has_doubt(block->extent) ? (TypeMeasure){0} : measure;
}

TypeMeasure sizes_of_decl(Viewpoint *view, Decl *decl)
{
    MEMO(TypeMeasure, measures, MEMO_UNTIL_TRIM);
    uint64_t key = memo_key(view->file, decl, 0);
    TypeMeasure *measure = memo_find(view, measures, key);
    if (measure || !limits_enter(view))
        return measure ? *measure : (TypeMeasure){0};
    measure = memo_begin(view, measures, key);
    *measure = work_out(view, decl);
    limits_leave(view);
    memo_end(view, measure);
    return *measure;
}

Integer sizes_convert(TypeMeasure measure, Integer value)
{
    if (measure.sort == MEASURE_UNKNOWN || measure.sort == MEASURE_OTHER)
        return (Integer){0};
    if (measure.sort == MEASURE_BOOL)
        value.bits = value.bits != 0;
    value = arithmetic_convert(value, (uint8_t)measure.bytes,
                               measure.sort == MEASURE_SIGNED ? SIGNEDNESS_SIGNED
                                                              : SIGNEDNESS_UNSIGNED);
    return measure.sort == MEASURE_CHAR && value.bits > INT8_MAX ? (Integer){0} : value;
}

bool sizes_enter_field(TypeMeasure *measure, Str name, uint64_t *offset)
{
    for (const MeasureField *field = measure->fields; field; field = field->next) {
        TypeMeasure inner = field->measure;
        uint64_t inside = *offset + field->offset;
        if (field->name.len ? str_equal(field->name, name)
                            : sizes_enter_field(&inner, name, &inside)) {
            *measure = inner;
            *offset = inside;
            return true;
        }
    }
    return false;
}
