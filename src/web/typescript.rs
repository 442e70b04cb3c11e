//! Makes the `types.d.ts` of the page and of the studio from the Rust types of the requests and answers.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

const HEADER: &str = "// What a page and its engine say to each other.
// Do not edit: `ADVENT_BLESS=1 cargo test --lib typescript` makes this file from the Rust types.
";

pub struct Declarations {
    config: Config,
    /// By name.
    types: BTreeMap<String, String>,
    requests: Vec<String>,
}

impl Declarations {
    pub fn of(declare_each: fn(&mut Declarations)) -> Declarations {
        let mut declarations = Declarations {
            config: Config::new().with_large_int("number"),
            types: BTreeMap::new(),
            requests: Vec::new(),
        };
        declare_each(&mut declarations);
        declarations
    }

    /// Leaves out the types that the page's file declares, since both files are global.
    #[cfg(feature = "tools")]
    pub fn without_the_pages(mut self) -> Declarations {
        let pages = Declarations::of(super::requests::declare_each);
        self.types
            .retain(|name, text| pages.types.get(name) != Some(text));
        self
    }

    /// Fails unless the file at `path` holds these declarations, with the requests under the name `interface`.
    pub fn assert_written(&self, path: &str, interface: &str) {
        let text = self.text(interface);
        let text: String = text
            .lines()
            .map(|line| format!("{}\n", line.trim_end()))
            .collect();
        let path = format!("{}/{path}", env!("CARGO_MANIFEST_DIR"));
        if std::env::var_os("ADVENT_BLESS").is_some_and(|value| value == "1") {
            std::fs::write(&path, &text).unwrap();
        }
        assert!(
            std::fs::read_to_string(&path).unwrap() == text,
            "{path} is stale: see its first lines"
        );
    }

    pub fn add_request<Fields: TS + 'static, Answer: TS + 'static>(&mut self, name: &str) {
        self.visit::<Fields>();
        self.visit::<Answer>();
        let (fields, answer) = (Fields::name(&self.config), Answer::name(&self.config));
        self.requests
            .push(format!("  {name}: [{fields}, {answer}];\n"));
    }

    fn text(&self, interface: &str) -> String {
        let types: String = self
            .types
            .values()
            .map(|declaration| format!("\n{declaration}\n"))
            .collect();
        let requests = self.requests.concat();
        format!(
            "{HEADER}\n/** Each request, with its fields and its answer. */\ninterface {interface} {{\n{requests}}}\n{types}"
        )
    }
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Only a type that could be exported has a declaration. The others are lists, options and the like.
        if T::output_path().is_some() {
            let declaration = T::docs().unwrap_or_default() + &T::decl(&self.config);
            if self
                .types
                .insert(T::ident(&self.config), declaration)
                .is_some()
            {
                return;
            }
        }
        T::visit_dependencies(self);
        T::visit_generics(self);
    }
}

#[test]
fn the_pages_types_are_fresh() {
    Declarations::of(super::requests::declare_each)
        .assert_written("web/page/types.d.ts", "Requests");
}
