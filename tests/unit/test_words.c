#include "scaffold.h"
#include "store/words.h"

#include <ctype.h>

enum { FILE_NUMBER = 7, ROUNDS = 300, LONGEST_TEXT = 9000 };

static int compare_postings(const void *left, const void *right)
{
    uint64_t a = *(const uint64_t *)left;
    uint64_t b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

static void drop_repeats(Postings *sorted)
{
    size_t kept = 0;
    vec_each (uint64_t, posting, sorted)
        if (kept == 0 || sorted->items[kept - 1] != *posting)
            sorted->items[kept++] = *posting;
    sorted->len = kept;
}

static Postings split_plainly(const unsigned char *text, size_t len)
{
    Postings postings = {0};
    for (size_t start = 0, end = 0; start < len; start = end + 1) {
        for (end = start; end < len && (isalnum(text[end]) || text[end] == '_' || text[end] > 127);)
            end++;
        if (end > start && !isdigit(text[start]))
            vec_push(&postings, (uint64_t)words_hash((Str){(const char *)text + start, end - start})
                                        << 32 |
                                    FILE_NUMBER);
    }
    vec_sort(&postings, compare_postings);
    drop_repeats(&postings);
    return postings;
}

static void assert_methods_agree(const unsigned char *text, size_t len)
{
    Postings expected = split_plainly(text, len);
    for (WordsMethod method = WORDS_PORTABLE; method <= words_best_method(); method++) {
        Words *words = memory_new(1, sizeof *words);
        words_add_text(words, (Str){(const char *)text, len}, FILE_NUMBER, method);
        words_sort(words);
        drop_repeats(&words->postings);
        assert_int_equal(words->postings.len, expected.len);
        if (expected.len > 0)
            assert_memory_equal(words->postings.items, expected.items,
                                expected.len * sizeof(uint64_t));
        vec_free(&words->postings);
        free(words);
    }
    vec_free(&expected);
}

static void every_method_finds_the_words_of_a_plain_split(void **state)
{
    (void)state;
    static const size_t edge_lengths[] = {0, 1, 63, 64, 65, 4095, 4096, 4097, 8192};
    static const size_t mean_runs[] = {1, 3, 30, 5000};
    uint64_t seed = 1;
    for (size_t round = 0; round < ROUNDS; round++) {
        size_t len = round % 2 ? random_below(&seed, LONGEST_TEXT)
                               : edge_lengths[random_below(&seed, COUNT_OF(edge_lengths))];
        size_t run = mean_runs[random_below(&seed, COUNT_OF(mean_runs))];
        unsigned char *text = memory_new(len, 1);
        for (size_t i = 0; i < len; i++)
            text[i] = (unsigned char)(random_below(&seed, run) ? 'a' + random_below(&seed, 3)
                                                               : random_below(&seed, 256));
        assert_methods_agree(text, len);
        for (size_t i = 0; i < len; i += 2)
            text[i] = ' ';
        assert_methods_agree(text, len);
        free(text);
    }
}

static void a_name_is_looked_up_by_its_longest_word(void **state)
{
    (void)state;
    assert_text(words_longest(STR("a$long-b")), "long");
    assert_text(words_longest(STR("operator==")), "operator");
    assert_text(words_longest(STR("0x1234 + 5")), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_method_finds_the_words_of_a_plain_split),
        cmocka_unit_test(a_name_is_looked_up_by_its_longest_word),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
