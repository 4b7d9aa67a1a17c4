#include "resolve/rank/conditions.h"

#include "base/path.h"
#include "resolve/includes/visibility.h"
#include "resolve/state/tags.h"

#include <ctype.h>
#include <strings.h>

/* Operating systems, as file names and conditions spell them. */
#define NOT_POSIX "win win32 win64 windows msc msvc mingw mingw32 cygwin"
#ifdef __linux__
#define THIS_SYSTEM "linux"
#define OTHER_SYSTEMS \
    NOT_POSIX " apple darwin macos osx bsd freebsd openbsd netbsd aix sunos solaris zos os390"
#else
#define THIS_SYSTEM ""
#define OTHER_SYSTEMS NOT_POSIX
#endif

enum { IS_64_BIT = sizeof(void *) > 4 };

bool conditions_is_fallback(const Decl *decl)
{
    const Directives *directives = &decl->unit->directives;
    const Directive *arm = directives_arm_at(directives, decl->name_token->text);
    for (; arm; arm = directives_outer_arm(directives, arm)) {
        const Directive *opening = &directives->items[arm->group];
        if (arm == opening ? arm->negated && str_equal(arm->subject, decl->name)
                           : !opening->negated && str_equal(opening->subject, decl->name))
            return true;
    }
    return false;
}

static bool is_weak(const Decl *decl)
{
    for (const Token *at = decl->extent.first;
         kind_is_function(decl->kind) && at < decl->name_token; at++)
        if (str_list_has("weak __weak __weak__", token_text(at)))
            return true;
    return false;
}

static bool is_disabled(const Decl *decl)
{
    const Directive *arm = directives_arm_at(&decl->unit->directives, decl->name_token->text);
    return arm && arm->type == DIRECTIVE_IF && str_equal(arm->subject, STR("0"));
}

/* `#ifndef HAVE_NAME`, around the definition of `name`. */
static bool is_default(const Decl *decl)
{
    const Directive *arm = directives_arm_at(&decl->unit->directives, decl->name_token->text);
    if (!arm || !arm->negated || arm->subject.len <= decl->name.len ||
        arm == decl->unit->directives.items)
        return false;
    const char *ending = arm->subject.ptr + arm->subject.len - decl->name.len;
    return ending[-1] == '_' && strncasecmp(ending, decl->name.ptr, decl->name.len) == 0 &&
           decl->kind == KIND_FUNCTION && (decl->flags & DECL_STATIC);
}

bool conditions_yields(const Decl *decl)
{
    if (!decl->name_token)
        return false;
    return is_weak(decl) || (!file_is_expanded(decl) && (conditions_is_fallback(decl) ||
                                                         is_default(decl) || is_disabled(decl)));
}

static const Directive *arm_of(const Decl *decl)
{
    return directives_arm_at(&file_of(decl)->unit->directives, file_spelling(decl).ptr);
}

static bool is_defined_elsewhere(Viewpoint *view, Str name, const File *file)
{
    TagList tags = tags_named(view, name, TAGS_MACROS);
    bool found = false;
    for (size_t i = 0; i < tags.len; i++) {
        if (tags.items[i].file == file->source.file)
            return false;
        found |= visibility_sees(view, tags.items[i].file);
    }
    return found;
}

bool conditions_is_switched_off(Viewpoint *view, const Decl *decl)
{
    const Directives *directives = &file_of(decl)->unit->directives;
    const Directive *arm = arm_of(decl);
    for (; arm; arm = directives_outer_arm(directives, arm))
        if (arm->type == DIRECTIVE_IF && arm->negated &&
            is_defined_elsewhere(view, arm->subject, file_of(decl)))
            return true;
    return false;
}

static bool has_twin(const Decl *decl)
{
    Unit *unit = file_of(decl)->unit;
    const char *position = file_spelling(decl).ptr;
    for (const Directive *line = NULL; (line = unit_next_macro_line(unit, decl->name, line));)
        if (line->type == DIRECTIVE_DEFINE &&
            directives_exclude(&unit->directives, line->text.ptr, position))
            return true;
    for (Namesakes each = unit_named(unit, decl->name); namesakes_next(&each);)
        if (directives_exclude(&unit->directives, file_spelling(each.decl).ptr, position))
            return true;
    return false;
}

bool conditions_is_unconditional(const Decl *decl)
{
    const Directives *directives = &file_of(decl)->unit->directives;
    const Directive *arm = arm_of(decl);
    if (!arm || !decl->name.len)
        return true;
    /* Twins cover one #if between them, which leaves those around it. */
    bool covers_group = has_twin(decl);
    const char *position =
        covers_group ? directives->items[arm->group].text.ptr - 1 : file_spelling(decl).ptr;
    return !directives_is_conditional(directives, position) &&
           (covers_group || arm->type == DIRECTIVE_IF);
}

static bool names_other_system(Str text)
{
    enum { LONGEST_WORD = 8 };
    for (size_t start = 0, end = 0; start < text.len; start = end + 1) {
        char word[LONGEST_WORD];
        for (end = start; end < text.len && isalnum((unsigned char)text.ptr[end]); end++)
            if (end - start < LONGEST_WORD)
                word[end - start] = (char)tolower((unsigned char)text.ptr[end]);
        if (end > start && end - start <= LONGEST_WORD &&
            str_list_has(OTHER_SYSTEMS, (Str){word, end - start}))
            return true;
    }
    return false;
}

/* page_32.h is for a smaller word only if page_64.h lies beside it. */
static bool has_twin_for_64_bits(Viewpoint *view, Str path)
{
    Str stem = str_before_last(path, '.');
    if (!IS_64_BIT || !str_contains(path_base(stem), STR("_32")))
        return false;
    char *twin = (char *)arena_str(view->scratch, path).ptr;
    char *digits = strstr(twin + path_parent(path).len, "_32") + 1;
    digits[0] = '6';
    digits[1] = '4';
    return snapshot_find_file(view->snapshot, (Str){twin, path.len}) != FILE_NONE;
}

static bool is_path_for_other_machine(Viewpoint *view, Str path)
{
    return names_other_system(path) || has_twin_for_64_bits(view, path);
}

bool conditions_is_for_other_machine(Viewpoint *view, const Decl *decl)
{
    if (view->file && is_path_for_other_machine(view, view->file->source.path))
        return false;
    const Directives *directives = &file_of(decl)->unit->directives;
    const Directive *arm = arm_of(decl);
    for (; arm; arm = directives_outer_arm(directives, arm)) {
        Str condition = str_trim(arm->subject);
        if (arm->negated || str_contains(condition, STR("!")) || str_contains(condition, STR("||")))
            continue;
        if (names_other_system(condition) || (IS_64_BIT && str_ends_with(condition, STR("_32"))))
            return true;
    }
    return is_path_for_other_machine(view, file_of(decl)->source.path);
}

bool conditions_is_for_this_system(const Decl *decl)
{
    return THIS_SYSTEM[0] && str_contains(path_base(file_of(decl)->source.path), STR(THIS_SYSTEM));
}
