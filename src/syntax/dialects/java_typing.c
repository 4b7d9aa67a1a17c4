/* Java's types and expressions, and what those of its standard library yield. */
#include "syntax/dialects/terms.h"

static const Term *type_form(TermReader *reader)
{
    if (terms_take(reader, "@")) {
        reader->at++;
        terms_take(reader, "(");
        return terms_single_type(reader);
    }
    if (terms_take(reader, "final"))
        return terms_single_type(reader);
    if (!terms_take(reader, "?"))
        return NULL;
    return terms_take(reader, "extends super") ? terms_single_type(reader)
                                               : terms_at(reader->arena, TERM_UNKNOWN, reader->at);
}

/* `(T) x` */
static const Term *operand_form(TermReader *reader)
{
    const Lexeme *bracket = terms_lexeme(reader, 0);
    uint32_t after = bracket->link + 1;
    if (!bracket->opens || !terms_see(reader, 0, "(") || after == reader->end ||
        scopes_is(reader->scopes, after, "instanceof") ||
        (scopes_lexeme(reader->scopes, after)->kind == SPAN_PUNCTUATION &&
         !scopes_is(reader->scopes, after, "( ! ~") &&
         !terms_see(reader, 1, "byte short char int long float double")))
        return NULL;
    const Term *type = terms_at(reader->arena, TERM_TYPE_AT, reader->at + 1);
    reader->at = after;
    terms_operand(reader);
    return type;
}

/* The labels in the braces of `switch (x)` may be members of the type of `x`. */
static const Term *expected_form(TermReader *reader)
{
    uint32_t opener = terms_lexeme(reader, -1)->link;
    bool is_switch = terms_see(reader, -1, ")") && scopes_is(reader->scopes, opener - 1, "switch");
    return is_switch ? terms_at(reader->arena, TERM_VALUE_AT, opener + 1) : NULL;
}

#define LISTS "List ArrayList LinkedList Vector Stack CopyOnWriteArrayList AbstractList"
#define SETS "Set HashSet LinkedHashSet TreeSet SortedSet NavigableSet EnumSet AbstractSet"
#define QUEUES "Queue Deque ArrayDeque PriorityQueue BlockingQueue ConcurrentLinkedQueue"
#define COLLECTIONS "Iterable Collection AbstractCollection " LISTS " " SETS " " QUEUES
#define MAPS                                                                                    \
    "Map HashMap LinkedHashMap TreeMap SortedMap NavigableMap ConcurrentMap ConcurrentHashMap " \
    "EnumMap IdentityHashMap WeakHashMap Hashtable AbstractMap"
#define HOLDERS                                                                        \
    "Optional Supplier Callable Future CompletableFuture AtomicReference ThreadLocal " \
    "Reference WeakReference SoftReference"
#define EACH "fn<$0,$0,?>"

static const Yield library[] = {
    {"[] " COLLECTIONS, "for []", "$0", NULL},
    {"[]", "length", "int", NULL},
    {COLLECTIONS,
     "get set remove getFirst getLast first last peek poll pop take element removeFirst "
     "removeLast peekFirst peekLast pollFirst pollLast",
     "$0", NULL},
    {COLLECTIONS, "iterator listIterator descendingIterator", "Iterator<$0>", NULL},
    {COLLECTIONS, "stream parallelStream", "Stream<$0>", NULL},
    {COLLECTIONS, "subList", "List<$0>", NULL},
    {COLLECTIONS " Stream Optional", "forEach removeIf sort ifPresent", "?", EACH},
    {"Iterator ListIterator Enumeration", "next previous nextElement", "$0", NULL},
    {MAPS, "get put remove getOrDefault putIfAbsent computeIfAbsent", "$1", "fn<$0,?>"},
    {MAPS, "forEach compute computeIfPresent", "$1", "fn<$0,$1,?>"},
    {MAPS, "keySet", "Set<$0>", NULL},
    {MAPS, "values", "Collection<$1>", NULL},
    {MAPS, "entrySet", "Set<Entry<$0,$1>>", NULL},
    {"Entry", "getKey", "$0", NULL},
    {"Entry", "getValue", "$1", NULL},
    {HOLDERS, "get join getAndSet orElse orElseGet orElseThrow call", "$0", NULL},
    {"Optional", "of ofNullable", "Optional<$a>", NULL},
    {"Optional", "map", "Optional<$r>", EACH},
    {"Stream", "map", "Stream<$r>", EACH},
    {"Stream Optional", "flatMap", "$r", EACH},
    {"Stream Optional", "filter sorted distinct limit skip peek", "$s", EACH},
    {"Stream", "findFirst findAny min max", "Optional<$0>", EACH},
    {"Stream", "anyMatch allMatch noneMatch", "boolean", EACH},
    {"Stream", "mapToInt mapToLong mapToDouble", "IntStream", EACH},
    {"Stream", "toList", "List<$0>", NULL},
    {"Arrays", "stream", "Stream<$a.for>", NULL},
    {"Objects", "requireNonNull", "$a", NULL},
    {"Class", "cast newInstance", "$0", NULL},
    {"Function", "apply", "$1", NULL},
    {"Function", "()", "fn<$0,$1>", NULL},
    {"BiFunction", "()", "fn<$0,$1,$2>", NULL},
    {"BiConsumer BiPredicate", "()", "fn<$0,$1,?>", NULL},
    {"Supplier Callable", "()", "fn<$0>", NULL},
    {"Consumer Predicate Comparator UnaryOperator BinaryOperator", "()", EACH, NULL},

    {"String", "substring trim format valueOf toLowerCase toUpperCase replace intern concat",
     TYPE_STRING, NULL},
    {"String CharSequence", "charAt", "char", NULL},
    {"String", "getBytes", "[]<byte>", NULL},
    {"String", "toCharArray", "[]<char>", NULL},
    {"Class Method Field Enum", "getName getSimpleName name", TYPE_STRING, NULL},
    {"StringBuilder", "append", "$s", NULL},
    {"*", "toString getMessage", TYPE_STRING, NULL},
    {"*", "valueOf", "$s", NULL},
    {"+", "values", "[]<$s>", NULL},
    {"+", "name", TYPE_STRING, NULL},
    {"*", "getClass getDeclaringClass", "Class<?>", NULL},
    {"*", "equals isEmpty", "boolean", NULL},
    {"*", "hashCode size length ordinal intValue indexOf", "int", NULL},
    {"*", "longValue", "long", NULL},
    {"*", "doubleValue", "double", NULL},

    {LISTS, "^", "List|Collection|Iterable", NULL},
    {SETS, "^", "Set|Collection|Iterable", NULL},
    {"Collection", "^", "Iterable", NULL},
    {MAPS, "^", "Map", NULL},
    {"String StringBuilder", "^", "CharSequence|Comparable|Serializable|Appendable", NULL},
    {"Integer Long Short Byte Float Double BigInteger BigDecimal", "^",
     "Number|Comparable|Serializable", NULL},
    {"Boolean Character", "^", "Comparable|Serializable", NULL},
    {"Class", "^", "Type|AnnotatedElement|GenericDeclaration|Serializable", NULL},
    {"[]", "^", "Serializable|Cloneable", NULL},
    {"Object", "^", "Object", NULL},
    {0},
};

const Typing typing_java = {
    .type = type_form,
    .operand = operand_form,
    .expected = expected_form,
    .array = "[]",
    .arguments = "<",
    .joiner = "&",
    .spellings = "null=?",
    .library = library,
};
