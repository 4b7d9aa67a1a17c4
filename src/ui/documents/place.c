#include "ui/documents/place.h"

/* A line like "}" says little about where it stands. */
enum { TELLING_BYTES = 4, TELLING = 1, LIKENESS_LEAST = 6 };

static const struct {
    int distance;
    unsigned weight;
} neighbours[PLACE_FINGERPRINTS] = {{0, 5}, {-1, 2}, {1, 2}, {-2, 1}, {2, 1}};

/* Stored with marks, so it must not change. It ignores the indent, and is never 0. */
static uint32_t fingerprint(Str line)
{
    Str text = str_trim(line);
    return (uint32_t)str_hash(text, 0) << 2 | 2 | (text.len >= TELLING_BYTES ? TELLING : 0);
}

static uint32_t indent_of(Str line)
{
    Str text = str_trim(line);
    return text.len ? (uint32_t)(text.ptr - line.ptr) : 0;
}

Place place_on_line(Str path, uint32_t line, uint32_t column, Str line_text)
{
    return (Place){path,           line, column, indent_of(line_text), {fingerprint(line_text)},
                   .version = NULL};
}

Place place_in(const TextDocument *document, uint32_t line, uint32_t column)
{
    Place place = place_on_line(document->path, line, column, document_line(document, line));
    for (size_t i = 1; i < PLACE_FINGERPRINTS; i++)
        place.fingerprints[i] =
            fingerprint(document_line(document, line + (uint32_t)neighbours[i].distance));
    place.version = document->version;
    return place;
}

Place place_of_target(Target target, const Version *version)
{
    return (Place){
        .path = target.path, .line = target.line, .column = target.column, .version = version};
}

static unsigned weight_of(const Place *place, size_t neighbour)
{
    uint32_t print = place->fingerprints[neighbour];
    return print == 0 ? 0 : neighbours[neighbour].weight * (print & TELLING ? 2 : 1);
}

static unsigned likeness(const Place *place, const TextDocument *document, uint32_t line)
{
    Place candidate = place_in(document, line, 0);
    unsigned sum = 0;
    for (size_t i = 0; i < PLACE_FINGERPRINTS; i++)
        sum += candidate.fingerprints[i] == place->fingerprints[i] ? weight_of(place, i) : 0;
    return sum;
}

static uint32_t most_similar_line(const Place *place, const TextDocument *document, uint32_t start)
{
    unsigned perfect = 0;
    for (size_t i = 0; i < PLACE_FINGERPRINTS; i++)
        perfect += weight_of(place, i);
    uint32_t lines = document_lines(document);
    uint32_t best_line = start;
    unsigned best = LIKENESS_LEAST - 1;
    /* Outward from the start: 0, +1, -1, +2, ... */
    for (int64_t step = 0; best < perfect && step <= 2 * (int64_t)lines; step++) {
        int64_t line = start + (step % 2 ? (step + 1) / 2 : -step / 2);
        unsigned score = line >= 1 && line <= lines ? likeness(place, document, (uint32_t)line) : 0;
        if (score > best) {
            best = score;
            best_line = (uint32_t)line;
        }
    }
    return best_line;
}

Place place_find(Place place, const TextDocument *document)
{
    place.path = document->path;
    if (document->is_loading)
        return place;
    uint32_t lines = document_lines(document);
    uint32_t line = most_similar_line(&place, document,
                                      place.line < 1       ? 1
                                      : place.line > lines ? lines
                                                           : place.line);
    Place found = place_in(document, line, place.column);
    found.other_line = place.other_line;
    if (place.column == 0)
        found.column = found.indent_bytes + 1;
    else if (place.fingerprints[0] && place.column > place.indent_bytes)
        found.column = place.column - place.indent_bytes + found.indent_bytes;
    return found;
}

bool place_is_in(Place place, const TextDocument *document)
{
    Place found = place_find(place, document);
    return found.fingerprints[0] == place.fingerprints[0] ||
           likeness(&place, document, found.line) >= LIKENESS_LEAST;
}
