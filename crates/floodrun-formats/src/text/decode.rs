//! Bytes in any common encoding to tidy UTF-8. Clean text passes through with no copy.
//!
//! The encoding is chosen by the rules in the manual. Libraries that detect one go by the statistics
//! of prose, and misread maps and UTF-16 with no byte-order mark.

use encoding_rs::{EUC_KR, Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

use crate::readers::Context;
use crate::{Error, Result, foreign};

/// Enough of a file to tell its encoding by.
const SAMPLE: usize = 4096;

/// Decodes text, so that every line ends in LF or CRLF and no mark is invisible.
pub(crate) fn decode(mut bytes: Vec<u8>, context: &mut Context) -> Result<String> {
    foreign::refuse_binary(&bytes)?;
    if let Some(text) = wide_text(&bytes)? {
        bytes = text.into_bytes();
    }
    if bytes.starts_with(b"\xef\xbb\xbf") {
        bytes.drain(..3);
    }
    // DOS ends a file with Ctrl-Z, and some tools pad one with zeros.
    while bytes.pop_if(|byte| matches!(byte, 0x1a | 0)).is_some() {}
    let is_binary = |&byte: &u8| byte < b'\t' || (0x0e..0x1a).contains(&byte);
    if bytes.iter().take(SAMPLE).any(is_binary) {
        return Err(Error::unsupported("this is neither text nor a binary format that is read"));
    }
    let is_ascii = end_lines_with_lf(&mut bytes);
    drop_fences(&mut bytes);
    let text = match String::from_utf8(bytes) {
        Ok(text) => text,
        Err(error) => legacy_text(error.as_bytes(), error.utf8_error().valid_up_to(), context)?,
    };
    let text = if is_ascii { text } else { tidied(text)? };
    if text.trim_ascii_start().is_empty() {
        return Err(Error::invalid("the input is empty; give a map or a graph").at((1, 1)));
    }
    Ok(text)
}

/// UTF-16, with a byte-order mark or without, and UTF-32 with one.
fn wide_text(bytes: &[u8]) -> Result<Option<String>> {
    let corrupt = |name: &str| Error::invalid(format!("the {name} text is truncated or corrupt"));
    for word in [u32::from_le_bytes, u32::from_be_bytes] {
        let (words, rest) = bytes.as_chunks::<4>();
        if words.first().is_some_and(|&first| word(first) == 0xfeff) {
            let mut text = String::new();
            text.try_reserve_exact(bytes.len())?;
            for &code in words {
                let symbol = char::from_u32(word(code)).filter(|_| rest.is_empty());
                text.push(symbol.ok_or_else(|| corrupt("UTF-32"))?);
            }
            return Ok(Some(text));
        }
    }
    let pairs = bytes[..bytes.len().min(SAMPLE)].as_chunks::<2>().0;
    let mostly_ascii = |high: usize| {
        let ascii = |pair: &&[u8; 2]| pair[high] == 0 && (9..127).contains(&pair[1 - high]);
        pairs.iter().filter(ascii).count() * 3 > pairs.len() && !pairs.contains(&[0, 0])
    };
    let encoding = match Encoding::for_bom(bytes) {
        Some((encoding, _)) if encoding != UTF_8 => encoding,
        None if mostly_ascii(1) => UTF_16LE,
        None if mostly_ascii(0) => UTF_16BE,
        _ => return Ok(None),
    };
    transcoded(bytes, encoding)?.map(Some).ok_or_else(|| corrupt("UTF-16"))
}

/// `None` if the bytes are not valid in `encoding`.
fn transcoded(bytes: &[u8], encoding: &'static Encoding) -> Result<Option<String>> {
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let mut text = String::new();
    let room = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
    text.try_reserve_exact(room.unwrap_or(usize::MAX))?;
    let (result, _) = decoder.decode_to_string_without_replacement(bytes, &mut text, true);
    Ok((result == encoding_rs::DecoderResult::InputEmpty).then_some(text))
}

/// Turns each lone CR into LF, and says whether the text is ASCII: one trip through memory.
fn end_lines_with_lf(bytes: &mut [u8]) -> bool {
    const BLOCK: usize = 1 << 14;
    let mut all = 0;
    for start in (0..bytes.len()).step_by(BLOCK) {
        let end = bytes.len().min(start + BLOCK);
        let after = bytes.get(end).copied().unwrap_or(0);
        let block = &mut bytes[start..end];
        all = block.iter().fold(all, |all, byte| all | byte);
        if memchr::memchr(b'\r', block).is_none() {
            continue;
        }
        let is_lone = |byte: u8, next: u8| (byte == b'\r') & (next != b'\n');
        let pairs = block.iter().zip(&block[1..]);
        let any = pairs.fold(false, |any, (&byte, &next)| any | is_lone(byte, next));
        for index in (if any { 0 } else { block.len() - 1 })..block.len() {
            if is_lone(block[index], block.get(index + 1).copied().unwrap_or(after)) {
                block[index] = b'\n';
            }
        }
    }
    all.is_ascii()
}

/// Removes the Markdown fences around pasted text, and keeps the numbers of its lines.
fn drop_fences(bytes: &mut Vec<u8>) {
    let end = bytes.trim_ascii_end().len();
    if bytes.starts_with(b"```") && bytes[..end].ends_with(b"\n```") {
        bytes.truncate(end - 3);
        bytes.drain(..memchr::memchr(b'\n', bytes).unwrap_or(0));
    }
}

/// Text that is not UTF-8 was saved by Windows: in Korean if it reads as whole words of Hangul.
fn legacy_text(bytes: &[u8], valid: usize, context: &mut Context) -> Result<String> {
    let accents = bytes[..valid].iter().filter(|&&byte| byte >= 0xc0).count();
    let korean = transcoded(bytes, EUC_KR)?.filter(|text| is_korean(text));
    if let Some(text) = korean {
        context.note("the text is not UTF-8, and was read as Korean (CP949)");
        return Ok(text);
    }
    // Two well-formed sequences do not happen by chance: this is UTF-8 with a hole in it.
    if accents >= 2 {
        let line = memchr::memchr_iter(b'\n', &bytes[..valid]).count() + 1;
        let message = "the text is UTF-8 up to this line, but not in it; save it again as UTF-8";
        return Err(Error::invalid(message).at((line, 1)));
    }
    transcoded(bytes, WINDOWS_1252)?.ok_or_else(|| Error::invalid("the encoding is unknown"))
}

fn is_korean(text: &str) -> bool {
    let is_hangul = |symbol: char| ('가'..='힣').contains(&symbol);
    let mut words = text.split(|symbol: char| !symbol.is_alphabetic());
    words.any(|word| word.chars().count() >= 2 && word.chars().all(is_hangul))
}

/// What a word processor's mark stands for; `None` if it is invisible.
fn plain(symbol: char) -> Option<char> {
    match symbol {
        '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{ad}' => None,
        '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{3000}' => Some(' '),
        '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '\u{2212}' => Some('-'),
        '\u{201c}' | '\u{201d}' => Some('"'),
        _ => Some(symbol),
    }
}

/// Composes accents and Hangul, so that names which look alike are alike.
fn tidied(text: String) -> Result<String> {
    let is_plain = text.chars().all(|symbol| symbol.is_ascii() || plain(symbol) == Some(symbol));
    if is_plain && is_nfc_quick(text.chars()) == IsNormalized::Yes {
        return Ok(text);
    }
    let mut tidy = String::new();
    tidy.try_reserve_exact(text.len())?;
    tidy.extend(text.chars().filter_map(plain).nfc());
    Ok(tidy)
}

/// A name or symbol given by the caller, as it would stand in decoded text.
pub(crate) fn tidy_name(name: &str) -> String {
    name.chars().filter_map(plain).nfc().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tidy_text_stays_as_it_is_so_that_each_symbol_finds_itself() {
        for symbol in '\0'..'\u{10000}' {
            let tidy = tidy_name(&symbol.to_string());
            assert_eq!(tidy_name(&tidy), tidy, "{symbol:?}");
        }
    }
}
