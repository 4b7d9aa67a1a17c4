#include "resolve/languages/library.h"

#include "resolve/languages/infer.h"

/* A row's notation being read. */
typedef struct {
    Tagged *tagged;
    const char *at;
    TaggedFile *document;
    const Inferred *owner;    /* NULL for a name that stands alone */
    const Inferred *receiver; /* the owner, or what inherits from it */
    const Invocation *call;
} YieldReader;

static const Yield *find_row(const TaggedFile *document, const Inferred *owner, Str name)
{
    const Typing *typing = document->scopes.dialect->typing;
    bool is_declared = inferred_is(owner, INFERRED_DECLARED);
    Str own = !owner ? STR("-") : is_declared ? STR("+") : owner->name;
    const Yield *general = NULL;
    for (const Yield *row = typing ? typing->library : NULL; row && row->owners; row++) {
        if (!str_list_has(row->names, name))
            continue;
        if (str_list_has(row->owners, own))
            return row;
        general = owner && str_list_has(row->owners, STR("*")) ? row : general;
    }
    return general;
}

const Yield *tagged_library_row(const Inferred *owner, Str name)
{
    return find_row(owner->document, owner, name);
}

bool tagged_library_knows(const Inferred *type)
{
    for (const Yield *row = type->document->scopes.dialect->typing->library; row->owners; row++) {
        if (str_list_has(row->owners, type->name))
            return true;
    }
    return inferred_is_named(type, TYPE_TUPLE " Tuple " TYPE_FUNCTION);
}

static bool take(YieldReader *reader, char mark)
{
    bool is_there = *reader->at == mark;
    reader->at += is_there;
    return is_there;
}

static Str take_name(YieldReader *reader)
{
    Str name = {reader->at, *reader->at == '(' ? 2 : strcspn(reader->at, "<>,|.(")};
    reader->at += name.len;
    return name;
}

/* `Vec::new()` gives a Vec of what is not known. */
static const Inferred *own_type(const YieldReader *reader)
{
    const Inferred *type = tagged_instance(reader->tagged, reader->receiver);
    if (!inferred_is(reader->receiver, INFERRED_FOREIGN) || type->count > 0)
        return type;
    InferredList unknown = {0};
    tagged_append(reader->tagged, &unknown, NULL);
    return tagged_outside(reader->tagged, reader->document, type->name, unknown);
}

static const Inferred *placeholder(const YieldReader *reader, char letter)
{
    Tagged *tagged = reader->tagged;
    const Invocation *call = reader->call;
    if (letter == 's')
        return own_type(reader);
    if (letter >= '0' && letter <= '9')
        return inferred_argument(reader->owner, letter - '0');
    if (!call)
        return NULL;
    if (letter == 't')
        return tagged_infer(tagged, call->document, call->types);
    if (letter == 'c')
        return tagged_instance(tagged, tagged_passed(tagged, call, 0));
    if (letter == 'r')
        return tagged_call(tagged, tagged_passed(tagged, call, call->count - 1),
                           &(Invocation){.document = call->document});
    return tagged_passed(tagged, call, letter - 'a');
}

static const Inferred *read_choice(YieldReader *reader);

/* type: ("?" | "$" letter | name ["<" choice {"," choice} ">"]) {"." name ["()"]} */
static const Inferred *read_type(YieldReader *reader)
{
    Tagged *tagged = reader->tagged;
    const Inferred *type = NULL;
    if (take(reader, '$')) {
        type = placeholder(reader, *reader->at++);
    } else if (!take(reader, '?')) {
        Str name = take_name(reader);
        InferredList arguments = {0};
        while (take(reader, arguments.len == 0 ? '<' : ','))
            tagged_append(tagged, &arguments, read_choice(reader));
        reader->at += arguments.len > 0;
        type = tagged_outside(tagged, reader->document, name, arguments);
    }
    while (take(reader, '.')) {
        Str name = take_name(reader);
        Invocation call = {.document = reader->document};
        if (str_equal(name, STR("()")))
            type = tagged_call(tagged, type, &call);
        else if (str_list_has("for key [] await ? *", name))
            type = tagged_apply(tagged, type, name);
        else
            type = tagged_member_type(tagged, type, name);
        if (take(reader, '(') && take(reader, ')'))
            type = tagged_call(tagged, type, &call);
    }
    return type;
}

/* choice: type {"|" type} */
static const Inferred *read_choice(YieldReader *reader)
{
    const Inferred *type = read_type(reader);
    while (take(reader, '|')) {
        YieldReader idle = {reader->tagged, reader->at, .document = reader->document};
        const Inferred *other = read_type(type ? &idle : reader);
        reader->at = type ? idle.at : reader->at;
        type = type ? type : other;
    }
    return type;
}

const Inferred *tagged_library_yield(Tagged *tagged, const char *notation, const Inferred *owner,
                                     const Invocation *call)
{
    return read_choice(&(YieldReader){tagged, notation, owner->document, owner, owner, call});
}

static const Inferred *yield_of(Tagged *tagged, const char *notation, const Inferred *foreign,
                                const Invocation *call)
{
    return read_choice(&(YieldReader){tagged, notation, foreign->document, foreign->owner,
                                      foreign->receiver, call});
}

static const Inferred *opaque(Tagged *tagged, const Inferred *foreign)
{
    return tagged_outside(tagged, foreign->document, (Str){0}, (InferredList){0});
}

/* Is it a member of a value, and not of a module or a class? */
static bool is_of_value(const Inferred *foreign)
{
    return foreign->owner && foreign->owner->kind != INFERRED_FOREIGN;
}

const Inferred *tagged_library_value(Tagged *tagged, const Inferred *type)
{
    if (!inferred_is(type, INFERRED_FOREIGN))
        return type;
    const Yield *row = find_row(type->document, type->owner, type->name);
    if (!is_of_value(type))
        return row && !strchr(row->yields, '$') && !type->owner
                   ? yield_of(tagged, row->yields, type, NULL)
                   : type;
    const Inferred *any = tagged_apply(tagged, type->owner, STR("."));
    if (any || row)
        return any ? any : yield_of(tagged, row->yields, type, NULL);
    return tagged_is_closed(type->owner) && !document_has(type->document, DIALECT_DYNAMIC)
               ? opaque(tagged, type)
               : NULL;
}

/* Code outside the tree can give one of its types only if it has been given one. In Go that takes
 * a generic function, which a method never is. */
static bool gives_outside_type(Tagged *tagged, const Inferred *callee, const Invocation *call)
{
    if (!tagged_is_closed(callee) || (callee->owner && !tagged_is_closed(callee->owner)))
        return false;
    if (is_of_value(callee) && document_has(call->document, DIALECT_UNNAMED_INTERFACES))
        return true;
    for (size_t i = 0; i < call->count; i++) {
        if (!tagged_is_closed(tagged_passed(tagged, call, i)))
            return false;
    }
    return true;
}

const Inferred *tagged_library_call(Tagged *tagged, const Inferred *callee, const Invocation *call)
{
    const Yield *row = find_row(callee->document, callee->owner, callee->name);
    if (row)
        return yield_of(tagged, row->yields, callee, call);
    if (!document_has(call->document, DIALECT_DYNAMIC))
        return gives_outside_type(tagged, callee, call) ? opaque(tagged, callee) : NULL;
    /* By convention, a class begins with a capital. */
    bool is_class = !is_of_value(callee) && callee->name.len > 0 && callee->name.ptr[0] >= 'A' &&
                    callee->name.ptr[0] <= 'Z';
    return is_class ? tagged_instance(tagged, callee) : NULL;
}

const Inferred *tagged_library_takes(Tagged *tagged, const Inferred *callee, const Invocation *call)
{
    const Yield *row = find_row(callee->document, callee->owner, callee->name);
    if (row && row->takes)
        return yield_of(tagged, row->takes, callee, call);
    return !callee->owner || tagged_is_closed(callee->owner) ? opaque(tagged, callee) : NULL;
}
