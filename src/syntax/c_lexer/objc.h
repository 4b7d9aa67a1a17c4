/* Objective-C, rewritten as the C++ that means the same, so that the parser and the resolver need
 * know nothing of it:
 *
 *     @interface Shape : Base <Drawing>          class Shape : Base, Drawing {
 *     @property (copy) Text *title;              Text *title;
 *     - (int)scale:(int)a around:(Point)b;       int scale(int a, Point b);
 *     @end                                       }
 *     @implementation Shape
 *     - (void)draw { [pen moveTo:1 and:2]; }     void Shape::draw() { (pen->moveTo(1, 2)); }
 *     @end
 *
 * So a method goes by the first word of its selector. The tokens keep their places in the text, and
 * the added ones have no length. */
#ifndef WEND_SYNTAX_C_LEXER_OBJC_H
#define WEND_SYNTAX_C_LEXER_OBJC_H

#include "syntax/c_lexer/token.h"

/* Is there an `@interface`, `@implementation`, `@protocol` or `@class` among the tokens? */
bool objc_is_present(TokenRange tokens);

/* For a file, a block or a macro. The result lies in `arena`. */
TokenRange objc_rewrite(TokenRange tokens, Arena *arena);

/* Where a token stands among the others. That is its text, but for the `Shape` of `Shape::draw`,
 * whose text is that after `@implementation`. */
static inline const char *objc_position(const Token *token)
{
    return token[1].type == TOKEN_SCOPE && token[1].length == 0 ? token[1].text : token->text;
}

#endif
