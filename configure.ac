AC_INIT([wend], [0.2.0])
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
packages=
m4_define([WEND_LACKS], [missing="$missing $1," packages="$packages $2"])

dnl WEND_CHECK(NAME, PACKAGE, LIBRARIES, PROLOGUE, BODY) adds to LIBS the first of LIBRARIES with
dnl which the program links, unless it needs none. AC_SEARCH_LIBS would not read the header, where
dnl GNU libiconv renames its functions.
AC_DEFUN([WEND_CHECK],
  [AC_MSG_CHECKING([for $1])
   libs_before=$LIBS
   found=no
   for library in '' $3; do
     LIBS="$library $libs_before"
     AC_LINK_IFELSE([AC_LANG_PROGRAM([$4], [$5])], [found=yes; break], [LIBS=$libs_before])
   done
   AC_MSG_RESULT([$found])
   AS_IF([test "$found" = no], [WEND_LACKS([$1], [$2])])])

dnl PCRE2 10.35 loops on Latin-1 text, ncurses 6.1 has alloc_pair(), and XXH3 is stable from 0.8.
PKG_CHECK_MODULES([PCRE2], [libpcre2-8 >= 10.36], [], [WEND_LACKS([PCRE2 10.36], [libpcre2-dev])])
PKG_CHECK_MODULES([NCURSES], [ncursesw >= 6.1], [], [WEND_LACKS([ncursesw 6.1], [libncurses-dev])])
PKG_CHECK_MODULES([INIH], [inih], [], [WEND_LACKS([inih], [libinih-dev])])
WEND_CHECK([xxHash 0.8], [libxxhash-dev], [], [@%:@define XXH_INLINE_ALL
@%:@include <xxhash.h>], [char is_new@<:@XXH_VERSION_NUMBER >= 800 ? 1 : -1@:>@; (void)is_new;])
WEND_CHECK([YAJL 2], [libyajl-dev], [-lyajl -lyajl_s], [@%:@include <yajl/yajl_parse.h>],
           [return yajl_complete_parse(0);])
WEND_CHECK([iconv], [libc6-dev], [-liconv], [@%:@include <iconv.h>],
           [return iconv_close(iconv_open("", ""));])
AS_IF([test -n "$missing"],
      [AC_MSG_ERROR([libraries are missing or too old:${missing%,}.
On Debian: apt-get install$packages])])

PKG_CHECK_MODULES([CMOCKA], [cmocka], [have_cmocka=yes], [have_cmocka=no])
AM_CONDITIONAL([HAVE_CMOCKA], [test "$have_cmocka" = yes])

AC_CHECK_MEMBERS([struct stat.st_mtimespec], [], [], [@%:@include <sys/stat.h>])

AC_ARG_ENABLE([portable],
  [AS_HELP_STRING([--enable-portable],
                  [use nothing that is particular to Linux or x86, to test the code for other systems])])
AS_IF([test "$enable_portable" = yes],
  [AC_DEFINE([WEND_PORTABLE], [1], [Define to take the portable path wherever there is a choice.])],
  [AC_CHECK_FUNCS([malloc_trim memfd_create sched_getaffinity])
   AC_CHECK_DECL([__linux__],
     [AC_DEFINE([HAVE_LINUX], [1], [Define to rely on behaviour that only Linux has.])])])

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
