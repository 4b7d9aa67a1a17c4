#include "tags/rows.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "syntax/c_parser/skeleton.h"

#include <ctype.h>

enum { ANONYMOUS_DIGITS = 8, GENERATED_DIGITS = 12, LINE_DIGITS = 10 };

typedef struct {
    Str label;
    Kind kind; /* KIND_NONE for what is not stored */
    uint8_t flags;
} KindRule;

#define RULE(label, kind, flags)                \
    {                                           \
        {label, sizeof(label) - 1}, kind, flags \
    }

static const KindRule kind_rules[] = {
    RULE("member", KIND_MEMBER, 0),
    RULE("function", KIND_FUNCTION, 0),
    RULE("enumerator", KIND_ENUMERATOR, 0),
    RULE("variable", KIND_VARIABLE, 0),
    RULE("prototype", KIND_FUNCTION, TAG_DECLARATION),
    RULE("struct", KIND_STRUCT, 0),
    RULE("enum", KIND_ENUM, 0),
    RULE("typedef", KIND_TYPEDEF, 0),
    RULE("externvar", KIND_VARIABLE, TAG_DECLARATION),
    RULE("union", KIND_UNION, 0),
    RULE("class", KIND_CLASS, 0),
    RULE("namespace", KIND_NAMESPACE, 0),
    RULE("label", KIND_LABEL, 0),
    RULE("macro", KIND_MACRO, 0),
    RULE("alias", KIND_TYPEDEF, 0),
    RULE("talias", KIND_TYPEDEF, 0),
    RULE("type", KIND_TYPEDEF, 0),
    RULE("func", KIND_FUNCTION, 0),
    RULE("generator", KIND_FUNCTION, 0),
    RULE("procedure", KIND_FUNCTION, 0),
    RULE("subroutine", KIND_FUNCTION, 0),
    RULE("method", KIND_METHOD, 0),
    RULE("methodSpec", KIND_METHOD, 0),
    RULE("singletonMethod", KIND_METHOD, 0),
    RULE("getter", KIND_METHOD, 0),
    RULE("setter", KIND_METHOD, 0),
    RULE("field", KIND_MEMBER, 0),
    RULE("attribute", KIND_MEMBER, 0),
    RULE("property", KIND_MEMBER, 0),
    RULE("var", KIND_VARIABLE, 0),
    RULE("const", KIND_VARIABLE, 0),
    RULE("constant", KIND_VARIABLE, 0),
    RULE("enumConstant", KIND_ENUMERATOR, 0),
    RULE("interface", KIND_CLASS, 0),
    RULE("trait", KIND_CLASS, 0),
    RULE("module", KIND_NAMESPACE, 0),
    RULE("package", KIND_NAMESPACE, 0),
    RULE("local", KIND_NONE, 0),
    RULE("parameter", KIND_NONE, 0),
    RULE("heredoc", KIND_NONE, 0),
};

/* ctags names a nameless thing with one of these and some hex digits. */
static const char *const anonymous_prefixes[] = {
    "__anon",         "anonFunc",       "anonymousFunction", "AnonymousFunction",
    "anonymousClass", "AnonymousClass", "anonymousObject",
};

typedef struct {
    Family family;
    Arena *arena;
    Buffer scratch;
    Str last_scope_field; /* neighbouring rows mostly share their scope */
    Str last_scope;
} RowReader;

static bool is_c_or_cxx(Family family)
{
    return family != FAMILY_OTHER && family != FAMILY_ASSEMBLY;
}

static bool is_anonymous(Str name, Family family)
{
    size_t digits = 0;
    while (digits < name.len && isxdigit((unsigned char)name.ptr[name.len - 1 - digits]))
        digits++;
    /* Kconfig's prefix is a common word, so it takes all the digits to tell. */
    Str choice = STR("choice");
    if (family == FAMILY_OTHER && str_starts_with(name, choice) && digits >= GENERATED_DIGITS &&
        name.len == choice.len + GENERATED_DIGITS)
        return true;
    for (size_t i = 0; digits >= ANONYMOUS_DIGITS && i < COUNT_OF(anonymous_prefixes); i++) {
        Str prefix = str_of(anonymous_prefixes[i]);
        if (str_starts_with(name, prefix) && prefix.len + digits >= name.len)
            return true;
    }
    return false;
}

/* A backslash comes doubled, and a leading `!` or space as \x21 or \x20. Escapes of control bytes
 * stay as they are, since no one types such a name. */
static void add_unescaped(Buffer *out, Str text)
{
    for (size_t i = 0; i < text.len; i++) {
        bool is_bang = i == 0 && str_starts_with(text, STR("\\x21"));
        vec_push(out, is_bang ? '!' : text.ptr[i]);
        if (is_bang)
            i += STR("x21").len;
        else if (text.ptr[i] == '\\' && i + 1 < text.len && text.ptr[i + 1] == '\\')
            i++;
    }
}

static Str undisguised(Str name)
{
    if (!str_ends_with(name, STR(SKELETON_DISGUISE)))
        return name;
    Str word = {name.ptr, name.len - STR(SKELETON_DISGUISE).len};
    bool is_keyword = word.len > 0 && (str_list_has("bool true false module import", word) ||
                                       token_type_of_word(word, true) != TOKEN_NAME);
    return is_keyword ? word : name;
}

static Str read_name(RowReader *reader, Str field)
{
    if (!memchr(field.ptr, '\\', field.len))
        return field;
    reader->scratch.len = 0;
    add_unescaped(&reader->scratch, field);
    return arena_str(reader->arena, buffer_str(&reader->scratch));
}

/* ctags writes `operator ==` and `operator const char *`. A Decl keeps only the spaces between two
 * words: `operator==`, `operator const char*`. */
static Str respell_operator(RowReader *reader, Str name)
{
    Buffer *out = &reader->scratch;
    out->len = 0;
    while (name.len > 0) {
        Str part = str_take(&name, ' ');
        if (part.len > 0 && out->len > 0 && str_is_name_byte((unsigned char)part.ptr[0]) &&
            str_is_name_byte((unsigned char)vec_last(out)))
            vec_push(out, ' ');
        buffer_add(out, undisguised(part));
    }
    return arena_str(reader->arena, buffer_str(out));
}

/* Where names are free text, as in Kconfig and Markdown, ctags joins them with `""`. */
static size_t count_separator_bytes(Str text, Family family)
{
    if (!is_c_or_cxx(family) && str_starts_with(text, STR("\"\"")))
        return 2;
    return text.len && str_is_one_of(text.ptr[0], is_c_or_cxx(family) ? ":" : ":.\\");
}

static Str read_scope(RowReader *reader, Str field)
{
    if (str_equal(field, reader->last_scope_field))
        return reader->last_scope;
    Buffer *scope = &reader->scratch;
    scope->len = 0;
    for (Str rest = field; rest.len > 0;) {
        size_t end = 0;
        size_t separator = 0;
        while (end < rest.len &&
               !(separator = count_separator_bytes(str_slice(rest, end, rest.len), reader->family)))
            end++;
        Str part = str_slice(rest, 0, end);
        rest = str_slice(rest, end + separator, rest.len);
        if (part.len > 0 && scope->len > 0)
            buffer_add(scope, STR("::"));
        buffer_add(scope,
                   is_anonymous(part, reader->family) ? STR(TAG_ANONYMOUS) : undisguised(part));
    }
    reader->last_scope_field = field;
    reader->last_scope = arena_str(reader->arena, buffer_str(scope));
    return reader->last_scope;
}

static bool read_number(Str digits, uint32_t *number)
{
    uint64_t value = 0;
    for (size_t i = 0; i < digits.len; i++) {
        if (i == LINE_DIGITS || !isdigit((unsigned char)digits.ptr[i]))
            return false;
        value = value * 10 + (uint64_t)(digits.ptr[i] - '0');
    }
    *number = (uint32_t)value;
    return digits.len > 0 && value <= UINT32_MAX;
}

static void read_kind(Tag *tag, Str label)
{
    tag->kind = KIND_OTHER;
    for (const KindRule *rule = kind_rules; rule < kind_rules + COUNT_OF(kind_rules); rule++) {
        if (str_equal(label, rule->label)) {
            tag->kind = (uint8_t)rule->kind;
            tag->flags = rule->flags;
            return;
        }
    }
}

static bool lists_static(Str properties)
{
    while (properties.len > 0)
        if (str_equal(str_take(&properties, ','), STR("static")))
            return true;
    return false;
}

/* Reads the `key:value` fields, and returns the kind of the tag's scope. */
static Str read_fields(RowReader *reader, Str fields, Tag *tag)
{
    Str scope_kind = {0};
    while (fields.len > 0) {
        Str value = str_take(&fields, '\t');
        Str key = str_take(&value, ':');
        if (str_equal(key, STR("scope"))) {
            scope_kind = str_take(&value, ':');
            /* A label holds nothing, though in a device tree ctags puts each in the one before. */
            if (!str_equal(scope_kind, STR("label")))
                tag->scope = read_scope(reader, value);
        } else if (str_equal(key, STR("properties")) && lists_static(value)) {
            tag->flags |= TAG_STATIC;
        } else if (str_equal(key, STR("end")) && !is_c_or_cxx(reader->family)) {
            read_number(value, &tag->end_line);
        }
    }
    return scope_kind;
}

/* Where one label means different things in different places. */
static Kind refine_kind(Kind kind, Str label, Str scope_kind, Family family)
{
    if (kind == KIND_FUNCTION && family != FAMILY_C && scope_kind.len > 0 &&
        str_list_has("class struct union interface type", scope_kind))
        return KIND_METHOD;
    /* Python's members are its methods. */
    if (family == FAMILY_OTHER && str_equal(label, STR("member")) &&
        str_equal(scope_kind, STR("class")))
        return KIND_METHOD;
    if (is_c_or_cxx(family) && str_equal(label, STR("alias")))
        return KIND_NAMESPACE;
    /* Assembly's #defines come from the lexer, and Qt's slots come as prototypes too. */
    if ((family == FAMILY_ASSEMBLY && str_equal(label, STR("macro"))) ||
        (is_c_or_cxx(family) && kind == KIND_OTHER))
        return KIND_NONE;
    return kind;
}

/* NAME, PATH, LINE;" and KIND, and then fields, all parted by tabs. */
static bool read_row(RowReader *reader, Str row, Tags *tags)
{
    Str name = str_take(&row, '\t');
    str_take(&row, '\t');
    Str place = str_take(&row, '\t');
    Str label = str_take(&row, '\t');
    Tag tag = {0};
    if (!str_ends_with(place, STR(";\"")) ||
        !read_number(str_slice(place, 0, place.len - 2), &tag.line))
        return false;
    read_kind(&tag, label);
    Str scope_kind = read_fields(reader, row, &tag);
    tag.kind = (uint8_t)refine_kind(tag.kind, label, scope_kind, reader->family);
    if (name.len == 0 || tag.line == 0 || tag.kind == KIND_NONE ||
        is_anonymous(name, reader->family))
        return true;
    tag.name = read_name(reader, is_c_or_cxx(reader->family) ? undisguised(name) : name);
    if (reader->family == FAMILY_CXX && str_starts_with(tag.name, STR("operator ")))
        tag.name = respell_operator(reader, tag.name);
    if (!is_c_or_cxx(reader->family))
        tag.label = label;
    vec_push(tags, tag);
    return true;
}

bool rows_read(Str output, Family family, Arena *arena, Tags *tags)
{
    RowReader reader = {.family = family, .arena = arena};
    bool sound = true;
    while (sound && output.len > 0)
        sound = read_row(&reader, str_take(&output, '\n'), tags);
    vec_free(&reader.scratch);
    return sound;
}
