/* The pages that cover the panes: help, the evidence for an answer, and notices. */
#ifndef WEND_UI_ACTIONS_PAGE_H
#define WEND_UI_ACTIONS_PAGE_H

#include "ui/actions/handler.h"

Handler page_help, page_explain, page_notices;
enum { EXPLAINED_MEANINGS = 20 };

#endif
