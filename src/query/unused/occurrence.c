#include "query/unused/occurrence.h"

#include "query/unused/attributes.h"
#include "syntax/c_parser/decl.h"

static bool is_c_or_cxx(const Source *source)
{
    Family family = language_family(source->language);
    return family != FAMILY_OTHER && family != FAMILY_ASSEMBLY;
}

/* "shop.tax.Rate" and "shop.cli:main", as settings name what is to be loaded. */
static bool ends_path(Str text, const Span *string, uint32_t offset, Str name)
{
    Str before = str_slice(text, string->offset + 1, offset);
    return offset + name.len + 1 == string->offset + string->length && before.len > 1 &&
           str_is_one_of(before.ptr[before.len - 1], ".:") && !str_contains(before, STR(" "));
}

/* `getattr(x, "f")` in its own language, and `"-Wl,-u,f"` in another. */
static UseReason reason_of_string(SearchedFile *file, const NamesakeGroup *group, uint32_t offset)
{
    const Source *source = file->source;
    if (!file->has_strings)
        spans_scan(source->language, source->text, 1 << SPAN_STRING, &file->strings);
    file->has_strings = true;
    const Span *string = spans_at(&file->strings, offset);
    if (!string)
        return REASON_NONE;
    if (string->length == group->name.len + 2 ||
        (group->sample->language == source->language &&
         ends_path(source->text, string, offset, group->name)))
        return REASON_NAMED_BY_STRING;
    bool is_build_file = !source->language || !source->language->dialect;
    return is_build_file && !candidate_is_like(group->sample, source->language)
               ? REASON_OTHER_LANGUAGE
               : REASON_NONE;
}

static void weigh_mention(SearchedFile *file, NamesakeGroup *group, const Site *site)
{
    const Language *language = file->source->language;
    bool has_reflection = language == group->sample->language && language && language->dialect;
    if (!candidate_is_symbol(group->sample) && !has_reflection)
        return;
    namesakes_mark_all(
        group, is_c_or_cxx(file->source)
                   ? attributes_of_mention(&file->tokens, file->macros, site->offset, group->name)
                   : reason_of_string(file, group, site->offset));
}

static bool is_surely_type(SearchedFile *file, const Token *word)
{
    if (token_is_record_key(word - 1) || word[-1].type == TOKEN_SCOPE ||
        token_type_of_word(token_text(word), true) != TOKEN_NAME ||
        str_ends_with(token_text(word), STR("_t")))
        return true;
    Entities meanings =
        resolve_at(file->resolver, file->source, (uint32_t)(word->text - file->source->text.ptr));
    return meanings.len && kind_is_type(meanings.items[0].kind);
}

/* `emit f(x);` and `RETURN x;` read like declarations of locals, and `REGISTER(f) {` like an
 * old-style parameter. */
static bool may_be_misread(SearchedFile *file, const Site *site)
{
    bool is_parameter = str_equal(site->kind, kind_name(KIND_ARGUMENT));
    bool is_statement = str_equal(site->kind, kind_name(KIND_LOCAL)) ||
                        (site->role == ROLE_DECLARATION && site->in.len);
    const Token *name =
        is_parameter || is_statement ? file_tokens_at(&file->tokens, site->offset) : NULL;
    if (!name)
        return false;
    const Token *before = name - 1;
    if (is_parameter)
        return !file_tokens_directive_at(&file->tokens, site->offset) &&
               (before->type == TOKEN_OPEN_PAREN || before->type == TOKEN_COMMA);
    while (token_is_pointer_mark(before))
        before--;
    return before->type == TOKEN_NAME && !is_surely_type(file, before);
}

/* `const {size} = box` defines a variable, and reads a member. */
static void weigh_pattern(SearchedFile *file, NamesakeGroup *group, const Site *site)
{
    if ((group->sample->kind != KIND_MEMBER && group->sample->kind != KIND_METHOD) ||
        !str_list_has("local argument variable constant", site->kind))
        return;
    Entities meanings = resolve_at(file->resolver, file->source, site->offset);
    for (size_t i = 0; i < meanings.len; i++) {
        Kind kind = meanings.items[i].kind;
        if (kind == KIND_MEMBER || kind == KIND_METHOD)
            namesakes_mark_entity(file->table, group, meanings.items[i].key, REASON_REFERENCED);
    }
}

static void weigh_declaration(SearchedFile *file, NamesakeGroup *group, const Site *site)
{
    /* Rust declares a function of C in an `extern` block. */
    if (!candidate_is_like(group->sample, file->source->language) && site->role == ROLE_DECLARATION)
        namesakes_mark_all(group, REASON_OTHER_LANGUAGE);
    if (!is_c_or_cxx(file->source)) {
        weigh_pattern(file, group, site);
        return;
    }
    /* C reaches a member only through `.` or `->`, and no declaration looks like that. */
    bool is_in_reach = !group->sample->member_sort ||
                       language_family(group->sample->language) == FAMILY_CXX ||
                       language_family(file->source->language) != FAMILY_C;
    if (is_in_reach && may_be_misread(file, site))
        namesakes_mark_all(group, REASON_MISREAD);
    if (site->role != ROLE_DECLARATION || !candidate_is_symbol(group->sample))
        return;
    UseReason reason = attributes_of_declaration(&file->tokens, file->macros, site->offset);
    Entities meanings =
        reason ? resolve_at(file->resolver, file->source, site->offset) : (Entities){0};
    for (size_t i = 0; i < meanings.len; i++)
        namesakes_mark_entity(file->table, group, meanings.items[i].key, reason);
}

/* A default is there for the builds in which its name means nothing else. */
static void weigh_alternatives(SearchedFile *file, const NamesakeGroup *group, Entities meanings)
{
    for (const CandidateLink *link = group->alternatives; link; link = link->next) {
        UnusedCandidate *candidate = link->candidate;
        if (reason_is_use(candidate_reason(candidate)))
            continue;
        if (meanings.len && resolve_may_replace(file->resolver, candidate->alternative,
                                                file->source, meanings.items))
            candidate_raise_reason(&candidate->reason, REASON_REFERENCED);
        else if (!meanings.any_member && candidate_is_like(candidate, file->source->language))
            candidate_raise_reason(&candidate->reason, REASON_TWIN);
    }
}

static void weigh_use(SearchedFile *file, NamesakeGroup *group, const Site *site)
{
    const UnusedCandidate *sample = group->sample;
    Entities meanings = resolve_at(file->resolver, file->source, site->offset);
    for (size_t i = 0; i < meanings.len; i++)
        namesakes_mark_entity(file->table, group, meanings.items[i].key, REASON_REFERENCED);
    if (meanings.any_member & sample->member_sort)
        namesakes_mark_all(group, REASON_REFERENCED);
    weigh_alternatives(file, group, meanings);
    const Entity *meant = meanings.len ? meanings.items : NULL;
    if (!candidate_is_like(sample, file->source->language)) {
        if (candidate_is_symbol(sample) && (!meant || !meant->sure))
            namesakes_mark_all(group, REASON_OTHER_LANGUAGE);
        return;
    }
    if (!meant && is_c_or_cxx(file->source))
        weigh_mention(file, group, site); /* it may stand in a #pragma */
    if (meanings.is_cut_short)
        namesakes_mark_all(group, REASON_UNCLEAR_USE);
    if (meanings.any_member || meanings.is_outside)
        return;
    if (!meant ||
        (!meant->sure && resolve_member_sort(file->resolver, meant) == sample->member_sort))
        namesakes_mark_all(group, REASON_UNCLEAR_USE);
    else
        namesakes_mark_twins(file->table, group, meant, REASON_TWIN);
}

/* A module-definition file of Windows shares its extension with fragments of C. */
static bool lists_exports(const Source *source)
{
    enum { HEAD_BYTES = 4096 };
    Str head = str_slice(source->text, 0, HEAD_BYTES);
    return str_ends_with(source->path, STR(".def")) &&
           str_find_name(head, STR("EXPORTS"), 0) < head.len;
}

void occurrence_weigh(SearchedFile *file, NamesakeGroup *group, const Site *site)
{
    if (candidate_is_symbol(group->sample) && lists_exports(file->source))
        namesakes_mark_all(group, REASON_NAMED_TO_LINKER);
    else if (site->role == ROLE_MENTION)
        weigh_mention(file, group, site);
    else if (role_declares(site->role))
        weigh_declaration(file, group, site);
    else
        weigh_use(file, group, site);
}

void occurrence_free_file(SearchedFile *file)
{
    file_tokens_free(&file->tokens);
    vec_free(&file->strings);
}
