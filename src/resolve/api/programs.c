#include "resolve/api/programs.h"

#include "resolve/includes/visibility.h"
#include "resolve/rank/signals.h"
#include "resolve/rank/stubs.h"
#include "resolve/rank/ties.h"

/* A stub, a weak default and another architecture's code are other builds of the same program. */
static bool competes(Viewpoint *view, const Decl *decl)
{
    Candidate candidate = signals_candidate_of(decl);
    return signals_is_external(&candidate) && !decl->unit->is_assembly && !stubs_is_stub(decl) &&
           ties_is_final(view, decl);
}

static bool sees_any(Viewpoint *view, File *file, const Files *headers)
{
    vec_each (File *, header, headers)
        if (visibility_sees(viewpoint_from(view, file), (*header)->source.file))
            return true;
    return false;
}

Program programs_of_viewer(Viewpoint *view, Matches sorted)
{
    Program program = {0};
    File *defining = NULL;
    for (size_t i = 0; view->file && i < sorted.len; i++) {
        const Decl *decl = sorted.items[i].decl;
        File *file = file_of(decl);
        if (decl->flags & DECL_ONLY_DECLARES) {
            if (!language_is_unit(file->source.path) && visibility_sees(view, file->source.file))
                scratch_push(view, &program.headers, file);
        } else if (competes(view, decl)) {
            program.has_rivals |= defining && defining != file;
            program.is_own |= file == view->file;
            defining = defining ? defining : file;
        }
    }
    if (program.has_rivals && !sees_any(view, defining, &program.headers))
        program.headers.len = 0;
    return program;
}

bool programs_exclude(Viewpoint *view, const Program *program, const Decl *decl)
{
    File *file = file_of(decl);
    if (!program->has_rivals || file == view->file || !competes(view, decl) ||
        visibility_sees(view, file->source.file))
        return false;
    if (program->headers.len)
        return !sees_any(view, file, &program->headers);
    return program->is_own && !(decl->flags & DECL_ONLY_DECLARES);
}
