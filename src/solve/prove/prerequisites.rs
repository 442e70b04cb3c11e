//! Which values cannot be had before a gain, as a room cannot be stood in before the gate to it is open.

use crate::solve::model::{DeleteRelaxation, Model, ValueIndex};

/// A gain that has not been made, and what can be reached without it.
struct Lack {
    gain: usize,
    worse: ValueIndex,
    /// By variable and value.
    is_reached: Vec<Vec<bool>>,
}

pub struct Prerequisites {
    lacks: Vec<Lack>,
}

impl Prerequisites {
    /// `gains` has the better value of each variable that only ever changes to it.
    pub fn of(model: &Model, gains: &[Option<ValueIndex>]) -> Prerequisites {
        let mut relaxation = DeleteRelaxation::new(model);
        let mut lacks = Vec::new();
        for (gain, better) in gains.iter().enumerate() {
            if let Some(better) = *better
                && model.starts.iter().all(|start| start[gain] != better)
            {
                lacks.push(Lack {
                    gain,
                    worse: 1 - better,
                    is_reached: relaxation.reach_without(gain, better),
                });
            }
        }
        Prerequisites { lacks }
    }

    /// False if `variable` is a gain that `state` lacks, though another of its values needs it. A value that is out of
    /// range is one that is not known.
    pub fn allow(&self, state: &[ValueIndex], variable: usize) -> bool {
        let is_lacking = |lack: &&Lack| lack.gain == variable && state[variable] == lack.worse;
        self.lacks.iter().filter(is_lacking).all(|lack| {
            let mut values = state.iter().zip(&lack.is_reached);
            values.all(|(&value, is_reached)| is_reached.get(usize::from(value)) != Some(&false))
        })
    }
}
