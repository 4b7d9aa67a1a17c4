AM_CPPFLAGS = -include config.h -I$(top_srcdir)/src $(PCRE2_CFLAGS) $(INIH_CFLAGS)
AM_CFLAGS = -std=c11 -pthread -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes
LDADD = libwend.a $(PCRE2_LIBS) $(NCURSES_LIBS) $(INIH_LIBS)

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
include src/cli/files.am
include tests/unit/files.am
