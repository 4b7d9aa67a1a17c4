#include "config/action.h"

#include "config/ini.h"

static const ActionInfo actions[ACTION_COUNT] = {
#define ROW(identifier, name, heading, help) [ACTION_##identifier] = {name, heading, help},
    ACTIONS(ROW)
#undef ROW
};

const ActionInfo *action_info(Action action)
{
    return &actions[action];
}

Action action_named(Str name)
{
    for (Action action = ACTION_NONE + 1; action < ACTION_COUNT; action++)
        if (ini_is(name, actions[action].name))
            return action;
    return ACTION_NONE;
}
