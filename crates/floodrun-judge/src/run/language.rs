//! The languages that a source file may be in.

use std::path::Path;

/// A language that the judge can compile or run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Language {
    Python,
    C,
    Cpp,
    Java,
    Rust,
    JavaScript,
    Go,
}

impl Language {
    pub(crate) const EXTENSIONS: &str = ".py, .c, .cpp, .java, .rs, .js or .go";

    pub(super) fn of_source(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "py" => Self::Python,
            "c" => Self::C,
            "cpp" | "cc" | "cxx" => Self::Cpp,
            "java" => Self::Java,
            "rs" => Self::Rust,
            "js" | "mjs" | "cjs" => Self::JavaScript,
            "go" => Self::Go,
            _ => return None,
        })
    }

    /// The usual names of its compiler or interpreter, in the order in which they are tried.
    pub(super) fn tools(self) -> &'static [&'static str] {
        match self {
            Self::Python if cfg!(windows) => &["py", "python"],
            Self::Python => &["python3", "python"],
            Self::C => &["gcc", "clang", "cc"],
            Self::Cpp => &["g++", "clang++", "c++"],
            Self::Java => &["javac"],
            Self::Rust => &["rustc"],
            Self::JavaScript => &["node", "nodejs"],
            Self::Go => &["go"],
        }
    }

    /// How many cells, edges or states earn one more second of the default time limit. A plain
    /// solution is several times faster than this.
    pub(crate) fn places_a_second(self) -> usize {
        match self {
            Self::Python => 100_000,
            Self::Java | Self::JavaScript => 200_000,
            Self::C | Self::Cpp | Self::Rust | Self::Go => 500_000,
        }
    }
}
