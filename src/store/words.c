#include "store/words.h"

#include "base/memory.h"
#include "base/name_hash.h"

#if defined(__x86_64__) && defined(__GNUC__) && !defined(WEND_PORTABLE)
#include <immintrin.h>
#define HAVE_X86_VECTORS 1
#endif

enum {
    BLOCK_BYTES = 64, /* one bit of a mask for each */
    CHUNK_BLOCKS = 64,
    CHUNK_BYTES = BLOCK_BYTES * CHUNK_BLOCKS,
    EDGES_UNROLLED = 8,
    RADIX_BITS = 11,
    RADIX_PASSES = 3,
};

/* Sets a bit in `masks` for each name byte in `blocks` blocks of `text`. */
typedef void Classifier(const char *text, size_t blocks, uint64_t *masks);

static bool is_word_byte(char byte)
{
    return str_is_name_byte((unsigned char)byte) && byte != '$';
}

static void classify_portable(const char *text, size_t blocks, uint64_t *masks)
{
    for (size_t block = 0; block < blocks; block++, text += BLOCK_BYTES) {
        uint64_t mask = 0;
        for (unsigned i = 0; i < BLOCK_BYTES; i++)
            mask |= (uint64_t)is_word_byte(text[i]) << i;
        masks[block] = mask;
    }
}

#ifdef HAVE_X86_VECTORS

/* The compiler's vector types let one expression serve both widths. A byte outside ASCII has its
 * top bit set already, and that is the bit that makes the mask. */
typedef unsigned char Bytes16 __attribute__((vector_size(16)));
typedef unsigned char Bytes32 __attribute__((vector_size(32)));

#define NAME_BYTES(Type, bytes) \
    ((bytes) | (Type)((((bytes) | 0x20) - 'a' < 26) | ((bytes) - '0' < 10) | ((bytes) == '_')))

static void classify_sse2(const char *text, size_t blocks, uint64_t *masks)
{
    for (size_t block = 0; block < blocks; block++, text += BLOCK_BYTES) {
        uint64_t mask = 0;
        for (size_t at = 0; at < BLOCK_BYTES; at += sizeof(Bytes16)) {
            Bytes16 bytes;
            memcpy(&bytes, text + at, sizeof bytes);
            mask |= (uint64_t)_mm_movemask_epi8((__m128i)NAME_BYTES(Bytes16, bytes)) << at;
        }
        masks[block] = mask;
    }
}

__attribute__((target("avx2"))) static void classify_avx2(const char *text, size_t blocks,
                                                          uint64_t *masks)
{
    for (size_t block = 0; block < blocks; block++, text += BLOCK_BYTES) {
        uint64_t mask = 0;
        for (size_t at = 0; at < BLOCK_BYTES; at += sizeof(Bytes32)) {
            Bytes32 bytes;
            memcpy(&bytes, text + at, sizeof bytes);
            uint32_t bits = (uint32_t)_mm256_movemask_epi8((__m256i)NAME_BYTES(Bytes32, bytes));
            mask |= (uint64_t)bits << at;
        }
        masks[block] = mask;
    }
}

#endif

static Classifier *const classifiers[] = {
    [WORDS_PORTABLE] = classify_portable,
#ifdef HAVE_X86_VECTORS
    [WORDS_SSE2] = classify_sse2,
    [WORDS_AVX2] = classify_avx2,
#endif
};

WordsMethod words_best_method(void)
{
#ifdef HAVE_X86_VECTORS
    return __builtin_cpu_supports("avx2") ? WORDS_AVX2 : WORDS_SSE2;
#else
    return WORDS_PORTABLE;
#endif
}

uint32_t words_hash(Str word)
{
    return name_hash(word.ptr, word.len, word.len);
}

static bool is_digit(char byte)
{
    return (unsigned)(byte - '0') < 10;
}

/* Appends the offset of each set bit, and returns the new end. It writes a few too many, rather
 * than test for the last. */
static inline uint32_t *put_edges(uint32_t *edges, uint64_t bits, uint32_t offset)
{
    while (bits) {
        for (unsigned i = 0; i < EDGES_UNROLLED; i++) {
            *edges = offset + (uint32_t)__builtin_ctzll(bits | (uint64_t)1 << (BLOCK_BYTES - 1));
            edges += bits != 0;
            bits &= bits - 1;
        }
    }
    return edges;
}

/* `edges` holds the start and the end of each of `count` runs of name bytes. */
static void add_runs(Words *words, Str text, const uint32_t *edges, size_t count, uint32_t file)
{
    vec_reserve(&words->postings, count + 1);
    uint64_t *out = words->postings.items + words->postings.len;
    for (size_t i = 0; i < count; i++) {
        uint32_t start = edges[2 * i];
        uint32_t hash = name_hash(text.ptr + start, edges[2 * i + 1] - start, text.len - start);
        uint64_t posting = (uint64_t)hash << 32 | file;
        uint64_t *recent = &words->recent[hash % WORDS_RECENT];
        bool is_word = !is_digit(text.ptr[start]);
        *out = posting;
        out += is_word & (*recent != ~posting);
        *recent = is_word ? ~posting : *recent;
    }
    words->postings.len = (size_t)(out - words->postings.items);
}

/* Classifies a chunk, and returns its number of blocks. The last one ends in padding. */
static size_t classify_chunk(Str rest, WordsMethod method, uint64_t masks[CHUNK_BLOCKS])
{
    size_t blocks = rest.len < CHUNK_BYTES ? rest.len / BLOCK_BYTES : CHUNK_BLOCKS;
    classifiers[method](rest.ptr, blocks, masks);
    if (blocks == CHUNK_BLOCKS)
        return blocks;
    char padded[BLOCK_BYTES] = {0};
    memcpy(padded, rest.ptr + blocks * BLOCK_BYTES, rest.len % BLOCK_BYTES);
    classifiers[method](padded, 1, masks + blocks);
    return blocks + 1;
}

void words_add_text(Words *words, Str text, uint32_t file, WordsMethod method)
{
    uint64_t masks[CHUNK_BLOCKS];
    uint32_t edges[CHUNK_BYTES + 2] = {0};
    uint64_t in_word = 0; /* if so, its start is carried over in `edges[0]` */
    for (size_t offset = 0; text.len > 0 && offset <= text.len; offset += CHUNK_BYTES) {
        size_t blocks = classify_chunk((Str){text.ptr + offset, text.len - offset}, method, masks);
        uint32_t *end = edges + in_word;
        for (size_t block = 0; block < blocks; block++) {
            uint64_t mask = masks[block];
            end = put_edges(end, mask ^ (mask << 1 | in_word),
                            (uint32_t)(offset + block * BLOCK_BYTES));
            in_word = mask >> (BLOCK_BYTES - 1);
        }
        add_runs(words, text, edges, (size_t)(end - edges) / 2, file);
        if (in_word)
            edges[0] = end[-1];
    }
}

void words_add_hash(Words *words, uint32_t hash, uint32_t file)
{
    vec_push(&words->postings, (uint64_t)hash << 32 | file);
}

static size_t radix_digit(uint64_t posting, unsigned pass)
{
    return (size_t)(posting >> (32 + pass * RADIX_BITS)) & ((1U << RADIX_BITS) - 1);
}

void words_sort(Words *words)
{
    size_t count = words->postings.len;
    uint64_t *from = words->postings.items;
    uint64_t *to = memory_resize(NULL, count, sizeof *to);
    size_t starts[RADIX_PASSES][(1 << RADIX_BITS) + 1] = {{0}};
    for (size_t i = 0; i < count; i++)
        for (unsigned pass = 0; pass < RADIX_PASSES; pass++)
            starts[pass][radix_digit(from[i], pass) + 1]++;
    for (unsigned pass = 0; pass < RADIX_PASSES; pass++) {
        for (size_t digit = 1; digit < COUNT_OF(starts[pass]); digit++)
            starts[pass][digit] += starts[pass][digit - 1];
        for (size_t i = 0; i < count; i++)
            to[starts[pass][radix_digit(from[i], pass)]++] = from[i];
        uint64_t *sorted = to;
        to = from;
        from = sorted;
    }
    free(to);
    words->postings = (Postings){from, count, count};
}

Str words_longest(Str text)
{
    Str longest = {0};
    for (size_t start = 0, end = 0; start < text.len; start = end + 1) {
        for (end = start; end < text.len && is_word_byte(text.ptr[end]);)
            end++;
        if (end - start > longest.len && !is_digit(text.ptr[start]))
            longest = str_slice(text, start, end);
    }
    return longest;
}
