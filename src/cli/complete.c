#include "cli/complete.h"

#include "cli/session.h"
#include "config/embedded.h"
#include "query/finders/listing.h"
#include "query/finders/members.h"

/* More would take too long, and nobody would read them. */
enum { NAMES_MAX = 1000, SCOPED_LOOKUPS_MAX = 10000 };

typedef struct {
    const Snapshot *snapshot;
    Str scope; /* its last part, or empty */
    size_t lookups;
    Ranking names;
} Completions;

static void offer(Buffer *out, Str lead, Str typed, Str candidate)
{
    if (str_starts_with(candidate, typed))
        buffer_printf(out, "%.*s%.*s\n", STR_ARG(lead), STR_ARG(candidate));
}

static void complete_option(Str typed, Buffer *out)
{
    buffer_add(out, STR("words\n"));
    const Option *option;
    for (size_t i = 0; (option = option_at(i)); i++)
        if (str_starts_with(str_of(option->name), str_slice(typed, 2, typed.len)))
            buffer_printf(out, "--%s\t%s\n", option->name, option->summary);
}

static void complete_value(const Option *option, Str lead, Str typed, Buffer *out)
{
    Str value = str_of(option->value);
    bool is_path = str_equal(value, STR("FILE")) || str_equal(value, STR("GLOB"));
    buffer_printf(out, "%s\n",
                  is_path                        ? "files"
                  : str_equal(value, STR("DIR")) ? "folders"
                                                 : "words");
    while (option->type == OPTION_CHOICE && value.len)
        offer(out, lead, typed, str_take(&value, '|'));
    if (option->slot == offsetof(Options, theme))
        for (const EmbeddedFile *theme = EMBEDDED_THEMES; theme->name; theme++)
            offer(out, lead, typed, str_of(theme->name));
}

/* A shell puts a candidate on the command line as it is. */
static bool is_identifier(Str name)
{
    for (size_t i = 0; i < name.len; i++)
        if (!str_is_name_byte((unsigned char)name.ptr[i]) || name.ptr[i] == '$' ||
            (unsigned char)name.ptr[i] > '~')
            return false;
    return true;
}

static bool is_in_scope(Completions *candidates, Str name)
{
    StoredTags tags = {0};
    snapshot_tags_named(candidates->snapshot, name, &tags);
    candidates->lookups++;
    bool found = false;
    vec_each (StoredTag, stored, &tags)
        found |= !kind_is_clue(stored->tag.kind) &&
                 members_scope_ends_in(stored->tag.scope, candidates->scope);
    vec_free(&tags);
    return found;
}

static bool is_full(const Completions *candidates)
{
    return candidates->names.entries.len >= NAMES_MAX || candidates->lookups >= SCOPED_LOOKUPS_MAX;
}

static bool note_name(void *context, Str name, uint32_t kinds, bool only_macros)
{
    Completions *candidates = context;
    if (candidates->scope.len && only_macros)
        return false;
    bool is_defined = kinds & KINDS_DEFINED;
    if (is_defined && is_identifier(name) &&
        (candidates->scope.len == 0 || is_in_scope(candidates, name)))
        ranking_add(&candidates->names, name, 0);
    return !is_full(candidates);
}

/* Returns whether the scope is a type. */
static bool note_members(Completions *candidates, const Settings *settings)
{
    Resolver *resolver = resolver_new(candidates->snapshot, settings);
    Strs names = {0};
    members_list(candidates->snapshot, resolver, candidates->scope, &names);
    bool is_type = names.len > 0;
    vec_each (Str, name, &names)
        if (is_identifier(*name))
            ranking_add(&candidates->names, *name, 0);
    vec_free(&names);
    resolver_free(resolver);
    return is_type;
}

static void offer_symbols(const Snapshot *snapshot, const Settings *settings, Str typed,
                          Buffer *out)
{
    Str prefix = str_after_last(str_after_last(typed, ':'), '.');
    Str lead = str_slice(typed, 0, typed.len - prefix.len);
    Str scope = str_slice(lead, 0, lead.len - (str_ends_with(lead, STR("::")) ? 2 : lead.len > 0));
    Completions candidates = {.snapshot = snapshot,
                              .scope = str_after_last(str_after_last(scope, ':'), '.')};
    if (candidates.scope.len == 0 || prefix.len > 0 || !note_members(&candidates, settings))
        snapshot_each_name(snapshot, prefix, 0, 1, note_name, &candidates);
    /* The word itself keeps the shell from inserting what only these few have in common. */
    if (is_full(&candidates) && candidates.names.entries.len)
        ranking_add(&candidates.names, prefix, 0);
    ranking_sort(&candidates.names);
    vec_each (ScoredText, name, &candidates.names.entries)
        offer(out, lead, prefix, name->text);
    ranking_free(&candidates.names);
}

static void complete_target(const Options *options, Str typed, Buffer *out)
{
    QueryKind kind = options->kind;
    bool takes_path = options->command != COMMAND_QUERY || kind == QUERY_INCLUDERS ||
                      kind == QUERY_OUTLINE || kind == QUERY_COUNTERPARTS ||
                      kind == QUERY_INACTIVE || kind == QUERY_UNUSED || kind == QUERY_FILES ||
                      str_contains(typed, STR("/")) || str_starts_with(typed, STR("."));
    buffer_add(out, takes_path || kind == QUERY_PLACE ? STR("files\n") : STR("words\n"));
    if (takes_path || typed.len == 0)
        return;
    Session session;
    if (session_open(&session, options, NULL) && session_open_index(&session, NULL)) {
        Snapshot *snapshot = indexer_snapshot(session.indexer);
        offer_symbols(snapshot, &session.settings, typed, out);
        snapshot_release(snapshot);
    }
    session_close(&session);
}

void complete(int count, char *const *words, Buffer *out)
{
    Str typed = count > 0 ? str_of(words[--count]) : (Str){0};
    const Option *before = count > 0 ? option_written(str_of(words[count - 1])) : NULL;
    Str value = typed;
    const Option *joined = option_written(str_take(&value, '='));
    if (before && before->value) {
        complete_value(before, (Str){0}, typed, out);
    } else if (joined && joined->value && str_contains(typed, STR("="))) {
        complete_value(joined, str_slice(typed, 0, typed.len - value.len), value, out);
    } else if (str_starts_with(typed, STR("-"))) {
        complete_option(typed, out);
    } else {
        Options options;
        (void)options_parse(&options, count, words, NULL);
        complete_target(&options, typed, out);
        options_free(&options);
    }
}
