#include "scaffold.h"
#include "tags/tagger.h"

/* Runs the real ctags, and gives a line for each tag: scope, name, kind, line and flags. */
static Str tag_text(Sandbox *sandbox, TagRequest request)
{
    Error error;
    Ctags *ctags = ctags_find(&error);
    assert_non_null(ctags);
    Tagger *tagger = tagger_new(ctags);
    Tags tags = {0};
    tagger_submit(tagger, &request, NULL);
    assert_int_equal(tagger_collect(tagger, &tags, NULL, &error), TAGGING_DONE);
    Buffer lines = {0};
    vec_each (Tag, tag, &tags)
        buffer_printf(&lines, "%.*s|%.*s %.*s %u%s%s\n", STR_ARG(tag->scope), STR_ARG(tag->name),
                      STR_ARG(kind_name(tag->kind)), tag->line,
                      tag->flags & TAG_STATIC ? " static" : "",
                      tag->flags & TAG_DECLARATION ? " declared" : "");
    Str result = arena_str(&sandbox->arena, buffer_str(&lines));
    vec_free(&lines);
    vec_free(&tags);
    tagger_free(tagger);
    ctags_free(ctags);
    return result;
}

static void c_has_declarations_statics_and_nameless_scopes(void **state)
{
    Str text = STR("static int __anon_face(void);\nextern int e;\n"
                   "struct s { union { int u; }; };\nint f(int a) { int local; }\n");
    assert_text(tag_text(*state, (TagRequest){.text = text, .family = FAMILY_C, .parser = "C"}),
                "|__anon_face function 1 static declared\n|e variable 2 declared\n|s struct 3\n"
                "s::(anonymous)|u member 3\n|f function 4\n");
}

static void cxx_has_methods_and_namespace_aliases(void **state)
{
    Str text = STR("namespace { class A { void m(); }; }\nnamespace n { void f() {} }\n"
                   "namespace o = n;\n");
    assert_text(tag_text(*state, (TagRequest){.text = text, .family = FAMILY_CXX, .parser = "C++"}),
                "(anonymous)|A class 1\n(anonymous)::A|m method 1 declared\n|n namespace 2\n"
                "n|f function 2\n|o namespace 3\n");
}

static void other_scopes_are_joined_by_colons_and_a_nul_shifts_no_line(void **state)
{
    Str text = STR("# a\0b\nclass A:\n  class B:\n    def m(self): pass\n");
    assert_text(tag_text(*state, (TagRequest){.text = text, .parser = "Python"}),
                "|A class 2\nA|B class 3\nA::B|m method 4\n");
}

static void ctags_chooses_by_a_name_that_it_cannot_take_for_an_option(void **state)
{
    TagRequest request = {.text = STR("def f(): pass\n"), .base_name = STR("--help\n-x .py")};
    assert_text(tag_text(*state, request), "|f function 1\n");
}

static void only_keywords_lose_their_disguise(void **state)
{
    Str text = STR("int bool__disguised, __disguised, is__disguised;\n");
    assert_text(tag_text(*state, (TagRequest){.text = text, .family = FAMILY_C, .parser = "C"}),
                "|bool variable 1\n|__disguised variable 1\n|is__disguised variable 1\n");
}

static void a_label_is_no_scope(void **state)
{
    TagRequest request = {.text = STR("a:\nb: one {\n};\nc: two {\n};\n"), .parser = "DTS"};
    assert_text(tag_text(*state, request), "|a label 1\n|b label 2\n|c label 4\n");
}

static void a_choice_is_nameless(void **state)
{
    Str text = STR("menu \"m\"\nchoice\nconfig A\n\tbool\nendchoice\nendmenu\n");
    Str tags = tag_text(*state, (TagRequest){.text = text, .parser = "Kconfig"});
    assert_true(str_contains(tags, STR("m::(anonymous)|A ")));
    assert_false(str_contains(tags, STR("choice")));
}

static void nonsense_is_refused(void **state)
{
    Sandbox *sandbox = *state;
    static const char *const outputs[] = {"hello\n", "a\tb\tx;\"\tfunction\n",
                                          "a\tb\t1\tfunction\n",
                                          "a\tb\t99999999999;\"\tfunction\n"};
    Tags tags = {0};
    for (size_t i = 0; i < COUNT_OF(outputs); i++)
        assert_false(rows_read(str_of(outputs[i]), FAMILY_C, &sandbox->arena, &tags));
    assert_int_equal(tags.len, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sandbox_test(c_has_declarations_statics_and_nameless_scopes),
        sandbox_test(cxx_has_methods_and_namespace_aliases),
        sandbox_test(other_scopes_are_joined_by_colons_and_a_nul_shifts_no_line),
        sandbox_test(ctags_chooses_by_a_name_that_it_cannot_take_for_an_option),
        sandbox_test(only_keywords_lose_their_disguise),
        sandbox_test(a_label_is_no_scope),
        sandbox_test(a_choice_is_nameless),
        sandbox_test(nonsense_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
