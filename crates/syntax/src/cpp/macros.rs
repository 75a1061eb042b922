//! Macro definitions and their expansion.

use rustc_hash::FxHashMap;
use std::rc::Rc;

/// The most bytes that expansion may produce in one module, since macros can double at each level.
const EXPANSION_BUDGET: usize = 1 << 24;
const MAX_NESTING: usize = 200;

const PLATFORM: [&str; 10] = [
    "__GLASGOW_HASKELL__ 900",
    "__GLASGOW_HASKELL_PATCHLEVEL1__ 2",
    "MIN_VERSION_GLASGOW_HASKELL(a,b,c,d) ((a)*100+(b) < 900 || (a)*100+(b) == 900 && (c) <= 2)",
    "__IDLER__ 1",
    "__linux__ 1",
    "__x86_64__ 1",
    "linux_HOST_OS 1",
    "linux_BUILD_OS 1",
    "x86_64_HOST_ARCH 1",
    "x86_64_BUILD_ARCH 1",
];

/// The headers that come with GHC.
pub fn built_in_header(name: &str) -> Option<&'static str> {
    match name {
        "MachDeps.h" => Some("#define WORD_SIZE_IN_BITS 64\n#define SIZEOF_HSWORD 8\n#define SIZEOF_HSINT 8\n"),
        "ghcconfig.h" => Some("#define SIZEOF_VOID_P 8\n#define SIZEOF_LONG 8\n#define SIZEOF_INT 4\n"),
        "HsBaseConfig.h" | "cabal_macros.h" | "ghcplatform.h" | "ghcversion.h" => Some(""),
        _ => None,
    }
}

struct Macro {
    parameters: Option<Vec<String>>,
    body: String,
}

pub struct Macros {
    table: FxHashMap<String, Rc<Macro>>,
    /// The macros being expanded, which are not expanded again.
    active: Vec<String>,
    in_condition: bool,
    nesting: usize,
    budget: usize,
}

impl Macros {
    pub fn predefined() -> Self {
        let mut macros = Macros {
            table: FxHashMap::default(),
            active: Vec::new(),
            in_condition: false,
            nesting: 0,
            budget: EXPANSION_BUDGET,
        };
        for definition in PLATFORM {
            macros.define(definition).expect("predefined macros are well formed");
        }
        macros
    }

    /// Takes what follows `#define`.
    pub fn define(&mut self, definition: &str) -> Result<(), String> {
        let (name, rest) = definition.split_at(identifier_length(definition));
        if name.is_empty() {
            return Err("a macro needs a name".to_string());
        }
        let (parameters, body) = match rest.strip_prefix('(') {
            Some(rest) => {
                let (list, body) = rest.split_once(')').ok_or("this macro's parameters have no closing `)`")?;
                (Some(list.split(',').map(|parameter| parameter.trim().to_string()).collect()), body)
            }
            None => (None, rest),
        };
        self.insert(name, parameters, body.trim().to_string());
        Ok(())
    }

    pub fn undefine(&mut self, name: &str) {
        self.table.remove(name);
    }

    pub fn is_defined(&self, name: &str) -> bool {
        self.table.contains_key(name)
    }

    pub fn set_place(&mut self, path: &str, line: u32) {
        self.insert("__FILE__", None, format!("{path:?}"));
        self.insert("__LINE__", None, line.to_string());
    }

    fn insert(&mut self, name: &str, parameters: Option<Vec<String>>, body: String) {
        self.table.insert(name.to_string(), Rc::new(Macro { parameters, body }));
    }

    /// Expands the condition of an `#if`, with `defined` answered.
    pub fn expand_condition(&mut self, condition: &str) -> Result<String, String> {
        self.in_condition = true;
        let expanded = self.expand(condition);
        self.in_condition = false;
        expanded
    }

    /// Takes the operand of `defined` from `rest`, leaving any closing parenthesis.
    fn answer_defined(&self, rest: &mut &str, output: &mut String) {
        let operand = rest.trim_start_matches(|character: char| character == '(' || character.is_whitespace());
        *output += &rest[..rest.len() - operand.len()];
        let name;
        (name, *rest) = operand.split_at(identifier_length(operand));
        output.push(if self.is_defined(name) { '1' } else { '0' });
    }

    /// Expands the first line of `text`, and any others that a comment or a call runs into, as one
    /// line. Returns how many bytes that took, without the last line feed.
    pub fn expand_line(&mut self, text: &str, output: &mut String) -> Result<usize, String> {
        let mut rest = text;
        while !rest.is_empty() && !rest.starts_with('\n') {
            if let Some(length) = comment_length(rest) {
                rest = &rest[length..];
                continue;
            }
            let piece;
            (piece, rest) = rest.split_at(piece_length(rest));
            match self.expandable(piece) {
                Some(definition) => *output += &self.chain_of_calls(piece, &definition, &mut rest)?,
                None if self.in_condition && piece == "defined" => self.answer_defined(&mut rest, output),
                None => *output += piece,
            }
        }
        Ok(text.len() - rest.len())
    }

    pub fn spend(&mut self, bytes: usize) -> Result<(), String> {
        let exceeded = || format!("macros and included files expand to more than {} MB", EXPANSION_BUDGET >> 20);
        self.budget = self.budget.checked_sub(bytes).ok_or_else(exceeded)?;
        Ok(())
    }

    fn expand(&mut self, text: &str) -> Result<String, String> {
        self.spend(text.len() + 1)?;
        if self.nesting == MAX_NESTING {
            return Err(format!("macros are nested more than {MAX_NESTING} deep"));
        }
        let mut output = String::new();
        self.nesting += 1;
        self.expand_line(text, &mut output)?;
        self.nesting -= 1;
        Ok(output)
    }

    fn expandable(&self, name: &str) -> Option<Rc<Macro>> {
        self.table.get(name).filter(|_| !self.active.iter().any(|active| active == name)).cloned()
    }

    /// An expansion may end with the name of a macro whose arguments are still in `rest`.
    fn chain_of_calls(&mut self, name: &str, definition: &Macro, rest: &mut &str) -> Result<String, String> {
        let mut expansion = self.call(name, definition, rest)?;
        while arguments_at(rest).is_some() {
            let last_word = expansion.trim_end_matches(continues_identifier).len();
            let Some(next) = self.expandable(&expansion[last_word..]).filter(|it| it.parameters.is_some()) else {
                break;
            };
            let name = expansion.split_off(last_word);
            expansion += &self.call(&name, &next, rest)?;
        }
        Ok(expansion)
    }

    /// Expands one use of a macro, taking any arguments from `rest`.
    fn call(&mut self, name: &str, definition: &Macro, rest: &mut &str) -> Result<String, String> {
        let body = match (&definition.parameters, arguments_at(rest)) {
            (None, _) => definition.body.clone(),
            (Some(_), None) => return Ok(name.to_string()),
            (Some(parameters), Some(inside)) => {
                let arguments;
                (arguments, *rest) =
                    split_arguments(inside).ok_or_else(|| format!("the call of `{name}` has no closing `)`"))?;
                if arguments.len() != parameters.len() {
                    let (wanted, given) = (parameters.len(), arguments.len());
                    return Err(format!("the macro `{name}` takes {wanted} arguments, but is given {given}"));
                }
                let expanded = arguments.iter().map(|argument| self.expand(&argument.replace('\n', " ")));
                substitute(&definition.body, parameters, &expanded.collect::<Result<Vec<_>, _>>()?)
            }
        };
        self.active.push(name.to_string());
        let expansion = self.expand(&body);
        self.active.pop();
        expansion
    }
}

/// What follows the opening parenthesis, if one is next.
fn arguments_at(text: &str) -> Option<&str> {
    text.trim_start_matches([' ', '\t']).strip_prefix('(')
}

/// The arguments that follow an opening parenthesis, and the text after the closing one.
fn split_arguments(text: &str) -> Option<(Vec<&str>, &str)> {
    let mut arguments = Vec::new();
    let (mut start, mut offset, mut depth) = (0, 0, 0);
    loop {
        match text.as_bytes().get(offset)? {
            b'(' => depth += 1,
            b')' if depth > 0 => depth -= 1,
            b')' => {
                arguments.push(&text[start..offset]);
                return Some((arguments, &text[offset + 1..]));
            }
            b',' if depth == 0 => {
                arguments.push(&text[start..offset]);
                start = offset + 1;
            }
            _ => {}
        }
        offset += piece_length(&text[offset..]);
    }
}

/// Traditional CPP replaces parameters inside strings too. It stops once the text is too long to be accepted.
fn substitute(mut body: &str, parameters: &[String], arguments: &[String]) -> String {
    let mut output = String::new();
    while let Some(first) = body.chars().next()
        && output.len() <= EXPANSION_BUDGET
    {
        let word;
        (word, body) = body.split_at(identifier_length(body).max(first.len_utf8()));
        output += parameters.iter().position(|parameter| parameter == word).map_or(word, |index| &arguments[index]);
    }
    output
}

fn continues_identifier(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

pub fn identifier_length(text: &str) -> usize {
    text.find(|character| !continues_identifier(character)).unwrap_or(text.len())
}

/// The length of the C comment that `text` starts with.
pub fn comment_length(text: &str) -> Option<usize> {
    Some(text.strip_prefix("/*")?.find("*/")? + "/**/".len())
}

/// The length of the word, quoted text or single character that `text` starts with.
pub fn piece_length(text: &str) -> usize {
    match text.as_bytes() {
        [b'\'', b'\\', b'"' | b'\'' | b'\\', b'\'', ..] => 4,
        [b'\'', character, b'\'', ..] if *character != b'\n' => 3,
        [b'"', rest @ ..] => {
            let mut escaped = false;
            let ends = |&byte: &u8| {
                let ends = byte == b'\n' || byte == b'"' && !escaped;
                escaped = byte == b'\\' && !escaped;
                ends
            };
            rest.iter().position(ends).filter(|&end| rest[end] == b'"').map_or(1, |end| end + 2)
        }
        _ => identifier_length(text).max(text.chars().next().map_or(0, char::len_utf8)),
    }
}
