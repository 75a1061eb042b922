//! Puts compiled functions, data and tables together as an image.

use crate::function::{Compiled, Target};
use crate::{Unit, purity, shapes};
use idler_abi::object::{Fixed, Kind, Layout, Packing};
use idler_abi::{Builtins, Image, Likeness, Site};
use idler_core::{Primitive, known};
use idler_stg::{CodeId, Mention, Program, ShapeId, ShapeKind};

const FUNCTION_ALIGNMENT: usize = 32;
const BREAKPOINT: u8 = 0xcc;

pub fn link(unit: Unit, functions: Vec<Compiled>) -> Result<Image, String> {
    let mut image = Image::default();
    for (id, function) in (0..).map(CodeId).zip(&functions) {
        let start = image.code.len() as u32;
        let code = &unit.program.codes[id.index()];
        image.names.push((start, format!("{}.{}", code.module, code.name)));
        image.code.extend(&function.code);
        image.code.resize(image.code.len().next_multiple_of(FUNCTION_ALIGNMENT), BREAKPOINT);
        image.largest_frame = image.largest_frame.max(function.frame_bytes);
        for (site, roots) in &function.sites {
            let first_root = image.roots.len() as u32;
            image.sites.push(Site { return_offset: start + site.return_offset, first_root, ..*site });
            image.roots.extend(roots);
        }
    }
    let starts: Vec<u32> = image.names.iter().map(|name| name.0).collect();
    for (function, &start) in functions.iter().zip(&starts) {
        for relocation in &function.relocations {
            let place = (start + relocation.offset) as usize;
            let target = match relocation.target {
                Target::Code(code) => i64::from(starts[code.index()]),
                Target::Data => image.data_offset() as i64,
            };
            let distance = i32::try_from(target + relocation.addend - place as i64)
                .map_err(|_| "the program is too large: its code and data must fit in 2 GB")?;
            image.code[place..place + 4].copy_from_slice(&distance.to_le_bytes());
        }
    }
    add_layouts(&unit, &starts, &mut image)?;
    image.builtins = builtins(&unit, &starts)?;
    if unit.program.uses(Primitive::Fingerprint) {
        image.likeness = likeness(unit.program);
    }
    (image.cafs_of_each_node, image.cafs_with_effects) = purity::cafs_with_state(unit.program);
    image.checks_places = unit.program.uses(Primitive::StartCall);
    image.caf_count = unit.program.cafs.len() as u32;
    let Unit { data, mentions, origins, .. } = unit;
    Ok(Image {
        origins: origins.table,
        exports: data.roots[idler_core::known::ROOTS.len()..].to_vec(),
        data: data.words,
        relocations: data.relocations,
        symbols: data.symbols,
        mentions: mentions.edges,
        ..image
    })
}

fn add_layouts(unit: &Unit, starts: &[u32], image: &mut Image) -> Result<(), String> {
    image.layouts = Fixed::LAYOUTS.to_vec();
    image.entries = vec![0; image.layouts.len()];
    image.packings = vec![Packing::default(); image.layouts.len()];
    let with_effects = purity::codes_that_begin_with_effects(unit.program);
    image.layout_names = vec![(String::new(), 0); image.layouts.len()];
    for (id, shape) in (0..).map(ShapeId).zip(&unit.program.shapes) {
        let words = u16::try_from(shapes::words(shape))
            .map_err(|_| format!("`{}` holds {} values, and the limit is 65,533", shape.name, shape.fields))?;
        let (kind, entry, selected) = match shape.kind {
            ShapeKind::Constructor { .. } => (Kind::Constructor, None, 0),
            ShapeKind::Function { entry, .. } => (Kind::Function, entry, 0),
            ShapeKind::Thunk { code, .. } if id == unit.program.builtins.blackhole => (Kind::Blackhole, Some(code), 0),
            ShapeKind::Thunk { code, selects: Some(field) } => (Kind::Selector, Some(code), field as u16),
            ShapeKind::Thunk { code, selects: None } => (Kind::Thunk, Some(code), 0),
        };
        let mentions = unit.mentions.number(Mention::Shape(id));
        image.layouts.push(Layout { kind, selected, pointers: shape.pointers as u16, words, mentions });
        let stays_home = kind == Kind::Thunk && entry.is_some_and(|code| with_effects.contains(&Mention::Code(code)));
        image.packings.push(Packing { lazy: shape.lazy, addresses: shape.addresses.clone(), stays_home });
        image.entries.push(entry.map_or(0, |code| starts[code.index()]));
        let code = entry.map(|code| &unit.program.codes[code.index()]);
        let own = code.and_then(|code| code.closure.as_ref()).map(|closure| closure.var);
        let name = code.map_or(shape.name.to_string(), |code| format!("{}.{}", code.module, shape.name));
        image.layout_names.push((name, unit.origins.number(own.as_slice())));
    }
    Ok(())
}

fn likeness(program: &Program) -> Likeness {
    let (outlines, fixed) = (program.outlines(), Fixed::LAYOUTS.len() as u32);
    let classes = idler_stg::likeness::classes(&outlines).into_iter().take(program.shapes.len());
    let reads_input = |kind| match kind {
        ShapeKind::Thunk { code, .. } => &*program.codes[code.index()].module == known::LAZY_INPUT_MODULE,
        _ => false,
    };
    Likeness {
        program: blake3::hash(format!("{outlines:?}").as_bytes()).into(),
        classes: (0..fixed).chain(classes.map(|class| fixed + class)).collect(),
        lazy_input: (fixed..).zip(&program.shapes).filter(|it| reads_input(it.1.kind)).map(|it| it.0).collect(),
    }
}

fn builtins(unit: &Unit, starts: &[u32]) -> Result<Builtins, String> {
    let [
        main,
        run_finalizers,
        non_termination,
        stack_overflow,
        heap_overflow,
        blocked_on_mvar,
        blocked_on_stm,
        user_interrupt,
        node_lost,
        ..,
    ] = unit.data.roots[..]
    else {
        return Err("the program lacks the roots that the runtime needs".to_owned());
    };
    let known = unit.program.builtins;
    let header = |shape: ShapeId| shapes::header(unit.program, shape);
    Ok(Builtins {
        enter: starts[known.enter.index()],
        perform: starts[known.perform.index()],
        handle: starts[known.handle.index()],
        handle_and_unmask: starts[known.handle_and_unmask.index()],
        blackhole: header(known.blackhole),
        rethrow: header(known.rethrow),
        main,
        run_finalizers,
        non_termination,
        stack_overflow,
        heap_overflow,
        blocked_on_mvar,
        blocked_on_stm,
        user_interrupt,
        node_lost,
    })
}
