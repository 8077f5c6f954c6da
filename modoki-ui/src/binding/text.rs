//! Values as the player reads and types them.

use std::fmt::Write;

use modoki_ecs::Value;

/// More digits than this, before or after the point, are a mistake.
const MOST_DIGITS: usize = 32;

pub(crate) fn parse_number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

pub(crate) fn with_text<R>(value: &Value, read: impl FnOnce(&str) -> R) -> R {
    match value {
        Value::Text(text) => read(text),
        Value::Bool(flag) => read(if *flag { "true" } else { "false" }),
        _ => {
            let mut text = String::new();
            Format::default().write(value, &mut text);
            read(&text)
        }
    }
}

/// What follows the colon in `{name:+03,.1%}`. Each part is optional, and acts on numbers only.
#[derive(Clone, Copy, Default)]
pub(super) struct Format {
    shows_plus: bool,
    least_digits: usize,
    groups_thousands: bool,
    decimals: Option<usize>,
    is_percentage: bool,
}

impl Format {
    pub(super) fn parse(mut rest: &str) -> Option<Self> {
        fn take(rest: &mut &str, mark: char) -> bool {
            rest.strip_prefix(mark).map(|after| *rest = after).is_some()
        }
        fn count(rest: &mut &str) -> Option<usize> {
            let end = rest.find(|it: char| !it.is_ascii_digit()).unwrap_or(rest.len());
            let digits;
            (digits, *rest) = rest.split_at(end);
            digits.parse().ok().filter(|count| *count <= MOST_DIGITS)
        }
        let rest = &mut rest;
        let format = Self {
            shows_plus: take(rest, '+'),
            least_digits: if take(rest, '0') { count(rest)? } else { 0 },
            groups_thousands: take(rest, ','),
            decimals: if take(rest, '.') { Some(count(rest)?) } else { None },
            is_percentage: take(rest, '%'),
        };
        rest.is_empty().then_some(format)
    }

    pub(super) fn write(self, value: &Value, out: &mut String) {
        match (value, value.as_f64()) {
            (Value::Null, _) => {}
            (Value::Text(text), _) => out.push_str(text),
            (_, Some(number)) if number.is_finite() => self.write_number(value, number, out),
            (_, Some(number)) => _ = write!(out, "{number}"),
            _ => _ = write!(out, "{value}"),
        }
    }

    fn write_number(self, value: &Value, number: f64, out: &mut String) {
        let start = out.len();
        let size = number.abs() * if self.is_percentage { 100.0 } else { 1.0 };
        _ = match (self.decimals.or(self.is_percentage.then_some(0)), value) {
            (Some(decimals), _) => write!(out, "{size:.decimals$}"),
            (None, Value::Integer(whole)) => write!(out, "{}", whole.unsigned_abs()),
            (None, _) => write!(out, "{size}"),
        };
        let is_zero = out[start..].bytes().all(|digit| matches!(digit, b'0' | b'.'));
        let digits = out[start..].find('.').unwrap_or(out.len() - start);
        (digits..self.least_digits).for_each(|_| out.insert(start, '0'));
        if self.groups_thousands {
            let point = start + digits.max(self.least_digits);
            (start + 1..point).rev().skip(2).step_by(3).for_each(|at| out.insert(at, ','));
        }
        if number < 0.0 && !is_zero {
            out.insert(start, '-');
        } else if self.shows_plus {
            out.insert(start, '+');
        }
        if self.is_percentage {
            out.push('%');
        }
    }
}
