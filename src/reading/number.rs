//! Reads numbers from words, and never rounds an integer.

use num_bigint::BigInt;

use crate::model::Value;

/// An integer in exponent notation may have this many digits, which is more than any float has.
const MOST_DIGITS: usize = 400;

/// A number in decimal. An integer with a leading zero is none, as it more likely is a row of
/// digits.
pub fn number(word: &str) -> Option<Value> {
    let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
    if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return word.parse().ok().map(Value::Float);
    }
    if digits.is_empty() || (digits.len() > 1 && digits.starts_with('0')) {
        return None;
    }
    Some(word.parse().map_or_else(|_| Value::Big(word.trim_start_matches('+').into()), Value::Int))
}

pub fn integer_in_radix(digits: &str, radix: u32) -> Option<Value> {
    match i64::from_str_radix(digits, radix) {
        Ok(number) => Some(Value::Int(number)),
        Err(_) if radix == 10 => number(digits),
        Err(_) => BigInt::parse_bytes(digits.as_bytes(), radix).map(Value::from),
    }
}

/// An integer, also as `12.0` or `1e+06`. Every digit counts, so `12.0000000000000001` is none.
pub fn integer(word: &str) -> Option<Value> {
    match number(word)? {
        Value::Float(_) => {}
        whole => return Some(whole),
    }
    let (mantissa, exponent) = word.split_once(['e', 'E']).unwrap_or((word, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let fraction = fraction.trim_end_matches('0');
    let zeros = exponent.parse::<usize>().ok()?.checked_sub(fraction.len())?;
    // This refuses `inf`, and a leading zero.
    number(whole).filter(|whole| !matches!(whole, Value::Float(_)))?;
    let sign = if whole.starts_with('-') { "-" } else { "" };
    let digits = format!("{whole}{fraction}");
    match digits.trim_start_matches(['-', '+', '0']) {
        "" => Some(Value::Int(0)),
        digits if digits.len().saturating_add(zeros) > MOST_DIGITS => None,
        digits => number(&format!("{sign}{digits}{}", "0".repeat(zeros))),
    }
}

/// Whether it has an exponent after several whole digits, as `12e3` has. No language prints that,
/// so it is a product that has been left undone.
pub fn is_unfinished_product(word: &str) -> bool {
    let whole_digits = word.trim_start_matches(['-', '+']).bytes().take_while(u8::is_ascii_digit);
    whole_digits.count() > 1 && word.contains(['e', 'E'])
}

/// A fraction such as `3/2`, `(3/2)` or `3 % 2`. One that is not in lowest terms is a division
/// that has been left undone.
pub fn fraction(word: &str) -> Option<Value> {
    fn bare(text: &str) -> &str {
        text.strip_prefix('(').and_then(|text| text.strip_suffix(')')).unwrap_or(text)
    }
    let (above, below) = word.split_once(" % ").or_else(|| bare(word).split_once('/'))?;
    let whole = |digits: &str| {
        let is_integer = digits.len() <= MOST_DIGITS && !matches!(number(digits)?, Value::Float(_));
        digits.parse::<BigInt>().ok().filter(|_| is_integer)
    };
    let above = bare(above);
    let (mut a, mut b) = (whole(above)?, whole(below).filter(|below| *below > BigInt::ZERO)?);
    while b != BigInt::ZERO {
        (a, b) = (b.clone(), a % b);
    }
    if a.magnitude().bits() != 1 {
        return None;
    }
    if below == "1" {
        return number(above);
    }
    Some(Value::Float(above.parse::<f64>().ok()? / below.parse::<f64>().ok()?))
}

/// The integer that a returned number or boolean is exactly.
pub fn exact_integer(value: &Value) -> Option<Value> {
    match value {
        Value::Int(_) | Value::Big(_) => Some(value.clone()),
        Value::Bool(truth) => Some(Value::Int((*truth).into())),
        // Every digit of the float counts, so one that was rounded on the way is still wrong.
        Value::Float(float) if float.fract() == 0.0 => number(&format!("{float:.0}")),
        _ => None,
    }
}

/// The character for an integer that is one digit in this radix.
pub fn digit(value: &Value, radix: u32) -> Option<char> {
    char::from_digit(value.int()?.try_into().ok()?, radix)
}

/// The text that a list of decimal digits spells.
pub fn joined_digits(list: &Value) -> Option<String> {
    list.items().iter().map(|item| digit(item, 10)).collect()
}

/// A boolean counts as one too.
pub fn is_number(value: &Value) -> bool {
    !matches!(value, Value::List(_) | Value::Text(_))
}

/// The float nearest to a number or a boolean.
pub fn float(value: &Value) -> Option<Value> {
    Some(Value::Float(match value {
        Value::Float(float) => *float,
        Value::Int(whole) => *whole as f64,
        Value::Big(digits) => digits.parse().ok()?,
        Value::Bool(truth) => u8::from(*truth).into(),
        _ => return None,
    }))
}
