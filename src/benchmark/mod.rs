//! Benchmark sets: a folder of DIMACS formulas, with a manifest that says what each one is.
//!
//! ```
//! use alphametic::benchmark::{BenchmarkSet, Plan, Satisfiability};
//! use alphametic::{Budget, engine::Sat};
//!
//! let folder = tempfile::tempdir()?;
//! let mut set = BenchmarkSet::create(folder.path(), Plan::new(vec![Sat::default()]))?;
//!
//! let rows = set.add(&"SEND + MORE = MONEY".parse()?, Budget::default())?;
//! assert_eq!(rows[0].status, Satisfiability::Sat);
//! assert!(folder.path().join(rows[0].file.as_ref().unwrap()).is_file());
//! # Ok::<(), alphametic::Error>(())
//! ```

mod folder;
mod names;
mod row;
mod set;
mod status;

pub use folder::MANIFEST;
pub use row::{Omission, Row};
pub use set::{BenchmarkSet, Plan};
pub use status::{Evidence, Satisfiability};
