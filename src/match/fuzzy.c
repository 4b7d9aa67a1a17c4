#include "match/fuzzy.h"

/* What an alignment of a term with a text earns. */
enum {
    POINTS_LETTER = 16,
    POINTS_TYPED_CASE = 1,
    POINTS_COMPONENT_START = 10,
    POINTS_WORD_START = 8,
    POINTS_HUMP = 7,
    POINTS_ADJACENT = 8,
    POINTS_WORD_END = 3,
    POINTS_BASE_NAME = 5,
    COST_GAP = 3,
    COST_GAP_BYTE = 1,
    COST_NAME_BYTE = 1, /* the initials of a long name fit by chance */
    UNREACHABLE = -10000,
};

/* A score is a tier, then points, then shortness. */
typedef enum { TIER_SCATTERED = 1, TIER_PREFIX, TIER_STEM, TIER_EXACT } Tier;
enum { TIER_SHIFT = 26, POINTS_SHIFT = 12, POINTS_FLOOR = 4096, LENGTH_MAX = (1 << 12) - 1 };

/* Of a longer stretch, only the end is aligned. */
enum { STRETCH_MAX = 256 };

typedef struct {
    const char *typed;
    const char *folded;
    size_t len;
} FuzzyTerm;

/* For each letter and byte, the most points of the alignments that put the one on the other. */
typedef struct {
    size_t start; /* of the stretch of the text that the columns stand for */
    size_t width;
    int16_t points[FUZZY_LETTERS_MAX][STRETCH_MAX];
} Table;

static bool is_upper(char byte)
{
    return (unsigned char)(byte - 'A') < 26;
}

static bool is_digit(char byte)
{
    return (unsigned char)(byte - '0') < 10;
}

static char fold(char byte)
{
    return (char)(is_upper(byte) ? byte | 0x20 : byte);
}

static bool is_separator(char byte)
{
    return byte == '_' || !str_is_name_byte((unsigned char)byte);
}

static void choose_probes(Fuzzy *fuzzy, size_t letter_count)
{
    static const char rarest_first[] = "jzqywkxvhbgfulmpdocnairste";
    fuzzy->probe_count = 0;
    for (const char *letter = rarest_first; *letter && fuzzy->probe_count < FUZZY_PROBES; letter++)
        if (memchr(fuzzy->folded, *letter, letter_count))
            fuzzy->probes[fuzzy->probe_count++] = (uint8_t)*letter;
    if (fuzzy->probe_count % 2)
        fuzzy->probes[fuzzy->probe_count++] = fuzzy->probes[0];
}

void fuzzy_init(Fuzzy *fuzzy, Str letters)
{
    size_t count = 0;
    fuzzy->terms = 0;
    while (letters.len && count < FUZZY_LETTERS_MAX) {
        Str term = str_slice(str_take(&letters, ' '), 0, FUZZY_LETTERS_MAX - count);
        for (size_t i = 0; i < term.len; i++, count++) {
            fuzzy->typed[count] = term.ptr[i];
            fuzzy->folded[count] = fold(term.ptr[i]);
        }
        if (term.len)
            fuzzy->term_ends[fuzzy->terms++] = (uint8_t)count;
    }
    choose_probes(fuzzy, count);
}

static FuzzyTerm term_of(const Fuzzy *fuzzy, size_t number)
{
    size_t start = number ? fuzzy->term_ends[number - 1] : 0;
    return (FuzzyTerm){fuzzy->typed + start, fuzzy->folded + start,
                       fuzzy->term_ends[number] - start};
}

/* Does `text` lack one of the letters, in any case? It errs only by saying no. Most texts end here,
 * so it looks at eight bytes at a time, with no branch that depends on them. */
static bool lacks_a_letter(const Fuzzy *fuzzy, Str text)
{
    const uint64_t ones = UINT64_MAX / UINT8_MAX;
    const uint64_t case_bits = ones * 0x20;
    if (text.len < sizeof ones)
        return false;
    for (size_t i = 0; i < fuzzy->probe_count; i += 2) {
        uint64_t first = ones * fuzzy->probes[i];
        uint64_t second = ones * fuzzy->probes[i + 1];
        uint64_t first_seen = 0;
        uint64_t second_seen = 0;
        for (size_t at = 0; at < text.len; at += sizeof ones) {
            uint64_t bytes;
            size_t last = text.len - sizeof bytes;
            memcpy(&bytes, text.ptr + (at < last ? at : last), sizeof bytes);
            bytes |= case_bits;
            first_seen |= ((bytes ^ first) - ones) & ~(bytes ^ first);
            second_seen |= ((bytes ^ second) - ones) & ~(bytes ^ second);
        }
        if (!(first_seen & ones << 7) || !(second_seen & ones << 7))
            return true;
    }
    return false;
}

static bool holds_in_order(FuzzyTerm term, Str text)
{
    size_t found = 0;
    for (size_t at = 0; at < text.len; at++)
        if (fold(text.ptr[at]) == term.folded[found] && ++found == term.len)
            return true;
    return false;
}

static int start_points(Str text, size_t at)
{
    if (at == 0 || text.ptr[at - 1] == '/')
        return POINTS_COMPONENT_START;
    char before = text.ptr[at - 1];
    char byte = text.ptr[at];
    if (is_separator(before) || is_separator(byte))
        return POINTS_WORD_START;
    bool lower_follows = at + 1 < text.len && (unsigned char)(text.ptr[at + 1] - 'a') < 26;
    if (is_upper(byte) && (!is_upper(before) || lower_follows))
        return POINTS_HUMP;
    return is_digit(byte) && !is_digit(before) ? POINTS_HUMP : 0;
}

/* What letter `index` earns on byte `at`, wherever the other letters are. */
static int letter_points(FuzzyTerm term, size_t index, Str text, size_t at, size_t base_name)
{
    int points = POINTS_LETTER + start_points(text, at) * (index == 0 ? 2 : 1);
    if (index + 1 == term.len && (at + 1 == text.len || start_points(text, at + 1)))
        points += POINTS_WORD_END;
    return points + (text.ptr[at] == term.typed[index] ? POINTS_TYPED_CASE : 0) +
           (at >= base_name ? POINTS_BASE_NAME : 0);
}

static int larger(int a, int b)
{
    return a > b ? a : b;
}

static void find_stretch(FuzzyTerm term, Str text, Table *table)
{
    size_t start = 0;
    size_t end = text.len;
    while (fold(text.ptr[start]) != term.folded[0])
        start++;
    while (fold(text.ptr[end - 1]) != term.folded[term.len - 1])
        end--;
    table->start = end - start > STRETCH_MAX ? end - STRETCH_MAX : start;
    table->width = end - table->start;
}

/* Fills the table for a text that holds the term, and returns the best alignment's points. */
static int align(FuzzyTerm term, Str text, size_t base_name, Table *table)
{
    find_stretch(term, text, table);
    int best = UNREACHABLE;
    for (size_t index = 0; index < term.len; index++) {
        const int16_t *above = table->points[index ? index - 1 : 0];
        int across_gap = UNREACHABLE;
        int adjacent = UNREACHABLE;
        best = UNREACHABLE;
        for (size_t column = 0; column < table->width; column++) {
            size_t at = table->start + column;
            int points = UNREACHABLE;
            if (fold(text.ptr[at]) == term.folded[index]) {
                points = letter_points(term, index, text, at, base_name) +
                         (index ? larger(adjacent + POINTS_ADJACENT, across_gap) : 0);
                best = larger(best, points);
            }
            across_gap = larger(across_gap - COST_GAP_BYTE, adjacent - COST_GAP);
            adjacent = index ? above[column] : UNREACHABLE;
            table->points[index][column] = (int16_t)points;
        }
    }
    return best;
}

static bool opens_with(Str text, FuzzyTerm term)
{
    size_t shared = 0;
    while (shared < term.len && shared < text.len && fold(text.ptr[shared]) == term.folded[shared])
        shared++;
    return shared == term.len;
}

static Tier tier_of(FuzzyTerm term, Str text, size_t base_name)
{
    /* A term with folders in it is compared with as many components as it has. */
    size_t start = base_name;
    for (size_t i = 0; i < term.len && start > 0; i++)
        if (term.folded[i] == '/')
            start -= str_after_last(str_slice(text, 0, start - 1), '/').len + 1;
    Str tail = str_slice(text, start, text.len);
    if (!opens_with(tail, term))
        return TIER_SCATTERED;
    if (tail.len == term.len)
        return TIER_EXACT;
    return tail.ptr[term.len] == '.' ? TIER_STEM : TIER_PREFIX;
}

uint32_t fuzzy_score(const Fuzzy *fuzzy, Str text)
{
    if (lacks_a_letter(fuzzy, text))
        return FUZZY_NO_MATCH;
    for (size_t i = 0; i < fuzzy->terms; i++)
        if (!holds_in_order(term_of(fuzzy, i), text))
            return FUZZY_NO_MATCH;
    size_t base_name = text.len - str_after_last(text, '/').len;
    Table table;
    int points = POINTS_FLOOR;
    for (size_t i = 0; i < fuzzy->terms; i++)
        points += larger(align(term_of(fuzzy, i), text, base_name, &table), -STRETCH_MAX);
    points -= (int)(text.len - base_name) * COST_NAME_BYTE;
    Tier tier = fuzzy->terms == 1 ? tier_of(term_of(fuzzy, 0), text, base_name) : TIER_SCATTERED;
    size_t shortness = text.len < LENGTH_MAX ? LENGTH_MAX - text.len : 0;
    return (uint32_t)tier << TIER_SHIFT | (uint32_t)larger(points, 0) << POINTS_SHIFT |
           (uint32_t)shortness;
}

bool fuzzy_is_prefix(const Fuzzy *fuzzy, Str text)
{
    return fuzzy->terms == 1 && opens_with(text, term_of(fuzzy, 0));
}

bool fuzzy_is_exact(uint32_t score)
{
    return score >> TIER_SHIFT == TIER_EXACT;
}

/* The column of letter `index` in the best alignment whose next letter is in column `next`. */
static size_t best_column(const Table *table, size_t index, size_t next, bool is_last)
{
    size_t chosen = 0;
    int best = INT16_MIN;
    for (size_t column = 0; column < next; column++) {
        int gap = (int)(next - column - 1);
        int step = gap ? -COST_GAP - (gap - 1) * COST_GAP_BYTE : POINTS_ADJACENT;
        int points = table->points[index][column] + (is_last ? 0 : step);
        if (points > best) {
            best = points;
            chosen = column;
        }
    }
    return chosen;
}

void fuzzy_positions(const Fuzzy *fuzzy, Str text, Offsets *out)
{
    size_t base_name = text.len - str_after_last(text, '/').len;
    Table table;
    for (size_t i = 0; i < fuzzy->terms; i++) {
        FuzzyTerm term = term_of(fuzzy, i);
        if (!holds_in_order(term, text) || align(term, text, base_name, &table) < -STRETCH_MAX)
            continue;
        vec_reserve(out, term.len);
        size_t column = table.width;
        for (size_t index = term.len; index-- > 0;) {
            column = best_column(&table, index, column, index + 1 == term.len);
            out->items[out->len + index] = (uint32_t)(table.start + column);
        }
        out->len += term.len;
    }
}
