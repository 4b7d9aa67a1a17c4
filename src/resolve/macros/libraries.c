#include "resolve/macros/libraries.h"

#include "base/memory.h"
#include "resolve/preprocess/macro_state.h"
#include "resolve/state/tags.h"

#define TRANSLATES "static QString tr(const char *, const char * = 0, int = -1) {}"
#define DECLARES_TYPE                                  \
    "GType t##_get_type(void); typedef struct _##T T;" \
    "static T *M##_##N(void *it) {} static int M##_IS_##N(void *it) {}"

static const struct {
    const char *names;
    const char *rest; /* of the #define */
} macros[] = {
    {"Q_OBJECT", " " TRANSLATES " static const QMetaObject staticMetaObject = {};"},
    {"Q_DECLARE_TR_FUNCTIONS", "(context) " TRANSLATES},
    {"Q_DECLARE_FLAGS", "(F, E) typedef QFlags<E> F;"},
    {"Q_DECLARE_PRIVATE", "(C) C##Private *d_func() {}"},
    {"Q_DECLARE_PUBLIC", "(C) C *q_func() {}"},
    {"Q_D", "(C) C##Private *const d = d_func()"},
    {"Q_Q", "(C) C *const q = q_func()"},
    {"Q_GLOBAL_STATIC Q_GLOBAL_STATIC_WITH_ARGS", "(T, name, ...) static T *name;"},
    {"Q_DECLARE_LOGGING_CATEGORY", "(name) const QLoggingCategory &name();"},
    {"Q_LOGGING_CATEGORY", "(name, ...) const QLoggingCategory &name() {}"},

    {"G_DECLARE_FINAL_TYPE",
     "(T, t, M, N, P) " DECLARES_TYPE "typedef struct { P##Class parent_class; } T##Class;"},
    {"G_DECLARE_DERIVABLE_TYPE",
     "(T, t, M, N, P) " DECLARES_TYPE
     "typedef struct _##T##Class T##Class; struct _##T { P parent_instance; };"
     "static T##Class *M##_##N##_CLASS(void *it) {} static int M##_IS_##N##_CLASS(void *it) {}"
     "static T##Class *M##_##N##_GET_CLASS(void *it) {}"},
    {"G_DECLARE_INTERFACE",
     "(T, t, M, N, P) " DECLARES_TYPE "typedef struct _##T##Interface T##Interface;"
     "static T##Interface *M##_##N##_GET_IFACE(void *it) {}"},
    {"G_DEFINE_TYPE G_DEFINE_TYPE_WITH_CODE G_DEFINE_TYPE_WITH_PRIVATE G_DEFINE_TYPE_EXTENDED "
     "G_DEFINE_FINAL_TYPE G_DEFINE_FINAL_TYPE_WITH_CODE G_DEFINE_FINAL_TYPE_WITH_PRIVATE "
     "G_DEFINE_ABSTRACT_TYPE G_DEFINE_ABSTRACT_TYPE_WITH_CODE G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE",
     "(T, t, ...) static void *t##_parent_class; static T##Private *t##_get_instance_private(T "
     "*it) {}"
     "GType t##_get_type(void) { t##_class_init(0); t##_init(0); }"},
    {"G_DEFINE_INTERFACE G_DEFINE_INTERFACE_WITH_CODE",
     "(T, t, ...) GType t##_get_type(void) { t##_default_init(0); }"},
    {"G_DEFINE_BOXED_TYPE G_DEFINE_POINTER_TYPE", "(T, t, ...) GType t##_get_type(void) {}"},
    {"G_DEFINE_QUARK", "(text, q) GQuark q##_quark(void) {}"},
    {"g_autoptr", "(T) T *"},
    {"g_auto", "(T) T"},
};

Decl *libraries_macro(Viewpoint *view, Str name)
{
    if (name.len < 2 || name.ptr[1] != '_' || !str_is_one_of(name.ptr[0], "QGg"))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(macros); i++)
        if (str_list_has(macros[i].names, name) && tags_named(view, name, TAGS_MACROS).len == 0)
            return macro_state_define(view, name, str_of(macros[i].rest));
    return NULL;
}
