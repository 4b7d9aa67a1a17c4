#include "query/search/hits.h"

/* For more names, one scan for every word costs less than a scan for each. */
enum { MOST_SEPARATE_SCANS = 24, SCANNERS_KEPT = 64 };

static void free_scanners(HitFinder *finder)
{
    for (size_t i = 0; i < finder->scanners.capacity; i++)
        word_scanner_free(finder->scanners.slots[i].value);
    map_free(&finder->scanners);
}

void hit_finder_free(HitFinder *finder)
{
    free_scanners(finder);
    word_scanner_free(finder->any_word);
    vec_free(&finder->offsets);
    vec_free(&finder->hits);
}

static WordScanner *scanner_for(HitFinder *finder, Str name, Error *error)
{
    uint64_t key = str_hash(name, 0);
    WordScanner *scanner = map_get(&finder->scanners, key);
    if (scanner)
        return scanner;
    if (finder->scanners.len == SCANNERS_KEPT)
        free_scanners(finder);
    scanner = word_scanner_new(name, error);
    if (scanner)
        map_put(&finder->scanners, key, scanner);
    return scanner;
}

static bool scan(HitFinder *finder, WordScanner *scanner, Str text, Error *error)
{
    finder->offsets.len = 0;
    return scanner && word_scan(scanner, text, &finder->offsets, error);
}

static bool scan_every_word(HitFinder *finder, const Search *search, Str text, Error *error)
{
    if (!finder->any_word)
        finder->any_word = word_scanner_new_for_all(error);
    if (!scan(finder, finder->any_word, text, error))
        return false;
    vec_each (uint32_t, offset, &finder->offsets) {
        const size_t *number = map_get(&search->name_numbers, str_hash(word_at(text, *offset), 0));
        if (number && !search->names.items[*number].is_idle)
            vec_push(&finder->hits, (Hit){*offset, (uint32_t)*number, NULL});
    }
    return true;
}

static int compare_hits(const void *first, const void *second)
{
    const Hit *a = first;
    const Hit *b = second;
    if (a->offset != b->offset)
        return a->offset < b->offset ? -1 : 1;
    return (b->own != NULL) - (a->own != NULL);
}

bool hit_finder_run(HitFinder *finder, const Search *search, const Source *source, Error *error)
{
    finder->hits.len = 0;
    size_t sought = 0;
    vec_each (const SoughtName, name, &search->names)
        sought += !name->is_idle;
    bool scans_every_word = sought > MOST_SEPARATE_SCANS;
    if (scans_every_word && !scan_every_word(finder, search, source->text, error))
        return false;
    for (uint32_t number = 0; number < search->names.len; number++) {
        const SoughtName *name = &search->names.items[number];
        if (name->is_idle || (scans_every_word && word_at(name->text, 0).len == name->text.len))
            continue;
        if (!scan(finder, scanner_for(finder, name->text, error), source->text, error))
            return false;
        vec_each (uint32_t, offset, &finder->offsets)
            vec_push(&finder->hits, (Hit){*offset, number, NULL});
    }
    const OwnSite *first = map_get(&search->own_sites, str_hash(source->path, 0));
    for (const OwnSite *own = first; own; own = own->next)
        if ((size_t)own->offset + own->length <= source->text.len) /* the file may have changed */
            vec_push(&finder->hits, (Hit){own->offset, own->name, own});
    if (sought > 1 || first)
        vec_sort(&finder->hits, compare_hits);
    return true;
}
