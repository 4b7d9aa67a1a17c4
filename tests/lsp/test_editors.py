"""Neovim and Emacs without a display, set up by the lines that docs/editors.md gives."""

import json
import re
import shutil
import unittest

from support import SOURCE_ROOT

from lsp.served import ServedTest

PAGE = (SOURCE_ROOT / "docs" / "editors.md").read_text()

# Both ask at the cursor, then type a function into the header without saving it, and ask again.
NEOVIM = """
local seen = {}
local function ask(method)
  local client = (vim.lsp.get_clients or vim.lsp.get_active_clients)()[1]
  local params = vim.lsp.util.make_position_params(0, client.offset_encoding)
  params.context = { includeDeclaration = true }
  local responses = vim.lsp.buf_request_sync(0, 'textDocument/' .. method, params, 50000)
  return responses[client.id].result, client.offset_encoding
end
local function places(method)
  local found = {}
  for _, item in ipairs(vim.lsp.util.locations_to_items(ask(method))) do
    local path = vim.fn.fnamemodify(item.filename, ':.')
    table.insert(found, path .. ':' .. item.lnum .. ':' .. item.col)
  end
  return found
end
local function visit(path)
  vim.cmd('hide edit ' .. vim.fn.fnameescape(path))
  assert(vim.wait(50000, function()
    for _, client in pairs((vim.lsp.get_clients or vim.lsp.get_active_clients)()) do
      return client.initialized and vim.lsp.buf_is_attached(0, client.id)
    end
  end, 5))
end
local done, failure = pcall(function()
  visit('main.c')
  vim.fn.search('size')
  seen.definition, seen.references = places('definition'), places('references')
  seen.hover = ask('hover').contents.value
  visit('50% café.h')
  vim.api.nvim_buf_set_text(0, 0, 10, 0, 10, { ' int fresh(void) { return 1; }', '' })
  ask('hover') -- Neovim holds back an edit until that buffer's next request.
  visit('main.c')
  vim.fn.search('fresh')
  seen.typed = places('definition')
end)
vim.fn.writefile({ vim.fn.json_encode(done and seen or { failure = failure }) }, 'seen.json')
vim.cmd('qall!')
"""

EMACS = """
(require 'json)
(setq eglot-sync-connect t eglot-connect-timeout 50 jsonrpc-default-request-timeout 50
      create-lockfiles nil)
(defun places (items)
  (vconcat
   (mapcar (lambda (item)
             (let ((marker (xref-location-marker (xref-item-location item))))
               (with-current-buffer (marker-buffer marker)
                 (save-excursion
                   (goto-char marker)
                   (format "%s:%d:%d"
                           (decode-coding-string (file-name-nondirectory buffer-file-name) 'utf-8)
                           (line-number-at-pos)
                           (1+ (string-bytes (buffer-substring (point-at-bol) (point)))))))))
           items)))
(defun go-to (word) (goto-char (point-min)) (search-forward word) (goto-char (match-beginning 0)))
(defun ask (how) (places (funcall how 'eglot (xref-backend-identifier-at-point 'eglot))))
(let ((result (expand-file-name "seen.json")) seen)
  (find-file "main.c")
  (apply #'eglot (eglot--guess-contact))
  (go-to "size")
  (push (cons 'definition (ask #'xref-backend-definitions)) seen)
  (push (cons 'references (ask #'xref-backend-references)) seen)
  (let ((hover (jsonrpc-request (eglot-current-server) :textDocument/hover
                                (eglot--TextDocumentPositionParams))))
    (push (cons 'hover (plist-get (plist-get hover :contents) :value)) seen))
  (with-current-buffer (find-file-noselect "50% café.h")
    (go-to " struct")
    (insert " int fresh(void) { return 1; }\\n")
    (eglot--signal-textDocument/didChange))
  (go-to "fresh")
  (push (cons 'typed (ask #'xref-backend-definitions)) seen)
  (let ((coding-system-for-write 'utf-8)) (write-region (json-encode seen) nil result))
  (eglot-shutdown (eglot-current-server) nil 50))
"""


def lines_with(word):
    (block,) = (it for it in re.findall(r"^```\w+\n(.*?)^```", PAGE, re.M | re.S) if word in it)
    return block


class Editors(ServedTest):
    def setUp(self):
        super().setUp()
        self.write("50% café.h", "/* 😀 */ struct file { int @def:size; };\nint size;")
        self.write(
            "main.c",
            """
            #include "50% café.h"
            int total(struct file *f) { return /* é😀 */ f->@use:size + fresh(); }
            """,
        )
        self.git("init", "-q")

    def check(self):
        seen = json.loads((self.tree / "seen.json").read_text())
        self.assertIn("file.size", seen.pop("hover", str(seen)))
        expected = {"definition": self.places("@def"), "references": self.places("@def", "@use")}
        self.assertEqual(seen, expected | {"typed": ["50% café.h:1:16"]})

    @unittest.skipUnless(shutil.which("nvim"), "needs Neovim")
    def test_neovim(self):
        version = re.search(r"v(\d+)\.(\d+)", self.command("nvim", "--version").stdout)
        is_recent = tuple(map(int, version.groups())) >= (0, 11)
        setup = lines_with("vim.lsp.enable" if is_recent else "start_client")
        init, script = self.write(self.top / "init.lua", setup), self.top / "script.lua"
        script.write_text(NEOVIM)
        self.command("nvim", "--headless", "-n", "-i", "NONE", "-u", init, "-S", script)
        self.check()

    @unittest.skipUnless(shutil.which("emacs"), "needs Emacs")
    def test_emacs(self):
        load = "(progn (package-initialize) (kill-emacs (if (require 'eglot nil t) 0 3)))"
        if self.command("emacs", "--batch", "--eval", load, status=(0, 3)).returncode:
            self.skipTest("needs Eglot")
        # Compiling Eglot to native code would outlast the test.
        start = "(setq native-comp-deferred-compilation nil) (package-initialize) (require 'eglot)"
        script = self.top / "script.el"
        script.write_text(start + lines_with("eglot-server-programs") + EMACS)
        self.command("emacs", "--batch", "--load", script)
        self.check()
