/* Every question of resolve.h, at every name of a small tree. Form feeds part the input into files,
 * and the first line of each is its name. The tags are the reader's own, which spares a ctags. */
#include "base/file_io.h"
#include "base/path.h"
#include "resolve/api/expanded.h"
#include "resolve/api/resolve.h"
#include "resolve/api/values.h"
#include "resolve/relations/flow.h"
#include "store/batch.h"
#include "store/parts.h"
#include "syntax/c_parser/facts.h"
#include "syntax/c_parser/unit.h"
#include "syntax/table/languages.h"

#undef NDEBUG
#include <assert.h>
#include <fcntl.h>
#include <unistd.h>

enum { MOST_FILES = 4, LONGEST_FILE_NAME = 16, MOST_ENTITIES = 2, COLUMNS = 40 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static Str scope_of(const Decl *decl, Arena *arena)
{
    Str scope = {0};
    for (const Decl *outer = decl->parent; outer; outer = outer->parent)
        if (outer->kind != KIND_NONE)
            scope = arena_printf(arena, "%.*s%s%.*s",
                                 STR_ARG(outer->name.len ? outer->name : STR("(anonymous)")),
                                 scope.len ? "::" : "", STR_ARG(scope));
    return scope;
}

static void read_tags(Facts *facts, Str text, Family family)
{
    facts_read(facts, text, family);
    Unit *unit = unit_read(text, family, &facts->arena);
    LineCursor lines = {.text = text};
    vec_each (Decl *, each, &unit->named) {
        const Decl *decl = *each;
        Tag tag = {decl->name, scope_of(decl, &facts->arena),
                   .line = lines_number_at(&lines, (size_t)(decl->name_token->text - text.ptr)),
                   .kind = decl->kind,
                   .flags = (decl->flags & DECL_ONLY_DECLARES ? TAG_DECLARATION : 0) |
                            (decl->flags & DECL_STATIC ? TAG_STATIC : 0)};
        vec_push(&facts->tags, tag);
    }
    unit_free(unit);
}

/* Returns false for a name that is not plain, or is taken. */
static bool add_file(Batch *batch, Arena *arena, Str root, Str name, Str text)
{
    const Language *language = language_of_path(name);
    if (!language || name.len > LONGEST_FILE_NAME || memchr(name.ptr, '/', name.len) ||
        memchr(name.ptr, '\0', name.len))
        return false;
    int file = open(path_join(arena, root, name).ptr, O_WRONLY | O_CREAT | O_EXCL, 0600);
    if (file < 0)
        return false;
    assert(file_io_write(file, text, 0));
    close(file);
    Facts facts = {0};
    if (language->family != FAMILY_OTHER)
        read_tags(&facts, text, language->family);
    batch_add_words(batch, text);
    FileInfo info = {.path = arena_str(arena, name), .language = language, .size_bytes = text.len};
    batch_add_file(batch, info, STR(""), &facts.includes, &facts.tags);
    facts_free(&facts);
    return true;
}

static Snapshot *make_snapshot(Str root, Batch *batch)
{
    int file = file_io_open_nameless();
    Draft *draft = draft_new(file);
    batch_write(batch, draft);
    assert(draft_finish(draft, NULL));
    Segment *segment = segment_open(file, 0);
    close(file);
    Snapshot *snapshot = snapshot_new(root, STR(""));
    snapshot_add_part(snapshot, segment, NULL);
    segment_release(segment);
    return snapshot;
}

static void check_sites(Sites sites)
{
    for (size_t i = 0; i < sites.len; i++) {
        const Site *site = &sites.items[i];
        assert((size_t)site->offset + site->length <= site->source->text.len);
        assert(!site->in_source || site->in_offset < site->in_source->text.len);
        str_hash(site->name, str_hash(site->scope, str_hash(site->in, 0)));
    }
}

static void check_entities(Resolver *resolver, Entities entities)
{
    for (size_t i = 0; i < entities.len && i < MOST_ENTITIES; i++) {
        str_hash(entities.items[i].name, str_hash(entities.items[i].scope, 0));
        check_sites(resolve_sites(resolver, &entities.items[i]));
    }
}

static void ask_about_definition(Resolver *resolver, const Site *site, const Entity *entity)
{
    Strs reach = {0};
    resolve_reach(resolver, entity, &reach);
    vec_free(&reach);
    Shape shape = resolve_shape(site);
    str_hash(shape.type, str_hash(shape.signature, str_hash(resolve_condition(site).when, 0)));
    values_of_site(site);
    str_hash(expanded_definition(site, COLUMNS).code, 0);
    check_entities(resolver, resolve_types(resolver, entity));
    check_sites(resolve_members(resolver, entity).sites);
    check_sites(resolve_calls(resolver, site));
    check_entities(resolver, resolve_name(resolver, site->scope, site->name));
    check_entities(resolver, resolve_bases(resolver, entity));
    check_entities(resolver, resolve_derived(resolver, entity));
    check_entities(resolver, resolve_overriders(resolver, entity));
    check_entities(resolver, resolve_overridden(resolver, entity));
}

static void ask_about_flow(Resolver *resolver, const Site *site, Entities entities)
{
    unsigned bits = SOUGHT_VALUE | SOUGHT_CALLEE | SOUGHT_RESULT | SOUGHT_TARGET;
    Node node = entities.len ? node_of_entity(resolver, entities.items) : (Node){0};
    Map keys = {0};
    Map names = {0};
    map_put(&keys, node.key, &bits);
    map_put(&names, str_hash(site->name, 0), &bits);
    for (int way = FLOW_DOWN; way <= FLOW_UP && node.sort != NODE_NONE; way++) {
        FlowSeek seek = {(FlowDirection)way, &keys, &names};
        FlowLinks found[] = {flow_at(resolver, site->source, site->offset, &seek),
                             flow_at_home(resolver, &node, seek.direction)};
        for (int i = 0; i < 2; i++)
            vec_each (const FlowLink, link, &found[i])
                assert(link->to.sort != NODE_NONE &&
                       (!link->source || link->offset <= link->source->text.len));
    }
    map_free(&keys);
    map_free(&names);
}

static void check_expansion(Resolver *resolver, Expanded expanded)
{
    for (size_t i = 0; i < expanded.word_count; i++)
        assert((size_t)expanded.words[i].offset + expanded.words[i].length <= expanded.code.len);
    if (expanded.word_count)
        check_entities(resolver, expanded_meaning(&expanded, expanded.word_count - 1));
}

static void ask_at(Resolver *resolver, Source *source, uint32_t offset)
{
    Site site = resolve_site(resolver, source, offset);
    Entities entities = resolve_at(resolver, source, offset);
    check_entities(resolver, entities);
    str_hash(resolve_enclosing(resolver, source, offset), 0);
    if (site.name.len == 0)
        return;
    check_sites((Sites){.items = &site, .len = 1});
    check_expansion(resolver, expanded_at(source, offset, offset % 2, COLUMNS));
    if (site.role == ROLE_USE)
        resolve_role(resolver, &site);
    if (!role_declares(site.role))
        ask_about_flow(resolver, &site, entities);
    else if (site.role == ROLE_DEFINITION && entities.len)
        ask_about_definition(resolver, &site, &entities.items[0]);
}

static void ask_about_file(Resolver *resolver, Str path)
{
    Source *source = resolver_open(resolver, path, NULL);
    if (!source)
        return;
    check_sites(resolve_outline(resolver, source));
    check_sites(resolve_includers(resolver, path));
    LeftOutArms left_out = resolve_left_out(resolver, source);
    vec_each (const LeftOutArm, arm, &left_out)
        assert(arm->opening <= arm->closing && arm->closing <= source->text.len);
    const unsigned char *bytes = (const unsigned char *)source->text.ptr;
    for (uint32_t at = 0; at < source->text.len; at++)
        if (str_is_name_byte(bytes[at]) && (at == 0 || !str_is_name_byte(bytes[at - 1])))
            ask_at(resolver, source, at);
    resolver_trim(resolver);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    char folder[] = "/tmp/wend-fuzz-XXXXXX";
    Str root = path_real(&arena, str_of(mkdtemp(folder)), NULL);
    assert(str_contains(root, STR("wend-fuzz-")));
    Batch *batch = batch_new();
    Strs paths = {0};
    for (Str rest = {(const char *)data, size}; rest.len && paths.len < MOST_FILES;) {
        Str text = str_take(&rest, '\f');
        Str name = str_take(&text, '\n');
        if (add_file(batch, &arena, root, name, text))
            vec_push(&paths, name);
    }
    Snapshot *snapshot = make_snapshot(root, batch);
    Settings settings = {.jobs = 1};
    Resolver *resolver = resolver_new(snapshot, &settings);
    vec_each (Str, path, &paths)
        ask_about_file(resolver, *path);
    resolver_free(resolver);
    snapshot_release(snapshot);
    batch_free(batch);
    vec_free(&paths);
    file_io_remove_folder(folder);
    arena_free(&arena);
    return 0;
}
