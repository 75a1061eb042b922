//! The files that `--timeline`, `--profile` and `--heap-profile` write, and the advice of `--stats`.

mod advice;
mod flames;
mod heap;
mod names;
mod timeline;

pub use advice::advise;

use crate::failure::Failure;
use crate::output;
use clap::Args;
use idler_abi::Image;
use idler_runtime::recording::{Recording, Wishes};
use std::path::PathBuf;

#[derive(Args, Clone, Debug, Default, PartialEq)]
pub struct ProfileFiles {
    /// Write what each worker did to FILE: a page, or for .json the Trace Event format
    #[arg(long, value_name = "FILE")]
    pub timeline: Option<PathBuf>,
    /// Write where the time went to FILE: for .html a flame graph, and otherwise folded stacks
    #[arg(long, value_name = "FILE")]
    pub profile: Option<PathBuf>,
    /// Write what filled the heap to FILE, as a page
    #[arg(long, value_name = "FILE")]
    pub heap_profile: Option<PathBuf>,
}

impl ProfileFiles {
    pub fn or(&self, weaker: &Self) -> Self {
        let either = |file: fn(&Self) -> &Option<PathBuf>| file(self).as_ref().or(file(weaker).as_ref()).cloned();
        ProfileFiles {
            timeline: either(|it| &it.timeline),
            profile: either(|it| &it.profile),
            heap_profile: either(|it| &it.heap_profile),
        }
    }

    pub fn wishes(&self) -> Wishes {
        Wishes {
            timeline: self.timeline.is_some(),
            profile: self.profile.is_some(),
            heap_profile: self.heap_profile.is_some(),
        }
    }

    pub fn reserve(&self) -> Result<Self, Failure> {
        let [timeline, profile, heap_profile] = [&self.timeline, &self.profile, &self.heap_profile]
            .map(|it| it.as_deref().map(output::reserve).transpose());
        Ok(ProfileFiles { timeline: timeline?, profile: profile?, heap_profile: heap_profile? })
    }

    pub fn write(&self, program: &str, image: &Image, recordings: &[Recording]) -> Result<(), Failure> {
        self.timeline.iter().try_for_each(|path| timeline::write(program, recordings, path))?;
        self.profile.iter().try_for_each(|path| flames::write(program, image, recordings, path))?;
        self.heap_profile.iter().try_for_each(|path| heap::write(program, image, recordings, path))
    }
}
