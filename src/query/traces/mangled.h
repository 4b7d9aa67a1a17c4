/* The names in the symbols of the Itanium C++ ABI, which backtrace_symbols() leaves as they are. */
#ifndef WEND_QUERY_TRACES_MANGLED_H
#define WEND_QUERY_TRACES_MANGLED_H

#include "base/buffer.h"

/* Appends the qualified name of `symbol`, without template arguments and parameters. False if it is
 * not mangled, or names an operator or something of the standard library. */
bool mangled_read_name(Str symbol, Buffer *out);

#endif
