//! What a searching command asks of its file.

use floodrun::Query;

/// What a command asks. A list of places is `None` if the command has no such flag.
#[derive(Clone, Copy)]
pub(crate) struct Question<'a> {
    pub(crate) query: Query,
    pub(crate) starts: Option<&'a [String]>,
    pub(crate) goals: Option<&'a [String]>,
    pub(crate) hazards: Option<&'a [String]>,
    /// Starts and goals that are given as coordinates.
    pub(crate) start_points: &'a [(f64, f64)],
    pub(crate) goal_points: &'a [(f64, f64)],
    pub(crate) keys: bool,
}

impl<'a> Question<'a> {
    pub(crate) fn new(query: Query) -> Self {
        Self {
            query,
            starts: None,
            goals: None,
            hazards: None,
            start_points: &[],
            goal_points: &[],
            keys: false,
        }
    }

    pub(crate) fn places(&self) -> impl Iterator<Item = &'a String> + use<'a> {
        [self.starts, self.goals, self.hazards].into_iter().flatten().flatten()
    }

    pub(crate) fn has_points(&self) -> bool {
        !self.start_points.is_empty() || !self.goal_points.is_empty()
    }

    pub(crate) fn has_one_start(&self) -> bool {
        self.goals.is_some()
    }
}
