"""C: scopes, members and includes. Each marker stands at all occurrences of one entity."""

import platform

from support import place_of
from support.entities import EntityTest


class Members(EntityTest):
    def test_receivers(self):
        self.write("a.c", """
            struct a { int @a:n; struct a *next; };
            struct b { int @b:n; struct a in, many[2]; struct a *(*get)(void); };
            typedef struct b *ref;
            int f(ref p, void *v, int c) {
                typeof(p->in) copy = p->in;
                __auto_type q = &copy;
                int sum = copy.@a:n + q->@a:n + p->get()->@a:n + (*p->get)()->next->@a:n;
                sum += ((struct b *)v)->@b:n + (p->many + 1)->@a:n + (c ? q : 0)->@a:n;
                sum += ({ ref t = p; t; })->@b:n + (q = q->next)->@a:n + q++->@a:n;
                return sum + __builtin_offsetof(struct b, @b:n) + (struct a){ .@a:n = 1 }.@a:n;
            }
            """)
        self.assert_entities()

    def test_comparisons_declare_nothing(self):
        self.write("a.c", """
            struct range { int low, @high:high; };
            struct other { int high; };
            int f(struct range *@r:r, int v) { if (v < @r:r->low || v > @r:r->@high:high) v++; }
            """)
        self.assert_entities()

    def test_a_local_is_known_in_its_own_initialiser(self):
        self.write("a.c", """
            int @outer:p;
            void *get(int);
            void f(void) { long *@inner:p = get(sizeof *@inner:p); }
            int g(void) { return @outer:p; }
            """)
        self.assert_entities()

    def test_designators_in_positional_braces(self):
        self.write("a.c", """
            struct in { int @in:id; };
            struct out { int @out:id; struct in first; union { struct in second; }; };
            struct out all[] = { { 1, { .@in:id = 2 } }, [3].@out:id = 4, { .second.@in:id = 5 } };
            """)
        self.assert_entities()

    def test_functions_stored_by_position(self):
        self.write("ops.h", "typedef struct ops { int (*open)(void), (*shut)(void); } Ops;")
        self.write("a.c", """
            #include "ops.h"
            int @open:a(void) {} int @shut:b(void) {} int @open:c(void) {} int @shut:d(void) {}
            struct ops one = { a, &b };
            const Ops many[] = { { c, 0 }, { 0, d } };
            """)
        self.assert_rows(self.rows("--overrides", "ops.open"), "@open")
        self.assert_rows(self.rows("--overrides", "ops.shut"), "@shut")

    def test_an_unknown_receiver_lists_each_member_as_possible(self):
        self.write("a.c", """
            struct a { int @a:len; };
            struct b { int @b:len; };
            #define LEN(x) ((x)->@use:len)
            #define alias @bare:len
            """)
        self.assert_rows(self.rows("--def", "@use"), "@a", "@b", match="possible")
        self.assert_has(self.rows("--refs", "@a"), "@use", "@bare", match="possible")


class Declarations(EntityTest):
    def test_one_use_in_its_own_file_does_not_decide_a_bare_name(self):
        self.write("aux/small.h", "static int @own:send(void) { return 0; }\nint n = send();\n")
        self.write("send.c", "int @real:send(void) { return 1; }\n")
        self.assert_order(self.rows("--def", "send"), "@real", "@own")

    def test_names_that_ctags_takes_for_keywords(self):
        self.write("types.h", "typedef _Bool @bool:bool;\nenum { @no:false, @yes:true };")
        self.write("a.c", '#include "types.h"\n@bool:bool on = @yes:true, off = @no:false;')
        self.assert_entities()

    def test_attributes_around_a_name(self):
        self.write("a.c", """
            typedef int __bitwise @le:__le32;
            struct s { @le:__le32 a; } __no_randomize_layout;
            struct { int size; } @map:table SEC(".maps");
            int f(void) { return @map:table.size; }
            """)
        self.assert_entities()
        self.assertEqual(self.rows("--def", "__no_randomize_layout"), [])

    def test_an_initialised_variable_comes_before_its_tentative_definition(self):
        self.write("a.c", "static int @early:n;\nint *p = &@use:n;\nstatic int @late:n = 3;")
        self.assert_order(self.rows("--def", "@use"), "@late", "@early")

    def test_by_name_a_shared_function_comes_before_a_static(self):
        self.write("a.c", "static int @private:work(int n) { return step(n); }")
        self.write("deep/down/z.c", "int @shared:work(void) { return 0; }")
        self.assert_order(self.rows("--def", "work"), "@shared", "@private")

    def test_by_name_what_most_uses_mean_comes_first(self):
        self.write("a/mock.c", "void *@mock:grab(int n) { return take(n); }")
        self.write("lib/deep/heap.h", "static void *@real:grab(int n) { return take(n); }")
        for number in range(4):
            self.write(f"user{number}.c", '#include "lib/deep/heap.h"\nvoid *p = grab(1);')
        self.write("a/test.c", "void *grab(int n); void *q = grab(2);")
        self.assert_order(self.rows("--def", "grab"), "@real", "@mock")

    def test_a_stub_and_the_real_function_are_one(self):
        self.write("api.h", """
            #ifdef ON
            int @f:start(void);
            #else
            #define @f:start() 0
            #endif
            """)
        self.write("real.c", '#include "api.h"\nint @real:@f:start(void) { return go(); }')
        self.write("use.c", '#include "api.h"\nint g(void) { return @use:@f:start(); }')
        self.assert_rows(self.rows("--refs", "@use"), "@f", match="sure")
        self.assert_order(self.rows("--def", "@use"), "@real")


class Includes(EntityTest):
    def test_a_header_sees_what_its_user_declared(self):
        self.write("main.c", 'static int @flag:quiet;\n#include "part.h"')
        self.write("other.c", "static int quiet;")
        self.write("part.h", "#ifndef P\n#define P\nstatic int *p = &@flag:quiet;\n#endif")
        self.assert_entities()

    def test_a_macro_of_a_later_include_is_not_yet_defined(self):
        self.write("first.h", "#define @first:EVENT(x) int x;")
        self.write("second.h", "#undef EVENT\n#define EVENT(x) long x;")
        self.write("a.c", '#include "first.h"\n@use:EVENT(a)\n#include "second.h"')
        self.assert_rows(self.rows("--def", "@use"), "@first", match="sure")

    def test_what_every_build_includes_comes_first(self):
        self.write("always.h", "typedef unsigned @always:word;")
        self.write("sometimes.h", "typedef unsigned long @sometimes:word;")
        self.write("all.h", '#include "always.h"\n#ifdef ODD\n#include "sometimes.h"\n#endif')
        self.write("a.c", '#include "all.h"\n@use:word w;')
        self.assert_order(self.rows("--def", "@use"), "@always", "@sometimes")

    def test_a_wrapper_hides_the_header_that_it_wraps(self):
        self.write("include/sys/ints.h", "#include <user/sys/ints.h>\ntypedef int @type:word;")
        self.write("include/user/sys/ints.h", "typedef int raw;")
        self.write("include/user/sys/all.h", "#include <sys/ints.h>")
        self.write("tool/word.h", "typedef long word;")
        self.write("a.c", "#include <user/sys/all.h>\n@type:word w;")
        self.assert_entities()

    def test_architectures_and_prefer(self):
        self.write("api.h", "void halt(void);")
        self.write("arch/mips/h.c", "void @mips:halt(void) { a(); }")
        self.write("arch/s390/h.c", "void @s390:halt(void) { a(); }")
        self.write("arch/s390/k/use.c", '#include "api.h"\nvoid f(void) { @use:halt(); }')
        self.assert_order(self.rows("--def", "@use"), "@s390", "@mips")
        self.assert_order(self.rows("--prefer", "arch/mips/**", "--def", "@use"), "@mips", "@s390")

    def test_rival_definitions_are_possible_and_the_headers_own_comes_first(self):
        self.write("api/heap.h", "void release(void *);")
        self.write("a/boot.c", "void @boot:release(void *p) { a(); }")
        self.write("m/heap.c", '#include "../api/heap.h"\nvoid @heap:release(void *p) { a(); }')
        self.write("use.c", '#include "api/heap.h"\nvoid f(void) { @use:release(0); }')
        self.assert_order(self.rows("--def", "@use"), "@heap", "api/heap.h:1:6", "@boot")
        self.assertEqual(self.matches("@use"), ["sure", "sure", "possible"])
        self.write("m/c.c", '#include "../api/heap.h"\nvoid @other:release(void *p) { a(); }')
        self.assert_order(self.rows("--def", "@use"), "@heap", "@other", "@boot")
        self.assertEqual(set(self.matches("@use")), {"possible"})

    def test_an_opaque_struct_leads_to_the_file_that_keeps_it(self):
        self.write("impl.c", "struct @type:handle { int fd; };")
        self.write("api.h", "struct @type:handle *open_it(void);")
        self.write("use.c", '#include "api.h"\nstruct @type:handle *h;')
        self.assert_entities()

    def test_what_is_for_another_system_comes_last(self):
        self.write("api.h", "void nap(void);")
        self.write("a/win/nap.c", '#include "api.h"\nvoid @windows:nap(void) { a(); b(); }')
        self.write("a/posix/nap.c", '#include "api.h"\nvoid @posix:nap(void) { a(); }')
        self.write("use.c", '#include "api.h"\nvoid f(void) { @use:nap(); }')
        self.assert_order(self.rows("--def", "@use"), "@posix", "@windows")

    def test_a_generic_header_comes_before_another_programs(self):
        self.write("include/asm-generic/fence.h", "#define @generic:FENCE 1")
        self.write("tools/include/asm/fence.h", "#define FENCE 2")
        self.write("lib/a.c", "#include <asm/fence.h>\nint n = @generic:FENCE;")
        self.assert_entities()

    def test_a_folder_with_some_architectures_holds_other_things_too(self):
        for name in "arm mips s390 sparc riscv powerpc x86 usb pci soc isa hda oss a b".split():
            self.write(f"sound/{name}/a.c", "")
        self.write("api.h", "void halt(void);")
        self.write("sound/pci/h.c", "void @near:halt(void) { a(); }")
        self.write("lib/deep/down/h.c", "void @far:halt(void) { a(); }")
        self.write("sound/usb/use.c", '#include "api.h"\nvoid f(void) { @use:halt(); }')
        self.assert_order(self.rows("--def", "@use"), "@near", "@far")

    def test_a_prototype_of_every_build_comes_before_a_conditional_inline(self):
        self.write("generic.h", "#ifdef FLAT\nstatic int @flat:map(int n) { return f(n); }\n#endif")
        self.write("io.h", 'int map(int);\n#include "generic.h"')
        self.write("io.c", '#include "io.h"\nint @real:map(int n) { return g(n); }')
        self.write("use.c", '#include "io.h"\nint f(void) { return @use:map(1); }')
        self.assert_order(self.rows("--def", "@use"), "@real")

    def test_a_header_that_is_also_included_as_a_list(self):
        self.write("dev.h", "#ifndef ROW\nstruct dev { int @id:id; };\n#else\nROW(1)\n#endif")
        self.write("a.c", """
            #include "dev.h"
            struct other { int id; };
            int rows[] = {
            #define ROW(n) n,
            #include "dev.h"
            };
            int f(struct dev *d) { return d->@id:id; }
            """)
        self.assert_entities()

    def test_what_another_architecture_would_take_keeps_its_references(self):
        machine = "x86" if platform.machine() == "x86_64" else "arm64"
        self.write(f"arch/{machine}/include/asm/cpu.h", "#define relax() here()")
        self.write("arch/mips/include/asm/cpu.h", "#define @mips:relax() there()")
        self.write("arch/s390/own.c", "#include <asm/cpu.h>\nvoid f(void) { relax(); }")
        self.write("arch/s390/include/asm/cpu.h", "#define relax() elsewhere()")
        self.write("core.c", "#include <asm/cpu.h>\nvoid f(void) { @shared:relax(); }")
        rows = self.rows("--refs", "@mips")
        self.assert_rows(rows, "@mips", "@shared")
        self.assert_has(rows, "@shared", match="possible")

    def test_a_subfolder_of_an_architecture_s_headers_is_no_search_folder(self):
        machine = "x86" if platform.machine() == "x86_64" else "arm64"
        text = "#include <@bus:bus/events.h>\n#include <@cpu:asm/cpu.h>"
        self.write("include/bus/events.h", "#include <asm/bus/events.h>")
        self.write(f"arch/{machine}/include/asm/bus/events.h", "")
        self.write("include/asm/cpu.h", "")
        self.write(f"arch/{machine}/include/asm/cpu.h", "")
        self.write("drivers/a.c", text)
        self.write(f"arch/{machine}/bus/b.c", text)
        for marker, path in (
            ("@bus", "include/bus/events.h"),
            ("@cpu", f"arch/{machine}/include/asm/cpu.h"),
        ):
            for place in self.places(marker):
                self.assertEqual([row["path"] for row in self.rows("--def", place)], [path])

    def test_angle_brackets_mean_a_public_header_before_a_private_one(self):
        for path in ("include", "drivers", "shim"):
            self.write(f"{path}/bus/card.h", "")
        self.write("drivers/bus/a.c", '#include <@public:bus/card.h>\n#include "@own:card.h"')
        self.write("drivers/net/b.c", "#include <@public:bus/card.h>")
        self.write("shim/main.c", "#include <@shim:bus/card.h>")
        self.write("shim/bus/slot.h", "#include <@shim:bus/card.h>")
        for marker, folder in (("@public", "include"), ("@own", "drivers"), ("@shim", "shim")):
            for place in self.places(marker):
                paths = [row["path"] for row in self.rows("--def", place)]
                self.assertEqual(paths, [f"{folder}/bus/card.h"], place)

    def test_only_the_first_row_says_why_it_ranks_first(self):
        self.write("a/h.c", "void halt(void) { a(); }")
        self.write("b/h.c", "void halt(void) { a(); }")
        lines = self.wend("--format=text", "--explain", "--prefer", "b/**", "halt").stdout
        self.assertEqual(["preferred" in line for line in lines.splitlines()], [True, False])


class Unseen(EntityTest):
    def test_a_struct_is_no_likelier_for_a_file_named_after_the_system(self):
        self.write("lib/cache.h", "struct @shared:cache { int size; };")
        self.write("tools/test/linux.c", "struct cache { int size; };")
        self.write("fs/a.c", "struct @use:cache *p;")
        self.assertEqual(place_of(self.rows("--def", "@use")[0]), self.markers["@shared"][0])

    def test_a_far_namesake_that_nothing_declares_is_only_possible(self):
        self.write("libc/string/copy.c", "void *memcpy(void *to) { return to; }")
        self.write("app/util/log.c", "void note(int line) {}")
        self.write("tools/test/lines.h", "#define __LINE__ 0")
        self.write("app/main.c", "void f(void) { @far:memcpy(0); @near:note(@line:__LINE__); }")
        self.assertEqual(self.matches("@far"), ["possible"])
        self.assertEqual(self.matches("@near"), ["sure"])
        self.assertEqual(self.matches("@line"), [])
