#include "resolve/values/compiled.h"

#include "resolve/macros/built.h"
#include "resolve/preprocess/arms.h"
#include "syntax/c_lexer/lexer.h"

typedef struct {
    Viewpoint *view;
    File *file;
    const char *given;
    PpTokens out;
    const Directive *passed; /* the last directive before the token at hand */
    Truth truth;             /* of the arms around it */
    bool has_doubt;          /* for the next token */
    long open_braces;
} Compiler;

static void note(Compiler *compiler, size_t first, bool is_doubtful)
{
    compiler->has_doubt |= is_doubtful;
    for (size_t i = first; i < compiler->out.len; i++) {
        Token *token = &compiler->out.items[i].token;
        token->flags |= compiler->has_doubt ? TOKEN_UNREAD : 0;
        compiler->has_doubt = is_doubtful;
        compiler->open_braces += token->type == TOKEN_OPEN_BRACE;
        compiler->open_braces -= token->type == TOKEN_CLOSE_BRACE;
    }
}

/* What an #include or a #pragma on the way brings is not known. */
static void pass_directives(Compiler *compiler, const Token *token)
{
    const Directives *directives = &compiler->file->unit->directives;
    const Directive *last = directives_before(directives, token->text);
    if (last == compiler->passed)
        return;
    for (const Directive *at = compiler->passed ? compiler->passed + 1 : directives->items;
         at <= last && compiler->out.len; at++)
        compiler->has_doubt |= at->type == DIRECTIVE_INCLUDE || at->type == DIRECTIVE_OTHER;
    compiler->passed = last;
    compiler->truth = arms_nested(compiler->view, compiler->file,
                                  directives_arm_at(directives, token->text), compiler->given);
}

/* Returns the token after those that it took. */
static const Token *read_word(Compiler *compiler, const Token *word)
{
    limits_renew(compiler->view);
    BuiltUse use = built_use_at((Spot){compiler->file->unit->root, word});
    use.purpose = BUILT_FOR_VALUE;
    BuiltExpansion built = built_expand(compiler->view, &use);
    size_t first = compiler->out.len;
    for (const PpToken *at = built.expansion.tokens.first; at < built.expansion.tokens.end; at++)
        vec_push(&compiler->out, *at);
    note(compiler, first,
         certainty_of_both(built.certainty, truth_certainty(compiler->truth)) < CERTAINTY_LIKELY);
    return built.expansion.end;
}

static void read_tokens(Compiler *compiler, TokenRange tokens, long braces_around)
{
    for (const Token *at = tokens.first;
         at->type != TOKEN_END && (at < tokens.end || compiler->open_braces > braces_around) &&
         !limits_is_cancelled(compiler->view);) {
        pass_directives(compiler, at);
        bool is_doubtful = truth_certainty(compiler->truth) < CERTAINTY_LIKELY;
        size_t first = compiler->out.len;
        if (!truth_holds(compiler->truth)) {
            note(compiler, first, is_doubtful);
            at++;
        } else if (at->flags & TOKEN_FOLDED) {
            Str inside = {at->text + 1, (size_t)(at[1].text - at->text - 1)};
            read_tokens(compiler,
                        lexer_run(inside, LEX_BLOCK, compiler->file->unit->is_cxx, NULL,
                                  compiler->view->scratch),
                        compiler->open_braces);
            at += 2;
        } else if (token_is_word(at)) {
            at = read_word(compiler, at);
        } else {
            pp_token_add(&compiler->out, at++);
            note(compiler, first, is_doubtful);
        }
    }
}

Decl *compiled_read(Viewpoint *view, Spot place, TokenRange tokens, const char *given)
{
    File *file = file_of(place.scope);
    Compiler compiler = {view, file, given, .truth = TRUTH_TRUE};
    long fuel = view->resolver->budget.fuel;
    read_tokens(&compiler, tokens, 0);
    view->resolver->budget.fuel = fuel;
    if (compiler.out.len && compiler.has_doubt)
        vec_last(&compiler.out).token.flags |= TOKEN_UNREAD;
    TokenRange sealed = pp_token_seal(pp_token_range(&compiler.out), view->scratch);
    vec_free(&compiler.out);
    return built_parse(view, place, sealed, PARSE_NOTHING);
}

Decl *compiled_macro(Viewpoint *view, Decl *macro)
{
    Spot name = {macro, macro->name_token};
    BuiltUse use = built_use_at(name);
    use.purpose = BUILT_FOR_VALUE;
    BuiltExpansion built = built_expand(view, &use);
    PpRange tokens = built.certainty >= CERTAINTY_LIKELY ? built.expansion.tokens : (PpRange){0};
    Decl *scope = built_parse(view, name, pp_token_seal(tokens, view->scratch), PARSE_NOTHING);
    /* Sealing has paired the brackets of `#define OPEN (1`. */
    int open = 0;
    for (const PpToken *at = tokens.first; at < tokens.end && open >= 0; at++)
        open += token_opens(&at->token) - token_closes(&at->token);
    scope->extent.end = open ? scope->extent.first : scope->extent.end;
    return scope;
}

bool compiled_has_doubt(TokenRange tokens)
{
    for (const Token *at = tokens.first; at < tokens.end; at++)
        if (compiled_is_doubtful(at))
            return true;
    return false;
}
