//! Reading JSON leniently: numbers come as text and text as numbers, and anything may be missing.

use serde_json::Value;

use crate::colour::Colour;
use crate::formats::text::printable;

pub trait Lenient {
    /// A list's items. Empty if the value is no list.
    fn items(&self) -> &[Value];
    /// Printable text that is not blank.
    fn text(&self) -> Option<String>;
    fn number(&self) -> Option<f32>;
    fn integer(&self) -> Option<i64>;
    fn is_true(&self) -> bool;
    /// A CSS colour, unless it is transparent.
    fn colour(&self) -> Option<Colour>;

    /// Applies `read` to each item of a list. `None` if it fails on any.
    fn each<T>(&self, read: impl FnMut(&Value) -> Option<T>) -> Option<Vec<T>> {
        self.items().iter().map(read).collect()
    }
}

impl Lenient for Value {
    fn items(&self) -> &[Value] {
        self.as_array().map_or(&[], Vec::as_slice)
    }

    fn text(&self) -> Option<String> {
        let text = match self {
            Self::String(text) => printable(text).trim().to_owned(),
            Self::Number(number) => number.to_string(),
            _ => return None,
        };
        Some(text).filter(|text| !text.is_empty())
    }

    fn number(&self) -> Option<f32> {
        let number = self.as_f64().or_else(|| self.as_str()?.trim().parse().ok())?;
        Some(number as f32).filter(|number| number.abs() < 1e5)
    }

    fn integer(&self) -> Option<i64> {
        self.as_i64().or_else(|| self.as_str()?.trim().parse().ok())
    }

    fn is_true(&self) -> bool {
        self == true || self == "true" || self.integer() == Some(1)
    }

    fn colour(&self) -> Option<Colour> {
        self.as_str()?.parse().ok().filter(|colour: &Colour| colour.alpha > 0)
    }
}
