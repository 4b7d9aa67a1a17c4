AM_CPPFLAGS = -include config.h -I$(top_srcdir)/src
AM_CPPFLAGS += $(PCRE2_CFLAGS) $(NCURSES_CFLAGS) $(INIH_CFLAGS) $(CMOCKA_CFLAGS)
AM_CFLAGS = -std=c11 -pthread -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes
WEND_LIBS = libwend.a $(PCRE2_LIBS) $(NCURSES_LIBS) $(INIH_LIBS)
LDADD = $(WEND_LIBS) $(CMOCKA_LIBS)

noinst_LIBRARIES = libwend.a
libwend_a_SOURCES =
bin_PROGRAMS =
check_PROGRAMS =
BUILT_SOURCES =
CLEANFILES =
EXTRA_DIST =

include src/base/files.am
include src/match/files.am
include src/config/files.am
include src/syntax/files.am
include src/tree/files.am
include src/tags/files.am
include src/store/files.am
include src/index/files.am
include src/resolve/files.am
include src/query/files.am
include src/term/files.am
include src/ui/files.am
include src/lsp/files.am
include src/cli/files.am
include tests/unit/files.am

EXTRA_DIST += README.md bench docs scripts tests .clang-format .clang-tidy .flake8

dist-hook:
	find $(distdir) \( -name __pycache__ -o -name .deps \) -prune -exec rm -rf {} +

.PHONY: test-programs
if HAVE_CMOCKA
test-programs: all
	$(MAKE) $(AM_MAKEFLAGS) $(check_PROGRAMS)
else
test-programs:
	@echo 'The tests need cmocka. On Debian: apt-get install libcmocka-dev' >&2; exit 1
endif

# `make check ONLY=tests/cli` runs a part of the tests.
ONLY = tests
check-local: test-programs
	$(srcdir)/tests/run --build . $(srcdir)/$(ONLY)
