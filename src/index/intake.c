#include "index/intake.h"

#include "base/clock.h"
#include "base/map.h"
#include "base/memory.h"
#include "base/path.h"
#include "store/contents.h"
#include "syntax/c_parser/facts.h"
#include "syntax/dialects/symbols.h"
#include "syntax/table/languages.h"
#include "syntax/text/definers.h"
#include "tags/tagger.h"
#include "tree/file.h"

enum {
    ONLY_MACROS_BYTES = 64 * 1024,
    CLOCK_TICK_MS = 11,          /* the kernel stamps files with a clock this coarse, at worst */
    COARSE_CLOCK_TICK_MS = 2000, /* and some file systems keep whole seconds, or every other */
};

struct Intake {
    int root;
    Repository *repository;
    const Settings *settings;
    const Ctags *ctags;
    Tagger *tagger;
    Buffer text;
    Facts facts;
    Tags tags;
    Arena arena; /* of the tags that a dialect adds */
};

/* A file on its way in. */
typedef struct {
    const ListedFile *listed;
    FileInfo info;
    Str text;
    Str reason;
    Includes includes;
} Entry;

uint64_t intake_recipe(const Settings *settings)
{
    uint64_t recipe = str_hash(STR(PACKAGE_VERSION), 0);
    vec_each (const Mapping, mapping, &settings->extensions)
        recipe = str_hash(mapping->to, str_hash(mapping->from, recipe));
    for (size_t i = 0; language_at(i); i++)
        recipe = str_hash(str_of(language_at(i)->extensions),
                          str_hash(str_of(language_at(i)->name), recipe));
    return recipe;
}

uint64_t intake_untagged_stamp(const Ctags *ctags, const ListedFile *file)
{
    return map_key(file->stamp, ctags_identity(ctags));
}

Intake *intake_new(int root, Repository *repository, const Settings *settings, const Ctags *ctags)
{
    Intake *intake = memory_new(1, sizeof *intake);
    *intake =
        (Intake){.root = root, .repository = repository, .settings = settings, .ctags = ctags};
    intake->tagger = tagger_new(ctags);
    return intake;
}

void intake_free(Intake *intake)
{
    tagger_free(intake->tagger);
    facts_free(&intake->facts);
    vec_free(&intake->text);
    vec_free(&intake->tags);
    arena_free(&intake->arena);
    free(intake);
}

/* A second change within a tick of the first would leave the stamp as it is. So wait out a short
 * tick before reading; false if that is not enough, and the stamp cannot be trusted. */
static bool wait_until_settled(const ListedFile *file)
{
    int64_t age_ms = (clock_wall_ns() - file->changed_ns) / NS_PER_MS;
    if (file->changed_ns % ((int64_t)MS_PER_SECOND * NS_PER_MS) == 0)
        return age_ms > COARSE_CLOCK_TICK_MS;
    if (age_ms >= 0 && age_ms < CLOCK_TICK_MS)
        clock_sleep_ms(CLOCK_TICK_MS - (int)age_ms);
    return age_ms >= 0;
}

static bool has_declarations(const Facts *facts)
{
    return str_trim((Str){facts->skeleton.items, facts->skeleton.len}).len > 0;
}

static void read_facts(Intake *intake, Entry *entry, Family family)
{
    Facts *facts = &intake->facts;
    facts_read(facts, entry->text, family);
    entry->includes = facts->includes;
    entry->reason = str_of(facts->limit_passed);
    if (family != FAMILY_ASSEMBLY && entry->text.len >= ONLY_MACROS_BYTES &&
        !has_declarations(facts))
        entry->info.flags |= FILE_ONLY_MACROS;
}

/* Finds what wend can by itself, and returns what ctags is to read: no text, if nothing. */
static TagRequest prepare(Intake *intake, Entry *entry)
{
    const Language *language = entry->info.language;
    TagRequest request = {.text = entry->text, .family = language_family(language)};
    if (!language) {
        request.base_name = path_base(entry->info.path);
        return ctags_claims_name(intake->ctags, request.base_name.ptr) ? request : (TagRequest){0};
    }
    if (request.family != FAMILY_OTHER)
        read_facts(intake, entry, request.family);
    if (request.family != FAMILY_OTHER && request.family != FAMILY_ASSEMBLY) {
        const Facts *facts = &intake->facts;
        return (TagRequest){
            .text = {facts->skeleton.items, has_declarations(facts) ? facts->skeleton.len : 0},
            .family = facts->is_cxx ? FAMILY_CXX : FAMILY_C,
            .parser = facts->is_cxx ? "C++" : "C",
        };
    }
    if (language->definers)
        definers_read(language, entry->text, &intake->tags);
    request.parser = language->ctags;
    bool wanted = request.parser && !language->definers && !language_has(language, LANGUAGE_DATA) &&
                  ctags_has_parser(intake->ctags, request.parser);
    return wanted ? request : (TagRequest){0};
}

/* Only a quick failure is worth repeating at every check. */
static void note_tagging(const Intake *intake, Entry *entry, Tagging result)
{
    if (result == TAGGING_DONE || result == TAGGING_STOPPED)
        return;
    entry->reason = result == TAGGING_TOO_LARGE   ? STR("no definitions: too large for ctags")
                    : result == TAGGING_TIMED_OUT ? STR("no definitions: ctags took too long")
                                                  : STR("no definitions: ctags failed");
    if (result == TAGGING_FAILED) {
        entry->info.stamp = 0;
    } else {
        entry->info.flags |= FILE_UNTAGGED;
        entry->info.stamp = intake_untagged_stamp(intake->ctags, entry->listed);
    }
}

static bool analyse(Intake *intake, Entry *entry, Batch *batch, const Cancel *cancel, Error *error)
{
    if (!entry->info.language || language_is_lisp_in_disguise(entry->info.path, entry->text))
        entry->info.language = contents_language(intake->settings, entry->info.path, entry->text);
    TagRequest request = prepare(intake, entry);
    if (request.text.len > 0)
        tagger_submit(intake->tagger, &request, cancel);
    batch_add_words(batch, entry->text);
    if (language_family(entry->info.language) != FAMILY_OTHER)
        vec_each (Tag, tag, &intake->facts.tags)
            vec_push(&intake->tags, *tag);
    Tagging result = request.text.len > 0
                         ? tagger_collect(intake->tagger, &intake->tags, cancel, error)
                         : TAGGING_DONE;
    note_tagging(intake, entry, result);
    const Language *language = entry->info.language;
    if (result == TAGGING_DONE && language && language->dialect)
        symbols_complete(language, entry->text, &intake->arena, &intake->tags);
    return result != TAGGING_STOPPED;
}

static BlobReading read_listed(Intake *intake, const ListedFile *file, const Cancel *cancel,
                               Error *cause)
{
    if (file->blob)
        return repository_try_blob(intake->repository, str_of(file->blob), &intake->text, cancel,
                                   cause);
    return file_read_source(intake->root, file->path.ptr, &intake->text, cause) ? BLOB_READ
                                                                                : BLOB_NO_TEXT;
}

bool intake_add(Intake *intake, const ListedFile *file, Batch *batch, const Cancel *cancel,
                Error *error)
{
    Entry entry = {
        .listed = file,
        .info = {.path = file->path,
                 .language = contents_language(intake->settings, file->path, (Str){0}),
                 .size_bytes = file->size_bytes,
                 .flags = file->ignored ? FILE_IGNORED : 0,
                 .stamp = wait_until_settled(file) ? file->stamp : 0},
    };
    intake->tags.len = 0;
    arena_free(&intake->arena);
    Error cause;
    BlobReading reading = file->problem ? BLOB_NO_TEXT : read_listed(intake, file, cancel, &cause);
    if (reading == BLOB_MISSING)
        return error_set(error, "cannot read %s: %s", file->path.ptr, cause.message);
    if (file->blob && reading == BLOB_READ)
        entry.info.size_bytes = intake->text.len;
    if (reading == BLOB_NO_TEXT) {
        entry.info.flags |= FILE_SKIPPED;
        entry.reason = str_of(file->problem ? file->problem : cause.message);
    } else if (file_is_binary(buffer_str(&intake->text))) {
        entry.info.flags |= FILE_BINARY;
    } else {
        entry.text = buffer_str(&intake->text);
        if (!analyse(intake, &entry, batch, cancel, error))
            return false;
    }
    batch_add_file(batch, entry.info, entry.reason, &entry.includes, &intake->tags);
    return true;
}

const Tags *intake_tag_text(Intake *intake, Str path, Str text, const Cancel *cancel, Error *error)
{
    Entry entry = {.listed = &(ListedFile){.path = path}, .info.path = path, .text = text};
    intake->tags.len = 0;
    Batch *batch = batch_new();
    bool done = analyse(intake, &entry, batch, cancel, error) &&
                (entry.reason.len == 0 || error_set(error, "%.*s", STR_ARG(entry.reason)));
    batch_free(batch);
    return done ? &intake->tags : NULL;
}

bool intake_add_text(Intake *intake, Str path, Str text, Batch *batch, Error *error)
{
    Entry entry = {.listed = &(ListedFile){.path = path},
                   .info = {.path = path, .size_bytes = text.len},
                   .text = text};
    intake->tags.len = 0;
    arena_free(&intake->arena);
    if (!analyse(intake, &entry, batch, NULL, error))
        return false;
    batch_add_file(batch, entry.info, entry.reason, &entry.includes, &intake->tags);
    return true;
}
