#include "resolve/c/specialisations.h"

#include "resolve/c/members.h"
#include "resolve/c/predicates.h"
#include "resolve/includes/visibility.h"
#include "resolve/state/groups.h"
#include "resolve/state/tags.h"
#include "syntax/c_parser/parse.h"

enum { NAMED_TYPE_DETAIL = 4 }; /* a named type says more than `const T *&` */

/* One specialisation's pattern, and what matching it has deduced. */
typedef struct {
    Viewpoint *view;
    Decl *decl;
    Type *deduced; /* for each of its template parameters */
    size_t count;
    int detail; /* how much the pattern says beyond its parameters */
} Trial;

static Trial trial_of(Viewpoint *view, Decl *specialisation)
{
    const Decl *list = unit_template_parameters(specialisation);
    size_t count = list && list->children.len ? list->children.len : 1;
    return (Trial){view, specialisation, arena_new(view->scratch, Type, count), count, 0};
}

static void add_from(Viewpoint *view, Unit *unit, const Decl *primary, Decls *out)
{
    for (Namesakes each = unit ? unit_named(unit, primary->name) : (Namesakes){0};
         namesakes_next(&each);)
        if ((each.decl->flags & DECL_SPECIALISATION) && kind_is_record(each.decl->kind) &&
            each.decl->body &&
            (!kind_is_record(primary->parent->kind) || each.decl->parent == primary->parent))
            scratch_push(view, out, each.decl);
}

static const Decls *all_of(Viewpoint *view, const Decl *primary)
{
    MEMO(Decls, templates, MEMO_UNTIL_TRIM);
    uint64_t key = memo_key(primary, view->file, 0);
    Decls *all = memo_find(view, templates, key);
    if (all)
        return all;
    all = memo_begin(view, templates, key);
    File *home = file_of(primary);
    add_from(view, home->unit, primary, all);
    TagList tags = tags_named(view, primary->name, TAGS_GLOBALS);
    for (size_t i = 0; i < tags.len; i++) {
        FileId id = tags.items[i].file;
        if (id == home->source.file || (i && id == tags.items[i - 1].file) ||
            !visibility_sees(view, id))
            continue;
        add_from(view, tags_unit(view, &tags.items[i]), primary, all);
    }
    return all;
}

static bool is_number(TokenRange tokens)
{
    return tokens.first && tokens.first + 1 == tokens.end && tokens.first->type == TOKEN_NUMBER;
}

/* An argument's tokens, followed through the parameters that only pass it on. */
static TokenRange spelling_of(const Bindings *bindings, size_t index)
{
    while (bindings && index < bindings->count) {
        const TemplateArgument *argument = &bindings->arguments[index];
        const Decl *owner = argument->bindings ? argument->bindings->owner : NULL;
        const Decl *passed =
            owner && argument->tokens.first && argument->tokens.first + 1 == argument->tokens.end
                ? type_parameter_named((Decl *)owner, argument->tokens.first)
                : NULL;
        if (!passed)
            return argument->tokens;
        bindings = argument->bindings;
        index = type_parameter_index(passed);
    }
    return (TokenRange){0};
}

static Verdict match_list(Trial *trial, const Token *less, const Bindings *given);

/* Has `given` the pointers, the `const` and so on that the pattern asks for? */
static bool has_shape(const Decl *pattern, Type given)
{
    return type_is_known(given) && given.pointers >= pattern->pointers &&
           (given.is_const || !(pattern->flags & DECL_CONST)) &&
           (given.is_reference || !(pattern->flags & (DECL_REFERENCE | DECL_RVALUE))) &&
           (given.is_array || !(pattern->flags & DECL_ARRAY)) &&
           (given.is_callable || !(pattern->flags & DECL_CALLABLE));
}

/* For a pattern that names a type, or a template with a list of patterns. */
static Verdict match_named(Trial *trial, const Decl *pattern, Type given)
{
    const Token *name = pattern->type;
    while (name && (name->type == TOKEN_SCOPE || name[1].type == TOKEN_SCOPE))
        name++;
    if (name && name[1].type == TOKEN_LESS) {
        bool agrees =
            given.pointers == pattern->pointers &&
            given.is_const == ((pattern->flags & DECL_CONST) != 0) &&
            str_equal(token_text(name), given.form == TYPE_RECORD ? given.decl->name : given.name);
        return agrees ? match_list(trial, name + 1, given.bindings) : VERDICT_NO;
    }
    Type wanted = type_of_tokens(trial->view, trial->decl, pattern->extent, NULL);
    bool is_same = type_is_same(trial->view, wanted, given) && wanted.is_const == given.is_const &&
                   !given.is_callable;
    return is_same ? VERDICT_YES : VERDICT_NO;
}

static Verdict match_type(Trial *trial, const Decl *pattern, Type given)
{
    bool is_reference = (pattern->flags & (DECL_REFERENCE | DECL_RVALUE)) != 0;
    bool is_const = (pattern->flags & DECL_CONST) != 0;
    const Decl *parameter = type_parameter_named(trial->decl, pattern->type);
    int marks = pattern->pointers + is_const + is_reference;
    trial->detail += marks + (parameter ? 0 : NAMED_TYPE_DETAIL);
    bool takes_any = parameter && marks == 0 && !(pattern->flags & DECL_CALLABLE);
    if (!takes_any && !has_shape(pattern, given))
        return VERDICT_NO;
    if (!parameter)
        return match_named(trial, pattern, given);
    given.pointers -= pattern->pointers;
    given.is_const &= !is_const;
    given.is_reference &= !is_reference;
    given.is_callable &= !(pattern->flags & DECL_CALLABLE);
    trial->deduced[type_parameter_index(parameter)] = given;
    return VERDICT_YES;
}

/* `enable_if_t<...>` or `void_t<...>`: only the first can be worked out. */
static Verdict match_condition(Trial *trial, TokenRange item)
{
    if (!type_mentions(item, STR("enable_if")) && !type_mentions(item, STR("enable_if_t")))
        return VERDICT_PERHAPS;
    const Bindings *deduced =
        type_bind_known(trial->view, trial->decl, trial->deduced, trial->count, NULL);
    trial->detail++;
    return predicates_admit(trial->view, trial->decl, item, deduced);
}

static Verdict match_item(Trial *trial, TokenRange item, const Bindings *given, size_t index)
{
    if (token_spells(item.first, "true") || token_spells(item.first, "false")) {
        trial->detail++;
        Verdict verdict = predicates_of_argument(trial->view, given, index);
        return item.first->text[0] == 't' ? verdict : verdict_of_opposite(verdict);
    }
    if (is_number(item)) {
        trial->detail++;
        TokenRange spelled = spelling_of(given, index);
        return is_number(spelled)
                   ? verdict_of(str_equal(token_text(item.first), token_text(spelled.first)))
                   : VERDICT_PERHAPS;
    }
    Decl pattern;
    bool is_condition = item.first->type == TOKEN_TYPENAME || item.first->type == TOKEN_TYPEOF ||
                        (given && index >= given->count && item.first + 2 < item.end);
    if (is_condition || !parse_type(trial->decl, item, &pattern))
        return match_condition(trial, item);
    return match_type(trial, &pattern, type_bound(trial->view, given, index));
}

static Verdict match_list(Trial *trial, const Token *less, const Bindings *given)
{
    const Token *after = token_skip_angles(less);
    if (!after || !limits_enter(trial->view))
        return VERDICT_NO;
    Verdict verdict = VERDICT_YES;
    TokenRange rest = {less + 1, after - 1};
    size_t index = 0;
    for (; rest.first < rest.end && verdict != VERDICT_NO; index++) {
        TokenRange item = token_take_item(&rest, SPLIT_TYPES);
        verdict = verdict_of_both(verdict, match_item(trial, item, given, index));
    }
    limits_leave(trial->view);
    return given && index < given->count && after[-2].type != TOKEN_ELLIPSIS ? VERDICT_NO : verdict;
}

/* The name of the class that its first argument is; 0 for a pattern that fits more than that. */
static uint32_t first_class(Viewpoint *view, Decl *specialisation)
{
    const Token *after = token_skip_angles(specialisation->name_token + 1);
    TokenRange rest = {specialisation->name_token + 2, after ? after - 1 : NULL};
    const Decl *list = unit_template_parameters(specialisation);
    if (!after || (list && list->children.len))
        return 0;
    Type type = type_of_tokens(view, specialisation, token_take_item(&rest, SPLIT_TYPES), NULL);
    return type.form == TYPE_RECORD ? type.decl->hash : 0;
}

/* Those that might fit the first of the `given` arguments. A trait may have thousands. */
static Decls candidates_for(Viewpoint *view, const Decl *primary, const Bindings *given)
{
    const Decls *all = all_of(view, primary);
    MEMO(bool, are_grouped, MEMO_UNTIL_TRIM);
    bool *is_grouped = memo_find(view, are_grouped, (uintptr_t)all);
    if (!is_grouped && groups_are_worthwhile(all->len)) {
        is_grouped = memo_begin(view, are_grouped, (uintptr_t)all);
        vec_each (Decl *, each, all) {
            limits_renew(view);
            groups_add(view, all, first_class(view, *each), (Match){.decl = *each});
        }
        *is_grouped = true;
    }
    if (!is_grouped || !*is_grouped)
        return *all;
    Type first = type_bound(view, given, 0);
    Matches found = groups_get(view, all, 0);
    if (first.form == TYPE_RECORD && first.decl->hash)
        matches_append(view, &found, groups_get(view, all, first.decl->hash), 0);
    Decls decls = {0};
    vec_each (Match, match, &found)
        scratch_push(view, &decls, match->decl);
    return decls;
}

Type specialisations_choose(Viewpoint *view, Type type)
{
    if (type.form != TYPE_RECORD || (type.decl->flags & DECL_SPECIALISATION))
        return type;
    MEMO(Type, choices, MEMO_UNTIL_TRIM);
    uint64_t key = memo_key(type.bindings, view->file, 0);
    Type *chosen = memo_find(view, choices, key);
    if (chosen)
        return *chosen;
    chosen = memo_begin(view, choices, key);
    *chosen = type;
    Trial best = {.detail = -1};
    bool is_open = false;
    Decls candidates = candidates_for(view, type.decl, type.bindings);
    vec_each (Decl *, each, &candidates) {
        Trial trial = trial_of(view, *each);
        Verdict verdict = match_list(&trial, (*each)->name_token + 1, type.bindings);
        is_open |= verdict == VERDICT_PERHAPS;
        bool will_do = verdict == VERDICT_YES || (verdict == VERDICT_PERHAPS && !type.decl->body);
        if (will_do && trial.detail > best.detail)
            best = trial;
    }
    if (best.decl) {
        chosen->decl = best.decl;
        chosen->bindings =
            type_bind_known(view, best.decl, best.deduced, best.count, type.bindings);
    }
    chosen->is_open = is_open;
    return *chosen;
}

void specialisations_add_rivals(Viewpoint *view, Type chosen, Str name, Matches *out)
{
    bool is_primary = !(chosen.decl->flags & DECL_SPECIALISATION);
    const Bindings *given =
        is_primary || !chosen.bindings ? chosen.bindings : chosen.bindings->outer;
    if (!given || !given->owner)
        return;
    if (!is_primary)
        members_own(view, (Decl *)given->owner, given, name, WANT_ANY, out);
    Decls candidates = candidates_for(view, given->owner, given);
    vec_each (Decl *, each, &candidates) {
        Trial trial = trial_of(view, *each);
        if (*each != chosen.decl &&
            match_list(&trial, (*each)->name_token + 1, given) == VERDICT_PERHAPS)
            members_own(view, *each,
                        type_bind_known(view, *each, trial.deduced, trial.count, given), name,
                        WANT_ANY, out);
    }
}
