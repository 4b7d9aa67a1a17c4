from support.entities import EntityTest


class JavaScript(EntityTest):
    def test_locals_and_functions(self):
        self.write("a.js", """
            const @top:n = 1
            const first = ({a: @pattern:n}, b = /n'/) => `n ${@pattern:n}`
            function second() {
              if (@hoisted:v) { let @block:n = 2; var @hoisted:v = @block:n }
              return [1].map(@arrow:n => @arrow:n), {n: @top:n}
            }
            exports.third = function () { return @top:n }
            """)
        self.assert_entities()
        self.assertEqual(
            self.summary("n", "in"), ["-", "first", "first"] + ["second"] * 6 + ["third"]
        )

    def test_modules(self):
        self.write("lib/one.js", "export function @one:load() {}\nexport default class @class:A {}")
        self.write("lib/index.js", "export * from './one.js'")
        self.write("two.js", "function @two:load() {}\nmodule.exports = {@two:load}")
        self.write("main.js", """
            import @class:A, {@one:load} from './lib/one'
            import * as lib from './lib'
            const two = require('./two')
            @one:load(new @class:A), lib.@one:load(), two.@two:load()
            """)
        self.assert_entities()

    def test_members(self):
        self.write("a.js", """
            class A {
              handle = () => { this.@a:run(this.@size:size) }
              constructor() { this.@size:size = 1 }
              async @a:run() {}
            }
            const table = { @table:run() {}, other: function () { this.@table:run() } }
            function Old() {}
            Old.prototype.@old:run = function () { this.@old:run() }
            new A().@a:run(), table.@table:run()
            """)
        self.assert_entities()


class TypeScript(EntityTest):
    def test_types_settle_members(self):
        self.write("shape.ts", """
            export interface @shape:Shape { @area:area(): number; @name:name?: string }
            export enum Kind { @round:Round = 1, Flat }
            """)
        self.write("main.tsx", """
            import {type @shape:Shape, Kind} from "./shape.js";
            class View<T extends @shape:Shape> {
              constructor(private readonly @field:shape: @shape:Shape) {}
              @own:area(@arg:shape: T): {n: number} {
                return {n: @arg:shape.@area:area() + this.@field:shape.@area:area()};
              }
            }
            const pick = async <T,>(s: @shape:Shape, v: View<T>): Promise<void> => {
              v.@own:area(s.@name:name, Kind.@round:Round);
            };
            """)
        self.assert_entities()
        self.assertEqual(self.summary("area", "in"), ["-", "area", "area", "pick", "-"])

    def test_keywords_that_are_names_elsewhere(self):
        self.write("a.ts", """
            export function @of:of(...all) {}
            export const @async:async = 1, @readonly:readonly = (x) => x;
            namespace N { declare const all: readonly [string]; }
            async function f(@namespace:namespace) {
                for (const [x] of @of:of(@namespace:namespace, @async:async)) @readonly:readonly(x);
                return async (y) => @namespace:namespace.length;
            }
            """)
        self.assert_entities()

    def test_what_this_is(self):
        self.write("a.ts", """
            class Base { @inherited:state = 0; }
            class Clock extends Base {
                static @static:now = 0;
                @own:now = Clock.@static:now;
                static reset() { this.@static:now = 0; }
                start(socket) {
                    socket.onopen = () => { this.@inherited:state = this.@own:now; };
                    run(function () { this.now; });
                }
            }
            """)
        self.assert_entities()

    def test_the_caller_of_a_callback_may_say_what_this_is(self):
        self.write("a.ts", """
            class Job { @again:again() {} }
            class Other { again() {} }
            interface Hooks { start?: (this: Job) => void }
            function run(work: (this: Job, n: number) => void, hooks: Hooks) {}
            run(function () { this.@again:again(); }, {start() { this.@again:again(); }});
            """)
        self.assert_entities()

    def test_call_signatures_and_guards(self):
        self.write("a.ts", """
            const @outer:config = 1;
            interface Fetch { <T>(config: T): T; (config: string): void }
            class Source { @lift:lift() {} }
            function lifts(x): x is {lift: any, @extra:extra: 1} { return @outer:config; }
            function f(x: Source) { if (lifts(x)) x.@lift:lift(x.@extra:extra); }
            """)
        self.assert_entities()

    def test_an_index_signature_ends_with_its_line(self):
        self.write("a.ts", """
            interface Options {
                [key: string]: any
                @name:name: string
            }
            const f = (options: Options) => options.@name:name
            """)
        self.assert_entities()

    def test_keys_of_module_exports(self):
        self.write("a.js", """
            function @same:read() {}
            function @inner:ask() {}
            module.exports = { @same:read: @same:read, @key:password: @inner:ask }
            """)
        self.write("b.js", "const a = require('./a')\na.@key:password(), a.@same:read()")
        self.assert_entities()

    def test_parameters_of_quoted_methods_and_of_arrows_that_assign(self):
        self.write("a.js", """
            const table = { '$=' ({ @attr:attr }) { return @attr:attr } }
            table.then(@arg:p => table.last = @arg:p.content)
            """)
        self.write("b.ts", "type Item<A> = A extends Array<infer @item:T> ? @item:T : never;")
        self.assert_entities()


class Shell(EntityTest):
    def test_functions_and_variables(self):
        self.write("lib.sh", """
            @global:count=0
            @function:count-up() {
                local @local:step=$1 other
                @global:count=$((@global:count + @local:step))  # count-up
                echo 'count-up' "step $@local:step"
            }
            """)
        self.write("tool", """
            #!/bin/sh
            function main {
                if @function:count-up; then echo "$(@function:count-up) ${@global:count}"; fi
            }
            @function:count-up
            """)
        self.assert_entities()
        self.assertEqual(
            self.summary("count-up", "role", "in"),
            ["definition -", "call main", "call main", "call -"],
        )

    def test_case_patterns_are_no_calls(self):
        self.write("init", """
            # -*- shell-script -*-
            start() { :; }
            case $1 in
                start | again) echo "${1%[}"; @call:start ;;
            esac
            """)
        self.assert_rows(self.rows("--callers", "start"), "@call")
