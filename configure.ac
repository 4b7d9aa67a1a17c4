AC_INIT([wend], [0.1.0])
AC_CONFIG_SRCDIR([src/base/str.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([foreign subdir-objects tar-ustar -Wall])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_USE_SYSTEM_EXTENSIONS
AC_SYS_LARGEFILE
AC_SUBST([ARFLAGS], [cr])
AM_PROG_AR
AC_PROG_RANLIB

m4_ifndef([PKG_PROG_PKG_CONFIG], [m4_fatal([pkg-config is missing: install the package pkgconf])])
PKG_PROG_PKG_CONFIG
AS_IF([test -z "$PKG_CONFIG"],
      [AC_MSG_ERROR([pkg-config is missing. On Debian: apt-get install pkgconf])])

dnl Everything missing is named at once, so that one command installs it.
missing=
PKG_CHECK_MODULES([PCRE2], [libpcre2-8], [], [missing="$missing libpcre2-dev"])
PKG_CHECK_MODULES([NCURSES], [ncursesw], [], [missing="$missing libncurses-dev"])
PKG_CHECK_MODULES([INIH], [inih], [], [missing="$missing libinih-dev"])
AC_CHECK_HEADER([xxhash.h], [], [missing="$missing libxxhash-dev"])
AS_IF([test -n "$missing"],
      [AC_MSG_ERROR([libraries are missing. On Debian: apt-get install$missing])])

PKG_CHECK_MODULES([CMOCKA], [cmocka], [have_cmocka=yes], [have_cmocka=no])
AM_CONDITIONAL([HAVE_CMOCKA], [test "$have_cmocka" = yes])

AC_CHECK_FUNCS([malloc_trim memfd_create])

AC_CACHE_CHECK([for Universal Ctags], [ac_cv_path_CTAGS_PROGRAM],
  [AC_PATH_PROGS_FEATURE_CHECK([CTAGS_PROGRAM], [ctags-universal universal-ctags uctags ctags],
    [AS_IF(["$ac_path_CTAGS_PROGRAM" --quiet --options=NONE --version 2>/dev/null |
              grep '^Universal Ctags' >/dev/null],
           [ac_cv_path_CTAGS_PROGRAM=$ac_path_CTAGS_PROGRAM ac_path_CTAGS_PROGRAM_found=:])],
    [ac_cv_path_CTAGS_PROGRAM=no])])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT

AS_IF([test "$ac_cv_path_CTAGS_PROGRAM" = no],
      [AC_MSG_WARN([wend needs Universal Ctags to run. On Debian: apt-get install universal-ctags])])
