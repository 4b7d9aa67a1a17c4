"""C within other languages: yacc, lex and Objective-C."""

from support.entities import EntityTest

GRAMMAR = """
    %{
    static int @depth:depth;
    %}
    %code requires { struct node { int @kind:kind; }; }
    %union { struct node *depth_of; }
    %parse-param { int @base:base }
    %token <n> @number:NUMBER "number"
    %left '{' @number:NUMBER
    %%
    sum : @number:NUMBER { int @local:n = @base:base; $$ = @mark:mark(@local:n); } /* } */
        | sum '{' term %prec @number:NUMBER { @depth:depth++; }
        ;
    term : %empty
    %%
    int @mark:mark(struct node *n) { return n->@kind:kind; }
"""


class Generators(EntityTest):
    def test_yacc_and_lex(self):
        self.write("sum.y", GRAMMAR)
        self.write("scan.l", r"""
        %option noyywrap
        %x @state:QUOTED
        DIGIT [0-9]
            static int @line:line;
        %%
        {DIGIT}+        return @number:NUMBER;
        [ "{]           { BEGIN(@state:QUOTED); }
        \n              if (@line:line++) {
                            @fail:fail();
                        }
        <@state:QUOTED>{
            \"          @fail:fail();
        }
        %%
        void @fail:fail(void) {}
        """)
        self.assert_entities()

    def test_a_rule_is_a_symbol(self):
        self.write("sum.y", "%%\n@rule:sum : sum '+' ;")
        self.assert_rows(self.rows("--symbols", "sum"), "@rule", kind="label")

    def test_a_file_without_sections_holds_no_code(self):
        self.write("list.l", "first (items)\nint second;")
        self.assertEqual(self.rows("--outline", "list.l"), [])


class ObjectiveC(EntityTest):
    def test_classes_messages_and_the_c_around_them(self):
        self.write("Shape.h", b"""
@class Pen;
typedef NS_ENUM(NSInteger, Kind) { @round:Round };
@interface Shape : NSObject <Drawing> { @private int @sides:sides; }
@property (copy) NSString *@title:title;
- (double)@scale:scale:(double)factor around:(Pen *)pen;
@end
int @count:count(void);
""")
        self.write("Shape.m", b"""
#import "Shape.h"
@interface Shape ()
- (void)reset;
@end
@implementation Shape
static double @twice:twice(double v) { return 2 * v; }
- (double)@scale:scale:(double)@factor:factor around:(Pen *)pen {
    for (NSString *@name:name in names) NSLog(@"%@", @name:name);
    @try { [self reset]; } @catch (NSException *@error:e) { [@error:e raise]; }
    return @twice:twice(@factor:factor) * @sides:sides;
}
@end
int @count:count(void) {
    Shape *s = [[Shape alloc] init];
    return [s @scale:scale:@round:Round around:nil] + !s.@title:title;
}
""")
        self.write("main.c", "int @count:count(void); int main(void) { return @count:count(); }")
        self.assert_entities()

    def test_matlab_is_left_alone(self):
        self.write("area.m", "function a = area(r)\n  a = pi * r;\nend")
        self.assertEqual(self.rows("--outline", "area.m"), [])
