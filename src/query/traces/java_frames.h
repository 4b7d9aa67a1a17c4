/* A Java frame names its file without a folder, but its class with the package. */
#ifndef WEND_QUERY_TRACES_JAVA_FRAMES_H
#define WEND_QUERY_TRACES_JAVA_FRAMES_H

#include "store/snapshot.h"

/* For a `file` that is a part of `line`, as in `at org.shop.Util.go(Util.java:3)`: leaves of
 * `paths` those in the frame's package. Anything else leaves them all. */
void java_frames_narrow_files(const Snapshot *snapshot, Str line, Str file, Strs *paths);

#endif
