//! An image, placed in memory and linked to C.

use crate::heap::Heap;
use crate::mapping::Region;
use crate::object::{Address, Pointer};
use crate::x86_64;
use idler_abi::object::{Kind, Layout, Packing, THUNK_FIELDS, WORD};
use idler_abi::{Builtins, Image, Site};
use idler_host::c::function as c_function;
use rustc_hash::FxHashMap;

pub struct Program {
    pub code: u64,
    pub data: Region,
    pub cafs: Region,
    /// See Note [Further images].
    pub further_cafs: Vec<Address>,
    pub layouts: Vec<Layout>,
    /// For each layout.
    pub entries: Vec<u64>,
    pub packings: Vec<Packing>,
    /// For each CAF, as it was before anybody entered it.
    pub caf_headers: Vec<u64>,
    pub checks_places: bool,
    pub mentions: Vec<Vec<u32>>,
    pub builtins: Builtins,
    /// How far generated code and stubs can go past a stack's limit: a function that needs no check,
    /// a thunk that it enters, and that thunk's poll.
    pub stack_slack: usize,
    pub has_latent_sparks: bool,
    pub likeness: idler_abi::Likeness,
    /// The C functions that the code calls, by address.
    pub symbols: FxHashMap<u64, String>,
    sites: FxHashMap<u64, Site>,
    roots: Vec<u32>,
}

/// See Note [Latent sparks]. Places are in words from a frame's stack pointer.
pub struct LatentSpark<'a> {
    pub word: u32,
    pub header: u64,
    pub fields: &'a [u32],
}

pub fn size(image: &Image) -> usize {
    image.data_offset() + image.data.len() * WORD
}

impl Program {
    pub fn load(image: &Image, heap: &Heap) -> Result<Self, String> {
        Self::load_at(image, heap, heap.image.start)
    }

    pub fn load_at(image: &Image, heap: &Heap, code: u64) -> Result<Self, String> {
        let data = Address(code + image.data_offset() as u64);
        Address(code).copy_from_slice(&image.code);
        heap.mapping.make_executable(Region::between(code, data.0))?;
        data.copy_from_slice(&image.data);
        for &place in &image.relocations {
            data.write(place as usize, data.0 + data.read(place as usize));
        }
        let symbols = data.plus(image.caf_count as usize * THUNK_FIELDS);
        for (index, name) in image.symbols.iter().enumerate() {
            let function = if name == "idler_heap_limit" { Some(x86_64::heap_limit()) } else { c_function(name) };
            symbols.write(index, function.ok_or_else(|| format!("the C library has no function `{name}`"))?);
        }
        if ["IDLER_PERF_MAP", "PERF_BUILDID_DIR"].iter().any(|name| std::env::var_os(name).is_some()) {
            write_perf_map(image, code).map_err(|error| format!("cannot write the map for perf: {error}"))?;
        }
        let sites = image.sites.iter().map(|site| (code + u64::from(site.return_offset), *site));
        Ok(Program {
            code,
            data: Region::between(data.0, data.plus(image.data.len()).0),
            cafs: Region::between(data.0, symbols.0),
            further_cafs: Vec::new(),
            layouts: image.layouts.clone(),
            entries: image.entries.iter().map(|&entry| code + u64::from(entry)).collect(),
            packings: image.packings.clone(),
            caf_headers: image.data.iter().step_by(THUNK_FIELDS).take(image.caf_count as usize).copied().collect(),
            checks_places: image.checks_places,
            mentions: image.mentions.clone(),
            builtins: image.builtins,
            likeness: image.likeness.clone(),
            has_latent_sparks: image.sites.iter().any(|site| site.latent_count > 0),
            stack_slack: 2 * (image.largest_frame as usize + 2 * WORD) + x86_64::STUB_BYTES,
            symbols: (0..)
                .map(|index| symbols.read(index))
                .zip(image.symbols.iter().cloned())
                .take(image.symbols.len())
                .collect(),
            sites: sites.chain(x86_64::stub_sites()).collect(),
            roots: image.roots.clone(),
        })
    }

    /// See Note [Further images].
    pub fn absorb(&mut self, further: Program) {
        let (fixed, earlier_roots) = (idler_abi::object::Fixed::LAYOUTS.len(), self.roots.len() as u32);
        self.layouts.extend(further.layouts[fixed..].iter().map(|&layout| Layout { mentions: 0, ..layout }));
        self.entries.extend(&further.entries[fixed..]);
        let moved = |site: Site| Site { mentions: 0, first_root: earlier_roots + site.first_root, ..site };
        self.sites.extend(further.sites.into_iter().map(|(address, site)| (address, moved(site))));
        self.roots.extend(further.roots);
        self.symbols.extend(further.symbols);
        self.further_cafs.extend((further.cafs.start..further.cafs.end()).step_by(THUNK_FIELDS * WORD).map(Address));
        self.has_latent_sparks |= further.has_latent_sparks;
    }

    #[inline]
    pub fn site(&self, return_address: u64) -> &Site {
        &self.sites[&return_address]
    }

    #[inline]
    pub fn roots(&self, site: &Site) -> &[u32] {
        &self.roots[site.first_root as usize..][..site.root_count as usize]
    }

    pub fn latent_sparks(&self, site: &Site) -> impl Iterator<Item = LatentSpark<'_>> + use<'_> {
        let mut numbers = &self.roots[(site.first_root + site.root_count) as usize..][..site.latent_count as usize];
        std::iter::from_fn(move || {
            let (&[word, header], rest) = numbers.split_first_chunk()?;
            let fields;
            (fields, numbers) = rest.split_at(usize::from(self.layouts[header as usize / WORD].words) - THUNK_FIELDS);
            Some(LatentSpark { word, header: header.into(), fields })
        })
    }

    /// For a code of `builtins`.
    pub fn code_at(&self, offset: u32) -> u64 {
        self.code + u64::from(offset)
    }

    /// For a value of `builtins`.
    pub fn value_at(&self, index: u32) -> Pointer {
        Address(self.data.start).pointer(index as usize)
    }

    /// For a header from outside.
    pub fn layout_of(&self, header: u64) -> Option<&Layout> {
        self.layouts.get(header as u32 as usize / WORD).filter(|_| header.is_multiple_of(WORD as u64))
    }

    /// The CAF or static object at a tagged offset from outside, if what stands there has the form of one.
    pub fn static_at(&self, offset: u64) -> Option<Pointer> {
        let pointer = (offset < self.data.bytes).then(|| Pointer(self.data.start + offset))?;
        let object = pointer.address();
        let fits = if self.cafs.contains(object.0) {
            offset.is_multiple_of((THUNK_FIELDS * WORD) as u64)
        } else {
            pointer.tag() != 0
                && object.0 > self.cafs.end()
                && object.minus(1).read(0) < self.mentions.len() as u64
                && self
                    .layout_of(object.read(0))
                    .is_some_and(|it| matches!(it.kind, Kind::Constructor | Kind::Function))
        };
        fits.then_some(pointer)
    }

    pub fn is_blackhole(&self, header: u64) -> bool {
        header as u32 == self.builtins.blackhole as u32
    }
}

/// Linux's `perf` looks for the names of generated functions in this file. It sets `PERF_BUILDID_DIR` for what it starts.
fn write_perf_map(image: &Image, code: u64) -> std::io::Result<()> {
    let ends = image.names.iter().skip(1).map(|name| name.0).chain([image.code.len() as u32]);
    let line = |((start, name), end): (&(u32, String), u32)| {
        format!("{:x} {:x} {name}\n", code + u64::from(*start), end - start)
    };
    std::fs::write(
        format!("/tmp/perf-{}.map", std::process::id()),
        image.names.iter().zip(ends).map(line).collect::<String>(),
    )
}
