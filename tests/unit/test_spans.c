#include "base/buffer.h"
#include "syntax/table/languages.h"
#include "syntax/text/spans.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

/* `expected` lists the spans, each as a letter for its kind and its text in brackets. */
static void assert_spans(const char *path, unsigned wanted, const char *text, const char *expected)
{
    Spans spans = {0};
    Buffer found = {0};
    spans_scan(language_of_path(str_of(path)), str_of(text), wanted, &spans);
    vec_each (const Span, span, &spans)
        buffer_printf(&found, "%c[%.*s]", "csktndip"[span->kind],
                      STR_ARG(span_text(str_of(text), span)));
    assert_string_equal(buffer_str(&found).ptr, expected);
    vec_free(&found);
    vec_free(&spans);
}

static void assert_names(const char *path, const char *text, const char *expected)
{
    assert_spans(path, 1 << SPAN_NAME, text, expected);
}

static const char *name_of(const Language *language)
{
    return language ? language->name : "none";
}

static void knows_files_by_name_and_first_line(void **state)
{
    (void)state;
    assert_string_equal(name_of(language_of_path(STR("a.b/x.tab.c"))), "C");
    assert_string_equal(name_of(language_of_path(STR("x.C"))), "C++");
    assert_string_equal(name_of(language_of_path(STR("lib/Kconfig.debug"))), "Kconfig");
    assert_string_equal(name_of(language_of_path(STR("CMakeLists.txt"))), "CMake");
    assert_string_equal(name_of(language_of_path(STR("Makefile.am"))), "Automake");
    assert_string_equal(name_of(language_of_path(STR("a.c/c"))), "none");
    assert_string_equal(name_of(language_of_text(STR("#!/usr/bin/env -S python3.11\r\n"))),
                        "Python");
    assert_string_equal(name_of(language_of_text(STR("x\n#!/bin/sh"))), "none");
    assert_string_equal(name_of(language_of_text(STR("//===- x -*- C++ -*-===//"))), "C++");
    assert_string_equal(name_of(language_of_text(STR("# -*- shell-script -*-\r\n"))), "Shell");
    assert_string_equal(name_of(language_of_text(STR("# -*-Mode: sh; x: 1-*-"))), "Shell");
    assert_string_equal(name_of(language_of_text(STR("# -*- coding: utf-8 -*-"))), "none");
    assert_string_equal(name_of(language_named(STR("c++"))), "C++");
}

static void colours_c_and_cxx(void **state)
{
    (void)state;
    assert_spans("a.cc", SPANS_COLOURED,
                 "# include <a//b>\nint x = 1'000; return '\"'; // a\\\r\nb\nc",
                 "d[# include]s[<a//b>]t[int]n[1'000]k[return]s['\"']c[// a\\\r\nb]");
    assert_names("a.cc", "a u8R\"x(\")\" b)x\" c FOOR\"(\" d", "i[a]i[c]i[FOOR]i[d]");
    assert_names("a.c", "#error don't\nnext", "i[don]i[next]");
}

static void tells_lifetimes_from_characters(void **state)
{
    (void)state;
    assert_names("a.rs", "&'a b; '\\'' 'é' '\\u{1f}' c", "i[a]i[b]i[c]");
    assert_names("a.rs", "/* /* a */ b */ c r##\"\"# d\"## e r\"\\\" f", "i[c]i[e]i[f]");
}

static void finds_code_inside_strings(void **state)
{
    (void)state;
    assert_names("a.py", "f'a {b[\"c\"]:>{w}} {{d}} {e!r}' '{g}'", "i[b]i[w]i[e]");
    assert_names("a.rs", "w!(f, \"{a:?} {{b}} {\\\"c}\"); \"{d}\"", "i[w]i[f]i[a]");
    assert_names("a.js", "`a ${b + `c ${d}` + {e}} f` g", "i[b]i[d]i[e]i[g]");
    assert_names("a.sh", "a \"b $c ${d}x $(e \"f\") \\$g\" '$h' i#j # k",
                 "i[a]i[c]i[d]i[e]i[i]i[j]");
}

static void tells_patterns_from_division(void **state)
{
    (void)state;
    assert_names("a.js", "a = b / c / d; e(/[/']f/, g); return /h/", "i[a]i[b]i[c]i[d]i[e]i[g]");
}

static void reads_here_documents(void **state)
{
    (void)state;
    assert_names("a.sh", "a <<-END b <<'X'\nit's $c\n\tEND\n$d\nX\ne $((f << g))\nh <<<i\nj",
                 "i[a]i[b]i[c]i[e]i[f]i[g]i[h]i[i]i[j]");
}

static void takes_help_text_for_a_comment(void **state)
{
    (void)state;
    assert_names("Kconfig", "config A\r\n\thelp\r\n\t  B's\r\n\r\n\t  C\r\n\tselect D\r\n",
                 "i[A]i[D]");
}

static void joins_marks_to_names(void **state)
{
    (void)state;
    assert_names("a.sh", "do-it $a-b", "i[do-it]i[a]i[b]");
    assert_names("Makefile", "obj-$(CONFIG_A) += b", "i[obj]i[CONFIG_A]i[b]");
    assert_names("a.rb", "a.empty? b!=c", "i[a]i[empty?]i[b]i[c]");
    assert_names("a.lua", "--[=[ ]] a ]=] b [[c]] -- d", "i[b]");
}

/* What is wanted changes which spans are kept, never where they lie. */
static void random_text_gives_the_same_ordered_spans(void **state)
{
    (void)state;
    static const char bytes[] = "\"'`/*#\\\n\r ${}()[]<=-!;:fRr1a\xc3";
    unsigned seed = 1;
    char text[120];
    Spans all = {0};
    Spans mentions = {0};
    for (size_t round = 0; round < 6000; round++) {
        for (size_t i = 0; i < sizeof text; i++)
            text[i] = bytes[(size_t)rand_r(&seed) % sizeof bytes];
        const Language *language = language_at(round % 60);
        spans_scan(language, (Str){text, sizeof text}, SPANS_ALL, &all);
        spans_scan(language, (Str){text, sizeof text}, SPANS_MENTIONS, &mentions);
        size_t end = 0;
        vec_each (const Span, span, &all) {
            assert_true(span->offset >= end && span->length > 0);
            end = span->offset + span->length;
            assert_int_equal(spans_at(&mentions, end - 1) != NULL, span->kind <= SPAN_STRING);
        }
        assert_true(end <= sizeof text);
    }
    vec_free(&all);
    vec_free(&mentions);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(knows_files_by_name_and_first_line),
        cmocka_unit_test(colours_c_and_cxx),
        cmocka_unit_test(tells_lifetimes_from_characters),
        cmocka_unit_test(finds_code_inside_strings),
        cmocka_unit_test(tells_patterns_from_division),
        cmocka_unit_test(reads_here_documents),
        cmocka_unit_test(takes_help_text_for_a_comment),
        cmocka_unit_test(joins_marks_to_names),
        cmocka_unit_test(random_text_gives_the_same_ordered_spans),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
