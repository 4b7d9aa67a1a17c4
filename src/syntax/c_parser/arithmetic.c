#include "syntax/c_parser/arithmetic.h"

#include "syntax/c_lexer/precedence.h"

#include <ctype.h>

enum { MOST_NESTING = 200, LONG_LONG_BYTES = 8 };

typedef struct {
    const Arithmetic *arithmetic;
    const Token *at;
    const Token *end;
    int nesting;
} ArithmeticReader;

static Integer wrapped(Integer value)
{
    unsigned spare = 64 - value.bytes * 8U;
    if (value.bytes)
        value.bits = value.is_unsigned ? value.bits << spare >> spare
                                       : (uint64_t)((int64_t)(value.bits << spare) >> spare);
    return value;
}

Integer arithmetic_convert(Integer value, uint8_t bytes, Signedness signedness)
{
    return wrapped(
        (Integer){value.bits, bytes, signedness == SIGNEDNESS_UNSIGNED, value.certainty});
}

Integer arithmetic_of_truth(const Arithmetic *arithmetic, Truth truth)
{
    return (Integer){truth_holds(truth), arithmetic->int_bytes, false, truth_certainty(truth)};
}

Truth truth_of_integer(Integer value)
{
    if (value.certainty == CERTAINTY_NONE)
        return TRUTH_ASSUMED_FALSE;
    return (Truth)(value.bits ? TRUTH_ASSUMED_FALSE + value.certainty
                              : TRUTH_ASSUMED_TRUE - value.certainty);
}

static unsigned digit_value(char digit)
{
    return isdigit((unsigned char)digit)    ? (unsigned)(digit - '0')
           : isxdigit((unsigned char)digit) ? (unsigned)(tolower((unsigned char)digit) - 'a' + 10)
                                            : UINT8_MAX;
}

/* It has the first type that holds it, from the one that its suffix names. Only a decimal number
 * passes over the unsigned types. */
static Integer of_number(const Arithmetic *arithmetic, Str text)
{
    int prefix = text.len > 1 && text.ptr[0] == '0' ? tolower((unsigned char)text.ptr[1]) : 0;
    unsigned base = prefix == 'x' ? 16 : prefix == 'b' ? 2 : prefix ? 8 : 10;
    size_t at = base == 16 || base == 2 ? 2 : 0;
    Integer value = {.bytes = arithmetic->int_bytes, .certainty = CERTAINTY_SURE};
    for (; at < text.len && (digit_value(text.ptr[at]) < base || text.ptr[at] == '\''); at++)
        if (text.ptr[at] != '\'' &&
            (__builtin_mul_overflow(value.bits, base, &value.bits) ||
             __builtin_add_overflow(value.bits, digit_value(text.ptr[at]), &value.bits)))
            return (Integer){0};
    for (int longs = 0; at < text.len; at++) {
        if (str_is_one_of(text.ptr[at], "uU"))
            value.is_unsigned = true;
        else if (str_is_one_of(text.ptr[at], "lLzZ"))
            value.bytes = longs++ ? LONG_LONG_BYTES : arithmetic->long_bytes;
        else
            return (Integer){0};
    }
    if (value.bytes < LONG_LONG_BYTES &&
        value.bits >> (value.bytes * 8 - (base == 10 && !value.is_unsigned)))
        value.bytes = LONG_LONG_BYTES;
    value.is_unsigned |= value.bits >> (value.bytes * 8 - 1);
    return value;
}

/* Past ASCII, the value depends on whether `char` has a sign. */
static Integer of_character(const Arithmetic *arithmetic, Str text)
{
    static const char letters[] = "abefnrtv";
    static const char codes[] = "\a\b\033\f\n\r\t\v";
    str_take(&text, '\'');
    Str body = str_before_last(text, '\'');
    uint64_t code = UINT8_MAX;
    if (body.len == 1) {
        code = (unsigned char)body.ptr[0];
    } else if (body.len > 1 && body.len <= sizeof "\\000" - 1 && body.ptr[0] == '\\') {
        unsigned base = body.ptr[1] == 'x' ? 16 : 8;
        size_t at = base == 16 ? 2 : 1;
        for (code = 0; at < body.len && digit_value(body.ptr[at]) < base; at++)
            code = code * base + digit_value(body.ptr[at]);
        if (at == 1 && body.len == 2)
            code = (unsigned char)(str_is_one_of(body.ptr[1], letters)
                                       ? codes[strchr(letters, body.ptr[1]) - letters]
                                       : body.ptr[1]);
        else if (at < body.len)
            code = UINT8_MAX;
    }
    return (Integer){code, arithmetic->int_bytes, false,
                     code <= INT8_MAX ? CERTAINTY_SURE : CERTAINTY_NONE};
}

static Integer promoted(const Arithmetic *arithmetic, Integer value)
{
    if (value.bytes < arithmetic->int_bytes)
        return (Integer){value.bits, arithmetic->int_bytes, false, value.certainty};
    return value;
}

/* `value` in the type that it has in common with `other`. */
static Integer converted(Integer value, Integer other)
{
    if (other.bytes >= value.bytes)
        value.is_unsigned = other.is_unsigned || (other.bytes == value.bytes && value.is_unsigned);
    value.bytes = other.bytes > value.bytes ? other.bytes : value.bytes;
    return wrapped(value);
}

static bool compare(Str sign, Integer left, Integer right)
{
    bool is_less =
        left.is_unsigned ? left.bits < right.bits : (int64_t)left.bits < (int64_t)right.bits;
    bool is_equal = left.bits == right.bits;
    if (str_is_one_of(sign.ptr[0], "=!n"))
        return is_equal == (sign.ptr[0] == '=');
    return is_equal ? sign.len == 2 : is_less == (sign.ptr[0] == '<');
}

static Integer divided(char sign, Integer left, Integer right)
{
    if (right.bits == 0)
        return (Integer){.bytes = left.bytes, .is_unsigned = left.is_unsigned};
    if (left.is_unsigned)
        left.bits = sign == '/' ? left.bits / right.bits : left.bits % right.bits;
    else if ((int64_t)right.bits == -1)
        left.bits = sign == '/' ? -left.bits : 0;
    else
        left.bits = (uint64_t)(sign == '/' ? (int64_t)left.bits / (int64_t)right.bits
                                           : (int64_t)left.bits % (int64_t)right.bits);
    return left;
}

static Integer shifted(char sign, Integer left, Integer right)
{
    if (right.bits >= (uint64_t)left.bytes * 8)
        return (Integer){.bytes = left.bytes, .is_unsigned = left.is_unsigned};
    left.bits = sign == '<'        ? left.bits << right.bits
                : left.is_unsigned ? left.bits >> right.bits
                                   : (uint64_t)((int64_t)left.bits >> right.bits);
    return left;
}

static Integer of_logic(const Arithmetic *arithmetic, Precedence precedence, Integer left,
                        Integer right)
{
    Truth truth = (precedence == BINDS_AND ? truth_and : truth_or)(truth_of_integer(left),
                                                                   truth_of_integer(right));
    Integer result = arithmetic_of_truth(arithmetic, truth);
    if (result.certainty != CERTAINTY_SURE && !certainty_of_both(left.certainty, right.certainty))
        result.certainty = CERTAINTY_NONE;
    return result;
}

static Integer apply(const Arithmetic *arithmetic, const Token *token, Integer left, Integer right)
{
    Precedence precedence = precedence_of_sign(token);
    Str sign = precedence_sign(token);
    if (precedence >= BINDS_AND)
        return of_logic(arithmetic, precedence, left, right);
    left.certainty = certainty_of_both(left.certainty, right.certainty);
    if (precedence == BINDS_SHIFT)
        return wrapped(shifted(sign.ptr[0], left, right));
    left = converted(left, right);
    right = converted(right, left);
    if (precedence == BINDS_ORDER || precedence == BINDS_EQUALITY)
        return (Integer){compare(sign, left, right), arithmetic->int_bytes, false, left.certainty};
    if (str_is_one_of(sign.ptr[0], "/%"))
        return wrapped(divided(sign.ptr[0], left, right));
    left.bits = precedence == BINDS_PRODUCT   ? left.bits * right.bits
                : precedence == BINDS_BIT_AND ? left.bits & right.bits
                : precedence == BINDS_BIT_XOR ? left.bits ^ right.bits
                : precedence == BINDS_BIT_OR  ? left.bits | right.bits
                : sign.ptr[0] == '+'          ? left.bits + right.bits
                                              : left.bits - right.bits;
    return wrapped(left);
}

static Integer read_choice(ArithmeticReader *reader);
static Integer read_operand(ArithmeticReader *reader);

/* Ends the reading, with a nesting that makes the whole expression fail. */
static Integer give_up(ArithmeticReader *reader)
{
    reader->end = reader->at;
    reader->nesting = MOST_NESTING * 2;
    return (Integer){0};
}

static Integer read_prefixed(ArithmeticReader *reader, const Token *sign)
{
    Integer value = read_operand(reader);
    if (sign->type == TOKEN_NOT)
        return (Integer){!value.bits, reader->arithmetic->int_bytes, false, value.certainty};
    value.bits = sign->type == TOKEN_TILDE ? ~value.bits
                 : sign->text[0] == '-'    ? -value.bits
                                           : value.bits;
    return wrapped(value);
}

static Integer read_primary(ArithmeticReader *reader)
{
    const Arithmetic *arithmetic = reader->arithmetic;
    const Token *first = reader->at;
    if (token_is_word(first))
        return arithmetic->read_word(arithmetic, &reader->at, reader->end);
    reader->at++;
    if (first->type == TOKEN_NUMBER)
        return of_number(arithmetic, token_text(first));
    if (first->type == TOKEN_CHARACTER)
        return of_character(arithmetic, token_text(first));
    if (first->type == TOKEN_SIGN || first->type == TOKEN_NOT || first->type == TOKEN_TILDE)
        return read_prefixed(reader, first);
    if (first->type != TOKEN_OPEN_PAREN)
        return give_up(reader);
    if (arithmetic->is_cast && arithmetic->is_cast(arithmetic, first)) {
        reader->at = token_next(first);
        return arithmetic->cast(arithmetic, first, read_operand(reader));
    }
    Integer value = read_choice(reader);
    if (reader->at != token_partner(first) || reader->at >= reader->end)
        return give_up(reader);
    reader->at++;
    return value;
}

static Integer read_operand(ArithmeticReader *reader)
{
    if (reader->at >= reader->end || ++reader->nesting > MOST_NESTING)
        return give_up(reader);
    Integer value = promoted(reader->arithmetic, read_primary(reader));
    reader->nesting -= reader->nesting <= MOST_NESTING;
    return value;
}

/* Goes on through the operators that bind more tightly than `loosest`. */
static Integer read_binary(ArithmeticReader *reader, Precedence loosest)
{
    Integer left = read_operand(reader);
    while (reader->at < reader->end) {
        const Token *sign = reader->at;
        Precedence precedence = precedence_of_sign(sign);
        if (precedence == BINDS_NOTHING || precedence >= loosest)
            break;
        reader->at = precedence_sign_end(sign);
        left = apply(reader->arithmetic, sign, left, read_binary(reader, precedence));
    }
    return left;
}

static Integer read_choice(ArithmeticReader *reader)
{
    Integer condition = read_binary(reader, BINDS_ASSIGNMENT);
    if (reader->at >= reader->end || reader->at->type != TOKEN_QUESTION)
        return condition;
    reader->at++;
    if (++reader->nesting > MOST_NESTING)
        return give_up(reader);
    Integer first = read_choice(reader);
    if (reader->at >= reader->end || reader->at->type != TOKEN_COLON)
        return give_up(reader);
    reader->at++;
    Integer second = read_choice(reader);
    reader->nesting -= reader->nesting <= MOST_NESTING;
    Integer chosen = condition.bits ? converted(first, second) : converted(second, first);
    chosen.certainty = certainty_of_both(chosen.certainty, condition.certainty);
    return chosen;
}

Integer arithmetic_evaluate(const Arithmetic *arithmetic, TokenRange tokens)
{
    ArithmeticReader reader = {arithmetic, tokens.first, tokens.end, 0};
    Integer value = read_choice(&reader);
    return reader.at == tokens.end && reader.nesting == 0 ? value : (Integer){0};
}
