"""Conditions and configurations: what decides an arm, an include, and which file is linked."""

import random
import subprocess

from support.entities import EntityTest


class Configured(EntityTest):
    def activity(self, *arguments):
        return {row["name"]: row.get("active") for row in self.rows(*arguments)}

    def assert_refused(self, arguments, cause):
        self.assertIn(cause, self.wend(*arguments, status=2).stderr)


class Files(Configured):
    SOURCE = "#if CONFIG_CORES > 4 && defined CONFIG_NET\nint big;\n#endif\n"

    def test_as_people_save_them(self):
        self.write("a.c", self.SOURCE)
        texts = {
            "crlf.config": b"CONFIG_NET=y\r\nCONFIG_CORES=8\r\n",
            "bom.config": b"\xef\xbb\xbfCONFIG_NET = Y \n# caf\xe9\n\n  CONFIG_CORES=0x8",
            "config.h": b"\xef\xbb\xbf/* #define CONFIG_CORES 1 */\r\n # define CONFIG_NET\r\n"
            b"#define CONFIG_CORES \\\r\n (2 * 4) // cores\r\n",
        }
        for name, text in texts.items():
            (self.tree / name).write_bytes(text)
            self.assertEqual(self.activity("--config", name, "--outline", "a.c"), {"big": True})

    def test_a_bad_line_is_reported_with_its_place(self):
        self.write("a.c", self.SOURCE)
        self.write("bad.config", "CONFIG_NET=y\nCONFIG_CORES 8\n")
        self.assert_refused(["--config", "bad.config", "--outline", "a.c"], "bad.config:2:")
        self.assert_refused(["--arch", "z80", "--outline", "a.c"], "unknown architecture 'z80'")
        self.assert_refused(["-D", "1x", "--outline", "a.c"], "not a macro's name")

    def test_a_tree_names_its_own(self):
        self.write("a.c", self.SOURCE + "#ifdef __riscv\nint open;\n#endif\n")
        self.write("build/config.h", "#define CONFIG_CORES 8\n")
        self.write(".wendrc", "[build]\nconfig = build/config.h\ndefine = CONFIG_NET\narch = riscv")
        self.assertEqual(self.activity("--outline", "a.c"), {"big": True, "open": True})
        self.assertEqual(self.activity("-UCONFIG_NET", "--arch", "arm", "--outline", "a.c"),
                         {"big": False, "open": False})


class Builds(Configured):
    def test_an_include_that_is_left_out(self):
        self.write("many.h", "#define @many:LOCK() 1\n")
        self.write("one.h", "#define @one:LOCK() 0\n")
        self.write("a.c", """
            #ifdef SMP
            #include "many.h"
            #else
            #include "one.h"
            #endif
            int f(void) { return @use:LOCK(); }
            """)
        for option, first, last in ("-DSMP", "@many", "@one"), ("-USMP", "@one", "@many"):
            rows = self.rows(option, "--def", "@use")
            self.assert_rows(rows[:1], first)
            self.assert_rows(rows[1:], last)
            self.assertEqual([row["match"] for row in rows], ["sure", "possible"])

    def test_a_macro_and_a_type_that_one_arm_defines(self):
        self.write(
            "bus.h",
            "#ifdef HAVE_BUS\ntypedef char label[8];\n#define @macro:label(d) d->text\n#endif\n",
        )
        self.write("all.h", '#ifdef HAVE_ALL\n#include "bus.h"\n#endif\n')
        self.write("a.c", '#include "all.h"\nchar *f(void) { return @macro:label(device); }\n')
        self.assert_entities()

    def test_a_part_that_the_includer_does_not_ask_for(self):
        self.write(
            "a.inc",
            "#ifdef WANT_SETS\nnamespace lib { namespace par { int sets; } }\n#endif\n"
            "#ifdef WANT_CASES\nvoid visit();\n#endif\n",
        )
        self.write("app.h", 'namespace app {\n#define WANT_CASES\n#include "a.inc"\n}\n')
        self.write("lib.h", "namespace lib { namespace par { extern int @width:width; } }\n")
        self.write("other.h", "namespace other { extern int width; }\n")
        self.write(
            "b.cpp",
            '#include "app.h"\n#include "lib.h"\n#include "other.h"\n'
            "using namespace app;\nusing namespace lib::par;\nint f() { return @width:width; }\n",
        )
        self.assert_entities()

    def test_a_header_of_another_architecture_keeps_its_own_default(self):
        self.write("include/any.h", "#ifndef fits\n#define @default:fits(p) 1\n#endif\n")
        self.write("arch/alpha/include/asm/user.h", "#include <any.h>\n")
        self.write("arch/arm64/include/asm/user.h", "int fits(int);\n#define fits fits\n")
        self.write("include/user.h", "#include <asm/user.h>\n")
        self.write("arch/alpha/include/asm/lock.h", "#include <user.h>\nint n = @use:fits(1);\n")
        self.write("lock.c", "#include <user.h>\n#include <asm/lock.h>\n")
        self.assert_rows(self.rows("--arch", "arm64", "--def", "@use"), "@default")

    def test_the_makefile_says_which_file_is_linked(self):
        self.write("Kconfig", "")
        self.write("Makefile", "obj-y += mm/ init/\n")
        self.write("mm/Makefile", """
            mmu-y := nommu.o
            mmu-$(CONFIG_MMU) := \\
                mmap.o
            obj-y += $(mmu-y)
            """)
        self.write("mm/mmap.c", "int @paged:map(void) { return 1; }\n")
        self.write("mm/nommu.c", "int @flat:map(void) { return 2; }\n")
        self.write("init/main.c", "int map(void);\nint f(void) { return @use:map(); }\n")
        for text, first in ("CONFIG_MMU=y\n", "@paged"), ("# CONFIG_MMU is not set\n", "@flat"):
            self.write(".config", text)
            row = self.rows("--def", "@use")[0]
            self.assert_rows([row], first)
            self.assertEqual(row["match"], "sure")

    def test_when(self):
        self.write("a.c", """
            #if defined A || B /* either */
            int first;
            #elif  ! C
            int second;
            #else
            int third;
            #endif
            """)
        self.assertEqual([row["when"] for row in self.rows("--outline", "a.c")],
                         ["defined(A) || B", "!(defined(A) || B) && !C", "!(defined(A) || B) && C"])


class AgainstTheCompiler(Configured):
    def expression(self, chance, depth):
        if depth == 0:
            return chance.choice(["0", "1", "2", "7u", "0x10", "-3", "'a'", "ON", "OFF", "TWO",
                                  "defined ON", "defined(OFF)", "TWICE(3)", "~0u", "010"])
        one, other, third = (self.expression(chance, chance.randrange(depth)) for _ in range(3))
        sign = chance.choice("+ - * & | ^ < > <= >= == != && ||".split())
        return chance.choice([f"{one} {sign} {other}", f"({one} {sign} {other})", f"!({one})",
                              f"({one} ? {other} : {third})", f"(({one}) >> 2)", f"({one}) / 3"])

    def test_random_conditions(self):
        chance = random.Random(1)
        text = "#define ON 1\n#undef OFF\n#define TWO (ON + ON)\n#define TWICE(x) (2 * (x))\n"
        for number in range(400):
            text += f"#if {self.expression(chance, 5)}\nint v{number};\n#endif\n"
        self.write("a.c", text)
        kept = subprocess.run(["gcc", "-E", "-P", "-w", "-"], input=text, text=True, check=True,
                              capture_output=True).stdout.replace(";", "").split()
        found = self.activity("--outline", "a.c")
        names = [f"v{number}" for number in range(400)]
        self.assertEqual([found[name] for name in names], [name in kept for name in names])
