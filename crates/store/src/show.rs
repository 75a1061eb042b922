//! Stored values as Haskell text, from their schemas alone.

use crate::encoding::Reader;
use crate::schema::{Constructor, Head, Schema, Type, as_prefix, is_operator};
use crate::{Error, Result};
use dashu_int::UBig;
use std::fmt::LowerExp;
use std::rc::Rc;

/// Where a value stands.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Alone,
    Operand,
    Argument,
}

/// Values nest as deeply as the program made them, so what is left to do is on a stack of its own.
enum Task {
    Text(&'static str),
    Name(String),
    Value(Type, Place),
    /// The elements of a list, with their count still to be read.
    List(Type),
    Elements {
        ty: Type,
        left: u64,
        first: bool,
    },
}

struct Printer<'a> {
    schema: &'a Schema,
    reader: Reader<'a>,
    tasks: Vec<Task>,
    text: String,
}

impl Schema {
    /// The text of a value. It ends in `…` if it would have more than `limit` characters.
    pub fn show(&self, value: &[u8], limit: usize) -> Result<String> {
        let tasks = vec![Task::Value(self.root.clone(), Place::Alone)];
        let mut printer = Printer { schema: self, reader: Reader(value), tasks, text: String::new() };
        while printer.text.len() / 4 <= limit
            && let Some(task) = printer.tasks.pop()
        {
            printer.perform(task)?;
        }
        Ok(match printer.text.char_indices().nth(limit) {
            Some((end, _)) => format!("{}…", &printer.text[..end]),
            None => printer.text,
        })
    }
}

fn pair(first: Type, second: Type) -> Type {
    Type { head: Head::Fixed("(,)".into()), arguments: Rc::new([first, second]) }
}

fn fixed(name: &str) -> Type {
    Type { head: Head::Fixed(name.into()), arguments: Rc::new([]) }
}

impl Printer<'_> {
    fn perform(&mut self, task: Task) -> Result<()> {
        match task {
            Task::Text(text) => self.text += text,
            Task::Name(text) => self.text += &text,
            Task::Value(ty, place) => return self.value(&ty, place),
            Task::List(ty) if ty.is("Char") => {
                let points = self.reader.list(|reader| Ok(reader.number()? as u32))?;
                self.text += &literal('"', points);
            }
            Task::List(ty) => {
                let left = self.reader.number()?;
                self.then(false, [Task::Text("["), Task::Elements { ty, left, first: true }, Task::Text("]")]);
            }
            Task::Elements { left: 0, .. } => {}
            Task::Elements { ty, left, first } => {
                self.text += if first { "" } else { "," };
                let element = Task::Value(ty.clone(), Place::Alone);
                self.then(false, [element, Task::Elements { ty, left: left - 1, first: false }]);
            }
        }
        Ok(())
    }

    fn then(&mut self, bracketed: bool, tasks: impl IntoIterator<Item = Task, IntoIter: DoubleEndedIterator>) {
        if bracketed {
            self.text.push('(');
            self.tasks.push(Task::Text(")"));
        }
        self.tasks.extend(tasks.into_iter().rev());
    }

    fn value(&mut self, ty: &Type, place: Place) -> Result<()> {
        let name = match &ty.head {
            Head::Fixed(name) => &**name,
            Head::Defined(position) => {
                let (definition, tag) = (self.schema.definitions.get(*position), self.reader.number()? as usize);
                let constructor = definition.and_then(|it| it.constructors.get(tag));
                self.construct(constructor.ok_or_else(|| Error::damaged("a constructor is unknown"))?, ty, place);
                return Ok(());
            }
            Head::Parameter(_) => "?",
        };
        let applied = place == Place::Argument;
        let from_list = |element| [Task::Text("fromList "), Task::List(element)];
        match (name, &ty.arguments[..]) {
            ("()", []) => self.text += self.reader.take(1).map(|_| "()")?,
            (_, []) if name != "IntSet" => {
                let text = self.scalar(name)?;
                self.then(text.starts_with('-') && place != Place::Alone, [Task::Name(text)]);
            }
            ("[]" | "Vector" | "UnboxedVector" | "StorableVector" | "PrimitiveVector", [element]) => {
                self.tasks.push(Task::List(element.clone()));
            }
            ("Set" | "Seq" | "PrimitiveArray" | "SmallArray" | "PrimArray", [element]) => {
                self.then(applied, from_list(element.clone()));
            }
            ("IntSet", []) => self.then(applied, from_list(fixed("Int"))),
            ("Map", [key, value]) => self.then(applied, from_list(pair(key.clone(), value.clone()))),
            ("IntMap", [value]) => self.then(applied, from_list(pair(fixed("Int"), value.clone()))),
            ("Array" | "UArray", [index, element]) => {
                let bounds = Task::Value(pair(index.clone(), index.clone()), Place::Alone);
                self.then(applied, [Task::Text("listArray "), bounds, Task::Text(" "), Task::List(element.clone())]);
            }
            ("Ratio", [part]) => {
                let part = || Task::Value(part.clone(), Place::Operand);
                self.then(place != Place::Alone, [part(), Task::Text(" % "), part()]);
            }
            (_, parts) if name.starts_with("(,") => {
                let part = |ty: &Type| [Task::Text(","), Task::Value(ty.clone(), Place::Alone)];
                self.then(true, parts.iter().flat_map(part).skip(1).collect::<Vec<_>>());
            }
            _ => return Err(Error::damaged("a type is unknown")),
        }
        Ok(())
    }

    fn construct(&mut self, Constructor { name, fields }: &Constructor, ty: &Type, place: Place) {
        let field = |field: &Type, place| Task::Value(field.substitute(&ty.arguments), place);
        let mut tasks = vec![Task::Name(as_prefix(name))];
        match &fields[..] {
            [] => return self.then(false, tasks),
            [(label, _), ..] if !label.is_empty() => {
                for (position, (label, ty)) in fields.iter().enumerate() {
                    let before = format!("{}{} = ", if position == 0 { " {" } else { ", " }, as_prefix(label));
                    tasks.extend([Task::Name(before), field(ty, Place::Alone)]);
                }
                tasks.push(Task::Text("}"));
            }
            [(_, left), (_, right)] if is_operator(name) => {
                let tasks =
                    [field(left, Place::Operand), Task::Name(format!(" {name} ")), field(right, Place::Operand)];
                return self.then(place != Place::Alone, tasks);
            }
            _ => tasks.extend(fields.iter().flat_map(|(_, ty)| [Task::Text(" "), field(ty, Place::Argument)])),
        }
        self.then(place == Place::Argument, tasks);
    }

    fn scalar(&mut self, name: &str) -> Result<String> {
        let reader = &mut self.reader;
        Ok(match name {
            "Int" | "Int8" | "Int16" | "Int32" | "Int64" => {
                let folded = reader.number()?;
                ((folded >> 1) as i64 ^ -((folded & 1) as i64)).to_string()
            }
            "Word" | "Word8" | "Word16" | "Word32" | "Word64" => reader.number()?.to_string(),
            "Integer" | "Natural" => {
                let size = reader.number()? as usize;
                format!("{}{}", ["", "-"][size & 1], UBig::from_le_bytes(reader.take(size >> 1)?))
            }
            "Float" => floating(f32::from_le_bytes(reader.array()?)),
            "Double" => floating(f64::from_le_bytes(reader.array()?)),
            "Char" => literal('\'', [reader.number()? as u32]),
            "Text" | "LazyText" => quoted(reader.bytes()?),
            "ByteString" | "LazyByteString" | "ShortByteString" | "ByteArray" => {
                escape('"', reader.bytes()?.iter().map(|&byte| byte.into()), |character| character.is_ascii())
            }
            _ => return Err(Error::damaged("a type is unknown")),
        })
    }
}

fn floating<T: LowerExp + std::fmt::Debug + Into<f64> + Copy>(number: T) -> String {
    match number.into() {
        wide if wide.is_nan() => "NaN".to_owned(),
        f64::INFINITY => "Infinity".to_owned(),
        f64::NEG_INFINITY => "-Infinity".to_owned(),
        wide if wide == 0.0 || (0.1..1e7).contains(&wide.abs()) => format!("{number:?}"),
        _ => match format!("{number:e}") {
            text if text.contains('.') => text,
            text => text.replace('e', ".0e"),
        },
    }
}

/// UTF-8 as a string literal.
pub fn quoted(text: &[u8]) -> String {
    literal('"', String::from_utf8_lossy(text).chars().map(u32::from))
}

fn literal(quote: char, points: impl IntoIterator<Item = u32>) -> String {
    escape(quote, points, |character| character.is_ascii() || character.escape_debug().len() == 1)
}

fn escape(quote: char, points: impl IntoIterator<Item = u32>, is_visible: impl Fn(char) -> bool) -> String {
    let (mut text, mut after_number) = (String::from(quote), false);
    for point in points {
        let follows_number = std::mem::take(&mut after_number);
        match char::from_u32(point) {
            Some('\n') => text += "\\n",
            Some('\t') => text += "\\t",
            Some('\r') => text += "\\r",
            Some(special) if special == quote || special == '\\' => text.extend(['\\', special]),
            Some(digit @ '0'..='9') if follows_number => text.extend(['\\', '&', digit]),
            Some(plain) if !plain.is_control() && is_visible(plain) => text.push(plain),
            _ => (text, after_number) = (text + &format!("\\{point}"), true),
        }
    }
    text + &quote.to_string()
}
