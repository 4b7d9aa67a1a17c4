#include "query/browser/question.h"

#include "query/browser/inspect.h"
#include "query/browser/review.h"
#include "query/browser/tally.h"
#include "query/browser/unseen_uses.h"
#include "query/calls/trees.h"
#include "query/core/subject.h"
#include "query/traces/places.h"

enum { NEAR_NAMES_WANTED = 20 };

static const struct {
    const char *title;
    const char *absence; /* precedes the subject where there are no rows */
    bool is_tree;
} kinds[] = {
    [QUERY_PLACE] = {"Places", "No place or stack frame in this tree was found in the input",
                     false},
    [QUERY_DEFINITIONS] = {"Definitions", "Nothing in the tree defines", false},
    [QUERY_REFERENCES] = {"References", "Nothing in the tree refers to", false},
    [QUERY_WRITES] = {"Writes", "Nothing in the tree writes", false},
    [QUERY_CALLERS] = {"Callers", "Nothing in the tree calls", true},
    [QUERY_CALLEES] = {"Callees", "No calls are made by", true},
    [QUERY_ROUTES] = {"Routes", "No calls lead from", true},
    [QUERY_BASES] = {"Bases", "The tree has no base of", true},
    [QUERY_DERIVED] = {"Derived", "Nothing in the tree derives from", true},
    [QUERY_OVERRIDES] = {"Overrides", "Nothing in the tree overrides or is stored in", true},
    [QUERY_INCLUDERS] = {"Includers", "Nothing in the tree includes", false},
    [QUERY_OUTLINE] = {"Outline", "Nothing is defined in", false},
    [QUERY_TYPES] = {"Type", "The tree does not define the type of", false},
    [QUERY_MEMBERS] = {"Members", "The tree shows no members of", false},
    [QUERY_BODIES] = {"Definitions", "Nothing in the tree defines", false},
    [QUERY_COUNTERPARTS] = {"Header or source", "No header or source goes with", false},
    [QUERY_MESSAGE] = {"Message", "No literal could have printed", false},
    [QUERY_LITERAL] = {"Literal", "No string is", false},
    [QUERY_OVERVIEW] = {"Overview", "The index has no files", true},
    [QUERY_LANDMARKS] = {"Landmarks", "The index has no landmarks", false},
    [QUERY_INACTIVE] = {"Left out", "Nothing is surely left out of", false},
    [QUERY_SYMBOLS] = {"Symbols", "No symbol matches", false},
    [QUERY_FILES] = {"Files", "No file matches", false},
    [QUERY_GREP] = {"Text", "No line matches", false},
    [QUERY_UNUSED] = {"Unused", "Nothing is unused in", false},
    [QUERY_CHANGED] = {"Changes", NULL, true},
    [QUERY_LOG] = {"Log", NULL, false},
    [QUERY_EXPANSION] = {"Expansion", "No macro expands at", false},
    [QUERY_VALUE] = {"Values", "No constant has that value", false},
    [QUERY_NEAR_NAMES] = {"Near names", "No name is like", false},
};

/* An entity of this level of a tree, or of one above. */
typedef struct {
    Str name;
    EntityKey key;
} Ancestor;

typedef struct {
    const Snapshot *snapshot;
    const Settings *settings;
    const Question *question;
    const QuestionSink *sink;
    const Cancel *cancel;
    Error *error;
    Resolver *resolver;
    Arena arena;
    Heading heading;
    Query query;         /* the question's, with the kind and target that are really meant */
    const char *section; /* of the rows being passed on */
    bool (*keeps)(const Row *row); /* NULL keeps all */
    VEC(Ancestor) ancestors;
    Buffer node;
    Tally tally;
    size_t rows;
    bool is_stopped;
    Error notice;
} Asking;

bool question_is_tree(const Question *question)
{
    return !question->follows && kinds[question->query.kind].is_tree;
}

Heading question_heading(const Question *question)
{
    const Query *query = &question->query;
    const Target *target = &query->target;
    bool is_named = target->kind == TARGET_NAME || target->kind == TARGET_PATTERN;
    return (Heading){
        .title = kinds[query->kind].title,
        .subject = is_named         ? target->text
                   : target->column ? STR("")
                                    : target->path,
        .is_grouped = !question_is_tree(question) &&
                      (query_is_grouped(query->kind) || query->kind == QUERY_MEMBERS),
        .is_jump = query->kind == QUERY_TYPES || query->kind == QUERY_COUNTERPARTS,
    };
}

static void announce(const Asking *asking)
{
    asking->sink->heading(asking->sink->context, &asking->heading);
}

static void name_subject(Asking *asking, Str scope, Str name, Str kind)
{
    scope = inspect_named_scope(scope);
    const char *joint = inspect_joint(scope, kind);
    asking->heading.subject = arena_printf(
        &asking->arena, "%.*s%s%.*s", STR_ARG(str_after_last(scope, ':')), joint, STR_ARG(name));
}

/* NULL unless `target` is a position in a file that can be read. */
static Source *open_position(const Asking *asking, Target target, uint32_t *offset)
{
    Source *source = target.kind == TARGET_PLACE && target.column
                         ? resolver_open(asking->resolver, target.path, NULL)
                         : NULL;
    if (!source)
        return NULL;
    *offset = subject_offset(lines_at_number(&source->lines, target.line), target.column);
    return source;
}

static Entities entities_of(const Asking *asking, Target target)
{
    if (target.kind == TARGET_NAME)
        return resolve_name(asking->resolver, target.scope, target.text);
    uint32_t offset = 0;
    Source *source = open_position(asking, target, &offset);
    return source ? resolve_at(asking->resolver, source, offset) : (Entities){0};
}

static bool is_ancestor(const Asking *asking, Str name, Target branch)
{
    vec_each (const Ancestor, ancestor, &asking->ancestors) {
        if (!str_equal(ancestor->name, name))
            continue;
        Entities entities = entities_of(asking, branch);
        if (entities.len && entities.items[0].key == ancestor->key)
            return true;
    }
    return false;
}

static bool is_use(const Row *row)
{
    return !role_declares(row->role);
}

static bool pass_reply(Asking *asking, const Reply *reply)
{
    asking->rows++;
    asking->is_stopped = !asking->sink->reply(asking->sink->context, reply);
    return !asking->is_stopped;
}

static bool pass_node(void *context, const TallyNode *node)
{
    Asking *asking = context;
    const Row *row = node->calls;
    Reply reply = {.row = row, .node = node->label, .calls = node->count};
    if (node->sort != TALLY_OUTSIDE)
        reply.branch = trees_branch(asking->query.kind, row);
    reply.is_cycle = is_ancestor(asking, asking->query.kind == QUERY_CALLERS ? row->in : row->name,
                                 reply.branch);
    return pass_reply(asking, &reply);
}

/* Each route's number stands before its first step. */
static bool pass_step(Asking *asking, const Row *row)
{
    Buffer *node = &asking->node;
    node->len = 0;
    if (row->depth == 1)
        buffer_printf(node, "%-2u ", row->route);
    else
        buffer_add(node, STR("   "));
    row_add_label(str_equal(row->kind, kind_name(KIND_METHOD)) ? row->scope : (Str){0}, row->name,
                  node);
    return pass_reply(asking, &(Reply){.row = row, .node = buffer_str(node)});
}

static bool pass_row(void *context, const Row *row)
{
    Asking *asking = context;
    if (asking->keeps && !asking->keeps(row))
        return true;
    bool is_of_subject = asking->query.kind != QUERY_TYPES && asking->query.kind != QUERY_MEMBERS;
    if (asking->heading.subject.len == 0 && asking->query.target.column && is_of_subject) {
        name_subject(asking, row->scope, row->name, row->kind);
        announce(asking);
    }
    if (row->route)
        return pass_step(asking, row);
    if (asking->tally.sink && row->role == ROLE_CALL)
        return tally_add(&asking->tally, row);
    Reply reply = {.row = row, .section = asking->section};
    if (asking->query.kind == QUERY_OVERVIEW) {
        reply.node = row->name;
        reply.branch = row->in_place;
    } else if (question_is_tree(asking->question)) {
        reply.node = row->name;
        reply.branch = row_place(row);
        reply.is_cycle = is_ancestor(asking, reply.node, reply.branch);
        /* Overrides differ only in their classes. */
        if (!is_use(row) && str_equal(row->kind, kind_name(KIND_METHOD))) {
            asking->node.len = 0;
            buffer_printf(&asking->node, "%.*s::%.*s", STR_ARG(str_after_last(row->scope, ':')),
                          STR_ARG(row->name));
            reply.node = buffer_str(&asking->node);
        }
    }
    return pass_reply(asking, &reply);
}

static bool run_on(Asking *asking, QueryKind kind, Target target)
{
    Query query = asking->query;
    query.kind = kind;
    query.target = target;
    if (kind == QUERY_PLACE && target.kind == TARGET_LIST) {
        places_run_for_browser(asking->snapshot, asking->settings, &query, pass_row, asking,
                               asking->cancel);
        return true;
    }
    return asking->is_stopped || cancel_requested(asking->cancel) ||
           query_run(asking->snapshot, asking->settings, &query, pass_row, asking, asking->cancel,
                     asking->error);
}

static bool run_section(Asking *asking, const char *section, QueryKind kind,
                        bool (*keeps)(const Row *))
{
    asking->section = section;
    asking->keeps = keeps;
    return run_on(asking, kind, asking->query.target);
}

static bool is_declaration(const Row *row)
{
    return row->role == ROLE_DECLARATION;
}

static bool is_class(Kind kind)
{
    return kind == KIND_CLASS || kind == KIND_STRUCT;
}

static void remark_absence(Asking *asking, QueryKind kind)
{
    Heading *heading = &asking->heading;
    Query query = asking->query;
    query.kind = kind;
    Buffer clause = {0};
    /* Below the root of a tree, no remark is shown. */
    bool is_about_uses =
        (kind == QUERY_CALLERS || kind == QUERY_REFERENCES) && asking->question->depth == 0;
    UnseenUse unseen = is_about_uses ? unseen_uses_find(asking->snapshot, asking->settings, &query,
                                                        asking->cancel, &clause)
                                     : UNSEEN_NOTHING;
    heading->has_references = unseen == UNSEEN_REFERENCE;
    if (unseen == UNSEEN_NOTHING && !asking->notice.message[0])
        heading->remark = str_trim(arena_printf(&asking->arena, "%s %.*s", kinds[kind].absence,
                                                STR_ARG(heading->subject)));
    else if (unseen == UNSEEN_NOTHING)
        heading->remark =
            arena_printf(&asking->arena, "Nothing was found, but %s", asking->notice.message);
    else
        heading->remark = arena_printf(&asking->arena, "No %s %.*s was found, but %s",
                                       kind == QUERY_CALLERS ? "call of" : "reference to",
                                       STR_ARG(heading->subject), buffer_str(&clause).ptr);
    vec_free(&clause);
    if (!cancel_requested(asking->cancel))
        announce(asking);
}

static bool show_typedef_references(Asking *asking, const Site *tag)
{
    Entities typedefs = resolve_typedefs(asking->resolver, tag);
    asking->section = "References to its typedef";
    asking->keeps = is_use;
    for (size_t i = 0; i < typedefs.len; i++) {
        Sites sites = resolve_sites(asking->resolver, &typedefs.items[i]);
        if (sites.len && !run_on(asking, QUERY_REFERENCES,
                                 inspect_place(sites.items[0].source, sites.items[0].offset)))
            return false;
    }
    return true;
}

static bool show_relations(Asking *asking, const Site *definition, Kind kind)
{
    asking->heading.title = kinds[QUERY_REFERENCES].title;
    asking->heading.is_grouped = true;
    announce(asking);
    if (!run_section(asking, "References", QUERY_REFERENCES, is_use) ||
        !show_typedef_references(asking, definition))
        return false;
    if (asking->rows == 0)
        remark_absence(asking, QUERY_REFERENCES);
    return run_section(asking, "Declarations", QUERY_DEFINITIONS, is_declaration) &&
           (!is_class(kind) || run_section(asking, "Derived classes", QUERY_DERIVED, NULL)) &&
           (kind != KIND_METHOD || run_section(asking, "Overrides", QUERY_OVERRIDES, NULL)) &&
           (kind != KIND_MEMBER ||
            run_section(asking, "Functions stored here", QUERY_OVERRIDES, NULL));
}

static bool follow(Asking *asking)
{
    uint32_t offset = 0;
    Source *source = open_position(asking, asking->query.target, &offset);
    LinkKind link = source ? inspect_link(asking->resolver, source, offset).kind : LINK_NONE;
    asking->query.kind = QUERY_DEFINITIONS;
    if (link == LINK_DEFINITION) {
        const Entity *entity = resolve_at(asking->resolver, source, offset).items;
        if (!entity)
            return true;
        name_subject(asking, entity->scope, entity->name, entity->kind_name);
        Site definition = resolve_site(asking->resolver, source, offset);
        return show_relations(asking, &definition, entity->kind);
    }
    asking->heading = (Heading){kinds[QUERY_DEFINITIONS].title, .is_jump = link == LINK_REFERENCE};
    if (link == LINK_AMBIGUOUS)
        asking->heading.subject = resolve_site(asking->resolver, source, offset).name;
    announce(asking);
    return run_section(asking, NULL, QUERY_DEFINITIONS, NULL);
}

/* Calls asked of something that is neither called nor callable are those of the function around
 * it. */
static Target callable_at(Asking *asking, Target target)
{
    uint32_t offset = 0;
    Source *source = open_position(asking, target, &offset);
    if (!source)
        return target;
    Site site = resolve_site(asking->resolver, source, offset);
    Entities entities = resolve_at(asking->resolver, source, offset);
    Kind kind = entities.len && site.role != ROLE_MENTION ? entities.items[0].kind : KIND_NONE;
    bool is_callable = site.role == ROLE_CALL || kind == KIND_FUNCTION || kind == KIND_METHOD ||
                       kind == KIND_MACRO || kind == KIND_MEMBER;
    is_callable &= asking->query.kind != QUERY_ROUTES || (entities.len && kind != KIND_MACRO);
    return is_callable || !site.in_source ? target : inspect_place(site.in_source, site.in_offset);
}

static void remember_ancestor(Asking *asking, Target target)
{
    Entities entities = entities_of(asking, target);
    for (size_t i = 0; i < entities.len && (i == 0 || entities.items[i].sure); i++)
        vec_push(&asking->ancestors, (Ancestor){entities.items[i].name, entities.items[i].key});
}

static bool show_overridden(Asking *asking, const Entity *method)
{
    Entities bases = resolve_overridden(asking->resolver, method);
    for (size_t i = 0; i < bases.len; i++) {
        Sites sites = resolve_sites(asking->resolver, &bases.items[i]);
        if (sites.len && !run_on(asking, QUERY_PLACE,
                                 inspect_place(sites.items[0].source, sites.items[0].offset)))
            return false;
    }
    return true;
}

static Str name_of_end(Asking *asking, Target target)
{
    Entities entities = entities_of(asking, target);
    if (target.kind == TARGET_NAME || entities.len)
        return target.kind == TARGET_NAME ? target.text : entities.items[0].name;
    return arena_printf(&asking->arena, "%.*s:%u", STR_ARG(target.path), target.line);
}

static bool show_routes(Asking *asking)
{
    Query *query = &asking->query;
    query->target = callable_at(asking, query->target);
    Buffer subject = {0};
    Str from = name_of_end(asking, query->target);
    Str to = name_of_end(asking, query->to);
    buffer_printf(&subject, "%.*s to %.*s", STR_ARG(from), STR_ARG(to));
    for (size_t i = 0; i < query->via_count; i++)
        buffer_printf(&subject, " via %.*s", STR_ARG(query->vias[i].glob));
    asking->heading.subject = arena_str(&asking->arena, buffer_str(&subject));
    vec_free(&subject);
    announce(asking);
    return run_on(asking, QUERY_ROUTES, query->target);
}

static bool show_level(Asking *asking)
{
    const Question *question = asking->question;
    Query *query = &asking->query;
    if (query->kind == QUERY_ROUTES)
        return show_routes(asking);
    if (query->kind == QUERY_OVERVIEW)
        return run_on(asking, query->kind, query->target);
    bool is_calls = query->kind == QUERY_CALLERS || query->kind == QUERY_CALLEES;
    if (is_calls && question->depth == 0)
        query->target = callable_at(asking, query->target);
    for (size_t i = 0; i < question->depth; i++)
        remember_ancestor(asking, is_calls && i == 0 ? callable_at(asking, question->ancestors[0])
                                                     : question->ancestors[i]);
    remember_ancestor(asking, query->target);

    Entities entities = entities_of(asking, query->target);
    const Entity *entity = entities.items;
    Kind kind = entities.len ? entity->kind : KIND_NONE;
    bool is_dispatched = kind == KIND_METHOD || kind == KIND_MEMBER || kind == KIND_VARIABLE;
    if (query->kind == QUERY_DERIVED && is_dispatched)
        query->kind = QUERY_OVERRIDES;
    if (entities.len && query->target.kind == TARGET_PLACE)
        name_subject(asking, entity->scope, entity->name, entity->kind_name);
    asking->heading.title = kinds[query->kind].title;
    announce(asking);

    /* Among callees a pointer is a node of its own, which opens into what it holds. */
    query->indirect = query->kind == QUERY_CALLERS;
    if (query->kind == QUERY_BASES && kind == KIND_METHOD)
        return show_overridden(asking, entity);
    if (is_calls)
        asking->tally =
            (Tally){asking->snapshot, asking->settings, query->kind, pass_node, .context = asking};
    bool done = run_on(asking, query->kind, query->target);
    tally_finish(&asking->tally);
    return done && (query->kind != QUERY_CALLEES || !is_dispatched ||
                    run_on(asking, QUERY_OVERRIDES, query->target));
}

/* A name that the tree does not know may be a misspelling of one that it does. */
static bool explain_absence(Asking *asking)
{
    Target target = asking->query.target;
    uint32_t offset = 0;
    Source *source = open_position(asking, target, &offset);
    Str name = source ? resolve_site(asking->resolver, source, offset).name : target.text;
    if (source && name.len == 0)
        name = str_trim(lines_at_offset(&source->lines, offset).text);
    if (asking->heading.subject.len == 0 && target.kind != TARGET_LIST)
        asking->heading.subject = name;
    bool is_named = source || target.kind == TARGET_NAME;
    bool is_unknown = is_named && entities_of(asking, target).len == 0;
    asking->heading.is_jump = false;
    asking->heading.is_grouped &= !is_unknown;
    remark_absence(asking, is_unknown ? QUERY_DEFINITIONS : asking->query.kind);
    bool is_word = name.len > 0 && str_name_length(name) == name.len;
    bool may_be_misspelled = is_unknown || (asking->query.kind == QUERY_SYMBOLS && is_word);
    if (!may_be_misspelled || asking->question->depth > 0)
        return true;
    asking->query.target = (Target){TARGET_NAME, .text = name};
    asking->query.best = NEAR_NAMES_WANTED;
    return run_section(asking, kinds[QUERY_NEAR_NAMES].title, QUERY_NEAR_NAMES, NULL);
}

bool question_run(const Snapshot *snapshot, const Settings *settings, const Question *question,
                  const QuestionSink *sink, const Cancel *cancel, Error *error)
{
    if (review_takes(question))
        return review_run(snapshot, settings, question, sink, cancel, error);
    Asking asking = {snapshot,
                     settings,
                     question,
                     sink,
                     cancel,
                     error,
                     .resolver = resolver_new(snapshot, settings),
                     .heading = question_heading(question),
                     .query = question->query};
    resolver_set_cancel(asking.resolver, cancel);
    asking.query.notice = &asking.notice;
    const Target *target = &question->query.target;
    if (target->kind == TARGET_NAME && target->scope.len) {
        asking.heading.subject = arena_printf(&asking.arena, "%.*s::%.*s", STR_ARG(target->scope),
                                              STR_ARG(target->text));
        announce(&asking);
    }
    bool succeeded = question->follows            ? follow(&asking)
                     : question_is_tree(question) ? show_level(&asking)
                                                  : run_on(&asking, question->query.kind, *target);
    if (asking.notice.message[0] || resolver_notice(asking.resolver, &asking.notice)) {
        asking.heading.notice = arena_str(&asking.arena, str_of(asking.notice.message));
        announce(&asking);
    }
    if (succeeded && asking.rows == 0 && asking.heading.remark.len == 0 &&
        !cancel_requested(cancel))
        succeeded = explain_absence(&asking);
    vec_free(&asking.ancestors);
    vec_free(&asking.node);
    arena_free(&asking.arena);
    resolver_free(asking.resolver);
    return succeeded;
}
