#include "tree/json.h"

enum {
    UNIT_DIGITS = 4,
    HIGH_SURROGATES = 0xd800,
    LOW_SURROGATES = 0xdc00,
    SURROGATE_BITS = 10,
    PAIRED_CODE_POINTS = 0x10000,
};

bool json_accept(Str *rest, char mark)
{
    size_t blanks = 0;
    while (blanks < rest->len && (unsigned char)rest->ptr[blanks] <= ' ')
        blanks++;
    bool is_there = blanks < rest->len && rest->ptr[blanks] == mark;
    *rest = str_slice(*rest, blanks + is_there, rest->len);
    return is_there;
}

/* The four hex digits of a UTF-16 unit. */
static uint32_t read_unit(Str *rest)
{
    char digits[UNIT_DIGITS + 1] = {0};
    memcpy(digits, rest->ptr, rest->len < UNIT_DIGITS ? rest->len : UNIT_DIGITS);
    *rest = str_slice(*rest, UNIT_DIGITS, rest->len);
    return (uint16_t)strtoul(digits, NULL, 16);
}

static bool is_among(uint32_t unit, uint32_t surrogates)
{
    return unit >> SURROGATE_BITS == surrogates >> SURROGATE_BITS;
}

/* Not wcrtomb(), whose output depends on the locale. */
static void add_utf8(Buffer *out, uint32_t code_point)
{
    static const uint8_t leads[] = {0x00, 0xc0, 0xe0, 0xf0};
    int tail_bytes = (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    vec_push(out, (char)(leads[tail_bytes] | code_point >> 6 * tail_bytes));
    while (tail_bytes-- > 0)
        vec_push(out, (char)(0x80 | (code_point >> 6 * tail_bytes & 0x3f)));
}

/* Reads what follows `\u`. */
static void read_code_point(Str *rest, Buffer *out)
{
    uint32_t unit = read_unit(rest);
    if (is_among(unit, HIGH_SURROGATES) && str_starts_with(*rest, STR("\\u"))) {
        *rest = str_without_prefix(*rest, STR("\\u"));
        uint32_t low = read_unit(rest) % (1 << SURROGATE_BITS);
        add_utf8(out, PAIRED_CODE_POINTS + ((unit - HIGH_SURROGATES) << SURROGATE_BITS) + low);
    } else if (is_among(unit, LOW_SURROGATES)) {
        vec_push(out, (char)unit); /* how Python writes a byte of a name that is not UTF-8 */
    } else {
        add_utf8(out, unit);
    }
}

/* Reads what follows a backslash. */
static void read_escape(Str *rest, Buffer *out)
{
    static const char letters[] = "b\bf\fn\nr\rt\t";
    char mark = rest->ptr[0];
    *rest = str_slice(*rest, 1, rest->len);
    const char *letter = mark > ' ' ? strchr(letters, mark) : NULL;
    if (mark == 'u')
        read_code_point(rest, out);
    else
        vec_push(out, letter ? letter[1] : mark);
}

bool json_read_string(Str *rest, Buffer *out)
{
    out->len = 0;
    if (!json_accept(rest, '"'))
        return false;
    for (;;) {
        /* A NUL follows the text, and one inside it is an error too. */
        size_t plain = rest->len > 0 ? strcspn(rest->ptr, "\"\\") : 0;
        if (plain >= rest->len)
            return false;
        buffer_add(out, str_slice(*rest, 0, plain));
        char mark = rest->ptr[plain];
        *rest = str_slice(*rest, plain + 1, rest->len);
        if (mark != '\\' || rest->len == 0)
            return mark == '"';
        read_escape(rest, out);
    }
}
