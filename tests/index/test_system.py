"""When the system says no, wend names the cause, and takes no failure for a success."""

import errno
import os
import signal
import subprocess
import unittest

from indexing import IndexTest
from support import IS_SANITIZED, WEND


class SystemTest(IndexTest):
    def setUp(self):
        super().setUp()
        self.write("a.c", "int @def:x; /* é */")

    def replacing(self, function):
        """The environment in which this C function takes the place of the library's."""
        source = self.write(self.top / "shim.c", "#include <errno.h>\n" + function)
        self.command("cc", "-w", "-shared", "-fPIC", source, "-o", self.top / "shim.so")
        return {"LD_PRELOAD": str(self.top / "shim.so")}


@unittest.skipIf(IS_SANITIZED, "a sanitizer needs files and address space of its own")
class Limits(SystemTest):
    def under(self, limit, *arguments):
        script = f'ulimit {limit} && exec "$@"'
        return self.command("sh", "-c", script, "sh", WEND, *arguments, status=None)

    def test_too_few_files(self):
        refusals = 0
        for files in range(6, 14):
            self.wend("--forget")
            result = self.under(f"-n {files}", "x")
            if result.returncode != 0:
                self.assertRegex(result.stderr, "limit on open files|Too many open files")
                self.assertNotIn("install", result.stderr)
                refusals += 1
        self.assertGreater(refusals, 0)

    def test_too_few_processes(self):
        env = self.replacing("int posix_spawn() { return EAGAIN; }")
        self.assertIn("ulimit -u", self.wend("x", env=env, status=2).stderr)

    def test_too_little_memory(self):
        self.env["WEND_CTAGS"] = self.write_script("ctags", "#!/bin/sh\nkill -9 $$")
        said = self.under("-v 200000", "x").stderr
        self.assertIn("the limit on memory is too low", said)
        self.assertNotIn("install", said)


class Failures(SystemTest):
    def test_a_child_that_cannot_be_waited_for_has_not_succeeded(self):
        env = self.replacing("int waitpid() { errno = ECHILD; return -1; }")
        self.assertIn("without an exit status", self.wend("x", env=env, status=2).stderr)

    def test_an_ignored_sigchld_is_not_inherited(self):
        output = subprocess.check_output(
            [WEND, "x"],
            cwd=self.tree,
            env=self.env,
            preexec_fn=lambda: signal.signal(signal.SIGCHLD, signal.SIG_IGN),
        )
        self.assertTrue(output.startswith(b"a.c:1:5:"))

    def test_without_locks_no_folder_is_taken_for_an_orphan(self):
        in_use = self.write(self.tmp / "wend-ctags.abcdef/tags", "")
        result = self.wend("x", env=self.replacing("int flock() { errno = ENOLCK; return -1; }"))
        self.assertIn("a.c:1:5:", result.stdout)
        self.assertRegex(result.stderr, "cannot keep the index.*" + os.strerror(errno.ENOLCK))
        self.assertTrue(in_use.exists())

    def test_text_that_cannot_be_decoded_is_not_printed(self):
        env = self.replacing("long iconv_open() { errno = EINVAL; return -1; }")
        result = self.wend("--format=json", "x", env=env, status=2)
        self.assertEqual(result.stdout, "")
        self.assertIn("iconv cannot read UTF-8", result.stderr)
