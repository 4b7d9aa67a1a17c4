#include "syntax/c_parser/decl.h"

#include "syntax/c_parser/unit.h"

/* A list this short is searched as it is. */
enum { LONGEST_UNHASHED_LIST = 12 };

/* Chains of list indexes plus one. Chain 0 is that of the empty name; as a transparent child with a
 * name stands in two chains, it has links of its own. */
struct NameTable {
    uint32_t mask;
    uint32_t first_unnamed;
    uint32_t *heads;
    uint32_t *links;
    uint32_t *unnamed_links;
};

Decl *decl_child_at(const Decl *scope, const Token *token)
{
    size_t low = 0;
    size_t high = scope->children.len;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if ((uintptr_t)scope->children.items[middle]->extent.first <= (uintptr_t)token)
            low = middle + 1;
        else
            high = middle;
    }
    Decl *child = low ? scope->children.items[low - 1] : NULL;
    return child && token_range_holds(child->extent, token) ? child : NULL;
}

bool decl_is_local(const Decl *decl)
{
    if (decl->kind == KIND_ARGUMENT || (decl->flags & DECL_TEMPLATE_PARAMETER))
        return true;
    for (const Decl *scope = decl->parent; scope; scope = scope->parent)
        if ((scope->flags & DECL_BLOCK) || kind_is_function(scope->kind) ||
            scope->kind == KIND_MACRO)
            return true;
    return false;
}

bool decl_is_file_label(const Decl *decl)
{
    return decl->kind == KIND_LABEL &&
           (decl->unit->is_assembly || (decl->unit->is_grammar && !decl->parent->parent));
}

static bool has_own_name(const Decl *decl)
{
    return decl->name.len && !(decl->flags & (DECL_INVOCATION | DECL_EXPANSION));
}

static bool lends_names(const Decl *decl)
{
    return decl->flags & (DECL_TRANSPARENT | DECL_INVOCATION | DECL_USING_NAMESPACE);
}

static NameTable *make_table(DeclList list, Arena *arena)
{
    NameTable *table = arena_new(arena, NameTable, 1);
    while (table->mask < list.len)
        table->mask = table->mask * 2 + 1;
    table->heads = arena_new(arena, uint32_t, (size_t)table->mask + 1);
    table->links = arena_new(arena, uint32_t, list.len);
    table->unnamed_links = arena_new(arena, uint32_t, list.len);
    for (uint32_t i = (uint32_t)list.len; i-- > 0;) {
        const Decl *decl = list.items[i];
        if (has_own_name(decl)) {
            table->links[i] = table->heads[decl->hash & table->mask];
            table->heads[decl->hash & table->mask] = i + 1;
        }
        if (lends_names(decl)) {
            table->unnamed_links[i] = table->first_unnamed;
            table->first_unnamed = i + 1;
        }
    }
    return table;
}

Namesakes namesakes_in(DeclList list, NameTable **table, Str name, Arena *arena)
{
    Namesakes each = {.list = list, .name = name, .hash = token_hash(name), .next = list.len > 0};
    if (list.len <= LONGEST_UNHASHED_LIST)
        return each;
    if (!*table)
        *table = make_table(list, arena);
    each.table = *table;
    each.next =
        name.len ? each.table->heads[each.hash & each.table->mask] : each.table->first_unnamed;
    return each;
}

bool namesakes_next(Namesakes *each)
{
    while (each->next) {
        size_t index = each->next - 1;
        Decl *decl = each->list.items[index];
        if (each->table)
            each->next = (each->name.len ? each->table->links : each->table->unnamed_links)[index];
        else
            each->next = each->next < each->list.len ? each->next + 1 : 0;
        if (each->name.len ? decl->hash == each->hash && has_own_name(decl) &&
                                 str_equal(decl->name, each->name)
                           : lends_names(decl)) {
            each->decl = decl;
            return true;
        }
    }
    return false;
}

Namesakes decl_children_named(Decl *scope, Str name)
{
    return namesakes_in(scope->children, &scope->table, name, scope->unit->arena);
}

Str decl_operator_name(TokenRange spelling, Arena *arena)
{
    size_t room = 0;
    for (const Token *token = spelling.first; token < spelling.end; token++)
        room += token->length + 1U;
    char *text = arena_alloc(arena, room);
    size_t length = 0;
    for (const Token *token = spelling.first; token < spelling.end; token++) {
        if (length && token_is_word(token) && token_is_word(token - 1))
            text[length++] = ' ';
        memcpy(text + length, token->text, token->length);
        length += token->length;
    }
    return (Str){text, length};
}
