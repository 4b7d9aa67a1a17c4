/* What does the name at this position mean? Everything that wend knows about entities is asked
 * here, in any language, so that no two questions can disagree.
 *
 * A Resolver serves one thread and one snapshot, and remembers the files that it has read. All that
 * it returns lasts until resolver_trim() or resolver_free(). */
#ifndef WEND_RESOLVE_API_RESOLVE_H
#define WEND_RESOLVE_API_RESOLVE_H

#include "base/buffer.h"
#include "base/error.h"
#include "base/map.h"
#include "base/pool.h"
#include "config/settings.h"
#include "resolve/state/results.h"

/* `snapshot` and `settings` must outlive the resolver. */
Resolver *resolver_new(const Snapshot *snapshot, const Settings *settings);
void resolver_free(Resolver *resolver);

/* Trims it and turns it to another snapshot of the tree, or to the same one after a question was
 * cancelled. It keeps the parsed files that are the same in both, and after a mere edit what
 * includes what. The old
 * snapshot must last until this returns. */
void resolver_move(Resolver *resolver, const Snapshot *snapshot);

/* Long questions poll `cancel`, which may be NULL, and then give a part of their answer. */
void resolver_set_cancel(Resolver *resolver, const Cancel *cancel);

/* Words a limit that may have cut one of its answers short. False if none has. The limits that come
 * with Entities and Sites do not count, since the caller may make up for them with possible rows.
 * If it does not, it passes them to resolver_report(). */
bool resolver_notice(const Resolver *resolver, Error *notice);
void resolver_report(Resolver *resolver, LimitSet limits);

/* Likewise for a file that resolver_open() has failed on, unless it is gone. */
void resolver_report_unreadable(Resolver *resolver, Str path);

/* Ends the life of everything returned so far, and frees what is not worth keeping. It is cheap:
 * call it after each file of a scan, and after each question. */
void resolver_trim(Resolver *resolver);

/* The file at `path`, read at most once between trims. NULL on failure. */
Source *resolver_open(Resolver *resolver, Str path, Error *error);

/* A file that holds a copy of `text`, as if it stood at `path`. No other file includes it. Trim the
 * resolver before opening another text at the same path. */
Source *resolver_open_text(Resolver *resolver, Str path, Str text);

/* The identifier that covers `offset`. Its `name` is empty if there is none. It costs no lookup
 * in other files, except where a macro may define the name or the function around it. */
Site resolve_site(Resolver *resolver, Source *source, uint32_t offset);

/* False if the word at `offset` is surely no use of a member of a struct, though it may declare
 * one. It costs far less than resolve_site(), and errs only by saying yes. */
bool resolve_may_use_member(Resolver *resolver, Source *source, uint32_t offset);

/* Makes the role of a use exact, at the cost of lookups: a macro may assign or call its argument.
 */
void resolve_role(Resolver *resolver, Site *site);

/* Might this use write what it names, as `read_into(&x)` and `x.part = 1` might? */
bool resolve_may_write(Resolver *resolver, const Site *use);

/* The call that a sign of C++ may make: `+` has the name "operator+", and the bracket of
 * `: member(1)` the member's. The name is empty for any other. resolve_at() says what it calls. */
Site resolve_sign(Resolver *resolver, Source *source, uint32_t offset);

/* A name through which a class is constructed without being spelled: an alias, or a member of the
 * class `owner`. */
typedef struct {
    Str name;
    Str owner;
} Carrier;

typedef VEC(Carrier) CarrierList;

/* Appends those that are declared with the type that `site` names. */
void resolve_carriers(const Site *site, CarrierList *carriers);

/* The typedefs that are declared along with the tag that `definition` defines: both `T` and `P` in
 * `typedef struct tag {...} T, *P`. */
Entities resolve_typedefs(Resolver *resolver, const Site *definition);

/* Of a site in C or C++ whose file has been parsed; zeroed for any other. */
Condition resolve_condition(const Site *site);

/* The arms that the build surely leaves out, in order, without those inside another such. */
LeftOutArms resolve_left_out(Resolver *resolver, Source *source);

/* Does it stand in an arm of an #if that some builds leave out? */
bool resolve_is_conditional(const Site *site);

/* Is `override` or `final` written after the parameters of this method of C++? */
bool resolve_says_override(Resolver *resolver, const Entity *entity);

/* What the identifier or the #include path at `offset` may mean. None if the tree defines no such
 * thing. A name in a comment or a string means every entity of that name. */
Entities resolve_at(Resolver *resolver, Source *source, uint32_t offset);

/* Where the name at `site`, which may mean `meant`, leads besides: from a class to the constructor
 * that runs there, from a constructor to its class, and from a macro that is only another name,
 * as `#define state common.state` is, to what it names. */
Entities resolve_beyond(Resolver *resolver, const Site *site, const Entity *meant);

typedef struct {
    Str name;
    Str path; /* of its #define */
} MacroAlias;

typedef VEC(MacroAlias) AliasList;

/* Appends such macros for `name`. */
void resolve_aliases(Resolver *resolver, Str name, AliasList *aliases);

/* Appends the other names that imports may give it, as in `import { a as b }`. */
void resolve_imported_names(Resolver *resolver, const Entity *entity, Strs *names);

/* The name that such a macro makes of the entity's own where that is declared, or empty. */
Str resolve_real_name(Resolver *resolver, const Entity *entity);

/* If several programs define it: the file that does for the place where it was asked for. Else
 * FILE_NONE. The second function says whether a use that means `entity` surely links to that file.
 */
FileId resolve_rival_definition(Resolver *resolver, const Entity *entity);
bool resolve_links_to(Resolver *resolver, const Entity *entity, FileId definition);

/* Every entity of that name, without locals and arguments. `scope` is empty, or the end of their
 * scope, its parts joined by "::"; members that the scope inherits count too. */
Entities resolve_name(Resolver *resolver, Str scope, Str name);

/* The same without a scope, the one first that most uses of the name mean, and among equals the one
 * nearest to `folder`. It costs a sample of those uses. */
Entities resolve_name_by_use(Resolver *resolver, Str name, Str folder);

/* Puts namesakes that were asked for by name in order, by the signals that rank all answers. */
void resolve_rank(Resolver *resolver, Candidate *candidates, size_t count);

/* The folder in `path` that is named for an architecture, or empty. */
Str resolve_architecture(Resolver *resolver, Str path);

/* The places of all the entities of that name, where the index alone settles them and their order;
 * else none. It costs far less than resolve_name(), but gives no kind, scope or function. */
Sites resolve_name_from_tags(Resolver *resolver, Str name);

/* Its sort, if it is a member of a class in C or C++; else 0. */
uint8_t resolve_member_sort(Resolver *resolver, const Entity *entity);

/* Its definitions, best first, then its declarations. */
Sites resolve_sites(Resolver *resolver, const Entity *entity);

/* An alternative is a definition that this machine's build passes over, though another build takes
 * it: the PAGE_SIZE of arm64, or `#ifndef SIZE` / `#define SIZE 16`. The uses of its name resolve
 * to a namesake, and yet are possible references of it. Gives its path, or empty if it is none. */
Str resolve_alternative(Resolver *resolver, const Entity *entity);

/* Might the alternative at `path` replace `meant`, which a name in `source` resolves to? */
bool resolve_may_replace(Resolver *resolver, Str path, const Source *source, const Entity *meant);

/* Appends the only files that can refer to it, and returns true; false if any file might. */
bool resolve_reach(Resolver *resolver, const Entity *entity, Strs *paths);

/* A file's definitions in line order, without locals and arguments. */
Sites resolve_outline(Resolver *resolver, Source *source);
Sites resolve_outline_with_declarations(Resolver *resolver, Source *source);

/* Most of an outline's cost is in expanding macros. This leaves out what is defined by the uses of
 * macros that `focus`, which may be NULL, does not want. */
Sites resolve_outline_in_focus(Resolver *resolver, Source *source, const OutlineFocus *focus);

/* Of a site that defines or declares something. It costs lookups only for `auto`. */
Shape resolve_shape(const Site *site);

/* The type of a variable, a member or a function's result, through pointers and arrays; a type
 * stands for itself. A typedef is followed by what it names. Each is sure by itself, or not. */
Entities resolve_types(Resolver *resolver, const Entity *entity);

/* The members of that type. */
MemberSites resolve_members(Resolver *resolver, const Entity *entity);

/* The calls made in the body of the function or macro that `definition` defines. */
Sites resolve_calls(Resolver *resolver, const Site *definition);

/* The qualified name of the innermost function, class or namespace around `offset`, or empty.
 * A function's ends in "()". */
Str resolve_enclosing(Resolver *resolver, Source *source, uint32_t offset);

Entities resolve_bases(Resolver *resolver, const Entity *entity);
Entities resolve_derived(Resolver *resolver, const Entity *entity);

/* The methods that override a virtual method, and those that a method overrides, at any depth. */
Entities resolve_overriders(Resolver *resolver, const Entity *entity);
Entities resolve_overridden(Resolver *resolver, const Entity *entity);

/* Outside C and C++: what its attributes or decorators, or its language, say of such uses. */
UnspelledUse resolve_unspelled_use(Resolver *resolver, const Site *definition);

/* Is it a method that may override one of a base or an interface that the tree lacks? */
bool resolve_may_override_outside(Resolver *resolver, const Entity *entity);

/* The #include lines or the imports that lead to the file at `path`. Each site covers the written
 * path. */
Sites resolve_includers(Resolver *resolver, Str path);

/* Appends a phrase for each piece of evidence, joined by "; ". */
void resolve_explain(uint64_t evidence, Buffer *out);

#endif
