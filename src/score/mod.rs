//! Turns counts into ranks and standings, and decides which passing answers may have a rank.

mod eligibility;
mod hidden_code;
mod places;
mod quotes;
mod ranking;
mod standings;

pub use eligibility::Eligibility;
pub use hidden_code::HiddenCode;
pub use places::ranks;
pub use ranking::{rank, score};
