/* Switching the configuration that the code is read for. The index does not depend on it: the links
 * and the List are only worked out again. */
#ifndef WEND_UI_ACTIONS_BUILD_CHOICE_H
#define WEND_UI_ACTIONS_BUILD_CHOICE_H

#include "ui/state/state.h"

/* `:config FILE` and `:arch NAME`. Both take "none". A file brings its own architecture. */
void build_choice_set_file(Browser *browser, Str path);
void build_choice_set_machine(Browser *browser, Str name);

/* After jobs_stop(). */
void build_choice_free(Browser *browser);

#endif
