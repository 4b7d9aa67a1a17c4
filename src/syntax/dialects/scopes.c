#include "syntax/dialects/scopes.h"

#include "base/buffer.h"
#include "syntax/dialects/dialect.h"

enum {
    STEPS_PER_LEXEME = 64, /* real code takes under 10 */
    STEPS_AT_LEAST = 4096,
    PATH_PARTS_MAX = 32,
    NESTING_MAX = 256,
    NARROWINGS_SEARCHED = 512,
    WORD_SEARCH_BYTES = 4096,
};

static void read_lexemes(Reader *reader)
{
    for (uint32_t at = 1; at < reader->end; at++) {
        Lexeme *lexeme = lexeme_at(reader, at);
        while (open_region(reader)->last < at)
            reader->region = open_region(reader)->parent;
        reader->bracket = lexeme->bracket;
        lexeme->region = reader->region;
        reader->scopes->dialect->read(reader, at);
        if (lexeme->opens && !lexeme->opens_no_block && is(reader, at, "{") &&
            (reader->region == 0 || open_region(reader)->inside != at))
            dialect_open(reader, REGION_BLOCK, 0, at, lexeme->link);
    }
}

static int compare_entries(const void *left, const void *right)
{
    const ScopeEntry *a = left;
    const ScopeEntry *b = right;
    if (a->hash != b->hash)
        return a->hash < b->hash ? -1 : 1;
    if (a->from != b->from)
        return a->from < b->from ? -1 : 1;
    if (a->to != b->to)
        return a->to > b->to ? -1 : 1;
    return a->binding < b->binding ? 1 : -1;
}

/* Each entry leads to the nearest before it that stays in view for as long, in another region. */
static void link_entries(Scopes *scopes)
{
    ScopeEntry *entries = scopes->entries.items;
    const NameBinding *bindings = scopes->bindings.items;
    for (uint32_t i = 1; i < scopes->entries.len; i++) {
        uint32_t outer = entries[i - 1].hash == entries[i].hash ? i : 0;
        while (outer && entries[i].to &&
               (entries[outer - 1].to < entries[i].to ||
                bindings[entries[outer - 1].binding].region == bindings[entries[i].binding].region))
            outer = entries[outer - 1].outer;
        entries[i].outer = entries[i].to ? outer : 0;
    }
}

static uint64_t region_key(Str name, uint32_t region)
{
    return map_key(str_hash(name, 0), region);
}

/* A slice is called `[]`, and written `[T]`. */
static uint64_t extension_key(Str name, Str type)
{
    return str_hash(name, str_hash(str_equal(type, STR("[]")) ? STR("[") : type, 1));
}

static void index_bindings(Scopes *scopes)
{
    scopes->bindings.items[0] = (NameBinding){0};
    for (uint32_t i = 1; i < scopes->bindings.len; i++) {
        const NameBinding *binding = &scopes->bindings.items[i];
        ScopeEntry entry = {.hash = str_hash(binding->name, 0), .from = UINT32_MAX, .binding = i};
        if (!(binding->flags & BINDING_HIDDEN)) {
            entry.from = binding->from;
            entry.to = scopes->regions.items[binding->region].last;
        }
        vec_push(&scopes->entries, entry);
        entry.to = 0;
        entry.hash = region_key(binding->name, binding->region);
        vec_push(&scopes->entries, entry);
        uint32_t extends = scopes->regions.items[binding->region].extends;
        if (extends) {
            entry.hash = extension_key(binding->name, scopes_text(scopes, extends));
            vec_push(&scopes->entries, entry);
        }
    }
    vec_sort(&scopes->entries, compare_entries);
    link_entries(scopes);
}

void scopes_read(Scopes *scopes, const Language *language, Str text, const Tags *tags)
{
    scopes->text = text.ptr ? text : STR("");
    scopes->dialect = language && language->dialect ? language->dialect : &dialect_tags;
    dialect_split(scopes, language);
    Reader reader = {.scopes = scopes,
                     .language = language,
                     .end = (uint32_t)scopes->lexemes.len,
                     .steps_left = STEPS_AT_LEAST + STEPS_PER_LEXEME * scopes->lexemes.len};
    vec_push(&scopes->regions, (Region){.kind = REGION_MODULE, .last = reader.end});
    vec_push(&scopes->bindings, (NameBinding){0});
    if (scopes->dialect == &dialect_tags)
        dialect_place_tags(&reader, tags);
    read_lexemes(&reader);
    scopes->is_cut_short = reader.steps_left == 0;
    scopes->lexemes.items[0] = (Lexeme){.kind = SPAN_PUNCTUATION};
    index_bindings(scopes);
    map_free(&reader.bound);
    map_free(&reader.tags);
    vec_free(&reader.narrowed);
}

void scopes_free(Scopes *scopes)
{
    vec_free(&scopes->lexemes);
    vec_free(&scopes->regions);
    vec_free(&scopes->bindings);
    vec_free(&scopes->bases);
    vec_free(&scopes->wildcards);
    vec_free(&scopes->narrowings);
    map_free(&scopes->expectations);
    arena_free(&scopes->arena);
    vec_free(&scopes->entries);
}

uint32_t scopes_lexeme_before(const Scopes *scopes, size_t byte_offset)
{
    size_t low = 0;
    size_t high = scopes->lexemes.len;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        if (scopes->lexemes.items[middle].offset <= byte_offset)
            low = middle;
        else
            high = middle;
    }
    return (uint32_t)low;
}

uint32_t scopes_lexeme_at(const Scopes *scopes, size_t byte_offset)
{
    uint32_t before = scopes_lexeme_before(scopes, byte_offset);
    const Lexeme *lexeme = scopes_lexeme(scopes, before);
    return byte_offset - lexeme->offset < lexeme->length ? before : 0;
}

/* The number of entries that sort before those of `hash` that come into view at `from`. */
static size_t count_before(const Scopes *scopes, uint64_t hash, uint64_t from)
{
    size_t low = 0;
    size_t high = scopes->entries.len;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        const ScopeEntry *entry = &scopes->entries.items[middle];
        if (entry->hash < hash || (entry->hash == hash && entry->from < from))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static NamedBindings bindings_under(const Scopes *scopes, uint64_t hash)
{
    return (NamedBindings){.scopes = scopes,
                           .next = count_before(scopes, hash, 0),
                           .end = count_before(scopes, hash, UINT64_MAX)};
}

NamedBindings scopes_named(const Scopes *scopes, Str name)
{
    return bindings_under(scopes, str_hash(name, 0));
}

NamedBindings scopes_named_in(const Scopes *scopes, Str name, uint32_t region)
{
    return bindings_under(scopes, region_key(name, region));
}

NamedBindings scopes_named_for(const Scopes *scopes, Str name, Str type)
{
    return bindings_under(scopes, extension_key(name, type));
}

bool scopes_next_named(NamedBindings *each)
{
    if (each->next == each->end)
        return false;
    const Scopes *scopes = each->scopes;
    each->binding = &scopes->bindings.items[scopes->entries.items[each->next++].binding];
    return true;
}

const NameBinding *scopes_visible(const Scopes *scopes, uint32_t lexeme)
{
    uint64_t hash = str_hash(scopes_text(scopes, lexeme), 0);
    uint32_t owner = scopes->regions.items[scopes_lexeme(scopes, lexeme)->region].owner;
    for (size_t next = count_before(scopes, hash, (uint64_t)lexeme + 1); next > 0;) {
        const ScopeEntry *entry = &scopes->entries.items[next - 1];
        const NameBinding *binding = &scopes->bindings.items[entry->binding];
        if (entry->hash != hash)
            break;
        if (lexeme <= entry->to &&
            (!(binding->flags & BINDING_SHALLOW) || binding->region == owner))
            return binding;
        next = entry->outer;
    }
    return NULL;
}

static Str region_name(const Scopes *scopes, const Region *region)
{
    if (region->binding)
        return scopes->bindings.items[region->binding].name;
    if (region->extends)
        return scopes_text(scopes, region->extends);
    return region->kind == REGION_TYPE ? STR(TAG_ANONYMOUS) : (Str){0};
}

Str scopes_path(const Scopes *scopes, uint32_t region, Arena *arena)
{
    const Region *regions = scopes->regions.items;
    Str parts[PATH_PARTS_MAX + 1];
    size_t count = 0;
    for (region = regions[region].owner; region != 0 && count < PATH_PARTS_MAX;
         region = regions[regions[region].parent].owner)
        parts[count++] = region_name(scopes, &regions[region]);
    parts[count++] = scopes->package;

    Buffer path = {0};
    while (count-- > 0) {
        if (path.len > 0 && parts[count].len > 0)
            buffer_add(&path, STR("::"));
        buffer_add(&path, parts[count]);
    }
    Str copy = arena_str(arena, buffer_str(&path));
    vec_free(&path);
    return copy;
}

const Narrowing *scopes_narrowing(const Scopes *scopes, uint32_t lexeme, const Narrowing *later)
{
    size_t low = 0;
    for (size_t high = scopes->narrowings.len; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (scopes->narrowings.items[middle].name < lexeme)
            low = middle + 1;
        else
            high = middle;
    }
    const Region *regions = scopes->regions.items;
    uint32_t owner = regions[scopes_lexeme(scopes, lexeme)->region].owner;
    for (size_t i = low; i-- > 0 && low - i < NARROWINGS_SEARCHED;) {
        const Narrowing *narrowing = &scopes->narrowings.items[i];
        if (narrowing->name < regions[owner].first)
            break;
        if ((later && narrowing >= later) || narrowing->from > lexeme ||
            !str_equal(scopes_text(scopes, narrowing->name), scopes_text(scopes, lexeme)))
            continue;
        if (lexeme <= narrowing->to)
            return narrowing;
        if (narrowing->is_assignment)
            break;
    }
    return NULL;
}

bool scopes_is_capitalised(const Scopes *scopes, uint32_t lexeme)
{
    Str word = scopes_text(scopes, lexeme);
    while (word.len > 1 && word.ptr[0] == '_')
        word = str_from(word, 1);
    return lexeme_is_word(scopes_lexeme(scopes, lexeme)) && word.ptr[0] >= 'A' &&
           word.ptr[0] <= 'Z';
}

static bool is_boundary(Str text, size_t offset)
{
    return offset >= text.len || text.ptr[offset] == '$' ||
           !str_is_name_byte((unsigned char)text.ptr[offset]);
}

size_t scopes_find_word(Str text, Str name)
{
    for (size_t at = 0; at < text.len && at < WORD_SEARCH_BYTES; at++) {
        if (is_boundary(text, at - 1) && str_starts_with(str_slice(text, at, text.len), name) &&
            is_boundary(text, at + name.len))
            return at;
    }
    return text.len;
}

uint32_t scopes_region_around(const Scopes *scopes, uint32_t region, RegionKind kind)
{
    const Region *regions = scopes->regions.items;
    for (unsigned i = 0; region && regions[region].kind != kind; i++)
        region = i < NESTING_MAX ? regions[regions[region].parent].owner : 0;
    return region;
}
