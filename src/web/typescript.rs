//! Makes `web/page/types.d.ts` from the Rust types of the requests and answers.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

const HEADER: &str = "// What the page and the engine say to each other.
// Do not edit: `ADVENT_BLESS=1 cargo test --lib typescript` makes this file from the types in `src/web/`.
";

pub struct Declarations {
    config: Config,
    /// By name.
    types: BTreeMap<String, String>,
    requests: Vec<String>,
}

impl Declarations {
    pub fn add_request<Fields: TS + 'static, Answer: TS + 'static>(&mut self, name: &str) {
        self.visit::<Fields>();
        self.visit::<Answer>();
        let (fields, answer) = (Fields::name(&self.config), Answer::name(&self.config));
        self.requests
            .push(format!("  {name}: [{fields}, {answer}];\n"));
    }

    fn text(&self) -> String {
        let types: String = self
            .types
            .values()
            .map(|declaration| format!("\n{declaration}\n"))
            .collect();
        let requests = self.requests.concat();
        format!(
            "{HEADER}\n/** Each request, with its fields and its answer. */\ninterface Requests {{\n{requests}}}\n{types}"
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
    let config = Config::new().with_large_int("number");
    let mut declarations = Declarations {
        config,
        types: BTreeMap::new(),
        requests: Vec::new(),
    };
    super::requests::declare_each(&mut declarations);
    let lines: Vec<String> = declarations
        .text()
        .lines()
        .map(|line| format!("{}\n", line.trim_end()))
        .collect();
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/web/page/types.d.ts");
    if std::env::var_os("ADVENT_BLESS").is_some_and(|value| value == "1") {
        std::fs::write(path, lines.concat()).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap() == lines.concat(),
        "{path} is stale: see its first lines"
    );
}
