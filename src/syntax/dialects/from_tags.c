/* Any language, as far as its tags go. Where ctags gives a body no end, its braces or its
 * indentation do. */
#include "syntax/dialects/dialect.h"
#include "syntax/text/lines.h"

void dialect_place_tags(Reader *reader, const Tags *tags)
{
    Scopes *scopes = reader->scopes;
    LineCursor lines = {.text = scopes->text};
    Line line = {0};
    size_t searched = 0; /* a long line's tags are looked for from the last one found */
    vec_each (const Tag, tag, tags) {
        if (tag->line != line.line) {
            line = lines_at_number(&lines, tag->line);
            searched = 0;
        }
        size_t column = scopes_find_word(line.text, tag->name);
        if (column == line.text.len)
            column = searched +
                     scopes_find_word(str_slice(line.text, searched, line.text.len), tag->name);
        uint32_t at = column < line.text.len ? scopes_lexeme_at(scopes, line.start + column) : 0;
        if (is_word(reader, at) && !map_get(&reader->tags, at)) {
            map_put(&reader->tags, at, (void *)tag);
            searched = column;
        }
    }
}

static uint32_t line_start(Reader *reader, uint32_t at)
{
    while (at > 1 && !lexeme_at(reader, at)->starts_line && dialect_spend(reader))
        at--;
    return at;
}

/* The last lexeme of the line that lies `count` lines below that of `at`. */
static uint32_t last_within(Reader *reader, uint32_t at, uint32_t count)
{
    Str text = reader->scopes->text;
    size_t offset = lexeme_at(reader, at)->offset;
    Str rest = str_slice(text, offset, text.len);
    for (uint32_t i = 0; i <= count && rest.len > 0 && dialect_spend(reader); i++)
        str_take(&rest, '\n');
    while (at + 1 < reader->end && lexeme_at(reader, at + 1)->offset < text.len - rest.len &&
           dialect_spend(reader))
        at++;
    return at;
}

/* A body ends with braces that close a line, or else before the next line that is indented no
 * further than its first, unless that line opens braces. */
static uint32_t body_end(Reader *reader, uint32_t name)
{
    size_t indent = indent_of(reader, line_start(reader, name));
    uint32_t at = name + 1;
    for (; goes_on(reader, at); at = dialect_next(reader, at)) {
        const Lexeme *lexeme = lexeme_at(reader, at);
        bool is_outdented = lexeme->starts_line && indent_of(reader, at) <= indent;
        if (is(reader, at, "{") && is_outdented)
            return partner(reader, at);
        if (is_outdented)
            break;
    }
    return at - 1;
}

static RegionKind region_for(const Tag *tag)
{
    switch (tag->kind) {
    case KIND_FUNCTION:
    case KIND_METHOD:
        return REGION_FUNCTION;
    case KIND_STRUCT:
    case KIND_UNION:
    case KIND_CLASS:
    case KIND_ENUM:
    case KIND_NAMESPACE:
        return REGION_TYPE;
    default:
        return REGION_BLOCK;
    }
}

/* The bases in `Name<parameters> : A<arguments>, B {`. */
static void add_record_bases(Reader *reader, uint32_t name, uint32_t last)
{
    int angles = 0;
    for (uint32_t at = name + 1; at < last; at = dialect_next(reader, at)) {
        angles += is(reader, at, "<") - is(reader, at, ">");
        if (angles == 0 && is(reader, at, "{ ="))
            return;
        if (angles == 0 && is(reader, at, ": ,") && is_name(reader, at + 1))
            dialect_add_base(reader, at + 1);
    }
}

static void read_tagged(Reader *reader, uint32_t at)
{
    if (is_name(reader, at) && is(reader, at - 1, "call CALL callq calll bl blx jal jsr bsr"))
        lexeme_at(reader, at)->is_called = true;
    if (is_name(reader, at) && is(reader, at - 1, "->"))
        set_use(reader, at, USE_MEMBER, at - 2);
    const Tag *tag = map_get(&reader->tags, at);
    if (!tag)
        return;
    /* What a function defines is often global in such languages. */
    uint32_t home = open_region(reader)->is_local ? 0 : open_region(reader)->owner;
    uint32_t earlier = dialect_bound(reader, home, at);
    NameBinding *binding = dialect_bind_in(reader, home, at, tag->kind);
    const NameBinding *twin = binding_at(reader, earlier);
    if (twin->tag && str_equal(twin->name, tag->name) && str_equal(twin->tag->scope, tag->scope))
        binding->first = twin->first;
    binding->name = tag->name;
    binding->tag = tag;
    binding->flags = tag->flags & TAG_DECLARATION ? BINDING_DECLARATION : 0;
    bool is_record = reader->language && reader->language->definers && tag->kind != KIND_FUNCTION;
    RegionKind kind = is_record ? REGION_TYPE : region_for(tag);
    if (kind == REGION_BLOCK)
        return;
    uint32_t last = tag->end_line >= tag->line ? last_within(reader, at, tag->end_line - tag->line)
                                               : body_end(reader, at);
    dialect_open(reader, kind, at, at, last);
    if (is_record)
        add_record_bases(reader, at, last);
    else if (kind == REGION_TYPE && is(reader, dialect_skip(reader, at + 1, "("), ": < extends"))
        dialect_add_base(reader, dialect_type_name(reader, at + 2));
}

const Dialect dialect_tags = {.read = read_tagged};
