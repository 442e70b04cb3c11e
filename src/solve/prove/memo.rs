//! Results that are remembered only to save time. A new one may push out an old one, so a look-up reads one place.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

type Key = [u32; 3];
const UNUSED: (Key, u32) = ([u32::MAX; 3], 0);
/// Past this many places, more would cost more in the processor's cache than they save.
const MOST_PLACES: usize = 1 << 22;

pub struct Memo {
    places: Vec<(Key, u32)>,
    written: usize,
}

impl Default for Memo {
    fn default() -> Self {
        Memo {
            places: vec![UNUSED; 1 << 10],
            written: 0,
        }
    }
}

impl Memo {
    pub fn bytes(&self) -> usize {
        size_of_val(&self.places[..])
    }

    fn place(&self, key: Key) -> usize {
        FxBuildHasher.hash_one((key[0], key[1], key[2])) as usize & (self.places.len() - 1)
    }

    pub fn get(&self, key: Key) -> Option<u32> {
        let (known, result) = self.places[self.place(key)];
        (known == key).then_some(result)
    }

    pub fn insert(&mut self, key: Key, result: u32) {
        self.written += 1;
        if 2 * self.written > self.places.len() && self.places.len() < MOST_PLACES {
            let larger = vec![UNUSED; 4 * self.places.len()];
            for entry in std::mem::replace(&mut self.places, larger)
                .into_iter()
                .filter(|entry| *entry != UNUSED)
            {
                let place = self.place(entry.0);
                self.places[place] = entry;
            }
        }
        let place = self.place(key);
        self.places[place] = (key, result);
    }
}
