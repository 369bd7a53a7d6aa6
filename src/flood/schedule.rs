//! The orders of steps that a flood can take.

use super::passes::halving;

/// Which passes a flood runs. `docs/performance.md` has the cost and the error of each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Schedule {
    /// Steps that halve down to 1.
    Jfa,
    /// Then one more of 1.
    JfaPlus1,
    /// Then two more, of 2 and of 1.
    JfaPlus2,
    /// One of 1 first. It is the best value.
    #[default]
    OnePlusJfa,
    /// All of them twice over.
    JfaSquared,
}

impl Schedule {
    /// Every schedule.
    pub const ALL: [Self; 5] = [Self::Jfa, Self::JfaPlus1, Self::JfaPlus2, Self::OnePlusJfa, Self::JfaSquared];

    /// Its name in the literature.
    pub fn name(self) -> &'static str {
        ["JFA", "JFA+1", "JFA+2", "1+JFA", "JFA²"][self as usize]
    }

    /// The step of each pass of a flood that carries seeds `reach` texels.
    ///
    /// ```
    /// use marchland::flood::Schedule;
    ///
    /// assert_eq!(Vec::from_iter(Schedule::OnePlusJfa.steps(7)), [1, 4, 2, 1]);
    /// ```
    pub fn steps(self, reach: u32) -> impl Iterator<Item = u32> + Clone {
        let [before, after] = match self {
            Self::Jfa => [0, 0],
            Self::JfaPlus1 => [0, 1],
            Self::JfaPlus2 => [0, 2],
            Self::OnePlusJfa => [1, 0],
            Self::JfaSquared => [0, reach],
        };
        halving(before).chain(halving(reach)).chain(halving(after))
    }
}
