"""Each marked member has a namesake in another type, so only its receiver's type settles it."""

from support.entities import EntityTest


class Go(EntityTest):
    def test_containers_results_and_generics(self):
        self.write("a.go", """
            package a
            type Item struct{ @id:ID int }
            type Other struct{ ID int }
            type Items []*Item
            type Box[T any] struct{ value T }
            func (b *Box[T]) Get() T { return b.value }
            func First[T any](all []T) T { return all[0] }
            func two() (Other, *Item) { return Other{}, &Item{@id:ID: 1} }
            func f(all Items, byName map[string][]Item, c chan Item, box Box[Item], x any) {
                for _, each := range all { print(each.@id:ID) }
                _, second := two()
                made := []Item{{@id:ID: 1}}
                got := <-c
                <-got.@id:ID
                print(byName["a"][0].@id:ID, second.@id:ID, made[1:][0].@id:ID)
                print(box.Get().@id:ID, First(made).@id:ID, x.(*Item).@id:ID)
                switch v := x.(type) {
                case Other: print(v.ID)
                case *Item: print(v.@id:ID)
                }
            }
            """)
        self.assert_entities()

    def test_the_shallowest_embedded_member_wins(self):
        self.write("a.go", """
            package a
            type Deep struct{ Name string }
            type Middle struct{ Deep }
            type Near struct{ @near:Name string }
            type Top struct { Middle; Near }
            func f(t Top) string { return t.@near:Name }
            """)
        self.assert_entities()

    def test_go_mod_tells_a_package_from_another_module_s_of_its_name(self):
        self.write("go.mod", "module example.invalid/app")
        self.write("log/log.go", "package log\nfunc @own:Print() {}")
        self.write("a.go", 'package a\nimport "example.invalid/app/log"\nvar _ = log.@own:Print')
        self.write("b.go", 'package a\nimport "example.invalid/other/log"\nvar _ = log.Print')
        self.assert_rows(self.rows("--refs", "log/log.go:2:6"), "log/log.go:2:6", "a.go:3:13")
        self.assert_rows(self.rows("--includers", "log/log.go"), "a.go:2:9")

    def test_an_embedded_error_asks_for_its_method(self):
        self.write("a.go", """
            package a
            type Coded interface { error; Code() int }
            type @both:Failure struct{}
            func (f Failure) Code() int { return 0 }
            func (f Failure) Error() string { return "" }
            type Reply struct{}
            func (r Reply) Code() int { return 0 }
            """)
        self.assert_rows(self.rows("--derived", "Coded"), "@both", match="sure")

    def test_a_method_set_needs_the_same_types_and_may_be_embedded(self):
        self.write("a.go", """
            package a
            type Getter interface { Get(key string) int }
            type @base:Base struct{}
            func (b *Base) @get:Get(key string) int { return 0 }
            type @outer:Outer struct{ *Base }
            type Unlike struct{}
            func (u Unlike) Get(key int) int { return 0 }
            """)
        self.assert_rows(self.rows("--derived", "Getter"), "@base", "@outer", match="sure")
        self.assert_rows(self.rows("--def", "(*Base).Get"), "@get")


class Rust(EntityTest):
    def test_wrappers_closures_and_patterns(self):
        self.write("lib.rs", """
            use std::{collections::HashMap, sync::{Arc, Mutex}};
            struct Job { @id:id: u8 }
            struct Other { id: u8 }
            struct Handle(Job);
            enum Event { Started(Job), Ended { job: Job } }
            impl std::ops::Deref for Handle { type Target = Job; }
            type Outcome<T> = Result<T, Other>;
            async fn fetch() -> Outcome<Vec<Job>> {}
            fn with<T, F>(f: F) -> T where F: FnOnce(&Job) -> T {}
            async fn f(shared: Arc<Mutex<HashMap<u8, Job>>>, handle: Handle, event: Event) {
                fetch().await?.iter().filter(|job| job.@id:id > 0).last().unwrap().@id:id;
                for (_, job) in shared.lock().unwrap().iter() { job.@id:id; }
                handle.@id:id + handle.0.@id:id + with(|job| job).@id:id;
                let all: Vec<_> = fetch().await?.into_iter().collect();
                if let Some(job) = all.first() { job.@id:id; }
                match event {
                    Event::Started(job) => job.@id:id,
                    Event::Ended { job } => job.@id:id,
                };
                let Job { @id:id } = Job { @id:id: 1 };
            }
            """)
        self.assert_entities()

    def test_items_in_macros_constants_and_traits_of_outside_types(self):
        self.write("lib.rs", """
            cfg_if! { if #[cfg(unix)] { mod sys; } }
            struct Limits;
            impl Limits { const @most:MOST: u8 = 1; fn shout(&self) {} }
            trait Loud { fn @default:twice(&self) {} fn shout(&self); }
            impl Loud for String { fn @own:shout(&self) {} }
            fn f(text: String) {
                sys::@open:open(Limits::@most:MOST);
                text.@own:shout(); text.@default:twice();
            }
            """)
        self.write("sys.rs", "cfg_net! { pub fn @open:open(most: u8) {} }")
        self.assert_entities()
        self.assert_rows(self.rows("--includers", "sys.rs"), "lib.rs:1:33")

    def test_a_function_named_as_its_module_and_twin_constants(self):
        self.write("util.rs", "mod empty;\npub use empty::empty;")
        self.write("util/empty.rs", "pub fn @def:empty() {}")
        self.write("lib.rs", """
            mod util;
            use util::empty;
            fn f() -> u8 {
                #[cfg(a)] const N: u8 = 1;
                #[cfg(not(a))] const N: u8 = 2;
                @call:empty(); @twin:N
            }
            """)
        self.assert_rows(self.rows("--def", "@call"), "@def", match="sure")
        self.assertEqual(self.matches("@twin"), ["possible"] * 2)


class Python(EntityTest):
    def test_annotations_properties_and_narrowing(self):
        self.write("a.py", """
            from typing import Callable, Dict, Generic, Optional, TypeVar
            T = TypeVar("T")
            class @type:Job:
                def @run:run(self): pass
                def __enter__(self): return self
            class Other:
                def run(self): pass
            class Box(Generic[T]):
                @property
                def value(self) -> T: pass
            def each(visit: Callable[[@type:Job], None]): pass
            def f(jobs: Dict[str, "@type:Job"], box: Optional[Box[@type:Job]], thing):
                for name, job in jobs.items():
                    job.@run:run()
                box.value.@run:run(), [j.@run:run() for j in jobs.values()]
                each(lambda one: one.@run:run())
                with @type:Job() as entered:
                    entered.@run:run()
                last = Other()
                last = jobs["a"]
                last.@run:run()
                if not isinstance(thing, @type:Job):
                    return thing.run()
                thing.@run:run()
            """)
        self.assert_entities()

    def test_the_type_of_a_parameter_with_a_default(self):
        self.write("a.py", "class @type:Mode: pass\ndef f(mode: @type:Mode = None): pass")
        self.assert_entities()

    def test_a_receiver_outside_the_tree_has_no_rows_in_it(self):
        self.write("a.py", """
            class Log:
                def @own:append(self, line): pass
            def f(unknown):
                lines = []
                lines.append(1)
                unknown.@maybe:append(1)
            """)
        self.assert_rows(self.rows("--refs", "@own"), "@own", "@maybe")

    def test_what_a_decorator_is_handed_is_not_surely_unused(self):
        self.write("a.py", """
            import app, functools
            @ app.route("/")
            def @handed:index(): pass
            @ functools.cache
            def @spare:spare(): pass
            """)
        matches = {row["name"]: row["match"] for row in self.rows("--unused")}
        self.assertEqual(matches, {"index": "possible", "spare": "sure"})

    def test_a_chain_past_the_limit_is_possible(self):
        self.write("a.py", "class A:\n def m(self) -> 'A': pass\nA()" + ".m()" * 3000 + ".@last:m")
        self.assertEqual(self.matches("@last"), ["possible"])


class Java(EntityTest):
    def test_generics_lambdas_and_overloads(self):
        self.write("p/A.java", """
            package p;
            import java.util.*;
            class Job { int @id:id; }
            class Urgent extends Job {}
            enum Mode { @ Note("a") @fast:FAST, SLOW }
            enum Pace { FAST }
            class Pool<T extends Job> { T take() {} }
            class A {
                int id;
                void @object:put(Object o) {}
                void @job:put(Job j) {}
                void @long:put(long n) {}
                void f(Map<String, List<Job>> all, Pool<Urgent> pool, Object o, Mode mode) {
                    all.get("a").stream().map(job -> job.@id:id);
                    for (var job : all.get("b")) @long:put(job.@id:id + ((Job) o).@id:id);
                    @job:put(pool.take()); @object:put("text");
                    switch (mode) { case @fast:FAST: break; }
                }
            }
            """)
        self.assert_entities()

    def test_a_label_of_an_enum_outside_the_tree(self):
        self.write("p/A.java", """
            package p;
            import java.time.Month;
            enum Verb {
                @may:MAY, CAN;
                void f(Month month, Verb verb) {
                    switch (month) { case MAY: break; }
                    switch (verb) { case CAN, @may:MAY -> {} }
                }
            }
            """)
        self.assert_entities()


class TypeScript(EntityTest):
    def test_literals_patterns_and_promises(self):
        self.write("a.ts", """
            interface Job { @id:id: number }
            interface Other { id: number }
            type Reply<T> = Other & { data: T };
            type Loose<T> = { [K in keyof T]?: T[K] };
            declare function load(): Promise<Reply<Job[]>>;
            declare function pick<K extends keyof Kinds>(kind: K): Kinds[K];
            interface Kinds { 'a-job': Job; other: Other }
            const make = (id: number): Job => ({ @id:id });
            async function f(byName: Map<string, Loose<Job>>) {
              const { data: [first] } = await load();
              const { @id:id: own } = first;
              const all: Job[] = [{ @id:id: 1 }];
              load().then(reply => reply.data.map(job => job.@id:id));
              return byName.get("a")!.@id:id + make(1).@id:id + pick('a-job').@id:id;
            }
            """)
        self.assert_entities()

    def test_a_member_that_is_assigned_before_it_is_declared(self):
        self.write("a.ts", """
            class View {
              constructor() { this.@zoom:zoom = 0; }
              set @zoom:zoom(level: number) {}
              f() { return { g: () => this.@zoom:zoom, zoom: 1 }; }
            }
            """)
        self.assert_entities()
        self.assert_rows(self.rows("--def", "a.ts:2:24"), "a.ts:3:7")

    def test_a_package_of_the_workspace_and_one_that_is_installed(self):
        self.write("package.json", '{"dependencies": {"format": "1"}}')
        self.write("libs/money/package.json", '{"name": "money"}')
        self.write("libs/money/src/index.ts", "export function @sum:sum() {}")
        self.write("format.ts", "export function @own:pad() {}")
        self.write("a.ts", 'import {@sum:sum} from "money"\nimport {pad} from "format"\npad()')
        self.assert_entities()
        self.assert_rows(self.rows("--refs", "@own"), "@own")

    def test_guards_and_members_without_semicolons(self):
        self.write("a.ts", """
            interface Job {
              stop(): void
              @id:id: number
            }
            interface Other { id: number }
            interface Holder { [key]: Job }
            declare function isJob(x: any): x is Job
            function f(thing: unknown, holder: Holder) {
              if (isJob(thing)) return thing.@id:id
              return holder[key].@id:id
            }
            """)
        self.assert_entities()
