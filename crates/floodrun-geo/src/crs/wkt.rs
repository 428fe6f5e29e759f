//! The syntax of well-known text: a tree of `KEYWORD[value, ..., CHILD[...], ...]`.
//!
//! The projection library reads such text too, but it drops codes and vertical systems, and takes
//! only one system, in capitals. So the text is parsed here, and the library gets a tidy copy.

use std::fmt;

const UNIT: &[&str] = &["UNIT", "LENGTHUNIT", "ANGLEUNIT"];

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Node {
    pub(super) keyword: String,
    /// As written, so strings keep their quotes.
    pub(super) values: Vec<String>,
    pub(super) children: Vec<Node>,
}

impl Node {
    /// Real systems nest about six deep.
    const DEEPEST: usize = 32;

    /// A node whose children are the systems of `text`. Esri lists a vertical system after the
    /// horizontal one, with nothing round the two.
    pub(super) fn root(text: &str) -> Option<Self> {
        Self::parse("", &mut format!("{text}]").as_str(), 0)
    }

    /// Reads from after the opening bracket to after the closing one.
    fn parse(keyword: &str, rest: &mut &str, depth: usize) -> Option<Self> {
        let keyword = keyword.split_whitespace().last().unwrap_or_default().to_ascii_uppercase();
        let mut node = Self { keyword, ..Self::default() };
        loop {
            let end = rest.find(['"', ',', '[', '(', ']', ')'])?;
            let (word, mark) = (rest[..end].trim(), rest.as_bytes()[end]);
            *rest = &rest[end + 1..];
            match mark {
                b'"' => {
                    let (quoted, after) = rest.split_once('"')?;
                    node.values.push(format!("\"{quoted}\""));
                    *rest = after;
                }
                b'[' | b'(' if depth == Self::DEEPEST => return None,
                b'[' | b'(' => node.children.push(Self::parse(word, rest, depth + 1)?),
                _ => {
                    node.values.extend((!word.is_empty()).then(|| word.to_owned()));
                    if mark != b',' {
                        return Some(node);
                    }
                }
            }
        }
    }

    pub(super) fn is(&self, keywords: &[&str]) -> bool {
        keywords.contains(&self.keyword.as_str())
    }

    pub(super) fn child(&self, keywords: &[&str]) -> Option<&Self> {
        self.children.iter().find(|child| child.is(keywords))
    }

    /// A child, or failing that a descendant.
    pub(super) fn find(&self, keywords: &[&str]) -> Option<&Self> {
        self.child(keywords).or_else(|| self.children.iter().find_map(|child| child.find(keywords)))
    }

    /// Drops every descendant that has one of `keywords`.
    pub(super) fn remove(&mut self, keywords: &[&str]) {
        self.children.retain(|child| !child.is(keywords));
        self.children.iter_mut().for_each(|child| child.remove(keywords));
    }

    pub(super) fn text(&self, position: usize) -> &str {
        self.values.get(position).map_or("", |value| value.trim_matches('"'))
    }

    pub(super) fn name(&self) -> &str {
        self.text(0)
    }

    pub(super) fn number(&self, position: usize) -> Option<f64> {
        self.text(position).parse().ok().filter(|number: &f64| number.is_finite())
    }

    /// In metres or radians.
    pub(super) fn unit(&self) -> Option<f64> {
        let unit = self.child(UNIT).or_else(|| self.child(&["AXIS"])?.child(UNIT))?;
        unit.number(1).filter(|&size| size > 0.0)
    }

    /// The node's own EPSG code.
    pub(super) fn code(&self) -> Option<u32> {
        let authority = self.child(&["AUTHORITY", "ID"])?;
        authority.name().eq_ignore_ascii_case("EPSG").then(|| authority.text(1).parse().ok())?
    }
}

impl fmt::Display for Node {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}[{}", self.keyword, self.values.join(","))?;
        for (position, child) in (self.values.len()..).zip(&self.children) {
            write!(formatter, "{}{child}", if position == 0 { "" } else { "," })?;
        }
        formatter.write_str("]")
    }
}

/// The text of a projected system. `base` is that of its geographic one, and `unit` is in metres.
pub(super) fn projected(
    name: &str,
    base: &str,
    method: &str,
    parameters: &[(&str, f64)],
    unit: f64,
) -> String {
    let parameter = |(name, value): &(&str, f64)| format!(r#"PARAMETER["{name}",{value}],"#);
    let parameters: String = parameters.iter().map(parameter).collect();
    format!(r#"PROJCS["{name}",{base},PROJECTION["{method}"],{parameters}{}]"#, length_unit(unit))
}

/// The parameters of a UTM zone, for coordinates whose unit is `unit` metres.
pub(super) fn utm(zone: u32, is_south: bool, unit: f64) -> [(&'static str, f64); 5] {
    [
        ("latitude_of_origin", 0.0),
        ("central_meridian", f64::from(zone) * 6.0 - 183.0),
        ("scale_factor", 0.9996),
        ("false_easting", 5e5 / unit),
        ("false_northing", if is_south { 1e7 / unit } else { 0.0 }),
    ]
}

pub(super) fn length_unit(metres: f64) -> String {
    format!(r#"UNIT["{}",{metres}]"#, if metres == 1.0 { "metre" } else { "unknown" })
}
