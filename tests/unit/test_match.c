#include "base/buffer.h"
#include "base/memory.h"
#include "match/fuzzy.h"
#include "match/glob.h"
#include "match/regex.h"
#include "match/spelling.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static size_t random_below(uint64_t *seed, size_t limit)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(*seed >> 33) % limit;
}

/* Up to `most` of the pieces, at random. */
static Str random_text(uint64_t *seed, const char *const *pieces, size_t count, size_t most,
                       Buffer *text)
{
    text->len = 0;
    for (size_t left = 1 + random_below(seed, most); left > 0; left--)
        buffer_add(text, str_of(pieces[random_below(seed, count)]));
    return buffer_str(text);
}

static void globs_follow_components(void **state)
{
    (void)state;
    static const struct {
        const char *glob;
        const char *path;
        bool matches;
    } cases[] = {
        {"*.c", "a/b/c.c", true},
        {"*.c", "a/b/c.cc", false},
        {"lib/*", "lib/x/y.c", true},
        {"lib/*", "src/lib/y.c", false},
        {"lib/", "src/lib/y.c", true},
        {"lib", "library/y.c", false},
        {"/lib", "src/lib/y.c", false},
        {"./lib", "lib/y.c", true},
        {"a/*.c", "a/b/c.c", false},
        {"a/**/c.c", "a/c.c", true},
        {"a/**/c.c", "a/x/y/c.c", true},
        {"a/**.c", "a/x/y.c", true},
        {"**/t/*.c", "t/t/x/y.c", false},
        {"arch/arm/**", "arch/arm64/x.c", false},
        {"/usr/**", "/usr/a.h", true},
        {"\\*", "a", false},
        {"x[0-9]?.[!h]", "a/x86.c", true},
        {"[", "[", true},
        {"", "a", false},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        if (glob_matches(str_of(cases[i].glob), str_of(cases[i].path)) != cases[i].matches)
            fail_msg("%s against %s", cases[i].glob, cases[i].path);
}

static void words_are_whole(void **state)
{
    (void)state;
    WordScanner *scanner = word_scanner_new(STR("caf"), NULL);
    Offsets found = {0};
    assert_true(word_scan(scanner, STR("caf caf\xc3\xa9 _caf caf2 $caf\0caf"), &found, NULL));
    assert_int_equal(found.len, 3);
    assert_memory_equal(found.items, ((uint32_t[]){0, 21, 25}), 3 * sizeof(uint32_t));
    word_scanner_free(scanner);
    vec_free(&found);
}

/* The plain way: each line by itself. */
static void list_matches_slowly(Regex *regex, Str text, Buffer *out)
{
    for (Str rest = text; rest.len;) {
        Str line = str_take(&rest, '\n');
        line.len -= str_ends_with(line, STR("\r"));
        size_t start = (size_t)(line.ptr - text.ptr);
        MatchSpan match = {0};
        for (bool first = true; regex_find(regex, line, match.end, &match, NULL) == MATCH_FOUND;
             first = false) {
            if (first || match.end > match.start)
                buffer_printf(out, "%zu-%zu ", start + match.start, start + match.end);
            if (match.end == match.start)
                break;
        }
    }
}

static void patterns_agree_with_a_search_of_each_line(void **state)
{
    (void)state;
    static const char *const items[] = {"ab",  "b",      "c?",     "a*",      "\\s+",   "[^a]",
                                        "^",   "$",      "(ab|c)", "|",       "\\b",    ".",
                                        "\\.", "a{0,2}", "(?i)",   "(?!\\s)", "(?<=a)", "\\A",
                                        "\\z", "\\s*+",  "(bc)*",  "\\x61"};
    static const char *const pieces[] = {"a", "b", "c", "AB", "ab", " ", ".", "\n", "\r\n"};
    Buffer source = {0};
    Buffer text = {0};
    Buffer fast = {0};
    Buffer slow = {0};
    uint64_t seed = 2;
    for (int round = 0; round < 5000; round++) {
        random_text(&seed, items, COUNT_OF(items), 4, &source);
        Str subject = random_text(&seed, pieces, COUNT_OF(pieces), round % 100 ? 30 : 20000, &text);
        Pattern *pattern = pattern_new(buffer_str(&source), 0, NULL);
        Regex regex;
        assert_true(regex_compile(&regex, buffer_str(&source), PCRE2_MULTILINE, NULL));
        fast.len = slow.len = 0;
        for (MatchSpan match = PATTERN_START;
             pattern_next(pattern, subject, &match, NULL) == MATCH_FOUND;)
            buffer_printf(&fast, "%zu-%zu ", match.start, match.end);
        list_matches_slowly(&regex, subject, &slow);
        if (!str_equal(buffer_str(&fast), buffer_str(&slow)))
            fail_msg("%s in round %d: %.80s, not %.80s", source.items, round, fast.items,
                     slow.items);
        regex_free(&regex);
        pattern_free(pattern);
    }
    vec_free(&source);
    vec_free(&text);
    vec_free(&fast);
    vec_free(&slow);
}

static MatchResult first_match(const char *source, unsigned flags, Str text)
{
    Pattern *pattern = pattern_new(str_of(source), flags, NULL);
    assert_non_null(pattern);
    MatchSpan match = PATTERN_START;
    MatchResult result = pattern_next(pattern, text, &match, NULL);
    pattern_free(pattern);
    return result;
}

static void a_costly_pattern_fails_and_a_deep_one_does_not(void **state)
{
    (void)state;
    assert_int_equal(first_match("^(a+)+$", 0, STR("aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaab")),
                     MATCH_FAILED);
    Buffer text = {0};
    for (int i = 0; i < 20000; i++)
        buffer_add(&text, STR("ab"));
    assert_int_equal(first_match("(a|b)*$", 0, buffer_str(&text)), MATCH_FOUND);
    vec_free(&text);
}

static void pattern_flags_set_case_and_syntax(void **state)
{
    (void)state;
    assert_int_equal(first_match("lock\\S", PATTERN_SMART_CASE, STR("LOCKS")), MATCH_FOUND);
    assert_int_equal(first_match("Lock", PATTERN_SMART_CASE, STR("LOCK")), MATCH_ABSENT);
    assert_int_equal(first_match("a(.", PATTERN_LITERAL, STR("\xff a(.")), MATCH_FOUND);
    assert_int_equal(first_match("a.", PATTERN_LITERAL, STR("ab")), MATCH_ABSENT);
    assert_int_equal(first_match("na.ve", 0, STR("\xe9 na\xc3\xafve")), MATCH_FOUND);
}

static uint32_t score(const char *letters, const char *text)
{
    Fuzzy fuzzy;
    fuzzy_init(&fuzzy, str_of(letters));
    return fuzzy_score(&fuzzy, str_of(text));
}

static void the_likelier_text_outranks_the_other(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"read", "read", "Read"},
        {"read", "READ", "read_a"},
        {"read", "readahead_expand", "do_read"},
        {"read", "vfs_read", "thread"},
        {"read", "vfs_read", "vfs_readv"},
        {"vr", "vfs_read", "overrun"},
        {"gtn", "getTypeName", "gotten"},
        {"kmarr", "kmalloc_array", "kvm_arch_register"},
        {"sched.c", "kernel/sched.c", "sched/core.c"},
        {"inode", "fs/inode.c", "fs/inodes.c"},
        {"inode", "fs/inode.c", "fs/ext4/inode.c"},
        {"ext4/inode", "fs/ext4/inode.c", "fs/ext4/inode-test.c"},
        {"inode ext4", "fs/ext4/inode.c", "drivers/next/i4/inode.c"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        uint32_t worse = score(cases[i][0], cases[i][2]);
        if (worse == FUZZY_NO_MATCH || score(cases[i][0], cases[i][1]) <= worse)
            fail_msg("for %s, %s should outrank %s", cases[i][0], cases[i][1], cases[i][2]);
    }
    assert_int_equal(score("dear", "read"), FUZZY_NO_MATCH);
}

static void positions_spell_the_letters_in_order(void **state)
{
    (void)state;
    static const char *const pieces[] = {"a", "b", "A", "_", "/", "c"};
    Buffer letters = {0};
    Buffer text = {0};
    Offsets positions = {0};
    Fuzzy fuzzy;
    uint64_t seed = 3;
    for (int round = 0; round < 20000; round++) {
        fuzzy_init(&fuzzy, random_text(&seed, pieces, COUNT_OF(pieces), 5, &letters));
        Str subject = random_text(&seed, pieces, COUNT_OF(pieces), 20, &text);
        positions.len = 0;
        fuzzy_positions(&fuzzy, subject, &positions);
        assert_int_equal(positions.len, fuzzy_score(&fuzzy, subject) ? letters.len : 0);
        for (size_t i = 0; i < positions.len; i++) {
            assert_int_equal(subject.ptr[positions.items[i]] | 0x20, letters.items[i] | 0x20);
            assert_true(i == 0 || positions.items[i - 1] < positions.items[i]);
        }
    }
    positions.len = 0;
    fuzzy_init(&fuzzy, STR("re"));
    fuzzy_positions(&fuzzy, STR("free_read"), &positions);
    assert_memory_equal(positions.items, ((uint32_t[]){5, 6}), 2 * sizeof(uint32_t));
    vec_free(&letters);
    vec_free(&text);
    vec_free(&positions);
}

static void slips_of_the_hand_are_near(void **state)
{
    (void)state;
    assert_int_equal(spelling_distance(STR("VFS_read"), STR("vfs_read")), 0);
    assert_int_equal(spelling_distance(STR("vfs_raed"), STR("vfs_read")), 1);
    assert_int_equal(spelling_distance(STR("vfsrea"), STR("vfs_read")), 2);
    assert_int_equal(spelling_distance(STR("vfs_write"), STR("vfs_read")), SPELLING_FAR);
    assert_int_equal(spelling_distance(STR("ab"), STR("cd")), SPELLING_FAR);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(globs_follow_components),
        cmocka_unit_test(words_are_whole),
        cmocka_unit_test(patterns_agree_with_a_search_of_each_line),
        cmocka_unit_test(a_costly_pattern_fails_and_a_deep_one_does_not),
        cmocka_unit_test(pattern_flags_set_case_and_syntax),
        cmocka_unit_test(the_likelier_text_outranks_the_other),
        cmocka_unit_test(positions_spell_the_letters_in_order),
        cmocka_unit_test(slips_of_the_hand_are_near),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
