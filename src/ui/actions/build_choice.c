#include "ui/actions/build_choice.h"

#include "base/path.h"
#include "tree/configuration.h"

static void adopt(Browser *browser, BuildChoice choice)
{
    Error error;
    Configuration *configuration = configuration_read(browser->jobs.root, &choice, &error);
    if (!configuration) {
        state_warn(browser, "%s", error.message);
        return;
    }
    vec_push(&browser->configurations, configuration);
    browser->build = choice;
    browser->options->settings->configuration = configuration;
    inspector_forget(&browser->inspector);
    if (configuration->title.len)
        state_say(browser, "The configuration is now %.*s", STR_ARG(configuration->title));
    else
        state_say(browser, "The code is now read with no configuration");
}

void build_choice_set_file(Browser *browser, Str path)
{
    if (path.len == 0) {
        state_say(browser, "Type :config FILE, or :config none");
    } else if (str_equal(path, STR("none"))) {
        adopt(browser, (BuildChoice){.ignores_found = true});
    } else {
        Str *file = arena_new(&browser->arena, Str, 1);
        *file = state_typed_path(browser, path);
        adopt(browser, (BuildChoice){{.items = file, .len = 1}, .macros = browser->build.macros});
    }
}

void build_choice_set_machine(Browser *browser, Str name)
{
    BuildChoice choice = browser->build;
    choice.machine = str_equal(name, STR("none")) ? (Str){0} : arena_str(&browser->arena, name);
    if (name.len)
        adopt(browser, choice);
    else
        state_say(browser, "Type :arch NAME, such as arm64, or :arch none");
}

void build_choice_free(Browser *browser)
{
    if (browser->configurations.len)
        browser->options->settings->configuration = NULL;
    vec_each (Configuration *, configuration, &browser->configurations)
        configuration_free(*configuration);
    vec_free(&browser->configurations);
}
