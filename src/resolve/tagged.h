/* The resolver for languages that are known through their tags: all but C and C++. Each function
 * answers for such files what its namesake in resolve.h promises; only resolve/ calls them. */
#ifndef WEND_RESOLVE_TAGGED_H
#define WEND_RESOLVE_TAGGED_H

#include "resolve/resolve.h"

/* A Resolver has one, and trims and frees it along with itself. */
typedef struct Tagged Tagged;

/* One definition or declaration in such a file. A name can have thousands, so a place costs no
 * reading of its file until tagged_place_site() is asked. */
typedef struct {
    EntityKey key;
    Str name;
    Kind kind;
    Str kind_name;
    Str scope;
    Str path;
    uint32_t line;
    uint32_t offset; /* in bytes; 0 if only the line is known */
    bool is_declaration;
    bool is_local; /* no other file can refer to it */
    bool sure;
    uint64_t evidence;
} TaggedPlace;

typedef VEC(TaggedPlace) TaggedPlaces;

/* Reads files through resolver_open(). */
Tagged *tagged_new(Resolver *resolver, const Snapshot *snapshot, const Settings *settings);
void tagged_trim(Tagged *tagged);
void tagged_free(Tagged *tagged);

Site tagged_site(Tagged *tagged, Source *source, uint32_t offset);

/* Its `source` is NULL if the file cannot be read. */
Site tagged_place_site(Tagged *tagged, const TaggedPlace *place);

/* These two append places, best first; those of one entity share a key. Where they find none, the
 * caller tries the name in C and C++. Assembly is the caller's, but for tagged_site(). */
void tagged_at(Tagged *tagged, Source *source, uint32_t offset, TaggedPlaces *out);
void tagged_named(Tagged *tagged, Str scope, Str name, TaggedPlaces *out);

/* The direct bases of the class that `definition` defines, and the classes derived from it. */
void tagged_bases(Tagged *tagged, const Site *definition, TaggedPlaces *out);
void tagged_derived(Tagged *tagged, const Site *definition, TaggedPlaces *out);

/* The methods that override the one that `definition` defines, and those that it overrides. */
void tagged_overriders(Tagged *tagged, const Site *definition, TaggedPlaces *out);
void tagged_overridden(Tagged *tagged, const Site *definition, TaggedPlaces *out);

bool tagged_may_override_outside(Tagged *tagged, const Site *definition);

Sites tagged_outline(Tagged *tagged, Source *source);
Sites tagged_calls(Tagged *tagged, const Site *definition);
Str tagged_enclosing(Tagged *tagged, Source *source, uint32_t offset);

#endif
