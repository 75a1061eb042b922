//! A machine's state as text, with the pointers between its parts.

use crate::heap::{Address, Heap, Node, Object, Value};
use serde::Serialize;

/// A picture leaves out what lies deeper in the stack or further into the heap, and the rest of a long object.
const STACK_ENTRIES: usize = 16;
const HEAP_OBJECTS: usize = 40;
const VALUES_IN_OBJECT: usize = 24;
const CODE_LINES: usize = 24;

/// How many entries of the stack are looked at, the library's among them.
pub const STACK_SEARCHED: usize = 256;

#[derive(Default)]
pub struct Picture {
    /// The definition that the code belongs to.
    pub place: String,
    pub code: String,
    /// Local variables or registers.
    pub locals: Vec<Entry>,
    /// From the top down.
    pub stack: Vec<Entry>,
    /// What the rest leads to, the nearest first.
    pub heap: Vec<Entry>,
    /// Whether the stack and the heap go on beyond what is shown.
    pub stack_is_cut: bool,
    pub heap_is_cut: bool,
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
pub struct Entry {
    /// A variable, or an object's address.
    pub name: String,
    pub kind: &'static str,
    pub text: String,
    /// The addresses that it points to.
    pub edges: Vec<u32>,
}

/// Gathers the objects that a picture mentions.
#[derive(Default)]
pub struct Sketch {
    pub picture: Picture,
    mentioned: Vec<Address>,
    edges: Vec<u32>,
    library_entries: usize,
}

/// How a machine writes what is its own.
pub trait Describe<N: Node> {
    fn heap(&self) -> &Heap<N>;
    fn closure(&self, closure: N::Closure, sketch: &mut Sketch) -> String;
    /// Its kind and its text.
    fn node(&self, node: &N, sketch: &mut Sketch) -> (&'static str, String);

    fn value(&self, value: Value<N::Closure>, sketch: &mut Sketch) -> String {
        match value {
            Value::Void => "void".to_owned(),
            Value::Word(word) => format!("{word}#"),
            Value::Float(number) => format!("{number:?}#"),
            Value::Double(number) => format!("{number:?}##"),
            Value::Unlifted(address) => sketch.pointer(address),
            Value::Closure(closure) => self.closure(closure, sketch),
        }
    }

    /// Each after what `label` gives for its position.
    fn labelled(&self, values: &[Value<N::Closure>], label: impl Fn(usize) -> String, sketch: &mut Sketch) -> String {
        let shown = values.iter().take(VALUES_IN_OBJECT).enumerate();
        let texts = shown.map(|(position, &value)| label(position) + &self.value(value, sketch));
        texts.chain((values.len() > VALUES_IN_OBJECT).then(|| "…".to_owned())).collect::<Vec<_>>().join(", ")
    }

    fn values(&self, values: &[Value<N::Closure>], sketch: &mut Sketch) -> String {
        self.labelled(values, |_| String::new(), sketch)
    }

    /// Adds the objects that have been mentioned, and those that they lead to.
    fn complete(&self, mut sketch: Sketch) -> Picture {
        sketch.close_library_entries();
        while let Some(&address) = sketch.mentioned.get(sketch.picture.heap.len()) {
            let (kind, text) = match &self.heap()[address] {
                Object::Node(node) => self.node(node, &mut sketch),
                Object::Cells(cells) => ("mutable", format!("[{}]", self.values(cells, &mut sketch))),
                Object::Bytes { length, .. } => ("mutable", format!("{length} bytes")),
                Object::Free => ("free", String::new()),
            };
            let entry = sketch.entry(format!("@{}", address.0), kind, text);
            sketch.picture.heap.push(entry);
        }
        sketch.picture
    }
}

impl Sketch {
    pub fn pointer(&mut self, address: Address) -> String {
        if !self.mentioned.contains(&address) {
            self.picture.heap_is_cut |= self.mentioned.len() == HEAP_OBJECTS;
            self.mentioned.extend((self.mentioned.len() < HEAP_OBJECTS).then_some(address));
        }
        self.edges.push(address.0);
        format!("@{}", address.0)
    }

    /// Its edges are the pointers written since the last entry.
    fn entry(&mut self, name: String, kind: &'static str, text: String) -> Entry {
        Entry { name, kind, text, edges: std::mem::take(&mut self.edges) }
    }

    pub fn set_code(&mut self, place: &str, code: &str) {
        let lines = code.lines().take(CODE_LINES).chain(code.lines().nth(CODE_LINES).map(|_| "…"));
        (self.picture.place, self.picture.code) = (place.to_owned(), lines.collect::<Vec<_>>().join("\n"));
    }

    pub fn add_local(&mut self, name: &str, text: String) {
        let entry = self.entry(name.to_owned(), "local", text);
        self.picture.locals.push(entry);
    }

    /// Gives whether there is room for another entry of the stack.
    pub fn stack_has_room(&mut self) -> bool {
        self.picture.stack_is_cut |= self.picture.stack.len() >= STACK_ENTRIES;
        !self.picture.stack_is_cut
    }

    pub fn add_to_stack(&mut self, kind: &'static str, text: String) {
        self.close_library_entries();
        let entry = self.entry(String::new(), kind, text);
        self.picture.stack.push(entry);
    }

    /// Those that follow each other are shown as one.
    pub fn add_library_entry(&mut self) {
        self.library_entries += 1;
    }

    fn close_library_entries(&mut self) {
        let count = std::mem::take(&mut self.library_entries);
        if count > 0 {
            let text = format!("{count} {}", if count == 1 { "entry" } else { "entries" });
            self.picture.stack.push(Entry { name: String::new(), kind: "library", text, edges: Vec::new() });
        }
    }
}
