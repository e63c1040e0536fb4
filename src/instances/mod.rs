//! Seeded families of benchmark puzzles, and sweeps over their knobs.
//!
//! ```
//! use alphametic::Budget;
//! use alphametic::instances::{Family, Instances, Sweep};
//!
//! let mut sweep = Sweep::new(Family::Planted);
//! sweep.base = Some("8-12:2".parse()?);
//!
//! let mut bases = Vec::new();
//! for setting in sweep.settings()? {
//!     for puzzle in Instances::of(setting, 1, Budget::default())?.take(2) {
//!         bases.push(puzzle?.origin().unwrap().knobs["base"]);
//!     }
//! }
//! assert_eq!(bases, [8, 8, 10, 10, 12, 12]);
//! # Ok::<(), alphametic::Error>(())
//! ```

mod draft;
mod list;
mod number;
mod product;
mod setting;
mod skeleton;
mod sum;
mod sweep;
mod values;

pub use list::Instances;
pub use setting::{Family, Setting, Shape};
pub use sweep::Sweep;
pub use values::Values;
