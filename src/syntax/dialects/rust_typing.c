/* Rust's types and expressions, and what those of its standard library yield. */
#include "syntax/dialects/terms.h"

static const Term *function_type(TermReader *reader)
{
    const Term *parameters = terms_items(reader, terms_type);
    const Term *result = terms_take(reader, "->") ? terms_single_type(reader) : NULL;
    return terms_function(reader->arena, parameters, result);
}

static const Term *type_form(TermReader *reader)
{
    uint32_t first = reader->at;
    if (terms_take(reader, "'")) {
        reader->at++;
        return scopes_is(reader->scopes, first - 1, "& &&")
                   ? terms_single_type(reader)
                   : terms_built_in(reader->arena, TYPE_NULL, NULL);
    }
    if (terms_take(reader, "pub #")) { /* before a tuple's field */
        if (terms_see(reader, -1, "#") || terms_see(reader, 1, "crate super in"))
            terms_pass(reader);
        return terms_single_type(reader);
    }
    if (terms_take(reader, "for") ? terms_take(reader, "<")
                                  : terms_take(reader, "& && * mut const dyn impl unsafe ? ::"))
        return terms_single_type(reader);
    if (terms_see(reader, 1, "(") && terms_take(reader, "fn Fn FnMut FnOnce"))
        return function_type(reader);
    if (terms_take(reader, "["))
        return terms_built_in(reader->arena, "[]",
                              terms_at(reader->arena, TERM_TYPE_AT, first + 1));
    if (!terms_see(reader, 0, "("))
        return NULL;
    const Term *items = terms_items(reader, terms_type);
    bool is_tuple = !items || items->next || terms_see(reader, -2, ",");
    return is_tuple ? terms_built_in(reader->arena, TYPE_TUPLE, items) : items;
}

static void pass_until(TermReader *reader, const char *words)
{
    while (reader->at < reader->scopes->lexemes.len && !terms_lexeme(reader, 0)->closes &&
           !terms_see(reader, 0, words))
        terms_pass(reader);
}

/* A block has the value of what follows its last statement. */
static const Term *block(TermReader *reader)
{
    uint32_t closer = terms_see(reader, 0, "{") ? terms_lexeme(reader, 0)->link : 0;
    uint32_t tail = reader->at + 1;
    for (TermReader inside = terms_from(reader, tail); inside.at < closer;) {
        bool is_end = terms_see(&inside, 0, "; {");
        terms_pass(&inside);
        if (is_end && (terms_see(&inside, -1, ";") ||
                       (inside.at < closer && !terms_see(&inside, 0, "else . ?. ? ; {"))))
            tail = inside.at;
    }
    terms_take(reader, "{");
    return terms_at(reader->arena, tail < closer ? TERM_VALUE_AT : TERM_UNKNOWN, tail);
}

/* The braces after a condition, and not those of a pattern in it. */
static void pass_condition(TermReader *reader)
{
    pass_until(reader, "{ ;");
    while (scopes_is(reader->scopes, terms_lexeme(reader, 0)->link + 1, "= |") &&
           terms_take(reader, "{"))
        pass_until(reader, "{ ;");
}

static const Term *branches(TermReader *reader)
{
    TermList list = {0};
    do {
        pass_condition(reader);
        terms_append(reader->arena, &list, block(reader));
    } while (terms_take(reader, "else"));
    return terms_new(reader->arena, (Term){.kind = TERM_EITHER, .list = list.first});
}

static const Term *arms(TermReader *reader)
{
    TermList list = {0};
    pass_condition(reader);
    TermReader inside = terms_from(reader, reader->at + 1);
    for (unsigned count = 0; terms_see(reader, 0, "{") && count < TERMS_ITEMS_MAX; count++) {
        pass_until(&inside, "=>");
        if (!terms_take(&inside, "=>"))
            break;
        terms_append(reader->arena, &list, terms_at(reader->arena, TERM_VALUE_AT, inside.at));
    }
    terms_take(reader, "{");
    return terms_new(reader->arena, (Term){.kind = TERM_EITHER, .list = list.first});
}

static const Term *macro_call(TermReader *reader)
{
    uint32_t name = reader->at;
    reader->at += 2;
    terms_pass(reader);
    const Term *first = terms_at(reader->arena, TERM_VALUE_AT, name + 3);
    if (scopes_is(reader->scopes, name, "vec"))
        return terms_built_in(reader->arena, "Vec", first);
    if (scopes_is(reader->scopes, name, "format concat stringify env include_str"))
        return terms_built_in(reader->arena, TYPE_STRING, NULL);
    if (scopes_is(reader->scopes, name, "ready try"))
        return terms_apply(reader->arena, "?", first);
    return scopes_is(reader->scopes, name, "dbg pin") ? first
                                                      : terms_at(reader->arena, TERM_UNKNOWN, name);
}

static const Term *operand_form(TermReader *reader)
{
    uint32_t first = reader->at;
    if (terms_see(reader, 1, "!") && terms_lexeme(reader, 2)->opens &&
        terms_lexeme(reader, 0)->kind == SPAN_NAME)
        return macro_call(reader);
    if (terms_take(reader, "async")) {
        terms_take(reader, "move");
        return terms_built_in(reader->arena, "Future", block(reader));
    }
    if (terms_take(reader, "unsafe") || terms_see(reader, 0, "{"))
        return block(reader);
    if (terms_take(reader, "if"))
        return branches(reader);
    if (terms_take(reader, "match"))
        return arms(reader);
    if (!terms_lexeme(reader, 0)->opens || !terms_take(reader, "<")) /* `<T as Trait>::f` */
        return NULL;
    return terms_part(reader->arena, TERM_CLASS, terms_at(reader->arena, TERM_TYPE_AT, first + 1),
                      0);
}

/* The braces of `Point { x: 1 }` are a Point. */
static const Term *expected_form(TermReader *reader)
{
    if (!terms_see(reader, 0, "{") || !scopes_is_capitalised(reader->scopes, reader->at - 1))
        return NULL;
    return terms_at(reader->arena, terms_see(reader, -1, "Self") ? TERM_SELF : TERM_NAME,
                    reader->at - 1);
}

#define LISTS "Vec VecDeque LinkedList BinaryHeap SmallVec []"
#define SETS "HashSet BTreeSet IndexSet FxHashSet"
#define MAPS "HashMap BTreeMap IndexMap FxHashMap"
#define ITERATORS                                                                              \
    "Iterator IntoIterator DoubleEndedIterator ExactSizeIterator Iter IterMut IntoIter Range " \
    "Drain"
#define POINTERS "Box Rc Arc Pin Cow Ref RefMut ManuallyDrop Lazy LazyLock " GUARDS
#define GUARDS "MutexGuard RwLockReadGuard RwLockWriteGuard"
#define CELLS "Cell RefCell Mutex RwLock UnsafeCell NonNull MaybeUninit"
#define ONCE "OnceCell OnceLock LazyCell"
#define MAYBE "Option Result"
#define ENTRIES "Entry OccupiedEntry VacantEntry"
#define EACH "fn<$0,$0,?>"

static const Yield library[] = {
    {"-", "Some", "Option<$a>", NULL},
    {"-", "Ok", "Result<$a,?>", NULL},
    {"-", "Err", "Result<?,$a>", NULL},
    {"-", "None", "Option<?>", NULL},
    {"mem", "take replace", "$a", NULL},
    {"iter", "once repeat", "Iterator<$a>", NULL},
    {"cmp", "min max", "$a", NULL},
    {"Default", "default", "?", NULL},

    {POINTERS, "*", "$0", NULL},
    {"Vec", "*", "[]<$0>", NULL},
    {"String", "*", "str", NULL},
    {"PathBuf", "*", "Path", NULL},
    {"Box", "new from pin leak", "Box<$a>", NULL},
    {"Rc Arc Pin ManuallyDrop", "new new_unchecked from", "Arc<$a>", NULL},
    {"Rc Arc", "clone", "$a|$s", NULL},
    {"Rc Arc", "downgrade", "Weak<$a.*>", NULL},
    {"Rc Arc", "make_mut", "$a.*", NULL},
    {"Weak", "upgrade", "Option<Arc<$0>>", NULL},
    {"Pin", "get_mut get_ref get_unchecked_mut", "$0", NULL},
    {"Cow", "into_owned to_mut", "$0", NULL},
    {POINTERS " AsRef AsMut Borrow Into", "as_ref as_mut deref deref_mut into", "$0", NULL},
    {"Cell RefCell", "new", "RefCell<$a>", NULL},
    {"Mutex RwLock", "new", "Mutex<$a>", NULL},
    {"RefCell", "borrow borrow_mut", "Ref<$0>", NULL},
    {"RefCell", "try_borrow try_borrow_mut", "Result<Ref<$0>,?>", NULL},
    {"Mutex RwLock", "lock read write try_lock get_mut into_inner", "LockResult<$0>", NULL},
    {"LockResult", "unwrap expect ? await Ok unwrap_or_else", "MutexGuard<$0>", NULL},
    {"LockResult", "*", "$0", NULL}, /* other crates' locks give the guard itself */
    {CELLS, "get get_mut take replace into_inner as_ref as_mut as_ptr assume_init", "$0", NULL},
    {ONCE, "get get_mut borrow borrow_mut", "Option<$0>", NULL},
    {ONCE, "get_or_init borrow_with", "$0", NULL},
    {ONCE, "get_or_try_init try_borrow_with", "Result<$0,?>", NULL},
    {"Future IntoFuture BoxFuture", "await", "$0", NULL},
    {"JoinHandle", "await join", "Result<$0,?>", NULL},
    {"Poll", "Ready ?", "$0", NULL},

    {MAYBE, "? Some Ok for unwrap expect unwrap_or unwrap_or_default unwrap_unchecked", "$0", NULL},
    {MAYBE, "unwrap_or_else get_or_insert get_or_insert_with insert", "$0|$r", "fn<$1,?>"},
    {"Result", "Err unwrap_err expect_err", "$1", NULL},
    {"Result", "err", "Option<$1>", NULL},
    {"Result", "map_err", "Result<$0,$r>", "fn<$1,?>"},
    {"Result", "map", "Result<$r,$1>", EACH},
    {"Option", "map", "Option<$r>", EACH},
    {MAYBE, "and_then map_or map_or_else", "$r", EACH},
    {MAYBE, "ok", "Option<$0>", NULL},
    {MAYBE, "ok_or ok_or_else context with_context", "Result<$0,?>", NULL},
    {MAYBE, "as_deref as_deref_mut", "Option<$0.*|$0>", NULL},
    {MAYBE, "as_ref as_mut cloned copied take replace or or_else xor filter inspect", "$s", EACH},
    {MAYBE, "is_some_and is_ok_and is_none_or", "bool", EACH},
    {MAYBE, "transpose", "Result<Option<$0.?>,?>", NULL},
    {MAYBE, "flatten", "$0", NULL},
    {"bool", "then", "Option<$r>", NULL},

    {LISTS " " SETS " " MAPS, "new with_capacity default", "$s", NULL},
    {LISTS " " SETS " " ITERATORS, "for []", "$0", NULL},
    {LISTS " " SETS " " MAYBE, "iter iter_mut into_iter drain union difference intersection",
     "Iterator<$0>", NULL},
    {LISTS " " SETS,
     "get get_mut first first_mut last last_mut pop pop_front pop_back front back peek take",
     "Option<$0>", NULL},
    {LISTS, "remove swap_remove", "$0", NULL},
    {LISTS, "as_slice as_mut_slice as_ref to_vec split_off into_boxed_slice into_vec", "$s", NULL},
    {LISTS, "chunks windows", "Iterator<$s>", NULL},
    {LISTS, "split_first split_last", "Option<tuple<$0,$s>>", NULL},
    {LISTS, "split_at split_at_mut", "tuple<$s,$s>", NULL},
    {LISTS " " SETS,
     "retain retain_mut sort_by sort_by_key sort_unstable_by sort_unstable_by_key dedup_by "
     "dedup_by_key sort_by_cached_key binary_search_by binary_search_by_key",
     "?", EACH},
    {MAPS, "for", "tuple<$0,$1>", NULL},
    {MAPS, "[]", "$1", NULL},
    {MAPS, "iter iter_mut into_iter drain range", "Iterator<tuple<$0,$1>>", NULL},
    {MAPS, "keys into_keys", "Iterator<$0>", NULL},
    {MAPS, "values values_mut into_values", "Iterator<$1>", NULL},
    {MAPS, "get get_mut remove insert", "Option<$1>", NULL},
    {MAPS, "entry", "Entry<$0,$1>", NULL},
    {MAPS, "retain", "?", "fn<$0,$1,?>"},
    {ENTRIES, "or_insert or_insert_with or_default get get_mut into_mut insert", "$1|$r|$a", NULL},
    {ENTRIES, "Occupied Vacant and_modify", "$s", "fn<$1,?>"},

    {ITERATORS,
     "iter into_iter filter rev skip take skip_while take_while peekable cloned copied chain "
     "by_ref inspect fuse step_by cycle",
     "Iterator<$0>", EACH},
    {ITERATORS, "next next_back peek last nth find min max min_by max_by min_by_key max_by_key",
     "Option<$0>", EACH},
    {ITERATORS, "map", "Iterator<$r>", EACH},
    {ITERATORS, "filter_map flat_map map_while", "Iterator<$r.for>", EACH},
    {ITERATORS, "find_map", "$r", EACH},
    {ITERATORS, "flatten", "Iterator<$0.for>", NULL},
    {ITERATORS, "enumerate", "Iterator<tuple<usize,$0>>", NULL},
    {ITERATORS, "zip", "Iterator<tuple<$0,$a.for>>", NULL},
    {ITERATORS, "any all position for_each try_for_each partition", "?", EACH},
    {ITERATORS, "fold", "$a", "fn<$a,$0,?>"},
    {ITERATORS, "collect", "$t", NULL},

    {"*", "clone to_owned borrow borrow_mut default", "$s", NULL},
    {"*", "to_string", TYPE_STRING, NULL},
    {"*", "parse try_into downcast_ref downcast_mut downcast", "Result<$t,?>", NULL},
    {"*", "into collect sum eq ne cmp partial_cmp hash fmt", "?", NULL},
    {"+", "for", "$s.Item", NULL},
    {"+", "[] await", "$s.Output", NULL},
    {0},
};

const Typing typing_rust = {
    .type = type_form,
    .operand = operand_form,
    .expected = expected_form,
    .array = "[]",
    .arguments = "<",
    .joiner = "+",
    .prelude = "AsMut AsRef Box Clone Copy Debug Default DoubleEndedIterator Drop Eq Err "
               "ExactSizeIterator Extend Fn FnMut FnOnce From FromIterator Hash Into IntoIterator "
               "Iterator None Ok Option Ord PartialEq PartialOrd Result Send Sized Some String "
               "Sync ToOwned ToString TryFrom TryInto Unpin Vec drop",
    .target = "Target",
    .spellings = "boolean=bool int=? float=? double=?",
    .library = library,
};
