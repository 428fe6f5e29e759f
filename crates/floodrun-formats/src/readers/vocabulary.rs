//! What the name of an edge's column or attribute means: a weight, a direction, or a closure.

use crate::error::quoted;
use crate::message::{Hint, message};
use crate::model::Way;
use crate::text::numerals::{self, Numeral};
use crate::{DecimalMark, Error, ReadOptions, Result};

const WEIGHTS: &str = "weight cost distance length weights costs distances lengths w wt dist len";
const UNITS: &str = "m km cm mm mi ft s min h meters metres miles feet usd eur";

/// Words in the heading of a column that may close an edge one way, and both ways.
const RESTRICTIONS: &str = "oneway direction directed reverse backward";
const CLOSURES: &str = "closed blocked disabled enabled active passable";

pub(super) fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

/// The lower-case words of `Distance (km)`, `source_id` or `FromNodeId`, up to any bracket.
pub(super) fn words(heading: &str) -> Vec<String> {
    let (mut words, mut before) = (Vec::<String>::new(), ' ');
    for symbol in heading.chars().take_while(|symbol| !matches!(symbol, '(' | '[')) {
        if symbol.is_alphanumeric() {
            if !before.is_alphanumeric() || (before.is_lowercase() && symbol.is_uppercase()) {
                words.push(String::new());
            }
            words.last_mut().into_iter().for_each(|word| word.extend(symbol.to_lowercase()));
        }
        before = symbol;
    }
    words
}

pub(super) fn is_weight(heading: &str) -> bool {
    let mut words = words(heading);
    words.retain(|word| word != "edge" && word != "in");
    match &words[..] {
        [word] => is_in(WEIGHTS, word),
        [word, unit] => is_in(WEIGHTS, word) && is_in(UNITS, unit),
        _ => false,
    }
}

/// The two columns that the options name as the ends.
pub(super) fn asked_ends(options: &ReadOptions) -> Result<Option<[&str; 2]>> {
    match options.ends.as_ref().map(|ends| ends.each_ref().map(|name| name.trim())) {
        Some([from, to]) if from == to || from.is_empty() || to.is_empty() => {
            Err(Error::option(message!("{} needs two different columns", Hint::any("ends"))))
        }
        ends => Ok(ends),
    }
}

/// What a heading asks about each edge. Of several such columns, the earliest kind decides.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Question {
    IsDirected,
    IsOneWay,
    IsTwoWay,
    /// The column may as well hold points of the compass.
    Direction,
    /// The column may as well hold kinds of road.
    Type,
}

const QUESTIONS: [(Question, &str); 5] = [
    (Question::IsDirected, "directed unidirectional dirflag"),
    (Question::IsOneWay, "oneway onewaystreet onewayflag"),
    (Question::IsTwoWay, "undirected twoway bidirectional bidirected bidir bothways"),
    (Question::Direction, "direction dir directionality dirtravel traveldir traveldirection"),
    (Question::Type, "type"),
];

/// Answers that mean the same under any heading.
const PLAIN_ANSWERS: [(Way, &str); 3] = [
    (Way::Forward, "directed oneway unidirectional forward forwards ft ab > ->"),
    (Way::Backward, "backward backwards reverse reversed tf ba < <-"),
    (Way::Both, "undirected twoway bidirectional both bothways mutual <> <->"),
];

impl Question {
    pub(super) fn of(heading: &str) -> Option<Self> {
        let mut words = words(heading);
        words.retain(|word| !is_in("is edge link", word));
        let name = words.concat();
        QUESTIONS.iter().find(|(_, names)| is_in(names, &name)).map(|&(question, _)| question)
    }

    /// Whether the heading can be about nothing but direction.
    pub(super) fn is_sure(self) -> bool {
        self < Self::Direction
    }

    /// The way that `value` gives, if it is clear with no other value beside it.
    pub(super) fn answer(self, value: &str) -> Option<Way> {
        let word = value.to_lowercase().replace([' ', '_'], "");
        let word = word.replace("one-way", "oneway").replace("two-way", "twoway");
        if let Some(&(way, _)) = PLAIN_ANSWERS.iter().find(|(_, words)| is_in(words, &word)) {
            let is_about_direction = word.contains("direct") || word.contains("way");
            return (self != Self::Type || is_about_direction || word == "mutual").then_some(way);
        }
        let number = match (word.as_str(), numerals::parse(value, DecimalMark::Point)) {
            // In road data, these capitals may stand for "from" and "to".
            _ if self == Self::IsOneWay && matches!(value, "F" | "T") => return None,
            ("yes" | "y" | "t" | "true" | "no" | "n" | "f" | "false", _) if !self.is_sure() => {
                return None;
            }
            ("yes" | "y" | "t", _) => 1.0,
            ("no" | "n" | "f", _) => 0.0,
            // OpenStreetMap leaves the tag off a two-way street.
            ("" | "unknown", _) | (_, Ok(Numeral::Missing)) if self == Self::IsOneWay => 0.0,
            (_, Ok(Numeral::Whole(number))) => number as f64,
            (_, Ok(Numeral::Real(number))) => number,
            _ => return None,
        };
        match (self, number) {
            (Self::Type, _) => None,
            (Self::IsTwoWay, 1.0) => Some(Way::Both),
            (Self::IsTwoWay, 0.0) | (_, 1.0) => Some(Way::Forward),
            (_, 0.0) => Some(Way::Both),
            (Self::IsOneWay | Self::Direction, -1.0) => Some(Way::Backward),
            _ => None,
        }
    }
}

/// The error for a value that should give a direction, and does not.
pub(super) fn unclear_way(heading: &str, value: &str) -> Error {
    Error::ambiguous(message!(
        "{} under {} does not say which way the edge runs; correct it, or pass {} or {}",
        quoted(value),
        quoted(heading),
        Hint::DIRECTED,
        Hint::UNDIRECTED
    ))
}

/// Whether a column or an attribute with this name may close an edge, one way or both.
pub(super) fn is_restriction(heading: &str) -> bool {
    Question::of(heading).is_some_and(|question| question != Question::Type)
        || has_word(heading, RESTRICTIONS)
        || is_closure(heading)
}

pub(super) fn is_closure(heading: &str) -> bool {
    has_word(heading, CLOSURES)
}

fn has_word(heading: &str, list: &str) -> bool {
    words(heading).iter().any(|word| is_in(list, word))
}
