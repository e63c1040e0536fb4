//! Engines that hand an exported model to another program.

mod collector;
mod cp;
mod options;
mod pb;
mod program;
mod smt;

pub use cp::Cp;
pub use pb::Pb;
pub use program::Program;
pub use smt::Smt;
