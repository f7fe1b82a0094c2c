//! The two ways of playing below full strength.

use std::fmt;
use std::str::FromStr;

/// How a [`Level`](super::Level) plays, and so which scale its rating is on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    /// As people of that rating play rapid games at Lichess.
    #[default]
    Human,
    /// By a weakened search, rated against other engines.
    Engine,
}

/// The error for a name that is not a [`Style`]'s.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the style must be human or engine")]
pub struct UnknownStyle;

impl fmt::Display for Style {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Human => "Human",
            Self::Engine => "Engine",
        })
    }
}

/// Reads a style's name, in any case.
impl FromStr for Style {
    type Err = UnknownStyle;

    fn from_str(name: &str) -> Result<Self, UnknownStyle> {
        let is_named = |style: &Self| style.to_string().eq_ignore_ascii_case(name);
        [Self::Human, Self::Engine].into_iter().find(is_named).ok_or(UnknownStyle)
    }
}
