"""Each query's own rules. What a name means is tested in tests/resolve."""

import random

from support import WendTest, place_of


class Definitions(WendTest):
    def test_locals_stand_in_only_where_nothing_else_is_defined(self):
        self.write("a.c", "int f(int @local:n, int m) { { int @local:n = m; } return n; }")
        self.write("b.c", "int @global:m;")
        self.assert_rows(self.rows("--def", "n"), "@local")
        self.assert_rows(self.rows("--def", "m"), "@global")

    def test_every_definition_precedes_every_declaration(self):
        for file in ("a.c", "b.c"):
            self.write(file, "static int f(void);\nstatic int f(void) { return 0; }")
        roles = [row["role"] for row in self.rows("f")]
        self.assertEqual(roles, ["definition"] * 2 + ["declaration"] * 2)

    def assert_formats_agree(self, *names):
        """The grep format can be answered from the tags alone, which JSON never is."""
        for name in names:
            rows = self.rows("--no-update", "--def", name)
            lines = {(row["path"], row["line"]): row for row in reversed(rows)}.values()
            wanted = [f"{place_of(row)}:{row['text']}" for row in rows if row in lines]
            self.assertTrue(wanted, name)
            self.assertEqual(self.wend("--no-update", "--def", name).stdout.splitlines(), wanted)

    def test_grep_format_has_the_same_definitions_as_json(self):
        self.write(
            "a.h",
            """
            #define GETTER(x) static int get_##x(void) { return 0; }
            int lone(void), /* twice */ twice(void);
            typedef struct both both;
            enum colour { RED, GREEN };
            int shared(void);
            """,
        )
        self.write(
            "a.c",
            """
            #include "a.h"
            int
            lone(void) { return 0; }
            int twice(void) { return 0; }
            int get_size(void) { return 0; }
            int shared(void) { return 0; }
            """,
        )
        self.write("b.c", '#include "a.h"\nGETTER(size)')
        self.write("c.py", "def shared(): pass")
        self.write("d.c", b"\xef\xbb\xbfvoid marked(void) {}\r\n")
        self.wend("--index")
        names = ["lone", "twice", "both", "GREEN", "GETTER", "get_size", "shared", "marked"]
        self.assert_formats_agree(*names)
        self.write("a.c", "int x;\nint y;\nint *p = lone;\nint lone(void) { return 0; }")
        self.assert_formats_agree("lone")


class References(WendTest):
    def test_rows_are_in_path_order_for_any_number_of_jobs(self):
        files = [f"d{number % 7}/f{number}.c" for number in range(150)]
        for file in files:
            self.write(file, "extern int n;\nint *p = &n;")
        expected = [f"{file}:{at}" for file in sorted(files) for at in ("1:12", "2:11")]
        for jobs in ("1", "5"):
            self.assertEqual(list(map(place_of, self.rows("-j", jobs, "-r", "n"))), expected)

    def test_grep_format_has_the_same_lines_as_json(self):
        self.write(
            "a.c",
            """
            #include <n.h>
            #define N(x) n + #x /* n */
            int n; // n \\
            n
            char *s = "n", c = 'n';
            #if 0
            int *p = &n, a$n;
            #endif
            #error n
            """,
        )
        self.write("b.py", "n = 1  # n\nprint(f'{n}')\n'''\nn'''")
        self.write("README", "n")
        pieces = ["n", " n ", "\n", "\n", "\r\n", "/*", "*/", "/", "*", '"', "'", 'R"(', ')"', "\\"]
        pieces += ["u8", "L", "X"]
        seeded = random.Random(1)
        for number in range(300):
            self.write(f"noise/{number}.cc", "".join(seeded.choices(pieces, k=30)).encode())
        for extra in ([], ["--mentions"]):
            output = self.wend("-r", "n", *extra).stdout
            lines = [line.split(":")[:2] for line in output.splitlines()]
            rows = {(row["path"], row["line"]) for row in self.rows("-r", "n", *extra)}
            self.assertEqual([(path, int(line)) for path, line in lines], sorted(rows))

    def test_a_dollar_is_part_of_a_name_in_c_but_not_in_shell(self):
        self.write("a.c", "int @use:top, a$top, top$;")
        self.write("a.sh", "@use:top=1\necho $@use:top")
        self.assert_rows(self.rows("-r", "top"), "@use")

    def test_a_pasted_definition_is_among_the_references(self):
        self.write("a.c", "#define ON_UP(x) int do_##x(void)\nON_UP(@def:run) { @call:do_run(); }")
        for target in ("do_run", "@call", "@def"):
            self.assert_rows(self.rows("-r", target), "@def", "@call", name="do_run")

    def test_other_languages_may_name_a_function_of_c_but_no_member(self):
        self.write("a.c", "struct s { int @member:start; };\nint @function:start(void) { }")
        self.write("link.ld", "ENTRY(@script:start)")
        self.assert_rows(self.rows("-r", "@member"), "@member")
        self.assert_rows(self.rows("-r", "@function"), "@function", "@script")

    def test_a_list_of_macros_defines_something_for_each_includer(self):
        self.write("ops.def", "OPERATION(@def:Mul)")
        for name in ("A", "B"):
            head = f"struct {name} {{ enum {{\n#define OPERATION(x) x,\n"
            self.write(f"{name}.h", head + '#include "ops.def"\n}; };')
        for name in ("A", "B"):
            self.assert_rows(self.rows("-r", name + "::Mul"), "@def", role="definition")

    def test_a_name_from_outside_the_tree_has_references(self):
        self.write("a.c", 'void f(void) { @call:puts(""); }\nvoid g(int puts) { puts++; }')
        self.write("b.c", 'void h(void) { @call:puts(""); }')
        self.assert_rows(self.rows("-r", "@call"), "@call", match="sure")

    def test_a_passed_address_is_a_possible_write(self):
        self.write("a.c", "int @def:n;\nvoid f(void) { get(&@passed:n); put(n); @set:n = 1; }")
        rows = self.rows("--writes", "@def")
        self.assert_rows(rows, "@set", "@passed", role="write")
        self.assert_order(rows, "@set")
        self.assert_has(rows, "@passed", match="possible")

    def test_the_references_of_a_file_are_its_includers(self):
        self.write("inc/a.h", "int n;")
        self.write("b.c", '#include "@path:inc/a.h"')
        for target in ("inc/a.h", "@path"):
            self.assert_rows(self.rows("-r", target), "@path", kind="file")

    def test_globs_are_taken_from_the_root_or_the_start(self):
        self.write("Makefile", "all:")
        for file in ("a/x/f.c", "a/y/f.c", "b/f.c"):
            self.write(file, "int n;")
        for globs, paths in [
            (["x/*"], ["x/f.c"]),
            (["a/**", "!y"], ["x/f.c"]),
            (["b", "a/y/*.c"], ["y/f.c", "../b/f.c"]),
        ]:
            rows = self.rows("-r", "n", *(f"--path={glob}" for glob in globs), cwd="a")
            self.assertEqual([row["path"] for row in rows], paths)


class Unused(WendTest):
    def test_a_namesake_is_no_use(self):
        self.write("a.c", "static int @dead:f(void) {}\nstruct @dead:s { int @dead:n; };")
        self.write("b.c", "static int f(int n) { return n; }\nint @dead:g(void) { return f(1); }")
        self.assert_rows(self.rows("--unused"), "@dead")

    def test_a_name_that_a_macro_can_paste_is_only_possible(self):
        self.write("a.h", "#define HOOK(name) name##_show")
        self.write("a.c", "int @maybe:size_show, @dead:mode_show, *@dead:p = &HOOK(size);")
        rows = self.rows("--unused", "a.c")
        self.assert_has(rows, "@maybe", match="possible")
        self.assert_has(rows, "@dead", match="sure")

    def test_what_is_called_without_its_name_is_not_listed(self):
        self.write(
            "a.cc",
            """
            struct Base { virtual void run(); };
            struct Job : Base {
              Job() {}
              ~Job() {}
              bool operator!() { return true; }
              void run() override {}
              void @dead:stop() {}
            };
            """,
        )
        self.write("b.cc", '#include "a.cc"\nvoid go(Base &base, Job) { base.run(); }')
        self.assert_rows(self.rows("--unused", "a.cc"), "@dead")

    def verdicts(self, *arguments):
        return {row["name"]: row["match"] for row in self.rows("--unused", *arguments)}

    def test_a_tag_is_used_by_way_of_its_typedef(self):
        self.write(
            "a.h",
            """
            typedef struct Node { int n; } Node;
            typedef struct link_s { int n; } @dead:Link, *LinkPtr;
            typedef enum @dead:Mode { ON } @dead:Mode;
            """,
        )
        self.write("a.c", '#include "a.h"\nint main(Node *a, LinkPtr b) { a->n = b->n + ON; }')
        self.assert_rows(self.rows("--unused"), "@dead")

    def test_an_override_of_a_base_outside_the_tree_is_not_listed(self):
        self.write(
            "a.cc",
            """
            struct Fault : std::exception {
              const char *what() const noexcept override;
              virtual void @dead:spare() {}
            };
            const char *Fault::what() const noexcept { return ""; }
            struct Slip : Fault {
              const char *what() const noexcept { return ""; }
              void @dead:spare() override {}
            };
            Slip @dead:slip;
            """,
        )
        self.assert_rows(self.rows("--unused"), "@dead")

    def test_the_twin_of_a_used_function_is_never_sure(self):
        self.write("one.c", "static int load(void) { return 1; }")
        self.write("two.c", "static int load(void) { return 2; }\nstatic int spare;")
        self.write(
            "main.c",
            """
            #if ONE
            #include "one.c"
            #else
            #include "two.c"
            #endif
            int main(void) { return load(); }
            """,
        )
        self.write(
            "stats.h",
            """
            #ifndef LITE
            struct Stats { int get(int key); };
            #else
            struct Stats { int get(long key) const { return 0; } };
            #endif
            """,
        )
        self.write("use.cc", '#include "stats.h"\nint main(Stats s) { return s.get(1); }')
        sure = [name for name, match in self.verdicts().items() if match == "sure"]
        self.assertEqual(sure, ["spare"])

    def test_a_name_that_a_header_leaves_to_its_user_is_never_sure(self):
        self.write("pool.h", "#define POOL_INIT(p) begin(p, chunk_alloc)")
        self.write("a.c", '#include "pool.h"\nstatic void chunk_alloc(void) {}\nstatic int spare;')
        verdicts = self.verdicts("a.c")
        self.assertEqual(verdicts["spare"], "sure")
        self.assertNotEqual(verdicts.get("chunk_alloc"), "sure")

    def test_a_default_behind_a_macro_of_its_name_is_never_sure(self):
        self.write(
            "a.c",
            """
            #ifndef READY
            enum { READY = 1 };
            #define READY READY
            #endif
            int main(void) { return READY; }
            """,
        )
        self.assertNotEqual(self.verdicts().get("READY"), "sure")

    def test_both_halves_of_a_pasted_name_may_be_arguments(self):
        self.write("a.h", "#define GLUE(x, y) \\\n x##y\n#define JOIN(x, y) GLUE(x, y)")
        self.write(
            "a.c",
            """
            #include "a.h"
            #define ROW(state) JOIN(action, state)
            #define GET(what) get##what
            int actionIDLE, actionBUSY, getSize, onIDLE;
            int main(void) { return ROW(IDLE) + GET(Size) + plain(on, BUSY); }
            """,
        )
        self.assertEqual(
            self.verdicts("a.c"),
            dict(actionIDLE="possible", actionBUSY="sure", onIDLE="sure"),
        )

    def test_uses_are_found_and_rows_stay_in_order_across_batches(self):
        filler = "/* " + "filler " * 30000 + "*/\n"
        for n in range(8):
            code = f"int used{n}, @dead:spare{n}, *@dead:p{n} = &used{(n + 4) % 8};"
            self.write(f"f{n}.c", f'#include "all.h"\n{filler}{code}')
        self.write("all.h", "".join(f"extern int used{n};\n" for n in range(8)))
        self.write("Makefile", "@tool:objects = a.o")
        self.assert_order(self.rows("--unused"), "@dead", "@tool")

    def test_a_script_uses_what_another_defines(self):
        self.write("lib.sh", "helper() { :; }\n@dead:spare() { :; }")
        self.write("run.sh", ". ./lib.sh\nhelper")
        self.write("a.c", "int main(void) { return spare(); }")
        self.assert_rows(self.rows("--unused"), "@dead", match="sure")


class Symbols(WendTest):
    def names(self, letters):
        return [row["name"] for row in self.rows("-s", letters)]

    def test_exact_then_prefix_then_scattered(self):
        self.write("a.c", "int relock, lock_all, spin_lock, @exact:lock, log_check, other;")
        self.assertEqual(self.names("lock"), "lock lock_all spin_lock log_check relock".split())
        self.assert_order(self.rows("-s", "lock"), "@exact")

    def test_names_from_a_file_of_macros_come_last_unless_exact(self):
        self.write("regs.h", "".join(f"#define LOCK_{n:06}_SHIFT_MASK {n}\n" for n in range(20000)))
        self.write("a.c", "int big_lock_000001_shift_mask;")
        first, second, *_ = self.names("lock_000001")
        self.assertEqual((first, second), ("big_lock_000001_shift_mask", "LOCK_000001_SHIFT_MASK"))
        self.assertEqual(self.names("LOCK_000001_SHIFT_MASK")[0], "LOCK_000001_SHIFT_MASK")
        self.assertEqual(len(self.names("shift")), 20001)

    def test_earlier_terms_may_match_the_scope(self):
        self.write("a.h", "namespace db { struct BigDoor { void open(); int @reopen:reopen; }; }")
        self.write("a.cc", '#include "a.h"\nvoid db::BigDoor::@open:open() {}')
        self.write("b.cc", "int @whole:op_bigdoor;\nstruct Gate { int open; };")
        self.assert_order(self.rows("-s", "bigdoor op"), "@open", "@whole", "@reopen")
        self.assert_order(self.rows("-s", "bgdr op"), "@whole", "@open", "@reopen")
        self.assert_order(self.rows("-s", "db bigdoor open"), "@open", "@reopen")

    def test_a_scope_narrows_the_match(self):
        self.write("a.cc", "struct Door { int @door:open, @all:shut; };\nstruct F { int open; };")
        self.assert_rows(self.rows("-s", "dr::opn"), "@door", scope="Door", kind="member")
        self.assert_rows(self.rows("-s", "Door."), "@door", "@all")

    def test_what_macros_define_is_found(self):
        self.write(
            "a.c",
            """
            #define LOCK(name) int name
            #define ON_KEY(x) int do_##x(void)
            #define EXPORT(x)
            LOCK(@lock:big_lock);
            EXPORT(big_lack);
            ON_KEY(@run:run) { return 0; }
            """,
        )
        self.assert_rows(self.rows("-s", "bigl"), "@lock", kind="variable")
        self.assert_order(self.rows("-s", "do_run"), "@run")
        self.write("b.c", "static int @plain:do_run(void) { return 1; }")
        self.assert_rows(self.rows("-s", "do_run"), "@run", "@plain")

    def test_a_short_name_beats_the_initials_of_a_long_one(self):
        self.write("a.c", "int vfe_set_rdi_cid, @short:vfs_read;")
        self.assert_order(self.rows("-s", "vfsrd"), "@short")

    def test_files_rank_by_their_last_component(self):
        for file in ("queue/main.c", "net/deep/queue.c", "net/queue.c", "other.c"):
            self.write(file, "int n;")
        paths = [row["path"] for row in self.rows("-f", "queue")]
        self.assertEqual(paths, ["net/queue.c", "net/deep/queue.c", "queue/main.c"])


class Grep(WendTest):
    def test_matches_stay_within_lines_and_know_their_function(self):
        self.write("a.c", b"int f(void)\r\n{\r\n\treturn @at:1 +\r\n\t\t2;\r\n}\r\n")
        self.assert_rows(self.rows("-g", r"1 \+$"), "@at", name="1 +", in_="f")
        self.wend("-g", r"\+\s+2", status=1)

    def test_binary_files_are_not_searched(self):
        self.write("a.bin", bytes(range(32)) * 40 + b"needle")
        self.write("NOTES", "@at:needle")
        self.assert_rows(self.rows("-g", "needle"), "@at")

    def test_a_costly_pattern_is_an_error_with_its_place(self):
        self.write("a.txt", "b\n" + "a" * 60 + "!")
        self.assertRegex(self.wend("-g", "^(a+)+$", status=2).stderr, r"a\.txt:2: .*too costly")
