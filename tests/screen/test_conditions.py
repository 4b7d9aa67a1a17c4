"""Conditions and configurations in the browser."""

from session import ENTER, BrowserTest


class Conditions(BrowserTest):
    def setUp(self):
        super().setUp()
        self.write("smp.config", "CONFIG_SMP=y")
        self.write("up.config", "# CONFIG_SMP is not set\nCONFIG_OTHER=y")
        self.write("a.c", """
            #ifdef CONFIG_SMP
            #define @many:fence() 1
            #else
            #define @one:fence() 0
            int only_alone;
            #endif
            int sync_all(void) { return @use:fence(); }
            #ifdef __aarch64__
            int on_arm;
            #endif
            """)

    def test_rows_and_the_title_say_their_condition(self):
        self.open("@one").see(r"\A a.c › if !CONFIG_SMP ")
        wend = self.open("@use", "--config", "smp.config").see(r"\A.* smp.config ").press("d")
        wend.see(r"a.c:2 .* if CONFIG_SMP$", r"a.c:4 .* off: if !CONFIG_SMP$")
        wend.press("&!is:off" + ENTER).see("1/1, 1 filtered out").miss("off: if")

    def test_fold_arms_that_are_left_out_and_dim(self):
        wend = self.open("a.c:3:1", "--config", "smp.config").press("z")
        wend.styled("int only_alone", "int", dim=True).styled("int sync_all", "int", dim=False)
        wend.press(".").see(r"3 #else  ▸ 2 lines left out\n +6 #endif").press("j").at("a.c:6:1")
        wend.press(":5" + ENTER).see("5 int only_alone").press(".").at("a.c:5:1")

    def test_the_configuration_is_switched(self):
        wend = self.open("@use", "--config", "smp.config").see("Definition  a.c:2")
        wend.press(":config up.config" + ENTER).see(r"\A.* up.config ", "Definition  a.c:4")
        wend.press(":arch arm64" + ENTER).see(r"\A.* arm64 up.config ")
        wend.styled("int on_arm", "int", dim=False).press("d").see(r"a.c:2 .*off: if CONFIG_SMP")
        wend.press(":config none" + ENTER).miss("off: if").miss(r"\A.*up.config")
        wend.press(":config absent" + ENTER).see("absent")
        wend.press(":arch vax" + ENTER).see("unknown architecture 'vax'")

    def test_an_option_has_its_setting_in_the_title(self):
        self.write("Kconfig", "config SMP\n\tbool\nconfig NFS\n\ttristate")
        self.write("b.c", "#ifdef @smp:CONFIG_SMP\n#endif\n#ifdef @nfs:CONFIG_NFS\n#endif")
        self.write("m.config", "CONFIG_NFS=m")
        wend = self.open("@smp", "--config", "smp.config").see("Kconfig:1  CONFIG_SMP = y")
        wend.press(":config m.config" + ENTER).see("CONFIG_SMP is not set")
        wend.press("jj").see("CONFIG_NFS = m")

    def test_a_long_condition_keeps_its_end_and_yields_to_the_path_in_a_tree(self):
        self.write("kernel/locking/spinlock_debug.c", """
            void take(void);
            #ifdef CONFIG_DEBUGGING_OF_ALL_SORTS_OF_INLINE_SPIN_LOCK
            void @lock:lock_for_debugging(void) { take(); }
            #endif
            """)
        wend = self.start("--config", "smp.config", "--callees", "@lock")
        wend.see(r"take +off: if …\w*SPIN_LOCK +kernel/locking/spinlock_debug.c:3$")

    def test_a_label_that_a_macro_makes_shows_its_assembly(self):
        self.write("link.h", "#define START(name) .globl name; name:")
        self.write("copy.S", '#include "link.h"\nSTART(copy_in)\n\tmov x0, x1')
        self.write("c.c", "int copy_in(void);\nint f(void) { return @copy:copy_in(); }")
        self.open("@copy").see("Definition  copy.S:2", "mov x0, x1")
