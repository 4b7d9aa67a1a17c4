/* Integer constant expressions, with C's own types and overflow. A value also says how well it is
 * known, so `0 && UNKNOWN` is surely 0, while `1 && UNKNOWN` is only as good as the guess. */
#ifndef WEND_SYNTAX_C_PARSER_ARITHMETIC_H
#define WEND_SYNTAX_C_PARSER_ARITHMETIC_H

#include "syntax/c_lexer/token.h"

typedef enum {
    CERTAINTY_NONE,    /* there is no value: a division by zero, or no integer expression */
    CERTAINTY_ASSUMED, /* it rests on a name that nothing settles */
    CERTAINTY_LIKELY,  /* it rests on what a compiler on this system would predefine */
    CERTAINTY_SURE,
} Certainty;

typedef struct {
    uint64_t bits; /* of a signed type, with the sign extended */
    uint8_t bytes;
    bool is_unsigned;
    uint8_t certainty; /* a Certainty */
} Integer;

/* In order, so that `&&` is the least of two and `||` the greatest. */
typedef enum {
    TRUTH_FALSE,
    TRUTH_LIKELY_FALSE,
    TRUTH_ASSUMED_FALSE,
    TRUTH_ASSUMED_TRUE,
    TRUTH_LIKELY_TRUE,
    TRUTH_TRUE,
} Truth;

typedef struct Arithmetic Arithmetic;

struct Arithmetic {
    /* Reads the operand that begins with the word at `*at`, and moves `*at` past it. */
    Integer (*read_word)(const Arithmetic *arithmetic, const Token **at, const Token *end);
    void *context;
    uint8_t int_bytes; /* in an #if both are 8 */
    uint8_t long_bytes;
    /* Does `paren` hold a type, and what does a cast to it give? Both are NULL in an #if. */
    bool (*is_cast)(const Arithmetic *arithmetic, const Token *paren);
    Integer (*cast)(const Arithmetic *arithmetic, const Token *paren, Integer operand);
};

Integer arithmetic_evaluate(const Arithmetic *arithmetic, TokenRange tokens);

typedef enum { SIGNEDNESS_SIGNED, SIGNEDNESS_UNSIGNED } Signedness;

/* `value` in an integer type of 1 to 8 bytes. */
Integer arithmetic_convert(Integer value, uint8_t bytes, Signedness signedness);

/* As an `int` that is 0 or 1, and back. What has no value is assumed to be false. */
Integer arithmetic_of_truth(const Arithmetic *arithmetic, Truth truth);
Truth truth_of_integer(Integer value);

static inline bool truth_holds(Truth truth)
{
    return truth >= TRUTH_ASSUMED_TRUE;
}

static inline Certainty truth_certainty(Truth truth)
{
    return (Certainty)(truth_holds(truth) ? truth - TRUTH_ASSUMED_FALSE
                                          : TRUTH_ASSUMED_TRUE - truth);
}

static inline Truth truth_not(Truth truth)
{
    return (Truth)(TRUTH_TRUE - truth);
}

static inline Truth truth_and(Truth one, Truth other)
{
    return one < other ? one : other;
}

static inline Truth truth_or(Truth one, Truth other)
{
    return one > other ? one : other;
}

static inline Certainty certainty_of_both(Certainty one, Certainty other)
{
    return one < other ? one : other;
}

#endif
