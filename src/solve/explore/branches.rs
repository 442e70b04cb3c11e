//! Enumerates the branches of a symbolic execution, depth first.

/// The answers given so far, each with how many there were to choose from.
#[derive(Default)]
pub struct Branches {
    made: Vec<(usize, usize)>,
    next: usize,
}

impl Branches {
    /// One of `0..count`: the answer that this run is to give to its next question.
    pub fn choose(&mut self, count: usize) -> usize {
        if count < 2 {
            return 0;
        }
        if self.next == self.made.len() {
            self.made.push((0, count));
        }
        let (chosen, _) = self.made[self.next];
        self.next += 1;
        chosen.min(count - 1)
    }

    /// Moves on to the next combination of answers, if there is one.
    pub fn advance(&mut self) -> bool {
        self.made.truncate(self.next);
        self.next = 0;
        while let Some((chosen, count)) = self.made.pop() {
            if chosen + 1 < count {
                self.made.push((chosen + 1, count));
                return true;
            }
        }
        false
    }
}
